"""A language's lemmas and irregular forms, by part of speech."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp

StoredDictionary = dict[str, dict[str, str]]

_ENDING = 2  # Forms of one lemma that end in the same so many letters are rivals.
_COMMON = -12.0  # The log-probability above which all words count as equally common.
_RAREST = 6  # In nats below that.
_CLOSED_SYLLABLE = re.compile("[^aeiouy]*[aeiou][^aeiou]")
_DOUBLING_SHARE = 0.1  # Of such lemmas with one last letter, which shows that they all double it.


def store_dictionary(
    index: Mapping[str, Iterable[str]],
    exceptions: Mapping[str, Mapping[str, Sequence[str]]],
    log_probabilities: Mapping[str, float],
) -> StoredDictionary:
    """Return what `Dictionary` needs of spaCy's `lemma_index`, `lemma_exc` and `lexeme_prob`."""
    return {
        "lemmas": {
            pos.upper(): _by_rarity(words, log_probabilities) for pos, words in index.items()
        },
        "irregular": {
            pos.upper(): "\n".join(
                " ".join([form.lower(), *filter(_is_word, lemmas)])
                for form, lemmas in sorted(forms.items())
                if _is_word(form)
            )
            for pos, forms in exceptions.items()
        },
    }


def _by_rarity(words: Iterable[str], log_probabilities: Mapping[str, float]) -> str:
    """Return a line of words for each degree of rarity."""
    lines: list[list[str]] = [[] for _ in range(_RAREST + 1)]
    unlisted = _COMMON - _RAREST if log_probabilities else _COMMON
    for word in sorted({word.lower() for word in words if _is_word(word)}):
        rarity = round(_COMMON - log_probabilities.get(word, unlisted))
        lines[min(max(rarity, 0), _RAREST)].append(word)
    return "\n".join(map(" ".join, lines))


def _is_word(entry: str) -> bool:
    return entry.replace("-", "").isalpha()


class Dictionary:
    """Words are in lower case, and parts of speech are UPOS tags."""

    def __init__(self, stored: StoredDictionary) -> None:
        self._lemmas: dict[str, dict[str, int]] = defaultdict(dict)  # Each with its rarity.
        self._irregular: dict[tuple[str, str], tuple[str, ...]] = {}
        self._forms: dict[tuple[str, str], tuple[str, ...]] = {}
        self._doubling: dict[tuple[str, str], bool] = {}
        for upos, lines in stored.get("lemmas", {}).items():
            for rarity, lemmas in enumerate(lines.split("\n")):
                self._lemmas[upos].update(dict.fromkeys(lemmas.split(), rarity))
        for upos, lines in stored.get("irregular", {}).items():
            for form, *own in map(str.split, lines.splitlines()):
                self._irregular[form, upos] = tuple(own)
                for lemma in own:
                    self._forms[lemma, upos] = (*self._forms.get((lemma, upos), ()), form)

    def __bool__(self) -> bool:
        return bool(self._lemmas)

    def covers(self, upos: str) -> bool:
        return upos in self._lemmas

    def has(self, lemma: str, upos: str | None = None) -> bool:
        """Return whether this is a lemma of that part of speech, or of any."""
        if upos is None:
            return any(lemma in lemmas for lemmas in self._lemmas.values())
        return lemma in self._lemmas.get(upos, ())

    def commonness(self, lemma: str, upos: str) -> float:
        """Return 1 for a common lemma, and less for a rare one, such as a variant spelling."""
        return exp(-self._lemmas.get(upos, {}).get(lemma, _RAREST))

    def irregular(self, form: str, upos: str) -> Sequence[str]:
        """Return the lemmas of which this is an irregular form."""
        return self._irregular.get((form, upos), ())

    def is_blocked(self, form: str, lemma: str, upos: str) -> bool:
        """Return whether the lemma's known forms speak against this one: "hatted", not "hated"."""
        forms = self._forms.get((lemma, upos), ())
        doubled = lemma + lemma[-1] if len(form) > len(lemma) + 1 else None
        if form in forms:
            return False
        is_undoubled = doubled and form.startswith(lemma) and not form.startswith(doubled)
        return bool(is_undoubled and self._would_double(lemma, upos)) or any(
            (len(each) > len(form) and each.endswith(form[-_ENDING:]))
            or (doubled and each.startswith(doubled) and not form.startswith(doubled))
            for each in forms
        )

    def _would_double(self, lemma: str, upos: str) -> bool:
        """Return whether lemmas like this double their last letter: "cutest" is not of "cut"."""
        if not _CLOSED_SYLLABLE.fullmatch(lemma):
            return False
        last = lemma[-1]
        if (last, upos) not in self._doubling:
            alike = [
                w
                for w in self._lemmas.get(upos, ())
                if w[-1] == last and _CLOSED_SYLLABLE.fullmatch(w)
            ]
            doubling = sum(
                any(form.startswith(word + last) for form in self._forms.get((word, upos), ()))
                for word in alike
            )
            self._doubling[last, upos] = doubling > _DOUBLING_SHARE * len(alike)
        return self._doubling[last, upos]
