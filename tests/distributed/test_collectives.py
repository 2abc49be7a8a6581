"""The collectives on real processes, and in a world of one. The checks are in scripts/collectives.py."""

import contextlib
import os
from pathlib import Path

import paddle
import paddle.distributed as dist
import pytest
from paddle.distributed import rpc
from paddle.distributed.communication import stream

from paddle_jax.distributed import _addresses
from tests.distributed import jobs
from tests.distributed.scripts import collectives

pytestmark = pytest.mark.slow

SCRIPT = Path(collectives.__file__)
CHECKS = ["reductions", "movements", "objects", "transfers", "dtypes", "shapes_and_views", "programs"]


def test_two_ranks_equal_numpy(tmp_path):
    done = jobs.launch(tmp_path, SCRIPT, arguments=CHECKS)
    assert done.logs == [done.stdout] * 2 and done.stdout.split()[1::2] == CHECKS


def test_sub_groups_of_four_ranks_on_two_hosts(tmp_path):
    (port,) = _addresses.free_ports(1)
    flags = ("--nnodes", 2, "--nproc_per_node", 2, "--master", f"127.0.0.1:{port}")
    with contextlib.ExitStack() as stack:
        hosts = [
            stack.enter_context(jobs.launcher(tmp_path, SCRIPT, *flags, "--rank", node, arguments=["sub_groups"]))
            for node in (1, 0)
        ]
        logs = [jobs.finish(each, tmp_path).logs for each in hosts][-1]
    assert logs == ["checked sub_groups\n"] * 4


@pytest.mark.parametrize("name", CHECKS)
def test_a_world_of_one(name):
    getattr(collectives, name)(None, [0])


def test_the_job_of_one_process():
    assert dist.is_available() and dist.init_parallel_env() is None and not dist.is_initialized()
    env = dist.ParallelEnv()
    assert (env.rank, env.local_rank, env.world_size, env.nranks, env.dev_id) == (0, 0, 1, 1, 0)
    assert dist.get_group().ranks == [0] and dist.get_backend() == "GLOO" and dist.ParallelMode.DATA_PARALLEL == 0
    group = dist.new_group()
    assert isinstance(group, dist.Group) and (group.rank, group.world_size) == (0, 1)
    dist.shutdown_process_group(group)
    dist.restart_process_group(group)
    dist.destroy_process_group(group)
    assert dist.get_group(group.id) is None
    with pytest.raises(AssertionError, match="no group"):
        dist.destroy_process_group(group)


def test_the_stream_forms_take_whole_tensors():
    x = paddle.arange(6.0).reshape([3, 2])
    for call in (stream.all_gather, stream.alltoall, stream.alltoall_single, stream.scatter):
        call(found := paddle.zeros([3, 2]), x)
        assert found.tolist() == x.tolist()
    stream.all_reduce(found), stream.reduce(found), stream.broadcast(found, 0), stream.gather(found, parts := [])
    stream.send(parts[0] + 1), stream.recv(found)
    assert found.tolist() == (x + 1).tolist()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: dist.all_reduce([1.0]), TypeError, "takes Tensors"),
        (lambda x: dist.all_reduce(x, 7), ValueError, "ReduceOp"),
        (lambda x: dist.all_reduce(x, group=0), TypeError, "must be a Group"),
        (lambda x: stream.all_reduce(x, sync_op=False, use_calc_stream=True), RuntimeError, "sync_op"),
        (lambda x: dist.broadcast(x, 1), ValueError, "not in the group"),
        (lambda x: dist.all_gather([x, x], x), ValueError, "hold 1 tensors"),
        (lambda x: dist.all_gather([x.astype("int32")], x), ValueError, "does not fit"),
        (lambda x: dist.gather(x), AssertionError, "gather_list"),
        (lambda x: dist.scatter(x), RuntimeError, "empty"),
        (lambda x: dist.reduce_scatter(x, [x, x]), ValueError, "each of the 1 ranks"),
        (lambda x: dist.alltoall([], x), RuntimeError, "both"),
        (lambda x: dist.alltoall_single(x, x, [1], [2]), ValueError, "cannot be cut"),
        (lambda x: dist.irecv(x), ValueError, "needs `src`"),
        (lambda x: dist.P2POp(dist.send, x, 0), RuntimeError, "isend"),
        (lambda x: dist.batch_isend_irecv([x]), RuntimeError, "P2POp"),
        (lambda x: dist.send_object_list([]), ValueError, "empty"),
        (lambda x: dist.recv_object_list([1], 0, src_in_group=0), ValueError, "not both"),
        (lambda x: dist.scatter_object_list([], [1, 2]), ValueError, "each of the 1 ranks"),
        (lambda x: dist.new_group([0, 1]), ValueError, "distinct ranks"),
        (lambda x: dist.new_group(backend="mpi"), ValueError, "mpi"),
        (lambda x: dist.gloo_init_parallel_env(2, 2, "127.0.0.1:1"), ValueError, "rank_id"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(paddle.ones([2]))


def test_parameter_servers_and_rpc_say_what_to_use():
    for absent in (
        *(dist.CountFilterEntry, dist.ProbabilityEntry, dist.ShowClickEntry, dist.create_nccl_config),
        *(dist.InMemoryDataset, dist.QueueDataset, dist.BoxPSDataset),
        *(rpc.init_rpc, rpc.rpc_sync, rpc.rpc_async, rpc.shutdown),
        *(rpc.get_worker_info, rpc.get_all_worker_infos, rpc.get_current_worker_info),
    ):
        with pytest.raises(NotImplementedError, match=f"{absent.__name__}` is not supported"):
            absent()


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_an_object_from_the_wire_runs_no_code(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="another rank sent"):
        dist.all_gather_object([], Trap(str(tmp_path / "made")))
    assert not (tmp_path / "made").exists()
    monkeypatch.setenv("PADDLE_JAX_ALLOW_PICKLE", "1")
    dist.all_gather_object([], Trap(str(tmp_path / "made")))
    assert (tmp_path / "made").exists()
