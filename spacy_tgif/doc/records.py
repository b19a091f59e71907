"""Sentences stored on a Doc, as plain tuples that survive all of spaCy's serialisers.

A Token's record sits in `user_data` under its character offset, which `Doc.from_docs` and
`Span.as_doc` shift with the text. It names no other offset and no Token, so it also outlives
merging. Format 1, which every later release must go on reading:

    record = (1, the Token's text, (word, ...), whether the Tokens are another pipeline's)
    word   = (row, multi-word token or None, (empty node's row, ...), header or None)
    row    = (word id, empty id, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, (edge, ...), MISC)
    edge   = (head's word id, head's empty id, label, score)
    header = (the sentence's number of words, (comment, ...)), on its first word
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span

from spacy_tgif.doc.words import token_key
from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import Dependency, NodeId, Row, Sentence, SurfaceToken

RECORD = "tgif_record"
FORMAT_VERSION = 1


@dataclass
class StoredSentence:
    """As much of a sentence as a span holds, with the characters of each of those words."""

    sentence: Sentence = field(default_factory=Sentence)
    extents: list[tuple[int, int]] = field(default_factory=list)
    full_length: int | None = None
    is_hosted: bool = False

    @property
    def is_whole(self) -> bool:
        return len(self.extents) == self.full_length


def store_sentence(doc: Doc, sentence: Sentence, carriers: Sequence[tuple[int, str]]) -> None:
    """`carriers` has the offset and text of the Token that carries each word."""
    ranges = {token.first: tuple(token) for token in sentence.multiword_tokens}
    empty_nodes = defaultdict(list)
    for node in sentence.empty_nodes:
        empty_nodes[max(node.id.word, 1)].append(_pack(node))
    header = (len(sentence.words), tuple(sentence.comments))
    carried = defaultdict(list)
    for number, (row, carrier) in enumerate(zip(sentence.words, carriers, strict=True), start=1):
        following = tuple(empty_nodes.get(number, ()))
        word = (_pack(row), ranges.get(number), following, header if number == 1 else None)
        carried[carrier].append(word)
    for (offset, text), words in carried.items():
        doc.user_data[token_key(RECORD, offset)] = (FORMAT_VERSION, text, tuple(words), False)


def copy_records(source: Doc, host: Doc) -> None:
    """Store the graphs of `source` on a Doc of the same text, whatever its Tokens."""
    for key in [key for key in host.user_data if isinstance(key, tuple) and key[1:2] == (RECORD,)]:
        del host.user_data[key]
    for token in source:
        key = token_key(RECORD, token.idx)
        if key in source.user_data:
            host.user_data[key] = (*source.user_data[key][:3], True)


def has_own_record(doc: Doc, offset: int) -> bool:
    """Whether a graph has words here, and was made from this Doc's Tokens."""
    return (record := _record(doc, offset)) is not None and not record[3]


def stored_sentences(span: Doc | Span) -> Iterator[StoredSentence]:
    stored = StoredSentence()
    for extent, is_hosted, (packed, multiword, empty_nodes, header) in _stored_words(span):
        row = _unpack(packed)
        if stored.extents and row.id.word != stored.sentence.words[-1].id.word + 1:
            yield stored
            stored = StoredSentence()
        stored.is_hosted = is_hosted
        stored.extents.append(extent)
        stored.sentence.words.append(row)
        stored.sentence.empty_nodes += map(_unpack, empty_nodes)
        if multiword:
            stored.sentence.multiword_tokens.append(SurfaceToken(*multiword))
        if header:
            stored.full_length, stored.sentence.comments = header[0], list(header[1])
    if stored.extents:
        yield stored


def _stored_words(span: Doc | Span) -> Iterator[tuple[tuple[int, int], bool, Any]]:
    doc, text = span.doc, span.text
    base = span.start_char if isinstance(span, Span) else 0
    position = _first_word_boundary(doc, base) - base
    while position < len(text):
        record = _record(doc, base + position)
        if record is not None and record[1].startswith(text[position : position + len(record[1])]):
            extent = (base + position, base + position + len(record[1]))
            yield from ((extent, record[3], word) for word in record[2])
            position += len(record[1])
        elif text[position].isspace():
            position += 1
        else:
            raise _missing_graph(base + position)


def _first_word_boundary(doc: Doc, offset: int) -> int:
    """A span may begin inside a word, where the Tokens are not the parser's."""
    for start in range(offset, -1, -1):
        if record := _record(doc, start):
            return offset if start == offset else max(offset, start + len(record[1]))
    return offset


def _record(doc: Doc, offset: int) -> Any:
    record = doc.user_data.get(token_key(RECORD, offset))
    if record is not None and record[0] > FORMAT_VERSION:
        raise InputError(
            f"this Doc's graph is stored in format {record[0]}, and this release reads "
            f"up to format {FORMAT_VERSION}; upgrade spacy_tgif"
        )
    return record


def _missing_graph(offset: int) -> InputError:
    return InputError(
        f"this Doc has no enhanced graph at character {offset}. Likely causes: the tgif_parser "
        "component is missing from the pipeline or disabled; the Doc came from a DocBin without "
        "store_user_data=True, or from Span.as_doc without copy_user_data=True"
    )


def _pack(row: Row) -> tuple[Any, ...]:
    edges = tuple([(*head, label, score) for head, label, score in row.deps])
    tags = (row.lemma, row.upos, row.xpos, row.feats)
    return (*row.id, row.form, *tags, row.head, row.deprel, edges, row.misc)


def _unpack(packed: Sequence[Any]) -> Row:
    word, empty, form, lemma, upos, xpos, feats, head, deprel, edges, misc = packed
    deps = [Dependency(NodeId(edge[0], edge[1]), edge[2], edge[3]) for edge in edges]
    return Row(NodeId(word, empty), form, lemma, upos, xpos, feats, head, deprel, deps, misc)
