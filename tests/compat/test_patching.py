"""Libraries wrap Paddle's functions and methods when they are imported. Everything must still work."""

import pytest

from tests.processes import run_python

SCRIPT = """
import collections, functools, sys
import numpy as np, paddle, paddle.nn.functional as F

calls = collections.Counter()


def wrap(owner, name):
    plain = getattr(owner, name)

    def wrapper(*args, **kwargs):
        calls[name] += 1
        return plain(*args, **kwargs)

    setattr(owner, name, functools.wraps(plain)(wrapper) if len(name) % 2 else wrapper)


class Net(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = paddle.nn.Linear(3, 4)

    def forward(self, x):
        y = F.gelu(self.linear(x))
        y[:, 0] = 1.0
        y = paddle.tanh(y @ y.T.contiguous().detach() @ y)[:, 1:] + paddle.to_tensor([1.0])
        return paddle.linalg.norm(y, axis=1) * y.max()


def check():
    for variant in (net, paddle.jit.to_static(net.forward, full_graph=True), paddle.jit.load(earlier)):
        for _ in range(3):
            np.testing.assert_allclose(variant(x).numpy(), want, rtol=1e-5)
    calls.clear()
    paddle.jit.save(net, later, spec)
    assert calls.keys() >= patched, patched - calls.keys()
    np.testing.assert_allclose(paddle.jit.load(later)(x).numpy(), want, rtol=1e-5)


net, x, spec = Net(), paddle.rand([2, 3]), [paddle.static.InputSpec([None, 3])]
want, earlier, later, patched = net(x).numpy(), sys.argv[1] + "/earlier", sys.argv[1] + "/later", set()
for owner, names in [(F, "linear gelu"), (paddle.linalg, "norm"), (paddle.Tensor, "__add__ __getitem__ detach")]:
    for name in names.split():
        wrap(owner, name), patched.add(name)
paddle.jit.save(net, earlier, spec)
check()
# After a first export, too.
for owner, names in [(paddle, "tanh to_tensor"), (paddle.Tensor, "__matmul__ __setitem__ contiguous max")]:
    for name in names.split():
        wrap(owner, name), patched.add(name)
paddle.Tensor.__call__ = lambda self: None  # PaddleNLP does this
check()
check()
with paddle.engine.using_cpu_amp(), paddle.amp.auto_cast(dtype="bfloat16"):
    assert net.linear(x).dtype == paddle.bfloat16
net(x).sum().backward()
paddle.optimizer.AdamW(0.1, parameters=net.parameters()).step()
assert not np.allclose(net(x).numpy(), want)
"""


@pytest.mark.slow
def test_wrapped_functions_and_methods(tmp_path):
    run_python(SCRIPT.replace("sys.argv[1]", repr(str(tmp_path))))
