"""The stages of a run, and the config of each."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import srsly
from spacy.language import DEFAULT_CONFIG
from thinc.api import Config

from spacy_tgif.errors import InputError
from spacy_tgif.training.config_keys import get_key, has_key, places_for, set_key
from spacy_tgif.training.data.columns import OPTIONAL_COLUMNS, filled_columns
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.training.presets import BUNDLED, STAGES, Presets, read_config, read_presets
from spacy_tgif.training.settings import KEYS, Settings, option
from spacy_tgif.training.spacy_defaults import without_spacy_defaults
from spacy_tgif.ud.reader import read_sentences

_NEEDS_COLUMN = {"tagger": "UPOS", "morphologizer": "UPOS", "lemmatizer": "LEMMA"}
# These stages only serve a later one, and are no part of the pipeline.
_HELPERS = {"charlm": "tokenizer", "mentor": "parser"}


@dataclass(frozen=True)
class Folders:
    """Where a run writes. `training` gets a folder for each stage."""

    training: Path
    corpus: Path
    pipeline: Path
    metrics: Path
    packages: Path
    downloads: Path

    @classmethod
    def under(cls, output: Path) -> "Folders":
        """Return the layout of `spacy-tgif train`."""
        corpus, pipeline, metrics = output / "corpus", output / "pipeline", output / "metrics.json"
        return cls(output, corpus, pipeline, metrics, output / "packages", output)

    @classmethod
    def of_project(cls, name: str, lang: str) -> "Folders":
        """Return the layout of project.yml."""
        training, metrics = Path("training", name, lang), Path("metrics", f"{lang}_{name}.json")
        corpus = Path("corpus", name, lang)
        return cls(training, corpus, training / "pipeline", metrics, Path("packages"), Path())


@dataclass(frozen=True)
class Run:
    """A run's settings and folders, from which everything else about it follows."""

    settings: Settings
    folders: Folders

    def corpus(self, split: str) -> Path:
        return self.folders.corpus / f"{split}.conllu"

    def output(self, stage: str) -> Path:
        return self.folders.training / stage

    @property
    def stages(self) -> list[str]:
        return [stage for stage in STAGES if not self.reason_to_skip(stage)]

    @property
    def pipeline_stages(self) -> list[str]:
        return [stage for stage in self.stages if stage not in _HELPERS]

    def reason_to_skip(self, stage: str) -> str | None:
        if stage == "label" and not self.settings.raw_text:
            return "Nothing to label, since no raw text is given"
        if stage == "check" and not self.settings.checks:
            return "No trial of the stages, since the checks are switched off"
        if stage == "charlm" and not self.settings.text:
            return "No pre-training, since no text is given"
        if stage == "mentor" and stage not in self._presets.configs:
            return "No mentor, since no preset has a config for one"
        if stage == "lemmatizer" and not self._has_lemmatizer_stage:
            return "No stage for the lemmatizer, since edit trees learn with the parser"
        if stage == "lemmatizer" and "LEMMA" not in self._columns:
            return "No lemmatizer, since the treebank has no lemmas"
        return None

    def config(self, stage: str) -> Config:
        """Return the stage's config, changed by the presets, the settings and --set in turn."""
        config = self._preset_config(stage)
        if stage == "parser" and self.settings.batch_words:
            _count_batches_in_words(config)
        for name, key, value in self._changes(stage, config):
            places = places_for(config, key)
            # An expander need not have an encoder, but nothing else may drop a setting.
            if value and not places and stage != "mwt":
                raise InputError(
                    f"{option(name)} can have no effect, since the {stage} stage's config has "
                    f"no {key}; leave it out, or use a config that has this key"
                )
            for place in places:
                set_key(config, place, value)
        for override in self.settings.overrides:
            key, _, text = override.partition("=")
            if key.startswith(f"{stage}."):
                _override(config, key.removeprefix(f"{stage}."), text)
        if stage in ("mentor", "parser"):
            self._drop_components(config)
        return config

    @property
    def recipe(self) -> Path:
        recipe = self.settings.recipe or self.settings.project / "configs"
        return BUNDLED / recipe if (BUNDLED / recipe).exists() and not recipe.exists() else recipe

    @property
    def silver(self) -> str | None:
        labelled = self.settings.raw_text and str(self.folders.corpus / "silver")
        return labelled or self.settings.silver

    @property
    def encoder(self) -> str | None:
        if self.settings.encoder or not self.settings.language_encoder:
            return self.settings.encoder
        project: Any = srsly.read_yaml(self.settings.project / "project.yml")
        encoders = project["vars"]["encoders"] | self.settings.encoders
        return encoders.get(self.settings.lang, encoders["other"])

    @cached_property
    def _presets(self) -> Presets:
        return read_presets(self.settings.preset, self.settings.project)

    @property
    def _has_lemmatizer_stage(self) -> bool:
        if self.settings.lemmatizer:
            return self.settings.lemmatizer != "edit-trees"
        return "lemmatizer" in self._presets.configs or (self.recipe / "lemmatizer.cfg").exists()

    @cached_property
    def _columns(self) -> set[str]:
        """Until the treebanks are joined, every column counts as filled."""
        train = self.corpus("train")
        return filled_columns(read_sentences(train)) if train.exists() else set(OPTIONAL_COLUMNS)

    def _preset_config(self, stage: str) -> Config:
        config = self._generic_config(stage)
        config = config or without_spacy_defaults(read_config(self._config_file(stage)))
        paths = config.setdefault("paths", {})
        paths |= {split: str(self.corpus(split)) for split in paths.keys() & {"train", "dev"}}
        initialize = config.get("initialize", {})
        for arguments in (
            initialize.get("after_init") or {},
            *initialize.get("components", {}).values(),
        ):
            if "language" in arguments:
                arguments["language"] = self.settings.lang
        for key, value in self._presets.overrides.get(stage, {}).items():
            set_key(config, key, value)
        return config

    def _config_file(self, stage: str) -> Path:
        variant = {
            "tokenizer": self.settings.tokenizer,
            "mwt": self.settings.mwt,
            "lemmatizer": "rules" if self.settings.lemmatizer == "rules" else None,
        }.get(stage)
        if not variant and stage in self._presets.configs:
            return self._presets.configs[stage]
        pretrainable = self.recipe / "tokenizer-sru.cfg"
        if stage == "tokenizer" and self.settings.text and not variant and pretrainable.exists():
            return pretrainable
        file = self.recipe / (f"{stage}-{variant}.cfg" if variant else f"{stage}.cfg")
        if not file.exists():
            others = ", ".join(path.name for path in sorted(self.recipe.glob(f"{stage}*.cfg")))
            raise InputError(
                f"{file}: no such config (its folder has {others or 'none for this stage'}); "
                "correct --recipe, --tokenizer, --mwt or --lemmatizer"
            )
        return file

    def _generic_config(self, stage: str) -> Config | None:
        """Return the generic run's own config, if this stage starts from that run's weights."""
        is_named = stage in self.settings.from_generic
        if not is_named and not (self.settings.finetune and stage in ("mwt", "parser")):
            return None
        generic = self.settings.generic or self.folders.training.parent / "mul"
        trained = generic / stage / TRAINED
        if not trained.exists():
            raise InputError(
                f"{trained}: no generic model to start from; run the `generic` workflow first, "
                "or name its folder with --generic"
            )
        config = read_config(trained / "config.cfg")
        if not is_named and "finetune" not in config:
            return None
        had_stage = "lemmatizer" not in config["components"] and (generic / "lemmatizer").exists()
        if stage == "parser" and had_stage and not self._has_lemmatizer_stage:
            raise InputError(
                f"{trained}: it has no edit trees to start from; use --lemmatizer seq2seq"
            )
        paths = config["paths"]
        paths |= dict.fromkeys(paths.keys() & {"silver", *_HELPERS}) | {"generic": str(trained)}
        config["initialize"]["after_init"]["generic"] = "${paths.generic}"
        if tuning := config.get("finetune"):
            config["training"]["max_steps"] = tuning["max_steps"]
            config["training"]["optimizer"] |= tuning["optimizer"]
        return config

    def _changes(self, stage: str, config: Config) -> Iterator[tuple[str, str, Any]]:
        """Yield each setting's name, key and value for this stage."""
        paths = config["paths"]
        values = dict(self.settings) | {"encoder": self.encoder, "silver": self.silver}
        if paths.get("generic"):
            del values["encoder"], values["layers"]
            self._refuse_another_encoder(config)
        for name, key in KEYS.items():
            if stage in key.stages and values.get(name) is not None:
                yield name, key.path, values[name]
        for helper, served in _HELPERS.items():
            if stage == served and helper in self.stages and not paths.get("generic"):
                name = "text" if helper == "charlm" else "preset"
                yield name, f"paths.{helper}", str(self.output(helper) / TRAINED)

    def _refuse_another_encoder(self, config: Config) -> None:
        for name in ("encoder", "layers"):
            value = getattr(self.settings, name)
            for place in places_for(config, KEYS[name].path) if value else ():
                if get_key(config, place) != value:
                    raise InputError(
                        f"{option(name)} {value}: fine-tuning keeps the encoder of "
                        f"{config['paths']['generic']}; leave this setting out"
                    )

    def _drop_components(self, config: Config) -> None:
        names = {name for name, column in _NEEDS_COLUMN.items() if column not in self._columns}
        if self._has_lemmatizer_stage:
            names.add("lemmatizer")
        kept = config["nlp"]["pipeline"] = [n for n in config["nlp"]["pipeline"] if n not in names]
        config["components"] = {name: config["components"][name] for name in kept}


def _count_batches_in_words(config: Config) -> None:
    if "words" not in config["training"].get("batcher", {}):
        config["training"]["batcher"] = {"@batchers": "spacy_tgif.batch_by_length.v1", "words": 0}


def _override(config: Config, key: str, text: str) -> None:
    """spaCy refuses unknown arguments of components and functions, but passes over other keys."""
    start = ".".join(key.split(".")[:2])
    is_argument = key.startswith("trainer.") and "trainer" in config
    if not is_argument and not any(has_key(each, start) for each in (config, DEFAULT_CONFIG)):
        raise InputError(f"--set: this stage's config has no {start}; correct the key")
    try:
        set_key(config, key, json.loads(text))
    except json.JSONDecodeError:
        set_key(config, key, text)
