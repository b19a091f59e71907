"""Work that releases the interpreter lock, shared between the caller and helper threads."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

_Item = TypeVar("_Item")


@contextmanager
def helpers() -> Iterator[Executor | None]:
    """With the caller's, as many threads as torch may use. A lasting pool would break a fork."""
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
