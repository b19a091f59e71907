"""An object shared by coordinated verbs, each of which has been seen with that object."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from augmentation.clauses import Clause
from augmentation.draft import (
    Word,
    capitalised,
    children,
    copied,
    top_of,
)
from augmentation.lexicon import (
    PEOPLE,
    imperative,
    listed,
    punctuation,
    word,
)
from augmentation.memory import Quota, Recent

# Before "and", these verbs are read as having no object.
_INTRANSITIVE = {"come": "came", "go": "went", "smile": "smiled", "laugh": "laughed"}
_INTRANSITIVE |= {"sigh": "sighed", "nod": "nodded", "pause": "paused", "arrive": "arrived"}
_INTRANSITIVE |= {"wait": "waited", "stay": "stayed", "hurry": "hurried", "agree": "agreed"}
_UNSUITABLE = list(_INTRANSITIVE) + listed(
    """be have do get give take try call leave run stop turn work return need want mean let put
    say tell ask look walk live stand sit die include become see love hate like know cause
    involve kill rape"""
)


class SharedObjects:
    def __init__(self) -> None:
        self._earlier: Recent[tuple[str, str]] = Recent()
        self._quota = Quota()

    def __call__(
        self, words: list[Word], clauses: list[Clause], random: Random
    ) -> Iterator[list[Word]]:
        for clause in clauses:
            verb = clause.verb
            if not clause.object or clause.particle or verb.lemma in _UNSUITABLE:
                continue
            key = (verb.xpos, top_of(clause.object).form)
            earlier = self._earlier.exchange(key, (verb.form, verb.lemma), random)
            others = [pair for pair in dict.fromkeys(earlier) if pair[0] != verb.form]
            rate = 0.1 if top_of(clause.object).upos == "PRON" else 0.45
            if not others or not self._quota.accepts(key, rate, random):
                continue
            host, first = _host(words, clause, random)
            if not host:
                continue
            if _could_be_intransitive(host, first) and random.random() < 0.35:
                yield capitalised(_after_intransitive(host, first, random))
            else:
                others = others[: 2 if random.random() < 0.15 else 1]
                yield capitalised(_coordinated(host, first, others, random))


def _host(words: list[Word], clause: Clause, random: Random) -> tuple[list[Word], Word]:
    """The whole sentence, the clause alone or a command made of it; and the verb there."""
    verb = clause.verb
    position = words.index(verb)
    if (
        random.random() < 0.4
        and words[position + 1] is clause.object[0]
        and verb.deprel != "conj"
        and not children(verb, words, "conj")
    ):
        host = copied(words)
        return host, host[position]
    if clause.is_statement:
        short = clause.copy()
        return [*short.words, punctuation(".", short.verb)], short.verb
    if verb.xpos != "VB":
        return [], verb
    short = clause.copy(imperative(verb.form))
    please = [word("please", "UH").attach(short.verb, "discourse")] * (random.random() < 0.4)
    return [*please, short.verb, *short.complements, punctuation(".", short.verb)], short.verb


def _coordinated(
    words: list[Word], first: Word, others: list[tuple[str, str]], random: Random
) -> list[Word]:
    marker = "and" if random.random() < 0.88 else "or"
    added = []
    for form, lemma in others:
        verb = replace(first, form=form, lemma=lemma, glued=False).attach(first, "conj", marker)
        verb.deps += [edge for edge in first.deps if edge[1] != "parataxis"]
        _share(words, first, verb, ("nsubj", "obj"))
        is_last = form == others[-1][0]
        added += [
            word(marker, "CC").attach(verb, "cc") if is_last else punctuation(",", verb),
            verb,
        ]
    after = words.index(first) + 1
    return words[:after] + added + words[after:]


def _could_be_intransitive(words: list[Word], verb: Word) -> bool:
    """Whether it is a main verb that somebody does, in a form that the list of such verbs has."""
    subjects = children(verb, words, "nsubj")
    return (
        verb.head is None
        and verb.xpos in ("VB", "VBD")
        and all(item.upos == "PROPN" or item.lemma in PEOPLE for item in subjects)
    )


def _after_intransitive(words: list[Word], first: Word, random: Random) -> list[Word]:
    """The look-alike in which nothing is shared, as in "smiled and opened the door"."""
    second, after = replace(first).attach(first, "conj", "and"), words.index(first) + 1
    first.lemma = random.choice(list(_INTRANSITIVE))
    first.form = first.lemma if first.xpos == "VB" else _INTRANSITIVE[first.lemma]
    for item in words[after:]:
        if item is not words[-1] or item.upos != "PUNCT":
            item.head = second if item.head is first else item.head
            item.deps = [(second if head is first else head, label) for head, label in item.deps]
    _share(words[:after], first, second, ("nsubj",))
    return [*words[:after], word("and", "CC").attach(second, "cc"), second, *words[after:]]


def _share(words: list[Word], first: Word, second: Word, relations: tuple[str, ...]) -> None:
    for item in words:
        item.deps += [
            (second, label)
            for head, label in item.deps
            if head is first and label.startswith(relations)
        ]
