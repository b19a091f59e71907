"""Each enhancement by the guidelines, alone and together, and what holds for any tree."""

from copy import deepcopy
from dataclasses import replace

import networkx
import pytest
from helpers import assert_valid, sentence
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tgif.enhancer.enhance import enhance, extend, remove_graph
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.learning import complete, learn_profile
from spacy_tgif.enhancer.profile import Profile, profile_for
from spacy_tgif.enhancer.revision import Reviser, revisable_kinds
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import ENHANCER, languages_with
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import ALL_KINDS, Kind
from spacy_tgif.ud.paths import collapse_empty_nodes
from spacy_tgif.ud.sentence import ROOT, NodeId, Row, Sentence
from spacy_tgif.ud.writer import format_sentences

WHO = "who/who/PRON/PronType=Rel"
GAPPED = (
    "Al//PROPN 2 nsubj; won/win/VERB 0 root; gold//NOUN 2 obj; and//CCONJ 5 cc; "
    "Bo//PROPN 2 conj; the//DET 7 det; silver//NOUN 5 orphan"
)
ONE_OF_EACH = {
    Kind.CASE_LABELS: (
        "left 0 root; because 4 case; of 2 fixed; rain//NOUN/Case=Gen 1 obl",
        "left obl:because_of:gen rain",
    ),
    Kind.SHARED_HEADS: ("met 0 root; Al 1 obj; , 4 punct; Bo 2 conj", "met obj Bo"),
    Kind.SHARED_DEPENDENTS: ("Al 2 nsubj; came//VERB 0 root; went//VERB 2 conj", "went nsubj Al"),
    Kind.CONTROL: ("Al 2 nsubj; told 0 root; Bo 2 obj; go//VERB 2 xcomp", "go nsubj:xsubj Bo"),
    Kind.RELATIVE_CLAUSES: (
        f"men 0 root; {WHO} 3 nsubj; ran 1 acl:relcl",
        "men ref who; ran nsubj men",
    ),
    Kind.GAPPING: (
        "Al//PROPN 2 nsubj; won//VERB 0 root; gold//NOUN 2 obj; Bo//PROPN 2 conj; "
        "tin//NOUN 4 orphan",
        "won conj won'; won' nsubj Bo; won' obj tin",
    ),
}


def added(tree):
    """The edges that the basic tree lacks. An empty node's form ends in a prime."""
    names = {ROOT: "ROOT"} | {node.id: node.form + "'" * node.id.empty for node in tree.nodes}
    return {
        f"{names[dep.head]} {dep.label} {names[node.id]}"
        for node in tree.nodes
        for dep in node.deps
        if dep[:2] != ((node.head, 0), node.deprel)
    }


def enhanced(spec, profile=None, kinds=None):
    tree = sentence(spec)
    enhance(tree, profile or Profile(), kinds)
    return tree


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_adds_its_edges_and_can_be_switched_off(kind):
    spec, edges = ONE_OF_EACH[kind]
    tree = enhanced(spec)
    assert added(tree) == set(edges.split("; "))
    assert added(enhanced(spec, kinds=ALL_KINDS - {kind})) == set()
    basic = BasicTree(tree)
    paths = enumerate(collapse_empty_nodes(tree), start=1)
    assert {
        basic.kind_of(NodeId(word), NodeId(head), path) for word, own in paths for head, path in own
    } == {"tree", kind}


