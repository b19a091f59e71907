"""Which runs of sentences go into each batch."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from spacy_tgif.training.distillation.corpus import Corpus
from spacy_tgif.training.distillation.table import Table


def file_shares(corpus: Corpus, *, silver_ratio: float, language_power: float) -> dict[int, float]:
    """Each training file's share of the words that are read.

    A language's share follows its words to the power `language_power`, which below 1 favours the
    small ones. Silver files give `silver_ratio` words for each gold one.
    """
    sentences = corpus.table.sentences
    words = np.bincount(sentences["file"], sentences["length"])
    shares = np.zeros(len(words))
    for language in corpus.inventories:
        own = corpus.indices("gold", language)
        shares[own] = words[own] * words[own].sum() ** (language_power - 1)
    if silver := corpus.indices("silver"):
        shares[silver] = silver_ratio * shares.sum() * words[silver] / words[silver].sum()
    return {file: share / shares.sum() for file, share in enumerate(shares.tolist()) if share}


def draw_passages(
    table: Table,
    shares: Mapping[int, float],
    *,
    words: int,
    mean_sentences: float,
    random: np.random.Generator,
) -> Iterator[list[range]]:
    """Endless batches of about `words` words. A passage is a range of the table's sentences."""
    lengths = np.append(0, table.sentences["length"].cumsum()).tolist()
    streams = {file: _shuffled(table, file, mean_sentences, random) for file in shares}
    owed = dict.fromkeys(shares, 0.0)
    while True:
        batch = []
        for file, share in shares.items():
            owed[file] += share * words
            while owed[file] > 0:
                batch.append(passage := next(streams[file]))
                owed[file] -= lengths[passage.stop] - lengths[passage.start]
        if batch:
            yield batch


def paragraphs_of(table: Table, file: int) -> list[range]:
    return _cut(table, file, 0.0, np.random.default_rng(0))


def _shuffled(
    table: Table, file: int, mean_sentences: float, random: np.random.Generator
) -> Iterator[range]:
    while True:
        passages = _cut(table, file, 1 / mean_sentences, random)
        yield from (passages[index] for index in random.permutation(len(passages)))


def _cut(table: Table, file: int, chance: float, random: np.random.Generator) -> list[range]:
    """Cuts at every paragraph, and before any other sentence by `chance`."""
    own = np.flatnonzero(table.sentences["file"] == file)
    starts = own[table.sentences["starts_paragraph"][own] | (random.random(len(own)) < chance)]
    return [range(*bounds) for bounds in pairwise([*starts.tolist(), int(own[-1]) + 1])]
