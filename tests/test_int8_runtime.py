"""The shipped pipeline's encoder on ONNX Runtime, against the same weights in torch."""

import pytest
import spacy
import torch

from spacy_tgif import InputError
from spacy_tgif.layers.word_encoder import WordEncoder
from spacy_tgif.models.int8_shim import Int8Shim
from spacy_tgif.models.shim import shim_of

PARAGRAPHS = [["We", "left", "."], [], ["Goats", "eat", "unbelievably", "fast", ","] * 60]


def vectors(pipeline, paragraphs=PARAGRAPHS):
    return shim_of(pipeline.get_pipe("transformer").model).run(paragraphs, is_train=False)


def test_int8_is_close_to_floats(nlp):
    floats = spacy.load("spacy_tgif", config={"components.transformer.model.runtime": "torch"})
    similarity = torch.cosine_similarity(vectors(nlp), vectors(floats))
    assert 0.98 < similarity.min() < 0.99999


def test_vectors_depend_on_neither_batch_nor_threads(nlp, monkeypatch):
    alone = torch.cat([vectors(nlp, [paragraph]) for paragraph in PARAGRAPHS])
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    assert vectors(nlp).equal(alone)


def test_changed_weights_reach_the_runtime_and_the_saved_model():
    pipeline = spacy.load("spacy_tgif")
    shim = shim_of(pipeline.get_pipe("transformer").model)
    before = vectors(pipeline)
    shim.module.mix.logits.data[0] += 5
    after = vectors(pipeline)
    assert not torch.allclose(before, after, atol=0.1)
    assert shim.copy().run(PARAGRAPHS, is_train=False).equal(after)


def test_other_kinds_of_encoder_are_refused_by_name():
    with pytest.raises(InputError, match=r'this one is distilbert; set .* "torch"'):
        Int8Shim(WordEncoder).build(config={"model_type": "distilbert"})
