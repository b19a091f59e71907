"""Lemmas, trees and triples that a speaker of the language would notice if they were wrong."""

import pytest
from helpers import assert_sound

import spacy_tgif

pytestmark = pytest.mark.slow

# A language, a text, and all its triples.
TRIPLES = """\
de | Das ist ein Fehler. | Das / ist / ein Fehler
de | Wir gingen, weil es zu laut war. | Wir / gingen / ; es / war / zu laut
nl | Ik heb een ei gekookt en vis gegeten. | Ik / heb gekookt / een ei; Ik / heb gegeten / vis
sv | Hon bestämde sig igår. | Hon / bestämde sig / igår
da | Byen forsøgte at redde broen. | Byen / forsøgte at redde / broen
fr | Ma tante m'a offert un livre. | Ma tante / m'a offert / un livre
fr | Le train ne transporte que dix autos. | Le train / ne transporte / que dix autos
es | El alcalde se queja del ruido. | El alcalde / se queja del / ruido
pt | Ótimo preço, entrega rápida! |
ro | Orașul a încercat să salveze podul. | Orașul / a încercat să salveze / podul
fi | Silta rakennettiin viime vuonna. | Silta / rakennettiin / viime vuonna
uk | Закон ухвалено вчора. | Закон / ухвалено / вчора
et | Auto seisab maja ees. | Auto / seisab / maja ees
pl | Dom jest większy niż garaż. | Dom / jest większy niż / garaż
cs | Koupili jsme chleba a šli domů. | my / Koupili jsme / chleba; my / šli / domů
cs | Náklady nese objednatel, např. cestovné. | objednatel / nese / Náklady
bg | Градът ще построи мост. | Градът / ще построи / мост
ta | அரசு திட்டத்தை ரத்து செய்தது. | அரசு / ரத்து செய்தது / திட்டத்தை
"""


@pytest.fixture(scope="module", autouse=True)
def _shared_encoder():
    return spacy_tgif.load(lang="mul")


@pytest.mark.parametrize("line", TRIPLES.splitlines())
def test_triples(line):
    lang, text, expected = map(str.strip, line.split("|"))
    found = spacy_tgif.load(lang=lang)(text)._.enhanced_graph.triples
    assert "; ".join(f"{t.subject} / {t.relation} / {t.object or ''}" for t in found) == expected


@pytest.mark.parametrize(
    ("lang", "text", "lemma"),
    [
        ("de", "Sie wies auf die Gefahr hin.", "weisen"),
        ("cs", "Dědeček nečetl noviny.", "číst"),
        ("sk", "Nedovoľujeme fajčenie.", "dovoľovať"),
        ("fi", "Hinnat ovat nousseet.", "nousta"),
        ("it", "Ho risposto subito.", "rispondere"),
        ("it", "Aiutami subito.", "aiutare"),
        ("nl", "De raad heeft de wet goedgekeurd.", "goedkeuren"),
        ("sv", "Köparen betalar.", "köpare"),
        ("pl", "Zadzwoń do mamy.", "zadzwonić"),
        ("ru", "Смотри ст. 12 закона.", "ст."),
        ("ar", "وقال الرئيس إن الضرائب مرتفعة.", "ضريبة"),
        ("ar", "وأعلن الرئيس القرار.", "أعلن"),
    ],
)
def test_lemmas(lang, text, lemma):
    assert lemma in [token.lemma_ for token in spacy_tgif.load(lang=lang)(text)]


@pytest.mark.parametrize(
    ("lang", "text", "word", "head", "label", "pos"),
    [
        ("bg", "Искам да чета.", "да", "чета", "aux", "AUX"),
        ("et", "Laps võib õues mängida.", "võib", "mängida", "aux", "AUX"),
        ("et", "Ma andsin sõbrale raamatu.", "sõbrale", "andsin", "obl", "NOUN"),
        ("uk", "Депутат Іван Коваль виступив.", "Іван", "Депутат", "flat:title", "PROPN"),
    ],
)
def test_trees_follow_the_main_treebank(lang, text, word, head, label, pos):
    doc = spacy_tgif.load(lang=lang)(text)
    [token] = [token for token in doc if token.text == word]
    assert (token.head.text, token.dep_, token.pos_) == (head, label, pos)
    assert_sound(doc, text)
    assert any(
        (edge.head.form, edge.dependent.form) == (head, word) and edge.label.startswith(label)
        for edge in doc._.enhanced_graph.edges
        if edge.head
    )
    plain = spacy_tgif.load(lang=lang, config={"components.tgif_parser.conventions": False})
    assert plain(text)[token.i].dep_ != label
