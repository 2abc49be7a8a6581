"""A `jax_op` with no form in Paddle's ops is saved as StableHLO."""

import base64

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest
from paddle.static import InputSpec

from paddle_jax.interop import jax_op
from paddle_jax.static import _catalog
from tests.oracle import floats


@jax.custom_vjp
def scrambled(x):
    return x * jax.random.normal(jax.random.key(0), x.shape[1:])


scrambled.defvjp(lambda x: (scrambled(x), None), lambda _, gradient: (gradient * 3,))


@pytest.mark.slow
def test_it_keeps_its_values_and_derivative_through_two_saves(tmp_path):
    op = jax_op(lambda a, b: {"sum": scrambled(a) + b, "label": "plain"})
    model = function = lambda x, y: op(x * 2, y)["sum"] + 1
    for name in "ab":
        with pytest.warns(UserWarning, match="Only paddle_jax.*`jax_op`"):
            paddle.jit.save(model, str(tmp_path / name), [InputSpec([None, 3], stop_gradient=False)] * 2)
        model = paddle.jit.load(str(tmp_path / name))
    for rows in (1, 4):
        x = paddle.to_tensor(floats(rows, 3), stop_gradient=False)
        np.testing.assert_allclose(model(x, x), function(x, x), rtol=1e-5)
        assert paddle.grad(model(x, x).sum(), x)[0].tolist() == [[7] * 3] * rows


def test_a_callback_to_python_is_not_saved(tmp_path):
    op = jax_op(lambda a: jax.pure_callback(np.sin, jax.ShapeDtypeStruct(a.shape, a.dtype), a))
    with pytest.raises(ValueError, match="cannot export its jax_op"):
        paddle.jit.save(op, str(tmp_path / "m"), [InputSpec([2])])


def test_a_module_that_calls_out_or_is_damaged_is_refused():
    like = jax.ShapeDtypeStruct([2], jnp.float32)
    unchecked = [jax.export.DisabledSafetyCheck.custom_call("made_up")]
    exported = jax.export.export(jax.jit(jax.ffi.ffi_call("made_up", like)), disabled_checks=unchecked)(like)
    for data, message in ((exported.serialize(), "outside routine `made_up`"), (b"rubbish", "damaged")):
        with pytest.raises(ValueError, match=message):
            _catalog.find("stablehlo")([paddle.ones([2])], base64.b64encode(data).decode(), True)
