"""The lemma of a word with given tags: the treebank's, else a dictionary's, else a guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from os.path import commonprefix
from sys import intern
from typing import NamedTuple

from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.spelling import folded, plain
from spacy_tgif.lemmas.analogy import Analogy
from spacy_tgif.lemmas.dictionary import Dictionary
from spacy_tgif.lemmas.rules import Rules
from spacy_tgif.lemmas.suffixes import SuffixModel
from spacy_tgif.lemmas.word_list import word_list

_NOT_INFLECTION = re.compile(r"(?:^|\|)(?:Abbr|ExtPos|Foreign|Style|Typo)=[^|]*")
_DEVIANT = re.compile("Abbr=|Style=|Typo=")
_GROUPED_DIGITS = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?")
_STRETCH = re.compile(r"([^\W\d_])\1{2,}")
_NEGATIVE, _POSITIVE = "Polarity=Neg", "Polarity=Pos"
_IN_LABELS = frozenset({"ADP", "CCONJ", "SCONJ"})  # UD prescribes the spelling of these.
_LITERAL = frozenset({"NUM", "PROPN", "SYM", "X"})
# A word list knows their inflection.
LISTED = frozenset({"ADJ", "AUX", "DET", "NOUN", "NUM", "PRON", "PROPN", "VERB"})
_BASE_SHARE = 0.7  # A tag is uninflected if so many of its words are their own lemmas.
_SHORT_WORD = 4  # So short a word matches some rule or irregular form by chance.
_LONGEST_PART = 16
_WELL_ATTESTED = 3
_IRREGULAR = 10.0  # The weight of the dictionary's word on a form, which outweighs any rule.
_TREEBANK_BONUS = 1.5  # For a lemma that is common enough to be in the treebank.
_BLOCKED = 0.001
_LONGEST_PREFIX = 3
_NO_RULES = Rules([])


class Entry(NamedTuple):
    """A treebank's word with its lemma, and how often they occur."""

    form: str
    upos: str
    feats: str
    lemma: str
    times: int


