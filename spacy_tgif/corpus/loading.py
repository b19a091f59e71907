"""Choosing and loading the pipeline that parses the files."""

from dataclasses import dataclass, replace

import spacy
from spacy.language import Language

import spacy_tgif
from spacy_tgif.errors import InputError, located
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.lang.identification import AUTO
from spacy_tgif.pipeline.devices import use_gpu, use_mixed_precision
from spacy_tgif.pipeline.entities import Entities
from spacy_tgif.pipeline.parser.component import Parser
from spacy_tgif.pipeline.router import Pipelines
from spacy_tgif.pipeline.senter import Senter
from spacy_tgif.pipeline.shipped import served_languages
from spacy_tgif.trained import SHIPPED


@dataclass(frozen=True)
class PipelineOptions:
    """These options say which pipeline to run, and on which device.

    `lang` and `size` pick the shipped pipeline, which without a language is each document's.
    Any other `model` must be of that language.
    `line_breaks` takes the place of the setting of that name in `tgif_senter`.
    """

    model: str = SHIPPED
    lang: str | None = None
    gpu_id: int = -1
    mixed_precision: bool = False
    line_breaks: str | None = None
    size: str | None = None
    entities: tuple[str, ...] = ()  # Pipelines that recognise entities, one for each language.

    def __post_init__(self) -> None:
        if self.mixed_precision and self.gpu_id < 0:
            raise InputError("--mixed-precision needs a GPU; add --gpu-id 0")
        if self.size and self.model != SHIPPED:
            raise InputError("--size picks a shipped pipeline; leave out either it or --model")

    @property
    def identifies(self) -> bool:
        return self.model == SHIPPED and self.lang in (None, AUTO)

    def served(self) -> list[str]:
        """Return the languages among which a document's is identified."""
        return served_languages(self.size or "small")

    def pipelines(self) -> Pipelines:
        """Return the pipelines by `Passage.lang`. One that the user chose is loaded at once."""
        use_gpu(self.gpu_id)
        pipelines = Pipelines(lambda lang: replace(self, lang=lang).load())
        pipelines.entities = self.recogniser()
        if not self.identifies:
            pipelines[None] = self.load()
        return pipelines

    def recogniser(self) -> Entities | None:
        with located("--entities"):
            return Entities(self.entities) if self.entities else None

    def load(self) -> Language:
        use_gpu(self.gpu_id)
        nlp = self._open()
        if not any(isinstance(component, Parser) for _, component in nlp.pipeline):
            raise InputError(
                f"--model {self.model}: has no tgif_parser; give a pipeline trained with one"
            )
        own = ANY_LANGUAGE if nlp.lang in ANY_LANGUAGE else (nlp.lang,)
        if self.model != SHIPPED and self.lang not in (None, AUTO, *own):
            raise InputError(
                f"--lang {self.lang}: the language of --model {self.model} is {nlp.lang}; "
                "leave out --lang to use that pipeline, or --model to use the shipped one"
            )
        if self.mixed_precision:
            use_mixed_precision(nlp)
        if self.line_breaks:
            self._set_line_breaks(nlp, self.line_breaks)
        return nlp

    def _set_line_breaks(self, nlp: Language, value: str) -> None:
        senters = [component for _, component in nlp.pipeline if isinstance(component, Senter)]
        if not senters:
            raise InputError(
                f"--line-breaks: --model {self.model} has no tgif_senter; leave this option out"
            )
        for senter in senters:
            senter.line_breaks = value

    def _open(self) -> Language:
        chosen = {"lang": self.lang, "size": self.size}
        try:
            if self.model != SHIPPED:
                return spacy.load(self.model)
            return spacy_tgif.load(**{name: own for name, own in chosen.items() if own is not None})
        except InputError:
            raise
        except Exception as error:  # Damaged files and other kinds of package fail in any way.
            cause = " ".join(str(error).split()).partition(". ")[0]
            raise InputError(
                f"--model {self.model}: cannot be loaded ({cause}); "
                "give a pipeline's folder or package name"
            ) from error
