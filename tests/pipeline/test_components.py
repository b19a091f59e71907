"""One contract for every trainable component, on the toy treebank and encoder."""

import pytest
import spacy
import torch
from helpers import DATA, DEV, LEVELS, TRAIN, assert_sound, train, untrained
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam

from spacy_tgif import InputError, read_conllu, to_conllu
from spacy_tgif.doc.words import words_of
from spacy_tgif.models.shim import shim_of
from spacy_tgif.training.assembly import assemble, store_as_int8

CONTRACTS = [
    ("tokenizer", "tgif_tokenizer", "tokens_f"),
    ("mwt", "tgif_mwt", "mwt_f"),
    ("parser", "tgif_senter", "sents_f"),
    ("parser", "tagger", "tag_acc"),
    ("parser", "morphologizer", "morph_acc"),
    ("parser", "tgif_parser", "elas"),
]


SMALL_SRU = {"components.tgif_tokenizer.model.encoder.layers": 1}
SMALL_SCORERS = {
    "components.tgif_parser.model.arc_size": 48,
    "components.tgif_parser.model.label_size": 24,
    "components.tgif_parser.model.dropout": 0.0,
}
VARIANTS = [
    ("tokenizer-sru", "text", SMALL_SRU, ["tokens_f"]),
    ("mwt-transformer", "tokens", {}, ["mwt_f"]),
    ("paper/mwt", "tokens", {}, ["sents_f", "mwt_f"]),
    ("paper/parser", "sentences", SMALL_SCORERS, ["elas", "pos_acc"]),
    ("parser", "words", {"components.tgif_parser.graph_only": True}, ["elas"]),
    ("parser", "words", {"components.tgif_parser.method": "encoded-tree"}, ["elas", "las"]),
    ("parser", "words", {"components.tgif_parser.method": "tagging"}, ["elas", "las"]),
    ("mwt-seq2seq", "tokens", {}, ["mwt_f"]),
]


@pytest.fixture(scope="module")
def stages(toy_encoder, tmp_path_factory):
    trained = {}
    for stage in LEVELS:
        nlp, examples = untrained(stage, toy_encoder)
        train(nlp, examples, 120 if stage == "parser" else 40)
        path = tmp_path_factory.mktemp(stage)
        nlp.to_disk(path)
        trained[stage] = (nlp, examples, path)
    return trained


@pytest.fixture(scope="module")
def assembled(stages):
    return assemble([path for _, _, path in stages.values()], "en")


def outcome(doc):
    tokens = [(t.text, t._.form, t.is_sent_start, t.tag_, t.lemma_, str(t.morph)) for t in doc]
    return tokens, to_conllu(doc) if doc.has_annotation("DEP") else None


@pytest.mark.parametrize(("stage", "name", "metric"), CONTRACTS)
def test_overfits(stages, stage, name, metric):
    nlp, examples, _ = stages[stage]
    assert nlp.evaluate(examples, per_component=True)[name][metric] > 0.97


@pytest.mark.parametrize(("stage", "level", "settings", "metrics"), VARIANTS)
def test_variants_overfit_and_survive_saving(
    toy_encoder, tmp_path, stage, level, settings, metrics
):
    nlp, examples = untrained(stage, toy_encoder, DEV, level, settings)
    train(nlp, examples, 80)
    nlp.to_disk(tmp_path)
    scores = spacy.load(tmp_path, vocab=nlp.vocab).evaluate(examples)
    assert min(scores[metric] for metric in metrics) > 0.97


@pytest.mark.parametrize("stage", LEVELS)
def test_same_result_batched_alone_and_reloaded(stages, stage):
    nlp, examples, path = stages[stage]
    docs = list(nlp.pipe(example.predicted.copy() for example in examples))
    assert [doc.text for doc in docs] == [example.reference.text for example in examples]
    for pipeline in (nlp, spacy.load(path, vocab=nlp.vocab)):
        alone = [pipeline(example.predicted.copy()) for example in examples]
        assert list(map(outcome, alone)) == list(map(outcome, docs))


@pytest.mark.parametrize(("stage", "name"), [contract[:2] for contract in CONTRACTS])
def test_gradients_reach_the_encoder(toy_encoder, stage, name):
    nlp, examples = untrained(stage, toy_encoder)
    train(nlp, examples, 1)  # Output layers start at zero, and pass nothing down until they move.
    for other in {"tgif_senter", "tagger", "morphologizer", "tgif_parser"} - {name}:
        if other in nlp.pipe_names:
            nlp.remove_pipe(other)
    losses = nlp.update(examples, sgd=False)
    model = (
        nlp.get_pipe("transformer").model
        if stage == "parser"
        else nlp.get_pipe(name).model.layers[0]
    )
    weights = [weight for weight in shim_of(model).module.parameters() if weight.requires_grad]
    assert losses[name] > 0
    assert all(weight.grad is not None for weight in weights)
    assert sum(bool(weight.grad.any()) for weight in weights) > 0.9 * len(weights)


def test_encoder_gradients_equal_plain_torch(toy_encoder):
    nlp, examples = untrained("parser", toy_encoder)
    model, doc = nlp.get_pipe("transformer").model, examples[0].predicted
    module = shim_of(model).module
    gradient = torch.randn(len(doc), module.width)
    torch.manual_seed(1)
    model.begin_update([doc])[1]([gradient.numpy()])
    through_thinc = {n: w.grad.clone() for n, w in module.named_parameters() if w.requires_grad}
    module.zero_grad()
    torch.manual_seed(1)
    (module([words_of(doc).forms]) * gradient).sum().backward()
    assert through_thinc["mix.logits"].all()
    for name, expected in through_thinc.items():
        torch.testing.assert_close(module.get_parameter(name).grad, expected)