class LemmaFinder:
    """Case matters only in names. A word that nothing explains stays as it is."""

    def __init__(
        self, entries: Iterable[Entry], dictionary: Dictionary, lang: str | None = None
    ) -> None:
        self._dictionary = dictionary
        self._spelling, self._listed = language_words(lang).lemmas, word_list(lang)
        if marks := self._spelling.part_marks:
            entries = (each._replace(lemma=_unmarked(each, marks)) for each in entries)
        if unwritten := str.maketrans("", "", self._spelling.unwritten):
            entries = (
                each
                if each.upos in _IN_LABELS
                else each._replace(lemma=each.lemma.translate(unwritten))
                for each in entries
            )
        entries = sorted(entries, key=lambda entry: -entry.times)
        self._verbs = Counter(each.lemma for each in entries if each.upos == "VERB")
        self._base_tags = _base_tags(entries)
        # By UPOS with either the features or whether they are a lemma's, and then by spelling.
        self._attested: dict[tuple[str, str | bool], dict[str, str]] = defaultdict(dict)
        self._names: dict[tuple[str, bool], str] = {}
        self._corrections: dict[tuple[str, str], str] = {}
        self._lemmas: set[tuple[str, str]] = set()
        self._keeps_case: dict[tuple[str, str], SuffixModel[bool]] = defaultdict(SuffixModel)
        self._words: dict[str, set[tuple[str, str, str]]] = defaultdict(set)
        self._analogies: dict[str, Analogy] = {}
        doubtful = self._doubtful(entries)
        inflected = self._learn(each for each in entries if each not in doubtful)
        for form, upos, _, lemma, _ in doubtful:
            self._corrections.setdefault((form, upos), lemma)
            inflected[upos].add((form, folded(lemma)))
        self._rules = {
            upos: Rules(pairs if dictionary else ()) for upos, pairs in inflected.items()
        }
        numbers = [each for each in entries if _GROUPED_DIGITS.fullmatch(each.form)]
        self._drops_commas = 2 * sum("," not in each.lemma for each in numbers) > len(numbers)

    def lemma(self, form: str, upos: str, feats: str) -> str:
        key, is_base = folded(form), self._is_base(upos, feats)
        if upos == "PROPN" and (lemma := self._names.get((plain(form), is_base))):
            return lemma
        # "Mobile" may be another name than "MOBILE", but a name in one case could be any.
        if upos != "PROPN" or form.isupper() or form.islower():
            for tag in (feats, is_base):
                if lemma := self._attested.get((upos, tag), {}).get(key):
                    return self._checked_verb(form, lemma) if upos == "VERB" else lemma
        prefix = self._spelling.negative_prefix
        if prefix and upos == "VERB" and _NEGATIVE in feats and key[:-3].startswith(prefix):
            lemma = self.lemma(key.removeprefix(prefix), upos, feats.replace(_NEGATIVE, _POSITIVE))
            if self._listed and self._listed.has_lemma(lemma):
                return lemma
        if self._drops_commas and _GROUPED_DIGITS.fullmatch(form):
            return form.replace(",", "")
        lemma = self.real_lemma(form, upos, feats) if self._dictionary else None
        if lemma is None and (key, upos) in self._corrections:
            return self._corrections[key, upos]
        if lemma is None and (word := self._unstretched(key, upos)):
            return self.lemma(word, upos, feats)
        return self.in_case_of(form, upos, lemma or self._guess(key, upos, feats))

    def _checked_verb(self, form: str, lemma: str) -> str:
        """Treebanks have slips, so the word list overrules a lemma that occurs only once."""
        if self._listed and self._verbs[lemma] == 1 and not self._dictionary:
            listed = self._listed.lemmas(folded(form), "VERB")
            if lemma.lower() not in listed and not self._listed.has_lemma(lemma.lower()):
                return next((each for each in listed if self._verbs[each]), lemma)
        # A verb's lemma has a capital only where the treebank met it in a title.
        return lemma.lower() if form.islower() else lemma

    def _unstretched(self, key: str, upos: str) -> str | None:
        """Return the known word that is drawn out for emphasis in this one: "so" for "soooo"."""
        if (
            upos in _LITERAL
            or not _STRETCH.search(key)
            or len(set(key)) == 1
            or not self._dictionary
        ):
            return None
        words = (_STRETCH.sub(letters, key) for letters in (r"\1\1", r"\1"))
        known = [word for word in words if self.is_known(word, upos) or self._dictionary.has(word)]
        return max(known, key=lambda word: (word, upos) in self._lemmas, default=None)

    def _guess(self, key: str, upos: str, feats: str) -> str:
        """A word that even a dictionary lacks is regular. Without one, a new word may be any."""
        if self._dictionary:
            return key if self._is_base(upos, feats) else self._rules_of(upos).guess(key)
        if upos not in self._analogies:
            # The words go last, so that an interrupt or another thread cannot leave it empty.
            listed = self._listed if upos in LISTED else None
            is_nominal = upos in ("ADJ", "NOUN")
            verbs = [lemma for lemma, tag in self._lemmas if tag == "VERB" and is_nominal]
            analogy = Analogy(self._words[upos], listed, upos, verbs)
            self._analogies.setdefault(upos, analogy)
            self._words.pop(upos, None)
        return self._analogies[upos].lemma(key, _inflection(feats))

    def real_lemma(self, form: str, upos: str, feats: str) -> str | None:
        """Return the likeliest lemma among the known words, in lower case."""
        key, is_base = folded(form), self._is_base(upos, feats)
        if upos == "PROPN":
            # A plural name may be made of a common noun, but no other name is looked up.
            return None if is_base else self._best(key, "NOUN", regular=True)
        if is_base:
            if self.is_known(key, upos):
                return key
            if upos != "VERB" and self._dictionary.has(key):
                return None
            # A word that is no lemma may be inflected, whatever its tag says.
            may_match = upos == "VERB" or len(key) > _SHORT_WORD
            lemma = self._best(key, upos, regular=True) if may_match else None
            return lemma or self._mistagged(key, upos)
        # Adverbs are compared as adjectives are.
        for kind in ("ADJ", upos) if upos == "ADV" else (upos,):
            if lemma := self._best(key, kind, regular=False):
                return lemma
        return self._converted(key, upos) or self._compounded(key, upos)

    def _mistagged(self, key: str, upos: str) -> str | None:
        """Taggers miss rare irregular forms, such as "knelt" and "lice", that no rule makes."""
        for kind in ("VERB", "NOUN") if upos in ("ADJ", "NOUN") and len(key) >= _SHORT_WORD else ():
            regular = self._rules_of(kind).lemmas(key, regular=True)
            for lemma in self._dictionary.irregular(key, kind):
                if lemma not in regular and self.is_known(lemma, kind):
                    return lemma
        return None

    def _converted(self, key: str, upos: str) -> str | None:
        """New verbs are mostly made of nouns, and the reverse."""
        options = self._rules_of(upos).lemmas(key, regular=True)
        real = [
            lemma
            for lemma in options
            if lemma != key and self._dictionary.has(lemma)
            if not self._dictionary.is_blocked(key, lemma, upos)
        ]
        return max(real, key=options.__getitem__, default=None)

    def _compounded(self, key: str, upos: str) -> str | None:
        """A compound inflects as its last part does."""
        cuts = range(max(2, len(key) - _LONGEST_PART), len(key) - 1)
        after_word = [cut for cut in cuts if cut >= _SHORT_WORD and self._dictionary.has(key[:cut])]
        for cut in dict.fromkeys([*after_word, *cuts]):
            first, last = key[:cut], key[cut:]
            has_hyphen = first.endswith("-")
            if self._dictionary.irregular(last, upos):
                # "Spear-men" and "re-drawn" are compounds, and "colla-sped" is none.
                is_prefixed = cut <= _LONGEST_PREFIX and len(last) >= _SHORT_WORD
                fits = is_prefixed or (cut in after_word and len(last) >= _SHORT_WORD - 1)
                shortest = 0
            else:
                fits, shortest = len(last) >= _SHORT_WORD, _SHORT_WORD
            lemma = self._best(last, upos, regular=True) if fits or has_hyphen else None
            if lemma and lemma != last and (has_hyphen or len(lemma) >= shortest):
                return first + lemma
        return None

    def is_known(self, lemma: str, upos: str) -> bool:
        return (lemma, upos) in self._lemmas or self._dictionary.has(lemma, upos)

    def in_case_of(self, form: str, upos: str, lemma: str) -> str:
        """Return a lower-case lemma with the form's capitals, if such words keep theirs."""
        key = folded(form)
        if key == plain(form):
            return lemma
        model = self._keeps_case.get((upos, _case_of(form)))
        if upos == "PROPN":
            # Names go by the treebank's habit, and not by their endings.
            keeps_case = not model or model.support(True) >= model.support(False)
        else:
            keeps_case = bool(model and model.chance(key, True) > model.chance(key, False))
            if keeps_case and self._listed and form.istitle() and not self._spelling.capital_nouns:
                keeps_case = not self._listed.has_lemma(lemma)
        if not keeps_case:
            return lemma
        shared = len(commonprefix([key, lemma]))
        return plain(form)[:shared] + (lemma[shared:].upper() if form.isupper() else lemma[shared:])

    def _is_base(self, upos: str, feats: str) -> bool:
        known = self._base_tags.get((upos, _inflection(feats)))
        return upos == "PROPN" or upos not in self._rules if known is None else known

    def _rules_of(self, upos: str) -> Rules:
        return self._rules.get(upos, _NO_RULES)

    def _best(self, key: str, upos: str, *, regular: bool) -> str | None:
        weights = {
            lemma: chance * (_TREEBANK_BONUS if (lemma, upos) in self._lemmas else 1)
            for lemma, chance in self._rules_of(upos).lemmas(key, regular=regular).items()
            if self.is_known(lemma, upos)
        }
        has_rival = any(lemma != key for lemma in weights)
        for rank, lemma in enumerate(self._dictionary.irregular(key, upos), start=1):
            if self.is_known(lemma, upos) or not has_rival:
                weights[lemma] = _IRREGULAR + 1 / rank + ((lemma, upos) in self._lemmas)
            # "Fulfilled" is a form of "fulfill" just as well as of "fulfil".
            if lemma in weights and (longer := lemma + lemma[-1]) in weights:
                weights[longer] = weights[lemma]
        for lemma in weights:
            if (lemma, upos) not in self._lemmas or not self._dictionary.has(lemma, upos):
                weights[lemma] *= self._dictionary.commonness(lemma, upos)
            if self._dictionary.is_blocked(key, lemma, upos):
                weights[lemma] *= _BLOCKED
        return max(weights, key=weights.__getitem__, default=None)

    def _doubtful(self, entries: list[Entry]) -> dict[Entry, None]:
        """Return the rare words that the dictionary judges: treebanks have slips such as "spel"."""
        forms = {(entry.form.lower(), entry.upos) for entry in entries}
        return dict.fromkeys(
            entry
            for entry in entries
            if entry.times < _WELL_ATTESTED and (entry.lemma.lower(), entry.upos) not in forms
            if entry.form.islower() and entry.form.isalpha() and not _DEVIANT.search(entry.feats)
            if self._dictionary.covers(entry.upos)
            and not self._dictionary.has(entry.form, entry.upos)
            if not self._base_tags[entry.upos, _inflection(entry.feats)]
        )

    def _learn(self, entries: Iterable[Entry]) -> dict[str, set[tuple[str, str]]]:
        """Fill the tables, and return each part of speech's inflected forms with their lemmas."""
        inflected: dict[str, set[tuple[str, str]]] = defaultdict(set)
        nouns: dict[str, str] = {}
        for form, upos, feats, lemma, times in entries:
            key, stem = intern(folded(form)), intern(folded(lemma))
            is_base = self._base_tags[upos, _inflection(feats)]
            self._attested[upos, feats].setdefault(key, lemma)
            if _DEVIANT.search(feats):
                # A slip that makes another word says nothing about that word.
                if upos != "PROPN":
                    self._corrections.setdefault((key, upos), lemma)
                elif "Typo=" not in feats:
                    self._names.setdefault((plain(form), is_base), lemma)
                continue
            self._attested[upos, is_base].setdefault(key, lemma)
            self._lemmas.add((stem, upos))
            if not self._dictionary:
                self._words[upos].add((key, _inflection(feats), stem))
            if upos == "NOUN" and is_base and times >= _WELL_ATTESTED:
                nouns[key] = lemma  # Taggers take "news" and "clothes" for plurals.
            if upos == "PROPN":
                self._names.setdefault((plain(form), is_base), lemma)
            if form != form.lower():
                self._keeps_case[upos, _case_of(form)].add(key, lemma != lemma.lower())
            if not is_base:
                inflected[upos].add((key, stem))
        self._attested["NOUN", False] = nouns | self._attested["NOUN", False]
        return inflected


