"""Sentences stored on a Doc, as plain tuples that survive all of spaCy's serialisers.

A Token's record sits in `user_data` under its character offset, which `Doc.from_docs` and
`Span.as_doc` shift with the text. It names no other offset and no Token, so it also outlives
merging. Format 1, which every later release must go on reading:

    record = (1, the Token's text, (word, ...), whether the Tokens are another pipeline's)
    word   = (row, multi-word token or None, (empty node's row, ...), header or None)
    row    = (word id, empty id, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, (edge, ...), MISC)
    edge   = (head's word id, head's empty id, label, score)
    header = (the sentence's number of words, (comment, ...)), on its first word

A comment such as "# lang = de" states the language.
"""

import gc
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from spacy_tgif.doc.words import Words, keys_of, token_key
from spacy_tgif.errors import InputError
from spacy_tgif.lang.invisible import is_gap
from spacy_tgif.ud.sentence import Dependency, NodeId, Row, Sentence, SurfaceToken

RECORD = "tgif_record"
FORMAT_VERSION = 1

_node_id = lru_cache(maxsize=4096)(NodeId)  # Finding one is quicker than making it.


@dataclass(slots=True)
class StoredSentence:
    """As much of a sentence as a span holds. Its words stay packed until they are asked for."""

    words: list[Any] = field(default_factory=list)
    records: list[Any] = field(default_factory=list)  # The record that holds each word.
    extents: list[tuple[int, int]] = field(default_factory=list)  # The characters of that record.

    @property
    def first_id(self) -> int:
        return self.words[0][0][0]

    @property
    def is_whole(self) -> bool:
        header = self.words[0][3]
        return bool(header) and header[0] == len(self.words)

    @property
    def is_hosted(self) -> bool:
        return self.records[0][3]

    def is_on(self, doc: Doc, words: int | None = None) -> bool:
        """Return whether the Doc still has these records, or those of the first `words`."""
        get = doc.user_data.get
        found = [get(token_key(RECORD, start)) for start, _ in self.extents[:words]]
        return found == self.records[:words]

    def unpack(self) -> Sentence:
        rows, ranges, empty_nodes, headers = zip(*self.words, strict=True)
        return Sentence(
            [_unpack(row) for row in rows],
            [_unpack(row) for own in empty_nodes for row in own],
            [SurfaceToken(*token) for token in ranges if token],
            list(headers[0][1]) if headers[0] else [],
        )

    def unpack_word(self, number: int) -> Row | None:
        """Return the word with this id, or None if it is outside the span."""
        index = number - self.first_id
        return _unpack(self.words[index][0]) if 0 <= index < len(self.words) else None

    def word_edges(self) -> list[tuple[int, str, int]] | None:
        """Return each edge's head, label and dependent, with the words counted from 0.

        A head outside the span is left out. Return None if the sentence has empty nodes.
        """
        first, count = self.first_id, len(self.words)
        edges = []
        for dependent, (row, _, empty_nodes, _) in enumerate(self.words):
            for head, empty, label, _ in row[9]:
                if 0 <= head - first < count and not empty:
                    edges.append((head - first, label, dependent))
            if empty_nodes:
                return None
        return edges

    def dependents(self, heads: Collection[NodeId]) -> list[NodeId]:
        """Return, in order, the nodes that have an edge from any of `heads`."""
        rows = [word[0] for word in self.words] + [row for word in self.words for row in word[2]]
        numbers = {head.word for head in heads}  # Comparing these first is much faster.
        edges = [(row, edge) for row in rows for edge in row[9] if edge[0] in numbers]
        return sorted({NodeId(*row[:2]) for row, edge in edges if edge[:2] in heads})


# These hold no Token, which would keep its Doc alive.
KNOWN_SENTENCES: WeakKeyDictionary[Doc, list[StoredSentence]] = WeakKeyDictionary()


class PackedSentence(NamedTuple):
    """A sentence's entries for `user_data`, and its words' HEAD and DEPREL."""

    records: dict[Any, Any]
    heads: tuple[int | None, ...]
    labels: tuple[str, ...]


def pack_sentences(
    sentences: Sequence[Sentence], places: Sequence[tuple[Words, range]]
) -> list[PackedSentence]:
    """`places` has each sentence's range in its Doc's word table.

    Each level of the records is made for all sentences before the next, innermost first. Only in
    that order, and while these lists last, does the garbage collector stop tracking the tuples.
    Otherwise they set off full collections, which take a fifth as long as parsing.
    """
    rows = [row for sentence in sentences for row in sentence.words]
    edges = [(head[0], head[1], label, score) for row in rows for head, label, score in row.deps]
    remaining = iter(edges)
    deps = [tuple(islice(remaining, len(row.deps))) for row in rows]
    packed = list(map(_pack, rows, deps))
    words: list[Any] = [(row, None, (), None) for row in packed]
    firsts = list(accumulate((len(sentence.words) for sentence in sentences), initial=0))
    for sentence, first in zip(sentences, firsts, strict=False):
        for number, parts in _rare_parts(sentence).items():
            words[first + number - 1] = (packed[first + number - 1], *parts)
    carried = [(word,) for word in words]
    found = [
        PackedSentence(
            _by_token(carried[first : first + len(own)], table, own),
            tuple([word.head for word in sentence.words]),
            tuple([word.deprel for word in sentence.words]),
        )
        for sentence, first, (table, own) in zip(sentences, firsts, places, strict=False)
    ]
    gc.collect(0)  # The parser has paused the collector, and the lists end here.
    return found


