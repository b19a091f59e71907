"""Training batches that need little padding."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.util import registry

_BATCHES_PER_POOL = 24
_LENGTHS_PER_BATCH = 3


@registry.batchers("spacy_tgif.batch_by_length.v1")
def create_batcher(words: int) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Make batches of about `words` words.

    Each joins a few groups of similar length: one length alone would bias every step.
    """
    return partial(_batches, words=words)


def _batches(examples: Iterable[Example], words: int) -> Iterator[list[Example]]:
    for pool in _runs(examples, words * _BATCHES_PER_POOL):
        groups = list(_runs(sorted(pool, key=len), words / _LENGTHS_PER_BATCH))
        random.shuffle(groups)
        count = max(1, round(len(groups) / _LENGTHS_PER_BATCH))
        for first in range(count):
            yield [example for group in groups[first::count] for example in group]


def _runs(examples: Iterable[Example], words: float) -> Iterator[list[Example]]:
    run: list[Example] = []
    total = 0
    for example in examples:
        if run and total + len(example) / 2 > words:
            yield run
            run, total = [], 0
        run.append(example)
        total += len(example)
    if run:
        yield run
