import pytest
from helpers import TRAIN, assert_valid, rows, sentence, without_columns

from spacy_tgif.cli.main import main
from spacy_tgif.enhancer.enhance import remove_graph
from spacy_tgif.ud.writer import format_sentences

SPEC = "Al 2 nsubj; tried 0 root; going//VERB 2 xcomp; na 5 case; Rome//PROPN/Case=Acc 3 obl"


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["enhance", *map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def save(tmp_path):
    def save(spec=SPEC, *, graph=False, name="basic.conllu"):
        tree = sentence(spec)
        if not graph:
            remove_graph(tree)
        (tmp_path / name).write_text("".join(format_sentences([tree] * 3)))
        return tmp_path / name

    return save


def first_and_last(out):
    return rows(out)[0][8], rows(out)[-1][8]


def test_only_the_graph_changes(run, tmp_path):
    (tmp_path / "in.conllu").write_text(without_columns(TRAIN, "DEPS"))
    assert run(tmp_path / "in.conllu", "--lang", "en", "-o", tmp_path / "out.conllu") == (0, "", "")
    assert without_columns(tmp_path / "out.conllu", "DEPS") == without_columns(TRAIN, "DEPS")
    out = (tmp_path / "out.conllu").read_text()
    assert_valid(out)
    assert all(row[8] != "_" for row in rows(out) if "-" not in row[0])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), ("2:nsubj|3:nsubj:xsubj", "3:obl:na:acc")),
        (("--lang", "et"), ("2:nsubj|3:nsubj:xsubj", "3:obl")),
        (("--lang", "et", "--kinds", "all"), ("2:nsubj|3:nsubj:xsubj", "3:obl:na:acc")),
        (("--without", "control,gapping"), ("2:nsubj", "3:obl:na:acc")),
        (("--kinds", "control"), ("2:nsubj|3:nsubj:xsubj", "3:obl")),
    ],
)
def test_choosing_kinds(run, save, options, expected):
    assert first_and_last(run(save(), *options)[1]) == expected


def test_like_learns_from_another_file(run, save):
    spec = "Bo 2 nsubj 2:nsubj|3:nsubj; began 0 root; it 2 xcomp; v 5 case; X 3 obl 3:obl:v"
    like = save(spec.replace("X", "Oslo//PROPN/Case=Loc"), graph=True, name="like.conllu")
    assert first_and_last(run(save(), "--like", like)[1]) == ("2:nsubj|3:nsubj", "3:obl:na")


def test_a_language_without_a_profile_is_pointed_out(run, save):
    status, out, err = run(save(), "--lang", "cz")
    assert (status, out) == run(save())[:2]
    assert "no profile for 'cz'" in err


def test_graphs_are_refused_unless_replaced_or_completed(run, save, tmp_path):
    path = save(SPEC + " 3:obl:to", graph=True)
    status, _, err = run(path, "-o", tmp_path / "out.conllu")
    assert status == 1
    assert "basic.conllu:1" in err
    assert "--replace" in err
    assert not (tmp_path / "out.conllu").exists()
    assert first_and_last(run(path, "--replace")[1]) == ("2:nsubj|3:nsubj:xsubj", "3:obl:na:acc")
    assert first_and_last(run(path, "--complete")[1]) == ("2:nsubj|3:nsubj:xsubj", "3:obl:to")
    assert run(path, "--replace", "--complete")[0] == 2


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("a 0 root; b _ _ _", (), "basic.conllu:1: word 2 has no HEAD"),
        ("a 0 root; b 1 dobj", (), "word 2 has the label 'dobj'"),
        (SPEC, ("--kinds", "contrl"), "--kinds: there is no kind 'contrl'"),
        (SPEC, ("--like", "basic.conllu"), "basic.conllu: DEPS is empty"),
        (SPEC, ("--like", "missing.conllu"), "missing.conllu"),
    ],
)
def test_errors(run, save, monkeypatch, spec, options, message):
    path = save(spec)
    monkeypatch.chdir(path.parent)
    status, out, err = run(path, *options)
    assert (status, out) == (1, "")
    assert message in err


def test_a_sentence_over_the_limit_is_refused(run, save):
    status, _, error = run(save("go 0 root" + "; go 1 conj" * 1000))
    assert (status, "has 1001 words, and the enhancer's limit is 1000" in error) == (1, True)
