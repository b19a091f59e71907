"""What the commands share: --lang, help and mistakes in the arguments."""

from unittest import mock

import pytest
from helpers import DEV

import spacy_tgif
from spacy_tgif.cli.main import main


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text").write_text("We left.")
    return tmp_path / "text"


@pytest.mark.parametrize("command", [["parse"], ["search", "{}"], ["draw"], ["evaluate"]])
def test_lang_picks_the_shipped_pipeline(nlp, text, command):
    with mock.patch("spacy_tgif.load", return_value=nlp) as load:
        assert main([*command, str(DEV if command == ["evaluate"] else text), "--lang", "sv"]) == 0
    load.assert_called_once_with(lang="sv")


def test_lang_must_be_that_of_a_given_model(cli, nlp, text):
    with mock.patch("spacy.load", return_value=nlp):
        assert cli("parse", text, "--model", "mine", "--lang", "en")[0] == 0
        status, _, error = cli("parse", text, "--model", "mine", "--lang", "sv")
    assert status == 1
    assert "--lang sv: the language of --model mine is en" in error


def test_an_output_folder_remembers_its_language(nlp, text, tmp_path, capsys):
    command = ["parse", str(text), "--output-dir", str(tmp_path / "out"), "--lang"]
    with mock.patch("spacy_tgif.load", return_value=nlp):
        assert [main([*command, lang]) for lang in ("sv", "sv", "fi")] == [0, 0, 1]
    assert '"lang": "sv"' in capsys.readouterr().err


def test_help_and_version(cli):
    assert cli("--version") == (0, spacy_tgif.__version__ + "\n", "")
    status, output, _ = cli("parse", "-h")
    assert (status, "--input-format" in output) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [[], ["pars"], ["parse", "--nope"], ["convert"], ["parse", "--processes", "many"]],
    ids=" ".join,
)
def test_a_mistake_in_the_arguments_is_one_line_and_status_2(cli, arguments):
    status, output, error = cli(*arguments)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert error.endswith("--help\n")


def test_vocabulary_takes_several_files(cli, tmp_path):
    first = ["--vocabulary", DEV, "--vocabulary"]
    error = cli("compress", "spacy_tgif", tmp_path / "new", *first, "absent", "--gold", DEV)[2]
    assert "absent: no such file" in error
