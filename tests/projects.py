"""project.yml's workflows in one process, which spares each step its imports."""

import contextlib
import os
import shlex
import shutil
from argparse import ArgumentParser
from unittest import mock

import spacy
from helpers import DEMO, ROOT
from weasel.util import load_project_config, parse_config_overrides

from spacy_tgif import InputError
from spacy_tgif.cli.main import app
from spacy_tgif.cli.steps.__main__ import STEPS

_TINY = {
    "local": str(DEMO),
    "tokenizer_steps": 2,
    "mwt_steps": 2,
    "parser_steps": 2,
    "lemmatizer_steps": 2,
}


class StepError(Exception):
    pass


class Project:
    """A copy of the project, on the toy treebank and encoder. It does not package."""

    def __init__(self, folder, encoder):
        self.folder = folder
        self.commands = []
        self._defaults = _TINY | {"encoder": str(encoder)}
        shutil.copy(ROOT / "project.yml", folder)
        shutil.copytree(ROOT / "configs", folder / "configs")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def run(self, target, **variables):
        """The pipeline that the workflow or command assembles, if it does."""
        self.commands = list(self._expand(target, self._overrides(variables)))
        with self._inside():
            for command in self.commands:
                _execute(command)
        pipelines = [command[4] for command in self.commands if command[3] == "assemble"]
        return spacy.load(self.folder / pipelines[-1]) if pipelines else None

    def configs(self, target, **variables):
        """What each stage would be trained with."""
        self.commands = list(self._expand(target, self._overrides(variables)))
        with self._inside(), mock.patch("spacy_tgif.cli.steps.train.train") as train:
            for command in self.commands:
                if command[3] == "train":
                    _execute(command)
        return {call.args[1].name: call.args[0].interpolate() for call in train.call_args_list}

    def _overrides(self, variables):
        return {f"vars.{name}": value for name, value in (self._defaults | variables).items()}

    def _expand(self, target, overrides):
        config = load_project_config(self.folder, overrides=overrides)
        scripts = {command["name"]: command["script"] for command in config["commands"]}
        for name in config["workflows"].get(target, [target]):
            for command in map(shlex.split, scripts[name]):
                if command[2:5] == ["spacy", "project", "run"]:
                    yield from self._expand(command[5], parse_config_overrides(command[7:]))
                else:
                    yield command

    @contextlib.contextmanager
    def _inside(self):
        previous = os.getcwd()
        os.chdir(self.folder)
        try:
            yield
        finally:
            os.chdir(previous)


def _execute(command):
    if command[2] == "spacy_tgif":
        app(command[3:], standalone_mode=False)
    elif command[2] == "spacy_tgif.cli.steps":
        step, parser = STEPS[command[3]], ArgumentParser()
        step.configure(parser)
        try:
            step.run(parser.parse_args(command[4:]))
        except InputError as error:
            raise StepError(str(error)) from error
