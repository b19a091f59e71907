"""An argument's wording, short form and entity, and what triples carry beside their strings."""

import sys

import pytest
from helpers import DATA, doc_of, enhanced_doc, sentence
from spacy.tokens import Span

from spacy_tgif import read_conllu
from spacy_tgif.doc.conversion import gold_doc

WON = "won=past 0 root"


@pytest.mark.parametrize(
    ("phrase", "short"),
    [
        ("Ada 1 nsubj; Lee 2 flat; , 6 punct; a 6 det; chemist 2 appos", "Ada Lee"),
        ("the 3 det; founder 1 nsubj; , 5 punct; Bo 3 appos", "Bo"),
        ("the 3 det; Bank 1 nsubj; of 5 case; Oz 3 nmod; in 7 case; Rome 3 nmod", "Bank of Oz"),
        ("the 4 det; old 4 amod; dog 1 nsubj; who 6 nsubj; bit=past 4 acl:relcl", "old dog"),
        ("no 3 det; dog 1 nsubj", "no dog"),
    ],
)
def test_short_forms(vocab, phrase, short):
    fact = enhanced_doc(vocab, f"{WON}; {phrase}")._.enhanced_graph.facts[0]
    assert fact.arguments[0].short.text == short


def test_a_conjunct_keeps_shared_modifiers(vocab):
    spec = (
        "sell//VERB 0 root; old 3 amod 3:amod|5:amod; cars 1 obj; and 5 cc;"
        "vans 3 conj 1:obj|3:conj:and; from 7 case; Oz 3 nmod 3:nmod:from|5:nmod:from"
    )
    [fact] = doc_of(vocab, spec)._.enhanced_graph.facts
    assert [each.span.text for each in fact.arguments] == ["old cars", "vans from Oz"]
    assert [each.text for each in fact.arguments] == ["old cars from Oz", "old vans from Oz"]


def test_a_predicted_edge_that_no_construction_explains_gives_no_argument(vocab):
    parsed = sentence(
        "Bo 2 nsubj 2:nsubj|6:nsubj; sold//VERB 0 root; figs 2 obj 2:obj|6:obj;"
        "there 2 obl; and 6 cc; ate//VERB 2 conj; Oz 4 nmod 4:nmod|6:obl"
    )
    for row in parsed.words:
        row.deps = [edge._replace(score=0.9) for edge in row.deps]
    _, ate = gold_doc(vocab, [parsed])._.enhanced_graph.facts
    assert [each.node.form for each in ate.arguments] == ["Bo", "figs"]


def test_entities_reach_the_tables_and_the_network(vocab):
    spec = "Ada 3 nsubj; Lee 1 flat; runs=pres 0 root; the 6 det; Acme 6 compound; plant 3 obj"
    doc = enhanced_doc(vocab, spec)
    doc.ents = [Span(doc, 0, 2, "PERSON"), Span(doc, 4, 5, "ORG")]
    graph = doc._.enhanced_graph
    assert [each.entity for each in graph.facts[0].arguments] == [doc.ents[0], None]
    assert [(r["short"], r["entity"], r["entity_label"]) for r in graph.facts.to_records()] == [
        ("Ada Lee", "Ada Lee", "PERSON"),
        ("Acme plant", None, None),
    ]
    [row] = graph.triples.to_records(doc_id="d")
    wanted = {"doc_id": "d", "subject_entity_label": "PERSON", "object_short": "Acme plant"}
    assert row | wanted == row
    assert doc.text[row["object_start"] : row["object_end"]] == row["object"] == "the Acme plant"
    assert list(graph.triples.to_networkx().edges(data="relation")) == [
        ("Ada Lee", "the Acme plant", "runs")
    ]
    nodes = graph.triples.to_networkx(short=True).nodes(data="entity_label")
    assert dict(nodes) == {"Ada Lee": "PERSON", "Acme plant": None}


def test_a_triples_spans_score_and_fact(nlp):
    graph = nlp("She tried to repair the roof.")._.enhanced_graph
    [triple] = graph.triples
    spans = (triple.subject_spans, triple.relation_spans, triple.object_spans)
    assert [span.text for [span] in spans] == ["She", "tried to repair", "the roof"]
    scores = {edge.label: edge.score for edge in graph.edges}
    assert triple.score == pytest.approx(scores["nsubj"] * scores["xcomp"] * scores["obj"])
    assert triple.fact is graph.facts[1]


def test_any_span_of_odd_sentences_can_be_read(vocab):
    for doc in read_conllu(DATA / "oddities.conllu", vocab):
        for span in (doc[a:b] for b in range(len(doc) + 1) for a in range(b)):
            graph = span._.enhanced_graph
            assert len(graph.triples.to_records()) == len(graph.triples)
            assert all(each.subject and each.relation for each in graph.triples)


def calls_to_read(vocab, size, attribute):
    """Count function calls, which unlike time do not depend on the machine."""
    verb = size + 1
    subjects = [f"a 1 conj 1:conj:and|{verb}:nsubj"] * (size - 1)
    objects = [f"b {verb + 1} conj {verb}:obj|{verb + 1}:conj:and"] * (size - 1)
    words = [f"a {verb} nsubj", *subjects, "saw//VERB/VerbForm=Fin 0 root", f"b {verb} obj"]
    graph = doc_of(vocab, ";".join(words + objects))._.enhanced_graph
    events = []
    sys.setprofile(lambda *_: events.append(None))
    try:
        found = getattr(graph, attribute)
    finally:
        sys.setprofile(None)
    return len(events), found


def test_long_coordinations_cost_no_more_than_what_they_give(vocab):
    (few, _), (many, [fact]) = (calls_to_read(vocab, size, "facts") for size in (50, 200))
    assert len(fact.subjects) == len(fact.objects) == 200
    assert many < 4.4 * few
    calls, triples = calls_to_read(vocab, 200, "triples")
    assert len(triples) == 200 * 200
    assert calls < 2 * many + 20 * len(triples)
