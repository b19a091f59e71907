"""Whether a clause is known to be plain: in its shape, its modifiers and what introduces it.

A list of doubtful words would always miss some. Where a lexicon lists the plain words of a kind,
any other of that kind leaves the clause in doubt.
"""

from collections.abc import Container
from itertools import accumulate, islice

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.words import Word, position
from spacy_tgif.ud.sentence import NO_SPACE_AFTER

_DASHES = ("-", "--", "\u2013", "\u2014")
_OPENING_QUOTES, _CLOSING_QUOTES = ("\u201c", "``"), ("\u201d", "''")
_LONGEST_LABEL = _LONGEST_PHRASE = 6  # In words.


def is_unmarked_question(clause: Clause) -> bool:
    """Whether it is shaped like "did you pay", "who paid" or "you paid, didn't you"."""
    predicate, lexicon = clause.predicate, clause.lexicon
    is_main = predicate.relation in ("root", "parataxis", "conj", "appos")
    is_embedded = clause.earliest.predicate.relation not in ("root", "parataxis", "appos")
    if not lexicon.question_tags or not is_main or (clause.first and is_embedded):
        return False
    if _is_inverted(predicate, lexicon) or _opens_with_question_word(predicate):
        return True
    last = max(
        (word for word in predicate.children if word.upos != "PUNCT"), key=position, default=None
    )
    if last is None or last.at < predicate.at:
        return False
    is_tag = last.relation == "parataxis" and last.upos == "AUX" and _is_inverted(last, lexicon)
    return is_tag or (last.relation == "discourse" and last.form in lexicon.question_tags)


def doubtful_modifiers(head: Word, lexicon: Lexicon) -> list[Word]:
    """Return the adverbs, phrases and asides that may keep a predicate from simply holding."""
    if not lexicon.plain_adverbs:
        return [word for word in head.dependents("advmod") if word.form in lexicon.hedges]
    return [word for word in head.children if not _is_plain(word, head, lexicon)]


def is_entailed(clause: Clause) -> bool:
    """Whether a tensed adverbial clause holds if its host does: "because", and not "before"."""
    plain = clause.lexicon.factive
    return not plain or clause.marker is None or clause.marker.rpartition("_")[2] in plain


def introduced_places(words: list[Word], lexicon: Lexicon) -> set[int]:
    """Return the places of the words that are quoted, or that follow a label such as "Myth:"."""
    if not lexicon.plain_labels:
        return set()
    places: set[int] = set()
    opened: int | None = None
    for index, word in enumerate(words):
        if word.upos != "PUNCT":
            continue
        if word.form in (":", *_DASHES) and _is_doubtful_label(words[:index], word, lexicon):
            places.update(range(word.at, words[-1].at + 1))
        is_straight = word.form == '"'
        if word.form in _OPENING_QUOTES or (is_straight and opened is None and _opens(word)):
            opened = word.at
        elif is_straight or word.form in _CLOSING_QUOTES:
            places.update(range(opened or 0, word.at))
            opened = None
    return places.union(range(opened, words[-1].at + 1) if opened else ())


def hedged_predicates(words: list[Word], clauses: Container[Word], lexicon: Lexicon) -> set[Word]:
    """Return the predicates whose clauses have a word or phrase of doubt.

    These are found in the text, since parsers attach them in many ways.
    """
    found: set[Word] = set()
    for index, word in enumerate(words if lexicon.doubts else ()):
        phrases = accumulate(
            (each.form for each in words[index : index + _LONGEST_PHRASE]), _joined
        )
        length = max((n for n, p in enumerate(phrases, 1) if p in lexicon.doubts), default=0)
        if own := words[index : index + length] or [word] * _is_loose_hedge(word, lexicon):
            above = (each for each in own[0].ancestors() if each in clauses and each not in own)
            top = [own[0], *own[0].ancestors()][-1]
            found.update(islice(above, 1) if top not in own else top.children)
    return found


def _joined(phrase: str, form: str) -> str:
    return f"{phrase} {form}"


def _is_loose_hedge(word: Word, lexicon: Lexicon) -> bool:
    """The "almost" of "sold almost ten" belongs to the number, and leaves the sale certain."""
    is_local = word.relation in ("advmod", "case", "det", "mark", "nummod", "fixed")
    return word.form in lexicon.hedges and not is_local and "case" not in word.down


