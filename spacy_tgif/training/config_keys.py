"""Reading and changing a config by dotted keys, such as `training.max_steps`."""

from copy import deepcopy
from typing import Any

from spacy_tgif.errors import InputError


def get_key(config: Any, key: str) -> Any:
    """Return the value, or None if the config lacks it."""
    for part in key.split("."):
        config = config.get(part) if isinstance(config, dict) else None
    return config


def set_key(config: Any, key: str, value: Any) -> None:
    """Set the value, and add any section on the way to it."""
    *sections, name = key.split(".")
    for section in sections:
        config = config.setdefault(section, {})
        if not isinstance(config, dict):
            raise InputError(f"{key} cannot be set, since {section} is no section; correct the key")
    config[name] = deepcopy(value)
