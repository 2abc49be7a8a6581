"""Each collective against NumPy, on any number of ranks. Every rank can compute what the others hold."""

import sys

import numpy as np
import paddle
import paddle.distributed as dist
import pytest
from paddle.distributed import ReduceOp, stream

REDUCTIONS = {
    ReduceOp.SUM: np.sum,
    ReduceOp.MAX: np.max,
    ReduceOp.MIN: np.min,
    ReduceOp.PROD: np.prod,
    ReduceOp.AVG: np.mean,
}
RANK = dist.get_rank()


def held_by(rank, shape=(2, 3), dtype="float32"):
    return np.random.default_rng(rank).integers(1, 6, shape).astype(dtype)


def same(found, expected):
    found = np.stack([each.numpy() for each in found]) if isinstance(found, list) else found.numpy()
    assert found.shape == np.shape(expected), (found.shape, np.shape(expected))
    np.testing.assert_allclose(found, expected, rtol=1e-6)


def reductions(group, ranks):
    everyone = np.stack([held_by(each) for each in ranks])
    for op, reference in REDUCTIONS.items():
        x = paddle.to_tensor(held_by(RANK)) * 1
        assert dist.all_reduce(x, op, group, sync_op=False).wait()
        same(x, reference(everyone, 0))
    x = paddle.to_tensor(held_by(RANK))
    dist.reduce(x, ranks[-1], group=group)
    same(x, everyone.sum(0) if ranks[-1] == RANK else held_by(RANK))

    shape, own = (len(ranks), 2, 3), ranks.index(RANK)
    parts, everyone = paddle.to_tensor(held_by(RANK, shape)), np.stack([held_by(each, shape) for each in ranks])
    dist.reduce_scatter(x, list(parts), group=group)
    same(x, everyone.sum(0)[own])
    stream.reduce_scatter(x, parts.reshape([-1, 3]), ReduceOp.MAX, group)
    same(x, everyone.max(0)[own])


def movements(group, ranks):
    own, count = ranks.index(RANK), len(ranks)
    everyone = np.stack([held_by(each) for each in ranks])
    x, found = paddle.to_tensor(held_by(RANK)), []
    dist.all_gather(found, x, group)
    same(found, everyone)
    for given in ([paddle.zeros([2, 3]) for _ in ranks], [paddle.zeros([2, 3])] * count):
        dist.all_gather(given, x, group)
        same(given, everyone)
    stream.all_gather(joined := paddle.empty([2 * count, 3]), x, group, use_calc_stream=True)
    same(joined, np.concatenate(everyone))
    dist.gather(x, found := [], ranks[-1], group)
    same(found, everyone) if ranks[-1] == RANK else np.testing.assert_equal(found, [])
    dist.broadcast(x, ranks[-1], group)
    same(x, everyone[-1])

    shape = (count, 2, 3)
    parts, everyone = paddle.to_tensor(held_by(RANK, shape)), np.stack([held_by(each, shape) for each in ranks])
    dist.scatter(x, list(parts) if ranks[-1] == RANK else None, ranks[-1], group)
    same(x, everyone[-1, own])
    dist.alltoall(found := [], list(parts), group)
    same(found, everyone[:, own])
    dist.alltoall_single(whole := paddle.empty(shape), parts, group=group)
    same(whole, everyone[:, own])

    # Rank i sends i + 2j rows to rank j, so one run is empty.
    runs = [[held_by(10 * i + j, (i + 2 * j, 2)) for j in range(count)] for i in range(count)]
    mine = [each[own] for each in runs]
    outgoing, incoming = list(map(len, runs[own])), list(map(len, mine))
    whole = paddle.empty([sum(incoming), 2])
    dist.alltoall_single(whole, paddle.to_tensor(np.concatenate(runs[own])), outgoing, incoming, group)
    same(whole, np.concatenate(mine))
    dist.alltoall(found := [], list(map(paddle.to_tensor, runs[own])), group)
    for each, expected in zip(found, mine, strict=True):
        same(each, expected)
    dist.barrier(group)


def objects(group, ranks):
    found = ["kept"]
    dist.all_gather_object(found, {"rank": RANK, "text": "x" * 2000 * RANK}, group)
    assert found == ["kept", *({"rank": each, "text": "x" * 2000 * each} for each in ranks)]
    found = [RANK, paddle.to_tensor([RANK])] if ranks[-1] == RANK else [None, None]
    dist.broadcast_object_list(found, ranks[-1], group)
    assert [found[0], found[1].item()] == [ranks[-1]] * 2
    dist.scatter_object_list(found, [{each} for each in ranks] if ranks[0] == RANK else None, ranks[0], group)
    assert found == [{RANK}]


