"""The `multilingual` workflow: a run on all languages, then a small one on each."""

from collections.abc import Sequence
from pathlib import Path

from spacy_tgif.training.data.treebanks import ALL_LANGUAGES
from spacy_tgif.training.multilingual.corpora import BY_TREEBANK, SPACED, write_corpora
from spacy_tgif.training.multilingual.shipping import LANGUAGE_STAGES, ship
from spacy_tgif.training.results import read_meta
from spacy_tgif.training.run import run
from spacy_tgif.training.settings import Settings

_HAS_OWN_PIPELINE = "en"  # It teaches the generic parser, which reads it in mixed text.


def train_multilingual(
    treebanks: Sequence[Path], output: Path, *, gpu: int, overrides: Sequence[str], preset: str = ""
) -> None:
    """Leave the result in `output / "pipeline"`. Stages that are finished are not trained again.

    `preset` changes the run on all languages.
    """
    languages = [lang for lang in write_corpora(treebanks, output) if lang != _HAS_OWN_PIPELINE]
    generic = settings_for(ALL_LANGUAGES, output, gpu=gpu, overrides=overrides, preset=preset)
    run(generic, output / ALL_LANGUAGES, ("mentor", "parser", *LANGUAGE_STAGES))
    for lang in languages:
        run(
            settings_for(lang, output, gpu=gpu, overrides=overrides), output / lang, LANGUAGE_STAGES
        )
    ship(output, languages, output / "pipeline", read_meta(generic.meta))


def settings_for(
    lang: str, output: Path, *, gpu: int = -1, overrides: Sequence[str] = (), preset: str = ""
) -> Settings:
    """The settings of the run in `output / lang`, over the corpora of `write_corpora`."""
    corpus = output / lang / "corpus"
    paths = [f"tokenizer.paths.train={corpus / SPACED}"]
    if lang != ALL_LANGUAGES:
        return Settings(
            preset="multilingual,multilingual-language",
            lang=lang,
            gpu=gpu,
            from_generic="tokenizer,mwt",
            generic=output / ALL_LANGUAGES,
            overrides=[*paths, *overrides],
        )
    paths += [
        f"{stage}.paths.{split}={corpus / BY_TREEBANK / split}"
        for stage in ("mentor", "parser")
        for split in ("train", "dev")
    ]
    return Settings(preset=f"multilingual,{preset}", gpu=gpu, overrides=[*paths, *overrides])
