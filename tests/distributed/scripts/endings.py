"""Seven ranks, started by hand. Five end, each in its own way; the last two must hear of it, and carry on."""

import atexit
import json
import os
import signal
import sys
import time

import paddle
import paddle.distributed as dist
import pytest

from paddle_jax.distributed import _addresses

SIZE, SURVIVORS = 7, [5, 6]
ENDINGS = ["was killed", "has ended", "has ended", "failed with KeyError", "was killed"]


def end(rank):
    atexit.register(os.write, 1, f"handlers of {rank}\n".encode())  # one write, as the ranks share the pipe
    if rank == 0:
        os.kill(os.getpid(), signal.SIGKILL)
    if rank == 2:
        sys.exit(3)
    if rank == 3:
        raise KeyError("the cause")
    if rank == 4:
        if not os.fork():  # a loader's worker, which outlives the rank
            while not os.path.exists("done"):
                time.sleep(0.1)
        os._exit(4)


def needs_in_vain(gone, group):
    x = paddle.ones([2])
    calls = [
        lambda: dist.barrier(group),
        lambda: dist.all_reduce(x, group=group),
        lambda: dist.broadcast(x, gone, group),
        lambda: dist.all_gather_object([], 1, group),
        lambda: dist.send(x, gone),
        lambda: dist.irecv(x, gone).wait(),
        lambda: dist.recv_object_list([None], gone),
    ]
    for call in calls:
        with pytest.raises(RuntimeError, match=f"rank {gone} {ENDINGS[gone]}"):
            call()


def fall_out_of_step(is_first, group):
    x, peer = paddle.ones([2]), SURVIVORS[is_first]
    pairs = [
        (lambda: dist.all_reduce(x, group=group), lambda: dist.barrier(group)),
        (lambda: dist.all_reduce(x, group=group), lambda: dist.all_reduce(x, dist.ReduceOp.MAX, group)),
        (lambda: dist.all_reduce(x, group=group), lambda: dist.all_reduce(paddle.ones([0]), group=group)),
        (lambda: dist.all_gather([], x, group), lambda: dist.all_gather([], paddle.ones([3]), group)),
        (lambda: dist.all_gather([], x, group), lambda: dist.all_gather([], x.astype("int32"), group)),
        (lambda: dist.broadcast(x, 5, group), lambda: dist.broadcast(x, 6, group)),
        (lambda: dist.recv(x, peer), lambda: dist.all_gather_object([], 1, group)),
    ]
    for pair in pairs:
        with pytest.raises(RuntimeError, match=r"out of step: rank 5 calls .*; rank 6 calls"):
            pair[is_first]()


def survive(rank, groups, pair):
    for gone, group in enumerate(groups):
        needs_in_vain(gone, group)
    if rank == 5:  # what it announces here must not confuse rank 6
        with pytest.raises(RuntimeError, match=r"rank 0 was killed.*rank 3 failed"):
            dist.barrier()
    fall_out_of_step(rank == 5, pair)
    total = paddle.arange(6).reshape([2, 3] if rank == 5 else [6]) * rank
    dist.all_reduce(total, group=pair)  # a new connection, which takes the coordinator
    assert total.flatten().tolist() == [0, 11, 22, 33, 44, 55]
    if rank == 5:
        dist.all_reduce(total)


def run(rank, port):
    dist.gloo_init_parallel_env(rank, SIZE, f"127.0.0.1:{port}")
    groups = [dist.new_group([gone, *SURVIVORS]) for gone in range(len(ENDINGS))]
    pair = dist.new_group(SURVIVORS)
    dist.barrier()
    survive(rank, groups, pair) if rank in SURVIVORS else end(rank)


def main():
    (port,), processes = _addresses.free_ports(1), []
    for rank in range(SIZE):
        processes.append(os.fork())
        if not processes[-1]:
            return run(rank, port)
    statuses = [os.waitstatus_to_exitcode(os.waitpid(each, 0)[1]) for each in processes]
    open("done", "w").close()
    print(json.dumps({"statuses": statuses, "port is taken": _addresses.is_taken("127.0.0.1", port)}))


main()
