"""The input formats of `parse`: each turns a file's lines into jobs."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_tgif.corpus.jobs import Job
from spacy_tgif.doc.boundaries import refuse_long_sentences, set_sentence_starts
from spacy_tgif.doc.conversion import gold_doc, word_doc
from spacy_tgif.doc.stages import set_stage, text_doc
from spacy_tgif.doc.words import words_of
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.doc_maker import expand_early
from spacy_tgif.text.files import display_name
from spacy_tgif.text.spelling import canonical
from spacy_tgif.ud.reader import parse_sentences, read_sentences
from spacy_tgif.ud.sentence import Sentence


class _Line(NamedTuple):
    place: str
    text: str
    offset: int
    follows_text: bool


Reader = Callable[[Language, Iterable[str], str], Iterator[Job]]


def read_text(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for is_text, block in groupby(_lines(lines, name), key=lambda line: bool(line.text.strip())):
        if is_text:
            paragraph: list[_Line] = []
            for line in block:
                paragraph.append(line)
                with _located(line.place):
                    _check_length(nlp, line.offset + len(line.text) - paragraph[0].offset)
            doc = nlp.make_doc("\n".join(line.text for line in paragraph))
            yield Job(doc, name, paragraph[0].offset)


def read_paragraphs(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for line in _filled_lines(lines, name):
        with _located(line.place):
            doc = _make_doc(nlp, line.text)
        yield Job(doc, name, line.offset)


def read_sentence_lines(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    return _sentence_jobs(lines, name, lambda line: _make_doc(nlp, line))


def read_tokens(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    def make_doc(line: str) -> Doc:
        _check_length(nlp, len(line))
        return expand_early(nlp, set_stage(text_doc(nlp.vocab, line), "tokens"))

    return _sentence_jobs(lines, name, make_doc)


def read_json_lines(
    nlp: Language, lines: Iterable[str], name: str, failures: list[str] | None = None
) -> Iterator[Job]:
    """With `failures`, a bad line's error goes there, and the lines after it are still read."""
    for line in _filled_lines(lines, name):
        try:
            with _located(line.place):
                text, document_id = _parse_json_line(line.text)
                doc = _make_doc(nlp, text)
        except InputError as error:
            if failures is None:
                raise
            failures.append(str(error))
        else:
            yield Job(doc, document_id or line.place, starts_document=True)


def read_words(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    return _conllu_jobs(lines, name, lambda each: _as_one_sentence(word_doc(nlp.vocab, [each])))


def read_trees(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    def make_doc(sentence: Sentence) -> Doc:
        for word in sentence.words:
            if not word.is_attached:
                raise InputError(f"word {word.id} has no HEAD or DEPREL for --keep-tree to keep")
        doc = gold_doc(nlp.vocab, [sentence])
        refuse_long_sentences(doc, words_of(doc), may_split=False)
        return doc

    return _conllu_jobs(lines, name, make_doc)


FORMATS: dict[str, Reader] = {
    "text": read_text,
    "paragraphs": read_paragraphs,
    "sentences": read_sentence_lines,
    "tokens": read_tokens,
    "jsonl": read_json_lines,
    "conllu": read_words,
}


def read_gold(path: str, encoding: str = "utf-8") -> list[Sentence]:
    """Read the sentences to score against, of which there must be some."""
    gold = list(read_sentences(path, encoding))
    if not gold:
        raise InputError(f"{display_name(path)}: no sentences to score against")
    return gold


@contextmanager
def _located(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _lines(lines: Iterable[str], name: str) -> Iterator[_Line]:
    offset, follows_text = 0, False
    for number, line in enumerate(lines, start=1):
        yield _Line(f"{name}:{number}", line, offset, follows_text)
        offset, follows_text = offset + len(line) + 1, bool(line.strip())


def _filled_lines(lines: Iterable[str], name: str) -> Iterator[_Line]:
    return (line for line in _lines(lines, name) if line.text.strip())


def _sentence_jobs(
    lines: Iterable[str], name: str, make_doc: Callable[[str], Doc]
) -> Iterator[Job]:
    for line in _filled_lines(lines, name):
        with _located(line.place):
            doc = _as_one_sentence(make_doc(line.text))
        yield Job(doc, name, line.offset, continues_paragraph=line.follows_text)


def _conllu_jobs(
    lines: Iterable[str], name: str, make_doc: Callable[[Sentence], Doc]
) -> Iterator[Job]:
    document_id = name
    for sentence in parse_sentences(lines, name):
        document_id = sentence.metadata().get("newdoc id") or document_id
        with _located(f"{name}:{sentence.line}"):
            doc = make_doc(sentence)
        yield Job(doc, document_id, original=sentence)


def _as_one_sentence(doc: Doc) -> Doc:
    set_sentence_starts(doc, [0])
    refuse_long_sentences(doc, words_of(doc), may_split=False)
    return doc


def _make_doc(nlp: Language, text: str) -> Doc:
    _check_length(nlp, len(text))
    return nlp.make_doc(text)


def _check_length(nlp: Language, length: int) -> None:
    if length > nlp.max_length:
        raise InputError(
            f"this text is over the limit of {nlp.max_length} characters; break it up with "
            "blank lines, or give a paragraph to a line with --input-format paragraphs"
        )


def _parse_json_line(line: str) -> tuple[str, str]:
    """Return the text and its id, which is "" if the line has none."""
    expected = 'each line should look like {"id": "a", "text": "Some text."}'
    try:
        # Numbers stay as they were written: 1.10 and 1.1 are different ids.
        record = json.loads(line, parse_int=_Number, parse_float=_Number)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at column {error.colno} ({error.msg}); {expected}") from None
    except RecursionError:
        raise InputError(f"nested too deeply; {expected}") from None
    if not isinstance(record, dict) or type(record.get("text")) is not str:
        raise InputError(f'no "text" string; {expected}')
    document_id = record.get("id")
    if not isinstance(document_id, str | None) or re.search("[\ud800-\udfff]", document_id or ""):
        raise InputError(f'"id" is neither text nor a number; {expected}')
    return record["text"], canonical(document_id or "")


class _Number(str):
    """A JSON number, as it was written."""
