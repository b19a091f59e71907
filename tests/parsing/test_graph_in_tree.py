"""Turku's encoding, and the `convert` command."""

import json

import pytest
from helpers import TRAIN, assert_valid, rows, sentence
from hypothesis import given
from hypothesis import strategies as st

from spacy_tgif.parsing.graph_in_tree import decode, encode
from spacy_tgif.ud.paths import collapse_empty_nodes
from spacy_tgif.ud.writer import format_sentences


def deps(decoded):
    return ["|".join(f"{d.head}:{d.label}" for d in word.deps) for word in decoded.words]


def tree(spec):
    return sentence(spec.replace(";", " _;") + " _")


def unfolded(spec):
    return deps(decode(tree(spec)))


@pytest.mark.parametrize(
    ("spec", "labels"),
    [
        (
            "dogs 0 root 0:root|3:nsubj; that 3 nsubj 1:ref; bark 1 acl:relcl",
            ["root", "nsubj|HH>ref", "acl:relcl|H>acl:relcl|H<nsubj"],
        ),
        (
            "men 0 root 0:root|3:obj; want 1 acl; meet 2 xcomp",
            ["root", "acl", "xcomp|H>xcomp|HH<obj"],
        ),
        (
            "in 2 case; town 0 root; and 4 cc; field 2 conj 2:conj:and; there 2 nmod 2:nmod:in",
            ["case", "root", "cc", "conj|H>conj:[cc]", "nmod|H>nmod:[head-case]"],
        ),
        (
            "won 0 root; Bo 1 conj 2.1:nsubj; ~won _ _ 1:conj; gold 2 orphan 2.1:obj",
            ["root", "conj|H>conj>nsubj", "orphan|HH>conj>obj"],
        ),
    ],
)
def test_the_structures_fold_and_unfold(spec, labels):
    original = sentence(spec)
    encoded = encode(original)
    assert [(word.deprel, word.deps) for word in encoded.words] == [(each, []) for each in labels]
    decoded = decode(encoded)
    assert collapse_empty_nodes(decoded) == collapse_empty_nodes(original)
    assert [word.deprel for word in decoded.words] == [word.deprel for word in original.words]
    assert len(decoded.empty_nodes) == len(original.empty_nodes)


def test_an_edge_between_siblings_is_lost():
    encoded = encode(sentence("I 2 nsubj 2:nsubj|3:nsubj; try 0 root; go 2 xcomp"))
    assert deps(decode(encoded)) == ["2:nsubj", "0:root", "2:xcomp"]


def test_the_four_repairs():
    assert unfolded("go 0 root|H>obj; on 1 advmod|H>root") == ["0:root", "1:dep"]
    assert unfolded("go 0 root; home 1 obj|H>obl:[case]") == ["0:root", "1:obj"]
    assert unfolded("go 0 root|HH>conj; home 1 obj|-") == ["0:root", "1:obj"]
    assert unfolded("go 0 root; a 1 obj|-; b 2 acl|H>acl|H<nsubj; c 3 obj") == [
        "0:root",
        "0:root|3:nsubj",
        "2:acl",
        "3:obj",
    ]


LABELS = st.sampled_from(["root", "obj", "obl:[case]", "conj:[cc]>nsubj", "root>obj", "case"])
ITEMS = st.builds("{}{}".format, st.sampled_from(["|H>", "|HH>", "|H<", "|HH<"]), LABELS)


@given(st.lists(st.tuples(st.integers(0, 9), st.lists(ITEMS, max_size=3)), min_size=1, max_size=6))
def test_any_labels_give_a_valid_graph(words):
    spec = "; ".join(
        f"w {1 + head % number if number else 0} case{''.join(items)}"
        for number, (head, items) in enumerate(words)
    )
    assert_valid("".join(format_sentences([decode(tree(spec))])))


def test_convert_goes_both_ways_and_names_mistakes(cli, tmp_path):
    folded, graph = tmp_path / "tree.conllu", tmp_path / "graph.conllu"
    assert cli("convert", TRAIN, "--to", "tree", "--output", folded)[0] == 0
    assert {row[8] for row in rows(folded.read_text())} == {"_"}
    assert cli("convert", folded, "--to", "graph", "--output", graph)[0] == 0
    assert_valid(graph.read_text())
    scores = json.loads(cli("evaluate", TRAIN, graph, "--json")[1])
    assert scores["LAS"] == 100 > scores["ELAS"] > 90
    assert "tree.conllu:1: DEPS is empty" in cli("convert", folded, "--to", "tree")[2]
    assert "already has a graph" in cli("convert", graph, "--to", "graph")[2]
    folded.write_text(folded.read_text().replace("\troot\t", "\troot|H>obl:[x\t"))
    assert "should look like nsubj" in cli("convert", folded, "--to", "graph")[2]


@pytest.mark.parametrize(("name", "papers"), [("ta_ttb", 99.79), ("et_ewt", 99.74)])
def test_a_round_trip_loses_no_more_than_the_papers(cli, treebanks, tmp_path, name, papers):
    [gold] = treebanks.rglob(f"{name}-ud-train.conllu")
    cli("convert", gold, "--to", "tree", "--output", tmp_path / "tree")
    cli("convert", tmp_path / "tree", "--to", "graph", "--output", tmp_path / "graph")
    assert json.loads(cli("evaluate", gold, tmp_path / "graph", "--json")[1])["ELAS"] > papers - 0.3
