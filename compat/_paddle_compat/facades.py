"""Modules that own no names, and hand out those of other modules."""

import contextlib
import functools
import importlib
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from paddle_jax._version import PADDLE_VERSION

from .paths import SOURCES

_MISSING = object()


def _public_names(module: ModuleType) -> list[str]:
    return vars(module).get("__all__") or [name for name in dir(module) if not name.startswith("_")]


def _empty_package(name: str) -> ModuleType:
    module = ModuleType(name)
    module.__spec__, module.__path__ = ModuleSpec(name, None, is_package=True), []
    return module


def _sources(path: str) -> Iterator[ModuleType]:
    return (importlib.import_module(name) for name in SOURCES.get(path, ()) if name != f"paddle_jax.{path}")


def borrowed(path: str, name: str) -> Any:
    """`name` from the sources of `paddle.<path>`."""
    for source in () if name.startswith("__") else _sources(path):
        if (found := getattr(source, name, _MISSING)) is not _MISSING:
            return found
    raise AttributeError(f"`paddle.{f'{path}.{name}'.lstrip('.')}` is not supported yet by paddle_jax")


@functools.cache
def facade(path: str, own: ModuleType | None, module_at: Callable[[str], ModuleType | None]) -> ModuleType:
    """The module for a path in `SOURCES`: `own`, if paddle_jax has one there, with the sources behind it."""
    module = own or _empty_package(f"paddle.{path}")
    load_own = vars(module).get("__getattr__")

    def look_up(name: str) -> Any:
        if name == "__all__":
            return [name for source in [*_sources(path), own] if source for name in _public_names(source)]
        if f"{path}.{name}" in SOURCES:
            return module_at(f"{path}.{name}")
        if load_own is not None:
            with contextlib.suppress(AttributeError):
                return load_own(name)
        return borrowed(path, name)

    vars(module)["__getattr__"] = look_up
    vars(module).setdefault("__path__", [])
    return module


@functools.cache
def top_level() -> ModuleType:
    """`paddle` itself. It differs from `paddle_jax` only in `__version__`, which libraries check."""
    import paddle_jax

    module = _empty_package("paddle")
    vars(module).update({name: each for name, each in vars(paddle_jax).items() if not name.startswith("__")})

    def look_up(name: str) -> Any:
        found = vars(module)[name] = getattr(paddle_jax, name)
        return found

    vars(module).update(__version__=PADDLE_VERSION, __getattr__=look_up, __dir__=lambda: dir(paddle_jax))
    vars(module).update(__git_commit__=f"paddle_jax-{paddle_jax.__version__}", paddle=module)
    spec: Any = module.__spec__
    spec.origin, spec.has_location = paddle_jax.__file__, True  # how libraries tell that a package is installed
    vars(module).update(__doc__=paddle_jax.__doc__, __file__=paddle_jax.__file__)
    return module


class _KeepsFunctions(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        if not isinstance(value, ModuleType) or isinstance(vars(self).get(name, value), ModuleType):
            super().__setattr__(name, value)


def keep_public_name(parent: ModuleType, name: str) -> None:
    """Importing a submodule sets it on its parent; that must not replace a function of the same name."""
    if isinstance(vars(parent).get(name, parent), ModuleType) or isinstance(parent, _KeepsFunctions):
        return
    parent.__class__ = type("module", (_KeepsFunctions, type(parent)), {})