def store_records(doc: Doc, sentences: Iterable[PackedSentence]) -> None:
    KNOWN_SENTENCES.pop(doc, None)
    for sentence in sentences:
        doc.user_data.update(sentence.records)


def copy_records(source: Doc, host: Doc) -> None:
    """Store the graphs of `source` on a Doc of the same text, whatever its Tokens."""
    KNOWN_SENTENCES.pop(host, None)
    for key in keys_of(host, RECORD):
        del host.user_data[key]
    for token in source:
        key = token_key(RECORD, token.idx)
        if key in source.user_data:
            host.user_data[key] = (*source.user_data[key][:3], True)


def has_own_record(doc: Doc, offset: int) -> bool:
    """Return whether a graph has words here, and was made from this Doc's Tokens."""
    return (record := _record(doc, offset)) is not None and not record[3]


def has_records(doc: Doc) -> bool:
    return bool(keys_of(doc, RECORD))


def stored_sentences(span: Doc | Span) -> Iterator[StoredSentence]:
    stored, expected = StoredSentence(), None
    for extent, record in _records(span):
        for word in record[2]:
            number = word[0][0]
            if stored.words and number != expected:
                yield stored
                stored = StoredSentence()
            stored.words.append(word)
            stored.records.append(record)
            stored.extents.append(extent)
            expected = number + 1
    if stored.words:
        yield stored


def comments_around(doc: Doc, stored: StoredSentence) -> Sequence[str]:
    """Return the comments of a sentence, whose first word may lie before a span."""
    before = (_record(doc, offset) for offset in range(stored.extents[0][0], -1, -1))
    headers = (word[3] for record in before if record for word in record[2] if word[3])
    return next(headers, (0, ()))[1]


def _records(span: Doc | Span) -> Iterator[tuple[tuple[int, int], Any]]:
    doc, text = span.doc, span.text
    base = span.start_char if isinstance(span, Span) else 0
    start, stop, get = _first_word_boundary(doc, base), base + len(text), doc.user_data.get
    while start < stop:
        if record := get(token_key(RECORD, start)):
            if record[0] > FORMAT_VERSION:
                raise _later_format(record[0])
            end = start + len(record[1])
            if record[1].startswith(text[start - base : end - base]):
                yield (start, end), record
                start = end
                continue
        if not is_gap(f"{text[start - base]} "):
            raise _missing_graph(start)
        start += 1


def _first_word_boundary(doc: Doc, offset: int) -> int:
    """A span may begin inside a word, where the Tokens are not the parser's."""
    for start in range(offset, -1, -1):
        if record := _record(doc, start):
            return offset if start == offset else max(offset, start + len(record[1]))
    return offset


def _record(doc: Doc, offset: int) -> Any:
    record = doc.user_data.get(token_key(RECORD, offset))
    if record is not None and record[0] > FORMAT_VERSION:
        raise _later_format(record[0])
    return record


def _later_format(version: int) -> InputError:
    return InputError(
        f"this Doc's graph is stored in format {version}, and this release reads "
        f"up to format {FORMAT_VERSION}; upgrade spacy_tgif"
    )


def _missing_graph(offset: int) -> InputError:
    return InputError(
        f"this Doc has no enhanced graph at character {offset}. Likely causes: the tgif_parser "
        "component is missing from the pipeline or disabled; the Doc came from a DocBin without "
        "store_user_data=True, from Span.as_doc without copy_user_data=True, or from "
        'the JSON of Doc.to_json without underscore=["tgif_data"]'
    )


def _rare_parts(sentence: Sentence) -> dict[int, list[Any]]:
    """Return the multi-word token, empty nodes and header of each word that has any of them."""
    parts: dict[int, list[Any]] = defaultdict(lambda: [None, (), None])
    parts[1][2] = (len(sentence.words), tuple(sentence.comments))
    for token in sentence.multiword_tokens:
        parts[token.first][0] = tuple(token)
    for node in sentence.empty_nodes:
        edges = tuple((*head, label, score) for head, label, score in node.deps)
        parts[max(node.id.word, 1)][1] += (_pack(node, edges),)
    return parts


def _by_token(carried: list[Any], words: Words, own: range) -> dict[Any, Any]:
    starts, texts = words.starts[own.start : own.stop], words.texts[own.start : own.stop]
    for word in reversed(range(1, len(starts)) if len(set(starts)) < len(starts) else ()):
        if starts[word] == starts[word - 1]:
            carried[word - 1] += carried.pop(word)
            del starts[word], texts[word]
    return {
        token_key(RECORD, start): (FORMAT_VERSION, text, together, False)
        for start, text, together in zip(starts, texts, carried, strict=True)
    }


def _pack(row: Row, edges: tuple[Any, ...]) -> tuple[Any, ...]:
    (word, empty), head, misc = row.id, row.head, row.misc
    return (
        word,
        empty,
        row.form,
        row.lemma,
        row.upos,
        row.xpos,
        row.feats,
        head,
        row.deprel,
        edges,
        misc,
    )


def _unpack(packed: Sequence[Any]) -> Row:
    word, empty, form, lemma, upos, xpos, feats, head, deprel, edges, misc = packed
    deps = [Dependency(_node_id(edge[0], edge[1]), edge[2], edge[3]) for edge in edges]
    return Row(_node_id(word, empty), form, lemma, upos, xpos, feats, head, deprel, deps, misc)
