"""Giving each passage the language of its document: a file, or one record."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from spacy_tgif.corpus.jobs import is_input_idle
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.passages import Passage
from spacy_tgif.corpus.records import Failure
from spacy_tgif.errors import InputError
from spacy_tgif.lang.identification import SAMPLE_CHARACTERS, Identifier
from spacy_tgif.pipeline.router import why_unserved
from spacy_tgif.ud.sentence import stated_language

_CHARACTERS_AHEAD = 32_000
_LEAST_SIZE = 10  # Even an empty record takes some room.


def with_languages(
    passages: Iterable[Passage | Failure], pipeline: PipelineOptions, *, from_stdin: bool = False
) -> Iterator[Passage | Failure]:
    """A file's language is that of its beginning. A sentence of CoNLL-U may state its own."""
    if not pipeline.identifies:
        yield from passages
        return
    served = pipeline.served()
    identifier = Identifier(served)
    document, sample, lang = None, "", ""
    for window in _windows(passages, from_stdin):
        documents = [(key, list(own)) for key, own in groupby(window, _document_of)]
        samples = ["\n".join(map(_text, own)) for _, own in documents]
        is_known = False
        if documents[0][0] == document:
            is_known = len(sample) >= SAMPLE_CHARACTERS
            samples[0] = sample if is_known else f"{sample}\n{samples[0]}"
        langs = [lang, *identifier(samples[1:])] if is_known else identifier(samples)
        for (_, own), each_lang in zip(documents, langs, strict=True):
            yield from (_with_language(each, each_lang, served) for each in own)
        document, sample, lang = documents[-1][0], samples[-1], langs[-1]


def _windows(
    passages: Iterable[Passage | Failure], from_stdin: bool
) -> Iterator[list[Passage | Failure]]:
    """Yield runs of passages. One ends only where its last document has shown enough of itself."""
    window: list[Passage | Failure] = []
    size = own_size = 0
    try:
        for each in passages:
            if window and _document_of(each) != _document_of(window[-1]):
                if size >= _CHARACTERS_AHEAD:
                    yield window
                    window, size = [], 0
                own_size = 0
            window.append(each)
            length = len(_text(each)) + _LEAST_SIZE
            size, own_size = size + length, own_size + length
            is_enough = size >= _CHARACTERS_AHEAD and own_size >= 2 * SAMPLE_CHARACTERS
            if is_enough or (from_stdin and is_input_idle()):
                yield window
                window, size = [], 0
    except InputError:  # What was read before a bad line is still parsed.
        yield from filter(None, [window])
        raise
    yield from filter(None, [window])


def _document_of(passage: Passage | Failure) -> str:
    if isinstance(passage, Failure):
        return passage.message
    return passage.place if passage.kind in ("record", "conllu") else passage.document_id


def _text(passage: Passage | Failure) -> str:
    if isinstance(passage, Failure):
        return ""
    if isinstance(passage.content, str):
        return passage.content
    rows = (line.split("\t") for _, line in passage.content)
    return " ".join(row[1] for row in rows if row[0].isdigit() and len(row) > 1)


def _with_language(each: Passage | Failure, lang: str, served: Sequence[str]) -> Passage | Failure:
    if isinstance(each, Failure):
        return each
    lines = () if isinstance(each.content, str) else (line for _, line in each.content)
    stated = stated_language(lines)
    if stated in served:
        return each._replace(lang=stated)
    if lang not in served:
        message = f"{each.place}: {why_unserved(lang, '--lang {}')}"
        if each.kind == "record":
            return Failure(message)
        raise InputError(message)
    return each._replace(lang=lang)
