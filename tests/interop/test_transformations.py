"""JAX's transformations on Paddle's code as it is, against eager Paddle code or the same function in JAX."""

import gc
import threading

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from jax import lax
from paddle import nn

from paddle_jax import interop
from paddle_jax._core.base.recorder import active
from tests.processes import run_python

RNG = np.random.default_rng(0)
ROWS = RNG.normal(size=(4, 3)).astype("float32")
each_kind = pytest.mark.parametrize("make", [paddle.to_tensor, jnp.asarray], ids=["tensor", "array"])


@pytest.fixture(autouse=True)
def nothing_stays_behind():
    paddle.seed(0)
    yield
    assert paddle.is_grad_enabled() and not active


def close(found, expected, tolerance=1e-5):
    np.testing.assert_allclose(np.asarray(found), np.asarray(expected), rtol=10 * tolerance, atol=tolerance)


def eager_gradient(function, array):
    x = paddle.to_tensor(array, stop_gradient=False)
    return paddle.grad(function(x * 1), x)[0]


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(3, 3)

    def forward(self, x):
        return self.linear(x.unsqueeze(0)).squeeze(0).tanh()

    def encode(self, x):
        return paddle.concat([self.linear(x).pow(2), x], -1)


@each_kind
def test_grad_jit_and_vmap_of_a_layer_and_its_methods(make):
    net, x = Net(), make(ROWS)
    value, slope = jax.value_and_grad(lambda x: net(x).sum())(x)
    assert type(slope) is type(x) and net.linear.weight.grad is None
    close(value, net(x).sum())
    close(slope, eager_gradient(lambda x: net(x).sum(), ROWS))
    for function in (net, net.encode):
        result = jax.jit(jax.vmap(function))(x)
        assert type(result) is paddle.Tensor
        close(result, function(x))


@pytest.mark.slow
@each_kind
def test_nested_derivatives(make):
    def derivatives(function, x):
        twice = jax.grad(lambda x: jax.grad(function)(x).sum())
        return (
            *(transform(function)(x) for transform in (jax.hessian, jax.jacfwd, jax.jacrev)),
            twice(x),
            jax.grad(jax.checkpoint(jax.jit(function)))(x),
            jax.jvp(function, (x,), (x,))[1],
        )

    ours = jax.jit(lambda x: derivatives(lambda x: paddle.sort(x)[:2].tanh().sum().square(), x))(make(ROWS[0]))
    theirs = jax.jit(lambda x: derivatives(lambda x: jnp.tanh(jnp.sort(x)[:2]).sum() ** 2, x))(ROWS[0])
    for found, expected in zip(ours, theirs):
        close(found, expected)


@pytest.mark.slow
@each_kind
def test_loops_take_either_for_a_carry(make):
    cell, xs = nn.GRUCell(3, 3), ROWS[:, None]
    expected = nn.RNN(cell, time_major=True)(paddle.to_tensor(xs))
    last, outputs = lax.scan(lambda h, x: cell(x, h)[::-1], start := make(np.zeros((1, 3), "f4")), make(xs))
    assert type(last) is type(start)
    close(outputs, expected[0])
    close(lax.fori_loop(0, 2, lambda i, x: paddle.abs(x) + i, make(ROWS)), abs(ROWS) + 1)
    doubled = lax.while_loop(lambda x: paddle.sum(x) < 9, lambda x: paddle.scale(x, 2), make(np.ones(2, "f4")))
    close(lax.cond(paddle.sum(doubled) > 9, paddle.neg, paddle.abs, doubled), [-8, -8])


def test_parameters_as_a_pytree_and_jax_functions_inside():
    weights = dict(nn.Linear(3, 2).named_parameters())
    slopes = jax.jit(jax.grad(lambda w: jnp.sum(F.linear(ROWS, w["weight"], w["bias"]))))(weights)
    stepped = jax.tree.map(lambda weight, slope: weight - slope, weights, slopes)
    close(stepped["bias"], [-4, -4])
    assert jax.eval_shape(paddle.argmax, weights["weight"]).dtype == paddle.int64
    labels = jax.tree.map(lambda _: "decay", weights)
    assert jax.tree.structure(labels) == jax.tree.structure(weights) and repr(labels["bias"]).endswith("('decay')")
    assert not (jnp.ones(2) * weights["bias"]).stop_gradient


def detached(x):
    with paddle.no_grad():
        scale = x.abs().sum()
    frozen = x * 2
    frozen.stop_gradient = True
    return (x * x.detach() * scale + frozen * x + paddle.to_tensor(x.exp()) * x).sum()


