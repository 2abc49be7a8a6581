"""JAX functions as Paddle ops."""

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest

from paddle_jax import engine
from paddle_jax.interop import jax_op, split, to_jax

X = np.linspace(-1, 2, 6, dtype="float32")


def leaf(array=X):
    return paddle.to_tensor(array, stop_gradient=False)


@jax_op
def wave(x, power=2):
    """A docstring."""
    return jnp.sin(x) ** power


@pytest.mark.slow
def test_values_and_three_derivatives(each_engine):
    x = leaf()
    found = [wave(x)]
    for _ in range(3):
        found += paddle.grad(found[-1].sum(), x, create_graph=True)
    expected = [np.sin(X) ** 2, np.sin(2 * X), 2 * np.cos(2 * X), -4 * np.sin(2 * X)]
    np.testing.assert_allclose([each.numpy() for each in found], expected, atol=1e-5)
    assert (wave.__name__, wave.__doc__) == ("wave", "A docstring.")


def test_custom_rules_are_honoured_in_their_own_precision(each_engine):
    @jax.custom_vjp
    def clipped(x):
        return x**3

    clipped.defvjp(lambda x: (x**3, x), lambda x, g: (g * jnp.minimum(3 * x**2, jnp.ones(x.shape)),))
    x = leaf()
    (first,) = paddle.grad(jax_op(clipped)(x).sum(), x, create_graph=True)
    (second,) = paddle.grad(first.sum(), x)
    np.testing.assert_allclose(first.numpy(), np.minimum(3 * X**2, 1), rtol=1e-6)
    np.testing.assert_allclose(second.numpy(), np.where(3 * X**2 < 1, 6 * X, 0), rtol=1e-6)


@pytest.mark.slow
def test_it_sees_the_mode_of_the_caller():
    def noisy(x, key):
        return x + jax.random.normal(key, x.shape) + jnp.zeros(x.shape), x.argmax()

    op, key = jax_op(noisy), jax.random.key(3)
    total, index = op(paddle.to_tensor(X), key)
    np.testing.assert_allclose(total.numpy(), noisy(X, key)[0], rtol=1e-6)
    assert (total.dtype, index.dtype, index.item()) == (paddle.float32, paddle.int64, 5)
    assert op(X.astype("float64"), key)[0].dtype == paddle.float32
    with jax.enable_x64(True):
        expected = np.asarray(noisy(X.astype("float64"), key)[0])
        assert op(paddle.to_tensor(X), key)[0].dtype == paddle.float64
    np.testing.assert_allclose(op(paddle.to_tensor(X, "float64"), key)[0].numpy(), expected, rtol=1e-14)


def test_pytrees_indices_and_static_arguments():
    traces = []

    @jax_op
    def pick(pair, *, scale):
        traces.append(scale)
        return {"picked": pair["table"][pair["index"]] * scale, "unused": jnp.sqrt(pair["table"]), "note": "text"}

    table = leaf()
    for scale in (2, 2, 3):
        result = pick({"table": table, "index": paddle.to_tensor([5, 0, 5])}, scale=scale)
        result["picked"].sum().backward()
    assert table.grad.tolist() == [7, 0, 0, 0, 0, 14] and result["note"] == "text" and traces == [2, 3]
    with pytest.raises(OverflowError, match="jax_enable_x64"):
        pick({"table": table, "index": paddle.to_tensor([2**32])}, scale=2)


def test_scan_and_complex_gradients():
    z = leaf(np.array([1 + 2j, 3 - 1j], "complex64"))
    product = jax_op(lambda z: jax.lax.scan(lambda total, each: (total * each, None), jnp.complex64(1), z)[0])
    (found,), (expected,) = (paddle.grad(each.real(), z) for each in (product(z), z[0] * z[1]))
    np.testing.assert_allclose(found.numpy(), expected.numpy())


def test_a_training_step_stays_one_program():
    weight = paddle.nn.Parameter(paddle.to_tensor(X))
    optimizer, expected = paddle.optimizer.SGD(0.1, parameters=[weight]), X.copy()
    with engine.using_mode("compiled"):
        for _ in range(4):
            before = engine.stats()
            wave(weight * 1).sum().backward()
            optimizer.step()
            optimizer.clear_grad()
            engine.synchronize()
            expected -= 0.1 * np.sin(2 * expected)
    after = engine.stats()
    assert (after.compiled_runs, after.compiles) == (before.compiled_runs + 1, before.compiles)
    np.testing.assert_allclose(weight.numpy(), expected, rtol=1e-5)


@pytest.mark.filterwarnings("error")
def test_under_to_static():
    @paddle.jit.to_static(full_graph=True)
    def function(x):
        return wave(x) if x.sum() > 0 else wave(x, power=1)

    for array, slope in ((X, np.sin(2 * X)), (-X, np.cos(X))):
        x = leaf(array)
        function(x).sum().backward()
        np.testing.assert_allclose(x.grad.numpy(), slope, atol=1e-6)
    assert function.get_traced_count() == 1


def test_in_a_program():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            result = wave(paddle.static.data("x", [None], "float32"))
        (found,) = paddle.static.Executor().run(program, {"x": X}, [result])
    finally:
        paddle.disable_static()
    np.testing.assert_allclose(found, np.sin(X) ** 2, atol=1e-6)


def test_bad_input():
    with pytest.raises(TypeError, match="takes a function"):
        jax_op(3)
    with pytest.raises(TypeError, match="hashable"):
        wave(leaf(), {1})
    with pytest.raises(ValueError, match="shapes"):
        jax_op(jnp.add)(paddle.ones([2]), paddle.ones([3]))
    with pytest.raises(TypeError, match="not Tensors"):
        jax_op(lambda x: paddle.ones([1]))(leaf())


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("read", [to_jax, jnp.asarray, lambda w: (2 * w).numpy(), lambda w: float(w[0])])
def test_a_tensor_that_it_closes_over_is_refused(read, dtype):
    weight, x = paddle.ones([6]), paddle.to_tensor(X, dtype)
    with pytest.raises(TypeError, match="Pass it as an argument"):
        jax_op(lambda x: x * read(weight))(x)
    assert (weight + 1).tolist() == [2] * 6


def test_a_closure_in_a_derivative_is_refused_too():
    weight, same = paddle.ones([6]), jax.custom_vjp(lambda x: x)
    same.defvjp(lambda x: (x, None), lambda _, g: (g * to_jax(weight),))
    x = leaf()
    with pytest.raises(TypeError, match="Pass it as an argument"):
        paddle.grad(jax_op(same)(x).sum(), x)[0].numpy()


def test_shapes_constants_and_split_layers_may_be_closed_over():
    layer = paddle.nn.Linear(6, 6)
    (apply, params, state), constant = split(layer), to_jax(paddle.ones([6]))
    op = jax_op(lambda x: apply(params, state, x)[0] + constant * layer.bias.shape[0] + paddle.arange(6).numpy())
    np.testing.assert_allclose(op(leaf()).numpy(), layer(leaf()).numpy() + 6 + np.arange(6), rtol=1e-5)
