import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from spacy_tgif import InputError, to_conllu

TEXTS = [
    "Ada's goats wanted to eat.",
    "",
    "We left. They didn't.\n\nIt rained in Oslo and Bergen.",
    " \n",
    "The pilot who wrote the letter " + "and the map, " * 60 + "left.",
]


@pytest.fixture(scope="module")
def alone(nlp):
    return [to_conllu(nlp(text)) for text in TEXTS]


def test_pipe_with_contexts_and_empty_texts(nlp, alone):
    results = nlp.pipe(zip(TEXTS, range(5), strict=True), as_tuples=True)
    assert [(number, to_conllu(doc)) for doc, number in results] == list(enumerate(alone))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes_after_an_earlier_call(nlp, alone, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} on this platform")
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    torch.set_num_threads(2)  # A fork hangs if it inherits a pool of threads that has run.
    try:
        torch.ones(500, 500).tanh()
        assert [to_conllu(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == alone
    finally:
        torch.set_num_threads(1)


def test_threads_share_one_pipeline(nlp, alone):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: to_conllu(nlp(text)), TEXTS * 4)) == alone * 4


def test_a_pickled_pipeline(nlp, alone):
    assert [to_conllu(doc) for doc in pickle.loads(pickle.dumps(nlp)).pipe(TEXTS)] == alone


@pytest.mark.filterwarnings("error")
def test_joined_docs_keep_their_graphs(nlp):
    docs = list(nlp.pipe(TEXTS))
    assert to_conllu(Doc.from_docs(docs)) == to_conllu(docs)


@pytest.mark.parametrize(
    ("disabled", "message"),
    [("transformer", "output of 'transformer'"), ("tgif_senter", "enable tgif_senter")],
)
def test_disabling_a_needed_component_is_an_error(nlp, disabled, message):
    with pytest.raises(InputError, match=message):
        nlp(TEXTS[0], disable=[disabled])


def test_disabling_the_parser_leaves_tags(nlp):
    doc = nlp(TEXTS[0], disable=["tgif_parser"])
    assert doc[2].lemma_ == "goat"
    with pytest.raises(InputError, match="tgif_parser"):
        _ = doc._.enhanced_graph


def test_memory_zones_leave_nothing_behind(nlp):
    sizes = []
    for number in range(4):
        with nlp.memory_zone():
            doc = nlp(f"The zork{'a' * number}s weren't quux{number}ing on\n\n{number} Frobs.")
            assert "\troot\t" in to_conllu(doc)
        sizes.append((len(list(nlp.vocab)), len(nlp.vocab.strings)))
    assert len(set(sizes[1:])) == 1
    assert str(nlp("The zorks weren't here.")[1].morph) == "Number=Plur"


@pytest.mark.filterwarnings("error")
def test_loading_needs_no_pickle_and_no_network(monkeypatch, alone):
    def refuse(*args, **kwargs):
        raise AssertionError("loading must not call this")

    for name in (
        "pickle.load",
        "pickle.loads",
        "srsly.pickle_loads",
        "torch.load",
        "socket.socket.connect",
    ):
        monkeypatch.setattr(name, refuse)
    assert to_conllu(spacy.load("spacy_tgif")(TEXTS[0])) == alone[0]


def test_rules_and_merged_entities():
    nlp = spacy.load("spacy_tgif")
    text = "We can't visit St. John's Wood."
    graph = nlp(text)._.enhanced_graph
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "St. John's Wood"}])
    nlp.add_pipe("merge_entities")
    matcher = PhraseMatcher(nlp.vocab)
    matcher.add("negated", [nlp.make_doc("can't")])
    doc = nlp(text)
    assert [span.text for span in matcher(doc, as_spans=True)] == ["can't"]
    assert (doc[4].text, doc[4].ent_type_) == ("St. John's Wood", "GPE")
    assert doc._.enhanced_graph == graph
    assert doc._.enhanced_graph.incoming(doc[4], "obj")[0].head.token == doc[3]


def test_loading_and_parsing_leave_the_random_state_alone():
    state = torch.get_rng_state()
    spacy.load("spacy_tgif")(TEXTS[0])
    assert torch.equal(torch.get_rng_state(), state)
