"""The Python examples of each page run in order, and print what the page says."""

import re
import shutil

import pytest
from helpers import ROOT, TRAIN

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text("utf8")], ids=lambda p: p.name
)
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TRAIN, "treebank.conllu")
    namespace = {}
    for code, printed in EXAMPLE.findall(page.read_text("utf8")):
        exec(code, namespace)
        assert capsys.readouterr().out.rstrip() == printed.rstrip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    """Return the names by which GitHub links to the page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf8"))
    assert [
        (file, name) for file, name in links if name not in anchors(page.parent / (file or page))
    ] == []
