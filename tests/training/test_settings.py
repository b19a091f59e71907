"""Settings on their way to the stages' configs, from Python and from project.yml."""

import shlex
import shutil

import pytest
import srsly
from helpers import ROOT

from spacy_tgif import InputError
from spacy_tgif.training.config_keys import get_key
from spacy_tgif.training.settings import read_settings
from spacy_tgif.training.stages import Run


def config(stage, *presets, changes=(), **options):
    return Run(read_settings(presets, changes, **options), ROOT / "no-run").config(stage)


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    "presets",
    [[], ["paper"], ["laptop"], ["compact", str(ROOT / "projects/english/preset.cfg")]],
    ids=["default", "paper", "laptop", "english"],
)
@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("encoder", "components.transformer.model.name"),
        ("silver", "corpora.train.silver"),
        ("parser_steps", "training.max_steps"),
        ("batch_words", "training.batcher.words"),
    ],
)
def test_an_option_reaches_the_key_that_is_read(name, key, presets):
    assert get_key(config("parser", *presets, **{name: 77}).interpolate(), key) == 77


@pytest.mark.parametrize(
    "preset", sorted((ROOT / "configs/presets").glob("*.cfg")), ids=lambda p: p.stem
)
def test_every_preset_gives_every_stage_a_config(preset):
    run = Run(read_settings([preset.stem], text="text"), ROOT / "no-run")
    assert "tgif_parser" in run.config("parser").interpolate()["nlp"]["pipeline"]
    assert all(run.config(stage).interpolate() for stage in run.stages)


def test_the_last_value_wins_however_it_is_spelt(tmp_path):
    def steps(*presets, **settings):
        return config("parser", *presets, **settings)["training"]["max_steps"]

    own = tmp_path / "own.cfg"
    own.write_text("[parser]\ntraining.max_steps = 7\n")
    assert (steps(), steps("laptop")) == (3000, 250)
    assert (steps("laptop", str(own)), steps(str(own), "laptop")) == (7, 250)
    assert steps("laptop", str(own), parser_steps=9) == 9
    assert steps("laptop", parser_steps=9, changes=["parser.training.max_steps=4"]) == 4


def test_a_setting_that_a_config_cannot_take_is_refused(tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    rewrite(tmp_path / "configs/parser.cfg", "silver = null\n", "")
    with pytest.raises(InputError, match=r"the parser stage's config has no paths\.silver"):
        config("parser", project=tmp_path, silver="more.conllu")


def test_every_variable_of_a_project_is_used():
    for file in (ROOT / "project.yml", *ROOT.glob("projects/*/project.yml")):
        project = srsly.read_yaml(file)
        scripts = " ".join(line for command in project["commands"] for line in command["script"])
        assert [name for name in project["vars"] if f"${{vars.{name}}}" not in scripts] == []
        assert all(command["deps"] and command["outputs"] for command in project["commands"])


@pytest.mark.parametrize("system", ["posix", "nt"])
def test_a_path_gets_through_weasel(project, monkeypatch, system):
    split = {"posix": system == "posix"}
    monkeypatch.setattr("weasel.cli.run.split_command", lambda line: shlex.split(line, **split))
    monkeypatch.setattr("spacy_tgif.cli.train._KEEPS_QUOTES", system == "nt")
    project.write("Zoë's own.cfg", '[configs]\nmwt = "mwt-transformer.cfg"\n')
    configs = project.configs("turku", preset="Zoë's own.cfg", encoder="a b")
    assert configs["mwt"]["paths"]["encoder"] == configs["parser"]["paths"]["encoder"] == "a b"


def test_a_projects_own_configs_are_the_ones_in_force(project):
    rewrite(project.folder / "configs/parser.cfg", "graph_only = false", "graph_only = true")
    assert project.configs("generic")["parser"]["components"]["tgif_parser"]["graph_only"] is True


def test_a_preset_is_read_as_it_was_saved_but_not_with_a_trailing_comment(tmp_path):
    preset = tmp_path / "own.cfg"
    preset.write_bytes('[settings]\r\ntext = "é #1"\r\n'.encode("utf-16"))
    assert read_settings([str(preset)]).text == "é #1"
    preset.write_text('[settings]\nencoder = "mine"  # small\n')
    with pytest.raises(InputError, match=r"own.cfg:2: this comment would be read as part"):
        read_settings([str(preset)])
    preset.write_text("[settings]\nparser_step = 5\n")
    with pytest.raises(InputError, match=r"own.cfg: there is no .*try settings.parser_steps"):
        read_settings([str(preset)])
