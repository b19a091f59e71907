"""What the shipped pipelines assert, and how they word it. Each line has a lemma and a text."""

import re

import pytest

import spacy_tgif

NOT_CLAIMED = """\
pay: did you pay the invoice
charge: why did the shop charge me twice
send: who sent this
happen: what happened to my order
be: is the shop open today
arrive: has the parcel arrived yet
work: hey does the printer work
cost: so how much does it cost
be: where is my refund
get: how come you got two
pay: you paid the invoice, right
pay: you paid the invoice didn't you
be: ok but are they open on sunday
ship: quick question did the order ship
be: which one is better
fix: was it fixed
have: do you have it in blue
explode: Police defused the bomb before it exploded.
finish: She died before she finished the book.
spread: Crews put out the fire before it spread to the house.
send: It looks like the supplier sent the wrong part.
send: Looks like the supplier sent the wrong part.
break: Sounds like your fan broke.
leak: It seems like the roof leaks.
own: He acts like he owns the place.
open: Barring a delay, the plant opens in May.
open: Absent a court order, the plant opens in May.
close: Pending approval, the deal closes in June.
close: The deal closes in June, pending approval.
cause: Myth: vaccines cause autism.
cause: MYTH - Vaccines cause autism.
cause: Myth #3: Sugar causes hyperactivity.
buy: Rumor: Apple buys Disney.
rig: Claim: the mayor rigged the vote.
be: False: the earth is flat.
steal: Police: Driver stole the car.
work: In theory, the method works.
steal: He ostensibly stole the money.
steal: Evidently he stole the money.
be: She is arguably the best player.
win: In my dream, I won the lottery.
leave: He left town, I hear.
leave: He left town, rumor has it.
be: The food is good, I guess.
win: "We won the vote.
know: I want people who know Java.
die: He practically died.
publish: The council has yet to publish the report.
publish: The report is yet to be published.
do: They were gonna do a parody.
spend: Or they spent the money.
estimate: The shutdown is estimated to have cost a billion, according to the agency.
flee: He allegedly stole the car and fled.
"""
CLAIMED = """\
defuse: Police defused the bomb before it exploded.
arrive: Update: the parcel arrived today.
say: "It is over," said Lee.
be: Here is the report.
be: There is a problem.
realise: Only then did she realise the danger.
love: Loved the food.
be: What she wrote was true.
arrive: When the train arrived, we left.
leave: When the train arrived, we left.
be: The pizza was absolutely delicious.
close: The shop closed because the owner retired.
retire: The shop closed because the owner retired.
oppose: The union strongly opposed the plan.
be: The meeting is at 10:30 in room 4.
buy: I also bought two chairs, which are great.
"""


@pytest.mark.parametrize(
    ("line", "is_claimed"),
    [(line, lines is CLAIMED) for lines in (NOT_CLAIMED, CLAIMED) for line in lines.splitlines()],
)
def test_only_what_the_text_claims_is_asserted(nlp, line, is_claimed):
    lemma, text = line.split(": ", 1)
    facts = [fact for fact in nlp(text)._.enhanced_graph.facts if fact.lemma == lemma]
    assert [fact.is_asserted for fact in facts] == [is_claimed]


@pytest.mark.parametrize(
    ("words", "is_claimed"),
    [
        ("allegedly a spy", False),
        ("a spy according to police", False),
        ("a spy", True),
    ],
)
def test_an_appositive_keeps_its_hedge(nlp, words, is_claimed):
    last = nlp(f"Lee, {words}, left the country.")._.enhanced_graph.triples[-1]
    assert (last.subject, last.is_asserted) == ("Lee", is_claimed)
    assert last.object == words.removesuffix(" according to police")


@pytest.mark.parametrize(
    ("lang", "text", "triple"),
    [
        ("en", "The council has yet to publish it.", ("The council", "has yet to publish", "it")),
        (
            "en",
            "The report is yet to be published.",
            ("The report", "is yet to be published", None),
        ),
        ("en", "She's a chemist.", ("She", "'s", "a chemist")),
        ("de", "Die Anwältin geht zum Gericht.", ("Die Anwältin", "geht zum", "Gericht")),
        ("es", "La ministra viajó al puerto.", ("La ministra", "viajó al", "puerto")),
        ("es", "Ana quiere comprarlo.", ("Ana", "quiere comprarlo", None)),
        ("pt", "A Ana gosta dele.", ("A Ana", "gosta", "dele")),
        ("fr", "Le roi parle du prix au marché.", None),
        ("it", "Il re abita nella casa del padre.", ("Il re", "abita nella", "casa del padre")),
    ],
)
def test_phrases_are_whole_words_of_the_text(lang, text, triple):
    graph = spacy_tgif.load(lang=lang)(text)._.enhanced_graph
    first = graph.triples[0]
    assert triple in (None, (first.subject, first.relation, first.object))
    spans = [
        s for t in graph.triples for s in (*t.subject_spans, *t.relation_spans, *t.object_spans)
    ]
    spans += [s for fact in graph.facts for a in fact.arguments for s in (a.span, a.short)]
    inside = {found.start() for found in re.finditer(r"(?<=\w)(?=\w)", text)}
    assert inside.isdisjoint(at for span in spans for at in (span.start_char, span.end_char))