def _unmarked(entry: Entry, marks: str) -> str:
    """Return the lemma as a dictionary spells it: without marks, or a particle that stood apart."""
    form, (first, *rest) = entry.form.lower(), re.split(f"[{marks}]", entry.lemma)
    if not (first and rest and all(rest)) or any(mark in form for mark in marks):
        return entry.lemma
    parts = rest if entry.upos == "VERB" and not form.startswith(first[:2]) else [first, *rest]
    lemma = parts[0]
    for part in parts[1:]:
        has_hyphen = form.startswith(f"{lemma.lower()}-")
        lemma += f"-{part}" if has_hyphen else part
    return lemma


def _base_tags(entries: Iterable[Entry]) -> dict[tuple[str, str], bool]:
    counts: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for form, upos, feats, lemma, _ in entries:
        counts[upos, _inflection(feats)][form.lower() == lemma.lower()] += 1
    return {tag: own[True] >= _BASE_SHARE * own.total() for tag, own in counts.items()}


@lru_cache(maxsize=4096)
def _inflection(feats: str) -> str:
    return _NOT_INFLECTION.sub("", feats).strip("|_")


def _case_of(form: str) -> str:
    if len(form) == 1:
        return "letter"
    return "upper" if form.isupper() else "title" if form[1:].islower() else "mixed"
