"""`tgif_tokenizer`: does a token end at this character? (TGIF, section 4.1)"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_tgif.doc.stages import stage_of, supersede, token_doc
from spacy_tgif.doc.words import TokenSpan, words_of
from spacy_tgif.models.characters import copy_encoder
from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, RebuildingComponent, Scorer
from spacy_tgif.pipeline.character_lm import load_character_lm
from spacy_tgif.pipeline.doc_maker import install_doc_maker
from spacy_tgif.text.addresses import in_address
from spacy_tgif.text.characters import Characters, read_characters
from spacy_tgif.text.windows import windows

_WINDOW, _STRIDE = 4096, 3840
_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]")


@Language.factory(
    "tgif_tokenizer",
    default_config=DEFAULTS["tgif_tokenizer"],
    retokenizes=True,
    default_score_weights={"tokens_f": 1.0, "tokens_p": 0.0, "tokens_r": 0.0},
)
def make_tokenizer(
    nlp: Language, name: str, model: Model[Any, Any], scorer: Scorer | None
) -> "Tokenizer":
    return Tokenizer(nlp.vocab, model, name, scorer)


class Tokenizer(RebuildingComponent):
    """Works for `nlp.tokenizer`. As a pipe it leaves alone any Doc that already has tokens."""

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, charlm: str | None = None
    ) -> None:
        """`charlm` is the folder of a trained `tgif_charlm`, whose encoder this one starts from."""
        # Whitespace always ends a token, unless the treebank has tokens such as "10 000".
        self.cfg["spaces_in_tokens"] = any(
            len(token.text.split()) > 1 for example in get_examples() for token in example.reference
        )
        paragraphs = (each for example in get_examples() for each in read_characters(example.text))
        self.model.initialize(X=(paragraph.clusters for paragraph in paragraphs))
        if charlm:
            copy_encoder(load_character_lm(charlm).model, self.model, charlm)
        if nlp is not None:
            install_doc_maker(nlp)

    def tokenize(self, texts: Sequence[str]) -> list[Doc]:
        paragraphs = [read_characters(text) for text in texts]
        logits = iter(self._end_logits([each for own in paragraphs for each in own]))
        return [
            token_doc(self.vocab, text, [s for each in own for s in self._cut(each, next(logits))])
            for text, own in zip(texts, paragraphs, strict=True)
        ]

    def _process(self, docs: list[Doc]) -> list[Doc]:
        tokenized = iter(self.tokenize([doc.text for doc in docs if stage_of(doc) == "text"]))
        return [supersede(doc, next(tokenized)) if stage_of(doc) == "text" else doc for doc in docs]

    def _end_logits(self, paragraphs: list[Characters]) -> list[NDArray[np.float32]]:
        logits = [np.empty(len(paragraph.clusters), dtype="f") for paragraph in paragraphs]
        parts = [
            (paragraph.clusters[window.start : window.end], window, target)
            for paragraph, target in zip(paragraphs, logits, strict=True)
            for window in windows(len(target), size=_WINDOW, stride=_STRIDE)
        ]
        for group in length_groups([len(part[0]) for part in parts], least=_WINDOW, most=_WINDOW):
            for index, output in zip(
                group, self._logits([parts[i][0] for i in group]), strict=True
            ):
                _, (start, _, keep_start, keep_end), target = parts[index]
                target[keep_start:keep_end] = output[keep_start - start : keep_end - start]
        return logits

    def _cut(self, paragraph: Characters, logits: NDArray[np.float32]) -> Iterator[TokenSpan]:
        is_space = np.array([cluster == " " for cluster in paragraph.clusters])
        # Treebanks have too few emoji to learn from, and each is a token.
        is_emoji = np.array(
            [
                not cluster.isascii() and bool(_EMOJI.search(cluster))
                for cluster in paragraph.clusters
            ]
        )
        stands_apart = is_emoji if self.cfg["spaces_in_tokens"] else is_emoji | is_space
        is_end = (logits > 0) | is_emoji | np.append(stands_apart[1:], True)
        # So is an address, which may be longer than the model sees.
        address = in_address(paragraph.clusters)
        is_end = np.where(address, ~np.append(address[1:], False), is_end) & ~is_space
        ends = np.flatnonzero(is_end) + 1
        starts = np.append(0, ends[:-1])
        starts += is_space[starts]
        return map(TokenSpan, paragraph.offsets[starts].tolist(), paragraph.offsets[ends].tolist())

    def _learn(self, examples: list[Example]) -> float:
        inputs, answers = [], []
        for example in examples:
            ends = [span.end for span in words_of(example.reference).token_spans()]
            for paragraph in read_characters(example.reference.text):
                inputs.append(paragraph.clusters)
                answers.append(np.isin(paragraph.offsets[1:], ends))
        return self._learn_answers(inputs, answers)
