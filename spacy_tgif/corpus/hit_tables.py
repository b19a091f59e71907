"""Matches as the rows of a table, or counted."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from spacy_tgif.corpus.hit_sentences import in_context
from spacy_tgif.corpus.hits import HitFinder, Hits
from spacy_tgif.corpus.placed import PlacedSentence
from spacy_tgif.corpus.writers import kept_column
from spacy_tgif.doc.graph.tables import Record
from spacy_tgif.errors import InputError
from spacy_tgif.search.attributes import ATTRIBUTES, EITHER_TAG, MAPS, SYNONYMS
from spacy_tgif.search.search import Match, text_of
from spacy_tgif.ud.sentence import features_of

_Column = Callable[[Hits, Match], object]
_IDS = ("doc_id", "sent_id")
_PLACES = ("lang", "sentence_start", "file")
_CONTEXT = ("left", "match", "right")
_OF_COUNTS = ("total", "words", "per_1000")


class HitTable:
    """A row for each match. `kept` has the names of the input's own fields."""

    def __init__(self, finder: HitFinder, kept: Sequence[str]) -> None:
        nodes, pattern = finder.node_names.items(), finder.pattern
        columns: list[tuple[str, _Column]] = [(name, partial(_place, name)) for name in _IDS]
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
        self._readers = dict(columns)
        if len(self._readers) < len(columns):
            raise InputError(f"a name clashes with another column of {', '.join(dict(columns))}")
        further: dict[str, _Column] = {
            **{
                f"{s}_kind": partial(_kinds, finder, n)
                for s, n in nodes
                if f"{s}_label" in self._readers
            },
            **{f"{shown}_ner": partial(_attribute, name, "ner") for shown, name in nodes},
            **{name: partial(_context, finder, at) for at, name in enumerate(_CONTEXT)},
            **{name: partial(_place, name) for name in _PLACES},
        }
        for name, read in further.items():
            self._readers.setdefault(name, read)  # A name in the pattern comes first.
        for name in kept:
            self._readers[kept_column(name, self._readers)] = partial(_kept, name)
        self.columns = list(self._readers)

    def rows(self, finder: HitFinder, sentences: Iterable[PlacedSentence]) -> Iterator[Record]:
        for hits in finder.find(sentences):
            for match in hits.matches:
                yield {name: read(hits, match) for name, read in self._readers.items()}


class CountTable:
    """A row for each combination of values that `keys` take, the commonest first.

    Keys such as `file` say where a match is. A row's total and words are those of its place.
    """

    def __init__(self, finder: HitFinder, keys: str, kept: Sequence[str]) -> None:
        self._keys = [key.strip() for key in keys.split(",")]
        if clash := {"count", *_OF_COUNTS}.intersection(self._keys):
            raise InputError(
                f"--count-by {clash.pop()}: clashes with a column of counts; rename it"
            )
        places: dict[str, Any] = {name: partial(PlacedSentence.field, name=name) for name in kept}
        places |= {name: attrgetter(name) for name in (*_IDS, "lang", "file")}
        named = {*finder.node_names, *finder.pattern.edges, *finder.pattern.variables}
        self._places = {key: places[key] for key in self._keys if key in places.keys() - named}
        self._readers = {
            key: _counted(finder, key, places) for key in self._keys if key not in self._places
        }
        self.columns = ["count", *dict.fromkeys(self._keys), *_OF_COUNTS]

    def rows(self, finder: HitFinder, sentences: Iterable[PlacedSentence]) -> Iterator[Record]:
        words: Counter[Any] = Counter()

        def counted() -> Iterator[PlacedSentence]:
            for placed in sentences:
                words[self._place_of(placed)] += len(placed.sentence.words)
                yield placed

        counts = Counter(
            (
                self._place_of(hits.placed),
                tuple(f(hits, match) or None for f in self._readers.values()),
            )
            for hits in finder.find(counted())
            for match in hits.matches
        )
        totals = Counter(place for place, _ in counts.elements())
        if not self._readers:  # A place without matches has a rate too.
            counts.update(dict.fromkeys([(place, ()) for place in words], 0))
        rows: list[Record] = []
        for (place, values), count in counts.items():
            row = dict(zip([*self._places, *self._readers], place + values, strict=True))
            figures = (totals[place], words[place], round(1000 * count / words[place], 2))
            rows.append({"count": count} | {key: row[key] for key in self._keys})
            rows[-1] |= zip(_OF_COUNTS, figures, strict=True)
        return iter(sorted(rows, key=lambda row: (-row["count"], *map(str, row.values()))))

    def _place_of(self, placed: PlacedSentence) -> tuple[object, ...]:
        values = (read(placed) for read in self._places.values())
        return tuple(each if isinstance(each, Hashable) else str(each) for each in values)


def _counted(finder: HitFinder, key: str, places: Iterable[str]) -> _Column:
    pattern, nodes = finder.pattern, finder.node_names
    shown, _, written = key.partition(".")
    others = (*pattern.edges, *pattern.variables)
    if shown in others and written in ("", "label"):
        return partial(_text, shown)
    if shown in pattern.edges and written == "kind":
        return lambda hits, match: hits.graph.kind_of(match[shown]) if shown in match else None
    if shown not in nodes:
        raise InputError(
            f"--count-by {key}: expected one of {', '.join([*nodes, *others, *places])}; "
            "name a node as in {}=verb, an edge as in >=edge, and a field in --keep-fields"
        )
    if written in ("label", "kind") and nodes[shown] in finder.reached_by_edges:
        return partial(_labels if written == "label" else _kinds, finder, nodes[shown])
    attribute, _, feature = (f"feats.{written}" if written[:1].isupper() else written).partition(
        "."
    )
    attribute = {**SYNONYMS, "": "word", EITHER_TAG: "upos"}.get(attribute, attribute)
    if attribute not in (MAPS if feature else ATTRIBUTES):
        raise InputError(
            f"--count-by {key}: after the dot, give one of {', '.join(ATTRIBUTES)}, a feature "
            "such as Case, misc.KEY, or label or kind for a node that an edge leads to"
        )
    read = partial(_attribute, nodes[shown], attribute)
    if feature:
        return lambda hits, match: features_of(read(hits, match) or "").get(feature)
    return read


def _place(name: str, hits: Hits, _: Match) -> object:
    return getattr(hits.placed, name)


def _kept(name: str, hits: Hits, _: Match) -> object:
    return hits.placed.field(name)


def _context(finder: HitFinder, part: int, hits: Hits, match: Match) -> str:
    return in_context(finder, hits, match)[part]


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


def _kinds(finder: HitFinder, name: str, hits: Hits, match: Match) -> str | None:
    kinds = map(hits.graph.kind_of, finder.edges_to(name, hits, match))
    return "|".join(sorted(set(kinds))) or None
