"""The pipeline that a command runs."""

import spacy
from spacy.language import Language

import spacy_tgif
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.parser import Parser

SHIPPED = "spacy_tgif"


def load_pipeline(name: str) -> Language:
    try:
        nlp = spacy_tgif.load() if name == SHIPPED else spacy.load(name)
    except InputError:
        raise
    except Exception as error:  # Damaged files and packages that are no pipelines fail in any way.
        cause = " ".join(str(error).split()).partition(". ")[0]
        raise InputError(
            f"--model {name}: cannot be loaded ({cause}); give a pipeline's folder or package name"
        ) from error
    if not parsers_of(nlp):
        raise InputError(f"--model {name}: has no tgif_parser; give a pipeline trained with one")
    return nlp


def parsers_of(nlp: Language) -> list[Parser]:
    return [component for _, component in nlp.pipeline if isinstance(component, Parser)]
