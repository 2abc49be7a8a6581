"""A kernel that is looked up for a new size equals one that is traced for it, and costs no trace and no plan."""

import contextlib
import gc
import inspect
import random
import warnings
import weakref

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from paddle_jax import engine
from paddle_jax._core.base.cache import Cache
from paddle_jax._core.dispatch.op import Array, op
from paddle_jax._core.ir import blank, fused, kernel, templates
from paddle_jax._core.runtime import scheduler
from paddle_jax._core.runtime.tape import state
from paddle_jax.interop import jax_op
from tests.engine.test_every_op_alike import FIRST, NUMBERS, SECOND

# Empty, broadcasting, equal to each other or to an attribute, below a stride, odd and even.
AWKWARD = [
    (0, 5),
    (4, 0),
    (1, 6),
    (6, 1),
    (1, 1),
    (2, 2),
    (3, 2),
    (2, 3),
    (7, 7),
    (5, 8),
    (16, 3),
    (3, 17),
    (20, 21),
]
LEADING = {"1d": (2,), "2d": (2, 2), "3d": (2, 2, 2)}
CASES = {
    "linear": lambda x: F.gelu(F.linear(x, paddle.ones([6, 4], x.dtype))),
    "norms": lambda x: F.layer_norm(x, 6) * x.var(1, keepdim=True) + x.mean((0, 1)) + x.std(),
    "attention": lambda x: F.scaled_dot_product_attention(*[x.unsqueeze(2)] * 3, is_causal=True),
    "loss": lambda x: F.cross_entropy(x, (x[..., 0] > 0).astype("int64"), label_smoothing=0.1),
    "rearranging": lambda x: paddle.concat([x.flip(1), x[:, 1:-2:2], x[:, ::-3]], 1).flatten(0, 1).cumsum(0),
    "sizes as arguments": lambda x: x.reshape([x.shape[1], x.shape[0] * 6]).expand([2, x.shape[1], -1])[:, 1:],
    "gathering": lambda x: x.sort(1).gather(paddle.to_tensor([1, 0, 1]), 1) + x.topk(3, 1)[0],
    "sizes from values": lambda x: x.masked_select(x > 0).sum() * x.flatten()[(x.flatten() < 1).nonzero()],
    "convolutions": lambda x: F.conv1d_transpose(
        F.conv1d(x.transpose([0, 2, 1]), x.flatten()[:36].reshape([2, 6, 3]), stride=2, padding=1),
        x.flatten()[:12].reshape([2, 3, 2]),
        stride=2,
    ),
    "dilations": lambda x: sum(
        F.conv1d(x.transpose([0, 2, 1]), x.flatten()[:36].reshape([2, 6, 3]), padding=gap, dilation=gap)
        for gap in (4, 8, 12)
    ),
    "output sizes": lambda x: F.conv1d_transpose(
        x.transpose([0, 2, 1]), x.flatten()[:36].reshape([6, 3, 2]), stride=2, output_size=[2 * x.shape[1] + 1]
    ),
    "deformable": lambda x: paddle.vision.ops.deform_conv2d(
        x[:, None], paddle.stack([x, -x], 1), x.flatten()[:3].reshape([3, 1, 1, 1])
    ),
    "grids": lambda x: F.affine_grid(x[:2, :2, :3], [2, 1, *x.shape[:2]], align_corners=False),
    "pools": lambda x: F.avg_pool2d(F.max_pool2d(x[None], 3, 2, 1), 2, 1, 1) * F.adaptive_avg_pool2d(x[None], 1),
    "uneven pools": lambda x: F.adaptive_max_pool2d(x[None], 4) + F.avg_pool2d(x[None], 3, 2, "SAME").sum(),
    "nearest": lambda x: F.interpolate(F.interpolate(x[None], scale_factor=2.0), [x.shape[1] + 9, 15]),
    "bilinear": lambda x: F.interpolate(x[None], [3 * x.shape[1], 9], mode="bilinear", align_corners=True),
    "areas": lambda x: F.interpolate(x[None], [4, 5], mode="area"),
    "loops": lambda x: _rnn()(x)[0],
    "solves": lambda x: paddle.linalg.solve(x.transpose([0, 2, 1]) @ x + paddle.eye(6, dtype=x.dtype), x[:, :6]),
}  # fmt: skip


