"""The one bounded cache. For a pure function of hashable arguments, `functools.lru_cache` does as well."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Cache(Generic[K, V]):
    """Keeps at most `limit` entries, or that much of `weigh(value)`, and always the half that was used last.

    Entries live in two generations, so a hit reorders nothing: `cache.recent(key) or cache.add(key, make)`.
    No lock is needed; at worst a race or a signal costs an entry. None is no value.
    """

    def __init__(self, limit: int, weigh: Callable[[V], int] | None = None) -> None:
        self.limit, self._weigh, self._weight = limit, weigh, 0
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}
        # One dictionary lookup, which sees only the young.
        self.recent: Callable[[K], V | None] = self._young.get

    def get(self, key: K) -> V | None:
        found = self._young.get(key)
        if found is None and (found := self._old.pop(key, None)) is not None:
            self[key] = found
        return found

    def add(self, key: K, make: Callable[[], V]) -> V:
        """The entry for `key`, which is `make()` if there is none."""
        found = self.get(key)
        if found is None:
            found = self[key] = make()
        return found

    def __setitem__(self, key: K, value: V) -> None:
        if key not in self._young:
            weight = self._weigh(value) if self._weigh else 1
            if 2 * (self._weight + weight) > self.limit:
                self._old, self._weight = self._young.copy(), 0
                self._young.clear()
            self._weight += weight
        self._young[key] = value

    def pop(self, key: K) -> V | None:
        return self._young.pop(key, self._old.pop(key, None))

    def items(self) -> list[tuple[K, V]]:
        return list((self._old | self._young).items())

    def values(self) -> list[V]:
        return [value for _, value in self.items()]

    def __len__(self) -> int:
        return len(self._old | self._young)

    def clear(self) -> None:
        self._old, self._weight = {}, 0
        self._young.clear()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy starts empty: `recent` would else read the original."""
        return type(self), (self.limit, self._weigh)
