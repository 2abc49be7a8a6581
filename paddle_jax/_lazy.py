"""Attributes of a package that load on first use: its subpackages, and Paddle's private paths below it."""

import importlib
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any


def exports(namespace: Mapping[str, Any]) -> list[str]:
    """The public names that a package gathered from its files, without the files themselves."""
    return [name for name, each in namespace.items() if name[0] != "_" and not isinstance(each, ModuleType)]


def loader(package: str, homes: Mapping[str, str] | None = None) -> Callable[[str], Any]:
    """A module `__getattr__` for `package`. `homes` says which submodule each lazily exported name is from."""

    def load(name: str) -> Any:
        path = f"{package}.{name}".partition(".")[2]
        if homes and name in homes:
            return getattr(importlib.import_module(f".{homes[name]}", package), name)
        if name.isidentifier() and not name.startswith("__"):
            compat = importlib.import_module("_paddle_compat")
            return compat.module_at(path) or compat.borrowed(package.partition(".")[2], name)
        raise AttributeError(f"`paddle.{path}` is not supported yet by paddle_jax")

    return load
