"""The user's own words: strings that are always cut in one way, as in spaCy's tokenizer."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy.attrs import NAMES, NORM, ORTH, intify_attrs

from spacy_tgif.doc.words import TokenSpan
from spacy_tgif.errors import InputError

Attributes = Mapping[Any, str]
Rules = dict[str, list[dict[int, str]]]

_WORD_CHARACTER = re.compile(r"\w")


class SpecialCases:
    def __init__(self) -> None:
        self.rules: Rules = {}
        self._lengths: dict[str, list[int]] = {}  # By first character, and longest first.
        self._starts: re.Pattern[str] | None = None

    def add(self, string: str, substrings: Iterable[Attributes]) -> None:
        try:
            tokens = [intify_attrs(dict(each)) for each in substrings]
        except (KeyError, TypeError, ValueError):
            tokens = [{}]
        if not all(ORTH in token and token.keys() <= {ORTH, NORM} for token in tokens):
            raise InputError(
                f"the special case {string!r}: each token is a dict with ORTH and perhaps NORM; "
                "set other attributes with an attribute_ruler"
            )
        if not string.strip() or "".join(token[ORTH] for token in tokens) != string:
            raise InputError(
                f"the special case {string!r}: a tokenizer cannot change the text; "
                "give ORTH values that spell it, and put another spelling in NORM"
            )
        self.rules[string], self._starts = tokens, None
        lengths = {len(string), *self._lengths.get(string[0], ())}
        self._lengths[string[0]] = sorted(lengths, reverse=True)

    def named(self) -> dict[str, list[dict[str, str]]]:
        """Return the rules with names for their attributes, to be stored."""
        return {
            string: [{NAMES[key]: value for key, value in token.items()} for token in tokens]
            for string, tokens in self.rules.items()
        }

    def apply(self, text: str, spans: list[TokenSpan]) -> tuple[list[TokenSpan], dict[int, str]]:
        """Return the spans with the special cases cut out, and the norms by their offsets."""
        if not self.rules:
            return spans, {}
        starts, ends = [span.start for span in spans], [span.end for span in spans]
        result: list[TokenSpan] = []
        norms: dict[int, str] = {}
        done = 0
        for start, end in self._occurrences(text):
            first, stop = bisect_right(ends, start), bisect_left(starts, end)
            before, after = text[starts[first] : start], text[end : ends[stop - 1]]
            # It may be freed from punctuation, or from a clitic, but not from an address.
            has_clitic = after.lstrip("'\u2019") != after and bool(spans[stop - 1].forms)
            if start < done or _has_word(before) or (_has_word(after) and not has_clitic):
                continue
            result += _clipped(spans[bisect_right(ends, done) : first + 1], done, start)
            done = start
            for token in self.rules[text[start:end]]:
                if form := token[ORTH].strip():
                    offset = done + token[ORTH].index(form)
                    result.append(TokenSpan(offset, offset + len(form)))
                    norms |= {offset: token[NORM]} if NORM in token else {}
                done += len(token[ORTH])
        return [*result, *_clipped(spans[bisect_right(ends, done) :], done, len(text))], norms

    def _occurrences(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the longest case at each place, if it begins and ends where no word goes on."""
        if self._starts is None:
            self._starts = re.compile(f"[{re.escape(''.join(self._lengths))}]")
        for found in self._starts.finditer(text):
            start = found.start()
            for length in () if _is_inside_word(text, start) else self._lengths[found[0]]:
                end = start + length
                is_case = end <= len(text) and text[start:end] in self.rules
                if is_case and not _is_inside_word(text, end):
                    yield start, end
                    break


def _has_word(text: str) -> bool:
    return _WORD_CHARACTER.search(text) is not None


def _is_inside_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()


def _clipped(spans: Iterable[TokenSpan], start: int, end: int) -> Iterator[TokenSpan]:
    """Yield what lies of each span between two offsets. A part of a token has no words."""
    for span in spans:
        part = max(span.start, start), min(span.end, end)
        if part[0] < part[1]:
            yield span if part == span[:2] else TokenSpan(*part)