def written_in_place(x):
    out = paddle.zeros([4, 3])
    out[1] = x[0] * x[2]
    row = out[2]
    row.add_(x[3].exp())
    with paddle.no_grad():
        out.clip_(-0.5, 0.5)  # which the gradient passes straight through
    return out.square().sum()


def with_its_own_gradient(x):
    return paddle.grad(x.tanh().sum(), x, create_graph=True)[0].square().sum()


@paddle.jit.to_static
def branching(x):
    x = x.exp() if x.sum() > 0 else x * x
    while x.sum() < 50:
        x = x * 2
    return x.sum()


@pytest.mark.slow
@pytest.mark.parametrize("function", [detached, written_in_place, with_its_own_gradient, branching])
def test_the_derivative_is_the_one_that_backward_gives(function):
    slope = jax.jit(jax.grad(function))
    for rows in (ROWS, -ROWS):
        close(slope(paddle.to_tensor(rows)), eager_gradient(function, rows))
    if function is branching:
        with pytest.raises(TypeError, match="`while` has no forward mode"):
            jax.jit(jax.jacfwd(function))(ROWS)
        close(jax.vmap(function)(jnp.stack([ROWS, -ROWS])), [function(ROWS), function(-ROWS)])


def test_a_tensor_made_before_the_first_tracer_is_met_may_be_written():
    def function(x):
        out = paddle.zeros([2])
        out[0] = paddle.sum(x)
        return out

    close(jax.jit(function)(ROWS), [ROWS.sum(), 0])


def test_no_grad_counts_only_inside():
    def function(x):
        with paddle.no_grad():
            constant = paddle.abs(x)
        return (constant * x).sum()

    with paddle.no_grad():
        slope = jax.jit(jax.grad(function))(ROWS)
        assert not paddle.is_grad_enabled()
    close(slope, abs(ROWS))


FORWARD = {
    "conv": (lambda: nn.Sequential(nn.Conv2D(2, 4, 3, groups=2), nn.Conv2DTranspose(4, 2, 2, 2)), (2, 2, 5, 5)),
    "pool": (lambda: nn.Sequential(nn.MaxPool2D(2), nn.AvgPool2D(2, 1), nn.AdaptiveAvgPool2D(1)), (2, 2, 6, 6)),
    "norm": (lambda: nn.Sequential(nn.BatchNorm1D(4).eval(), nn.GroupNorm(2, 4), nn.LayerNorm(3)), (2, 4, 3)),
    "lstm": (lambda: nn.LSTM(3, 2, direction="bidirect"), (2, 4, 3)),
    "gru": (lambda: nn.GRU(3, 2), (2, 4, 3)),
    "attention": (lambda: nn.TransformerEncoderLayer(4, 2, 8).eval(), (2, 3, 4)),
}


def first(result):
    return result[0] if isinstance(result, tuple) else result


@pytest.mark.slow
@pytest.mark.parametrize("name", FORWARD)
def test_forward_mode_and_a_symbolic_batch(name):
    layer, shape = FORWARD[name][0](), FORWARD[name][1]
    x, direction = RNG.normal(size=(2, *shape)).astype("float32")
    function = lambda x: first(layer(x))  # noqa: E731
    weights = paddle.randn(function(paddle.to_tensor(x)).shape)
    slope = eager_gradient(lambda x: (function(x) * weights).sum(), x).numpy()
    change = jax.jit(lambda x, t: jax.jvp(function, (x,), (t,))[1])(x, direction)
    close((change * weights).sum(), (slope * direction).sum(), 1e-4)

    spec = jax.ShapeDtypeStruct((*jax.export.symbolic_shape("batch"), *shape[1:]), "float32")
    exported = jax.export.export(jax.jit(lambda x: interop.to_jax(function(x))))(spec)
    close(exported.call(batch := np.concatenate([x, x, x[:1]])), function(paddle.to_tensor(batch)), 1e-4)


@pytest.mark.slow
def test_a_symbolic_batch_as_a_size_and_with_integers():
    table = paddle.to_tensor(ROWS)

    def function(x):
        count, best = x.shape[0], paddle.argmax(x, 1)
        return x[paddle.arange(count), best] + paddle.ones([count]) + table[best, 0] + table[0, :1].expand([count])

    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("batch, 3"), "float32")
    exported = jax.export.export(jax.jit(lambda x: interop.to_jax(function(paddle.to_tensor(x)))))(spec)
    close(exported.call(ROWS), function(table))


