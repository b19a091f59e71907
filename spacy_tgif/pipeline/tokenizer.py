"""`tgif_tokenizer`: does a token end at this character? (TGIF, section 4.1)"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import get_lang_class
from thinc.api import Model

from spacy_tgif.doc.stages import stage_of, supersede, token_doc
from spacy_tgif.doc.words import TokenSpan
from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.invisible import original_extent, visible_offsets, without_invisible
from spacy_tgif.models.characters import copy_encoder
from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.pipeline.base import DEFAULTS, GetExamples, RebuildingComponent, Scorer
from spacy_tgif.pipeline.character_lm import load_character_lm
from spacy_tgif.pipeline.doc_maker import install_doc_maker
from spacy_tgif.pipeline.gold import gold_token_spans
from spacy_tgif.segmentation.abbreviations import StopCues, keeps_full_stop, stop_cues, suits
from spacy_tgif.segmentation.addresses import in_address
from spacy_tgif.segmentation.characters import (
    Characters,
    Chunk,
    characters_of,
    read_characters,
    read_chunks,
)
from spacy_tgif.segmentation.chunk_shortcuts import NO_SHORTCUTS, ChunkShortcuts, learn_shortcuts
from spacy_tgif.segmentation.windows import windows, with_neighbours

_WINDOW, _STRIDE = 4096, 3840
_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f\u2022\u2023\u25a0-\u25ff]")
_DOTTED = regex.compile(r"(?<![\p{L}.'])(?:\p{L}++\.)++(?![\p{L}.])")
# Cdk1, Gadd45b and C3PO, but not USD40.
_NAME_WITH_DIGITS = regex.compile(r"(?<![\w.])\p{Lu}(?:\p{Ll}++\d|\p{Lu}?\d++\p{L})[\p{L}\d]*+")
# A temperature's unit, and the stop after a year that ends a sentence.
_STARTS_TOKEN = regex.compile(r"(?<=\d)[\u00b0\u00ba][CF]\b|(?<=\b[12]\d{3})\.(?= \p{Lu}|$)")


class _Paragraph(NamedTuple):
    chunks: list[Chunk]
    lengths: list[tuple[int, ...]]  # Those of each chunk's tokens; none where it is in doubt.
    excerpt: Characters | None  # What the network reads.


@Language.factory(
    "tgif_tokenizer",
    default_config=DEFAULTS["tgif_tokenizer"],
    retokenizes=True,
    default_score_weights={"tokens_f": 1.0, "tokens_p": 0.0, "tokens_r": 0.0},
)
def make_tokenizer(
    nlp: Language, name: str, model: Model[Any, Any], scorer: Scorer | None
) -> "Tokenizer":
    """Decide for each character whether a token ends there.

    Initializing it makes `nlp.tokenizer` call it.
    """
    return Tokenizer(nlp.vocab, model, name, scorer)


class Tokenizer(RebuildingComponent):
    """Works for `nlp.tokenizer`. As a pipe it leaves alone any Doc that already has tokens."""

    _shortcuts: ChunkShortcuts | None = None

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        charlm: str | None = None,
        language: str | None = None,
        shortcuts: bool = False,
    ) -> None:
        """`charlm` is the folder of a trained `tgif_charlm`, whose encoder this one starts from.

        `language` picks the clitics, and the abbreviations unless the treebank cuts their stops
        off. With `shortcuts`, the network reads only the chunks that the treebank does not always
        cut in one way, and their neighbours.
        """
        # Whitespace always ends a token, unless the treebank has tokens such as "10 000".
        self.cfg["spaces_in_tokens"] = any(
            len(token.text.split()) > 1 for example in get_examples() for token in example.reference
        )
        listed = language_words(language).abbreviation_kinds()
        tokens = (token.text for example in get_examples() for token in example.reference)
        self.cfg["abbreviations"] = listed if listed and suits(listed, tokens) else {}
        self.take_lists(language)
        texts = [(each.text, set(_gold_ends(each))) for each in get_examples()] if shortcuts else []
        self.cfg["shortcuts"] = learn_shortcuts(texts, self.cfg["abbreviations"])
        paragraphs = (each for example in get_examples() for each in read_characters(example.text))
        self.model.initialize(X=(paragraph.clusters for paragraph in paragraphs))
        if charlm:
            copy_encoder(load_character_lm(charlm).model, self.model, charlm)
        if nlp is not None:
            install_doc_maker(nlp)

    def take_lists(self, language: str | None) -> None:
        """Copy the language's clitics, and its abbreviations if this tokenizer uses any."""
        words = language_words(language)
        self.cfg["clitics"] = words.tokens.clitics
        if self.cfg["abbreviations"] and language:
            self.cfg["abbreviations"] = _spacys_abbreviations(language) | words.abbreviation_kinds()

    def tokenize(self, texts: Sequence[str]) -> list[Doc]:
        spans = self.token_spans(texts)
        return [token_doc(self.vocab, *each) for each in zip(texts, spans, strict=True)]

    def token_spans(self, texts: Sequence[str]) -> list[list[TokenSpan]]:
        """The places of each text's tokens, which are those of its visible characters."""
        stored = self.cfg.get("shortcuts", NO_SHORTCUTS)
        if self._shortcuts is None or self._shortcuts.stored is not stored:
            self._shortcuts = ChunkShortcuts(stored)
        read = [_read(without_invisible(text), self._shortcuts) for text in texts]
        excerpts = [each.excerpt for paragraphs in read for each in paragraphs if each.excerpt]
        ends = map(self._ends, excerpts, self._end_logits(excerpts))
        spans = [
            [s for each in paragraphs for s in self._cut(each, next(ends) if each.excerpt else [])]
            for paragraphs in read
        ]
        return list(map(_with_invisible, texts, spans))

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

    def _ends(self, excerpt: Characters, logits: NDArray[np.float32]) -> list[int]:
        """The offsets at which the network and the fixed rules end tokens."""
        clusters = excerpt.clusters
        is_space = np.array([cluster == " " for cluster in clusters])
        # Treebanks have too few emoji and bullets to learn from, and each is a token.
        is_emoji = np.array([not each.isascii() and bool(_EMOJI.search(each)) for each in clusters])
        stands_apart = is_emoji if self.cfg["spaces_in_tokens"] else is_emoji | is_space
        is_end = (logits > 0) | is_emoji
        is_end[:-1] |= stands_apart[1:]
        is_end[-1] = True
        text = "".join([cluster[0] for cluster in clusters])
        for start, end, keeps_stop in self._abbreviations(text):
            is_end[start:end] = False
            is_end[end - 2 : end] = not keeps_stop, True
        for found in _STARTS_TOKEN.finditer(text):
            is_end[found.start() - 1] = True
        if self.cfg.get("abbreviations"):
            for name in _NAME_WITH_DIGITS.finditer(text):
                is_end[name.start() : name.end() - 1] = False
        if clitics := self.cfg.get("clitics"):
            for clitic in regex.finditer(clitics, text, regex.IGNORECASE):
                is_end[max(clitic.start() - 1, 0) : clitic.end()] = True
                is_end[clitic.start() : clitic.end() - 1] = False
        # An address is one token too, and may be longer than the model sees.
        if (address := in_address(clusters)).any():
            is_end = np.where(address, ~np.append(address[1:], False), is_end)
        return excerpt.offsets[1:][is_end & ~is_space].tolist()

    def _abbreviations(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """Yield the places of dotted words whose last stop is surely their own, or surely not."""
        if known := self.cfg.get("abbreviations"):
            cues = StopCues(known, stop_cues(self.vocab.lang).words)
            for found in _DOTTED.finditer(text):
                keeps_stop = keeps_full_stop(cues, found[0], text[found.end() : found.end() + 10])
                if keeps_stop is not None:
                    yield found.start(), found.end(), keeps_stop

    def _cut(self, paragraph: _Paragraph, predicted_ends: list[int]) -> list[TokenSpan]:
        spans = []
        opened = None  # The start of a token that goes on after a space.
        pairs = zip(paragraph.chunks, paragraph.lengths, strict=True)
        for after, (chunk, lengths) in enumerate(pairs, start=1):
            start, stop = chunk.span()
            if lengths:
                for length in lengths:
                    spans.append(TokenSpan(start, start := start + length))
                continue
            ends = predicted_ends[bisect(predicted_ends, start) : bisect(predicted_ends, stop)]
            if stop not in ends[-1:] and any(paragraph.lengths[after : after + 1]):
                ends.append(stop)
            start = start if opened is None else opened
            for end in ends:
                spans.append(TokenSpan(start, start := end))
            opened = start if start < stop else None
        return spans

    def _learn(self, examples: list[Example]) -> float:
        # The stops after common words are what teaches it to cut those after rare ones.
        shortcuts = ChunkShortcuts(self.cfg.get("shortcuts", NO_SHORTCUTS) | {"words": ""})
        inputs, answers = [], []
        for example in examples:
            ends = _gold_ends(example)
            for _, _, excerpt in _read(example.reference.text, shortcuts):
                if excerpt:
                    inputs.append(excerpt.clusters)
                    answers.append(np.isin(excerpt.offsets[1:], ends))
        return self._learn_answers(inputs, answers)


def _spacys_abbreviations(language: str) -> dict[str, str]:
    """Some are also words, so they keep their stop only where the sentence plainly goes on."""
    if not language_words(language).tokens.takes_spacys_abbreviations:
        return {}
    listed = map(str.lower, get_lang_class(language).Defaults.tokenizer_exceptions or ())
    return {form: "other" for form in listed if _DOTTED.fullmatch(form) and len(form) > 2}


def _read(text: str, shortcuts: ChunkShortcuts) -> list[_Paragraph]:
    paragraphs = []
    for chunks in read_chunks(text):
        lengths = [shortcuts[chunk[0]] for chunk in chunks]
        doubtful = [index for index, own in enumerate(lengths) if not own]
        shown = [chunks[index] for index in with_neighbours(doubtful, 1, len(chunks))]
        paragraphs.append(_Paragraph(chunks, lengths, characters_of(shown) if shown else None))
    return paragraphs


def _with_invisible(text: str, spans: list[TokenSpan]) -> list[TokenSpan]:
    offsets = visible_offsets(text)
    if len(offsets) > len(text):
        return spans
    return [TokenSpan(*original_extent(text, offsets, start, end)) for start, end, _ in spans]


def _gold_ends(example: Example) -> list[int]:
    return [span.end for span in gold_token_spans(example)]
