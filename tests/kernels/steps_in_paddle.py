"""Three training steps as a Paddle user writes them. Each gives a model, its optimizer and the loss of a batch."""

import functools

import paddle
import paddle.nn.functional as F
from paddle import nn

from tests.kernels.absent import built


def _adamw(net):
    return paddle.optimizer.AdamW(1e-4, parameters=net.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.0))


def resnet50(depth):
    net = built(paddle.vision.models.resnet50)
    for name in ("layer1", "layer2", "layer3", "layer4"):
        setattr(net, name, getattr(net, name)[:depth])
    optimizer = paddle.optimizer.Momentum(0.1, parameters=net.parameters(), weight_decay=1e-4)
    return net, optimizer, lambda images, labels: F.cross_entropy(net(images), labels)


class Bert(nn.Layer):
    def __init__(self, depth, width=768):
        super().__init__()
        self.words, self.positions = nn.Embedding(30_522, width), nn.Embedding(512, width)
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(0.1)
        layer = nn.TransformerEncoderLayer(width, 12, 4 * width, 0.1, "gelu", act_dropout=0)
        self.encoder = nn.TransformerEncoder(layer, depth)
        self.pooler, self.head = nn.Linear(width, width), nn.Linear(width, 2)

    def forward(self, ids):
        x = self.words(ids) + self.positions(paddle.ones_like(ids).cumsum(1) - 1)
        mask = (ids == 0).astype("float32").unsqueeze([1, 2]) * -1e4
        x = self.encoder(self.dropout(self.norm(x)), mask)
        return self.head(self.pooler(x[:, 0]).tanh())


def bert(depth):
    net = built(lambda: Bert(depth))
    return net, _adamw(net), lambda ids, labels: F.cross_entropy(net(ids), labels)


class RMSNorm(nn.Layer):
    def __init__(self, width):
        super().__init__()
        self.weight = self.create_parameter([width], default_initializer=nn.initializer.Constant(1))

    def forward(self, x):
        return x * paddle.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * self.weight


@functools.cache
def _angles(length, size):
    rates = 1e4 ** (paddle.arange(0, size, 2, "float32") / -size)
    return (paddle.arange(length, dtype="float32")[:, None] * rates)[:, None]


def _rotated(x):
    angles = _angles(x.shape[1], x.shape[3])
    cos, sin, (a, b) = angles.cos().astype(x.dtype), angles.sin().astype(x.dtype), x.chunk(2, -1)
    return paddle.concat([a * cos - b * sin, b * cos + a * sin], -1)


class Block(nn.Layer):
    def __init__(self, width=2048, shared=512, inner=5632):
        super().__init__()
        self.norm1, self.norm2 = RMSNorm(width), RMSNorm(width)
        self.q, self.k, self.v, self.out, self.gate, self.up = (
            nn.Linear(width, size, bias_attr=False) for size in (width, shared, shared, width, inner, inner)
        )
        self.down = nn.Linear(inner, width, bias_attr=False)

    def forward(self, x):
        y = self.norm1(x)
        q, k, v = (each(y).reshape([0, 0, -1, 128]) for each in (self.q, self.k, self.v))
        x = x + self.out(F.scaled_dot_product_attention(_rotated(q), _rotated(k), v, is_causal=True).flatten(2))
        y = self.norm2(x)
        return x + self.down(F.silu(self.gate(y)) * self.up(y))


def decoder(depth, width=2048, words=32_000):
    def make():
        head = RMSNorm(width), nn.Linear(width, words, bias_attr=False)
        return nn.Sequential(nn.Embedding(words, width), *(Block() for _ in range(depth)), *head)

    net = built(make)
    return net, _adamw(net), lambda tokens: F.cross_entropy(net(tokens[:, :-1]), tokens[:, 1:])
