"""The variants that teach a tokenizer what its treebank lacks."""

import random
import re

import pytest
from helpers import sentence

from spacy_tgif.training.data.respelling import Respeller


@pytest.mark.parametrize(("label", "is_joined"), [("a", False), ("4)", True)])
def test_list_numbers_are_cut_as_the_treebank_cuts_them(label, is_joined):
    source = sentence(f"{label}//X 2 dep; see//VERB 0 root; 3//NUM 2 obj; now//ADV 2 advmod")
    respell = Respeller([source])
    random.seed(0)
    variants = [new for new in respell([source] * 300) if re.search(r"(?i)see \(?\d+\)", new.text)]
    assert {new.words[-2].form != ")" for new in variants} == {is_joined}


def test_marks_that_a_treebank_lacks_are_shown_as_tokens():
    source = sentence("Dogs//NOUN 2 nsubj; bark//VERB 0 root; .//PUNCT 2 punct")
    source.words[1].misc = "SpaceAfter=No"
    random.seed(0)
    variants = Respeller([source])([source] * 2000)
    assert {"!", "?", "«", "*"} <= {word.form for new in variants for word in new.words}
    assert not any(re.search(r"\s[!?]", new.text) for new in variants)


@pytest.mark.parametrize(("habit", "is_joined"), [("old", False), ("age-old", True)])
def test_compounds_and_ranges_are_shown_where_a_treebank_has_few(habit, is_joined):
    source = sentence(f"{habit}//X 4 dep; 12//NUM 4 nummod; grey//ADJ 4 amod; dogs//NOUN 0 root")
    random.seed(0)
    variants = Respeller([source])([source] * 500)
    forms = {word.form.lower() for new in variants for word in new.words}
    assert any(form.endswith("-grey") for form in forms) == is_joined
    assert ("-" in forms) != is_joined
    assert "\u2013" in forms
