"""Relative clauses: the antecedent takes the place of the relative word."""

from collections.abc import Iterator

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.predicates import can_be_subject, form_of, subjects, voice
from spacy_tgif.enhancer.rules import Features
from spacy_tgif.ud.kinds import Kind
from spacy_tgif.ud.labels import relation_of

_CLAUSES = frozenset({"acl", "advcl", "ccomp", "csubj"})
_LINKERS = frozenset({"mark", "cc", "case", "punct", "fixed"})
_KIND = Kind.RELATIVE_CLAUSES.value


def link_relative_clauses(draft: Draft, judge: Judge) -> None:
    """In "the dog that barks", make "dog" the subject, and attach "that" to it as `ref`."""
    if _CLAUSES.isdisjoint(draft.relations):
        return
    opened: set[int] = set()
    for word in _relative_words(draft, judge.profile.relative_words):
        for clause, part, crossed in clauses_above(draft, word):
            features = _features(draft, judge, word, clause, part, crossed, part in opened)
            usual = bool(features["usual"])
            if judge.accepts(_KIND, word, draft.heads[clause], usual, features, "ref"):
                opened |= {clause, part}
                _replace(draft, judge, word, clause)
                break
    for clause in draft.top_down("acl"):
        if clause not in opened and draft.labels[clause] == "acl:relcl":
            _link_without_pronoun(draft, judge, clause)


def clauses_above(draft: Draft, word: int) -> Iterator[tuple[int, int, bool]]:
    """Yield the clauses around a word, up to the first that modifies a noun.

    With each come its conjunct that holds the word, and whether another clause lies between.
    """
    part, crossed = 0, False
    for node in draft.upwards(word):
        relation = draft.relations[node]
        part = (part or node) if relation == "conj" or relation in _CLAUSES else 0
        if relation in _CLAUSES:
            yield node, part, crossed
            if relation == "acl" or draft.labels[node].endswith(":relcl"):
                return
            part = 0
        crossed |= relation in ("advcl", "csubj", "parataxis")


def opens(draft: Draft, word: int, clause: int) -> bool:
    """Say whether the word is in the clause's first phrase, conjunctions and commas aside."""
    phrase = next(
        (node for node in draft.upwards(word) if clause in (node, draft.heads[node])), clause
    )
    return not draft.precedes(clause, word) and not any(
        child != phrase and draft.precedes(child, word) and draft.relations[child] not in _LINKERS
        for child in draft.children[clause]
    )


def _relative_words(draft: Draft, lemmas: frozenset[str]) -> list[int]:
    return [
        node
        for node, row in enumerate(draft.rows)
        if row.upos in ("PRON", "DET", "ADV", "SCONJ", "ADJ")
        and ("Rel" in row.feats or "Int" in row.feats or draft.lemma(node) in lemmas)
        and not any(edge.label == "ref" for edge in draft.edges[node])
    ]


def _features(
    draft: Draft, judge: Judge, word: int, clause: int, part: int, crossed: bool, taken: bool
) -> dict[str, str | bool]:
    types = draft.feature(word, "PronType").split(",")
    is_listed = draft.lemma(word) in judge.profile.relative_words
    is_first = opens(draft, word, part)
    if draft.labels[clause].endswith(":relcl"):
        is_fronted = is_first or (draft.rows[word].upos == "PRON" and draft.precedes(word, part))
        is_relative = "Rel" in types or ((is_listed or "Int" in types) and is_fronted)
    else:
        # Without the subtype, "the question who left" looks like a relative clause.
        is_word = types == ["Rel"] or is_listed or ("Rel" in types and "Int" not in types)
        is_relative = draft.relations[clause] == "acl" and is_word and is_first
    is_phrase = draft.relations[word] not in _LINKERS
    return {
        "usual": is_relative and is_phrase and not crossed and not taken,
        "clause": draft.labels[clause],
        "label": draft.labels[word],
        "lemma": draft.lemma(word),
        "upos": draft.rows[word].upos,
        "type": ",".join(types),
        "first": is_first,
        "direct": draft.heads[word] == part,
        "conjunct": part != clause,
        "taken": taken,
        "antecedent_upos": draft.rows[draft.heads[clause]].upos,
    }


