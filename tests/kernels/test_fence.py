import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export

from pallas_kernels import fence

pytestmark = pytest.mark.slow

X = np.random.default_rng(0).standard_normal((3, 4)).astype("float32")


def fenced(x):
    return jnp.sin(fence(x * x)).sum()


def test_it_changes_no_value_or_derivative():
    for transform in (lambda f: f, jax.jit, jax.grad, jax.hessian, lambda f: jax.jit(jax.vmap(jax.grad(f), 1))):
        np.testing.assert_allclose(transform(fenced)(X), transform(lambda x: jnp.sin(x * x).sum())(X), 1e-5, 1e-6)


def test_the_cpu_computes_each_side_in_a_loop_of_its_own():
    def loops(between):
        on_cpu = jax.device_put(X, jax.devices("cpu")[0])
        text = jax.jit(lambda x: jnp.sin(between(x * x + 1))).lower(on_cpu).compile().as_text()
        return text[text.index("ENTRY") :].count(" fusion(")

    assert loops(fence) > loops(lambda x: x)


def test_it_leaves_no_trace_on_a_gpu_or_in_an_export():
    assert "inlineable" not in jax.jit(fenced).trace(X).lower(lowering_platforms=("cuda",)).as_text()
    assert "inlineable" not in export.export(jax.jit(fenced))(X).mlir_module()