@pytest.mark.parametrize(
    ("spec", "edges"),
    [
        pytest.param(
            "Al 4 nsubj; and 3 cc; Bo 1 conj; tried 0 root; go//VERB 4 xcomp",
            "Al conj:and Bo; tried nsubj Bo; go nsubj:xsubj Al; go nsubj:xsubj Bo",
            id="a coordinated controller",
        ),
        pytest.param(
            "Al 2 nsubj; ran//VERB 0 root; was 4 aux:pass; caught//VERB 2 conj",
            "caught nsubj:pass Al",
            id="a passive joined to an active verb",
        ),
        pytest.param(
            "Al 3 nsubj:pass; was 3 aux:pass; caught//VERB 0 root; fled//VERB 3 conj",
            "fled nsubj Al",
            id="an active verb joined to a passive",
        ),
        pytest.param(
            f"met 0 root; Al 1 obj; men 2 conj; {WHO} 5 nsubj; ran 3 acl:relcl",
            "met obj men; men ref who; ran nsubj men",
            id="a relative clause on a conjunct",
        ),
        pytest.param(
            f"men 0 root; {WHO} 3 nsubj; tried//VERB 1 acl:relcl; go//VERB 3 xcomp; "
            "fell//VERB 3 conj",
            "men ref who; tried nsubj men; go nsubj:xsubj men; fell nsubj men; men acl:relcl fell",
            id="an antecedent in all the places of its pronoun",
        ),
        pytest.param(
            f"men 0 root; to 3 case; {WHO} 5 obl; I 5 nsubj; spoke 1 acl:relcl",
            "men ref who; spoke obl:to men",
            id="an antecedent with its pronoun's marker",
        ),
        pytest.param(
            "town 0 root; where//ADV/PronType=Int,Rel 4 advmod; I 4 nsubj; live 1 acl:relcl",
            "town ref where; live obl town",
            id="a relative adverb",
        ),
        pytest.param(
            "question 0 root; who//PRON/PronType=Int,Rel 3 nsubj; left 1 acl",
            "",
            id="an indirect question",
        ),
        pytest.param(
            "Al 2 nsubj; came//VERB 0 root; Bo 4 nsubj; went//VERB 2 conj",
            "",
            id="a conjunct with its own subject",
        ),
        pytest.param(
            "Al 2 nsubj; vino//VERB/Person=3 0 root; fui//VERB/Person=1 2 conj",
            "",
            id="a conjunct in another person",
        ),
        pytest.param(
            "wash//VERB 0 root; dry//VERB 1 conj; cups 1 obj",
            "dry obj cups",
            id="an object after both verbs",
        ),
        pytest.param(
            "in 2 case; Rome 0 root; + 4 cc; Oslo 2 conj", "", id="a marker that is no word"
        ),
    ],
)
def test_combinations(spec, edges):
    assert added(enhanced(spec)) == set(filter(None, edges.split("; ")))


@pytest.mark.parametrize(
    ("first", "second", "shares"),
    [
        ("ran//VERB", "dog//NOUN", False),
        ("dog//NOUN/Case=Nom", "cat//NOUN/Case=Gen", False),
        ("ran//VERB/Mood=Ind|VerbForm=Fin", "go//VERB/VerbForm=Inf", False),
        ("me//PRON/Case=Acc", "Al//PROPN/Case=Nom", True),
        ("dog//NOUN", "Al//PROPN", True),
        ("ran//VERB", "tired//ADJ", True),
    ],
)
def test_caution_keeps_unlike_conjuncts_from_sharing(first, second, shares):
    spec = f"saw 0 root; {first} 1 obj; {second} 2 conj"
    tree = sentence(spec)
    enhance(tree, Profile(), {Kind.SHARED_HEADS}, cautious=True)
    assert bool(added(tree)) == shares
    assert added(enhanced(spec, kinds={Kind.SHARED_HEADS}))


