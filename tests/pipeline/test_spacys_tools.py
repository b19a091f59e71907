"""spaCy's own commands, training data and components, with our pipelines and configs."""

import json
from contextlib import suppress

import numpy as np
import pytest
import spacy
from helpers import DEV, ROOT, TRAIN, train, untrained
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import load_config

import spacy_tgif
from spacy_tgif import InputError, read_conllu, to_conllu
from spacy_tgif.doc.conversion import gold_doc, sentences_of
from spacy_tgif.models.shim import shim_of
from spacy_tgif.pipeline.gold import gold_token_spans

CONFIGS = sorted(path for path in ROOT.glob("configs/**/*.cfg") if path.parent.name != "presets")
NER = ROOT / "configs" / "ner.cfg"
# Whitespace Tokens put the Tokens out of step with the words.
ENTITIES = {
    "Ada didn't sleep in Oslo.": ["Ada", "Oslo"],
    "We  met\n\nBob in Bergen.": ["Bob", "Bergen"],
    " \n In Paris,  Eve left.": ["Eve", "Paris"],
}


def entity_docs():
    """Gold as spaCy's guide makes it, with spaCy's tokenizer."""
    for doc in spacy.blank("en").pipe(ENTITIES):
        names = zip(ENTITIES[doc.text], ("PERSON", "GPE"), strict=True)
        places = ((doc.text.index(name), len(name), label) for name, label in names)
        doc.ents = [doc.char_span(start, start + size, label) for start, size, label in places]
        yield doc


def without_user_data(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))


def without_deps(doc):
    sentences = list(sentences_of(doc))
    for sentence in sentences:
        sentence.empty_nodes = []
        for word in sentence.words:
            word.deps = []
    return gold_doc(doc.vocab, sentences)


def examples_of(nlp, docs):
    return [Example(nlp.make_doc(doc.text), doc) for doc in docs]


@pytest.fixture
def entities(tmp_path):
    DocBin(docs=entity_docs()).to_disk(tmp_path / "entities.spacy")
    return tmp_path / "entities.spacy"


@pytest.mark.parametrize("strip", [without_user_data, without_deps])
def test_each_score_counts_the_gold_that_has_its_annotation(nlp, strip):
    gold = list(read_conllu(TRAIN, nlp.vocab))
    whole = nlp.evaluate(examples_of(nlp, gold))
    trees = nlp.evaluate(examples_of(nlp, map(strip, gold)))
    assert (trees["elas"], trees["eulas"]) == (None, None)
    for name in ("las", "dep_las", "tokens_f", "words_f"):
        assert trees[name] == whole[name] > 0.8
    mixed = nlp.evaluate(examples_of(nlp, [*gold, *map(strip, gold), *entity_docs()]))
    assert [mixed["elas"], mixed["las"]] == pytest.approx([whole["elas"], whole["las"]])