def test_a_stored_stage_with_edit_trees_opens_and_assembles(toy_encoder, tmp_path):
    nlp, examples = untrained("parser", toy_encoder)
    model = dict(nlp.config["components"]["tagger"]["model"])
    config = {"model": model, "min_tree_freq": 1}
    nlp.add_pipe("trainable_lemmatizer", "lemmatizer", before="tgif_parser", config=config)
    nlp.initialize(lambda: examples)
    train(nlp, examples, 30)
    nlp.to_disk(tmp_path)
    for opened in (spacy.load(tmp_path), assemble([tmp_path], "en")):
        gold = examples[0].reference
        doc = opened(Doc(opened.vocab, [token.text for token in gold]))
        assert any(a.lemma_ == b.lemma_ != a.lower_ for a, b in zip(doc, gold, strict=True))


def test_assembled_pipeline_parses_its_training_text(assembled, stages):
    gold = stages["parser"][1][0].reference
    doc = assembled(gold.text)
    assert doc._.enhanced_graph == gold._.enhanced_graph
    assert [t.tag_ for t in doc] == [t.tag_ for t in gold]
    assert [doc.text for doc in assembled.pipe(["", " ", "We left."])] == ["", " ", "We left."]


def test_int8_storage_is_small_and_parses_alike(stages, tmp_path):
    nlp = assemble([path for _, _, path in stages.values()], "mt")
    text, size = next(read_conllu(TRAIN, nlp.vocab)).text, len(nlp.to_bytes())
    store_as_int8(nlp)
    nlp.to_disk(tmp_path)
    assert len(nlp.to_bytes()) < 0.4 * size
    assert to_conllu(spacy.load(tmp_path)(text)) == to_conllu(nlp(text))


def test_compress_keeps_the_parses_and_reports(assembled, cli, tmp_path):
    assembled.to_disk(tmp_path / "big")
    arguments = ("compress", tmp_path / "big", tmp_path / "small", "--gold", DEV)
    status, report, _ = cli(*arguments, "--vocabulary", DEV, "--pieces", 1000)
    figures = {line[:10].strip(): line[10:].split() for line in report.splitlines()}
    assert status == 0
    assert float(figures["Size, MB"][1]) < 0.5 * float(figures["Size, MB"][0])
    assert float(figures["ELAS"][1]) == pytest.approx(float(figures["ELAS"][0]), abs=5)
    small = spacy.load(tmp_path / "small")
    assert small.get_pipe_config("transformer")["model"]["runtime"] == "onnx"
    shims = [shim_of(each.get_pipe("transformer").model) for each in (small, assembled)]
    assert shims[0].cfg["config"]["vocab_size"] < shims[1].cfg["config"]["vocab_size"]
    words = [[token.text for token in doc] for doc in read_conllu(DEV, small.vocab)]
    torch.testing.assert_close(*(s.run(words, is_train=False) for s in shims), atol=0.15, rtol=0)
    assert "already exists" in cli(*arguments)[2]
    assert cli(*arguments, "--overwrite")[0] == 0


def test_a_newer_pipeline_format_is_refused_by_name(assembled, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("spacy_tgif.models.shim.FORMAT_VERSION", 99)
        assembled.to_disk(tmp_path)
    with pytest.raises(InputError, match=r"format 99.*upgrade"):
        spacy.load(tmp_path)


def test_words_that_share_a_token_and_tokens_with_spaces(toy_encoder, tmp_path):
    for stage in LEVELS:
        nlp, examples = untrained(stage, toy_encoder, DATA / "oddities.conllu")
        train(nlp, examples, 40)
        nlp.to_disk(tmp_path / stage)
    text = "Vou à praia do 10\xa0000."
    doc = assemble([tmp_path / stage for stage in LEVELS], "pt")(text)
    assert_sound(doc, text)
    assert [node.form for node in doc._.enhanced_graph.nodes] == [
        "Vou",
        "a",
        "a",
        "praia",
        "de",
        "o",
        "10 000",
        ".",
    ]
    assert "3\ta\to\tDET\t" in to_conllu(doc)


def test_the_morphologizer_keeps_given_values_unless_it_overwrites(nlp, monkeypatch):
    def parts_of_speech():
        doc = spacy.tokens.Doc(nlp.vocab, ["The", "dog", "slept"], pos=["", "X", ""])
        return [token.pos_ for token in nlp(doc)]

    assert parts_of_speech() == ["DET", "NOUN", "VERB"]
    monkeypatch.setitem(nlp.get_pipe("morphologizer").cfg, "overwrite", value=False)
    assert parts_of_speech() == ["DET", "X", "VERB"]


def test_spacys_usual_loop_trains_further():
    """With a stock optimizer, and with tokens from make_doc, which may be wrong."""
    pipeline = spacy.load("spacy_tgif")
    gold = list(read_conllu(TRAIN, pipeline.vocab))[:6]
    examples = [Example(pipeline.make_doc(doc.text), doc) for doc in gold]
    examples.append(Example(spacy.tokens.Doc(pipeline.vocab, [gold[0].text], [False]), gold[0]))
    optimizer = Adam(0.0001)
    losses = [pipeline.update(examples[:6], sgd=optimizer) for _ in range(4)]
    assert losses[-1]["morphologizer"] < losses[0]["morphologizer"]
    assert pipeline.update(examples[6:], sgd=optimizer)["tgif_parser"] == 0
