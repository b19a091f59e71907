"""Lines of users' text files, however they were saved."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from os import PathLike
from typing import Any

from spacy_tgif.errors import InputError
from spacy_tgif.files.binary import describe_binary

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 20_000_000

_UNDECODABLE = "\udc80"  # No decoder yields a lone surrogate, so it can mark the place.
_MARK_UNDECODABLE = "spacy_tgif.mark"
_NOT_TEXT = re.compile("[\ud800-\udfff]")
_LATIN_LETTER = re.compile("[A-Za-z]")
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_BYTE_ORDER_MARKS = {  # UTF-32's little-endian mark starts with UTF-16's, so it comes first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def _mark(error: Any) -> tuple[str, int]:
    return _UNDECODABLE, error.end


codecs.register_error(_MARK_UNDECODABLE, _mark)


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
                if undecodable := _NOT_TEXT.search(line):
                    raise InputError(
                        f"{name}:{number}:{undecodable.start() + 1}: not {lines.encoding} text; "
                        f"save the file as UTF-8, or name its encoding ({_likely_encodings(line)})"
                    )
                # Any line may start with a mark: files are often concatenated.
                yield line.removeprefix("\ufeff").removesuffix("\n")
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot be read: {cause}") from error


def _likely_encodings(line: str) -> str:
    """Any of these decodes any bytes, so the wrong one would garble the text without an error."""
    if line.count(_UNDECODABLE) > len(_LATIN_LETTER.findall(line)) or _UNDECODABLE * 4 in line:
        return "--encoding cp1251 for Cyrillic, cp1253 for Greek or cp1256 for Arabic"
    return "--encoding cp1252 for Western Europe, cp1250 for Central Europe or cp1257 for Baltic"


def _open_text(path: str | PathLike[str], encoding: str, stack: ExitStack) -> io.TextIOWrapper:
    stream: Any = sys.stdin.buffer if path == STANDARD_INPUT else None
    if stream is None:
        stream = stack.enter_context(open(path, "rb"))
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    if stream.peek(6).startswith(b"\x1f\x8b"):
        stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
    elif _BZIP2.match(stream.peek(10)):
        stream = stack.enter_context(bz2.BZ2File(stream))
    elif stream.peek(6).startswith(b"\xfd7zXZ\x00"):
        stream = stack.enter_context(lzma.LZMAFile(stream))
    start = stream.peek(64)[:64]
    marked = [name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)]
    if not marked and (description := describe_binary(str(path), stream.peek(1))):
        raise InputError(f"{display_name(path)}: {description}")
    if not marked and encoding == "utf-8" and start.count(0) > max(2, len(start) // 3):
        # Valid UTF-8 by accident: it would be parsed as letters between NULs.
        raise InputError(
            f"{display_name(path)}:1:{start.index(0) + 1}: NUL bytes suggest UTF-16 without a "
            "byte order mark; save the file as UTF-8, or name its encoding (--encoding utf-16-le)"
        )
    try:
        lines = io.TextIOWrapper(stream, marked[0] if marked else encoding, _MARK_UNDECODABLE)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or latin-1") from None
    stack.callback(lines.detach)  # Standard input stays open.
    return lines
