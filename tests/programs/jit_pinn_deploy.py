"""Solve u'' = -pi^2 sin(pi x) with second derivatives under to_static, then export and serve the network."""

import json
import math
import os
import tempfile

import numpy as np
import paddle
from paddle import inference, nn
from paddle.static import InputSpec

rng = np.random.RandomState(7)


class MLP(nn.Layer):
    def __init__(self):
        super().__init__()
        self.layers = nn.LayerList([nn.Linear(1, 12), nn.Linear(12, 12), nn.Linear(12, 1)])

    def forward(self, x):
        h = x
        for layer in self.layers[:-1]:
            h = paddle.tanh(layer(h))
        return self.layers[-1](h) * x * (1 - x)


net = MLP()
for p in net.parameters():
    p.set_value((0.5 * rng.randn(*p.shape)).astype("float32"))


def residual(x):
    u = net(x)
    du = paddle.grad(u, x, create_graph=True)[0]
    d2u = paddle.grad(du, x, create_graph=True)[0]
    return paddle.mean((d2u + math.pi**2 * paddle.sin(math.pi * x)) ** 2)


points = paddle.linspace(0.05, 0.95, 16).unsqueeze(1)
points.stop_gradient = False
eager_loss = float(residual(points))
static_residual = paddle.jit.to_static(residual, full_graph=True)
opt = paddle.optimizer.Adam(0.01, parameters=net.parameters())
losses = []
for step in range(10):
    loss = static_residual(points)
    loss.backward()
    opt.step()
    opt.clear_grad()
    losses.append(float(loss))

net.eval()
queries = [np.linspace(0.1, 0.9, n, dtype="float32").reshape(-1, 1) for n in (1, 5, 3)]
with tempfile.TemporaryDirectory() as folder:
    prefix = os.path.join(folder, "pinn")
    paddle.jit.save(net, prefix, input_spec=[InputSpec([None, 1], "float32", "x")])
    files = sorted(os.listdir(folder))
    loaded = paddle.jit.load(prefix)
    loaded.eval()
    from_load = [loaded(paddle.to_tensor(q)).numpy().ravel().tolist() for q in queries]

    config = inference.Config(prefix + ".json", prefix + ".pdiparams")
    config.disable_gpu()
    config.disable_glog_info()
    config.set_cpu_math_library_num_threads(1)
    predictor = inference.create_predictor(config)
    served = []
    for q in queries:
        handle = predictor.get_input_handle(predictor.get_input_names()[0])
        handle.reshape(q.shape)
        handle.copy_from_cpu(q)
        predictor.run()
        served.append(predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu().ravel().tolist())

print(
    json.dumps(
        {
            "eager_loss": eager_loss,
            "losses": losses,
            "files": files,
            "input_names": predictor.get_input_names(),
            "direct": net(paddle.to_tensor(queries[1])).flatten().tolist(),
            "from_load": from_load,
            "served": served,
            "loaded_parameters": len(loaded.parameters()),
        }
    )
)
