"""Rules for the places where a treebank departs from UD's guidelines or from its language's use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from spacy_tgif.segmentation.expansion import Expander
from spacy_tgif.ud.sentence import NO_SPACE_AFTER, UNSET, NodeId, Row, Sentence, SurfaceToken

_SPLIT_DES = 3  # One in so many.
_PARTITIVES = {
    "du": ("le", "Definite=Def|Gender=Masc|Number=Sing|PronType=Art"),
    "des": ("les", "Definite=Def|Number=Plur|PronType=Art"),
}


def mend(name: str, sentences: Sequence[Sentence]) -> None:
    """Apply the rules for the treebank file of this name."""
    for start, rule in _RULES:
        if name.startswith(start):
            for sentence in sentences:
                rule(sentence)


def mend_for_parser(name: str, sentences: Sequence[Sentence]) -> None:
    """Show the parser French partitives as the expander will, which cannot tell them from "of the".

    They become "de" and a fixed article, as the treebanks have "de la". The trees must not have
    their graphs yet.
    """
    turns = count()
    for sentence in sentences if name.startswith("fr_") else ():
        for word in reversed(sentence.words.copy()):
            form = word.form.lower()
            is_whole = not any(t.first <= word.id.word <= t.last for t in sentence.multiword_tokens)
            is_partitive = form in _PARTITIVES and word.deprel == "det" and is_whole
            if is_partitive and (form == "du" or next(turns) % _SPLIT_DES == 0):
                _split_partitive(sentence, word.id.word)


def _split_partitive(sentence: Sentence, number: int) -> None:
    def moved(place: int) -> int:
        return place + (place > number)

    for other in sentence.words:
        other.id, other.head = NodeId(moved(other.id.word)), moved(other.head or 0)
    word = sentence.words[number - 1]
    form, feats = _PARTITIVES[word.form.lower()]
    tokens = [
        t._replace(first=moved(t.first), last=moved(t.last)) for t in sentence.multiword_tokens
    ]
    tokens.append(SurfaceToken(number, number + 1, word.form, misc=word.misc))
    sentence.multiword_tokens = sorted(tokens)
    sentence.words[number - 1 : number] = [
        replace(
            word, form=word.form[0] + "e", lemma="de", upos="ADP", feats="ExtPos=DET", misc=UNSET
        ),
        Row(NodeId(number + 1), form, "le", "DET", UNSET, feats, number, "fixed"),
    ]


def _spell_yes_as_ud_does(sentence: Sentence) -> None:
    for word in sentence.words:
        word.feats = word.feats.replace("=yes", "=Yes")


def _write_old_polish_apart(sentence: Sentence) -> None:
    """Put a space between joined words, such as "nie był", unless today's rules join them too."""
    sentence.comments = [line for line in sentence.comments if not line.startswith("# text =")]
    for token in list(sentence.multiword_tokens):
        if _POLISH.expand(token.form) != sentence.forms_of(token):
            sentence.multiword_tokens.remove(token)
            sentence.words[token.last - 1].misc = token.misc
    for word, after in pairwise(sentence.words):
        if word.form.isalpha() and after.form.isalpha():
            word.misc = UNSET


def _modernise_polish_features(sentence: Sentence) -> None:
    """The dual is gone, numerals have a type, and the comma has taken the virgule's place."""
    for before, word in zip([None, *sentence.words], sentence.words, strict=False):
        word.feats = word.feats.replace("Number=Dual", "Number=Plur")
        if word.upos == "NUM" and "NumType=" not in word.feats:
            _add_feature(word, "NumType=Card")
        if before and word.has("PunctType=Slsh"):
            word.form, word.lemma, word.feats, word.misc = ",", ",", "PunctType=Comm", UNSET
            last = (t for t in sentence.multiword_tokens if t.last == before.id.word)
            if token := next(last, None):
                place = sentence.multiword_tokens.index(token)
                sentence.multiword_tokens[place] = token._replace(misc=NO_SPACE_AFTER)
            else:
                before.misc = NO_SPACE_AFTER


