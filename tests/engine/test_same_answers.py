"""Compiling changes no answer: ops that IEEE rounds exactly give NumPy's bits, alone and in chains."""

import random
import types

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from paddle_jax import engine, interop
from tests.engine.hard_values import DTYPES, check, hard, is_subnormal, report, run, wrong
from tests.stand_ins import on_gpus


class Ieee(np.ndarray):
    """The oracle: NumPy, rounding to the dtype after each op. `flushed` marks what came from a subnormal."""

    def __array_finalize__(self, source):
        self.flushed = False

    def __array_ufunc__(self, ufunc, method, *operands):
        dtype = next(
            (each.dtype for each in operands if hasattr(each, "dtype") and each.dtype.kind != "b"), self.dtype
        )
        plain = [np.asarray(each, getattr(each, "dtype", dtype)) for each in operands]
        with np.errstate(all="ignore"):
            return derived(ufunc(*plain), *operands)


def derived(result, *operands):
    result, flushed = np.asarray(result).view(Ieee), is_subnormal(np.asarray(result))
    for each in operands:
        flushed = flushed | getattr(each, "flushed", False)
    result.flushed = flushed
    return result


def _cast(x, dtype):
    with np.errstate(all="ignore"):
        return derived(np.asarray(x).astype(DTYPES[dtype] if isinstance(dtype, str) else dtype), x)


def _part(x, index):
    part = x[index]
    part.flushed = np.broadcast_to(x.flushed, x.shape)[index]
    return part


NUMPY = types.SimpleNamespace(
    abs=np.abs, floor=np.floor, sqrt=np.sqrt, cast=_cast, column=lambda x: _part(x, np.s_[:, :1]),
    square=lambda x: x * x, reciprocal=lambda x: 1 / x,
    rsqrt=lambda x: _cast(1 / np.sqrt(_cast(x, np.result_type(x.dtype, "f4"))), x.dtype),
    halves=lambda x: _part(x, np.s_[:32]) + _part(x, np.s_[32:]) + 0,
    maximum=lambda x, y: np.maximum(x, y) + 0,
    where=lambda *arrays: derived(np.where(*arrays), *arrays),
    spread=lambda x, like: derived(np.broadcast_to(x, like.shape), x),
    full_like=lambda x, value: derived(np.full(x.shape, value, x.dtype)),
)  # fmt: skip
PADDLE = types.SimpleNamespace(
    **{
        name: getattr(paddle, name)
        for name in vars(NUMPY)
        if name not in ("column", "spread", "halves", "maximum")
    },
    column=lambda x: x[:, :1],
    halves=lambda x: x.reshape([2, 32, -1]).sum(0) + 0,
    maximum=lambda x, y: paddle.maximum(x, y) + 0,
    spread=paddle.expand_as,
)

# Each is one that XLA or LLVM would rewrite.
REWRITES = [
    "x / 41", "m.floor(x / 41)", "x / m.column(y)", "x / m.spread(m.column(y), x)", "3 / m.spread(m.column(y), x)",
    "m.spread(m.column(x), x) / m.column(y)", "m.full_like(x, 123) / 41", "x / m.full_like(x, 41)",
    "x * y - y * x", "x * y + z", "z - x * y", "-(x * y) + z", "m.abs(x * y) - z", "m.square(x) - y", "x / 2 + y",
    "z - m.where(x > 0, x * y, m.full_like(x, 0))", "m.column(x * y) + z", "(x + 1000) - 1000", "(3 - x) + 0.1",
    "x * 3 * 0.1", "(x * 3) * (y * 0.1)", "x * m.column(y) * m.column(z)", "x * 0.5 + y * 0.5", "x / 3 / 7",
    "m.sqrt(x * x)", "m.sqrt(m.square(x))", "x / (y / z)", "x / y / z", "(x / y) / (z / x)", "x * (1 / y)",
    "1 / m.sqrt(x)", "y / m.sqrt(x)", "m.rsqrt(x)", "y / m.rsqrt(x)", "m.rsqrt(x) * m.rsqrt(x)", "m.rsqrt(1 / x)",
    "m.reciprocal(m.reciprocal(x))", "x * 0", "x + 0", "0 - x", "x - 0", "x + m.full_like(x, 0)", "x - x", "x / x",
    "x * m.cast(y > 0, x.dtype)", "m.cast(y > 0, x.dtype) / m.column(x)", "x + y + z", "x * y * z", "x * y > z",
    "m.cast(m.cast(x, 'float16'), x.dtype)", "m.cast(m.cast(x, 'bfloat16'), x.dtype) + y",
    "m.cast(m.cast(x, 'float32'), x.dtype)", "m.cast(x * y, 'float64')", "m.cast(x + y, 'float32')",
    "m.halves(x / y)", "m.halves(m.sqrt(x))", "m.halves(m.floor(x / 41))", "m.halves(m.maximum(x, y))",
    "m.sqrt(m.halves(x) / m.halves(y))", "m.maximum(m.halves(x), m.halves(z))",
]  # fmt: skip
UNARY = [
    "-{}", "m.abs({})", "m.sqrt({})", "m.square({})", "m.floor({})", "m.reciprocal({})", "m.rsqrt({})",
    "m.spread(m.column({}), x)", "m.cast(m.cast({}, 'float16'), x.dtype)", "m.cast({} > 0, x.dtype)",
]  # fmt: skip


