"""Layers as Flax NNX modules, and NNX modules as Layers."""

import copy

import jax
import jax.numpy as jnp
import numpy as np
import optax
import paddle
import paddle.nn.functional as F
import pytest
from flax import nnx
from paddle import nn

from paddle_jax.interop import from_nnx, split, to_nnx, update

RNG = np.random.default_rng(0)
BATCHES = [(RNG.normal(size=(8, 1, 5, 5)).astype("float32"), RNG.integers(0, 3, 8)) for _ in range(6)]
X = BATCHES[0][0]


class Net(nnx.Module):
    def __init__(self, seed=0):
        rngs = nnx.Rngs(seed)
        self.blocks = nnx.List([nnx.Linear(25, 6, use_bias=False, rngs=rngs), nnx.Linear(6, 3, rngs=rngs)])
        self.norm, self.drop = nnx.BatchNorm(6, momentum=0.9, rngs=rngs), nnx.Dropout(0.3, rngs=rngs)
        self.calls = nnx.Variable(jnp.zeros((), jnp.int32))

    def features(self, x):
        return self.blocks[0](x.reshape(len(x), -1))

    def __call__(self, x):
        self.calls[...] += 1
        return self.blocks[1](self.drop(nnx.relu(self.norm(self.features(x)))))


def convolutional():
    paddle.seed(0)
    return nn.Sequential(
        nn.Conv2D(1, 4, 2, bias_attr=False), nn.BatchNorm2D(4), nn.ReLU(), nn.MaxPool2D(2), nn.Flatten(),
        nn.Linear(16, 3),
    )  # fmt: skip


def train_with_optax(module):
    @nnx.jit
    def step(module, optimizer, x, labels):
        def loss(module):
            return optax.softmax_cross_entropy_with_integer_labels(module(x), labels).mean()

        value, gradients = nnx.value_and_grad(loss)(module)
        optimizer.update(module, gradients)
        return value

    optimizer = nnx.Optimizer(module, optax.adam(0.02), wrt=nnx.Param)
    return [float(step(module, optimizer, *batch)) for batch in BATCHES]


def train_with_paddle(layer):
    optimizer, losses = paddle.optimizer.Adam(0.02, parameters=layer.parameters()), []
    for x, labels in BATCHES:
        loss = F.cross_entropy(layer(paddle.to_tensor(x)), paddle.to_tensor(labels))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())
    return losses


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=2e-4, atol=2e-5)


@pytest.mark.slow
@pytest.mark.parametrize("x64", [False, True])
def test_a_layer_trained_by_optax_matches_its_native_losses(x64):
    native, other = convolutional(), convolutional()
    with jax.enable_x64(x64):
        module = to_nnx(other)
        assert_close(train_with_optax(module), train_with_paddle(native))
        module.eval()
        assert_close(module(X), native.eval()(paddle.to_tensor(X)).numpy())
        update(other, module)
    for name, tensor in native.state_dict().items():
        assert_close(other.state_dict()[name].numpy(), tensor.numpy())


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [lambda layer: layer, paddle.jit.to_static], ids=["eager", "to_static"])
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_module_trained_by_paddles_adam_matches_its_native_losses(wrap):
    native, other = Net(), Net()
    layer = wrap(from_nnx(other))
    assert_close(train_with_paddle(layer), train_with_optax(native))
    assert layer.calls.item() == len(BATCHES) and other.calls[...] == 0
    update(other, layer)
    assert_close(other(X), nnx.clone(native)(X))  # the same statistics, and the same place in the random stream
    native.eval()
    assert_close(layer.eval()(paddle.to_tensor(X)).numpy(), native(X))


@pytest.mark.slow
def test_the_variables_and_modes_of_a_module():
    module = to_nnx(convolutional())
    assert len(jax.tree.leaves(nnx.state(module, nnx.Param))) == 5
    statistics = getattr(module, "1")._mean
    assert isinstance(statistics, nnx.BatchStat)
    getattr(module, "1").eval()
    frozen = module(X)
    assert not statistics[...].any()
    module.train()
    assert_close(nnx.view(module, use_running_average=True)(X), frozen)
    assert_close(jax.vmap(lambda x: nnx.view(module, use_running_average=True)(x[None])[0])(X), frozen)
    copy.deepcopy(module)(X)
    assert not statistics[...].any()
    module(X)
    assert statistics[...].all()


@pytest.mark.slow
def test_dropout_draws_from_the_stream():
    layer, x = nn.Sequential(nn.Dropout(0.5)), jnp.ones(100)
    module, twin = (to_nnx(layer, rngs=nnx.Rngs(0)) for _ in range(2))
    call = nnx.jit(lambda module: module(x))
    first, second = call(module), call(module)
    assert (first == twin(x)).all() and (second == twin(x)).all() and (first != second).any()
    assert (to_nnx(layer)(x, rngs=nnx.Rngs(1)) == module(x, rngs=nnx.Rngs(1))).all()
    update(layer, module)
    module.eval()
    assert (call(module) == 1).all()
    with pytest.raises(ValueError, match="rngs="):
        to_nnx(layer)(x)


@pytest.mark.slow
def test_a_wrapped_module_saves_resumes_and_splits(tmp_path):
    layer, x = from_nnx(Net()), paddle.to_tensor(X)
    assert {"blocks.0.kernel", "norm.mean", "drop.rngs.count"} <= layer.state_dict().keys()
    layer(x)
    paddle.save(layer.state_dict(), str(tmp_path / "net.pdparams"))
    resumed = from_nnx(Net(seed=1))
    resumed.set_state_dict(paddle.load(str(tmp_path / "net.pdparams")))
    apply, params, state = split(copy.deepcopy(layer))
    expected = layer(x).numpy()
    assert_close(resumed(x).numpy(), expected)
    assert_close(jax.jit(apply)(params, state, X)[0], expected)


@pytest.mark.slow
def test_another_method_and_the_initial_mode():
    module = Net()
    module.eval()
    assert not from_nnx(module).training and from_nnx(nnx.Linear(1, 1, rngs=nnx.Rngs(0))).training
    assert_close(from_nnx(module, method="features")(paddle.to_tensor(X)).numpy(), module.features(X))
    module.drop.train()
    layer = from_nnx(module)
    assert layer.training
    assert_close(layer(paddle.to_tensor(X)).numpy(), module(X))


def test_bad_input():
    with pytest.raises(TypeError, match=r"nnx\.Module"):
        from_nnx(nn.ReLU())
    with pytest.raises(TypeError, match="no method"):
        from_nnx(Net(), method="missing")
    with pytest.raises(TypeError, match="Layer"):
        to_nnx(Net())
    with pytest.raises(ValueError, match="`sow`"):
        to_nnx(nn.Sequential(("sow", nn.ReLU())))
