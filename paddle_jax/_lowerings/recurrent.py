"""One direction of one recurrent layer, over a whole sequence.

Sequences are `[time, batch, features]` and states `[batch, features]`. With `lengths`, a sequence's
state stands still beyond its length and its outputs there are zero.

Only the product with the previous state has to wait for the previous step. The input's projection
and the weights' gradients are each one large product outside the loop.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from .._core.ir.routine import rewritable
from .._core.runtime.jax_trace import here

State = tuple[Array, ...]  # the output comes first
Cell = Callable[[Array, State, Array | None], State]


class Weights(NamedTuple):
    """Paddle's layout: `[gates * hidden, features]` matrices, and `[hidden, projected]` for `ho`."""

    ih: Array
    hh: Array
    bias_ih: Array | None = None
    bias_hh: Array | None = None
    ho: Array | None = None


def lstm(
    x: Array, h: Array, c: Array, weights: Weights, *, lengths: Array | None = None, reverse: bool = False
) -> tuple[Array, Array, Array]:
    """`(outputs, last h, last c)`. The gates are ordered input, forget, candidate, output."""
    drive = _project(x, lengths, weights.ih, weights.bias_ih, weights.bias_hh)
    outputs, (h, c) = _run(_lstm_cell, drive, (h, c), weights, lengths, reverse)
    return outputs, h, c


def gru(
    x: Array, h: Array, weights: Weights, *, lengths: Array | None = None, reverse: bool = False
) -> tuple[Array, Array]:
    """`(outputs, last h)`. The gates are ordered reset, update, candidate."""
    # The reset gate scales only the state's share of the candidate, so the input's becomes a fourth gate.
    gates, candidate = jnp.split(_project(x, lengths, weights.ih, weights.bias_ih), [2 * h.shape[-1]], -1)
    drive = jnp.concatenate([gates, jnp.zeros_like(candidate), candidate], -1)
    if weights.bias_hh is not None:
        drive = drive + _widen(weights.bias_hh, drive.shape[-1])
    outputs, (h,) = _run(_gru_cell, drive, (h,), weights, lengths, reverse)
    return outputs, h


def simple_rnn(
    x: Array, h: Array, weights: Weights, *, activation: str, lengths: Array | None = None, reverse: bool = False
) -> tuple[Array, Array]:
    """`(outputs, last h)`. `activation` is "tanh" or "relu"."""
    if activation not in _SIMPLE_CELLS:
        raise ValueError(f"simple_rnn: activation must be 'tanh' or 'relu', got {activation!r}")
    drive = _project(x, lengths, weights.ih, weights.bias_ih, weights.bias_hh)
    outputs, (h,) = _run(_SIMPLE_CELLS[activation], drive, (h,), weights, lengths, reverse)
    return outputs, h


def _lstm_cell(gates: Array, state: State, projection: Array | None) -> State:
    """Unlike the other cells, it takes its gates `_squashed`."""
    admit, keep, candidate, emit = jnp.split(gates, 4, -1)
    c = keep * state[1] + admit * candidate
    h = emit * jnp.tanh(c)
    return h if projection is None else h @ projection, c