def test_an_empty_node_copies_the_predicate_and_stands_between_the_phrases():
    tree = enhanced(GAPPED)
    [node] = tree.empty_nodes
    assert (node.id, node.lemma, node.misc) == ((5, 1), "win", "CopyOf=2")
    assert added(tree) == {"won conj:and won'", "won' cc and", "won' nsubj Bo", "won' obj silver"}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        pytest.param(
            "now//ADV 2 advmod; comes//VERB 0 root; rain//NOUN 2 nsubj; and 6 cc; "
            "then//ADV 6 orphan; snow//NOUN 2 conj",
            "now comes rain and then [comes] snow",
            id="an orphan before the promoted word",
        ),
        pytest.param(
            "put//VERB 0 root; tea//NOUN 1 obj; here//ADV 1 advmod; and 6 cc; the 6 det; "
            "milk//NOUN 1 conj; there//ADV 6 orphan",
            "put tea here and [put] the milk there",
            id="a verb that comes first",
        ),
        pytest.param(
            "Al//PROPN 3 nsubj; Tee//NOUN 3 obj; trinkt//VERB 0 root; Bo//PROPN 3 conj; "
            "Wein//NOUN 4 orphan; . 3 punct",
            "Al Tee trinkt Bo Wein [trinkt] .",
            id="a verb that comes last",
        ),
        pytest.param(
            "to 2 case; Al//PROPN 3 orphan; gold//NOUN 0 root",
            "to Al [_] gold",
            id="no full clause",
        ),
    ],
)
def test_an_empty_node_stands_where_the_predicate_would(spec, words):
    nodes = sorted(enhanced(spec).nodes, key=lambda node: node.id)
    assert " ".join(f"[{node.form}]" if node.id.empty else node.form for node in nodes) == words


def test_a_language_has_its_own_verbs_of_subject_control():
    spec = "Al 2 nsubj; promised/promise 0 root; Bo 2 iobj; go//VERB 2 xcomp"
    assert added(enhanced(spec, profile_for("en-GB"))) == {"go nsubj:xsubj Al"}
    assert added(enhanced(spec, profile_for("zz"))) == {"go nsubj:xsubj Bo"}


@pytest.mark.parametrize(
    ("verb", "marker", "controller"),
    [
        ("demander", "à", "Bo"),
        ("demander", "au", "Bo"),
        ("demander", "chez", "Al"),
        ("promettre", "à", "Al"),
    ],
)
def test_an_oblique_controls_with_some_verbs(verb, marker, controller):
    spec = f"Al 2 nsubj; {verb} 0 root; {marker}//ADP 4 case; Bo 2 obl; venir//VERB 2 xcomp"
    assert added(enhanced(spec, profile_for("fr"), {Kind.CONTROL})) == {
        f"venir nsubj:xsubj {controller}"
    }


@pytest.mark.parametrize(
    ("lang", "token", "marker"), [("es", "Del", "de"), ("it", "nella", "in"), ("pt", "na", "em")]
)
def test_a_contraction_that_was_left_whole_gives_its_adposition(lang, token, marker):
    tree = enhanced(f"va 0 root; {token}//ADP 3 case; casa//NOUN 1 obl", profile_for(lang))
    assert added(tree) == {f"va obl:{marker} casa"}
    assert (tree.words[1].form, len(tree.words[1].deps)) == (token, 1)


def test_a_language_has_its_own_relative_words():
    spec = "люди 0 root; которые/который/PRON 3 nsubj; ушли 1 acl"
    assert added(enhanced(spec, profile_for("ru"))) == {"люди ref которые", "ушли nsubj люди"}
    assert added(enhanced(spec)) == set()


def test_a_relative_word_tagged_as_a_conjunction_leaves_the_subject_to_the_antecedent():
    spec = "puente//NOUN/Number={} 0 root; que 3 mark; une//VERB/Number=Sing|Person=3 1 acl:relcl"
    assert added(enhanced(spec.format("Sing"), profile_for("es"))) == {"une nsubj puente"}
    assert added(enhanced(spec.format("Plur"), profile_for("es"))) == set()


def treebank(*specs):
    return [sentence(spec) for spec in specs for _ in range(3)]


def test_conventions_are_learnt_and_generalise():
    profile = learn_profile(
        treebank(
            "Al 2 nsubj 2:nsubj|3:nsubj:x; tried 0 root; go//VERB 2 xcomp",
            "went 0 root; to 3 case; Rome//NOUN/Case=Acc 1 obl 1:obl:to",
            "sat 0 root; on 3 case; mats//NOUN/Case=Loc 1 obl 1:obl:on",
            ONE_OF_EACH[Kind.SHARED_HEADS][0],
        )
    )
    assert profile.kinds == ALL_KINDS - {Kind.SHARED_HEADS}
    assert Profile.from_json(profile.to_json()) == profile
    spec = "Bo 2 nsubj; began 0 root; run//VERB 2 xcomp; at 5 case; dawn//NOUN/Case=Dat 3 obl"
    assert added(enhanced(spec, profile)) == {"run nsubj:x Bo", "run obl:at dawn"}


