"""Steps that hold collectives or dist ops, on 2 ranks: they are compiled whole, and either rank may read alone."""

import datetime
import os
import sys
import time
import warnings

import numpy as np
import paddle
import paddle.distributed as dist
import pytest
from numpy.testing import assert_allclose
from paddle import nn
from paddle.distributed import Replicate, Shard, fleet
from paddle.distributed.fleet import meta_parallel

from paddle_jax import engine
from paddle_jax._core import access
from paddle_jax._core.base import blas, machine, meshes
from paddle_jax._core.runtime import collectives, scheduler
from paddle_jax.distributed import _prompter, _transport

RANK, STEPS = dist.get_rank(), 7
X, Y = np.random.default_rng(0).standard_normal((2, 8, 4), "float32")
OWN = slice(4 * RANK, 4 * RANK + 4)
collectives._PATIENCE, _prompter._IDLE_SECONDS = 0, 0.2
transfers, execute = [], _transport._execute
_transport._execute = lambda *args: transfers.append(args[0]) or execute(*args)


def work():
    return np.array([scheduler.stats.compiled_runs, scheduler.stats.interpreted, len(transfers)])


def mlp():
    paddle.seed(0)
    return nn.Sequential(nn.Linear(4, 6), nn.Tanh(), nn.Linear(6, 4))


def train(net, batch, wrap=lambda step: step, peek=lambda loss, when: None, share=1):
    """The weights at the end, and the programs, cold runs and lone transfers of the last step."""
    optimizer = paddle.optimizer.Momentum(0.1, parameters=net.parameters())

    @wrap
    def step(x, y):
        loss = nn.functional.mse_loss(net(x), y) * share
        peek(loss, 0)
        loss.backward()
        peek(loss, 1)
        optimizer.step()
        optimizer.clear_grad()
        return loss

    for _ in range(STEPS):
        before = work()
        step(*batch()).item()
    last = (work() - before).tolist()
    return [each.numpy() for each in net.parameters()], last


def rows(chosen):
    return lambda: (paddle.to_tensor(X[chosen]), paddle.to_tensor(Y[chosen]))


def close(found):
    for one, other in zip(found, EXPECTED, strict=True):
        assert_allclose(one, other, rtol=1e-4, atol=1e-6)


def reads_alone(loss, when):
    if when == RANK:
        assert loss.item() > 0


EXPECTED = train(mlp(), rows(slice(None)))[0]


def data_parallel():
    warnings.simplefilter("error", UserWarning)  # `to_static` does not fall back
    for wrap in (lambda step: step, paddle.jit.to_static):
        weights, last = train(paddle.DataParallel(mlp()), rows(OWN), wrap)
        close(weights)
        assert last == [1, 0, 0], last
        # Ranks whose steps differ run their own programs, and meet for the transfer.
        chosen, share = [(slice(2), 0.5), (slice(2, 8), 1.5)][RANK]
        close(train(paddle.DataParallel(mlp()), rows(chosen), wrap, share=share)[0])
    warnings.simplefilter("default", UserWarning)
    close(train(paddle.DataParallel(mlp()), rows(OWN), peek=reads_alone)[0])


def donation():
    """A step overwrites the weights, unless something else holds them."""
    net, held = paddle.DataParallel(mlp()), []

    def hold(loss, when):
        weight, is_last = net.parameters()[0], len(held) == 2 * STEPS - 1
        held.append(is_last and (access.wrap(access.value_of(weight)), weight.numpy()))

    copies, copied = [], meshes.copied
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(meshes, "copied", lambda array: copies.append(1) or copied(array))
        close(train(net, rows(OWN), peek=hold)[0])
    assert len(copies) == 1 and held[-1][0].tolist() == held[-1][1].tolist(), copies


def tensor_parallel():
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {"mp_degree": 2}
    fleet.init(is_collective=True, strategy=strategy)
    up = meta_parallel.ColumnParallelLinear(4, 6, has_bias=True, gather_output=False)
    net = nn.Sequential(up, nn.Tanh(), meta_parallel.RowParallelLinear(6, 4, input_is_parallel=True))
    axes = [1, 0, 0, None]

    def own(whole, axis):
        return whole if axis is None else np.split(whole, 2, axis)[RANK]

    for part, whole, axis in zip(net.parameters(), mlp().parameters(), axes):
        part.set_value(own(whole.numpy(), axis))
    weights, last = train(fleet.distributed_model(net), rows(slice(None)))
    for found, whole, axis in zip(weights, EXPECTED, axes):
        assert_allclose(found, own(whole, axis), rtol=1e-4, atol=1e-6)
    assert last == [1, 0, 0], last


