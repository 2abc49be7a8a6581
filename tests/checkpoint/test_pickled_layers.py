"""Layers and optimizers that a release pickled whole go on training. Run under that release, this writes them."""

import pickle
from pathlib import Path

import numpy as np
import paddle
from paddle import nn

SAMPLE = Path(__file__).parent / "fixtures" / "training_0289b36.pickle"


def step(net, optimizer):
    loss = net(paddle.linspace(-1, 2, 32).reshape([2, 4, 4])).square().mean()
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    return float(loss)


def test_training_goes_on_as_it_did_in_the_release():
    for pickled, losses in pickle.loads(SAMPLE.read_bytes()):
        net, optimizer = pickle.loads(pickled)
        first = step(net, optimizer)
        net, optimizer = pickle.loads(pickle.dumps((net, optimizer)))
        np.testing.assert_allclose([first, step(net, optimizer), step(net, optimizer)], losses, rtol=1e-4)


if __name__ == "__main__":
    samples = []
    for kind in (paddle.optimizer.AdamW, paddle.optimizer.Momentum):
        encoder = nn.TransformerEncoderLayer(4, 2, 4, dropout=0.0)
        net = nn.Sequential(nn.Conv1D(4, 4, 1), nn.BatchNorm1D(4), nn.PReLU(), encoder, nn.Linear(4, 1))
        rate, clip = paddle.optimizer.lr.StepDecay(0.01, 2), nn.ClipGradByGlobalNorm(1.0)
        optimizer = kind(rate, parameters=net.parameters(), grad_clip=clip)
        step(net, optimizer)
        samples.append((pickle.dumps((net, optimizer)), [step(net, optimizer) for _ in range(3)]))
    SAMPLE.write_bytes(pickle.dumps(samples))
