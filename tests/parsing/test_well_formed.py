import io
import random

import numpy as np
import pytest
from udtools.validator import Validator

from spacy_tgif.parsing.best_tree import best_tree, best_trees
from spacy_tgif.parsing.probabilities import log_softmax
from spacy_tgif.parsing.well_formed import make_well_formed
from spacy_tgif.ud.guidelines import faults
from spacy_tgif.ud.sentence import NodeId, Row, Sentence
from spacy_tgif.ud.trees import find_cycle
from spacy_tgif.ud.writer import format_sentences
from tests.helpers import sentence

LABELS = """root dep nsubj nsubj:outer csubj obj iobj obl nmod appos conj cc flat fixed goeswith
aux cop case mark det clf nummod advmod expl punct""".split()  # noqa: SIM905
TAGS = "NOUN PROPN PRON VERB AUX ADP ADV DET NUM CCONJ PUNCT PUNCT X".split()  # noqa: SIM905


def repair(words, arcs, by_edge):
    """`by_edge` is (dependent, head, label)."""
    scores = np.where(
        (np.array(LABELS) == "root") == (np.arange(len(arcs)) == 0)[:, None], 0, -np.inf
    )
    return make_well_formed(words, arcs, LABELS, lambda edges: (by_edge + scores)[tuple(edges.T)])


def test_the_trees_of_a_batch_are_those_of_each_sentence():
    generator = np.random.default_rng(0)
    sizes, nodes = generator.integers(2, 9, size=200), np.arange(8)
    scores = generator.normal(size=(200, 8, 8))
    scores[::2, nodes[1:], nodes[:-1]] += 9  # Half are chains, which need no search.
    is_node = nodes < sizes[:, None]
    scores[~is_node[:, None] | (nodes == nodes[:, None])] = -1e4
    heads = best_trees(scores, is_node & (nodes > 0))
    for own, size, found in zip(scores, sizes, heads, strict=True):
        assert found.tolist() == best_tree(own[:size, :size]) + [0] * (8 - size)


def test_random_trees_are_repaired_until_the_validator_passes_them(tmp_path):
    generator, choose = np.random.default_rng(0), random.Random(0).choice
    sentences, faulty = [], 0
    for size in generator.integers(3, 12, size=150):
        arcs = generator.normal(size=(size, size))
        by_edge = log_softmax(generator.normal(size=(size, size, len(LABELS))))
        heads = best_tree(arcs)
        words = [
            Row(NodeId(n), "w", upos=choose(TAGS) if head else "VERB", head=head, deprel="root")
            for n, head in enumerate(heads)
        ][1:]
        for word in words:
            if word.head:
                word.deprel = LABELS[1 + by_edge[word.id.word, word.head, 1:].argmax()]
        faulty += bool(faults(words))
        repair(words, arcs, by_edge)
        assert not find_cycle([0, *(word.head for word in words)])
        assert [word.head == 0 for word in words] == [head == 0 for head in heads[1:]]
        if not faults(words):
            sentences.append(Sentence(words))
    assert faulty > 120
    assert len(sentences) > 135
    path, report = tmp_path / "trees.conllu", io.StringIO()
    path.write_text("".join(format_sentences(sentences)))
    state = Validator(lang="ud", level=3, output=report).validate_files([str(path)])
    assert state.passed(), report.getvalue()


@pytest.mark.parametrize(
    "spec",
    [
        "What//PRON 4 obj; did//AUX 3 aux; want//VERB 0 root; buy//VERB 3 xcomp; ?//PUNCT 3 punct",
        "fact//NOUN 3 nsubj:outer; we//PRON 3 nsubj; won//VERB 0 root",
        "of//ADP/ExtPos=ADV 3 advmod; course//NOUN 1 fixed; go//VERB 0 root",
        "not//PART/Polarity=Neg 2 advmod; but//CCONJ 3 cc; go//VERB 0 root",
        "the//_ 2 det; end//_ 0 root; .//_ 2 punct",
    ],
)
def test_what_the_guidelines_allow_is_no_fault(spec):
    assert not faults(sentence(spec).words)


def test_the_less_sure_of_two_objects_takes_its_second_label():
    words = sentence("Give//VERB 0 root; Ann//PROPN 1 obj; tea//NOUN 1 obj").words
    arcs, by_edge = np.zeros((4, 4)), np.full((4, 4, len(LABELS)), -9.0)
    by_edge[2:, 1, LABELS.index("obj")] = -0.1
    by_edge[2:, 1, LABELS.index("iobj")] = [-1.0, -3.0]
    assert repair(words, arcs, by_edge) == {2}
    assert [(word.head, word.deprel) for word in words] == [(0, "root"), (1, "iobj"), (1, "obj")]
