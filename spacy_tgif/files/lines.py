"""Lines of users' text files, however they were saved."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from os import PathLike
from typing import Any

from xopen import xopen

from spacy_tgif.errors import InputError
from spacy_tgif.files.binary import describe_binary

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 20_000_000

_UNDECODABLE = re.compile("[\ud800-\udfff]")  # The decoder leaves these for bytes that are no text.
_LATIN_LETTER = re.compile("[A-Za-z]")


def display_name(path: str | PathLike[str]) -> str:
    """Return the name on one line, and writable as UTF-8 whatever its bytes."""
    name = "<stdin>" if path == STANDARD_INPUT else str(path)
    return " ".join(name.encode(errors="replace").decode().splitlines())


def read_lines(path: str | PathLike[str], encoding: str = "utf-8") -> Iterator[str]:
    """Yield lines without their ends. Compression and byte order marks are found by content."""
    name = display_name(path)
    try:
        with ExitStack() as stack:
            lines = _open_text(path, encoding, stack)
            bounded = iter(partial(lines.readline, MAX_LINE_CHARACTERS + 1), "")
            for number, line in enumerate(bounded, start=1):
                if len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
                    raise InputError(
                        f"{name}:{number}: this line is over the limit of {MAX_LINE_CHARACTERS} "
                        "characters; break it up"
                    )
                if undecodable := _UNDECODABLE.search(line):
                    raise InputError(
                        f"{name}:{number}:{undecodable.start() + 1}: not {lines.encoding} text; "
                        f"save the file as UTF-8, or name its encoding ({_likely_encodings(line)})"
                    )
                # Any line may start with a mark: files are often concatenated.
                yield line.removeprefix("\ufeff").removesuffix("\n")
    except InputError:
        raise
    except Exception as error:  # Each decompressor has errors of its own.
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot be read: {cause}") from error


def _likely_encodings(line: str) -> str:
    """Any of these decodes any bytes, so the wrong one would garble the text without an error."""
    marked = _UNDECODABLE.sub("\0", line)
    if marked.count("\0") > len(_LATIN_LETTER.findall(line)) or "\0" * 4 in marked:
        return "--encoding cp1251 for Cyrillic, cp1253 for Greek or cp1256 for Arabic"
    return "--encoding cp1252 for Western Europe, cp1250 for Central Europe or cp1257 for Baltic"


def _open_text(path: str | PathLike[str], encoding: str, stack: ExitStack) -> io.TextIOWrapper:
    file: Any = sys.stdin.buffer
    if path != STANDARD_INPUT:
        file = stack.enter_context(open(path, "rb"))
        file.raw.name = None  # xopen would go by the name, which a download may leave untrue.
    stream: Any = xopen(file, "rb", threads=0)
    stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    start = stream.peek(1)
    unicode_kind = json.detect_encoding(start)  # It is "utf-8" unless there is a mark, or NULs.
    has_mark = unicode_kind in ("utf-8-sig", "utf-16", "utf-32")
    if not has_mark and (description := describe_binary(str(path), start)):
        raise InputError(f"{display_name(path)}: {description}")
    if has_mark or encoding == "utf-8":
        encoding = unicode_kind.removesuffix("-sig")
    try:
        lines = io.TextIOWrapper(stream, encoding, "surrogateescape")
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or latin-1") from None
    stack.callback(lines.detach)  # Standard input stays open.
    return lines
