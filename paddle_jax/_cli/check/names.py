"""What a dotted Paddle name is here. Only paddle_jax's own modules are ever imported to find out."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import importlib
import inspect
import warnings
from types import ModuleType
from typing import Any

from ..._core.dispatch import registry
from ..._core.tensor import Tensor
from ..._unsupported import Unsupported

ROOTS = ("paddle", "paddle_jax")
_ABSENT: Any = object()
_RETURNS_A_TENSOR = ("Tensor", "Array")


@dataclasses.dataclass(frozen=True)
class Known:
    """Something of Paddle's under the name `path`; with `is_instance`, an object of the class `value`."""

    path: str
    value: Any = dataclasses.field(compare=False)
    is_instance: bool = False
    is_bound: bool = False

    @property
    def is_missing(self) -> bool:
        return self.value is _ABSENT

    @property
    def is_stand_in(self) -> bool:
        return isinstance(self.value, type) and issubclass(self.value, Unsupported)


_TENSOR = Known("paddle.Tensor", Tensor, is_instance=True)


def _import(path: str) -> Any:
    if "__main__" not in path:  # importing one would run a command
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(ImportError):
            return importlib.import_module(path)
    return _ABSENT


def _may_be_set_on_instances(kind: Any, name: str, is_called: bool) -> bool:
    if kind is Tensor:
        return any(hasattr(each, name) for each in Tensor.__subclasses__())
    methods = [each for base in kind.__mro__ for each in vars(base).values() if inspect.isfunction(each)]
    # Data is often set under computed names, and methods hardly ever.
    return not is_called or hasattr(kind, "__getattr__") or any(name in each.__code__.co_names for each in methods)


@functools.cache
def signature_of(function: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):
        return None


class Names:
    """Looks names up as a running program would, even where real Paddle is installed."""

    def __init__(self) -> None:
        importlib.import_module("_paddle_compat").install()
        _import("paddle.nn")  # which defines Parameter, a kind of Tensor

    def module(self, path: str) -> Known:
        _, dot, rest = path.partition(".")
        return Known(f"paddle{dot}{rest}", _import(f"paddle{dot}{rest}"))

    def attribute(self, owner: Known, name: str, is_called: bool = False) -> Known | None:
        """None where only running could tell."""
        if owner.is_stand_in:
            return owner
        if not isinstance(owner.value, ModuleType | type):
            return None
        with warnings.catch_warnings(action="ignore"):
            try:
                value = getattr(owner.value, name)
            except (AttributeError, ImportError):
                value = _import(f"{owner.path}.{name}") if isinstance(owner.value, ModuleType) else _ABSENT
        if not owner.is_instance:
            return Known(f"{owner.path}.{name}", value)
        if value is _ABSENT and _may_be_set_on_instances(owner.value, name, is_called):
            return None
        is_method = inspect.isfunction(inspect.getattr_static(owner.value, name, None))
        return Known(f"{owner.path}.{name}", value, is_bound=is_method)

    def resolve(self, path: str) -> Known | None:
        """What a full dotted name is, if it exists."""
        known: Known | None = self.module("paddle")
        for name in path.split(".")[1:]:
            known = known and self.attribute(known, name)
        return None if known is None or known.is_missing else known

    def exports(self, module: Known) -> list[str]:
        """What `from module import *` binds."""
        listed = getattr(module.value, "__all__", None)
        return [name for name in vars(module.value) if not name.startswith("_")] if listed is None else listed


def result_of(callee: Known) -> Known | None:
    """What a call gives, if that is an object of a class or a tensor."""
    if callee.is_instance or callee.is_stand_in:
        return None
    if callee.value is Tensor:
        return _TENSOR
    if isinstance(callee.value, type):
        is_plain = type(callee.value).__call__ is type.__call__ and callee.value.__new__ is object.__new__
        return Known(callee.path, callee.value, is_instance=True) if is_plain else None
    returns = (
        getattr(callee.value, "__annotations__", {}).get("return") if inspect.isfunction(callee.value) else None
    )
    return _TENSOR if getattr(returns, "__name__", returns) in _RETURNS_A_TENSOR else None


def refused_keywords(callee: Known, keywords: list[str]) -> list[str]:
    """The keywords that are neither parameters nor their aliases."""
    is_described = not callee.is_instance and (inspect.isroutine(callee.value) or inspect.isclass(callee.value))
    if not keywords or not is_described or (signature := signature_of(callee.value)) is None:
        return []
    parameters = signature.parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return []
    function = callee.value.__init__ if inspect.isclass(callee.value) else callee.value  # type: ignore[misc]
    unknown = [name for name in keywords if name not in {*parameters, *getattr(function, "other_names", ())}]
    return [
        name
        for name in unknown
        if not (hasattr(function, "aliases") and registry.meant(function, name, parameters))
    ]
