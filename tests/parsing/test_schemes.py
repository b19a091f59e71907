from copy import deepcopy

import pytest
from helpers import TRAIN, sentence

from spacy_tgif.evaluation.metrics import evaluate
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.spanning_tree import spanning_tree
from spacy_tgif.parsing.tree_graph import LabelledEdge, decode_graph, encode_graph
from spacy_tgif.segmentation.expansion import Expander
from spacy_tgif.ud.labels import split_label
from spacy_tgif.ud.reader import read_sentences


def there_and_back(gold, lexicaliser):
    edges = [
        LabelledEdge(*ends, label) for ends, label in encode_graph(gold, lexicaliser).labels.items()
    ]
    decoded = deepcopy(gold)
    decode_graph(decoded, edges, lexicaliser)
    return decoded


def graph_of(parsed):
    return [(node.id, node.form, node.deps) for node in parsed.nodes]


def test_the_demo_graphs_survive_encoding():
    gold = list(read_sentences(TRAIN))
    lexicaliser = Lexicaliser.learn(gold)
    assert [graph_of(there_and_back(s, lexicaliser)) for s in gold] == [graph_of(s) for s in gold]


@pytest.mark.parametrize("name", ["current/*/en_ewt-ud-dev", "iwpt/*/ta_ttb-ud-train"])
def test_real_graphs_survive_encoding(treebanks, name):
    gold = list(read_sentences(next(treebanks.glob(name + ".conllu"))))
    lexicaliser = Lexicaliser.learn(gold)
    assert evaluate(gold, [there_and_back(s, lexicaliser) for s in gold])["ELAS"].f1 > 0.999


@pytest.mark.parametrize(
    "spec",
    [
        pytest.param("Ada 2 nsubj 2:nsubj|2:obj; washed 0 root", id="two-relations"),
        pytest.param(
            "Al 2 nsubj; ate 0 root; figs 2 obj; Bo 2 conj 4.1:nsubj; ~ate _ _ 2:conj;"
            "nuts 4 orphan 4.1:obj; Cy 2 conj 6.1:nsubj; ~ate _ _ 2:conj; rice 6 orphan 6.1:obj",
            id="two-gaps",
        ),
        pytest.param(
            "said 0 root; ate 1 ccomp; Bo 2 conj 3.1:nsubj; ~ate _ _ 1:ccomp|2:conj;"
            "nuts 3 orphan 3.1:obj",
            id="gap-with-two-heads",
        ),
    ],
)
def test_unusual_graphs_survive_encoding(spec):
    assert graph_of(there_and_back(sentence(spec), Lexicaliser())) == graph_of(sentence(spec))


@pytest.mark.parametrize(
    ("spec", "word", "labels"),
    [
        ("ran 0 root; because 4 case; of 2 fixed; rain 1 obl 1:obl:because_of", 4, ["obl:[case]"]),
        (
            "ran 0 root; in 3 case; mud 1 obl 1:obl:in; or 5 cc; snow 3 conj 1:obl:in|3:conj:or",
            5,
            ["obl:[case]", "conj:[cc]"],
        ),
        ("a 0 root; b 1 conj 1:conj:and; and 4 cc; c 1 conj 1:conj:and", 2, ["conj:[cc]"]),
        ("šel 0 root; na 3 case; hrad 1 obl 1:obl:arg:na:acc", 3, ["obl:arg:[case]:acc"]),
        ("ran 0 root; home 1 obl 1:obl:to", 2, ["obl:to"]),
    ],
)
def test_cues_become_placeholders(spec, word, labels):
    template = Lexicaliser().delexicalise(sentence(spec))
    assert [dep.label for dep in template.words[word - 1].deps] == labels


@pytest.mark.parametrize(
    ("cue", "attested_only", "label"),
    [
        ("W", True, "obl:with"),
        ("amid", False, "obl:amid"),
        ("amid", True, "obl"),
        ("|", False, "obl"),
        ("'s", False, "obl"),
    ],
)
def test_only_usable_cues_enter_labels(cue, attested_only, label):
    parsed = sentence(f"ran 0 root; {cue} 3 case; dogs 1 obl 1:obl:[case]")
    Lexicaliser({"w": "with"}, {"obl:with"}).relexicalise(parsed, attested_only=attested_only)
    assert parsed.words[2].deps[0].label == label


def test_spanning_tree_takes_the_only_then_the_basic_then_the_highest_head():
    graph = [set(), {0}, {1}, {1, 2}, {1, 2}, {4}]
    assert spanning_tree(graph, basic=[0, 0, 1, 2, 3, 1]) == [0, 0, 1, 2, 1, 4]


def test_spanning_tree_escapes_a_cycle():
    assert spanning_tree([set(), {0}, {3}, {1, 2}], basic=[0, 0, 1, 2]) == [0, 0, 3, 1]


EXPANSIONS = [
    ("Ada's", ["Ada", "'s"]),
    ("cat's", ["cat", "'s"]),
    ("don't", ["do", "n't"]),
    ("isn't", ["is", "n't"]),
    ("du", ["de", "le"]),
    ("walbab", ["wal", "bab"]),
    ("walkursi", ["wal", "kursi"]),
    ("mannilum", ["mannil", "-um"]),
    ("kaattilum", ["kaattil", "-um"]),
]


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("DON’T", "DO N’T"),
        ("McKay's", "McKay 's"),
        ("İpek's", "İpek 's"),
        ("mustn't", "must n't"),
        ("Du", "De le"),
        ("DU", "DE LE"),
        ("walqalam", "wal qalam"),
        ("Naattilum", "Naattil -um"),
        ("goat", "goat"),
        ("n't", "n't"),
    ],
)
def test_expansion_by_lexicon_and_rules_keeps_case(token, words):
    assert Expander.learn(EXPANSIONS).expand(token) == tuple(words.split())


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("obl:in", ("obl", None, "in")),
        ("obl:agent", ("obl", "agent", None)),
        ("nsubj:xsubj", ("nsubj", "xsubj", None)),
        ("acl:relcl:to", ("acl", "relcl", "to")),
        ("obl:arg:na:acc", ("obl", "arg", "na:acc")),
        ("punct", ("punct", None, None)),
        ("nmod:flat", ("nmod", "flat", None)),
        ("obl:float", ("obl", "float", None)),
        ("obl:with", ("obl", None, "with")),
        ("nmod:gen", ("nmod", None, "gen")),
        ("nmod:pred", ("nmod", "pred", None)),
        ("nmod:pred:ins", ("nmod", None, "pred:ins")),
        ("obl:pred:ins", ("obl", None, "pred:ins")),
    ],
)
def test_label_parts(label, parts):
    assert split_label(label) == parts
