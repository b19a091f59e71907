"""What we store on a Doc, as one extension that `Doc.to_json` and `Doc.from_json` can carry."""

from typing import Any

from spacy.tokens import Doc

from spacy_tgif.doc.records import KNOWN_SENTENCES, RECORD
from spacy_tgif.doc.words import FORMS, forget_words, token_key

JSON_FORM = "tgif_data"


def get_json_form(doc: Doc) -> list[list[Any]]:
    """Return an [extension, character offset, value] for each stored entry."""
    return [[key[1], key[2], doc.user_data[key]] for key in _own_keys(doc)]


def set_json_form(doc: Doc, entries: list[list[Any]]) -> None:
    KNOWN_SENTENCES.pop(doc, None)
    forget_words(doc)
    for key in _own_keys(doc):
        del doc.user_data[key]
    doc.user_data.update({token_key(name, start): _tuples(value) for name, start, value in entries})


def _own_keys(doc: Doc) -> list[Any]:
    keys: Any = (key for key in doc.user_data if isinstance(key, tuple))
    return [key for key in keys if key[1:2] in ((RECORD,), (FORMS,))]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
