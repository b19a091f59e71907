import pickle

import pytest
from helpers import DATA, doc_of, triples
from spacy.tokens import Doc, DocBin

from spacy_tgif import InputError, read_conllu, to_conllu
from spacy_tgif.doc.records import RECORD
from spacy_tgif.doc.words import token_key

CONTROL = (
    "Ada 2 nsubj 2:nsubj|4:nsubj:xsubj; tried 0 root; to 4 mark; swim 2 xcomp; in 7 case;"
    "Lake 7 compound; Erie 4 obl 4:obl:in"
)
GAPPING = "Al 2 nsubj; ate 0 root; Bo 2 conj 3.1:nsubj; ~ate _ _ 2:conj; figs 3 orphan 3.1:obj"


@pytest.fixture
def doc(vocab):
    return doc_of(vocab, CONTROL, GAPPING)


def test_edges_and_their_parts(doc):
    graph = doc._.enhanced_graph
    [place] = graph.incoming(doc[6])
    assert (place.head.token, place.dependent.token, place.dependent.id) == (doc[3], doc[6], "7")
    assert (place.relation, place.subtype, place.marker) == ("obl", None, "in")
    assert (place.is_basic, place.score) == (True, None)
    assert [edge.is_basic for edge in graph.incoming(doc[0])] == [True, False]
    assert graph.incoming(doc[1])[0].head is None
    assert "nsubj:xsubj(swim, Ada)" in repr(graph)


def test_a_label_filter_includes_subtypes_but_not_prefixes(doc):
    graph = doc._.enhanced_graph
    assert triples(graph.outgoing(doc[3], "nsubj")) == {("swim", "nsubj:xsubj", "Ada")}
    assert len(graph.incoming(doc[0], label="nsubj:xsubj")) == 1
    assert graph.incoming(doc[0], "nsub") == []


def test_empty_nodes(doc):
    [node] = [node for node in doc._.enhanced_graph.nodes if node.token is None]
    assert (node.id, node.form) == ("3.1", "ate")
    # A node of one view serves in another.
    edges = list(doc.sents)[1]._.enhanced_graph.outgoing(node)
    assert triples(edges) == {("ate", "nsubj", "Bo"), ("ate", "obj", "figs")}


def test_a_token_of_another_doc_is_refused(doc):
    with pytest.raises(ValueError, match="another Doc"):
        doc._.enhanced_graph.incoming(doc.copy()[0])


def test_a_span_omits_edges_that_leave_it(doc):
    span = doc[5:7]
    assert triples(span._.enhanced_graph.edges) == {("Erie", "compound", "Lake")}
    assert span.as_doc(copy_user_data=True)._.enhanced_graph == span._.enhanced_graph
    with pytest.raises(InputError, match="cut short"):
        to_conllu(span)


def test_equality_ignores_offsets_but_not_labels(doc, vocab):
    second = list(doc.sents)[1]._.enhanced_graph
    assert second == doc_of(vocab, GAPPING)._.enhanced_graph
    assert second != doc_of(vocab, GAPPING.replace("3.1:obj", "3.1:obl"))._.enhanced_graph


def test_networkx_has_every_node_and_edge(doc):
    graph = doc._.enhanced_graph
    converted = graph.to_networkx()
    assert set(converted) == {*graph.nodes, "ROOT"}
    assert converted.number_of_edges() == len(graph.edges)
    assert converted[graph.nodes[3]][graph.nodes[0]]["nsubj:xsubj"]["is_basic"] is False


def through_docbin(doc, store_user_data=True):
    data = DocBin(docs=[doc], store_user_data=store_user_data).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        through_docbin,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc.from_docs([s.as_doc(copy_user_data=True) for s in doc.sents]),
    ],
    ids=["bytes", "docbin", "pickle", "split-and-joined"],
)
@pytest.mark.filterwarnings("error")
def test_graphs_survive_copying(nlp, copy):
    doc = nlp("Lena didn't drink tea. Omar's goats wanted to eat and sleep.")
    copied = copy(doc)
    assert to_conllu(copied) == to_conllu(doc)
    assert [token._.form for token in copied] == [token._.form for token in doc]
    scores = [[edge.score for edge in each._.enhanced_graph.edges] for each in (doc, copied)]
    assert scores[0] == scores[1]


def test_merging_tokens_keeps_the_graph(doc):
    before, conllu = doc._.enhanced_graph, to_conllu(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[5:7])
    graph = doc._.enhanced_graph
    assert (graph, to_conllu(doc)) == (before, conllu)
    assert [node.form for node in graph.nodes if node.token == doc[5]] == ["Lake", "Erie"]
    assert ("swim", "obl:in", "Erie") in triples(graph.incoming(doc[5]))


def test_a_missing_graph_names_the_causes(doc):
    with pytest.raises(InputError, match=r"tgif_parser.*store_user_data=True"):
        _ = through_docbin(doc, store_user_data=False)._.enhanced_graph


def test_a_newer_format_is_refused_by_name(doc):
    doc.user_data[token_key(RECORD, 0)] = (99, {})
    with pytest.raises(InputError, match=r"format 99.*upgrade"):
        _ = doc._.enhanced_graph


@pytest.mark.parametrize("path", sorted(DATA.glob("format-*.spacy")), ids=lambda path: path.name)
def test_docs_stored_by_each_release_still_open(path, vocab):
    docs = list(DocBin().from_disk(path).get_docs(vocab))
    assert to_conllu(docs) == path.with_suffix(".conllu").read_text(encoding="utf8")
    assert docs[0][3]._.form == "de"
    assert all(0 < edge.score <= 1 for edge in docs[-1]._.enhanced_graph.edges)
    gold = next(read_conllu(DATA / "oddities.conllu", vocab))
    assert docs[0]._.enhanced_graph == gold._.enhanced_graph
