"""spaCy passes over a component's missing `cfg`, and the component then fails on its first text."""

from pathlib import Path

from spacy_tgif.errors import InputError


def require_cfg(folder: Path) -> None:
    """Refuse a component's folder that has its weights, but not the labels that go with them."""
    if (folder / "model").exists() and not (folder / "cfg").exists():
        raise InputError(
            f"{folder / 'cfg'}: no such file; copy or install the whole pipeline again"
        )
