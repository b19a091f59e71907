"""`nlp.tokenizer.add_special_case`."""

import pickle

import pytest
import spacy
from helpers import assert_sound
from spacy.attrs import NORM, ORTH

from spacy_tgif import InputError

LEMME = [{ORTH: "lem", NORM: "let"}, {ORTH: "me"}]


@pytest.fixture
def tokenizer(nlp):
    nlp.tokenizer.add_special_case("lemme", LEMME)
    for string in ("C-3PO", "[MASK]", "New York"):
        nlp.tokenizer.add_special_case(string, [{"ORTH": string}])
    yield nlp.tokenizer
    nlp.tokenizer.rules = {}


@pytest.mark.parametrize(
    "tokens",
    [
        "Now |lem|me |see|.",
        "(|C-3PO|) |met |C-3PO|'s |maker|.",
        "A |[MASK]|[MASK] |barked|.",
        "We |like |New York|.",
        "Lemmer |and |dilemme |stay |whole",
        "See |https://a.example.org/lemme",
    ],
)
def test_a_case_applies_wherever_it_stands_free(nlp, tokenizer, tokens):
    text = tokens.replace("|", "")
    doc = nlp(text)
    assert [token.text_with_ws for token in doc] == tokens.split("|")
    assert_sound(doc, text)


def test_a_case_sets_norms(tokenizer):
    assert [token.norm_ for token in tokenizer("lemme go")] == ["let", "me", "go"]


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        ([{"ORTH": "let"}, {"ORTH": "me"}], "cannot change the text"),
        ([{"ORTH": "lemme", "LEMMA": "let"}], "attribute_ruler"),
        (["lem", "me"], "each token is a dict"),
    ],
)
def test_a_bad_case_is_refused(tokenizer, tokens, message):
    with pytest.raises(InputError, match=message):
        tokenizer.add_special_case("lemme", tokens)
    assert tokenizer.rules["lemme"] == LEMME


def test_cases_are_saved_with_the_pipeline(tmp_path):
    unneeded = [
        "transformer",
        "tgif_senter",
        "tagger",
        "morphologizer",
        "lemmatizer",
        "tgif_parser",
    ]
    nlp = spacy.load("spacy_tgif", exclude=unneeded)
    nlp.tokenizer.add_special_case("lemme", LEMME)
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [token.norm_ for token in copy.make_doc("lemme go")] == ["let", "me", "go"]
    nlp.tokenizer.rules = {}
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).tokenizer.rules == {}