def test_after_a_callback_and_with_an_array_for_an_index():
    table = paddle.to_tensor(ROWS)

    def function(x, rows):
        total = paddle.zeros([3])
        jax.debug.callback(lambda x: x.numpy(), x)
        total[:] = x * x.detach() * table[rows].sum(0)
        return total.sum()

    for slope in (jax.grad(function), jax.jit(jax.grad(function))):
        close(slope(table[0], jnp.array([1, 2])), ROWS[0] * ROWS[1:3].sum(0))
    with pytest.raises(RuntimeError, match="has no history"):
        jax.vmap(Net())(table).sum().backward()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:A tensor or Layer that a function")
def test_jit_follows_what_it_closed_over():
    net, traces = nn.Sequential(nn.Linear(3, 3), nn.Dropout(0.5)).eval(), []
    function = lambda x: F.linear(x, net[0].weight * 2) + net(x)  # noqa: E731
    jitted, x = jax.jit(lambda x: traces.append(0) or function(x)), jnp.asarray(ROWS)
    optimizer = paddle.optimizer.Adam(0.5, parameters=net.parameters())
    changes = [
        lambda: (net(x).sum().backward(), optimizer.step()),
        lambda: net[0].bias.set_value(ROWS[0]),
        lambda: setattr(net[0], "bias", net.create_parameter([3])),
    ]
    for change in (lambda: None, *changes):
        change()
        close(jitted(x), function(x))
    nn.Linear(3, 3).bias.set_value(ROWS[0])
    net.eval()
    jitted(x)
    assert len(traces) == 4
    net.train()
    with pytest.raises(ValueError, match="call eval"):
        jitted(x)


@each_kind
def test_running_statistics(make):
    norm, twin = nn.BatchNorm1D(3), nn.BatchNorm1D(3)
    with pytest.raises(TypeError, match=r"(?s)call eval\(\).*interop.split.*In BatchNorm1D"):
        jax.jit(norm)(make(ROWS))
    with pytest.raises(TypeError, match="To train"):
        jax.vmap(norm)(make(ROWS.reshape(2, 2, 3)))
    assert not norm._mean.any()
    jax.grad(lambda x: norm(x).sum())(make(ROWS))  # which runs once for each call, so they move as they should
    twin(paddle.to_tensor(ROWS))
    close(norm._mean, twin._mean)


@pytest.mark.slow
def test_draws_need_a_key_where_they_would_repeat():
    ones = jnp.ones((2, 500))
    for transform in (jax.jit, jax.vmap):
        for function in (nn.Dropout(), lambda x: paddle.rand([500]) * x):
            with pytest.raises(ValueError, match="random_from"):
                transform(function)(ones)
    slope = jax.grad(lambda x: F.dropout(x).sum())
    assert (slope(ones) != slope(ones)).any()

    def dropped(key, x):
        with interop.random_from(key):
            return paddle.stack([F.dropout(x), F.dropout(x)])

    keys = jax.random.split(jax.random.key(0))
    masks = jax.jit(jax.vmap(dropped))(keys, ones).numpy()
    assert len({each.tobytes() for each in masks.reshape(4, 500)}) == 4 and abs(masks.mean() - 1) < 0.1
    close(dropped(keys[1], ones[1]), masks[1])


@each_kind
def test_nothing_from_outside_is_left_with_a_tracer(make):
    net, total, kept = Net(), paddle.zeros([4, 3]), []
    net.register_buffer("calls", paddle.zeros([]))

    def count(x):
        net.calls = net.calls + paddle.sum(x)

    for function in (lambda x: total.add_(x), count, lambda x: net.linear.bias.set_value(x[0])):
        with pytest.raises(TypeError, match="return the new value"):
            jax.jit(function)(make(ROWS))
    with pytest.raises(TypeError, match="would leave a tracer in the `grad`"):
        jax.jit(lambda x: net(x).sum().backward())(make(ROWS))
    assert not total.any() and not net.calls and not net.linear.bias.any() and net.linear.bias.grad is None
    jax.jit(lambda x: kept.append(net(x)))(make(ROWS))
    assert "traced by JAX" in repr(kept[0])
    for use in (lambda x: x.numpy(), lambda x: x + 1, jax.jit(paddle.abs)):
        with pytest.raises(TypeError, match=r"has ended|escape the scope"):
            use(kept[0])


