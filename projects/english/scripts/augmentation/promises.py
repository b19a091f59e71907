"""The one common verb whose subject, and not its object, controls an infinitive: "promise"."""

from collections.abc import Iterator
from random import Random

from augmentation.clauses import Clause
from augmentation.draft import (
    Word,
    capitalised,
    children,
    copied,
    subtree,
    top_of,
)
from augmentation.lexicon import (
    finite,
    other_person,
    person,
    punctuation,
    word,
)

# The same sentences are made with these, so that the verb decides and not the pattern.
_OBJECT_CONTROL = [("tell", "told"), ("ask", "asked"), ("urge", "urged"), ("advise", "advised")]
_OBJECT_CONTROL += [("persuade", "persuaded"), ("remind", "reminded"), ("warn", "warned")]
_LONGEST_INFINITIVE = 11


def promises(words: list[Word], clauses: list[Clause], random: Random) -> Iterator[list[Word]]:
    for to in words:
        top = to.head
        if to.xpos != "TO" or to.form != "to" or not top or top.deprel != "xcomp":
            continue
        if random.random() > (0.3 if top.upos == "VERB" else 0.6):
            continue
        phrase = subtree(top, words)
        edges = [e for item in words if item not in phrase for e in item.deps if e[0] in phrase]
        controlled = {phrase.index(head) for head, _ in edges if head}
        if (
            phrase[0] is to
            and 1 < len(phrase) <= _LONGEST_INFINITIVE
            and phrase[1].xpos == "VB"
            and phrase[-1].lemma not in ("be", "do", "have")
            and phrase.index(top) in controlled
            and all(label == "nsubj:xsubj" for _, label in edges)
            and not children(top, phrase, "aux")
            and not any(item.upos == "PUNCT" or "Reflex" in item.feats for item in phrase)
        ):
            infinitive = copied(phrase)
            yield _promise(infinitive, [infinitive[index] for index in controlled], random)


def _promise(infinitive: list[Word], controlled: list[Word], random: Random) -> list[Word]:
    speaker = person(random)
    hearer = other_person(random, speaker, subject=False)
    subject, addressee = top_of(speaker), top_of(hearer)
    is_promise = random.random() < 0.75
    base, past = ("promise", "promised") if is_promise else random.choice(_OBJECT_CONTROL)
    verbs = _verb_group(base, past, subject, random)
    verb = verbs[-1]
    subject.attach(verb, "nsubj")
    addressee.attach(verb, "iobj")
    top = top_of(infinitive).attach(verb, "xcomp")
    for conjunct in children(top, infinitive, "conj"):
        conjunct.deps.append((verb, "xcomp"))
    (subject if is_promise else addressee).deps += [(head, "nsubj:xsubj") for head in controlled]
    if random.random() < 0.15:
        infinitive.insert(0, Word("not", "not", "PART", "RB", "Polarity=Neg").attach(top, "advmod"))
    return capitalised([*speaker, *verbs, *hearer, *infinitive, punctuation(".", verb)])


def _verb_group(base: str, past: str, subject: Word, random: Random) -> list[Word]:
    tense = random.random()
    if tense < 0.8:
        return [finite(base, subject, past if tense < 0.65 else "")]
    if tense < 0.87:
        verb = word(base, "VB")
        return [word(random.choice(["will", "must", "should"]), "MD").attach(verb, "aux"), verb]
    verb = Word(past, base, "VERB", "VBN", "Tense=Past|VerbForm=Part")
    return [finite("have", subject, random.choice(["had", ""]), "AUX").attach(verb, "aux"), verb]
