"""Finding, fetching, checking and splitting the files of a run."""

import hashlib

import pytest
from helpers import DEV, ROOT, TRAIN, without_columns

from spacy_tgif import InputError
from spacy_tgif.training.data.assets import Asset, read_assets
from spacy_tgif.training.data.columns import read_trees
from spacy_tgif.training.data.splits import make_splits
from spacy_tgif.training.data.treebanks import (
    fetch_treebanks,
    find_treebanks,
    languages_of,
)

LISTED = read_assets(ROOT / "configs/treebanks.tsv", ROOT / "assets")
IWPT = "ar bg cs en et fi fr it lt lv nl pl ru sk sv ta uk"


@pytest.fixture
def asset(tmp_path):
    checksum = hashlib.md5(TRAIN.read_bytes()).hexdigest()
    return Asset(tmp_path / "current" / "UD_Demo" / TRAIN.name, checksum, TRAIN.as_uri())


def test_assets_are_fetched_and_verified(asset, tmp_path):
    assert fetch_treebanks([asset], "en", "current") == [asset.path]
    assert find_treebanks(tmp_path, [asset], "en", "current", verify=True) == [asset.path]
    asset.path.write_text("damaged")
    with pytest.raises(InputError, match="wrong checksum"):
        fetch_treebanks([asset], "en", "current")
    with pytest.raises(InputError, match="checksums=ignore"):
        find_treebanks(tmp_path, [asset], "en", "current", verify=True)
    assert find_treebanks(tmp_path, [asset], "en", "current", verify=False) == [asset.path]


def test_a_failed_download_is_an_error(asset):
    with pytest.raises(InputError, match=r"cannot download.*save it as"):
        fetch_treebanks([Asset(asset.path, None, asset.origin + ".missing")], "en", "current")


def test_only_the_named_treebanks_are_fetched(asset):
    other = Asset(asset.path.with_name("en_other-ud-train.conllu"), None, asset.origin)
    assert fetch_treebanks([asset, other], "en", "current", ["other"]) == [other.path]
    assert not asset.path.exists()
    with pytest.raises(InputError, match="add demo or other"):
        fetch_treebanks([asset, other], "en", "current", ["ewt"])


def test_every_language_of_the_shared_task_has_all_splits():
    assert languages_of(each.path for each in LISTED) == IWPT.split()
    for lang in IWPT.split():
        names = " ".join(each.path.name for each in LISTED if each.path.name[:2] == lang)
        assert all(f"-ud-{split}" in names for split in ("train", "dev", "test"))


def test_the_listed_checksums_are_uds(treebanks):
    checksums = {each.path.relative_to(ROOT / "assets"): each.checksum for each in LISTED}
    files = list(treebanks.glob("*/UD_*/*.conllu"))
    assert {path: checksum for path, checksum in checksums.items() if checksum} == {
        path.relative_to(treebanks): hashlib.md5(path.read_bytes()).hexdigest() for path in files
    }


def numbered(path, count, first=0):
    rows = (f"1\tw{n}\t_\tX\t_\t_\t0\troot\t0:root\t_\n\n" for n in range(first, first + count))
    path.write_text("".join(rows))
    return path


def forms(files, max_words=None):
    splits = make_splits({file: read_trees(file) for file in files}, max_words)
    return {name: [int(each.text[1:]) for each in own] for name, own in splits.items()}


@pytest.mark.parametrize(("count", "sizes"), [(3, [1, 1, 1]), (500, [400, 50, 50])])
def test_an_unsplit_file_is_shared_out(tmp_path, count, sizes):
    splits = forms([numbered(tmp_path / "mine.conllu", count)])
    assert [len(own) for own in splits.values()] == sizes
    assert sorted(number for own in splits.values() for number in own) == list(range(count))


def test_nothing_is_taken_from_a_test_file(tmp_path):
    test = numbered(tmp_path / "xx_a-ud-test.conllu", 20, first=100)
    splits = forms([numbered(tmp_path / "xx_a-ud-dev.conllu", 100), test])
    assert [len(splits["train"]), len(splits["dev"])] == [90, 10]
    assert splits["test"] == list(range(100, 120))
    with pytest.raises(InputError, match="no sentences are left for the train split"):
        forms([test])


def test_treebanks_are_joined_and_share_the_cap(tmp_path):
    names = ["xx_a-ud-train-c", "xx_a-ud-train-l", "xx_a-ud-dev", "xx_a-ud-test", "xx_b-ud-train"]
    for number, name in enumerate(names):
        numbered(tmp_path / f"{name}.conllu", 1000, first=1000 * number)
    files = find_treebanks(tmp_path, [], "xx", "iwpt", verify=True)
    assert len(forms(files)["train"]) == 2800
    capped = forms(files, max_words=400)
    assert 400 <= len(capped["train"]) <= 420
    assert {number // 1000 for number in capped["train"]} == {0, 1, 4}
    assert len(capped["test"]) == 1100


def test_a_folder_may_have_plain_names(tmp_path):
    for number, name in enumerate(["train", "dev", "test"]):
        numbered(tmp_path / f"{name}.conllu", 1, first=number)
    numbered(tmp_path / "de_other-ud-train.conllu", 1, first=9)
    files = find_treebanks(tmp_path, [], "mt", "iwpt", verify=True)
    assert forms(files) == {"train": [0], "dev": [1], "test": [2]}


def test_a_word_without_a_head_is_refused_by_line(tmp_path):
    path = tmp_path / "mine.conllu"
    path.write_text(without_columns(DEV, "HEAD"))
    with pytest.raises(InputError, match=r"mine.conllu:1: word 1 .* has no HEAD"):
        forms([path])
