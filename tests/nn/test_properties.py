"""Seeded random cases against NumPy and SciPy, through the NumPy forms and the traced ones."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from paddle_jax import engine
from tests.oracle import floats, ints

quick = settings(derandomize=True, max_examples=15, deadline=None)
modes = st.sampled_from(["immediate", "host"])
shapes = st.lists(st.integers(1, 4), min_size=1, max_size=4)


@quick
@given(modes, shapes, st.data())
def test_cross_entropy_on_any_axis(mode, shape, data):
    axis = data.draw(st.integers(-len(shape), len(shape) - 1))
    x = 30 * floats(*shape, dtype="float64")
    label = ints(*np.delete(shape, axis).tolist(), high=shape[axis])
    expected = -np.take_along_axis(special.log_softmax(x, axis), np.expand_dims(label, axis), axis).squeeze(axis)
    with engine.using_mode(mode):
        loss = F.cross_entropy(paddle.to_tensor(x), paddle.to_tensor(label), reduction="none", axis=axis)
        np.testing.assert_allclose(loss, expected, atol=1e-12)


@quick
@given(
    st.integers(1, 3), st.integers(1, 3), st.integers(1, 2), st.lists(st.integers(0, 2), min_size=4, max_size=4)
)
def test_fold_is_the_adjoint_of_unfold(kernel, stride, dilation, paddings):
    x, window = floats(1, 2, 5, 6, dtype="float64"), (kernel, stride, paddings, dilation)
    with engine.using_mode("host"):
        columns = F.unfold(paddle.to_tensor(x), *window).numpy()
        y = floats(*columns.shape, dtype="float64")
        assert (x * F.fold(paddle.to_tensor(y), [5, 6], *window).numpy()).sum() == pytest.approx(
            (columns * y).sum()
        )


@quick
@given(modes, st.integers(2, 9), st.integers(2, 9))
def test_linear_interpolation_with_aligned_corners(mode, size, wanted):
    x = floats(size, dtype="float64")
    with engine.using_mode(mode):
        resized = F.interpolate(paddle.to_tensor(x[None, None]), [wanted], mode="linear", align_corners=True)
        np.testing.assert_allclose(resized[0, 0], np.interp(np.linspace(0, size - 1, wanted), range(size), x))


@quick
@given(st.integers(2, 5), st.integers(2, 5), st.booleans())
def test_the_identity_grid_reads_the_image_back(height, width, align_corners):
    x = paddle.to_tensor(floats(1, 2, height, width))
    with engine.using_mode("host"):
        grid = F.affine_grid(paddle.eye(2, 3)[None], x.shape, align_corners)
        np.testing.assert_allclose(F.grid_sample(x, grid, align_corners=align_corners), x, atol=1e-5)
