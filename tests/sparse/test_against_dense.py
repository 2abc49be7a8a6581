"""What Paddle's CPU build lacks, against the dense functions."""

import copy
import pickle
import warnings

import numpy as np
import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paddle import sparse as S

from paddle_jax import engine
from tests.oracle import floats

F = S.nn.functional


@pytest.fixture(autouse=True)
def on_the_interpreter():
    with engine.using_mode("host"):
        yield


def trained(*shape, seed=0):
    return paddle.to_tensor(floats(*shape, dtype="float64", seed=seed), stop_gradient=False)


def kept(*shape, seed=0):
    return paddle.to_tensor(floats(*shape, seed=seed + 100) > 0.3).astype("float64")


def assert_same(got, want, inputs=()):
    got = got.to_dense() if got.is_sparse() else got
    assert got.shape == want.shape
    np.testing.assert_allclose(got.numpy(), want.numpy(), atol=1e-10)
    weights = trained(*want.shape, seed=9).detach()
    for x in inputs:
        mine, theirs = (paddle.grad((each * weights).sum(), x, retain_graph=True)[0] for each in (got, want))
        np.testing.assert_allclose(mine.numpy(), theirs.numpy(), atol=1e-10)


@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize("form", ["coo", "csr"])
def test_products(batch, form):
    def stored(x):
        return x.to_sparse_csr() if form == "csr" else x.to_sparse_coo(x.ndim)

    a, b, c = trained(*batch, 3, 4), trained(*batch, 4, 5), trained(*batch, 3, 5)
    x, y, z = (each * kept(*each.shape) for each in (a, b, c))
    assert_same(S.matmul(stored(x), b), x @ b, [a, b])
    assert_same(S.matmul(stored(x), stored(y)), x @ y, [a, b])
    assert_same(S.addmm(c, stored(x), b, 0.5, 2.0), 0.5 * c + 2 * x @ b, [a, c])
    assert_same(S.addmm(stored(z), stored(x), stored(y), 3.0, -1.0), 3 * z - x @ y)
    assert_same(S.subtract(stored(z), S.matmul(stored(x), stored(y))), z - x @ y, [b, c])
    assert_same(S.masked_matmul(a, b, stored(z)), (a @ b) * kept(*c.shape), [a, b])
    assert_same(S.mv(stored(x), b[..., 0]), (x @ b)[..., 0], [b])
    assert S.matmul(stored(x), stored(y)).is_sparse_csr() == (form == "csr")
    with pytest.raises(ValueError, match="cannot multiply"):
        S.matmul(stored(x), c)


def test_a_huge_matrix_is_never_made_dense():
    n = 10**6
    x = S.sparse_coo_tensor([[0, 5, n - 1], [5, n - 1, 0]], [2.0, 3.0, 4.0], [n, n])
    both = S.add(S.matmul(x, x.to_sparse_csr()), S.transpose(x, [1, 0]))
    assert S.sum(both).values().tolist() == [2 * 12 + 2 + 9] and F.softmax(x).values().tolist() == [1, 1, 1]
    assert S.mv(x, paddle.ones([n])).sum().item() == 9
    vast = S.sparse_coo_tensor([[7, 1, 7]] * 4, [1.0, 2.0, 3.0], [n] * 4)
    assert vast.coalesce().values().tolist() == [2, 4]


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), max_size=5), st.booleans(), st.integers(-2, 1))
def test_any_entries_in_any_order(entries, as_csr, axis):
    indices, values = np.array(entries, "int64").reshape(-1, 2).T, trained(len(entries))
    x = S.sparse_coo_tensor(indices, values, [3, 4], stop_gradient=False)
    array = np.zeros((3, 4))
    np.add.at(array, tuple(indices), values.numpy())
    x, dense = x.to_sparse_csr() if as_csr else x, paddle.to_tensor(array)
    assert_same(x, dense)
    assert_same(S.multiply(x, x), dense * dense)
    assert_same(S.matmul(x, S.transpose(x, [1, 0])), dense @ dense.T)
    assert_same(S.matmul(x, dense.T), dense @ dense.T)
    assert_same(S.sum(x, axis, keepdim=True), dense.sum(axis, keepdim=True))
    assert_same(S.sum(x, [0, 1], keepdim=True), dense.sum(keepdim=True))
    assert_same(S.reshape(input=S.slice(x, [1], [-3], [3]), shape=[2, 3]), dense[:, -3:3].reshape([2, 3]))


