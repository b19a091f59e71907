"""Commands as recipes and manuals write them: without articles."""

from collections.abc import Iterator
from random import Random

from augmentation.clauses import Clause
from augmentation.draft import Word, capitalised, copied, top_of
from augmentation.headlines import without_articles
from augmentation.instructions import TOPICS, Topic
from augmentation.lexicon import (
    IMPERATIVE,
    imperative,
    listed,
    noun,
    punctuation,
    word,
)
from augmentation.memory import Quota, Vocabulary

_NEVER_COMMANDED = listed(
    """be have need want like love hate lack cost mean seem matter result cause involve include
    feature concern own owe last date range vary differ consist belong happen occur"""
)


class Commands:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._quota = Quota()

    def __call__(
        self, words: list[Word], clauses: list[Clause], random: Random
    ) -> Iterator[list[Word]]:
        if words[0].feats == IMPERATIVE and words[0].head is None and random.random() < 0.7:
            terse = without_articles(copied(words))
            if len(terse) < len(words):
                yield capitalised(terse)
        for clause in clauses:
            base = self._vocabulary.base_of(clause.verb)
            if not base or base in _NEVER_COMMANDED or not _has_plain_object(clause):
                continue
            if self._quota.accepts(base, 0.7 if self._vocabulary.is_noun(base) else 0.05, random):
                command = clause.copy(imperative(base))
                yield _finished(without_articles([command.verb, *command.complements]), random)
        if random.random() < 0.025:
            yield _finished(_instruction(random.choice(TOPICS), random), random)


def _has_plain_object(clause: Clause) -> bool:
    return (
        bool(clause.object)
        and top_of(clause.object).upos == "NOUN"
        and all(item.upos != "PRON" or item.form == "your" for item in clause.complements)
    )


def _finished(words: list[Word], random: Random) -> list[Word]:
    stop = [punctuation(".", words[0])] if random.random() < 0.9 else []
    return capitalised(words + stop)


def _instruction(topic: Topic, random: Random) -> list[Word]:
    """One step, perhaps with two objects, with two verbs for one object, or with a second step."""
    verb, second = map(imperative, random.sample(topic.verbs, 2))
    thing, other = map(_phrase, random.sample(topic.objects, 2))
    thing[-1].attach(verb, "obj")
    conjunction, shape = word("and", "CC").attach(second, "cc"), random.random()
    second.attach(verb, "conj", "and")
    words, last = [verb, *thing], verb
    if shape < 0.12:
        other[-1].attach(thing[-1], "conj", "and").deps.append((verb, "obj"))
        words += [conjunction.attach(other[-1], "cc"), *other]
    elif shape < 0.22:
        thing[-1].deps.append((second, "obj"))
        words[1:1] = [conjunction, second]
    elif shape < 0.34:
        other[-1].attach(second, "obj")
        words, last = [*words, conjunction, second, *other], second
    if random.random() < 0.7:
        ending = _phrase(random.choice(topic.endings))
        if ending[0].upos == "ADP":
            ending[-1].attach(last, "obl", ending[0].lemma)
        else:
            ending[-1].attach(last, "advmod")
        words += ending
    return words


def _phrase(tagged: str) -> list[Word]:
    """The words of a phrase in the notation of `instructions`. The last one is its head."""
    words = []
    for item in tagged.split():
        form, _, xpos = item.rstrip("+").partition("/")
        words.append(word(form, xpos) if xpos else noun(form, plural=item.endswith("+")))
    for part in words[:-1]:
        part.attach(words[-1], {"IN": "case", "JJ": "amod", "NN": "compound"}[part.xpos])
    return words
