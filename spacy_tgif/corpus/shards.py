"""A shard is an input file with its own output file, which appears only when it is whole."""

import codecs
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, takewhile
from pathlib import Path

from spacy_tgif.corpus.batches import Batch, batches_of
from spacy_tgif.corpus.input_files import InputFile
from spacy_tgif.corpus.output import ParseOptions
from spacy_tgif.corpus.parsing import Parsed
from spacy_tgif.corpus.passages import Passage, Tally
from spacy_tgif.corpus.provenance import Origin, Provenance, file_origin, recorded_options
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.writers import write_all
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import display_name, read_lines
from spacy_tgif.files.replacing import replacing

RECORDS = ".spacy-tgif"
_FAILURES_BEFORE_GIVING_UP = 1000


class _FileError(Exception):
    """This file fails as a whole, and the others go on."""


class Shard:
    """Beside the output, a hidden folder has its provenance, and its batches until it is whole."""

    def __init__(self, file: InputFile, folder: Path, options: ParseOptions, model: Origin) -> None:
        self.file, self.name, self.source = file, display_name(file.path), Path(file.path).resolve()
        self.target = folder / f"{file.within}.{options.output_format}"
        self._folder, self._options, self._model = folder, options, model
        self._has_failed = False

    @cached_property
    def provenance(self) -> Provenance:
        """What an output that is made now is made from."""
        try:
            source = file_origin(self.source)
        except OSError:  # Reading it will say why.
            source = Origin(str(self.source), "")
        options = recorded_options(self._options, self.file.path)
        return Provenance(source, self._model, self._options.reading.encoding, options)

    @cached_property
    def earlier(self) -> Provenance | None:
        """What the existing output was made from, if that is known."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            return Provenance.from_json(self._own("json").read_text())
        return None

    def why_to_parse(self) -> str | None:
        """Return what is missing or changed. An output of anything else is never replaced."""
        if not self.target.exists():
            return "output"
        old, new = self._refuse_foreign_output(), self.provenance
        if old.source.digest != new.source.digest:
            return "source"
        if self._corrects_encoding(old.encoding):
            return "encoding"
        if old.model.digest != new.model.digest:
            return "model"
        shutil.rmtree(self._own("batches"), ignore_errors=True)
        return None

    def failures(self) -> list[str]:
        """Return the errors of the documents that are missing from the finished output."""
        return self._errors.read_text("utf8").splitlines() if self._errors.exists() else []

    def batches(self, tally: Tally) -> Iterator[Batch | Parsed[str]]:
        """Yield the batches to parse, or the results of those that a stopped run has parsed."""
        settings = (self._model.digest, self.provenance.options)
        passages = _unless_all_fail(self._options.read(self.file.path, tally))
        wanted = takewhile(lambda _: not self._has_failed, passages)
        for batch in batches_of(wanted, self._options.pipeline):
            if not batch.is_last:
                batch.key = hashlib.sha256(ascii((settings, batch)).encode()).hexdigest()
            yield self._stored(batch) or batch

    def write(self, results: Iterator[Parsed[str]], count: Callable[[int], object]) -> list[str]:
        """Take this shard's results, and return the errors. If it fails, it stays unfinished."""
        own = _up_to_last(results, count)
        try:
            return self._write(own)
        except (_FileError, OSError) as error:
            self._has_failed = True
            for _ in own:  # Those that were under way.
                pass
            with suppress(OSError):
                self._own("batches").rmdir()
            is_ours = isinstance(error, _FileError)
            return [
                str(error) if is_ours else f"{self.name}: its output cannot be written: {error}"
            ]

    @property
    def _errors(self) -> Path:
        return self.target.with_name(self.target.name + ".errors")

    def _own(self, suffix: str) -> Path:
        return self.target.parent / RECORDS / f"{self.target.name}.{suffix}"

    def _refuse_foreign_output(self) -> Provenance:
        old, new = self.earlier, self.provenance
        if old is None:
            what = "a file that has no record of what it was made from"
        elif old.source.is_another_than(new.source):
            what = f"output of another file ({display_name(old.source.name)})"
        elif not old.has_options_of(new) or old.model.is_another_than(new.model):
            what = (
                f"output of other options ({json.dumps({'model': old.model.name} | old.options)})"
            )
        else:
            return old
        raise InputError(
            f"--output-dir: has {what} where that of {self.name} belongs; "
            f"give another folder, or delete {display_name(self.target)}"
        )

    def _corrects_encoding(self, old: str) -> bool:
        """Text is hardly ever UTF-8 by accident, so a folder's --encoding is not meant for that."""
        new = self._options.reading.encoding
        try:
            before, now = codecs.lookup(old).name, codecs.lookup(new).name
            if before == now or (before == "utf-8" and not self.file.is_named):
                return False
            readings = read_lines(self.source, old), read_lines(self.source, new)
            return sum(a != b for a, b in zip(*readings, strict=False)) > 0
        except InputError:  # It is meant for other files.
            return False
        except LookupError:  # Reading the file will say so.
            return True

    def _stored(self, batch: Batch) -> Parsed[str] | None:
        with suppress(OSError, ValueError):
            stored = json.loads((self._own("batches") / str(batch.key)).read_text())
            return Parsed([Failure(*each) if isinstance(each, list) else each for each in stored])
        return None

    def _write(self, results: Iterable[Parsed[str]]) -> list[str]:
        workspace, failures = self._own("batches"), []

        def blocks() -> Iterator[str]:
            for parsed in results:
                for each in parsed.results:
                    if not isinstance(each, Failure):
                        yield each
                    elif each.is_fatal:
                        raise _FileError(each.message)
                    else:
                        failures.append(each.message)
                if parsed.key:
                    self._save(workspace / parsed.key, json.dumps(parsed.results))

        workspace.mkdir(parents=True, exist_ok=True)
        with replacing(self.target, within=workspace) as partial:
            with partial.open("wb") as output:
                write_all(output, self._options.numbered(blocks()))
            # Whenever the run is killed, no record vouches for an output that it did not make.
            unfinished = replace(self.provenance, source=Origin(str(self.source), None))
            self._save(self._own("json"), unfinished.to_json())
            self._errors.unlink(missing_ok=True)
            if failures:
                self._save(self._errors, "".join(f"{each}\n" for each in failures))
        self._save(self._own("json"), self.provenance.to_json())
        shutil.rmtree(workspace, ignore_errors=True)
        return failures

    def _save(self, path: Path, text: str) -> None:
        with replacing(path, within=self._own("batches")) as partial:
            partial.write_text(text, "utf8")


def _up_to_last(
    results: Iterator[Parsed[str]], count: Callable[[int], object]
) -> Iterator[Parsed[str]]:
    for parsed in results:
        count(parsed.tokens)
        yield parsed
        if parsed.is_last:
            return


def _unless_all_fail(passages: Iterator[Passage | Failure]) -> Iterator[Passage | Failure]:
    """If a file has only bad records, a wrong option is the likely cause, and one error will do."""
    failures: list[Failure] = []
    for each in passages:
        if isinstance(each, Passage):
            yield from chain(failures, [each], passages)
            return
        failures.append(each)
        if len(failures) == _FAILURES_BEFORE_GIVING_UP:
            break
    if failures:
        rest = f" (the next {len(failures) - 1} fail too, so the file is left out)"
        raise InputError(failures[0].message + rest * (len(failures) > 1))
