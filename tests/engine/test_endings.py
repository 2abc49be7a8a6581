"""Running out of memory loses nothing, and a finished script ends."""

import os

import pytest

from tests.processes import run_python

OUT_OF_MEMORY = """
import resource, time, numpy as np, paddle

class Training:
    def __init__(self):
        paddle.seed(0)
        self.net = paddle.nn.Sequential(paddle.nn.Linear(4, 4096), paddle.nn.Linear(4096, 2))
        self.optimizer = paddle.optimizer.Adam(0.1, parameters=self.net.parameters())
        self.x, self.steps = paddle.randn([4500, 4]), 0

    def step(self):
        self.optimizer.clear_grad(False)
        loss = self.net(self.x).square().mean()
        loss.backward()
        self.optimizer.step()
        float(loss)
        self.steps += 1

    def weights(self):
        return np.concatenate([each.numpy().ravel() for each in self.net.parameters()])

training, undisturbed = Training(), Training()
training.step(), training.step()
np.ones((512, 512)) @ np.ones((512, 512))  # OpenBLAS ends the process if it cannot get its first buffer
time.sleep(0.5)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
try:
    for megabytes in (40, -30, -100):  # XLA may not yet have freed the last step's memory
        resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))
        training.step()
except MemoryError:
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    print("caught")
training.step()
while undisturbed.steps < training.steps:
    undisturbed.step()
np.testing.assert_allclose(training.weights(), undisturbed.weights(), atol=1e-3)
"""


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["host", "compiled"])
def test_a_step_that_runs_out_of_memory_changes_nothing(mode):
    assert run_python(OUT_OF_MEMORY, PADDLE_JAX_ENGINE=mode, PADDLE_JAX_TUNE_MALLOC="0").stdout == "caught\n"


ENDLESS_COMPILE = """
import atexit, itertools, sys, threading, time
atexit.register(print, "an earlier exit handler")
import jax, paddle
from paddle_jax._core.runtime import policy

def build():
    for count in itertools.count():
        jax.jit(lambda x: x * count).lower(1.0).compile()
        started.set()

class SlowToShutDown:
    def __del__(self, sleep=time.sleep):
        sleep(1)

started, sys.keep, sys.log = threading.Event(), SlowToShutDown(), open("log", "w")
policy.compiler.start(build)
started.wait()
sys.log.write("never closed")
sys.exit(3)
"""


@pytest.mark.slow
def test_the_exit_does_not_wait_for_a_compile(tmp_path):
    done = run_python(ENDLESS_COMPILE, cwd=tmp_path, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (3, "an earlier exit handler\n", "")
    assert (tmp_path / "log").read_text() == "never closed"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_ends_as_any_process_does():
    program = """
import os, signal, sys, paddle
(paddle.ones([2]) * 2).numpy()
if not (child := os.fork()):
    signal.alarm(60)
    sys.exit(int(paddle.ones([3]).sum()))
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
    assert run_python(program, PADDLE_JAX_ENGINE="compiled").stdout == "3\n"


@pytest.mark.slow
def test_at_exit_a_holder_is_finalized_before_its_file(tmp_path):
    """Python's first collection at exit puts them in that order, so no time may be saved by skipping it."""
    run_python(
        "import gc, paddle\n"
        "class Log:\n"
        "    def __del__(self): self.file.write('whole')\n"
        "file = open('log', 'w'); gc.collect(1)\n"
        "log = Log(); log.file = file; del file",
        cwd=tmp_path,
    )
    assert (tmp_path / "log").read_text() == "whole"
