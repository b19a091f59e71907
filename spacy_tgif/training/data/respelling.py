"""Variants of sentences that teach a tokenizer what treebanks seldom show."""

import random
import re
import string
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_tgif.ud.paragraphs import raw_text
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, NodeId, Row, Sentence, SurfaceToken

_CURRENCIES = "$$€€€££¥¥₹₹₩₽₺₪₫₴₦₱฿₿¢₡₵₸₭₲"
_UNITS = """
    mm cm m km nm µm ft yd mi mg g kg µg mcg oz lb lbs ml mL L cl dl gal tsp tbsp cc ms sec min mins
    h hr hrs yrs am pm KB kB MB GB TB PB Mb Gb kbps Mbps Gbps Hz kHz MHz GHz W kW MW GW kWh Wh V kV
    mV mA mAh mph kph kmh rpm psi kPa dB px pt dpi fps MP hp kcal cal mol mmol mM bn
    in ha sq qt µl μl μg μm ng ns kDa bp kb Nm bar atm Pa MPa kJ J eV keV kN kt Mt cu dL µM nM bpm
""".split()  # noqa: SIM905
_LETTER_UNITS = [*"gggmmLVWh"] * 3  # These are the commonest, and the most like parts of codes.
_PER = "h s l kg hr day week month year night person item ml min m2".split()  # noqa: SIM905
_OTHER_MARKS = {".": "!!??…:", ",": ";;:"}
_ENCLOSING = "‘’ ‘’ ‚‘ “” „“ „” ”” «» »« ‹› ** [] {}".split()  # noqa: RUF001, SIM905
_NUMBER = re.compile(r"\d+([.,]\d+)*")
_NUMBER_AND_UNIT = re.compile(rf"\d+({'|'.join(_UNITS)})")
_WITH_DASH = {"range": re.compile(r"\d+\u2013\d+"), "compound": re.compile(r"[^\W\d]+-[^\W\d]+")}
_ENOUGH_DASHES = 40  # With so many of a kind, a treebank teaches its own habits.
_STRAY_ABBREVIATIONS = 2  # So few that keep their stops are no habit.

# The shares of a variant's passages, numbers, names and nouns that are changed.
_CAPITALS, _LOWER_CASE = 0.2, 0.12
_PRICES, _MEASURES = 0.2, 0.35
_INITIALS, _CODES = 0.08, 0.12
_RATES = 0.15  # Of the prices and measures.
_NUMBERED, _TITLES = 0.1, 0.04
_ITEMS = 0.08
_DASHED = 0.06  # Of the numbers and adjectives.
_CLIPPED = 0.008
_MARKS, _ENCLOSED = 0.15, 0.015
_RENAMED = 0.3  # Of the words before a full stop.


class _Token(NamedTuple):
    form: str
    space_after: bool = False
    words: tuple[str, ...] = ()  # Of a multi-word token.
    upos: str = UNSET


