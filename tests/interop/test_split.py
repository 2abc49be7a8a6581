"""Layers as pure functions, under JAX's transformations in both of its modes."""

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax.interop import split, to_jax, update
from tests.processes import run_python

RNG = np.random.default_rng(0)
IMAGES = RNG.normal(size=(4, 2, 6, 6)).astype("float32")
IDS, LABELS = RNG.integers(0, 7, (4, 5)), RNG.integers(0, 3, 4)
ROWS = RNG.normal(size=(4, 3)).astype("float32")


@pytest.fixture(params=[False, True], ids=["x32", "x64"])
def each_mode(request):
    with jax.enable_x64(request.param):
        yield request.param


class Classifier(nn.Layer):
    """Uses int64 inside in the ways that break under a plain x64 scope."""

    def __init__(self):
        super().__init__()
        self.embedding, self.conv = nn.Embedding(7, 4), nn.Conv2D(2, 2, 3)
        self.norm, self.head = nn.BatchNorm2D(2), nn.Linear(12, 3)
        self.register_buffer("calls", paddle.zeros([], "int64"))

    def forward(self, images, ids, labels):
        self.calls += 1
        words = paddle.topk(self.embedding(ids), 2, axis=1)[0].sum(1)
        logits = self.head(paddle.concat([F.max_pool2d(self.norm(self.conv(images)), 2).flatten(1), words], 1))
        best = logits[paddle.arange(len(logits)), logits.argmax(1)]
        return F.cross_entropy(logits, labels) + best.mean(), paddle.concat([logits.argmax(1), labels])


class Forward(nn.Layer):
    def __init__(self, function):
        super().__init__()
        self.linear, self.function = nn.Linear(3, 3), function

    def forward(self, x):
        return self.function(self, x)


def native(layer, *arrays):
    layer.clear_gradients()
    result = layer(*map(paddle.to_tensor, arrays))
    (result[0] if isinstance(result, tuple) else result).sum().backward()
    return result, {name: each.grad.numpy() for name, each in layer.named_parameters() if each.trainable}


def assert_close(found, expected):
    assert jax.tree.structure(found) == jax.tree.structure(expected)
    for one, other in zip(jax.tree.leaves(found), jax.tree.leaves(expected)):
        np.testing.assert_allclose(one, other, rtol=1e-4, atol=1e-5)


@pytest.mark.slow
def test_jit_of_grad_with_integers_and_buffers(each_mode):
    paddle.seed(0)
    layer = Classifier()
    apply, params, state = split(layer)
    assert sorted(state) == ["calls", "norm._mean", "norm._variance"]

    def loss(params, *batch):
        (value, classes), after = apply(params, state, *batch)
        return value, (classes, after)

    (value, (classes, after)), gradients = jax.jit(jax.value_and_grad(loss, has_aux=True))(
        params, IMAGES, IDS, LABELS
    )
    assert layer.calls.item() == 0 and not layer.norm._mean.any()
    expected = native(layer, IMAGES, IDS, LABELS)
    assert_close(((value, classes), gradients), to_jax(expected))
    assert_close(after, split(layer)[2])
    assert (value.dtype, classes.dtype) == ("float32", "int64" if each_mode else "int32")


@pytest.mark.slow
def test_per_example_gradients():
    layer = Classifier().eval()
    apply, params, state = split(layer)
    one = jax.grad(lambda params, *example: apply(params, state, *(each[None] for each in example))[0][0])
    found = jax.jit(jax.vmap(one, (None, 0, 0, 0)))(params, IMAGES, IDS, LABELS)
    for i in (0, 3):
        expected = native(layer, IMAGES[i : i + 1], IDS[i : i + 1], LABELS[i : i + 1])[1]
        assert_close(jax.tree.map(lambda each, i=i: each[i], found), expected)


def test_vmap_repeats_neither_weights_nor_state():
    apply, params, state = split(nn.Sequential(nn.Linear(3, 5), nn.BatchNorm1D(5)).eval())
    rows = jnp.ones((11, 1, 3))
    assert jax.vmap(lambda x: apply(params, state, x), out_axes=(0, None))(rows)[0].shape == (11, 1, 5)
    slopes = jax.vmap(jax.grad(lambda x: apply(params, state, x)[0].sum()))
    assert "[11,3,5]" not in str(jax.make_jaxpr(slopes)(rows))


