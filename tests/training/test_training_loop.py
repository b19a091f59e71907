"""Progress, checkpoints and failures of one stage's training."""

import signal
from unittest.mock import Mock

import pytest
import spacy
import torch
from helpers import DEV, ROOT
from projects import StepError
from spacy.util import load_config

from spacy_tgif.models.shim import shims_of
from spacy_tgif.training import loop
from spacy_tgif.training.history import History
from spacy_tgif.training.loop import train

pytestmark = pytest.mark.slow


def weights(project, name):
    nlp = spacy.load(project.folder / "training" / name / "en" / "parser" / "model-last")
    return [shim.module.state_dict() for _, each in nlp.pipeline for shim in shims_of(each)]


def test_an_interrupted_run_ends_as_an_unbroken_one_does(project, monkeypatch, capsys):
    settings = {"parser_steps": 6, "batch_words": 60}
    settings["overrides"] = "parser.training.eval_frequency=2"
    for name in ("whole", "broken"):
        project.run("treebanks", name=name)
    project.run("train-parser", name="whole", **settings)
    assert "parser: step 6/6" in capsys.readouterr().err
    updates = loop.updates

    def interrupt_the_fourth(*arguments):
        for step, info in enumerate(updates(*arguments)):
            if step == 3:
                signal.raise_signal(signal.SIGINT)
            yield info

    with monkeypatch.context() as patch:
        patch.setattr(loop, "updates", interrupt_the_fourth)
        with pytest.raises(StepError, match=r"(?s)status 130.*saved at step 4; run the same"):
            project.run("train-parser", name="broken", **settings)
    project.run("train-parser", name="broken", **settings)
    assert "Resuming from step 4" in capsys.readouterr().out
    torch.testing.assert_close(weights(project, "broken"), weights(project, "whole"))
    assert not list(project.folder.rglob("checkpoint-*"))
    whole, broken = (
        project.folder / "training" / name / "en/parser" for name in ("whole", "broken")
    )
    assert [row["step"] for row in History(broken).rows] == [2, 4, 6]
    best = max(History(whole).rows, key=lambda row: row["score"])["scores"]["elas"]
    assert spacy.load(broken / "model-best").meta["performance"]["elas"] == pytest.approx(best)


def test_a_stage_is_trained_again_only_if_its_settings_or_data_change(project, capsys):
    def report(**settings):
        project.run("treebanks", **settings)
        project.run("train-mwt", **settings)
        return capsys.readouterr().out

    assert "already trained" not in report()
    assert "already trained" in report(parser_steps=99)
    assert "since training.max_steps changed from 2 to 3" in report(mwt_steps=3)
    assert "the files of paths.train changed" in report(mwt_steps=3, max_words=50)
    assert "already trained" not in report(mwt_steps=3, max_words=50, force=True)


def test_a_trained_model_outlives_a_failure_to_write_the_next(project, monkeypatch):
    project.run("treebanks")
    project.run("train-mwt")
    monkeypatch.setattr(History, "add", lambda *_: False)
    monkeypatch.setattr("spacy.Language.to_disk", Mock(side_effect=OSError("the disk is full")))
    with pytest.raises(StepError, match="the disk is full"):
        project.run("train-mwt", mwt_steps=3)
    assert project.load(result="mwt/model-last").config["training"]["max_steps"] == 2


def test_a_non_finite_loss_stops_training_and_saves_nothing(project):
    project.run("treebanks")
    with pytest.raises(StepError, match=r"parser: the loss of \w+ is nan; lower the learning rate"):
        project.run("train-parser", encoder_rate=1e30, parser_steps=5)
    assert not list((project.folder / "training/tgif/en/parser").glob("model-*"))


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_one_line(project, cli):
    project.run("treebanks")
    with pytest.raises(StepError, match="cannot use GPU 0"):
        project.run("train-mwt", gpu=0)
    assert "cannot use GPU 0" in cli("parse", "--gpu-id", "0", "--mixed-precision")[2]
    assert "add --gpu-id 0" in cli("parse", "--mixed-precision")[2]


def test_a_config_with_frozen_components_trains(tmp_path, capsys):
    settings = {"training.max_steps": 1, "paths.train": str(DEV), "paths.dev": str(DEV)}
    settings["training.batcher.words"] = 30
    train(load_config(ROOT / "configs" / "continue.cfg", settings), tmp_path, -1)
    assert "ELAS" in capsys.readouterr().out
    assert "tgif_tokenizer" in spacy.load(tmp_path / "model-last").pipe_names