def transfers(group, ranks):
    own = ranks.index(RANK)
    after, before = ranks[(own + 1) % len(ranks)], ranks[own - 1]
    x, y, z = paddle.to_tensor(held_by(RANK)), paddle.zeros([2, 3]), paddle.zeros([2, 3])

    tasks = [dist.isend(x, after, group), dist.irecv(y, before, group)]
    x += 1  # too late for that message
    assert all(each.wait() and each.is_completed() for each in tasks)
    same(y, held_by(before))
    task = dist.irecv(y, before, group)
    dist.send(x, after, group)
    task.wait()
    same(y, held_by(before) + 1)
    operations = [
        (dist.irecv, y, after),
        (dist.irecv, z, after),
        (dist.isend, x * 2, before),
        (dist.isend, -x, before),
    ]
    dist.batch_isend_irecv([dist.P2POp(*each, group) for each in operations])
    same([y, z], [2 * held_by(after) + 2, -held_by(after) - 1])

    if ranks[0] == RANK:
        dist.send(paddle.to_tensor(2**40), ranks[-1], group)
        dist.send_object_list(["a", {1: 2}], group=group, dst_in_group=len(ranks) - 1)
        dist.isend(x, ranks[-1], group)
    if ranks[-1] == RANK:
        dist.recv_object_list(found := [None, None], ranks[0], group)
        dist.recv(number := paddle.to_tensor(0), ranks[0], group)
        assert (found, number.item()) == (["a", {1: 2}], 2**40)
        with pytest.raises(ValueError, match=r"float32\[2, 3\], which does not fit"):
            dist.recv(paddle.zeros([5]), ranks[0], group)
    dist.barrier(group)
    with pytest.raises(RuntimeError, match="wait"):
        dist.recv(y, after if len(ranks) <= 2 else RANK, group)


def dtypes(group, ranks):
    for dtype in (
        "int8",
        "uint8",
        "int16",
        "int32",
        "int64",
        "float16",
        "bfloat16",
        "float64",
        "complex64",
        "bool",
    ):
        big = {"int64": 2**40, "float64": 2**-40, "complex64": 1j}.get(dtype, 0)
        values = [np.array([each + 1 + big, each, 0]) for each in ranks]
        x = paddle.to_tensor(values[ranks.index(RANK)]).astype(dtype)
        total, last, found = x.clone(), x.clone(), []
        dist.all_reduce(total, group=group)
        dist.broadcast(last, ranks[-1], group)
        dist.all_gather(found, x, group)
        expected = paddle.to_tensor(np.stack([sum(values), values[-1], *values])).astype(dtype)
        assert paddle.stack([total, last, *found]).numpy().tobytes() == expected.numpy().tobytes(), dtype

    odd = np.array([-0.0, np.nan, 1e-42], "float32")
    dist.broadcast(x := paddle.to_tensor(odd if ranks[0] == RANK else np.ones_like(odd)), ranks[0], group)
    assert x.numpy().tobytes() == odd.tobytes()
    dist.all_reduce(x := paddle.to_tensor([ranks[0] == RANK, True]), ReduceOp.MIN, group)
    assert x.tolist() == [len(ranks) == 1, True]
    dist.all_reduce(x := paddle.full([3], 60000, "float16"), ReduceOp.AVG, group)
    assert x.tolist() == [60000] * 3


def shapes_and_views(group, ranks):
    dist.all_reduce(x := paddle.to_tensor(RANK + 1.0), group=group)
    dist.all_gather(found := [], x, group)
    same(found, [sum(ranks) + len(ranks)] * len(ranks))
    dist.all_reduce(x := paddle.zeros([0, 3]), group=group)
    dist.all_gather(found := [], x, group)
    assert [each.shape for each in found] == [[0, 3]] * len(ranks)

    x = paddle.ones([3, 2])
    dist.all_reduce(x[:, 1], group=group)
    same(x, [[1, len(ranks)]] * 3)
    weight = paddle.to_tensor([1.0, 2.0, 3.0], stop_gradient=False)
    dist.all_reduce(y := weight * 3, group=group)
    dist.wait(y)
    y.sum().backward()
    same([y, weight.grad], [np.array([3, 6, 9]) * len(ranks), [3, 3, 3]])


def programs(group, ranks):
    paddle.enable_static()
    with paddle.static.program_guard(program := paddle.static.Program()):
        x = paddle.static.data("x", [None, 3])
        dist.all_gather(everyone := [], x, group)
        dist.all_reduce(total := x * 1, group=group)
        dist.broadcast(last := x * 1, ranks[-1], group)
        with pytest.raises(NotImplementedError, match="Program"):
            dist.send(x, ranks[0], group)
    executor, expected = paddle.static.Executor(), [held_by(each) for each in ranks]
    found = executor.run(program, {"x": held_by(RANK)}, [*everyone, total, last])
    np.testing.assert_array_equal(found, [*expected, sum(expected), expected[-1]])
    executor.run(program, {"x": held_by(RANK)}, [total] if ranks[0] == RANK else [x])  # all take part regardless
    paddle.disable_static()


def sub_groups():
    outer, alone = dist.new_group([2, 0]), dist.new_group([1])
    assert (outer.ranks, outer.nranks, dist.get_group(alone.id)) == ([0, 2], 2, alone)
    assert (dist.get_rank(outer), dist.get_world_size(outer)) == [(0, 2), (-1, -1), (1, 2), (-1, -1)][RANK]
    if outer.is_member():
        assert (outer.get_global_rank(1), outer.get_group_rank(2)) == (2, 1)
        for check in (reductions, movements, objects, transfers):
            check(outer, [0, 2])
    else:
        with pytest.warns(UserWarning, match="not in the group"):
            assert dist.all_reduce(x := paddle.ones([1]), group=outer) is None
        assert x.item() == 1
    if RANK == 1:
        reductions(alone, [1])
    most = dist.new_group([1, 2, 3])
    if RANK:
        dist.all_reduce(x := paddle.to_tensor([RANK]), group=most)
        assert x.item() == 6
        transfers(most, [1, 2, 3])


if __name__ == "__main__":
    world = dist.init_parallel_env()
    for name in sys.argv[1:]:
        sub_groups() if name == "sub_groups" else globals()[name](None, world.ranks)
        print("checked", name)
