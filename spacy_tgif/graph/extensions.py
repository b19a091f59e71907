from spacy.tokens import Doc, Span, Token

from spacy_tgif.doc.records import RECORD
from spacy_tgif.doc.words import FORMS, true_form
from spacy_tgif.graph.view import EnhancedGraph


def register_extensions() -> None:
    Doc.set_extension("enhanced_graph", getter=EnhancedGraph, force=True)
    Span.set_extension("enhanced_graph", getter=EnhancedGraph, force=True)
    Token.set_extension("form", getter=true_form, force=True)
    Token.set_extension(RECORD, default=None, force=True)
    Token.set_extension(FORMS, default=None, force=True)
