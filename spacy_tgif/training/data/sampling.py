"""Which runs of sentences an epoch has, and how many words it takes from each file."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import Sentence

Passage = Sequence[Sentence]
# In a file that joins the treebanks of several languages, this comment tells them apart.
SOURCE_FILE = "source_file"


@dataclass(frozen=True)
class Drawn:
    """A passage to learn from. `convention` numbers its treebank among those of other ones."""

    passage: Passage
    convention: int
    is_silver: bool

    def __len__(self) -> int:
        return _count_words(self.passage)


class Stream:
    """Endless passages, of which each epoch draws about `words` words."""

    def __init__(self, passages: Iterator[Passage], words: float) -> None:
        self._passages, self._words, self._owed = passages, words, 0.0

    def draw(self) -> Iterator[Passage]:
        self._owed += self._words
        while self._owed > 0:
            passage = next(self._passages)
            self._owed -= _count_words(passage)
            yield passage


def source_of(paragraph: Passage, file: Path) -> str:
    """Return the name of the treebank file that a paragraph of `file` first came from."""
    return paragraph[0].metadata().get(SOURCE_FILE) or file.name


def epoch_sizes(sources: Mapping[str, Sequence[Passage]], power: float) -> dict[str, int]:
    """Return each file's words in an epoch. Its name starts with its language, as in `sv_`.

    A language's share follows its words to the `power`, which below 1 favours the small ones.
    """
    words = {name: sum(map(_count_words, own)) for name, own in sources.items()}
    languages: Counter[str] = Counter()
    for name, count in words.items():
        languages[_language(name)] += count
    if power != 1 and len(languages) == 1:
        raise InputError(
            "language_power can have no effect, since the corpus has one language; leave it out, "
            "or give files named like LANG_NAME-ud-train.conllu"
        )
    shares = {name: own * languages[_language(name)] ** (power - 1) for name, own in words.items()}
    scale = languages.total() / sum(shares.values())
    return {name: max(1, round(share * scale)) for name, share in shares.items()}


def cut_passages(
    paragraphs: Iterable[Passage], *, max_sentences: int, max_words: int
) -> Iterator[Passage]:
    """Cut at random. A sentence that is longer than `max_words` is a passage of its own."""
    for paragraph in paragraphs:
        passage: list[Sentence] = []
        wanted = words = 0
        for sentence in paragraph:
            if passage and (len(passage) == wanted or words + len(sentence.words) > max_words):
                yield passage
                passage = []
            if not passage:
                wanted, words = random.randint(1, max_sentences), 0
            passage.append(sentence)
            words += len(sentence.words)
        yield passage


def reshuffled(cut: Callable[[], Iterable[Passage]]) -> Iterator[Passage]:
    while True:
        passages = list(cut())
        random.shuffle(passages)
        yield from passages


def _language(name: str) -> str:
    return name.partition("_")[0]


def _count_words(passage: Passage) -> int:
    return sum(len(sentence.words) for sentence in passage)
