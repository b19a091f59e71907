"""Breaking a long sentence into lines that fit a page."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate

from spacy_tgif.drawing.layout import SLOT, Layout
from spacy_tgif.ud.sentence import NodeId, Row, Sentence

LINE_WIDTH = 920.0
_MOST_NODES = 48  # More than ever fit a line.
_BREAKS_TRIED = 4


def lines_of(sentence: Sentence) -> Iterator[Layout]:
    """Fill each line, but end it up to a few words early if that cuts fewer edges."""
    breaker = _Breaker(sentence)
    start = 0
    while start < len(breaker.nodes):
        line = breaker.line_from(start)
        yield line
        start += len(line.nodes)


class _Breaker:
    def __init__(self, sentence: Sentence) -> None:
        self.nodes = sentence.nodes
        self._rows = {row.id: row for row in self.nodes}
        self._tokens = {NodeId(token.first): token for token in sentence.multiword_tokens}
        self._inside_tokens = {
            word for token in self._tokens.values() for word in range(token.first, token.last)
        }
        self._edges_cut = _edges_cut(self.nodes)
        self._least_ends = list(accumulate((SLOT * len(row.deps) for row in self.nodes), initial=0))

    def line_from(self, start: int) -> Layout:
        layout = cache(partial(self._layout, start))
        # A word with many edges is wide, and laying out too many such words would be slow.
        crowded = bisect_right(self._least_ends, self._least_ends[start] + 2 * LINE_WIDTH)
        last = min(start + _MOST_NODES, len(self.nodes), crowded)
        while last < len(self.nodes) and not self._may_stop(last):
            last += 1
        if layout(last).width <= LINE_WIDTH:
            return layout(last)
        stops = [stop for stop in range(start + 1, last) if self._may_stop(stop)] or [last]
        fitting = bisect_right(stops, LINE_WIDTH, key=lambda stop: layout(stop).width)
        # A shorter line can be wider, since more of its arcs need room for their heads' names.
        tried = stops[max(fitting - _BREAKS_TRIED, fitting // 2) : fitting]
        good = [stop for stop in tried if layout(stop).width <= LINE_WIDTH] or stops[:1]
        return layout(min(reversed(good), key=self._edges_cut.__getitem__))

    def _may_stop(self, stop: int) -> bool:
        return self.nodes[stop - 1].id.word not in self._inside_tokens

    def _layout(self, start: int, stop: int) -> Layout:
        nodes = self.nodes[start:stop]
        tokens = [self._tokens[row.id] for row in nodes if row.id in self._tokens]
        return Layout(nodes, tokens, self._rows)


def _edges_cut(nodes: Sequence[Row]) -> list[int]:
    """Count the edges that a break before each node would cut."""
    columns = {row.id: column for column, row in enumerate(nodes)}
    changes = [0] * (len(nodes) + 1)
    for column, row in enumerate(nodes):
        for head in {NodeId(row.head or 0), *(dep.head for dep in row.deps)}:
            left, right = sorted((column, columns.get(head, column)))
            changes[left + 1] += 1
            changes[right + 1] -= 1
    return list(accumulate(changes))
