"""The lemmatizers' `dictionary` setting."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from spacy.util import load_language_data, registry

from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import language_words
from spacy_tgif.lemmas.dictionary import StoredDictionary, store_dictionary

_TABLES = ("lemma_index", "lemma_exc", "lexeme_prob")
_LICENCE = "licence"


class _Tables(BaseModel):
    lemma_index: dict[str, list[str]]
    lemma_exc: dict[str, dict[str, list[str]]] = {}
    lexeme_prob: dict[str, float] = {}
    licence: str = ""


def load_dictionary(name: str | None) -> StoredDictionary:
    """Read the tables of a language code from spacy-lookups-data, or those of a JSON file."""
    if not name:
        return {}
    tables = _file_tables(name) if name.endswith(".json") else _packaged_tables(name)
    stored = store_dictionary(*(tables.get(table, {}) for table in _TABLES))
    return stored | {_LICENCE: {"text": tables.get(_LICENCE, "")}}


def write_licence(dictionary: StoredDictionary, folder: Path) -> None:
    """Put the dictionary's licence beside a saved copy of it, as WordNet's terms require."""
    if text := dictionary.get(_LICENCE, {}).get("text"):
        (folder / "DICTIONARY-LICENSE.txt").write_text(text, encoding="utf-8")


def _file_tables(path: str) -> Any:
    try:
        return _Tables.model_validate(json.loads(Path(path).read_bytes())).model_dump()
    except ValidationError as errors:
        error = errors.errors()[0]
        place = ".".join(map(str, error["loc"])) or "the file"
        raise InputError(
            f"{path}: {place}: {error['msg']}; a dictionary lists lemmas by part of speech, as in "
            '{"lemma_index": {"noun": ["leaf"]}, "lemma_exc": {"noun": {"leaves": ["leaf"]}}}'
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read as a dictionary: {error}") from None


def _packaged_tables(language: str) -> Any:
    files = registry.lookups.get(language) if language in registry.lookups else {}
    if "lemma_index" not in files:
        raise InputError(
            f"no dictionary of lemmas for {language!r} is installed; run `pip install "
            "spacy-lookups-data`, which has them for some languages, or name a .json file"
        )
    tables: Any = {table: load_language_data(files[table]) for table in _TABLES if table in files}
    for pos, lemmas in language_words(language).lemmas.corrections.items():
        tables["lemma_index"][pos] += lemmas
        tables["lemma_exc"][pos] |= {form: [lemma] for lemma in lemmas for form in lemmas[lemma]}
    licence = Path(files["lemma_index"]).with_name(f"{language}_license.txt")
    return tables | ({_LICENCE: licence.read_text(encoding="utf-8")} if licence.exists() else {})