def _is_inverted(predicate: Word, lexicon: Lexicon) -> bool:
    """An auxiliary opens it, and the subject follows. "Only then did she see" opens otherwise."""
    subjects = [word for word in predicate.children if word.relation in ("nsubj", "expl")]
    verbs = [word for word in predicate.children if word.relation in ("aux", "cop")]
    if predicate.lemma in lexicon.asking or predicate.upos == "AUX":
        verbs.append(predicate)
    first = min(verbs, key=position, default=None)
    if first is None or (subjects and subjects[0].at < first.at) or predicate.at < first.at:
        return False
    if subjects and first is not predicate and subjects[0].at > predicate.at:
        return False  # "Later was built the canal"
    if not subjects:  # The parser has misread "did the order ship", or this is "did not work".
        after = first.following
        return first.lemma in lexicon.supporting and after is not None and after.upos == "DET"
    before = (word for word in predicate.children if word.at < first.at)
    return not any(each.lemma in lexicon.fronting for word in before for each in word.subtree())


def _opens_with_question_word(predicate: Word) -> bool:
    """The "what" of "what she wrote was true" belongs to a clause of its own."""
    phrases = [
        word.subtree()
        for word in predicate.children
        if word.at < predicate.at and word.relation not in ("advcl", "csubj")
    ]
    own = (w for words in phrases if not any("nsubj" in w.down for w in words) for w in words)
    return any(
        "PronType=Int" in word.feats and "acl" not in word.down for word in (predicate, *own)
    )


def _is_plain(word: Word, head: Word, lexicon: Lexicon) -> bool:
    if word.form in lexicon.hedges and word.relation != "amod":
        return False
    match word.relation:
        case "mark":  # "is yet to be published"
            return not any(each.at < word.at for each in head.dependents("aux"))
        case "advmod":
            # After the verb, and without a comma, an adverb says how, when or where.
            is_manner = word.at > head.at and not word.is_set_off
            is_known = word.form in lexicon.plain_adverbs or word.lemma in lexicon.negators
            is_known |= word.form in lexicon.factive
            return is_manner or is_known or word.is_relative or "PronType=Int" in word.feats
        case "obl":
            is_outside = word.at < head.at or word.is_set_off
            return not (is_outside and "case" in word.down and word.lemma in lexicon.imaginings)
        case "parataxis":
            return not _is_tag(word, lexicon) or word.lemma in lexicon.plain_labels
        case "advcl" | "conj":  # "as far as I know", "or so they say"
            verbs = lexicon.believing | lexicon.reporting
            return not (word.lemma in verbs and _is_tag(word, lexicon) and word.has_own_subject)
    return True


def _is_tag(word: Word, lexicon: Lexicon) -> bool:
    """Whether it is an aside such as "I hear", whose object is the clause that it hangs from."""
    others = word.links("ccomp", "xcomp", "obl", "advcl", "cop", "compound")
    has_object = any(
        f"{word.lemma} {o.form}" not in lexicon.hearsay for o in word.dependents("obj")
    )
    return word.upos == "VERB" and "nsubj" in word.down and not others and not has_object


def _is_doubtful_label(before: list[Word], mark: Word, lexicon: Lexicon) -> bool:
    lemmas = {word.lemma for word in before}
    if any("VerbForm=Fin" in word.feats for word in before) or len(before) > _LONGEST_LABEL:
        doubtful = lexicon.imaginings | lexicon.believing | lexicon.reporting
        return mark.form == ":" and not lemmas.isdisjoint(doubtful)
    if mark.form != ":":  # A dash also follows a dateline, or lies inside a word.
        return (
            len(before) == 1 and mark.parent is not before[0] and bool(lemmas & lexicon.imaginings)
        )
    return bool(before) and lemmas.isdisjoint(lexicon.plain_labels)


def _opens(quote: Word) -> bool:
    """A straight quotation mark opens unless it clings to a word, or to a stop, before it."""
    before = quote.previous
    return before is None or before.form in "([:" or NO_SPACE_AFTER not in before.row.misc
