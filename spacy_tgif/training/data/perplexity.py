"""Noise filtered out of crawled text, by an n-gram model of clean text (Turku, section 4.2)."""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import regex
from nltk.lm import Vocabulary, WittenBellInterpolated
from nltk.util import everygrams

from spacy_tgif.errors import InputError
from spacy_tgif.files.replacing import replacing
from spacy_tgif.training.data.plain_text import read_text

_ORDER = 5
_CLEAN_WORDS = 500_000  # The counts take about 0.7 GB for this many.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|\w+|\S")
_START = "<s>"


def filter_text(text: str, clean_text: str, output: Path) -> tuple[int, int]:
    """Keep the documents whose perplexity is at most the mean. Returns how many, of how many."""
    model = NgramModel(read_text(clean_text), clean_text)
    perplexities = [model.perplexity(document) for document in read_text(text)]
    if not perplexities:
        raise InputError(f"{text}: no text is in here; give a file or a folder that has some")
    mean = statistics.mean(perplexities)
    output.parent.mkdir(parents=True, exist_ok=True)
    # `text` may be an earlier result.
    with replacing(output) as partial, partial.open("w", encoding="utf-8") as file:
        scored = zip(read_text(text), perplexities, strict=True)
        file.writelines(document + "\n" for document, own in scored if own <= mean)
    return sum(own <= mean for own in perplexities), len(perplexities)


class NgramModel:
    def __init__(self, documents: Iterable[str], name: str) -> None:
        lines = list(_first_lines(documents))
        vocabulary = Vocabulary((word for line in lines for word in line), unk_cutoff=2)
        self._rare_words = sum(count == 1 for count in vocabulary.counts.values())
        if not self._rare_words:
            raise InputError(f"{name}: too little different text; give some thousands of words")
        self._model = WittenBellInterpolated(_ORDER, vocabulary=vocabulary)
        self._model.fit(everygrams(line, max_len=_ORDER) for line in lines)
        self._score = lru_cache(maxsize=1 << 20)(self._model.unmasked_score)

    def perplexity(self, document: str) -> float:
        words = self._model.vocab.lookup(_words(document))
        total = 0.0
        for index, word in islice(enumerate(words), 1, None):
            chance = self._score(word, self._seen(words[max(0, index + 1 - _ORDER) : index]))
            # The unknown word stands for many, or gibberish would be the likeliest text of all.
            is_rare = word == self._model.vocab.unk_label
            total -= math.log(chance / self._rare_words if is_rare else chance)
        return math.exp(total / max(len(words) - 1, 1))

    def _seen(self, context: tuple[str, ...]) -> tuple[str, ...]:
        """NLTK would back off too, but would keep an entry for every context that it was asked."""
        while context and context not in self._model.counts[len(context) + 1]:
            context = context[1:]
        return context


def _first_lines(documents: Iterable[str]) -> Iterator[Sequence[str]]:
    count = 0
    for line in map(_words, documents):
        yield line
        if (count := count + len(line)) >= _CLEAN_WORDS:
            return


def _words(document: str) -> list[str]:
    return [_START, *_WORD.findall(document.lower())]
