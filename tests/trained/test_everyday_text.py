"""The shipped pipeline on text of kinds that its treebank seldom shows."""

import pytest
import spacy
from helpers import assert_sound

from spacy_tgif import InputError


def sentences(doc):
    return [sentence.text.strip() for sentence in doc.sents]


@pytest.mark.parametrize(
    "marked",
    [
        "Ask Prof. Lind or Sgt. Roy about Eq. 2 and Fig. 7|.",
        "Berg et al. used approx. 3 tsp. of it on Ash Blvd. today|.",
        "I ate a fig|. He sat|. The answer was no|.",
        "We wrote to Q. Amadi and Y. Sato|.",
        "It costs ₩|900|, €|4.50 or 12|£ there|.",
        "The box is 40|cm wide and holds 2|TB at 3|GHz|.",
        "They did|nt ask and you|re sure it does|nt matter|.",
        "Nrf2 and Hsp90 bind Brca1 in H5N1|.",
        "Zfp36l1 and Rad51c were read by K9X|.",
        "Assoc. Prof. Wu cites Suppl. Fig. 2 and Thm. 4|.",
        "We saw P.D. Orr and took route C|. It was shut|.",
        "Send the PDF|. Ola wants it in Brno|.",
        "The setup is an everyday task|.",
        "•|Rest",
    ],
)
def test_tokens(nlp, marked):
    doc = nlp.make_doc(marked.replace("|", ""))
    assert [token.text for token in doc] == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    "marked",
    [
        "Background\n|The mill was built in 1920.",
        "3.2 Soil Samples\n|We dug ten pits.",
        "You will need:\n|- a pan\n|- two eggs\n|- some oil",
        "1. Rinse the rice.\n|2. Boil it.",
        "• Quiet rooms\n|• Good coffee",
        "The board, which met on Tuesday at the invitation of\nMary Lowe, put off the vote.",
        "- This item is so long that the writer had to wrap it onto\n  another line\n|- This is",
        '"Look out!" Ivo yelled. |"Why me?" asked Una.',
        '"Run!" |The dog ran off.',
        "Gov. Reyes met Lt. Col. Ames at noon. |They talked.",
        "I got an A. |Then I went home.",
        "My aunt has MS. |Doctors can do little.",
        "Main points\n|Costs fell in every quarter.",
        "To pack\n|Socks\n|Soap\n|Maps",
        "\u2705 Pets welcome\n|\u2705 Open late",
        "We sailed to\nOslo and stayed there for the rest of the summer.",
        '"Duck!" Ravi hollered.',
        '"Who knocked?" She asked.',
    ],
)
def test_sentences(nlp, marked):
    assert sentences(nlp(marked.replace("|", ""))) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("setting", "text", "count"),
    [
        ("always", "We went to the\nharbour by bus.", 2),
        ("auto", "We went to the\nharbour by bus.", 1),
        ("auto", "We bought\n- eggs and\n- milk today.", 3),
        ("never", "We bought\n- eggs and\n- milk today.", 1),
        ("never", "We bought\n\neggs.", 2),
    ],
)
def test_the_line_breaks_setting(nlp, monkeypatch, setting, text, count):
    monkeypatch.setattr(nlp.get_pipe("tgif_senter"), "line_breaks", setting)
    doc = nlp(text)
    assert len(sentences(doc)) == count
    assert_sound(doc, text)


def test_an_unknown_line_breaks_setting_is_refused():
    with pytest.raises(InputError, match="'often'; use one of auto, always, never"):
        spacy.blank("en").add_pipe("tgif_senter", config={"line_breaks": "often"})


def test_parse_has_the_setting_and_a_folder_remembers_it(cli, nlp, monkeypatch, tmp_path):
    monkeypatch.setattr(nlp.get_pipe("tgif_senter"), "line_breaks", "auto")  # For its undoing.
    text = tmp_path / "text"
    text.write_text("We went to the\nharbour by bus.\n")
    assert cli("parse", text)[1].count("# sent_id") == 1
    assert cli("parse", text, "--line-breaks", "always")[1].count("# sent_id") == 2
    command = ("parse", text, "--output-dir", tmp_path / "out", "--line-breaks")
    assert [cli(*command, value)[0] for value in ("always", "always", "never")] == [0, 0, 1]


@pytest.mark.parametrize(
    "marked",
    [
        "They defied/defy the ban, pitied/pity us and voted/vote .",
        "She wove/weave a rug, knelt/kneel and wept/weep .",
        "The thieves/thief took two syringes/syringe and some scarves/scarf .",
        "He is the thinnest/thin and the gentlest/gentle of them.",
        "WE WERE/be TOLD/tell THAT YOU MUST/must GO.",
        "He 's/have never seen it, but he 's/be happy.",
        "She 'd/have left, so I 'd/would wait.",
        "They glorped/glorp the zorbles/zorble .",
        "She pared/pare the pears, spelled/spell it out and bathed/bathe .",
        "We took the cutest/cute selfies/selfie with the spearmen/spearman .",
        "It collasped/collasp over long timescales/timescale .",
    ],
)
def test_lemmas(nlp, marked):
    words = [word.partition("/") for word in marked.split()]
    doc = nlp(" ".join(form for form, _, _ in words).replace(" '", "'"))
    wanted = [(form, lemma) for form, _, lemma in words if lemma]
    found = [(token.text, token.lemma_) for token in doc]
    assert [pair for pair in found if pair[0] in dict(wanted)] == wanted
