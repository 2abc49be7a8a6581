"""Why the kernels are not on Mosaic GPU. When a read that they need starts to lower, it is time to move them."""

import jax
import jax.numpy as jnp
import pytest
from jax.experimental import pallas as pl
from jax.experimental.pallas import mosaic_gpu as plgpu

from pallas_kernels._dispatch import abstract_h100


def lower(read, size=128):
    def body(x, y):
        y[...] = read(x)

    parameters = plgpu.CompilerParams(lowering_semantics=plgpu.LoweringSemantics.Lane)
    result = jax.ShapeDtypeStruct((size,), "float32")
    kernel = plgpu.kernel(body, out_type=result, grid=(1,), grid_names=("g",), compiler_params=parameters)
    with abstract_h100():
        return jax.jit(kernel).trace(jax.ShapeDtypeStruct((256,), "float32")).lower(lowering_platforms=("cuda",))


def indices():
    return plgpu.broadcasted_iota(jnp.int32, (128,), 0, layout=plgpu.Layout.WG_STRIDED((128,), 1))


def test_a_run_of_128_lowers():
    assert "mosaic_gpu" in lower(lambda x: x[pl.ds(1, 128)]).as_text()


@pytest.mark.parametrize(
    ("read", "size", "refusal"),
    [
        (lambda x: x[pl.ds(0, 128, 2)], 128, "Strided slices"),
        (lambda x: x[indices() * 2], 128, "int_indexer_shape"),
        (lambda x: x[...].reshape(128, 2).max(1), 128, "No support for axes"),
        (lambda x: x[pl.ds(0, 56)], 56, "multiple of 128"),
    ],
    ids=["stride", "gather", "reshape", "short row"],
)
def test_what_windows_need_is_refused(read, size, refusal):
    with pytest.raises((NotImplementedError, ValueError), match=refusal):
        lower(read, size)
