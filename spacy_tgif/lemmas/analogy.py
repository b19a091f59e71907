"""Lemmas by analogy: a new word inflects as known words with its ending and tags do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from math import prod
from os.path import commonprefix
from typing import NamedTuple

from spacy_tgif.lemmas.compounds import Compounds
from spacy_tgif.lemmas.suffixes import SuffixModel
from spacy_tgif.lemmas.word_list import WordList

_SHORTEST_STEM = 2
_LONGEST_PREFIX = 5
_LONGEST_ENDING = 16
_KNOWN_BONUS = 400.0  # For a lemma that the treebank has.
_HEAD_BONUS = 4.0  # For one that ends in such a lemma.
_LISTED_BONUS = 30.0  # For a lemma of the word list.
_OWN_BONUS = 40.0  # More, if the list gives it to this very form.
_IRREGULAR = 0.03  # The weight of that lemma, beside the likeliest edit's.
_LEMMA_ENDING, _LEAST_ENDING_SHARE = 2, 0.0005
_LEAST_VERB_SHARE = 0.003
_RHYME = 5  # A guess is odd if no known lemma ends in the same so many letters.
_LONGEST_SWAP, _SWAPS = 3, 20  # The endings that are tried in search of a verb's other forms.
_RIVAL = 12  # A listed lemma gives way to one whose ending is so many times commoner.
_VERB_ODDS = 5  # An ending is a verb's if verbs have it so many times more often.
_FEATURE_POWER = 0.7  # Features are not independent, so each counts for less than it would alone.
_TAG_FLOOR = 0.05  # The weight of an edit that no word with just these features shows.


class _Edit(NamedTuple):
    prefix: str  # What is cut from the start, as a negation may be.
    ending: str  # What is cut from the end.
    addition: str


_UNCHANGED = _Edit("", "", "")


class Analogy:
    """It serves one part of speech. Forms and lemmas are in lower case."""

    def __init__(
        self,
        words: Iterable[tuple[str, str, str]],
        listed: WordList | None = None,
        upos: str = "",
        verbs: Iterable[str] = (),
    ) -> None:
        """`words` has forms, each with its features and its lemma. `listed` checks the guesses.

        A list knows many nouns and adjectives only as forms of verbs, as Dutch "lift" is one of
        "liften". It has no tags, so the lemmas of the treebank's `verbs` show how those end.
        """
        words = sorted(words)
        self._listed, self._upos, self._is_name = listed, upos, upos == "PROPN"
        self._ends = Counter(lemma[-_LEMMA_ENDING:] for lemma in {word[2] for word in words})
        own_verbs = words if upos == "VERB" else []  # Only verbs are traced through their kin.
        self._rhymes = {lemma[-_RHYME:] for _, _, lemma in own_verbs}
        lengths = range(1, _LONGEST_SWAP + 1)
        endings = Counter(form[-n:] for form, _, _ in own_verbs for n in lengths)
        self._common_endings = ["", *dict(endings.most_common(_SWAPS))]
        self._verb_ends = Counter(verb[-_LEMMA_ENDING:] for verb in verbs)
        self._compounds = Compounds({(form, lemma) for form, _, lemma in words})
        self._by_ending: SuffixModel[_Edit] = SuffixModel()
        self._by_tag: dict[str, SuffixModel[_Edit]] = defaultdict(SuffixModel)
        self._features: dict[_Edit, Counter[str]] = defaultdict(Counter)
        self._edits: dict[str, list[_Edit]] = defaultdict(list)
        for form, feats, lemma in words:
            edit = _edit(form, self._compounds.unmarked(lemma))
            if edit not in self._features:
                self._edits[edit.ending].append(edit)
            self._by_ending.add(form, edit)
            self._by_tag[feats].add(form, edit)
            self._features[edit].update(feats.split("|"))
        counts = Counter(feature for _, feats, _ in words for feature in feats.split("|"))
        self._shares = {feature: count / len(words) for feature, count in counts.items()}

    def lemma(self, form: str, feats: str) -> str:
        if not any(map(str.isalpha, form)) or form.endswith("."):
            return form
        weights = self._weights(form, feats)
        own = self._listed_lemmas(form)
        for lemma in filterfalse(self._is_verb, own[:1]):  # An irregular form fits no edit.
            weights[lemma] += _IRREGULAR * max(weights.values(), default=1)
        best = self._best(weights, own) or form
        is_unknown = best not in own and self._bonus(best) == 1
        is_odd = not self._has_shape(best) or (is_unknown and best[-_RHYME:] not in self._rhymes)
        if self._upos == "VERB" and is_odd and self._inflects(feats) and (kin := self._kin(form)):
            return kin
        if self._listed and not self._is_name and is_unknown:
            # The tag is probably wrong, and a word is better than none.
            other = next(iter(self._listed.lemmas(form, self._upos)), best)
            is_derived = self._is_verb(other) or bool(self._verb_ends and other.startswith(best))
            best = best if is_derived and self._listed.lemmas(best) else other
        return self._compounds.marked(best)

    def _best(self, weights: dict[str, float], own: list[str]) -> str | None:
        """The word list is slow, so it is asked only about lemmas that may still win."""
        best, highest = None, -1.0
        for lemma in own:
            if lemma in weights:
                weights[lemma] *= _OWN_BONUS
        for lemma in sorted(weights, key=weights.__getitem__, reverse=True):
            most = _KNOWN_BONUS if lemma in self._compounds else _LISTED_BONUS
            is_rival = weights[lemma] * most > highest
            if is_rival and (weight := weights[lemma] * self._bonus(lemma)) > highest:
                best, highest = lemma, weight
        return best

    def _has_shape(self, lemma: str) -> bool:
        """A language's verbs all end in one of a few ways."""
        least = _LEAST_VERB_SHARE * self._ends.total()
        return self._upos != "VERB" or self._ends[lemma[-_LEMMA_ENDING:]] > least

    def _inflects(self, feats: str) -> bool:
        tagged = self._by_tag.get(feats)
        return not tagged or tagged.chance("", _UNCHANGED) < 1 / 2

    def _kin(self, form: str) -> str | None:
        """Return the listed verb of the nearest forms, which differ only in their endings."""
        shortest = max(len(form) - _LONGEST_SWAP, _SHORTEST_STEM + (len(form) > _RHYME - 1))
        for stem in range(len(form), shortest - 1, -1):
            kin = (form[:stem] + ending for ending in self._common_endings)
            votes = Counter(lemma for each in kin for lemma in self._listed_lemmas(each)[:1])
            if max(votes.values(), default=0) > 1:
                return max(votes, key=votes.__getitem__)
        return None

    def _is_verb(self, lemma: str) -> bool:
        own, verbs, end = self._ends, self._verb_ends, lemma[-_LEMMA_ENDING:]
        return verbs[end] * own.total() > _VERB_ODDS * own[end] * verbs.total()

    def _listed_lemmas(self, form: str) -> list[str]:
        """Return the word list's lemmas of a form that end as this part of speech's do."""
        found = self._listed.lemmas(form, self._upos) if self._listed else []
        counts = {lemma: self._ends[lemma[-_LEMMA_ENDING:]] for lemma in found}
        commonest = max(counts.values(), default=0)
        least = max(_LEAST_ENDING_SHARE * self._ends.total(), commonest / _RIVAL)
        fitting = (lemma for lemma in counts if self._is_name or counts[lemma] > least)
        return list(filter(self._has_shape, fitting))

    def _candidates(self, form: str) -> Iterator[tuple[_Edit, str]]:
        for stem in range(max(_SHORTEST_STEM, len(form) - _LONGEST_ENDING), len(form) + 1):
            for edit in self._edits.get(form[stem:], ()):
                if form.startswith(edit.prefix) and stem - len(edit.prefix) >= _SHORTEST_STEM:
                    yield edit, form[len(edit.prefix) : stem] + edit.addition

    def _weights(self, form: str, feats: str) -> dict[str, float]:
        """Multiply each edit's chance for this ending by how well each feature goes with it."""
        lemmas, tagged = dict(self._candidates(form)), self._by_tag.get(feats)
        shares = [(each, self._shares[each]) for each in feats.split("|") if each in self._shares]
        by_tag = tagged.chances(form, lemmas) if tagged else [1 - _TAG_FLOOR] * len(lemmas)
        weights: dict[str, float] = defaultdict(float)
        for edit, chance, fit in zip(
            lemmas, self._by_ending.chances(form, lemmas), by_tag, strict=True
        ):
            own, support = self._features[edit], self._by_ending.support(edit)
            lift = prod([(own.get(each, 0) / share + 1) / (support + 1) for each, share in shares])
            weights[lemmas[edit]] += chance * lift**_FEATURE_POWER * (_TAG_FLOOR + fit)
        return weights

    def _bonus(self, lemma: str) -> float:
        if lemma in self._compounds:
            return _KNOWN_BONUS
        listed = None if self._is_name else self._listed
        if listed and listed.has_lemma(lemma, as_noun=self._upos == "NOUN"):
            return _LISTED_BONUS
        return _HEAD_BONUS if self._compounds.has_known_head(lemma) else 1.0


def _edit(form: str, lemma: str) -> _Edit:
    """A prefix is cut only where that makes the shared stem three letters longer."""
    cuts = range(min(_LONGEST_PREFIX, len(form) - 1) + 1)
    shared = [len(commonprefix([form[cut:], lemma])) for cut in cuts]
    cut = max(cuts, key=lambda each: shared[each] - 2 * bool(each))
    return _Edit(form[:cut], form[cut + shared[cut] :], lemma[shared[cut] :])