def test_a_marker_has_no_case():
    [fact] = spacy_tgif.load(lang="de")("Die Anwältin geht zum Gericht.")._.enhanced_graph.facts
    assert (fact.arguments[-1].marker, fact.arguments[-1].text) == ("zu", "Gericht")


def test_a_temperature_is_a_number_and_a_unit(nlp):
    assert [token.text for token in nlp("It was 30°C outside.")][2:4] == ["30", "°C"]


# A language, a verb of the text, and the text.
NOT_CLAIMED_ELSEWHERE = """\
de schließt Fällt der Kurs, schließt die Firma das Werk.
de gekauft Dem Vernehmen nach hat die Firma das Werk gekauft.
de kauft Analysten zufolge kauft die Firma das Werk.
de gekauft Der Minister habe das Haus gekauft.
de kaufte Weder Anna noch Paul kaufte das Haus.
sv sänker Faller priserna sänker banken räntan.
nl verkoopt Stijgt de prijs, dan verkoopt hij het huis.
es vendió Por lo visto, la empresa vendió la fábrica.
it venduto A quanto sembra, la banca ha venduto la casa.
fi myi Lehden mukaan yhtiö myi tehtaan.
cs schválí Vláda schválí zákon.
cs koupí Firma zítra koupí továrnu.
sk vypustí Továreň vypustí odpad.
pl wyda Urząd wyda zgodę.
es Compraríamos Compraríamos esa casa.
fr tiendrons Nous tiendrons une réunion.
fi Ostaisimme Ostaisimme uuden auton.
lv nopirktu Mēs nopirktu māju.
lt moka Gaisro atveju draudikas moka išmoką.
et maksab Tulekahju korral maksab firma hüvitist.
uk підписав Як пише видання, міністр підписав указ.
et Firmal Firmal pole raha.
bg построи Градът няма да построи моста.
da købte Efter avisens oplysninger købte banken huset.
ar تبني سوف تبني الحكومة جسرا.
ta திறக்கவில்லை அவர் கதவைத் திறக்கவில்லை.
ro reduce Banca ar reduce dobânda.
ro crește Guvernul va crește taxele.
ru продала По оценкам экспертов, компания продала завод.
"""
CLAIMED_ELSEWHERE = """\
ro cumpărat Maria a cumpărat pâine.
ro construită Casa a fost construită anul trecut.
de kauft Die Firma kauft fast zehn Werke.
de kaufe Ich kaufe das Haus.
es vendió La empresa vendió casi toda la fábrica.
it venduto La banca ha venduto il secondo piano.
cs koupila Firma koupila továrnu.
"""


@pytest.mark.parametrize("line", (NOT_CLAIMED_ELSEWHERE + CLAIMED_ELSEWHERE).splitlines())
def test_claims_in_other_languages(line):
    lang, verb, text = line.split(" ", 2)
    facts = spacy_tgif.load(lang=lang)(text)._.enhanced_graph.facts
    verdicts = [fact.is_asserted for fact in facts if fact.predicate.form == verb]
    assert verdicts == [line in CLAIMED_ELSEWHERE]


@pytest.mark.parametrize(
    ("lang", "text", "lemma"),
    [
        ("de", "Der Preis fiel.", "fallen"),
        ("de", "Der Zug kommt heute an.", "ankommen"),
        ("de", "Er hat den Vertrag unterschrieben.", "unterschreiben"),
        ("cs", "Most byl postaven loni.", "postavit"),
        ("nl", "Hij belt haar morgen op.", "opbellen"),
        ("fi", "Hän allekirjoitti sopimuksen.", "allekirjoittaa"),
    ],
)
def test_a_facts_lemma_is_a_dictionary_word(lang, text, lemma):
    assert [f.lemma for f in spacy_tgif.load(lang=lang)(text)._.enhanced_graph.facts] == [lemma]


