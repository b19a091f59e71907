"""Every language's folder, against the schema."""

from dataclasses import asdict

import pytest
import regex
from pydantic import TypeAdapter, ValidationError
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.facts.lexicon import Lexicon, lexicon_for
from spacy_tgif.lang.folders import ENHANCER, FACTS, FOLDERS, WORDS, language_words, read_data
from spacy_tgif.lang.words import LanguageWords
from spacy_tgif.trained import shipped_languages

LANGUAGES = sorted(path.name for path in FOLDERS.iterdir() if path.name.isalpha())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_folder_fits_the_schema(lang):
    files = {path.name for path in (FOLDERS / lang).iterdir()}
    assert files <= {WORDS, ENHANCER, FACTS}
    assert lang not in shipped_languages() or files >= {ENHANCER, FACTS}
    words = language_words(lang)
    assert words.lemmas.word_list in {"", *SUPPORTED_LANGUAGES}
    for pattern, replacement in words.contractions.rules:
        assert regex.compile(pattern).groups >= max(
            map(int, regex.findall(r"\\(\d)", replacement)), default=0
        )
    assert not regex.fullmatch(words.contractions.sure or "x", "")
    assert all(stem == stem.lower() for stem in words.abbreviation_kinds())
    TypeAdapter(Lexicon).validate_python(asdict(lexicon_for(lang)))
    assert ENHANCER not in files or profile_for(lang).to_json() == read_data(lang, ENHANCER)


def test_a_misspelt_key_is_refused():
    with pytest.raises(ValidationError, match="titel"):
        LanguageWords.model_validate({"abbreviations": {"titel": "dr"}})
