"""`spacy train`, with progress, checkpoints to resume from, and a stop on a non-finite loss."""

import math
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from spacy.language import DEFAULT_CONFIG, Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_before_to_disk_callback,
    create_evaluation_callback,
    train_while_improving,
    update_meta,
)
from spacy.util import fix_random_seed, registry, resolve_dot_names
from thinc.api import Config, Model
from tqdm import tqdm

from spacy_tgif.errors import InputError
from spacy_tgif.files.replacing import replacing
from spacy_tgif.training.checkpoints import Checkpoints, Position
from spacy_tgif.training.direct import direct_steps, is_direct
from spacy_tgif.training.fingerprints import Fingerprint
from spacy_tgif.training.history import History

TRAINED, BEST = "model-last", "model-best"
_BAR = "{desc}: step {n_fmt}/{total_fmt} {bar} {elapsed} gone, {remaining} left"


def train(config: Config, output: Path, gpu: int, *, force: bool = False) -> None:
    """Train a stage into `output`, unless it has the result of these settings and files."""
    fingerprint = Fingerprint.of_config(config)
    checkpoints = Checkpoints(output, fingerprint.digest)
    if not force and not checkpoints.latest and is_trained(config, output):
        print(f"{output}: already trained with these settings and files")
        return
    if force:
        checkpoints.remove()
    elif changes := fingerprint.changes(output):
        print(f"{output}: training from the start, since {changes}")
    output.mkdir(parents=True, exist_ok=True)
    fingerprint.record_start(output)
    nlp = checkpoints.open(config["paths"]) or init_nlp(config, use_gpu=gpu)
    nlp.meta["training"] = {"files": fingerprint.files}
    try:
        _train(nlp, checkpoints, output)
    except FloatingPointError as error:
        raise InputError(f"{output}: {error}") from None
    with fingerprint.finishing(output):
        _save(nlp, output / TRAINED)
        checkpoints.keep_best(output / BEST)
    checkpoints.remove()
    History(output).draw()


def is_trained(config: Config, output: Path) -> bool:
    return (output / TRAINED).is_dir() and Fingerprint.of_config(config).is_finished(output)


def read_training(nlp: Language) -> tuple[dict[str, Any], Any, Any]:
    """Return the config's [training] section with its functions, and its train and dev sets."""
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    if not isinstance(settings["max_steps"], int) or settings["max_steps"] < 1:
        raise InputError(f"training.max_steps is {settings['max_steps']}; give a number above 0")
    models = (getattr(component, "model", None) for _, component in nlp.pipeline)
    layers = (layer for model in models if isinstance(model, Model) for layer in model.walk())
    is_changed = settings["dropout"] != DEFAULT_CONFIG["training"]["dropout"]
    if is_changed and not any("dropout_rate" in layer.attrs for layer in layers):
        raise InputError(
            "training.dropout can have no effect, since it reaches only spaCy's own layers; "
            "set the dropout of a component's model instead"
        )
    names = [settings["train_corpus"], settings["dev_corpus"]]
    train_set, dev_set = resolve_dot_names(config, names)
    return settings, train_set, dev_set


def updates(
    nlp: Language, settings: dict[str, Any], train_set: Any, position: Position
) -> Iterator[dict[str, Any]]:
    """Take the steps after `position`, and advance that. The caller evaluates."""
    given = settings["before_update"] or (lambda *_: None)
    settings = settings | {
        "before_update": lambda _, now: given(nlp, now | {"step": position.steps})
    }
    if is_direct(nlp):
        steps = direct_steps(nlp, settings, train_set, position.steps)
    elif nlp.config["paths"].get("teacher"):
        raise InputError("paths.teacher needs the direct steps; set direct.workers to 0 or more")
    else:
        steps = _spacy_steps(nlp, settings, train_set, position)
    for words, info in steps:
        for name, loss in info["losses"].items():
            if not math.isfinite(loss):
                raise FloatingPointError(f"the loss of {name} is {loss}; lower the learning rate")
        info["step"] = position.steps
        position.steps += 1
        position.words += words
        yield info


def _spacy_steps(
    nlp: Language, settings: dict[str, Any], train_set: Any, position: Position
) -> Iterator[tuple[int, dict[str, Any]]]:
    steps = train_while_improving(
        nlp,
        settings["optimizer"],
        _batches(nlp, settings, train_set, position),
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
    return ((sum(map(len, batch)), info) for batch, info, _ in steps)


def _batches(
    nlp: Language, settings: dict[str, Any], train_set: Any, position: Position
) -> Iterator[tuple[int, Any]]:
    """Each epoch has a seed of its own, so a resumed run makes only the last one's batches again.

    The reader is still called for the earlier epochs, since it may go on from where it stopped.
    """
    epochs = settings["max_epochs"]
    for epoch in range(epochs) if epochs > 0 else count():
        random.seed(f"{settings['seed']} {epoch}")
        examples: Iterable[Any] = train_set(nlp)
        if epoch < position.epoch:
            continue
        if epochs >= 0:  # As in `spacy train`, only -1 leaves the order to the reader.
            examples = list(examples)
            random.shuffle(examples)
        for batch in islice(settings["batcher"](examples), position.batches, None):
            position.batches += 1
            yield epoch, batch
        if not position.batches:
            raise InputError("the training corpus is empty; correct paths.train")
        position.epoch, position.batches = epoch + 1, 0


def _train(nlp: Language, checkpoints: Checkpoints, output: Path) -> None:
    settings, train_set, dev_set = read_training(nlp)
    evaluate = create_evaluation_callback(nlp, dev_set, settings["score_weights"])
    fix_random_seed(settings["seed"])
    position, history = checkpoints.restore(nlp, settings["optimizer"]), History(output)
    history.forget(position.steps)
    # The logger wants a loss from every component that it sees.
    with nlp.select_pipes(disable=settings["frozen_components"]):
        log, finish_log = settings["logger"](nlp, sys.stdout, sys.stderr)

    def score(info: dict[str, Any]) -> None:
        info["score"], info["other_scores"] = evaluate()
        update_meta(settings, nlp, info)
        with tqdm.external_write_mode():
            log(info)
        nlp.meta["training"].update(steps=info["step"], words=position.words)
        if history.add(info["step"], info["losses"], info["other_scores"], info["score"]):
            _save(nlp, checkpoints.best)
        info["losses"].clear()

    last, patience = settings["max_steps"], settings["patience"] or math.inf
    info: dict[str, Any] = {}
    saving = checkpoints.saving(nlp, settings["optimizer"], position, history)
    with _progress(output.name, position.steps, last) as progress, saving as save_if_due:
        # As in `spacy train`, steps count from 0 and `max_steps` is the last.
        for info in updates(nlp, settings, train_set, position):
            step = info["step"]
            progress.update(step - progress.n)
            if step and step % settings["eval_frequency"] == 0:
                score(info)
            if step == last or (history.rows and step - history.best_step >= patience):
                break
            save_if_due()
        if info.get("losses"):
            score(info)
    nlp.meta["training"].update(steps=position.steps - 1, words=position.words)
    finish_log()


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
