"""The language of a Doc's sentences, which the Doc itself loses when it changes its Vocab."""

from collections.abc import Callable, Sequence
from functools import cache

from spacy.tokens import Doc

from spacy_tgif.doc.records import StoredSentence, comments_around
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.lang.identification import identify
from spacy_tgif.trained import shipped_languages
from spacy_tgif.ud.sentence import stated_language

_TOKENS_IN_SAMPLE = 300

_served = cache(shipped_languages)


def language_finder(doc: Doc, lang: str) -> Callable[[Sequence[str]], str]:
    """Return what tells a sentence's language from its forms. It is `lang`, if that names one."""
    if lang and lang not in ANY_LANGUAGE:
        return lambda _: lang
    usual = identify(doc[:_TOKENS_IN_SAMPLE].text, _served())
    return lambda forms: identify(" ".join(forms), _served(), usual)


def language_of(doc: Doc, stored: StoredSentence) -> str:
    """Treebanks, and Docs that were stored by version 0.1.0, do not state their language."""
    stated = stated_language(comments_around(doc, stored))
    if stated and stated not in ANY_LANGUAGE:
        return stated
    return language_finder(doc, doc.lang_)([record[1] for record in stored.records])
