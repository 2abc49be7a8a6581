"""Faults of XLA on the CPU that would end the process, and that the engine keeps clear of."""

import sys

import pytest

from tests.processes import run_python

SAMPLED_PRODUCTS = """
import pathlib, signal, numpy as np, paddle

signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
x = paddle.ones([4000, 256])
samples = []
signal.signal(signal.SIGPROF, lambda *_: samples.append(None))
signal.setitimer(signal.ITIMER_PROF, 1e-3, 1e-3)
for _ in range(100):
    np.testing.assert_array_equal(paddle.matmul(x, x, transpose_x=True).numpy(), 4000)
signal.setitimer(signal.ITIMER_PROF, 0)
assert samples and signal.pthread_sigmask(signal.SIG_BLOCK, []) == {signal.SIGUSR2}

threads = [each.read_text() for each in pathlib.Path("/proc/self/task").glob("*/status")]
masks = [int(each.split("SigBlk:")[1].split()[0], 16) for each in threads if "XLAEigen" in each]
for number in signal.SIGPROF, signal.SIGINT, signal.SIGALRM, signal.SIGCHLD, signal.SIGSEGV:
    assert {mask >> (number - 1) & 1 for mask in masks} == {number != signal.SIGSEGV}
print("done")
"""

MANY_AXES = """
import numpy as np, paddle

for shape, axis in ((3, 1, 2, 2, 8, 8, 8), 3), ((10, 4, 6, 4, 4, 4, 4, 4), 2), ((3, 1, 4, 8, 8, 8), 2):
    a, b = np.random.default_rng(0).random((2, *shape), "float32")
    summed = (paddle.to_tensor(a) * paddle.to_tensor(b)).sum(axis)
    np.testing.assert_allclose(summed.numpy(), (a * b).sum(axis), rtol=1e-5)
print("done")
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_signal_is_handled_inside_a_compiled_product():
    assert run_python(SAMPLED_PRODUCTS, PADDLE_JAX_ENGINE="compiled", JAX_PLATFORMS="cpu").stdout == "done\n"


@pytest.mark.slow
def test_a_product_of_seven_axes_or_more_is_summed():
    assert run_python(MANY_AXES, PADDLE_JAX_ENGINE="compiled").stdout == "done\n"
