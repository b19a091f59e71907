"""The stages of a run, and the config of each."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import DEFAULT_CONFIG
from thinc.api import Config

from spacy_tgif.errors import InputError
from spacy_tgif.training.config_keys import get_key, set_key
from spacy_tgif.training.data.columns import OPTIONAL_COLUMNS, filled_columns
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.training.presets import read_config
from spacy_tgif.training.settings import STAGES, Settings, Stage
from spacy_tgif.ud.reader import read_sentences

_NEEDS_COLUMN = {"tagger": "UPOS", "morphologizer": "UPOS"}


@dataclass(frozen=True)
class Run:
    """A run's settings and its output folder, from which everything else about it follows."""

    settings: Settings
    folder: Path

    @property
    def pipeline(self) -> Path:
        return self.folder / "pipeline"

    def corpus(self, split: str) -> Path:
        return self.folder / "corpus" / f"{split}.conllu"

    @property
    def stages(self) -> list[Stage]:
        return [stage for stage in STAGES if not self.reason_to_skip(stage)]

    def reason_to_skip(self, step: str) -> str | None:
        if step == "check" and not self.settings.run.checks:
            return "No trial of the stages, since the checks are switched off"
        if step == "charlm" and not self.settings.text:
            return "No pre-training, since no text is given"
        if step in STAGES and not self.has_config(step):
            return f"No {step} stage, since configs.{step} is null"
        if step == "lemmatizer" and "LEMMA" not in self._columns:
            return "No lemmatizer, since the treebank has no lemmas"
        return None

    def has_config(self, stage: Stage) -> bool:
        return self.settings.configs.get(stage, stage) is not None

    def config(self, stage: Stage) -> Config:
        """Return the stage's config, with this run's files and changes."""
        generic = self._generic_config(stage)
        config = generic or read_config(self._config_file(stage))
        self._fill_in(stage, config, is_tuned=generic is not None)
        for key, value in self.settings.changes(stage).items():
            is_of_encoder = key == "paths.encoder" or ".transformer_config" in key
            if generic and is_of_encoder and get_key(config, key) != value:
                raise InputError(
                    f"{stage}.{key} is {value}, but fine-tuning keeps the encoder of "
                    f"{config['paths']['generic']}; leave this setting out"
                )
            _change(stage, config, key, value)
        if stage == "parser":
            self._drop_components(config)
        return config

    @cached_property
    def _columns(self) -> set[str]:
        """Until the treebanks are joined, every column counts as filled."""
        train = self.corpus("train")
        return filled_columns(read_sentences(train)) if train.exists() else set(OPTIONAL_COLUMNS)

    def _config_file(self, stage: Stage) -> Path:
        default = "tokenizer-sru" if stage == "tokenizer" and self.settings.text else stage
        name, folder = self.settings.configs.get(stage), self.settings.config_folder
        file = Path(name) if name and Path(name).exists() else folder / (name or f"{default}.cfg")
        if not file.is_file():
            others = ", ".join(path.name for path in sorted(folder.glob(f"{stage}*.cfg")))
            raise InputError(
                f"{file}: no such config (its folder has {others or 'none for this stage'}); "
                f"correct configs.{stage}"
            )
        return file

    def _fill_in(self, stage: Stage, config: Config, *, is_tuned: bool) -> None:
        """Give the config what follows from the run: its language, its files and its encoder."""
        settings, paths = self.settings, config.setdefault("paths", {})
        paths |= {split: str(self.corpus(split)) for split in paths.keys() & {"train", "dev"}}
        start = config.get("initialize", {})
        for arguments in (start.get("after_init") or {}, *start.get("components", {}).values()):
            if "language" in arguments:
                arguments["language"] = settings.lang
        if stage == "charlm":
            _change(stage, config, "paths.text", settings.text)
        if stage == "tokenizer" and "charlm" in self.stages:
            if is_tuned or "charlm" not in paths:
                raise InputError(
                    "--text can have no effect, since the tokenizer does not start from "
                    "paths.charlm; leave it out, or set configs.tokenizer to tokenizer-sru.cfg"
                )
            paths["charlm"] = str(self.folder / "charlm" / TRAINED)
        if "encoder" in paths and not is_tuned:
            listed = settings.encoders.get(settings.lang, settings.encoders.get("other"))
            paths["encoder"] = settings.given.get(
                "parser.paths.encoder", listed or paths["encoder"]
            )

    def _generic_config(self, stage: Stage) -> Config | None:
        """Return the generic run's own config, if this stage starts from that run's weights."""
        settings = self.settings
        must = stage in settings.run.from_generic or (settings.finetune and stage == "parser")
        trained = (settings.generic or self.folder.parent / "mul") / stage / TRAINED
        if must and not trained.exists():
            raise InputError(
                f"{trained}: no generic model to start from; run the `generic` workflow first, "
                "or name its folder with --generic"
            )
        if not must and not (settings.finetune and trained.exists()):
            return None
        config = read_config(trained / "config.cfg")
        if not must and "finetune" not in config:
            return None
        return _for_tuning(config, trained)

    def _drop_components(self, config: Config) -> None:
        names = {name for name, column in _NEEDS_COLUMN.items() if column not in self._columns}
        names.add("lemmatizer")  # A stored generic run may have edit trees.
        kept = config["nlp"]["pipeline"] = [n for n in config["nlp"]["pipeline"] if n not in names]
        for key in self.settings.changes("parser"):
            if key.startswith("components.") and key.split(".")[1] not in kept:
                raise InputError(f"parser.{key}: this run has no such component; leave it out")
        config["components"] = {name: config["components"][name] for name in kept}


def _for_tuning(config: Config, trained: Path) -> Config:
    """Turn the config of a trained stage into that of a run which starts from its weights."""
    if not get_key(config, "initialize.after_init"):
        raise InputError(
            f"{trained}: its config has no initialize.after_init to take over its weights; "
            "train the generic run again"
        )
    paths = config["paths"]
    paths |= dict.fromkeys(paths.keys() & {"silver", "charlm", "teacher"}) | {
        "generic": str(trained)
    }
    # The weights come trimmed and narrowed, and the treebanks are others.
    config["initialize"]["after_init"] |= {"generic": "${paths.generic}", "trimming": None}
    config["training"]["before_update"] = None
    if "direct" in config:
        config["direct"]["workers"] = None
    for name in ("language_power", "other_conventions"):
        config["corpora"]["train"].pop(name, None)
    if tuning := config.get("finetune"):
        config["training"]["max_steps"] = tuning["max_steps"]
        config["training"]["optimizer"] |= tuning["optimizer"]
    return config


def _change(stage: str, config: Config, key: str, value: Any) -> None:
    """spaCy refuses unknown arguments of components and functions, but passes over other keys."""
    section, _, rest = key.partition(".")
    name = rest.partition(".")[0]
    known = {} if section == "paths" else DEFAULT_CONFIG.get(section) or {}
    if name not in known | config.get(section, {}):
        raise InputError(
            f"{stage}.{key}: the {stage} stage's config has no {section}.{name}; "
            "correct the key, or leave the setting out"
        )
    set_key(config, key, value)
