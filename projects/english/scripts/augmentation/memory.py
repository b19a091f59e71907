"""What earlier sentences have shown about words."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable
from random import Random
from typing import Generic, TypeVar

from augmentation.draft import Word

_Item = TypeVar("_Item")
_KEPT_FOR_A_KEY = 6


class Recent(Generic[_Item]):
    """The last few items that were filed under each key."""

    def __init__(self) -> None:
        self._items: dict[Hashable, deque[_Item]] = defaultdict(
            lambda: deque(maxlen=_KEPT_FOR_A_KEY)
        )

    def exchange(self, key: Hashable, item: _Item, random: Random) -> list[_Item]:
        """File the item, and return the earlier ones in a random order."""
        earlier = list(self._items[key])
        self._items[key].append(item)
        random.shuffle(earlier)
        return earlier


class Vocabulary:
    """Which forms have been seen as nouns, and which as the base form of a verb."""

    def __init__(self) -> None:
        self._nouns: Counter[str] = Counter()
        self._bases: set[str] = set()

    def add(self, words: list[Word]) -> None:
        self._nouns.update(word.form for word in words if word.upos == "NOUN")
        self._bases.update(word.form for word in words if word.xpos == "VB")

    def is_noun(self, form: str) -> bool:
        return self._nouns[form] >= 2

    def base_of(self, verb: Word) -> str | None:
        """The verb's base form, where it is sure: a model's lemma may be no word at all."""
        if verb.xpos in ("VB", "VBP"):
            return verb.form if verb.form == verb.lemma else None
        return verb.lemma if verb.lemma in self._bases else None


class Quota:
    """Accepts a key less often the more it has been accepted, so that rare verbs get their turn."""

    def __init__(self) -> None:
        self._uses: Counter[Hashable] = Counter()

    def accepts(self, key: Hashable, rate: float, random: Random) -> bool:
        accepted = random.random() * (1 + self._uses[key] / 6) < rate
        self._uses[key] += accepted
        return accepted
