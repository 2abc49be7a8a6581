"""How a stub spells a type."""

import collections
import types
import typing
from collections import abc
from collections.abc import Collection
from typing import Any

import numpy as np
import paddle

from paddle_jax._core.dispatch import op

# The module for the classes that are returned to users, and that no module of Paddle's has.
UNNAMED = "_unnamed"
_BUILTINS = (bool, int, float, complex, str, bytes, list, tuple, dict, set)
_CONTAINERS = (abc.Sequence, abc.Iterable, abc.Iterator, abc.Mapping)
_ALIASES = {
    op.Array: paddle.Tensor,
    op.Scalar: float | paddle.Tensor,
    op.Ints: int | abc.Sequence[int] | paddle.Tensor,
}


def _unaliased(kind: Any) -> Any:
    return _ALIASES.get(kind, kind) if isinstance(kind, type) else kind


def is_ours(thing: Any) -> bool:
    return str(getattr(thing, "__module__", "")).startswith(("paddle", "_paddle"))


class Homes:
    """The one module and name under which each function and class is defined."""

    def __init__(self) -> None:
        self.of: dict[int, tuple[str, str]] = {}
        self.unnamed: dict[str, type] = {}

    def need(self, kind: type) -> tuple[str, str]:
        if id(kind) not in self.of:
            name = kind.__name__.lstrip("_")
            while name in self.unnamed:
                name += "_"
            self.of[id(kind)], self.unnamed[name] = (UNNAMED, name), kind
        return self.of[id(kind)]


class Scope:
    """A stub's module, or a class in it. It gathers the imports that its lines need."""

    def __init__(self, homes: Homes, path: str, names: Collection[str], outer: "Scope | None" = None) -> None:
        self.homes, self.path, self._own, self._outer = homes, path, names, outer
        self.imports: dict[str, tuple[str, str]] = outer.imports if outer else {}

    def inside(self, names: Collection[str]) -> "Scope":
        return Scope(self.homes, self.path, names, self)

    def _has(self, name: str) -> bool:
        return name in self._own or (self._outer is not None and self._outer._has(name))

    def name(self, module: str, name: str) -> str:
        """For `name` of `module`. Paddle has a `float` and a `dtype` of its own, so some need an alias."""
        if module == f"paddle.{self.path}".rstrip(".") and not (self._outer and name in self._own):
            return name
        if module == "builtins":
            return f"builtins.{name}" if self._has(name) else name
        alias = name
        while self._has(alias) or self.imports.get(alias, (module, name)) != (module, name):
            alias = f"_{alias}" if alias == name else f"{alias}_"
        self.imports[alias] = module, name
        return alias

    def typing(self, name: str) -> str:
        return self.name("typing", name)

    def defined(self, thing: Any) -> str:
        path, name = self.homes.need(thing)
        return self.name(f"paddle.{path}".rstrip("."), name)

    def annotation(self, kind: Any, is_result: bool) -> str:
        """Wide for what is taken and narrow for what is given, so that a correct script draws no error."""
        text = self._spelled(kind, is_result)
        return text or self.typing("Any")

    def _spelled(self, kind: Any, is_result: bool) -> str | None:
        kind = _unaliased(kind)
        origin, arguments = typing.get_origin(kind) or kind, typing.get_args(kind)
        if origin in (typing.Union, types.UnionType):
            flat = typing.get_args(typing.Union[*map(_unaliased, arguments)]) or arguments
            members = list(dict.fromkeys(self._spelled(each, is_result) for each in flat))
            if is_result:  # the caller knows which it will be
                members = [each for each in members if each != "None"]
            return None if None in members or (is_result and len(members) > 1) else " | ".join(members)
        if kind is None or kind is type(None) or kind is ...:
            return "..." if kind is ... else "None"
        if kind is typing.Self:
            return self.typing("Self")
        if origin is typing.Literal:
            return self._spelled(type(arguments[0]), is_result)
        if origin is abc.Callable:
            return f"{self.name('collections.abc', 'Callable')}[..., {self.typing('Any')}]"
        if not is_result and origin in (list, tuple):
            origin, arguments = abc.Sequence, arguments[:1] if len(set(arguments) - {...}) == 1 else ()
        if origin in (dict, collections.OrderedDict) and not is_result:
            origin = abc.Mapping
        if any(origin is each for each in (*_BUILTINS, *_CONTAINERS, collections.OrderedDict)):
            inner = ", ".join(self.annotation(each, is_result) for each in arguments)
            return self.name(origin.__module__, origin.__name__) + f"[{inner}]" * bool(inner)
        if origin is np.ndarray and is_result:
            return f"{self.name('numpy.typing', 'NDArray')}[{self.typing('Any')}]"
        is_named = isinstance(origin, type) and is_ours(origin)
        if is_named and issubclass(origin, paddle.Tensor) and not is_result:
            return self.defined(paddle.Tensor)
        # A result that is declared a Layer is mostly the caller's own, with all its methods.
        return self.defined(origin) if is_named and is_result != (origin is paddle.nn.Layer) else None
