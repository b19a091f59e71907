"""Docs that are not yet cut into words. Any Doc without this mark is taken as words."""

import re
from collections.abc import Iterable
from typing import Literal

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_tgif.doc.words import TokenSpan, build_doc, token_key

Stage = Literal["text", "tokens", "words"]

_KEY = token_key("tgif_stage", 0)


def stage_of(doc: Doc) -> Stage:
    return doc.user_data.get(_KEY, "words")


def set_stage(doc: Doc, stage: Stage) -> Doc:
    if stage == "words":
        doc.user_data.pop(_KEY, None)
    else:
        doc.user_data[_KEY] = stage
    return doc


def text_doc(vocab: Vocab, text: str) -> Doc:
    """Cut at whitespace alone, for the tokenizer to take up."""
    chunks = (TokenSpan(*chunk.span()) for chunk in re.finditer(r"\S+", text))
    return set_stage(build_doc(vocab, text, chunks), "text")


def token_doc(vocab: Vocab, text: str, spans: Iterable[TokenSpan]) -> Doc:
    """Build a Doc with one Token for each span, for the expander to take up."""
    unexpanded = (TokenSpan(span.start, span.end) for span in spans)
    return set_stage(build_doc(vocab, text, unexpanded), "tokens")


def supersede(old: Doc, new: Doc) -> Doc:
    """Hand `new` what a caller attached to `old`."""
    new.user_data.update((key, value) for key, value in old.user_data.items() if key != _KEY)
    new._context = old._context  # Carries as_tuples' context.
    return new
