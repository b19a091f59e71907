"""One pipeline from separately trained stages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Tagger
from spacy.util import get_lang_class

from spacy_tgif.models.shim import shims_of
from spacy_tgif.pipeline.doc_maker import DOC_MAKER

_BATCH_SIZE = 128


def assemble(stages: Sequence[Path], lang: str, decoding: dict[str, Any] | None = None) -> Language:
    """Join the stages' components, in order, over a vocabulary without the training data's words.

    `decoding` has settings for the parser that take the place of those it was trained with.
    """
    nlp = _blank(lang)
    for stage in map(spacy.load, stages):
        configs = stage.config.interpolate()["components"]
        for name, trained in stage.pipeline:
            factory = configs[name]["factory"]
            # A language's own factory may have fewer settings, as Japanese's morphologizer has.
            known = nlp.get_factory_meta(factory).default_config or {}
            config = {key: value for key, value in configs[name].items() if key in known}
            if factory == "tgif_parser":
                config |= decoding or {}
            # The parser's labels take lemmas, so those that cost nothing come before it.
            is_early = factory == "tgif_rule_lemmatizer" and "tgif_parser" in nlp.pipe_names
            before = "tgif_parser" if is_early else None
            component: Any = nlp.add_pipe(factory, name, config=config, before=before)
            if hasattr(trained, "to_bytes"):
                component.from_bytes(trained.to_bytes(exclude=["vocab"]), exclude=["vocab"])
            for string in _label_strings(trained):
                nlp.vocab.strings.add(string)
    return nlp


def store_as_int8(nlp: Language) -> None:
    """Have `to_disk` write matrices at a quarter of the size. They load as floats again."""
    for _, component in nlp.components:
        for shim in shims_of(component):
            shim.store_as_int8 = True


def _blank(lang: str) -> Language:
    try:
        get_lang_class(lang)
    except ImportError:
        lang = "xx"  # spaCy's stand-in for the languages that it lacks.
    config = {"nlp": {"tokenizer": {"@tokenizers": DOC_MAKER}, "batch_size": _BATCH_SIZE}}
    return spacy.blank(lang, config=config)


def _label_strings(component: object) -> Iterator[str]:
    """spaCy's components keep hashes of these, and count on the vocabulary for the strings."""
    if isinstance(component, Tagger):
        yield from component.labels
    elif isinstance(component, EditTreeLemmatizer):
        for tree in component.label_data["trees"]:
            yield from (tree[key] for key in ("orig", "subst") if key in tree)
