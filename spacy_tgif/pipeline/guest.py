"""`tgif_graph`: enhanced graphs for a pipeline that has tokens and a tree of its own."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_tgif.doc.records import copy_records
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import ANY_LANGUAGE
from spacy_tgif.pipeline.base import DEFAULTS
from spacy_tgif.pipeline.shipped import load_shipped, served_languages
from spacy_tgif.trained import SHIPPED


@Language.factory(
    "tgif_graph", default_config=DEFAULTS["tgif_graph"], assigns=["doc._.enhanced_graph"]
)
def make_guest(
    nlp: Language, name: str, model: str, lang: str | None = None, size: str = "small"
) -> "Guest":
    """Give another pipeline's Doc a graph, by running one of ours on the same text.

    - `model`: The name or path of ours. A saved host keeps the name, and not the weights.
    - `lang`: The language to read the text in, in place of the host's.
    - `size`: That of the shipped pipeline.
    """
    wanted = lang or nlp.lang
    if model != SHIPPED:
        if size != "small":
            raise InputError(f"{name}: size picks a shipped pipeline; leave out it or the model")
        pipeline = spacy.load(model)
    else:
        is_served = lang or wanted in served_languages(size)
        pipeline = load_shipped(wanted if is_served else "mul", size=size)
    if pipeline.lang not in (wanted, *ANY_LANGUAGE):
        warnings.warn(
            f"{name}: the language of {model} is {pipeline.lang}, and the text's is {wanted}; "
            f'if that is meant, add "lang": "{pipeline.lang}" to the config',
            stacklevel=2,
        )
    return Guest(pipeline)


class Guest:
    """Runs a whole pipeline on `doc.text`, and writes nothing but the graph."""

    def __init__(self, pipeline: Language) -> None:
        self.pipeline = pipeline

    def __call__(self, doc: Doc) -> Doc:
        copy_records(self.pipeline(doc.text), doc)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            for parsed, doc in zip(self.pipeline.pipe(doc.text for doc in docs), docs, strict=True):
                copy_records(parsed, doc)
            yield from docs

    def memory_zone(self, mem: Any = None) -> AbstractContextManager[Any]:
        return self.pipeline.memory_zone(mem)
