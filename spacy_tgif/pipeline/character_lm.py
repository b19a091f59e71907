"""`tgif_charlm`: which characters were masked? It pre-trains the tokenizer (TGIF, section 4.1)."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_model
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from spacy_tgif.errors import InputError
from spacy_tgif.models.characters import MaskedText
from spacy_tgif.models.shim import shim_of
from spacy_tgif.models.torch.character_encoder import MASK
from spacy_tgif.pipeline.base import DEFAULTS, Component, GetExamples
from spacy_tgif.segmentation.characters import read_characters


@Language.factory(
    "tgif_charlm", default_config=DEFAULTS["tgif_charlm"], default_score_weights={"mask_acc": 1.0}
)
def make_character_lm(
    nlp: Language, name: str, model: Model[Any, Any], mask_share: float
) -> "CharacterLM":
    """Learn to restore hidden characters, so that a tokenizer can start from this encoder.

    - `mask_share`: The share of characters to hide.
    """
    if not 0 < mask_share < 1:
        raise InputError(f"mask_share is {mask_share}; it must lie between 0 and 1, as 0.15 does")
    return CharacterLM(nlp.vocab, model, name, mask_share)


class CharacterLM(Component):
    """Only learns and scores: it leaves Docs as they are."""

    def __init__(self, vocab: Vocab, model: Model[Any, Any], name: str, mask_share: float) -> None:
        super().__init__(vocab, model, name, None)
        self.mask_share = mask_share

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.model.initialize(X=_sequences(get_examples()))

    def predict(self, docs: Iterable[Doc]) -> None:
        return None

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        pass

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """The same characters are masked at every evaluation."""
        text, answers = self._mask(examples, np.random.default_rng(0))
        guesses = np.concatenate([to_numpy(own).argmax(1) for own in self.model.predict(text)])
        return {"mask_acc": float((guesses == np.concatenate(answers)).mean())}

    def _learn(self, examples: list[Example]) -> float:
        text, answers = self._mask(examples, np.random)
        outputs, backprop = self.model.begin_update(text)
        loss, gradients = 0.0, []
        for logits, answer in zip(outputs, answers, strict=True):
            chances = self.model.ops.softmax(logits)
            right = (np.arange(len(answer)), answer)
            loss -= float(np.log(to_numpy(chances[right]).clip(min=1e-12)).sum())
            chances[right] -= 1
            gradients.append(chances)
        backprop(gradients)
        return loss

    def _mask(self, examples: Iterable[Example], random: Any) -> tuple[MaskedText, list[Any]]:
        encoder = shim_of(self.model.layers[0]).module
        text, answers = MaskedText([], []), []
        for sequence in _sequences(examples):
            count = max(1, round(self.mask_share * len(sequence)))
            masked = random.permutation(len(sequence))[:count]
            answers.append(np.array(encoder.ids(sequence[place] for place in masked)))
            for place in masked:
                sequence[place] = MASK
            text.sequences.append(sequence)
            text.masked.append(masked)
        return text, answers


def load_character_lm(path: str) -> CharacterLM:
    components = load_model(path).pipeline if Path(path, "config.cfg").exists() else []
    for _, component in components:
        if isinstance(component, CharacterLM):
            return component
    raise InputError(f"{path}: no tgif_charlm is here; give the model-last folder of one")


def _sequences(examples: Iterable[Example]) -> list[list[str]]:
    return [each.clusters for example in examples for each in read_characters(example.text)]
