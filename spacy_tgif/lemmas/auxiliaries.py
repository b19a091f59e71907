"""Clitic auxiliaries whose lemma depends on the verb that follows: "she's left" has "have"."""

from collections.abc import Iterable

from spacy_tgif.lang.words import Lemmas


def is_perfect(
    listed: Lemmas, following: Iterable[tuple[str, str, str]], *, is_question: bool
) -> bool:
    """`following` has the next words' forms, UPOS and features. In a question, a subject leads."""
    for form, upos, feats in following:
        if form.lower() in listed.perfect_cues:
            return True
        if upos in ("AUX", "VERB"):
            return "Tense=Past" in feats and "Voice=Pass" not in feats
        is_subject = is_question and upos in ("DET", "NOUN", "PRON", "PROPN")
        if not (is_subject or upos == "ADV" or "Polarity=Neg" in feats):
            return False
    return False
