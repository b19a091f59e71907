"""Running jobs through a pipeline, in flat memory."""

import math
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spacy.language import Language
from tqdm import tqdm

from spacy_tgif.cli.inputs import Job
from spacy_tgif.pipeline.transformer import ReadAheadTransformer

_Result = TypeVar("_Result")

_TOKENS_PER_BATCH = 8000
_PARTS_TO_OVERLAP = 4


def run_jobs(
    nlp: Language,
    jobs: Iterable[Job],
    render: Callable[[Job], list[_Result]],
    *,
    from_stdin: bool = False,
    quiet: bool = False,
) -> Iterator[_Result]:
    """What `render` makes of each parsed job, which must not refer to the Doc.

    Shows a progress bar if standard error is a terminal, unless it is to be `quiet`.
    """
    pending = iter(jobs)
    reads_ahead = any(isinstance(each, ReadAheadTransformer) for _, each in nlp.pipeline)
    parts = _PARTS_TO_OVERLAP if reads_ahead else 1
    with tqdm(unit=" tokens", unit_scale=True, disable=quiet or None, leave=False) as progress:
        while True:
            # Without a zone, the vocabulary would keep every string of the corpus.
            with nlp.memory_zone():
                batch = _next_batch(pending, from_stdin)
                if not batch:
                    return
                results = []
                docs = nlp.pipe(
                    [job.doc for job in batch], batch_size=math.ceil(len(batch) / parts)
                )
                for job, doc in zip(batch, docs, strict=True):
                    job.doc = doc
                    results += render(job)
                    progress.update(len(doc))
            yield from results


def _next_batch(jobs: Iterator[Job], from_stdin: bool) -> list[Job]:
    batch, tokens = [], 0
    for job in jobs:
        batch.append(job)
        tokens += len(job.doc) + 1
        if tokens >= _TOKENS_PER_BATCH or (from_stdin and _is_input_idle()):
            break
    return batch


def _is_input_idle() -> bool:
    """Whoever is typing or piping in the text may want its result before sending more."""
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # Windows, or a stream without a descriptor.
        return False