def chain(rng, depth):
    if not depth:
        return rng.choice("xyz")
    kind, first, second = rng.random(), chain(rng, depth - 1), chain(rng, rng.randrange(depth))
    if kind < 0.25:
        return f"({rng.choice(UNARY).format(first)})"
    if kind < 0.3:
        return f"m.where(x > y, {first}, {second})"
    if kind < 0.65:
        second = rng.choice(["0", "1", "2", "41", "0.1", "-3", "1000", "m.column(y)", "m.full_like(x, 7)"])
    return "({} {sign} {})".format(*rng.sample([first, second], 2), sign=rng.choice("+-*/"))


def functions(formulas, library):
    return {each: eval(f"lambda x, y, z: {each}", {"m": library}) for each in formulas}


def differences(results, inputs):
    lines = []
    for formula, function in functions(results, NUMPY).items():
        want, (got,) = function(*map(derived, inputs)), results[formula]
        mask = wrong(got, np.asarray(want)) & ~want.flushed
        assert np.mean(want.flushed) < 0.5, formula
        lines += report(formula, mask, got, np.asarray(want), inputs)
    return lines


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dtype", "path"),
    [(dtype, path) for dtype in DTYPES for path in ("immediate", "host")]
    + [("float32", "compiled"), ("float16", "compiled")]
    + [("float32", "to_static"), ("float64", "to_static"), ("bfloat16", "to_static")],
)
def test_arithmetic_gives_the_bits_of_ieee(dtype, path):
    rng = random.Random(dtype + path)
    formulas = REWRITES + [chain(rng, 4) for _ in range(25 if dtype == "float32" else 8)]
    inputs = [hard(dtype, seed, subnormal=True) for seed in range(3)]
    check(differences(run(path, functions(formulas, PADDLE), inputs), inputs))


FEW = ["x / 41", "x / m.column(y)", "x * y - z", "x * 3 * 0.1", "m.sqrt(x * x)", "m.halves(m.maximum(x, y))"]
FEW_FUNCTIONS = tuple(functions(FEW, PADDLE).values())


class Few(paddle.nn.Layer):
    def forward(self, x, y, z):
        return [function(x, y, z) for function in FEW_FUNCTIONS]


def _with_gradients(inputs, folder):
    static = paddle.jit.to_static(Few(), full_graph=True)
    for _ in range(2):
        tensors = [paddle.to_tensor(each, stop_gradient=False) for each in inputs]
        results = static(*tensors)
        sum(each.sum() for each in results).backward()
    return results


def _in_a_branch(inputs, folder):
    def branching(x, y, z):
        results = Few()(y, z, x)
        if x[0, 0] != 5:
            results = Few()(x, y, z)
        return results

    static = paddle.jit.to_static(branching, full_graph=True)
    return [static(*map(paddle.to_tensor, inputs)) for _ in range(2)][-1]


def _in_a_loop(inputs, folder):
    def looping(x, y, z, trips):
        results = Few()(y, z, x)
        while trips > 0:
            results, trips = Few()(x, y, z), trips - 1
        return results

    static = paddle.jit.to_static(looping, full_graph=True)
    return [static(*map(paddle.to_tensor, [*inputs, 2])) for _ in range(2)][-1]


def _specs(inputs):
    return [paddle.static.InputSpec(each.shape, "float32", name) for each, name in zip(inputs, "xyz")]


