"""Which of the kernel and the twin is chosen, and the switches."""

import os
import subprocess
import sys
import tomllib
import types

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export
from packaging.requirements import Requirement

import pallas_kernels as pk
from pallas_kernels import _dispatch

pytestmark = pytest.mark.filterwarnings("ignore:The Pallas Triton backend is deprecated")

IMAGES = jax.ShapeDtypeStruct((2, 3, 8, 8), np.float32)


def pool(x):
    return pk.max_pool(x, 2)


def reason_on_cuda(function, *args):
    (choice,) = pk.explain(function, *args, platform="cuda").values()
    assert choice.used_kernel == (choice.reason == "")
    return choice.reason


def run_python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_cuda_gets_the_kernel_and_other_platforms_do_not(triton):
    assert reason_on_cuda(pool, IMAGES) == ""
    for platform in ("cpu", "tpu"):
        assert "not CUDA" in pk.explain(pool, IMAGES, platform=platform)["max_pool"].reason


@pytest.mark.parametrize(
    ("function", "shape", "dtype", "reason"),
    [
        (pool, (2, 3, 8), "float64", "float64"),
        (pool, (0, 3, 8), "float32", "empty"),
        (pool, (2**11, 2**10, 2**10), "float16", "too large"),
        (lambda x: pk.adaptive_avg_pool(x, 2**15 + 1), (1, 1, 2**17), "float32", "reach too far"),
        (lambda x: pk.stft(x, 8), (2, 64), "complex64", "complex"),
        (lambda x: pk.stft(x, 8), (2, 64), "float64", "float64"),
        (lambda x: pk.stft(x, 512, 1), (64, 2**17), "float32", "too large"),
    ],
)
def test_operands_that_get_no_kernel(triton, function, shape, dtype, reason):
    with jax.enable_x64(True):
        assert reason in reason_on_cuda(function, jax.ShapeDtypeStruct(shape, dtype))


def test_an_old_gpu_gets_no_kernel(monkeypatch):
    monkeypatch.setattr(_dispatch, "_gpus", lambda: [types.SimpleNamespace(compute_capability="7.5")])
    assert "compute capability" in reason_on_cuda(pool, IMAGES)


def test_a_jax_without_triton_gets_no_kernel(monkeypatch):
    monkeypatch.setitem(sys.modules, "pallas_kernels._gpu.triton", None)
    assert "no Pallas Triton" in reason_on_cuda(pool, IMAGES)


def test_the_cuda_extra_allows_just_the_jax_that_has_triton(pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    (allowed,) = map(Requirement, project["optional-dependencies"]["cuda"])
    assert (reason_on_cuda(pool, IMAGES) == "") == (jax.__version__ in allowed.specifier)


@pytest.mark.slow
def test_export_holds_no_kernel_and_takes_any_batch():
    def loss(x):
        magnitudes = abs(pk.stft(x, 16))[:, None]
        return pk.avg_pool(pk.max_pool(magnitudes, 3, 2, 1), 2).sum()

    function = jax.jit(jax.value_and_grad(loss))
    signals = jax.ShapeDtypeStruct(export.symbolic_shape("batch, 64"), np.float32)
    exported = export.export(function, platforms=["cpu", "cuda"])(signals)
    assert "triton" not in exported.mlir_module()
    x = np.random.default_rng(0).normal(size=(3, 64)).astype(np.float32)
    for actual, expected in zip(exported.call(x), function(x)):
        np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-4)


@pytest.mark.slow
def test_the_switch_reaches_a_function_that_is_already_compiled(triton):
    x, jitted, token = jnp.ones(IMAGES.shape), jax.jit(pool), pk.cache_token()
    with pk.interpret():
        jitted(x)
        assert pk.last_choices()["max_pool"].used_kernel
        on = pk.cache_token()
        pk.set_enabled(False)
        try:
            jitted(x)
            assert pk.last_choices()["max_pool"] == pk.Choice("max_pool", False, "the kernels are switched off")
            assert len({token, on, pk.cache_token()}) == 3
        finally:
            pk.set_enabled(True)
    assert pk.cache_token() == token


@pytest.mark.slow
def test_importing_is_light_and_reads_the_environment():
    code = """
import sys, jax, pallas_kernels
assert not pallas_kernels.is_enabled()
jax.config.update("jax_num_cpu_devices", 2)  # Raises once a back end has started.
pallas_kernels.max_pool(jax.numpy.ones((1, 1, 4)), 2)
assert not [name for name in sys.modules if name.startswith(("jax.experimental.pallas", "paddle"))]
"""
    run_python(code, PADDLE_JAX_KERNELS="0")


@pytest.mark.slow
def test_sharded_batches(triton):
    code = """
import jax, numpy as np, pallas_kernels as pk

def loss(x, window):
    magnitudes = abs(pk.stft(x, 8, window=window))[:, None]
    return pk.avg_pool(pk.max_pool(magnitudes, 3, 2, 1), 2).sum()

gradient = jax.grad(loss, (0, 1))
mesh = jax.sharding.Mesh(jax.devices(), ("batch",))
x, window = np.random.default_rng(0).normal(size=(2, 24)).astype("float32"), np.arange(1, 9, dtype="float32")
sharded = jax.device_put(x, jax.NamedSharding(mesh, jax.P("batch")))
expected = jax.jit(gradient)(x, window)
with pk.interpret():
    automatic = jax.jit(gradient)(sharded, window)
    assert all("sharded" in choice.reason for choice in pk.last_choices().values())
    specs = (jax.P("batch"), jax.P())
    manual = jax.jit(jax.shard_map(gradient, mesh=mesh, in_specs=specs, out_specs=specs))(sharded, window)
    assert all(choice.used_kernel for choice in pk.last_choices().values()), pk.last_choices()
for actual, wanted in zip(automatic + manual, expected * 2):
    np.testing.assert_allclose(actual, wanted, atol=1e-3)
"""
    run_python(code, JAX_NUM_CPU_DEVICES="2", JAX_PLATFORMS="cpu", PADDLE_JAX_KERNELS="1")


def test_every_primitive_has_a_twin_with_the_declared_result_types():
    def everything(x):
        def loss(x):
            y, indices = pk.max_pool(abs(pk.stft(x, 8)), 3, 2, return_indices=True)
            return (pk.avg_pool(y, 2) ** 2).sum(), indices

        return jax.jvp(jax.grad(loss, has_aux=True), [x], [x])

    seen = set()
    for equation in jax.make_jaxpr(everything)(np.ones((2, 24), np.float32)).eqns:
        if equation.primitive in pk.TWINS:
            seen.add(equation.primitive)
            twin = pk.TWINS[equation.primitive]
            results = jax.eval_shape(
                lambda *a, t=twin, e=equation: t(*a, **e.params), *(v.aval for v in equation.invars)
            )
            declared = [(v.aval.shape, v.aval.dtype) for v in equation.outvars]
            assert [(r.shape, r.dtype) for r in jax.tree.leaves(results)] == declared
    assert seen == set(pk.TWINS)
