"""Layers that hold other layers or parameters by position or key."""

from __future__ import annotations

import operator
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from ..._core.dispatch import mutation
from ..._core.dispatch.registry import also_named
from ..._core.tensor import Tensor
from .._layer import Layer
from .._parameter import Parameter

__all__ = ["LayerDict", "LayerList", "ModuleDict", "ModuleList", "ParameterDict", "ParameterList", "Sequential"]


def _pairs(source: Any) -> list[tuple[Any, Any]]:
    if not isinstance(source, Iterable):
        raise AssertionError(f"Expected a dict or (key, value) pairs, got {type(source).__name__}.")
    pairs = list(source.items() if isinstance(source, Mapping | LayerDict | ParameterDict) else source)
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError("Each item must be a (key, value) pair.")
    return pairs


class _LayerSequence(Layer):
    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sub_layers.values())

    def _key(self, index: Any) -> str:
        if isinstance(index, str):
            return index
        position, count = operator.index(index), len(self)
        if not -count <= position < count:
            raise IndexError(f"index {position} is out of range for {count} layers")
        return list(self._sub_layers)[position]

    def _renumber(self, layers: Iterable[Any]) -> None:
        self._sub_layers = OrderedDict((str(position), layer) for position, layer in enumerate(layers))

    def __setitem__(self, index: int | str, layer: Layer) -> None:
        self.add_sublayer(self._key(index), layer)

    @also_named(module="sublayer")
    def append(self, sublayer: Layer) -> Self:
        position = len(self)
        while str(position) in self._sub_layers:  # a deletion from a Sequential leaves a gap
            position += 1
        self.add_sublayer(str(position), sublayer)
        return self

    @also_named(modules="sublayers")
    def extend(self, sublayers: Iterable[Layer]) -> Self:
        for layer in list(sublayers):
            self.append(layer)
        return self

    def _insert(self, index: int, layer: Layer, error: type[Exception]) -> None:
        if not isinstance(layer, Layer):
            raise AssertionError(f"insert takes a Layer, got {type(layer).__name__}.")
        if not isinstance(index, int) or not -len(self) <= index <= len(self):
            raise error(f"insert: index must be an int in [{-len(self)}, {len(self)}], got {index!r}.")
        layers = list(self)
        layers.insert(index, layer)
        self._renumber(layers)


class Sequential(_LayerSequence):
    """Feeds each layer's output to the next. Takes layers, `(name, layer)` pairs or one OrderedDict.

    Args:
        layers: Those without a name are called "0", "1" and so on, which shows in `state_dict()`.

    Example:
        >>> list(paddle.nn.Sequential(paddle.nn.ReLU(), paddle.nn.Linear(4, 2)).state_dict())
        ['1.weight', '1.bias']
    """

    def __init__(self, *layers: Any) -> None:
        super().__init__()
        if len(layers) == 1 and isinstance(layers[0], Mapping):
            layers = tuple(layers[0].items())
        for name, layer in layers if layers and isinstance(layers[0], list | tuple) else enumerate(layers):
            self.add_sublayer(str(name), layer)

    def __getitem__(self, name: int | str | slice) -> Any:
        if isinstance(name, slice):
            return self.__class__(*list(self)[name])
        return self._sub_layers[self._key(name)]

    def __delitem__(self, name: int | str) -> None:
        del self._sub_layers[self._key(name)]

    def append(self, module: Layer) -> Self:
        return super().append(module)

    def extend(self, sequential: Iterable[Layer]) -> Self:
        return super().extend(sequential)

    def insert(self, index: int, module: Layer) -> Self:
        self._insert(index, module, IndexError)
        return self

    def forward(self, input: Any) -> Any:
        for layer in self._sub_layers.values():
            input = layer(input)
        return input


