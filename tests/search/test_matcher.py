import pickle

import pytest
from helpers import doc_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spacy.matcher import DependencyMatcher
from spacy.vocab import Vocab

from spacy_tgif import EnhancedMatcher, InputError
from spacy_tgif.search.operators import OPERATORS

SPEC = (
    "Ada//PROPN 4 nsubj 3:nsubj|4:nsubj|6:nsubj:xsubj; who 3 nsubj 1:ref;"
    "sang/sing/VERB 1 acl:relcl;"
    "tried/try/VERB 0 root; to 6 mark; buy//VERB 4 xcomp; figs//NOUN 6 obj"
)


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(1, 6)) + 1)))
    heads = {word: draw(st.sampled_from(order[:rank] or [0])) for rank, word in enumerate(order)}
    forms, labels = st.sampled_from("ab"), st.sampled_from(["obj", "det"])
    return ";".join(
        f"{draw(forms)} {head} {draw(labels) if head else 'root'}"
        for _, head in sorted(heads.items())
    )


@st.composite
def patterns(draw):
    attributes = st.sampled_from([{}, {}, {"ORTH": "a"}, {"DEP": "obj"}, {"LEMMA": {"IN": ["b"]}}])
    pattern = [{"RIGHT_ID": "0", "RIGHT_ATTRS": draw(attributes)}]
    for position in range(1, draw(st.integers(1, 4))):
        pattern.append(
            {
                "LEFT_ID": str(draw(st.integers(0, position - 1))),
                "REL_OP": draw(st.sampled_from(list(OPERATORS))),
                "RIGHT_ID": str(position),
                "RIGHT_ATTRS": draw(attributes),
            }
        )
    return pattern


@settings(max_examples=400)
@given(st.lists(trees(), min_size=1, max_size=3), st.lists(patterns(), min_size=1, max_size=2))
def test_on_trees_it_equals_dependency_matcher(specs, rules):
    vocab = Vocab()
    doc = doc_of(vocab, *specs)
    # spaCy can misplace the edges of a non-projective tree, and its matcher then misses words.
    assume(all(len(s) == s.root.right_edge.i - s.root.left_edge.i + 1 for s in doc.sents))
    ours, theirs = EnhancedMatcher(vocab), DependencyMatcher(vocab)
    for matcher in (ours, theirs):
        matcher.add("rule", rules)
    for doclike in (doc, list(doc.sents)[-1]):
        assert ours(doclike) == theirs(doclike)


def found(vocab, pattern):
    doc = doc_of(vocab, SPEC)
    matcher = EnhancedMatcher(vocab)
    matcher.add("rule", [pattern])
    return [" ".join("-" if i is None else doc[i].text for i in ids) for _, ids in matcher(doc)]


def verb_with(**relation):
    dependent = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "other", "RIGHT_ATTRS": {}}
    return [{"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}, dependent | relation]


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        (verb_with(LABEL="nsubj"), ["sang Ada", "tried Ada"]),
        (verb_with(LABEL={"obj", "mark"}), ["buy to", "buy figs"]),
        (verb_with(LABEL={"REGEX": "^nsubj", "NOT_IN": ["nsubj"]}), ["buy Ada"]),
        (verb_with(LABEL="obj", NEGATED=True), ["sang", "tried"]),
        (verb_with(LABEL="obj", OPTIONAL=True), ["sang -", "tried -", "buy figs"]),
        ("{lemma:buy}=verb >/nsubj.*/ {}=who >obj {}=what", ["buy Ada figs"]),
        ("{$} >xcomp ({} >obj {pos:NOUN})", ["tried buy figs"]),
        ("{pos:/V.*/; lemma!:try} !>obj {}", ["sang"]),
        ("{word:/(?i)ADA/} <nsubj !{lemma:sing}", ["Ada tried"]),
        ("{word:/ri/}", []),
        ("{lemma:try} & >xcomp {} ?>obj {}", ["tried buy -"]),
        ("{lemma:sing} >> {}", ["sang Ada", "sang who"]),  # Through the cycle, and out of it.
        ("{$} >>obj {}", ["tried figs"]),
        ("{word:to} - {} .. {pos:NOUN}", ["to tried figs"]),
    ],
)
def test_patterns(vocab, pattern, matches):
    assert found(vocab, pattern) == matches


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("", "position 1 .* expected a node"),
        ("{lemma:buy", "position 11 .* expected ; or }"),
        ("{colour:red}", "position 2 .* attribute 'colour'"),
        ("{} >/(/ {}", "position 5 .* bad regular expression"),
        ("({} > {}", r"position 9 .* or \)"),
        ("(" * 2000, "100 nodes"),
        (verb_with(REL_OP="~"), "node 1 .* REL_OP '~'"),
        (verb_with(LEFT_ID="noun"), "node 1 .* LEFT_ID 'noun'"),
        (verb_with(REL_OP=".", LABEL="obj"), "takes no LABEL"),
        (verb_with(LABELS="obj"), "may have KIND, LABEL"),
        (verb_with(RIGHT_ATTRS={"OP": "!"}), "see NEGATED"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_patterns_get_place_and_cause(vocab, pattern, message):
    with pytest.raises(InputError, match=message):
        found(vocab, pattern)


@pytest.mark.parametrize(
    "pattern",
    [
        "{} >dobj {}",
        "{} >/dobj|iobj/ {}",
        verb_with(LABEL="dobj"),
        verb_with(RIGHT_ATTRS={"DEP": "dobj"}),
    ],
)
def test_spacys_labels_get_a_warning(vocab, pattern):
    with pytest.warns(UserWarning, match="'dobj'.*UD uses obj"):
        assert found(vocab, pattern) == []


def test_keys_callbacks_names_and_pickling(vocab):
    doc, calls = doc_of(vocab, SPEC), []
    matcher = EnhancedMatcher(vocab)
    matcher.add("object", [verb_with(LABEL="obj")])
    assert pickle.loads(pickle.dumps(matcher)).find(doc) == [{"verb": doc[5], "other": doc[6]}]
    matcher.add(
        "root", ["{$}"], on_match=lambda _, __, index, matches: calls.append(matches[index])
    )
    matcher.remove("object")
    assert (len(matcher), "object" in matcher, matcher.get("root")[1]) == (1, False, ["{$}"])
    assert matcher(doc) == calls == [(vocab.strings["root"], [3])]
