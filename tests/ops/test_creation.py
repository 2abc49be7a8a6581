import numpy as np
import pytest

from tests.oracle import floats

CREATED = {
    "constants": lambda p: [
        p.zeros([2, 0]),
        p.ones(2, 3),
        p.ones([], "int32"),
        p.zeros(p.to_tensor([1, 2]), p.bool),
        p.ones([p.to_tensor(2), 1], "float16"),
        p.empty([2, 1]).shape,
        p.ones([1], requires_grad=True).stop_gradient,
    ],
    "full": lambda p: [
        p.full([2], 1),
        p.full([1], True),
        p.full([1], 1j),
        p.full([1], -2.7, "int32"),
        p.full([1], "1.5"),
        p.full([2], p.to_tensor([3])),
        p.full([1], 0.1, "float64"),
        p.full([1], 2**40 + 1, "int64"),
        p.full([1], float("-inf"), "bfloat16"),
    ],
    "like": lambda p: [
        f(p.arange(2), *args, **options)
        for f, args in [
            (p.zeros_like, ()),
            (p.ones_like, ()),
            (p.full_like, (2.5,)),
            (p.Tensor.new_ones, (1, 2)),
            (p.Tensor.new_zeros, ([3],)),
            (p.Tensor.new_full, ([1], 4)),
        ]
        for options in ({}, {"dtype": "float64"})
    ],
    "arange": lambda p: [
        p.arange(3),
        p.arange(3.0),
        p.arange(3, 0),
        p.arange(5, -1, -2, "int32"),
        p.arange(1, 1.3, 0.1),
        p.arange(0, 0.07, 0.01),
        p.arange(p.to_tensor(3, "int32")),
        p.arange(0.5, 3.5, 1, "int64"),
        p.range(1, 3),
        p.arange(0, 1, 0.3, "float64"),
    ],
    "spaced": lambda p: [
        p.linspace(-1, end=1, steps=5),
        p.linspace(0.5, -10.7, 5, "int32"),
        p.linspace(2, 1, 1),
        p.linspace(0, 1, 0),
        p.linspace(p.to_tensor(0.5), 1, p.to_tensor(3, "int32")),
        p.logspace(0, 2, 4, 2.0),
    ],
    "from data": lambda p: [
        p.FloatTensor([1, 2]),
        p.LongTensor(2, 1).shape,
        p.IntTensor().shape,
        p.BoolTensor([0, 2]),
        p.as_tensor([1.5], "float64", requires_grad=True).stop_gradient,
        p.asarray(np.arange(2), dtype="int32"),
    ],
    "matrices": lambda p: [
        p.eye(n=2, m=1),
        p.eye(2, 3, "int64"),
        p.tril_indices(3, 4, 1),
        p.triu_indices(3, offset=-1, dtype="int32"),
        p.shape(p.eye(2, 3)),
        p.rank(p.eye(2)),
    ],
}


@pytest.mark.parametrize("case", CREATED)
def test_creation(same_as_paddle, case):
    same_as_paddle(CREATED[case], rtol=1e-6, atol=1e-7)


def test_the_default_dtype_is_followed(same_as_paddle):
    def program(paddle):
        paddle.set_default_dtype("float64")
        try:
            made = [paddle.ones([1]), paddle.full([1], 2), paddle.eye(1), paddle.linspace(0, 1, 2)]
            return [each.dtype for each in (*made, paddle.rand([1]), paddle.randn([1]), paddle.arange(2.0))]
        finally:
            paddle.set_default_dtype("float32")

    same_as_paddle(program, modes=["immediate"])


def test_fills_write_through_views_and_cut_the_gradient(same_as_paddle):
    def program(paddle, x):
        plain = x.detach().clone()
        plain[1].fill_(4)
        plain[:, 0].zero_()
        return plain, (x * 2).fill_(3.0) * x, (x * 2).fill_diagonal_(1.0, offset=1)

    same_as_paddle(program, floats(3, 3))


def test_fill_diagonal(same_as_paddle):
    cases = [([7, 2], 0, True), ([7, 2], 0, False), ([5, 2], 1, True), ([3, 3], -1, False), ([2, 2, 2], 0, False)]
    same_as_paddle(lambda p: [p.zeros(shape).fill_diagonal_(2.0, *rest) for shape, *rest in cases])


def test_diagonals(same_as_paddle):
    def program(p, x, v):
        return [
            p.tril(x),
            p.triu(x, 1),
            x.tril(-1),
            p.diag(v, 1, 5),
            p.diag(v, -1),
            p.diag(x[0], 2),
            p.diagflat(x[0], -1),
            p.diag_embed(x[0].detach(), 1, 2, 0),
            p.diagonal(x, -1, 2, 0),
            p.trace(x, 1, 1, 2),
            p.vander(v, 4),
            p.diagonal_scatter(x, x.detach()[:, :, 0], 1, 1, 2),
            p.block_diag([x[0], v]),
            (x * 1).triu_(),
        ]

    same_as_paddle(program, floats(2, 3, 4), floats(3))


REFUSED = {
    "negative size": lambda p: p.zeros([-1]),
    "unknown dtype": lambda p: p.ones([1], "float3"),
    "zero step": lambda p: p.arange(0, 3, 0),
    "negative count": lambda p: p.linspace(0, 1, -1),
    "negative eye": lambda p: p.eye(-1),
    "tril of a vector": lambda p: p.tril(p.ones([2])),
    "diag of a cube": lambda p: p.diag(p.ones([2, 2, 2])),
    "diagonal of a vector": lambda p: p.diagonal(p.ones([2])),
    "fill a leaf": lambda p: p.to_tensor(np.ones(2), stop_gradient=False).fill_(2),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input(same_as_paddle, case):
    same_as_paddle.raises(REFUSED[case])
