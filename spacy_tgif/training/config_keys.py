"""Reading and changing a config by dotted keys, such as `training.max_steps`."""

from typing import Any

from thinc.api import Config

from spacy_tgif.errors import InputError


def places_for(config: Config, key: str) -> list[str]:
    """Return the keys that `key` stands for in this config: `*` is any component."""
    keys = [key.replace("*", name) for name in config["components"]] if "*" in key else [key]
    return [each for each in keys if _takes(config, each)]


def _takes(config: Config, key: str) -> bool:
    parent, _, name = key.rpartition(".")
    section = get_key(config, parent)
    if not isinstance(section, dict):
        return False
    # A new path would be read by nothing, and a registered function may have no such argument.
    is_closed = parent in ("paths", "system") or any(each.startswith("@") for each in section)
    return name in section or not is_closed


def has_key(config: Config, key: str) -> bool:
    parent, _, name = key.rpartition(".")
    return name in (get_key(config, parent) or {})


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
    config[name] = value
