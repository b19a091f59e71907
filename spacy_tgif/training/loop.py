"""`spacy train`, with progress, checkpoints to resume from, and a stop on a non-finite loss."""

import math
import sys
from collections.abc import Iterator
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
from spacy_tgif.text.replacing import replacing
from spacy_tgif.training.checkpoints import Checkpoints
from spacy_tgif.training.fingerprints import Fingerprint
from spacy_tgif.training.history import History

TRAINED, BEST = "model-last", "model-best"
_BAR = "{desc}: step {n_fmt}/{total_fmt} {bar} {elapsed} gone, {remaining} left"


def train(config: Config, output: Path, gpu: int, *, force: bool = False) -> None:
    """Train a stage into `output`, unless it has the result of these settings and files.

    A config's [trainer] section may name a function to use in place of this module's loop. It is
    called with the config, `output` and `gpu`, and returns the trained pipeline.
    """
    fingerprint = Fingerprint.of_config(config)
    checkpoints = Checkpoints(output, fingerprint.digest)
    if not force and not checkpoints.latest and _is_finished(output, fingerprint):
        print(f"{output}: already trained with these settings and files")
        return
    if force:
        checkpoints.remove()
    elif changes := fingerprint.changes(output):
        print(f"{output}: training from the start, since {changes}")
    output.mkdir(parents=True, exist_ok=True)
    fingerprint.record_start(output)
    try:
        if "trainer" in config:
            if not checkpoints.latest:
                History(output).forget(0)
            trainer = registry.resolve({"trainer": config.interpolate()["trainer"]})["trainer"]
            nlp = trainer(config, output, gpu)
        else:
            nlp = _train(init_nlp(config, use_gpu=gpu), checkpoints, output)
    except FloatingPointError as error:
        raise InputError(f"{output}: {error}") from None
    with fingerprint.finishing(output):
        _save(nlp, output / TRAINED)
        checkpoints.keep_best(output / BEST)
    checkpoints.remove()
    History(output).draw()


def is_trained(config: Config, output: Path) -> bool:
    return _is_finished(output, Fingerprint.of_config(config))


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


def _train(nlp: Language, checkpoints: Checkpoints, output: Path) -> Language:
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    train_set, dev_set = resolve_dot_names(
        config, [settings["train_corpus"], settings["dev_corpus"]]
    )
    evaluate = create_evaluation_callback(nlp, dev_set, settings["score_weights"])
    fix_random_seed(settings["seed"])
    done = checkpoints.restore(nlp, settings["optimizer"])
    history = History(output)
    history.forget(done)
    # As in `spacy train`, steps count from 0 and `max_steps` is the last.
    if not (last := settings["max_steps"]):
        raise InputError(f"{output}: the config sets no training.max_steps; give it a number")
    # The batches that were done are drawn again, so that the rest come in the same order.
    batches = create_train_batches(nlp, train_set, settings["batcher"], settings["max_epochs"])
    # The logger wants a loss from every component that it sees.
    with nlp.select_pipes(disable=settings["frozen_components"]):
        log, finish_log = settings["logger"](nlp, sys.stdout, sys.stderr)
    saving = checkpoints.saving(nlp, settings["optimizer"], last + 1, history)
    with _progress(output.name, done, last) as progress, saving as save_if_due:
        for step, info in enumerate(updates(nlp, settings, islice(batches, done, last + 1)), done):
            progress.update(step - progress.n)
            if step == last or (step and step % settings["eval_frequency"] == 0):
                info["score"], info["other_scores"] = evaluate()
                update_meta(settings, nlp, info)
                with tqdm.external_write_mode():
                    log(info | {"step": step})
                if history.add(step, info["losses"], info["other_scores"], info["score"]):
                    _save(nlp, checkpoints.best)
                info["losses"].clear()
            save_if_due(step + 1)
    finish_log()
    return nlp


def _save(nlp: Language, folder: Path) -> None:
    before_to_disk = registry.resolve(nlp.config.interpolate()["training"])["before_to_disk"]
    with replacing(folder) as partial:
        create_before_to_disk_callback(before_to_disk)(nlp).to_disk(partial)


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


def _is_finished(output: Path, fingerprint: Fingerprint) -> bool:
    return (output / TRAINED).is_dir() and fingerprint.is_finished(output)
