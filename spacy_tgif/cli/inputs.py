"""The input formats of `parse`: each turns a file's lines into jobs."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Doc

from spacy_tgif.errors import InputError
from spacy_tgif.graph.boundaries import refuse_long_sentences
from spacy_tgif.graph.conversion import gold_doc, word_doc
from spacy_tgif.graph.stages import set_stage, text_doc
from spacy_tgif.graph.words import words_of
from spacy_tgif.pipeline.doc_maker import expand_early
from spacy_tgif.text.spelling import canonical
from spacy_tgif.ud.reader import parse_sentences
from spacy_tgif.ud.sentence import UNSET, Sentence


@dataclass
class Job:
    """A Doc to parse, and what its output keeps from the input."""

    doc: Doc
    continues_paragraph: bool = False
    document_id: str | None = None
    original: Sentence | None = None


Reader = Callable[[Language, Iterable[str], str], Iterator[Job]]


def read_text(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for is_text, block in groupby(enumerate(lines, 1), key=lambda line: bool(line[1].strip())):
        if is_text:
            paragraph: list[str] = []
            length = -1
            for number, line in block:
                paragraph.append(line)
                length += len(line) + 1
                with _located(f"{name}:{number}"):
                    _check_length(nlp, length)
            yield Job(nlp.make_doc("\n".join(paragraph)))


def read_paragraphs(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for place, line, _ in _filled_lines(lines, name):
        with _located(place):
            doc = _make_doc(nlp, line)
        yield Job(doc)


def read_sentences(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    return _sentence_jobs(lines, name, lambda line: _make_doc(nlp, line))


def read_tokens(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    def make_doc(line: str) -> Doc:
        _check_length(nlp, len(line))
        return expand_early(nlp, set_stage(text_doc(nlp.vocab, line), "tokens"))

    return _sentence_jobs(lines, name, make_doc)


def read_json_lines(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for place, line, _ in _filled_lines(lines, name):
        with _located(place):
            text, document_id = _parse_json_line(line)
            doc = _make_doc(nlp, text)
        yield Job(doc, document_id=document_id)


def read_words(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for place, sentence in _placed_sentences(lines, name):
        with _located(place):
            doc = _as_one_sentence(word_doc(nlp.vocab, [sentence]))
        yield Job(doc, original=sentence)


def read_trees(nlp: Language, lines: Iterable[str], name: str) -> Iterator[Job]:
    for place, sentence in _placed_sentences(lines, name):
        with _located(place):
            for word in sentence.words:
                if word.head is None or word.deprel == UNSET:
                    raise InputError(
                        f"word {word.id} has no HEAD or DEPREL for --keep-tree to keep"
                    )
            doc = gold_doc(nlp.vocab, [sentence])
            refuse_long_sentences(doc, words_of(doc), may_split=False)
        yield Job(doc, original=sentence)


FORMATS: dict[str, Reader] = {
    "text": read_text,
    "paragraphs": read_paragraphs,
    "sentences": read_sentences,
    "tokens": read_tokens,
    "jsonl": read_json_lines,
    "conllu": read_words,
}


@contextmanager
def _located(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _filled_lines(lines: Iterable[str], name: str) -> Iterator[tuple[str, str, bool]]:
    """Each line's place and text, and whether the line before it had text too."""
    follows_text = False
    for number, line in enumerate(map(str.strip, lines), start=1):
        if line:
            yield f"{name}:{number}", line, follows_text
        follows_text = bool(line)


def _placed_sentences(lines: Iterable[str], name: str) -> Iterator[tuple[str, Sentence]]:
    for sentence in parse_sentences(lines, name):
        yield f"{name}:{sentence.line}", sentence


def _sentence_jobs(
    lines: Iterable[str], name: str, make_doc: Callable[[str], Doc]
) -> Iterator[Job]:
    for place, line, follows_text in _filled_lines(lines, name):
        with _located(place):
            doc = _as_one_sentence(make_doc(line))
        yield Job(doc, continues_paragraph=follows_text)


def _as_one_sentence(doc: Doc) -> Doc:
    for token in doc[1:]:
        token.is_sent_start = False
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
    """The text, and the id or ""."""
    expected = 'each line should look like {"id": "a", "text": "Some text."}'
    try:
        # Numbers stay as they were written: 1.10 and 1.1 are different ids.
        record = json.loads(line, parse_int=_Number, parse_float=_Number)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"not JSON ({error}); {expected}") from None
    if not isinstance(record, dict) or type(record.get("text")) is not str:
        raise InputError(f'no "text" string; {expected}')
    document_id = record.get("id")
    if not isinstance(document_id, str | None) or re.search("[\ud800-\udfff]", document_id or ""):
        raise InputError(f'"id" is neither text nor a number; {expected}')
    return record["text"], canonical(document_id or "")


class _Number(str):
    """A JSON number, as it was written."""