def _halves(gates: Array) -> np.ndarray:
    """A half for each of an LSTM's sigmoid gates, since `sigmoid(x) = tanh(x / 2) / 2 + 1 / 2`; else one."""
    return np.repeat(np.array([0.5, 0.5, 1, 0.5], gates.dtype), gates.shape[-1] // 4)


def _squashed(gates: Array) -> Array:
    """All four gates in one loop, which XLA vectorizes; it does not where they are split first."""
    scale = _halves(gates)
    return jnp.tanh(gates * scale) * scale + (1 - scale)


def _slopes(squashed: Array) -> Array:
    scale = _halves(squashed)
    return (1 - squashed) * (squashed + (2 * scale - 1))


def _gru_cell(gates: Array, state: State, projection: Array | None) -> State:
    reset, update, from_state, from_input = jnp.split(gates, 4, -1)
    candidate = jnp.tanh(from_input + jax.nn.sigmoid(reset) * from_state)
    return ((state[0] - candidate) * jax.nn.sigmoid(update) + candidate,)


_SIMPLE_CELLS: dict[str, Cell] = {
    "tanh": lambda gates, state, projection: (jnp.tanh(gates),),
    "relu": lambda gates, state, projection: (jax.nn.relu(gates),),
}


def _rows(sequence: Array) -> Array:
    return lax.collapse(sequence, 0, 2)


def _widen(x: Array, width: int) -> Array:
    return jnp.pad(x, [(0, 0)] * (x.ndim - 1) + [(0, width - x.shape[-1])]) if x.shape[-1] < width else x


def _within(lengths: Array, time: int) -> Array:
    return (jnp.arange(time)[:, None] < lengths)[..., None]


def _project(x: Array, lengths: Array | None, weight: Array, *biases: Array | None) -> Array:
    if lengths is not None:
        x = jnp.where(_within(lengths, x.shape[0]), x, 0)  # NaN in the padding must not reach the gradients
    rows = sum((bias for bias in biases if bias is not None), _rows(x) @ weight.T)
    return rows.reshape(*x.shape[:2], weight.shape[0])


@rewritable("recurrent")
def _run(
    cell: Cell, drive: Array, state: State, weights: Weights, lengths: Array | None, reverse: bool
) -> tuple[Array, State]:
    if weights.ho is not None and cell is not _lstm_cell:
        raise ValueError("only an LSTM takes a projection weight")
    active = None if lengths is None else _within(lengths, drive.shape[0])
    state = tuple(part.astype(drive.dtype) for part in state)
    loop = _plain_loop if here.is_binding else _loop  # a reverse rule of its own rules out forward mode
    outputs, state = loop(cell, reverse, drive, state, weights.hh, weights.ho, active)
    return outputs if active is None else jnp.where(active, outputs, 0), state


def _advance(cell: Cell, active: Array | None, gates: Array, state: State, projection: Array | None) -> State:
    following = cell(gates, state, projection)
    return following if active is None else tuple(jnp.where(active, *pair) for pair in zip(following, state))


def _forward(
    cell: Cell, reverse: bool, drive: Array, state: State, weight: Array, projection: Array | None, active: Any
) -> tuple[tuple[Array, State], Any]:
    transposed = weight.T

    def step(state: State, inputs: Any) -> tuple[State, Any]:
        driven, active = inputs
        gates = driven + _widen(state[0] @ transposed, driven.shape[-1])
        gates = _squashed(gates) if cell is _lstm_cell else gates
        following = _advance(cell, active, gates, state, projection)
        return following, (following[0], gates, state)

    last, (outputs, gates, states) = lax.scan(step, state, (drive, active), reverse=reverse)
    return (outputs, last), (gates, states, weight, projection, active)


def _backward(cell: Cell, reverse: bool, saved: Any, cotangents: tuple[Array, State]) -> tuple[Any, ...]:
    gates, states, weight, projection, active = saved
    if cell is _lstm_cell and projection is None and active is None:
        return _plain_lstm_backward(reverse, gates, states, weight, cotangents)

    def step(carry: Any, inputs: Any) -> tuple[Any, Array]:
        (d_h, *d_rest), total = carry
        d_output, gates, state, active = inputs
        _, pull = jax.vjp(partial(_advance, cell, active), gates, state, projection)
        d_gates, (d_h, *d_rest), d_projection = pull((d_h + d_output, *d_rest))
        d_gates = d_gates * _slopes(gates) if cell is _lstm_cell else d_gates
        d_h = d_h + d_gates[:, : weight.shape[0]] @ weight
        return ((d_h, *d_rest), None if total is None else total + d_projection), d_gates

    start = cotangents[1], None if projection is None else jnp.zeros_like(projection)
    inputs = cotangents[0], gates, states, active
    (d_state, d_projection), d_drive = lax.scan(step, start, inputs, reverse=not reverse)
    d_weight = _rows(d_drive)[:, : weight.shape[0]].T @ _rows(states[0])
    return d_drive, d_state, d_weight, d_projection, None


def _plain_lstm_backward(
    reverse: bool, gates: Array, states: State, weight: Array, cotangents: tuple[Array, State]
) -> tuple[Any, ...]:
    """Every factor that does not wait for the next step is computed beforehand, for all steps at once."""
    admit, keep, candidate, emit = jnp.split(gates, 4, -1)
    squashed = jnp.tanh(keep * states[1] + admit * candidate)
    factors = jnp.concatenate([candidate, states[1], admit, squashed], -1) * _slopes(gates)

    def step(carry: State, inputs: Any) -> tuple[State, Array]:
        d_output, factors, through_tanh, keep = inputs
        d_h = carry[0] + d_output
        d_c = carry[1] + d_h * through_tanh
        d_gates = jnp.concatenate([d_c, d_c, d_c, d_h], -1) * factors
        return (d_gates @ weight, d_c * keep), d_gates

    inputs = cotangents[0], factors, emit * (1 - squashed) * (1 + squashed), keep
    d_state, d_drive = lax.scan(step, cotangents[1], inputs, reverse=not reverse)
    return d_drive, d_state, _rows(d_drive).T @ _rows(states[0]), None, None


def _plain_loop(
    cell: Cell, reverse: bool, drive: Array, state: State, weight: Array, projection: Array | None, active: Any
) -> tuple[Array, State]:
    """Each step's gates are its `drive` plus, in the leading columns, `state[0] @ weight.T`."""
    return _forward(cell, reverse, drive, state, weight, projection, active)[0]


_loop = jax.custom_vjp(_plain_loop, nondiff_argnums=(0, 1))
_loop.defvjp(_forward, _backward)
