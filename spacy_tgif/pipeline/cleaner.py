"""`tgif_cleaner`: the last component."""

from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc

from spacy_tgif.doc.words import forget_words
from spacy_tgif.models.listener import TRANSFORMER_DATA


@Language.component("tgif_cleaner")
def clean(doc: Doc) -> Doc:
    """Drop the word vectors, which would be serialised with the Doc, and tag whitespace.

    Put any listener of your own before it.
    """
    doc.user_data.pop(TRANSFORMER_DATA, None)
    forget_words(doc)
    for index in doc.to_array(IS_SPACE).nonzero()[0].tolist():
        token = doc[index]
        token.tag_, token.pos_, token.lemma_ = "_SP", "SPACE", token.text
        token.set_morph("")  # type: ignore[attr-defined]
    return doc
