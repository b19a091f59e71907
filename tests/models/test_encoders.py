"""How the Hugging Face encoders are fed."""

import pytest
import torch
import transformers

from spacy_tgif import InputError
from spacy_tgif.models.pretrained import describe_pretrained, load_pretrained
from spacy_tgif.models.torch.packing import pack
from spacy_tgif.models.torch.sentence_encoder import SentenceEncoder, fit_pieces
from spacy_tgif.models.torch.word_encoder import WordEncoder


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "distilbert"])
def test_packed_sequences_are_read_as_if_alone(kind):
    sizes = {"vocab_size": 20, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **sizes))
    sequences = [[4, 3], [5, 6, 7, 8, 9, 10], [8, 9, 4], [7, 7, 7]]
    inputs, starts = pack(sequences, 1, model.eval())
    assert len(inputs["input_ids"]) == (4 if kind == "distilbert" else 1)
    packed = model(**inputs).last_hidden_state.flatten(0, 1)
    for start, pieces in zip(starts, sequences, strict=True):
        alone = model(torch.tensor([pieces])).last_hidden_state[0]
        torch.testing.assert_close(packed[start : start + len(pieces)], alone)


def build(kind, path, **settings):
    model, tokenizer = load_pretrained(str(path), {})
    encoder = kind(**describe_pretrained(model, tokenizer), freeze_embeddings=True, **settings)
    encoder.pretrained.load_state_dict(model.state_dict(), strict=False)
    return encoder.eval()


def test_sentences_are_read_alone_and_their_roots_follow_the_words(toy_encoder):
    encoder = build(SentenceEncoder, toy_encoder, max_pieces=512, mixed_precision=False)
    first, second = ["the", "hte"], ["We"]
    rows = encoder([[first, second], [], [second]])
    pieces = encoder.word_pieces
    ids = [pieces.start, *pieces("the"), *pieces("hte"), pieces.end]
    layers = encoder.pretrained(torch.tensor([ids]), output_hidden_states=True).hidden_states
    assert rows.shape == (7, 3, 64)
    torch.testing.assert_close(rows[[3, 0, 1]], torch.stack(layers, 2)[0, [0, 1, -2]])
    torch.testing.assert_close(rows[[2, 4]], rows[[5, 6]])


def test_the_longest_words_lose_their_inner_pieces():
    words = [[1], [2, 3, 4, 5, 6, 7], [8, 9, 10]]
    assert fit_pieces(words, 10) == words
    assert fit_pieces(words, 8) == [[1], [2, 3, 6, 7], [8, 9, 10]]
    assert fit_pieces(words, 5) == [[1], [2, 7], [8, 10]]
    assert fit_pieces(words, 3) == [[1], [7], [10]]
    with pytest.raises(InputError, match="3 words"):
        fit_pieces(words, 2)


def test_mixed_precision_gives_close_floats_and_gradients(toy_encoder, monkeypatch):
    encoder = build(WordEncoder, toy_encoder, window=16, stride=8, mixed_precision=True)
    encoder.training = True  # Its layers stay without dropout.
    words = [["We", "left"], ["the", "the", "the"], ["a"]]
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    full = encoder(words)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    half = encoder(words)
    assert not half.equal(full)
    torch.testing.assert_close(half, full, atol=0.05, rtol=0)
    half.sin().sum().backward()
    gradients = [weight.grad for weight in encoder.parameters() if weight.requires_grad]
    assert all(each.dtype == torch.float32 and each.isfinite().all() for each in gradients)
    assert encoder.eval()(words).equal(full)
