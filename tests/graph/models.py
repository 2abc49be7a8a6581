"""Whole models, saved with free sizes beside their results, in the layout that `in_paddle.py` reads.

python -m tests.graph.models FOLDER [names, here or in paddle.vision.models]
"""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
import paddle
from paddle import nn
from paddle.nn import functional as F
from paddle.static import InputSpec

from tests.oracle import floats, ints
from tests.static import functions


class Tagger(nn.Layer):
    def __init__(self):
        super().__init__()
        self.words, self.places = nn.Embedding(10, 8, padding_idx=0), nn.Embedding(64, 8)
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16, activation="gelu"), 2)
        self.head = nn.Linear(8, 3)

    def forward(self, ids):
        x = self.words(ids) + self.places(paddle.arange(ids.shape[1]))
        mask = (ids == 0).astype("float32")[:, None, None, :] * -1e4
        scores = self.head(self.encoder(x, mask)[:, 0])
        return F.softmax(scores), scores.argmax(-1)


class Attention(nn.Layer):
    """As libraries write it."""

    def __init__(self):
        super().__init__()
        self.norm, self.qkv, self.out = nn.LayerNorm(8), nn.Linear(8, 24), nn.Linear(8, 8)

    def forward(self, x):
        batch, length, _ = paddle.shape(x)
        q, k, v = self.qkv(self.norm(x)).reshape([batch, length, 3, 2, 4]).transpose([2, 0, 3, 1, 4]).unbind()
        scores = paddle.matmul(q, k, transpose_y=True) * 0.5 + paddle.triu(paddle.full([length, length], -1e9), 1)
        return x + self.out((F.softmax(scores) @ v).transpose([0, 2, 1, 3]).reshape([0, 0, -1]))


class Segmenter(nn.Layer):
    def __init__(self):
        super().__init__()
        self.down = nn.Sequential(
            nn.Conv2D(3, 4, 3, 2, 1), nn.BatchNorm2D(4), nn.Hardswish(), nn.MaxPool2D(3, 2, 1), nn.Dropout2D(),
            nn.Conv2D(4, 4, 3, padding="SAME", groups=4), nn.GroupNorm(2, 4), nn.PReLU(4), nn.Dropout(),
        )  # fmt: skip
        self.up = nn.Sequential(nn.Conv2DTranspose(4, 4, 2, 2), nn.InstanceNorm2D(4), nn.Upsample(scale_factor=2))

    def forward(self, x):
        y = self.down(x)
        y = self.up(y * F.sigmoid(F.adaptive_avg_pool2d(y, 1)))
        return paddle.concat([x, F.interpolate(y, paddle.shape(x)[2:], mode="bilinear")], 1)


class Hourglass(nn.Layer):
    def __init__(self):
        super().__init__()
        self.down, self.up = nn.Conv2D(3, 4, 3, 2, 1), nn.Conv2DTranspose(4, 3, 3, 2, 1)

    def forward(self, x):
        y = self.down(x)
        return x + self.up(y, output_size=x.shape[2:]), self.up(y, output_size=paddle.shape(x)[2:])


class Counting(nn.Layer):
    def __init__(self):
        super().__init__()
        self.register_buffer("calls", paddle.zeros([]))

    def forward(self, x):
        self.calls = self.calls + 1
        return x * (self.calls > 0).astype("float32")


class Slope(nn.Layer):
    """A derivative inside the model, as physics-informed networks have."""

    def __init__(self):
        super().__init__()
        self.net = nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Linear(8, 1))

    def forward(self, x):
        x.stop_gradient = False
        (slope,) = paddle.grad(self.net(x), x, create_graph=True)
        return slope, paddle.grad(slope[:, 0], x)[0]


def detect(boxes):
    corners = paddle.concat([boxes[:, :2], boxes[:, :2] + boxes[:, 2:].abs() + 1], 1)
    return corners[paddle.vision.ops.nms(corners, 0.3, boxes[:, 0], top_k=4)]


