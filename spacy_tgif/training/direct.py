"""The parser stage's steps in torch alone, so that a GPU need not wait for Docs.

They give the gradients of `nlp.update`, but make no Doc, and can learn from a teacher's scores.
"""

import gc
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from typing import Any

import torch
from spacy.language import Language
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import ModuleShim, shim_of
from spacy_tgif.models.torch import imitation
from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, choice_loss, edge_loss
from spacy_tgif.models.torch.pretrained_encoder import Reading
from spacy_tgif.models.torch.word_encoder import WordEncoder
from spacy_tgif.pipeline.parser.tree_graph import TreeGraph
from spacy_tgif.pipeline.shipped import load_parser_stage
from spacy_tgif.training.data.corpus import Passages
from spacy_tgif.training.data.lessons import TAGGERS, Lesson, LessonMaker

_ENCODER, _SENTER, _PARSER = "transformer", "tgif_senter", "tgif_parser"
_CPU_GROUP_WORDS, _GPU_GROUP_WORDS = 256, 4096


def is_direct(nlp: Language) -> bool:
    return nlp.config.get("direct", {}).get("workers") is not None


def direct_steps(
    nlp: Language, settings: dict[str, Any], train_set: Any, done: int
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each step's number of words, and what spaCy's loop would say of it."""
    config = nlp.config.interpolate()
    student = Network(nlp)
    if not isinstance(train_set, Passages) or train_set.level != "words":
        raise InputError("[direct] needs spacy_tgif.Passages.v1 at the level words; set it so")
    if settings["max_epochs"] >= 0 or settings["frozen_components"]:
        raise InputError("[direct] trains all components for max_steps; leave out other limits")
    teacher = _teacher(config["paths"].get("teacher"))
    make = lesson_maker([student, *filter(None, [teacher])], config["direct"]["word_dropout"])
    train_set.read()  # Once, before the workers fork.
    lessons = _Lessons(train_set, settings["batcher"], make, f"{settings['seed']} {done}")
    workers, losses = config["direct"]["workers"], dict[str, float]()
    for lesson in DataLoader(lessons, None, num_workers=workers, collate_fn=_unchanged):
        settings["before_update"](nlp, {})
        own = lesson_losses(lesson, student, teacher)
        torch.stack(list(own.values())).sum().backward()
        for name, shim in student.shims.items():
            shim.finish_update(settings["optimizer"])
            losses[name] = losses.get(name, 0.0) + (own[name].item() if name in own else 0.0)
        settings["optimizer"].step_schedules()
        yield len(lesson.follows), {"losses": losses, "epoch": 0}


class Network:
    """A parser stage's torch modules."""

    def __init__(self, nlp: Language, *, learns: bool = True) -> None:
        self.components: dict[str, Any] = {
            name: own for name, own in nlp.pipeline if hasattr(own, "model")
        }
        self.shims: dict[str, ModuleShim] = {
            name: shim_of(own.model) for name, own in self.components.items() if own.model.shims
        }
        self.learns = learns
        if not (
            self.components.keys() - TAGGERS == {_ENCODER, _SENTER, _PARSER}
            and self.shims.keys() == self.components.keys()
            and isinstance(self.shims[_ENCODER].module, WordEncoder)
            and self.components[_PARSER].method == "tree-graph"
        ):
            raise InputError(
                "[direct] serves the components of configs/parser.cfg with the method tree-graph; "
                "for any others, set direct.workers to null and name no teacher"
            )

    @property
    def device(self) -> torch.device:
        return self.shims[_ENCODER].device

    def scores(self, readings: list[Reading], groups: list[list[Tensor]]) -> dict[str, Any]:
        """Return each classifier's logits for all words, and the parser's for each group."""
        modules = {name: shim.module for name, shim in self.shims.items()}
        for module in (own for own in modules.values() if own.training != self.learns):
            module.train(self.learns)
        encoder = modules.pop(_ENCODER)
        with torch.set_grad_enabled(self.learns):
            vectors = encoder.read(readings, (encoder.width,), at_once=True)
            heard = {name: self._heard(vectors, name) for name in modules}
            scores = {
                name: modules[name].logits(heard[name]) for name in modules if name != _PARSER
            }
            words = heard[_PARSER].index_select
            scores[_PARSER] = [
                modules[_PARSER].score_padded(words(0, rows.flatten()).view(*rows.shape, -1), sizes)
                for rows, sizes, *_ in groups
            ]
        return scores

    def _heard(self, vectors: Tensor, name: str) -> Tensor:
        """The same values, whose gradients have the factor of the component's listener."""
        factor = self.components[name].model.layers[0].attrs["grad_factor"]
        return vectors if factor == 1 else torch.lerp(vectors.detach(), vectors, factor)


def lesson_maker(networks: list[Network], word_dropout: float) -> LessonMaker:
    encoders = [network.shims[_ENCODER].module for network in networks]
    components, is_on_cpu = networks[0].components, networks[0].device.type == "cpu"
    parser = components[_PARSER].current_method()
    assert isinstance(parser, TreeGraph)
    return LessonMaker(
        [(own.word_pieces, own.window, own.stride) for own in encoders],
        {
            name: {label: column for column, label in enumerate(components[name].labels)}
            for name in components.keys() & TAGGERS
        },
        parser,
        word_dropout,
        _CPU_GROUP_WORDS if is_on_cpu else _GPU_GROUP_WORDS,
    )


def lesson_losses(lesson: Lesson, student: Network, teacher: Network | None) -> dict[str, Tensor]:
    """Return each component's loss on the gold answers, plus that on the teacher's scores."""
    tensor = partial(torch.as_tensor, device=student.device)
    groups = [[*map(tensor, (own.rows, own.lengths, *own.edges))] for own in lesson.groups]
    answers = {name: tensor(own) for name, own in lesson.answers.items()}
    starts, follows = answers.pop(_SENTER), tensor(lesson.follows)
    theirs = teacher.scores(lesson.readings[1], groups) if teacher else {}
    scores = student.scores(lesson.readings[0], groups)
    graph_only = student.components[_PARSER].decoding.graph_only
    losses = {name: choice_loss(scores[name], answers[name]) for name in sorted(answers)}
    losses[_SENTER] = functional.binary_cross_entropy_with_logits(
        scores[_SENTER], starts.float(), follows & (starts != UNKNOWN_LABEL), reduction="sum"
    )
    pairs = zip(scores[_PARSER], groups, strict=True)
    graphs = [edge_loss(own, *edges, graph_only=graph_only) for own, (_, _, *edges) in pairs]
    if teacher:
        for name in answers.keys() & theirs.keys():
            losses[name] += imitation.choice_imitation(scores[name], theirs[name]).sum()
        imitated = imitation.answer_imitation(scores[_SENTER], theirs[_SENTER])
        losses[_SENTER] += (imitated * follows).sum()
        graphs += map(imitation.graph_imitation, scores[_PARSER], theirs[_PARSER])
    return losses | {_PARSER: torch.stack(graphs).sum()}


def _teacher(name: str | None) -> Network | None:
    if not name:
        return None
    teacher = Network(load_parser_stage(name), learns=False)
    for layer in list(teacher.shims[_ENCODER].module.modules()):
        if hasattr(layer, "merge"):  # An adapter, which then costs no time.
            layer.merge()
    return teacher


@dataclass
class _Lessons(IterableDataset[Lesson]):
    """Endless. Each worker shuffles the whole corpus in its own way."""

    corpus: Passages
    batcher: Callable[[Any], Iterator[Any]]
    make: LessonMaker
    seed: str

    def __iter__(self) -> Iterator[Lesson]:
        if worker := get_worker_info():
            gc.freeze()  # Or each collection would go through the corpus, and copy its pages.
        random.seed(f"{self.seed} {worker and worker.id}")
        epochs = (self.corpus.drawn() for _ in count())
        return map(self.make, self.batcher(chain.from_iterable(epochs)))


def _unchanged(lesson: Any) -> Any:
    """Arrays reach the trainer sooner than tensors, each of which would get shared memory."""
    return lesson
