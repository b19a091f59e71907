"""Where the words and arcs of one line go. Units are pixels, left to right."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from spacy_tgif.lang.spelling import graphemes
from spacy_tgif.ud.sentence import ROOT, UNSET, NodeId, Row, SurfaceToken

WORD_SIZE, LABEL_SIZE = 16, 11
_GAP, SLOT, _LABEL_MARGIN = 18, 8, 14
_LONGEST_HEAD = 10

# "dropped" is a basic edge that the graph lacks; "relabelled" and "added" go below the words.
Kind = Literal["basic", "dropped", "relabelled", "added"]
EdgeId = tuple[NodeId, str, NodeId]  # Its head, label and dependent.


@dataclass
class Arc:
    """`head` and `dependent` are columns.

    An edge from the root or from another line has the same column for both, and `distant_head`
    names the head on that line.
    """

    head: int
    dependent: int
    edge: EdgeId
    kind: Kind
    distant_head: str = ""
    level: int = 0
    head_x: float = 0.0
    dependent_x: float = 0.0

    @property
    def label(self) -> str:
        return self.edge[1]

    @property
    def outer_level(self) -> int:
        return self.level + bool(self.distant_head)

    @property
    def is_below(self) -> bool:
        return self.kind in ("relabelled", "added")

    @property
    def length(self) -> int:
        return abs(self.head - self.dependent)

    @cached_property
    def label_width(self) -> float:
        return max(text_width(text, LABEL_SIZE) for text in (self.label, self.distant_head)) + 6

    @property
    def middle(self) -> float:
        return (self.head_x + self.dependent_x) / 2

    @cached_property
    def reach(self) -> tuple[float, float]:
        half = max(self.label_width, abs(self.head_x - self.dependent_x)) / 2
        return self.middle - half, self.middle + half


class Layout:
    """A line of `nodes`. `rows` has the whole sentence's, and a line that is less shows ids."""

    def __init__(
        self, nodes: Sequence[Row], tokens: Sequence[SurfaceToken], rows: Mapping[NodeId, Row]
    ) -> None:
        self.nodes, self.tokens, self._rows = nodes, tokens, rows
        self.tags = [_tag(row, with_id=len(nodes) < len(rows)) for row in nodes]
        self.columns = {row.id: column for column, row in enumerate(self.nodes)}
        self.arcs = sorted(self._arcs(), key=lambda arc: arc.length or len(self.nodes))
        self.widths = [
            max(text_width(row.form, WORD_SIZE), text_width(tag, LABEL_SIZE))
            for row, tag in zip(nodes, self.tags, strict=True)
        ]
        for token in tokens:
            share = text_width(token.form, LABEL_SIZE) / (token.last - token.first + 1)
            for column in self.columns_of(token.first, token.last):
                self.widths[column] = max(self.widths[column], share)
        self._spread_ends()
        self.centres = self._centres()
        for arc in self.arcs:
            arc.head_x += self.centres[arc.head]
            arc.dependent_x += self.centres[arc.dependent]
        self.width = self.centres[-1] + self.widths[-1] / 2

    def columns_of(self, first: int, last: int) -> list[int]:
        words = (NodeId(word) for word in range(first, last + 1))
        return [self.columns[word] for word in words if word in self.columns]

    def _arcs(self) -> Iterable[Arc]:
        for column, row in enumerate(self.nodes):
            edges: list[tuple[NodeId, str, Kind]] = [
                (head, label, "relabelled" if row.is_basic(head, label) else "added")
                for head, label, _ in row.deps
                if (head, label) != ((row.head, 0), row.deprel)
            ]
            if row.head is not None:
                kept = not row.deps or any(row.is_basic(*dep[:2]) for dep in row.deps)
                edges.append((NodeId(row.head), row.deprel, "basic" if kept else "dropped"))
            for head, label, kind in edges:
                edge = (head, label, row.id)
                if head == ROOT or head in self.columns:
                    yield Arc(self.columns.get(head, column), column, edge, kind)
                elif head in self._rows:
                    yield Arc(column, column, edge, kind, _short_name(self._rows[head]))

    def _spread_ends(self) -> None:
        """Give each end of an arc its own place at its word, with inner arcs outermost."""
        ends: dict[tuple[int, bool], list[tuple[float, Arc, bool]]] = defaultdict(list)
        for arc in self.arcs:
            order = 1 / (arc.head - arc.dependent) if arc.length else 0.0
            ends[arc.dependent, arc.is_below].append((order, arc, False))
            if arc.length:
                ends[arc.head, arc.is_below].append((-order, arc, True))
            else:
                self.widths[arc.head] = max(self.widths[arc.head], arc.label_width + SLOT * 4)
        for (column, _), own in ends.items():
            self.widths[column] = max(self.widths[column], SLOT * len(own))
            for slot, (_, arc, is_head) in enumerate(sorted(own, key=lambda end: end[0])):
                offset = SLOT * (slot - (len(own) - 1) / 2)
                if is_head or not arc.length:
                    arc.head_x = offset
                if not is_head:
                    arc.dependent_x = offset

    def _centres(self) -> list[float]:
        """As close together as lets every arc hold its label."""
        ending: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for arc in self.arcs:
            (left, left_x), (right, right_x) = sorted(
                [(arc.head, arc.head_x), (arc.dependent, arc.dependent_x)]
            )
            if left < right:
                ending[right].append((left, arc.label_width + _LABEL_MARGIN + left_x - right_x))
        centres = [self.widths[0] / 2]
        for column in range(1, len(self.nodes)):
            nearest = centres[-1] + (self.widths[column - 1] + self.widths[column]) / 2 + _GAP
            centres.append(max([nearest, *(centres[left] + room for left, room in ending[column])]))
        return centres

    def stack(self) -> None:
        """Set the levels: each arc goes just beyond the shorter ones that it would touch."""
        ends = sorted({end for arc in self.arcs for end in arc.reach})
        stretch = {end: index for index, end in enumerate(ends)}
        # The outermost level that is taken between each end and the next, above and below.
        taken = np.zeros((2, len(ends)), dtype=np.int32)
        for arc in self.arcs:
            own = taken[int(arc.is_below), stretch[arc.reach[0]] : stretch[arc.reach[1]]]
            arc.level = int(own.max()) + 1
            own[:] = arc.outer_level


def shown_form(row: Row) -> str:
    return "\u2205" if row.id.empty and row.form == UNSET else row.form


def _tag(row: Row, *, with_id: bool) -> str:
    if row.id.empty:
        return str(row.id)
    return f"{row.id if with_id else ''} {row.upos.strip(UNSET)}".strip()


def _short_name(row: Row) -> str:
    letters = graphemes(shown_form(row))
    if len(letters) > _LONGEST_HEAD:
        letters[_LONGEST_HEAD - 1 :] = "\u2026"
    return f"{row.id} {''.join(letters)}"


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> float:
    """A generous guess, since the viewer chooses the fonts."""
    return size * sum(map(_ems, text))


def _ems(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0.0
    if "\u0900" <= char <= "\u109f":  # The scripts of South and South-East Asia are wide.
        return 1.15
    return 1.25 if unicodedata.east_asian_width(char) in "WF" else 0.62
