import unicodedata

import regex
from hypothesis import given
from hypothesis import strategies as st

from spacy_tgif.lang.spelling import canonical, graphemes


@given(st.text("ae\u0301\u0323\u0344\u0f73\u0f71\u093e\u0334"), st.integers(1, 40))
def test_long_runs_of_marks_are_normalised_as_short_ones_are(marks, times):
    assert canonical("a" + marks * times) == unicodedata.normalize("NFC", "a" + marks * times)


@given(st.text("a\U0001f1e9\U0001f1ea\ufe0f\u200d"))
def test_flags_are_graphemes(text):
    assert graphemes(text) == regex.findall(r"\X", text)
