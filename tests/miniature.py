"""Training in miniature: the command and the projects, run in this process to spare the imports."""

import contextlib
import io
import runpy
import shutil
import sys
from unittest import mock

import spacy
from helpers import DEMO, ROOT
from weasel.cli.run import project_run

from spacy_tgif.cli.main import main
from spacy_tgif.training.data.assets import checksum_of

TINY = """
[run]
checks = false
[package]
build = "none"
[tokenizer]
training.max_steps = 2
[mwt]
training.max_steps = 2
[parser]
training.max_steps = 2
"""
LAYERS = ["components.transformer.model.layers=2", "components.transformer.model.adapted_layers=1"]
ADAPTERS = """
[settings]
encoder = "ENCODER"
parser_steps = 20
batch_words = 100
[parser]
direct.workers = 0
training.optimizer.encoder_rate = 0.01
"""


class StepError(Exception):
    pass


class Project:
    """A copy of the clone's projects, on the toy treebank and encoder.

    A command that fails raises `StepError` with its message.
    """

    def __init__(self, folder, encoder):
        self.folder, self.encoder = folder, str(encoder)
        shutil.copy(ROOT / "project.yml", folder)
        own_files = shutil.ignore_patterns("corpus", "training", "project.lock")
        for name in ("configs", "scripts", "projects"):
            shutil.copytree(ROOT / name, folder / name, ignore=own_files)
        self.write("tiny.cfg", TINY)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def run(self, target, within=".", /, **variables):
        """Run a workflow or a command of the project.yml `within` a folder."""
        if within == ".":
            variables = {
                "local": str(DEMO),
                "preset": "tiny.cfg",
                "encoder": self.encoder,
            } | variables
        overrides = {f"vars.{name}": value for name, value in variables.items()}
        with self._quickly(), mock.patch("weasel.cli.run.run_command", _execute):
            project_run(self.folder / within, target, overrides=overrides)

    def train(self, *stages, changes=(), treebank=DEMO, output="out", **options):
        """Run `spacy-tgif train`. `changes` go to --set, and `options` are spelt as in Python."""
        arguments = ["train", str(treebank), "--output", output, "--project", "."]
        arguments += ["--preset", options.pop("preset", ""), "--preset", "tiny.cfg"]
        for name, value in ({"encoder": self.encoder} | options).items():
            arguments += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
        arguments += [f"--stage={stage}" for stage in stages]
        arguments += [f"--set={change}" for change in changes]
        with self._quickly():
            _execute(["python", "-m", "spacy_tgif", *arguments])

    def load(self, result="out/pipeline"):
        return spacy.load(self.folder / result)

    def configs(self, target, **variables):
        """Return the config that each stage would be trained with."""
        idle = dict.fromkeys(("check", "assemble", "evaluate", "package"), mock.Mock())
        with (
            mock.patch("spacy_tgif.training.loop.train") as train,
            mock.patch.dict("spacy_tgif.training.run._STEPS", idle),
        ):
            self.run(target, **variables)
        return {call.args[1].name: call.args[0].interpolate() for call in train.call_args_list}

    @contextlib.contextmanager
    def _quickly(self):
        """Drawing and packaging are slow, and the tests of `train` and the demo cover them."""
        with (
            contextlib.chdir(self.folder),
            mock.patch("spacy_tgif.training.history.History.draw"),
            mock.patch("spacy_tgif.training.results.package"),
        ):
            yield


class _Tee(io.StringIO):
    def __init__(self, stream):
        super().__init__()
        self._stream = stream

    def write(self, text):
        self._stream.write(text)
        return super().write(text)


def _execute(command, capture=False):
    with contextlib.redirect_stderr(_Tee(sys.stderr)) as errors:
        status = main(command[3:]) if command[1] == "-m" else _run_script(command[1:])
    if status:
        raise StepError(f"status {status}: {errors.getvalue()}")


def _run_script(arguments):
    with mock.patch("sys.argv", arguments), mock.patch("sys.excepthook"):
        try:
            runpy.run_path(arguments[0], run_name="__main__")
        except SystemExit as stop:
            return stop.code
    return 0


def listed(folder, files, listing="data.tsv"):
    """Write the files and a list of them, and return the list's path."""
    for name, text in files.items():
        (folder / name).write_text(text, "utf8")
    lines = (f"{name}\t{checksum_of(folder / name)}\tmade by a test\n" for name in files)
    (folder / listing).write_text("".join(lines))
    return folder / listing


def run_multilingual(project, treebanks, preset, workflow, large_keys=()):
    """With some Estonian text, and tiny adapters."""
    adapters = ADAPTERS.replace("ENCODER", project.encoder) + "\n".join([*LAYERS, *large_keys])
    project.write("adapters.cfg", adapters)
    texts = listed(project.folder, {"et_news.txt": "Koerad haukusid. Kass magas.\n" * 3}, "t.tsv")
    paths = {"large_preset": project.folder / "adapters.cfg", "texts": texts}
    run_project(project, "multilingual", treebanks, preset, workflow, **paths)


def run_project(project, name, files, preset, workflow="all", **paths):
    project.write("small.cfg", preset.replace("ENCODER", project.encoder))
    paths |= {"data": listed(project.folder, files), "assets": project.folder}
    (project.folder / "shipped").mkdir(exist_ok=True)
    paths |= {"preset": project.folder / "small.cfg", "target": project.folder / "shipped"}
    project.run(workflow, f"projects/{name}", **{key: str(path) for key, path in paths.items()})
    return paths["target"]
