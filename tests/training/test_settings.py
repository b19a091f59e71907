"""Settings on their way to the stages' configs, from Python and from project.yml."""

import re
import shlex
import shutil

import pytest
import srsly
from helpers import DATA, ROOT
from projects import StepError

from spacy_tgif import InputError
from spacy_tgif.training.config_keys import get_key, places_for
from spacy_tgif.training.settings import ALIASES, KEYS, Settings, option
from spacy_tgif.training.stages import Folders, Run

VARIABLES = srsly.read_yaml(ROOT / "project.yml")["vars"]


def config(stage, **settings):
    return Run(Settings(**settings), Folders.under(ROOT / "no-run")).config(stage)


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("preset", ["", "paper"])
@pytest.mark.parametrize("name", [name for name in KEYS if not name.startswith("mentor")])
def test_a_setting_reaches_its_key(name, preset):
    key = KEYS[name]
    stage = key.stages[-1]
    if (stage, preset) == ("lemmatizer", "paper"):
        with pytest.raises(InputError, match="no such config"):
            config(stage, preset=preset)
        return
    is_flag = Settings.model_fields[name].annotation == bool | None
    value = True if is_flag else "tagging" if name == "method" else "7"
    changed = config(stage, preset=preset, **{name: value})
    [place] = places_for(changed, key.path)
    assert get_key(changed, place) == getattr(Settings(**{name: value}), name)
    assert get_key(config(stage, preset=preset), place) != get_key(changed, place)


@pytest.mark.parametrize(
    "preset", sorted((ROOT / "configs/presets").glob("*.cfg")), ids=lambda p: p.stem
)
def test_every_preset_gives_every_stage_a_config(preset):
    run = Run(Settings(preset=preset.stem), Folders.under(ROOT / "no-run"))
    assert "tgif_parser" in run.config("parser").interpolate()["nlp"]["pipeline"]
    assert all(run.config(stage).interpolate() for stage in run.stages)


def test_a_preset_overrides_the_config_and_the_user_both():
    def steps(**settings):
        return config("parser", **settings)["training"]["max_steps"]

    assert (steps(), steps(preset="laptop")) == (3000, 250)
    assert steps(preset="laptop", parser_steps=9) == 9
    assert steps(preset="laptop", parser_steps=9, overrides="parser.training.max_steps=4") == 4


def test_a_setting_that_a_config_cannot_take_is_refused(tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "recipe")
    rewrite(tmp_path / "recipe/parser.cfg", "silver = null\n", "")
    with pytest.raises(InputError, match=r"--silver can have no effect.*no paths\.silver"):
        config("parser", recipe=tmp_path / "recipe", silver="more.conllu")


def test_the_project_has_each_setting_and_hands_it_on():
    assert VARIABLES.keys() - {"run", "options"} == {*Settings.model_fields, *ALIASES} - {"project"}
    pairs = re.findall(r'(--\S+) \\"\$\{vars\.(\w+)\}', VARIABLES["options"])
    assert all(flag == option(name) or name == "overrides" for flag, name in pairs)
    read_elsewhere = {"project", "encoders", "teacher", "raw_text"}
    assert {name for _, name in pairs} == Settings.model_fields.keys() - read_elsewhere


@pytest.mark.parametrize("posix", [True, False], ids=["posix", "windows"])
def test_a_path_gets_through_weasel(project, monkeypatch, posix):
    monkeypatch.setattr("weasel.cli.run.split_command", lambda line: shlex.split(line, posix=posix))
    project.write("Zoë's data/silver.conllu", "")
    configs = project.configs("turku", silver="Zoë's data", mwt="transformer", encoder="a b")
    assert configs["parser"]["corpora"]["train"]["silver"] == "Zoë's data"
    assert configs["mwt"]["paths"]["encoder"] == "a b"


@pytest.mark.parametrize("is_released", [False, True], ids=["current", "0.1.0"])
def test_a_recipe_keeps_what_no_variable_sets(project, monkeypatch, is_released):
    if is_released:
        shutil.copy(DATA / "project-0.1.0.yml", project.folder / "project.yml")
    monkeypatch.setattr("weasel.cli.run.split_command", lambda line: shlex.split(line, posix=False))
    for key in ("attested_labels_only", "mixed_precision"):
        rewrite(project.folder / "configs/parser.cfg", f"{key} = false", f"{key} = true")
    project.run("treebanks")
    parser = project.configs("train-parser")["parser"]
    assert parser["components"]["tgif_parser"]["attested_labels_only"] is True
    assert parser["system"]["mixed_precision"] is True
    assert parser["training"]["max_steps"] == 2


def test_what_weasel_loses_is_read_from_its_command_line(project, monkeypatch, capsys):
    def configs(typed):
        arguments = f"spacy project run turku . {typed}".split()
        monkeypatch.setattr("spacy_tgif.cli.steps.weasel.weasel_arguments", lambda: arguments)
        return project.configs("turku", encoder="", version=1.1)

    parser = configs("--vars.encoders.en mine --vars.version=1.10")["parser"]
    assert parser["paths"]["encoder"] == "mine"
    assert 'version = "1.10"' in capsys.readouterr().out
    with pytest.raises(StepError, match="no variable parser_step; try parser_steps"):
        configs("--vars.parser_step 5")


def test_a_preset_is_read_as_it_was_saved_but_not_with_a_trailing_comment(tmp_path):
    preset = tmp_path / "own.cfg"
    preset.write_bytes('[settings]\r\nencoder = "é #1"\r\n'.encode("utf-16"))
    assert Settings(preset=str(preset)).encoder == "é #1"
    preset.write_text('[settings]\nencoder = "mine"  # small\n')
    with pytest.raises(InputError, match=r"own.cfg:2: this comment would be read as part"):
        Settings(preset=str(preset))
