"""Every kind of English variant, behind one call."""

from collections.abc import Callable, Iterator
from random import Random

from augmentation.clauses import Clause, clauses_of
from augmentation.commands import Commands
from augmentation.corrections import corrected
from augmentation.draft import Word, sentence_of, words_of
from augmentation.gapping import Gapping
from augmentation.headlines import Headlines
from augmentation.memory import Vocabulary
from augmentation.promises import promises
from augmentation.questions import Questions
from augmentation.quotations import quotations
from augmentation.shared_objects import SharedObjects
from spacy_tgif.ud.sentence import ROOT, Row, Sentence

__all__ = ["EnglishVariants", "corrected"]

_Maker = Callable[[list[Word], list[Clause], Random], Iterator[list[Word]]]
_IRREGULAR_RELATIONS = {"goeswith", "reparandum", "orphan", "dep", "list"}
_LONGEST_SOURCE = 40


class EnglishVariants:
    """Makes new annotated sentences from those it is called with, in EWT's conventions.

    It draws on the sentences of earlier calls, so one instance should see the whole corpus.
    Each variant names its kind in a `# variant = ...` comment.
    """

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._makers: dict[str, _Maker] = {
            "headline": Headlines(self._vocabulary),
            "command": Commands(self._vocabulary),
            "gapping": Gapping(),
            "shared object": SharedObjects(),
            "question": Questions(),
            "promise": promises,
            "quotation": quotations,
        }

    def __call__(self, sentence: Sentence, random: Random) -> Iterator[Sentence]:
        if not _is_regular(sentence):
            return
        words = words_of(sentence)
        self._vocabulary.add(words)
        clauses = list(clauses_of(words))
        for kind, make in self._makers.items():
            for draft in make(words, clauses, random):
                variant = sentence_of(draft)
                variant.comments = [f"# variant = {kind}", f"# text = {variant.text}"]
                yield variant


def _is_regular(sentence: Sentence) -> bool:
    """Whether its words can be moved without carrying a slip or an ellipsis along."""
    core = [(word.head, word.deprel) for word in sentence.words if word.deprel in ("nsubj", "obj")]
    return (
        len(sentence.words) <= _LONGEST_SOURCE
        and sentence.has_graph
        and not sentence.empty_nodes
        and all(map(_graph_agrees_with_tree, sentence.words))
        and len(core) == len(set(core))
        and not any(
            word.deprel in _IRREGULAR_RELATIONS or word.upos == "X" or word.has("Typo=Yes")
            for word in sentence.words
        )
        and all(
            token.form == "".join(sentence.forms_of(token)) for token in sentence.multiword_tokens
        )
    )


def _graph_agrees_with_tree(word: Row) -> bool:
    is_root = any(edge.head == ROOT for edge in word.deps)
    return is_root == (word.head == 0) and any(
        edge.label == "ref" or word.is_basic(edge.head, edge.label) for edge in word.deps
    )
