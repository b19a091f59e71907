"""What the trainable components share."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Config, Model, Optimizer, to_numpy

from spacy_tgif.pipeline.stored_files import require_cfg

DEFAULTS = Config().from_disk(Path(__file__).with_name("defaults.cfg"))

Scorer = Callable[..., dict[str, Any]]
GetExamples = Callable[[], Iterable[Example]]


class Component(TrainablePipe):
    """Whatever a component learns besides weights goes in `cfg`, which spaCy saves as JSON."""

    def __init__(
        self, vocab: Vocab, model: Model[Any, Any], name: str, scorer: Scorer | None
    ) -> None:
        super().__init__(vocab, model, name)
        self.scorer = scorer

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = 128, **options: Any
    ) -> Iterator[Doc]:
        """`options` come from `nlp.pipe`'s `component_cfg`, and go to `_process`."""
        for docs in minibatch(stream, batch_size):
            try:
                yield from self._process(docs, **options)
            except Exception as error:  # The pipeline's handler decides; by default it raises.
                self.get_error_handler()(self.name, self, docs, error)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if "cfg" not in exclude:
            require_cfg(Path(path))
        return super().from_disk(path, exclude=exclude)

    def _process(self, docs: list[Doc]) -> list[Doc]:
        self.set_annotations(docs, self.predict(docs))
        return docs

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """`drop` is not used: dropout is a setting of each architecture."""
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if any(len(example.predicted) for example in examples):
            loss = self._learn(examples)
            if not math.isfinite(loss):
                raise FloatingPointError(
                    f"the loss of {self.name} is {loss}; lower the learning rate"
                )
            losses[self.name] += loss
            if sgd:
                self.finish_update(sgd)
        return losses

    def _learn(self, examples: list[Example]) -> float:
        """Accumulate gradients, and return the loss."""
        raise NotImplementedError


class BinaryComponent(Component):
    """A component whose model answers yes or no for each item of a sequence."""

    def _logits(self, inputs: Sequence[Any]) -> list[NDArray[np.float32]]:
        return [to_numpy(logits) for logits in self.model.predict(inputs)] if inputs else []

    def _learn_answers(self, inputs: Sequence[Any], answers: Sequence[Any]) -> float:
        """An answer is 1 or 0, or NaN where there is nothing to learn."""
        if not inputs:
            return 0.0
        outputs, backprop = self.model.begin_update(inputs)
        loss, gradients = 0.0, []
        for output, answer in zip(outputs, answers, strict=True):
            logits, gold = to_numpy(output), np.asarray(answer, dtype="f")
            known, gold = ~np.isnan(gold), np.nan_to_num(gold)
            with np.errstate(invalid="ignore"):  # `update` reports a loss that is not a number.
                softplus = np.logaddexp(0, logits)
            loss += float(((softplus - gold * logits) * known).sum())
            gradients.append(self.model.ops.asarray((np.exp(logits - softplus) - gold) * known))
        backprop(gradients)
        return loss


class RebuildingComponent(BinaryComponent):
    """A component that changes the Tokens, and whose `_process` so hands on new Docs."""

    def __call__(self, doc: Doc) -> Doc:
        return self._process([doc])[0]
