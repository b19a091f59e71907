"""A trained pipeline made small and fast: fewer pieces, int8 weights, and ONNX Runtime."""

from collections import Counter

from spacy.language import Language

from spacy_tgif.models.int8_shim import suits_onnx
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder
from spacy_tgif.models.torch.word_encoder import WordEncoder
from spacy_tgif.pipeline.transformer import READ_AHEAD
from spacy_tgif.training.assembly import store_as_int8
from spacy_tgif.training.encoders.trimming import Trimming, trim


def compress(nlp: Language, words: Counter[str] | None, pieces: int) -> list[str]:
    """Takes effect once the pipeline is saved and loaded. Without `words`, all pieces stay.

    Returns the names of the encoders that have to stay on torch.
    """
    on_torch = []
    for name, component in nlp.components:
        for shim in shims_of(component):
            if isinstance(shim.module, PretrainedEncoder):
                if words is not None:
                    trim(shim, words, Trimming(pieces))
                config = shim.module.pretrained.config.to_dict()
                if isinstance(shim.module, WordEncoder) and suits_onnx(config):
                    nlp.get_pipe_config(name)["model"]["runtime"] = "onnx"
                    nlp.get_pipe_config(name)["factory"] = READ_AHEAD
                else:
                    on_torch.append(name)
    store_as_int8(nlp)
    return on_torch
