"""The argument checks and `LayerHelper`, with which Paddle code writes its own static-mode functions."""

from collections.abc import Sequence
from typing import Any

from paddle_jax import Tensor, in_dynamic_mode
from paddle_jax._core import dtypes
from paddle_jax._core.base import names
from paddle_jax.nn._parameter import make_parameter

from .extensions import REMEDY
from .framework import convert_dtype


def check_type(input: Any, input_name: str, expected_type: Any, op_name: str, extra_message: str = "") -> None:
    """As in Paddle, these checks apply only in static mode."""
    if not in_dynamic_mode() and not isinstance(input, expected_type):
        raise TypeError(f"{op_name}: `{input_name}` must be {expected_type}, got {type(input)}. {extra_message}")


def check_dtype(
    input_dtype: Any, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = ""
) -> None:
    if not in_dynamic_mode() and (found := convert_dtype(input_dtype)) not in expected_dtype:
        raise TypeError(f"{op_name}: `{input_name}` must be one of {expected_dtype}, got {found}. {extra_message}")


def check_variable_and_dtype(
    input: Any, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = ""
) -> None:
    if not in_dynamic_mode():
        check_type(input, input_name, Tensor, op_name, extra_message)
        check_dtype(input.dtype, input_name, expected_dtype, op_name, extra_message)


class LayerHelper:
    """Creates parameters, and adds to the Program any op that a graph of Paddle's may hold."""

    get_default_dtype = staticmethod(dtypes.get_default_dtype)

    def __init__(self, layer_type: str, **kwargs: Any) -> None:
        self.layer_type, self.kwargs = layer_type, kwargs
        self.name = kwargs.get("name") or names.generate(layer_type)
        self.param_attr, self.bias_attr = kwargs.get("param_attr"), kwargs.get("bias_attr")

    def input_dtype(self, input_param_name: str = "input") -> Any:
        given = self.kwargs[input_param_name]
        return (given[0] if isinstance(given, list | tuple) else given).dtype

    def create_parameter(
        self, attr: Any, shape: Any, dtype: Any = None, is_bias: bool = False, default_initializer: Any = None
    ) -> Any:
        return make_parameter(self.name, shape, attr, dtype, is_bias, default_initializer)

    def create_variable(self, name: str | None = None, shape: Any = None, dtype: Any = None, **flags: Any) -> Any:
        from paddle_jax.static._stager import required

        return required("LayerHelper").block.create_var(name, shape or (), dtype or "float32", **flags)

    def create_variable_for_type_inference(
        self, dtype: Any, stop_gradient: bool = False, shape: Any = None
    ) -> Any:
        return self.create_variable(None, shape, dtype, stop_gradient=stop_gradient)

    def append_op(self, type: str, inputs: Any = None, outputs: Any = None, attrs: Any = None) -> None:
        from paddle_jax.static._paddle_graphs import _by_name

        if not _by_name.exists(type):
            raise NotImplementedError(f"LayerHelper cannot add the op {type!r} to a Program. {REMEDY}")
        _by_name.append(type, inputs or {}, outputs or {}, attrs or {})
