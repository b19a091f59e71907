"""The rules of inflection that a treebank shows for one part of speech."""

from collections.abc import Iterable, Iterator
from os.path import commonprefix

from spacy_tgif.lemmas.suffixes import SuffixModel

_Rule = tuple[str, str]  # The ending to cut, and the one to add.

_DOUBLED = "\0"  # In an ending, it stands for the stem's last letter again: "stop-ped".
_SHORTEST_STEM = 2
_LEAST_WORDS = 2
_REGULAR_WORDS = 10  # A rule with so many words may be regular.


class Rules:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """`pairs` has inflected forms with their lemmas."""
        self._model: SuffixModel[_Rule] = SuffixModel()
        self._additions: dict[str, list[str]] = {}
        self._words = 0
        for form, lemma in sorted(pairs):
            ending, addition = rule = _rule(form, lemma)
            self._model.add(form, rule)
            self._words += 1
            if self._model.support(rule) == _LEAST_WORDS:
                self._additions.setdefault(ending, []).append(addition)
        self._longest = max(map(len, self._additions), default=0)

    def lemmas(self, form: str, *, regular: bool) -> dict[str, float]:
        """Return the form itself and what the rules make of it, each with its chance."""
        chances = {form: self._model.chance(form, ("", ""))}
        for stem in range(max(_SHORTEST_STEM, len(form) - self._longest), len(form) + 1):
            for ending in _endings(form, stem):
                for addition in self._additions.get(ending, ()):
                    if not regular or self._model.support((ending, addition)) >= _REGULAR_WORDS:
                        chance = self._model.chance(form, (ending, addition))
                        chances[form[:stem] + addition] = chance
        return chances

    def guess(self, form: str) -> str:
        """Return the likeliest lemma by the main rule, or one that words with this end follow."""
        chances = self.lemmas(form, regular=True)
        apt = [each for each in chances if each == form or self._is_apt(form, _rule(form, each))]
        return max(apt, key=chances.__getitem__)

    def _is_apt(self, form: str, rule: _Rule) -> bool:
        is_main = 2 * self._model.support(rule) > self._words
        return is_main or self._model.support(rule, form[-2:]) > 0


def _rule(form: str, lemma: str) -> _Rule:
    stem = len(commonprefix([form, lemma]))
    *_, ending = _endings(form, stem)
    return ending, lemma[stem:]


def _endings(form: str, stem: int) -> Iterator[str]:
    yield form[stem:]
    if 0 < stem < len(form) - 1 and form[stem] == form[stem - 1]:
        yield _DOUBLED + form[stem + 1 :]
