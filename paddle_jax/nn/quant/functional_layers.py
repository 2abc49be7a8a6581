"""Functions as layers, so that quantization finds them in a model."""

from typing import Any

from ... import ops
from .._layer import Layer

__all__ = [
    "FloatFunctionalLayer", "add", "concat", "divide", "flatten", "matmul", "multiply", "reshape", "subtract",
    "transpose",
]  # fmt: skip


class FloatFunctionalLayer(Layer):
    """Calls the function of `paddle` that its class is named after."""

    _function_name: str

    def __init__(self) -> None:
        super().__init__()

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return getattr(ops, self._function_name)(*args, **kwargs)


def _layer(name: str) -> Any:
    return type(name, (FloatFunctionalLayer,), {"_function_name": name, "__module__": __name__})


add, subtract, multiply, divide, matmul = map(_layer, ("add", "subtract", "multiply", "divide", "matmul"))
concat, flatten, reshape, transpose = map(_layer, ("concat", "flatten", "reshape", "transpose"))
