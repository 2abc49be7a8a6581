"""Seeded random programs of ops, views and in-place writes: every execution path must agree with NumPy."""

import random

import numpy as np
import paddle
import pytest

from paddle_jax import engine
from tests.oracle import floats


def basic_index(rng, shape):
    def item(size):
        if rng.random() < 0.3:
            return rng.randrange(-size, size)
        start, step = rng.randrange(size), rng.choice([1, 1, 2, -1, -2])
        return slice(start, rng.choice([None, start + 2]) if step > 0 else None, step)

    index = [item(size) for size in shape[: rng.randint(0, len(shape))]]
    index.insert(rng.randint(0, len(index)), None if len(shape) < 4 and rng.random() < 0.2 else ...)
    return (
        tuple(index) if index[-1] is ... or ... not in index else tuple(each for each in index if each is not ...)
    )


def instruction(rng, arrays):
    """A pair of functions that do the same to a list of arrays and a list of tensors."""
    i = rng.randrange(len(arrays))
    x, number = arrays[i], rng.uniform(-1, 1)
    j = rng.choice([j for j, each in enumerate(arrays) if each.shape in (x.shape, ())])
    index, order = basic_index(rng, x.shape), rng.sample(range(x.ndim), x.ndim)
    rows = rng.sample(range(len(x)), rng.randint(1, len(x))) if x.ndim else ...
    whole = index if ... in index else (*index, ...)  # NumPy gives a 0-D view only with an Ellipsis

    def both(function):
        return function, function

    choices = [
        (lambda v: v[i][whole], lambda v: v[i][index]),
        both(lambda v: v[i].transpose(order)),
        (lambda v: v[i][None], lambda v: v[i].unsqueeze(0)) if x.ndim < 4 else both(lambda v: v[i] * 1),
        (lambda v: v[i][...], lambda v: v[i].detach()),
        both(lambda v: (v[i] if x.base is None else v[i] * 1).reshape([-1])),
        both(lambda v: v[i] * number + v[j]),
        (lambda v: np.tanh(v[i]), lambda v: v[i].tanh()),
        (lambda v: np.maximum(v[i], v[j]), lambda v: paddle.maximum(v[i], v[j])),
        both(lambda v: v[i].sum() * 0.1),
        both(lambda v: v[i][rows] * 1),
        both(lambda v: v[i].__setitem__(index, number)),
        both(lambda v: v[i].__setitem__(index, v[i][index] * number + 1)),
        both(lambda v: v[i].__setitem__(rows, v[i][rows] * number)),
        both(lambda v: v[i].__setitem__(v[i] > number, 0.25)),
        (lambda v: np.copyto(v[i], v[i] + v[j]), lambda v: v[i].add_(v[j]) is None or None),
        (lambda v: np.copyto(v[i], v[i] * number), lambda v: v[i].scale_(number) is None or None),
        (lambda v: None, lambda v: v[i].numpy() is None or None),
    ]  # fmt: skip
    return rng.choice(choices)


def program(seed, length):
    rng, steps = random.Random(seed), []
    arrays = [floats(*shape, dtype="float64", seed=seed).copy() for shape in [(3, 4, 2), (5,), (4, 4)]]
    start = [each.copy() for each in arrays]
    for _ in range(length):
        on_numpy, on_paddle = instruction(rng, arrays)
        if (result := on_numpy(arrays)) is not None:
            shares = any(np.shares_memory(result, each) for each in arrays)
            arrays.append(result if shares else np.array(result, order="C"))
        steps.append(on_paddle)
    return start, steps, arrays


def execute(tensors, steps):
    for step in steps:
        if (result := step(tensors)) is not None:
            tensors.append(result)
    return tensors


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "immediate", "host", "compiled"])
@pytest.mark.parametrize("batch", range(4))
def test_values(mode, batch):
    for seed in range(batch * 100, batch * 100 + {"compiled": 2, "host": 8}.get(mode, 25)):
        start, steps, want = program(seed, 30)
        with engine.using_mode(mode):
            for got, array in zip(execute(list(map(paddle.to_tensor, start)), steps), want, strict=True):
                np.testing.assert_allclose(got.numpy(), array, atol=1e-12, strict=True, err_msg=f"seed {seed}")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["host", "compiled"])
def test_gradients_through_views_and_writes_match_finite_differences(mode):
    def loss(inputs, steps):
        tensors = execute([each * 1 for each in inputs], steps)
        return sum((each * paddle.to_tensor(floats(*each.shape, dtype="float64"))).sum() for each in tensors)

    checked = 0
    for seed in range(40 if mode == "host" else 10):
        start, steps, _ = program(seed, 12)
        if any("detach" in step.__code__.co_names for step in steps):
            continue
        leaves = [paddle.to_tensor(each, stop_gradient=False) for each in start]
        direction = [floats(*each.shape, dtype="float64", seed=1) for each in start]
        with engine.using_mode(mode):
            try:
                loss(leaves, steps).backward()
            except RuntimeError as error:
                assert "inplace" in str(error)
                continue
            got = sum((leaf.grad.numpy() * d).sum() for leaf, d in zip(leaves, direction))
        ends = [
            loss([paddle.to_tensor(x + h * d) for x, d in zip(start, direction)], steps).item()
            for h in (1e-6, -1e-6)
        ]
        assert got == pytest.approx((ends[0] - ends[1]) / 2e-6, rel=1e-5), f"seed {seed}"
        checked += 1
    assert checked >= 2
