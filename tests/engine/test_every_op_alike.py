"""Every function of tensors that its parameters' names let us call gives the same answer on each path."""

import functools
import inspect
from typing import NamedTuple

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from paddle_jax import engine
from paddle_jax._core.runtime.tape import state
from tests.engine.hard_values import SHAPE, check, hard, is_subnormal, report, run, tensor, wrong

FIRST = "x input x1 arr logit logits abs real anchor query sorted_sequence".split()  # noqa: SIM905
SECOND = "y other x2 label mat2 angle imag positive weight values value src updates target test_x key".split()  # noqa: SIM905
NUMBERS = {
    "axis": 1, "dim": 1, "k": 5, "n": 1, "p": 2, "q": 0.3, "max_norm": 3.0, "norm_type": 2, "kernel_size": 2,
    "kernel_sizes": 2, "output_size": 3, "size": 3, "step": 2, "shifts": 3, "repeats": 2, "chunks": 2, "start": 1,
    "length": 3, "num_groups": 2, "groups": 2, "perm": [1, 0], "dims": [1, 0], "source": 0, "destination": 1,
    "repeat_times": [1, 2], "shape": list(SHAPE), "dtype": "int32", "fill_value": 41, "num_or_sections": 2,
    "num_or_indices": 2, "normalized_shape": [SHAPE[1]], "pad": [1, 2], "axes": [1], "starts": [1], "ends": [9],
    "strides": [2], "reduce": "amax",
}  # fmt: skip
# Too large at these sizes, or writing to its argument.
LEFT_OUT = {
    "kron",
    "outer",
    "ger",
    "diagflat",
    "diag_embed",
    "cartesian_prod",
    "increment",
    "fractional_max_pool2d",
}
# Which of 0.0 and -0.0 is the larger is left open, as in IEEE 754-2008.
ORDERINGS = {"max", "min", "reduce_max", "reduce_min", "sort", "top_k", "max_pool", "scatter-max"}
SUMS = {"reduce_sum", "reduce_prod", "cumsum", "cumprod", "cumlogsumexp", "dot_general", "fft", "scatter-add"}
SUMS |= {"convolve", "avg_pool"}
TRANSCENDENTAL = set(
    """acos acosh asin asinh atan atan2 atanh bessel_i0e bessel_i1e cos cosh digamma erf erf_inv erfc exp exp2
    expm1 igamma igammac lgamma log log1p log2 logistic polygamma polynomial pow sin sinh tan tanh
    """.split()  # noqa: SIM905
)
RANKS = {"1d": [2, 32, 67], "2d": [2, 2, 16, 67], "3d": [2, 2, 2, 8, 67]}
COLUMNS = np.random.RandomState(0).randint(0, SHAPE[1], SHAPE)


def _images(x, rank="2d"):
    return x.reshape(RANKS[rank])


def _columns(x):
    return paddle.to_tensor(COLUMNS)


def _rows():
    return paddle.to_tensor([7, 3, 4])


def _halves(x):
    return x.reshape(_HALVES).sum(0)


