"""The shipped pipeline on ONNX Runtime, against the same weights in torch."""

import gc
import os
import subprocess
import sys

import numpy as np
import pytest
import spacy
import torch
from helpers import TRAIN

from spacy_tgif import InputError, to_conllu
from spacy_tgif.models.int8_shim import Int8Shim
from spacy_tgif.models.shim import ModuleShim, shim_of
from spacy_tgif.models.torch.word_encoder import WordEncoder
from spacy_tgif.training.encoders.narrowing import narrow
from spacy_tgif.ud.reader import read_sentences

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


@pytest.mark.parametrize("peak", [64, 127])
def test_weights_of_either_range_stay_close_to_their_floats(monkeypatch, peak):
    monkeypatch.setattr("spacy_tgif.models.torch.storage.FAST_PEAK", peak)
    pipeline = spacy.load("spacy_tgif")
    with torch.no_grad():
        floats = shim_of(pipeline.get_pipe("transformer").model).module(PARAGRAPHS)
    assert torch.cosine_similarity(vectors(pipeline), floats).min() > 0.98


def test_compiled_heads_give_what_torch_gives(nlp, monkeypatch):
    texts = ["", "Hi", "She didn't want to go, but he sang and danced for hours.\n\nOK? " * 15]
    compiled = list(nlp.pipe(texts))
    monkeypatch.setattr(ModuleShim, "compiled", lambda shim: None)
    in_torch = list(nlp.pipe(texts))
    assert to_conllu(compiled) == to_conllu(in_torch)
    scores = ([e.score for e in docs[2]._.enhanced_graph.edges] for docs in (compiled, in_torch))
    np.testing.assert_allclose(*scores, atol=1e-4)


def test_changed_weights_reach_a_compiled_head():
    pipeline = spacy.load("spacy_tgif")
    assert len(list(pipeline("We left. They stayed.").sents)) == 2
    shim_of(pipeline.get_pipe("tgif_senter").model).module.output.bias.data -= 1000
    assert len(list(pipeline("We left. They stayed.").sents)) == 1


@pytest.mark.parametrize("threads", [1, 3])
def test_reading_ahead_keeps_order_and_results(nlp, monkeypatch, threads):
    texts = [f"Goat {number} ate" + " and slept" * number for number in range(9)]
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    assert to_conllu(nlp.pipe(texts, batch_size=2)) == to_conllu(map(nlp, texts))
    assert gc.isenabled()


def test_reading_ahead_yields_the_batch_before_a_failure(nlp):
    docs = nlp.pipe(["One.", "Two.", "\ud800"], batch_size=2)
    assert [next(docs).text, next(docs).text] == ["One.", "Two."]
    with pytest.raises(InputError, match="lone surrogate"):
        next(docs)


def test_a_narrowed_encoder_is_refitted_and_loads(nlp, tmp_path):
    pipeline = spacy.load("spacy_tgif")
    shim = shim_of(pipeline.get_pipe("transformer").model)
    words = [[word.form for word in each.words] for each in read_sentences(TRAIN)]
    with pytest.raises(InputError, match="cannot narrow this bert encoder to 9000 units"):
        narrow(shim, words, 9000)
    narrow(shim, words, 400)
    pipeline.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    module = shim_of(loaded.get_pipe("transformer").model).module
    assert {each.output.dense.in_features for each in module.pretrained.encoder.layer} == {400}
    # Four hundred units can do the work of all for so few words, but only once refitted.
    assert torch.cosine_similarity(vectors(loaded, words[:1]), vectors(nlp, words[:1])).min() > 0.9


@pytest.mark.slow
def test_telemetry_is_off_before_the_runtime_is_imported():
    program = """
import os, sys
def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
import spacy
spacy.load("spacy_tgif")
"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment).split() == [
        b"1"
    ]
