"""A few steps of several training runs, from and to default files. As a program, it is for real Paddle.

python round_trip.py FOLDER FIRST_STEP STEPS
"""

import json
import sys

import numpy as np
import paddle
from paddle import nn
from paddle.optimizer import Adam, AdamW, Momentum, lr

OPTIMIZERS = {
    "adam": lambda parameters: Adam(lr.StepDecay(0.05, step_size=2, gamma=0.5), parameters=parameters),
    "momentum": lambda parameters: Momentum(
        lr.LinearWarmup(lr.CosineAnnealingDecay(0.1, 9), 4, 0.01, 0.1), 0.9, parameters
    ),
    "adamw": lambda parameters: AdamW(lr.PolynomialDecay(0.05, 9), parameters=parameters, weight_decay=0.1),
    "adamw_master": lambda parameters: AdamW(0.05, parameters=parameters, weight_decay=0.1, multi_precision=True),
}


class Halves(nn.Layer):
    """Weights of 16 bits in sums of 32, which Paddle has CPU kernels for."""

    def __init__(self):
        super().__init__()
        self.weight = self.create_parameter(
            [3, 2], dtype="float16", default_initializer=nn.initializer.Constant(0)
        )

    def forward(self, x):
        return x @ self.weight.astype("float32")


def train(name, folder, first, steps):
    random = np.random.default_rng(0)
    x, y = (paddle.to_tensor(random.normal(size=(16, size)).astype("float32")) for size in (3, 2))
    with paddle.utils.unique_name.guard():
        layers = [nn.Linear(3, 4, bias_attr=False), nn.BatchNorm1D(4), nn.Tanh(), nn.Linear(4, 2)]
        net = Halves() if name.endswith("master") else nn.Sequential(*layers)
        for each in net.parameters():
            each.set_value(paddle.to_tensor(random.uniform(0.1, 1, each.shape)).astype(each.dtype))
        optimizer, losses = OPTIMIZERS[name](net.parameters()), []
        if first:
            net.set_state_dict(paddle.load(f"{folder}/{name}.pdparams"))
            optimizer.set_state_dict(paddle.load(f"{folder}/{name}.pdopt"))
        for _ in range(steps):
            loss = nn.functional.mse_loss(net(x), y)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            if isinstance(optimizer._learning_rate, lr.LRScheduler):
                optimizer._learning_rate.step()
            losses.append(float(loss))
    paddle.save(net.state_dict(), f"{folder}/{name}.pdparams")
    paddle.save(optimizer.state_dict(), f"{folder}/{name}.pdopt")
    return losses


def train_all(folder, first, steps):
    return {name: train(name, folder, first, steps) for name in OPTIMIZERS}


def lend_paddle_a_kernel():
    """Paddle's AdamW has no CPU kernel for 16 bits. That for 32 updates the master weight, as a GPU's would."""
    kernel = paddle._C_ops.adamw_

    def adamw_(weight, gradient, *rest):
        if (master := rest[6]) is None:
            return kernel(weight, gradient, *rest)
        results = kernel(master, gradient.astype("float32"), *rest[:6], None, *rest[7:-3], False, *rest[-2:])
        weight.set_value(master.astype(weight.dtype))
        return results

    paddle._C_ops.adamw_ = adamw_


if __name__ == "__main__":
    lend_paddle_a_kernel()
    print(json.dumps(train_all(sys.argv[1], *map(int, sys.argv[2:]))))
