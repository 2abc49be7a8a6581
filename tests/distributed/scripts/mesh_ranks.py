"""Checks of dist tensors with one process for each of 2 ranks."""

import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
import pytest
from numpy.testing import assert_allclose
from paddle.distributed import Partial, ProcessMesh, Replicate, Shard

from paddle_jax._core import access
from paddle_jax._core.base import packing
from tests.distributed.scripts.models import Stack, batches, optimizer_for, train

rank, mesh = dist.get_rank(), ProcessMesh([0, 1], dim_names=["dp"])
data = np.arange(20, dtype="float32").reshape(4, 5)


def held_bytes(tensor):
    return packing.stored(access.value_of(tensor).get()).addressable_data(0).nbytes


x = dist.shard_tensor(data, mesh, [Shard(0)], stop_gradient=False)
assert x._local_value().tolist() == data[2 * rank : 2 * rank + 2].tolist()
assert dist.reshard(x, mesh, [Shard(1)])._local_shape == [4, 3 - rank]
total = (x * x).sum()
if rank == 0:  # one rank alone may read a replicated result
    assert total.item() == (data**2).sum()
total.backward()
assert_allclose(x.grad, 2 * data)

terms = dist.auto_parallel.dtensor_from_local(paddle.full([2], rank + 1.0), mesh, [Partial()])
assert (terms.tolist(), terms._local_value().tolist()) == ([3, 3], [rank + 1] * 2)
scale = dist.shard_tensor([2.0], mesh, [Replicate()], stop_gradient=False)
dist.local_map(lambda part, by: (part * by).sum(), [[Partial()]])(x, scale).backward()
assert scale.grad.item() == data.sum()

uneven, own = dist.shard_tensor(data, mesh, [Shard(1)], stop_gradient=False), np.split(data, [3], 1)[rank]
squares = dist.local_map(paddle.square, [[Shard(1)]])(uneven)
squares.sum().backward()
for found, part in [(uneven, own), (squares, own**2), (uneven.grad, 2 * own), (squares + 1, own**2 + 1)]:
    assert (found.shape, found._local_value().tolist(), held_bytes(found)) == ([4, 5], part.tolist(), 48)
assert squares.tolist() == (data**2).tolist()
with pytest.raises(ValueError, match=r"shapes \[\[1\], \[3\]\]"):
    dist.auto_parallel.dtensor_from_local(paddle.ones([1 + 2 * rank]), mesh, [Shard(0)])

term = paddle.full([301], rank + 1.0)
term.stop_gradient = False
large = dist.auto_parallel.dtensor_from_local(term, mesh, [Partial()])
scattered = dist.reshard(large, mesh, [Shard(0)])
scattered.square().sum().backward()
assert (held_bytes(large), held_bytes(scattered), large._local_value().tolist()) == (1204, 604, term.tolist())
assert (scattered._local_value().tolist(), term.grad.tolist()) == ([3] * (151 - rank), [6] * 301)
assert large.tolist() == [3] * 301
if rank == 1:  # a small one may be read alone
    assert terms.tolist() == [3, 3]

first, second = ProcessMesh([0]), ProcessMesh([1])
start = dist.shard_tensor(data, first, [Replicate()], stop_gradient=False)
end = dist.reshard(start * 2, second, [Replicate()]).square().sum()
end.backward()
assert_allclose(*((start.grad, 8 * data) if rank == 0 else (end, 4 * (data**2).sum())))
with pytest.raises(RuntimeError, match="outside this tensor's mesh"):
    (end if rank == 0 else start).numpy()

dense = Stack()
expected = train(dense, optimizer_for(dense), batches())
model = Stack()
model, optimizer = dist.parallelize(model, optimizer_for(model), mesh, {"dp_config": {"sharding_level": 3}})
step = dist.to_static(model, None, F.cross_entropy, optimizer)
paddle.seed(1)
losses = [step(*(dist.shard_tensor(each, mesh, [Shard(0)]) for each in batch)) for batch in batches()]
assert_allclose(losses, expected, 1e-4)

np.random.seed(rank)
plain = paddle.io.DataLoader(paddle.io.TensorDataset([paddle.arange(8)]), batch_size=4, shuffle=True)
assert sorted(i for (ids,) in dist.shard_dataloader(plain, mesh, shard_dims=0) for i in ids.tolist()) == [
    *range(8)
]

if rank == 0:
    with pytest.raises(ValueError, match="save_state_dict"):
        paddle.save(model.state_dict(), "alone.pdparams")
    paddle.save({"total": total}, "alone.pdparams")

state = {"w": dist.shard_tensor(data * 0, mesh, [Shard(1)])}
dist.load_state_dict(state, "from_one")
assert (state["w"]._local_value().tolist(), held_bytes(state["w"])) == ((-own).tolist(), 48)
state = {"w": dist.shard_tensor(data * 0, mesh, [Shard(0)])}
dist.load_state_dict(state, "from_one")
assert state["w"]._local_value().tolist() == (-data[2 * rank : 2 * rank + 2]).tolist()
state = {"columns": dist.shard_tensor(paddle.zeros([4, 6]), mesh, [Shard(0)])}
dist.load_state_dict(state, f"{__file__.rpartition('scripts')[0]}samples/paddle_3.3.1")
assert state["columns"]._local_value().flatten().tolist() == [-i for i in range(12 * rank, 12 * rank + 12)]
state = {
    "w": x,
    "uneven": uneven,
    "late": dist.reshard(x, second, [Replicate()]),
    "dense": paddle.ones([3]),
    f"own{rank}": paddle.to_tensor(rank),
}
dist.save_state_dict(state, "from_two", async_save=True)
assert dist.load_merged_state_dict("from_two")["own1"].item() == 1
