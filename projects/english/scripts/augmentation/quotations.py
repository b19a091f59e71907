"""Quoted questions and exclamations, which do not end the sentence that names their speaker."""

from collections.abc import Iterator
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
    IMPERATIVE,
    finite,
    listed,
    other_person,
    person,
    punctuation,
    word,
)

_VERBS = {
    "?": "ask/asked " * 6 + "say/said say/said whisper/whispered demand/demanded wonder/wondered "
    "inquire/inquired cry/cried call/called repeat/repeated",
    "!": "say/said say/said shout/shouted shout/shouted cry/cried cry/cried yell/yelled "
    "exclaim/exclaimed scream/screamed call/called reply/replied snap/snapped roar/roared "
    "gasp/gasped insist/insisted laugh/laughed think/thought hiss/hissed add/added",
}
_ADVERBS = listed("again angrily anxiously eagerly finally loudly quietly sharply softly suddenly")
_QUOTES = [('"', '"')] * 6 + [("“", "”")] * 3 + [("'", "'"), ("\u2018", "\u2019")]
_LONGEST = 16


def quotations(words: list[Word], clauses: list[Clause], random: Random) -> Iterator[list[Word]]:
    if not 1 < len(words) <= _LONGEST or not words[0].form.isalpha() or not words[-1].glued:
        return
    root, mark = top_of(words), words[-1].form
    if mark == "." and len(words) < 7 and (root.feats == IMPERATIVE or root.upos == "INTJ"):
        mark = "!"
    if mark not in _VERBS or any(item.xpos in ("``", "''") for item in words):
        return
    if words[-1].head is root and random.random() < (0.7 if len(words) < 7 else 0.2):
        speech = capitalised(copied(words))
        speech[-1].form = speech[-1].lemma = mark
        yield _reported(speech, random)


def _reported(speech: list[Word], random: Random) -> list[Word]:
    speaker = person(random, pronouns=0.3)
    subject = top_of(speaker)
    base, past = random.choice(_VERBS[speech[-1].form].split()).split("/")
    verb = finite(base, subject, past if random.random() < 0.9 else "")
    subject.attach(verb, "nsubj")
    root = top_of(speech).attach(verb, "ccomp")
    for conjunct in children(root, speech, "conj"):
        conjunct.deps.append((verb, "ccomp"))
    left, right = random.choice(_QUOTES)
    opening, closing = punctuation(left, root, "``"), punctuation(right, root, "''")
    opening.lemma = closing.lemma = '"' if left in '"“' else "'"
    speech[0].glued = True
    is_inverted = subject.upos != "PRON" and random.random() < 0.35
    report = [verb, *speaker] if is_inverted else [*speaker, verb]
    ending = random.random()
    if ending < 0.15:
        report.append(word(random.choice(_ADVERBS), "RB").attach(verb, "advmod"))
    elif ending < 0.35 and not is_inverted and base in ("ask", "say", "shout", "yell", "call"):
        hearer = other_person(random, speaker, subject=False)
        if base == "ask":
            top_of(hearer).attach(verb, "iobj")
        else:
            report.append(word("to", "IN").attach(top_of(hearer).attach(verb, "obl", "to"), "case"))
        report += hearer
    return [opening, *speech, closing, *report, punctuation(".", verb)]
