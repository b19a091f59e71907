"""Where shards are parsed: in this process, in several, or on a Dask cluster."""

import multiprocessing
import os
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any

import torch
from spacy.language import Language

from spacy_tgif.cli.parsing import load_parser
from spacy_tgif.cli.shards import Shard
from spacy_tgif.errors import InputError

_PIPELINE_OPTIONS = ("model", "gpu_id", "mixed_precision", "keep_tree")
# A Dask worker has threads, and a pipeline's memory zone serves one at a time.
_ONE_AT_A_TIME = threading.Lock()


def parse_shards(shards: Sequence[Shard], arguments: Namespace) -> Iterator[list[str]]:
    """The failures of each shard, as it ends."""
    if arguments.scheduler:
        return _on_cluster(shards, arguments)
    processes = min(arguments.processes or (1 if arguments.gpu_id >= 0 else _cores()), len(shards))
    if processes > 1:
        return _in_processes(shards, arguments, processes)
    nlp = load_parser(arguments)
    return (shard.parse(nlp, arguments) for shard in shards)


def _parse_in_worker(shard: Shard, arguments: Namespace) -> list[str]:
    with _ONE_AT_A_TIME:
        nlp = _worker_pipeline(**{name: getattr(arguments, name) for name in _PIPELINE_OPTIONS})
        return shard.parse(nlp, arguments)


@lru_cache(maxsize=1)
def _worker_pipeline(**options: Any) -> Language:
    return load_parser(Namespace(**options))


def _in_processes(shards: Sequence[Shard], arguments: Namespace, count: int) -> Iterator[list[str]]:
    threads = max(1, _cores() // count)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, torch.set_num_threads, (threads,))
    try:
        for future in as_completed(pool.submit(_parse_in_worker, s, arguments) for s in shards):
            yield future.result()
    except BrokenProcessPool:
        raise InputError(
            "a worker process died, perhaps for lack of memory; run the command again to go on, "
            "with fewer --processes"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(shards: Sequence[Shard], arguments: Namespace) -> Iterator[list[str]]:
    try:
        import distributed  # noqa: PLC0415
    except ImportError:
        raise InputError("--scheduler needs Dask; install spacy_tgif[dask]") from None
    try:
        client = distributed.Client(arguments.scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"--scheduler {arguments.scheduler}: cannot connect ({error}); "
            "give the address that `dask scheduler` prints"
        ) from error
    with client:
        # Dask runs a lost worker's shard again elsewhere.
        names = {
            client.submit(_parse_in_worker, shard, arguments, pure=False): shard.name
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
