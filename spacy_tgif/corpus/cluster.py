"""Workers on a Dask cluster."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.util import find_spec
from typing import Any

from spacy_tgif.corpus.loading import PipelineOptions
from spacy_tgif.corpus.parsing import ParseOptions
from spacy_tgif.corpus.pieces import Parsed, Piece, parse_piece
from spacy_tgif.corpus.provenance import model_origin
from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.pipeline.router import Pipelines

_SECONDS_BETWEEN_LOOKS = 2
_PIECES_BETWEEN_LOOKS = 20
# A Dask worker has threads, and a pipeline's memory zone serves one at a time.
_ONE_AT_A_TIME = threading.Lock()


class Cluster:
    """Dask runs a lost worker's piece again elsewhere, and workers may join at any time."""

    def __init__(self, options: ParseOptions, scheduler: str) -> None:
        if not find_spec("distributed"):
            raise InputError("--scheduler needs Dask; install spacy_tgif[dask]")
        import distributed  # noqa: PLC0415

        # It would print a traceback for each lost connection, which we report in a line.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        model = model_origin(options.pipeline)  # Workers may run in any folder.
        options = replace(options, pipeline=replace(options.pipeline, model=model.name))
        self._parse = partial(parse_in_worker, options=options, model_digest=model.digest)
        self._name, self._killed = f"--scheduler {scheduler}", distributed.KilledWorker
        self._count: int | None = None
        self._started = 0
        try:
            self._client = distributed.Client(scheduler, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"{self._name}: cannot connect ({error}); "
                "give the address that `dask scheduler` prints"
            ) from error

    def count(self) -> int:
        return self._count or 1

    def start(self, piece: Piece) -> Callable[[], Parsed]:
        try:
            if self._started % _PIECES_BETWEEN_LOOKS == 0:
                self._look_at_workers()
            self._started += 1
            # The earliest piece goes first, since the output waits for it.
            future = self._client.submit(self._parse, piece, pure=False, priority=-self._started)
        except Exception as error:
            raise self._explained(error) from error
        return partial(self._result, future, piece)

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _result(self, future: Any, piece: Piece) -> Parsed:
        try:
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=_SECONDS_BETWEEN_LOOKS)
                self._look_at_workers()
        except self._killed:
            return piece.failed(f"{piece.place}: every worker that took it died; give them memory")
        except InputError:
            raise
        except Exception as error:
            raise self._explained(error) from error

    def _look_at_workers(self) -> None:
        count = len(self._client.nthreads())
        if not count and self._count != 0:
            notify(f"{self._name}: has no workers; waiting for `dask worker` to start some")
        self._count = count

    def _explained(self, error: Exception) -> InputError:
        if isinstance(error, OSError | CancelledError) or self._client.status != "running":
            return InputError(
                f"{self._name}: the connection was lost; start the scheduler, and run the "
                "command again"
            )
        return InputError(
            f"{self._name}: {type(error).__name__}: {' '.join(str(error).split())}; install the "
            "same spacy_tgif[dask] on every machine"
        )


def parse_in_worker(piece: Piece, options: ParseOptions, model_digest: str | None) -> Parsed:
    with _ONE_AT_A_TIME:
        use_gpu(options.pipeline.gpu_id)
        return parse_piece(_pipelines(options.pipeline, model_digest), piece, options)


@lru_cache(maxsize=1)
def _pipelines(options: PipelineOptions, model_digest: str | None) -> Pipelines:
    """A worker outlives a run, and the digest keeps it from using a model that has changed."""
    return options.pipelines()
