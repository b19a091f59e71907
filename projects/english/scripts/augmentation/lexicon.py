"""English words with the tags and features that EWT gives them."""

import re
from dataclasses import replace
from random import Random

from augmentation.draft import Word, top_of
from spacy_tgif.ud.sentence import UNSET


def listed(words: str) -> list[str]:
    return words.split()


IMPERATIVE = "Mood=Imp|VerbForm=Fin"
PEOPLE = frozenset({"I", "we", "you", "he", "she", "they"})
THIRD_SINGULAR = "Number=Sing|Person=3"

_TAGS = {
    "NN": ("NOUN", "Number=Sing"),
    "NNS": ("NOUN", "Number=Plur"),
    "NNP": ("PROPN", "Number=Sing"),
    "JJ": ("ADJ", "Degree=Pos"),
    "RB": ("ADV", UNSET),
    "IN": ("ADP", UNSET),
    "CC": ("CCONJ", UNSET),
    "UH": ("INTJ", UNSET),
    "VB": ("VERB", "VerbForm=Inf"),
    "MD": ("AUX", "VerbForm=Fin"),
    "WP": ("PRON", "PronType=Int"),
    "WDT": ("DET", "PronType=Int"),
    "WRB": ("ADV", "PronType=Int"),
}
# Subject, object, possessive, and the features that the three share.
_PRONOUNS = [
    ("I", "me", "my", "Number=Sing|Person=1"),
    ("we", "us", "our", "Number=Plur|Person=1"),
    ("you", "you", "your", "Person=2"),
    ("he", "him", "his", "Gender=Masc|Number=Sing|Person=3"),
    ("she", "her", "her", "Gender=Fem|Number=Sing|Person=3"),
    ("they", "them", "their", "Number=Plur|Person=3"),
]
_NAMES = listed(
    """Aisha Alice Amir Andrew Ben Beth Carlos Carol Chen Clara Dan David Diego Edith Elena Emma
    Eric Fatima Frank George Grace Hannah Harry Helen Henry Ian Irene Ivan Jack James Jane Joe
    Julia Karen Kate Laura Leo Linda Lucy Luis Maria Martin Max Nadia Nina Noah Olga Oliver Omar
    Paul Priya Rachel Robert Rosa Ruth Sam Sarah Simon Sofia Ted Victor Walter Yuki Zoe"""
)
_RELATIVES = listed(
    """aunt boss boyfriend client coach colleague cousin daughter friend grandmother husband
    landlord lawyer mother neighbor niece parent partner son student uncle wife"""
)
ROLES = listed(
    """agent analyst author banker boy builder captain chef clerk coach customer dealer director
    doctor editor engineer expert farmer girl governor guard inspector investor judge lawyer
    leader manager minister nurse officer official owner pilot president reporter researcher
    resident scientist senator sheriff soldier student tenant voter waiter worker"""
)


def word(form: str, xpos: str, lemma: str = "") -> Word:
    upos, feats = _TAGS[xpos]
    return Word(form, lemma or form, upos, xpos, feats)


def punctuation(form: str, head: Word, xpos: str = "") -> Word:
    xpos = xpos or ("," if form == "," else ".")
    return Word(form, form, "PUNCT", xpos, glued=True).attach(head, "punct")


def with_s(base: str) -> str:
    """The regular plural of a noun, or the third person singular of a verb."""
    if base == "have":
        return "has"
    if re.search("[^aeiou]y$", base):
        return f"{base[:-1]}ies"
    return f"{base}es" if re.search("(s|x|z|ch|sh|[^o]o)$", base) else f"{base}s"


def noun(base: str, *, plural: bool = False) -> Word:
    return word(with_s(base), "NNS", base) if plural else word(base, "NN")


def agreement(subject: Word) -> str:
    """The Number and Person that a finite verb takes from this subject."""
    person = re.search(r"Person=\d", subject.feats)
    plural = "Number=Plur" in subject.feats or "Number=Ptan" in subject.feats
    return f"Number={'Plur' if plural else 'Sing'}|{person[0] if person else 'Person=3'}"


def finite(base: str, subject: Word, past: str = "", upos: str = "VERB") -> Word:
    """A verb that agrees with `subject`: in the present, unless its past form is given."""
    agrees = agreement(subject)
    form, xpos = (with_s(base), "VBZ") if agrees == THIRD_SINGULAR else (base, "VBP")
    feats = f"Mood=Ind|{agrees}|Tense={'Past' if past else 'Pres'}|VerbForm=Fin"
    return Word(past or form, base, upos, "VBD" if past else xpos, feats)


def imperative(base: str) -> Word:
    return replace(word(base, "VB"), feats=IMPERATIVE)


def person(random: Random, *, subject: bool = True, pronouns: float = 0.4) -> list[Word]:
    """A noun phrase for somebody: a pronoun, a name, "her uncle" or "the judge"."""
    nominative, accusative, possessive, feats = random.choice(_PRONOUNS)
    if random.random() < pronouns:
        form, case = (nominative, "Nom") if subject else (accusative, "Acc")
        return [Word(form, nominative, "PRON", "PRP", f"Case={case}|{feats}|PronType=Prs")]
    kind, plural = random.random(), random.random() < 0.15
    if kind < 0.5:
        return [word(random.choice(_NAMES), "NNP")]
    if kind < 0.75:
        head = noun(random.choice(ROLES), plural=plural)
        article = Word("the", "the", "DET", "DT", "Definite=Def|PronType=Art")
        return [article.attach(head, "det"), head]
    relative = random.choice(_RELATIVES)
    head = noun(relative, plural=plural and relative != "wife")
    owner = Word(possessive, possessive, "PRON", "PRP$", f"Case=Gen|{feats}|Poss=Yes|PronType=Prs")
    return [owner.attach(head, "nmod:poss"), head]


def other_person(random: Random, first: list[Word], *, subject: bool = True) -> list[Word]:
    """Somebody who cannot be `first`, nor include them."""

    def identity(phrase: list[Word]) -> str:
        head = top_of(phrase)
        return "speaker" if "Person=1" in head.feats else head.lemma

    while identity(second := person(random, subject=subject)) == identity(first):
        pass
    return second
