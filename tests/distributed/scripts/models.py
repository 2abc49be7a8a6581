"""A small transformer, and its training loop, for the checks of dist tensors."""

import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
from paddle import nn

WORDS, WIDTH = 32, 16
PLAN = {
    "embedding": dist.RowWiseParallel(),
    r"blocks.*.(self_attn.[qkv]_proj|linear1)": dist.ColWiseParallel(),
    r"blocks.*.(self_attn.out_proj|linear2)": dist.RowWiseParallel(),
    "head": dist.ColWiseParallel(gather_output=True),
}


class Tiny(nn.Layer):
    def __init__(self, depth=1):
        super().__init__()
        paddle.seed(0)
        self.embedding = nn.Embedding(WORDS, WIDTH)
        self.blocks = nn.LayerList(nn.TransformerEncoderLayer(WIDTH, 4, 32, dropout=0.0) for _ in range(depth))
        self.head = nn.Linear(WIDTH, WORDS)

    def forward(self, ids):
        hidden = F.dropout(self.embedding(ids), 0.1)
        for block in self.blocks:
            hidden = block(hidden)
        return self.head(hidden)


class Stack(Tiny):
    """Cheaper to compile."""

    def __init__(self):
        super().__init__(depth=0)
        self.blocks.extend(nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.Tanh()) for _ in range(2))


def optimizer_for(model):
    return paddle.optimizer.AdamW(
        0.01, epsilon=1e-4, parameters=model.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.0)
    )


def batches():
    ids = np.random.default_rng(0).integers(0, WORDS, (4, 8, 7))
    return [[paddle.to_tensor(each[:, :-1]), paddle.to_tensor(each[:, 1:])] for each in ids]


def train(model, optimizer, data):
    paddle.seed(1)
    losses = []
    for ids, labels in data:
        loss = F.cross_entropy(model(ids), labels)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())
    return losses
