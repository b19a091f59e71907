"""Lemmas of new words where there is no dictionary."""

import pytest
import spacy
from spacy.tokens import Doc

from spacy_tgif.lemmas.analogy import Analogy
from spacy_tgif.lemmas.dictionary import Dictionary
from spacy_tgif.lemmas.finder import Entry, LemmaFinder
from spacy_tgif.trained import LANGUAGES, MULTILINGUAL


def analogy(spec):
    return Analogy(tuple(word.split("/")) for word in spec.split())


def test_features_decide_between_edits_of_one_ending():
    nouns = analogy("ženu/Fem/žena vodu/Fem/voda hradu/Masc/hrad mostu/Masc/most")
    assert [nouns.lemma("plotu", gender) for gender in ("Fem", "Masc")] == ["plota", "plot"]


def test_a_known_lemma_wins():
    nouns = analogy("ženu/_/žena vodu/_/voda rybu/_/ryba hradu/_/hrad most/_/most")
    assert [nouns.lemma(form, "_") for form in ("mostu", "cestu")] == ["most", "cesta"]


def test_a_prefix_is_cut_where_the_treebank_cuts_it():
    verbs = analogy("nevolal/Neg/volat nedělal/Neg/dělat hledal/Pos/hledat čekal/Pos/čekat")
    assert verbs.lemma("nezpíval", "Neg") == "zpívat"
    assert verbs.lemma("nechal", "Pos") == "nechat"


def test_compounds_are_marked_only_if_the_treebank_marks_them():
    spec = "sähköauton/Gen/sähkö#auto junan/Gen/juna kirjan/Gen/kirja"
    assert analogy(spec).lemma("sähköjunan", "Gen") == "sähkö#juna"
    assert analogy(spec.replace("#", "")).lemma("sähköjunan", "Gen") == "sähköjuna"


@pytest.mark.parametrize("case", [str.title, str.lower])
def test_new_names_get_the_case_that_the_treebank_gives_to_names(case):
    entries = [Entry(f"{name}s", "PROPN", "Case=Gen", case(name), 1) for name in ("Eva", "Olof")]
    finder = LemmaFinder(entries, Dictionary({}))
    assert finder.lemma("Karins", "PROPN", "Case=Gen") == case("Karin")


def test_an_interrupt_while_the_analogy_is_learnt_loses_no_words(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    pairs = [("ženu", "žena"), ("vodu", "voda")]
    entries = [Entry(form, "NOUN", "Case=Acc", lemma, 1) for form, lemma in pairs]
    finder = LemmaFinder(entries, Dictionary({}))
    with monkeypatch.context() as patch:
        patch.setattr("spacy_tgif.lemmas.finder.Analogy", interrupt)
        with pytest.raises(KeyboardInterrupt):
            finder.lemma("cestu", "NOUN", "Case=Acc")
    assert finder.lemma("cestu", "NOUN", "Case=Acc") == "cesta"


@pytest.mark.parametrize(
    ("lang", "upos", "feats", "form", "lemma"),
    [
        ("de", "NOUN", "Case=Nom|Gender=Masc|Number=Sing", "Sieg", "Sieg"),
        ("de", "NOUN", "Case=Acc|Gender=Fem|Number=Plur", "Köpfe", "Kopf"),
        ("it", "NOUN", "Gender=Masc|Number=Sing", "tramonto", "tramonto"),
        ("nl", "NOUN", "Gender=Com|Number=Sing", "knoop", "knoop"),
        ("nl", "NOUN", "Gender=Com|Number=Sing", "taxi", "taxi"),
        ("sv", "NOUN", "Case=Nom|Definite=Ind|Gender=Com|Number=Plur", "grisar", "gris"),
        ("sv", "ADJ", "Number=Plur|Tense=Past|VerbForm=Part", "parkerade", "parkerad"),
    ],
)
def test_a_word_that_is_also_a_form_of_a_verb_keeps_its_own_lemma(lang, upos, feats, form, lemma):
    nlp = spacy.blank(lang)
    lemmatizer = nlp.add_pipe("tgif_rule_lemmatizer")
    lemmatizer.from_disk(MULTILINGUAL / LANGUAGES / lang / "lemmatizer")
    assert nlp(Doc(nlp.vocab, [form], pos=[upos], morphs=[feats]))[0].lemma_ == lemma