def captured():
    def mixed(x):
        dist.all_reduce(total := x * 2)
        dist.all_gather(parts := [], x + 1)
        dist.reduce(first := x.clone(), 0)  # rank 1 has no use for this one
        dist.broadcast(count := x.sum().astype("int64"), 1)
        dist.reduce_scatter(share := paddle.zeros([2]), [x, x * 10])
        return paddle.concat([total, *parts, first, count.astype("float32")[None], share])

    static = paddle.jit.to_static(mixed, full_graph=True)
    for i in range(4):
        a, b = np.array([[i, 1], [2, -i]], "float32")
        expected = [*2 * (a + b), *a + 1, *b + 1, *[a + b, b][RANK], b.sum(), *(a + b) * 10**RANK]
        assert static(paddle.to_tensor([a, b][RANK])).tolist() == expected

    layer = nn.Linear(1, 1, nn.initializer.Constant(1.0), False)

    @paddle.jit.to_static
    def weighted(x):
        dist.all_reduce(x := x * 1)
        return layer(x).sum()

    with pytest.warns(UserWarning, match="result of a collective"):
        for _ in range(2):
            reads_alone(loss := weighted(paddle.full([1, 1], RANK + 1.0)), 0)
            loss.backward()
    assert layer.weight.grad.item() == 6


def wait_for_rank_0(name, read):
    if RANK == 0:
        read()
        open(name, "w").close()
    while not os.path.exists(name):
        time.sleep(0.01)


def idle_rank():
    dist.all_reduce(x := paddle.full([2], RANK + 1.0), sync_op=False)
    wait_for_rank_0("collective", x.numpy)
    dist.all_reduce(x)
    assert x.tolist() == [6, 6]
    dist.all_reduce(x, sync_op=False)
    if RANK == 0:  # a worker is forked with that pending, and computes
        rows = paddle.io.TensorDataset([paddle.ones([2, 1])])
        loader = paddle.io.DataLoader(rows, batch_size=2, num_workers=1, collate_fn=lambda b: b[0][0] * x)
        assert [each.tolist() for each in loader] == [[12, 12]]
    assert x.tolist() == [12, 12]


def failed_step():
    net = paddle.DataParallel(mlp())
    optimizer, before = paddle.optimizer.SGD(parameters=net.parameters()), net.parameters()[0].tolist()
    if RANK == 0:
        (loss := net(paddle.to_tensor(X)).sum()).backward()
        optimizer.step()
    with pytest.raises(RuntimeError, match=r"rank 0 calls all_reduce.*rank 1 calls barrier"):
        dist.barrier() if RANK else loss.item()
    assert net.parameters()[0].tolist() == before
    dist.all_reduce(x := paddle.ones([1]))
    assert x.item() == 2


def dist_tensors():
    mesh = dist.ProcessMesh([0, 1], dim_names=["dp"])

    def batch():
        return [dist.shard_tensor(each, mesh, [Shard(0)]) for each in (X, Y)]

    weights, last = train(dist.shard_layer(mlp(), mesh), batch)
    close(weights)
    assert last == [1, 0, 0], last
    with warnings.catch_warnings(action="error", category=UserWarning):  # `to_static` does not fall back
        weights, last = train(dist.shard_layer(mlp(), mesh), batch, paddle.jit.to_static)
    close(weights)
    assert last == [1, 0, 0], last
    close(train(dist.shard_layer(mlp(), mesh), batch, peek=reads_alone)[0])
    x = batch()[0]
    total = (x * x).sum()
    wait_for_rank_0("dist", total.item)
    assert_allclose((total + x.sum()).item(), (X * X + X).sum(), 1e-5)

    with pytest.raises(RuntimeError, match=r"out of step.*on rank 0 with"):
        (x.max() if RANK else x.sum()).item()
    with pytest.raises(RuntimeError, match=r"out of step.*differ in kind, shape or placements"):
        x[: 2 + RANK].sum().item()
    with pytest.raises(RuntimeError, match=r"out of step.*differ in kind, shape or placements"):
        dist.shard_tensor(X, mesh, [Shard(RANK)]).sum().item()
    with pytest.raises(RuntimeError, match=r"rank 0 calls a read of a float32\[8, 4\].*rank 1 calls barrier"):
        dist.barrier() if RANK else x.numpy()
    with pytest.raises(RuntimeError, match=r"rank 0 calls ops on dist tensors.*rank 1 calls barrier"):
        dist.barrier() if RANK else x.sum().item()
    assert_allclose(x.sum().item(), X.sum(), 1e-5)


