"""The interpreter's machine code, made for every loop at once, and cut into pieces of a few elements."""

import concurrent.futures
import os
import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from jax import lax

from paddle_jax import engine
from paddle_jax._core import random
from paddle_jax._core.backends.host import Interpreter, chains, convolution, grouping, threads
from paddle_jax._core.backends.host.native import jit, loops, products
from paddle_jax._core.ir.value import quietly
from paddle_jax._lowerings.conv import conv
from tests.engine.test_host_blocks import convolved_by_loops, interpreted, routine_of, stored_as
from tests.lowerings.test_conv import CASES, prepare, random_case

EDGES = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    np.inf,
    -np.inf,
    np.nan,
    1e-40,
    -1e-40,
    1e-20,
    88.7,
    88.8,
    -87.5,
    -103.0,
    3e38,
    -3e38,
]


@pytest.fixture(autouse=True)
def launches(monkeypatch):
    made, launch = [], jit.launch
    monkeypatch.setattr(jit, "launch", lambda *arguments: made.append(arguments[1]) or launch(*arguments))
    monkeypatch.setattr(jit, "_OUTLOOK", 1e30)
    monkeypatch.setattr(threads, "count", lambda: 3)
    monkeypatch.setattr(threads, "most", lambda: 3)
    for module, limits in {
        chains: {"WORTHWHILE": 1},
        grouping: {"_LARGE": 2, "_FEWEST_TERMS": 2},
        convolution: {"_LARGE_IMAGE": 1},
        loops: {"_WORTH_A_THREAD": 16},
        products: {"_WORTH_A_THREAD": 64},
    }.items():
        for name, limit in limits.items():
            monkeypatch.setattr(module, name, limit)
    with jax.enable_x64(True), engine.using_mode("auto"):
        yield made


def on_numpy(function, *arrays):
    with engine.using_mode("host"):
        return interpreted(function, *arrays)


@pytest.mark.parametrize("seed", range(24))
def test_arithmetic_has_numpys_bits_in_any_layout(seed, launches):
    rng, dtype = np.random.default_rng(seed), np.float32 if seed % 4 else np.float64
    shape = tuple(rng.integers(2, 20, rng.integers(1, 5)).tolist())
    shapes = [shape, shape, *(np.where(rng.random(len(shape)) < 0.5, shape, 1) for _ in range(2))]
    arrays = [stored_as(rng.standard_normal(each, dtype), rng.permutation(len(shape))) for each in shapes]
    arrays[0].flat[:3] = [np.nan, -0.0, np.inf][: arrays[0].size]
    arrays[1] = arrays[1][::-1] if seed % 3 else np.repeat(arrays[1], 2, -1)[..., ::2]
    axes = tuple(np.flatnonzero(rng.random(len(shape)) < 0.6).tolist())

    def formula(x, y, a, b):
        z = x * a + y / b
        return z, z > y, jnp.where(y < b, 0, x * y - y * x), (y * a).sum(axes), (y * y).sum()

    *exact, sums, total = zip(interpreted(formula, *arrays), on_numpy(formula, *arrays), strict=True)
    assert launches
    for got, wanted in exact:
        np.testing.assert_array_equal(got, wanted, strict=True)
        assert np.array_equal(np.signbit(got[got == 0]), np.signbit(wanted[wanted == 0]))
    for got, wanted in (sums, total):
        np.testing.assert_allclose(got, wanted, 1e-4, 1e-4, strict=True)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64", "uint32", "uint64", "bool"])
def test_each_exact_primitive_on_every_pair_of_edges(dtype, launches):
    edges = {"f": EDGES, "i": [0, 1, -1, 7, 2**31 - 1, -(2**31), 2**24 + 1], "b": [0, 1, 1]}[
        np.dtype(dtype).kind.replace("u", "i")
    ]
    x, y = (each.ravel() for each in np.meshgrid(*[np.array(edges).astype(dtype)] * 2))

    def formula(x, y):
        results = [each(x, y) for each in (lax.eq, lax.ne, lax.lt, lax.le, lax.gt, lax.ge, lax.max, lax.min)]
        results += [x.astype(each) for each in ("bool", "float32", "float64")] + [lax.select(x < y, x, y)]
        if dtype != "bool":
            results += [x + y, x + 3, x - y, x * y, -x, lax.sign(x), lax.square(x), lax.clamp(x, y, -x)]
        if "int" in dtype:
            results += [lax.shift_left(x, y), lax.shift_right_logical(x, y), x.astype("uint64")]
        if "float" not in dtype:
            return [*results, x & y, x | y, x ^ y, ~x, x.astype("int32"), x.astype("int64")]
        unary = lax.abs, lax.sqrt, lax.rsqrt, lax.floor, lax.ceil, lax.is_finite
        return [*results, x / y, x**3, x**-2, *(each(x) for each in unary)]

    for got, wanted in zip(interpreted(formula, x, y), on_numpy(formula, x, y), strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)
    assert len(launches) == 1