def _by_an_executor(inputs, folder):
    program = paddle.static.Program()
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program):
            results = Few()(*(paddle.static.data(name, each.shape) for each, name in zip(inputs, "xyz")))
        return [paddle.static.Executor().run(program, dict(zip("xyz", inputs)), results) for _ in range(3)][-1]
    finally:
        paddle.disable_static()


def _by_a_predictor(inputs, folder):
    paddle.jit.save(Few(), str(folder / "few"), _specs(inputs))
    predictor = paddle.inference.create_predictor(paddle.inference.Config(str(folder), "few"))
    return [predictor.run(list(map(paddle.to_tensor, inputs))) for _ in range(3)][-1]


def _under_jit(inputs, folder):
    return jax.jit(interop.split(Few())[0])({}, {}, *inputs)[0]


def _under_grad_with_x64(inputs, folder):
    apply = interop.split(Few())[0]
    with jax.enable_x64(True):
        return jax.jit(lambda *arrays: jax.vjp(lambda *each: apply({}, {}, *each)[0], *arrays)[0])(*inputs)


def _as_stablehlo(inputs, folder):
    return paddle.jit.export_stablehlo(Few(), input_spec=_specs(inputs)).call(*inputs)


@pytest.mark.slow
@pytest.mark.parametrize(
    "route",
    [_with_gradients, _in_a_branch, _in_a_loop, _by_an_executor, _by_a_predictor, _under_jit,
     _under_grad_with_x64, _as_stablehlo],
)  # fmt: skip
@pytest.mark.filterwarnings("error::paddle_jax.jit.EagerFallbackWarning")
def test_every_route_to_xla_is_guarded(route, tmp_path):
    inputs = [hard(seed=seed) for seed in range(3)]
    with engine.using_mode("compiled"):
        results = {formula: [np.asarray(each)] for formula, each in zip(FEW, route(inputs, tmp_path), strict=True)}
    check(differences(results, inputs))


@pytest.mark.slow
@pytest.mark.parametrize("path", ["compiled", "auto"])
def test_the_forms_for_accelerators_are_right_on_any_device(path):
    """Under `auto`, an accelerator runs a new graph one op at a time, unless it is light enough for NumPy."""
    inputs = [hard(seed=seed, shape=(512, 131)) for seed in range(3)]
    formulas = ["x / 41", "3 / m.spread(m.column(y), x)", "y / m.sqrt(x)", "m.rsqrt(x)"]
    with on_gpus(), engine.using_mode(path):
        tensors = list(map(paddle.to_tensor, inputs))
        results = {name: function(*tensors) for name, function in functions(formulas, PADDLE).items()}
        check(differences({name: [each.numpy()] for name, each in results.items()}, inputs))


def test_a_variance_of_one_sample_is_zero(each_engine):
    values = np.random.RandomState(0).randn(256).astype("float32")
    mean = paddle.to_tensor(values, stop_gradient=False)
    assert not paddle.sqrt(paddle.to_tensor(values * values) - mean * mean).numpy().any()


@pytest.mark.slow
def test_a_row_divided_by_its_maximum_reaches_one(each_engine):
    x = paddle.to_tensor(np.random.RandomState(0).uniform(0.1, 3, (64, 33)).astype("float32"), stop_gradient=False)
    np.testing.assert_array_equal(paddle.sqrt(1 - x / x.max(1, keepdim=True)).numpy().min(1), 0)


def test_a_nan_reaches_the_end_of_a_health_check(each_engine):
    values = np.random.RandomState(0).randn(400, 400).astype("float32")
    values[7, 77] = np.nan
    x = paddle.to_tensor(values)
    results = [x.abs().max(), paddle.maximum(x, x * 0.1).sum(), F.max_pool1d(x[None], 2).mean()]
    assert np.isnan([each.item() for each in results]).all()


def test_gradients_that_cancel_are_zero(each_engine):
    x, y = (paddle.to_tensor(each[::8], stop_gradient=False) for each in (hard(), hard(seed=1)))
    ((x * y - y * x) * y.detach()).sum().backward()
    assert not x.grad.numpy().any()


def test_zeros_have_paddles_signs(each_engine):
    x, y = paddle.to_tensor([-0.17, -3.0, 3.0, -0.0]), paddle.to_tensor([-0.7, 1.0, -1.0, 41.0])
    signs = [np.signbit(each.numpy()).tolist() for each in (x // y, x % y, x.abs(), x.sign())]
    assert signs == [[0, 1, 1, 1], [1, 1, 0, 1], [0, 0, 0, 0], [1, 1, 0, 0]]
