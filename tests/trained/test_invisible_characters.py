import random

import pytest
from helpers import assert_sound

import spacy_tgif
from spacy_tgif.lang.invisible import without_invisible

MARKS = "\u00ad\u200b\u200e\u200f\u2060\ufeff\u202a\u202c\u200c\u200d"
TEXTS = {
    "en": "The board didn't approve Dr. Lee's merger (in May).\n\n- Buy figs\n- Sell nuts\n- Rest",
    "de": "Die Firma hat das Grundstück niemals verkauft. Sie geht zum Gericht, weil es regnet.",
    "cs": "Banka nezvýšila sazby, aby pomohla firmám.",
}


def analysis(doc):
    graph = doc._.enhanced_graph
    words = [token for token in doc if not token.is_space]
    return (
        [(without_invisible(w.text), w.lemma_, w.pos_, str(w.morph), w.is_punct) for w in words],
        [(edge.head and edge.head.id, edge.label, edge.dependent.id) for edge in graph.edges],
        [(each.subject, each.relation, each.object, each.is_asserted) for each in graph.triples],
        [(fact.lemma, fact.is_negated) for fact in graph.facts],
    )


@pytest.mark.parametrize("lang", TEXTS)
def test_a_text_gets_the_analysis_of_the_clean_one(lang):
    nlp, chance = spacy_tgif.load(lang=lang), random.Random(0)
    clean = analysis(nlp(TEXTS[lang]))
    for share in [0.05, 0.3, 1] * 3:
        marks = (chance.choice(MARKS) * (chance.random() < share) for _ in range(1000))
        text = next(marks) + "".join(character + next(marks) for character in TEXTS[lang])
        doc = nlp(text)
        assert analysis(doc) == clean
        assert_sound(doc, text)


def test_stress_marks_change_nothing():
    nlp, text = (
        spacy_tgif.load(lang="ru"),
        "Мы никогда\u0301 не чита\u0301ли э\u0301ту кни\u0301гу.",
    )
    assert analysis(nlp(text)) == analysis(nlp(text.replace("\u0301", "")))


@pytest.mark.parametrize("text", ["\ufeff We left \u200b early. \u200e", "Hi.\n\u200b\nWe left."])
def test_those_that_stand_alone_are_no_words_and_stay_in_conllu(nlp, text):
    doc = nlp(text)
    assert analysis(doc) == analysis(nlp(without_invisible(text)))
    rows = [line.split("\t") for line in spacy_tgif.to_conllu(doc).splitlines()]
    assert "".join(row[1] for row in rows if row[0].isdigit()) == "".join(text.split())


@pytest.mark.parametrize(
    "text", ["\U0001f469\u200d\U0001f52c", "\u2764\ufe0f", "می\u200cروم", "e\u0301", "и\u0300"]
)
def test_marks_that_spell_something_stay(text):
    assert without_invisible(text) == text
