"""Each kind of Semgrex pattern, on gold graphs."""

import pickle
import re

import pytest
from helpers import DATA, doc_of, sentence
from spacy.tokens import Span

from spacy_tgif import EnhancedMatcher, InputError, read_conllu
from spacy_tgif.doc.conversion import gold_doc

GAPPED = (
    "Ada//PROPN/Case=Nom 2 nsubj; gave/give/VERB/Tense=Past 0 root; Bo//PROPN/Case=Dat 2 iobj;"
    "ripe//ADJ/Case=Acc|Number=Plur 5 amod; figs/fig/NOUN/Case=Acc|Number=Plur 2 obj;"
    "and//CCONJ 7 cc 7.1:cc; Cy//PROPN/Case=Nom 2 conj 7.1:nsubj; ~gave/give/VERB _ _ 2:conj:and;"
    "nuts/nut/NOUN/Case=Acc|Number[psor]=Sing 7 orphan 7.1:obj"
)


def matcher_of(vocab, *patterns):
    matcher = EnhancedMatcher(vocab)
    matcher.add("rule", list(patterns))
    return matcher


def shown(matches):
    return "; ".join(" ".join(str(value or "-") for value in each.values()) for each in matches)


@pytest.fixture
def oddities(vocab):
    return list(read_conllu(DATA / "oddities.conllu", vocab))


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("{morphofeatures:{Case:Acc; Number!:Plur}}=a", "nuts"),
        ("{feats:{Number[psor]:Sing}}=a", "nuts"),
        ("{feats:{/Num.*/:/S.*|P.*/}; upos:NOUN}=a", "figs; nuts"),
        ("{feats:{Case?:Dat}; empty:false}=a", "gave; Bo; and"),
        ("{feats:{Tense:__}}=a", "gave"),
        ("{idx:3}=a : {idx:7.1}=b", "Bo gave"),
        ("{word:Bo|Cy}=a", "Bo; Cy"),
        (r"{word:/\p{Lu}.{2}/}=a", "Ada"),
        ("(?i:{word:ADA|BO}=a) <nsubj {}", "Ada"),
        ("{deprel:orphan}=a", "nuts"),
        ("{empty:true}=a >nsubj|obj {}=b", "gave Cy; gave nuts"),
        ("{}=a [<obj {} | <iobj {}]", "Bo; figs; nuts"),
        ("{$} >nsubj {}=a | >iobj {}=b", "- Bo; Ada -"),
        ("{upos:NOUN|PROPN}=a ![<obj {} | <nsubj {}]", "Bo"),
        ("{upos:VERB}=a ?[>iobj {}=b >obj {}=c]", "gave Bo figs; gave - -"),
        ("{$} > [{word:Ada} | {upos:NOUN}]=a", "Ada; figs"),
        ("{$} > ![{upos:PROPN} | {upos:VERB}]=a", "figs"),
        ("{}=a >nsubj {} >obj ({} < {}=a >amod {})", "gave"),
        ("{$} > {upos:PROPN}=a > ({upos:PROPN}=b !== {}=a)", "Ada Bo; Bo Ada"),
        ("{$} >nsubj {}=a > (!{}=a == {upos:PROPN}=b)", "Ada Bo"),
        ("{ner:O; word:Ada}=a : {ner!:__; word:Bo}=b", "Ada Bo"),
        ("{word:/[A-C&&[^B]].*/}=a", "Ada; Cy"),
        ("{word:/[A[B-B]].*/}=a", "Ada; Bo"),
        ("{}=a == {upos:ADJ}=b", "ripe ripe"),
        ("{word:figs} <> {}=a", "gave; ripe"),
        ("{$} 2>> {}=a", "ripe; and; Cy; nuts"),
        ("{word:ripe} 0,1<< {}=a", "figs"),
        ("{word:nuts} <<~label {$}", "conj:and"),
        ("{$} >% {upos:NOUN}=a", "figs"),
        ("{$} >iobj=edge {}", "iobj(gave, Bo)"),
        ("{}=a <=edge {} : {upos:ADJ} <=edge {}", "ripe amod(figs, ripe)"),
        ("{word:figs} <~label {} : {}=a <~label {}", "figs obj; nuts obj"),
        ("{word:figs} <=edge {} : {}=a <~edge {} -- {word:Cy}", "nuts obj(gave, figs)"),
        ("{} >/conj:(.*)/#1%word {}", "and"),
        ("{feats:{Case:__#0%case}}=a >amod {feats:{Case:__#0%case}}", "figs Acc"),
        ("{upos:/(N|P).*/#1%initial} :: uniq initial", "P; N"),
        ("{upos:VERB}=a >nsubj {}=b :: uniq a", "gave Ada"),
        ("{}=a :: uniq", "Ada"),
        ("{word:Cy} >orphan@basic {}=a", "nuts"),
        ("{}=a <@enhanced {} !<@basic {}", "gave"),
        ("{$} >conj@basic ({} >cc {}=a)", "and"),
        ("{$}=a $++ {}=b", ""),
        ("{word:Cy} $+ {}=a", "nuts"),
        ("{word:Cy} . {}=a", "nuts"),
        ("{$}=a > {} > {}", "gave"),
    ],
)
def test_kinds_of_pattern(vocab, pattern, matches):
    matcher = pickle.loads(pickle.dumps(matcher_of(vocab, pattern)))
    assert shown(matcher.find_nodes(doc_of(matcher.vocab, GAPPED))) == matches