class Respeller:
    """Adds prices, units, initials, abbreviations, codes, dashes and rare marks, and recases.

    Where treebanks differ, it cuts as this one mostly does. The result has nothing but forms.
    """

    def __init__(self, treebank: Sequence[Sentence]) -> None:
        seen: Counter[str] = Counter()
        self._words = {word.form.lower() for sentence in treebank for word in sentence.words}
        self._spellings = sorted(word for word in self._words if word.isalpha()) or [""]
        for sentence in treebank:
            for token, after in pairwise(_tokens(sentence)[:-1]):
                form, joined = token.form, "" if token.space_after else after.form
                kind = "initial" if form.isupper() else "clipped"
                seen[kind] += form.endswith(".") and form[:-1].isalpha()
                seen[kind] -= form.isalpha() and joined == "."
                seen["unit"] += bool(_NUMBER_AND_UNIT.fullmatch(form))
                seen["unit"] -= form.isdigit() and joined in _UNITS
                seen["item"] += form.endswith(")") and form.strip("()").isdigit()
                seen["item"] -= form.isdigit() and joined == ")"
        seen["clipped"] -= _STRAY_ABBREVIATIONS
        self._rare: set[str] = set()
        texts = [raw_text([sentence]) for sentence in treebank]
        for kind, pattern in _WITH_DASH.items():
            total = sum(len(pattern.findall(text)) for text in texts)
            whole = sum(bool(pattern.fullmatch(w.form)) for each in treebank for w in each.words)
            seen[kind] = 2 * whole - total
            self._rare |= {kind} if total < _ENOUGH_DASHES else set()
        self._joined = {kind for kind, count in seen.items() if count > 0}
        if "clipped" in self._joined and not seen["initial"]:
            self._joined.add("initial")

    def __call__(self, passage: Sequence[Sentence]) -> list[Sentence]:
        [change_case] = random.choices(
            [str.upper, str.lower, _as_is], [_CAPITALS, _LOWER_CASE, 1 - _CAPITALS - _LOWER_CASE]
        )
        return [_sentence(self._vary(_tokens(each)), change_case) for each in passage]

    def _vary(self, tokens: list[_Token]) -> list[_Token]:
        varied: list[_Token] = []
        for token, after in pairwise([*tokens, _Token("")]):
            stands_free = not varied or varied[-1].space_after or varied[-1].form == "("
            variant = []
            if stands_free and not token.words:
                variant = self._dashed(token) or self._variant(token, after.form)
            if variant:
                variant[-1] = variant[-1]._replace(space_after=token.space_after)
            elif token.form in _OTHER_MARKS and not stands_free and random.random() < _MARKS:
                variant = [token._replace(form=random.choice(_OTHER_MARKS[token.form]))]
            elif token.form.isalpha() and stands_free and random.random() < _ENCLOSED:
                variant = _enclosed(token) if token.space_after or after.upos == "PUNCT" else []
            varied += variant or [token]
        return varied

    def _dashed(self, token: _Token) -> list[_Token]:
        """Return a range or a compound, if the treebank has few."""
        form, is_chosen = token.form, random.random() < _DASHED
        if is_chosen and "range" in self._rare and form.isdecimal():
            return self._join("range", form, "\u2013", str(int(form) + random.randint(1, 20)))
        if is_chosen and "compound" in self._rare and token.upos == "ADJ" and form.isalpha():
            return self._join("compound", random.choice(self._spellings)[:-1] + "o", "-", form)
        return []

    def _variant(self, token: _Token, following: str) -> list[_Token]:
        form, chance = token.form, random.random()
        if following == "." and form.isalpha() and len(form) > 2 and chance < _RENAMED:
            # A word is no abbreviation just because it is new.
            name = form[: random.randint(1, 3)] + random.choice(self._spellings)[-4:]
            return [_Token(name.title() if chance < _RENAMED / 2 else name)]
        if _NUMBER.fullmatch(form) and (token.space_after or following in (".", ",", ")")):
            return self._number(form)
        if token.upos == "PROPN" and form.istitle() and form.isalpha():
            if chance < _INITIALS:
                return [*self._initials(form), token]
            if chance < _INITIALS + _CODES:
                return [_Token(_code(form))]
            if chance < _INITIALS + _CODES + _TITLES:
                return [*self._abbreviation(keeps_vowels=False), token]
        goes_on = following[:1].islower() or following[:1].isdigit() or following == ","
        if token.upos in ("NOUN", "PROPN") and form.isalpha() and goes_on:
            stem = form[: random.randint(2, 5)]
            is_chosen = random.random() < (4 * _CLIPPED if form.istitle() else _CLIPPED)
            if is_chosen and stem.lower() not in self._words:
                return self._join("clipped", stem, ".")
        return []

    def _number(self, form: str) -> list[_Token]:
        """Return a price, a measure, a reference such as "Thm. 3" or "(3)", or else nothing."""
        chance = random.random()
        if chance < _PRICES:
            tokens = random.sample([_Token(random.choice(_CURRENCIES)), _Token(form)], 2)
        elif chance < _PRICES + _MEASURES:
            tokens = self._join("unit", form, random.choice(_UNITS + _LETTER_UNITS))
        elif chance < _PRICES + _MEASURES + _NUMBERED:
            return [*self._abbreviation(keeps_vowels=random.random() < 1 / 2), _Token(form)]
        elif chance > 1 - _ITEMS:
            parts = ("(", random.choice((form, str(random.randint(1, 20)))), ")")
            return self._join("item", *parts[random.randint(0, 1) :])
        else:
            return []
        is_rate = random.random() < _RATES
        return [*tokens, _Token("/"), _Token(random.choice(_PER))] if is_rate else tokens

    def _abbreviation(self, *, keeps_vowels: bool) -> list[_Token]:
        """Return a made-up one with a capital and a space after it, unless it spells a word."""
        word = random.choice(self._spellings)
        stem = (word if keeps_vowels else re.sub("[aeiouy]", "", word))[: random.randint(3, 4)]
        if len(stem) < 2 or stem in self._words:
            return []
        *first, last = self._join("clipped", stem.title(), ".")
        return [*first, last._replace(space_after=True)]

    def _initials(self, name: str) -> list[_Token]:
        letters = string.ascii_uppercase if name.isascii() else name.upper()
        tokens = []
        for letter in random.choices(letters, k=random.choice((1, 1, 1, 2))):
            *first, last = self._join("initial", letter, ".")
            tokens += [*first, last._replace(space_after=True)]
        return tokens

    def _join(self, kind: str, *parts: str) -> list[_Token]:
        return [_Token("".join(parts))] if kind in self._joined else list(map(_Token, parts))


def _as_is(text: str) -> str:
    return text


def _enclosed(token: _Token) -> list[_Token]:
    opening, closing = map(_Token, random.choice(_ENCLOSING))
    inner = token._replace(space_after=False)
    return [opening, inner, closing._replace(space_after=token.space_after)]


def _code(name: str) -> str:
    """A name like those of genes and products: Cdk1, Gadd45b, H5N1, p53."""
    letters = random.choices(string.ascii_lowercase, k=4)
    stem = random.choice([name, "".join(letters).title()])[: random.randint(1, 5)]
    number = random.randint(1, random.choice((9, 9, 99, 999)))
    tail = random.choice(["", "", "", letters[0], f"{letters[0]}{random.randint(1, 9)}"])
    return random.choice([_as_is, _as_is, str.upper, str.lower])(f"{stem}{number}{tail}")


def _tokens(sentence: Sentence) -> list[_Token]:
    return [
        _Token(
            token.form,
            token.space_after,
            sentence.forms_of(token) if token.last > token.first else (),
            sentence.words[token.first - 1].upos,
        )
        for token in sentence.tokens()
    ]


def _sentence(tokens: Sequence[_Token], change_case: Callable[[str], str]) -> Sentence:
    sentence = Sentence()
    for token in tokens:
        form, misc = change_case(token.form), UNSET if token.space_after else NO_SPACE_AFTER
        first = len(sentence.words) + 1
        for number, word in enumerate(token.words, start=first):
            sentence.words.append(Row(NodeId(number), change_case(word)))
        if token.words:
            last = len(sentence.words)
            sentence.multiword_tokens.append(SurfaceToken(first, last, form, misc=misc))
        else:
            sentence.words.append(Row(NodeId(first), form, misc=misc))
    return sentence
