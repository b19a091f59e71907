"""What an epoch of training reads."""

import random
from collections import Counter

import pytest
import spacy
import torch
from helpers import DEV, TRAIN, untrained

from spacy_tgif import InputError
from spacy_tgif.models.encoder import CONVENTION
from spacy_tgif.models.shim import shim_of
from spacy_tgif.training.callbacks import create_initialize_on_treebank
from spacy_tgif.training.data.batching import create_batcher
from spacy_tgif.training.data.corpus import Passages
from spacy_tgif.training.data.joining import join_treebanks
from spacy_tgif.training.settings import read_settings

NLP = spacy.blank("xx")


def passages(path=TRAIN, **settings):
    random.seed(0)
    return Passages(str(path), "words", 3, 100, 0.0, **settings)


@pytest.fixture
def two_languages(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/aa_big-ud-train.conllu").write_text(TRAIN.read_text() * 18)
    (tmp_path / "data/bb_small-ud-train.conllu").write_text(TRAIN.read_text() * 2)
    return tmp_path / "data"


def test_passages_are_cut_afresh_and_mixed_with_silver():
    corpus = passages(silver=str(DEV), silver_ratio=2.0)
    epochs = [list(corpus.gold(NLP)) for _ in range(5)]
    [words] = {sum(map(len, epoch)) for epoch in epochs}
    assert len({frozenset(example.text for example in epoch) for epoch in epochs}) > 1
    examples = list(corpus(NLP))
    assert 3 * words <= sum(map(len, examples)) < 3 * words + 40
    assert sum(len(each) for each in examples if each.reference[0].lemma) == words
    batches = list(create_batcher(100)(examples))
    assert sorted(id(example) for batch in batches for example in batch) == sorted(
        map(id, examples)
    )


@pytest.mark.parametrize("is_joined", [False, True], ids=["a folder", "a run's corpus"])
def test_small_languages_are_sampled_up(two_languages, tmp_path, is_joined):
    join_treebanks(read_settings(treebank=str(two_languages), lang="mul"), tmp_path)
    path = tmp_path / "corpus/train.conllu" if is_joined else two_languages
    corpus, words = passages(path, language_power=0.5, other_conventions=["bb_"]), Counter()
    for example in corpus(NLP):
        words[example.predicted.user_data.get(CONVENTION)] += len(example)
    assert words[1] / words.total() == pytest.approx(0.25, abs=0.02)
    assert words.total() == pytest.approx(sum(map(len, corpus.gold(NLP))), rel=0.03)


def test_a_share_of_the_passages_is_recased(two_languages):
    texts = [each.text for each in passages(two_languages, recasing={"upper": 0.3})(NLP)]
    assert sum(map(str.isupper, texts)) / len(texts) == pytest.approx(0.3, abs=0.08)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"language_power": 0.5}, "the corpus has one language"),
        ({"other_conventions": ["sv_"]}, "no file's name in .* starts with 'sv_'"),
        ({"recasing": {"camel": 0.1}}, "give shares of upper, lower, title"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        passages(**settings)(NLP)


def test_a_convention_changes_only_its_own_words_and_only_in_training(toy_encoder):
    nlp, examples = untrained("parser", toy_encoder)
    nlp.config["corpora"]["train"]["other_conventions"] = ["en_demo"]
    create_initialize_on_treebank()(nlp)
    model = nlp.get_pipe("transformer").model
    encoder, words = shim_of(model).module, [["We", "left"], ["They", "ate", "hay"]]
    encoder.conventions.data.normal_()
    plain, marked = encoder(words), encoder(words, [0, 1])
    torch.testing.assert_close(marked[:2], plain[:2])
    assert not torch.allclose(marked[2:], plain[2:], atol=0.1)
    doc = examples[0].predicted
    before = model.predict([doc]).doc_data[0].tensors[0]
    doc.user_data[CONVENTION] = 1
    assert (model.predict([doc]).doc_data[0].tensors[0] == before).all()
    for _ in range(2):  # At first the heads' last layers are zero.
        nlp.update(examples)
    nlp.update(examples, sgd=False)
    assert encoder.conventions.grad.any()
