"""Workers on a Dask cluster."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any

from spacy_tgif.corpus.batches import Batch
from spacy_tgif.corpus.parsing import Parsed, failed
from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import InputError, require_extra

_SECONDS_BETWEEN_LOOKS = 2
_BATCHES_BETWEEN_LOOKS = 20


class Cluster:
    """Dask runs a lost worker's batch again elsewhere, and workers may join at any time."""

    def __init__(self, scheduler: str, parse: Callable[[Batch], Parsed[str]]) -> None:
        require_extra("dask", "distributed", "--scheduler")
        import distributed  # noqa: PLC0415

        # It would print a traceback for each lost connection, which we report in a line.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._parse = parse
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

    def start(self, batch: Batch) -> Callable[[], Parsed[str]]:
        try:
            if self._started % _BATCHES_BETWEEN_LOOKS == 0:
                self._look_at_workers()
            self._started += 1
            # The earliest batch goes first, since the output waits for it.
            future = self._client.submit(self._parse, batch, pure=False, priority=-self._started)
        except Exception as error:
            raise self._explained(error) from error
        return partial(self._result, future, batch)

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _result(self, future: Any, batch: Batch) -> Parsed[str]:
        try:
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=_SECONDS_BETWEEN_LOOKS)
                self._look_at_workers()
        except self._killed:
            return failed(batch, "every worker that took it died; give them memory")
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
