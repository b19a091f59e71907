"""Matches in their sentences: highlighted in text, as CoNLL-U, or drawn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from spacy_tgif.corpus.hits import HitFinder, Hits
from spacy_tgif.corpus.placed import Extent, PlacedSentence
from spacy_tgif.drawing.layout import shown_form
from spacy_tgif.drawing.page import draw_page, figure, section
from spacy_tgif.drawing.svg import Marks
from spacy_tgif.files.terminal import printable
from spacy_tgif.search.search import Match
from spacy_tgif.ud.writer import format_sentences

_MATCH_COMMENT = "# match = "
_MARKS = {True: ("\x1b[1;31m", "\x1b[0m"), False: ("[", "]")}  # With colour, and without.
_CONTEXT = 32  # The characters on each side in a concordance.


def as_text(finder: HitFinder, found: Iterable[Hits], *, in_colour: bool) -> Iterator[str]:
    """Yield a line for each match."""
    before, after = _MARKS[in_colour]
    for hits in found:
        placed = hits.placed
        place, offset = printable(placed.title), placed.extents[0][0]
        for match in hits.matches:
            pieces, position = [], 0
            for start, end, empty_node in _highlights(finder, hits, match):
                pieces.append(printable(placed.text[position : start - offset]))
                shown = printable(empty_node or placed.text[start - offset : end - offset])
                gap = " " * bool(empty_node)
                pieces += [gap, before, shown, after, gap]
                position = end - offset
            line = f"{place}: {''.join(pieces)}{printable(placed.text[position:])}"
            yield " ".join(line.split()) + "\n"


def as_concordance(finder: HitFinder, found: Iterable[Hits], *, in_colour: bool) -> Iterator[str]:
    """Yield a line for each match, with the matches one below the other."""
    before, after = _MARKS[in_colour]
    for hits in found:
        for match in hits.matches:
            left, own, right = map(printable, in_context(finder, hits, match))
            line = f"{left[-_CONTEXT:]:>{_CONTEXT}} {before}{own}{after} {right[:_CONTEXT]}"
            width = 3 * _CONTEXT + len(before + after)
            yield f"{line:<{width}}  {printable(hits.placed.title)}\n"


def in_context(finder: HitFinder, hits: Hits, match: Match) -> list[str]:
    """Return the sentence in three parts, of which the second runs over all the matched words."""
    text, offset = hits.placed.text, hits.placed.sentence_start
    extents = _highlights(finder, hits, match) or [(offset, offset, "")]
    start, end = extents[0][0] - offset, max(extent[1] for extent in extents) - offset
    own = text[start:end] or extents[0][2]
    return [" ".join(part.split()) for part in (text[:start], own, text[end:])]


def _highlights(finder: HitFinder, hits: Hits, match: Match) -> list[tuple[int, int, str]]:
    """Return the extents to highlight. An empty node has no characters, but a text to insert."""
    found = []
    for node in sorted({match[name] for name in finder.pattern.nodes if name in match}):
        row, placed = hits.graph.row(node), hits.placed
        if row.id.empty:
            at = _readable_extent(placed, row.id.word)[1] if row.id.word else placed.extents[0][0]
            found.append((at, at, f"\u27e8{shown_form(row)}\u27e9"))
        else:
            found.append((*_readable_extent(placed, row.id.word), ""))
    return sorted(dict.fromkeys(found), key=lambda highlight: highlight[:2])


def _readable_extent(placed: PlacedSentence, word: int) -> Extent:
    """A word of a contraction, whose words do not spell it, stands for all of it."""
    sentence = placed.sentence
    for token in sentence.multiword_tokens:
        if token.first <= word <= token.last and "".join(sentence.forms_of(token)) != token.form:
            return placed.extents[token.first - 1][0], placed.extents[token.last - 1][1]
    return placed.extents[word - 1]


def as_conllu(finder: HitFinder, found: Iterable[Hits]) -> Iterator[str]:
    """Yield each sentence once, with a comment for each match that has its nodes' ids."""
    names = finder.node_names.items()
    for hits in found:
        sentence, id_of = hits.placed.sentence, hits.graph.id_of
        comments = [line for line in sentence.comments if not line.startswith(_MATCH_COMMENT)]
        if "sent_id" not in sentence.metadata():
            comments.append(f"# sent_id = {hits.placed.sent_id}")
        for match in hits.matches:
            ids = (f"{shown}:{id_of(match[name])}" for shown, name in names if name in match)
            comments.append(_MATCH_COMMENT + " ".join(ids))
        yield from format_sentences([replace(sentence, comments=comments)])


def as_page(finder: HitFinder, found: Iterable[Hits], title: str) -> Iterator[str]:
    """Yield a page that has each sentence once, with the nodes and edges of all its matches."""
    sections = (_section(finder, hits) for hits in found)
    first = next(sections, section("No matches", ""))
    return draw_page(chain([first], sections), title, "matched")


def _section(finder: HitFinder, hits: Hits) -> str:
    placed, ids = hits.placed, list(hits.graph.index)
    pairs = [(name, m) for m in hits.matches for name in finder.pattern.nodes if name in m]
    links = {link for name, match in pairs for link in finder.edges_to(name, hits, match)}
    marks = Marks(
        {ids[match[name]] for name, match in pairs},
        {(ids[head], label, ids[dependent]) for head, label, dependent in links},
    )
    count = f" ({len(hits.matches)} matches)" * (len(hits.matches) > 1)
    return section(placed.title + count, placed.one_line, figure(placed.sentence, marks))
