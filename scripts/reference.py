"""MkDocs' hook, which fills in the reference from docstrings, and pages from other files."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from inspect import getdoc, signature
from pathlib import Path
from typing import Any

import spacy
from typer.main import get_command

from spacy_tgif.cli.main import app
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.training.settings import SECTIONS

_ONLY_A_LINK = re.compile(r"\[.*\]\((.*\.md)\)\n")
_LINK_TO_CARD = re.compile(r"\]\(\.\./(\w+)/README\.md")
_CARDS = {"en": "english", "mul": "multilingual", "large": "large"}
_LINK_TO_DOCS = re.compile(r"\]\((\.\./)*docs/")
_ENTRY_POINTS = distribution("spacy_tgif").entry_points


def on_page_markdown(markdown: str, *, page: Any, **_: Any) -> str:
    if link := _ONLY_A_LINK.fullmatch(markdown):
        text = (Path(page.file.abs_src_path).parent / link[1]).read_text("utf8")
        text = _LINK_TO_CARD.sub(lambda card: f"]({_CARDS[card[1]]}.md", text)
        return _LINK_TO_DOCS.sub("](" + "../" * page.file.src_uri.count("/"), text)
    return re.sub(r"<!-- (\w+) -->", lambda name: "\n\n".join(_PARTS[name[1]]()), markdown)


def commands() -> Iterator[str]:
    group: Any = get_command(app)
    for name, command in group.commands.items():
        rows = ((_spelling(each), each.help or "", each.default) for each in command.params)
        yield from (f"## {name}", command.help, _table(("Argument", "Meaning", "Default"), rows))


def components() -> Iterator[str]:
    for entry in _ENTRY_POINTS.select(group="spacy_factories"):
        factory = entry.load()
        defaults = spacy.Language.get_factory_meta(entry.name).default_config or {}
        yield from (f"### {entry.name}", getdoc(factory) or "")
        if defaults:
            yield _table(("Setting", "Default"), ((f"`{key}`", defaults[key]) for key in defaults))
        if initialize := initializer(factory):
            yield f"**Under `[initialize.components]`:** {getdoc(initialize)}"


def initializer(factory: Any) -> Any:
    """Return the `initialize` of the factory's component, if it has settings of its own."""
    component = factory.__globals__.get(factory.__annotations__["return"])
    initialize = vars(component).get("initialize") if component else None
    return initialize if initialize and len(signature(initialize).parameters) > 3 else None


def functions() -> Iterator[str]:
    for entry in _ENTRY_POINTS:
        if entry.name.startswith("spacy_tgif."):
            function, group = entry.load(), entry.group.partition("_")[2]
            lines = (f"# {own}" for own in signature(function).parameters.values())
            block = re.sub(r"\b(\w+\.)+(?=\w+\[)", "", "\n".join(lines))
            yield f"### {entry.name.split('.')[1]}"
            yield from (f'```ini\n@{group} = "{entry.name}"\n{block}\n```', getdoc(function) or "")


def settings() -> Iterator[str]:
    for section, own in SECTIONS.items():
        if section != "settings":
            rows = (
                (f"`{section}.{key}`", field.default) for key, field in own.model_fields.items()
            )
            yield from (f"## {section}", getdoc(own) or "", _table(("Key", "Default"), rows))


def _spelling(parameter: Any) -> str:
    flags = parameter.opts if parameter.param_type_name == "option" else []
    return f"`{' '.join([*flags, (parameter.metavar or '').replace('|', ' / ')]).strip()}`"


def _table(header: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> str:
    """The last cell of a row is a default."""
    lines = [header, ("---",) * len(header), *((*row[:-1], _shown(row[-1])) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _shown(default: Any) -> str:
    if not isinstance(default, dict):
        return "" if default is None else f"`{json.dumps(default)}`"
    [name] = (value for key, value in default.items() if key.startswith("@"))
    return f"`{name}`" + (f" over {_shown(default['encoder'])}" if "encoder" in default else "")


_PARTS: dict[str, Any] = {
    "commands": commands,
    "components": components,
    "functions": functions,
    "settings": settings,
    "profile": lambda: [getdoc(Profile)],
}
