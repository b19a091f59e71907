import pytest
from helpers import doc_of

CONTROL = "Al 2 nsubj 2:nsubj|4:nsubj:xsubj; tried 0 root; to 4 mark; see 2 xcomp; Bo 4 obj"


def test_a_path_takes_the_enhanced_shortcut_in_either_direction(vocab):
    doc = doc_of(vocab, CONTROL)
    graph = doc._.enhanced_graph
    path = graph.path(doc[0], doc[4])
    assert list(map(repr, path)) == ["nsubj:xsubj(see, Al)", "obj(see, Bo)"]
    assert graph.path(graph.nodes[4], graph.nodes[0]) == path[::-1]
    assert graph.path(doc[0], doc[0]) == []


def test_no_path_leaves_a_sentence_or_a_span(vocab):
    doc = doc_of(vocab, CONTROL, CONTROL)
    assert doc._.enhanced_graph.path(doc[0], doc[9]) is None
    assert doc[:3]._.enhanced_graph.path(doc[0], doc[2]) is None


def test_a_token_leads_to_its_nodes(vocab):
    doc = doc_of(vocab, CONTROL)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    graph = doc._.enhanced_graph
    assert graph.nodes_of(doc[2]) == list(graph.nodes[2:4])
    assert list(map(repr, graph.path(doc[2], doc[3]))) == ["obj(see, Bo)"]


def test_a_path_needs_this_docs_tokens(vocab):
    doc, other = doc_of(vocab, CONTROL), doc_of(vocab, CONTROL)
    with pytest.raises(ValueError, match="another Doc"):
        doc._.enhanced_graph.path(doc[0], other[1])
    with pytest.raises(TypeError, match="not Span"):
        doc._.enhanced_graph.path(doc[:2], doc[4])
