"""A corpus as shards: each input file gets an output file, which appears only when whole."""

import glob
import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from spacy_tgif.cli.output import open_output, write_all
from spacy_tgif.cli.parsing import parse_jobs, read_jobs
from spacy_tgif.cli.sources import InputFile
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import display_name, read_lines

_SETTINGS_FILE = ".spacy-tgif.json"
_SETTINGS = ("model", "encoding", "input_format", "keep_tree", "output_format", "table")


class Shard(NamedTuple):
    """The paths are absolute, since a worker may run in any folder."""

    name: str
    source: Path
    target: Path

    @property
    def _errors(self) -> Path:
        return self.target.with_name(self.target.name + ".errors")

    def is_finished(self) -> bool:
        return self.target.exists() and self.target.stat().st_mtime >= self.source.stat().st_mtime

    def failures(self) -> list[str]:
        """Of the documents that the finished output lacks."""
        return self._errors.read_text("utf8").splitlines() if self._errors.exists() else []

    def parse(self, nlp: Language, arguments: Namespace) -> list[str]:
        """Returns what failed. If the file as a whole does, it stays unfinished."""
        failures: list[str] = []
        files = [(self.name, read_lines(self.source, arguments.encoding))]
        try:
            self.target.parent.mkdir(parents=True, exist_ok=True)
            with open_output(str(self.target), [str(self.source)]) as output:
                jobs = read_jobs(nlp, files, arguments, failures)
                write_all(output, parse_jobs(nlp, jobs, arguments, quiet=True))
                self._errors.unlink(missing_ok=True)
                if failures:
                    self._errors.write_text("".join(f"{each}\n" for each in failures), "utf8")
        except InputError as error:
            return [str(error)]
        except Exception as error:  # Whatever one file does, the others go on.
            return [f"{self.name}: {type(error).__name__}: {' '.join(str(error).split())}"]
        for abandoned in self.target.parent.glob(f".{glob.escape(self.target.name)}.*.part"):
            abandoned.unlink(missing_ok=True)
        return failures


def plan_shards(files: Sequence[InputFile], arguments: Namespace) -> list[Shard]:
    folder = Path(arguments.output_dir).resolve()
    for named in arguments.files:
        if Path(named).resolve() in folder.parents:
            raise InputError(
                f"--output-dir {arguments.output_dir}: is inside {named}, and would be read as "
                "input on a restart; give a folder apart from the inputs"
            )
    shards: dict[Path, Shard] = {}
    for file in files:
        source = Path(file.path).resolve()
        if folder in source.parents:
            raise InputError(
                f"--output-dir {arguments.output_dir}: holds the input {file.path}; "
                "give a folder apart from the inputs"
            )
        target = folder / f"{file.within}.{arguments.output_format}"
        if target in shards and shards[target].source != source:
            raise InputError(
                f"{shards[target].name} and {file.path} would both be written to {target}; "
                "give a folder that holds both"
            )
        shards[target] = Shard(display_name(file.path), source, target)
    return list(shards.values())


def claim_folder(arguments: Namespace, *, has_output: bool) -> None:
    """Finished shards count only if they were made with the same options."""
    record = Path(arguments.output_dir, _SETTINGS_FILE)
    settings = json.dumps({name: getattr(arguments, name) for name in _SETTINGS})
    if has_output and (not record.exists() or record.read_text() != settings):
        earlier = record.read_text() if record.exists() else "unknown"
        raise InputError(
            f"--output-dir {arguments.output_dir}: has output of other options ({earlier}); "
            "use those, or give another folder"
        )
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(settings)
