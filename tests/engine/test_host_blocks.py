"""What the interpreter does a block at a time and on several threads, with blocks of a few elements."""

import gc
import itertools
import threading

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest
from jax import lax

import pallas_kernels
from paddle_jax import engine
from paddle_jax._core.backends import host
from paddle_jax._core.backends.host import (
    Interpreter,
    chains,
    convolution,
    elementwise,
    grouping,
    indexing,
    linear,
    pooling,
    special,
    sums,
    threads,
)
from paddle_jax._core.ir.routine import from_jaxpr
from paddle_jax._core.ir.value import Value, quietly
from paddle_jax._core.passes import twins
from paddle_jax._core.tensor import wrap
from paddle_jax._lowerings.conv import conv
from tests.lowerings.test_conv import CASES, prepare, random_case


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: 3)
    for module, limits in {
        chains: {"BLOCK": 24, "WORTHWHILE": 1, "_WORTH_BLOCKS": 2, "_WORTH_A_THREAD": 1, "_SHORT_ROW": 8},
        grouping: {"_LARGE": 2, "_FEWEST_TERMS": 2},
        convolution: {"_PATCH_ELEMENTS": 1, "_FEWEST_PIXELS": 7, "_PRODUCTS_FOR_A_THREAD": 1},
        linear: {"_SMALL_PRODUCT": 1, "_PRODUCTS_FOR_A_THREAD": 1},
        pooling: {"_WINDOW_ELEMENTS": 50},
        elementwise: {"_SMALL": 2},
        indexing: {"_FEW_UPDATES": 1},
        sums: {"_SMALL": 2, "_RUN": 4},
    }.items():
        for name, limit in limits.items():
            monkeypatch.setattr(module, name, limit)
    with jax.enable_x64(True), engine.using_mode("host"):
        yield


def routine_of(function, *arrays):
    return from_jaxpr(jax.make_jaxpr(function)(*arrays))


def interpreted(function, *arrays):
    return quietly(Interpreter(routine_of(function, *arrays)), arrays)


def stored_as(x, order):
    return np.ascontiguousarray(x.transpose(order)).transpose(np.argsort(order))


