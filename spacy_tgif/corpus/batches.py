"""Batches: runs of passages that are parsed together, each passage with its language.

The input is cut the same way however many processes there are, so the output does not depend on
who parsed what.
"""

import select
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.passages import Passage
from spacy_tgif.corpus.records import Failure
from spacy_tgif.errors import InputError
from spacy_tgif.lang.identification import SAMPLE_CHARACTERS, Identifier
from spacy_tgif.pipeline.router import why_unserved
from spacy_tgif.ud.sentence import stated_language

BATCH_CHARACTERS = 32_000
_SHARE_TO_IDENTIFY = 0.25  # A batch ends inside a file only when it has this much of that file.
_CHARACTERS_IN_A_WORD = 5
_LEAST_SIZE = 10  # Even an empty record takes some room.


@dataclass
class Batch:
    """`size` is the amount of work, in characters. A `key` names a result that is worth storing."""

    passages: list[Passage | Failure] = field(default_factory=list)
    size: int = 0
    is_last: bool = False
    key: str | None = None

    @property
    def place(self) -> str:
        return next((each.place for each in self.passages if isinstance(each, Passage)), "input")


def batches_of(
    passages: Iterable[Passage | Failure], pipeline: PipelineOptions, *, is_live: bool = False
) -> Iterator[Batch]:
    """Yield batches, of which the last is marked as that, and may be empty.

    If the input `is_live`, whoever types or pipes it gets a result before sending more.
    """
    batches = _cut(passages, is_live)
    return _with_languages(batches, pipeline.served()) if pipeline.identifies else batches


def _cut(passages: Iterable[Passage | Failure], is_live: bool) -> Iterator[Batch]:
    batch, document, own_size = Batch(), None, 0
    try:
        for each in passages:
            if document != (document := _document_of(each)):
                if batch.size >= BATCH_CHARACTERS:
                    yield batch
                    batch = Batch()
                own_size = 0
            batch.passages.append(each)
            batch.size, own_size = batch.size + _size(each), own_size + _size(each)
            is_full = min(batch.size, own_size / _SHARE_TO_IDENTIFY) >= BATCH_CHARACTERS
            if is_full or (is_live and _is_input_idle()):
                yield batch
                batch = Batch()
    except InputError as error:  # What was read before a bad line is still parsed.
        batch.passages.append(Failure(str(error), is_fatal=True))
    batch.is_last = True
    yield batch


def _with_languages(batches: Iterable[Batch], served: Sequence[str]) -> Iterator[Batch]:
    """A document is a record or a file, whose beginning decides. CoNLL-U may state its language."""
    identifier = Identifier(served)
    document, sample, lang = None, "", ""
    for batch in batches:
        if documents := [(key, list(own)) for key, own in groupby(batch.passages, _document_of)]:
            samples = ["\n".join(map(_text, own)) for _, own in documents]
            is_known = False
            if documents[0][0] == document:
                is_known = len(sample) >= SAMPLE_CHARACTERS
                samples[0] = sample if is_known else f"{sample}\n{samples[0]}"
            langs = [lang, *identifier(samples[1:])] if is_known else identifier(samples)
            batch.passages = [
                _in_language(each, own_lang, served)
                for (_, own), own_lang in zip(documents, langs, strict=True)
                for each in own
            ]
            document, sample, lang = documents[-1][0], samples[-1], langs[-1]
        yield batch


def _in_language(each: Passage | Failure, lang: str, served: Sequence[str]) -> Passage | Failure:
    if isinstance(each, Failure):
        return each
    stated = stated_language(() if isinstance(each.content, str) else dict(each.content).values())
    if stated not in served and lang not in served:
        return each.failure(f"{each.place}: {why_unserved(lang, '--lang {}')}")
    return each._replace(lang=stated if stated in served else lang)


def _document_of(passage: Passage | Failure) -> str:
    if isinstance(passage, Failure):
        return passage.message
    return passage.place if passage.kind in ("record", "conllu") else passage.document_id


def _size(passage: Passage | Failure) -> int:
    if isinstance(passage, Failure):
        return _LEAST_SIZE
    scale = _CHARACTERS_IN_A_WORD if passage.kind == "conllu" else 1
    return len(passage.content) * scale + _LEAST_SIZE


def _text(passage: Passage | Failure) -> str:
    if isinstance(passage, Failure):
        return ""
    if isinstance(passage.content, str):
        return passage.content
    rows = (line.split("\t") for _, line in passage.content)
    return " ".join(row[1] for row in rows if row[0].isdigit() and len(row) > 1)


def _is_input_idle() -> bool:
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # Windows, or a stream without a descriptor.
        return False
