"""The labels of a stage's components, and each language's own among them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from spacy.language import Language

from spacy_tgif.pipeline.morphologizer import label_data
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.training.data.corpus import Paragraphs
from spacy_tgif.training.distillation.corpus import Corpus
from spacy_tgif.training.distillation.network import TAGGERS

LABELS_BY_LANGUAGE = "languages"  # A key of meta.json.

_COLUMNS = {"tag": "tag", "bundle": "bundle", "basic": "label", "enhanced": "tree_label"}
_ALWAYS = {"basic": {"root", "dep"}, "enhanced": {"root", "dep"}}  # Any edge can take these.

Labels = dict[str, list[str]]


def choose_labels(corpus: Corpus, min_count: int, language: str | None = None) -> Labels:
    """The options of each classifier: those that the gold data has `min_count` times."""
    labels = {}
    for name, column in _COLUMNS.items():
        counts = corpus.table.counts(column, corpus.indices("gold", language))
        common = {label for label, count in counts.items() if count >= min_count}
        labels[name] = sorted(common | _ALWAYS.get(name, set()))
    return labels


def initialize(nlp: Language, corpus: Corpus, labels: Labels) -> None:
    """Give the components their first weights, without reading the corpus into Docs."""
    inventory = _joined(list(corpus.inventories.values()))
    settings = {
        TAGGERS["tag"]: labels["tag"],
        TAGGERS["bundle"]: label_data(labels["bundle"]),
        "tgif_parser": _with_labels(inventory, labels),
    }
    sample = list(islice(Paragraphs(str(corpus.files[-1].path), "words")(nlp), 1))
    for name, component in nlp.pipeline:
        if hasattr(component, "initialize"):
            arguments = {"labels": settings[name]} if name in settings else {}
            component.initialize(lambda: sample, nlp=nlp, **arguments)
    if len(corpus.inventories) > 1:
        nlp.meta[LABELS_BY_LANGUAGE] = {
            lang: _own_labels(corpus, labels, lang) for lang in corpus.inventories
        }


def _own_labels(corpus: Corpus, labels: Labels, language: str) -> dict[str, Any]:
    own = choose_labels(corpus, 1, language)
    shared = {kind: sorted({*own[kind]} & {*labels[kind]}) for kind in ("basic", "enhanced")}
    return {
        "bundles": fitting_bundles(labels["bundle"], own["bundle"]),
        "parser": _with_labels(corpus.inventories[language], shared),
    }


def fitting_bundles(learnt: Sequence[str], own: Sequence[str]) -> list[str]:
    """The `learnt` bundles whose values a language's `own` have, with the same part of speech.

    A small treebank lacks many combinations, and a word that needs one would get a wrong UPOS.
    """
    seen = set().union(*map(_values_with_pos, own))
    return [bundle for bundle in learnt if _values_with_pos(bundle) <= seen]


def _values_with_pos(bundle: str) -> set[tuple[str, str]]:
    values = bundle.split("|")
    return {(pos, value) for pos in values if pos.startswith("POS=") for value in values}


def _with_labels(inventory: LabelInventory, labels: Labels) -> dict[str, Any]:
    return replace(inventory, basic=labels["basic"], enhanced=labels["enhanced"]).to_json()


def _joined(inventories: Sequence[LabelInventory]) -> LabelInventory:
    """Where languages share a word, a cue keeps a lemma if any of them gives it one."""
    cues = [pair for each in inventories for pair in each.lexicaliser.lemmas.items()]
    lemmas = dict(sorted(cues, key=lambda pair: bool(pair[1])))
    attested = {label for each in inventories for label in each.lexicaliser.attested}
    inner_tags = {form: tags for each in inventories for form, tags in each.inner_tags.items()}
    return LabelInventory([], [], Lexicaliser(lemmas, attested), inner_tags)
