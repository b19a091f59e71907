"""Worker processes on this machine, which end when their parent does, however that ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue

import torch
from joblib import cpu_count
from tqdm import tqdm

from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.pieces import Parsed, Piece, parse_piece
from spacy_tgif.errors import InputError


class Processes:
    """Each worker has a pipe of its own, so that it can be killed at any moment.

    Those of `ProcessPoolExecutor` share one, and a half-written result there hangs the parent.
    """

    def __init__(self, options: ParseOptions, count: int) -> None:
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._askers = ThreadPoolExecutor(count)
        # Signals interrupt only the main thread, where one could leave a worker half started.
        self._processes = self._askers.submit(self._spawn, options, count).result()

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

    def _spawn(self, options: ParseOptions, count: int) -> list[BaseProcess]:
        context, threads = multiprocessing.get_context("spawn"), max(1, cpu_count() // count)
        _block_ctrl_c()
        processes: list[BaseProcess] = []
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, options, threads), daemon=True)
            with theirs:
                process.start()
            processes.append(process)
            self._idle.put(ours)
        return processes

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


def _block_ctrl_c() -> None:
    """Workers that this thread starts inherit the block, so it holds while they are importing."""
    if hasattr(signal, "pthread_sigmask"):  # Not on Windows.
        resource_tracker.ensure_running()  # Starting it would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(connection: Connection, options: ParseOptions, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    torch.set_num_threads(threads)
    tqdm.set_lock(threading.RLock())  # Its own is a semaphore, which a kill would leak.
    load = cache(options.pipeline.pipelines)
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