@pytest.mark.slow
def test_higher_derivatives_scan_and_remat():
    apply, params, state = split(Forward(lambda self, x: self.linear(x).tanh().sort()[:2].sum() ** 2))

    def ours(x):
        return apply(params, state, x)[0]

    def theirs(x):
        return jnp.sort(jnp.tanh(x @ params["linear.weight"] + params["linear.bias"]))[:2].sum() ** 2

    def derivatives(function, x):
        def looped(x):
            return jax.lax.scan(lambda x, _: (x * jax.checkpoint(function)(x), None), x, length=2)[0].sum()

        twice = jax.grad(lambda x: jax.grad(function)(x).sum())
        return jax.hessian(function)(x), jax.jacfwd(function)(x), twice(x), jax.grad(looped)(x)

    assert_close(*(jax.jit(derivatives, static_argnums=0)(each, ROWS[0]) for each in (ours, theirs)))


@pytest.mark.slow
def test_randomness_comes_from_the_key_alone():
    paddle.seed(1)
    layer, x = Forward(lambda self, x: paddle.stack([self.drop(x), self.drop(x)])), jnp.ones(2000)
    layer.drop = nn.Dropout(0.25)
    apply, params, state = split(layer)
    before = paddle.get_rng_state()
    first, again, other = (apply(params, state, x, rng=jax.random.key(seed))[0] for seed in (0, 0, 1))
    assert (first == again).all() and (first != other).any() and (first[0] != first[1]).any()
    assert abs((first == 0).mean() - 0.25) < 0.03 and paddle.get_rng_state() == before
    slope = jax.grad(lambda x: apply(params, state, x, rng=jax.random.PRNGKey(0))[0].sum())(x)
    assert_close(slope, first.sum(0))
    with jax.enable_x64(True):
        assert (np.asarray(apply(params, state, x, rng=jax.random.key(0))[0]) == np.asarray(first)).all()
    assert (apply(params, state, x, training=False)[0] == 1).all() and layer.training
    with pytest.raises(ValueError, match="rng="):
        apply(params, state, x)


def branching(self, x):
    x = self.linear(x) if x.sum() > 0 else x * self.linear.bias
    while x.abs().sum() < 50:
        x = x * 2 + 1
    return x


def with_own_gradient(self, x):
    x.stop_gradient = False
    return paddle.grad(self.linear(x).tanh().sum(), x, create_graph=True)[0] ** 2


def in_place_and_detached(self, x):
    x[0] = 1.0
    return self.linear(x.add_(self.outside[0])) * self.linear(x).detach()


@pytest.mark.slow
@pytest.mark.parametrize("function", [branching, with_own_gradient, in_place_and_detached])
def test_paddles_own_idioms(function):
    layer = Forward(function)
    layer.outside = [paddle.to_tensor([1.0, 2.0, 3.0])]
    layer.linear.bias.set_value(np.float32([0.5, 1, 2]))
    apply, params, state = split(layer)
    ours = jax.jit(jax.value_and_grad(lambda params, x: apply(params, state, x)[0].sum()))
    for x in (abs(ROWS), -abs(ROWS)):
        result, gradients = native(layer, x)
        assert_close(ours(params, x), (result.sum().item(), gradients))


@pytest.mark.slow
def test_recurrent_shared_frozen_and_reparametrized_weights():
    layer = Forward(lambda self, x: self.twin(self.linear(self.lstm(self.normed(x)[None])[0])))
    layer.lstm, layer.twin, layer.normed = nn.LSTM(3, 3), nn.Linear(3, 3), nn.utils.weight_norm(nn.Linear(3, 3))
    layer.twin.weight, layer.twin.bias.trainable = layer.linear.weight, False
    apply, params, state = split(layer)
    assert "twin.bias" in state and "twin.weight" not in params
    found = jax.grad(lambda params: apply(params, state, ROWS)[0].sum())(params)
    assert_close(found, native(layer, ROWS)[1])


