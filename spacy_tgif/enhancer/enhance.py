"""The enhancements, applied in order to one sentence."""

from collections.abc import Set
from itertools import chain

from spacy_tgif.enhancer.control import add_controlled_subjects
from spacy_tgif.enhancer.coordination import share_dependents, share_heads
from spacy_tgif.enhancer.draft import Draft
from spacy_tgif.enhancer.gapping import restore_gaps
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.markers import add_case_labels
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.enhancer.relatives import link_relative_clauses
from spacy_tgif.ud.kinds import TREE, Kind
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import Sentence

# Each step builds on the edges of those before it: a shared subject can control, every
# conjunct of a controller does, and an antecedent takes all the places of its pronoun.
_STEPS = (
    (Kind.GAPPING, restore_gaps),
    (Kind.SHARED_DEPENDENTS, share_dependents),
    (Kind.CONTROL, add_controlled_subjects),
    (Kind.SHARED_HEADS, share_heads),
    (Kind.RELATIVE_CLAUSES, link_relative_clauses),
)


def enhance(
    sentence: Sentence, profile: Profile, kinds: Set[Kind] | None = None, *, cautious: bool = False
) -> None:
    """Give the sentence a graph, in place of any that it has. By default, `profile.kinds` apply.

    `cautious` is for a parser's tree: conjuncts that look wrongly joined then share nothing.
    """
    redraw(sentence, Judge(profile, cautious=cautious), profile.kinds if kinds is None else kinds)
    profile.register.restrict(sentence)


def redraw(sentence: Sentence, judge: Judge, kinds: Set[Kind]) -> None:
    remove_graph(sentence)
    draft = Draft(sentence)
    apply_steps(draft, judge, kinds)
    draft.write()


def extend(sentence: Sentence, judge: Judge, kinds: Set[Kind], *, has: Set[Kind]) -> None:
    """Add `kinds` to the graph of a sentence from a treebank that already `has` some others."""
    draft = Draft(sentence)
    if Kind.CASE_LABELS in kinds:
        for edge in chain.from_iterable(draft.edges):
            edge.suffix = edge.suffix or None
    apply_steps(draft, judge, {*kinds, *({Kind.CASE_LABELS} & has)})
    draft.write()


def remove_graph(sentence: Sentence) -> None:
    sentence.empty_nodes = []
    for word in sentence.words:
        word.deps = []


def apply_steps(draft: Draft, judge: Judge, kinds: Set[Kind]) -> None:
    if judge.profile.contractions:
        draft.open_contractions(judge.profile.contractions)
    for kind, step in _STEPS:
        if kind in kinds:
            step(draft, judge)
    if judge.may_depart("tree/label"):
        _relabel_tree(draft, judge)
    if Kind.CASE_LABELS in kinds:
        add_case_labels(draft, judge)


def _relabel_tree(draft: Draft, judge: Judge) -> None:
    """Let a treebank drop or change the subtypes of its basic tree."""
    for node, edges in enumerate(draft.edges):
        for edge in edges:
            if ":" in edge.label and edge.origin == TREE and edge.suffix is None:
                features = {"label": edge.label}
                label = judge.label("tree/label", node, edge.head, edge.label, features)
                if relation_of(label) == relation_of(edge.label):
                    edge.label = label
