"""Makes `import torch` statements give Paddle, with the forms of `paddle.compat` where there are any."""

from __future__ import annotations

import builtins
import contextlib
import dataclasses
import functools
import importlib
import warnings
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

_PACKAGE = __name__.partition(".")[0]
_Scope = str | Iterable[str] | None


@dataclasses.dataclass
class _State:
    # The packages whose imports are redirected; "" stands for all.
    scope: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()
    plain_import: Any = None


_state = _State()


def _names(scope: _Scope) -> frozenset[str]:
    return frozenset([scope] if isinstance(scope, str) else scope or ())


def _is_within(module: str, packages: frozenset[str]) -> bool:
    return any(not each or f"{module}.".startswith(f"{each}.") for each in packages)


@functools.cache
def _proxy(path: str) -> ModuleType:
    """The stand-in for `torch` followed by `path`, such as ".nn"."""
    target = importlib.import_module(f"paddle{path}")
    overrides = None
    if path in ("", ".nn", ".nn.functional"):
        overrides = importlib.import_module(f"{_PACKAGE}.compat{path}")

    def look_up(name: str) -> Any:
        found = getattr(overrides if overrides and name in overrides.__all__ else target, name)
        return _proxy(f"{path}.{name}") if isinstance(found, ModuleType) and not callable(found) else found

    module = ModuleType(f"torch{path}")
    vars(module)["__getattr__"] = look_up
    return module


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    if not level and name.partition(".")[0] == "torch":
        importer = (globals or {}).get("__name__", "")
        if _is_within(importer, _state.scope) and not _is_within(importer, _state.blocked):
            module = _proxy(name.removeprefix("torch"))
            return module if fromlist else _proxy("")
    return _state.plain_import(name, globals, locals, fromlist, level)


def _set_scope(scope: frozenset[str]) -> None:
    if scope and _state.plain_import is None:
        _state.plain_import, builtins.__import__ = builtins.__import__, _import
    elif not scope and builtins.__import__ is _import:
        builtins.__import__, _state.plain_import = _state.plain_import, None
    _state.scope = scope


def extend_torch_proxy_blocked_modules(modules: Iterable[str]) -> None:
    """Let these packages go on importing the real PyTorch."""
    _state.blocked |= _names(modules)


def enable_torch_proxy(
    *, scope: _Scope = None, blocked_modules: _Scope = None, backend: str = "torch", silent: bool = False
) -> None:
    """Redirect the `import torch` statements of the packages in `scope`, by default of all."""
    if backend != "torch":
        raise AssertionError(f"The only backend is 'torch', got {backend!r}.")
    extend_torch_proxy_blocked_modules(_names(blocked_modules))
    _set_scope(_state.scope | _names("" if scope is None else scope))


def disable_torch_proxy() -> None:
    """Undo `enable_torch_proxy`."""
    if not _state.scope:
        warnings.warn("The torch proxy is not enabled.", stacklevel=2)
    _set_scope(frozenset())


@contextlib.contextmanager
def use_torch_proxy_guard(*, enable: bool = True, scope: _Scope = None, silent: bool = False) -> Iterator[None]:
    """Enable or disable the proxy inside a `with` block."""
    before = _state.scope
    _set_scope(before | _names("" if scope is None else scope) if enable else frozenset())
    try:
        yield
    finally:
        _set_scope(before)
