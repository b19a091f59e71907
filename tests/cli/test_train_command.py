"""`spacy-tgif train`, in miniature."""

import json
import re
from pathlib import Path

import pytest
import spacy
from helpers import DEMO, ROOT, TRAIN, without_columns
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp
from spacy.util import registry

pytestmark = pytest.mark.slow

TINY = ["--tokenizer-steps", "1", "--mwt-steps", "1", "--parser-steps", "2", "--no-checks"]


@pytest.fixture
def train(cli, tmp_path, toy_encoder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = [*TINY, "--encoder", str(toy_encoder), "--lemmatizer", "edit-trees"]
    usual += ["--build", "none", "--output", "out"]
    return lambda *arguments, treebank=DEMO: cli("train", str(treebank), *usual, *arguments)


@registry.misc("tests.Untrained.v1")
def create_trainer(note: str):
    def trainer(config, output, gpu):
        nlp = init_nlp(config, use_gpu=gpu)
        nlp.meta["note"] = note
        return nlp

    return trainer


def test_a_preset_brings_a_mentor_and_its_own_trainer(train, tmp_path, toy_encoder):
    (tmp_path / "own.cfg").write_text(
        f'[configs]\nmentor = "{(ROOT / "configs/parser.cfg").as_posix()}"\n'
        '[mentor]\ntrainer = {"@misc": "tests.Untrained.v1", "note": "mine"}\n'
        "[parser]\npaths.mentor = null\ntraining.max_steps = 99\ntraining.dropout = 0.25\n"
    )
    options = ["--preset", "own.cfg", "--mentor-encoder", str(toy_encoder)]
    assert "run the mentor step first" in train(*options, "--stage", "parser")[2]
    assert train(*options, "--stage", "parser", "--stage", "mentor")[0] == 0
    assert spacy.load("out/mentor/model-last").meta["note"] == "mine"
    config = spacy.load("out/parser/model-last").config
    assert config["paths"]["mentor"] == "out/mentor/model-last"
    assert (config["training"]["max_steps"], config["training"]["dropout"]) == (2, 0.25)
    assert not (tmp_path / "out" / "tokenizer").exists()


def test_a_treebank_without_graphs_gives_an_enhanced_parser_and_a_record(train):
    Path("o'mine.conllu").write_text(without_columns(TRAIN, "DEPS"))
    output = Path("it's $5 (100%)")
    options = ["--output", str(output), "--lang", "mt", "--version", "1.10"]
    status, report, _ = train(*options, treebank="o'mine.conllu")
    assert status == 0
    assert "parser_steps = 2" in report
    nlp = spacy.load(output / "pipeline")
    assert "nsubj:xsubj" in (output / "corpus/train.conllu").read_text()
    assert nlp("We left.")._.enhanced_graph.edges
    record = nlp.meta["training"]
    assert record["data"]["graphs"] == {"o'mine.conllu": "rules"}
    assert record["settings"]["parser_steps"] == 2
    assert record["dev"]["parser"].keys() >= {"elas", "las"}
    elas = json.loads((output / "metrics.json").read_text())["ELAS"]
    assert 100 * nlp.meta["performance"]["elas"] == pytest.approx(elas)
    card = (output / "packages/xx_tgif-1.10/README.md").read_text()
    assert f"| `ELAS` | {elas:.2f} |" in card
    assert "| `parser_steps` | 2 |" in card
    assert "made by rules" in card
    assert "<svg" in (output / "parser/curve.svg").read_text()

    options += ["--attested-labels-only", "--stage", "parser", "--stage", "assemble"]
    assert "parser: already trained" in train(*options, treebank="o'mine.conllu")[1]
    assert spacy.load(output / "pipeline").get_pipe_config("tgif_parser")["attested_labels_only"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--name my-parser", "--name my-parser: a package's name has letters"),
        ("--version one", "--version one: write a version"),
        ("--meta none.json", "--meta none.json: no such file"),
        (f"--meta {TRAIN}", ":1: not JSON"),
        ("--silver none", "--silver none: no such file"),
        ("--parser-steps 0", "--parser-steps 0: it should be greater than 0"),
        ("--preset laptp", "--preset laptp: not found; give a file or"),
        ("--mwt none", "mwt-none.cfg: no such config"),
        ("--stage parse", "--stage parse: there is no such step"),
        ("--set dropout=1", "write STAGE.SECTION.KEY=VALUE"),
        ("--set parser.training.dropot=1", "has no training.dropot"),
        ("--set lemmatizer.training.dropout=1", "lemmatizer, which is no stage of this run"),
        ("--set tokenizer.components.tgif_tokenizer.wide=1 --checks", "config is not valid.*wide"),
        ("--finetune", "no generic model to start from"),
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
