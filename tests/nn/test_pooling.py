import numpy as np
import pytest

from tests.oracle import floats

QUICK = ("host",)
SLIDING = {
    "plain": ((2,), {}),
    "overlapping": ((3, 2, 1), {"ceil_mode": True}),
    "per_axis": (([2, 3], [1, 2], [1, 0]), {}),
    "uneven": ((3, 2, [0, 1, 2, 1]), {}),
    "pairs_last": ((3, 2, [[0, 0], [1, 1], [0, 2], [0, 0]]), {"data_format": "NHWC"}),
    "same": ((4, 3, "same"), {}),
    "valid": ((3, 1, "VALID"), {}),
    "oversized": (([9, 2],), {}),
}


@pytest.mark.parametrize("case", SLIDING)
def test_sliding_2d(same_as_paddle, case):
    args, options = SLIDING[case]

    def program(paddle, x):
        nn = paddle.nn
        return (
            nn.MaxPool2D(*args, **options)(x),
            nn.AvgPool2D(*args, **options)(x),
            nn.AvgPool2D(*args, **options, exclusive=False)(x),
            nn.AvgPool2D(*args, **options, divisor_override=3)(x),
            nn.LPPool2D(2, *args, **options)(x),
        )

    same_as_paddle(program, floats(2, 5, 7, 6), modes=("compiled",) if case == "overlapping" else QUICK)


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_every_rank(same_as_paddle, rank):
    def program(paddle, x):
        def layer(kind, *args, **options):
            return getattr(paddle.nn, f"{kind}{rank}D")(*args, **options)

        pooled, mask = layer("MaxPool", 3, 2, 1, return_mask=True)(x)
        return (
            pooled,
            mask,
            layer("MaxUnPool", 3, 2, 1, output_size=list(x.shape))(pooled, mask),
            layer("AvgPool", 2, ceil_mode=True)(x),
            layer("AdaptiveAvgPool", [3, None, 7][:rank])(x),
            layer("AdaptiveMaxPool", 3, return_indices=True)(x),
            [repr(layer(kind, 2)) for kind in ("MaxPool", "AvgPool", "AdaptiveMaxPool", "MaxUnPool")],
        )

    same_as_paddle(program, floats(2, 2, *(7, 6, 5)[:rank]), modes=QUICK)


@pytest.mark.parametrize("kernel", [None, 2])
def test_fractional(same_as_paddle, kernel):
    def program(paddle, x):
        F = paddle.nn.functional
        flat = [F.fractional_max_pool2d(x[:, 0], [4, 7], kernel, u, return_mask=True) for u in (0.1, 0.55, 0.97)]
        return flat, paddle.nn.FractionalMaxPool3D([2, 5, 3], kernel, 0.3)(x)

    same_as_paddle(program, floats(1, 2, 4, 11, 17), modes=QUICK)


def test_powers_and_empty_batches(same_as_paddle):
    def program(paddle, x):
        F = paddle.nn.functional
        powers = [F.lp_pool1d(x, p, 3, 2, ceil_mode=True) for p in (1, 1.5, float("inf"))]
        return powers, F.max_pool1d(x[:0].detach(), 2), F.adaptive_avg_pool1d(x[:0].detach(), 2)

    same_as_paddle(program, floats(2, 2, 8, low=0.5, high=2), modes=QUICK)


BAD = {
    "zero_kernel": lambda F, x: F.max_pool2d(x, 0),
    "zero_stride": lambda F, x: F.avg_pool2d(x, 2, 0),
    "large_kernel": lambda F, x: F.max_pool2d(x, 9, 1),
    "rank": lambda F, x: F.avg_pool1d(x, 2),
    "integers": lambda F, x: F.max_pool2d(x.astype("int64"), 2),
    "padded_channels": lambda F, x: F.max_pool2d(x, 2, padding=[[0, 0], [1, 1], [0, 0], [0, 0]]),
    "valid_ceil": lambda F, x: F.max_pool2d(x, 2, padding="valid", ceil_mode=True),
    "mask_last": lambda F, x: F.max_pool2d(x, 1, return_mask=True, data_format="NHWC"),
    "unpool_index": lambda F, x: F.max_unpool2d(x, (x * 0 + 100).astype("int32"), 2).numpy(),
    "random_u": lambda F, x: F.fractional_max_pool2d(x, 2, random_u=1.5),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: BAD[case](paddle.nn.functional, x), floats(1, 2, 5, 5))


def test_a_window_of_zeros_has_no_gradient():
    import paddle

    x = paddle.to_tensor([[[0.0, 0, 3, 4]]], stop_gradient=False)
    paddle.nn.functional.lp_pool1d(x, 2, 2).backward()
    np.testing.assert_allclose(x.grad.numpy().ravel(), [0, 0, 0.6, 0.8], rtol=1e-6)
