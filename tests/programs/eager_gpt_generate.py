"""A tiny GPT: train with AdamW, then decode greedily with a growing key/value cache."""

import json

import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import nn

rng = np.random.RandomState(1)
VOCAB, DIM, HEADS = 17, 16, 2


class Block(nn.Layer):
    def __init__(self):
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(DIM), nn.LayerNorm(DIM)
        self.qkv, self.proj = nn.Linear(DIM, 3 * DIM, bias_attr=False), nn.Linear(DIM, DIM)
        self.mlp = nn.Sequential(
            nn.Linear(DIM, 32), nn.GELU(approximate=True), nn.Linear(32, DIM), nn.Dropout(0.0)
        )

    def forward(self, x, cache=None):
        qkv = self.qkv(self.norm1(x)).reshape([0, 0, HEADS, 3 * DIM // HEADS]).transpose([0, 2, 1, 3])
        q, k, v = paddle.split(qkv, 3, axis=-1)
        if cache is not None:
            k, v = paddle.concat([cache[0], k], axis=2), paddle.concat([cache[1], v], axis=2)
        n, total = q.shape[2], k.shape[2]
        mask = paddle.triu(paddle.full([n, total], -1e9, dtype=x.dtype), diagonal=total - n + 1)
        weights = F.softmax(paddle.matmul(q * q.shape[-1] ** -0.5, k, transpose_y=True) + mask)
        x = x + self.proj(paddle.einsum("bhqk,bhkd->bqhd", weights, v).flatten(2))
        return x + self.mlp(self.norm2(x)), (k, v)


class GPT(nn.Layer):
    def __init__(self):
        super().__init__()
        self.tok, self.pos = nn.Embedding(VOCAB, DIM), nn.Embedding(32, DIM)
        self.blocks = nn.LayerList([Block() for _ in range(2)])
        self.norm = nn.LayerNorm(DIM)

    def forward(self, ids, caches=None):
        past = 0 if caches is None else caches[0][0].shape[2]
        x = self.tok(ids) + self.pos(paddle.arange(past, past + ids.shape[1]).unsqueeze(0))
        new = []
        for i, block in enumerate(self.blocks):
            x, kv = block(x, caches[i] if caches else None)
            new.append(kv)
        return paddle.matmul(self.norm(x), self.tok.weight, transpose_y=True), new


model = GPT()
for name, p in model.named_parameters():
    if p.ndim == 2:
        p.set_value((0.2 * rng.randn(*p.shape)).astype("float32"))
decayed = [p.name for n, p in model.named_parameters() if not any(s in n for s in ("bias", "norm"))]
opt = paddle.optimizer.AdamW(
    0.01, parameters=model.parameters(), weight_decay=0.5, apply_decay_param_fun=lambda n: n in decayed
)
data = paddle.to_tensor((np.arange(8)[:, None] * 2 + 3 * np.arange(9)) % VOCAB)
labels = data[:, 1:].clone()
labels[::2, -2:] = -100
losses = []
for step in range(15):
    logits, _ = model(data[:, :-1])
    loss = F.cross_entropy(logits.reshape([-1, VOCAB]), labels.reshape([-1]), ignore_index=-100)
    loss.backward()
    opt.step()
    opt.clear_grad()
    losses.append(loss.item())


@paddle.no_grad()
def generate(ids, eos, max_new):
    logits, caches = model(ids)
    running, scores = paddle.ones([ids.shape[0], 1], dtype="bool"), paddle.zeros([ids.shape[0], 1])
    for _ in range(max_new):
        score, token = paddle.topk(F.log_softmax(logits[:, -1, :]), k=1)
        token = paddle.where(running, token, paddle.full_like(token, eos))
        scores += score * running.astype("float32")
        running = paddle.logical_and(running, token != eos)
        ids = paddle.concat([ids, token], axis=1)
        if not paddle.any(running):
            break
        logits, caches = model(token, caches)
    return ids, scores, caches


model.eval()
ids, scores, caches = generate(data[:3, :2], eos=1, max_new=8)
print(
    json.dumps(
        {
            "losses": losses,
            "tokens": ids.tolist(),
            "token_dtype": str(ids.dtype),
            "scores": scores.squeeze(1).tolist(),
            "cache_shape": caches[0][0].shape,
            "decayed": decayed,
            "parameters": sum(int(p.numel()) for p in model.parameters()),
        }
    )
)
