"""Turku's two parsers, beyond the contract that all components share."""

import pytest
import spacy
import torch
from helpers import DEV, assert_sound, train, untrained
from spacy.tokens import Doc

from spacy_tgif import InputError, read_conllu
from spacy_tgif.models.shim import shim_of

METHOD = "components.tgif_parser.method"


@pytest.fixture(params=["encoded-tree", "tagging"])
def scrambled(request, toy_encoder):
    """Random weights choose labels that no trained parser would."""
    nlp, _ = untrained("parser", toy_encoder, settings={METHOD: request.param})
    for weight in shim_of(nlp.get_pipe("tgif_parser").model).module.parameters():
        torch.nn.init.normal_(weight, std=0.2)
    return nlp


def test_any_labels_give_a_valid_graph_with_scores(scrambled):
    for gold in read_conllu(DEV, scrambled.vocab):
        doc = scrambled(Doc(gold.vocab, [token.text for token in gold]))
        assert_sound(doc, doc.text)
        assert all(0 <= edge.score <= 1 for edge in doc._.enhanced_graph.edges)
        assert not any("|" in token.dep_ for token in doc)


def test_tags_do_not_change_the_tree(toy_encoder):
    nlp, examples = untrained("parser", toy_encoder, settings={METHOD: "tagging"})
    train(nlp, examples, 3)
    before = list(nlp.pipe(example.predicted.copy() for example in examples))
    shim_of(nlp.get_pipe("tgif_parser").model).module.enhanced_labels.weight.data.normal_()
    after = list(nlp.pipe(example.predicted.copy() for example in examples))
    trees = [[(t.head.i, t.dep_) for doc in docs for t in doc] for docs in (before, after)]
    assert trees[0] == trees[1]
    assert [doc._.enhanced_graph for doc in before] != [doc._.enhanced_graph for doc in after]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "turku"}, "no method 'turku'; use one of tree-graph, encoded-tree, tagging"),
        ({"method": "tagging", "graph_only": True}, "leave it off for tagging"),
    ],
)
def test_wrong_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        spacy.blank("xx").add_pipe("tgif_parser", config=settings)


def test_weights_are_not_read_by_another_method():
    with pytest.raises(InputError, match="trained with the method 'tree-graph'"):
        spacy.load("spacy_tgif", config={METHOD: "tagging"})("We left.")
