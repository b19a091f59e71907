import pytest
from helpers import doc_of

PAST, BASE = "VERB/VerbForm=Fin", "VERB/VerbForm=Inf"
DO, DONE = "do/AUX/VerbForm=Fin", "VERB/VerbForm=Part|Voice=Pass"

# A sentence, and its facts. "!" marks those that it asserts.
CASES = {
    "coordination": (
        f"Ada 2 nsubj; bought/buy/{PAST} 0 root; red 4 amod; figs 2 obj; and 6 cc;"
        "nuts 4 conj 2:obj|4:conj:and; in 9 case; the 9 det; shop 2 obl 2:obl:in; .//PUNCT 2 punct",
        ["!buy(subject='Ada', object='red figs', object='nuts', in='the shop')"],
    ),
    "relative": (
        f"The 2 det; dog 5 nsubj 4:nsubj|5:nsubj; that 4 nsubj 2:ref;"
        f"barked/bark/{PAST} 2 acl:relcl;"
        f"left/leave/{PAST} 0 root",
        ["!bark(subject='The dog')", "!leave(subject='The dog that barked')"],
    ),
    "pronoun-left-in-place": (
        f"dogs 0 root; that//PRON/PronType=Rel 3 nsubj; bark//{PAST} 1 acl:relcl",
        ["!bark(subject='dogs')"],
    ),
    "negated-control": (
        f"I 4 nsubj 4:nsubj|6:nsubj:xsubj; do/{DO} 4 aux; n't/not 4 advmod; want//{BASE} 0 root;"
        f"to 6 mark; see//{BASE} 4 xcomp; you 6 obj",
        ["not want(subject='I', clause='see you')", "not want > see(subject='I', object='you')"],
    ),
    "controlled-passive": (
        f"Ada 2 nsubj 2:nsubj|5:nsubj:xsubj; hoped/hope/{PAST} 0 root; to 5 mark; be 5 aux:pass;"
        f"picked/pick/{DONE} 2 xcomp; up 5 compound:prt; by 8 case; Bo 5 obl:agent",
        [
            "!hope(subject='Ada', clause='be picked up by Bo')",
            "hope > pick up(object='Ada', subject='Bo')",
        ],
    ),
    "passive-of-a-gift": (
        f"Bo 3 nsubj:pass; was/be/AUX/VerbForm=Fin 3 aux:pass; given/give/{DONE} 0 root; tea 3 obj",
        ["!give(indirect_object='Bo', object='tea')"],
    ),
    "copula": (
        "Bo 6 nsubj; may 6 aux; be 6 cop; in 6 case; the 6 det; shed//NOUN 0 root;.//PUNCT 6 punct",
        ["may be(subject='Bo', in='the shed')"],
    ),
    "copula-with-relative": (
        "Bo 4 nsubj; is/be/AUX/VerbForm=Fin 4 cop; a 4 det; man//NOUN 0 root 0:root|6:nsubj;"
        f"who 6 nsubj 4:ref; sings/sing/{PAST} 4 acl:relcl",
        ["!be(subject='Bo', attribute='a man who sings')", "!sing(subject='a man')"],
    ),
    "shared-negation": (
        f"We 4 nsubj 4:nsubj|6:nsubj; can/can/AUX/VerbForm=Fin 4 aux; not 4 advmod;"
        f"eat//{BASE} 0 root;"
        f"or 6 cc; drink//{BASE} 4 conj",
        ["can not eat(subject='We')", "can not drink(subject='We')"],
    ),
    "negative-subject": (
        f"No 2 det; dog 3 nsubj; barked/bark/{PAST} 0 root",
        ["not bark(subject='No dog')"],
    ),
    "not-only": (
        f"He 4 nsubj; not 3 advmod; only 4 advmod; sang/sing/{PAST} 0 root",
        ["!sing(subject='He')"],
    ),
    "condition": (
        f"If 3 mark; it 3 nsubj; rains/rain/{PAST} 5 advcl 5:advcl:if; we 5 nsubj;"
        f"stay//{PAST} 0 root",
        ["rain(subject='it')", "stay(subject='we')"],
    ),
    "question": (f"Did/{DO} 3 aux; Bo 3 nsubj; go//{BASE} 0 root; ? 3 punct", ["go(subject='Bo')"]),
    "reduced-relative": (
        f"a 2 det; map 0 root; drawn/draw/{DONE} 2 acl; by 5 case; Bo 3 obl:agent",
        ["!draw(object='a map', subject='Bo')"],
    ),
    "gapping": (
        f"Al 2 nsubj; ate/eat/{PAST} 0 root; figs 2 obj; and 5 cc 5.1:cc; Bo 2 conj 5.1:nsubj;"
        f"~ate/eat/{PAST} _ _ 2:conj; nuts 5 orphan 5.1:obj",
        ["!eat(subject='Al', object='figs')", "!eat(subject='Bo', object='nuts')"],
    ),
    "cycle": (
        f"say//{PAST} 0 root 0:root|2:ccomp; think//{PAST} 1 ccomp",
        ["think > say(clause='think')", "think(clause='say')"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_facts(vocab, case):
    spec, expected = CASES[case]
    facts = doc_of(vocab, spec)._.enhanced_graph.facts
    assert ["!" * fact.is_asserted + repr(fact) for fact in facts] == expected


def test_records_have_places_offsets_and_label_parts(vocab):
    doc = doc_of(vocab, CASES["question"][0], CASES["coordination"][0])
    graph = doc._.enhanced_graph
    edges = graph.to_records(doc_id="d")
    [place] = [row for row in edges if row["label"] == "obl:in"]
    assert len(edges) == len(graph.edges)
    assert doc.text[place["dependent_start"] : place["dependent_end"]] == "shop"
    wanted = {"doc_id": "d", "sent_id": "2", "head_lemma": "buy", "relation": "obl", "marker": "in"}
    assert place | wanted == place
    arguments = graph.facts.to_records()
    assert [(row["lemma"], row["role"], row["phrase"]) for row in arguments[:3]] == [
        ("go", "subject", "Bo"),
        ("buy", "subject", "Ada"),
        ("buy", "object", "red figs"),
    ]
    assert all(doc.text[r["phrase_start"] : r["phrase_end"]] == r["phrase"] for r in arguments)
