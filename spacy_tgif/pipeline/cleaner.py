"""`tgif_cleaner`: the last component."""

from typing import Any

import numpy as np
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc

TRANSFORMER_DATA: Any = ("._.", "trf_data", None, None)


@Language.component("tgif_cleaner")
def clean(doc: Doc) -> Doc:
    """Drop the word vectors, which would be serialised with the Doc, and tag whitespace."""
    doc.user_data.pop(TRANSFORMER_DATA, None)
    for index in np.flatnonzero(doc.to_array(IS_SPACE)).tolist():
        token = doc[index]
        token.tag_, token.pos_, token.lemma_ = "_SP", "SPACE", token.text
        token.set_morph("")  # type: ignore[attr-defined]
    return doc
