"""project.yml's workflows, run by weasel but in this process, which spares each its imports."""

import contextlib
import io
import os
import shutil
import sys
from unittest import mock

import spacy
from helpers import DEMO, ROOT
from weasel.cli.run import project_run

from spacy_tgif.cli.main import main
from spacy_tgif.cli.steps.main import main as run_step

_PROGRAMS = {"spacy_tgif": main, "spacy_tgif.cli.steps": run_step}
_TINY = {
    "local": str(DEMO),
    "tokenizer_steps": 2,
    "mwt_steps": 2,
    "parser_steps": 2,
    "lemmatizer_steps": 2,
    "checks": False,
    "build": "none",
}


class StepError(Exception):
    pass


class Project:
    """A copy of the project, on the toy treebank and encoder."""

    def __init__(self, folder, encoder):
        self.folder = folder
        self._defaults = _TINY | {"encoder": str(encoder)}
        # Weasel reads the file again for each step, and the assets are most of it.
        self.write(
            "project.yml", (ROOT / "project.yml").read_text().split("\nassets:")[0] + "\nassets: []"
        )
        shutil.copytree(ROOT / "configs", folder / "configs")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def run(self, target, **variables):
        """Run a workflow or a command. A step that fails raises `StepError` with its message."""
        overrides = {f"vars.{name}": value for name, value in (self._defaults | variables).items()}
        previous = os.getcwd()
        try:
            with (
                mock.patch("weasel.cli.run.run_command", _execute),
                # These two are slow, and the tests of `train` and the demo cover them.
                mock.patch("spacy_tgif.training.history.History.draw"),
                mock.patch("spacy_tgif.training.results.package"),
            ):
                project_run(self.folder, target, overrides=overrides)
        finally:
            os.chdir(previous)

    def load(self, lang="en", result="pipeline"):
        return spacy.load(self.folder / "training" / "tgif" / lang / result)

    def configs(self, target, **variables):
        """Return the config that each stage would be trained with."""
        idle = dict.fromkeys(("label", "check", "assemble", "evaluate", "package"), mock.Mock())
        with (
            mock.patch("spacy_tgif.training.loop.train") as train,
            mock.patch.dict("spacy_tgif.training.run._STEPS", idle),
        ):
            self.run(target, **variables)
        return {call.args[1].name: call.args[0].interpolate() for call in train.call_args_list}


class _Tee(io.StringIO):
    def __init__(self, stream):
        super().__init__()
        self._stream = stream

    def write(self, text):
        self._stream.write(text)
        return super().write(text)


def _execute(command, capture):
    _, _, program, *arguments = command
    with contextlib.redirect_stderr(_Tee(sys.stderr)) as errors:
        status = _PROGRAMS[program](arguments)
    if status:
        raise StepError(f"status {status}: {errors.getvalue()}")
