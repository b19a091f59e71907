"""The stops after which a splitter may favour a new sentence."""

import pytest

from spacy_tgif.segmentation.abbreviations import stop_cues
from spacy_tgif.segmentation.punctuation import plain_stops


@pytest.mark.parametrize(
    ("text", "starts"),
    [("Deti spia . Otec", [3]), ("Deti spia . otec", []), ("pri ul . Dlhej", []), ("Prof . X", [])],
)
def test_a_plain_stop_follows_a_whole_word_and_precedes_a_capital(text, starts):
    forms = text.split()
    assert (
        plain_stops(forms, [after == "." for after in [*forms[1:], ""]], stop_cues("mul")) == starts
    )
