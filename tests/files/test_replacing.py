from pathlib import Path

import pytest

from spacy_tgif.files.replacing import replacing


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "old").touch()
    return tmp_path / "model"


def contents(folder):
    return sorted(path.name for path in folder.parent.rglob("*"))


def replace(folder, error=None):
    with replacing(folder) as partial:
        partial.mkdir()
        (partial / "new").touch()
        assert (folder / "old").exists()
        if error:
            raise error


def test_a_folder_is_replaced_as_a_whole(folder):
    replace(folder)
    assert contents(folder) == ["model", "new"]


def test_an_interruption_leaves_the_old_folder(folder):
    with pytest.raises(KeyboardInterrupt):
        replace(folder, KeyboardInterrupt)
    assert contents(folder) == ["model", "old"]


def test_the_old_folder_comes_back_if_the_new_one_cannot_take_its_name(folder, monkeypatch):
    def rename(path, target, original=Path.rename):
        if path.suffix == ".part":
            raise PermissionError
        return original(path, target)

    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(PermissionError):
        replace(folder)
    assert contents(folder) == ["model", "old"]


def test_a_file_never_replaces_a_folder(folder):
    with pytest.raises((IsADirectoryError, PermissionError)), replacing(folder) as partial:
        partial.touch()
    assert contents(folder) == ["model", "old"]