def _rnn():
    paddle.seed(0)
    return paddle.nn.GRU(6, 3).to(dtype="float64")


@pytest.fixture(autouse=True)
def fresh():
    templates.forget_all()
    kernel.cache.clear()
    with engine.using_mode("host"):
        yield


@contextlib.contextmanager
def always_traced():
    kernel.cache.clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(templates._Family, "find", lambda *_: None)
        patch.setattr(templates._Family, "propose", lambda *_: None)
        yield
    kernel.cache.clear()


@contextlib.contextmanager
def counting(owner, name):
    calls, function = [], getattr(owner, name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, lambda *args: calls.append(args) or function(*args))
        yield calls


def derivatives(function, array, order=1):
    x = paddle.to_tensor(array, stop_gradient=False)
    found = [function(x)]
    for _ in range(order):
        found += paddle.grad(found[-1].sin().sum(), x, create_graph=order > 1)
    return [each.numpy() for each in found]


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_new_sizes_take_no_trace_and_give_the_same(name):
    rng = np.random.default_rng(0)
    *first, last = (
        rng.standard_normal((*sizes, 6)) for sizes in [(9, 10), (11, 14), (13, 20), (15, 28), (16, 30), (19, 32)]
    )
    order = 2 if name in ("linear", "convolutions") else 1
    for array in first:
        derivatives(CASES[name], array, order)
    with counting(kernel, "_trace") as traces:
        found = derivatives(CASES[name], last, order)
    assert not traces
    with always_traced():
        for actual, expected in zip(found, derivatives(CASES[name], last, order)):
            np.testing.assert_allclose(actual, expected, 1e-9, 1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["norms", "loss", "convolutions", "pools", "nearest"])
def test_a_template_from_small_sizes_serves_large_ones(name):
    *small, large = (np.random.default_rng(0).standard_normal((*n, 6)) for n in [(9, 10), (11, 14), (130, 200)])
    found = [derivatives(CASES[name], each) for each in (*small, large)][-1]
    with always_traced():
        for actual, expected in zip(found, derivatives(CASES[name], large)):
            np.testing.assert_allclose(actual, expected, 1e-9, 1e-9)


def _outcome(function, shape):
    """The results and gradients of a call whose parameters' names say what they are, or the type of its error."""
    rng = np.random.default_rng(0)
    leading = next((sizes for rank, sizes in LEADING.items() if rank in function.__name__), ())
    x, y, z = (
        paddle.to_tensor(rng.uniform(-1, 2, each), "float32", stop_gradient=False)
        for each in (leading + shape, shape, shape)
    )
    arrays, columns = [x, y, z], rng.integers(0, max(shape[1], 1), shape)
    given = NUMBERS | {"k": 2, "shape": list(shape), "normalized_shape": [shape[1]], "inputs": [x, y]}
    given |= {"mask": paddle.to_tensor(columns > 1), "indices": paddle.to_tensor(columns)}
    parameters = inspect.signature(function).parameters
    given["index"] = paddle.to_tensor(columns if "src" in parameters else np.array([1, 0, 1]))
    try:
        results = function(**{
            name: arrays.pop(0) if name in FIRST or name in SECOND else given[name]
            for name, each in parameters.items()
            if each.kind is each.POSITIONAL_OR_KEYWORD
            and (each.default is each.empty or (name in ("axis", "dim") and each.default is None))
        })  # fmt: skip
        results = list(results) if isinstance(results, tuple | list) else [results]
        tracked = [each for each in results if not each.stop_gradient]
        seeds = [paddle.to_tensor(rng.random(each.shape), each.dtype) for each in tracked]
        gradients = paddle.grad(tracked, [x, y, z], seeds, allow_unused=True) if tracked else []
        return [each.numpy() for each in results + gradients if each is not None]
    except Exception as error:
        return type(error)


