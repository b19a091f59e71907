"""Work that releases the interpreter lock, shared between the caller and helper threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

_Item = TypeVar("_Item")

_IMPORTING_PROCESS = os.getpid()


def one_thread_if_forked() -> None:
    """Keep a forked child off torch's thread pool, where it would wait for its parent's threads."""
    if os.getpid() != _IMPORTING_PROCESS:
        torch.set_num_threads(1)


@contextmanager
def helpers() -> Iterator[Executor | None]:
    """With the caller's, as many threads as torch may use. A lasting pool would break a fork."""
    one_thread_if_forked()
    count = torch.get_num_threads() - 1
    pool = ThreadPoolExecutor(count) if count else None
    try:
        yield pool
    finally:
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)


def share_work(
    work: Callable[[_Item], None], items: Sequence[_Item], pool: Executor | None
) -> Callable[[], None]:
    """`pool` starts on the first items. The callback does the last ones, until the two meet."""
    futures = [pool.submit(work, item) for item in items[:-1]] if pool else []

    def finish() -> None:
        for index in reversed(range(len(items))):
            if index >= len(futures) or futures[index].cancel():
                work(items[index])
            else:
                futures[index].result()

    return finish
