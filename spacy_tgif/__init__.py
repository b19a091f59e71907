"""Enhanced Universal Dependencies graphs for spaCy.

The names in `__all__` are public. Every submodule is private.
"""

from spacy_tgif import interrupts as _interrupts  # noqa: F401

# isort: split
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

from spacy_tgif.doc.conversion import read_conllu, to_conllu
from spacy_tgif.errors import InputError
from spacy_tgif.facts.elements import AdverbialClause, Argument, Fact, Triple
from spacy_tgif.graph.elements import Edge, Node
from spacy_tgif.matching.matcher import EnhancedMatcher
from spacy_tgif.pipeline.edit_trees import make_lemmatizers_trainable as _make_lemmatizers_trainable
from spacy_tgif.view import EnhancedGraph
from spacy_tgif.view import register_extensions as _register_extensions

__all__ = [
    "AdverbialClause",
    "Argument",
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
__version__ = "0.1.0"

_register_extensions()


def load(**overrides: Any) -> Language:
    """The shipped English pipeline. This is what `spacy.load("spacy_tgif")` calls."""
    path = Path(__file__).parent / "trained" / "en"
    return _make_lemmatizers_trainable(load_model_from_path(path, **overrides))