def _functions():
    named = (getattr(module, name) for module in (paddle, F, paddle.fft, paddle.linalg) for name in module.__all__)
    chosen = {each for each in named if hasattr(each, "aliases") and not each.__name__.endswith("_")}
    return sorted(chosen, key=lambda each: (each.__name__, each.__module__))


def differences(functions, rng, count):
    """The calls that a template gets wrong, and the functions that ran on one."""
    wrong, looked_up = [], set()
    for function in functions:
        if isinstance(_outcome(function, (10, 12)), type):
            continue
        _outcome(function, (14, 18))
        for shape in [(22, 30), *rng.sample(AWKWARD, count)]:
            paddle.seed(0)
            with counting(templates, "_FoundKernel") as found:
                got = _outcome(function, shape)
            if not found:
                continue
            looked_up.add(function)
            paddle.seed(0)
            with always_traced():
                want = _outcome(function, shape)
            try:
                assert got == want if type in (type(got), type(want)) else len(got) == len(want)
                for pair in () if isinstance(got, type) else zip(got, want):
                    np.testing.assert_array_equal(*pair, strict=True)
            except AssertionError as error:
                wrong.append(f"{function.__name__}{shape}: {error}")
    return wrong, looked_up


@pytest.mark.slow
@pytest.mark.parametrize("part", range(4))
def test_each_op_gives_the_same_bits_by_lookup(part):
    with warnings.catch_warnings(action="ignore"):
        wrong, looked_up = differences(_functions()[part::4], random.Random(part), 1)
    assert not wrong, "\n".join(wrong)
    assert len(looked_up) > 55


def _gradient(layer, length):
    x = paddle.to_tensor(np.random.default_rng(0).standard_normal((2, length, 8), "float32"), stop_gradient=False)
    return paddle.grad(layer(x)[:, 0, 0].sum(), x)[0].numpy()


@pytest.mark.slow
def test_a_new_length_takes_no_plan_and_still_compiles():
    layer = paddle.nn.TransformerEncoderLayer(8, 2, 16, dropout=0.0)
    for length in (20, 21, 22):
        _gradient(layer, length)
    with counting(kernel, "_trace") as traces, counting(blank.Blank, "fill") as fills:
        interpreted = _gradient(layer, 33)
    assert not traces and not fills
    with engine.using_mode("compiled"):
        np.testing.assert_allclose(_gradient(layer, 33), interpreted, 1e-4, 1e-5)


def test_to_static_traces_no_op_for_a_new_size():
    function = paddle.jit.to_static(lambda x: F.softmax(x @ x.T, 0).sum(1))
    with paddle.no_grad():
        for size in (9, 10, 11, 12):
            with counting(kernel, "_trace") as traces:
                results = [function(paddle.to_tensor(np.ones((size, 3)))).numpy() for _ in range(3)]
            np.testing.assert_allclose(results, np.ones((3, size)))
    assert not traces


def test_old_sizes_are_freed_without_a_collection(monkeypatch):
    monkeypatch.setattr(kernel.cache, "limit", 64)
    monkeypatch.setattr(scheduler, "_cold", Cache(scheduler.MAX_REMEMBERED_NODES, lambda job: job.weight))
    seen = weakref.WeakSet()
    gc.disable()
    try:
        for size in range(10, 200):
            x = paddle.to_tensor(np.ones(size), stop_gradient=False)
            (x * x).sum().backward()
            seen.update(node[0] for node in state.tape.recording.nodes)
            assert x.grad.numpy().sum() == 2 * size
    finally:
        gc.enable()
    assert len(seen) < 150


@op
def _decided_by_size(x: Array, how: str) -> Array:
    size = x.shape[0]
    questions = {
        "parity": lambda: size % 2 == 0,
        "truth": lambda: not size % 3,
        "equal": lambda: x.shape == (16,),
        "order": lambda: 11 < size <= 13,
        "set": lambda: size in {16, 18},
        "loop": lambda: sum(range(size)) == 91,
    }
    return x * 2 if questions[how]() else x * 3


