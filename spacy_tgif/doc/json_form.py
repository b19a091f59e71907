"""What we store on a Doc, as one extension that `Doc.to_json` and `Doc.from_json` can carry."""

from typing import Any

from spacy.tokens import Doc

from spacy_tgif.doc.records import KNOWN_SENTENCES, RECORD
from spacy_tgif.doc.words import FORMS, forget_words, keys_of, token_key

JSON_FORM = "tgif_data"


def get_json_form(doc: Doc) -> list[list[Any]]:
    """Return an [extension, character offset, value] for each stored entry."""
    return [[key[1], key[2], doc.user_data[key]] for key in keys_of(doc, RECORD, FORMS)]


def set_json_form(doc: Doc, entries: list[list[Any]]) -> None:
    KNOWN_SENTENCES.pop(doc, None)
    forget_words(doc)
    for key in keys_of(doc, RECORD, FORMS):
        del doc.user_data[key]
    doc.user_data.update({token_key(name, start): _tuples(value) for name, start, value in entries})


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
