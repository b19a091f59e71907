"""`tgif_graph`: enhanced graphs for a pipeline that has tokens and a tree of its own."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_tgif.doc.records import copy_records
from spacy_tgif.pipeline.base import DEFAULTS


@Language.factory(
    "tgif_graph", default_config=DEFAULTS["tgif_graph"], assigns=["doc._.enhanced_graph"]
)
def make_guest(nlp: Language, name: str, model: str) -> "Guest":
    """`model` names the pipeline to run. The host saves that name, not the weights."""
    return Guest(spacy.load(model))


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
