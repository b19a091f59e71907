"""Everything that an interrupted run needs to go on as if it had not stopped."""

import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.util import load_model
from thinc.api import Optimizer
from torch import get_device_module
from tqdm import tqdm

from spacy_tgif.files.replacing import replacing
from spacy_tgif.models.shim import shims_of
from spacy_tgif.training.history import History
from spacy_tgif.training.optimizer import TorchOptimizer

_CHECKPOINT_SECONDS = 300.0
_GO_ON = "run the same command again, without --force, to go on from there"


@dataclass
class Position:
    """How far a run has come. `batches` are those of the current epoch."""

    steps: int = 0
    words: int = 0
    epoch: int = 0
    batches: int = 0


class Checkpoints:
    """`folder` keeps the latest. A checkpoint serves only a run with the same `fingerprint`."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self._folder = folder
        self._prefix = f"checkpoint-{fingerprint[:12]}-"
        # The best weights so far wait here, so that an unfinished run replaces no finished one's.
        self.best = folder / f"checkpoint-best-{fingerprint[:12]}"

    @property
    def latest(self) -> Path | None:
        return max(self._folder.glob(self._prefix + "*"), default=None)

    @contextmanager
    def saving(
        self, nlp: Language, optimizer: Optimizer, position: Position, history: History
    ) -> Iterator[Callable[[], None]]:
        """Give what to call between steps.

        It saves every few minutes. After Ctrl-C or SIGTERM it saves and stops the run.
        """
        saved_at = time.monotonic()

        def save_if_due() -> None:
            nonlocal saved_at
            if interrupted.is_set() or time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                self.save(nlp, optimizer, position)
                saved_at = time.monotonic()
                history.draw()
                if interrupted.is_set():
                    message = f"{self._folder}: saved at step {position.steps}; {_GO_ON}"
                    tqdm.write(message, file=sys.stderr)
                    raise KeyboardInterrupt

        with _deferred_interrupt() as interrupted:
            yield save_if_due

    def save(self, nlp: Language, optimizer: Optimizer, position: Position) -> None:
        numpy_state: Any = np.random.get_state()
        state = {
            "position": asdict(position),
            "optimizers": [each.state_dict() for each in _torch_optimizers(nlp, optimizer)],
            "numpy": (numpy_state[0], numpy_state[1].tolist(), *numpy_state[2:]),
            "torch": torch.get_rng_state(),
            "gpus": {gpu.type: get_device_module(gpu).get_rng_state(gpu) for gpu in _gpus(nlp)},
        }
        latest = self._folder / f"{self._prefix}{position.steps:09}"
        with replacing(latest) as partial:
            nlp.to_disk(partial)
            torch.save(state, partial / "state.pt")
        self.remove(latest, self.best)

    def open(self, paths: dict[str, Any]) -> Language | None:
        """Return the latest checkpoint's pipeline, with the `paths` of today's run."""
        if (latest := self.latest) is None:
            return None
        return load_model(latest, config={"paths": paths})

    def restore(self, nlp: Language, optimizer: Optimizer) -> Position:
        """Put the optimizer and the random numbers back as they were for that pipeline."""
        if (latest := self.latest) is None:
            return Position()
        state = torch.load(latest / "state.pt", map_location="cpu", weights_only=True)
        for each, saved in zip(_torch_optimizers(nlp, optimizer), state["optimizers"], strict=True):
            each.load_state_dict(saved)
        np.random.set_state(state["numpy"])
        torch.set_rng_state(state["torch"])
        for gpu in _gpus(nlp):
            if gpu.type in state["gpus"]:  # The run may have begun on a CPU.
                get_device_module(gpu).set_rng_state(state["gpus"][gpu.type], gpu)
        position = Position(**state["position"])
        for _ in range(position.steps):
            optimizer.step_schedules()
        print(f"Resuming from step {position.steps}")
        return position

    def keep_best(self, target: Path) -> None:
        if self.best.exists():
            with replacing(target) as partial:
                self.best.rename(partial)
        else:
            shutil.rmtree(target, ignore_errors=True)

    def remove(self, *kept: Path) -> None:
        for checkpoint in self._folder.glob("*checkpoint-*"):
            if checkpoint not in kept:
                shutil.rmtree(checkpoint)


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Let Ctrl-C and SIGTERM wait for the end of a step. A second Ctrl-C does not wait."""
    interrupted = threading.Event()

    def note(number: int, _: object) -> None:
        interrupted.set()
        if number == signal.SIGINT:
            signal.signal(number, signal.default_int_handler)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
    previous = {number: signal.signal(number, note) for number in numbers}
    try:
        yield interrupted
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _gpus(nlp: Language) -> set[torch.device]:
    """Return the GPU that the pipeline is on, if any. Dropout there has its own random state."""
    shims = (shim for _, component in nlp.pipeline for shim in shims_of(component))
    return {shim.device for shim in shims if shim.device.type != "cpu"}


def _torch_optimizers(nlp: Language, optimizer: Optimizer) -> list[torch.optim.Optimizer]:
    if not isinstance(optimizer, TorchOptimizer):
        return []
    shims = (shim for _, component in nlp.pipeline for shim in shims_of(component))
    return [optimizer.optimizer_of(shim.module) for shim in shims]
