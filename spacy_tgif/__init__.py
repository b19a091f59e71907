"""Enhanced Universal Dependencies graphs for spaCy.

The names in `__all__` are public. Every submodule is private.
"""

from typing import Any

from spacy.language import Language

from spacy_tgif.doc.conversion import read_conllu, to_conllu
from spacy_tgif.doc.graph.elements import Edge, Node
from spacy_tgif.errors import InputError
from spacy_tgif.facts.elements import AdverbialClause, Argument, Attribution, Fact, Triple
from spacy_tgif.pipeline.shipped import load_shipped as _load_shipped
from spacy_tgif.search.matcher import EnhancedMatcher
from spacy_tgif.view import EnhancedGraph
from spacy_tgif.view import register_extensions as _register_extensions

__all__ = [
    "AdverbialClause",
    "Argument",
    "Attribution",
    "Edge",
    "EnhancedGraph",
    "EnhancedMatcher",
    "Fact",
    "InputError",
    "Node",
    "Triple",
    "load",
    "read_conllu",
    "to_conllu",
]
__version__ = "0.2.0"

_register_extensions()


def load(*, lang: str | None = None, size: str | None = None, **overrides: Any) -> Language:
    """Load a shipped pipeline.

    Args:
        lang: A language's code, "mul" for any text, or "auto" to send each text to the pipeline of
            its language. The default is English.
        size: "small", which is the default, or "large".
        **overrides: The arguments of `spacy.load`, which calls this for the name "spacy_tgif".
    """
    return _load_shipped(lang, size=size, **overrides)
