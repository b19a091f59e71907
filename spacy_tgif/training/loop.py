"""`spacy train`, with progress, checkpoints to resume from, and a stop on a non-finite loss."""

import hashlib
import math
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_before_to_disk_callback,
    create_evaluation_callback,
    create_train_batches,
    train_while_improving,
    update_meta,
)
from spacy.util import fix_random_seed, registry, resolve_dot_names
from thinc.api import Config
from tqdm import tqdm

from spacy_tgif.errors import InputError
from spacy_tgif.training.checkpoints import Checkpoints

TRAINED = "model-last"
FINGERPRINT = "fingerprint"
_CHECKPOINT_SECONDS = 300.0
_BAR = "{desc}: step {n_fmt}/{total_fmt} {bar} {elapsed} gone, {remaining} left"


def train(config: Config, output: Path, gpu: int) -> None:
    """Does nothing if `output` already has the result of these settings and files."""
    if not config["training"].get("max_steps"):
        raise InputError(f"{output}: the config sets no training.max_steps; give it a number")
    fingerprint = _fingerprint(config)
    if _is_finished(output, fingerprint):
        print(f"{output}: already trained with these settings and files")
        return
    output.mkdir(parents=True, exist_ok=True)
    nlp = init_nlp(config, use_gpu=gpu)
    checkpoints = Checkpoints(output, fingerprint)
    try:
        _train(nlp, checkpoints, output.name)
    except FloatingPointError as error:
        raise InputError(f"{output}: {error}") from None
    (output / FINGERPRINT).unlink(missing_ok=True)
    shutil.rmtree(output / TRAINED, ignore_errors=True)
    before_to_disk = registry.resolve(nlp.config.interpolate()["training"])["before_to_disk"]
    create_before_to_disk_callback(before_to_disk)(nlp).to_disk(output / TRAINED)
    (output / FINGERPRINT).write_text(fingerprint)
    checkpoints.remove()


def is_trained(config: Config, output: Path) -> bool:
    return _is_finished(output, _fingerprint(config))


def updates(nlp: Language, settings: dict[str, Any], batches: Iterator[Any]) -> Iterator[Any]:
    """One step of spaCy's loop for each batch. Evaluating and stopping are the caller's."""
    steps = train_while_improving(
        nlp,
        settings["optimizer"],
        batches,
        lambda: (0.0, {}),
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        patience=0,
        max_steps=0,
        eval_frequency=sys.maxsize,
        exclude=settings["frozen_components"],
        annotating_components=settings["annotating_components"],
        before_update=settings["before_update"],
    )
    for _, info, _ in steps:
        for name, loss in info["losses"].items():
            if not math.isfinite(loss):
                raise FloatingPointError(f"the loss of {name} is {loss}; lower the learning rate")
        yield info


def _train(nlp: Language, checkpoints: Checkpoints, name: str) -> None:
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    train_set, dev_set = resolve_dot_names(
        config, [settings["train_corpus"], settings["dev_corpus"]]
    )
    evaluate = create_evaluation_callback(nlp, dev_set, settings["score_weights"])
    fix_random_seed(settings["seed"])
    if done := checkpoints.restore(nlp, settings["optimizer"]):
        print(f"Resuming from step {done}")
    # As in `spacy train`, steps count from 0 and `max_steps` is the last.
    last = settings["max_steps"]
    # The batches that were done are drawn again, so that the rest come in the same order.
    batches = create_train_batches(nlp, train_set, settings["batcher"], settings["max_epochs"])
    # The logger wants a loss from every component that it sees.
    with nlp.select_pipes(disable=settings["frozen_components"]):
        log, finish_log = settings["logger"](nlp, sys.stdout, sys.stderr)
    saved_at = time.monotonic()
    with _progress(name, done, last) as progress:
        for step, info in enumerate(updates(nlp, settings, islice(batches, done, last + 1)), done):
            progress.update(step - progress.n)
            if step == last or (step and step % settings["eval_frequency"] == 0):
                info["score"], info["other_scores"] = evaluate()
                update_meta(settings, nlp, info)
                with tqdm.external_write_mode():
                    log(info | {"step": step})
                info["losses"].clear()
            if step < last and time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                checkpoints.save(nlp, settings["optimizer"], step + 1)
                saved_at = time.monotonic()
    finish_log()


def _progress(name: str, done: int, total: int) -> Any:
    interval = 0.5 if sys.stderr.isatty() else 60  # A log file gets a line a minute.
    return tqdm(
        desc=name,
        initial=done,
        total=total,
        bar_format=_BAR,
        smoothing=0.02,
        mininterval=interval,
        maxinterval=2 * interval,
    )


def _is_finished(output: Path, fingerprint: str) -> bool:
    return (output / TRAINED).is_dir() and has_fingerprint(output, fingerprint)


def has_fingerprint(output: Path, fingerprint: str) -> bool:
    record = output / FINGERPRINT
    return record.exists() and record.read_text() == fingerprint


def _fingerprint(config: Config) -> str:
    return fingerprint_of(config.to_str(interpolate=False), config["paths"].values())


def fingerprint_of(settings: str, paths: Iterable[str | None]) -> str:
    """Of the settings, and of the contents of every file under the paths."""
    digest = hashlib.sha256(settings.encode())
    for path in map(Path, filter(None, paths)):
        for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
            with file.open("rb") as stream:
                while block := stream.read(1 << 20):
                    digest.update(block)
    return digest.hexdigest()
