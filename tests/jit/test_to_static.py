import copy
import linecache
import sys

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn
from paddle.jit import EagerFallbackWarning, to_static

from paddle_jax import engine
from tests.oracle import floats, ints, seeded


def network():
    return seeded(nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1D(8), nn.Silu(), nn.Dropout(0.3), nn.Linear(8, 3)))


def batch(seed, size=6):
    return paddle.to_tensor(floats(size, 4, seed=seed)), paddle.to_tensor(ints(size, high=3, seed=seed))


def test_the_body_runs_once_for_each_signature():
    @to_static
    def scale(inputs, factor=2):
        return {"sum": (inputs["a"] + inputs["b"][0]) * factor, "rest": (factor, [inputs["a"]])}

    for size, factor in [(2, 2), (3, 2), (2, 2), (2, 5), (3, 2)]:
        a = paddle.rand([size])
        result = scale({"a": a, "b": [np.ones(size, "float32")]}, factor=factor)
        np.testing.assert_allclose(result["sum"], (a.numpy() + 1) * factor, rtol=1e-6)
        assert result["rest"][0] == factor and result["rest"][1][0] is a
    assert scale.get_traced_count() == 3


def train(wrap_net, wrap_step, make_optimizer, steps=6):
    paddle.seed(3)
    net = wrap_net(network())
    schedule = paddle.optimizer.lr.ExponentialDecay(0.05, 0.7)
    optimizer = make_optimizer(schedule, parameters=net.parameters(), grad_clip=nn.ClipGradByGlobalNorm(0.5))

    def step(x, y):
        loss = F.cross_entropy(net(x), y)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()
        return loss

    step = wrap_step(step)
    losses = [float(step(*batch(i))) for i in range(steps)]
    net.eval()
    return step, [
        losses,
        net(batch(0)[0]),
        net(batch(1)[0]),
        net[0].weight,
        net[1]._variance,
        [optimizer.get_lr()],
    ]


def same(f):
    return f


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Momentum", "AdamW"])
@pytest.mark.parametrize(
    "wraps", [(to_static, same), (same, to_static), (to_static, to_static)], ids=["net", "step", "both"]
)
def test_training_equals_eager_with_statistics_dropout_and_eval(wraps, name):
    def make(rate, **options):
        return getattr(paddle.optimizer, name)(rate, **options, **({"epsilon": 1e-3} if name == "AdamW" else {}))

    step, got = train(*wraps, make)
    for ours, theirs in zip(got, train(same, same, make)[1], strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-5)
    assert wraps[1] is same or step.get_traced_count() == 1


@pytest.mark.slow
def test_a_repeated_step_is_one_compiled_call():
    net = network()
    optimizer = paddle.optimizer.Adam(parameters=net.parameters())

    @to_static
    def step(x, y):
        optimizer.clear_grad()
        loss = F.cross_entropy(net(x), y)
        loss.backward()
        optimizer.step()
        return loss

    with engine.using_mode("compiled"):
        for i in range(6):
            if i == 3:
                before = engine.stats()
            float(step(*batch(i)))
    assert engine.stats().compiled_runs - before.compiled_runs == 3
    assert (engine.stats().compiles, step.get_traced_count()) == (before.compiles, 1)

    weights, (x, y) = net[0].weight.numpy(), batch(0)
    with pytest.raises(IndexError):
        float(step(x, y + 3))
    np.testing.assert_array_equal(net[0].weight, weights)
    assert np.isfinite(float(step(x, y)))