def test_values_can_be_read_only_where_jax_has_them():
    x = paddle.to_tensor(ROWS)
    close(jax.grad(lambda x: (x * x[0, 0].item()).sum() if x.max() > 0 else 0.0)(x), np.full((4, 3), ROWS[0, 0]))
    for read in (lambda x: x.sum().item(), lambda x: x.numpy(), lambda x: x[x > 0], lambda x: bool(x.any())):
        with pytest.raises(TypeError, match="Return the Tensor and read it outside"):
            jax.jit(read)(x)
    with pytest.raises(IndexError, match="got 9"):
        jax.grad(lambda x: F.cross_entropy(x, paddle.to_tensor([0, 1, 2, 9])))(x)


def test_python_in_the_backward_pass_is_not_passed_over():
    class Reversed(paddle.autograd.PyLayer):
        forward = staticmethod(lambda ctx, x: x * 1)
        backward = staticmethod(lambda ctx, gradient: -gradient)

    def hooked(x):
        x.register_hook(lambda gradient: -gradient)
        return x

    for function in (Reversed.apply, hooked):
        close(jax.jit(function)(paddle.to_tensor(ROWS)), ROWS)
        with pytest.raises(NotImplementedError, match="custom_vjp"):
            jax.grad(jax.jit(lambda x, function=function: function(x).sum()))(paddle.to_tensor(ROWS))


@pytest.mark.slow
def test_64_bits_without_x64():
    ids = paddle.to_tensor([[3, -5]])
    hashed = jax.jit(jax.vmap(lambda ids: ids * 2**40 % 1000003))(ids)
    assert hashed.dtype == paddle.int64 and hashed.tolist() == [[3 * 2**40 % 1000003, -5 * 2**40 % 1000003]]
    for transform in (jax.jit, jax.vmap):
        with pytest.raises(Exception, match="turn on jax_enable_x64"):
            transform(lambda ids: ids * 2**40)(ids)
    small = jax.value_and_grad(lambda x: (((x.astype("float64") + 1e9) - 1e9) ** 2).sum())
    close(jax.jit(small)(paddle.to_tensor(ROWS))[1], 2 * ROWS)
    with pytest.raises(TypeError, match="jax_enable_x64"):
        jax.jit(paddle.exp)(double := paddle.to_tensor(ROWS, "float64"))
    with jax.enable_x64(True):
        close(jax.jit(jax.grad(lambda x: x.exp().sum()))(double), np.exp(ROWS.astype("float64")), 1e-14)
        assert jax.jit(lambda ids: ids * 2**40)(ids).tolist() == [[3 * 2**40, -5 * 2**40]]


def test_each_op_is_rounded_as_in_eager_code():
    def function(a, b):
        return paddle.stack([a * b - b * a, a * b + a, a / 3 / b, (a + 1e4) - 1e4])

    a, b = paddle.randn([2, 999])
    assert jax.jit(function)(a, b).equal_all(function(a, b))


def test_memory_that_jit_has_read_can_be_shared():
    table = paddle.to_tensor(ROWS)
    shifted = jax.jit(lambda x: x + table)
    shifted(table)
    shared = paddle.from_dlpack(paddle.to_dlpack(table))
    shared.zero_()
    assert not table.any()
    with pytest.raises(TypeError, match="Pass the tensor as an argument"):
        shifted(table)


def test_a_second_call_compiles_nothing():
    net, compiles = Net(), []
    slope = jax.grad(lambda x: net(x).sum())
    slope(ROWS)
    listener = lambda event, *_, **__: compiles.append(event) if "backend_compile" in event else None  # noqa: E731
    jax.monitoring.register_event_duration_secs_listener(listener)
    try:
        net.linear.bias.set_value(ROWS[0])
        slope(ROWS * 2)
    finally:
        jax.monitoring.unregister_event_duration_listener(listener)
    assert not compiles


@pytest.mark.filterwarnings("ignore:to_static splits")
def test_under_to_static_and_in_a_thread():
    net = Net()
    static = paddle.jit.to_static(lambda x: jax.vmap(net)(x * 2))
    for rows in (ROWS, -ROWS, ROWS + 1):
        close(static(paddle.to_tensor(rows)), net(paddle.to_tensor(rows * 2)))
    thread = threading.Thread(target=jax.grad(lambda x: net(x).sum()), args=(ROWS,))
    thread.start()
    thread.join()
    gc.collect()


@pytest.mark.slow
def test_names_that_were_imported_before_paddle():
    run_python(
        """
from jax import grad
import paddle
assert grad(lambda x: paddle.square(x))(3.0) == 6
"""
    )
