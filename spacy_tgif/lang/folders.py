"""The loader of the languages' folders. A file that a language lacks reads as empty."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import tomllib

from spacy_tgif.lang.words import LanguageWords

FOLDERS = Path(__file__).parent
WORDS, ENHANCER, FACTS = "words.toml", "enhancer.json", "facts.json"
ENGLISH, SHARED = "en", "any"  # The default language, and the folder of what holds for any.
ANY_LANGUAGE = ("mul", "xx")


@cache
def languages_with(file: str) -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDERS.glob(f"*/{file}")))


def read_data(lang: str | None, file: str) -> dict[str, Any]:
    """A region or a treebank may follow the code, as in "pt-BR" or "cs_pdt"."""
    code = re.split("[-_]", (lang or "").lower())[0]
    if code not in languages_with(file):
        return {}
    text = (FOLDERS / code / file).read_text(encoding="utf-8")
    return tomllib.loads(text) if file.endswith(".toml") else json.loads(text)


@cache
def language_words(lang: str | None) -> LanguageWords:
    return LanguageWords.model_validate(read_data(lang, WORDS))
