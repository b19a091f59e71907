"""`tgif_mwt`: is this a multi-word token, and what are its words? (TGIF, section 4.3)"""

from dataclasses import asdict
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy_transformers.layers import TransformerListener
from thinc.api import Model

from spacy_tgif.graph.boundaries import copy_boundaries
from spacy_tgif.graph.stages import set_stage, stage_of, supersede, token_doc
from spacy_tgif.graph.words import TokenSpan, build_doc, words_of
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, RebuildingComponent, Scorer
from spacy_tgif.pipeline.cleaner import TRANSFORMER_DATA
from spacy_tgif.schemes.expansion import Expander


@Language.factory(
    "tgif_mwt",
    default_config=DEFAULTS["tgif_mwt"],
    assigns=["token._.form", "token.norm"],
    retokenizes=True,
    default_score_weights={"words_f": 1.0, "mwt_f": 0.0},
)
def make_expander(
    nlp: Language, name: str, model: Model[Any, Any], scorer: Scorer | None
) -> "MultiWordExpander":
    return MultiWordExpander(nlp.vocab, model, name, scorer)


class MultiWordExpander(RebuildingComponent):
    """Expands the Docs of `tgif_tokenizer`, and leaves alone any that a caller built."""

    @property
    def needs_transformer(self) -> bool:
        return any(isinstance(layer, TransformerListener) for layer in self.model.walk())

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, language: str | None = None
    ) -> None:
        """`language` picks the written rules; by default it is the pipeline's."""
        expansions = (
            (text[start:end], forms)
            for example in get_examples()
            for text in [example.reference.text]
            for start, end, forms in words_of(example.reference).token_spans()
            if forms
        )
        expander = Expander.learn(expansions, language or (nlp.lang if nlp else None))
        self.cfg["expander"] = asdict(expander)
        self.model.initialize()

    def _rebuild(self, docs: list[Doc]) -> list[Doc]:
        logits = iter(self._logits([doc for doc in docs if stage_of(doc) == "tokens"]))
        return [
            self._expand(doc, next(logits)) if stage_of(doc) == "tokens" else doc for doc in docs
        ]

    def _expand(self, doc: Doc, logits: Any) -> Doc:
        chosen = np.flatnonzero(logits > 0).tolist()
        if not chosen:
            return set_stage(doc, "words")
        expander = Expander(**self.cfg["expander"])
        tokens = words_of(doc)
        spans = list(map(TokenSpan, tokens.starts, tokens.ends))
        for token in chosen:
            forms = expander.expand(tokens.forms[token])
            if len(forms) > 1:
                spans[token] = spans[token]._replace(forms=forms)
        expanded = supersede(doc, build_doc(self.vocab, doc.text, spans))
        if doc.has_annotation("SENT_START"):
            copy_boundaries(doc, expanded)
        # Vectors of the old Tokens would be misread as those of the new ones.
        expanded.user_data.pop(TRANSFORMER_DATA, None)
        return expanded

    def _learn(self, examples: list[Example]) -> float:
        inputs, answers = [], []
        for example in examples:
            gold = words_of(example.reference).token_spans()
            doc = example.predicted
            if stage_of(doc) != "tokens":
                doc = token_doc(self.vocab, example.reference.text, gold)
            is_multiword = {(start, end): bool(forms) for start, end, forms in gold}
            tokens = words_of(doc)
            inputs.append(doc)
            extents = zip(tokens.starts, tokens.ends, strict=True)
            answers.append([is_multiword.get(extent, np.nan) for extent in extents])
        return self._learn_answers(inputs, answers)
