"""What a quanter must offer, and the factories that make one for each layer."""

from __future__ import annotations

import abc
import sys
from collections.abc import Callable
from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer


class BaseQuanter(Layer, metaclass=abc.ABCMeta):
    """Rounds or watches a tensor, and says on which grid it belongs."""

    def __init__(self) -> None:
        super().__init__()

    @abc.abstractmethod
    def forward(self, input: Tensor) -> Any: ...

    @abc.abstractmethod
    def scales(self) -> Any:
        """The magnitudes that the largest integer stands for."""

    @abc.abstractmethod
    def zero_points(self) -> Any: ...

    @abc.abstractmethod
    def quant_axis(self) -> Any:
        """The axis along which the scales lie, or -1 if there is one."""

    @abc.abstractmethod
    def bit_length(self) -> Any: ...


class BaseObserver(BaseQuanter):
    """A quanter that only gathers statistics, for calibration."""

    @abc.abstractmethod
    def cal_thresholds(self) -> None:
        """Work out the scales from what has been seen."""


class QuanterFactory(metaclass=abc.ABCMeta):
    """Keeps arguments, to make a quanter of `_get_class()` for each layer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = self._args, self._kwargs = args, kwargs

    @abc.abstractmethod
    def _get_class(self) -> Any: ...

    def _instance(self, layer: Layer) -> Any:
        return self._get_class()(layer, *self._args, **self._kwargs)

    def __repr__(self) -> str:
        shown = [*map(str, self._args), *(f"{name}={value}" for name, value in self._kwargs.items())]
        return f"{type(self).__name__}({','.join(shown)})"


ObserverFactory = QuanterFactory


def quanter(class_name: str) -> Callable[[type], type]:
    """A decorator for a quanter's class, which adds a factory named `class_name` to the class's module."""

    def declare(target: type) -> type:
        module = sys.modules[target.__module__]
        members = {"_get_class": lambda self: target, "__module__": target.__module__}
        setattr(module, class_name, type(class_name, (QuanterFactory,), members))
        if isinstance(vars(module).get("__all__"), list):
            vars(module)["__all__"].append(class_name)
        return target

    return declare


class ObserveWrapper(Layer):
    """Passes the first input of `observed`, or else its output, through `observer`."""

    def __init__(self, observer: Layer, observed: Layer, observe_input: bool = True) -> None:
        super().__init__()
        self._observer, self._observed, self._observe_input = observer, observed, observe_input

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if not self._observe_input:
            return self._observer(self._observed(*inputs, **kwargs))
        if inputs and isinstance(inputs[0], Tensor) and inputs[0].is_floating_point():
            inputs = (self._observer(inputs[0]), *inputs[1:])
        return self._observed(*inputs, **kwargs)


def replace_layers(model: Layer, choose: Callable[[str, Any], Layer | None]) -> None:
    """Put `choose(name, layer)` in the place of each sublayer; where that is None, look inside the sublayer."""
    for name, layer in list(model._sub_layers.items()):
        if layer is not None:
            if (chosen := choose(name, layer)) is None:
                replace_layers(layer, choose)
            else:
                model.add_sublayer(name, chosen)
