"""Choosing and loading the pipeline that parses the files."""

from dataclasses import dataclass

import spacy
from spacy.language import Language

import spacy_tgif
from spacy_tgif.errors import InputError
from spacy_tgif.pipeline.devices import use_gpu, use_mixed_precision
from spacy_tgif.pipeline.parser.component import Parser

SHIPPED = "spacy_tgif"


@dataclass(frozen=True)
class PipelineOptions:
    """These options say which pipeline to run, and on which device.

    `lang` picks the shipped pipeline's language. Any other `model` must be of that language.
    """

    model: str = SHIPPED
    lang: str | None = None
    gpu_id: int = -1
    mixed_precision: bool = False

    def load(self) -> Language:
        if self.mixed_precision and self.gpu_id < 0:
            raise InputError("--mixed-precision needs a GPU; add --gpu-id 0")
        use_gpu(self.gpu_id)
        nlp = self._open()
        if not any(isinstance(component, Parser) for _, component in nlp.pipeline):
            raise InputError(
                f"--model {self.model}: has no tgif_parser; give a pipeline trained with one"
            )
        own = ("mul", "xx") if nlp.lang in ("mul", "xx") else (nlp.lang,)
        if self.model != SHIPPED and self.lang not in (None, *own):
            raise InputError(
                f"--lang {self.lang}: the language of --model {self.model} is {nlp.lang}; "
                "leave out --lang to use that pipeline, or --model to use the shipped one"
            )
        if self.mixed_precision:
            use_mixed_precision(nlp)
        return nlp

    def _open(self) -> Language:
        try:
            if self.model != SHIPPED:
                return spacy.load(self.model)
            return spacy_tgif.load() if self.lang is None else spacy_tgif.load(lang=self.lang)
        except InputError:
            raise
        except Exception as error:  # Damaged files and other kinds of package fail in any way.
            cause = " ".join(str(error).split()).partition(". ")[0]
            raise InputError(
                f"--model {self.model}: cannot be loaded ({cause}); "
                "give a pipeline's folder or package name"
            ) from error
