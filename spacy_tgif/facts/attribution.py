"""Whom the text cites for a clause: "Lee said that ...", "..., Lee said", "according to Lee"."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.lexicon import Lexicon, Opener
from spacy_tgif.facts.openers import opener_at
from spacy_tgif.facts.words import Word, position

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")
# A parser may join a quotation and its reporting clause by any of these, in either direction.
_LOOSE = ("parataxis", "conj", "advcl", "ccomp", "appos", "acl", "dep", "dislocated")
_BREAKS = frozenset(',:"\u201c\u201d\u201e\u00ab\u00bb\u2013\u2014-')
_INTRODUCING = frozenset(":\u201c\u201e\u00ab")


class Report(NamedTuple):
    """`cue` is the verb or the opening words. `source` heads the phrase of whoever is cited.

    `frame` heads the words that do the citing, which are no part of the claim.
    """

    cue: list[Word]
    source: Word | None
    frame: Word


def reports(words: list[Word], clauses: dict[Word, Clause], lexicon: Lexicon) -> dict[Word, Report]:
    """Return the report that each predicate is the content of, without the clauses below it."""
    found: dict[Word, Report] = {}
    for report in _source_phrases(words, lexicon):
        found |= dict.fromkeys(_covered(report, clauses), report)
    for verb, clause in clauses.items():
        if _cites(clause):
            report = Report([verb], _speaker(clause), verb)
            found |= {claim: report for claim in _claims(clause, clauses) if claim not in found}
    return found


def report_around(clause: Clause, direct: dict[Word, Report]) -> Report | None:
    """Return the innermost report whose content holds the clause."""
    path = [clause.predicate, *clause.predicate.ancestors()]
    for index, word in enumerate(path):
        if (report := direct.get(word)) and report.frame not in path[:index]:
            return report
    return None


def _source_phrases(words: list[Word], lexicon: Lexicon) -> Iterator[Report]:
    """These are found in the text, since parsers attach them in many ways."""
    for index, word in enumerate(words):
        opener, head = opener_at(word, lexicon), word.parent
        if head is None or word.relation not in ("case", "mark", "advmod"):
            head = word
        if opener and opener.kind == "source" and word.relation != "amod":
            cue = words[index : index + len(opener.forms)]
            source = head if head.upos in _NOMINAL and head not in cue else _noun_after(cue[-1])
            frame = head if head.upos in _NOMINAL else source or word
            is_inner = frame.relation in ("nmod", "fixed", "flat") and not frame.is_set_off
            if len(cue) > 1 or not is_inner or word.previous is None or word.is_set_off:
                yield Report(cue, source, frame)
        elif Opener("source", (word.form, head.form)) in lexicon.openers.get(word.form, ()):
            owners = (each for each in head.children if each.relation == "nmod" or _owns(each))
            yield Report([word, head], next(owners, None), head)  # "nach ihren Angaben"
        elif word.form in lexicon.verbless_cues and _opens_bare_name(words[index:]):
            source = _noun_after(word)
            yield Report([word], source, source or word)


def _owns(word: Word) -> bool:
    return "Poss=Yes" in word.feats or word.row.deprel.endswith(":poss")


def _opens_bare_name(words: list[Word]) -> bool:
    """Whether the first word follows a comma, and no verb follows it: "..., so der Minister"."""
    cue, *rest = words
    phrase = list(takewhile(lambda word: word.form not in _BREAKS, rest))
    return (
        bool(cue.previous and cue.previous.form in _BREAKS and phrase)
        and phrase[0].upos in ("DET", *_NOMINAL)
        and not any("VerbForm=Fin" in word.feats for word in phrase)
    )


def _noun_after(last: Word) -> Word | None:
    """Return the head of the phrase that starts after a word, or else the noun before it."""
    word = last.following
    while word and word.upos not in (*_NOMINAL, "VERB", "AUX") and word.form not in ",.":
        word = word.following
    if word is None or word.upos not in _NOMINAL:
        return last.previous if last.previous and last.previous.upos in _NOMINAL else None
    while (above := word.parent) and above.at > word.at and above.upos in _NOMINAL:
        if word.relation not in ("nmod", "compound", "nummod", "det", "amod"):
            break
        word = above
    return word


def _covered(report: Report, clauses: dict[Word, Clause]) -> list[Word]:
    """A source covers its own clause, and at the sentence's end, after a comma, the main one."""
    frame, own = report.frame, [*report.cue, report.frame]
    above = [word for word in frame.ancestors() if word in clauses and word not in own]
    top = [frame, *frame.ancestors()][-1]
    last = max((word for word in frame.subtree() if word.upos != "PUNCT"), key=position)
    before = min(own, key=position).previous
    ends_sentence = all(word.upos == "PUNCT" for word in top.subtree() if word.at > last.at)
    if above and ends_sentence and before and before.form in _BREAKS:
        return above[-1:]
    return above[:1] or [word for word in top.children if word in clauses and top in own]


