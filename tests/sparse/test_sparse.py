"""What Paddle's CPU build can do, against its results."""

import numpy as np
import pytest

from tests.oracle import floats, seeded

HOST = ("host",)
VALUES = floats(4, low=-0.9, high=0.9)
INDICES = [[0, 0, 2, 2], [1, 3, 0, 3]]


def parts(x):
    pattern = [x.indices()] if x.is_sparse_coo() else [x.crows(), x.cols()]
    return [list(x.shape), x.nnz(), *pattern, x.values()]


def coo(paddle, values, indices=INDICES):
    return paddle.sparse.sparse_coo_tensor(indices, values, [3, 4, *values.shape[1:]], stop_gradient=False)


def holed(*shape):
    """About a third of the positions, on all axes but the last, hold values."""
    return floats(*shape) * (floats(*shape[:-1], 1, seed=1) > 0.4)


def test_functions_of_values(same_as_paddle):
    def run(paddle, values):
        S, F, x = paddle.sparse, paddle.sparse.nn.functional, coo(paddle, values)
        functions = [S.sin, S.tan, S.asin, S.atan, S.sinh, S.tanh, S.asinh, S.atanh, S.square, S.log1p, S.expm1]
        functions += [S.abs, S.neg, S.deg2rad, S.rad2deg, F.relu, F.relu6, S.nn.ReLU(), S.nn.ReLU6()]
        results = [each(x) for each in functions]
        results += [S.sqrt(S.abs(x)), S.pow(x, 3), S.multiply(x, 2), S.divide(x, 4), F.leaky_relu(x, 0.2)]
        results += [S.nn.LeakyReLU(0.3)(x), S.isnan(S.sqrt(x.detach()))]
        return [each.values() for each in results]

    same_as_paddle(run, VALUES, modes=HOST)


def test_conversions(same_as_paddle):
    def run(paddle, dense):
        S, batch = paddle.sparse, dense.to_sparse_csr()
        repeated = S.sparse_coo_tensor(np.array([[2, 0, 2], [1, 1, 1]], "int32"), [[1, 2], [3, 4], [5, 6]])
        built = S.sparse_csr_tensor(batch.crows(), batch.cols(), batch.values(), dense.shape, "float64")
        made = [dense.to_sparse_coo(2), batch, batch.to_sparse_coo(3), S.coalesce(repeated), built]
        made += [S.mask_as(dense + 1, batch), S.cast(made[2], "int32", "float64")]
        made += [S.sparse_csr_tensor([0, 1, 2, 0, 0, 1], [3, 0, 1], [1.0, 2.0, 3.0])]
        facts = [[x.is_sparse(), x.is_sparse_csr(), x.sparse_dim(), x.dense_dim()] for x in [dense, *made]]
        flags = [repeated.is_coalesced(), made[3].is_coalesced(), S.is_same_shape(dense, batch)]
        return [[[parts(x), x.to_dense()] for x in made], facts, flags, repr(repeated), repr(made[-1])]

    same_as_paddle(run, holed(2, 4, 3), grad=False, modes=HOST)


def test_arithmetic(same_as_paddle):
    def run(paddle, left, right):
        S, x, y = paddle.sparse, coo(paddle, left), coo(paddle, right, [[0, 1, 2, 2], [1, 1, 2, 3]])
        # Paddle gives `y` a wrong gradient from a subtraction, where the patterns differ.
        return list(map(parts, (S.add(x, y), S.subtract(x, y.detach()), S.multiply(x, y), S.add(x, x))))

    same_as_paddle(run, VALUES, floats(4))


def test_csr_functions_and_division(same_as_paddle):
    def run(paddle, a, b):
        S, x, y = paddle.sparse, a.to_sparse_csr(), b.to_sparse_csr()
        made = [S.add(x, y), S.divide(x, y), S.transpose(x, [2, 0, 1]), S.reshape(x, [4, -1]), S.sum(x)]
        made += [S.slice(x, [1, -1], [1, -2], [9, 3]), S.nn.functional.softmax(x)]
        return list(map(parts, made))

    same_as_paddle(run, holed(2, 4, 3), holed(2, 4, 3)[::-1].copy(), grad=False, modes=HOST)


def test_shapes_sums_and_softmax(same_as_paddle):
    def run(paddle, values, rows):
        S, x, hybrid = paddle.sparse, coo(paddle, values), coo(paddle, rows)
        made = [S.transpose(x, [1, 0]), S.reshape(x, [2, -1, 3]), S.slice(x, [1], [1], [-1]), S.sum(x, 0)]
        made += [S.sum(x, -1, keepdim=True), S.sum(hybrid, 2), S.sum(hybrid, 0), S.sum(hybrid, keepdim=True)]
        made += [S.nn.Softmax(0)(x), *(S.nn.functional.softmax(hybrid, axis) for axis in (0, 1, -1))]
        return list(map(parts, made))

    same_as_paddle(run, VALUES, floats(4, 2), grad=False, modes=HOST)


NETWORKS = {
    "conv2d": lambda nn: nn.Conv2D(2, 3, [3, 2], stride=[2, 1], padding=1),
    "dilated": lambda nn: nn.Conv2D(2, 3, 2, dilation=2, bias_attr=False),
    "subm2d": lambda nn: nn.SubmConv2D(2, 3, 3, key="a"),
    "conv3d": lambda nn: nn.Conv3D(2, 3, 2, stride=2),
    "subm3d": lambda nn: nn.SubmConv3D(2, 3, [1, 3, 3]),
    "pool3d": lambda nn: nn.MaxPool3D([2, 3, 2], 2, [0, 1, 1]),
    "norm3d": lambda nn: nn.BatchNorm(2),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_layers(same_as_paddle, name):
    def run(paddle, dense):
        layer = seeded(NETWORKS[name](paddle.sparse.nn))
        result = layer(dense.to_sparse_coo(dense.ndim - 1))
        return parts(result), {key: [each.name, each.detach()] for key, each in layer.state_dict().items()}

    same_as_paddle(run, holed(2, 2, 4, 5, 2) if "3d" in name else holed(2, 4, 5, 2), modes=HOST, atol=1e-4)


MISTAKES = {
    "small shape": lambda S, x: S.sparse_coo_tensor([[0, 5]], [1.0, 2.0], [3]).to_dense().numpy(),
    "float indices": lambda S, x: S.sparse_coo_tensor([[0.0]], [1.0]),
    "few values": lambda S, x: S.sparse_coo_tensor([[0, 1]], [1.0]),
    "crows": lambda S, x: S.sparse_csr_tensor([0, 1, 3], [0, 1], [1.0, 2.0], [2, 2]),
    "sparse_dim": lambda S, x: x.to_sparse_coo(3),
    "vector as csr": lambda S, x: x[0].to_sparse_csr(),
    "dense input": lambda S, x: S.sin(x),
    "dense to_dense": lambda S, x: x.to_dense(),
    "crows of coo": lambda S, x: x.to_sparse_coo(2).crows(),
    "two formats": lambda S, x: S.add(x.to_sparse_coo(2), x.to_sparse_csr()),
    "reshape": lambda S, x: S.reshape(x.to_sparse_coo(2), [5]),
    "groups": lambda S, x: S.nn.Conv2D(2, 2, 1, groups=2),
    "format": lambda S, x: S.nn.SubmConv3D(2, 2, 1, data_format="NCDHW"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_bad_input(same_as_paddle, name):
    same_as_paddle.raises(lambda paddle, x: MISTAKES[name](paddle.sparse, x), floats(2, 3))
