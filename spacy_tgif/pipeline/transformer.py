"""`tgif_transformer`: spaCy's `transformer`, reading one batch ahead of its listeners."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy_transformers.pipeline_component import Transformer, install_extensions
from thinc.api import Model

from spacy_tgif.models.encoder import start_reading
from spacy_tgif.models.torch.threads import helpers
from spacy_tgif.pipeline.base import DEFAULTS

READ_AHEAD = "tgif_transformer"

_Item = TypeVar("_Item")


@Language.factory(READ_AHEAD, default_config=DEFAULTS[READ_AHEAD], assigns=["doc._.trf_data"])
def make_transformer(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    set_extra_annotations: Callable[..., None],
    max_batch_items: int,
) -> Transformer:
    """Give each word a vector, for the listeners after it.

    It is spaCy's `transformer`, with the same `max_batch_items` and `set_extra_annotations`, but on
    ONNX Runtime it reads one batch ahead. `spacy-tgif compress` puts it into a pipeline.
    """
    return ReadAheadTransformer(
        nlp.vocab, model, set_extra_annotations, max_batch_items=max_batch_items, name=name
    )


class ReadAheadTransformer(Transformer):
    """ONNX Runtime needs no interpreter lock, so it can work while the other components do."""

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Transformer:
        """spaCy would hold the file's bytes, one more copy of the weights, until the load ends."""
        if "model" not in exclude:
            stored: Any = srsly.msgpack_loads(Path(path, "model").read_bytes())
            self.model.from_dict(stored)
        return super().from_disk(path, exclude=[*exclude, "model"])

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        install_extensions()
        with helpers() as pool:
            batches = minibatch(stream, batch_size)
            started = ((docs, start_reading(self.model, docs, pool)) for docs in batches)
            for docs, finish in _one_ahead(started):
                predictions: Any = finish()
                self.set_annotations(docs, predictions)
                yield from docs


def _one_ahead(items: Iterator[_Item]) -> Iterator[_Item]:
    """Yield each item once the next is made. An error in making that one waits its turn."""
    made: list[_Item] = []
    try:
        for item in items:
            made.append(item)
            if len(made) > 1:
                yield made.pop(0)
    except Exception:
        yield from made
        raise
    yield from made
