"""A length that is free in the InputSpec stays free behind a convolution with a long stride."""

import json
import tempfile

import numpy as np
import paddle
from paddle.static import InputSpec

rng = np.random.RandomState(0)


class Energy(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.frames = paddle.nn.Conv1D(1, 1, 400, 160, bias_attr=False)
        self.frames.weight.set_value(rng.rand(1, 1, 400).astype("float32") / 200)

    def forward(self, wave):
        frames = self.frames(wave.unsqueeze(1))
        return frames.sum([1, 2]) / frames.shape[-1]


with tempfile.TemporaryDirectory() as folder:
    paddle.jit.save(Energy(), f"{folder}/model", input_spec=[InputSpec([None, None], "float32")])
    loaded = paddle.jit.load(f"{folder}/model")
    means = [loaded(paddle.to_tensor(rng.rand(2, n).astype("float32"))).tolist() for n in (500, 4000, 16000)]
print(json.dumps({"means": means}))
