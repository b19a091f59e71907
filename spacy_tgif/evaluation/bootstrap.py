"""Whether two systems differ by more than the choice of test sentences would explain."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.evaluation.metrics import Comparison

_SAMPLES = 10_000
_PERCENTILES = (2.5, 97.5)


class Difference(NamedTuple):
    """Two systems' F1, the second less the first, and the 95% interval of that difference."""

    first: float
    second: float
    difference: float
    low: float
    high: float


def paired_bootstrap(first: Comparison, second: Comparison) -> dict[str, Difference]:
    """Score both on the same samples of gold sentences, which are the same at every run."""
    counts = [each.counts_by_sentence() for each in (first, second)]
    # (system, metric, count, sentence), where the counts are correct, gold and system.
    table = np.array([list(each.values()) for each in counts], dtype=float).swapaxes(2, 3).copy()
    sentences, generator = table.shape[-1], np.random.default_rng(0)
    rows = table.reshape(-1, sentences)
    totals = [
        rows @ np.bincount(generator.integers(sentences, size=sentences), minlength=sentences)
        for _ in range(_SAMPLES)
    ]
    sampled = _f1(np.reshape(totals, (_SAMPLES, *table.shape[:-1])))
    low, high = np.percentile(sampled[:, 1] - sampled[:, 0], _PERCENTILES, axis=0)
    whole = _f1(table.sum(axis=-1))
    figures = np.stack([*whole, whole[1] - whole[0], low, high], axis=1).tolist()
    return {name: Difference(*own) for name, own in zip(counts[0], figures, strict=True)}


def _f1(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    return 2 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1)