def convolved_by_loops(x, weight, y, case):
    """The output, and both gradients for the cotangent `y`, one tap and group at a time."""
    _, inputs, outputs, groups, *axes = case
    padded = np.pad(x, [(0, 0), (0, 0), *(axis[4:] for axis in axes)])
    found, of_x, of_weight = np.zeros_like(y), np.zeros_like(padded), np.zeros_like(weight)
    for tap, group in itertools.product(np.ndindex(weight.shape[2:]), range(groups)):
        ins, outs = (slice(group * n // groups, (group + 1) * n // groups) for n in (inputs, outputs))
        met = [slice(t * a[3], t * a[3] + (n - 1) * a[2] + 1, a[2]) for t, a, n in zip(tap, axes, y.shape[2:])]
        pixels, matrix = padded[:, ins, *met], weight[outs, :, *tap]
        found[:, outs] += np.einsum("nc...,oc->no...", pixels, matrix)
        of_x[:, ins, *met] += np.einsum("no...,oc->nc...", y[:, outs], matrix)
        of_weight[outs, :, *tap] = np.tensordot(y[:, outs], pixels, [(0, *range(2, x.ndim))] * 2)
    return found, of_x[:, :, *(slice(axis[4], axis[4] + axis[0]) for axis in axes)], of_weight


@pytest.mark.parametrize("case", [*CASES.values(), *map(random_case, range(30))], ids=str)
def test_convolutions_and_their_gradients(case):
    x, weight, options, reference = prepare(case)
    y = np.random.default_rng(1).standard_normal(jax.eval_shape(reference, x, weight).shape)

    def with_gradients(x, weight, y):
        result, pull = jax.vjp(lambda *both: conv(*both, **options, platform="cpu"), x, weight)
        return result, *pull(y)

    routine = routine_of(with_gradients, x, weight, y)
    assert len(routine.steps) == 3
    for order in (range(x.ndim), (0, *range(2, x.ndim), 1)):
        found = Interpreter(routine)([stored_as(each, order) for each in (x, weight, y)])
        for got, expected in zip(found, convolved_by_loops(x, weight, y, case), strict=True):
            np.testing.assert_allclose(got, expected, atol=1e-10, strict=True)


@pytest.mark.parametrize("seed", range(16))
def test_pooling_is_that_of_the_twins(seed):
    rng, is_last = np.random.default_rng(seed), bool(seed % 3 == 0)
    space = rng.integers(3, 8, rng.integers(1, 4) if seed % 4 else 1) * (1 if seed % 4 else 9)
    dtype = jnp.dtype(["float32", "float64", "bfloat16"][seed // 2 % 3])
    x = rng.integers(-3, 4, (2, *space, 3) if is_last else (2, 3, *space)).astype(dtype)
    x.flat[rng.integers(x.size, size=3)] = np.nan, -np.inf, np.inf
    kernel, stride, padding = (
        rng.integers(low, high).tolist() for low, high in [(1, space + 1), (1, space), (0, space // 2)]
    )

    def pools(x):
        if seed % 2:
            arguments, options = [stride], {"channels_last": is_last}
            largest, mean = pallas_kernels.adaptive_max_pool, pallas_kernels.adaptive_avg_pool
        else:
            arguments, options = [kernel, stride, padding], {"channels_last": is_last, "ceil_mode": seed % 8 < 4}
            largest, mean = pallas_kernels.max_pool, pallas_kernels.avg_pool
        results = [largest(x, *arguments, **options), *largest(x, *arguments, **options, return_indices=True)]
        for pool in (largest, mean):
            y, pull = jax.vjp(lambda x: pool(x, *arguments, **options), x)  # noqa: B023
            results += [y, *pull(jnp.arange(y.size).reshape(y.shape).astype(dtype) % 5)]
        return [
            *results,
            jax.jvp(lambda x: largest(x, *arguments, **options), [x], [jnp.nan_to_num(x) * 0 + 2])[1],
        ]

    routine = routine_of(pools, x)
    spelled = twins.expanded(routine)
    spelled.steps = [step for step in spelled.steps if step.instruction.primitive.name != "max_pool"]
    spelled.outputs = spelled.outputs[1:]
    alone, *found = quietly(Interpreter(routine), [x])
    np.testing.assert_array_equal(alone.astype(float), found[2].astype(float))
    for got, expected in zip(found, quietly(Interpreter(spelled), [x]), strict=True):
        assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
        np.testing.assert_allclose(
            got.astype(float), expected.astype(float), 1e-2 if dtype.itemsize == 2 else 1e-5, 1e-6
        )


@pytest.mark.parametrize("seed", range(24))
def test_chains_keep_every_bit_in_any_layout(seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(1, 8, rng.integers(1, 5)).tolist())
    shapes = [shape, shape, *(np.where(rng.random(len(shape)) < 0.5, shape, 1) for _ in range(2))]
    arrays = [stored_as(rng.standard_normal(each, np.float32), rng.permutation(len(shape))) for each in shapes]
    arrays[0].flat[:3] = [np.nan, -0.0, np.inf][: arrays[0].size]
    axes = tuple(np.flatnonzero(rng.random(len(shape)) < 0.6).tolist())

    def formula(xp, x, y, a, b):
        z, spread = x * a + y / b, xp.broadcast_to(a, shape)
        chosen = xp.where(z > 0, z, 0), xp.where(y < b, 0, x), xp.where(spread < b, x, y), xp.where(y > 0, a, b)
        centred = y - y.sum(axes, keepdims=True) * 0.125
        return [
            z,
            z > y,
            *chosen,
            spread * 3,
            (y * a).sum(axes),
            (spread + 1).sum(axes),
            (centred * centred).sum(axes),
        ]

    found = interpreted(lambda *arrays: formula(jnp, *arrays), *arrays)
    expected = quietly(formula, np, *arrays)
    for got, wanted in zip(found[:-3], expected[:-3], strict=True):
        assert (got.shape, got.dtype, got.tobytes()) == (wanted.shape, wanted.dtype, wanted.tobytes())
    for got, wanted in zip(found[-3:], expected[-3:], strict=True):
        np.testing.assert_allclose(got, wanted, 1e-4, 1e-4, strict=True)


def test_a_chain_stores_only_what_is_read_later():
    x, bias = np.ones((9, 8), np.float32), np.ones(8, np.float32)
    prepared = Interpreter(routine_of(lambda x, bias: (jax.nn.gelu(x * 2 + bias) ** 2).sum(0), x, bias))
    (chain,) = [each for each in prepared.chains if len(each._links) > 2]
    assert len(chain.outputs) == 1 and len(chain._links) > 10


def test_long_sums_stay_accurate(monkeypatch):
    monkeypatch.undo()
    x = np.full((300_001, 3), 0.1, np.float32)
    for got in interpreted(lambda x: [x.sum(0), (x + 0).T.sum(1), x.sum() / 3], x):
        np.testing.assert_allclose(got, 30000.1, 2e-6)


@pytest.mark.parametrize(
    "shapes", [[(9, 5), (5, 4)], [(4, 5), (5, 9)], [(2, 7, 5), (2, 5, 4)], [(3, 2, 4, 5), (3, 2, 5, 4)]]
)
def test_products_in_pieces(shapes):
    x, y = (np.random.default_rng(0).standard_normal(shape) for shape in shapes)
    np.testing.assert_allclose(interpreted(jnp.matmul, x, y)[0], x @ y, atol=1e-12)


def test_scatters_add_up_in_any_layout():
    rng = np.random.default_rng(0)
    x, rows, updates = rng.random((5, 4, 3)), np.array([3, 0, 3, 9]), rng.random((5, 4, 2))
    expected = x.copy()
    np.add.at(expected, (slice(None), rows[:3], slice(2)), updates[:, :3])
    for order in itertools.permutations(range(3)):
        (found,) = interpreted(
            lambda x, rows, updates: x.at[:, rows, :2].add(updates), stored_as(x, order), rows, updates
        )
        np.testing.assert_allclose(found, expected)


def test_a_write_reuses_only_memory_that_nothing_else_sees(monkeypatch):
    def fill(x):
        out = lax.dynamic_update_slice(x, x[:1] + 1, (0,))
        seen = out[1:3]
        for position in (1, 2, 3):
            out = lax.dynamic_update_slice(out, x[:1] + position, (position,))
        return out, seen

    x = np.zeros(4)
    prepared, copies, array = Interpreter(routine_of(fill, x)), [], np.array
    monkeypatch.setattr(np, "array", lambda each: copies.append(1) or array(each))
    out, seen = prepared([x])
    assert (out.tolist(), seen.tolist(), x.tolist(), len(copies)) == ([1, 1, 2, 3], [0, 0], [0] * 4, 2)


def test_helpers_take_part_and_hand_back_their_errors():
    together = threading.Barrier(3, timeout=60)

    def meet(piece):
        together.wait()
        return gc.isenabled(), np.float32(piece) / np.float32(0)

    assert quietly(threads.each, meet, [1, -1, 1]) == [(False, np.inf), (False, -np.inf), (False, np.inf)]
    caller = threading.get_ident()

    def fail_elsewhere(piece):
        together.wait()
        if threading.get_ident() != caller:
            raise MemoryError

    with pytest.raises(MemoryError):
        threads.each(fail_elsewhere, range(3))
    assert gc.isenabled() and threads.each(lambda n: sum(threads.each(abs, range(n))), [3, 4]) == [3, 6]


@pytest.mark.parametrize(
    "name",
    "relu relu6 leaky_relu elu celu selu gelu swish mish softplus log_sigmoid softsign tanhshrink hardtanh "  # noqa: SIM905
    "hardsigmoid hardswish hardshrink softshrink thresholded_relu".split(),
)
def test_an_activation_that_runs_at_once_in_blocks(name, monkeypatch):
    x = stored_as(np.random.default_rng(0).standard_normal((3, 5, 7), np.float32) * 4, (2, 0, 1))
    x.flat[:5] = np.nan, np.inf, -np.inf, -0.0, 0.0
    function, calls, in_blocks = getattr(paddle.nn.functional, name), [], host.in_blocks
    monkeypatch.setattr(host, "BLOCK", 8)
    monkeypatch.setattr(special, "_FEW", 2)
    monkeypatch.setattr(host, "in_blocks", lambda *args: calls.append(1) or in_blocks(*args))
    with engine.using_mode("immediate"):
        found, expected = (function(wrap(Value(each))).numpy() for each in (x, x.astype(np.float64)))
    assert calls == [1] and found.dtype == np.float32
    np.testing.assert_allclose(found, expected, 1e-5, 1e-6)
