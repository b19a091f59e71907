"""Encoders from the Hugging Face hub or a folder."""

import json
from typing import Any

from spacy_tgif.errors import InputError

SPECIAL_ROLES = ("cls_token", "sep_token", "pad_token", "unk_token")


def load_pretrained(name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    from transformers import AutoModel  # noqa: PLC0415

    return _load(AutoModel, name, config_overrides)


def load_masked_lm(name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    """With its head, which starts from random weights if the encoder has none."""
    from transformers import AutoModelForMaskedLM  # noqa: PLC0415

    return _load(AutoModelForMaskedLM, name, config_overrides)


def _load(kind: Any, name: str, config_overrides: dict[str, Any]) -> tuple[Any, Any]:
    from transformers import AutoTokenizer, logging  # noqa: PLC0415

    # Unused heads and layers are dropped on purpose; the report on them reads like a fault.
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        _refuse_more_layers(name, config_overrides)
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


def _refuse_more_layers(name: str, config_overrides: dict[str, Any]) -> None:
    """Hugging Face would fill them with random weights."""
    from transformers import AutoConfig  # noqa: PLC0415

    if wanted := config_overrides.get("num_hidden_layers"):
        layers = AutoConfig.from_pretrained(name, trust_remote_code=False).num_hidden_layers
        if wanted > layers:
            raise InputError(f"{name} has {layers} layers; ask for that many at most, not {wanted}")


def describe_pretrained(model: Any, tokenizer: Any) -> dict[str, Any]:
    """What `WordEncoder` needs to rebuild the encoder without the hub."""
    config = json.loads(model.config.to_json_string(use_diff=False))
    return {
        "config": {key: value for key, value in config.items() if not key.startswith("_")},
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "special_ids": {
            "start": tokenizer.cls_token_id,
            "end": tokenizer.sep_token_id,
            "padding": tokenizer.pad_token_id,
            "unknown": tokenizer.unk_token_id,
        },
    }
