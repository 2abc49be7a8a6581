"""Checkpoint model, optimizer and scheduler; a resumed run repeats the uninterrupted one."""

import json
import os
import pickle
import tempfile

import numpy as np
import paddle
from paddle import nn

rng = np.random.RandomState(5)
X = rng.randn(10, 12, 6).astype("float32")
Y = np.tanh(X @ rng.randn(6, 2)).astype("float32")


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(6, 8, bias_attr=False)
        self.bn = nn.BatchNorm1D(8)
        self.fc2 = nn.Linear(8, 2, weight_attr=paddle.ParamAttr(learning_rate=0.5))
        self.register_buffer("seen", paddle.zeros([1], dtype="int64"))
        self.register_buffer("scale", paddle.full([1], 2.0), persistable=False)

    def forward(self, x):
        self.seen += x.shape[0]
        return self.fc2(paddle.tanh(self.bn(self.fc1(x)))) * self.scale


def build():
    net = Net()
    for layer in (net.fc1, net.fc2):
        layer.weight.set_value((0.4 * rng.randn(*layer.weight.shape)).astype("float32"))
    sched = paddle.optimizer.lr.PolynomialDecay(0.03, decay_steps=12, end_lr=0.003, power=2.0)
    opt = paddle.optimizer.AdamW(sched, parameters=net.parameters(), weight_decay=0.1)
    return net, opt, sched


def train(net, opt, sched, steps):
    losses = []
    for i in steps:
        loss = nn.functional.mse_loss(net(paddle.to_tensor(X[i])), paddle.to_tensor(Y[i]))
        loss.backward()
        opt.step()
        opt.clear_grad()
        sched.step()
        losses.append(float(loss))
    return losses


with tempfile.TemporaryDirectory() as folder:
    prefix = os.path.join(folder, "epoch_1", "model")
    net, opt, sched = build()
    first = train(net, opt, sched, range(5))
    paddle.save(net.state_dict(), prefix + ".pdparams")
    paddle.save(opt.state_dict(), prefix + ".pdopt")
    paddle.save({"step": 5, "best": paddle.to_tensor(min(first)), "tags": ["a", "b"]}, prefix + ".pdstates")
    straight = train(net, opt, sched, range(5, 10))

    # Optimizer state is keyed by generated names, so restart the numbering as a new process would.
    with paddle.utils.unique_name.guard():
        net2, opt2, sched2 = build()
        weights, opt_state, meta = (paddle.load(prefix + ext) for ext in (".pdparams", ".pdopt", ".pdstates"))
        opt_keys = sorted(opt_state)
        missing, unexpected = net2.set_state_dict(weights)
        opt2.set_state_dict(opt_state)
        epoch_after_load = sched2.last_epoch
        resumed = train(net2, opt2, sched2, range(meta["step"], 10))

    with open(prefix + ".pdparams", "rb") as f:  # weight converters read the file without Paddle
        plain = pickle.load(f)
    as_numpy = paddle.load(prefix + ".pdparams", return_numpy=True)

partial = {k: v for k, v in weights.items() if not k.startswith("fc2")}
partial["head.weight"] = weights["fc2.weight"]
partial_result = Net().set_state_dict(partial)
print(
    json.dumps(
        {
            "first": first,
            "straight": straight,
            "resumed": resumed,
            "same": int(np.allclose(straight, resumed, rtol=1e-5)),
            "weight_keys": list(weights),
            "optimizer_keys": opt_keys,
            "mismatches": [missing, unexpected],
            "partial_load": [sorted(keys) for keys in partial_result],
            "epoch_after_load": epoch_after_load,
            "seen": int(net2.seen.item()),
            "best": float(meta["best"]),
            "tags": meta["tags"],
            "pickle_keys": sorted(plain),
            "pickle_value_type": type(plain["fc1.weight"]).__name__,
            "numpy_dtypes": [str(as_numpy[k].dtype) for k in ("seen", "fc1.weight")],
        }
    )
)
