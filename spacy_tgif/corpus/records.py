"""Records, which are documents with ids: the lines of JSON Lines, or the rows of a table."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy_tgif.errors import InputError
from spacy_tgif.lang.spelling import canonical

_NAMES_SHOWN, _NAME_LENGTH = 30, 40


class Fields(NamedTuple):
    """The keys or columns to read. Without `id`, one named "id" serves if there is one.

    `header_row` and `quoting` settle how a table is read, where it could be read in two ways.
    """

    text: str
    id: str | None
    header_row: int | None = None
    quoting: str | None = None
    kept: tuple[str, ...] = ()  # Further keys or columns, to carry through to the output.


class Record(NamedTuple):
    place: str
    text: str
    id: str
    kept: tuple[Any, ...] = ()


class Failure(NamedTuple):
    """An error in the input. Unless it `is_fatal`, it is one record's, and the rest can be read."""

    message: str
    is_fatal: bool = False


def json_records(lines: Iterable[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    is_first = True
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        place = f"{name}:{number}"
        if is_first and (line.strip() == "{" or line.lstrip().startswith("[")):
            raise InputError(
                f"{place}: is JSON, but not an object on each line; write it as JSON Lines, as "
                "`jq -c '.[]'` does for an array and `jq -c .` for indented objects"
            )
        is_first = False
        try:
            yield Record(place, *_text_and_id(line, fields), _kept(line, fields.kept))
        except InputError as error:
            yield Failure(f"{place}: {error}")


def listed(names: Iterable[str]) -> str:
    """Return names for a message, which stays one short line whatever they are."""
    quoted = [json.dumps(canonical(name)[:_NAME_LENGTH], ensure_ascii=False) for name in names]
    shown = ", ".join(quoted[:_NAMES_SHOWN]).encode(errors="replace").decode()
    more = len(quoted) - _NAMES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown or "none"


def _kept(line: str, keys: tuple[str, ...]) -> tuple[Any, ...]:
    """A key may be missing. A lone surrogate could not be written out again."""
    record = json.loads(line, parse_constant=lambda _: None) if keys else {}
    values = json.dumps([record.get(key) for key in keys], ensure_ascii=False)
    return tuple(json.loads(values.encode(errors="replace")))


def _text_and_id(line: str, fields: Fields) -> tuple[str, str]:
    id_key = fields.id or "id"
    expected = f'each line should look like {{"{id_key}": "a", "{fields.text}": "Some text."}}'
    try:
        # Numbers stay as they were written: 1.10 and 1.1 are different ids. NaN is pandas' null.
        record = json.loads(
            line, parse_int=_Number, parse_float=_Number, parse_constant=lambda _: None
        )
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at column {error.colno} ({error.msg}); {expected}") from None
    except RecursionError:
        raise InputError(f"nested too deeply; {expected}") from None
    if not isinstance(record, dict):
        raise InputError(f"not a JSON object; {expected}")
    for key, option in zip(fields[:2], ("--text-field", "--id-field"), strict=True):
        if key is not None and key not in record:
            raise InputError(f'no "{key}" among the keys {listed(record)}; name one with {option}')
    text, document_id = record[fields.text], record.get(id_key)
    if text is not None and type(text) is not str:
        raise InputError(f'no "{fields.text}" string; {expected}')
    if not isinstance(document_id, str | None) or re.search("[\ud800-\udfff]", document_id or ""):
        raise InputError(f'"{id_key}" is neither text nor a number; {expected}')
    return text or "", str(document_id or "")


class _Number(str):
    """A JSON number, as it was written."""
