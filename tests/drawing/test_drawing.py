from itertools import combinations
from xml.etree import ElementTree

import pytest
from helpers import DATA, TRAIN, doc_of, sentence

from spacy_tgif.drawing.layout import Layout, text_width
from spacy_tgif.drawing.page import draw_page
from spacy_tgif.drawing.svg import COLOURS, draw_sentences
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


def flat_sentence(words):
    return sentence(";".join(["first 0 root", *[f"w{n % 10} 1 conj" for n in range(1, words)]]))


def test_a_long_sentence_fits_a_page_and_keeps_every_edge():
    svg = draw_sentences([flat_sentence(120)])
    assert float(ElementTree.fromstring(svg).get("width")) <= 960
    assert (len(texts(svg, "word")), len(texts(svg, "label"))) == (120, 120)
    assert {text for text, _, _ in texts(svg, "head")} == {"1 first"}


def test_the_work_of_layout_grows_in_step_with_the_words(monkeypatch):
    laid_out = []

    def counting_layout(nodes, *others):
        laid_out.append(len(nodes))
        return Layout(nodes, *others)

    monkeypatch.setattr("spacy_tgif.drawing.lines.Layout", counting_layout)
    draw_sentences([flat_sentence(200)])
    short, longest = sum(laid_out), max(laid_out)
    laid_out.clear()
    draw_sentences([flat_sentence(800)])
    assert max(laid_out) == longest
    assert sum(laid_out) < 5 * short


def test_a_page_has_a_legend_for_every_colour():
    page = "".join(draw_page([]))
    assert all(f' {colour}"></b>' in page for colour in COLOURS.values())
