"""`tgif_parser`: the basic tree and the enhanced graph (TGIF, section 2)."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_tgif.graph.boundaries import given_sentences
from spacy_tgif.graph.conversion import annotate, sentences_of, unparsed_sentences
from spacy_tgif.graph.noun_chunks import noun_chunker
from spacy_tgif.graph.words import Words, words_of
from spacy_tgif.layers.graph_loss import UNKNOWN_LABEL, GoldEdges, graph_loss
from spacy_tgif.models.parser import ParserInput
from spacy_tgif.pipeline.base import DEFAULTS, Component, GetExamples, Scorer
from spacy_tgif.pipeline.gold import matching_sentences
from spacy_tgif.pipeline.graph_decoder import Decoding, GraphDecoder
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.tree_graph import encode_graph
from spacy_tgif.ud.sentence import Sentence

_Parse = tuple[Words, list[Sentence]]


@Language.factory(
    "tgif_parser",
    default_config=DEFAULTS["tgif_parser"],
    requires=["token.is_sent_start"],
    assigns=["token.head", "token.dep", "doc._.enhanced_graph"],
    default_score_weights={"elas": 1.0, "eulas": 0.0, "las": 0.0},
)
def make_parser(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    scorer: Scorer | None,
    attested_labels_only: bool,
    graph_only: bool,
    edge_threshold: float,
    basic_edge_bonus: float,
) -> "Parser":
    nlp.vocab.get_noun_chunks = noun_chunker(nlp.vocab)
    decoding = Decoding(attested_labels_only, graph_only, edge_threshold, basic_edge_bonus)
    return Parser(nlp.vocab, model, name, scorer, decoding)


class Parser(Component):
    def __init__(
        self,
        vocab: Vocab,
        model: Model[Any, Any],
        name: str,
        scorer: Scorer | None,
        decoding: Decoding,
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        self.decoding = decoding
        self.keep_tree = False  # For `parse --keep-tree`, whose Docs come from CoNLL-U.
        self._cached: tuple[object, GraphDecoder] | None = None

    @property
    def attested_labels_only(self) -> bool:
        return self.decoding.attested_labels_only

    @property
    def labels(self) -> tuple[str, ...]:
        """The enhanced labels, with placeholders for their lemmas."""
        return tuple(self.cfg.get("inventory", {}).get("enhanced", ()))

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, min_label_count: int = 1
    ) -> None:
        sentences = [each for example in get_examples() for each in sentences_of(example.reference)]
        inventory = LabelInventory.learn(sentences, min_count=min_label_count)
        self.cfg["inventory"] = inventory.to_json()
        counts: Any = (len(inventory.basic), len(inventory.enhanced))
        self.model.initialize(X=ParserInput([], []), Y=counts)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                with _collector_paused():
                    self.set_annotations(docs, self.predict(docs))
                yield from docs
            except Exception as error:  # The pipeline's handler decides; by default it raises.
                self.get_error_handler()(self.name, self, docs, error)

    def predict(self, docs: Iterable[Doc]) -> list[_Parse]:
        docs = list(docs)
        decoder = self._decoder()
        parses = [self._unparsed(doc, decoder.inventory) for doc in docs]
        sentences = [sentence for _, own in parses for sentence in own]
        places = [
            (index, range(*bounds))
            for index, (_, own) in enumerate(parses)
            for bounds in pairwise(accumulate((len(each.words) for each in own), initial=0))
        ]
        for group, scores in self.model.predict(ParserInput(docs, places)):
            decoder.decode(scores, [sentences[index] for index in group], keep_tree=self.keep_tree)
        return parses

    def set_annotations(self, docs: Iterable[Doc], scores: list[_Parse]) -> None:
        for doc, (words, sentences) in zip(docs, scores, strict=True):
            annotate(doc, words, sentences)

    def _decoder(self) -> GraphDecoder:
        """Kept for as long as `cfg` holds the same inventory, which loading may replace."""
        if self._cached is None or self._cached[0] is not self.cfg["inventory"]:
            inventory = LabelInventory.from_json(self.cfg["inventory"])
            decoder = GraphDecoder(inventory, self.decoding)
            self._cached = (self.cfg["inventory"], decoder)
        return self._cached[1]

    def _unparsed(self, doc: Doc, inventory: LabelInventory) -> _Parse:
        words = words_of(doc)
        ranges = given_sentences(doc, words)
        if self.keep_tree:
            return words, list(sentences_of(doc))
        sentences = list(unparsed_sentences(doc, words, ranges))
        for word, row in enumerate(row for sentence in sentences for row in sentence.words):
            if word and words.tokens[word] == words.tokens[word - 1]:
                inventory.tag_inner_word(row)
        return words, sentences

    def _learn(self, examples: list[Example]) -> float:
        inventory = self._decoder().inventory
        matches = [
            (index, words, sentence)
            for index, example in enumerate(examples)
            for sentence, words in matching_sentences(example)
            if all(word.head is not None for word in sentence.words)
        ]
        gold = _gold_edges([sentence for _, _, sentence in matches], inventory)
        docs = [example.predicted for example in examples]
        output, backprop = self.model.begin_update(ParserInput(docs, [m[:2] for m in matches]))
        losses = [
            graph_loss(scores, [gold[i] for i in group], graph_only=self.decoding.graph_only)
            for group, scores in output
        ]
        backprop(losses)
        return sum(loss.item() for loss in losses)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch's rows live just long enough to set off full collections, which find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _gold_edges(sentences: list[Sentence], inventory: LabelInventory) -> list[GoldEdges]:
    basic = {label: index for index, label in enumerate(inventory.basic)}
    enhanced = {label: index for index, label in enumerate(inventory.enhanced)}
    gold = []
    for sentence in sentences:
        edges = GoldEdges([], [], [])
        for word in sentence.words:
            edges.basic.append(
                (word.id.word, word.head or 0, basic.get(word.deprel, UNKNOWN_LABEL))
            )
        graph = encode_graph(sentence, inventory.lexicaliser)
        for (dependent, head), label in graph.labels.items():
            kind = edges.tree if graph.tree[dependent] == head else edges.extra
            kind.append((dependent, head, enhanced.get(label, UNKNOWN_LABEL)))
        gold.append(edges)
    return gold
