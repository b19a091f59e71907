"""`tgif_parser`: the basic tree and the enhanced graph."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_tgif.doc.boundaries import given_sentences
from spacy_tgif.doc.columns import set_trees
from spacy_tgif.doc.languages import language_finder
from spacy_tgif.doc.noun_chunks import noun_chunker
from spacy_tgif.doc.records import PackedSentence, pack_sentences, store_records
from spacy_tgif.doc.unparsed import UnparsedDoc
from spacy_tgif.doc.words import words_of
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.enhancer.revision import Reviser, revisable_kinds
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import language_words
from spacy_tgif.models.parser import ParserInput
from spacy_tgif.parsing.conventions import AUXILIARY
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.pipeline.base import DEFAULTS, Component, GetExamples, Scorer
from spacy_tgif.pipeline.garbage import paused_collection
from spacy_tgif.pipeline.gold import gold_sentences, has_tree, matching_sentences
from spacy_tgif.pipeline.parser.encoded_tree import EncodedTree, Tagging
from spacy_tgif.pipeline.parser.method import Method, Settings
from spacy_tgif.pipeline.parser.tree_graph import TreeGraph
from spacy_tgif.ud.sentence import Sentence

METHODS: dict[str, type[Method]] = {
    "tree-graph": TreeGraph,
    "encoded-tree": EncodedTree,
    "tagging": Tagging,
}

_Parse = list[PackedSentence]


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
    method: str = "tree-graph",
    rule_kinds: Sequence[str] = (),
    well_formed: bool = True,
    conventions: bool = False,
) -> "Parser":
    """Predict each sentence's basic tree and enhanced graph.

    - `method`: How the graph is predicted: `tree-graph`, `encoded-tree` or `tagging`.
    - `graph_only`: Leave out the spanning tree.
    - `edge_threshold`: The probability that an extra edge needs.
    - `basic_edge_bonus`: How much the spanning tree prefers the basic tree's edges, in nats.
    - `attested_labels_only`: Drop the marker from a label that the treebank lacks.
    - `rule_kinds`: The kinds of edge that the enhancer derives from the predicted tree, in place of
      the model: `gapping`, `shared-heads`, `shared-dependents`, `control`, or `all` for the whole
      graph. Such an edge gets the best score among its word's predicted edges.
    - `well_formed`: Avoid trees that UD's validator forbids at level 3. Switch it off for a
      treebank with other rules.
    - `conventions`: Change trees by the language's rules, where the shipped weights depart from its
      main treebank. The shipped pipelines switch it on.
    """
    if method not in METHODS:
        raise InputError(f"{name}: there is no method {method!r}; use one of {', '.join(METHODS)}")
    if graph_only and METHODS[method] is not TreeGraph:
        raise InputError(
            f"{name}: graph_only is a variant of tree-graph; leave it off for {method}"
        )
    nlp.vocab.get_noun_chunks = noun_chunker(nlp.vocab)
    decoding = Settings(
        attested_labels_only, graph_only, edge_threshold, basic_edge_bonus, well_formed
    )
    kinds = revisable_kinds(rule_kinds, f"{name}: rule_kinds")
    reviser = Reviser(
        profile_for(nlp.lang), kinds, language_words(nlp.lang if conventions else None)
    )
    return Parser(nlp.vocab, model, name, scorer, method, decoding, reviser)


class Parser(Component):
    def __init__(
        self,
        vocab: Vocab,
        model: Model[Any, Any],
        name: str,
        scorer: Scorer | None,
        method: str,
        decoding: Settings,
        reviser: Reviser,
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        self.method, self.decoding, self.reviser = method, decoding, reviser
        self._cached: tuple[object, Method] | None = None

    @property
    def attested_labels_only(self) -> bool:
        return self.decoding.attested_labels_only

    @property
    def labels(self) -> tuple[str, ...]:
        """The enhanced labels, with placeholders for their lemmas."""
        return tuple(self.cfg.get("inventory", {}).get("enhanced", ()))

    @property
    def label_data(self) -> dict[str, Any]:
        """The labels and lexicons, as `initialize` takes them."""
        return self.cfg["inventory"]

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        min_label_count: int = 1,
        labels: dict[str, Any] | None = None,
    ) -> None:
        """`labels` is another parser's `label_data`. Without it, the labels are those that the
        examples have `min_label_count` times.
        """
        if labels is None:
            references = (example.reference for example in get_examples())
            gold = [sentence for doc in references for sentence in gold_sentences(doc)]
            if self.labels and not any(sentence.has_graph for sentence in gold):
                return  # `spacy debug data` initializes even a trained parser, on any data.
            labels = METHODS[self.method].learn_inventory(gold, min_label_count).to_json()
        self.cfg.update(inventory=labels, method=self.method)
        self.model.initialize(X=ParserInput([], []), Y=self.current_method().scorer_sizes())

    @paused_collection()
    def predict(self, docs: Iterable[Doc]) -> list[_Parse]:
        docs = list(docs)
        method = self.current_method()
        sources = [UnparsedDoc(doc, words_of(doc)) for doc in docs]
        ranges = [
            given_sentences(doc, source.words) for doc, source in zip(docs, sources, strict=True)
        ]
        places = [(doc, own) for doc, of_doc in enumerate(ranges) for own in of_doc]
        languages = [language_finder(doc, self.vocab.lang) for doc in docs]
        packed: dict[int, PackedSentence] = {}
        # Rows exist for one group at a time, which bounds their memory.
        for group, scores in self.model.predict(ParserInput(docs, places)):
            own = [(sources[places[index][0]], places[index][1]) for index in group]
            sentences = [_unparsed(source, words, method.inventory) for source, words in own]
            for index, sentence, (source, words) in zip(group, sentences, own, strict=True):
                forms = source.words.forms[words.start : words.stop]
                sentence.state_language(languages[places[index][0]](forms))
            method.decode(scores, sentences)
            self.reviser.revise_all(
                sentences, method.inventory, attested_only=self.attested_labels_only
            )
            tables = [(source.words, words) for source, words in own]
            packed.update(zip(group, pack_sentences(sentences, tables), strict=True))
            del sentences
        in_order = (packed[index] for index in range(len(places)))
        return [list(islice(in_order, len(own))) for own in ranges]

    def set_annotations(self, docs: Iterable[Doc], scores: list[_Parse]) -> None:
        for doc, sentences in zip(docs, scores, strict=True):
            store_records(doc, sentences)
            set_trees(doc, words_of(doc), sentences)
            for token in doc if self.reviser.language.conventions else ():
                if token.dep_ in AUXILIARY and token.pos_ in ("PART", "SCONJ", "VERB"):
                    token.pos_ = "AUX"

    def current_method(self) -> Method:
        """The method is kept while `cfg` holds the same inventory, which loading may replace."""
        if self._cached is None or self._cached[0] is not self.cfg["inventory"]:
            # Weights from before there was a choice have no record of it.
            if (trained := self.cfg.get("method", "tree-graph")) != self.method:
                raise InputError(
                    f"{self.name} was trained with the method {trained!r}, and its config says "
                    f"{self.method!r}; restore the config, or train it again"
                )
            kind = METHODS[self.method]
            inventory = LabelInventory.from_json(self.cfg["inventory"], head_side=kind.head_side)
            self._cached = (self.cfg["inventory"], kind(inventory, self.decoding))
        return self._cached[1]

    def _learn(self, examples: list[Example]) -> float:
        matches = [
            (index, words, sentence)
            for index, example in enumerate(examples)
            for sentence, words in matching_sentences(example)
            if has_tree(sentence)
        ]
        docs = [example.predicted for example in examples]
        output, backprop = self.model.begin_update(ParserInput(docs, [m[:2] for m in matches]))
        method = self.current_method()
        losses = [method.loss(scores, [matches[i][2] for i in group]) for group, scores in output]
        backprop(losses)
        return sum(loss.item() for loss in losses)


def _unparsed(source: UnparsedDoc, own: range, inventory: LabelInventory) -> Sentence:
    sentence, tokens = source.sentence(own), source.words.tokens
    for token in sentence.multiword_tokens:
        for later in range(token.first, token.last):
            if tokens[own[later]] == tokens[own[later - 1]]:
                inventory.tag_inner_word(sentence.words[later])
    return sentence
