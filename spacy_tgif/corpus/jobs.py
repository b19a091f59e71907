"""Jobs, which are Docs with their places in the input, and running them in flat memory."""

import math
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from spacy.tokens import Doc
from tqdm import tqdm

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.pipeline.router import Pipelines, in_groups
from spacy_tgif.pipeline.transformer import ReadAheadTransformer
from spacy_tgif.ud.sentence import Sentence, stated_language

_TOKENS_PER_BATCH = 8000
_PARTS_TO_OVERLAP = 4


@dataclass
class Job:
    """A Doc to parse, and what its output keeps from the input.

    `offset` is that of the Doc's text in its document: a file, or one record. `lang` is the key
    of its pipeline.
    """

    doc: Doc
    document_id: str
    offset: int = 0
    starts_document: bool = False
    continues_paragraph: bool = False
    original: Sentence | None = None
    lang: str | None = None


Result = TypeVar("Result")
Render = Callable[[Job], list[Result]]


def run_jobs(
    pipelines: Pipelines,
    jobs: Iterable[Job],
    render: Render[Result],
    *,
    from_stdin: bool = False,
    quiet: bool = False,
) -> Iterator[Result]:
    """Yield what `render` makes of each parsed job. The results must not refer to the Doc.

    A progress bar is shown if standard error is a terminal, unless the run is to be `quiet`.
    """
    pending = iter(jobs)

    def parse(lang: str | None, docs: list[Doc]) -> Iterator[Doc]:
        nlp = pipelines[lang]
        reads_ahead = any(isinstance(each, ReadAheadTransformer) for _, each in nlp.pipeline)
        size = math.ceil(len(docs) / (_PARTS_TO_OVERLAP if reads_ahead else 1))
        return nlp.pipe(docs, batch_size=size)

    with tqdm(unit=" tokens", unit_scale=True, disable=quiet or None, leave=False) as progress:
        while True:
            # Without a zone, the vocabulary would keep every string of the corpus.
            with pipelines.memory_zone():
                batch = _next_batch(pending, from_stdin)
                if not batch:
                    return
                results = []
                docs = in_groups([job.lang for job in batch], [job.doc for job in batch], parse)
                for job, doc in zip(batch, docs, strict=True):
                    job.doc = doc
                    results += render(job)
                    progress.update(len(doc))
            yield from results


def job_sentences(job: Job) -> list[Sentence]:
    """Return a parsed job's sentences, with what they keep from the input."""
    sentences = list(sentences_of(job.doc))
    if job.original is not None:
        [parsed] = sentences
        pairs = zip(job.original.words, parsed.words, strict=True)
        words = [replace(new, form=old.form, misc=old.misc) for old, new in pairs]
        sentence = replace(job.original, words=words, empty_nodes=parsed.empty_nodes)
        sentence.state_language(stated_language(parsed.comments))
        return [sentence]
    for first in sentences[:1]:
        if job.continues_paragraph:
            first.comments = [each for each in first.comments if each != "# newpar"]
        if job.starts_document:
            first.comments.insert(0, f"# newdoc id = {canonical(job.document_id)}")
    return sentences


def _next_batch(jobs: Iterator[Job], from_stdin: bool) -> list[Job]:
    batch, tokens = [], 0
    for job in jobs:
        batch.append(job)
        tokens += len(job.doc) + 1
        if tokens >= _TOKENS_PER_BATCH or (from_stdin and is_input_idle()):
            break
    return batch


def is_input_idle() -> bool:
    """Whoever is typing or piping in the text may want its result before sending more."""
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # Windows, or a stream without a descriptor.
        return False
