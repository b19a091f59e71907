"""Matches as the rows of a table, or counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy_tgif.corpus.hits import HitFinder, Hits
from spacy_tgif.doc.graph.tables import Record
from spacy_tgif.errors import InputError
from spacy_tgif.search.attributes import ATTRIBUTES, EITHER_TAG, MAPS, SYNONYMS
from spacy_tgif.search.patterns import Pattern
from spacy_tgif.search.search import Match, text_of
from spacy_tgif.ud.sentence import features_of

_Column = Callable[[Hits, Match], object]

_PLACES: dict[str, _Column] = {
    "doc_id": lambda hits, _: hits.placed.doc_id,
    "sent_id": lambda hits, _: hits.placed.sent_id,
}


def node_names(pattern: Pattern) -> dict[str, str]:
    """Map the name that a table gives each node, such as node2, to the pattern's own."""
    names = {f"node{int(n[1:]) + 1}" if n in pattern.unnamed else n: n for n in pattern.nodes}
    if len(names) < len(pattern.nodes):
        raise InputError("a node's name clashes with an unnamed node's, such as node2; change it")
    return names


class HitTable:
    """A row for each match."""

    def __init__(self, finder: HitFinder) -> None:
        nodes, pattern = node_names(finder.pattern).items(), finder.pattern
        columns = list(_PLACES.items())
        for shown, name in nodes:
            columns += [
                (shown, partial(_text, name)),
                (f"{shown}_lemma", partial(_attribute, name, "lemma")),
                (f"{shown}_start", partial(_offset, name, 0)),
                (f"{shown}_end", partial(_offset, name, 1)),
            ]
        columns.append(("sentence", lambda hits, _: hits.placed.one_line))
        for shown, name in nodes:
            columns.append((f"{shown}_id", partial(_attribute, name, "idx")))
            if name in finder.reached_by_edges:
                columns.append((f"{shown}_label", partial(_labels, finder, name)))
        columns += [(name, partial(_text, name)) for name in (*pattern.edges, *pattern.variables)]
        self.columns = [name for name, _ in columns]
        self._readers = dict(columns)
        if len(self._readers) < len(columns):
            raise InputError(f"a name clashes with another column of {', '.join(self.columns)}")

    def rows(self, found: Iterable[Hits]) -> Iterator[Record]:
        for hits in found:
            for match in hits.matches:
                yield {name: read(hits, match) for name, read in self._readers.items()}


class CountTable:
    """A row for each combination of values that `keys` take, the commonest first."""

    def __init__(self, finder: HitFinder, keys: str) -> None:
        self._readers = {key.strip(): _counted(finder, key.strip()) for key in keys.split(",")}
        if "count" in self._readers:
            raise InputError("--count-by count: clashes with the column of counts; rename it")
        self.columns = ["count", *self._readers]

    def rows(self, found: Iterable[Hits]) -> Iterator[Record]:
        counts = Counter(
            tuple(read(hits, match) or None for read in self._readers.values())
            for hits in found
            for match in hits.matches
        )
        for values in sorted(counts, key=lambda each: (-counts[each], *map(str, each))):
            yield dict(zip(self.columns, (counts[values], *values), strict=True))


def _counted(finder: HitFinder, key: str) -> _Column:
    pattern, nodes = finder.pattern, node_names(finder.pattern)
    shown, _, written = key.partition(".")
    others = (*pattern.edges, *pattern.variables)
    if shown in others and written in ("", "label"):
        return partial(_text, shown)
    if shown not in nodes:
        if key in _PLACES:
            return _PLACES[key]
        raise InputError(
            f"--count-by {key}: expected one of {', '.join([*nodes, *others, *_PLACES])}; "
            "name a node as in {}=verb, and an edge as in >=edge"
        )
    if written == "label" and nodes[shown] in finder.reached_by_edges:
        return partial(_labels, finder, nodes[shown])
    attribute, _, feature = (f"feats.{written}" if written[:1].isupper() else written).partition(
        "."
    )
    attribute = {**SYNONYMS, "": "word", EITHER_TAG: "upos"}.get(attribute, attribute)
    if attribute not in (MAPS if feature else ATTRIBUTES):
        raise InputError(
            f"--count-by {key}: after the dot, give one of {', '.join(ATTRIBUTES)}, a feature "
            "such as Case, misc.KEY, or label for a node that an edge leads to"
        )
    read = partial(_attribute, nodes[shown], attribute)
    if feature:
        return lambda hits, match: features_of(read(hits, match) or "").get(feature)
    return read


def _text(name: str, hits: Hits, match: Match) -> str | None:
    return text_of(match.get(name), hits.graph)


def _attribute(name: str, attribute: str, hits: Hits, match: Match) -> str | None:
    graph = hits.graph
    return ATTRIBUTES[attribute](graph.row(match[name]), graph) if name in match else None


def _offset(name: str, end: int, hits: Hits, match: Match) -> int | None:
    if name not in match or (node := hits.graph.row(match[name]).id).empty:
        return None
    return hits.placed.extents[node.word - 1][end]


def _labels(finder: HitFinder, name: str, hits: Hits, match: Match) -> str | None:
    return "|".join(sorted({link[1] for link in finder.edges_to(name, hits, match)})) or None
