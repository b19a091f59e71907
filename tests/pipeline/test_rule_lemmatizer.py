"""`tgif_rule_lemmatizer` and the `dictionary` setting, on given tags."""

import json
import pickle
from unittest import mock

import pytest
import spacy
from helpers import TRAIN, assert_sound
from spacy.tokens import Doc
from spacy.training import Example

from spacy_tgif import InputError
from spacy_tgif.pipeline.dictionaries import load_dictionary
from spacy_tgif.training.data.corpus import Paragraphs

PAST, PLURAL = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "Number=Plur"
VERBS = "walk jump kick look pull push talk turn want help melt mend"
DICTIONARY = {
    "lemma_index": {"verb": ["hate", "hat", "swim", "lense", "lens"]},
    "lemma_exc": {"verb": {"swam": ["swim"], "hatted": ["hat"]}},
    "lexeme_prob": {"hate": -9, "hat": -9, "swim": -9, "lense": -9, "lens": -19},
}


def tagged(vocab, forms, upos="VERB", feats=PAST, lemmas=None):
    size = len(forms)
    return Doc(vocab, forms, pos=[upos] * size, morphs=[feats] * size, lemmas=lemmas)


def lemmas(nlp, *forms):
    return [token.lemma_ for token in nlp(tagged(nlp.vocab, list(forms)))]


@pytest.fixture
def dictionary(tmp_path):
    (tmp_path / "words.json").write_text(json.dumps(DICTIONARY))
    return str(tmp_path / "words.json")


def taught(factory, dictionary):
    nlp = spacy.blank("en")
    pairs = {f"{verb}ed": verb for verb in VERBS.split()}
    pairs |= {"baked": "bake", "liked": "like", "went": "go"}
    gold = tagged(nlp.vocab, list(pairs), lemmas=list(pairs.values()))
    nlp.add_pipe(factory).initialize(lambda: [Example(gold, gold)], nlp=nlp, dictionary=dictionary)
    return nlp


def test_the_treebank_then_the_dictionary_then_a_rule(dictionary):
    nlp = taught("tgif_rule_lemmatizer", dictionary)
    assert lemmas(nlp, "went", "WENT") == ["go", "go"]
    assert lemmas(nlp, "swam", "hated", "lensed") == ["swim", "hate", "lense"]
    assert lemmas(nlp, "zorked", "qux", "ed") == ["zork", "qux", "ed"]


def test_without_a_dictionary_new_words_go_by_analogy():
    nlp = taught("tgif_rule_lemmatizer", None)
    assert lemmas(nlp, "Went", "hiked", "barked", "swam", "42") == [
        "go",
        "hike",
        "bark",
        "swam",
        "42",
    ]


def test_a_dictionary_corrects_the_sequence_to_sequence_model(dictionary):
    nlp = taught("tgif_lemmatizer", dictionary)
    model = nlp.get_pipe("tgif_lemmatizer").model
    with mock.patch.object(type(model), "predict", return_value=["swa", "zork"]):
        assert lemmas(nlp, "swam", "zorked") == ["swim", "zork"]


@pytest.mark.parametrize(
    ("form", "upos", "feats", "lemma"),
    [
        ("lenses", "NOUN", PLURAL, "lens"),
        ("goooood", "ADJ", "Degree=Pos", "good"),
        ("HUUUGE", "ADJ", "Degree=Pos", "huge"),
        ("www", "NOUN", "Number=Sing", "www"),
        ("pixies", "NOUN", PLURAL, "pixie"),
        ("policewomen", "NOUN", PLURAL, "policewoman"),
        ("lice", "NOUN", "Number=Sing", "louse"),
        ("Smiths", "PROPN", PLURAL, "Smith"),
        ("deemed", "VERB", PAST, "deem"),
        ("distilled", "VERB", PAST, "distill"),
        ("stared", "VERB", PAST, "stare"),
        ("starred", "VERB", PAST, "star"),
        ("co-wrote", "VERB", PAST, "co-write"),
        ("N'T", "PART", "Polarity=Neg", "not"),
        ("🙂", "SYM", "", "🙂"),
    ],
)
def test_the_shipped_tables(nlp, form, upos, feats, lemma):
    assert nlp.get_pipe("lemmatizer")(tagged(nlp.vocab, [form], upos, feats))[0].lemma_ == lemma


def test_it_survives_saving_and_pickling_without_the_dictionarys_file(dictionary, tmp_path):
    nlp = taught("tgif_rule_lemmatizer", dictionary)
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "words.json").unlink()
    for copy in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
        assert lemmas(copy, "swam", "went") == ["swim", "go"]
        assert len(copy("")) == 0


def test_wordnets_licence_is_saved_beside_its_words(nlp, tmp_path):
    nlp.get_pipe("lemmatizer").to_disk(tmp_path)
    assert "Princeton University" in (tmp_path / "DICTIONARY-LICENSE.txt").read_text()


def test_a_packaged_dictionary_is_read():
    pytest.importorskip("spacy_lookups_data")
    assert "casa" in load_dictionary("es")["lemmas"]["NOUN"].split()


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "cannot be read"), ("{", "cannot be read"), ('["leaf"]', "by part of speech")],
)
def test_a_bad_dictionary_is_refused(tmp_path, content, message):
    if content:
        (tmp_path / "words.json").write_text(content)
    with pytest.raises(InputError, match=f"words.json: .*{message}"):
        load_dictionary(str(tmp_path / "words.json"))


def test_a_language_without_a_dictionary_is_refused():
    with pytest.raises(InputError, match="no dictionary of lemmas for 'xx'"):
        load_dictionary("xx")


@pytest.mark.slow
def test_a_run_can_have_it_and_puts_it_before_the_parser(project, dictionary):
    setting = f"lemmatizer.initialize.components.lemmatizer.dictionary={dictionary}"
    project.train(lang="en", changes=["configs.lemmatizer=lemmatizer-rules.cfg", setting])
    nlp = project.load()
    assert nlp.pipe_names[-3:] == ["lemmatizer", "tgif_parser", "tgif_cleaner"]
    assert_sound(nlp("We swam."), "We swam.")
    lemmatizer = nlp.get_pipe("lemmatizer")
    assert lemmatizer(tagged(nlp.vocab, ["swam"]))[0].lemma_ == "swim"
    for example in Paragraphs(str(TRAIN), "tags")(nlp):
        found = [token.lemma_ for token in lemmatizer(example.predicted)]
        assert found == [token.lemma_ for token in example.reference]


def test_a_word_in_place_of_a_list_is_refused(tmp_path):
    tables = {"lemma_index": {"noun": ["leaf"]}, "lemma_exc": {"noun": {"leaves": "leaf"}}}
    (tmp_path / "words.json").write_text(json.dumps(tables), encoding="utf-8-sig")
    with pytest.raises(InputError, match=r"lemma_exc\.noun\.leaves: Input should be a valid list"):
        load_dictionary(str(tmp_path / "words.json"))
