"""Recurrent cells: each computes one time step."""

from __future__ import annotations

import functools
from typing import Any

import jax

from ..._core import dtypes, trees
from ..._core.tensor import Tensor
from ...ops import full
from .. import functional as F
from .._layer import Layer
from .._parameter import AttrLike, ParamAttr
from ..functional._recurrent import _cell_step
from ..initializer import Constant, Uniform

__all__ = ["GRUCell", "LSTMCell", "RNNCellBase", "SimpleRNNCell"]


def _is_shape(candidate: Any) -> bool:
    return isinstance(candidate, list | tuple) and all(isinstance(size, int) for size in candidate)


class RNNCellBase(Layer):
    """The base of cells, whose `forward(inputs, states)` returns `(outputs, new states)`."""

    def get_initial_states(
        self, batch_ref: Any, shape: Any = None, dtype: Any = None, init_value: float = 0.0, batch_dim_idx: int = 0
    ) -> Any:
        """Constant states, nested like `shape`, for the batch size that `batch_ref` has on axis `batch_dim_idx`.

        `shape` and `dtype` default to `state_shape` and `state_dtype`. Shapes omit the batch, or start with -1.
        """
        batch = trees.leaves(batch_ref)[0].shape[batch_dim_idx]
        shapes, nesting = jax.tree.flatten(self.state_shape if shape is None else shape, _is_shape)
        if dtype is None:
            try:
                dtype = self.state_dtype
            except NotImplementedError:
                dtype = dtypes.default_float()
        kinds = [dtypes.as_numpy(each) for each in jax.tree.leaves(dtype)]
        return jax.tree.unflatten(
            nesting,
            (
                full([batch, *sizes[1 if sizes[0] == -1 else 0 :]], init_value, kind)
                for sizes, kind in zip(shapes, kinds * len(shapes) if len(kinds) == 1 else kinds, strict=True)
            ),
        )

    @property
    def state_shape(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define `state_shape`, or be given its states")

    @property
    def state_dtype(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define `state_dtype`")


class _BuiltInCell(RNNCellBase):
    """A cell that the ops know as `_kind`. Its parameters start uniform within `hidden_size ** -0.5`."""

    _kind: str
    proj_size = 0
    # For the subclasses that copy Paddle's `forward`.
    _gate_activation, _activation = staticmethod(F.sigmoid), staticmethod(F.tanh)

    def _create_parameters(self, input_size: int, hidden_size: int, gates: int, attrs: list[AttrLike]) -> None:
        if hidden_size <= 0:
            raise ValueError(f"hidden_size of {type(self).__name__} must be positive, got {hidden_size}")
        self.input_size, self.hidden_size = input_size, hidden_size
        rows, start = gates * hidden_size, Uniform(-(hidden_size**-0.5), hidden_size**-0.5)
        shapes = {
            "weight_ih": (rows, input_size),
            "weight_hh": (rows, self.proj_size or hidden_size),
            "bias_ih": (rows,),
            "bias_hh": (rows,),
        }
        if self.proj_size:
            shapes["weight_ho"] = (hidden_size, self.proj_size)
        for (name, shape), attr in zip(shapes.items(), [*attrs, attrs[1]]):
            is_bias = len(shape) == 1
            if attr is False:  # Paddle keeps the parameter, frozen
                attr = ParamAttr(initializer=Constant(0.0 if is_bias else 1.0), trainable=False)
            setattr(self, name, self.create_parameter(shape, attr, is_bias=is_bias, default_initializer=start))

    def _weights(self) -> list[Tensor]:
        weights = [self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh]
        return [*weights, self.weight_ho] if self.proj_size else weights

    def forward(self, inputs: Tensor, states: Any = None) -> tuple[Tensor, Any]:
        """`(h, new states)` for inputs of shape `[batch, input_size]`. The states start as zeros."""
        if states is None:
            states = self.get_initial_states(inputs, dtype=inputs.dtype)
        parts = _cell_step(inputs, [states] if isinstance(states, Tensor) else states, self._weights(), self._kind)
        return parts[0], tuple(parts) if len(parts) > 1 else parts[0]

    @property
    def state_shape(self) -> Any:
        return (self.hidden_size,)

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"


class SimpleRNNCell(_BuiltInCell):
    """`h = activation(x @ weight_ih.T + bias_ih + h @ weight_hh.T + bias_hh)`, with "tanh" or "relu"."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        activation: str = "tanh",
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if activation not in ("tanh", "relu"):
            raise ValueError(f"activation must be 'tanh' or 'relu', got {activation!r}")
        self.activation = self._kind = activation
        self._create_parameters(
            input_size, hidden_size, 1, [weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr]
        )

    @functools.cached_property
    def _activation_fn(self) -> Any:
        return getattr(F, self.activation)

    def extra_repr(self) -> str:
        return super().extra_repr() + ("" if self.activation == "tanh" else f", activation={self.activation}")


class LSTMCell(_BuiltInCell):
    """An LSTM step with the states `(h, c)`. The gates are ordered input, forget, candidate, output.

    With `proj_size`, `h` is projected to that size by `weight_ho`.
    """

    _kind = "lstm"

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if hidden_size > 0 and not 0 <= proj_size < hidden_size:
            raise ValueError(f"proj_size must be in [0, hidden_size), got {proj_size} and {hidden_size}")
        self.proj_size = proj_size
        self._create_parameters(
            input_size, hidden_size, 4, [weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr]
        )

    @property
    def state_shape(self) -> Any:
        return (self.proj_size or self.hidden_size,), (self.hidden_size,)


class GRUCell(_BuiltInCell):
    """A GRU step. The gates are ordered reset, update, candidate; reset applies after `weight_hh` and its bias."""

    _kind = "gru"

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._create_parameters(
            input_size, hidden_size, 3, [weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr]
        )