@pytest.mark.parametrize(
    ("lang", "text", "subjects"),
    [
        ("es", "Tengo un coche nuevo.", ["yo"]),
        ("es", "Repetiríamos sin dudarlo.", ["nosotros"]),
        ("es", "Hay pan en la mesa.", []),
        ("it", "Hanno chiuso la scuola.", ["loro"]),
        ("pt", "Vendemos a casa.", ["nós"]),
        ("pl", "Sprzedała stary dom.", ["ona"]),
        ("cs", "Prodal jsem auto.", ["já"]),
        ("ro", "Au vândut casa.", ["ei"]),
        ("fi", "Myimme vanhan talon.", ["me"]),
        ("de", "Habe das Haus verkauft.", []),
    ],
)
def test_a_dropped_subject_is_the_pronoun_that_the_verb_implies(lang, text, subjects):
    triples = spacy_tgif.load(lang=lang)(text)._.enhanced_graph.triples
    assert [each.subject for each in triples] == subjects
    assert not any(each.subject_spans or each.subject_argument for each in triples)


@pytest.mark.parametrize(
    ("lang", "text", "subjects", "objects"),
    [
        ("it", "Il ponte è stato costruito da Rossi.", ["Rossi"], ["Il ponte"]),
        ("it", "Il ponte è stato chiuso da due anni.", [], ["Il ponte"]),
        ("cs", "Návrh byl odmítnut komisí.", ["komisí"], ["Návrh"]),
        ("da", "Huset blev bygget af kommunen.", ["kommunen"], ["Huset"]),
        ("lt", "Namas buvo pastatytas tėvo.", ["tėvo"], ["Namas"]),
        ("es", "El juez interrogó a los testigos.", ["El juez"], ["los testigos"]),
        ("es", "El libro pertenece a mi hermana.", ["El libro"], []),
        ("fr", "Mon voisin vend du miel.", ["Mon voisin"], ["miel"]),
        ("fr", "Le prix dépend du marché.", ["Le prix"], []),
    ],
)
def test_agents_and_objects_behind_a_marker(lang, text, subjects, objects):
    [fact] = spacy_tgif.load(lang=lang)(text)._.enhanced_graph.facts
    assert [[span.text for span in own] for own in (fact.subjects, fact.objects)] == [
        subjects,
        objects,
    ]


@pytest.mark.parametrize(
    ("lang", "text", "token"),
    [
        ("de", "Er zahlte 4 Mio. Dollar.", "Mio."),
        ("de", "Sie kam 1998. Dann ging er.", "1998"),
        ("es", "Escríbenos un correo.", "nos"),
        ("es", "Los órganos del cuerpo.", "órganos"),
    ],
)
def test_stops_and_clitics(lang, text, token):
    assert token in [each.text for each in spacy_tgif.load(lang=lang).make_doc(text)]


@pytest.mark.parametrize(
    ("lang", "text", "relation"),
    [
        ("fr", "La boutique ne vend plus ces chaussures.", "ne vend plus"),
        ("it", "Il sindaco si prepara a lasciare la città.", "si prepara a lasciare"),
    ],
)
def test_a_relation_keeps_its_reflexive_and_all_of_its_negation(lang, text, relation):
    [triple] = spacy_tgif.load(lang=lang)(text)._.enhanced_graph.triples
    assert triple.relation == relation


ATTRIBUTED = """\
en | The mayor said that the bridge is safe and carries trams. | carries | The mayor | say
en | "The bridge is safe," the mayor told reporters. | safe | the mayor | tell
en | The bridge, according to two engineers, needs repairs. | needs | two engineers | according to
en | It was reported that the bridge fell. | fell | None | report
en | The mayor, who opened the bridge, said it is safe. | opened | None | None
en | The mayor did not say that the bridge fell. | fell | None | None
de | „Die Brücke ist sicher“, so der Bürgermeister. | sicher | der Bürgermeister | so
de | Der Polizei zufolge stahl der Mann ein Auto. | stahl | Der Polizei | zufolge
fr | Les ventes ont baissé, d’après le ministre. | baissé | le ministre | d’après
sv | Bron är säker, säger borgmästaren. | säker | borgmästaren | säga
"""


@pytest.mark.parametrize("line", ATTRIBUTED.splitlines())
def test_who_said_it(line):
    lang, text, verb, *expected = line.split(" | ")
    graph = spacy_tgif.load(lang=lang)(text)._.enhanced_graph
    [fact] = [fact for fact in graph.facts if fact.predicate.form == verb]
    cited = fact.attribution
    assert [str(cited and cited.source), str(cited and cited.cue)] == expected
    assert not (cited and fact.is_asserted)
    assert all(each.attribution == cited for each in graph.triples if each.fact is fact)