_HALVES = [2, 32, 67]
# XLA lets its library compute these along with a sum.
FUSED_WITH_SUMS = [
    F.relu6, F.hardswish, paddle.exp, paddle.expm1, paddle.log, paddle.log1p, paddle.tanh, paddle.erf,
    paddle.sigmoid, paddle.sin, paddle.cos, paddle.sqrt, paddle.sign, paddle.round, lambda x: x**2.5,
    lambda x: x.maximum(-x * 0.1),
]  # fmt: skip
# Calls that the names do not lead to, or that take another way through an op.
WRITTEN_OUT = {
    "max of all": lambda x, y: (x.abs().max(), x.min(), x[:3].max(), x[:7].min()),
    "max of columns": lambda x, y: (x.max(0), x.min(0), x.argmax(0), x.argmin(0)),
    "norms": lambda x, y: [paddle.linalg.vector_norm(x, p, 1) for p in (np.inf, -np.inf, 0, 1, 3)],
    "matrix norms": lambda x, y: [paddle.linalg.matrix_norm(x, p) for p in (np.inf, -np.inf, 1, -1)],
    "far apart": lambda x, y: (paddle.dist(x, y, np.inf), F.pairwise_distance(x, y, np.inf)),
    "clip between": lambda x, y: (x.clip(-1, 41), x.clip(0), x.clip(max=0)),
    "descending": lambda x, y: (*x.topk(5, largest=False), x.sort(descending=True), x.argsort(descending=True)),
    "rounded quotients": lambda x, y: [x.divide(y[:, :1], rounding_mode=each) for each in ("floor", "trunc")],
    "by a number": lambda x, y: (x // 41, x % 41, x // 0.1, x.round(1), x.scale(0.1, 3.0), x.add(y, alpha=3)),
    "powers": lambda x, y: [x**each for each in (0, 1, 2, 3, -1, -2, 0.5, -0.5, 2.5)],
    "undone": lambda x, y: (x.abs().exp().log(), x.abs().exp() / y.abs().exp(), (x * x).sqrt(), (x**2).log()),
    "scaled softmax": lambda x, y: F.softmax(x * 1.1e10),
    "long pools": lambda x, y: [F.max_pool1d(_images(x, "1d"), 20, stride) for stride in (3, 20)],
    "global pools": lambda x, y: F.adaptive_max_pool2d(_images(x), 1),
    "pools with indices": lambda x, y: F.max_pool2d(_images(x), 3, 2, 1, True),
    "long pools with indices": lambda x, y: F.max_pool1d(x[None], 20, 20, 0, True),
    "where": lambda x, y: paddle.where(x > y, x, y),
    "casts": lambda x, y: [x.astype(each) for each in ("bool", "uint8", "int64", "float16", "bfloat16")],
    "resized": lambda x, y: [F.interpolate(_images(x), [5, 41], mode=each) for each in ("nearest", "bilinear")],
    "maxout": lambda x, y: F.maxout(x.reshape([2, 32, 1, 67]), 16),
    "conv2d": lambda x, y: F.conv2d(_images(x), y[0, :16].reshape([2, 2, 2, 2])),
    "segments": lambda x, y: paddle.geometric.segment_max(x, paddle.arange(64) // 5),
    "into a sum": lambda x, y: [_halves(each(x)) for each in FUSED_WITH_SUMS],
    "out of a sum": lambda x, y: [f(y.reshape(_HALVES) + _halves(x + n)) for n, f in enumerate(FUSED_WITH_SUMS)],
    "pooled into a sum": lambda x, y: F.max_pool1d(x[None], 2, 1).sum(1),
    "joined": lambda x, y: (paddle.concat([x * y, x]) + 1, paddle.stack([x, y]).max(0)),
    "einsum": lambda x, y: paddle.einsum("ij,ij->ij", x, y) - y,
    "products": lambda x, y: (paddle.addmm(x[:, :64], x, y.T), x.mv(y[0]), x[None].bmm(y.T[None])),
    "outer product": lambda x, y: x[:, 0].outer(y[0]) - x[:, :1] * y[0],
    "written": lambda x, y: (x.index_add(_rows(), 0, y[:3] * 41), x.index_put((_rows(),), y[:3])),
    "filled": lambda x, y: x.index_fill(_rows(), 0, 0.1),
    "ranges": lambda x, y: (paddle.linspace(0, 41, 83), paddle.arange(0, 9, 0.1)),
    "multiples": lambda x, y: paddle.arange(0, 8200, 41, "float32") / 41,
    "means": lambda x, y: paddle.arange(999.0)[:, None].tile([1, 41]).mean(1).floor() == paddle.arange(999.0),
    "pooled means": lambda x, y: F.avg_pool1d(paddle.arange(999.0).repeat_interleave(41)[None, None], 41).int(),
    "gates": lambda x, y: (F.glu(x, 0), F.swiglu(x, y), F.prelu(x, y[0, :1])),
    "normalised": lambda x, y: (F.group_norm(_images(x), 2), F.batch_norm(x, y[0] * 0, y[0].abs(), training=True)),
    "cross entropy": lambda x, y: F.cross_entropy(x, _columns(x)[:, 0], reduction="none"),
    "attention": lambda x, y: F.scaled_dot_product_attention(*[x.reshape([8, 4, 2, 67])] * 3, is_causal=True),
}  # fmt: skip


def _by_names(function, transposed):
    """A function of `x` and `y` that fills in each required parameter. Any that has an axis reduces the rows."""
    parameters = inspect.signature(function).parameters
    rank = next((each for each in RANKS if each in function.__name__), None)
    names = [
        name
        for name, each in parameters.items()
        if each.kind is each.POSITIONAL_OR_KEYWORD
        and (each.default is each.empty or (name in ("axis", "dim") and each.default is None))
    ]

    def call(x, y):
        arrays = [_images(x, rank) if rank else x, y.T if transposed else y, x + y]
        others = {"inputs": lambda: [x, y], "mask": lambda: y > 0, "indices": lambda: _columns(x)}
        others["index"] = lambda: _columns(x) if "src" in names else paddle.to_tensor([3, 1, 7, 6, 4])
        arguments = {}
        for name in names:
            is_array = name in FIRST or name in SECOND
            arguments[name] = arrays.pop(0) if is_array else NUMBERS[name] if name in NUMBERS else others[name]()
        return function(**arguments)

    return call


class Case(NamedTuple):
    call: object
    primitives: set
    reads_a_value: bool
    takes_numbers: bool


def _tried(call, inputs):
    """What a call records; None if it refuses these inputs, gives no tensors or draws random numbers."""
    with engine.using_mode("host"):
        paddle.seed(0)
        first_draw = paddle.rand([]).item()
        paddle.seed(0)
        flushes = engine.stats().interpreted
        try:
            results = call(*(tensor(each).flip(0).flip(0) for each in inputs))  # so that they are pending
        except (TypeError, ValueError, LookupError, RuntimeError, AssertionError):
            results = ()
        recording = state.tape.recording
        names = {step.instruction.primitive.name for node in recording.nodes for step in node[0].routine.steps}
        case = Case(call, names, engine.stats().interpreted > flushes, bool(recording.scalars))
        results = results if isinstance(results, tuple | list) else [results]
        gives_tensors = bool(results) and all(isinstance(each, paddle.Tensor) for each in results)
        del results
        return case if paddle.rand([]).item() == first_draw and gives_tensors else None


@functools.cache
def _cases():
    inputs, cases, seen = [hard(seed=seed) for seed in range(2)], {}, set()
    for module in (paddle, F, paddle.fft):
        for name in sorted(set(module.__all__) - LEFT_OUT):
            function = getattr(module, name)
            if hasattr(function, "aliases") and not name.endswith("_") and function not in seen:
                seen.add(function)
                if case := _tried(_by_names(function, False), inputs) or _tried(_by_names(function, True), inputs):
                    cases["F." * (module is F) + name] = case
    assert len(cases) > 280
    return cases | {name: _tried(call, inputs) for name, call in WRITTEN_OUT.items()}


def _differences(path, cases, inputs):
    calls = {name: case.call for name, case in cases.items()}
    expected, lines = run("host", calls, inputs), []
    has_huge = any((np.isfinite(each) & (np.abs(each) > 1e30)).any() for each in inputs)
    for name, results in run(path, calls, inputs).items():
        primitives = cases[name].primitives
        sums = bool(primitives & SUMS) or cases[name].reads_a_value
        if sums and has_huge:  # whether their sum overflows depends on the order
            continue
        ulps = 4096 if sums else 64 if primitives & TRANSCENDENTAL or name == "hypot" else 0
        for number, (got, want) in enumerate(zip(results, expected[name], strict=True)):
            if "fft" in primitives:  # whether infinities meet depends on how it is factored
                got, want = (np.where(np.isfinite(each), each, np.nan) for each in (got, want))
            mask = wrong(got, want, ulps, primitives.isdisjoint(ORDERINGS)) & ~is_subnormal(want)
            lines += report(f"{name}[{number}]", mask, got, want, inputs)
    return lines


@pytest.mark.slow
@pytest.mark.parametrize("path", ["immediate", "compiled", "to_static"])
def test_each_op_agrees_with_the_interpreter(path):
    cases = dict(sorted(_cases().items(), key=lambda item: not item[1].reads_a_value))
    if path == "to_static":  # its program differs from the tape's where there are numbers to make constant
        cases = {name: case for name, case in cases.items() if case.takes_numbers and not case.reads_a_value}
    inputs = [hard(seed=seed) for seed in range(2)]
    moderate = [np.where(np.isfinite(each) & (np.abs(each) > 40), np.sign(each) * 3, each) for each in inputs]
    check(_differences(path, cases, inputs) + _differences(path, cases, moderate))


@pytest.mark.slow
def test_each_op_agrees_on_empty_tensors():
    inputs = [np.zeros((0, SHAPE[1]), "float32")] * 2
    calls = {name: each.call for name, each in _cases().items() if "fft" not in each.primitives}
    cases = {name: case for name, call in calls.items() if (case := _tried(call, inputs))}
    assert len(cases) > 180
    check(_differences("compiled", cases, inputs))
