"""Encoders from the Hugging Face hub or a folder."""

import json
from typing import Any

import srsly
from tokenizers import Tokenizer

from spacy_tgif.errors import InputError
from spacy_tgif.models.torch.storage import load_weights
from spacy_tgif.trained import MULTILINGUAL, SHIPPED

_ROLES = {"start": "cls_token", "end": "sep_token", "padding": "pad_token", "unknown": "unk_token"}
SPECIAL_ROLES = tuple(_ROLES.values())


def load_pretrained(name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    from transformers import AutoModel  # noqa: PLC0415

    if name == SHIPPED:
        return _load_shipped(config_overrides)
    return _load(AutoModel, name, config_overrides)


def load_masked_lm(name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    """With its head, which starts from random weights if the encoder has none."""
    from transformers import AutoModelForMaskedLM  # noqa: PLC0415

    return _load(AutoModelForMaskedLM, name, config_overrides)


def _load(kind: Any, name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoTokenizer, logging  # noqa: PLC0415

    # Unused heads and layers are dropped on purpose; the report on them reads like a fault.
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        _refuse_more_layers(name, getattr(config, "num_hidden_layers", 0), config_overrides)
        _refuse_unknown_keys(name, config, config_overrides)
        model = kind.from_pretrained(name, trust_remote_code=False, **config_overrides)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot load the encoder {name!r}; give a Hugging Face model's name or folder "
            f"({str(error).splitlines()[0]})"
        ) from error
    finally:
        logging.set_verbosity(verbosity)
    lacks_pieces = any(getattr(tokenizer, role) is None for role in SPECIAL_ROLES)
    if model.config.is_encoder_decoder or lacks_pieces:
        raise InputError(
            f"{name!r} is not an encoder of BERT's kind, with pieces that start, end and pad a "
            "sequence; give one such as FacebookAI/xlm-roberta-base"
        )
    return model, tokenizer


def _load_shipped(config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    """The encoder of the multilingual pipeline."""
    from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast  # noqa: PLC0415

    thinc_model: Any = srsly.read_msgpack(MULTILINGUAL / "transformer" / "model")
    stored: Any = srsly.msgpack_loads(thinc_model["shims"][0][0])
    learnt, weights = stored["learnt"], load_weights(stored["weights"])
    _refuse_more_layers(SHIPPED, learnt["config"]["num_hidden_layers"], config_overrides)
    _refuse_unknown_keys(SHIPPED, AutoConfig.for_model(**learnt["config"]), config_overrides)
    config = AutoConfig.for_model(**learnt["config"] | config_overrides)
    model = AutoModel.from_config(config, add_pooling_layer=False)
    model.load_state_dict({name: weights[f"pretrained.{name}"] for name in model.state_dict()})
    tokenizer = Tokenizer.from_str(learnt["tokenizer"])
    roles = {
        role: tokenizer.id_to_token(learnt["special_ids"][key]) for key, role in _ROLES.items()
    }
    return model, PreTrainedTokenizerFast(tokenizer_object=tokenizer, **roles)


def _refuse_more_layers(name: str, layers: int, config_overrides: dict[str, Any]) -> None:
    """Hugging Face would fill them with random weights."""
    if (wanted := config_overrides.get("num_hidden_layers") or 0) > layers:
        raise InputError(f"{name} has {layers} layers; ask for that many at most, not {wanted}")


def _refuse_unknown_keys(name: str, config: Any, config_overrides: dict[str, Any]) -> None:
    for key in (key for key in config_overrides if not hasattr(config, key)):
        raise InputError(f"transformer_config: the config of {name} has no {key}; correct the key")


def describe_pretrained(model: Any, tokenizer: Any) -> dict[str, Any]:
    """What `WordEncoder` needs to rebuild the encoder without the hub."""
    config = json.loads(model.config.to_json_string(use_diff=False))
    return {
        "config": {key: value for key, value in config.items() if not key.startswith("_")},
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "special_ids": {key: getattr(tokenizer, f"{role}_id") for key, role in _ROLES.items()},
    }
