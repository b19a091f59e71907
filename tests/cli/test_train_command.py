"""`spacy-tgif train`, in miniature."""

import pytest
import spacy
from helpers import DEMO, ROOT
from spacy.training.initialize import init_nlp
from spacy.util import registry

pytestmark = pytest.mark.slow

TINY = ["--tokenizer-steps", "1", "--mwt-steps", "1", "--parser-steps", "2", "--no-checks"]


@pytest.fixture
def train(cli, tmp_path, toy_encoder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = [str(DEMO), *TINY, "--encoder", str(toy_encoder), "--lemmatizer", "edit-trees"]
    return lambda *arguments: cli("train", *usual, "--build", "none", "-o", "out", *arguments)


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
