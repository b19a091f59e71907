"""Kinds of English sentence that the treebank lacks, and that training makes by rule."""

import pytest
from helpers import triples


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("THE TENANT PAINTED THE WALLS.", ["PAINTED nsubj TENANT", "PAINTED obj WALLS"]),
        ("Council Approves New Bridge", ["Approves nsubj Council", "Approves obj Bridge"]),
        ("Pour batter into a tin.", ["Pour obj batter", "Pour obl:into tin"]),
        ("Ana ordered soup, and Ben a salad.", ["ordered nsubj Ben", "ordered obj salad"]),
        ("They washed and dried the plates.", ["washed obj plates", "dried obj plates"]),
        ("What do you think she wrote?", ["wrote obj What"]),
        ("She promised him to call.", ["call nsubj:xsubj She"]),
    ],
)
def test_edges(nlp, text, edges):
    assert {tuple(edge.split()) for edge in edges} <= triples(nlp(text)._.enhanced_graph.edges)


def test_names_in_lower_case(nlp):
    doc = nlp("we met laura in madrid. she was late.")
    assert [token.text for token in doc if token.pos_ == "PROPN"] == ["laura", "madrid"]
    assert len(list(doc.sents)) == 2


@pytest.mark.parametrize(
    ("text", "lemma", "subjects"),
    [
        ("The patient was treated and relapsed.", "relapse", ["The patient"]),
        ("The plan was announced and backfired.", "backfire", ["The plan"]),
        ("The boat was rammed and capsized.", "capsize", ["The boat"]),
        ("The suspect was arrested and extradited.", "extradite", []),
        ("The rebels vowed the king to fight.", "fight", ["The rebels"]),
        ("The coach pledged the fans to win the cup.", "win", ["The coach"]),
        ("The fence barred Bo from climbing the tree.", "climb", ["Bo"]),
        ("Ada paid Bo for painting the house.", "paint", ["Bo"]),
        ("The agent lured them into signing the lease.", "sign", ["them"]),
        ("Ada made a fortune by selling figs.", "sell", ["Ada"]),
        ("Ada left, hoping to catch the bus.", "catch", ["Ada"]),
    ],
)
def test_subjects_of_verbs_that_no_rule_was_written_for(nlp, text, lemma, subjects):
    [fact] = [fact for fact in nlp(text)._.enhanced_graph.facts if fact.lemma == lemma]
    assert [span.text for span in fact.subjects] == subjects