def test_gradients_accumulate_across_calls():
    def run(wrap):
        layer = seeded(nn.Linear(4, 2))
        step = wrap(lambda x: layer(x).square().sum().backward())
        for i in range(5):
            step(batch(i)[0])
            if i == 1:
                layer.clear_gradients()
        return layer.weight.grad

    np.testing.assert_allclose(run(to_static), run(same), rtol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("inside", [True, False])
def test_parameters_reached_only_through_a_second_derivative(inside, both_engines):
    def run(wrap):
        net = seeded(nn.Sequential(nn.Linear(4, 5), nn.Silu(), nn.Linear(5, 1, bias_attr=False)))
        forward = net if inside else wrap(net)

        def penalty(x):
            x.stop_gradient = False
            return paddle.grad(forward(x), x, create_graph=True)[0].square().sum()

        penalty = wrap(penalty) if inside else penalty
        for i in range(3):
            x = batch(i)[0]
            penalty(x).backward()
        return [x.grad, *(each.grad for each in net.parameters())]

    for got, want in zip(run(to_static), run(same), strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-6)


def test_detach_no_grad_and_unused_outputs_stop_gradients_as_in_eager_mode():
    @to_static
    def program(x, unused):
        with paddle.no_grad():
            frozen = x * x
        leaf = x.detach()
        leaf.stop_gradient = False
        return x * frozen * leaf, unused * 2, frozen

    for value in (1.0, 2.0, 3.0):
        x, unused = (paddle.to_tensor(value, stop_gradient=False) for _ in range(2))
        y, _, frozen = program(x, unused)
        y.backward()
        assert (x.grad.item(), unused.grad, frozen.stop_gradient) == (value**3, None, True)


def test_writes_to_arguments_and_captured_tensors():
    total = paddle.zeros([2])

    @to_static
    def bump(x):
        x[0] = 7
        total.add_(x)

    for step in range(1, 4):
        x = paddle.ones([2])
        bump(x)
        assert (x.tolist(), total.tolist()) == ([7, 1], [7 * step, step])
    bump(total.detach())
    assert total.tolist() == [14, 6] and bump.get_traced_count() == 1


def test_an_argument_that_is_also_captured():
    fixed = paddle.to_tensor(2.0)
    power = to_static(lambda x: x**fixed)
    assert [power(each).item() for each in (fixed, paddle.to_tensor(3.0), paddle.to_tensor(4.0))] == [4, 9, 16]


def test_changed_python_state_is_noticed():
    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.options, self.offset = {"scale": 2.0}, paddle.zeros([])

        @to_static
        def forward(self, x):
            return x * self.options["scale"] + self.offset + shift

    net, x, shift = Net(), paddle.ones([]), 0
    assert [net(x).item(), net(x).item(), net.forward.get_traced_count()] == [2, 2, 1]
    net.options["scale"] = 3.0
    assert net(x).item() == 3
    net.offset = paddle.ones([])
    assert net(x).item() == 4
    shift = 10
    assert [net(x).item(), Net()(x).item(), copy.deepcopy(net)(x).item()] == [14, 12, 14]


def test_state_that_the_function_advances_and_uses_stays_live():
    class Counter(nn.Layer):
        step = 0

        def forward(self, x):
            self.step += 1
            return x * self.step

    counter = to_static(Counter())
    with pytest.warns(EagerFallbackWarning, match="changes on every call"):
        assert [counter(paddle.ones([])).item() for _ in range(12)] == list(range(1, 13))


def test_a_stored_tensor_is_stored_on_every_call():
    kept = []
    keep = to_static(lambda x: kept.append(x * 2))
    with pytest.warns(EagerFallbackWarning, match="stores outside"):
        for value in range(4):
            keep(paddle.to_tensor(value))
    assert [each.item() for each in kept] == [0, 2, 4, 6]


class Doubled(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x * 1

    @staticmethod
    def backward(ctx, dy):
        return dy * 2


@pytest.mark.parametrize(
    ("body", "why", "gradient"),
    [
        (lambda x: x * float(x.numpy()[0]), "`numpy`", [3, 3]),
        (lambda x: x[x > 0], "`getitem`", [1, 0]),
        (Doubled.apply, "changes on every call", [2, 2]),
    ],
)
def test_untraceable_code_runs_eagerly_with_no_effect_repeated(body, why, gradient):
    calls = []

    @to_static
    def program(x):
        calls.append(1)
        return body(x)

    with pytest.warns(EagerFallbackWarning, match=why) as said:
        for _ in range(3):
            x = paddle.to_tensor([3.0, -1.0], stop_gradient=False)
            program(x).sum().backward()
            assert x.grad.tolist() == gradient
    assert (len(calls), len(said)) == (3, 1)


def test_a_backward_in_python_runs_eagerly():
    program = to_static(lambda x: Doubled.apply(x))
    with pytest.warns(EagerFallbackWarning, match="PyLayer"):
        for _ in range(2):
            x = paddle.ones([1], requires_grad=True)
            assert paddle.grad(program(x), x)[0].item() == 2


def test_shapes_and_constants_may_be_read():
    @to_static
    def program(x):
        return x.reshape([paddle.shape(x)[0] * 2, -1]) * int(paddle.to_tensor([2, 3]).sum())

    assert [program(paddle.full([1, 2], v)).tolist() for v in (1.0, 2.0)] == [[[5], [5]], [[10], [10]]]


@pytest.mark.slow
def test_a_function_from_a_notebook_cell():
    source = "def f(x):\n    if x > 0:\n        return x * 2\n    return -x\n"
    linecache.cache["<cell 1>"] = (len(source), None, source.splitlines(True), "<cell 1>")
    scope = {}
    exec(compile(source, "<cell 1>", "exec"), scope)
    static = to_static(scope["f"])
    assert [static(paddle.to_tensor(each)).item() for each in (1, -3, 4)] == [2, 3, 8]


def test_a_file_that_was_edited_after_its_import_is_not_believed():
    source = "def f(x):\n    return x * 2 if x.ndim else x\n"
    linecache.cache["<cell 2>"] = (len(source), None, source.replace("2", "3").splitlines(True), "<cell 2>")
    scope = {}
    exec(compile(source, "<cell 2>", "exec"), scope)
    assert to_static(scope["f"])(paddle.ones([1])).item() == 2


def test_annotations_may_name_what_is_not_defined(tmp_path):
    name = "Absent" if sys.version_info >= (3, 14) else "'Absent'"
    scope = {"Layer": paddle.nn.Layer}
    exec(f"class Net(Layer):\n def forward(self, x: {name}): return x * 2", scope)
    paddle.Model(net := scope["Net"]())
    paddle.jit.save(to_static(net), str(tmp_path / "net"), [paddle.static.InputSpec([1])])
    assert paddle.jit.load(str(tmp_path / "net"))(paddle.ones([1])).item() == 2


def test_an_error_points_at_the_users_line_and_leaves_things_working():
    @to_static
    def program(x):
        for _ in range(1):
            x = paddle.matmul(x, x)
        return x

    with pytest.raises(ValueError) as raised:
        program(paddle.ones([2, 3]))
    assert any("paddle.matmul(x, x)" in str(entry.statement) for entry in raised.traceback)
    assert program(paddle.ones([1, 1])).item() == 1


def test_switches():
    calls = []
    static = to_static(lambda x: calls.append(1) or x)
    paddle.jit.enable_to_static(False)
    try:
        static(paddle.ones([1])), static(paddle.ones([1]))
    finally:
        paddle.jit.enable_to_static(True)
    assert len(calls) == 2

    @paddle.jit.not_to_static
    def sign(x):
        return 1 if x > 0 else -1

    with pytest.warns(EagerFallbackWarning):
        assert to_static(lambda x: x * sign(x))(paddle.to_tensor(-2)).item() == 2
    layer = to_static(nn.ReLU())
    layer.forward.rollback()
    assert layer.forward.__func__ is nn.ReLU.forward
