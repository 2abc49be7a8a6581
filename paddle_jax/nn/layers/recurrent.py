"""Layers that run cells over `[batch, time, features]` sequences; `time_major` swaps the first two axes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import jax

from ... import ops
from ..._core import trees
from ..._core.access import shape_of
from ..._core.dispatch import checks, staging
from ..._core.dispatch.convert import as_tensor
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from .. import functional as F
from .._layer import Layer
from .._parameter import AttrLike
from ..functional._recurrent import _cell_scan
from .cells import GRUCell, LSTMCell, SimpleRNNCell, _BuiltInCell
from .containers import LayerList

__all__ = ["GRU", "LSTM", "RNN", "BiRNN", "SimpleRNN"]


def _can_scan(cell: Layer) -> bool:
    """Whether calling `cell` would do nothing but a built-in step."""
    stock = getattr(cell.forward, "__func__", None) is _BuiltInCell.forward
    return stock and not cell._forward_pre_hooks and not cell._forward_post_hooks


def select_rows(chosen: Tensor, first: Any, second: Any) -> Any:
    """Nested tensors that come from `first` where `chosen`, which covers their leading axes, is true."""
    leaves, nesting = trees.flatten(first)
    return jax.tree.unflatten(
        nesting,
        (
            ops.where(chosen.reshape(chosen.shape + [1] * (a.ndim - chosen.ndim)), a, b)
            for a, b in zip(leaves, trees.leaves(second), strict=True)
        ),
    )


@api
def _checked_lengths(lengths: Any, steps: int) -> Tensor:
    return checks.in_bounds(as_tensor(lengths), 0, steps + 1, "sequence_length", ValueError)


def _call_each_step(
    cell: Layer, inputs: Any, states: Any, lengths: Any, reverse: bool, time_major: bool, kwargs: dict[str, Any]
) -> tuple[Any, Any]:
    axis = 0 if time_major else 1
    if states is None:
        states = cell.get_initial_states(batch_ref=inputs, batch_dim_idx=1 - axis)
    sequences, nesting = trees.flatten(inputs)
    if type(count := sequences[0].shape[axis]) is not int:  # in a Program, with any number of steps

        def advance(index: Tensor, states: Any) -> tuple[Any, Any]:
            time = -(index + 1) + count if reverse else index
            step = [each[time] if time_major else each[:, time] for each in sequences]
            output, following = cell(jax.tree.unflatten(nesting, step), states, **kwargs)
            return output, following if lengths is None else select_rows(lengths > time, following, states)

        stacked, states = staging.stager().scan(advance, states, lambda index, _: index < count, axis)
        return trees.mapped(lambda each: ops.flip(each, [axis]) if reverse else each, stacked), states
    steps = list(enumerate(zip(*(ops.unstack(each, axis) for each in sequences), strict=True)))
    outputs: list[Any] = [None] * len(steps)
    for time, step in reversed(steps) if reverse else steps:
        outputs[time], following = cell(jax.tree.unflatten(nesting, step), states, **kwargs)
        states = following if lengths is None else select_rows(as_tensor(lengths) > time, following, states)
    return trees.mapped(lambda *each: ops.stack(each, axis), *outputs), states


def _run(
    cell: Layer, inputs: Any, states: Any, lengths: Any, reverse: bool, time_major: bool, kwargs: dict[str, Any]
) -> tuple[Any, Any]:
    # Past a sequence's end the scan outputs zeros, where `RNN` outputs whatever the cell does.
    if kwargs or lengths is not None or not _can_scan(cell) or inputs.ndim != 3:
        return _call_each_step(cell, inputs, states, lengths, reverse, time_major, kwargs)
    parts = [states] if isinstance(states, Tensor) else states
    outputs, *last = _cell_scan(inputs, parts, cell._weights(), None, cell._kind, reverse, time_major)
    return outputs, tuple(last) if len(last) > 1 else last[0]


def _run_both_ways(
    cell_fw: Layer, cell_bw: Layer, inputs: Any, initial_states: Any, sequence_length: Tensor | None,
    time_major: bool, kwargs: dict[str, Any],
) -> tuple[Any, Any]:  # fmt: skip
    starts = (None, None) if initial_states is None else initial_states
    if len(starts) != 2:
        raise AssertionError(f"initial_states must be (forward, backward), got {len(starts)} items")
    outputs, states = zip(
        _run(cell_fw, inputs, starts[0], sequence_length, False, time_major, kwargs),
        _run(cell_bw, inputs, starts[1], sequence_length, True, time_major, kwargs),
    )
    return trees.mapped(lambda *both: ops.concat(both, -1), *outputs), states


class RNN(Layer):
    """Runs any cell over a sequence, and returns `(outputs, last states)`.

    Beyond its `sequence_length` a sequence's states stand still; its outputs are not masked.
    """

    def __init__(self, cell: Layer, is_reverse: bool = False, time_major: bool = False) -> None:
        super().__init__()
        self.cell, self.is_reverse, self.time_major = cell, is_reverse, time_major

    def forward(
        self, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, **kwargs: Any
    ) -> tuple[Any, Any]:
        return _run(self.cell, inputs, initial_states, sequence_length, self.is_reverse, self.time_major, kwargs)


class BiRNN(Layer):
    """`RNN` in both directions. Outputs are joined on their last axis; states are (forward, backward) pairs."""

    def __init__(self, cell_fw: Layer, cell_bw: Layer, time_major: bool = False) -> None:
        super().__init__()
        sizes = [getattr(cell, "input_size", None) for cell in (cell_fw, cell_bw)]
        if sizes[0] != sizes[1]:
            raise ValueError(f"Both cells must have one input size, got {sizes}")
        self.cell_fw, self.cell_bw, self.time_major = cell_fw, cell_bw, time_major

    def forward(
        self, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, **kwargs: Any
    ) -> tuple[Any, Any]:
        return _run_both_ways(
            self.cell_fw, self.cell_bw, inputs, initial_states, sequence_length, self.time_major, kwargs
        )


class RNNBase(LayerList):
    """A stack of `RNN` or `BiRNN` layers of built-in cells, with dropout between them.

    Each parameter also has a flat name, such as `weight_ih_l0_reverse`, so `state_dict` lists it twice.
    """

    could_use_cudnn = False

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        proj_size: int = 0,
    ) -> None:
        super().__init__()
        if direction not in ("forward", "bidirect", "bidirectional"):
            raise ValueError(f"direction must be 'forward', 'bidirect' or 'bidirectional', got {direction!r}")
        self.mode, self.input_size, self.hidden_size, self.proj_size = mode, input_size, hidden_size, proj_size
        self.num_layers, self.time_major, self.dropout = num_layers, time_major, dropout
        self.num_directions, self.state_components = 1 if direction == "forward" else 2, 2 if mode == "LSTM" else 1
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        makers: dict[str, Callable[[int], Layer]] = {
            "LSTM": lambda size: LSTMCell(size, hidden_size, *attrs, proj_size),
            "GRU": lambda size: GRUCell(size, hidden_size, *attrs),
            "RNN_TANH": lambda size: SimpleRNNCell(size, hidden_size, "tanh", *attrs),
            "RNN_RELU": lambda size: SimpleRNNCell(size, hidden_size, "relu", *attrs),
        }
        make = makers[mode]
        for depth in range(num_layers):
            size = self.num_directions * (proj_size or hidden_size) if depth else input_size
            forward = direction == "forward"
            self.append(
                RNN(make(size), False, time_major) if forward else BiRNN(make(size), make(size), time_major)
            )

        # Paddle deals these names out in order, so with a projection or a frozen bias they land on other
        # parameters than they say. Its checkpoints have them that way.
        biases = [role for role, attr in zip(("bias_ih", "bias_hh"), attrs[2:]) if attr is not False]
        flat_names = [
            f"{role}_l{depth}{suffix}"
            for depth in range(num_layers)
            for suffix in ("", "_reverse")[: self.num_directions]
            for role in ("weight_ih", "weight_hh", *biases)
        ]
        for flat_name, parameter in zip(flat_names, self.parameters()):
            setattr(self, flat_name, parameter)

    def flatten_parameters(self) -> None:
        """Paddle packs the weights for cuDNN here. Nothing needs packing."""

    def _split_states(self, initial_states: Any) -> list[Any]:
        """The parts of each cell's state."""
        count = self.num_layers * self.num_directions
        if initial_states is None:
            return [None] * count
        parts = [initial_states] if isinstance(initial_states, Tensor) else list(initial_states)
        if len(parts) != self.state_components or any(
            part.ndim != 3 or shape_of(part)[0] not in (count, -1) for part in parts
        ):
            raise ValueError(
                f"(InvalidArgument) {type(self).__name__} takes {self.state_components} initial state(s) of shape "
                f"[{count}, batch, size], got {[list(part.shape) for part in parts]}."
            )
        return list(zip(*(ops.unstack(part) for part in parts)))

    def forward(
        self, inputs: Tensor, initial_states: Any = None, sequence_length: Tensor | None = None
    ) -> tuple[Tensor, Any]:
        """`(outputs, last states)`. A state is `[layers * directions, batch, size]`; an LSTM has two, `(h, c)`.

        Beyond its `sequence_length` a sequence's states stand still and its outputs are zero.
        """
        if sequence_length is not None and inputs.ndim == 3:
            sequence_length = _checked_lengths(sequence_length, inputs.shape[0 if self.time_major else 1])
        starts, ends = iter(self._split_states(initial_states)), []
        for depth, layer in enumerate(self):
            if depth and self.dropout:
                inputs = F.dropout(inputs, self.dropout, training=self.training)
            outputs = []
            for index, cell in enumerate(layer.children()):
                output, *end = _cell_scan(
                    inputs, next(starts), cell._weights(), sequence_length, cell._kind, index == 1, self.time_major
                )
                outputs.append(output)
                ends.append(end)
            inputs = ops.concat(outputs, -1) if len(outputs) > 1 else outputs[0]
        states = tuple(ops.stack(parts) for parts in zip(*ends))
        return inputs, states if len(states) > 1 else states[0]

    def extra_repr(self) -> str:
        usual = {"num_layers": 1, "time_major": False, "dropout": 0}
        changed = "".join(
            f", {name}={getattr(self, name)}" for name in usual if getattr(self, name) != usual[name]
        )
        return f"{self.input_size}, {self.hidden_size}{changed}"


