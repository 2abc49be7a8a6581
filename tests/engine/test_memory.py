"""Memory is measured in a process of its own, as growth after a warm-up."""

import sys
import textwrap

import pytest

from tests.processes import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PRELUDE = """
import os, numpy as np, paddle
from paddle import nn
from paddle_jax._core.runtime import policy

# So that the memory of a compile is taken in the warm-up, however busy the machine is.
policy.Candidate._would_pay = lambda job: job.runs >= policy.LOOP_RUNS

def resident():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

def growth(step, warm_up, count):
    for i in range(warm_up):
        step(i)
        paddle.engine.wait_for_compiler()
    start = peak = resident()
    for i in range(count):
        step(i)
        if i % 50 == 0:
            peak = max(peak, resident())
    print(peak - start)
"""


def megabytes_grown(program, **env):
    return float(run_python(PRELUDE + textwrap.dedent(program), **env).stdout.split()[0])


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "host", "compiled"])
def test_a_chain_of_100_000_ops(mode):
    program = """
    x = paddle.zeros([70_000], "float64")
    def step(i):
        global x
        x = x + 1
    growth(step, 3000, 100_000)
    assert x.min().item() == x.max().item() == 103_000
    """
    assert megabytes_grown(program, PADDLE_JAX_ENGINE=mode) < 40


@pytest.mark.slow
def test_backward_through_a_chain_of_100_000_ops_needs_no_recursion():
    program = """
    x = y = paddle.to_tensor(1.0, "float64", stop_gradient=False)
    start = resident()
    for _ in range(100_000):
        y = y * 1.00001
    y.backward()
    np.testing.assert_allclose([y.item(), x.grad.item()], 1.00001**100_000)
    print(resident() - start)
    """
    assert megabytes_grown(program, PADDLE_JAX_ENGINE="host") < 400


@pytest.mark.slow
@pytest.mark.parametrize("grad", [False, True], ids=["no_grad", "grad"])
def test_an_evaluation_loop_that_reads_nothing(grad):
    program = f"""
    paddle.set_grad_enabled({grad})
    net, total = nn.Sequential(nn.Linear(1024, 72), nn.ReLU()), paddle.zeros([])
    batch = np.ones((256, 1024), "float32")
    def step(i):
        global total
        total = total + net(paddle.to_tensor(batch)).mean().detach()
    growth(step, 500, 1500)
    np.testing.assert_allclose(total.item(), 2000 * net(paddle.to_tensor(batch)).mean().item(), rtol=1e-3)
    """
    assert megabytes_grown(program) < 150  # the batches add up to 1,500 MB


@pytest.mark.slow
def test_memory_is_flat_over_5000_training_steps():
    program = """
    net = nn.Sequential(nn.Linear(64, 64), nn.BatchNorm1D(64), nn.ReLU(), nn.Dropout(), nn.Linear(64, 4))
    schedule = paddle.optimizer.lr.CosineAnnealingDecay(0.01, 5000)
    optimizer = paddle.optimizer.Adam(schedule, parameters=net.parameters())
    def step(i):
        loss = nn.functional.cross_entropy(net(paddle.randn([32, 64])), paddle.randint(4, shape=[32]))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()
    growth(step, 300, 5000)
    """
    assert megabytes_grown(program) < 4
