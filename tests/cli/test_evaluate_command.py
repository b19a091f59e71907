import json
import random
import runpy
from copy import deepcopy

import pytest
from helpers import DATA, DEV, TRAIN, sentence

from spacy_tgif.evaluation.metrics import Score, evaluate
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import NodeId, Row, Sentence, SurfaceToken
from spacy_tgif.ud.writer import format_sentences


def test_counts_on_a_worked_example():
    gold = sentence("Go 0 root; to 3 case; Rome 1 obl 1:obl:to; now 1 advmod; ! 1 punct")
    system = sentence("Go 0 root; to 3 case; Rome 1 obl 1:obl:in|2:dep; now! 1 advmod")
    scores = evaluate([gold], [system])
    assert scores["Words"] == scores["LAS"] == Score(correct=3, gold=5, system=4)
    assert (scores["EULAS"], scores["ELAS"]) == (Score(3, 5, 5), Score(2, 5, 5))


def test_a_file_matches_itself(cli):
    assert set(json.loads(cli("evaluate", TRAIN, TRAIN, "--json")[1]).values()) == {100.0}
    assert cli("evaluate", TRAIN, TRAIN)[1].splitlines()[9].split() == ["ELAS", *["100.00"] * 3]


def test_a_model_is_scored_on_the_raw_text(cli, tmp_path):
    text = "\n\n".join(map(raw_text, paragraphs(read_sentences(DEV))))
    (tmp_path / "text").write_text(text)
    cli("parse", tmp_path / "text", "--output", tmp_path / "parsed")
    result = cli("evaluate", DEV, "--model", "spacy_tgif", "--json")
    assert result == cli("evaluate", DEV, tmp_path / "parsed", "--json")
    assert json.loads(result[1])["ELAS"] > 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([DATA / "oddities.conllu"], "texts differ in gold sentence 1"), ([], "either a SYSTEM file")],
)
def test_mistakes(cli, arguments, message):
    status, _, error = cli("evaluate", DEV, *arguments)
    assert (status, message in error) == (1, True)


def resegmented(gold, rng):
    """The same text with other tokens and words, and a chain for a tree."""
    system = Sentence()
    pending = ""
    for token in gold.tokens():
        pending += token.form
        if token.last < len(gold.words) and rng.random() < 0.1:
            continue
        forms = rng.choice([gold.forms_of(token), [pending], [pending[0], *gold.forms_of(token)]])
        first = len(system.words) + 1
        if len(forms) > 1:
            system.multiword_tokens.append(SurfaceToken(first, first + len(forms) - 1, pending))
        for number, form in enumerate(forms if len(forms) > 1 else [pending], start=first):
            like = deepcopy(gold.words[min(number, len(gold.words)) - 1])
            label = "root" if number == 1 else like.deprel.replace("root", "dep")
            deps = [like.deps[0]._replace(head=NodeId(number - 1), label=label)]
            tags = (like.lemma, like.upos, like.xpos, like.feats)
            system.words.append(Row(NodeId(number), form, *tags, number - 1, label, deps))
        pending = ""
    return system


@pytest.mark.parametrize("name", ["ta_ttb", "et_ewt"])
def test_equal_to_the_shared_tasks_scorer(cli, shared, treebanks, tmp_path, name):
    [gold] = treebanks.rglob(f"{name}-ud-dev.conllu")
    rng = random.Random(0)
    system = [resegmented(s, rng) if rng.random() < 0.5 else s for s in read_sentences(gold)]
    path = tmp_path / "system.conllu"
    path.write_text("".join(format_sentences(system)), encoding="utf8")
    expected = runpy.run_path(str(shared / "score.py"))["score"](str(gold), str(path))
    assert expected["Words"] < 95
    assert json.loads(cli("evaluate", gold, path, "--json")[1]) == expected
