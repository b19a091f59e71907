"""Each shipped language's word lists, on small trees and on its treebank."""

import tarfile
from itertools import islice

import pytest
from helpers import enhanced_doc
from spacy.attrs import LANG
from spacy.vocab import Vocab

from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.enhancer.enhance import enhance
from spacy_tgif.enhancer.profile import profile_for
from spacy_tgif.lang.folders import FACTS, languages_with
from spacy_tgif.ud.reader import parse_sentences

# A negator, a modal, "if", "or", and a treebank.
LANGUAGES = {
    "ar": "لا استطاع إذا أو Arabic-PUD",
    "be": "не магчы калі або Belarusian-HSE",
    "bg": "не мога ако или Bulgarian-BTB",
    "cs": "nikdy moci pokud nebo Czech-CAC",
    "da": "ikke kunne hvis eller Danish-DDT",
    "de": "nicht können falls oder German-GSD",
    "es": "nunca poder si o Spanish-GSD",
    "et": "ei võima juhul_kui või Estonian-EWT",
    "fi": "ei voida jos tai Finnish-TDT",
    "fr": "jamais pouvoir si ou French-GSD",
    "hr": "ne moći ako ili Croatian-SET",
    "it": "non potere se oppure Italian-MarkIT",
    "lt": "niekada galėti jei arba Lithuanian-ALKSNIS",
    "lv": "nekad varēt ja vai Latvian-LVTB",
    "nb": "ikke kunne hvis eller Norwegian-Bokmaal",
    "nl": "niet kunnen indien of Dutch-Alpino",
    "pl": "nie móc jeśli lub Polish-MPDT",
    "pt": "não poder se ou Portuguese-Bosque",
    "ro": "nu putea dacă sau Romanian-RRT",
    "ru": "не мочь если или Russian-GSD",
    "sk": "nikdy môcť ak alebo Slovak-SNK",
    "sl": "ne moči če ali Slovenian-SSJ",
    "sv": "inte kunna om eller Swedish-Talbanken",
    "ta": "இல்லை முடி எனில் அல்லது Tamil-MWTT",
    "uk": "не могти якщо або Ukrainian-ParlaMint",
}


def vocab_of(lang):
    return Vocab(lex_attr_getters={LANG: lambda _: lang})


def facts_of(lang, spec):
    return enhanced_doc(vocab_of(lang), spec)._.enhanced_graph.facts


def test_every_lexicon_is_tested():
    assert set(languages_with(FACTS)) == {"en", *LANGUAGES}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_lists_work_without_features(lang):
    never, can, if_, or_, _ = LANGUAGES[lang].split()
    plain = "X 2 nsubj; y=past 0 root"
    assert facts_of(lang, plain)[0].is_asserted
    assert facts_of(lang, f"{plain}; {never} 2 advmod")[0].is_negated
    assert facts_of(lang, f"{plain}; {can}=may 2 aux")[0].modals == (can,)
    assert facts_of(lang, f"X 2 nsubj; {can}=pres 0 root; y=inf 2 xcomp")[1].modals == (can,)
    assert not facts_of(lang, f"{plain}; Z 2 obj; {or_} 5 cc; W 3 conj")[0].is_asserted
    marks = [f"{word} {4 + if_.count('_')} mark" for word in if_.split("_")]
    main, condition = facts_of(lang, "; ".join([plain, *marks, "z=past 2 advcl"]))
    assert (main.is_asserted, condition.is_asserted, main.clauses[0].marker) == (False, False, if_)


@pytest.mark.parametrize(
    ("lang", "spec", "is_negated", "is_asserted"),
    [
        ("cs", "Jan 2 nsubj; spal=VERB/Tense=Past|VerbForm=Part|Voice=Act 0 root", False, True),
        ("cs", "Jan 2 nsubj; nespí=VERB/Polarity=Neg|VerbForm=Fin 0 root", True, False),
        ("cs", "spí=pres 0 root; neklidně=ADV/Polarity=Neg 1 advmod", False, True),
        ("ru", "Иван 2 nsubj; врач 0 root", False, True),
        ("fr", "ne 2 advmod; boit=pres 0 root; que 4 advmod; ça=PRON 2 obj", False, True),
        ("fr", "voit=pres 0 root; une 3 det; personne 1 obj", False, True),
        ("es", "vendría=VERB/Mood=Cnd|VerbForm=Fin 0 root", False, False),
        ("pl", "no 2 advmod; śpi=pres 0 root", False, True),
        ("ka", "x=pres 0 root; y=AUX/Polarity=Neg 1 aux", True, False),
    ],
)
def test_what_differs_from_english(lang, spec, is_negated, is_asserted):
    [fact] = facts_of(lang, spec)
    assert (fact.is_negated, fact.is_asserted) == (is_negated, is_asserted)


@pytest.mark.parametrize(
    ("lang", "spec", "tense"),
    [
        ("cs", "spal=done 0 root; jsem/být=does 1 aux", "past"),
        ("fr", "a/avoir=does 2 aux:tense; bu=done 0 root", "past"),
        ("de", "ist/sein=does 2 cop; geschlossen=ADJ/VerbForm=Part 0 root", "present"),
        ("de", "wird/werden=does 2 aux; gehen=inf 0 root", "future"),
    ],
)
def test_tenses_made_with_auxiliaries(lang, spec, tense):
    assert [fact.tense for fact in facts_of(lang, spec)] == [tense]


@pytest.fixture(scope="module")
def dev_sentences(shared):
    """The first sentences of a file of each language's treebank."""
    langs = {f"UD_{words.split()[-1]}": lang for lang, words in LANGUAGES.items()}
    found = {}
    for name in ("treebanks", "open-treebanks", "more-languages"):
        with tarfile.open(shared / "data" / f"{name}.tar.xz") as archive:
            for member in archive:
                *_, folder, file = ["", *member.name.split("/")]
                is_wanted = folder in langs and langs[folder] not in found
                if is_wanted and file.endswith(".conllu"):
                    lines = archive.extractfile(member).read().decode().split("\n")
                    found[langs[folder]] = list(islice(parse_sentences(lines, file), 250))
    return found


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_treebanks_negated_verbs_are_negated_facts(dev_sentences, lang):
    marked, facts = [], []
    for sentence in dev_sentences[lang]:
        if not sentence.has_graph:
            enhance(sentence, profile_for(lang))
        graph = gold_doc(vocab_of(lang), [sentence])._.enhanced_graph
        assert all(each.subject and each.relation for each in graph.triples)
        negated = {
            str(word.id if word.upos == "VERB" else word.head)
            for word in sentence.words
            if (word.has("Polarity=Neg") or word.lemma in ("ikke", "niet", "non"))
            and (word.upos == "VERB" or word.deprel.startswith(("advmod", "aux", "cop")))
        }
        facts += graph.facts
        marked += [fact.is_negated for fact in graph.facts if fact.predicate.id in negated]
    # The rest are such as "not only" and "ne ... que".
    assert sum(marked) >= 0.7 * len(marked) > 0
    assert 0.2 < sum(fact.is_asserted for fact in facts) / len(facts) < 0.9
