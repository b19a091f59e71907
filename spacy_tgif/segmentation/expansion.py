"""Multi-word tokens to words: a lexicon, written rules, then induced ones (TGIF, section 4.3)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from os.path import commonprefix

from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import canonical, folded

_Words = Sequence[str]
_LONGEST_AFFIX = 40
_LONGEST_TOKEN = 100
_CONTEXT = 3  # Letters of the stem that a rule may look at: sound changes depend on them.


@dataclass
class Expander:
    """Keys are folded. `suffixes["n't"] = ["", "n't"]`: the first word ends the stem.

    Prefix rules are suffix rules for the token read backwards. `written` has a language's own
    rules, from its folder.
    """

    lexicon: dict[str, _Words] = field(default_factory=dict)
    suffixes: dict[str, _Words] = field(default_factory=dict)
    prefixes: dict[str, _Words] = field(default_factory=dict)
    written: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def learn(
        cls,
        expansions: Iterable[tuple[str, _Words]],
        language: str | None = None,
        *,
        induce: bool = True,
    ) -> "Expander":
        lexicon = _commonest((folded(token), map(folded, words)) for token, words in expansions)
        forwards = list(lexicon.items()) if induce else []
        backwards = [(token[::-1], _mirrored(words)) for token, words in forwards]
        # Each token teaches the side on which its affix is shared with more tokens.
        support = zip(_affix_support(forwards), _affix_support(backwards), strict=True)
        is_suffixed = [as_suffix >= as_prefix for as_suffix, as_prefix in support]
        return cls(
            lexicon,
            _suffix_rules(pair for pair, on in zip(forwards, is_suffixed, strict=True) if on),
            _suffix_rules(pair for pair, on in zip(backwards, is_suffixed, strict=True) if not on),
            language_words(language).contractions.rules,
        )

    def expand(self, token: str, fallback: _Words = ()) -> tuple[str, ...]:
        """The token's words in its own case; the token alone if nothing fits it.

        `fallback` has folded words for a token that lexicon and rules miss.
        """
        key = folded(token)
        words = self.lexicon.get(key) or self._rewrite(key) or self._apply_rules(key) or fallback
        return _respell(words, key, canonical(visible(token))) if words else (token,)

    def _rewrite(self, key: str) -> _Words:
        if " " in key or len(key) > _LONGEST_TOKEN:
            return ()
        for pattern, replacement in self.written:
            key = re.sub(pattern, replacement, key, count=1)
        return key.split() if " " in key else ()

    def _apply_rules(self, key: str) -> _Words:
        suffix_length, by_suffix = _longest_rule(self.suffixes, key)
        prefix_length, by_prefix = _longest_rule(self.prefixes, key[::-1])
        return by_suffix if suffix_length >= prefix_length else _mirrored(by_prefix)


def _commonest(pairs: Iterable[tuple[str, Iterable[str]]]) -> dict[str, _Words]:
    counts: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for key, words in pairs:
        counts[key][tuple(words)] += 1
    return {key: options.most_common(1)[0][0] for key, options in sorted(counts.items())}


def _mirrored(words: _Words) -> _Words:
    return [word[::-1] for word in reversed(words)]


def _stem_length(token: str, words: _Words) -> int:
    return len(commonprefix([token[:-1], words[0]]))


def _affix_support(expansions: list[tuple[str, _Words]]) -> list[int]:
    affixes = [token[_stem_length(token, words) :] for token, words in expansions]
    counts = Counter(affixes)
    return [counts[affix] for affix in affixes]


def _suffix_rules(expansions: Iterable[tuple[str, _Words]]) -> dict[str, _Words]:
    return _commonest(
        (token[cut:], (words[0][cut:], *words[1:]))
        for token, words in expansions
        for stem in [_stem_length(token, words)]
        for cut in range(max(stem - _CONTEXT, 1), stem + 1)
    )


def _longest_rule(rules: dict[str, _Words], key: str) -> tuple[int, _Words]:
    if key in rules and not rules[key][0]:
        return len(key), ()  # The token is an affix itself, as "n't" is in pre-tokenised text.
    for length in range(min(len(key) - 1, _LONGEST_AFFIX), 0, -1):
        if words := rules.get(key[-length:]):
            return length, (key[:-length] + words[0], *words[1:])
    return 0, ()


def _respell(words: _Words, key: str, token: str) -> tuple[str, ...]:
    if "".join(words) == key:
        bounds = pairwise(accumulate(map(len, words), initial=0))
        return tuple(token[start:end] for start, end in bounds)
    if len(token) > 1 and token.isupper():
        return tuple(word.upper() for word in words)
    shared = len(commonprefix([key, words[0]]))
    first = token[:shared] + words[0][shared:]
    return (first[0].upper() + first[1:] if token[0].isupper() else first, *words[1:])
