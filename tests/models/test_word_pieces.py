"""BERT's WordPiece encoders serve as XLM-R does. Skipped where the hub cannot be reached."""

from collections import Counter

import huggingface_hub
import pytest
import spacy
import torch
from helpers import DEV, assert_sound, train, untrained

from spacy_tgif import to_conllu
from spacy_tgif.models.pretrained import load_pretrained
from spacy_tgif.models.shim import shim_of
from spacy_tgif.training.encoders.compression import compress

ONE_LAYER = {"components.transformer.model.transformer_config": {"num_hidden_layers": 1}}
WORDS = ["Unbelievably", ",", "the", "naïve", "goats", "left", "."]


@pytest.fixture(params=["google-bert/bert-base-cased", "google-bert/bert-base-multilingual-cased"])
def bert(request):
    try:
        huggingface_hub.hf_hub_download(request.param, "config.json")
    except OSError as error:
        pytest.skip(f"cannot download {request.param}: {error}")
    return request.param


def test_a_bert_is_read_as_it_was_trained_then_learns_and_compresses(bert, tmp_path):
    nlp, examples = untrained("parser", bert, DEV, "words", ONE_LAYER)
    shim = shim_of(nlp.get_pipe("transformer").model)
    model, tokenizer = load_pretrained(bert, {"num_hidden_layers": 1})
    inputs = tokenizer(WORDS, is_split_into_words=True, return_tensors="pt")
    last = [inputs.word_to_tokens(word).end - 1 for word in range(len(WORDS))]
    layers = torch.stack(model(**inputs, output_hidden_states=True).hidden_states)
    torch.testing.assert_close(shim.run([WORDS], is_train=False), layers.mean(0)[0, last])

    train(nlp, examples, 25, rate=0.003, encoder_rate=0.0001)
    assert nlp.evaluate(examples)["elas"] > 0.9
    parses = to_conllu(nlp.pipe(example.predicted.copy() for example in examples))
    words = Counter(token.text for example in examples for token in example.reference)
    assert compress(nlp, words, 21_000) == []
    nlp.to_disk(tmp_path)
    small = spacy.load(tmp_path, vocab=nlp.vocab)
    assert shim_of(small.get_pipe("transformer").model).cfg["config"]["vocab_size"] <= 21_000
    assert to_conllu(small.pipe(example.predicted.copy() for example in examples)) == parses
    odd = spacy.tokens.Doc(nlp.vocab, ["[CLS]", "[PAD]", "\u200b", "🦙" * 200, "##s"])
    assert_sound(small(odd), odd.text)