@pytest.mark.parametrize(
    ("pattern", "ids"),
    [
        ("{word:de}=a", "5"),
        ("{word:à|d}=a", ""),
        ("{token:à}=a", "2 3"),
        ("{lemma:o}=a <det {}", "3 6"),
        ("{lemma:o}=a <case {}", ""),
        ("{upos:ADP} . {upos:DET}=a", "3 6"),
        ("{after://}=a", "2 5 7"),
        ("{misc:{Gloss:I=go}}=a", "1"),
    ],
)
def test_the_words_of_contractions_are_matched(vocab, oddities, pattern, ids):
    matcher = matcher_of(vocab, pattern)
    nodes = [match["a"] for match in matcher.find_nodes(oddities[0])]
    assert [node.id for node in nodes] == ids.split()
    assert [match["a"] for match in matcher.find(oddities[0])] == [node.token for node in nodes]


@pytest.mark.parametrize(
    ("attributes", "ids"),
    [
        ({"ORTH": "de", "IS_SPACE": False}, "5"),
        ({"LEMMA": "o"}, "3 6"),
        ({"DEP": "case"}, "2 5"),
        ({"POS": {"IN": ["DET", "ADP", "NUM"]}, "OP": "!"}, "1 4 8"),
    ],
)
def test_dictionaries_match_the_words_of_contractions(vocab, oddities, attributes, ids):
    matcher = matcher_of(vocab, [{"RIGHT_ID": "a", "RIGHT_ATTRS": attributes}])
    assert [match["a"].id for match in matcher.find_nodes(oddities[0])] == ids.split()


def test_tokens_stand_for_empty_nodes_only_on_request(vocab):
    doc = doc_of(vocab, GAPPED)
    assert shown(matcher_of(vocab, "{}=a >obj {}=b").find(doc)) == "gave figs"
    assert shown(matcher_of(vocab, "{} >obj {}=b").find(doc)) == "figs; nuts"
    assert [ids for _, ids in matcher_of(vocab, "{} >obj {}")(doc)] == [[1, 4]]
    assert [ids for _, ids in matcher_of(vocab, "{empty:true} >obj {}")(doc)] == [[None, 7]]


def test_tokens_are_read_as_they_are_now(vocab):
    doc = doc_of(vocab, "New 2 compound; York 3 nsubj; sleeps 0 root")
    doc[2].lemma_, doc.ents = "doze", [Span(doc, 0, 2, "GPE")]
    assert shown(matcher_of(vocab, "{lemma:doze} > {ner:GPE}=a").find(doc)) == "York"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert shown(matcher_of(vocab, "{ner:GPE}=a").find(doc)) == "New York"
    place = {"RIGHT_ID": "a", "RIGHT_ATTRS": {"ORTH": "New York"}}
    neighbour = {"LEFT_ID": "a", "REL_OP": ".", "RIGHT_ID": "b", "RIGHT_ATTRS": {}}
    assert shown(matcher_of(vocab, [place, neighbour]).find(doc)) == "New York sleeps"


