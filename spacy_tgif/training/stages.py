"""The config of each training stage, from a recipe and project.yml's variables."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import srsly
from spacy.util import dot_to_object, load_config, set_dot_to_object
from thinc.api import Config

from spacy_tgif.errors import InputError
from spacy_tgif.training.data.columns import filled_columns
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.reader import read_sentences

STAGES = ("charlm", "tokenizer", "mwt", "parser", "lemmatizer")
_LEMMATIZERS = ("edit-trees", "seq2seq")
_NEEDS_COLUMN = {"tagger": "UPOS", "morphologizer": "UPOS", "lemmatizer": "LEMMA"}


@dataclass(frozen=True)
class Run:
    """The variables that training reads. Where one is None, the config's own value stands."""

    lang: str
    name: str
    recipe: Path
    tokenizer: str | None
    mwt: str | None
    text: str | None
    generic: Path
    finetune: bool
    encoder: str | None
    layers: int | None
    encoder_rate: float | None
    batch_words: int | None
    charlm_steps: int | None
    tokenizer_steps: int | None
    mwt_steps: int | None
    parser_steps: int | None
    graph_only: bool
    attested_labels_only: bool
    silver: str | None
    gpu: int
    mixed_precision: bool
    # These have defaults, for the copies of project.yml that do not pass them.
    method: str | None = None
    lemmatizer: str | None = "edit-trees"
    lemmatizer_steps: int | None = None
    language_encoder: bool = False

    @property
    def stages(self) -> list[str]:
        return [stage for stage in STAGES if not self.reason_to_skip(stage)]

    def reason_to_skip(self, stage: str) -> str | None:
        if stage == "charlm" and not self.text:
            return "No pre-training, since --vars.text names no text"
        if stage == "lemmatizer" and not self._has_seq2seq_lemmatizer:
            return "No stage for the lemmatizer, since edit trees learn with the parser"
        if stage == "lemmatizer" and "LEMMA" not in self._columns:
            return "No lemmatizer, since the treebank has no lemmas"
        return None

    @property
    def _has_seq2seq_lemmatizer(self) -> bool:
        if self.lemmatizer is None:
            return (self.recipe / "lemmatizer.cfg").exists()
        if self.lemmatizer not in _LEMMATIZERS:
            raise InputError(
                f"--vars.lemmatizer is {self.lemmatizer!r}; use {' or '.join(_LEMMATIZERS)}"
            )
        return self.lemmatizer == "seq2seq"

    @cached_property
    def _columns(self) -> set[str]:
        return filled_columns(read_sentences(self.corpus("train")))

    def corpus(self, split: str) -> Path:
        return Path("corpus", self.name, self.lang, f"{split}.conllu")

    def output(self, stage: str) -> Path:
        return Path("training", self.name, self.lang, stage)

    def trained_stages(self) -> list[Path]:
        """Those that make up the pipeline."""
        return [self.output(stage) / TRAINED for stage in self.stages if stage != "charlm"]

    def config(self, stage: str) -> Config:
        config = self._generic_config(stage) or load_config(self._config_file(stage))
        for key, value in self._settings(stage, config).items():
            # Not every recipe has every setting: the paper's batches are not counted in words.
            if value is not None and _has(config, key):
                set_dot_to_object(config, key, value)
        if stage == "parser":
            unwanted = {
                name for name, column in _NEEDS_COLUMN.items() if column not in self._columns
            }
            _drop(config, unwanted | ({"lemmatizer"} if self._has_seq2seq_lemmatizer else set()))
        return config

    def _config_file(self, stage: str) -> Path:
        variant = {"tokenizer": self.tokenizer, "mwt": self.mwt}.get(stage)
        pretrainable = self.recipe / "tokenizer-sru.cfg"
        if stage == "tokenizer" and self.text and not variant and pretrainable.exists():
            return pretrainable
        file = self.recipe / (f"{stage}-{variant}.cfg" if variant else f"{stage}.cfg")
        if not file.exists():
            others = ", ".join(path.name for path in sorted(self.recipe.glob(f"{stage}*.cfg")))
            raise InputError(
                f"{file}: no such config (its folder has {others or 'none for this stage'}); "
                "correct --vars.recipe, --vars.tokenizer, --vars.mwt or --vars.lemmatizer"
            )
        return file

    def _generic_config(self, stage: str) -> Config | None:
        """The generic run's own config, if this stage starts from that run's weights."""
        if not self.finetune or stage not in ("mwt", "parser"):
            return None
        trained = self.generic / stage / TRAINED
        if not trained.exists():
            raise InputError(
                f"{trained}: no generic model to start from; run the `generic` workflow first, "
                "or name its folder with --vars.generic"
            )
        config = load_config(trained / "config.cfg")
        if "finetune" not in config:
            return None
        lacks_edit_trees = "lemmatizer" not in config["components"]
        was_seq2seq = lacks_edit_trees and (self.generic / "lemmatizer").exists()
        if was_seq2seq and not self._has_seq2seq_lemmatizer:
            raise InputError(
                f"{trained}: it has no edit trees to start from; use --vars.lemmatizer seq2seq"
            )
        config["paths"] |= {"generic": str(trained), "silver": None}
        config["training"]["max_steps"] = config["finetune"]["max_steps"]
        config["training"]["optimizer"] |= config["finetune"]["optimizer"]
        return config

    @property
    def chosen_encoder(self) -> str | None:
        if self.encoder or not self.language_encoder:
            return self.encoder
        return _suggested_encoder(self.lang)

    def _settings(self, stage: str, config: Config) -> dict[str, Any]:
        is_from_generic = bool(config["paths"].get("generic"))
        settings = {
            "paths.train": str(self.corpus("train")),
            "paths.dev": str(self.corpus("dev")),
            "paths.text": self.text,
            "paths.charlm": self.text and str(self.output("charlm") / TRAINED),
            "paths.encoder": None if is_from_generic else self.chosen_encoder,
            "paths.silver": self.silver,
            "system.mixed_precision": self.mixed_precision,
            "initialize.components.tgif_mwt.language": self.lang,
            "components.tgif_parser.method": self.method,
            "components.tgif_parser.graph_only": self.graph_only or None,
            "components.tgif_parser.attested_labels_only": self.attested_labels_only,
            "training.max_steps": getattr(self, f"{stage}_steps"),
        }
        if self.layers and not is_from_generic:
            for name in config["components"]:
                key = f"components.{name}.model.transformer_config"
                settings[key] = {"num_hidden_layers": self.layers}
        if stage == "parser":
            settings["training.optimizer.encoder_rate"] = self.encoder_rate
            settings["training.batcher.words"] = self.batch_words
        return settings


def _suggested_encoder(lang: str) -> str:
    project: Any = srsly.read_yaml("project.yml")
    encoders = project["vars"]["encoders"]
    return encoders.get(lang, encoders["other"])


def _has(config: Config, key: str) -> bool:
    try:
        dot_to_object(config, key)
    except KeyError:
        return False
    return True


def _drop(config: Config, names: set[str]) -> None:
    for name in names & config["components"].keys():
        config["nlp"]["pipeline"].remove(name)
        del config["components"][name]
