"""A predicate with its auxiliaries and adverbs, and what they say of voice, tense and mood."""

import re
from typing import Literal

from spacy_tgif.facts.coordination import contrasts
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.words import Word, position
from spacy_tgif.lemmas.word_list import word_list
from spacy_tgif.ud.sentence import UNSET

Tense = Literal["past", "present", "future"]

_TENSES: dict[str, Tense] = {
    "Tense=Fut": "future",
    "Tense=Past": "past",
    "Tense=Imp": "past",
    "Tense=Pqp": "past",
    "Tense=Pres": "present",
}
_UNREAL_MOODS = frozenset(f"Mood={mood}" for mood in ("Cnd", "Imp", "Nec", "Pot", "Qot", "Sub"))
_PARTICIPLES = frozenset({"VerbForm=Part", "VerbForm=Ger", "VerbForm=Conv"})
_TIMELESS = ("aux:pass", "cop")  # These make neither a perfect nor a future.
_PERFECT_FORMS = frozenset({"VerbForm=Part", "VerbForm=Sup"})


class VerbGroup:
    """`leans_on` is a first conjunct whose function words it shares: "did not eat or drink"."""

    def __init__(self, predicate: Word, lexicon: Lexicon, first: "VerbGroup | None") -> None:
        self.predicate, self._lexicon = predicate, lexicon
        self.auxiliaries = sorted(predicate.dependents("aux", "cop"), key=position)
        # Slavic treebanks tag a passive participle as an adjective.
        is_passive = any(
            word.row.deprel == "aux:pass" or {"VerbForm=Part", "Voice=Pass"} <= predicate.feats
            for word in self.auxiliaries
        )
        self.is_copular = predicate.upos not in ("VERB", "AUX", UNSET, *["ADJ"] * is_passive)
        self.adverbs = predicate.dependents("advmod")
        self._is_active_past = first is not None and self._is_mistaken_for_passive(first)
        self.leans_on = first if first and self._can_lean_on() else None
        if self.leans_on:
            self.auxiliaries = self._shared_auxiliaries(self.leans_on) + self.auxiliaries
            if _shares_adverbs(predicate, self.leans_on.predicate, lexicon):
                at = self.leans_on.predicate.at
                self.adverbs = [w for w in self.leans_on.adverbs if w.at < at] + self.adverbs
        self.is_participle = not _PARTICIPLES.isdisjoint(predicate.feats)
        self.is_tensed: bool = self._is_tensed()
        self.is_passive: bool = not self.is_copular and self._is_passive()

    @property
    def lemma(self) -> str:
        if self.is_copular:
            return next((word.row.lemma for word in self.auxiliaries if "cop" in word.up), "be")
        lemma = self.predicate.row.lemma
        if self.predicate.upos == "ADJ" and (listed := word_list(self._lexicon.lang)):
            lemma = listed.verb_of(lemma) or lemma
        # Arabic's "will" and "already" are particles before the verb, and make no new verb of it.
        own = (w for w in self.particles if w.upos != "PART" or w.at > self.predicate.at)
        particles = [word.row.lemma for word in own]
        if self._lexicon.joins_particles:  # A treebank may have put one into the lemma already.
            return "".join([*(each for each in particles if not lemma.startswith(each)), lemma])
        return " ".join([lemma, *particles])

    @property
    def particles(self) -> list[Word]:
        links = self.predicate.links("compound")
        found = (link.word for link in links if link.label in ("compound:prt", "compound:lvc"))
        return [word for word in found if word.form not in self._lexicon.connectives]

    @property
    def modals(self) -> tuple[str, ...]:
        """Many treebanks make a modal the head of its verb, as in French "peut partir"."""
        governor = self.predicate.head("xcomp")
        verbs = [governor, *self.auxiliaries] if governor else self.auxiliaries
        return tuple(word.lemma for word in verbs if word.lemma in self._lexicon.modals)

    @property
    def is_unreal(self) -> bool:
        """Whether its mood or tense leaves open that it happens."""
        verbs = (self.predicate, *self.auxiliaries, *self.particles)
        spelt = (f"{word.form} {word.lemma} {word.row.feats}" for word in verbs)
        if (pattern := self._lexicon.open_forms) and any(
            re.search(pattern, each) for each in spelt
        ):
            return True
        is_ahead = self.is_participle and self.predicate.lemma in self._lexicon.prospective
        if is_ahead and "xcomp" in self.predicate.down and not _is_past_participle(self.predicate):
            return True
        return self.tense == "future" or any(word.feats & _UNREAL_MOODS for word in verbs)

    @property
    def tense(self) -> Tense | None:
        """The perfect counts as past, which in many languages it is."""
        if not self.is_tensed:
            return None
        verbs = [*self.auxiliaries, self.predicate]
        helpers = {word.lemma for word in self.auxiliaries if word.row.deprel not in _TIMELESS}
        if any("Mood=Cnd" in word.feats for word in verbs):
            return None
        if helpers & self._lexicon.future:
            # The past of "will" is "would".
            return None if "Tense=Past" in verbs[0].feats else "future"
        is_perfect = helpers & self._lexicon.perfect and any(map(_is_past_participle, verbs))
        own = next((_TENSES[f] for word in verbs for f in _TENSES if f in word.feats), None)
        if own != "future" and is_perfect:
            return "past"
        if verbs[0].lemma in self._lexicon.modals and _TENSES.keys().isdisjoint(verbs[0].feats):
            return None
        return own or (self.leans_on.tense if self.predicate.is_empty and self.leans_on else None)

    def _can_lean_on(self) -> bool:
        predicate = self.predicate
        if predicate.is_empty:
            return not self.auxiliaries
        verbs = (predicate, *self.auxiliaries)
        if self._is_active_past or any("VerbForm=Fin" in word.feats for word in verbs):
            return False
        if self._lexicon.has_verbless_clauses and _is_verbal_past(predicate):
            return False
        return not self.auxiliaries or all(word.feats for word in self.auxiliaries)

    def _is_mistaken_for_passive(self, first: "VerbGroup") -> bool:
        """A tagger takes the past tense in "was hired and retired" for another participle."""
        predicate, lexicon = self.predicate, self._lexicon
        if self.auxiliaries or not (first.is_passive and _is_past_participle(predicate)):
            return False
        if predicate.lemma in lexicon.intransitive:
            return first.is_tensed
        labels = {word.row.deprel for word in predicate.children}
        if first.tense != "past" or "obl:agent" in labels:
            return False
        if "obj" in labels and lexicon.ditransitive:
            return predicate.lemma not in lexicon.ditransitive
        return predicate.lemma in lexicon.ambitransitive

    def _shared_auxiliaries(self, first: "VerbGroup") -> list[Word]:
        """In "may leave or be removed", "be" is the second verb's own and "may" is shared."""
        if not self.auxiliaries and "VerbForm=Inf" in self.predicate.feats:
            return [word for word in first.auxiliaries if word.row.deprel == "aux"]
        if not self.auxiliaries:
            return first.auxiliaries
        own = {word.lemma for word in self.auxiliaries}
        return [word for word in first.auxiliaries[:1] if word.lemma not in own]

    def _is_tensed(self) -> bool:
        predicate = self.predicate
        if any("VerbForm=Fin" in word.feats for word in (predicate, *self.auxiliaries)):
            return True
        if self.leans_on:
            return self.leans_on.is_tensed
        if self._is_active_past:
            return True
        if not self._lexicon.has_verbless_clauses or "xcomp" in predicate.up:
            return False
        if any(map(_is_verbal_past, (predicate, *self.auxiliaries))):
            return True
        return "VerbForm=Inf" not in predicate.feats and bool(predicate.links("nsubj", "csubj"))

    def _is_passive(self) -> bool:
        """A shared subject's label may show another verb's voice, so it does not count."""
        predicate = self.predicate
        labels = [word.row.deprel for word in predicate.children]
        if predicate.is_empty or predicate.row.head is None:
            labels += [link.label for link in predicate.links("nsubj", "csubj", "aux", "obl")]
        if any(label.endswith((":pass", ":agent")) for label in labels):
            return True
        if self._is_active_past or predicate.lemma in self._lexicon.intransitive:
            return False
        if "Voice=Pass" in predicate.feats or any(
            word.row.deprel == "aux:pass" for word in self.auxiliaries
        ):
            return True
        if any(word.lemma in self._lexicon.passive for word in self.auxiliaries):
            return _is_past_participle(predicate)
        # "a map drawn in ink"
        is_bare = not (self.auxiliaries or self.is_tensed or "obj" in predicate.down)
        return is_bare and _is_past_participle(predicate) and "Voice=Act" not in predicate.feats


def _shares_adverbs(conjunct: Word, first: Word, lexicon: Lexicon) -> bool:
    """The "not" covers "eat, drink or sleep", and stops at "not better, rather worse"."""
    return "cc" in first.down["conj"][-1].word.down and not contrasts(conjunct, lexicon)


def _is_verbal_past(word: Word) -> bool:
    """The Czech past tense is a participle. One that has a case describes a noun instead."""
    is_past = word.upos in ("VERB", "AUX") and {"Tense=Past", "VerbForm=Part"} <= word.feats
    return is_past and not any(f == "Voice=Pass" or f.startswith("Case=") for f in word.feats)


def _is_past_participle(word: Word) -> bool:
    return bool(word.feats & _PERFECT_FORMS) and "Tense=Pres" not in word.feats