def _replace(draft: Draft, judge: Judge, word: int, clause: int) -> None:
    antecedent = draft.heads[clause]
    # A relative word that heads its clause has no place to give up.
    places = [edge for edge in draft.edges[word] if edge.head and word != clause]
    antecedents = [antecedent]
    for other in draft.conjuncts(antecedent):
        usual = any(edge.head == other for edge in draft.edges[clause])
        features: Features = {"usual": usual, "before": draft.precedes(other, clause)}
        if judge.accepts("relative-clauses/conjunct", word, other, usual, features, "ref"):
            antecedents.append(other)
    for place in places:
        features = {
            "label": place.label,
            "upos": draft.rows[word].upos,
            "origin": place.origin,
            "lemma": draft.lemma(word),
        }
        if not judge.accepts("relative-clauses/stays", word, place.head, False, features):
            draft.edges[word].remove(place)
        for noun in antecedents:
            if judge.accepts("relative-clauses/place", noun, place.head, True, features):
                usual_label = _as_nominal(place)
                label = judge.label(
                    "relative-clauses/label", noun, place.head, usual_label, features
                )
                draft.add(noun, Edge(place.head, label, word, _KIND))
    for noun in antecedents:
        draft.add(word, Edge(noun, "ref", word, _KIND))


def _as_nominal(place: Edge) -> str:
    """Return the label that a noun has in the place of "where" or "whose"."""
    relation = relation_of(place.label)
    if relation == "advmod":
        return "obl"
    return "nmod" if relation in ("det", "amod") else place.label


def _link_without_pronoun(draft: Draft, judge: Judge, clause: int) -> None:
    """Let a treebank link "the book I read", for which the guidelines name no relation."""
    complements = draft.children_by(clause, "xcomp")
    predicate = complements[-1] if complements else clause
    has_subject = bool(subjects(draft, clause))
    has_object = bool(draft.children_by(predicate, "obj", "ccomp"))
    antecedent, marks = draft.heads[clause], draft.children_by(clause, "mark")
    # Some treebanks tag every "that" as a conjunction, even where it is the only subject.
    is_opened = any(draft.lemma(mark) in judge.profile.relative_words for mark in marks)
    is_subject = is_opened and not has_subject and can_be_subject(draft, antecedent, clause)
    may_be_object = judge.guesses_objects and is_opened and not (is_subject or has_object)
    is_object = may_be_object and _lacks_object(draft, predicate, marks[0])
    if judge.guesses_objects and (is_subject or is_object):
        draft.edges[marks[-1]] = [Edge(antecedent, "ref", marks[-1], _KIND)]
    if is_object:
        draft.add(antecedent, Edge(predicate, "obj", 0, _KIND))
        return
    features: Features = {
        "usual": is_subject,
        "has_subject": has_subject,
        "has_object": has_object,
        "has_mark": bool(marks),
        "voice": voice(draft, predicate),
        "form": form_of(draft, clause),
        "stranded": any(draft.rows[child].upos == "ADP" for child in draft.children[predicate]),
        "antecedent": draft.lemma(antecedent),
    }
    head = predicate if has_subject else clause
    if judge.accepts("relative-clauses/bare", antecedent, head, is_subject, features):
        subject = "nsubj:pass" if voice(draft, clause) == "passive" else "nsubj"
        usual = subject if not has_subject else "obl" if has_object else "obj"
        label = judge.label("relative-clauses/bare-label", antecedent, head, usual, features)
        draft.add(antecedent, Edge(head, label, 0, _KIND))


def _lacks_object(draft: Draft, predicate: int, mark: int) -> bool:
    """After a preposition or an article, as in Spanish "con el que", the gap is an oblique."""
    is_reflexive = any(draft.feature(child, "Reflex") for child in draft.children[predicate])
    is_bare = draft.rows[mark - 1].upos not in ("ADP", "DET", "PUNCT")
    return is_bare and not is_reflexive and voice(draft, predicate) == "active"
