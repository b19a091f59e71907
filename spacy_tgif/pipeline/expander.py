"""`tgif_mwt`: is this a multi-word token, and what are its words? (TGIF, section 4.3)"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy_transformers.layers import TransformerListener
from thinc.api import Model

from spacy_tgif.doc.boundaries import copy_boundaries
from spacy_tgif.doc.stages import set_stage, stage_of, supersede, token_doc
from spacy_tgif.doc.words import TokenSpan, build_doc, words_of
from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import canonical, folded
from spacy_tgif.models.rewriter import REWRITER, RewriterModel, learn_rewriting
from spacy_tgif.models.surface import REACH
from spacy_tgif.models.torch.symbols import Source
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, RebuildingComponent, Scorer
from spacy_tgif.pipeline.cleaner import TRANSFORMER_DATA
from spacy_tgif.pipeline.gold import gold_token_spans
from spacy_tgif.segmentation.expansion import Expander
from spacy_tgif.segmentation.expansion_shortcuts import TokenShortcuts, learn_shortcuts
from spacy_tgif.segmentation.windows import with_neighbours

_Expansion = tuple[str, tuple[str, ...]]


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
    """Find multi-word tokens and expand them into words. A Doc that you built is left alone."""
    return MultiWordExpander(nlp.vocab, model, name, scorer)


class MultiWordExpander(RebuildingComponent):
    """Expands the Docs of `tgif_tokenizer`, and leaves alone any that a caller built."""

    _shortcuts: TokenShortcuts | None = None

    @property
    def needs_transformer(self) -> bool:
        return any(isinstance(layer, TransformerListener) for layer in self.model.walk())

    @property
    def _rewriter(self) -> RewriterModel | None:
        return self.model.get_ref(REWRITER) if self.model.has_ref(REWRITER) else None

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        language: str | None = None,
        induce_rules: bool = True,
        shortcuts: bool = False,
    ) -> None:
        """`language` picks the written rules; by default it is the pipeline's.

        With `induce_rules`, further rules are induced from the treebank. With `shortcuts`, the
        network judges only the tokens that the treebank leaves in doubt.
        """
        expansions = list(_expansions(get_examples()))
        language = language or (nlp.lang if nlp else None)
        expander = Expander.learn(expansions, language, induce=induce_rules)
        self.cfg["expander"] = asdict(expander)
        self.cfg["shortcuts"] = (
            learn_shortcuts(_tokens(get_examples()), expander, language) if shortcuts else {}
        )
        self.model.initialize()
        if self._rewriter:
            targets = _rewritings(expansions)
            self._rewriter.initialize(X=list(targets), Y=list(targets.values()))

    def take_lists(self, language: str) -> None:
        """Copy the language's written rules anew."""
        written = language_words(language).contractions
        self.cfg["expander"]["written"] = written.rules
        self.cfg["shortcuts"] |= {"sure": written.sure, "whole": written.whole}

    @property
    def reads_forms(self) -> bool:
        """Whether `expand_spans` works, which needs no Doc of unexpanded tokens."""
        return self._reach is not None

    @property
    def _reach(self) -> int | None:
        reach = self.model.layers[0].attrs.get(REACH) if self.model.layers else None
        return None if reach is None else reach + 1  # The classifier sees the previous row too.

    def expand_spans(
        self, text: str, spans: list[TokenSpan], logits: Any = None
    ) -> list[TokenSpan]:
        """The spans, with the forms of the multi-word tokens' words."""
        tokens = [visible(text[start:end]) for start, end, _ in spans]
        shortcuts = self._current_shortcuts()
        verdicts = [shortcuts[token] for token in tokens]
        chosen = [index for index, verdict in enumerate(verdicts) if verdict]
        if doubtful := [index for index, verdict in enumerate(verdicts) if verdict is None]:
            if logits is None:
                shown = with_neighbours(doubtful, self._reach or 0, len(tokens))
                [own] = self._logits([[tokens[index] for index in shown]])
                logits = dict(zip(shown, own.tolist(), strict=True))
            chosen += [index for index in doubtful if logits[index] > 0]
        spans = spans.copy()
        for index, forms in zip(chosen, self._split([tokens[i] for i in chosen]), strict=True):
            if len(forms) > 1:
                spans[index] = spans[index]._replace(forms=forms)
        return spans

    def _current_shortcuts(self) -> TokenShortcuts:
        if (
            self._shortcuts is None
            or self._shortcuts.lexicon is not self.cfg["expander"]["lexicon"]
        ):
            self._shortcuts = TokenShortcuts(
                self.cfg.get("shortcuts", {}),
                Expander(**self.cfg["expander"]),
                splits_anything=self._rewriter is not None,
            )
        return self._shortcuts

    def _process(self, docs: list[Doc]) -> list[Doc]:
        waiting = [doc for doc in docs if stage_of(doc) == "tokens"]
        logits = iter(self._logits(waiting) if waiting and not self.reads_forms else ())
        return [
            self._expand(doc, next(logits, None)) if stage_of(doc) == "tokens" else doc
            for doc in docs
        ]

    def _expand(self, doc: Doc, logits: Any) -> Doc:
        tokens, text = words_of(doc), doc.text
        spans = self.expand_spans(text, list(map(TokenSpan, tokens.starts, tokens.ends)), logits)
        if not any(span.forms for span in spans):
            return set_stage(doc, "words")
        expanded = supersede(doc, build_doc(self.vocab, text, spans))
        if doc.has_annotation("SENT_START"):
            copy_boundaries(doc, expanded)
        # Vectors of the old Tokens would be misread as those of the new ones.
        expanded.user_data.pop(TRANSFORMER_DATA, None)
        return expanded

    def _split(self, tokens: list[str]) -> list[tuple[str, ...]]:
        expander = Expander(**self.cfg["expander"])
        splits = {token: expander.expand(token) for token in tokens}
        if tokens and self._rewriter:
            missed = [token for token, words in splits.items() if len(words) == 1]
            outputs = self._rewriter.predict([Source(folded(token)) for token in missed])
            for token, output in zip(missed, outputs, strict=True):
                splits[token] = expander.expand(token, canonical(output or "").split())
        return [splits[token] for token in tokens]

    def _learn(self, examples: list[Example]) -> float:
        inputs, answers = [], []
        for example in examples:
            gold = gold_token_spans(example)
            doc = example.predicted
            if stage_of(doc) != "tokens":
                doc = token_doc(self.vocab, example.reference.text, gold)
            is_multiword = {(start, end): bool(forms) for start, end, forms in gold}
            tokens = words_of(doc)
            inputs.append(doc)
            extents = zip(tokens.starts, tokens.ends, strict=True)
            answers.append([is_multiword.get(extent, np.nan) for extent in extents])
        loss = self._learn_answers(inputs, answers)
        if self._rewriter:
            loss += learn_rewriting(self._rewriter, _rewritings(_expansions(examples)))
        return loss


def _expansions(examples: Iterable[Example]) -> Iterator[_Expansion]:
    return ((token, forms) for token, forms in _tokens(examples) if forms)


def _tokens(examples: Iterable[Example]) -> Iterator[_Expansion]:
    for example in examples:
        text, spans = example.reference.text, words_of(example.reference).token_spans()
        yield from ((text[start:end], forms) for start, end, forms in spans)


def _rewritings(expansions: Iterable[_Expansion]) -> dict[Source, str]:
    return {Source(folded(token)): folded(" ".join(forms)) for token, forms in expansions}
