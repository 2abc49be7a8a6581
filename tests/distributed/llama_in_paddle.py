"""A Llama training step as a Paddle user writes it: one device's code, and a plan for `parallelize`."""

import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
from paddle import nn

HEAD = 128
PLAN = {
    "embedding": dist.ColWiseParallel(gather_output=True),
    r"layers.*.(q|k|v|gate|up)": dist.ColWiseParallel(),
    r"layers.*.(out|down)": dist.RowWiseParallel(),
    "head": dist.ColWiseParallel(),
}


class RMSNorm(nn.Layer):
    def __init__(self, width):
        super().__init__()
        self.weight = self.create_parameter([width], default_initializer=nn.initializer.Constant(1))

    def forward(self, x):
        return (x * paddle.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * self.weight).astype("bfloat16")


def _rotated(x, cos, sin):
    (a, b), cos, sin = x.chunk(2, -1), cos.astype(x.dtype), sin.astype(x.dtype)
    return paddle.concat([a * cos - b * sin, b * cos + a * sin], -1)


class Block(nn.Layer):
    def __init__(self, width, inner):
        super().__init__()
        self.norm1, self.norm2 = RMSNorm(width), RMSNorm(width)
        self.q, self.k, self.v, self.out = (nn.Linear(width, width, bias_attr=False) for _ in range(4))
        self.gate, self.up = (nn.Linear(width, inner, bias_attr=False) for _ in range(2))
        self.down = nn.Linear(inner, width, bias_attr=False)

    def forward(self, x, cos, sin):
        y = self.norm1(x)
        q, k, v = (each(y).reshape([0, 0, -1, HEAD]) for each in (self.q, self.k, self.v))
        y = F.scaled_dot_product_attention(_rotated(q, cos, sin), _rotated(k, cos, sin), v, is_causal=True)
        x = x + self.out(y.flatten(2))
        y = self.norm2(x)
        return x + self.down(F.silu(self.gate(y)) * self.up(y))


class Llama(nn.Layer):
    def __init__(self, depth, width, inner, words, length):
        super().__init__()
        self.embedding = nn.Embedding(words, width)
        self.layers = nn.LayerList(Block(width, inner) for _ in range(depth))
        self.norm, self.head = RMSNorm(width), nn.Linear(width, words, bias_attr=False)
        angles = np.arange(length)[:, None, None] * 1e4 ** (np.arange(0, HEAD, 2) / -HEAD)
        self.register_buffer("cos", paddle.to_tensor(np.cos(angles), "float32"), persistable=False)
        self.register_buffer("sin", paddle.to_tensor(np.sin(angles), "float32"), persistable=False)

    def forward(self, ids):
        x = self.embedding(ids)
        for layer in self.layers:
            x = layer(x, self.cos, self.sin)
        return self.head(self.norm(x))


def training(mesh, *sizes):
    """A model whose parameters hold no memory yet, and its step on a batch of tokens."""
    with paddle.LazyGuard():
        model = Llama(*sizes)
    optimizer = paddle.optimizer.AdamW(1e-4, parameters=model.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.0))
    config = {"dp_config": {"sharding_level": 3}, "mp_config": {"parallelize_plan": PLAN}}
    model, optimizer = dist.parallelize(model, optimizer, mesh, config)

    def step(batch):
        tokens = dist.shard_tensor(batch, mesh, [dist.Shard(0)])
        with paddle.amp.auto_cast(dtype="bfloat16"):
            loss = F.cross_entropy(model(tokens[:, :-1]), tokens[:, 1:])
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss

    return model, step
