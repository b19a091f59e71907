"""Users' text, made safe to show on a terminal."""

import re
from collections.abc import Iterator, Sequence

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Replace the control characters, which a terminal would obey. Tabs and line feeds stay."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def aligned(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Yield the lines of a table whose first column holds numbers. None is shown as _."""
    cells = [[printable("_" if cell is None else str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, *others in cells:
        yield (
            "  ".join([number.rjust(widths[0]), *map(str.ljust, others, widths[1:])]).rstrip()
            + "\n"
        )
