"""A loop over enumerate(range(free size)) runs once for each row in the saved model."""

import json
import tempfile

import numpy as np
import paddle


class Net(paddle.nn.Layer):
    def forward(self, x):
        total = x[0] * 0
        for position, _ in enumerate(range(x.shape[0])):
            total = total * 0.5 + x[position]
        return total


x = paddle.to_tensor(np.arange(1, 9, dtype="float32").reshape(4, 2))
with tempfile.TemporaryDirectory() as folder:
    paddle.jit.save(Net(), folder + "/net", [paddle.static.InputSpec([None, 2])])
    print(json.dumps({"result": paddle.jit.load(folder + "/net")(x).numpy().tolist()}))