def unpacked(x):
    count, _ = paddle.shape(x)
    lines = [paddle.tile(x[0, :1], [each]) for each in (count, (x[:, 0] < 9).sum())]
    return [paddle.diag(each) @ x for each in lines]


def written_in_control_flow(x):
    y = x * 1
    row = y[0]
    for i in range(x.shape[0]):
        if x[i, 0] > 0:
            y[i] = row * 2
    return y, row


class Cached(nn.Layer):
    """A table that grows for a long input, as rotary embeddings do, and a slice that is empty for a short one."""

    def __init__(self):
        super().__init__()
        self.register_buffer("table", paddle.arange(4.0))

    def forward(self, x):
        if x.shape[0] > 4:
            self.table = paddle.arange(x.shape[0], dtype="float32")
        y = x * self.table[: x.shape[0], None]
        y[1:-2, -1] = 7
        return y


def rows(*counts):
    return [[floats(count, 3)] for count in counts]


def sequences(features):
    return [[floats(batch, length, features)] for batch, length in ((1, 3), (3, 17))]


IMAGES = [[floats(1, 3, 64, 64)], [floats(2, 3, 96, 75)]]
# What makes the model, and inputs. The sizes that differ among those are left free.
MODELS = {
    "tagger": (Tagger, [[ints(1, 5)], [ints(3, 40)]]),
    "attention": (Attention, sequences(8)),
    "transformer": (lambda: nn.Transformer(8, 2, 1, 1, 16), [[x, x[:, 1:]] for (x,) in sequences(8)]),
    "segmenter": (Segmenter, IMAGES),
    "hourglass": (Hourglass, IMAGES),
    "lstm": (lambda: nn.LSTM(4, 3, 2, "bidirect"), sequences(4)),
    "gru": (lambda: nn.GRU(4, 3), sequences(4)),
    "slope": (Slope, rows(1, 5)),
    "counting": (Counting, rows(1, 4)),
    "cached": (Cached, rows(1, 3, 9)),
    "unpacked": (lambda: unpacked, rows(1, 4)),
    "loss": (lambda: F.cross_entropy, [[floats(n, n + 1, n + 2), ints(n, n + 1, high=3)] for n in (2, 3)]),
    "detect": (lambda: detect, [[floats(3, 4)], [floats(30, 4)]]),
    "written_in_control_flow": (lambda: written_in_control_flow, rows(1, 6)),
} | {
    name: (lambda name=name: getattr(functions, name), rows(1, 2, 9))
    for name in ("branches", "loops", "sizes", "numbers", "writes", "derivative", "growing")
}


def write(root, name):
    """Save a model in a folder of its own. It fails if Paddle could not load that."""
    make, runs = MODELS.get(name) or (
        getattr(paddle.vision.models, name),
        [[floats(n, 3, 96, 96)] for n in (1, 2)],
    )
    paddle.seed(0)
    model, folder = make(), Path(root, name)
    shapes = [[n if n == m else None for n, m in zip(a.shape, b.shape)] for a, b in zip(runs[0], runs[-1])]
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Only paddle_jax")
        paddle.jit.save(model, str(folder / "model"), [InputSpec(n, a.dtype) for n, a in zip(shapes, runs[0])])
    if isinstance(model, nn.Layer):
        model.eval()
    for number, arrays in enumerate(runs):
        results = paddle.utils.flatten(model(*map(paddle.to_tensor, arrays)))
        files = {f"input_{i}": each for i, each in enumerate(arrays)}
        np.savez(folder / f"run{number}.npz", **files, **{f"output_{i}": n.numpy() for i, n in enumerate(results)})
    (folder / "case.json").write_text(json.dumps({"id": name, "rtol": 1e-4, "atol": 1e-4, "random": False}))
    return folder


if __name__ == "__main__":
    for each in sys.argv[2:] or MODELS:
        try:
            write(sys.argv[1], each)
        except UserWarning as warning:
            print(each, warning)
