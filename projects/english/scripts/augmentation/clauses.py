"""The plain core of each active clause in a sentence, as material for new sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from augmentation.draft import Word, children, copied, top_of

FINITE_TAGS = frozenset({"VBD", "VBP", "VBZ", "MD"})

_NOUN_PARTS = {"det", "det:predet", "amod", "compound", "nummod", "flat", "case", "fixed"}
_NOUN_PARTS |= {"nmod:poss", "nmod:desc", "advmod"}
_OPTIONAL_PARTS = {"acl:relcl", "appos", "conj", "punct", "cc", "nmod", "parataxis"}
_UNSUPPORTED = {"xcomp", "ccomp", "iobj", "expl", "csubj", "aux:pass", "nsubj:pass", "cop"}
# These need a negation, a comparison or a question that the new sentence would lack.
_BOUND_FORMS = {"any", "anything", "anyone", "anybody", "either", "such", "so", "as", "not", "one"}
_LONGEST_PHRASE = 7


@dataclass(slots=True)
class Clause:
    """A verb and its arguments. Each is a phrase, which is empty if the clause lacks it."""

    subject: list[Word]
    auxiliaries: list[Word]
    verb: Word
    particle: list[Word]
    object: list[Word]
    oblique: list[Word]

    @property
    def complements(self) -> list[Word]:
        if self.object and top_of(self.object).upos == "PRON":
            return self.object + self.particle + self.oblique
        return self.particle + self.object + self.oblique

    @property
    def words(self) -> list[Word]:
        return [*self.subject, *self.auxiliaries, self.verb, *self.complements]

    @property
    def tensed(self) -> Word:
        """The word that agrees with the subject, if any does."""
        return self.auxiliaries[0] if self.auxiliaries else self.verb

    @property
    def is_statement(self) -> bool:
        """Whether it can stand alone."""
        return bool(self.subject) and self.tensed.xpos in FINITE_TAGS

    def copy(self, verb: Word | None = None) -> "Clause":
        """A clause that depends on nothing and can be changed, perhaps around another verb."""
        verb = verb or copied([self.verb])[0]
        verb.head, verb.deprel, verb.deps = None, "root", []

        def moved(phrase: list[Word]) -> list[Word]:
            copies = copied(phrase)
            for word in copies:
                if word.head is self.verb:
                    word.move(verb)
            return copies

        before = moved(self.subject), moved(self.auxiliaries)
        return Clause(*before, verb, moved(self.particle), moved(self.object), moved(self.oblique))


def clauses_of(words: list[Word]) -> Iterator[Clause]:
    for position, verb in enumerate(words):
        is_candidate = verb.upos == "VERB" and "Voice=Pass" not in verb.feats
        if is_candidate and verb.form.isalpha() and verb.form.islower():
            clause = _clause(verb, words, position)
            if clause and (clause.object or clause.oblique or clause.is_statement):
                yield clause


def _clause(verb: Word, words: list[Word], position: int) -> Clause | None:
    before, after = children(verb, words[:position]), children(verb, words[position:])
    if (
        verb.deprel in ("acl:relcl", "advcl:relcl", "case", "amod", "parataxis")
        or any(word.deprel in _UNSUPPORTED for word in before + after)
        or any(word.deprel == "obj" or word.xpos.startswith("W") for word in before)
        or not after
        or (position + 1 < len(words) and words[position + 1].fused)
    ):
        return None
    clause = Clause([], children(verb, before, "aux"), verb, [], [], [])
    for word in after:
        if word.deprel == "compound:prt":
            clause.particle = [word]
        elif word.deprel == "obj":
            clause.object = _noun_phrase(word, words)
            if not clause.object:
                return None
        elif word.deprel == "obl":
            clause.oblique = _noun_phrase(word, words)
            if not clause.oblique or clause.oblique[0].deprel != "case":
                return None
            break
        elif not clause.object and word.form != ".":
            return None
    subjects = [word for word in before if word.deprel == "nsubj"]
    is_single = subjects and not children(subjects[0], words, "conj")
    if is_single and all(map(_stands_alone, clause.auxiliaries)):
        clause.subject = _noun_phrase(subjects[0], words)
    return clause


def _stands_alone(auxiliary: Word) -> bool:
    """Whether it is whole and needed without a negation, unlike the "wo" of "won't" and "do"."""
    return (
        auxiliary.form.isalpha()
        and not auxiliary.fused
        and auxiliary.lemma != "do"
        and auxiliary.form not in ("ca", "wo", "sha", "ai")
    )


def _noun_phrase(top: Word, words: list[Word]) -> list[Word]:
    """A short phrase less its optional modifiers, or nothing if it cannot be lifted out."""
    if top.upos not in ("NOUN", "PROPN", "PRON", "NUM") or top.fused:
        return []
    kept, pending = {top}, [top]
    while pending:
        for word in children(pending.pop(), words):
            is_of_phrase = word.deprel == "nmod" and any(e[1] == "nmod:of" for e in word.deps)
            if word.deprel in _NOUN_PARTS or is_of_phrase:
                kept.add(word)
                pending.append(word)
            elif word.deprel not in _OPTIONAL_PARTS or word.xpos == "HYPH":
                return []
    phrase = [word for word in words if word in kept]
    start = words.index(phrase[0])
    if len(phrase) > _LONGEST_PHRASE or words[start : start + len(phrase)] != phrase:
        return []
    return phrase if all(map(_is_free, phrase)) else []


def _is_free(word: Word) -> bool:
    return (
        word.form not in _BOUND_FORMS
        and not word.xpos.startswith("W")
        and "Reflex" not in word.feats
        and "PronType=Rel" not in word.feats
        and any(head is word.head for head, _ in word.deps)
    )