def test_a_buffer_that_is_assigned_again():
    def remember(self, x):
        self.total = self.total + x.sum(0)
        return self.total

    layer = Forward(remember)
    layer.register_buffer("total", original := paddle.zeros([3]))
    apply, params, state = split(layer)
    state = jax.lax.scan(lambda state, x: apply(params, state, x)[::-1], state, ROWS[:, None])[0]
    assert layer.total is original and not original.any()
    update(layer, params, state)
    assert_close(original.numpy(), ROWS.sum(0))


def test_another_method():
    attention = nn.MultiHeadAttention(4, 2)
    apply, params, state = split(attention, "compute_kv")
    x = paddle.randn([1, 3, 4])
    assert_close(apply(params, state, x, x)[0], to_jax(attention.compute_kv(x, x)))


def test_keywords_and_other_dtypes():
    attention = nn.MultiHeadAttention(4, 2, need_weights=True).eval()
    x = paddle.randn([1, 3, 4])
    apply, params, state = split(attention)
    assert_close(apply(params, state, x, key=x * 2)[0], to_jax(attention(x, key=x * 2)))
    apply, params, state = split(nn.Linear(3, 2))
    halves = jax.tree.map(lambda each: each.astype(jnp.bfloat16), (params, ROWS))
    assert apply(halves[0], state, halves[1])[0].dtype == jnp.bfloat16
    with pytest.raises(ValueError, match="jax_enable_x64"):
        split(double := nn.Linear(3, 2).double())
    with jax.enable_x64(True):
        apply, params, state = split(double)
        x = ROWS.astype("float64")
        np.testing.assert_allclose(apply(params, state, x)[0], x @ double.weight.numpy(), rtol=1e-14)


def test_donating_the_parameters_leaves_the_layer():
    layer = nn.Linear(200, 200)
    before, params = layer.weight.numpy(), split(layer)[1]
    params = jax.jit(lambda params: jax.tree.map(lambda each: each + 1, params), donate_argnums=0)(params)
    np.testing.assert_array_equal(layer.weight.numpy(), before)
    update(layer, params)
    jax.tree.map(lambda each: each.delete(), params)
    np.testing.assert_array_equal(layer.weight.numpy(), before + 1)


def test_errors_leave_the_layer_usable():
    layer = Forward(lambda self, x: self.linear(x) * x.sum().item())
    apply, params, state = split(layer)
    with pytest.raises(TypeError, match=r"(?s)`item` needs the values.*In Forward"):
        apply(params, state, ROWS)
    with pytest.raises(KeyError, match=r"\['linear.bias', 'linear.weight'\] are missing"):
        apply({}, state, ROWS)
    with pytest.raises(KeyError, match="nothing named"):
        update(layer, {"other": ROWS})
    with pytest.raises(ValueError, match="shape"):
        update(layer, {"linear.bias": np.ones(3), "linear.weight": ROWS})
    with pytest.raises(TypeError, match="Layer"):
        split(len)
    assert_close(layer(paddle.to_tensor(ROWS)).numpy(), ROWS @ params["linear.weight"] * ROWS.sum())
    apply, params, state = split(nn.Embedding(7, 2))
    with pytest.raises(ValueError, match="got 9"):
        apply(params, state, np.array([9]))


@pytest.mark.slow
def test_on_several_devices():
    run_python(
        """
import jax, numpy as np
jax.config.update("jax_num_cpu_devices", 2)
import paddle
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P
from paddle_jax.interop import split

apply, params, state = split(paddle.nn.Sequential(paddle.nn.Embedding(9, 3), paddle.nn.Linear(3, 2)))
mesh, ids = Mesh(jax.devices(), "x"), np.arange(8)
slopes = jax.grad(lambda params, ids: (apply(params, state, ids)[0] ** 2).sum())
expected = slopes(params, ids)
sharded = jax.jit(slopes)(params, jax.device_put(ids, NamedSharding(mesh, P("x"))))
mapped = jax.jit(jax.shard_map(slopes, mesh=mesh, in_specs=(P(), P("x")), out_specs=P()))(params, ids)
for name in expected:
    np.testing.assert_allclose([sharded[name], mapped[name]], [expected[name]] * 2, atol=1e-6)
"""
    )
