"""`spacy-tgif train`, in miniature."""

import json
import re
from pathlib import Path

import pytest
import spacy
from helpers import DEMO, TRAIN, without_columns
from miniature import TINY
from spacy.tokens import DocBin

pytestmark = pytest.mark.slow


@pytest.fixture
def train(cli, tmp_path, toy_encoder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.cfg").write_text(TINY + "[configs]\nlemmatizer = null\n")
    usual = ["--preset", "tiny.cfg", "--encoder", str(toy_encoder), "--output", "out"]
    return lambda *arguments, treebank=DEMO: cli("train", str(treebank), *usual, *arguments)


def test_a_treebank_without_graphs_gives_an_enhanced_parser_and_a_record(train):
    Path("o'mine.conllu").write_text(without_columns(TRAIN, "DEPS"))
    output = Path("it's $5 (100%)")
    options = ["--output", str(output), "--lang", "mt", "--set", "package.version=1.10"]
    status, report, _ = train(*options, treebank="o'mine.conllu")
    assert status == 0
    assert "parser.training.max_steps = 2" in report
    nlp = spacy.load(output / "pipeline")
    assert "nsubj:xsubj" in (output / "corpus/train.conllu").read_text()
    assert nlp("We left.")._.enhanced_graph.edges
    record = nlp.meta["training"]
    assert record["data"]["graphs"] == {"o'mine.conllu": "rules"}
    assert record["settings"]["parser.training.max_steps"] == record["parser"]["steps"] == 2
    assert record["parser"]["words"] > 0
    assert record["dev"]["parser"].keys() >= {"elas", "las"}
    elas = json.loads((output / "metrics.json").read_text())["ELAS"]
    assert 100 * nlp.meta["performance"]["elas"] == pytest.approx(elas)
    card = (output / "packages/xx_tgif-1.10/README.md").read_text()
    assert f"| `ELAS` | {elas:.2f} |" in card
    assert "| `parser.training.max_steps` | 2 |" in card
    assert "made by rules" in card
    assert "<svg" in (output / "parser/curve.svg").read_text()

    options += ["--set", "parser.components.tgif_parser.attested_labels_only=true"]
    options += ["--stage", "parser", "--stage", "assemble"]
    assert "parser: already trained" in train(*options, treebank="o'mine.conllu")[1]
    assert spacy.load(output / "pipeline").get_pipe_config("tgif_parser")["attested_labels_only"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--name my-parser", "--name my-parser: a package's name has letters"),
        ("--set package.version=one", "package.version one: write a version"),
        ("--set package.meta=none.json", "package.meta none.json: no such file"),
        (f"--set package.meta={TRAIN}", ":1: not JSON"),
        ("--silver none", "--silver none: no such file"),
        ("--set treebanks.max_words=0", "treebanks.max_words 0: it should be greater than 0"),
        ("--set treebanks.max_word=9", "no setting treebanks.max_word; try treebanks.max_words"),
        ("--preset laptp", "--preset laptp: not found; give a file or"),
        ("--set configs.mwt=none.cfg", "none.cfg: no such config"),
        ("--stage parse", "--stage parse: there is no such step"),
        ("--set dropout=1", "write SECTION.KEY=VALUE"),
        ("--set parser.training.dropot=1", "has no training.dropot"),
        ("--set parser.paths.text=a", "has no paths.text"),
        ("--set tokenizer.training.dropout=0.3", "training.dropout can have no effect"),
        ("--set tokenizer.training.max_steps=0", "max_steps is 0; give a number above 0"),
        ("--set lemmatizer.system.seed=1", "A setting of lemmatizer can have no effect"),
        ("--set charlm.system.seed=1", "A setting of charlm can have no effect"),
        ("--set mlm.steps=1", "A setting of mlm can have no effect"),
        ("--set treebanks.languages=sv", "treebanks.languages can have no effect"),
        ("--generic .", "--generic can have no effect"),
        ("--set configs.tokenizer=tokenizer.cfg --text=tiny.cfg", "--text can have no effect"),
        ("--set mwt.components.tgif_mwt.wide=1 --set=run.checks=true", "is not valid.*wide"),
        ("--finetune", "no generic model to start from"),
        ("--set run.from_generic=parser", "no generic model to start from"),
    ],
)
def test_a_bad_setting_is_refused_before_any_training(train, options, message):
    status, _, error = train(*options.split(maxsplit=2))
    assert status == 1
    assert re.search(message, error.splitlines()[-1])
    assert not list(Path().rglob("model-last"))


def test_a_treebank_that_is_missing_or_binary_is_called_that(train):
    DocBin().to_disk("train.spacy")
    assert "none: no such file or folder" in train(treebank="none")[2]
    assert "is a file of spaCy's binary Docs" in train("--lang", "en", treebank="train.spacy")[2]
