import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from paddle_jax import engine
from tests.oracle import MODES, floats


def test_keeps_the_mean_and_masks_the_gradient(each_engine):
    paddle.seed(1)
    x = paddle.to_tensor(np.ones(10_000, "float32"), stop_gradient=False)
    y = paddle.nn.Dropout(0.2)(x)
    y.sum().backward()
    assert set(np.unique(y.numpy())) == {0, 1.25}
    assert y.numpy().mean() == pytest.approx(1, abs=0.02)
    np.testing.assert_array_equal(x.grad, y)


def test_a_seed_gives_one_mask_on_every_path():
    masks = []
    for mode in MODES:
        with engine.using_mode(mode):
            paddle.seed(3)
            masks.append([F.dropout(paddle.ones([64])).tolist() for _ in range(2)])
    assert masks[0] == masks[1] == masks[2]
    assert masks[0][0] != masks[0][1]


def test_outside_training_and_at_the_extremes():
    x = paddle.to_tensor(floats(20))
    assert F.dropout(x, training=False) is x and F.dropout(x, 0) is x
    assert not F.dropout(x, 1).numpy().any()
    np.testing.assert_allclose(F.dropout(x, 0.25, training=False, mode="downscale_in_infer"), 0.75 * x.numpy())
    assert set(F.dropout(paddle.ones([99]), paddle.to_tensor([0.5]), mode="downscale_in_infer").tolist()) == {0, 1}


@pytest.mark.parametrize(
    ("drop", "shared"),
    [
        (paddle.nn.Dropout2D(), (2, 3)),
        (paddle.nn.Dropout2D(data_format="NHWC"), (1, 2)),
        (paddle.nn.Dropout(axis=1), (0, 2, 3)),
        (paddle.nn.FeatureAlphaDropout(), (2, 3)),
    ],
)
def test_one_draw_covers_the_other_axes(drop, shared):
    paddle.seed(0)
    y = drop(paddle.ones([8, 8, 8, 8])).numpy()
    assert not np.ptp(y, shared).any()
    assert all(np.ptp(y, axis).any() for axis in range(4) if axis not in shared)


def test_alpha_dropout_keeps_the_mean_and_variance():
    paddle.seed(0)
    y = F.alpha_dropout(paddle.to_tensor(floats(40_000)), 0.3).numpy()
    assert (y.mean(), y.std()) == pytest.approx((0, 1), abs=0.03)


def test_in_place():
    x = paddle.ones([99])
    assert F.dropout(x, inplace=True) is x
    assert set(x.tolist()) == {0, 2}
