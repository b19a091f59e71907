"""Where the shipped pipelines are."""

from pathlib import Path

SHIPPED = "spacy_tgif"  # Their name for `spacy.load`, `--model` and `--encoder`.
ENGLISH = Path(__file__).with_name("en")
MULTILINGUAL = Path(__file__).with_name("mul")
# The parser stage of the large size. Its other components are those of the two above.
LARGE, LARGE_NAME = Path(__file__).with_name("large"), "spacy_tgif/large"
SIZES = ("small", "large")
# It and MULTILINGUAL have a folder in here for each language, with its own parts and labels.
LANGUAGES, LABELS = "languages", "labels.json"


def shipped_languages(size: str = "small") -> list[str]:
    """Return the codes that `load` takes, besides "mul"."""
    folders = ((LARGE if size == "large" else MULTILINGUAL) / LANGUAGES).iterdir()
    return sorted({"en", *(folder.name for folder in folders)})
