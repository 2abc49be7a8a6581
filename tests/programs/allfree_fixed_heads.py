"""An InputSpec may leave every size free although the code needs certain ones; the export must still work."""

import json
import tempfile

import numpy as np
import paddle
from paddle.static import InputSpec


class Heads(paddle.nn.Layer):
    def forward(self, tokens):
        heads = tokens.reshape([3, 13, 2, 5]).transpose([0, 2, 1, 3])
        return paddle.matmul(heads, heads, transpose_y=True).mean([2, 3])


x = paddle.to_tensor(np.linspace(-1, 1, 390, dtype="float32").reshape(3, 13, 10))
with tempfile.TemporaryDirectory() as folder:
    paddle.jit.save(Heads(), f"{folder}/model", input_spec=[InputSpec([None, None, None], "float32")])
    print(json.dumps({"scores": paddle.jit.load(f"{folder}/model")(x).tolist()}))
