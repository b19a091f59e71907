"""The settings of batched training. docs/distillation.md explains them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy_tgif.training.distillation.corpus import Augmenter


class Options(NamedTuple):
    words: int
    mean_sentences: float
    min_label_count: int
    silver_ratio: float
    language_power: float
    recasing: dict[str, float]
    other_conventions: Sequence[str]
    augmenter: Augmenter | None
    trimming: dict[str, Any] | None
    narrow_to: int | None
    narrow_within: float
    taught_ratio: float
    resampling: dict[str, Any] | None
    max_seconds: float | None
