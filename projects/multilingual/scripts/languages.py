"""Train the small components of each language that has a corpus.

python scripts/languages.py CORPUS GENERIC_RUN OUTPUT
"""

from pathlib import Path

import typer
from corpora import SPACED, languages_in

from spacy_tgif.training.run import run
from spacy_tgif.training.settings import read_settings

STAGES = ("tokenizer", "mwt", "lemmatizer")
# These have no open treebank. They start from the neighbour whose tokenizer suits their dev text.
NEIGHBOURS = {"bg": "be", "et": "fi"}
_PRESET = Path(__file__).parent.parent / "language.cfg"
_HAS_OWN_PIPELINE = "en"  # It teaches the generic parser, which reads it in mixed text.


def train_languages(
    corpus: Path, generic: Path, output: Path, preset: str = "", gpu: int = -1
) -> None:
    presets = [str(_PRESET), *filter(None, preset.split(","))]
    for lang in languages_in(corpus):
        if lang != _HAS_OWN_PIPELINE:
            paths = [
                f"{stage}.paths.{split}={corpus / lang / split}.conllu"
                for stage in STAGES
                for split in ("train", "dev")
            ]
            paths.append(f"tokenizer.paths.train={corpus / lang / SPACED}")
            start = output / NEIGHBOURS[lang] if lang in NEIGHBOURS else generic
            settings = read_settings(presets, paths, lang=lang, generic=str(start), gpu=gpu)
            # A treebank whose text was tokenised already leaves the generic tokenizer in place.
            has_text = (corpus / lang / SPACED).stat().st_size > 0
            run(settings, output / lang, STAGES if has_text else STAGES[1:])


if __name__ == "__main__":
    typer.run(train_languages)
