"""Where a command writes."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from spacy_tgif.errors import InputError
from spacy_tgif.text.files import STANDARD_INPUT


@contextmanager
def open_output(path: str | None, inputs: Iterable[str]) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes its name only once it is whole."""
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
    with _replacing(target.resolve()) as file:
        yield file


def write_all(output: BinaryIO, blocks: Iterable[str]) -> None:
    """As UTF-8 whatever the locale, and at once, for whoever reads the pipe."""
    for block in blocks:
        output.write(block.encode())
        output.flush()


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        file = partial.open("wb")
    except OSError as error:
        raise InputError(f"--output {target}: cannot be written: {error.strerror}") from error
    try:
        with file:
            yield file
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _is_same_file(target: Path, source: str) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else os.stat(source)
    except OSError:
        return False
    return os.path.samestat(target.stat(), status)
