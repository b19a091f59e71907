"""A repair to spaCy's trainable lemmatizer."""

from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer


def make_lemmatizers_trainable(nlp: Language) -> Language:
    """spaCy does not restore `tree2label` on loading, so every lemma would train as label 0."""
    for _, component in nlp.components:
        if isinstance(component, EditTreeLemmatizer):
            component.tree2label = {tree: label for label, tree in enumerate(component.labels)}
    return nlp
