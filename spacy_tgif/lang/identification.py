"""Which language a text is in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice
from math import sqrt

import py3langid

from spacy_tgif.lang.folders import ENGLISH, WORDS, language_words, languages_with
from spacy_tgif.lang.invisible import without_invisible

AUTO = "auto"
SAMPLE_CHARACTERS = 4000  # More would hardly change a verdict.

_WORD = re.compile(r"[^\W\d_]+")
_LEAST_WORDS = 5  # In fewer, the identifier finds English only half of the time.
_LETTERS_IN_A_WORD = 12
# "No language", and a pidgin for which the identifier takes informal English.
_IGNORED = ("zxx", "pcm")
# The log odds that a language starts with, chosen on the treebanks' dev splits.
_IF_SERVED, _IF_ENGLISH, _IF_SHORT_AND_ENGLISH = 1.0, 2.0, 2.0
_IF_SERVED_AMONG_OTHERS = 1.5  # A row of names should not stop a run as a rare language.
_IF_USUAL = {1: 6.0, 2: 6.0, 3: 4.0, 4: 2.5}  # By the number of words.


def identify(
    text: str, served: Collection[str], usual: str | None = None, *, presumes_english: bool = False
) -> str:
    """Return a text's language. A close call goes to English, or to another that is `served`.

    A short text is in the `usual` language of its surroundings, or with `presumes_english` in
    English, unless it is clearly in another.
    """
    sample = without_invisible(text[:SAMPLE_CHARACTERS])
    if not _WORD.search(sample):
        return usual or ENGLISH
    words = _count_words(sample)
    is_short = words < _LEAST_WORDS
    odds = dict.fromkeys(served, _IF_SERVED)
    if usual in (None, ENGLISH):
        odds[ENGLISH] = _IF_SERVED + _IF_ENGLISH
        odds[ENGLISH] += _IF_SHORT_AND_ENGLISH * (is_short and presumes_english)
    if usual:
        odds[usual] = max(odds.get(usual, 0), _IF_SERVED + _IF_USUAL.get(words, 1.0))
        odds = {code: own + _IF_SERVED_AMONG_OTHERS for code, own in odds.items()}
    # This is how the identifier itself turns its scores into probabilities.
    scale = sqrt(len(sample.encode(errors="replace")))
    scores = {_our_codes().get(code, code): score for code, score in py3langid.rank(sample)}
    best = max(scores.values())
    return max(
        (code for code in scores if code not in _IGNORED),
        key=lambda code: (scores[code] - best) / scale + odds.get(code, 0),
    )


class Identifier:
    """Names the languages of one input's documents. The long ones show what is usual in it."""

    def __init__(self, served: Collection[str]) -> None:
        self._served = served
        self._counts: Counter[str] = Counter()

    def __call__(self, texts: Iterable[str]) -> list[str]:
        """Return the languages of the input's next documents."""
        samples = [text[:SAMPLE_CHARACTERS] for text in texts]
        found = {text: identify(text, self._served) for text in samples if not _is_short(text)}
        self._counts.update(code for code in found.values() if code in self._served)
        usual = max(self._counts, key=self._counts.__getitem__, default=None)
        if usual is None and not _is_short(rest := "\n".join(s for s in samples if s not in found)):
            usual = code if (code := identify(rest, self._served)) in self._served else None
        return [
            found[text]
            if text in found and usual in (None, found[text])
            else identify(text, self._served, usual, presumes_english=True)
            for text in samples
        ]


def language_name(code: str) -> str:
    from iso639 import Lang  # noqa: PLC0415

    return f"{Lang(code).name.partition(' (')[0]} ({code})"


@cache
def _our_codes() -> dict[str | None, str]:
    return {language_words(lang).macrolanguage: lang for lang in languages_with(WORDS)}


def _is_short(text: str) -> bool:
    return _count_words(text) < _LEAST_WORDS


def _count_words(text: str) -> int:
    """Chinese has no spaces, so a long run of letters counts as several words."""
    words = islice(_WORD.finditer(text), _LEAST_WORDS)
    return sum(1 + len(word[0]) // _LETTERS_IN_A_WORD for word in words)