class LayerList(_LayerSequence):
    """A list whose layers are registered.

    It has no `forward`: index it or loop over it.

    Args:
        sublayers: An iterable of layers.

    Example:
        >>> len(paddle.nn.LayerList([paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 2)]).parameters())
        4
    """

    @also_named(modules="sublayers")
    def __init__(self, sublayers: Iterable[Layer] | None = None) -> None:
        super().__init__()
        for position, layer in enumerate(() if sublayers is None else sublayers):
            self.add_sublayer(str(position), layer)

    def __getitem__(self, idx: int | slice) -> Any:
        if isinstance(idx, slice):
            return self.__class__(list(self)[idx])
        found = self._sub_layers.get(str(idx)) if type(idx) is int else None
        return self._sub_layers[self._key(idx)] if found is None else found

    def __delitem__(self, idx: int | slice) -> None:
        layers = list(self)
        del layers[idx]
        self._renumber(layers)

    def __iadd__(self, modules: Iterable[Layer]) -> Self:
        return self.extend(modules)

    def __add__(self, other: Iterable[Layer]) -> LayerList:
        return LayerList([*self, *other])

    @also_named(module="sublayer")
    def insert(self, index: int, sublayer: Layer) -> None:
        self._insert(index, sublayer, AssertionError)

    def pop(self, key: int | slice = -1) -> Any:
        layer = self[key]
        del self[key]
        return layer


class LayerDict(Layer):
    """An ordered dict whose layers are registered.

    Args:
        sublayers: A dict of layers by name, or `(name, layer)` pairs.

    Example:
        >>> list(paddle.nn.LayerDict({"head": paddle.nn.Linear(2, 2)}).state_dict())
        ['head.weight', 'head.bias']
    """

    @also_named(modules="sublayers")
    def __init__(self, sublayers: Any = None) -> None:
        super().__init__()
        if sublayers is not None:
            self.update(sublayers)

    def __getitem__(self, key: str) -> Any:
        return self._sub_layers[key]

    def __setitem__(self, key: str, sublayer: Layer) -> None:
        self.add_sublayer(key, sublayer)

    def __delitem__(self, key: str) -> None:
        del self._sub_layers[key]

    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sub_layers)

    def __contains__(self, key: str) -> bool:
        return key in self._sub_layers

    def clear(self) -> None:
        self._sub_layers.clear()

    def pop(self, key: str) -> Any:
        return self._sub_layers.pop(key)

    def keys(self) -> Iterable[str]:
        return self._sub_layers.keys()

    def items(self) -> Iterable[tuple[str, Any]]:
        return self._sub_layers.items()

    def values(self) -> Iterable[Any]:
        return self._sub_layers.values()

    @also_named(modules="sublayers")
    def update(self, sublayers: Any) -> None:
        for key, layer in _pairs(sublayers):
            self.add_sublayer(key, layer)


class _ParameterTable(Layer):
    def __len__(self) -> int:
        return len(self._parameters)

    def _put(self, key: str, parameter: Parameter) -> None:
        if not isinstance(parameter, Parameter):
            raise AssertionError(f"{self._get_name()} holds Parameters, got {type(parameter).__name__}.")
        self.add_parameter(key, parameter)


class ParameterList(_ParameterTable):
    """A list whose parameters are registered."""

    def __init__(self, parameters: Iterable[Parameter] | None = None) -> None:
        super().__init__()
        for parameter in () if parameters is None else parameters:
            self.append(parameter)

    def __getitem__(self, idx: int | str) -> Parameter:
        return self._parameters[idx] if isinstance(idx, str) else list(self)[idx]

    def __setitem__(self, idx: int, param: Tensor) -> None:
        """Copies the value into the parameter that is there, so that an optimizer goes on training it."""
        if not isinstance(param, Tensor):
            raise TypeError(f"A ParameterList takes a Parameter or Tensor, got {type(param).__name__}.")
        mutation.overwrite(self[idx], param)

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self._parameters.values())

    def append(self, parameter: Parameter) -> Self:
        self._put(str(len(self)), parameter)
        return self


class ParameterDict(_ParameterTable):
    """An ordered dict whose parameters are registered."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        if parameters is not None:
            self.update(parameters)

    def __getitem__(self, key: str) -> Parameter:
        return self._parameters[key]

    def __setitem__(self, key: str, param: Parameter) -> None:
        self._put(key, param)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters)

    def items(self) -> Iterable[tuple[str, Parameter]]:
        return self._parameters.items()

    def update(self, parameters: Any) -> None:
        for key, parameter in _pairs(parameters):
            self._put(key, parameter)


ModuleList, ModuleDict = LayerList, LayerDict
