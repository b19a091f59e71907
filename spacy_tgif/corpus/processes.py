"""Worker processes on this machine, which end quietly when their parent does, however that ends."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from pathlib import Path

import loky
import psutil
import torch

from spacy_tgif.errors import InputError

_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_MEMORY_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")  # Of their versions 2 and 1.
_BYTES_FOR_A_PROCESS = {"small": 1.2e9, "large": 2.5e9}  # With room for the longest document.
_SECONDS_BETWEEN_LOOKS = 0.2


def count_processes(size: str | None) -> int:
    """Return one for each core, or as many as fit in a container's memory beside this one."""
    memory = psutil.virtual_memory().total
    for name in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            memory = min(memory, int((_CONTROL_GROUPS / name).read_text()))
    return max(1, min(loky.cpu_count(), int(memory / _BYTES_FOR_A_PROCESS[size or "small"]) - 1))


@contextmanager
def process_pool(count: int) -> Iterator[Executor]:
    # After a kill, loky's helper process frees the semaphores, and need not warn that it did.
    sys.warnoptions.append("ignore:resource_tracker")
    threads = max(1, loky.cpu_count() // count)
    pool = loky.ProcessPoolExecutor(count, initializer=_prepare, initargs=(os.getpid(), threads))
    try:
        with ThreadPoolExecutor(1, initializer=_block_ctrl_c) as starter:
            starter.submit(pool.submit, int)  # The first task starts all the workers.
        yield pool
    except BrokenExecutor:
        raise InputError(
            "a worker process died, perhaps for lack of memory; run the command again, "
            "with fewer --processes"
        ) from None
    finally:
        pool.shutdown(kill_workers=True)  # A worker writes no files, so it has nothing to finish.


def _block_ctrl_c() -> None:
    """Workers that this thread starts inherit the block, so it holds while they are importing."""
    if hasattr(signal, "pthread_sigmask"):  # Not on Windows.
        resource_tracker.ensure_running()  # Starting it would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _prepare(parent: int, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    torch.set_num_threads(threads)


def _end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(parent).status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)
