"""What a folder stands for, and what a run needs of its machine."""

import re

import pytest
from filelock import FileLock

from spacy_tgif import InputError
from spacy_tgif.corpus import processes
from spacy_tgif.corpus.input_files import expand_folders
from spacy_tgif.files.lines import read_lines
from spacy_tgif.ud.writer import with_unique_ids

SENTENCE = "# sent_id = 1\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t0:root\t_\n\n"


def found(folder, names, pattern=""):
    for name in names.split():
        (folder / name).write_text(SENTENCE)
    return " ".join(file.within.name for file in expand_folders([str(folder / pattern)]))


@pytest.mark.parametrize(
    ("names", "kept"),
    [
        ("_SUCCESS _metadata part-0.parquet ~$a.xlsx _draft.txt", "_draft.txt part-0.parquet"),
        ("README.md LICENSE.txt stats.xml a-ud-dev.txt a-ud-dev.conllu", "a-ud-dev.conllu"),
        ("README.md a.txt Thumbs.db", "README.md a.txt"),
    ],
)
def test_a_folder_stands_for_its_documents(tmp_path, names, kept):
    assert found(tmp_path, names) == kept


def test_wildcards_that_the_shell_left(tmp_path):
    assert found(tmp_path, "b.txt a[1].txt c.csv ~$d.txt", "*.txt") == "a[1].txt b.txt"
    with pytest.raises(InputError, match="no such file"):
        found(tmp_path, "", "*.doc")


@pytest.mark.parametrize("command", [["parse"], ["search", "{}", "--format", "conllu"]])
def test_several_inputs_give_no_id_twice(cli, tmp_path, command):
    found(tmp_path, "a.conllu b.conllu")
    (tmp_path / "c.txt").write_text("We left.")
    assert re.findall("sent_id = (.*)", cli(*command, tmp_path)[1]) == ["1", "1-2", "3"]


def test_a_new_id_is_not_one_that_came_before():
    blocks = (f"# sent_id = {name}\n" for name in ["a", "a-3", "a", "2", "01", "2"])
    names = [block.split()[-1] for block in with_unique_ids(blocks)]
    assert names == ["a", "a-3", "a-3-3", "2", "01", "2-6"]


def test_a_second_run_is_told_that_the_folder_is_in_use(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Go.")
    arguments = ("parse", tmp_path / "a.txt", "--output-dir", tmp_path / "out")
    with FileLock(tmp_path / "out" / ".spacy-tgif" / "lock"):
        assert "is in use by another run" in cli(*arguments)[2]
    assert cli(*arguments)[0] == 0


@pytest.mark.parametrize(("limit", "count"), [("4000000000", 2), ("1000", 1)])
def test_processes_keep_within_a_containers_memory(tmp_path, monkeypatch, limit, count):
    (tmp_path / "memory.max").write_text(limit)
    monkeypatch.setattr(processes, "_CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    assert processes.count_processes(None) == count


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [("Мы ушли.", "cp1251", "cp1252"), ("Zoé a été.", "cp1252", "cp1251")],
)
def test_the_encoding_that_is_advised_suits_the_script(tmp_path, text, right, wrong):
    (tmp_path / "a.txt").write_text(text, right)
    with pytest.raises(InputError, match=f"--encoding {right}") as error:
        list(read_lines(tmp_path / "a.txt"))
    assert wrong not in str(error.value)
