"""Between UD sentences and Docs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from os import PathLike

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_tgif.doc.boundaries import set_sentence_starts
from spacy_tgif.doc.carriers import Carriers
from spacy_tgif.doc.columns import copy_tags_to_token, set_trees
from spacy_tgif.doc.noun_chunks import noun_chunker
from spacy_tgif.doc.records import (
    PackedSentence,
    has_own_record,
    pack_sentences,
    store_records,
    stored_sentences,
)
from spacy_tgif.doc.unparsed import UnparsedDoc
from spacy_tgif.doc.words import TokenSpan, Words, build_doc, words_of
from spacy_tgif.errors import InputError
from spacy_tgif.ud.paragraphs import raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences


def read_conllu(
    path: str | PathLike[str], vocab: Vocab, *, encoding: str = "utf-8"
) -> Iterator[Doc]:
    """Yield a Doc, with its gold annotation and graph, for each sentence of a CoNLL-U file."""
    for sentence in read_sentences(path, encoding):
        yield gold_doc(vocab, [sentence])


def to_conllu(docs: Doc | Span | Iterable[Doc | Span]) -> str:
    """Return CoNLL-U for a Doc, a Span of whole sentences, or several, numbered throughout."""
    spans = [docs] if isinstance(docs, Doc | Span) else docs
    return "".join(format_sentences(sentence for span in spans for sentence in sentences_of(span)))


def sentences_of(span: Doc | Span) -> Iterator[Sentence]:
    """Yield the stored sentences, with the Tokens' current tags where a Token is just one word."""
    for stored in stored_sentences(span):
        if not stored.is_whole:
            raise InputError(
                f"the sentence at character {stored.extents[0][0]} is cut short, and CoNLL-U "
                "needs whole ones; use the sentences of doc.sents, or parse this text again"
            )
        yield Carriers(span.doc, stored).update_tags(stored.unpack())


def own_sentences(doc: Doc, words: Words) -> list[Sentence]:
    """The stored ones, if their words are these: a graph may be of other tokens than the Doc's."""
    if not all(has_own_record(doc, start) for start in words.starts):
        return []
    sentences = list(sentences_of(doc))
    return sentences if sum(len(each.words) for each in sentences) == len(words) else []


def token_spans(sentences: Sequence[Sentence]) -> Iterator[TokenSpan]:
    """Yield the tokens' places in `raw_text(sentences)`."""
    start = 0
    for sentence in sentences:
        for token in sentence.tokens():
            end = start + len(token.form)
            yield TokenSpan(
                start, end, sentence.forms_of(token) if token.last > token.first else ()
            )
            start = end + token.space_after


def word_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """Build a Doc that has the sentences' words, and nothing else about them."""
    return build_doc(vocab, raw_text(sentences), token_spans(sentences))


def gold_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    doc = word_doc(vocab, sentences)
    words = words_of(doc)
    rows = [row for sentence in sentences for row in sentence.words]
    for row, token in zip(reversed(rows), reversed(words.tokens), strict=True):
        copy_tags_to_token(row, doc[token])
    packed = store_sentences(doc, words, sentences)
    if all(row.head is not None for row in rows):
        set_trees(doc, words, packed)
    else:
        set_sentence_starts(doc, [words.tokens[own.start] for own in word_ranges(sentences)])
    doc.noun_chunks_iterator = noun_chunker(vocab)  # type: ignore[attr-defined]
    return doc


def word_ranges(sentences: Iterable[Sentence]) -> list[range]:
    """Return each sentence's range in the word table of a Doc that has just these sentences."""
    ends = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    return [range(*bounds) for bounds in pairwise(ends)]


def store_sentences(doc: Doc, words: Words, sentences: Sequence[Sentence]) -> list[PackedSentence]:
    """Store sentences that cover all the Doc's words, and leave its Tokens as they are."""
    packed = pack_sentences(sentences, [(words, own) for own in word_ranges(sentences)])
    store_records(doc, packed)
    return packed


def unparsed_sentences(doc: Doc, words: Words, ranges: Iterable[range]) -> Iterator[Sentence]:
    """Yield what the Doc knows of each range of words before parsing: forms, spacing and tags."""
    return map(UnparsedDoc(doc, words).sentence, ranges)
