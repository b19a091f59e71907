"""Endless streams of batches with their answers, from the corpus or from a mentor."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.util import load_model
from thinc.api import get_torch_default_device
from torch.utils.data import DataLoader, IterableDataset

from spacy_tgif.errors import InputError
from spacy_tgif.training.distillation.batches import Answers, Batch, BatchMaker
from spacy_tgif.training.distillation.corpus import Corpus
from spacy_tgif.training.distillation.labels import Labels
from spacy_tgif.training.distillation.network import Network, encoder_shim
from spacy_tgif.training.distillation.options import Options
from spacy_tgif.training.distillation.passages import draw_passages, file_shares, paragraphs_of
from spacy_tgif.training.distillation.resampling import Resampler
from spacy_tgif.training.encoders.trimming import set_token_types

Lesson = tuple[Batch, Answers]


class Lessons:
    """The files of `other_conventions` must not teach their conventions.

    So a model without a mentor reads each under a token type of its own, which nothing has
    when it parses. A student learns only its mentor's answers for them.
    """

    def __init__(
        self,
        nlp: Language,
        corpus: Corpus,
        labels: Labels,
        options: Options,
        *,
        mentor: str | None,
        masked_lm: str | None,
    ) -> None:
        self._nlp, self._corpus, self._options = nlp, corpus, options
        self._device = get_torch_default_device()
        self._shares = file_shares(
            corpus, silver_ratio=options.silver_ratio, language_power=options.language_power
        )
        self._conventions = [self._convention(file.path) for file in corpus.files]
        self._mentor, self._masked_lm = mentor, masked_lm
        shim = encoder_shim(nlp)
        if not mentor and any(self._conventions):
            types = shim.cfg["config"]["type_vocab_size"] = 1 + max(self._conventions)
            set_token_types(shim.module.pretrained, types)
        self._make_batch = BatchMaker(
            corpus.table,
            shim.module,
            labels,
            recasing=options.recasing,
            file_types=None if mentor else self._conventions,
        )

    def streams(self) -> list[Iterator[Lesson]]:
        """One with the files' answers, and for a student another with its mentor's."""
        words = self._options.words
        if not self._mentor:
            return [self._stream(self._shares, words)]
        given = words / (1 + self._options.taught_ratio)
        shares = {file: own for file, own in self._shares.items() if not self._conventions[file]}
        return [self._stream(shares, given), self._taught(words - given, self._mentor)]

    def dev(self) -> Iterator[Lesson]:
        """One for each dev file."""
        for file in self._corpus.indices("dev"):
            yield self._on_device(self._make_batch(paragraphs_of(self._corpus.table, file)))

    def sample(self, words: int) -> list[list[str]]:
        """The forms of some passages."""
        table = self._corpus.table
        starts = np.append(0, table.sentences["length"].cumsum())
        passages = next(self._passages(self._shares, min(words, len(table.words))))
        forms = (table.words["form"][starts[own.start] : starts[own.stop]] for own in passages)
        return [[table.strings[form] for form in own] for own in forms]

    def _taught(self, words: float, mentor: str) -> Iterator[Lesson]:
        batches: Iterator[Batch] = (batch for batch, _ in self._stream(self._shares, words))
        if self._masked_lm:
            settings = {k: v for k, v in (self._options.resampling or {}).items() if k != "name"}
            text = self._make_batch.text.to(self._device)
            batches = map(Resampler(self._masked_lm, text, **settings), batches)
        network = load_mentor(mentor, self._nlp)
        return ((batch, network.answers(batch)) for batch in batches)

    def _convention(self, path: Path) -> int:
        prefixes = enumerate(self._options.other_conventions, start=1)
        return next((number for number, prefix in prefixes if path.name.startswith(prefix)), 0)

    def _passages(self, shares: dict[int, float], words: float) -> Iterator[list[range]]:
        total = sum(shares.values())
        return draw_passages(
            self._corpus.table,
            {file: share / total for file, share in shares.items()},
            words=round(words),
            mean_sentences=self._options.mean_sentences,
            random=_generator(),
        )

    def _stream(self, shares: dict[int, float], words: float) -> Iterator[Lesson]:
        """On a GPU, another process lays out the batches while this one starts the kernels."""
        passages, random = self._passages(shares, words), _generator()
        stream = _Stream(lambda: (self._make_batch(own, random) for own in passages))
        if self._device.type != "cuda":
            return iter(stream)
        loader = DataLoader(
            stream, None, num_workers=1, pin_memory=True, multiprocessing_context="fork"
        )
        return map(self._on_device, loader)

    def _on_device(self, lesson: Lesson) -> Lesson:
        def moved(part: Any) -> Any:
            if isinstance(part, dict):
                return {name: moved(tensor) for name, tensor in part.items()}
            return part.to(self._device, non_blocking=True)

        batch, answers = lesson
        return Batch(*map(moved, batch)), Answers(*map(moved, answers))


class _Stream(IterableDataset[Lesson]):
    def __init__(self, lessons: Callable[[], Iterator[Lesson]]) -> None:
        self._lessons = lessons

    def __iter__(self) -> Iterator[Lesson]:
        return self._lessons()


def load_mentor(path: str, student: Language) -> Network:
    nlp = load_model(path)
    if _outline(nlp) != _outline(student):
        raise InputError(
            f"{path}: the mentor has other components, labels or pieces than its student; train "
            "both on the same files with the same min_label_count, over one vocabulary"
        )
    mentor = Network(nlp).eval()
    encoder = mentor.parts["transformer"]
    if encoder.pretrained.device.type == "cuda":
        encoder.pretrained.half()
        encoder.mixed_precision = False
    return mentor


def _outline(nlp: Language) -> tuple[Any, ...]:
    labels = [list(getattr(component, "labels", ())) for _, component in nlp.pipeline]
    return nlp.pipe_names, labels, encoder_shim(nlp).cfg["config"]["vocab_size"]


def _generator() -> np.random.Generator:
    """One that follows from the run's seed."""
    return np.random.default_rng(np.random.randint(2**31))
