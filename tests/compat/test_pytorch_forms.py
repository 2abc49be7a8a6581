"""`paddle.compat`, `paddle.functional` and `paddle.special`."""

import builtins

import numpy as np
import paddle
import pytest

from tests.oracle import floats, ints, seeded

QUICK = ("immediate", "host")


def test_extremes(same_as_paddle):
    def run(paddle, x, y):
        both = (paddle.compat.max, paddle.compat.min)
        return [[f(x), f(x, 1), f(x, dim=-2, keepdim=True), f(x, y), f(x, other=y), f(x.sum(), 0)] for f in both]

    same_as_paddle(run, floats(3, 4), floats(3, 4, seed=1), modes=QUICK)


def test_order_statistics(same_as_paddle):
    def run(paddle, x, holed):
        c = paddle.compat
        medians = [c.median(x), c.median(x, 1).indices, c.nanmedian(holed), c.nanmedian(holed, 1, True)]
        return medians, c.sort(x), c.sort(x, 0, True).values

    holed = np.array([[np.nan] * 3, [1, np.nan, 3]], "float32")
    same_as_paddle(run, floats(3, 4), holed, grad=False, modes=QUICK)


def test_splitting_and_determinants(same_as_paddle):
    def run(paddle, x):
        split = paddle.functional.split
        return split(x, 2, -1), split(x, 9), split(x, [1, 4], 2), paddle.compat.slogdet(x)

    same_as_paddle(run, floats(2, 5, 5), modes=QUICK)


def test_unique_and_equal():
    x = paddle.to_tensor([3, 1, 3])
    assert [each.tolist() for each in paddle.compat.unique(x, True, True, True)] == [[1, 3], [1, 0, 1], [1, 2]]
    assert paddle.compat.equal(x, x.astype("float32")) is True
    assert paddle.compat.equal(x, x + 0.5) is paddle.compat.equal(x, x[:2]) is False


def test_out_takes_a_pair():
    out = (paddle.empty([0]), paddle.empty([0], "int64"))
    paddle.compat.max(paddle.to_tensor([[1.0, 5.0], [7.0, 2.0]]), 1, out=out)
    assert [each.tolist() for each in out] == [[5, 7], [1, 0]]


BAD = {
    "axis": lambda c, x: c.max(x, axis=0),
    "keepdim alone": lambda c, x: c.min(x, keepdim=True),
    "two dims": lambda c, x: c.min(x, [0, 1]),
    "one out": lambda c, x: c.sort(x, out=x),
    "size 0": lambda c, x: c.split(x, 0),
    "negative size": lambda c, x: c.split(x, [1, -1]),
    "reflect all": lambda c, x: c.nn.functional.pad(x, [1, 1, 1, 1], "reflect"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: BAD[case](paddle.compat, x), floats(2, 3))


def test_seed_tells_what_it_chose():
    chosen = paddle.compat.seed()
    first = paddle.rand([3]).tolist()
    paddle.seed(chosen)
    assert paddle.rand([3]).tolist() == first and paddle.compat.seed() != chosen


def test_functions_of_layers(same_as_paddle):
    def run(paddle, x, w):
        F = paddle.compat.nn.functional
        pads = [F.pad(x, [1, 2], value=3.0), F.pad(x, [1, 0] * 4), F.pad(x[0], [1, 2, 0, 1], "reflect")]
        attended = F.scaled_dot_product_attention(x, x * 2, x + 1, is_causal=True)
        specials = [paddle.special.softmax(x), paddle.special.expm1(w), paddle.special.logsumexp(w, 0)]
        return pads, F.linear(x, w, w[:, 0]), F.unfold(x, 2, 1, 1, [1, 2]), F.softmax(w), attended, specials

    same_as_paddle(run, floats(2, 2, 3, 4), floats(5, 4), modes=QUICK)


def test_simple_layers(same_as_paddle):
    def run(paddle, x):
        nn = paddle.compat.nn
        pooled = [nn.AvgPool1D(3, 2, 1)(x[0]), nn.AvgPool2D(2, 1, 1, count_include_pad=False)(x)]
        pooled += [nn.AvgPool3D(2, padding=1)(x[None]), nn.AvgPool2d(2, divisor_override=3)(x)]
        pooled += [nn.AvgPool1d(2)(x[0]), nn.AvgPool3d(2)(x[None])]
        return pooled, seeded(nn.Linear(4, 3))(x), nn.Softmax()(x), nn.Unfold(2)(x)

    same_as_paddle(run, floats(2, 2, 4, 4), modes=("host",))


@pytest.mark.parametrize(
    "options",
    [{}, {"add_bias_kv": True, "add_zero_attn": True, "batch_first": True}, {"kdim": 5, "vdim": 5}],
    ids=["plain", "extra keys", "apart"],
)
def test_multihead_attention(same_as_paddle, options):
    def run(paddle, q, k, mask, padding):
        layer = seeded(paddle.compat.nn.MultiheadAttention(4, 2, **options))
        masked = layer(q, k, k, padding, attn_mask=mask, average_attn_weights=False)
        causal = layer(q, k, k, need_weights=False, is_causal=True)
        return sorted(layer.state_dict()), masked, causal, layer(q[0], k[0], k[0])

    keys = floats(3, 3, options.get("kdim", 4), seed=1)
    same_as_paddle(run, floats(3, 3, 4), keys, floats(6, 3, 3), np.eye(3, dtype=bool), modes=("host",))


def test_torch_imports_give_paddle_within_their_scope():
    def imported(statement, module):
        names = {"__name__": module}
        exec(statement, names)
        return names

    plain = builtins.__import__
    with paddle.use_compat_guard(scope="ported"):
        names = imported("import torch.nn.functional as F, torch\nfrom torch import nn", "ported.model")
        with pytest.raises(ImportError):
            imported("import torch.no_such_module", "ported")
    assert names["F"].pad is paddle.compat.nn.functional.pad and names["nn"].ReLU is paddle.nn.ReLU
    assert names["torch"].max(names["torch"].tensor(ints(3)), 0).values == ints(3).max()
    paddle.enable_compat()
    try:
        assert imported("from torch import sort", "anything")["sort"] is paddle.compat.sort
    finally:
        paddle.disable_compat()
    assert builtins.__import__ is plain
