"""A loop over a free size keeps its state in a dict."""

import json
import tempfile

import numpy as np
import paddle


class Net(paddle.nn.Layer):
    def forward(self, x):
        state = {"h": x[0]}
        for step in range(x.shape[0]):
            state["h"] = state["h"] * 0.5 + x[step]
        return state["h"]


x = paddle.to_tensor(np.arange(1, 9, dtype="float32").reshape(4, 2))
with tempfile.TemporaryDirectory() as folder:
    paddle.jit.save(Net(), folder + "/net", [paddle.static.InputSpec([None, 2])])
    print(json.dumps({"result": paddle.jit.load(folder + "/net")(x).numpy().tolist()}))