def _make_que_a_pronoun(sentence: Sentence) -> None:
    """Spanish-GSD mostly has the relative "que" as a conjunction. It takes the clause's gap."""
    for word in sentence.words:
        clause = sentence.words[(word.head or 1) - 1]
        is_relative = word.form.lower() == "que" and clause.deprel == "acl:relcl"
        if is_relative and word.deprel == "mark" and not list(_children(sentence, word)):
            openers = _openers(sentence, word, clause)
            is_oblique = any(each.upos == "ADP" for each in openers)
            if label := "obl" if is_oblique else _gap(sentence, clause):
                word.upos, word.feats, word.deprel = "PRON", "PronType=Rel", label
                for each in openers:
                    each.head, each.deprel = word.id.word, "case" if each.upos == "ADP" else "det"


def _openers(sentence: Sentence, word: Row, clause: Row) -> list[Row]:
    """Return the clause's preposition and article just before the word, as in "con el que"."""
    openers = []
    for before in reversed(sentence.words[: word.id.word - 1]):
        if before.head != clause.id.word or before.upos not in ("ADP", "DET"):
            break
        openers.append(before)
    return openers


def _gap(sentence: Sentence, clause: Row) -> str | None:
    """Return the relation that a relative clause lacks, if that is sure."""
    children = list(_children(sentence, clause))
    labels = {child.deprel for child in children}
    if any(child.has("PronType=Rel") or child.has("PronType=Int,Rel") for child in children):
        return None
    verb = next((each for each in (*children, clause) if _is_finite(each, clause)), clause)
    antecedent = sentence.words[(clause.head or 1) - 1]
    has_subject = (
        any(label.startswith(("nsubj", "csubj")) for label in labels)
        or verb.has("Person=1")
        or verb.has("Person=2")
        or clause.lemma == "haber"
        or (verb.has("Number=Plur") and _is_single(sentence, antecedent))
    )
    if not has_subject:
        return "nsubj:pass" if "aux:pass" in labels else "nsubj"
    is_full = labels & {"obj", "ccomp", "xcomp", "cop", "aux:pass", "expl:pv"}
    return "obj" if clause.upos == "VERB" and not is_full else None


def _is_finite(word: Row, clause: Row) -> bool:
    return word.has("VerbForm=Fin") and (word is clause or word.deprel.startswith(("aux", "cop")))


def _is_single(sentence: Sentence, noun: Row) -> bool:
    """ "A group of friends" and "a cat and a dog" may take a plural verb."""
    is_several = any(each.deprel in ("conj", "nmod") for each in _children(sentence, noun))
    return noun.has("Number=Sing") and noun.deprel != "conj" and not is_several


def _name_slovenian_relative_clauses(sentence: Sentence) -> None:
    """They open with a relative word, or with the conjunction "ki".

    After "ki", a pronoun in the third person stands for an antecedent that is not the subject.
    Such a clause has no gap for the antecedent, and stays a plain `acl`.
    """
    for word in sentence.words:
        clause = word
        while clause.head and not clause.deprel.startswith(("acl", "advcl", "ccomp", "csubj")):
            clause = sentence.words[clause.head - 1]
        pronouns = (each for each in _children(sentence, clause) if each.has("Person=3"))
        has_gap = word.lemma == "ki" and not any(each.upos == "PRON" for each in pronouns)
        if clause.deprel == "acl" and (
            has_gap or word.has("PronType=Rel") or word.lemma == "kateri"
        ):
            clause.deprel = "acl:relcl"


def _children(sentence: Sentence, head: Row) -> Iterator[Row]:
    return (word for word in sentence.words if word.head == head.id.word)


def _add_feature(word: Row, feature: str) -> None:
    features = {*word.feats.split("|"), feature} - {UNSET}
    word.feats = "|".join(sorted(features, key=str.lower))


_POLISH = Expander.learn([], "pl")
_RULES: list[tuple[str, Callable[[Sentence], None]]] = [
    ("es_gsd", _make_que_a_pronoun),
    ("nl_lassysmall-ud-train", _spell_yes_as_ud_does),
    ("pl_mpdt", _write_old_polish_apart),
    ("pl_mpdt", _modernise_polish_features),
    ("sl_ssj", _name_slovenian_relative_clauses),
]
