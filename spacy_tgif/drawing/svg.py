"""Sentences as one self-contained SVG picture."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from html import escape
from typing import NamedTuple

from spacy_tgif.drawing.layout import (
    LABEL_SIZE,
    WORD_SIZE,
    Arc,
    EdgeId,
    Layout,
    shown_form,
    text_width,
)
from spacy_tgif.drawing.lines import lines_of
from spacy_tgif.ud.sentence import NodeId, Sentence

_MARGIN, _LEVEL = 16, 22
_INK, _FAINT, _RULE = "#222222", "#767676", "#dddddd"
COLOURS = {"basic": _INK, "dropped": _FAINT, "relabelled": "#0072b2", "added": "#c8500a"}
HIGHLIGHT = "#ffe97a"
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Marks(NamedTuple):
    """The nodes and edges of a sentence that its picture highlights."""

    nodes: Collection[NodeId] = ()
    edges: Collection[EdgeId] = ()


NO_MARKS = Marks()


def draw_sentences(sentences: Sequence[Sentence], marks: Marks = NO_MARKS) -> str:
    pictures = [picture for sentence in sentences for picture in _pictures(sentence, marks)]
    width = max((picture.layout.width for picture in pictures), default=0) + 2 * _MARGIN
    parts, top = [], _MARGIN
    for picture in pictures:
        if picture.is_continuation:
            parts.append(_path(f"M{_MARGIN} {top - _MARGIN // 2}H{width - _MARGIN:.0f}", _RULE))
        left = width - _MARGIN - picture.layout.width if picture.is_right_to_left else _MARGIN
        parts += [f'<g transform="translate({left:.0f} {top})">', *picture.elements(), "</g>"]
        top += picture.height + _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{top}" '
        f'viewBox="0 0 {width:.0f} {top}" text-anchor="middle" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">'
    )
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"]
    )


def as_markup(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _pictures(sentence: Sentence, marks: Marks) -> Iterator["_Picture"]:
    directions = [unicodedata.bidirectional(c) for word in sentence.words for c in word.form]
    is_right_to_left = directions.count("R") + directions.count("AL") > directions.count("L")
    for number, layout in enumerate(lines_of(sentence)):
        yield _Picture(layout, marks, is_right_to_left, is_continuation=number > 0)


class _Picture:
    """One line of a sentence."""

    def __init__(
        self, layout: Layout, marks: Marks, is_right_to_left: bool, is_continuation: bool
    ) -> None:
        self.layout, self._marks = layout, marks
        self.is_right_to_left, self.is_continuation = is_right_to_left, is_continuation
        layout.stack()
        above, below = (
            max((arc.outer_level for arc in layout.arcs if arc.is_below == side), default=0)
            for side in (False, True)
        )
        self._top = _LEVEL * above + LABEL_SIZE
        self._bottom = self._top + (64 if layout.tokens else 44)
        self.height = self._bottom + _LEVEL * below + LABEL_SIZE

    def elements(self) -> Iterator[str]:
        layout = self.layout
        for row, tag, x in zip(layout.nodes, layout.tags, layout.centres, strict=True):
            form = shown_form(row)
            if row.id in self._marks.nodes:
                width = text_width(form, WORD_SIZE) + 8
                yield self._box(x, self._top + 15, width, 22, is_marked=True)
            kind, colour = ("empty", COLOURS["added"]) if row.id.empty else ("word", _INK)
            yield self._text(kind, form, x, self._top + 20, WORD_SIZE, colour)
            yield self._text("tag", tag, x, self._top + 37, LABEL_SIZE, _FAINT)
        for token in layout.tokens:
            first, *_, last = layout.columns_of(token.first, token.last) * 2
            left = layout.centres[first] - layout.widths[first] / 2
            right = layout.centres[last] + layout.widths[last] / 2
            y = self._top + 44
            yield _path(f"M{self._x(left)} {y - 4}V{y}H{self._x(right)}V{y - 4}", _FAINT)
            yield self._text("token", token.form, (left + right) / 2, y + 14, LABEL_SIZE, _INK)
        for arc in sorted(layout.arcs, key=lambda arc: arc.edge not in self._marks.edges):
            yield from self._line(arc)
        for arc in layout.arcs:  # Last, so that no line runs through one.
            yield from self._label(arc)

    def _line(self, arc: Arc) -> Iterator[str]:
        base, sign = (self._bottom, 1) if arc.is_below else (self._top, -1)
        y, colour = self._y(arc), COLOURS[arc.kind]
        tip = self._x(arc.dependent_x)
        start = f"M{self._x(arc.head_x)} {base}V{y}H{tip}" if arc.length else f"M{tip} {y}"
        line = f"{start}V{base + sign * 5}"
        if arc.edge in self._marks.edges:
            yield f'<path d="{line}" fill="none" stroke="{HIGHLIGHT}" stroke-width="6"/>'
        yield _path(line, colour, dashed=arc.kind == "dropped")
        yield f'<path d="M{tip} {base}l-3.5 {sign * 7}h7z" fill="{colour}"/>'

    def _label(self, arc: Arc) -> Iterator[str]:
        x, y, is_marked = arc.middle, self._y(arc), arc.edge in self._marks.edges
        yield self._box(x, y, arc.label_width, 14, is_marked=is_marked)
        yield self._text("label", arc.label, x, y + 4, LABEL_SIZE, COLOURS[arc.kind])
        if arc.distant_head:
            y += 14 if arc.is_below else -14
            yield self._box(x, y, arc.label_width, 14, is_marked=is_marked)
            yield self._text("head", arc.distant_head, x, y + 4, LABEL_SIZE, _FAINT)

    def _box(self, x: float, y: int, width: float, height: int, *, is_marked: bool) -> str:
        place = f'x="{self._x(x) - width / 2:.1f}" y="{y - height // 2}"'
        fill = f'class="marked" fill="{HIGHLIGHT}"' if is_marked else 'fill="white"'
        return f'<rect {place} width="{width:.1f}" height="{height}" {fill}/>'

    def _text(self, kind: str, text: str, x: float, y: int, size: int, colour: str) -> str:
        style = f'font-size="{size}" fill="{colour}"'
        style += ' font-style="italic"' * (kind in ("empty", "head"))
        # Each word runs in its own script's direction.
        style += ' style="unicode-bidi: plaintext"' * (kind != "label")
        return f'<text class="{kind}" x="{self._x(x)}" y="{y}" {style}>{as_markup(text)}</text>'

    def _x(self, x: float) -> float:
        return round(self.layout.width - x if self.is_right_to_left else x, 1)

    def _y(self, arc: Arc) -> int:
        return self._bottom + _LEVEL * arc.level if arc.is_below else self._top - _LEVEL * arc.level


def _path(commands: str, colour: str, *, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="4 3"' * dashed
    return f'<path d="{commands}" fill="none" stroke="{colour}" stroke-linejoin="round"{dashes}/>'
