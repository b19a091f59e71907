import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow

LICENCES = ("LICENSE", "LICENSE-WEIGHTS")
PROGRAM = """
import spacy, spacy_tgif
print(spacy_tgif.__file__)
print(spacy.load("spacy_tgif")("We left.")._.enhanced_graph.edges[0])
from spacy_tgif.training.settings import read_settings
configs = read_settings(["paper"]).config_folder
print((configs / "paper").is_dir(), (configs / "treebanks.tsv").is_file())
"""


def test_the_wheel_holds_a_working_pipeline(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "spacy_tgif", source / "spacy_tgif")
    shutil.copytree(ROOT / "configs", source / "configs")
    for name in ("setup.cfg", "setup.py", "pyproject.toml", "README.md", *LICENCES):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    [information] = site.glob("*.dist-info")
    assert "License: MIT AND CC-BY-SA-4.0" in (information / "METADATA").read_text()
    assert all(any(information.rglob(name)) for name in LICENCES)
    environment = os.environ | {"PYTHONPATH": str(site), "HF_HUB_OFFLINE": "1"}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        check=True,
    )
    assert result.stdout.decode().splitlines() == [
        str(site / "spacy_tgif" / "__init__.py"),
        "nsubj(left, We)",
        "True True",
    ]
    assert result.stderr == b""
