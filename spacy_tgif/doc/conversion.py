"""Between UD sentences and Docs."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_tgif.doc.boundaries import set_sentence_starts
from spacy_tgif.doc.carriers import Carriers
from spacy_tgif.doc.columns import copy_tags_to_token, set_trees, token_tags
from spacy_tgif.doc.noun_chunks import noun_chunker
from spacy_tgif.doc.records import store_sentence, stored_sentences
from spacy_tgif.doc.words import TokenSpan, Words, build_doc, words_of
from spacy_tgif.errors import InputError
from spacy_tgif.text.spelling import canonical
from spacy_tgif.ud.paragraphs import raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, NodeId, Row, Sentence, SurfaceToken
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
        yield Carriers(span.doc, stored).current_sentence()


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
    annotate(doc, words, sentences)
    doc.noun_chunks_iterator = noun_chunker(vocab)  # type: ignore[attr-defined]
    return doc


def store_sentences(doc: Doc, words: Words, sentences: Sequence[Sentence]) -> list[list[int]]:
    """`sentences` cover all the Doc's words. Return the Tokens of each one's words."""
    tokens = []
    start = 0
    for sentence in sentences:
        own = slice(start, start + len(sentence.words))
        store_sentence(doc, sentence, list(zip(words.starts[own], words.texts[own], strict=True)))
        tokens.append(words.tokens[own])
        start = own.stop
    return tokens


def annotate(doc: Doc, words: Words, sentences: Sequence[Sentence]) -> None:
    """Give the Doc the boundaries, trees and graphs of `sentences`."""
    trees = list(zip(sentences, store_sentences(doc, words, sentences), strict=True))
    if all(word.head is not None for sentence in sentences for word in sentence.words):
        set_trees(doc, trees)
    else:
        set_sentence_starts(doc, [tokens[0] for _, tokens in trees])


def unparsed_sentences(doc: Doc, words: Words, ranges: Iterable[range]) -> Iterator[Sentence]:
    """Yield what the Doc knows of each range of words before parsing: forms, spacing and tags."""
    tags, tokens = token_tags(doc), words.tokens
    paragraph_starts = set(words.paragraph_starts)
    for own in ranges:
        sentence = Sentence(comments=["# newpar"] if own.start in paragraph_starts else [])
        for number, word in enumerate(own, start=1):
            shares_token = word and tokens[word] == tokens[word - 1]
            lemma, upos, xpos, feats = ("",) * 4 if shares_token else tags[tokens[word]]
            row = Row(
                NodeId(number),
                canonical(words.forms[word]),
                lemma or UNSET,
                upos or UNSET,
                xpos or UNSET,
                feats or UNSET,
            )
            if words.is_joined[word]:
                row.misc = NO_SPACE_AFTER
            sentence.words.append(row)
        if not all(words.opens_token[own.start : own.stop]):
            _add_multiword_tokens(sentence, doc, words, own)
        yield sentence


def _add_multiword_tokens(sentence: Sentence, doc: Doc, words: Words, own: range) -> None:
    for token in words.surface_tokens(own.start, own.stop):
        if len(token) > 1:
            first, last = token.start - own.start + 1, token.stop - own.start
            form = canonical(doc[words.tokens[token[0]] : words.tokens[token[-1]] + 1].text)
            misc = sentence.words[last - 1].misc
            sentence.multiword_tokens.append(SurfaceToken(first, last, form, misc=misc))
            for row in sentence.words[first - 1 : last]:
                row.misc = UNSET
