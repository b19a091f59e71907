"""Where output goes, and how tables are written there."""

import csv
import io
import json
import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from tqdm import tqdm

from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.files.replacing import replacing
from spacy_tgif.files.terminal import printable

TABLE_FORMATS = ("jsonl", "tsv")

# A spreadsheet would run a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


@contextmanager
def open_output(path: str | None, inputs: Iterable[str]) -> Iterator[BinaryIO]:
    """Open standard output, or a file that takes its name only once it is whole."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        return
    target = Path(path)
    if target.is_dir():
        raise InputError(f"--output {path}: is a folder; give a file's name")
    if target.exists() and not target.is_file():  # A pipe or a device cannot be replaced.
        with target.open("wb") as stream:
            yield stream
        return
    if target.exists() and any(_is_same_file(target, source) for source in inputs):
        raise InputError(f"--output {path}: is also an input; give another name")
    with replacing(target) as partial:
        try:
            file = partial.open("wb")
        except OSError as error:
            raise InputError(f"--output {path}: cannot be written: {error.strerror}") from error
        with file:
            yield file


def write_all(output: BinaryIO, blocks: Iterable[str]) -> None:
    """Write the blocks as UTF-8 whatever the locale, and at once, for whoever reads the pipe."""
    for block in blocks:
        output.write(block.encode())
        output.flush()


def format_table(
    rows: Iterable[dict[str, Any]], columns: Sequence[str], name: str
) -> Iterator[str]:
    """Yield a line for each row, in the format of that `name`."""
    if header := format_header(columns, name):
        yield header
    yield from (format_row(row, columns, name) for row in rows)


def format_header(columns: Sequence[str], name: str) -> str:
    return "" if name == "jsonl" else _tsv_line(columns)


def format_row(row: dict[str, Any], columns: Sequence[str], name: str) -> str:
    if name == "jsonl":
        return json.dumps(row, ensure_ascii=False) + "\n"
    return _tsv_line([row[column] for column in columns])


def kept_column(name: str, taken: Container[str]) -> str:
    """Return the column for a field of the input, which gives way to one of ours."""
    return f"input_{name}" if name in taken else name


def notify(message: str) -> None:
    """Tell the user something on standard error, above any progress bar."""
    tqdm.write(f"spacy-tgif: {printable(message)}", file=sys.stderr)


def one_line(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " ".join(text.split())


def _tsv_line(values: Sequence[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, "excel-tab", lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> Any:
    if not isinstance(value, str | list | dict):
        return value
    text = one_line(value)
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def _is_same_file(target: Path, source: str) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else os.stat(source)
    except OSError:
        return False
    return os.path.samestat(target.stat(), status)
