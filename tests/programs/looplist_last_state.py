"""A recurrence reads its previous state from the list that it fills; the saved model must too."""

import json
import tempfile

import numpy as np
import paddle


class Net(paddle.nn.Layer):
    def forward(self, x):
        states = [x[0]]
        for step in range(1, x.shape[0]):
            states.append(states[-1] * 0.5 + x[step])
        return paddle.stack(states)


x = paddle.to_tensor(np.arange(1, 9, dtype="float32").reshape(4, 2))
with tempfile.TemporaryDirectory() as folder:
    paddle.jit.save(Net(), folder + "/net", [paddle.static.InputSpec([None, 2])])
    print(json.dumps({"result": paddle.jit.load(folder + "/net")(x).numpy().tolist()}))
