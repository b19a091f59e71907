"""The `after_init` callbacks of the training configs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.util import load_model, registry, resolve_dot_names

from spacy_tgif.doc.words import words_of
from spacy_tgif.pipeline.edit_trees import make_lemmatizers_trainable
from spacy_tgif.trained import SHIPPED
from spacy_tgif.training.from_shipped import start_from_shipped
from spacy_tgif.training.transfer import copy_weights


@registry.callbacks("spacy_tgif.initialize_on_treebank.v1")
def create_initialize_on_treebank(
    generic: str | None = None, language: str | None = None
) -> Callable[[Language], Language]:
    """For `initialize.after_init`.

    spaCy shows components only the first 100 examples of a streamed corpus. This initializes
    them again on all the gold data, so that their labels and lexicons are complete. Then, if
    `generic` names a pipeline with the same components, they take its weights. Over the encoder
    "spacy_tgif" they take the shipped multilingual pipeline's, made fit for the `language`.
    """
    return partial(_initialize_on_treebank, generic=generic, language=language)


@registry.callbacks("spacy_tgif.resume.v1")
def create_resume() -> Callable[[Language], Language]:
    """For `initialize.after_init`, where the components come from a trained pipeline."""
    return make_lemmatizers_trainable


def _initialize_on_treebank(nlp: Language, generic: str | None, language: str | None) -> Language:
    config = nlp.config.interpolate()
    corpus: Any = resolve_dot_names(config, [config["training"]["train_corpus"]])[0]
    examples = list(corpus.gold(nlp))
    settings = registry.resolve(config["initialize"])["components"]
    for name, component in nlp.pipeline:
        is_encoder = hasattr(component, "listener_map")
        if hasattr(component, "initialize") and not is_encoder:
            component.initialize(lambda: examples, nlp=nlp, **settings.get(name, {}))
    if generic:
        copy_weights(load_model(generic), nlp)
    elif config["paths"].get("encoder") == SHIPPED:
        forms = (form for example in examples for form in words_of(example.reference).forms)
        start_from_shipped(nlp, forms, language)
    return nlp
