"""to_static on code whose branches and loop lengths depend on tensor values, with training through it."""

import json

import numpy as np
import paddle
from paddle import nn

rng = np.random.RandomState(6)


@paddle.jit.to_static(full_graph=True)
def collatz(n):
    steps = paddle.zeros([1], dtype="int64")
    while n > 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        steps += 1
    return steps


@paddle.jit.to_static
def positive_summary(x, scale=1.0):
    picked = x[x > 0]
    if picked.shape[0] > 3 and float(picked.max()) > 1.0:  # leaves the graph, as user code often does
        return picked.mean() * scale
    return picked.sum() - 10


class Ponder(nn.Layer):
    def __init__(self):
        super().__init__()
        self.up, self.down, self.head = nn.Linear(4, 4), nn.Linear(4, 4), nn.Linear(4, 1)

    def forward(self, x):
        if x.mean() > 0:
            h = paddle.tanh(self.up(x))
        else:
            h = paddle.sin(self.down(x))
        rounds, energy = paddle.zeros([1], dtype="int32"), paddle.abs(x).sum()
        while energy > 2.0:
            energy = energy / 2
            rounds = rounds + 1
        return self.head(h * 0.9 ** rounds.astype("float32")), rounds


def train(net, batches):
    opt = paddle.optimizer.SGD(0.1, parameters=net.parameters())
    losses, rounds = [], []
    for x in batches:
        out, n = net(paddle.to_tensor(x))
        loss = paddle.mean((out - 1.0) ** 2)
        loss.backward()
        opt.step()
        opt.clear_grad()
        losses.append(float(loss))
        rounds.append(int(n.item()))
    return losses, rounds


eager, compiled = Ponder(), Ponder()
for p in eager.parameters():
    p.set_value((0.5 * rng.randn(*p.shape)).astype("float32"))
compiled.set_state_dict(eager.state_dict())
compiled = paddle.jit.to_static(compiled, input_spec=[paddle.static.InputSpec([None, 4])], full_graph=True)
batches = [
    (0.3 * rng.randn(n, 4) + shift).astype("float32")
    for n, shift in [(3, 1.0), (3, -2.0), (5, 0.5), (1, -0.3), (5, -3.0), (3, 2.0)]
]
eager_losses, eager_rounds = train(eager, batches)
losses, rounds = train(compiled, batches)
print(
    json.dumps(
        {
            "collatz": [collatz(paddle.to_tensor([n])).item() for n in (1, 6, 27)],
            "summaries": [float(positive_summary(paddle.to_tensor(b), scale=2.0)) for b in batches[:4]],
            "eager_losses": eager_losses,
            "eager_rounds": eager_rounds,
            "losses": losses,
            "rounds": rounds,
            "weight_norms": [float(p.norm()) for p in compiled.parameters()],
            "keys": list(compiled.state_dict()),
        }
    )
)