def test_spacy_evaluate_prints_what_the_gold_allows(nlp, entities, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(spacy_tgif, "load", lambda **_: nlp)
    DocBin(docs=read_conllu(DEV, nlp.vocab), store_user_data=True).to_disk(tmp_path / "ud.spacy")
    scores = evaluate("spacy_tgif", tmp_path / "ud.spacy", silent=False)
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["LAS", f"{scores['dep_las'] * 100:.2f}"] in lines
    assert [f"{scores['elas'] * 100:.2f}"] == [line[-1] for line in lines if "ELAS" in line]
    scores = evaluate("spacy_tgif", entities)
    assert [scores[name] for name in ("elas", "las", "dep_las")] == [None] * 3


@pytest.mark.parametrize("method", ["tree-graph", "encoded-tree", "tagging"])
@pytest.mark.parametrize("strip", [without_user_data, without_deps])
def test_gold_without_graphs_teaches_only_the_tree(toy_encoder, method, strip):
    settings = {"components.tgif_parser.method": method}
    nlp, examples = untrained("parser", toy_encoder, DEV, settings=settings)
    nlp.update([Example(each.predicted, strip(each.reference)) for each in examples], sgd=False)
    weights = shim_of(nlp.get_pipe("tgif_parser").model).module.named_parameters()
    taught = [name for name, each in weights if each.grad is not None and each.grad.any()]
    assert any("basic" in name for name in taught)
    assert not [name for name in taught if "enhanced" in name or "extra" in name or "tree" in name]


def test_gold_of_entities_alone_teaches_no_tags_or_edges():
    nlp = spacy.load("spacy_tgif")
    examples = examples_of(nlp, [*entity_docs(), nlp.make_doc("")])
    losses = nlp.update(examples, sgd=False)
    assert {losses[name] for name in ("transformer", "tagger", "tgif_parser")} == {0.0}
    assert gold_token_spans(examples[0])[1] == (4, 10, ("did", "n't"))


def test_spacy_train_adds_entities_and_leaves_the_graphs(nlp, entities, tmp_path):
    settings = {"paths.train": str(entities), "paths.dev": str(entities)}
    settings |= {"training.max_steps": 40, "training.eval_frequency": 40}
    spacy_train(NER, tmp_path, overrides=settings)
    trained = spacy.load(tmp_path / "model-best")
    for doc in trained.pipe([*ENTITIES, " ", ""]):
        assert {entity.text for entity in doc.ents} == set(ENTITIES.get(doc.text, ()))
        assert to_conllu(doc) == to_conllu(nlp(doc.text))
    with pytest.raises(InputError, match="output of 'transformer'"):
        trained.get_pipe("ner")(trained.make_doc("Ada left."))


def test_a_stock_component_gets_a_row_for_each_token_and_trains_the_encoder(toy_encoder):
    nlp, _ = untrained("parser", toy_encoder, DEV)
    model = load_config(NER)["components"]["ner"]["model"]
    ner = nlp.add_pipe("ner", before="tgif_cleaner", config={"model": model})
    examples = examples_of(nlp, entity_docs())
    ner.initialize(lambda: examples, nlp=nlp)
    doc = nlp.get_pipe("transformer")(nlp.make_doc("a  b"))
    [listener] = (layer for layer in ner.model.walk() if layer.name == "word_listener")
    words = doc._.trf_data.model_output.last_hidden_state[0]
    np.testing.assert_array_equal(listener.predict([doc])[0], words[[0, 1, 1]])
    losses = [nlp.update(examples)["transformer"] for _ in range(2)]
    assert losses[1] > 0  # At first the recognizer's last layer is zero.


def test_our_heads_learn_over_spacys_own_encoder():
    encoder = {"@architectures": "spacy.HashEmbedCNN.v2", "width": 48, "depth": 2}
    encoder |= {"embed_size": 500, "window_size": 1, "maxout_pieces": 2}
    encoder |= {"subword_features": True, "pretrained_vectors": None}
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    for name in ("tgif_senter", "tgif_parser"):
        nlp.add_pipe(name, config={"model": {"encoder": encoder}})
    examples = [
        Example(Doc(nlp.vocab, ["\n", *(token.text for token in doc)]), doc)
        for doc in read_conllu(DEV, nlp.vocab)
    ]
    nlp.initialize(lambda: examples)
    train(nlp, examples, 50)
    assert nlp.evaluate(examples)["elas"] > 0.95


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_debug_config_accepts_each_config(path, capsys):
    debug_config(path, overrides={"paths.train": "train", "paths.dev": "dev"})
    assert "Config is valid" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore:.*keeps its weights", "ignore::RuntimeWarning:spacy")
@pytest.mark.parametrize("stage", ["tokenizer", "mwt", "parser", "continue", "ner"])
def test_debug_data_reads_each_kind_of_corpus(stage, toy_encoder, entities, capsys):
    corpus = str(entities if stage == "ner" else DEV)
    settings = {"paths.train": corpus, "paths.dev": corpus}
    settings |= {"paths.encoder": str(toy_encoder)} if stage == "parser" else {}
    with suppress(SystemExit):  # It may find fault with so few examples.
        debug_data(ROOT / "configs" / f"{stage}.cfg", config_overrides=settings, silent=False)
    assert "Summary" in capsys.readouterr().out


def test_spacy_info_describes_the_package(nlp):
    info = spacy.info("spacy_tgif")
    assert info["version"] == spacy_tgif.__version__
    assert (info["lang"], info["spacy_version"]) == (nlp.lang, nlp.meta["spacy_version"])


@pytest.mark.parametrize("text", ["Ada didn't sleep, and Bob won't.\n\nGo!", "Go!", ""])
def test_graphs_survive_json(nlp, text):
    doc = nlp(text)
    data = json.loads(json.dumps(doc.to_json(underscore=["tgif_data"])))
    restored = Doc(spacy.blank("en").vocab).from_json(data)
    assert restored.user_data == doc.user_data
    assert to_conllu(restored) == to_conllu(doc)


def test_json_without_the_graph_is_named_as_the_cause(nlp):
    doc = Doc(nlp.vocab).from_json(nlp("Go!").to_json())
    with pytest.raises(InputError, match=r'to_json without underscore=\["tgif_data"\]'):
        _ = doc._.enhanced_graph
