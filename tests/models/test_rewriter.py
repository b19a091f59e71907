"""The sequence-to-sequence model, and the lemmatizer and the expander that use it."""

import random
from unittest import mock

import pytest
import spacy
import torch
from helpers import DATA, TRAIN, assert_sound, rows, sentence, train, untrained
from spacy.tokens import Doc

from spacy_tgif import read_conllu, to_conllu
from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.doc.stages import token_doc
from spacy_tgif.doc.words import TokenSpan
from spacy_tgif.models.rewriter import build_rewriter, learn_rewriting
from spacy_tgif.models.shim import shim_of
from spacy_tgif.models.torch.symbols import END, Source
from spacy_tgif.training.data.corpus import Paragraphs
from spacy_tgif.training.optimizer import create_optimizer


def made_up(count):
    """Nouns lose an "s" and their capital; verbs trade it for "en"."""
    stems = ["".join(random.choices("abdikmost", k=random.randint(2, 6))) for _ in range(count)]
    nouns = {Source(stem.capitalize() + "s", ("NOUN",)): stem for stem in stems}
    return nouns | {Source(stem + "s", ("VERB",)): stem + "en" for stem in stems}


def initialized(targets):
    model = build_rewriter(24, 32, 0.2)
    return model.initialize(X=list(targets), Y=list(targets.values()))


@pytest.fixture(scope="module")
def rewriter():
    spacy.util.fix_random_seed(0)
    model, optimizer = initialized(made_up(200)), create_optimizer(0.01, 150, 0.1, 0.9, 0.98, 0.0)
    for _ in range(150):
        learn_rewriting(model, made_up(16))
        model.finish_update(optimizer)
        optimizer.step_schedules()
    return model


def test_it_rewrites_new_words_by_their_tags(rewriter):
    new = made_up(50)
    outputs = rewriter.predict(list(new))
    assert sum(map(str.__eq__, new.values(), outputs)) > 0.95 * len(new)
    assert outputs == [rewriter.predict([source])[0] for source in new]


def test_it_copies_characters_that_it_never_saw(rewriter):
    sources = [Source("Moжats", ("NOUN", "Unseen=Yes")), Source("ba猫dóts", ("VERB",))]
    assert rewriter.predict(sources) == ["moжat", "ba猫dóten"]


@pytest.mark.parametrize("seed", range(5))
def test_any_weights_give_known_characters_or_a_failure(seed):
    torch.manual_seed(seed)
    model = initialized({Source("ab", ("TAG",)): "a b"})
    shim_of(model).module.generation.bias.data[END] += seed / 2
    texts = ["a", "Ωb", "İ", "🙂🙂", "ab ab"]
    for text, output in zip(
        texts, model.predict([Source(t, ("TAG",)) for t in texts]), strict=True
    ):
        assert output is None or (output.strip() and set(output) <= {*"ab ", *text, *text.lower()})


@pytest.fixture
def lemmatizing():
    nlp = spacy.blank("xx")
    nlp.add_pipe("tgif_lemmatizer")
    nlp.initialize(lambda: list(Paragraphs(str(TRAIN), "tags")(nlp)))
    return nlp


@pytest.mark.parametrize("push", [-1000, 1000], ids=["never ends", "is empty"])
def test_on_failure_the_form_stands(lemmatizing, push):
    shim_of(lemmatizing.get_pipe("tgif_lemmatizer").model).module.generation.bias.data[END] = push
    words = ["Zebras", "x" * 5000, "\n"]
    doc = lemmatizing(Doc(lemmatizing.vocab, words))
    assert [token.lemma_ for token in doc] == [*words[:2], ""]


def test_the_treebanks_lemmas_come_first_and_the_models_are_cached(lemmatizing):
    model = lemmatizing.get_pipe("tgif_lemmatizer").model
    [example, *_] = Paragraphs(str(TRAIN), "tags")(lemmatizing)
    with mock.patch.object(type(model), "predict", side_effect=lambda s: ["new"] * len(s)) as asked:
        known = lemmatizing(example.predicted)
        lemmas = [lemmatizing(Doc(known.vocab, ["Zebras"]))[0].lemma_ for _ in range(2)]
    assert [t.lemma_ for t in known] == [t.lemma_ for t in example.reference]
    assert lemmas == ["new", "new"]
    assert [len(call.args[0]) for call in asked.call_args_list] == [0, 1, 0]


def test_late_lemmas_reach_the_graph_its_inner_words_and_its_empty_nodes(lemmatizing):
    gapped = sentence("Ran 0 root; Al 1 conj 2.1:nsubj; ~Ran _ _ 1:conj")
    gapped.empty_nodes[0].misc = "CopyOf=1"
    vocab = lemmatizing.vocab
    docs = [gold_doc(vocab, [gapped]), *read_conllu(DATA / "oddities.conllu", vocab)]
    component = lemmatizing.get_pipe("tgif_lemmatizer")
    component.cfg["lexicon"] = {}
    with mock.patch.object(type(component.model), "predict", side_effect=lambda s: ["z"] * len(s)):
        docs = list(lemmatizing.pipe(docs))
    assert {node.lemma for node in docs[0]._.enhanced_graph.nodes} == {"z"}
    assert {row[2] for row in rows(to_conllu(docs)) if row[0].isdigit()} == {"z"}


def test_the_expander_asks_the_model_only_when_lexicon_and_rules_miss(project):
    project.train(preset="turku", lang="en", changes=["lemmatizer.training.max_steps=2"])
    nlp = project.load()
    expander = nlp.get_pipe("tgif_mwt")
    outputs = {"zum": "zu dem", "odd": None, "one": "one"}
    tokens = token_doc(
        nlp.vocab, "Zum odd one didn't", map(TokenSpan, (0, 4, 8, 12), (3, 7, 11, 18))
    )
    with (
        mock.patch.object(expander, "_logits", return_value=[torch.ones(4).numpy()]),
        mock.patch.object(
            type(expander.model), "predict", side_effect=lambda s: [outputs[x.text] for x in s]
        ),
    ):
        doc = expander(tokens)
    assert [token._.form for token in doc] == ["Zu", "dem", "odd", "one", "did", "n't"]
    assert nlp.pipe_names[-1] == "lemmatizer"
    assert nlp.get_pipe("tgif_parser").method == "encoded-tree"
    for text in ("", " \n", "We didn't sail.\n\n Ωmega can't. "):
        assert_sound(nlp(text), text)


def test_the_expanders_model_learns_the_treebanks_splits(toy_encoder, tmp_path):
    nlp, examples = untrained("mwt-seq2seq", toy_encoder, DATA / "oddities.conllu", "tokens")
    train(nlp, examples, 40)
    nlp.get_pipe("tgif_mwt").cfg["expander"] = {}
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path, vocab=nlp.vocab).evaluate(examples)["mwt_f"] == 1
