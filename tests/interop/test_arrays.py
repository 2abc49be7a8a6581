"""Tensors to and from JAX and DLPack: no copy, and no harm from donation on either side."""

import gc

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from paddle_jax import engine
from paddle_jax._core.runtime import exchange
from paddle_jax.interop import from_jax, to_jax
from tests.processes import run_python

LARGE = np.arange(1 << 15, dtype="float32")


def address(array):
    return array.ctypes.data if isinstance(array, np.ndarray) else array.unsafe_buffer_pointer()


def test_a_round_trip_copies_nothing():
    array = jnp.asarray(LARGE)
    assert address(to_jax(from_jax(array))) == address(to_jax(paddle.to_tensor(array))) == address(array)
    assert address(to_jax(paddle.from_dlpack(array))) == address(array)
    assert address(np.from_dlpack(paddle.from_dlpack(LARGE[1::2]))) == address(LARGE[1:])
    with engine.using_mode("compiled"):
        computed = paddle.to_tensor(LARGE) * 2
        assert address(to_jax(computed)) == address(to_jax(computed))
    places = [jnp.from_dlpack(computed), np.from_dlpack(computed)]
    assert len(set(map(address, places))) == 1
    np.testing.assert_array_equal(places[0], LARGE * 2)


def test_pytrees_keep_their_other_leaves():
    tree = to_jax({"a": [paddle.ones([2]), "text"], "b": None})
    assert isinstance(tree["a"][0], jax.Array) and tree["a"][1] == "text" and tree["b"] is None
    assert from_jax(tree)["a"][0].tolist() == [1, 1]


def test_dtypes_follow_the_mode_of_jax():
    small, large = paddle.to_tensor([1, -2]), paddle.to_tensor([2**40])
    assert (to_jax(small).dtype, to_jax(small.astype("float64")).dtype) == ("int32", "float32")
    assert to_jax(small).tolist() == [1, -2]
    with pytest.raises(OverflowError, match="jax_enable_x64"):
        to_jax(large)
    with jax.enable_x64(True):
        assert to_jax(large).tolist() == from_jax(to_jax(large)).tolist() == [2**40]
    assert paddle.to_tensor(jnp.ones(2), "float64").dtype == paddle.float64


def test_a_tracer_crosses_too():
    slope = jax.grad(lambda x: to_jax(from_jax(x).square()).sum())
    np.testing.assert_array_equal(jax.jit(slope)(jnp.arange(3.0)), [0, 2, 4])


def train_while_holding(hold, steps=5):
    weight = paddle.nn.Parameter(paddle.to_tensor(LARGE))
    optimizer, held = paddle.optimizer.SGD(1.0, parameters=[weight]), []
    with engine.using_mode("compiled"):
        for step in range(steps):
            weight.sum().backward()
            optimizer.step()
            optimizer.clear_grad()
            engine.synchronize()
            if step > 1:
                held.append((hold(weight), LARGE - step - 1))
    for array, expected in held:
        np.testing.assert_array_equal(array() if callable(array) else array, expected)


@pytest.mark.parametrize("hold", [to_jax, lambda weight: np.from_dlpack(weight.detach(), copy=True)])
def test_training_leaves_what_the_user_holds(hold):
    train_while_holding(hold)


def test_training_leaves_an_alias_of_a_device_array(monkeypatch):
    monkeypatch.setattr(exchange, "_on_one_cpu", lambda array: False)  # the way of an accelerator
    train_while_holding(lambda weight: jax.device_put(to_jax(weight), jax.devices()[0], may_alias=True))


def test_donation_by_the_user_leaves_the_tensor():
    step = jax.jit(lambda array: array + 1, donate_argnums=0)
    array = jnp.asarray(LARGE) + 0
    tensor = paddle.to_tensor(array)
    np.testing.assert_array_equal(step(array), step(to_jax(tensor)))
    np.testing.assert_array_equal(tensor.numpy(), LARGE)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    hnp.arrays(
        st.sampled_from(["bool", "int8", "uint8", "int64", "float16", "float64", "complex64"]),
        hnp.array_shapes(min_dims=0, min_side=0),
    )
)
def test_dlpack_is_exact(array):
    ways = [
        paddle.from_dlpack(array.T).numpy().T,
        paddle.from_dlpack(array.__dlpack__(max_version=(1, 0))).numpy(),
        np.from_dlpack(paddle.to_tensor(array)),
        paddle.from_dlpack(paddle.to_dlpack(paddle.to_tensor(array))).numpy(),
    ]
    for found in ways:
        np.testing.assert_array_equal(found, array, strict=True)


@pytest.mark.slow
def test_bfloat16_and_the_life_of_a_capsule():
    tensor = paddle.to_tensor([1.5, -2], "bfloat16")
    assert jnp.from_dlpack(tensor).tolist() == [1.5, -2]
    capsule = tensor.__dlpack__(max_version=(1, 0))
    del tensor
    gc.collect()
    back = paddle.from_dlpack(capsule)
    assert (back.dtype, back.tolist()) == (paddle.bfloat16, [1.5, -2])
    assert back.__dlpack_device__() == (paddle.utils.dlpack.DLDeviceType.kDLCPU, 0)
    for used in (capsule, 3):
        with pytest.raises(ValueError, match="not been used"):
            paddle.from_dlpack(used)


def test_dlpack_refuses_gradients_and_other_types():
    tensor = paddle.to_tensor([1.0], stop_gradient=False)
    for export in (np.from_dlpack, paddle.from_dlpack):
        with pytest.raises(BufferError, match="detach"):
            export(tensor)
    assert paddle.from_dlpack(paddle.to_dlpack(tensor)).stop_gradient
    with pytest.raises(TypeError, match="Tensor"):
        paddle.to_dlpack(np.ones(1))


@pytest.mark.slow
def test_flax_loads_only_when_needed():
    run_python("import sys, paddle_jax.interop\nassert not {'flax', 'treescope'} & sys.modules.keys()")