def test_attention_and_softmax():
    q, k, v = (trained(2, 2, 4, 3, seed=seed) for seed in range(3))
    pattern, padding, causal = kept(4, 4, 4), paddle.ones([2, 4], "float64"), paddle.ones([4, 4], "float64").tril()
    pattern[:, :, 0], padding[1, 2] = 1, 0
    allowed = pattern.reshape([2, 2, 4, 4]) * padding[:, None, None] * causal
    want = paddle.nn.functional.softmax(q @ k.mT / 3**0.5 + allowed.log()) @ v
    assert_same(F.attention(q, k, v, pattern.to_sparse_csr(), padding, causal), want, [q, k, v])
    assert not F.attention(q, k, v, pattern.to_sparse_csr(), padding * 0).numpy().any()


@pytest.mark.parametrize("padding", ["SAME", [1, 0, 0, 2]], ids=str)
def test_convolutions(padding):
    raw, weight, sites = trained(2, 5, 6, 2), trained(3, 2, 2, 4), kept(2, 5, 6, 1)
    x = raw * sites

    def dense(**options):
        return paddle.nn.functional.conv2d(x, weight.transpose([3, 2, 0, 1]), data_format="NHWC", **options)

    stored, volume = x.to_sparse_coo(3), x[:, None].to_sparse_coo(4)
    want = dense(stride=2, padding=padding)
    assert_same(F.conv2d(stored, weight, None, 2, padding), want, [raw, weight])
    want = dense(padding=[2, 2, 2, 0], dilation=2) * sites
    for function in (F.subm_conv2d, F.subm_conv2d_igemm):
        assert_same(function(stored, weight, dilation=2), want, [raw, weight])
    for function in (F.subm_conv3d, F.subm_conv3d_igemm):
        assert_same(function(volume, weight[None], dilation=2), want[:, None])
    assert_same(F.conv3d(volume, weight[None]), dense()[:, None])


def test_pooling_with_ceil_mode_and_no_sites():
    raw = trained(1, 3, 5, 4, 2)
    x = raw.abs() * kept(1, 3, 5, 4, 1)
    want = paddle.nn.functional.max_pool3d(x, 2, ceil_mode=True, data_format="NDHWC")
    assert_same(F.max_pool3d(x.to_sparse_coo(4), 2, ceil_mode=True), want, [raw])
    net = paddle.nn.Sequential(S.nn.SubmConv3D(2, 3, 3), S.nn.Conv3D(3, 3, 2), S.nn.MaxPool3D(2))
    empty = net(paddle.zeros(x.shape).to_sparse_coo(4))
    assert empty.nnz() == 0 and empty.to_dense().tolist() == np.zeros((1, 1, 2, 1, 3)).tolist()


@pytest.mark.slow
def test_a_network_trains_compiled_and_converts_its_norms():
    paddle.seed(0)
    net = paddle.nn.Sequential(S.nn.SubmConv3D(2, 4, 3), S.nn.BatchNorm(4), S.nn.ReLU(), S.nn.Conv3D(4, 1, 2))
    net = S.nn.SyncBatchNorm.convert_sync_batchnorm(net)
    assert type(net[1]) is S.nn.SyncBatchNorm
    assert type(S.nn.SyncBatchNorm.convert_sync_batchnorm(paddle.nn.BatchNorm2D(1))) is paddle.nn.SyncBatchNorm
    x = (trained(1, 4, 4, 4, 2) * kept(1, 4, 4, 4, 1)).detach().astype("float32").to_sparse_coo(4)
    optimizer, losses = paddle.optimizer.Adam(0.03, parameters=net.parameters()), []
    with engine.using_mode("compiled"):
        for _ in range(20):
            loss = (net(x).values() - 1).square().mean()
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            losses.append(loss.item())
    assert losses[-1] < losses[0] / 5


@pytest.mark.parametrize("center", [True, False])
def test_pca_lowrank(center):
    x = (trained(9, 5) * kept(9, 5)).detach()
    u, s, v = S.pca_lowrank(x.to_sparse_csr(), 5, center)
    assert_same(u * s @ v.T, x - x.mean(0) if center else x)


