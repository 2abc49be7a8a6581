"""Every registered op runs in a DataLoader's worker, forward and backward, where there is no XLA.

The ops are called with plain arguments here. `same_as_paddle` holds the interpreter to the same in all its cases.
"""

import inspect
import itertools
import warnings

import jax.numpy as jnp
import numpy as np
import paddle
import pytest
import scipy.linalg

from paddle_jax import engine, interop
from paddle_jax._core.backends.host import rules
from paddle_jax._core.tensor import tensors_in
from paddle_jax.static import _catalog
from tests.oracle import floats

SHAPES = [(4, 4), (4,), (4, 4, 4), (4, 4, 4, 4), (4, 4, 4, 4, 4)]
INDICES = {"index", "indices", "label", "ids", "pivots", "segment_ids", "src_index", "dst_index", "parents"}
PLAIN = {
    "axis": 0, "dim": 0, "shape": [4, 4], "size": [4, 4], "dtype": "float32", "perm": [1, 0], "axes": [0],
    "starts": [0], "ends": [2], "strides": [1], "repeat_times": [2], "value": 1.0, "fill_value": 1.0, "source": 0,
    "destination": 1, "step": 1, "n_fft": 4, "equation": "ij", "pad": [1, 1], "start": 0, "dim0": 0, "dim1": 1,
}  # fmt: skip


def registered():
    for namespace in _catalog._NAMESPACES:
        _catalog._index(namespace)
    # An in-place op is derived from its namesake.
    return {
        name: function
        for function, name in _catalog._names.items()
        if _catalog._has_hook(function) and name[-1] != "_"
    }


def argument(parameter, shape, dtype):
    annotation = str(parameter.annotation)
    if "Array" not in annotation and "Tensor" not in annotation and parameter.name not in ("x", "y", "input"):
        return PLAIN.get(parameter.name, 2)
    if parameter.name in INDICES:
        return paddle.ones(shape if parameter.name == "indices" else shape[:1], "int64")
    shape = shape[:1] if parameter.name in ("tau", "vec") else shape
    array = floats(*shape, low=0.05, high=0.15) + (0.7 * np.eye(4) if len(shape) > 1 else 0)
    tensor = paddle.to_tensor(array + ("int" in dtype), dtype, stop_gradient=False)
    return [tensor, tensor] if "Sequence" in annotation else tensor


def refusals(function):
    """Compute `function` with the first plain arguments that suit it. If none do, these are its errors."""
    errors = []
    parameters = inspect.signature(function).parameters.values()
    required = [each for each in parameters if each.default is each.empty and each.kind < each.KEYWORD_ONLY]
    for dtype, shape in [*itertools.product(["float32"], SHAPES), ("int64", (4,)), ("complex64", (4, 4))]:
        try:
            results = list(tensors_in(function(*(argument(each, shape, dtype) for each in required))))
            tracked = [each for each in results if not each.stop_gradient and not each.is_leaf]
            if tracked:
                paddle.autograd.backward(tracked)
            engine.synchronize()
            return []
        except Exception as error:
            errors.append(repr(error))
    return errors


def in_a_worker(function):
    class Once(paddle.io.IterableDataset):
        def __iter__(self):
            yield function()

    (result,) = paddle.io.DataLoader(Once(), batch_size=None, num_workers=1, timeout=500)
    return result


@pytest.mark.slow
def test_the_registry():
    def walk():
        warnings.simplefilter("ignore")
        lacking, refuse = [], rules.through_jax
        rules.through_jax = lambda each: lacking.append(each.primitive.name) or refuse(each)
        return {name: refusals(function) for name, function in functions.items()}, lacking

    functions = registered()
    errors, lacking = in_a_worker(walk)
    unsuited = {name: found for name, found in errors.items() if found}
    assert not lacking and "forked" not in str(unsuited)
    assert len(functions) > 500 and len(unsuited) < len(functions) / 5, unsuited
    assert not [name for name in unsuited if name.startswith(("linalg.", "fft."))]


def test_whitening():
    points = np.random.RandomState(0).randn(20, 3).astype("float32")

    def whitened():
        x = paddle.to_tensor(points)
        return x @ paddle.linalg.inv(paddle.linalg.cholesky(x.t() @ x / 20)).t()

    factor = scipy.linalg.cholesky(points.T @ points / 20, lower=True)
    np.testing.assert_allclose(in_a_worker(whitened), points @ np.linalg.inv(factor).T, atol=1e-5)


@pytest.mark.slow
def test_a_jax_op():
    softened = interop.jax_op(lambda x: jnp.linalg.norm(jnp.linalg.inv(x)))
    x = paddle.to_tensor([[2.0, 0], [0, 4]])
    np.testing.assert_allclose([softened(x), in_a_worker(lambda: softened(x))], np.hypot(0.5, 0.25), rtol=1e-6)
