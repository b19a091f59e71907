"""The written rules, on tokens that no lexicon has."""

import pytest

from spacy_tgif.segmentation.expansion import Expander
from spacy_tgif.segmentation.expansion_shortcuts import TokenShortcuts, learn_shortcuts
from spacy_tgif.ud.reader import read_sentences

EXAMPLES = {
    "en": {"Goats'": "Goats '", "shouldn’t've": "should n’t 've", "theyll": "they ll"},
    "fr": {"Au": "À le", "desquelles": "de lesquelles", "dudit": "de ledit"},
    "it": {"Sugli": "Su gli", "nell'": "in l'", "col": "con il", "portarglielo": "portar glie lo"},
    "cs": {"Kdybyste": "Když byste", "nač": "na co", "ses": "jsi se", "viděls": "viděl jsi"},
    "fi": {"jottei": "jotta ei", "Miksette": "Miksi ette", "elleivät": "jos eivät"},
    "de": {"Durchs": "Durch das", "hinterm": "hinter dem"},
    "es": {"mirándola": "mirando la", "Dímelo": "Di me lo", "oírte": "oír te", "irse": "ir se"},
    "pt": {"Dar-lhe-ei": "Darei lhe", "vê-los": "vê los", "diz-se-lhe": "diz se lhe"},
    "pl": {
        "czytałem": "czytał em",
        "zrobilibyśmy": "zrobili by śmy",
        "żebyś": "żeby ś",
        "poszłaby": "poszła by",
        "dlań": "dla ń",
    },
    "ar": {
        "وبالقلم": "و ب القلم",
        "للمدرسة": "ل المدرسة",
        "كتابها": "كتاب ها",
        "وسيكتب": "و س يكتب",
        "عليهم": "على هم",
        "له": "ل ه",
    },
    "ta": {"மரமும்": "மரம் உம்", "எழுதப்பட்டுள்ளதாகவும்": "எழுதப் பட்ட் உள்ளத் ஆகவ் உம்"},
}


@pytest.mark.parametrize("language", EXAMPLES)
def test_rules_expand_unseen_tokens(language):
    expander = Expander.learn([], language)
    assert {token: " ".join(expander.expand(token)) for token in EXAMPLES[language]} == EXAMPLES[
        language
    ]


@pytest.mark.parametrize(
    ("language", "sure", "in_doubt"),
    [
        ("es", "encontrarlos mirándola Dímelo irse dígame", "Carlos perla gobiernos Aristóteles"),
        ("it", "guardandola aiutarmi farne dirglielo", "ghiandola pendolo risparmi scarsi Carmela"),
        ("pl", "byliśmy czytałam pytałem zjadłem gdybym", "liście stołem działam kanałem tyłem"),
        ("pt", "disse-me Dar-lhe-ei", "nos guarda-chuva"),
    ],
)
def test_only_tokens_beyond_doubt_skip_the_network(language, sure, in_doubt):
    expander = Expander.learn([], language)
    stored = learn_shortcuts([], expander, language)
    shortcuts = TokenShortcuts(stored, expander, splits_anything=False)
    assert [token for token in f"{sure} {in_doubt}".split() if shortcuts[token]] == sure.split()


def test_a_word_that_only_looks_joined_stays_whole():
    expander = Expander.learn([("byliśmy", ("byli", "śmy"))], "pl")
    stored = learn_shortcuts([], expander, "pl")
    assert TokenShortcuts(stored, expander, splits_anything=False)["Jesteśmy"] is False


def test_the_lexicon_comes_first_and_induced_rules_last():
    expander = Expander.learn([("au", ("a", "u")), ("vaxy", ("va", "xy"))], "fr")
    assert [expander.expand(token) for token in ("au", "du", "boxy")] == [
        ("a", "u"),
        ("de", "le"),
        ("bo", "xy"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "en_ewt-ud-train",
        "fr_sequoia-ud-train",
        "ta_ttb-ud-train",
        "it_isdt-ud-dev",
        "cs_fictree-ud-dev",
        "fi_tdt-ud-dev",
    ],
)
def test_rules_alone_cover_the_file_that_they_were_written_from(treebanks, name):
    [path] = (treebanks / "iwpt").rglob(f"{name}.conllu")
    expander = Expander.learn([], name[:2])
    right = [
        expander.expand(token.form) == sentence.forms_of(token)
        for sentence in read_sentences(path)
        for token in sentence.multiword_tokens
    ]
    assert sum(right) > 0.97 * len(right) > 0
