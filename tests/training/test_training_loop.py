"""Progress, checkpoints and failures of one stage's training."""

import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
import spacy
import torch
from helpers import DEMO, DEV, ROOT
from miniature import StepError
from spacy.util import load_config

from spacy_tgif.models.shim import shims_of
from spacy_tgif.training import loop
from spacy_tgif.training.history import History
from spacy_tgif.training.loop import train

pytestmark = pytest.mark.slow

NARROWING = '{"@callbacks": "spacy_tgif.narrow.v1", "units": 64, "within": 0.75}'
EVERYTHING = [
    f"parser.paths.silver={DEV}",
    'parser.corpora.train.recasing={"upper": 0.2}',
    'parser.corpora.train.other_conventions=["train"]',
    'parser.initialize.after_init.trimming={"pieces": 120, "marks_case": true}',
    f"parser.training.before_update={NARROWING}",
]


def weights(nlp):
    return [shim.module.state_dict() for _, each in nlp.pipeline for shim in shims_of(each)]


@pytest.mark.parametrize(
    ("stage", "changes"),
    [("parser", []), ("parser", EVERYTHING), ("tokenizer", [])],
    ids=["parser", "silver, conventions, trimming and narrowing", "tokenizer"],
)
def test_an_interrupted_run_ends_as_an_unbroken_one_does(
    project, monkeypatch, capsys, stage, changes
):
    sizes = {"max_steps": 12, "eval_frequency": 4, "batcher.words": 150}
    changes = [*changes, *(f"{stage}.training.{key}={size}" for key, size in sizes.items())]
    project.train(stage, changes=changes, output="whole")
    assert f"{stage}: step 12/12" in capsys.readouterr().err
    updates, epochs = loop.updates, []

    def interrupt_twice(*arguments):
        for info in updates(*arguments):
            if info["step"] in (4, 10):
                epochs.append(info["epoch"])
                signal.raise_signal(signal.SIGINT)
            yield info

    monkeypatch.setattr(loop, "updates", interrupt_twice)
    for step in (5, 11):
        with pytest.raises(StepError, match=rf"(?s)status 130.*saved at step {step}; run the same"):
            project.train(stage, changes=changes, output="broken")
    project.train(stage, changes=changes, output="broken")
    assert "Resuming from step 11" in capsys.readouterr().out
    assert epochs[-1] > 0
    whole, broken = (project.load(f"{name}/{stage}/model-last") for name in ("whole", "broken"))
    torch.testing.assert_close(weights(broken), weights(whole), rtol=0, atol=0)
    assert broken.meta["training"] == whole.meta["training"]
    assert not list(project.folder.rglob("checkpoint-*"))
    history = History(project.folder / "broken" / stage)
    assert [row["step"] for row in history.rows] == [4, 8, 12]
    assert project.load(f"broken/{stage}/model-best").meta["training"]["steps"] == history.best_step


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups")
def test_a_sigterm_to_the_whole_group_leaves_a_checkpoint_and_no_process(tmp_path):
    command = [sys.executable, "-u", "-m", "spacy_tgif", "train", DEMO, "--output", tmp_path]
    command += ["--stage=mwt", "--set=mwt.training.eval_frequency=1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        next(line for line in process.stdout if line.split()[1:2] == [b"1"])
        os.killpg(process.pid, signal.SIGTERM)
        process.communicate()
    assert len(list(tmp_path.glob("mwt/checkpoint-*/state.pt"))) == 1
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_stage_is_trained_again_only_if_its_settings_or_data_change(project, capsys):
    def report(*changes, **options):
        project.train("mwt", changes=changes, **options)
        return capsys.readouterr().out

    longer, less = "mwt.training.max_steps=3", "treebanks.max_words=50"
    assert "already trained" not in report()
    assert "already trained" in report(parser_steps=99)
    assert "since training.max_steps changed from 2 to 3" in report(longer)
    assert "the files of paths.train changed" in report(longer, less)
    assert "already trained" not in report(longer, less, force=True)


@pytest.mark.parametrize(("limit", "steps"), [("patience=2", 3), ("max_epochs=2", 1)])
def test_spacys_other_ways_to_stop_are_kept(project, limit, steps):
    keys = ["max_steps=50", "eval_frequency=1", "optimizer.learn_rate=0.0", limit]
    project.train("mwt", changes=[f"mwt.training.{key}" for key in keys])
    assert project.load("out/mwt/model-last").meta["training"]["steps"] == steps


def test_a_trained_model_outlives_a_failure_to_write_the_next(project, monkeypatch):
    project.train("mwt")
    monkeypatch.setattr(History, "add", lambda *_: False)
    monkeypatch.setattr("spacy.Language.to_disk", Mock(side_effect=OSError("the disk is full")))
    with pytest.raises(StepError, match="the disk is full"):
        project.train("mwt", changes=["mwt.training.max_steps=3"])
    assert project.load("out/mwt/model-last").config["training"]["max_steps"] == 2


def test_a_non_finite_loss_stops_training_and_saves_nothing(project):
    changes = ["parser.training.optimizer.encoder_rate=1e30"]
    with pytest.raises(StepError, match=r"parser: the loss of \w+ is nan; lower the learning rate"):
        project.train("parser", changes=changes, parser_steps=5)
    assert not list((project.folder / "out/parser").glob("model-*"))


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_one_line(project, cli):
    with pytest.raises(StepError, match="cannot use GPU 0"):
        project.train("mwt", gpu=0)
    assert "cannot use GPU 0" in cli("parse", "--gpu-id", "0", "--mixed-precision")[2]
    assert "add --gpu-id 0" in cli("parse", "--mixed-precision")[2]


def test_a_config_with_frozen_components_trains(tmp_path, capsys):
    settings = {"training.max_steps": 1, "paths.train": str(DEV), "paths.dev": str(DEV)}
    settings["training.batcher.words"] = 30
    train(load_config(ROOT / "configs" / "continue.cfg", settings), tmp_path, -1)
    assert "ELAS" in capsys.readouterr().out
    assert "tgif_tokenizer" in spacy.load(tmp_path / "model-last").pipe_names
