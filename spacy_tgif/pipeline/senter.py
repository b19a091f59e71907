"""`tgif_senter`: does a sentence start at this word? (TGIF, section 4.2)"""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_tgif.doc import boundaries
from spacy_tgif.doc.boundaries import CONTINUES, STARTS, UNDECIDED
from spacy_tgif.doc.stages import stage_of
from spacy_tgif.doc.words import Words, words_of
from spacy_tgif.errors import InputError
from spacy_tgif.lang.invisible import visible_offsets, without_invisible
from spacy_tgif.pipeline.base import DEFAULTS, BinaryComponent, GetExamples, Scorer
from spacy_tgif.pipeline.gold import matching_starts
from spacy_tgif.segmentation.abbreviations import stop_cues
from spacy_tgif.segmentation.layout import layout_cues
from spacy_tgif.segmentation.punctuation import plain_stops, punctuation_cues
from spacy_tgif.segmentation.sentence_starts import sentence_starts

# Only the caller's is_sent_start=False is stronger, and only the length cap can overrule this.
_INSIDE_TOKEN = -1e30
LINE_BREAKS = ("auto", "always", "never")


@Language.factory(
    "tgif_senter",
    default_config=DEFAULTS["tgif_senter"],
    assigns=["token.is_sent_start"],
    default_score_weights={"sents_f": 1.0, "sents_p": 0.0, "sents_r": 0.0},
)
def make_senter(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    scorer: Scorer | None,
    line_breaks: str = "auto",
    stop_bonus: float = 0.0,
) -> "Senter":
    """Decide `is_sent_start` for the Tokens where it is None.

    - `line_breaks`: Whether a single line break ends a sentence: `auto`, `always` or `never`.
    - `stop_bonus`: Added to the logit that a sentence starts at a capital, after a word of four
      letters or more and its stop.
    """
    senter = Senter(nlp.vocab, model, name, scorer)
    senter.line_breaks, senter.stop_bonus = line_breaks, stop_bonus
    return senter


class Senter(BinaryComponent):
    """Decides `is_sent_start` where it is None. A blank line always ends a sentence."""

    stop_bonus = 0.0
    _line_breaks = "auto"

    @property
    def line_breaks(self) -> str:
        """Whether a single line break ends a sentence: "always", "never", or by layout ("auto")."""
        return self._line_breaks

    @line_breaks.setter
    def line_breaks(self, value: str) -> None:
        if value not in LINE_BREAKS:
            raise InputError(
                f"{self.name}: line_breaks is {value!r}; use one of {', '.join(LINE_BREAKS)}"
            )
        self._line_breaks = value

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.model.initialize()

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        return self._logits(list(docs))

    def set_annotations(self, docs: Iterable[Doc], scores: list[Any]) -> None:
        for doc, logits in zip(docs, scores, strict=True):
            by_token = boundaries.token_boundaries(doc)
            if (by_token != UNDECIDED).all():
                continue
            words = words_of(doc)
            given = boundaries.word_boundaries(doc, words)
            odds = np.where(words.opens_token, logits + self._cues(doc, words), _INSIDE_TOKEN)
            odds[words.paragraph_starts] = np.inf
            odds[given == STARTS] = np.inf
            odds[given == CONTINUES] = -np.inf
            starts = np.flatnonzero(by_token == STARTS).tolist()
            # Tokens that are still to be expanded need room for their words.
            longest = boundaries.MAX_SENTENCE_WORDS // (2 if stage_of(doc) == "tokens" else 1)
            for word in sentence_starts(odds, longest):
                if given[word] == UNDECIDED:
                    starts.append(words.tokens[word])
            boundaries.set_sentence_starts(doc, starts)

    def _cues(self, doc: Doc, words: Words) -> NDArray[np.float64]:
        """Return what punctuation and layout add to each word's logit."""
        cues, listed = np.zeros(len(words)), stop_cues(self.vocab.lang)
        for word, cue in punctuation_cues(words.forms, words.is_joined, listed):
            cues[word] += cue
        if self.stop_bonus:
            cues[plain_stops(words.forms, words.is_joined, listed)] += self.stop_bonus
        if self.line_breaks != "never":
            always = self.line_breaks == "always"
            text, starts = _visible_text(doc, words.starts)
            for word, cue in layout_cues(text, starts, listed.words, always=always):
                cues[word] += cue
        return cues

    def _learn(self, examples: list[Example]) -> float:
        answers = []
        for example in examples:
            words, gold_words = words_of(example.predicted), words_of(example.reference)
            gold = boundaries.word_boundaries(example.reference, gold_words)
            answer = np.full(len(words), np.nan)
            for gold_word, word in matching_starts(gold_words, words).items():
                if gold[gold_word] != UNDECIDED:
                    answer[word] = gold[gold_word] == STARTS
            answer[words.paragraph_starts] = np.nan
            answers.append(answer)
        return self._learn_answers([example.predicted for example in examples], answers)


def _visible_text(doc: Doc, starts: list[int]) -> tuple[str, list[int]]:
    """Return the text without its invisible characters, and where these offsets are in that."""
    # This is quicker than `doc.text`, which makes a Token object for each word.
    strings, tokens = doc.vocab.strings, doc.to_array([ORTH, SPACY]).tolist()
    text = "".join([strings[orth] + " " * space for orth, space in tokens])
    offsets = visible_offsets(text)
    if len(offsets) > len(text):
        return text, starts
    return without_invisible(text), [bisect_left(offsets, start) for start in starts]
