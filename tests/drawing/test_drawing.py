from itertools import combinations
from xml.etree import ElementTree

import pytest
from helpers import DATA, TRAIN, doc_of, sentence

from spacy_tgif.drawing.layout import text_width
from spacy_tgif.drawing.svg import draw_sentences
from spacy_tgif.ud.reader import read_sentences


def texts(svg, kind):
    """Each text of a kind, with its position."""
    found = ElementTree.fromstring(svg).findall(f".//{{*}}text[@class='{kind}']")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in found]


def test_the_tree_is_above_and_what_differs_is_below(vocab):
    doc = doc_of(vocab, "Bo 2 nsubj 2:nsubj|3:nsubj; sang 0 root; danced 2 conj 2:conj:and")
    svg = doc._.enhanced_graph._repr_svg_()
    line = texts(svg, "word")[0][2]
    labels = texts(svg, "label")
    assert sorted(label for label, _, y in labels if y < line) == ["conj", "nsubj", "root"]
    assert sorted(label for label, _, y in labels if y > line) == ["conj:and", "nsubj"]


def test_multiword_tokens_and_empty_nodes_show():
    svg = draw_sentences(list(read_sentences(DATA / "oddities.conllu")))
    assert [text for text, _, _ in texts(svg, "token")] == ["à", "do"]
    assert [text for text, _, _ in texts(svg, "empty")] == ["veio", *"∅" * 10]


@pytest.mark.parametrize("path", [TRAIN, DATA / "oddities.conllu"], ids=lambda path: path.name)
def test_labels_never_overlap(path):
    for parsed in read_sentences(path):
        for (a, ax, ay), (b, bx, by) in combinations(texts(draw_sentences([parsed]), "label"), 2):
            assert abs(ay - by) >= 14 or abs(ax - bx) >= text_width(a + b, 11) / 2


def test_right_to_left_text_runs_leftwards():
    svg = draw_sentences([sentence("הילד 2 nsubj; אכל 0 root; תפוח 2 obj")])
    first, second, third = (x for _, x, _ in texts(svg, "word"))
    assert first > second > third


def test_the_users_text_is_escaped():
    svg = draw_sentences([sentence("<script>&\x00 0 root")])
    assert texts(svg, "word")[0][0] == "<script>&\ufffd"
