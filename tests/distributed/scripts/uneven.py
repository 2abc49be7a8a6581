"""Checks of uneven and partial dist tensors in one process with 8 devices. `test_dist_tensors.py` runs them."""

import copy
import math

import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
import pytest
from numpy.testing import assert_array_equal
from paddle.distributed import Partial, ReduceType, Replicate, Shard
from paddle.distributed.auto_parallel import dtensor_from_local, dtensor_to_local

from paddle_jax import engine, interop
from tests.distributed.scripts.meshes import GRID, LINE, OTHER_PAIR, PAIR, bytes_per_device, close, last_step_text

DATA = np.random.default_rng(0).standard_normal((37, 11)).astype("float32")


def parts_seen(x):
    seen = []
    dist.local_map(lambda part: seen.append(part.numpy()) or part, [x.placements])(x)
    return seen


@pytest.mark.parametrize(
    "mesh, where, local",
    [
        (LINE, [Shard(0)], [5, 11]),
        (LINE, [Shard(1)], [37, 2]),  # the last two ranks hold nothing
        (GRID, [Shard(1), Shard(0)], [10, 6]),
        (GRID, [Replicate(), Shard(1)], [37, 3]),
    ],
)
def test_each_device_holds_its_part(mesh, where, local):
    x = dist.shard_tensor(DATA, mesh, where)
    for each, expected in [(x, DATA), (x * 2, DATA * 2), (copy.deepcopy(x), DATA)]:
        assert (each.shape, each.placements, each._local_shape) == ([37, 11], where, local)
        assert bytes_per_device([each]) == 4 * math.prod(local)
        assert_array_equal(each.numpy(), expected)
        assert_array_equal(each._local_value(), expected[: local[0], : local[1]])
    assert "all-" not in last_step_text() and "collective" not in last_step_text()
    assert_array_equal(interop.to_jax(x), DATA)


def test_the_last_parts_are_shorter():
    parts = parts_seen(dist.shard_tensor(DATA, LINE, [Shard(1)]))
    assert [each.shape[1] for each in parts] == [2, 2, 2, 2, 2, 1, 0, 0]
    assert_array_equal(np.concatenate(parts, 1), DATA)
    twice = dist.shard_tensor(DATA, GRID, [Shard(0), Shard(0)])
    assert [len(each) for each in parts_seen(twice)] == [5, 5, 5, 4, 5, 5, 5, 3]
    assert_array_equal(twice._local_value(), DATA[:5])


def test_the_padding_reaches_no_value_or_gradient():
    def compute(x):
        x.stop_gradient = False
        y = F.softmax(x, 0) + (-x.abs()).max(0) + x.prod(0).tanh() + 1 / x.square().mean(1, True)
        y = paddle.concat([y.flip(0).cumsum(0), x.abs().log()]).reshape([22, 37]) @ x
        (first,) = paddle.grad(y.tanh().mean() + x[3:, 1].sum(), x, create_graph=True)
        return y, x.abs().argmin(0), paddle.sort(x, 0), first, paddle.grad(first.square().sum(), x)[0]

    expected = [each.numpy() for each in compute(paddle.to_tensor(DATA, "float64"))]
    for actual, wanted in zip(compute(dist.shard_tensor(DATA, GRID, [Shard(1), Shard(0)], "float64")), expected):
        assert actual.is_dist()
        close(actual, wanted, 1e-9)


def test_resharding_at_random():
    random = np.random.default_rng(0)
    choices = [Replicate(), Shard(0), Shard(1), Partial()]
    for shape in [(5, 3), (1, 9), (0, 3), (6, 8)]:
        data = random.integers(2**40, size=shape)
        x = paddle.to_tensor(data)
        for is_pending in (False, True, False, False):
            mesh = [GRID, GRID, LINE, OTHER_PAIR][random.integers(4)]
            where = [choices[i] for i in random.integers(4, size=mesh.ndim)]
            x = dist.reshard(x + 0 if is_pending else x, mesh, where)
            assert_array_equal(x.numpy(), data)
            assert_array_equal(x._local_value(), data[tuple(map(slice, x._local_shape))])


def test_a_result_that_xla_splits_among_some_of_an_axis():
    x = dist.shard_tensor(DATA[:8], LINE, [Shard(0)])
    for y, expected in [(x[:6] * 2, DATA[:6] * 2), (x.reshape([2, 44]) * 2, DATA[:8].reshape(2, 44) * 2)]:
        assert_array_equal(y, expected)
        assert y.is_dist() and y.process_mesh == LINE
        assert_array_equal(y._local_value(), expected[tuple(map(slice, y._local_shape))])
        assert_array_equal(y + x[0, 0], expected + DATA[0, 0])


def test_a_result_that_only_has_the_length_of_an_uneven_axis():
    x, y = (
        dist.shard_tensor(DATA[:6], GRID, [Replicate(), Shard(0)]),
        dist.shard_tensor(DATA[:6], GRID, [Shard(0)]),
    )
    a, b, c = x + 1, y + 1, y.sum(0)[:6]
    assert (a._local_shape, b._local_shape, c._local_shape) == ([2, 11], [3, 11], [6])
    assert_array_equal(b._local_value(), DATA[:3] + 1)
    close(c._local_value(), DATA[:6].sum(0)[:6])
    close(a + b + c[:, None], 2 * DATA[:6] + 2 + DATA[:6].sum(0)[:6, None])


