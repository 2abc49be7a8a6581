import numpy as np
import pytest

from tests.oracle import floats, ints

QUICK = ("immediate", "host")
TIED = np.array([[3, 1, 3, 2], [1, 1, 2, 2]], "float32")
GAPS = np.array([[1, np.nan, 4, 2], [5, 7, 6, 9]], "float32")


@pytest.mark.parametrize(("axis", "keepdim"), [(None, False), (-2, True), ([0, 2], False), ([], True)], ids=str)
def test_axes(same_as_paddle, axis, keepdim):
    def program(paddle, x):
        names = ["sum", "mean", "max", "amin", "prod", "logsumexp", "var", "std", "count_nonzero"]
        logical = [test(x > 0, axis, keepdim) for test in (paddle.all, paddle.any)]
        return [getattr(paddle, name)(x, axis=axis, keepdim=keepdim) for name in names], logical

    same_as_paddle(program, floats(2, 3, 2))


def test_zero_dimensional_and_empty(same_as_paddle):
    def program(paddle, x, empty):
        scalar = [x.sum(0), x.mean(-1), x.max(), x.prod(), x.logsumexp(), x.cumsum(), x.cumsum(0), x.median()]
        return scalar, empty.sum(), empty.sum(0), empty.mean(), empty.max(1), empty.logsumexp(), empty.var()

    same_as_paddle(program, floats(), floats(0, 2), grad=False, modes=QUICK)


def test_dtypes(same_as_paddle):
    def program(paddle, x):
        sums = [x.sum(), (x > 0).sum(), x.sum(dtype="float64"), x.sum(0, True), x.sum(0, True, "float32")]
        return sums, x.mean(), x.mean(dtype="float32"), x.prod(), x.cumsum(), x.cumprod(0), x.median()

    same_as_paddle(program, np.array([7, -9, -3, 1], "int32"))


def test_axis_as_tensor_or_alias(same_as_paddle):
    def program(paddle, x):
        one = paddle.to_tensor([1])
        return x.sum(one), x.cumsum(one), x.argmax(one), paddle.mean(input=x, dim=1), x.median(dim=1)

    same_as_paddle(program, floats(2, 4), modes=QUICK)


def test_ties_share_the_gradient(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.max(), x.min(1), x.amax(0), x.median(), x.cummax(1), x.cummin()], TIED)


def test_nan(same_as_paddle):
    def program(paddle, x):
        spreading = [x.max(1), x.min(1), x.median(1), x.median(1, mode="min"), x.quantile(0.3, 1), x.cummax(1)]
        return spreading, x.nansum(1), x.nanmean(1), x.nanmedian(1), x.nanmedian(), x.nanquantile([0.2, 1], 1)

    same_as_paddle(program, GAPS, grad=False)


def test_nan_gets_no_gradient(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.nansum(), x.nanmean(1), x.nanmedian(1)], GAPS, modes=QUICK)


def test_cumulative(same_as_paddle):
    def program(paddle, x):
        ends = paddle.diff(x, 2, 0, x[:1] * 2, x)
        areas = [
            x.trapezoid(),
            x.trapezoid(dx=0.5, axis=0),
            x.trapezoid(x[0]),
            x.cumulative_trapezoid(x * x, axis=0),
        ]
        return x.cumsum(), x.cumsum(0), x.cumprod(-1), x.logcumsumexp(1), x.diff(), ends, areas

    same_as_paddle(program, floats(2, 3))


def test_cumsum_in_place_flattens_and_keeps_the_dtype(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.clone().cumsum_(), x.cumprod_(0)], ints(2, 2, dtype="int32"), modes=QUICK)


def test_variance_corrections(same_as_paddle):
    same_as_paddle(
        lambda paddle, x: [x.var(1, False), x.var(correction=2), x.std(0, False)], floats(3, 3), modes=QUICK
    )


def test_reduce_as(same_as_paddle):
    def program(paddle, x):
        return x.reduce_as(x[0].detach()), x.reduce_as(x[:, :1].detach())

    same_as_paddle(program, TIED, modes=QUICK)


def test_median(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.median(0), x.median(1, True), x.median(1, mode="min")], floats(3, 4))


@pytest.mark.parametrize("interpolation", ["linear", "lower", "higher", "midpoint", "nearest"])
def test_quantile(same_as_paddle, interpolation):
    def program(paddle, x):
        return x.quantile([0, 0.3, 0.9], 1, True, interpolation), x.quantile(0.4, [0, 1], False, interpolation)

    same_as_paddle(program, floats(2, 6), modes=("compiled",) if interpolation == "linear" else ("host",))


def test_histograms(same_as_paddle):
    def program(paddle, x, labels):
        counts = [
            x.histogram(4),
            x.histogram(3, -1, 1, density=True),
            x.histogram(2, weight=x),
            (x * 0).histogram(4),
        ]
        points = [x.histogramdd(2), x.histogramdd([2, 3], [-1.0, 1.0, -2.0, 2.0], True, x[:, 0].abs())]
        return counts, points, x.histogram_bin_edges(3), labels.bincount(), labels.bincount(x[:, 0], 12)

    same_as_paddle(program, floats(8, 2), ints(8), grad=False)


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda paddle, x: x.sum(2), id="axis"),
        pytest.param(lambda paddle, x: x.sum([0, -2]), id="axis twice"),
        pytest.param(lambda paddle, x: x[:0].max(), id="empty"),
        pytest.param(lambda paddle, x: x.cumsum(3), id="cumsum"),
        pytest.param(lambda paddle, x: x.diff(0), id="diff"),
        pytest.param(lambda paddle, x: x.trapezoid(x, 1.0), id="trapezoid"),
        pytest.param(lambda paddle, x: x.var(unbiased=False, correction=2), id="var"),
        pytest.param(lambda paddle, x: x.median(mode="max"), id="median"),
        pytest.param(lambda paddle, x: x.quantile(1.5), id="quantile"),
        pytest.param(lambda paddle, x: x.histogram(2, 3, 1), id="histogram"),
        pytest.param(lambda paddle, x: (x / 0).histogram(2).numpy(), id="infinite histogram"),
        pytest.param(lambda paddle, x: paddle.bincount(paddle.to_tensor([-1])), id="bincount"),
    ],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(call, floats(2, 3))
