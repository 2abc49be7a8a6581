"""The names of ops. Saved Programs hold these, and loading finds functions through this table alone."""

from __future__ import annotations

import functools
import importlib
import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

from .. import _lazy
from .._core.dispatch import mutation, registry, staging
from ..distributed._exchange import communicate
from ._sizes import ARITHMETIC, COMPARISONS

Function = TypeVar("Function", bound=Callable[..., Any])

# A function that is in several is named after the first. The later ones are imported only if needed.
_NAMESPACES = (
    "",
    "nn.functional",
    "linalg",
    "Tensor",
    "nn.functional.flash_attention",
    "signal",
    "fft",
    "metric",
    "vision.ops",
    "audio.functional",
    "nn.quant",
    "nn.quant.functional",
    "geometric",
    "distribution._draws",
    "text",
    "incubate",
    "incubate.nn.functional",
)
# What layers call directly: the stable name, and where it is.
_PRIVATE = {
    "layers.additive_mask": ("nn.layers.attention", "_additive_mask"),
    "layers.cell_scan": ("nn.layers.recurrent", "_cell_scan"),
    "layers.checked_lengths": ("nn.layers.recurrent", "_checked_lengths"),
    "layers.cell_step": ("nn.layers.cells", "_cell_step"),
    "layers.spectrally_normalized": ("nn.utils._reparametrize", "_spectrally_normalized"),
    "layers.weight_lengths": ("nn.utils._reparametrize", "_initial_lengths"),
    "layers.weight_norm": ("nn.utils._reparametrize", "_rescaled"),
    "layers.joined": ("nn.utils._parameters", "_joined"),
    "layers.parted": ("nn.utils._parameters", "_parted"),
    "vision.turn_hue": ("vision.transforms._color", "_turn_hue"),
    "incubate.look_ahead": ("incubate.optimizer._averaging", "_look_ahead"),
    "incubate.accumulate_average": ("incubate.optimizer._averaging", "_accumulate"),
    "truth": ("jit._runtime", "_truth"),
    "layers.spectral_norm": ("nn.layers.normalization", "_spectral_norm"),
}
_OPERATORS = "add mul and or xor sub truediv div floordiv mod pow lshift rshift matmul".split()  # noqa: SIM905
# The members of Tensor that go to the stager without being `@api` functions.
_MEMBERS = (
    *(f"__{side}{name}__" for name in _OPERATORS for side in ("", "r")),
    *(f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "getitem", "setitem")),
    *("T", "mT", "detach", "contiguous", "copy_", "set_value"),
)
_PACKAGE = __name__.partition(".")[0]

_functions: dict[str, Callable[..., Any]] = {}
_names: dict[Callable[..., Any], str] = {}
# The ops that run even if nothing uses their results.
EFFECTS: set[str] = set()


def _add(name: str, function: Callable[..., Any]) -> None:
    _functions.setdefault(name, function)
    _names.setdefault(function, name)


def register(name: str, effect: bool = False) -> Callable[[Function], Function]:
    """A decorator that makes a function of tensors and plain values an op. It runs in eager mode."""

    def add(function: Function) -> Function:
        if _functions.get(name, function) is not function:
            raise RuntimeError(f"The op {name} is defined twice")
        _add(name, function)
        if effect:
            EFFECTS.add(name)
        return function

    return add


def _has_hook(member: Any) -> bool:
    return isinstance(member, FunctionType) and member.__code__.co_name in ("public", "writing")


@functools.cache
def _index(namespace: str) -> None:
    if namespace == "Tensor":
        members = {name: each for name, each in registry.METHODS.items() if _has_hook(each)}
        members |= {name: getattr(registry.METHODS[name], "fget", registry.METHODS[name]) for name in _MEMBERS}
    else:
        with staging.suspended():
            module = importlib.import_module(f"{_PACKAGE}.{namespace}".rstrip("."))
        written = _lazy.as_written(module)  # a library may have wrapped a function since
        members = {name: each for name, each in written.items() if _has_hook(each) and name[0] != "_"}
    # A function's own name comes before its aliases.
    for name in sorted(members, key=lambda name: (members[name].__name__ != name, name)):
        _add(f"{namespace}.{name}".lstrip("."), members[name])


@functools.cache
def _index_private(package: str) -> None:
    for name, (module, attribute) in _PRIVATE.items():
        if module.startswith(package):
            _add(name, getattr(importlib.import_module(f"{_PACKAGE}.{module}"), attribute))


def _search(table: dict[Any, Any], key: Any) -> Any:
    _index_private("nn")
    _index_private("jit")
    for namespace in _NAMESPACES:
        if key in table:
            break
        _index(namespace)
        if namespace in ("vision.ops", "incubate"):
            _index_private(namespace.partition(".")[0])
    return table.get(key)


def find(name: str) -> Callable[..., Any] | None:
    """The function of an op, such as "matmul", "nn.functional.relu" or "Tensor.__add__"."""
    return _functions.get(name) or _search(_functions, name)  # type: ignore[no-any-return]


def name_of(function: Callable[..., Any]) -> str:
    """The name of an op. A function that is in no table runs under its own, but cannot be saved."""
    return _names.get(function) or _search(_names, function) or f"{function.__module__}:{function.__name__}"


for _name in (*ARITHMETIC, *COMPARISONS):
    _add(f"number.{_name}", getattr(operator, _name))
_add("set_values", mutation.assign)
register("collective", effect=True)(communicate)
_add("number.max", max)
_add("number.min", min)


@register("size_of")
def size_of(x: Any, axis: int) -> int:
    return x.shape[axis]  # type: ignore[no-any-return]
