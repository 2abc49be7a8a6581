"""The ops behind the recurrent layers: one step of a cell, and a cell over a whole sequence.

A `kind` is "lstm", "gru", or a simple cell's activation. `weights` are ih, hh, their biases, and an LSTM's
projection if it has one. A state is `[h]`, or `[h, c]` for an LSTM.
"""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np

from ..._core.dispatch import checks
from ..._core.dispatch.op import Array, namespace, op
from ..._lowerings import recurrent as lowering


def _sigmoid(x: Array) -> Array:
    return 1 / (1 + np.exp(-x)) if isinstance(x, np.ndarray) else jax.nn.sigmoid(x)


def _state_sizes(kind: str, weights: Sequence[Array]) -> list[int]:
    gates, output = weights[1].shape
    return [output, gates // 4] if kind == "lstm" else [output]


def _check(kind: str, x: Array, state: Sequence[Array], weights: Sequence[Array]) -> None:
    checks.same_dtype("recurrent layer", x, *state, *weights)
    features, sizes = weights[0].shape[1], _state_sizes(kind, weights)
    if x.shape[-1:] != (features,):
        found = x.shape[-1] if x.ndim else "a 0-D Tensor"
        raise ValueError(f"(InvalidArgument) The layer takes {features} features on the last axis, got {found}.")
    if [part.shape[-1:] for part in state] != [(size,) for size in sizes]:
        shapes = [list(part.shape) for part in state]
        raise ValueError(f"(InvalidArgument) The layer's states have the sizes {sizes}, got shapes {shapes}.")


def _step_work(x: Array, state: Sequence[Array], weights: Sequence[Array], kind: str) -> float:
    """BLAS does about 64 multiplications in the time that NumPy takes over one element."""
    return x.size / max(x.shape[-1], 1) * (weights[0].size + weights[1].size) / 64


@op(host=True, work=_step_work)
def _cell_step(x: Array, state: Sequence[Array], weights: Sequence[Array], kind: str) -> list[Array]:
    _check(kind, x, state, weights)
    xp = namespace(x)
    from_input, from_state = x @ weights[0].T + weights[2], state[0] @ weights[1].T + weights[3]
    if kind == "gru":
        gated = 2 * state[0].shape[-1]
        reset, update = xp.split(_sigmoid(from_input[..., :gated] + from_state[..., :gated]), 2, -1)
        candidate = xp.tanh(from_input[..., gated:] + reset * from_state[..., gated:])
        return [candidate + update * (state[0] - candidate)]
    total = from_input + from_state
    if kind != "lstm":
        return [xp.tanh(total) if kind == "tanh" else xp.where(total > 0, total, 0)]
    admit, keep, candidate, emit = xp.split(total, 4, -1)
    c = _sigmoid(keep) * state[1] + _sigmoid(admit) * xp.tanh(candidate)
    h = _sigmoid(emit) * xp.tanh(c)
    return [h @ weights[4] if len(weights) > 4 else h, c]


@op
def _cell_scan(
    x: Array,
    state: Sequence[Array] | None,
    weights: Sequence[Array],
    lengths: Array | None,
    kind: str,
    reverse: bool,
    time_major: bool,
) -> list[Array]:
    """The outputs, then the last state. Beyond a sequence's length its state stands still and it outputs zeros."""
    if x.ndim != 3:
        axes = "time, batch" if time_major else "batch, time"
        raise ValueError(
            f"(InvalidArgument) A recurrent layer takes a 3-D [{axes}, features], got shape {list(x.shape)}."
        )
    x = x if time_major else x.swapaxes(0, 1)
    batch = x.shape[1]
    state = state or [jnp.zeros((batch, size), x.dtype) for size in _state_sizes(kind, weights)]
    _check(kind, x, state, weights)
    if lengths is not None and lengths.shape != (batch,):
        raise ValueError(
            f"(InvalidArgument) sequence_length must have shape [{batch}], got {list(lengths.shape)}."
        )
    start = [jnp.broadcast_to(part, (batch, part.shape[-1])) for part in state]
    packed = lowering.Weights(*weights)
    if kind == "lstm":
        outputs, *last = lowering.lstm(x, start[0], start[1], packed, lengths=lengths, reverse=reverse)
    elif kind == "gru":
        outputs, *last = lowering.gru(x, start[0], packed, lengths=lengths, reverse=reverse)
    else:
        outputs, *last = lowering.simple_rnn(
            x, start[0], packed, activation=kind, lengths=lengths, reverse=reverse
        )
    return [outputs if time_major else outputs.swapaxes(0, 1), *last]