def test_completing_keeps_a_graph_and_adds_only_the_kinds_that_it_lacks():
    shared = "met 0 root; in 3 case; Rome 1 obl; Oslo 3 conj 1:obl|3:conj"
    sentences = treebank(shared, ONE_OF_EACH[Kind.SHARED_HEADS][0])
    sentences.append(sentence(ONE_OF_EACH[Kind.SHARED_HEADS][0]))
    remove_graph(sentences[-1])
    complete(sentences, Profile())
    assert added(sentences[0]) == {"met obl:in Rome", "met obl:in Oslo"}
    assert added(sentences[3]) == set()
    assert added(sentences[-1]) == {"met obj Bo"}


def test_a_newer_profile_is_refused():
    with pytest.raises(InputError, match="upgrade"):
        Profile.from_json(Profile().to_json() | {"format": 2})


def revise(tree, kinds, attested=("obl:in",), profile=None, *, attested_only=False):
    inventory = LabelInventory([], list(attested), Lexicaliser(attested=set(attested)), {})
    reviser = Reviser(profile or Profile(), frozenset(kinds))
    reviser.revise_all([tree], inventory, attested_only=attested_only)


def scored(spec):
    tree = sentence(spec)
    for word in tree.words:
        word.deps = [dep._replace(score=0.75) for dep in word.deps]
    return tree


def test_revising_exchanges_one_kind_and_keeps_the_parsers_spelling_and_scores():
    tree = scored(
        "Al 2 nsubj; sat//VERB 0 root; at 4 case; it 2 obl 2:obl:on; me 4 conj 1:obj|4:conj"
    )
    revise(tree, {Kind.SHARED_HEADS})
    assert added(tree) == {"sat obl:on it", "sat obl:on me"}
    assert {dep.score for word in tree.words for dep in word.deps} == {0.75}


@pytest.mark.parametrize(("attested", "empty_nodes"), [({"conj"}, 1), ({"conj", "orphan"}, 0)])
def test_a_predicted_orphan_gets_its_empty_node_unless_the_treebank_keeps_orphans(
    attested, empty_nodes
):
    tree = scored(GAPPED)
    revise(tree, {Kind.GAPPING}, attested)
    assert len(tree.empty_nodes) == empty_nodes
    assert {dep.score for node in tree.nodes for dep in node.deps} == {0.75}
    assert not any(":" in dep.label for node in tree.nodes for dep in node.deps)


@pytest.mark.parametrize(("attested_only", "label"), [(False, "conj:and"), (True, "conj")])
def test_revising_all_kinds_replaces_the_graph(attested_only, label):
    tree = scored("Al 0 root 0:root|3:obj; and 3 cc; Bo 1 conj 1:conj:or")
    revise(tree, ALL_KINDS, attested_only=attested_only)
    assert [dep.label for word in tree.words for dep in word.deps] == ["root", "cc", label]


@pytest.mark.parametrize(
    ("lang", "spec", "expected"),
    [
        ("uk", "Al 2 nsubj; came//VERB 0 root; went//VERB 2 conj", {"went nsubj Al"}),
        ("be", "told//VERB 0 root; Bo 1 obj; go//VERB 1 xcomp", {"go nsubj Bo"}),
        ("uk", f"men 0 root; {WHO} 3 nsubj; ran 1 acl:relcl", {"men ref who", "ran nsubj men"}),
        ("es", "libro 0 root; que//SCONJ 3 mark; leí//VERB 1 acl:relcl", {"leí obj libro"}),
        ("sk", f"men 0 root; {WHO} 3 nsubj; ran 1 acl", {"men ref who", "ran nsubj men"}),
    ],
)
def test_revising_all_kinds_gives_the_edges_that_a_treebank_leaves_out(lang, spec, expected):
    tree = scored(spec)
    revise(tree, ALL_KINDS, profile=profile_for(lang))
    assert added(tree) >= expected
    assert all(len(word.deps) == 1 for word in tree.words if word.form == "who")


