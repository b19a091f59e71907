"""The folder that `spacy_tgif.load` reads for every language but English."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
import srsly

from spacy_tgif.text.replacing import replacing
from spacy_tgif.trained import LABELS, LANGUAGES
from spacy_tgif.training.assembly import assemble, store_as_int8
from spacy_tgif.training.data.treebanks import ALL_LANGUAGES
from spacy_tgif.training.distillation.labels import LABELS_BY_LANGUAGE
from spacy_tgif.training.encoders.compression import compress
from spacy_tgif.training.loop import TRAINED

LANGUAGE_STAGES = ("tokenizer", "mwt", "lemmatizer")


def ship(runs: Path, languages: Sequence[str], target: Path, meta: dict[str, Any]) -> None:
    """Write the generic pipeline in int8, with a folder in it for each of the `languages`."""
    generic = runs / ALL_LANGUAGES
    stages = [generic / stage / TRAINED for stage in ("tokenizer", "mwt", "parser", "lemmatizer")]
    nlp = assemble(stages, ALL_LANGUAGES)
    trained: Any = srsly.read_json(generic / "parser" / TRAINED / "meta.json")
    nlp.meta.update(meta, training=trained["training"])
    compress(nlp, None, 0)
    with replacing(target) as folder:
        nlp.to_disk(folder)
        for lang in languages:
            own = folder / LANGUAGES / lang
            own.mkdir(parents=True)
            srsly.write_json(own / LABELS, trained[LABELS_BY_LANGUAGE][lang], indent=0)
            for stage in LANGUAGE_STAGES:
                small = spacy.load(runs / lang / stage / TRAINED)
                store_as_int8(small)
                for name, component in small.pipeline:
                    component.to_disk(own / name, exclude=["vocab"])  # type: ignore[attr-defined]
