"""Sentences as one self-contained SVG picture."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

from spacy_tgif.drawing.layout import LABEL_SIZE, WORD_SIZE, Arc, Layout
from spacy_tgif.ud.sentence import UNSET, Sentence

_MARGIN, _LEVEL = 16, 22
_INK, _FAINT = "#222222", "#767676"
_COLOURS = {"basic": _INK, "dropped": _FAINT, "relabelled": "#0072b2", "added": "#c8500a"}
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def draw_sentences(sentences: Sequence[Sentence]) -> str:
    pictures = [_Picture(sentence) for sentence in sentences]
    width = max((picture.layout.width for picture in pictures), default=0) + 2 * _MARGIN
    parts, top = [], _MARGIN
    for picture in pictures:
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


def draw_page(sentences: Sequence[Sentence]) -> str:
    """HTML in which each sentence scrolls on its own."""
    figures = "".join(
        f'<div style="overflow-x: auto">\n{draw_sentences([s])}</div>\n' for s in sentences
    )
    return f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Enhanced graphs</title>\n{figures}'


class _Picture:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self.layout = Layout(sentence)
        directions = [
            unicodedata.bidirectional(char) for word in sentence.words for char in word.form
        ]
        self.is_right_to_left = directions.count("R") + directions.count("AL") > directions.count(
            "L"
        )
        above, below = (
            max((arc.level for arc in self.layout.arcs if arc.is_below == side), default=0)
            for side in (False, True)
        )
        self._top = _LEVEL * above + LABEL_SIZE
        self._bottom = self._top + (64 if sentence.multiword_tokens else 44)
        self.height = self._bottom + _LEVEL * below + LABEL_SIZE

    def elements(self) -> Iterator[str]:
        layout = self.layout
        for row, x in zip(layout.nodes, layout.centres, strict=True):
            form = row.form if not row.id.empty or row.form != UNSET else "\u2205"
            kind, colour = ("empty", _COLOURS["added"]) if row.id.empty else ("word", _INK)
            yield self._text(kind, form, x, self._top + 20, WORD_SIZE, colour)
            tag = str(row.id) if row.id.empty else row.upos.strip(UNSET)
            yield self._text("tag", tag, x, self._top + 37, LABEL_SIZE, _FAINT)
        for token in self._sentence.multiword_tokens:
            first, *_, last = layout.columns_of(token.first, token.last) * 2
            left = layout.centres[first] - layout.widths[first] / 2
            right = layout.centres[last] + layout.widths[last] / 2
            y = self._top + 44
            yield _path(f"M{self._x(left)} {y - 4}V{y}H{self._x(right)}V{y - 4}", _FAINT)
            yield self._text("token", token.form, (left + right) / 2, y + 14, LABEL_SIZE, _INK)
        for arc in layout.arcs:
            yield from self._line(arc)
        for arc in layout.arcs:  # Last, so that no line runs through one.
            yield from self._label(arc)

    def _line(self, arc: Arc) -> Iterator[str]:
        base, sign = (self._bottom, 1) if arc.is_below else (self._top, -1)
        y, colour = self._y(arc), _COLOURS[arc.kind]
        tip = self._x(arc.dependent_x)
        start = f"M{self._x(arc.head_x)} {base}V{y}H{tip}" if arc.length else f"M{tip} {y}"
        yield _path(f"{start}V{base + sign * 5}", colour, dashed=arc.kind == "dropped")
        yield f'<path d="M{tip} {base}l-3.5 {sign * 7}h7z" fill="{colour}"/>'

    def _label(self, arc: Arc) -> Iterator[str]:
        x, y = self._x(arc.middle) - arc.label_width / 2, self._y(arc)
        size = f'width="{arc.label_width:.1f}" height="14"'
        yield f'<rect x="{x:.1f}" y="{y - 7}" {size} fill="white"/>'
        yield self._text("label", arc.label, arc.middle, y + 4, LABEL_SIZE, _COLOURS[arc.kind])

    def _text(self, kind: str, text: str, x: float, y: int, size: int, colour: str) -> str:
        content = escape(_NOT_XML.sub("\ufffd", text))
        style = f'font-size="{size}" fill="{colour}"'
        style += ' font-style="italic"' * (kind == "empty")
        # Each word runs in its own script's direction.
        style += ' style="unicode-bidi: plaintext"' * (kind != "label")
        return f'<text class="{kind}" x="{self._x(x)}" y="{y}" {style}>{content}</text>'

    def _x(self, x: float) -> float:
        return round(self.layout.width - x if self.is_right_to_left else x, 1)

    def _y(self, arc: Arc) -> int:
        return self._bottom + _LEVEL * arc.level if arc.is_below else self._top - _LEVEL * arc.level


def _path(commands: str, colour: str, *, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="4 3"' * dashed
    return f'<path d="{commands}" fill="none" stroke="{colour}" stroke-linejoin="round"{dashes}/>'
