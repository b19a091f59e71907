"""A corpus as shards: each input file gets an output file, which appears only when whole."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.corpus.parsing import ParseOptions, parse_lines
from spacy_tgif.corpus.writers import open_output, write_all
from spacy_tgif.errors import InputError
from spacy_tgif.text.files import display_name, read_lines
from spacy_tgif.text.replacing import remove_abandoned

_SETTINGS_FILE = ".spacy-tgif.json"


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
        """Return the errors of the documents that are missing from the finished output."""
        return self._errors.read_text("utf8").splitlines() if self._errors.exists() else []

    def parse(self, nlp: Language, options: ParseOptions) -> list[str]:
        """Return the errors. If the file as a whole fails, it stays unfinished."""
        failures: list[str] = []
        files = [(self.name, read_lines(self.source, options.encoding))]
        try:
            self.target.parent.mkdir(parents=True, exist_ok=True)
            with open_output(str(self.target), [str(self.source)]) as output:
                write_all(output, parse_lines(nlp, files, options, failures=failures, quiet=True))
                self._errors.unlink(missing_ok=True)
                if failures:
                    self._errors.write_text("".join(f"{each}\n" for each in failures), "utf8")
        except InputError as error:
            return [str(error)]
        except Exception as error:  # Whatever one file does, the others go on.
            return [f"{self.name}: {type(error).__name__}: {' '.join(str(error).split())}"]
        remove_abandoned(self.target)
        return failures


def plan_shards(paths: Sequence[str], output_dir: str, suffix: str) -> list[Shard]:
    files = expand_folders(paths)
    folder = Path(output_dir).resolve()
    for named in paths:
        if Path(named).resolve() in folder.parents:
            raise InputError(
                f"--output-dir {output_dir}: is inside {named}, and would be read as "
                "input on a restart; give a folder apart from the inputs"
            )
    shards: dict[Path, Shard] = {}
    for file in files:
        source = Path(file.path).resolve()
        if folder in source.parents:
            raise InputError(
                f"--output-dir {output_dir}: holds the input {file.path}; "
                "give a folder apart from the inputs"
            )
        target = folder / f"{file.within}.{suffix}"
        if target in shards and shards[target].source != source:
            raise InputError(
                f"{shards[target].name} and {file.path} would both be written to {target}; "
                "give a folder that holds both"
            )
        shards[target] = Shard(display_name(file.path), source, target)
    return list(shards.values())


def claim_folder(output_dir: str, options: ParseOptions, *, has_output: bool) -> None:
    """Finished shards count only if they were made with the same options."""
    record = Path(output_dir, _SETTINGS_FILE)
    fields = asdict(options)
    pipeline = fields.pop("pipeline")
    # Folders from before there was a choice of these have no record of them.
    chosen = {name: pipeline[name] for name in ("lang", "line_breaks") if pipeline[name]}
    settings = json.dumps({"model": pipeline["model"], **chosen, **fields})
    if has_output and (not record.exists() or record.read_text() != settings):
        earlier = record.read_text() if record.exists() else "unknown"
        raise InputError(
            f"--output-dir {output_dir}: has output of other options ({earlier}); "
            "use those, or give another folder"
        )
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(settings)
