"""Whether a stop belongs to the word before it."""

import pytest

from spacy_tgif.lang.folders import language_words
from spacy_tgif.segmentation.abbreviations import keeps_full_stop, stop_cues, suits


@pytest.mark.parametrize(("tokens", "expected"), [("Dr. Kunz kam .", True), ("Dr . Kunz", False)])
def test_a_list_suits_only_a_treebank_that_keeps_the_stops(tokens, expected):
    assert suits(language_words("de").abbreviation_kinds(), tokens.split()) == expected


@pytest.mark.parametrize(
    ("lang", "form", "following", "expected"),
    [
        ("it", "dott.", " Rossi", True),
        ("fr", "sel.", " Avez-vous", False),
        ("en", "robe.", " Sixty", False),
        ("de", "Nr.", " 4", True),
    ],
)
def test_what_follows_decides(lang, form, following, expected):
    assert keeps_full_stop(stop_cues(lang), form, following) is expected
