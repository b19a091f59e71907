"""`tgif_morphologizer`: spaCy's morphologizer, for thousands of bundles of features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.attrs import MORPH, POS
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.pipeline import Morphologizer
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, to_numpy

from spacy_tgif.models.shim import shim_of
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, Scorer
from spacy_tgif.pipeline.evident_tags import choose_bundles, mark_evident_verbs


@Language.factory(
    "tgif_morphologizer",
    default_config=DEFAULTS["tgif_morphologizer"],
    assigns=["token.morph", "token.pos"],
    default_score_weights={"pos_acc": 0.5, "morph_acc": 0.5, "morph_per_feat": None},
)
def make_morphologizer(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    scorer: Scorer | None,
    *,
    overwrite: bool,
    extend: bool,
    label_smoothing: float,
) -> "BundleMorphologizer":
    """Give each Token its UPOS and features.

    `overwrite`, `extend` and `label_smoothing` are as in spaCy's `morphologizer`. The model has
    weights for each value of a feature and none for a bundle, so it stays small and can choose
    among the bundles of any of its languages. A full stop is always `PUNCT`, and a token with
    letters never is.
    """
    return BundleMorphologizer(
        nlp.vocab,
        model,
        name,
        overwrite=overwrite,
        extend=extend,
        label_smoothing=label_smoothing,
        scorer=scorer,
    )


class BundleMorphologizer(Morphologizer):
    @property
    def values(self) -> Sequence[str]:
        """What the rows of the weights stand for: `Case=Nom`, `POS=NOUN` and so on."""
        return shim_of(self.model).cfg["values"]

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: dict[str, Any] | None = None,
        min_label_count: int = 1,
    ) -> None:
        """Take `labels`, or else the bundles that the examples have `min_label_count` times."""
        if labels is None:
            tokens = (token for example in get_examples() for token in example.reference)
            counts = Counter(bundle_of(token.pos_, str(token.morph)) for token in tokens)
            found = sorted(b for b, n in counts.items() if b and n >= min_label_count)
            labels = label_data(dict.fromkeys([*self.labels, *found]))
        super().initialize(get_examples, nlp=nlp, labels=labels)
        values = sorted({value for label in self.labels for value in label.split("|")})
        width = self.model.layers[0].get_dim("nO")
        shim_of(self.model).build(width=width, values=values, bundles=self.labels)

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, list[Any]]:
        """spaCy's loss, without its matrix of every label by every label for each Doc."""
        columns = {bundle: column for column, bundle in enumerate(self.labels)}
        smoothing, gradients = self.cfg["label_smoothing"], []
        for example, chances in zip(examples, scores, strict=True):
            tags = [example.get_aligned(name, as_string=True) for name in ("POS", "MORPH")]
            gold = np.array(
                [columns.get(bundle_of(*own), -1) for own in zip(*tags, strict=True)], "i"
            )
            others = smoothing / max(len(columns) - 1, 1)
            gradient = to_numpy(chances) - np.float32(others)
            gradient[np.arange(len(gold)), gold] -= 1 - smoothing - others
            gradient[gold < 0] = 0
            gradients.append(self.model.ops.asarray(gradient))
        return sum(float((own**2).sum()) for own in gradients), gradients

    def choose_among(self, bundles: Iterable[str]) -> None:
        """Replace the labels, and keep what was learnt about their values."""
        labels = label_data(bundles)
        self.cfg.update(labels_morph=labels["morph"], labels_pos=labels["pos"])
        shim = shim_of(self.model)
        shim.rebuild(shim.module.state_dict(), bundles=self.labels)

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        docs = list(docs)
        if not any(map(len, docs)):
            return super().predict(docs)
        parts, bundles = self.cfg["labels_pos"], shim_of(self.model).cfg["bundles"]
        is_mark = np.array([parts[bundle] for bundle in bundles]) == IDS["PUNCT"]
        pairs = zip(docs, self.model.predict(docs), strict=True)
        return [choose_bundles(doc, to_numpy(scores), is_mark) for doc, scores in pairs]

    def set_annotations(self, docs: Iterable[Doc], batch_tag_ids: Sequence[Any]) -> None:
        """Write both columns at once, where spaCy reads a bundle's features for every Token."""
        if self.cfg["extend"] or not self.cfg["overwrite"]:
            super().set_annotations(docs, batch_tag_ids)
            return
        bundles = shim_of(self.model).cfg["bundles"]
        morphs, parts = self.cfg["labels_morph"], self.cfg["labels_pos"]
        chosen = [to_numpy(own).tolist() for own in batch_tag_ids]
        columns = {
            index: (parts[bundles[index]], self.vocab.morphology.add(morphs[bundles[index]]))
            for index in set().union(*chosen)
        }
        for doc, own in zip(docs, chosen, strict=True):
            if own:
                rows: Any = np.array([columns[index] for index in own], dtype=np.uint64)
                mark_evident_verbs(doc.from_array([POS, MORPH], rows))


@cache
def bundle_of(pos: str | None, morph: str | None) -> str:
    """Return the label of a Token with these tags, or "" if they are missing."""
    if pos is None or morph is None:
        return ""
    pairs = [pair for pair in (*morph.split("|"), pos and f"POS={pos}") if "=" in pair]
    return "|".join(sorted(pairs, key=lambda pair: pair.partition("=")[0]))


def label_data(bundles: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The `labels` that a morphologizer is initialized with, for bundles like `Case=Nom|POS=X`."""
    labels: dict[str, dict[str, Any]] = {"morph": {}, "pos": {}}
    for bundle in bundles:
        features = dict(pair.split("=") for pair in bundle.split("|"))
        labels["pos"][bundle] = int(IDS.get(features.pop("POS", ""), 0))
        labels["morph"][bundle] = "|".join(map("=".join, features.items()))
    return labels
