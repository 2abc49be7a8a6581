import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.nn import sigmoid

from paddle_jax._lowerings.recurrent import Weights, gru, lstm, simple_rnn

TIME, BATCH, FEATURES, HIDDEN = 4, 3, 2, 5


@pytest.fixture(autouse=True)
def x64():
    with jax.enable_x64(True):
        yield


def textbook(kind, x, state, weights, lengths, reverse):
    def step(state, inputs):
        x, t = inputs
        a, b = x @ weights.ih.T, state[0] @ weights.hh.T
        if weights.bias_ih is not None:
            a, b = a + weights.bias_ih, b + weights.bias_hh
        if kind == "lstm":
            i, f, g, o = jnp.split(a + b, 4, 1)
            c = sigmoid(f) * state[1] + sigmoid(i) * jnp.tanh(g)
            h = sigmoid(o) * jnp.tanh(c)
            new = [h if weights.ho is None else h @ weights.ho, c]
        elif kind == "gru":
            r, z, _ = jnp.split(sigmoid(a + b), 3, 1)
            new = [z * state[0] + (1 - z) * jnp.tanh(a[:, -HIDDEN:] + r * b[:, -HIDDEN:])]
        else:
            new = [getattr(jax.nn, kind)(a + b)]
        mask = 1 if lengths is None else (t < lengths)[:, None]
        return [mask * n + (1 - mask) * old for n, old in zip(new, state)], mask * new[0]

    state, outputs = jax.lax.scan(step, state, (x, np.arange(TIME)), reverse=reverse)
    return outputs, *state


def ours(kind, x, state, weights, lengths, reverse):
    if kind in ("lstm", "gru"):
        return {"lstm": lstm, "gru": gru}[kind](x, *state, weights, lengths=lengths, reverse=reverse)
    return simple_rnn(x, *state, weights, activation=kind, lengths=lengths, reverse=reverse)


def arguments(kind, biased=True, projected=False, dtype="float64"):
    rng = np.random.default_rng(0)
    gates, width = HIDDEN * {"lstm": 4, "gru": 3}.get(kind, 1), 3 if projected else HIDDEN

    def normal(*shape):
        return rng.normal(0, 0.5, shape).astype(dtype)

    biases = (normal(gates), normal(gates)) if biased else (None, None)
    weights = Weights(
        normal(gates, FEATURES), normal(gates, width), *biases, normal(HIDDEN, 3) if projected else None
    )
    state = [normal(BATCH, width), normal(BATCH, HIDDEN)][: 2 if kind == "lstm" else 1]
    return normal(TIME, BATCH, FEATURES), state, weights


def gradient(function):
    return jax.grad(lambda a: sum(jnp.sin(leaf).sum() for leaf in jax.tree.leaves(function(a))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "options", "lengths", "reverse", "order"),
    [
        ("lstm", {}, None, False, 1),
        ("lstm", {"projected": True}, [4, 0, 2], True, 1),
        ("gru", {}, [1, 4, 3], False, 2),
        ("gru", {"biased": False}, None, True, 1),
        ("tanh", {"biased": False}, [3, 3, 1], True, 1),
        ("relu", {}, None, False, 1),
    ],
)
def test_values_and_derivatives(kind, options, lengths, reverse, order):
    def results(layer):
        functions = [lambda a: layer(kind, *a, lengths and np.array(lengths), reverse)]
        for _ in range(order):
            functions.append(gradient(functions[-1]))
        return jax.tree.leaves(jax.jit(lambda a: (functions[0](a), functions[-1](a)))(arguments(kind, **options)))

    for got, expected in zip(results(ours), results(textbook), strict=True):
        np.testing.assert_allclose(got, expected, rtol=1e-9, atol=1e-9, strict=True)


def test_padding_is_never_read():
    x, state, weights = arguments("tanh", dtype="float32")
    dirty = x.copy()
    dirty[2:, 1] = np.nan
    run = jax.jit(gradient(lambda a: ours("tanh", *a, np.array([4, 2, 4]), False)))
    for got, expected in zip(*(jax.tree.leaves(run((each, state, weights))) for each in (dirty, x))):
        assert got.dtype == "float32"
        np.testing.assert_array_equal(got, expected)


def test_bad_arguments_raise():
    x, (h,), weights = arguments("gru")
    with pytest.raises(ValueError, match="activation"):
        simple_rnn(x, h, weights, activation="gelu")
    with pytest.raises(ValueError, match="projection"):
        gru(x, h, weights._replace(ho=np.eye(HIDDEN)))
