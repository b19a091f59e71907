"""The SRU, the character language model, and the text that it learns from."""

import bz2
import json

import numpy as np
import pytest
import spacy
import torch
from helpers import ROOT, TRAIN
from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_tgif import InputError
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.character_encoder import MASK, CharacterEncoder
from spacy_tgif.models.torch.sru import SRULayer
from spacy_tgif.training.data.corpus import Paragraphs
from spacy_tgif.training.data.plain_text import PlainText, read_text
from spacy_tgif.training.optimizer import create_optimizer

pytestmark = pytest.mark.slow


@pytest.mark.filterwarnings("ignore")
def test_plain_torch_and_the_sru_package_agree():
    """One test for both layouts, so that only one process compiles the package."""
    sru = pytest.importorskip("sru", exc_type=Exception)
    for input_size in (5, 8):
        torch.manual_seed(0)
        layer = SRULayer(input_size=input_size, hidden_size=4, dropout=0.3).eval()
        torch.nn.init.normal_(layer.bias)
        items = torch.randn(7, 3, input_size)
        is_padding = torch.arange(7)[:, None] >= torch.tensor([7, 4, 1])
        results = []
        for backend in (layer.by_torch, layer.by_package):
            output = backend(items, is_padding)
            results.append((output, torch.autograd.grad(output.sin().sum(), layer.parameters())))
        torch.testing.assert_close(*results)
        cell = sru.SRUCell(input_size, 4, bidirectional=True, layer_norm=True, rescale=False)
        cell.load_state_dict(layer.state_dict() | {"scale_x": torch.ones(1)})
        with torch.no_grad():  # Its compiled kernel.
            torch.testing.assert_close(cell(items, None, is_padding)[0], results[0][0])


def test_a_sequence_reads_the_same_alone_and_any_length_fits():
    encoder = CharacterEncoder(
        alphabet=["a", "b"], embedding_size=4, hidden_size=3, layers=2, dropout=0.5, window=16
    ).eval()
    sequences = [list("ab" * 30), list("bca"), ["a"]]
    together = encoder(sequences)
    assert [tuple(each.shape) for each in together] == [(60, 6), (3, 6), (1, 6)]
    torch.testing.assert_close(together, [encoder([each])[0] for each in sequences])
    assert encoder.ids([MASK, "?", "a", "a\u0301"]) == [0, 1, 2, 2]


def pipeline(name, **overrides):
    config = load_config(ROOT / "configs" / f"{name}.cfg", overrides, interpolate=True)
    config["initialize"]["after_init"] = None
    return load_model_from_config(config, auto_fill=True)


@pytest.fixture(scope="module")
def language_model(tmp_path_factory):
    fix_random_seed(0)
    folder = tmp_path_factory.mktemp("charlm")
    (folder / "text.txt").write_text("the goats sail home\n" * 30)
    nlp = pipeline("charlm")
    examples = list(PlainText(str(folder / "text.txt"), 20, dev=False)(nlp))
    nlp.initialize(lambda: examples)
    before = nlp.evaluate(examples)["mask_acc"]
    optimizer = create_optimizer(0.01, 40, 0.1, 0.9, 0.98, 0.0)
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
        optimizer.step_schedules()
    nlp.to_disk(folder / "model")
    return nlp, examples, before, folder / "model"


def test_the_language_model_learns_what_is_masked(language_model):
    nlp, examples, before, path = language_model
    assert before < 0.3
    assert spacy.load(path).evaluate(examples)["mask_acc"] > 0.9
    text, _ = nlp.get_pipe("tgif_charlm")._mask(examples, np.random)
    assert {sequence.count(MASK) for sequence in text.sequences} == {3}  # 15% of 19.


def test_the_tokenizer_starts_from_the_language_model(language_model):
    source, _, _, path = language_model
    nlp = pipeline("tokenizer-sru", **{"paths.charlm": str(path)})
    examples = list(Paragraphs(str(TRAIN), "text")(nlp))
    nlp.initialize(lambda: examples)
    ours, theirs = (shims_of(each.pipeline[0][1])[1] for each in (nlp, source))
    assert ours.cfg["alphabet"] == theirs.cfg["alphabet"]
    torch.testing.assert_close(ours.module.state_dict(), theirs.module.state_dict())
    with pytest.raises(InputError, match="is no SRU"):
        pipeline("tokenizer").pipeline[0][1].initialize(lambda: examples, charlm=str(path))
    with pytest.raises(InputError, match="no tgif_charlm is here"):
        nlp.pipeline[0][1].initialize(lambda: examples, charlm=str(path.parent))


def test_wikiextractors_formats_are_read(tmp_path):
    (tmp_path / "AA").mkdir()
    (tmp_path / "AA" / "wiki_00").write_text('<doc id="1" url="u" title="A">\nA\n\n1 < 2\n</doc>\n')
    article = json.dumps({"id": "2", "title": "B", "text": "Bee."})
    (tmp_path / "AA" / "wiki_01.bz2").write_bytes(bz2.compress(article.encode()))
    assert list(read_text(str(tmp_path))) == ["A", "1 < 2", "Bee."]
    (tmp_path / "broken").write_text("Fine.\n" + article[:-3])
    with pytest.raises(InputError, match="broken:2: not JSON"):
        list(read_text(str(tmp_path)))


def test_held_out_text_is_not_trained_on(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("\n".join(f"{number:04}" for number in range(100)))
    train, dev = (
        {example.text for example in PlainText(str(path), 5, dev)(spacy.blank("xx"))}
        for dev in (False, True)
    )
    assert (len(train), len(dev), len(train | dev)) == (95, 5, 100)
    path.write_text("ab")
    with pytest.raises(InputError, match="too little text"):
        list(PlainText(str(path), 5, dev=False)(spacy.blank("xx")))
