"""Enhanced edges that automatic annotation gets wrong or leaves out."""

from copy import deepcopy

from spacy_tgif.ud.sentence import Dependency, Row, Sentence

_CONTROLLED = "nsubj:xsubj"
_PROMISE = {"promise", "promises", "promised", "promising"}


def corrected(sentence: Sentence) -> Sentence:
    """The sentence with the right subject after "promise", and with its shared objects.

    The input is never changed, and is itself returned if it needs no correction.
    """
    if not sentence.has_graph or not (_promises(sentence) or _unshared_objects(sentence)):
        return sentence
    sentence = deepcopy(sentence)
    for verb, addressee in _promises(sentence):
        _give_control_to_subject(sentence, verb, addressee)
    for thing, verb in _unshared_objects(sentence):
        conjuncts = [word for word in _dependents(sentence, thing) if word.deprel == "conj"]
        for word in (thing, *conjuncts):
            _add(word, [Dependency(verb.id, "obj")])
    return sentence


def _dependents(sentence: Sentence, head: Row) -> list[Row]:
    return [word for word in sentence.words if word.head == head.id.word]


def _add(word: Row, edges: list[Dependency]) -> None:
    word.deps = sorted({*word.deps, *edges}, key=lambda edge: edge[:2])


def _promises(sentence: Sentence) -> list[tuple[Row, Row]]:
    """Each "promise" that has an infinitive and somebody to whom it is promised."""
    return [
        (verb, addressee)
        for verb in sentence.words
        if verb.form.lower() in _PROMISE and verb.upos == "VERB"
        if any(word.deprel == "xcomp" for word in _dependents(sentence, verb))
        for addressee in _dependents(sentence, verb)
        if addressee.deprel in ("obj", "iobj")
    ]


def _give_control_to_subject(sentence: Sentence, verb: Row, addressee: Row) -> None:
    controlled = [edge for edge in addressee.deps if edge.label == _CONTROLLED]
    controlled += [
        Dependency(word.id, _CONTROLLED)
        for word in _dependents(sentence, verb)
        if word.deprel == "xcomp"
    ]
    for word in sentence.words:
        labels = {edge.label for edge in word.deps if edge.head == verb.id}
        if labels & {"obj", "iobj"}:
            word.deps = [edge for edge in word.deps if edge not in controlled]
        elif labels & {"nsubj", _CONTROLLED}:
            _add(word, controlled)


def _unshared_objects(sentence: Sentence) -> list[tuple[Row, Row]]:
    """Each object of "verb and verb" that follows both but depends only on the first.

    EWT always shares such an object, and never one that the tree gives to the second verb.
    """
    found = []
    for first, link, second in zip(
        sentence.words, sentence.words[1:], sentence.words[2:], strict=False
    ):
        is_pair = link.deprel == "cc" and first.upos == second.upos == "VERB"
        if not is_pair or second.deprel != "conj" or second.head != first.id.word:
            continue
        if any(word.deprel in ("obj", "obl", "ccomp") for word in _dependents(sentence, second)):
            continue
        found += [
            (word, second)
            for word in _dependents(sentence, first)
            if word.deprel == "obj" and word.id > second.id
            if all(edge.head != second.id for edge in word.deps)
            if all(part.deprel != "case" for part in _dependents(sentence, word))
        ]
    return found
