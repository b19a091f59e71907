"""Where the shipped pipelines are."""

from pathlib import Path

SHIPPED = "spacy_tgif"  # Their name for `spacy.load`, `--model` and `--encoder`.
ENGLISH = Path(__file__).with_name("en")
MULTILINGUAL = Path(__file__).with_name("mul")
# It has a folder in here for each language, with its small components and its labels.
LANGUAGES, LABELS = "languages", "labels.json"


def shipped_languages() -> list[str]:
    """Return the codes that `load` takes, besides "mul"."""
    return sorted(["en", *(folder.name for folder in (MULTILINGUAL / LANGUAGES).iterdir())])
