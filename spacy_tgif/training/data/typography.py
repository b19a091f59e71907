"""Sentences typeset or in another case, as users' texts often are and treebanks seldom are."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, Row, Sentence

_SYMBOLS = {"--": "\u2014", "...": "\u2026"}
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    # Title Case leaves short words alone, and what follows an apostrophe.
    "title": lambda form: form[0].upper() + form[1:] if len(form) > 3 else form,
}


class Recaser:
    """Puts these shares of passages in "upper", "lower" and "title" case."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        if shares.keys() - _CASES.keys() or sum(shares.values()) > 1:
            raise InputError(
                f"recasing is {shares}; give shares of {', '.join(_CASES)}, up to 1 in all"
            )
        self._changes = [None, *(_CASES[name] for name in shares)]
        self._shares = [1 - sum(shares.values()), *shares.values()]

    def __call__(self, passage: Sequence[Sentence]) -> Sequence[Sentence]:
        [change] = random.choices(self._changes, self._shares)
        return [_recased(sentence, change) for sentence in passage] if change else passage


def _recased(sentence: Sentence, change: Callable[[str], str]) -> Sentence:
    words = [replace(word, form=change(word.form)) for word in sentence.words]
    ranges = [token._replace(form=change(token.form)) for token in sentence.multiword_tokens]
    return replace(sentence, words=words, multiword_tokens=ranges)


def typeset(sentence: Sentence) -> Sentence:
    """A copy with curly quotes, real dashes and ellipses."""
    words = [replace(word) for word in sentence.words]
    in_quotation = False
    for index, word in enumerate(words):
        before, after = words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
        if word.form == '"':
            word.form = "\u201d" if in_quotation else "\u201c"
            in_quotation = not in_quotation
        elif word.form == "-" and before.form.isdigit() and after.form.isdigit():
            word.form = word.lemma = "\u2013"
        elif word.form in _SYMBOLS:
            word.form = word.lemma = _SYMBOLS[word.form]
            if word.form == "\u2014":
                _close_up(before)
                _close_up(word)
        else:
            word.form = _curl(word.form)
    ranges = [token._replace(form=_curl(token.form)) for token in sentence.multiword_tokens]
    return replace(sentence, words=words, multiword_tokens=ranges)


def _curl(form: str) -> str:
    return form.replace("'", "\u2019")


def _close_up(word: Row) -> None:
    word.misc = NO_SPACE_AFTER