@pytest.mark.parametrize("name", ["exp", "expm1", "log", "log1p", "tanh", "logistic", "erf"])
def test_a_transcendental_function_is_within_a_few_bits(name, launches):
    rng = np.random.default_rng(0)
    anything = rng.integers(0, 2**32, 50_000, np.uint32).view(np.float32)
    x = np.concatenate(
        [EDGES, anything[anything == anything], rng.normal(0, 1, 50_000), rng.uniform(-110, 95, 50_000)]
    )
    x = x.astype(np.float32)
    exact = getattr(np, name, None) or getattr(scipy.special, name.replace("logistic", "expit"))
    (got,), wanted = interpreted(getattr(lax, name), x), quietly(lambda: exact(x.astype(float)).astype(np.float32))
    np.testing.assert_allclose(got, wanted, 3.6e-7, 6e-39 if name == "logistic" else 3e-45)
    assert np.array_equal(np.signbit(got[x == 0]), np.signbit(wanted[x == 0])) and len(launches) == 1


def test_random_numbers_are_the_same(launches):
    def draw(key):
        return random.uniform(key, (9, 31), np.dtype(np.float32)), random.uniform(key, (50,), np.dtype(np.float64))

    key = np.array(2**62 + 5)
    for got, wanted in zip(interpreted(draw, key), quietly(draw, key), strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)
    assert launches


def test_long_sums_stay_accurate():
    x = np.full((100_001, 9), 0.1, np.float32)
    for got in interpreted(lambda x: [x.sum(0), (x + 0).T.sum(1), x.sum() / 9], x):
        np.testing.assert_allclose(got, 10000.1, 2e-7)


def widened(case, inputs, outputs):
    return (case[0], case[1] * inputs, case[2] * outputs, *case[3:])


@pytest.mark.parametrize(
    "case",
    [
        *(widened(case, 1 + i % 3 * 4, (4, 9, 21)[i % 3]) for i, case in enumerate(CASES.values())),
        *(widened(random_case(seed), 4 + seed % 7, 4 + seed % 11) for seed in range(20)),
        *(
            (2, n, n, n, (13, 3, stride, 1, 1, 1), (14, 5, 1, 1, 2, 0))
            for n in (4, 8, 21, 40)
            for stride in (1, 2)
        ),
        (3, 70, 19, 1, (9, 3, 1, 1, 1, 1), (30, 3, 1, 1, 1, 1)),
    ],
    ids=str,
)
def test_convolutions_and_their_gradients(case, launches):
    x, weight, options, reference = prepare(case)
    y = np.random.default_rng(1).standard_normal(jax.eval_shape(reference, x, weight).shape)
    single = [each.astype(np.float32) for each in (x, weight, y)]

    def with_gradients(x, weight, y):
        result, pull = jax.vjp(lambda *both: conv(*both, **options, platform="cpu"), x, weight)
        return result, *pull(y)

    prepared, expected = Interpreter(routine_of(with_gradients, *single)), convolved_by_loops(x, weight, y, case)
    for order in (range(x.ndim), (0, *range(2, x.ndim), 1), (*range(2, x.ndim), 1, 0)):
        for got, wanted in zip(prepared([stored_as(each, order) for each in single]), expected, strict=True):
            np.testing.assert_allclose(got, wanted, atol=3e-6 * np.abs(wanted).max())
    assert len(launches) >= 6


@pytest.mark.parametrize("seed", range(12))
def test_a_product_writes_its_result_and_nothing_beside_it(seed, monkeypatch):
    monkeypatch.setattr(products, "_lanes", lambda: 16 if seed % 2 else 8)
    rng = np.random.default_rng(seed)
    batch, rows, terms, columns = rng.integers([1, 1, 1, 4], [3, 30, 600, 70])
    x, y = (rng.integers(-4, 5, (batch, *shape)).astype(np.float32) for shape in [(rows, terms), (terms, columns)])
    frame = np.full((batch, rows + 2, columns + 2), np.nan, np.float32)
    x, y = (stored_as(each, rng.permutation(3)) for each in (x, y))
    assert products.multiply(x, y, frame[:, 1:-1, 1:-1], products.Axes(1, 1, 1))
    np.testing.assert_array_equal(frame, np.pad(x @ y, [(0, 0), (1, 1), (1, 1)], constant_values=np.nan))