@pytest.mark.parametrize("wrap", [lambda net: net, paddle.jit.to_static], ids=["eager", "to_static"])
def test_training_and_resuming(tmp_path, wrap):
    def trained(mesh, steps, resumes=False):
        with paddle.utils.unique_name.guard():
            paddle.seed(0)
            net = paddle.nn.Sequential(paddle.nn.Linear(11, 13), paddle.nn.Tanh(), paddle.nn.Linear(13, 11))
            optimizer, x = paddle.optimizer.AdamW(0.01, parameters=net.parameters()), paddle.to_tensor(DATA)
            if mesh is not None:
                net, optimizer = dist.parallelize(net, optimizer, mesh, {"dp_config": {"sharding_level": 3}})
                x = dist.shard_tensor(x, mesh, [Shard(0)])
            state, model = {"net": net.state_dict(), "opt": optimizer.state_dict()}, wrap(net)
            if resumes:
                dist.load_state_dict(state, tmp_path)
            for _ in range(steps):
                before = engine.stats()
                F.mse_loss(model(x), x).backward()
                optimizer.step()
                optimizer.clear_grad()
        if mesh is not None:
            assert engine.stats().compiled_runs == before.compiled_runs + 1
            dist.save_state_dict(state, tmp_path)
        return net, optimizer

    expected = trained(None, 5)[0]
    trained(GRID, 2)
    net, optimizer = trained(LINE, 3, resumes=True)
    for actual, wanted in zip(net.parameters(), expected.parameters()):
        close(actual, wanted)
    moments = [each for name, each in optimizer.state_dict().items() if "moment" in name]
    assert bytes_per_device(net.parameters()) == bytes_per_device(moments) / 2 == 4 * (2 * 11 + 2) * 2
    close(dist.load_merged_state_dict(tmp_path, "net")["0.weight"], expected[0].weight)


def test_lazy_parameters_keep_their_plan():
    with paddle.LazyGuard():
        net = paddle.nn.Sequential(paddle.nn.Linear(3, 9, paddle.nn.initializer.Constant(2)))
    dist.parallelize(net, None, GRID, {"mp_config": {"parallelize_plan": {"0": dist.ColWiseParallel()}}})
    net[0].weight.initialize()
    assert (net[0].weight._local_value().tolist(), bytes_per_device([net[0].weight])) == ([[2] * 3] * 3, 36)


@pytest.mark.parametrize("kind, reduce", [(ReduceType.kRedSum, np.sum), (ReduceType.kRedMax, np.max)])
def test_a_partial_tensor_holds_one_term(tmp_path, kind, reduce):
    terms = np.random.default_rng(1).standard_normal((2, 37, 40)).astype("float32")
    source = dist.shard_tensor(terms, GRID, [Shard(0), Shard(1)], stop_gradient=False)
    x = dist.local_map(lambda part: part[0], [[Partial(kind), Shard(0)]])(source)
    assert (x.placements, x._local_shape, bytes_per_device([x])) == ([Partial(kind), Shard(0)], [10, 40], 1600)
    assert_array_equal(x._local_value(), terms[0, :10])
    assert_array_equal(dtensor_to_local(x), terms[0, :10])
    assert_array_equal(parts_seen(x)[-1], terms[1, 30:])
    assert_array_equal(dist.reshard(x, GRID, [Partial(kind), Shard(1)])._local_value(), terms[0, :, :10])

    whole = reduce(terms, 0)
    for where in ([Replicate(), Shard(0)], [Shard(1), Shard(0)]):
        for given in (x, x.detach()):
            moved = dist.reshard(given, GRID, where)
            assert_array_equal(moved._local_value(), whole[tuple(map(slice, moved._local_shape))])
    assert_array_equal(dist.reshard(x.detach(), OTHER_PAIR, [Shard(0)]), whole)
    x.square().sum().backward()
    close(source.grad, 2 * whole * (terms == whole if reduce is np.max else np.ones_like(terms)))
    assert bytes_per_device([x]) == 1600 and x._local_value().tolist() == terms[0, :10].tolist()

    dist.save_state_dict({"x": x}, tmp_path)
    target = dtensor_from_local(paddle.ones([37, 40]), PAIR, [Partial()])
    dist.load_state_dict({"x": target}, tmp_path)
    assert_array_equal(target, whole)


def test_a_write_to_a_partial_tensor_changes_its_whole_value():
    x = dtensor_from_local(paddle.ones([20, 20]), PAIR, [Partial()])
    twin = x.clone()
    x.add_(paddle.ones([20]))
    assert (x.placements, twin.placements) == ([Partial()], [Partial()])
    assert (x.mean().item(), twin.mean().item(), twin._local_value().mean().item()) == (3, 2, 1)
