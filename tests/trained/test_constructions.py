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
