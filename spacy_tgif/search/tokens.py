"""The words that pass the RIGHT_ATTRS of dictionary patterns, as spaCy's Matcher judges them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from spacy.matcher import Matcher
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_tgif.doc.columns import copy_tags_to_token
from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.doc.words import true_form
from spacy_tgif.ud.sentence import NodeId

# A word has these of its own. The others, such as entities and extensions, are its Token's.
_OF_WORDS = frozenset({"ORTH", "TEXT", "LOWER", "LENGTH", "LEMMA", "POS", "TAG", "MORPH", "DEP"})

Passed = Mapping[str, set[int]]


class TokenTests:
    """Each RIGHT_ATTRS is two of the Matcher's patterns: one for a word, and one for its Token."""

    def __init__(self, vocab: Vocab, validate: bool) -> None:
        self._vocab, self._matcher = vocab, Matcher(vocab, validate=validate)
        self._halves: dict[str, list[str]] = {}

    def add(self, key: str, attributes: Mapping[str, Any]) -> None:
        halves: dict[str, dict[str, Any]] = defaultdict(dict)
        for name, value in attributes.items():
            halves[f"{key}/{'word' if str(name).upper() in _OF_WORDS else 'token'}"][name] = value
        for name, half in halves.items():
            self._matcher.add(name, [[half]])
        self._halves[key] = list(halves)

    def remove(self, key: str) -> None:
        for name in self._halves.pop(key):
            self._matcher.remove(name)

    def run(self, doclike: Doc | Span) -> Passed:
        """Return the indices in the Doc of the Tokens that pass each half."""
        passed = defaultdict(set)
        if self._halves:
            start = doclike.start if isinstance(doclike, Span) else 0
            for key, index, _ in self._matcher(doclike, allow_missing=True):
                passed[self._vocab.strings[key]].add(start + index)
        return passed

    def words(self, graph: SentenceGraph, passed: Passed) -> dict[str, list[NodeId]]:
        """Return a sentence's words that pass each RIGHT_ATTRS, given the result of `run`."""
        tokens = {
            word: node.token.i for word, node in graph.nodes.items() if node.token is not None
        }
        # The Token of such a word is a slice that does not spell it, or carries others too.
        contracted = [
            word for word, i in tokens.items() if true_form(graph.doc[i]) != graph.doc[i].text
        ]
        on_their_own = self.run(self._doc_of(graph, contracted)) if contracted else {}
        place = {word: number for number, word in enumerate(contracted)}

        def passes(word: NodeId, half: str) -> bool:
            if word in place and half.endswith("/word"):
                return place[word] in on_their_own[half]
            return tokens[word] in passed[half]

        return {
            key: [word for word in tokens if all(passes(word, half) for half in halves)]
            for key, halves in self._halves.items()
        }

    def _doc_of(self, graph: SentenceGraph, words: list[NodeId]) -> Doc:
        rows = [graph.rows[word] for word in words]
        doc = Doc(self._vocab, words=[row.form for row in rows])
        for row, token in zip(rows, doc, strict=True):
            copy_tags_to_token(row, token)
            token.dep_ = row.deprel if row.head else "ROOT"
        return doc


def merged_words(graph: SentenceGraph) -> dict[NodeId, NodeId]:
    """Map each word that was merged into an earlier one's Token to that word.

    Words that have shared a Token since they were parsed, as in "à", stay apart.
    """
    firsts: dict[int, NodeId] = {}
    merged = {}
    for word, node in graph.nodes.items():
        if node.token is not None:
            first = firsts.setdefault(node.token.i, word)
            if graph.nodes[first]._extent != node._extent:
                merged[word] = first
    return merged
