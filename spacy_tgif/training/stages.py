"""The config of each training stage, from a recipe and project.yml's variables."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.util import dot_to_object, load_config, set_dot_to_object
from thinc.api import Config

from spacy_tgif.errors import InputError
from spacy_tgif.training.columns import filled_columns
from spacy_tgif.training.loop import TRAINED
from spacy_tgif.ud.reader import read_sentences

STAGES = ("charlm", "tokenizer", "mwt", "parser")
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

    @property
    def stages(self) -> tuple[str, ...]:
        return STAGES if self.text else STAGES[1:]

    def corpus(self, split: str) -> Path:
        return Path("corpus", self.name, self.lang, f"{split}.conllu")

    def output(self, stage: str) -> Path:
        return Path("training", self.name, self.lang, stage)

    def config(self, stage: str) -> Config:
        config = self._generic_config(stage) or load_config(self._config_file(stage))
        for key, value in self._settings(stage, config).items():
            # Not every recipe has every setting: the paper's batches are not counted in words.
            if value is not None and _has(config, key):
                set_dot_to_object(config, key, value)
        if stage == "parser":
            _drop_components_without_gold(config, self.corpus("train"))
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
                "correct --vars.recipe, --vars.tokenizer or --vars.mwt"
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
        config["paths"] |= {"generic": str(trained), "silver": None}
        config["training"]["max_steps"] = config["finetune"]["max_steps"]
        config["training"]["optimizer"] |= config["finetune"]["optimizer"]
        return config

    def _settings(self, stage: str, config: Config) -> dict[str, Any]:
        is_from_generic = bool(config["paths"].get("generic"))
        settings = {
            "paths.train": str(self.corpus("train")),
            "paths.dev": str(self.corpus("dev")),
            "paths.text": self.text,
            "paths.charlm": self.text and str(self.output("charlm") / TRAINED),
            "paths.encoder": None if is_from_generic else self.encoder,
            "paths.silver": self.silver,
            "system.mixed_precision": self.mixed_precision,
            "initialize.components.tgif_mwt.language": self.lang,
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


def _has(config: Config, key: str) -> bool:
    try:
        dot_to_object(config, key)
    except KeyError:
        return False
    return True


def _drop_components_without_gold(config: Config, treebank: Path) -> None:
    columns = filled_columns(read_sentences(treebank))
    for name, column in _NEEDS_COLUMN.items():
        if column not in columns and name in config["components"]:
            config["nlp"]["pipeline"].remove(name)
            del config["components"][name]
