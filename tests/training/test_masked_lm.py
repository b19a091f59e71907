"""The `mlm` step and its filter, in miniature."""

import random
import re

import pytest
from helpers import TRAIN
from miniature import StepError

from spacy_tgif.models.pretrained import load_pretrained
from spacy_tgif.training.data.perplexity import filter_text
from spacy_tgif.ud.reader import read_sentences

pytestmark = pytest.mark.slow

LINES = [sentence.text for sentence in read_sentences(TRAIN)]
SMALL = ["mlm.steps=30", "mlm.batch=8", "mlm.length=16", "mlm.rate=0.01"]


def pretrain(project, *changes, text="text.txt", **options):
    project.train("mlm", changes=[*SMALL, *changes], text=text, **options)


def losses(capsys):
    return map(float, re.search(r"(\S+) before, (\S+) after", capsys.readouterr().out).groups())


def test_an_encoder_learns_further_and_then_serves_a_parser(project, capsys):
    project.write("text.txt", "\n".join(LINES * 5))
    project.write("clean.txt", "\n".join(LINES))
    pretrain(project, "mlm.clean_text=clean.txt")
    before, after = losses(capsys)
    assert after < before - 0.3
    pretrain(project, "mlm.clean_text=clean.txt")
    assert "already trained" in capsys.readouterr().out
    project.train(encoder="out/mlm", changes=["configs.lemmatizer=null"])
    assert project.load()("We left.").has_annotation("DEP")


@pytest.mark.parametrize("kind", ["toy_encoder", "toy_bert"])
def test_a_new_encoder_gets_a_vocabulary_from_the_text(project, capsys, request, kind):
    project.write("text.txt", "γάτα και σκύλος τρώνε ψάρι\n" * 200)
    encoder = str(request.getfixturevalue(kind))
    layers = "parser.components.transformer.model.transformer_config.num_hidden_layers=1"
    pretrain(project, "mlm.pieces=60", layers, encoder=encoder)
    before, after = losses(capsys)
    model, tokenizer = load_pretrained(str(project.folder / "out/mlm"), {})
    assert after < before - 0.3
    assert model.config.num_hidden_layers == 1
    assert model.config.vocab_size == len(tokenizer) <= 61
    assert model.config.pad_token_id == tokenizer.pad_token_id
    assert tokenizer.unk_token_id not in tokenizer("σκύλος και γάτα").input_ids


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("settings.text=null", "add --text"),
        ("settings.text=short.txt", "short.txt: too little text"),
        ("mlm.length=600", "use 16 to 510"),
        ("mlm.clean_text=empty.txt", "empty.txt: too little"),
    ],
)
def test_mistakes_are_named(project, change, message):
    project.write("text.txt", "\n".join(LINES))
    project.write("short.txt", "We left.")
    project.write("empty.txt", "")
    with pytest.raises(StepError, match=message):
        pretrain(project, change)


def test_the_filter_drops_shuffled_and_unknown_words(tmp_path):
    shuffled = " ".join(random.Random(0).sample(" ".join(LINES).split(), 12))
    (tmp_path / "clean").write_text("\n".join([*LINES, *LINES, "Some rarer words."]))
    (tmp_path / "crawl").write_text("\n".join([shuffled, *LINES, "xq zzv qqj wvx"]))
    counts = filter_text(str(tmp_path / "crawl"), str(tmp_path / "clean"), tmp_path / "kept")
    assert (tmp_path / "kept").read_text().splitlines() == LINES
    assert counts == (len(LINES), len(LINES) + 2)
    kept, _ = filter_text(str(tmp_path / "kept"), str(tmp_path / "clean"), tmp_path / "kept")
    assert len((tmp_path / "kept").read_text().splitlines()) == kept > 0