def looked_up(net, batch, wrap=lambda step: step, spoiled_on=()):
    """Trains a table, with a bad index in one more step on some ranks. Returns it, and the last step's work."""
    optimizer, ids = paddle.optimizer.SGD(0.1, parameters=net.parameters()), np.arange(8) % 5

    @wrap
    def step(ids):
        (loss := net(ids + 1).square().mean()).backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss

    for count in range(STEPS):
        if count == 4 and RANK in spoiled_on:
            with pytest.raises(ValueError, match="must be in"):
                step(batch(ids + 1)).item()
            optimizer.clear_grad()
        before = work()
        step(batch(ids)).item()
    return net.parameters()[0].numpy(), (work() - before).tolist()


def table():
    paddle.seed(0)
    return nn.Embedding(6, 3)


def indices():
    """A check of indices does not cut the step, and a rank whose check fails passes nothing on."""
    expected = looked_up(table(), paddle.to_tensor)[0]
    with warnings.catch_warnings(action="error", category=UserWarning):
        net = paddle.DataParallel(table())
        found, last = looked_up(net, lambda ids: paddle.to_tensor(ids[OWN]), paddle.jit.to_static, [1])
    assert_allclose(found, expected, 1e-5)
    assert last == [1, 0, 0], last
    with engine.using_mode("compiled"):  # as on an accelerator, the indices are pending
        found, last = looked_up(
            paddle.DataParallel(table()), lambda ids: paddle.to_tensor(ids[OWN]), spoiled_on=[1]
        )
    assert_allclose(found, expected, 1e-5)
    assert last == [1, 0, 0], last


def dist_indices():
    """They are checked in a small program ahead of the step, which then overwrites the weights."""
    expected, mesh = looked_up(table(), paddle.to_tensor)[0], dist.ProcessMesh([0, 1])
    net = dist.shard_layer(table(), mesh)
    found, last = looked_up(net, lambda ids: dist.shard_tensor(ids, mesh, [Shard(0)]), spoiled_on=[0, 1])
    assert_allclose(found, expected, 1e-5)
    assert last == [2, 0, 0] and scheduler.jobs()[-1].executable.donated, last


def unseeded():
    mesh = dist.ProcessMesh([0, 1])
    paddle.seed(RANK)
    layer = dist.shard_layer(nn.Linear(8, 8), mesh)
    x = dist.shard_tensor(paddle.randn([8, 8]), mesh, [Replicate()])
    y = nn.functional.dropout(layer(x)) + paddle.randn([8, 8]) + RANK
    dist.all_gather_object(found := [], [each.tolist() for each in (layer.weight, x, y)])
    assert found[0] == found[1]
    assert dist.shard_tensor([RANK] * 2, mesh, [Shard(0)]).tolist() == [0, 1]


def timeout():
    """It ends the job."""
    if RANK == 0:
        with pytest.raises(RuntimeError, match="task's timeout"):
            dist.irecv(paddle.ones([1]), 1).wait(datetime.timedelta(seconds=0.1))
    wait_for_rank_0("timeout", int)


def timeout_of_a_collective():
    """It ends the job."""
    if RANK == 0:
        task = dist.all_reduce(paddle.ones([1]), sync_op=False)
        with pytest.raises(RuntimeError, match="task's timeout"):
            task.wait(0.1)
    wait_for_rank_0("timeout", int)


def cores():
    assert machine.cores() == min(len(os.sched_getaffinity(0)), max(1, os.cpu_count() // 2))
    assert blas.threads() <= machine.cores() and "PJRT_NPROC" not in os.environ


def early_end():
    """It ends the job."""
    x = dist.shard_tensor(X, dist.ProcessMesh([0, 1]), [Shard(0)])
    assert_allclose((total := x.sum()).item(), X.sum(), 1e-5)
    if RANK == 0:
        for read in (x.numpy, lambda: (x * 2).sum().item()):
            with pytest.raises(RuntimeError, match="rank 1 has ended"):
                read()
        assert_allclose(total.item(), X.sum(), 1e-5)


dist.init_parallel_env()
for name in sys.argv[1:]:
    globals()[name]()
    print("checked", name, flush=True)