def _cites(clause: Clause) -> bool:
    lexicon, verb = clause.lexicon, clause.predicate
    lemmas = {verb.lemma, clause.verbs.lemma.lower()}
    is_listed = not lemmas.isdisjoint(lexicon.reporting | lexicon.believing)
    return is_listed and not clause.is_negated and lemmas.isdisjoint(lexicon.sourceless)


def _speaker(clause: Clause) -> Word | None:
    slots = [slot for slot in clause.slots if slot.is_agent]
    slots += [] if clause.verbs.is_passive else clause.filling("nsubj")
    if not slots and not clause.verbs.is_passive and _is_bare(clause):
        slots = [slot for slot in clause.filling("obj") if slot.word.at > clause.predicate.at]
    return slots[0].word if slots else None


def _is_bare(clause: Clause) -> bool:
    """Whether it has no content of its own, as in "..., Lee said on Monday"."""
    objects = clause.filling("obj")
    return not clause.filling("ccomp", "xcomp") and (
        not objects or not clause.subjects or all(slot.word.upos == "PRON" for slot in objects)
    )


def _claims(clause: Clause, clauses: dict[Word, Clause]) -> list[Word]:
    verb = clause.predicate
    claims = [slot.word for slot in clause.filling("ccomp", "csubj") if slot.word in clauses]
    claims += [
        word
        for word in verb.children
        if word in clauses and word.relation in _LOOSE and _is_quoted(clauses[word], clause, claims)
    ]
    host = clause.host
    if host and not claims and verb.relation in _LOOSE and _is_bare(clause) and _is_tag(clause):
        while host.host and host.predicate.relation != "parataxis" and verb.at > host.predicate.at:
            host = host.host
        return [host.predicate]
    claims = claims or [slot.word for slot in clause.filling("xcomp") if slot.word in clauses]
    below = (clauses[word] for word in verb.subtree() if word in clauses and word.at > verb.at)
    return claims or [each.predicate for each in below if _is_introduced(each, clause)]


def _is_introduced(inner: Clause, clause: Clause) -> bool:
    """Whether it follows a colon, or hangs from a noun in "said at the meeting that ..."."""
    word = inner.predicate
    if inner.host is not clause or not inner.verbs.is_tensed:
        return False
    marks = (each for each in clause.predicate.subtree() if each.form in _INTRODUCING)
    is_complement = (
        inner.marker and not inner.opener and not any(s.is_borrowed for s in inner.slots)
    )
    return any(clause.predicate.at < mark.at < word.at for mark in marks) or bool(
        is_complement and word.relation == "acl" and _is_bare(clause)
    )


def _is_quoted(inner: Clause, clause: Clause, claims: list[Word]) -> bool:
    """Whether a clause that hangs loosely from a verb of speech is what was said."""
    word, verb = inner.predicate, clause.predicate
    if word.relation == "parataxis":
        return not _cites(inner) or not _is_bare(inner)
    is_main = inner.verbs.is_tensed and not inner.marker and word.relation != "acl"
    has_subject = word.has_own_subject and (word.at < verb.at or "cc" not in word.down)
    return is_main and has_subject and not claims


def _is_tag(clause: Clause) -> bool:
    verb = clause.predicate
    if verb.relation == "parataxis" or not clause.verbs.is_tensed:
        return verb.relation == "parataxis"
    if clause.marker in clause.lexicon.impersonal:  # "As Lee said, ..."
        return True
    first = verb.leftmost()
    is_set_off = first.form in _BREAKS or (first.previous and first.previous.form in _BREAKS)
    is_joined = "cc" in verb.down or any(slot.is_borrowed for slot in clause.subjects)
    return bool(is_set_off) and not is_joined and not clause.marker
