"""Scopes: where persistable variables keep their values between runs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import storage_of, value_of
from .._core.dispatch import borrowing, mutation
from .._core.dispatch.convert import as_tensor
from .._core.ir.value import Value, zeros
from .._core.tensor import Size, Tensor, wrap


class _CallableSize(Size):
    def __call__(self) -> list[int]:
        return list(self)


class DenseTensor(Tensor):
    """The value of a variable in a scope. `np.array(tensor)` reads it and `set` replaces it."""

    persistable = True

    def __init__(self, name: str | None = None) -> None:
        self._storage, self._name, self._is_set = storage_of(wrap(zeros((0,), dtypes.FLOAT32))), name, False

    @property
    def shape(self) -> Size:
        return _CallableSize(super().shape)

    def set(self, array: Any, place: Any = None, zero_copy: bool = False) -> None:
        if zero_copy and not isinstance(array, Tensor):
            self._storage, self._view, self._is_set = storage_of(borrowing.over_array(array)), None, True
        else:
            self._hold(value_of(as_tensor(array if isinstance(array, Tensor) else np.asarray(array))))

    def _hold(self, value: Value) -> None:
        mutation.overwrite(self, wrap(value))
        self._is_set = True

    def _is_initialized(self) -> bool:
        return self._is_set

    def _dtype(self) -> dtypes.dtype:
        return self.dtype

    def lod(self) -> list[list[int]]:
        """No tensor has levels of detail here."""
        return []


class ScopeVariable:
    """An entry of a scope."""

    def __init__(self, name: str) -> None:
        self._tensor = DenseTensor(name)

    def get_tensor(self) -> DenseTensor:
        return self._tensor

    def is_initialized(self) -> bool:
        return self._tensor._is_set


class Scope:
    """Values by variable name. A scope from `new_scope` also sees its parent's."""

    def __init__(self) -> None:
        self._variables: dict[str, ScopeVariable] = {}
        self._parent: Scope | None = None

    def var(self, name: str) -> ScopeVariable:
        """This scope's own entry for `name`, which is made if there is none."""
        if name not in self._variables:
            self._variables[name] = ScopeVariable(name)
        return self._variables[name]

    def find_var(self, name: str) -> ScopeVariable | None:
        found = self._variables.get(name)
        return self._parent.find_var(name) if found is None and self._parent is not None else found

    def new_scope(self) -> Scope:
        child = Scope()
        child._parent = self
        return child

    def local_var_names(self) -> list[str]:
        return list(self._variables)

    def erase(self, names: list[str]) -> None:
        for name in names:
            self._variables.pop(name, None)

    def get(self, name: str) -> DenseTensor | None:
        """The value of `name`, if it has one."""
        found = self.find_var(name)
        return found._tensor if found is not None and found._tensor._is_set else None

    def __setitem__(self, name: str, tensor: Tensor) -> None:
        (self.find_var(name) or self.var(name))._tensor._hold(value_of(tensor))


_scopes = [Scope()]


def global_scope() -> Scope:
    """The scope that an Executor uses unless it is given another."""
    return _scopes[-1]


@contextlib.contextmanager
def scope_guard(scope: Scope) -> Iterator[None]:
    """Make `scope` the global one inside a `with` block."""
    if not isinstance(scope, Scope):
        raise TypeError(f"scope_guard takes a Scope, got {type(scope).__name__}.")
    _scopes.append(scope)
    try:
        yield
    finally:
        _scopes.pop()
