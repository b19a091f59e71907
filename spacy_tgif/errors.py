"""The error for mistakes that a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class InputError(ValueError):
    """A file, text or setting cannot be used. The message gives the place, cause and remedy."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def require_extra(extra: str, module: str, user: str) -> None:
    """Refuse to go on without a module that only `user` needs, and that `extra` installs."""
    if not find_spec(module):
        raise InputError(f'{user} needs {module}; run pip install "spacy_tgif[{extra}]"')
