"""Paragraphs: stretches of text between blank lines."""

import re
from collections.abc import Iterator

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
_LONG_GAP = re.compile(r"\s{2,}|\u2029")


def is_paragraph_break(whitespace: str) -> bool:
    return "\u2029" in whitespace or len(_LINE_BREAK.findall(whitespace)) > 1


def line_breaks(text: str) -> list[int]:
    """Return the offset of each line break."""
    return [found.start() for found in _LINE_BREAK.finditer(text)]


def paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch between paragraph breaks."""
    start = 0
    for gap in _LONG_GAP.finditer(text):
        if is_paragraph_break(gap.group()):
            yield start, gap.start()
            start = gap.end()
    yield start, len(text)
