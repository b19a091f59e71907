"""project.yml and its steps, in miniature."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
import spacy
from helpers import DEMO, DEV, ROOT, TRAIN, assert_sound
from spacy.cli.train import train
from spacy.util import load_config
from weasel.util import load_project_config, parse_config_overrides

from spacy_tgif import InputError
from spacy_tgif.models.pretrained import load_pretrained
from spacy_tgif.training.batching import create_batcher
from spacy_tgif.training.corpus import Passages
from spacy_tgif.training.treebanks import (
    Asset,
    fetch_treebanks,
    find_treebanks,
    gather,
    read_assets,
)
from spacy_tgif.training.trimming import trim_encoder


def test_the_demo_makes_a_scored_package_offline(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(DEMO, tmp_path / "assets" / "demo")
    command = [sys.executable, "-m", "spacy", "project", "run", "demo", tmp_path]
    subprocess.run(command, check=True, env=os.environ | {"HF_HUB_OFFLINE": "1"})
    scores = json.loads((tmp_path / "metrics" / "en_demo.json").read_text())
    assert scores["Words"] > 90
    assert scores["ELAS"] > 30
    nlp = spacy.load(tmp_path / "packages" / "en_demo-0.1.0" / "en_demo" / "en_demo-0.1.0")
    assert_sound(nlp("We didn't sail."), "We didn't sail.")


def test_the_english_workflow_hands_its_settings_to_all():
    def script(name, overrides):
        commands = load_project_config(ROOT, overrides=overrides)["commands"]
        return shlex.split(next(each for each in commands if each["name"] == name)["script"][0])

    outer = script("english-all", {"vars.english_silver": "my silver"})
    overrides = parse_config_overrides(outer[outer.index(".") + 1 :])
    inner = script("train-parser", overrides)
    settings = parse_config_overrides(inner[inner.index("--paths.encoder") :])
    config = load_config(ROOT / "configs" / "parser.cfg", settings, interpolate=True)
    assert config["corpora"]["train"]["silver"] == "my silver"
    assert config["components"]["tgif_parser"]["attested_labels_only"] is True
    assert script("assemble", overrides)[-4:] == [
        "--storage",
        "int8",
        "--meta",
        "configs/english.json",
    ]


def test_the_shipped_pipeline_trains_further(tmp_path, nlp):
    settings = {"training.max_steps": 2, "paths.train": str(TRAIN), "paths.dev": str(DEV)}
    train(ROOT / "configs" / "continue.cfg", tmp_path, overrides=settings)
    text = "The goats didn't want to eat."
    before, after = nlp(text), spacy.load(tmp_path / "model-last")(text)
    assert after._.enhanced_graph == before._.enhanced_graph
    assert [token.lemma_ for token in after] == [token.lemma_ for token in before]
    assert after._.enhanced_graph.edges[1].score != before._.enhanced_graph.edges[1].score


def test_passages_are_cut_afresh_and_mixed_with_silver():
    nlp = spacy.blank("xx")
    corpus = Passages(str(TRAIN), "words", 3, 100, 0.0, silver=str(DEV), silver_ratio=2.0)
    epochs = [list(corpus.gold(nlp)) for _ in range(5)]
    [words] = {sum(map(len, epoch)) for epoch in epochs}
    assert len({frozenset(example.text for example in epoch) for epoch in epochs}) > 1
    examples = list(corpus(nlp))
    assert 3 * words <= sum(map(len, examples)) < 3 * words + 20
    batches = list(create_batcher(100)(examples))
    assert sorted(id(example) for batch in batches for example in batch) == sorted(
        map(id, examples)
    )


def test_a_trimmed_encoder_keeps_characters_and_vectors(toy_encoder, tmp_path):
    model, tokenizer = load_pretrained(str(toy_encoder), {})
    characters = {piece for piece in tokenizer.get_vocab() if len(piece) == 1}
    size = len(characters) + 5
    trim_encoder(
        str(toy_encoder), ["the"], tmp_path, pieces=size, overrides={"num_hidden_layers": 1}
    )
    trimmed, pieces = load_pretrained(str(tmp_path), {})
    assert len(pieces) <= size < len(tokenizer)
    assert characters < set(pieces.get_vocab())
    assert trimmed.config.num_hidden_layers == 1
    for piece, index in pieces.get_vocab().items():
        original = model.get_input_embeddings().weight[tokenizer.get_vocab()[piece]]
        assert trimmed.get_input_embeddings().weight[index].equal(original)


@pytest.fixture
def asset(tmp_path):
    checksum = hashlib.md5(TRAIN.read_bytes()).hexdigest()
    return Asset(tmp_path / "current" / "UD_Demo" / TRAIN.name, TRAIN.as_uri(), checksum)


def test_assets_are_fetched_and_verified(asset, tmp_path):
    assert fetch_treebanks([asset], "en", "current") == [asset.path]
    assert find_treebanks(tmp_path, [asset], "en", "current", verify=True) == [asset.path]
    asset.path.write_text("damaged")
    with pytest.raises(InputError, match="wrong checksum"):
        fetch_treebanks([asset], "en", "current")
    with pytest.raises(InputError, match="checksums ignore"):
        find_treebanks(tmp_path, [asset], "en", "current", verify=True)
    assert find_treebanks(tmp_path, [asset], "en", "current", verify=False) == [asset.path]


def test_a_failed_download_is_an_error(asset):
    with pytest.raises(InputError, match=r"cannot download.*vars.local"):
        fetch_treebanks([Asset(asset.path, asset.url + ".missing", "")], "en", "current")


@pytest.mark.parametrize("lang", ["en", "et", "ta"])
def test_the_listed_checksums_are_uds(treebanks, lang):
    assets = read_assets(ROOT / "project.yml", lang)
    assert assets
    for listed in assets:
        local = treebanks / listed.path.relative_to(ROOT / "assets")
        assert hashlib.md5(local.read_bytes()).hexdigest() == listed.checksum


def test_a_treebank_without_graphs_is_refused(tmp_path):
    path = tmp_path / "xx_bare-ud-train.conllu"
    path.write_text("1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n")
    with pytest.raises(InputError, match="DEPS column is empty"):
        gather([path], tmp_path)