def test_gradients_have_the_pattern_of_their_tensor():
    x = S.sparse_csr_tensor([0, 1, 3], [1, 0, 2], [1.0, 2.0, 3.0], stop_gradient=False)
    y = S.square(x)
    y.retain_grads()
    y.register_hook(lambda gradient: S.multiply(gradient, 2))
    y.backward(paddle.to_tensor([[0, 1.0, 5], [0, 0, 3]]).to_sparse_csr())
    assert x.is_leaf and not y.is_leaf and x.grad.is_sparse_csr() and y.grad.nnz() == 3
    assert x.grad.to_dense().tolist() == [[0, 4, 0], [0, 0, 36]]
    x.clear_grad(False)
    assert x.grad is None and x.detach().stop_gradient and not x.stop_gradient


def test_boolean_values():
    flags = S.isnan(paddle.to_tensor([[0, np.nan], [2, 0]]).to_sparse_csr())
    assert flags.to_dense().tolist() == [[False, True], [False, False]] and flags.to_dense().dtype == paddle.bool
    assert S.sum(flags).values().tolist() == [1]


def test_copies_and_dense_functions(tmp_path):
    x = paddle.to_tensor([[0, 1.0], [2, 0]]).to_sparse_coo(2)
    assert isinstance(x, paddle.Tensor) and (x.size, len(x), x.dtype) == (4, 2, paddle.float32)
    for twin in (copy.deepcopy(x), pickle.loads(pickle.dumps(x)), x.clone(), x.cpu(), x.to("float64")):
        assert twin.is_sparse_coo() and twin.to_dense().tolist() == [[0, 1], [2, 0]]
    dense = [
        paddle.sin,
        lambda x: x + x,
        lambda x: x.numpy(),
        lambda x: x[0],
        lambda x: x.T,
        paddle.nn.Linear(2, 2),
    ]
    dense += [lambda x: x.reshape([4]), lambda x: paddle.concat([x, x]), paddle.to_tensor, lambda x: x.zero_()]
    for function in [*dense, paddle.autograd.backward, lambda x: paddle.save(x, str(tmp_path / "x"))]:
        with pytest.raises(NotImplementedError, match="to_dense"):
            function(S.sparse_coo_tensor(x.indices(), [1.0, 2.0], stop_gradient=False))


@pytest.mark.slow
def test_to_static():
    features = paddle.to_tensor(floats(2, 3))
    graphs = [paddle.to_tensor(each).to_sparse_csr() for each in ([[0, 1.0], [2, 0]], [[3.0, 0], [0, 4]])]
    layer = paddle.nn.Layer()
    spread = paddle.jit.to_static(
        lambda graph, x: S.matmul(F.softmax(graph), x) + S.matmul(layer.graph, x), full_graph=True
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error", paddle.jit.EagerFallbackWarning)
        for given_graph, layer.graph in ((graphs[0], graphs[0]), graphs, (graphs[1], graphs[1]), graphs):
            want = (given_graph.to_dense().sign() + layer.graph.to_dense()) @ features
            np.testing.assert_allclose(spread(given_graph, features).numpy(), want.numpy(), rtol=1e-6)
    scaled = paddle.jit.to_static(lambda graph, x: S.multiply(S.mask_as(x, graph), 2), full_graph=True)
    with pytest.warns(paddle.jit.EagerFallbackWarning, match="sparse"):
        for size in (1.0, 2.0):
            assert scaled(graphs[0], paddle.full([2, 2], size)).values().tolist() == [2 * size] * 2


def test_a_program_takes_any_number_of_entries():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program()):
            indices, values = paddle.static.data("i", [2, None], "int64"), paddle.static.data("v", [None])
            x = S.abs(S.sparse_coo_tensor(indices, values, [2, 2]))
            feed = {"i": np.array([[0, 1, 1], [1, 0, 1]]), "v": np.array([1, -2, 3], "float32")}
            results = paddle.static.Executor().run(feed=feed, fetch_list=[x.to_dense(), S.mv(x, paddle.ones([2]))])
    finally:
        paddle.disable_static()
    assert [each.tolist() for each in results] == [[[0, 1], [2, 3]], [1, 5]]