def test_one_function_serves_every_size(launches):
    def run(rows, columns):
        x = np.arange(rows * columns, dtype=np.float32).reshape(rows, columns)
        np.testing.assert_array_equal(interpreted(lambda x, b: (x - b) * 3 - 2, x, x[:1])[0], (x - x[0]) * 3 - 2)
        return len(jit.functions)

    assert len({run(*shape) for shape in [(2, 8), (31, 9), (5, 100), (64, 17)]}) == 1 and len(launches) == 4


def test_a_loop_must_earn_its_compile(monkeypatch, launches):
    monkeypatch.setattr(jit, "_OUTLOOK", 3)
    x = np.ones(1 << 16, np.float32)
    prepared = Interpreter(routine_of(lambda x: -(x * x - x) / 7 - x, x))
    for run in range(400):
        assert (prepared([x])[0] == -1).all() and (run > 3 or not launches)
    assert len(launches) > 200


def test_threads_share_the_helpers():
    prepared = Interpreter(routine_of(lambda x: (x * 2 + 1).sum(0), np.ones((300, 40))))

    def work(number):
        x = np.full((300, 40), float(number))
        return all((prepared([x])[0] == 300 * (2 * number + 1)).all() for _ in range(100))

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8)))


def test_numpy_serves_where_llvm_cannot(monkeypatch, launches):
    monkeypatch.setitem(sys.modules, "llvmlite.binding", None)
    monkeypatch.setattr(jit, "_llvm", None)
    monkeypatch.setattr(jit, "_is_possible", True)
    x = np.arange(50.0)
    np.testing.assert_array_equal(
        interpreted(lambda x: (x - 1) * (x + 2) * x * x, x)[0], (x - 1) * (x + 2) * x * x
    )
    assert not launches and not jit.is_allowed()


@pytest.mark.slow
def test_a_process_with_helpers_forks_and_ends():
    script = """
import os, paddle
from paddle_jax._core.backends.host.native import jit
jit._OUTLOOK = 1e30
x = paddle.ones([1 << 20])
x.stop_gradient = False
assert float((x * 2).sum()) == 2 << 20 and jit.functions
if not (child := os.fork()):
    os._exit(int(float((x * 3).sum()) != 3 << 20))
assert os.waitpid(child, 0)[1] == 0 and float((x * 4).sum()) == 4 << 20
"""
    subprocess.run(
        [sys.executable, "-c", script], check=True, timeout=120, env=os.environ | {"PADDLE_JAX_ENGINE": "auto"}
    )


@pytest.mark.parametrize(("width", "dtype"), [(1, "float32"), (12, "float32"), (16, "float64"), (7, "float64")])
def test_rows_are_added_to_a_table_in_order(width, dtype, launches):
    rng = np.random.default_rng(width)
    table, terms = (rng.standard_normal((rows, width)).astype(dtype) for rows in (9, 400))
    ids = rng.integers(0, 11, 400)
    wanted = table.copy()
    np.add.at(wanted, ids[ids < 9], terms[ids < 9])
    (found,) = interpreted(lambda table, ids, terms: table.at[ids].add(terms, mode="drop"), table, ids, terms)
    np.testing.assert_array_equal(found, wanted)
    assert any(pieces.arguments[1:] == (1, 24) for pieces in launches)


@pytest.mark.parametrize("batch", [(), (3,)])
def test_a_product_of_one_term_keeps_nan_beside_zero(batch):
    x, y = np.zeros((*batch, 2, 1), np.float32), np.broadcast_to(np.float32([[np.inf, 2]]), (*batch, 1, 2))
    np.testing.assert_array_equal(interpreted(jnp.matmul, x, y)[0], np.broadcast_to([np.nan, 0], (*batch, 2, 2)))


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 3, 1), (3, 2, 1, 0)])
@pytest.mark.parametrize("axes", [(0,), (1,), (3,), (0, 1), (1, 2)])
def test_slices_are_added_along_any_axes_of_any_layout(order, axes):
    rng = np.random.default_rng(0)
    table = stored_as(rng.integers(-9, 9, (3, 4, 5, 8)).astype("float32"), order)
    ids = [rng.integers(0, table.shape[axis], 40) for axis in axes]

    def index(ids):
        return (slice(None),) * axes[0] + tuple(ids)

    terms, wanted = rng.integers(-9, 9, table[index(ids)].shape).astype("float32"), table.copy()
    np.add.at(wanted, index(ids), terms)
    (found,) = interpreted(lambda table, terms, *ids: table.at[index(ids)].add(terms), table, terms, *ids)
    np.testing.assert_array_equal(found, wanted)
