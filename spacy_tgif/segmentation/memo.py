"""Answers that are worked out once for each key."""

from collections.abc import Hashable
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")

_MOST_KEYS = 50_000


class Memo(dict[_Key, _Value]):
    """A bounded cache of `compute`. Unlike `lru_cache`, it is pickled and freed with its owner."""

    def compute(self, key: _Key) -> _Value:
        raise NotImplementedError

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_KEYS:
            self.clear()
        value = self[key] = self.compute(key)
        return value
