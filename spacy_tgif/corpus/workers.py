"""Having batches parsed, in this process, in several or on a cluster, and keeping their order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from spacy_tgif.corpus.batches import BATCH_CHARACTERS, Batch
from spacy_tgif.corpus.cluster import Cluster
from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.output import ParseOptions
from spacy_tgif.corpus.parsing import Parsed
from spacy_tgif.corpus.processes import process_pool
from spacy_tgif.corpus.provenance import model_origin
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.pipeline.router import Pipelines

_BATCHES_AHEAD = 4  # For each worker, so that one slow batch does not leave the others idle.
_LEAST_SIZE = 500  # Even an empty batch takes some room.
# A Dask worker has threads, and a pipeline's memory zone serves one at a time.
_ONE_AT_A_TIME = threading.Lock()

_Work = Batch | Parsed[str]  # A batch that is parsed already is passed on in its turn.
_Start = Callable[[Batch], Callable[[], Parsed[str]]]  # Its callback waits for the result.


def parse_batches(
    batches: Iterable[_Work], options: ParseOptions, processes: int, scheduler: str | None
) -> Generator[Parsed[str], None, None]:
    """Yield the results in order."""
    if scheduler:
        model = model_origin(options.pipeline)  # Workers may run in any folder.
        options = replace(options, pipeline=replace(options.pipeline, model=model.name))
        with closing(Cluster(scheduler, partial(_parse, options, model.digest))) as cluster:
            yield from _in_order(batches, cluster.start, cluster.count)
        return
    batches = iter(batches)
    first = list(islice(batches, processes if processes > 1 else 0))
    if len(first) > 1:
        with process_pool(len(first)) as pool:
            yield from _in_order(
                chain(first, batches),
                lambda batch: pool.submit(_parse, options, None, batch).result,
                lambda: len(first),
            )
        return
    pipelines = options.pipeline.pipelines()
    for each in chain(first, batches):
        yield options.parse(each, pipelines) if isinstance(each, Batch) else each


def _in_order(
    batches: Iterable[_Work], start: _Start, workers: Callable[[], int]
) -> Iterator[Parsed[str]]:
    """Read only a few batches ahead, so that memory does not grow with the input."""
    sizes: deque[int] = deque()
    results: deque[Callable[[], Parsed[str]]] = deque()
    for each in batches:
        size = each.size if isinstance(each, Batch) else BATCH_CHARACTERS
        sizes.append(min(max(size, _LEAST_SIZE), BATCH_CHARACTERS))
        results.append(start(each) if isinstance(each, Batch) else partial(replace, each))
        while sum(sizes) > workers() * _BATCHES_AHEAD * BATCH_CHARACTERS:
            sizes.popleft()
            yield results.popleft()()
    yield from (result() for result in results)


def _parse(options: ParseOptions, model_digest: str | None, batch: Batch) -> Parsed[str]:
    with _ONE_AT_A_TIME:
        use_gpu(options.pipeline.gpu_id)
        return options.parse(batch, _pipelines(options.pipeline, model_digest))


@lru_cache(maxsize=1)
def _pipelines(options: PipelineOptions, model_digest: str | None) -> Pipelines:
    """A cluster's worker outlives a run, and the digest keeps it from using a changed model."""
    return options.pipelines()
