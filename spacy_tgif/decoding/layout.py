"""Line breaks that end a sentence: those of lists and headings, and not those of wrapped prose."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_tgif.decoding.punctuation import CERTAIN, LIKELY
from spacy_tgif.text.paragraphs import line_breaks, paragraph_spans

_MARKER = re.compile(
    r"(?:(?P<bullet>[\u2022\u2023\u2043\u25a0-\u25ff\u2610-\u2612\u2713\u2714\u27a2\u27a4\uf0b7]\s*)"
    r"|(?P<dash>[-*+\u00b7\u2013\u2014\u2192]\s+(?:\[[ xX]\]\s+)?)"
    r"|(?P<section>(?:#{1,6}|\d{1,2}(?:\.\d{1,2})+\.?)\s+(?=[^\Wa-z\d]))"
    r"|(?P<number>\(?(?:\d{1,2}|[a-z]|[ivx]{2,4}|[IVX]{2,4})[.)]\s+|\(?[A-Z]\)\s+))(?=\S)"
)
_NARROWEST_PAGE = 50  # In characters. A few short lines do not show how wide the page is.
_FULL = 0.8  # A line that the next word would take past this share of the page may be wrapped.
_LONGEST_MINOR_WORD = 4  # A heading in Title Case has words such as "of" and "with" too.


class _Line(NamedTuple):
    start: int  # The offset of its first visible character.
    text: str
    width: int  # With its indentation.
    marker: re.Match[str] | None

    @property
    def kind(self) -> str | None:
        return self.marker.lastgroup if self.marker else None


def layout_cues(text: str, starts: Sequence[int], *, always: bool) -> Iterator[tuple[int, float]]:
    """Yield words, by their index in the offsets `starts`, each with what to add to its logit.

    With `always`, every line starts a sentence.
    """
    for lines in (list(_lines(text, *span)) for span in paragraph_spans(text)):
        for line, cue in zip(lines, _line_cues(lines), strict=True):
            first = bisect_left(starts, line.start)
            if first < len(starts):
                # Layout outweighs a false stop, such as the one that ends "See the Prof."
                yield first, 2 * CERTAIN if always or cue == CERTAIN else cue
            if line.marker and (always or cue == CERTAIN):
                # An item's number belongs to its first sentence.
                body = bisect_left(starts, line.start + line.marker.end())
                for word in range(first + 1, min(body + 1, len(starts))):
                    yield word, -CERTAIN


def _lines(text: str, start: int, end: int) -> Iterator[_Line]:
    paragraph = text[start:end]
    for left, right in pairwise([-1, *line_breaks(paragraph), len(paragraph)]):
        indented = paragraph[left + 1 : right].rstrip()
        if own := indented.lstrip():
            offset = start + left + 1 + len(indented) - len(own)
            yield _Line(offset, own, len(indented), _MARKER.match(own))


def _line_cues(lines: Sequence[_Line]) -> Iterator[float]:
    """Yield how surely each of a paragraph's lines starts a sentence."""
    if not lines:
        return
    cue = CERTAIN
    yield cue
    page = max(_NARROWEST_PAGE, *(line.width for line in lines))
    kinds = Counter(line.kind for line in lines)
    for index, (above, line) in enumerate(pairwise(lines)):
        is_short = above.width + 1 + len(line.text.split()[0]) <= _FULL * page
        opens_sentence = cue == CERTAIN or lines[index - 1].text[-1] in ".!?:"
        # Wrapping may bring one dash or number to the start of a line.
        is_in_list = line.kind == "bullet" or kinds[line.kind] > 1 or above.text[-1] == ":"
        is_under_heading = cue == CERTAIN and above.kind == "section" and above.text[0] == "#"
        if (line.marker and (is_in_list or is_short)) or is_under_heading:
            cue = CERTAIN
        elif not is_short or line.text[0].islower() or above.text[-1] in ",;-/(":
            cue = 0.0
        elif opens_sentence and _stands_alone(above, line):
            cue = CERTAIN
        else:
            cue = LIKELY if opens_sentence else LIKELY / 2
        yield cue


def _stands_alone(above: _Line, line: _Line) -> bool:
    """Return whether a short line is a heading, or an item that the next line does not go on."""
    if above.marker:
        return line.width - len(line.text) <= above.width - len(above.text)
    words = above.text.split()
    is_title = not any(word.islower() and len(word) > _LONGEST_MINOR_WORD for word in words)
    has_capitals = sum(word.islower() for word in words) * 2 < len(words)
    return is_title and has_capitals and not words[0].islower() and not words[-1].islower()
