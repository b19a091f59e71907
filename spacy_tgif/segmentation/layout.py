"""Line breaks that end a sentence: those of lists and headings, and not those of wrapped prose."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from spacy_tgif.lang.words import Sentences
from spacy_tgif.segmentation.paragraphs import line_breaks, paragraph_spans
from spacy_tgif.segmentation.punctuation import CERTAIN, LIKELY

_MARKER = regex.compile(
    r"(?:(?P<bullet>[\u2022\u2023\u2043\u25a0-\u27bf\uf0b7\p{Emoji_Presentation}]\ufe0f?\s*)"
    r"|(?P<dash>[-*+\u00b7\u2013\u2014\u2192]\s+(?:\[[ xX]\]\s+)?)"
    r"|(?P<section>(?:#{1,6}|\d{1,2}(?:\.\d{1,2})+\.?)\s+(?=[^\Wa-z\d]))"
    r"|(?P<number>\(?(?:\d{1,2}|[a-z]|[ivx]{2,4}|[IVX]{2,4})[.)]\s+|\(?[A-Z]\)\s+))(?=\S)"
)
_NARROWEST_PAGE = 50  # In characters. A few short lines do not show how wide the page is.
_FULL = 0.8  # A line that the next word would take past this share of the page may be wrapped.
_LONGEST_MINOR_WORD = 4  # A heading in Title Case has words such as "of" and "with" too.
_LONGEST_BARE_TITLE = 3  # In words. A longer line in Title Case may be part of a wrapped name.
_LEAST_ITEMS = 3


class _Line(NamedTuple):
    start: int  # The offset of its first visible character.
    text: str
    width: int  # With its indentation.
    marker: regex.Match[str] | None

    @property
    def kind(self) -> str | None:
        return self.marker.lastgroup if self.marker else None

    def dangles(self, listed: Sentences) -> bool:
        """Whether the line ends in a word or mark that needs something after it."""
        last = self.text.split()[-1]
        return (
            last[-1] in ",;-/(&" or last in listed.dangling or (len(last) <= 2 and last.islower())
        )

    def room_needed(self, below: "_Line") -> int:
        """Return how wide the line would be with the first word of the next."""
        return self.width + 1 + len(below.text.split()[0])


def layout_cues(
    text: str, starts: Sequence[int], listed: Sentences, *, always: bool
) -> Iterator[tuple[int, float]]:
    """Yield words, by their index in the offsets `starts`, each with what to add to its logit.

    With `always`, every line starts a sentence.
    """
    for lines in (list(_lines(text, *span)) for span in paragraph_spans(text)):
        for line, cue in zip(lines, _line_cues(lines, listed), strict=True):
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


def _line_cues(lines: Sequence[_Line], listed: Sentences) -> Iterator[float]:
    """Yield how surely each of a paragraph's lines starts a sentence."""
    if not lines:
        return
    cue = CERTAIN
    yield cue
    widest = max(line.width for line in lines)
    page = max(_NARROWEST_PAGE, widest)
    kinds = Counter(line.kind for line in lines)
    is_bare_list = len(lines) >= _LEAST_ITEMS and not any(
        line.text[0].islower() or line.dangles(listed) for line in lines
    )
    for index, (above, line) in enumerate(pairwise(lines)):
        is_short = above.room_needed(line) <= _FULL * page
        opens_sentence = cue == CERTAIN or lines[index - 1].text[-1] in ".!?:"
        # Wrapping may bring one dash or number to the start of a line.
        is_in_list = line.kind == "bullet" or kinds[line.kind] > 1 or above.text[-1] == ":"
        is_under_heading = cue == CERTAIN and above.kind == "section" and above.text[0] == "#"
        if (line.marker and (is_in_list or is_short)) or is_under_heading:
            cue = CERTAIN
        elif not is_short or line.text[0].islower() or above.text[-1] in ",;-/(":
            cue = 0.0
        elif above.dangles(listed):
            cue = LIKELY / 2 if opens_sentence else 0.0
        elif opens_sentence and (is_bare_list or _stands_alone(above, line, widest, listed)):
            cue = CERTAIN
        else:
            cue = LIKELY if opens_sentence else LIKELY / 2
        yield cue


def _stands_alone(above: _Line, line: _Line, widest: int, listed: Sentences) -> bool:
    """Return whether a short line is a heading, or an item that the next line does not go on."""
    if above.marker:
        return line.width - len(line.text) <= above.width - len(above.text)
    words = above.text.split()
    # Wrapping would not have broken a line that had room for the next word.
    if above.room_needed(line) <= widest and not words[0].islower():
        return True
    is_title = not any(word.islower() and len(word) > _LONGEST_MINOR_WORD for word in words)
    has_capitals = sum(word.islower() for word in words) * 2 < len(words)
    is_name = len(words) > _LONGEST_BARE_TITLE and words[0] in listed.openers
    return is_title and has_capitals and not (words[0].islower() or words[-1].islower() or is_name)
