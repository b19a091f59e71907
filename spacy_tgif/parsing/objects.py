"""Objects that a parser takes for obliques, since their marker looks like a preposition."""

from spacy_tgif.lang.words import Objects
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import Row, Sentence

_FILL_THE_OBJECT = frozenset({"obj", "ccomp", "xcomp", "expl"})


def relabel_marked_objects(sentence: Sentence, objects: Objects) -> None:
    """Make such an oblique the `obj` of an active verb that has none, and takes no such phrase."""
    for word in sentence.words if objects.needs_article else ():
        _free_article(sentence, word)
    for noun in sentence.words if objects.marker else ():
        if noun.deprel not in ("obl", "obl:arg") or not noun.head or noun.head > noun.id.word:
            continue
        verb, own = sentence.words[noun.head - 1], _children(sentence, noun)
        if verb.lemma in objects.verbs or noun.lemma.lower() in objects.nouns:
            continue
        markers, others = [word for word in own if word.deprel == "case"], _children(sentence, verb)
        if [word.lemma for word in markers] != [objects.marker] or not _lacks_object(verb, others):
            continue
        if objects.needs_article:
            is_negated = any(word.has("Polarity=Neg") for word in others)
            fits = noun.deprel == "obl:arg" and _is_partitive(noun, own, is_negated)
        else:  # "A pie" and "a las tres" say how and when.
            is_definite = noun.upos == "PROPN" or (noun.upos == "NOUN" and len(own) > 1)
            fits = noun.deprel == "obl:arg" or (is_definite and markers[0].id.word == noun.head + 1)
        if fits:
            noun.deprel = "obj"


def _free_article(sentence: Sentence, word: Row) -> None:
    """Where "du" is a determiner, its article is `fixed` to it. After a preposition, it is not."""
    if word.deprel == "fixed" and word.head == word.id.word - 1 and word.has("PronType=Art"):
        marker = sentence.words[word.id.word - 2]
        if marker.deprel == "case" and _children(sentence, marker) == [word]:
            word.head, word.deprel = marker.head, "det"


def _children(sentence: Sentence, head: Row) -> list[Row]:
    return [word for word in sentence.words if word.head == head.id.word]


def _lacks_object(verb: Row, children: list[Row]) -> bool:
    has_auxiliary = any(relation_of(word.deprel) == "aux" for word in children)
    is_active = verb.upos == "VERB" and (has_auxiliary or not verb.has("VerbForm=Part"))
    return is_active and not any(
        relation_of(word.deprel) in _FILL_THE_OBJECT
        or word.deprel.endswith(":pass")
        or word.has("Reflex=Yes")
        for word in children
    )


def _is_partitive(noun: Row, children: list[Row], is_negated: bool) -> bool:
    if determiners := [word for word in children if word.deprel == "det"]:
        return noun.upos == "NOUN" and determiners[0].has("Definite=Def")
    has_adjective = any(word.deprel == "amod" and word.id < noun.id for word in children)
    return noun.upos == "NOUN" and (is_negated or has_adjective)