@pytest.mark.parametrize("label", ["acl", "acl:relcl"])
def test_revising_all_kinds_names_a_relative_clause_as_the_treebank_does(label):
    tree = scored(f"men 0 root; {WHO} 3 nsubj; ran 1 acl")
    revise(tree, ALL_KINDS, attested=[label])
    assert [tree.words[2].deprel, *(dep.label for dep in tree.words[2].deps)] == [label, label]


def test_revising_keeps_a_graph_that_it_would_disconnect():
    spec = "met 0 root; Al 1 obj 3:obj; Bo 2 conj 1:obj|2:conj"
    tree = sentence(spec)
    revise(tree, {Kind.SHARED_HEADS})
    assert tree == sentence(spec)


@pytest.mark.parametrize("name", ["relative-clauses", "gaping"])
def test_a_kind_that_cannot_be_exchanged_is_refused(name):
    with pytest.raises(InputError, match=r"rule_kinds: .*gapping"):
        revisable_kinds([name], "rule_kinds")


_LABELS = (
    "conj conj conj xcomp xcomp orphan orphan acl:relcl acl:relcl acl advcl ccomp nsubj nsubj "
    "nsubj:pass csubj obj iobj obl obl:arg nmod case mark cc fixed advmod aux:pass cop punct dep"
)
_WORDS = st.tuples(
    st.sampled_from(["that", "in", "В", "a b", "3", "/", "a:b", "x|y", "_", "é-"]),
    st.sampled_from(["PRON", "PRON", "VERB", "NOUN", "ADV", "ADP"]),
    st.sampled_from(["_", "PronType=Rel", "Case=Acc,Nom|PronType=Rel", "Case=3", "Voice=Pass"]),
    st.sampled_from(_LABELS.split()),
)


@st.composite
def trees(draw):
    """Any labels on any tree, as a bad parser might give."""
    words = draw(st.lists(_WORDS, min_size=1, max_size=12))
    order = draw(st.permutations(range(1, len(words) + 1)))
    rows = []
    for place, (form, upos, feats, label) in enumerate(words):
        head = order[draw(st.integers(0, place - 1))] if place else 0
        deprel = label if place else "root"
        rows.append(Row(NodeId(order[place]), form, form, upos, "_", feats, head, deprel))
    return Sentence(sorted(rows, key=lambda row: row.id))


@settings(max_examples=40)
@given(
    st.lists(trees(), min_size=5, max_size=5),
    st.sampled_from([None, *languages_with(ENHANCER)]),
    st.frozensets(st.sampled_from(Kind)),
)
def test_any_tree_gives_a_valid_connected_graph_and_changes_nothing_else(originals, lang, kinds):
    profile, results = profile_for(lang), []
    for original in originals:
        whole, part = deepcopy(original), deepcopy(original)
        enhance(whole, profile, ALL_KINDS)
        enhance(part, profile, kinds)
        completed, revised = deepcopy(part), deepcopy(part)
        extend(completed, Judge(profile), ALL_KINDS - kinds, has=kinds)
        revise(revised, ALL_KINDS - {Kind.CASE_LABELS}, profile=profile)
        for tree in (whole, part, completed, revised):
            edges = [(dep.head, node.id) for node in tree.nodes for dep in node.deps]
            reached = networkx.descendants(networkx.DiGraph(edges), ROOT)
            assert reached == {node.id for node in tree.nodes}
            assert [replace(word, deps=[]) for word in tree.words] == original.words
            results.append(tree)
    learn_profile(results)
    assert_valid("".join(format_sentences(results)))
