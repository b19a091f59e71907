"""A pipeline's folder that was copied only in part."""

import os
import re
import shutil

import pytest
import spacy
from helpers import ROOT

ENGLISH = ROOT / "spacy_tgif" / "trained" / "en"


@pytest.mark.parametrize(
    "name", ["tagger/cfg", "tgif_parser/cfg", "tgif_tokenizer/model", "vocab/strings.json"]
)
def test_a_missing_file_is_named_at_load(tmp_path, name):
    shutil.copytree(ENGLISH, tmp_path / "en", copy_function=os.symlink)
    (tmp_path / "en" / name).unlink()
    with pytest.raises((OSError, ValueError), match=re.escape(name)):
        spacy.load(tmp_path / "en")


def test_so_it_is_beside_spacys_own_tokenizer(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("tgif_parser")
    nlp.to_disk(tmp_path)
    (tmp_path / "tgif_parser" / "cfg").unlink()
    with pytest.raises(ValueError, match="tgif_parser/cfg: no such file"):
        spacy.load(tmp_path)