class SimpleRNN(RNNBase):
    """Layers of `SimpleRNNCell`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        activation: str = "tanh",
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        if activation not in ("tanh", "relu"):
            raise ValueError(f"activation must be 'tanh' or 'relu', got {activation!r}")
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        mode = f"RNN_{activation.upper()}"
        super().__init__(mode, input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
        self.activation = activation


class LSTM(RNNBase):
    """A stack of LSTM layers over `[batch, time, input_size]`. A call returns `(outputs, (h, c))`.

    `outputs` is `[batch, time, directions * hidden_size]`, and `h` and `c` are
    `[num_layers * directions, batch, hidden_size]`. A call also takes `initial_states` and `sequence_length`.

    Args:
        input_size, hidden_size: The features of each step, and of the state.
        num_layers: How many are stacked.
        direction: "forward" or "bidirect".
        time_major: Put time before the batch in inputs and outputs.
        dropout: The probability of dropping between layers while training.
        weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr: A `ParamAttr` for each cell's parameters.
        proj_size: If not 0, `h` and the outputs are projected to this size.

    Example:
        >>> outputs, (h, c) = paddle.nn.LSTM(4, 8)(paddle.ones([2, 5, 4]))
        >>> outputs.shape, h.shape
        (paddle.Size([2, 5, 8]), paddle.Size([1, 2, 8]))
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__(
            "LSTM", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs, proj_size
        )


class GRU(RNNBase):
    """Layers of `GRUCell`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: AttrLike = None,
        weight_hh_attr: AttrLike = None,
        bias_ih_attr: AttrLike = None,
        bias_hh_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__("GRU", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
