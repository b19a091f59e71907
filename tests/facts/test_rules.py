"""Facts and triples from trees that are known to be right, so that a fault here is a rule's."""

import pytest
from helpers import enhanced_doc

SOLD = "Ada 2 nsubj; sold/sell=past 0 root; figs 2 obj"
HIRED = "Bo 3 nsubj:pass; was=did 3 aux:pass; hired/hire=pass 0 root; and 5 cc"

# A tree, its facts and its triples. "!" marks what is asserted.
CASES = {
    "negative-oblique": (
        "On 3 case; no 3 det; account 6 obl; may 6 aux; Bo 6 nsubj; enter=inf 0 root",
        ["may not enter(on='no account', subject='Bo')"],
        ["Bo | may on no account enter | None"],
    ),
    "harmless-negative": (
        f"{SOLD}; in 6 case; no 6 det; time 2 obl",
        ["!sell(subject='Ada', object='figs', in='no time')"],
        ["!Ada | sold | figs in no time"],
    ),
    "denied-conjunct": (
        f"{SOLD}; , 6 punct; not 6 advmod; nuts 3 conj; or 8 cc; dates 3 conj",
        ["!sell(subject='Ada', object='figs')"],
        ["!Ada | sold | figs"],
    ),
    "denied-first-conjunct": (
        "Ada 2 nsubj; sold/sell=past 0 root; not 2 advmod; figs 2 obj; but 6 cc; nuts 4 conj",
        ["!sell(subject='Ada', object='nuts')"],
        ["!Ada | sold | nuts"],
    ),
    "not-only": (
        "Ada 2 nsubj; sold/sell=past 0 root; not 5 advmod; only 5 advmod; figs 2 obj; but 8 cc;"
        "also 8 advmod; nuts 5 conj",
        ["!sell(subject='Ada', object='figs', object='nuts')"],
        ["!Ada | sold | not only figs", "!Ada | sold | also nuts"],
    ),
    "but-after-negation": (
        "Ada 4 nsubj; did/do=did 4 aux; not 4 advmod; sell=inf 0 root; figs 4 obj; but 7 cc;"
        "nuts 5 conj",
        ["not sell(subject='Ada', object='figs')"],
        ["Ada | did not sell | figs"],
    ),
    "denied-oblique": (
        "Bo 3 nsubj; may 3 aux; act=inf 0 root; for 5 case; Al 3 obl; and 9 cc; not 9 advmod;"
        "for 9 case; Cy 5 conj",
        ["may act(subject='Bo', for='Al')"],
        ["Bo | may act for | Al"],
    ),
    "negative-antecedent": (
        "No 2 det; dog 5 nsubj; that=who 4 nsubj; barked/bark=past 2 acl:relcl; bit=past 0 root",
        ["bark(subject='No dog')", "not bit(subject='No dog that barked')"],
        ["No dog that barked | bit | None"],
    ),
    "negative-controller": (
        "Nobody=PRON 2 nsubj; refused/refuse=past 0 root; to 4 mark; go=inf 2 xcomp",
        ["not refuse(subject='Nobody', clause='go')", "not refuse > go(subject='Nobody')"],
        ["Nobody | refused to go | None"],
    ),
    "except": (
        "Bo 4 nsubj; may 4 aux; not 4 advmod; go=inf 0 root; except 7 case; with 7 case; Al 4 obl",
        ["may not go(subject='Bo', except_with='Al')"],
        ["Bo | may not go except with | Al"],
    ),
    "without": (
        "Bo 2 nsubj; left=past 0 root; without 4 mark; paying/pay=ing 2 advcl",
        ["!left(subject='Bo')", "not pay(subject='Bo')"],
        ["!Bo | left without | paying"],
    ),
    "inverted-condition": (
        "Bo 2 nsubj; stays=pres 0 root; should=may 5 aux; it=PRON 5 nsubj; rain=inf 2 advcl",
        ["stays(subject='Bo')", "should rain(subject='it')"],
        ["Bo | stays | should it rain"],
    ),
    "misparsed-inversion": (
        "Had/have=past 6 advcl; Al 1 obj; paid=done 1 xcomp; , 1 punct; Bo 6 nsubj;won=past 0 root",
        ["have(object='Al', clause='paid')", "have > paid(object='Al')", "won(subject='Bo')"],
        [],
    ),
    "condition-under-a-noun": (
        "Bo 2 nsubj; stays=pres 0 root; on 4 case; condition 2 obl; that 7 mark; Al 7 nsubj;"
        "pays=pres 4 acl",
        ["stays(subject='Bo', on='condition that Al pays')", "pays(subject='Al')"],
        ["Bo | stays | on condition that Al pays"],
    ),
    "condition-of-both-verbs": (
        "If 3 mark; it=PRON 3 nsubj; rains=pres 5 advcl; Bo 5 nsubj; stays=pres 0 root; and 7 cc;"
        "reads=pres 5 conj",
        ["rains(subject='it')", "stays(subject='Bo')", "reads(subject='Bo')"],
        ["Bo | stays | if it rains", "Bo | reads | if it rains"],
    ),
    "when-as-a-condition": (
        "When 3 advmod; Al 3 nsubj; pays=pres 5 advcl; Bo 5 nsubj; leaves=pres 0 root",
        ["pays(subject='Al')", "leaves(subject='Bo')"],
        ["Bo | leaves | when Al pays"],
    ),
    "when-as-a-time": (
        "Bo 2 nsubj; left=past 0 root; when 5 advmod; Al 5 nsubj; paid=past 2 advcl",
        ["!left(subject='Bo')", "!paid(subject='Al')"],
        ["!Bo | left | when Al paid", "!Al | paid | None"],
    ),
    "until": (
        "Bo 2 nsubj; waits=pres 0 root; until 5 mark; Al 5 nsubj; pays=pres 2 advcl",
        ["!waits(subject='Bo')", "pays(subject='Al')"],
        ["!Bo | waits | until Al pays"],
    ),
    "measure-of-a-marker": (
        "Bo 2 nsubj; left=past 0 root; days 6 obl:unmarked; after 6 mark; Al 6 nsubj;"
        "won=past 2 advcl",
        ["!left(subject='Bo')", "!won(subject='Al')"],
        ["!Bo | left | days after Al won", "!Al | won | None"],
    ),
    "source": (
        f"{SOLD}; according/accord=VERB 6 case; to 4 fixed; Bo 2 obl",
        ["sell(subject='Ada', object='figs', according_to='Bo')"],
        ["Ada | sold | figs according to Bo"],
    ),
    "alternatives": (
        f"{SOLD}; or 5 cc; nuts 3 conj",
        ["sell(subject='Ada', object='figs', object='nuts')"],
        ["Ada | sold | figs or nuts"],
    ),
    "alternative-verbs": (
        f"{SOLD}; or 5 cc; left=past 2 conj",
        ["sell(subject='Ada', object='figs')", "left(subject='Ada')"],
        [],
    ),
    "hedge": (
        "Perhaps 3 advmod; Ada 3 nsubj; sold/sell=past 0 root; figs 3 obj",
        ["sell(subject='Ada', object='figs')"],
        ["Ada | perhaps sold | figs"],
    ),
    "denial": (
        "Bo 2 nsubj; denied/deny=past 0 root; that 5 mark; Al 5 nsubj; lied/lie=past 2 ccomp",
        ["!deny(subject='Bo', clause='Al lied')", "deny > lie(subject='Al')"],
        ["!Bo | denied | that Al lied"],
    ),
    "report": (
        "Bo 2 nsubj; said/say=past 0 root; on 4 case; Monday 2 obl; Al 6 nsubj; won=past 2 ccomp",
        ["!say(subject='Bo', on='Monday', clause='Al won')", "say > won(subject='Al')"],
        ["!Bo | said on Monday | Al won", "Al | won | None"],
    ),
    "participle": (
        f"{SOLD}; , 5 punct; making/make=ing 2 advcl; money 5 obj",
        ["!sell(subject='Ada', object='figs')", "!make(subject='Ada', object='money')"],
        ["!Ada | sold | figs", "!Ada | making | money"],
    ),
    "participle-with-a-chain": (
        f"{SOLD}; , 5 punct; making/make=ing 2 advcl; Bo 5 obj; cry=inf 5 xcomp",
        [
            "!sell(subject='Ada', object='figs')",
            "!make(subject='Ada', object='Bo', clause='cry')",
            "make > cry(subject='Bo')",
        ],
        ["!Ada | sold | figs", "!Ada | making Bo cry | None"],
    ),
    "object-control": (
        "Al 2 nsubj; barred/bar=past 0 root; Bo 2 obj; from 5 mark; voting/vote=ing 2 advcl",
        ["!bar(subject='Al', object='Bo')", "vote(subject='Bo')"],
        ["!Al | barred | Bo from voting"],
    ),
    "means-of-a-passive": (
        "Time 3 nsubj:pass; was=did 3 aux:pass; saved/save=pass 0 root; by 5 mark;"
        "flying=ing 3 advcl",
        ["!save(object='Time')", "flying()"],
        ["!Time | was saved by | flying"],
    ),
    "each-verbs-voice": (
        "Bo 3 nsubj:pass; was=did 3 aux:pass; hired/hire=pass 0 root; and 5 cc; sang=past 3 conj",
        ["!hire(object='Bo')", "!sang(subject='Bo')"],
        ["!Bo | was hired | None", "!Bo | sang | None"],
    ),
    "past-tagged-as-passive": (
        f"{HIRED}; moved/move=pass 3 conj; and 7 cc; sold/sell=pass 3 conj; figs 7 obj",
        ["!hire(object='Bo')", "!move(subject='Bo')", "!sell(subject='Bo', object='figs')"],
        ["!Bo | was hired | None", "!Bo | moved | None", "!Bo | sold | figs"],
    ),
    "second-passive": (
        f"{HIRED}; moved/move=pass 3 conj; by 7 case; Al 5 obl:agent",
        ["!hire(object='Bo')", "!move(object='Bo', subject='Al')"],
        ["!Bo | was hired | None", "!Bo | was moved by | Al"],
    ),
    "second-passive-with-an-object": (
        f"{HIRED}; given/give=pass 3 conj; figs 5 obj",
        ["!hire(object='Bo')", "!give(indirect_object='Bo', object='figs')"],
        ["!Bo | was hired | None", "!Bo | was given | figs"],
    ),
    "impersonal-participle": (
        "Bo 2 nsubj; won=past 0 root; as 4 mark; expected/expect=pass 2 advcl",
        ["!won(subject='Bo')", "expect()"],
        ["!Bo | won | as expected"],
    ),
    "gerund-that-may-not-happen": (
        "Bo 2 nsubj; insisted/insist=past 0 root; on 4 mark; paying/pay=ing 2 advcl",
        ["!insist(subject='Bo')", "pay(subject='Bo')"],
        ["!Bo | insisted on | paying"],
    ),
    "shared-modal": (
        "Bo 3 nsubj; may 3 aux; go=inf 0 root; or 6 cc; be=be 6 aux:pass; fined/fine=pass 3 conj",
        ["may go(subject='Bo')", "may fine(object='Bo')"],
        ["Bo | may go | None", "Bo | may be fined | None"],
    ),
    "marker-of-conjuncts": (
        "Bo 4 nsubj; is/be=does 4 cop; near 4 case; Rome 0 root; and 6 cc; Pisa 4 conj",
        ["!be(subject='Bo', near='Rome')", "!be(subject='Bo', near='Pisa')"],
        ["!Bo | is near | Rome", "!Bo | is near | Pisa"],
    ),
    "marker-of-a-relative": (
        "at 3 case; the 3 det; firm 0 root; for 5 case; which=who 7 obl; Bo 7 nsubj;"
        "works=pres 3 acl:relcl",
        ["!works(for='the firm', subject='Bo')"],
        ["!Bo | works for | the firm"],
    ),
    "whose": (
        "a 2 det; man 0 root; whose=who 4 nmod:poss; dog 5 nsubj; died/die=past 2 acl:relcl",
        ["!die(subject='whose dog')"],
        ["!a man whose dog | died | None"],
    ),
    "between": (
        "Bo 2 nsubj; sat=past 0 root; between 4 case; Al 2 obl; and 6 cc; Cy 4 conj",
        ["!sat(subject='Bo', between='Al', between='Cy')"],
        ["!Bo | sat between | Al and Cy"],
    ),
    "between-after-a-copula": (
        "Bo 4 nsubj; is/be=does 4 cop; between 4 case; Al 0 root; and 6 cc; Cy 4 conj",
        ["!be(subject='Bo', between='Al')", "!be(subject='Bo', between='Cy')"],
        ["!Bo | is between | Al and Cy"],
    ),
    "object-with-a-preposition": (
        "Bo 2 nsubj; vio=past 0 root; a=ADP 4 case; Al 2 obj",
        ["!vio(subject='Bo', object='Al')"],
        ["!Bo | vio a | Al"],
    ),
    "a-triple-for-each-phrase": (
        "In 2 case; 1950=NUM 4 obl; Bo 4 nsubj; moved/move=past 0 root; to 6 case; Rome 4 obl",
        ["!move(in='1950', subject='Bo', to='Rome')"],
        ["!Bo | moved to | Rome", "!Bo | moved in | 1950"],
    ),
    "negation-keeps-every-phrase": (
        "Bo 3 nsubj; never 3 advmod; flew=past 0 root; to 5 case; Rome 3 obl; in 7 case; May 3 obl",
        ["not flew(subject='Bo', to='Rome', in='May')"],
        ["Bo | never flew to | Rome in May"],
    ),
    "adjective-with-preposition": (
        "Bo 3 nsubj; is/be=does 3 cop; proud=ADJ 0 root; of 5 case; Al 3 obl",
        ["!be(subject='Bo', of='Al', attribute='proud of Al')"],
        ["!Bo | is proud of | Al"],
    ),
    "title-and-appositive": (
        "Judge 2 nmod:desc; Lee 7 nsubj; , 5 punct; a 5 det; Dane 2 appos; , 2 punct;"
        "won=past 0 root",
        ["!won(subject='Judge Lee , a Dane')"],
        ["!Judge Lee | won | None", "!Lee | is | Judge", "!Judge Lee | is | a Dane"],
    ),
    "former-title": (
        "former 3 amod; Judge 3 nmod:desc; Lee 0 root",
        [],
        ["!Lee | is | former Judge"],
    ),
    "address": ("Rome 0 root; , 3 punct; Italy 1 appos", [], []),
    "gapping": (
        f"{SOLD}; and 5 cc; Bo 2 conj; nuts 5 orphan",
        ["!sell(subject='Ada', object='figs')", "!sell(subject='Bo', object='nuts')"],
        ["!Ada | sold | figs", "!Bo | sold | nuts"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_facts_and_triples(vocab, case):
    spec, facts, triples = CASES[case]
    graph = enhanced_doc(vocab, spec)._.enhanced_graph
    assert ["!" * fact.is_asserted + repr(fact) for fact in graph.facts] == facts
    assert [
        "!" * each.is_asserted + f"{each.subject} | {each.relation} | {each.object}"
        for each in graph.triples
    ] == triples


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("without", [("without", "paying", "pay")]),
        ("inverted-condition", [("if", "should it rain", "rain")]),
        ("condition-under-a-noun", [("on_condition_that", "Al pays", "pays")]),
        ("participle", [(None, "making money", "make")]),
        ("source", []),
    ],
)
def test_adverbial_clauses(vocab, case, expected):
    facts = enhanced_doc(vocab, CASES[case][0])._.enhanced_graph.facts
    assert [(c.marker, c.span.text, c.fact.lemma) for c in facts[0].clauses] == expected
    [row, *_] = facts.to_records()
    assert row["clause_ids"] == (facts[1].predicate.id if expected else None)
    assert row["clause_markers"] == ((expected[0][0] or "_") if expected else None)


@pytest.mark.parametrize(
    ("spec", "voice", "tense"),
    [
        (SOLD, "active", "past"),
        ("Bo 3 nsubj; has/have=does 3 aux; gone=done 0 root", "active", "past"),
        ("Bo 3 nsubj:pass; is/be=does 3 aux:pass; paid=pass 0 root", "passive", "present"),
        ("Bo 3 nsubj; will=may 3 aux; go=inf 0 root", "active", "future"),
        ("Bo 3 nsubj; may 3 aux; go=inf 0 root", "active", None),
    ],
)
def test_voice_and_tense(vocab, spec, voice, tense):
    [fact] = enhanced_doc(vocab, spec)._.enhanced_graph.facts
    assert (fact.voice, fact.tense) == (voice, tense)


def test_conjunctions(vocab):
    spec = f"{SOLD}; , 5 punct; nuts 3 conj; or 7 cc; dates 3 conj; and 9 cc; left=past 2 conj"
    sold, left = enhanced_doc(vocab, spec)._.enhanced_graph.facts
    assert [each.conjunction for each in sold.arguments] == [None, "or", "or", "or"]
    assert sold.conjunction == left.conjunction == "and"