@pytest.mark.parametrize(
    "how, doubled",
    [
        ("parity", {10, 12, 14, 16, 18}), ("truth", {9, 12, 15, 18}), ("equal", {16}), ("order", {12, 13}),
        ("set", {16, 18}), ("loop", {14}),
    ],
)  # fmt: skip
def test_a_branch_on_a_size_is_not_frozen(how, doubled):
    assert {size for size in range(9, 19) if _decided_by_size(paddle.ones([size]), how).numpy()[0] == 2} == doubled


def test_a_size_whose_number_is_needed_leaves_the_others_free():
    for rows in (9, 10, 11):
        _decided_by_size(paddle.ones([14, rows]), "loop")
    with counting(kernel, "_trace") as traces:
        assert _decided_by_size(paddle.to_tensor(np.ones((14, 50), "float32")), "loop").numpy().sum() == 1400
    assert not traces


def test_a_users_jax_function_sees_only_numbers():
    seen = []
    function = jax_op(lambda x: seen.append(x.shape[0]) or x * 2)
    for size in range(9, 13):
        assert function(paddle.ones([size], "float64")).numpy().sum() == 2 * size
    assert seen == [9, 10, 11, 12]


def test_sizes_that_do_not_fit_still_raise():
    for size in range(10, 16):
        assert (paddle.ones([size], requires_grad=True) + paddle.ones([size])).reshape([size, 1]).ndim == 2
    with pytest.raises(ValueError):
        paddle.ones([20], requires_grad=True) + paddle.ones([21])
    with pytest.raises(ValueError):
        paddle.ones([20], requires_grad=True).reshape([21, 1])


def test_tracing_with_free_sizes_leaves_no_cycle_that_holds_a_tensor():
    def step(length):
        x = paddle.ones([3, length, 7], "float64").requires_grad_()
        paddle.logsumexp(x.transpose([2, 1, 0]), 1).unbind(1)[0].sum().backward()
        return weakref.ref(x)

    gc.disable()
    try:
        with engine.using_mode("host"):
            kept = [step(length) for length in (11, 12, 13)]
            engine.synchronize()
        assert [each() for each in kept] == [None] * 3
    finally:
        gc.enable()


def test_a_loop_stays_a_loop_in_later_traces():
    def last_step(length):
        x = paddle.ones([2, length, 3], "float64")
        x.stop_gradient = False
        return paddle.put_along_axis(x, paddle.zeros([2, length, 3], "int64"), x, 1, "mul")

    with engine.using_mode("compiled"):
        sizes = []
        for length in (3, 40):
            last_step(length)
            sizes.append(max(len(node[0].routine.steps) for node in state.tape.recording.nodes))
            state.tape.flush()
    assert sizes[0] == sizes[1]


def test_a_static_function_and_its_gradient_take_no_trace_for_a_size_that_returns(monkeypatch):
    weight = paddle.to_tensor(np.linspace(-1, 1, 36).reshape(6, 6), stop_gradient=False)

    def model(x):
        hidden = F.layer_norm(x @ weight, 6)
        unused = hidden.argmax(1).astype(x.dtype) * x.detach()[:, 0]
        return (hidden.tanh() * hidden + x).sum(0), unused, x

    def results(function, rows):
        x = paddle.to_tensor(np.random.default_rng(rows).standard_normal((rows, 6)), stop_gradient=False)
        y, unused, same = function(x)
        return [each.numpy() for each in (y, unused, *paddle.grad([y, same], [x, weight]))]

    static, traces, trace = paddle.jit.to_static(model, full_graph=True), [], kernel._trace
    monkeypatch.setattr(kernel, "_trace", lambda *arguments: traces.append(arguments) or trace(*arguments))
    with engine.using_mode("host"):
        for rows in (3, 4, 5, 7):
            traces.clear()
            for _ in range(3):
                for got, wanted in zip(results(static, rows), results(model, rows), strict=True):
                    np.testing.assert_allclose(got, wanted, 1e-12, 1e-12)
            assert any(isinstance(node[0], fused.Fused) for job in scheduler.jobs() for node in job.graph.nodes)
    assert not traces
