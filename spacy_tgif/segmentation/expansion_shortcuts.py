"""The tokens that are always or never multi-word ones, so that no network need judge them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.spelling import folded
from spacy_tgif.segmentation.expansion import Expander
from spacy_tgif.segmentation.memo import Memo

_LEAST_COUNT = 3
_LEAST_AGREEMENT = 0.99


class TokenShortcuts(Memo[str, bool | None]):
    """Whether a token is a multi-word one, or None if the network must decide."""

    def __init__(
        self, stored: dict[str, Any], expander: Expander, *, splits_anything: bool
    ) -> None:
        self.lexicon = expander.lexicon
        self._expander, self._splits_anything = expander, splits_anything
        self._verdicts = dict.fromkeys(stored.get("never", ()), False)
        self._verdicts |= dict.fromkeys(stored.get("always", ()), True)
        patterns = ((stored.get("whole"), False), (stored.get("sure"), True))
        self._written = [(re.compile(pattern), verdict) for pattern, verdict in patterns if pattern]

    def compute(self, key: str) -> bool | None:
        form = folded(key)
        for pattern, verdict in self._written:
            if pattern.fullmatch(form):
                return verdict
        if form in self._verdicts:
            return self._verdicts[form]
        return None if self._splits_anything or len(self._expander.expand(key)) > 1 else False


def learn_shortcuts(
    tokens: Iterable[tuple[str, Sequence[str]]], expander: Expander, language: str | None
) -> dict[str, Any]:
    """What `TokenShortcuts` needs, as JSON. Only a multi-word token comes with its words."""
    counts = Counter((folded(token), bool(words)) for token, words in tokens)
    settled = sorted(
        (form, is_multiword)
        for (form, is_multiword), count in counts.items()
        if count >= max(_LEAST_COUNT, _LEAST_AGREEMENT * (count + counts[form, not is_multiword]))
    )
    written = language_words(language).contractions
    return {
        "always": [form for form, is_multiword in settled if is_multiword],
        # A token that no rule splits needs no entry.
        "never": [
            form
            for form, is_multiword in settled
            if not is_multiword and len(expander.expand(form)) > 1
        ],
        "sure": written.sure,
        "whole": written.whole,
    }
