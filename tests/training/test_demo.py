"""The one workflow that runs as a user runs it, a process for each step."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import spacy
from helpers import DEMO, ROOT, assert_sound

pytestmark = pytest.mark.slow


def test_the_demo_makes_a_scored_package_offline(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copytree(DEMO, tmp_path / "assets" / "demo")
    command = [sys.executable, "-m", "spacy", "project", "run", "demo", tmp_path]
    subprocess.run(command, check=True, env=os.environ | {"HF_HUB_OFFLINE": "1"})
    run = tmp_path / "training" / "demo" / "en"
    scores = json.loads((run / "metrics.json").read_text())
    assert scores["Words"] > 90
    assert scores["ELAS"] > 30
    nlp = spacy.load(run / "packages" / "en_demo-0.1.0" / "en_demo" / "en_demo-0.1.0")
    assert_sound(nlp("We didn't sail."), "We didn't sail.")
