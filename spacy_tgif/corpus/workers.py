"""Where shards are parsed: in this process, in several, or on a Dask cluster."""

import multiprocessing
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

import torch
from tqdm import tqdm

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.shards import Shard, claim_folder, plan_shards
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.devices import use_gpu

# A Dask worker has threads, and a pipeline's memory zone serves one at a time.
_ONE_AT_A_TIME = threading.Lock()
_worker_pipeline = lru_cache(maxsize=1)(PipelineOptions.load)


def parse_corpus(
    paths: Sequence[str],
    output_dir: str,
    options: ParseOptions,
    processes: int | None = None,
    scheduler: str | None = None,
) -> Iterator[str]:
    """Parse the unfinished files into `output_dir`, and yield the error of each failed document."""
    model = Path(options.pipeline.model)
    if (model / "config.cfg").exists():  # Workers may run in any folder.
        options = replace(options, pipeline=replace(options.pipeline, model=str(model.resolve())))
    shards = plan_shards(paths, output_dir, options.output_format)
    claim_folder(output_dir, options, has_output=any(shard.target.exists() for shard in shards))
    pending = [shard for shard in shards if not shard.is_finished()]
    earlier = [shard.failures() for shard in shards if shard.is_finished()]
    results = chain(earlier, _parse_shards(pending, options, processes, scheduler))
    for failures in tqdm(results, total=len(shards), unit=" files", disable=None, leave=False):
        yield from failures


def _parse_shards(
    shards: Sequence[Shard], options: ParseOptions, processes: int | None, scheduler: str | None
) -> Iterator[list[str]]:
    """Yield the failures of each shard as it ends."""
    count = min(processes or (1 if options.pipeline.gpu_id >= 0 else _cores()), len(shards))
    if shards and scheduler:
        yield from _on_cluster(shards, options, scheduler)
    elif count > 1:
        yield from _in_processes(shards, options, count)
    elif shards:
        nlp = options.pipeline.load()
        yield from (shard.parse(nlp, options) for shard in shards)


def _parse_in_worker(shard: Shard, options: ParseOptions) -> list[str]:
    with _ONE_AT_A_TIME:
        use_gpu(options.pipeline.gpu_id)
        return shard.parse(_worker_pipeline(options.pipeline), options)


def _in_processes(
    shards: Sequence[Shard], options: ParseOptions, count: int
) -> Iterator[list[str]]:
    threads = max(1, _cores() // count)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, torch.set_num_threads, (threads,))
    try:
        for future in as_completed(pool.submit(_parse_in_worker, s, options) for s in shards):
            yield future.result()
    except BrokenProcessPool:
        raise InputError(
            "a worker process died, perhaps for lack of memory; run the command again to go on, "
            "with fewer --processes"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(
    shards: Sequence[Shard], options: ParseOptions, scheduler: str
) -> Iterator[list[str]]:
    try:
        import distributed  # noqa: PLC0415
    except ImportError:
        raise InputError("--scheduler needs Dask; install spacy_tgif[dask]") from None
    try:
        client = distributed.Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"--scheduler {scheduler}: cannot connect ({error}); "
            "give the address that `dask scheduler` prints"
        ) from error
    with client:
        # Dask runs a lost worker's shard again elsewhere.
        names = {
            client.submit(_parse_in_worker, shard, options, pure=False): shard.name
            for shard in shards
        }
        for future in distributed.as_completed(list(names), loop=client.loop):
            name = names.pop(future)
            try:
                yield future.result()
            except distributed.KilledWorker:
                yield [f"{name}: every worker that took it died; give them more memory"]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