def test_a_bar_may_be_part_of_a_tag(vocab):
    parsed = sentence("hus 0 root")
    parsed.words[0].xpos = "NN|NEU"
    assert shown(matcher_of(vocab, "{tag:NN|NEU}=a").find(gold_doc(vocab, [parsed]))) == "hus"


@pytest.fixture
def long_doc(vocab):
    return doc_of(vocab, ";".join(["w 0 root", *["w 1 dep"] * 79]))


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("{} .. ({} .. ({} .. ({} .. {lemma:zebra})))", 0),
        ("{} .. ({} .. ({} .. ({} .. ({} .. {$}))))", 0),
        ("{}=a .. {} .. {} .. {} .. {} .. ({} > {}=a)", 0),
        ("{} ![.. {} .. {} .. {} .. {}]", 1),
        ("{} !.. ({} .. ({} .. ({} .. {})))", 4),
    ],
)
def test_free_nodes_stay_far_within_the_limit(vocab, long_doc, monkeypatch, pattern, count):
    monkeypatch.setattr("spacy_tgif.search.search.MAX_PARTIAL_MATCHES", 50_000)
    assert len(matcher_of(vocab, pattern)(long_doc)) == count


def test_too_many_matches_are_refused_but_unnamed_nodes_are_free(vocab, long_doc, monkeypatch):
    monkeypatch.setattr("spacy_tgif.search.search.MAX_PARTIAL_MATCHES", 50_000)
    matcher = matcher_of(vocab, "{}=a .. {} .. {} .. {} .. {}")
    assert len(matcher.find(long_doc)) == 79
    with pytest.raises(InputError, match="over 50,000 partial matches in the sentence"):
        matcher(long_doc)


def test_the_largest_patterns_run(vocab):
    doc = doc_of(vocab, "a 0 root; b 1 obj")
    chain = [{"RIGHT_ID": "0", "RIGHT_ATTRS": {}}] + [
        {"LEFT_ID": str(n), "REL_OP": "><"[n % 2], "RIGHT_ID": str(n + 1), "RIGHT_ATTRS": {}}
        for n in range(100)
    ]
    nested = "{} " + "?[" * 98 + "> {}" + "]" * 98
    assert len(matcher_of(vocab, chain[:100], nested)(doc)) == 3
    with pytest.raises(InputError, match="101 nodes"):
        matcher_of(vocab, chain)


@pytest.mark.parametrize(
    ("pattern", "position", "cause"),
    [
        ("{upos:VREB}", 7, "did you mean VERB?"),
        ("{empty:yes}", 8, "use false, true"),
        ("{Case:Gen}", 2, "feats:{Case:...}"),
        ("{feats:Case}", 7, "as in feats:{Case:Gen}"),
        ("{word:{a:b}}", 7, "expected a value"),
        ("{} > [{} {}]", 10, "expected | or ]"),
        ("{} [> {}", 9, "| or ]"),
        ("{} >>=e {}", 6, "with ~ instead"),
        ("{} 2> {}", 4, "only << and >>"),
        ("{} 3,2>> {}", 9, "the smaller one first"),
        ("{} >@deep {}", 6, "one of basic, enhanced"),
        ("{} @ {}", 4, "aligns two graphs"),
        ("{#}", 2, "{empty:true}"),
        ("{}=a >=a {}", 8, "name of an earlier node"),
        ("{} !> {}=a > {}=a", 17, "under a negation"),
        ("{word:/a/#1%x}", 10, "no group 1"),
        ("{word!:a#0%x}", 9, "no value for a variable"),
        ("{}=a :: uniq b", 14, "nothing in the pattern is named 'b'"),
        ("{}=a :: sort a", 9, "sort their rows"),
    ],
)
def test_mistakes_get_place_and_cause(vocab, pattern, position, cause):
    with pytest.raises(InputError, match=f"position {position} .*{re.escape(cause)}"):
        matcher_of(vocab, pattern)


def test_a_misspelt_relation_gets_a_warning(vocab):
    with pytest.warns(UserWarning, match="'nsbj' is not a relation of UD; did you mean nsubj"):
        matcher_of(vocab, "{} >obj|nsbj:pass {}")
