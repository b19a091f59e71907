"""The view is cheap to ask for again, and shows what the Doc holds now."""

import gc
import weakref
from unittest import mock

import pytest
import spacy
from helpers import DATA, doc_of, triples
from spacy.tokens import Doc

from spacy_tgif import EnhancedMatcher, InputError, read_conllu
from spacy_tgif.doc import records, words

OBJECT = "Al 2 nsubj; ate//VERB 0 root; figs 2 obj"
OBLIQUE = OBJECT.replace("obj", "obl")
GAPPING = (
    "Al 2 nsubj; ate/eat/VERB 0 root; Bo 2 conj 3.1:nsubj; ~ate/eat/VERB _ _ 2:conj;"
    "figs 3 orphan 3.1:obj"
)


def test_asking_token_by_token_gives_the_whole_graph(vocab):
    doc = Doc.from_docs([*read_conllu(DATA / "oddities.conllu", vocab), doc_of(vocab, GAPPING)])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[-5:-3])  # One Token now has words of two sentences.
    whole = doc._.enhanced_graph
    for token in doc:
        incoming = [edge for edge in whole.edges if edge.dependent.token == token]
        outgoing = [edge for edge in whole.edges if edge.head and edge.head.token == token]
        assert doc._.enhanced_graph.incoming(token) == incoming
        assert doc._.enhanced_graph.outgoing(token) == outgoing
    for node in whole.nodes:
        assert doc._.enhanced_graph.incoming(node) == [
            e for e in whole.edges if e.dependent == node
        ]
        assert doc._.enhanced_graph.outgoing(node) == [e for e in whole.edges if e.head == node]


def test_asking_again_reads_only_the_tokens_sentence(vocab):
    doc = doc_of(vocab, *[OBJECT] * 100)
    with mock.patch.object(records, "_record", wraps=records._record) as reads:
        assert len([e for token in doc for e in doc._.enhanced_graph.incoming(token)]) == 300
    assert reads.call_count < 3 * len(doc)


def test_a_new_parse_shows_in_new_views_only(nlp):
    doc = doc_of(nlp.vocab, OBLIQUE)
    before = doc._.enhanced_graph
    assert ("ate", "obj", "figs") in triples(nlp(doc)._.enhanced_graph.edges)
    assert ("ate", "obl", "figs") in triples(before.edges)


def test_changes_to_user_data_show(vocab):
    doc, other = doc_of(vocab, OBJECT, OBJECT), doc_of(vocab, OBJECT, OBLIQUE)
    assert doc._.enhanced_graph.incoming(doc[5])[0].label == "obj"
    key = words.token_key(records.RECORD, doc[5].idx)
    doc.user_data[key] = other.user_data[key]
    assert doc._.enhanced_graph.incoming(doc[5])[0].label == "obl"
    doc.user_data.clear()
    with pytest.raises(InputError, match="no enhanced graph"):
        _ = doc._.enhanced_graph


def test_what_was_read_keeps_no_doc_alive(vocab):
    doc = doc_of(vocab, OBJECT)
    assert doc._.enhanced_graph.facts
    alive = weakref.ref(doc)
    del doc
    gc.collect()
    assert alive() is None


def test_a_tokens_lemma_and_tags_reach_everything(vocab):
    doc = doc_of(vocab, OBJECT)
    assert doc._.enhanced_graph.facts[0].lemma == "ate"
    doc[1].lemma_ = "devour"
    assert doc._.enhanced_graph.incoming(doc[2])[0].head.lemma == "devour"
    graph = doc._.enhanced_graph
    assert graph.nodes[1].lemma == graph.to_records()[0]["head_lemma"] == "devour"
    assert graph.facts[0].lemma == graph.facts.to_records()[0]["predicate_lemma"] == "devour"
    matcher = EnhancedMatcher(vocab)
    matcher.add("rule", ["{lemma:devour} >obj {}=what"])
    assert matcher.find(doc) == [{"what": doc[2]}]
    assert not graph.facts[0].is_asserted
    doc[1].set_morph("VerbForm=Fin")
    assert doc._.enhanced_graph.facts[0].is_asserted
    doc[1].pos_ = "NOUN"
    assert doc._.enhanced_graph.facts[0].lemma == "be"


def test_an_attribute_ruler_reaches_the_facts():
    nlp = spacy.load("spacy_tgif")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "bought"}]], {"LEMMA": "acquire"})
    assert [fact.lemma for fact in nlp("Ada bought a boat.")._.enhanced_graph.facts] == ["acquire"]


def test_an_empty_node_follows_the_word_that_it_repeats(vocab, tmp_path):
    (tmp_path / "gap").write_text(
        "1\tate\teat\tVERB\t_\t_\t0\troot\t0:root\t_\n"
        "1.1\tate\teat\tVERB\t_\t_\t_\t_\t1:conj\tCopyOf=1\n"
        "2\tBo\tBo\tPROPN\t_\t_\t1\tconj\t1.1:nsubj\t_\n"
    )
    [doc] = read_conllu(tmp_path / "gap", vocab)
    doc[0].lemma_ = "devour"
    assert [fact.lemma for fact in doc._.enhanced_graph.facts] == ["devour", "devour"]


def test_without_a_lemmatizer_facts_use_the_form(nlp):
    lemmatizers = [name for name in nlp.pipe_names if "lemma" in name]
    [fact] = nlp("She may not have given up.", disable=lemmatizers)._.enhanced_graph.facts
    assert (fact.lemma, fact.modals, fact.is_negated) == ("given up", ("may",), True)
