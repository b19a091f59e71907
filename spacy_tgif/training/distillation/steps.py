"""The loop of batched training."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.util import registry

from spacy_tgif.training.checkpoints import Checkpoints
from spacy_tgif.training.distillation.lessons import Lesson, Lessons
from spacy_tgif.training.distillation.network import Network
from spacy_tgif.training.distillation.options import Options
from spacy_tgif.training.encoders.narrowing import narrow_encoders
from spacy_tgif.training.history import History

_NARROWING_CUTS = 3
_NARROWING_WORDS = 16_000


def take_steps(
    nlp: Language, lessons: Lessons, options: Options, checkpoints: Checkpoints, history: History
) -> None:
    """Each step learns from one batch of each stream. meta.json gets a record of the run."""
    settings = registry.resolve(nlp.config.interpolate()["training"])
    optimizer, steps = settings["optimizer"], settings["max_steps"]
    done = checkpoints.restore(nlp, optimizer)
    history.forget(done + 1)
    network, streams = Network(nlp).train(), lessons.streams()
    narrowings = _narrowings(network, options, done / steps)
    record, losses = nlp.meta.setdefault("training", {"steps": 0, "words": 0}), []
    with checkpoints.saving(nlp, optimizer, steps, history) as save_if_due:
        for step in _schedule(optimizer, done, steps, options.max_seconds or math.inf):
            while narrowings and step / steps >= narrowings[0][0]:
                narrow_encoders(nlp, lessons.sample(_NARROWING_WORDS), narrowings.pop(0)[1])
                optimizer.forget(network.train().parts["transformer"])
            for batch, answers in map(next, streams):
                loss = network.loss(batch, answers)
                loss.backward()
                losses.append(loss.detach() * (len(streams) / options.words))
                record["words"] += len(batch.cells)
            for module in network.parts.values():
                optimizer.step_module(module)
                module.zero_grad()
            record["steps"] += 1
            if record["steps"] % settings["eval_frequency"] == 0 or step == steps:
                record["dev"] = _scores(network.eval(), lessons.dev())
                network.train()
                _report(step, torch.stack(losses).mean().item(), record["dev"], history)
                losses.clear()
            save_if_due(step)
    network.eval()


def _report(step: int, loss: float, scores: dict[str, float], history: History) -> None:
    if not math.isfinite(loss):
        raise FloatingPointError(f"the loss at step {step} is {loss}; lower the learning rate")
    history.add(step, {"all": loss}, scores, scores["las"])
    figures = ", ".join(f"{name} {100 * value:.2f}" for name, value in scores.items())
    print(f"Step {step}: loss {loss:.3f}, {figures}")


def _schedule(optimizer: Any, done: int, steps: int, seconds: float) -> Iterator[int]:
    """The numbers of the steps after `done`. Some are skipped if that is needed to end in time."""
    step, start = done, time.monotonic()
    while (step := step + 1) <= steps:
        due = done + (steps - done) * min((time.monotonic() - start) / seconds, 1)
        if step >= int(due):
            yield step
        optimizer.step_schedules()


def _narrowings(network: Network, options: Options, done: float) -> list[tuple[float, int]]:
    """When to narrow the feed-forward layers after the share `done`, and to how many units."""
    if not options.narrow_to:
        return []
    shares = np.linspace(0, options.narrow_within, _NARROWING_CUTS + 1).tolist()
    times = [share for share in shares if share > done]
    now = network.parts["transformer"].pretrained.config.intermediate_size
    widths = np.geomspace(now, options.narrow_to, len(times) + 1)[1:].round().astype(int)
    return list(zip(times, widths.tolist(), strict=True))


def _scores(network: Network, dev: Iterable[Lesson]) -> dict[str, float]:
    """Means over the files, from gold words and sentences and with no decoding: a rough guide."""
    accuracies = defaultdict(list)
    for batch, gold in dev:
        guesses = network.answers(batch).choices
        names = ("basic arcs", "basic", *network.taggers)
        right = {name: guesses[name].argmax(dim=1) == gold.choices[name] for name in names}
        right["uas"] = right.pop("basic arcs")
        right["las"] = right["uas"] & right.pop("basic")
        for name, is_right in right.items():
            accuracies[name].append(is_right.float().mean().item())
    return {name: float(np.mean(own)) for name, own in accuracies.items()}
