import os
import tarfile
from pathlib import Path

import pytest
import spacy
import torch
import transformers
from helpers import TRAIN
from hypothesis import HealthCheck, settings
from miniature import Project
from spacy.vocab import Vocab
from toy_encoder import make_toy_encoder

import spacy_tgif
from spacy_tgif.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Two processes run the tests, and torch's threads crawl when they have to share a core.
os.environ["OMP_NUM_THREADS"] = "1"
torch.set_num_threads(1)


def pytest_collection_modifyitems(items):
    """Start with the slow files, so that neither process is left alone with one at the end."""
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


@pytest.fixture(scope="session")
def nlp():
    return spacy.load("spacy_tgif")


@pytest.fixture
def vocab():
    return Vocab()


@pytest.fixture(scope="session")
def toy_encoder(tmp_path_factory):
    path = tmp_path_factory.mktemp("encoder")
    make_toy_encoder(TRAIN, path)
    return path


@pytest.fixture(scope="session")
def toy_bert(tmp_path_factory):
    path = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "unused", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(path)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(pieces), intermediate_size=64, **sizes)
    transformers.BertForMaskedLM(config).save_pretrained(path)
    return path


@pytest.fixture
def cli(capsys, monkeypatch, nlp):
    """Runs spacy-tgif in this process, on the loaded pipeline. Gives (status, out, err)."""

    def load_english_once(load=spacy_tgif.load, **chosen):
        return nlp if chosen == {"lang": "en"} else load(**chosen)

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr("spacy_tgif.load", load_english_once)
            status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def project(tmp_path, toy_encoder):
    return Project(tmp_path, toy_encoder)


@pytest.fixture(scope="session")
def shared():
    """A folder with data/treebanks.tar.xz, score.py and hard-inputs.jsonl."""
    if not os.environ.get("SPACY_TGIF_SHARED"):
        pytest.skip("SPACY_TGIF_SHARED is not set")
    return Path(os.environ["SPACY_TGIF_SHARED"])


@pytest.fixture(scope="session")
def treebanks(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebanks")
    with tarfile.open(shared / "data" / "treebanks.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder
