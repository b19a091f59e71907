"""Worker processes on this machine, which end when their parent does, however that ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue

import torch

from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.pieces import Parsed, Piece, parse_piece
from spacy_tgif.errors import InputError


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Processes:
    """Each worker has a pipe of its own, so that it can be killed at any moment.

    Those of `ProcessPoolExecutor` share one, and a half-written result there hangs the parent.
    """

    def __init__(self, options: ParseOptions, count: int) -> None:
        context, threads = multiprocessing.get_context("spawn"), max(1, count_cores() // count)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._askers = ThreadPoolExecutor(count)
        self._processes = []
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, options, threads), daemon=True)
            with theirs, _interrupts_held():
                process.start()
            self._processes.append(process)
            self._idle.put(ours)

    def count(self) -> int:
        return len(self._processes)

    def start(self, piece: Piece) -> Callable[[], Parsed]:
        return self._askers.submit(self._ask, piece).result

    def close(self) -> None:
        for process in self._processes:
            process.kill()  # A worker writes no files, so it has nothing to put in order.
        self._askers.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()
            self._idle.get().close()

    def _ask(self, piece: Piece) -> Parsed:
        connection = self._idle.get()
        try:
            connection.send(piece)
            answer = connection.recv()
        except (EOFError, OSError):
            raise InputError(
                "a worker process died, perhaps for lack of memory; run the command again, "
                "with fewer --processes"
            ) from None
        finally:
            self._idle.put(connection)
        if isinstance(answer, InputError):
            raise answer
        return answer


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in this block never sees Ctrl-C, even while it is importing."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows.
        yield
        return
    resource_tracker.ensure_running()  # Starting it would let Ctrl-C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(connection: Connection, options: ParseOptions, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    torch.set_num_threads(threads)
    load = cache(options.pipeline.load)
    with suppress(EOFError, ConnectionError):
        while True:
            piece = connection.recv()
            try:
                connection.send(parse_piece(load(), piece, options))
            except InputError as error:
                connection.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
