"""What is done to a training step to make it fast changes none of its numbers."""

import os
import platform
import sys

import numpy as np
import paddle
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.runtime import scheduler
from tests.processes import run_python

on_cpu = pytest.mark.skipif(paddle.get_device() != "cpu", reason="concerns XLA's CPU back end")


def few_channels():
    layers = nn.Conv2D(1, 3, 3, padding=1), nn.ReLU(), nn.MaxPool2D(2), nn.Conv2D(3, 5, 2), nn.MaxPool2D(2, 1)
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(20, 4)), (9, 1, 8, 8)


def large_weights():
    return nn.Sequential(nn.Linear(600, 256), nn.Tanh(), nn.Linear(256, 256), nn.Linear(256, 4)), (256, 600)


def train(make, mode, reads_first):
    """The losses, the weights and their moving averages after four steps."""
    paddle.seed(0)
    (net, shape), rng, losses = make(), np.random.default_rng(0), []
    optimizer = paddle.optimizer.Momentum(0.05, parameters=net.parameters(), weight_decay=0.01)
    averages = [each.detach().clone() for each in net.parameters()]
    with engine.using_mode(mode):
        for _ in range(4):
            loss = net(paddle.to_tensor(rng.standard_normal(shape, "float32"))).square().mean()
            if reads_first:
                loss.item()
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            averages = [0.5 * old + 0.5 * new.detach() for old, new in zip(averages, net.parameters())]
            losses.append(loss.item())
        return [losses, *(each.numpy() for each in (*net.parameters(), *averages))]


def cut_steps():
    return [job.executable for job in scheduler.jobs() if job.executable and job.executable.is_cut]


@pytest.mark.slow
@pytest.mark.parametrize("reads_first", [False, True])
@pytest.mark.parametrize("make", [few_channels, large_weights])
def test_a_step_in_two_programs(make, reads_first):
    scheduler.forget_all()
    for compiled, interpreted in zip(train(make, "compiled", reads_first), train(make, "host", reads_first)):
        np.testing.assert_allclose(compiled, interpreted, 1e-4, 1e-5)
    assert cut_steps()


@on_cpu
def test_an_update_copies_no_large_weight():
    scheduler.forget_all()
    net, shape = large_weights()
    optimizer = paddle.optimizer.SGD(parameters=net.parameters())
    with engine.using_mode("compiled"):
        net(paddle.ones(shape)).mean().backward()
        optimizer.step()
        optimizer.clear_grad()
    step = scheduler.jobs()[-1].executable
    assert step.donated and "f32[256,256]{1,0} copy(%arg" not in step.as_text()


@pytest.mark.slow
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
def test_settling_takes_the_holes_and_gives_them_back():
    program = """
from paddle_jax._core.base import allocator
allocator.tune()
glibc = allocator._glibc()
holes = [glibc.malloc(50_000) for _ in range(2000)][1000:-2:2]
for hole in holes:
    glibc.free(hole)
for change in (lambda: allocator.settle(0), allocator.unsettle):
    change()
    print(sum(holes[0] <= glibc.malloc(40_000) <= holes[-1] for _ in range(2000)))
"""
    while_settled, afterwards = map(int, run_python(program).stdout.split())
    assert while_settled == 0 and afterwards >= len(range(1000, 1998, 2)) // 2


@pytest.mark.slow
@on_cpu
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's scheduler")
@pytest.mark.parametrize("switch", ["1", "0"])
def test_only_xlas_workers_become_batch_threads(switch):
    if os.sched_getscheduler(0) != os.SCHED_OTHER:
        pytest.skip("the tests themselves run under another policy")
    program = """
import os, paddle
paddle.ones([2], requires_grad=True).exp().numpy()
threads = [int(each) for each in os.listdir("/proc/self/task")]
batch = [each for each in threads if os.sched_getscheduler(each) == os.SCHED_BATCH]
print(bool(batch), os.getpid() in batch)
"""
    printed = run_python(program, PADDLE_JAX_ENGINE="compiled", PADDLE_JAX_TUNE_THREADS=switch).stdout
    assert printed.split() == [str(switch == "1"), "False"]
