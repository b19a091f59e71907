"""The examples of each page run in order, and print what the page says."""

import re
import shlex
import shutil

import pytest
import spacy
from helpers import DEMO, ROOT

from spacy_tgif.cli.main import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(
    r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?|```console\n\$ ([^\n]*)\n(.*?)```", re.DOTALL
)
NAMES = ["Bundesbank", "Ericsson", "Nokia", "Renault", "Reuters", "Siemens", "Volvo"]


def stand_in_for_the_recogniser():
    """spaCy loads this folder where no package of its name is installed."""
    host = spacy.blank("xx")
    host.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": n} for n in NAMES])
    host.to_disk("xx_ent_wiki_sm")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf8"))], ids=lambda p: p.name
)
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DEMO, "assets/demo")
    shutil.copy(ROOT / "assets" / "news.csv", "assets")
    stand_in_for_the_recogniser()
    namespace = {}
    for code, printed, command, written in EXAMPLE.findall(page.read_text("utf8")):
        if command:
            assert main(shlex.split(command)[1:]) == 0
        exec(code, namespace)
        assert capsys.readouterr().out.rstrip() == (printed or written).rstrip()


def test_the_readmes_links():
    """MkDocs checks those of the other pages."""
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[0].read_text("utf8"))
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []
