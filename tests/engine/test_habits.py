"""Reading a loss before `backward()`."""

import numpy as np
import paddle
import pytest

from paddle_jax._core.runtime import scheduler

X = np.random.default_rng(0).standard_normal((4, 3)).astype("float32")


def gradients(after_the_read, reads):
    """Of the last of three steps. By then, a backward is expected after the read."""
    paddle.seed(0)
    net = paddle.nn.Sequential(paddle.nn.Linear(3, 5), paddle.nn.BatchNorm1D(5), paddle.nn.Tanh())
    for step in range(3):
        net.clear_gradients()
        hidden = net(paddle.to_tensor(X))
        loss = (hidden**2).mean()
        if reads:
            loss.item()
        after_the_read(loss, hidden, net) if step == 2 else loss.backward()
    return [each.grad.numpy() for each in net.parameters() if each.trainable] + [net[1]._mean.numpy()]


def hooked(loss, hidden, net):
    hidden.register_hook(lambda gradient: gradient * 3)
    loss.backward()


def hooked_leaf(loss, hidden, net):
    net[0].weight.register_hook(lambda gradient: gradient * 3)
    loss.backward()


def twice(loss, hidden, net):
    loss.backward(retain_graph=True)
    loss.backward()


def penalised(loss, hidden, net):
    (gradient,) = paddle.grad(loss, net[0].weight, create_graph=True)
    (loss + gradient.square().sum()).backward()


@pytest.mark.parametrize(
    "after_the_read",
    [
        lambda loss, *_: loss.backward(),
        lambda loss, *_: (loss * 2).backward(),
        hooked,
        hooked_leaf,
        twice,
        penalised,
    ],
)
def test_an_early_read_changes_no_gradient(after_the_read):
    for read, unread in zip(gradients(after_the_read, True), gradients(after_the_read, False)):
        np.testing.assert_allclose(read, unread, 1e-4, 1e-6)


def test_an_early_read_keeps_no_activation_and_frees_the_graph():
    weight = paddle.to_tensor(X, stop_gradient=False)
    for _ in range(2):
        loss = weight.tanh().exp().sum()
        loss.item()
        loss.backward()
        graph = scheduler.jobs()[-1].graph
        weight.grad.numpy()
        weight.clear_gradient(False)
    assert len(graph.outputs) == 2 and graph.nodes[-1][0].name == "tanh_grad"
    with pytest.raises(SystemError, match="retain_graph"):
        loss.backward()
