"""The jobs of `jobs.py` in eager PyTorch, from the same weights and data and with the same results."""

import math

import numpy as np
import torch
import torch.nn.functional as F
from job_data import (
    TEXT_STAGES,
    CartPole,
    count,
    draw_clicks,
    draw_scenes,
    experience,
    initial,
    pages,
    sentence_batches,
    summaries,
    summary,
)
from job_data import prepare_convnet as prepare_convnet
from torch import nn


@torch.no_grad()
def seeded(net, gain=1.0):
    for name, p in net.named_parameters():
        owner = net.get_submodule(name.rpartition(".")[0])
        target = p.t() if isinstance(owner, nn.Linear) else p
        target.copy_(torch.from_numpy(initial(name, list(target.shape), gain)))
        if getattr(owner, "padding_idx", None) is not None:
            p[owner.padding_idx] = 0
    return net


def tensors(arrays):
    return [torch.from_numpy(each) for each in arrays]


def update(loss, *optimizers, clip=None):
    loss.backward()
    for optimizer in optimizers:
        if clip:
            nn.utils.clip_grad_norm_([p for group in optimizer.param_groups for p in group["params"]], clip)
        optimizer.step()
        optimizer.zero_grad()


class ConvBN(nn.Module):
    def __init__(self, cin, cout, kernel, stride=1, groups=1, act=F.relu):
        super().__init__()
        self.conv = nn.Conv2d(cin, cout, kernel, stride, kernel // 2, groups=groups, bias=False)
        self.bn, self.act = nn.BatchNorm2d(cout), act or nn.Identity()

    def forward(self, x):
        return self.act(self.bn(self.conv(x)))


class DecoderBlock(nn.Module):
    def __init__(self, width, size, inner):
        super().__init__()
        self.size, self.input_norm, self.post_norm = size, nn.RMSNorm(width, 1e-6), nn.RMSNorm(width, 1e-6)
        self.q_proj, self.o_proj = (nn.Linear(width, width, False) for _ in range(2))
        self.k_proj, self.v_proj = (nn.Linear(width, width // 2, False) for _ in range(2))
        self.gate_proj, self.up_proj = (nn.Linear(width, inner, False) for _ in range(2))
        self.down_proj = nn.Linear(inner, width, False)

    def forward(self, x, cos, sin, past):
        h, half = self.input_norm(x), self.size // 2
        q, k, v = (
            f(h).unflatten(-1, (-1, self.size)).transpose(1, 2) for f in (self.q_proj, self.k_proj, self.v_proj)
        )
        q, k = (t * cos + torch.cat([-t[..., half:], t[..., :half]], -1) * sin for t in (q, k))
        if past:
            k, v = torch.cat([past[0], k], 2), torch.cat([past[1], v], 2)
        context = F.scaled_dot_product_attention(q, k, v, is_causal=not past, enable_gqa=True)
        x = x + self.o_proj(context.transpose(1, 2).flatten(2))
        h = self.post_norm(x)
        return x + self.down_proj(F.silu(self.gate_proj(h)) * self.up_proj(h)), (k, v)


class CausalLM(nn.Module):
    def __init__(self, vocab=16000, width=512, size=64):
        super().__init__()
        self.embed = nn.Embedding(vocab, width)
        self.layers = nn.ModuleList([DecoderBlock(width, size, 1376) for _ in range(8)])
        self.norm, self.lm_head = nn.RMSNorm(width, 1e-6), nn.Linear(width, vocab, False)
        angles = torch.outer(torch.arange(1024.0), 1 / 10000 ** (torch.arange(0, size, 2) / size)).repeat(1, 2)
        self.cos, self.sin = angles.cos(), angles.sin()

    def forward(self, ids, positions, pasts):
        x, cos, sin = self.embed(ids) * 8.0, self.cos[positions], self.sin[positions]
        for i, layer in enumerate(self.layers):
            x, pasts[i] = layer(x, cos, sin, pasts[i])
        return self.lm_head(self.norm(x[:, -1]))


@torch.inference_mode()
def decode(scale, folder):
    rng, model = np.random.default_rng(1), seeded(CausalLM())
    tokens, scores, left = [], [], count(480, scale)
    while left:
        ids = fed = torch.from_numpy(rng.integers(3, 16000, (1, rng.integers(12, 200))))
        new, positions, pasts, score = (
            min(left, int(rng.integers(60, 130))),
            torch.arange(ids.shape[1]),
            [()] * 8,
            0,
        )
        for _ in range(new):
            logits = model(fed, positions, pasts)
            seen = logits.gather(1, ids)
            logits.scatter_(1, ids, torch.where(seen < 0, seen * 1.3, seen / 1.3))
            logits[:, 2] = -1e9
            best, fed = logits.softmax(-1).max(-1, keepdim=True)
            ids, positions, score = torch.cat([ids, fed], 1), positions[-1:] + 1, score + best.log()
        tokens, scores, left = tokens + ids[0, -new:].tolist(), [*scores, score.item()], left - new
    return {"tokens": (0, tokens), "scores": (1e-3, scores)}


class EncoderBlock(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.linear1, self.linear2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def forward(self, x, mask):
        q, k, v = (f(x).unflatten(-1, (4, -1)).transpose(1, 2) for f in (self.query, self.key, self.value))
        x = self.norm1(x + self.out(F.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).flatten(2)))
        return self.norm2(x + self.linear2(F.gelu(self.linear1(x))))


class SentenceClassifier(nn.Module):
    def __init__(self, width=192):
        super().__init__()
        self.word_embed = nn.Embedding(12000, width, padding_idx=0)
        self.position_embed, self.type_embed = nn.Embedding(256, width), nn.Embedding(2, width)
        self.norm, self.blocks = nn.LayerNorm(width), nn.ModuleList([EncoderBlock(width) for _ in range(4)])
        self.pooler, self.classifier = nn.Linear(width, width), nn.Linear(width, 3)

    def forward(self, ids, types):
        x = self.word_embed(ids) + self.position_embed(torch.arange(ids.shape[1])) + self.type_embed(types)
        x, mask = self.norm(x), (ids == 0)[:, None, None] * -1e4
        for block in self.blocks:
            x = block(x, mask)
        return self.classifier(self.pooler(x[:, 0]).tanh())


def finetune(scale, folder):
    rng, model, steps = np.random.default_rng(2), seeded(SentenceClassifier()), count(32, scale, 4)
    groups, warm = [{"params": [], "weight_decay": 0.01}, {"params": [], "weight_decay": 0}], max(1, steps // 10)
    for name, p in model.named_parameters():
        groups["bias" in name or "norm" in name]["params"].append(p)
    opt, losses = torch.optim.AdamW(groups, 5e-5, fused=True), []
    schedule = torch.optim.lr_scheduler.LambdaLR(opt, lambda i: i / warm if i < warm else 1 - (i - warm) / steps)
    for ids, types, labels in map(tensors, sentence_batches(rng, steps, 8)):
        loss = F.cross_entropy(model(ids, types), labels)
        update(loss, opt, clip=1.0)
        schedule.step()
        losses.append(loss.item())
    with torch.inference_mode():
        batches = map(tensors, sentence_batches(rng, count(4, scale), 16))
        held = [F.cross_entropy(model(i, t), y).item() for i, t, y in batches]
    return {"first losses": (1e-3, losses[:4]), "losses": (1e-2, losses), "held out": (1e-2, held)}


class BasicBlock(nn.Module):
    def __init__(self, cin, cout):
        super().__init__()
        self.a, self.b = ConvBN(cin, cout, 3, 1 + (cin != cout)), ConvBN(cout, cout, 3, act=None)
        self.short = nn.Identity() if cin == cout else ConvBN(cin, cout, 1, 2, act=None)

    def forward(self, x):
        return F.relu(self.b(self.a(x)) + self.short(x))


def convnet(scale, folder):
    from torch.utils.data import DataLoader, Subset
    from torchvision import datasets
    from torchvision import transforms as T

    rng = np.random.default_rng(3)

    def crop_and_flip(image):
        top, left = (int(rng.integers(0, side - 223)) for side in image.size[::-1])
        image = T.functional.crop(image, top, left, 224, 224)
        return T.functional.hflip(image) if rng.random() < 0.5 else image

    finish = [T.ToTensor(), T.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])]
    train = datasets.ImageFolder(folder / "train", T.Compose([T.Resize(256), crop_and_flip, *finish]))
    val = datasets.ImageFolder(folder / "val", T.Compose([T.Resize(256), T.CenterCrop(224), *finish]))
    widths = [32, 32, 32, 64, 64, 128, 128, 256, 256]
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(256, 4)]
    model = seeded(
        nn.Sequential(ConvBN(3, 32, 7, 2), nn.MaxPool2d(3, 2, 1), *map(BasicBlock, widths, widths[1:]), *head)
    )
    opt, losses = torch.optim.SGD(model.parameters(), 1e-4, 0.9, weight_decay=1e-4), []
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(opt, 2)
    for _ in range(2):
        for images, labels in DataLoader(Subset(train, rng.permutation(len(train)).tolist()), 8):
            loss = F.cross_entropy(model(images), labels, label_smoothing=0.1)
            update(loss, opt)
            losses.append(loss.item())
        schedule.step()
    model.eval()
    with torch.inference_mode():
        probs = torch.cat([model(images).softmax(-1) for images, _ in DataLoader(val, 16)])
    return {"first losses": (2e-3, losses[:2]), "losses": (5e-2, losses), "probs": (0.1, probs.ravel())}


class InvertedResidual(nn.Module):
    def __init__(self, cin, mid, cout, kernel, stride, squeeze):
        super().__init__()
        self.expand, self.project = ConvBN(cin, mid, 1, act=F.hardswish), ConvBN(mid, cout, 1, act=None)
        self.depthwise = ConvBN(mid, mid, kernel, stride, mid, F.hardswish)
        self.squeeze, self.shortcut = squeeze, stride == 1 and cin == cout
        if squeeze:
            self.fc1, self.fc2 = nn.Conv2d(mid, mid // 4, 1), nn.Conv2d(mid // 4, mid, 1)

    def forward(self, x):
        y = self.depthwise(self.expand(x))
        if self.squeeze:
            y = y * (self.fc2(self.fc1(F.adaptive_avg_pool2d(y, 1)).relu()) * 0.2 + 0.5).clamp(0, 1)
        return x + self.project(y) if self.shortcut else self.project(y)


class TextDetector(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = ConvBN(3, 8, 3, 2, act=F.hardswish)
        self.stages = nn.ModuleList([nn.Sequential(*[InvertedResidual(*c) for c in each]) for each in TEXT_STAGES])
        self.lateral = nn.ModuleList([nn.Conv2d(c, 96, 1, bias=False) for c in (16, 24, 56, 80)])
        self.smooth = nn.ModuleList([nn.Conv2d(96, 24, 3, padding=1, bias=False) for _ in range(4)])
        enlarge = [
            nn.ConvTranspose2d(24, 24, 2, 2),
            nn.BatchNorm2d(24),
            nn.ReLU(),
            nn.ConvTranspose2d(24, 1, 2, 2),
        ]
        self.head = nn.Sequential(ConvBN(96, 24, 3), *enlarge)

    def forward(self, x):
        levels = pyramid(self.stem(x), self.stages, self.lateral)
        fused = [F.interpolate(self.smooth[i](levels[i]), scale_factor=2**i) for i in (3, 2, 1, 0)]
        return self.head(torch.cat(fused, 1)).sigmoid()


def pyramid(x, stages, laterals):
    levels = [lateral(x := stage(x)) for stage, lateral in zip(stages, laterals)]
    for i in reversed(range(len(levels) - 1)):
        levels[i] = levels[i] + F.interpolate(levels[i + 1], scale_factor=2)
    return levels


@torch.inference_mode()
def ocr(scale, folder):
    model = seeded(TextDetector(), gain=1.3).eval().to(memory_format=torch.channels_last)
    return summaries([summary(model(torch.from_numpy(each))[0, 0].numpy()) for each in pages(count(100, scale))])


class Detector(nn.Module):
    CLASSES = 6

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(ConvBN(3, 16, 3, 2, act=F.silu), ConvBN(16, 24, 3, 2, act=F.silu))
        pairs = ((24, 32), (32, 64), (64, 96))
        stages = [nn.Sequential(ConvBN(a, b, 3, 2, act=F.silu), ConvBN(b, b, 3, act=F.silu)) for a, b in pairs]
        self.stages, self.lateral = nn.ModuleList(stages), nn.ModuleList([nn.Conv2d(b, 32, 1) for _, b in pairs])
        self.tower = nn.Sequential(nn.Conv2d(32, 32, 3, padding=1), nn.GroupNorm(8, 32), nn.SiLU())
        self.cls, self.reg = nn.Conv2d(32, 2 * self.CLASSES, 3, padding=1), nn.Conv2d(32, 2 * 4, 3, padding=1)

    def forward(self, x):
        logits, deltas, anchors = [], [], []
        for level, stride in zip(pyramid(self.stem(x), self.stages, self.lateral), (8, 16, 32)):
            h = self.tower(level)
            logits.append(self.cls(h).permute(0, 2, 3, 1).reshape(len(h), -1, self.CLASSES) - 3.0)
            deltas.append(self.reg(h).permute(0, 2, 3, 1).reshape(len(h), -1, 4) * 0.2)
            ys, xs = torch.meshgrid(*map(torch.arange, h.shape[2:]), indexing="ij")
            centres = (torch.stack([xs, ys, xs, ys], -1).reshape(-1, 1, 4) + 0.5) * stride
            corners = torch.tensor([[-s, -s, s, s] for s in (2.5, 4.0)]) * (stride / 2)
            anchors.append((centres + corners).reshape(-1, 4))
        return torch.cat(logits, 1), torch.cat(deltas, 1), torch.cat(anchors)


def box_iou(a, b):
    overlap = (torch.minimum(a[..., 2:], b[..., 2:]) - torch.maximum(a[..., :2], b[..., :2])).clamp(min=0).prod(-1)
    return overlap / (sum((each[..., 2:] - each[..., :2]).prod(-1) for each in (a, b)) - overlap + 1e-9)


def apply_deltas(anchors, deltas):
    size = anchors[:, 2:] - anchors[:, :2]
    centre, half = anchors[:, :2] + size * (0.5 + deltas[:, :2]), 0.5 * size * deltas[:, 2:].clamp(max=4.0).exp()
    return torch.cat([centre - half, centre + half], 1)


def detect(scale, folder):
    from torchvision.ops import nms, sigmoid_focal_loss

    rng, model, kinds = np.random.default_rng(5), seeded(Detector()), Detector.CLASSES
    opt, losses, best_scores, found = torch.optim.SGD(model.parameters(), 1e-3, 0.9, weight_decay=1e-4), [], [], 0
    schedule = torch.optim.lr_scheduler.LinearLR(opt, 0.1, total_iters=20)
    for _ in range(count(100, scale, 3)):
        images, truths = draw_scenes(rng, 4, kinds)
        (logits, deltas, anchors), loss, positives = model(torch.from_numpy(images)), 0, 0
        for logit, delta, (boxes, classes) in zip(logits, deltas, map(tensors, truths)):
            best, match = box_iou(boxes[:, None], anchors).max(0)
            counted, chosen = (best >= 0.45) | (best < 0.35), (best >= 0.45).nonzero()[:, 0]
            targets = F.one_hot(torch.where(best >= 0.45, classes[match], kinds)[counted], kinds + 1)[:, :-1]
            overlaps = box_iou(apply_deltas(anchors[chosen], delta[chosen]), boxes[match[chosen]])
            loss += sigmoid_focal_loss(logit[counted], targets.float(), reduction="sum") + 2 * (1 - overlaps).sum()
            positives += len(chosen)
        loss = loss / max(positives, 1)
        update(loss, opt, clip=10.0)
        schedule.step()
        losses.append(loss.item())
    model.eval()
    with torch.inference_mode():
        for _ in range(count(10, scale, 1)):
            logits, deltas, anchors = model(torch.from_numpy(draw_scenes(rng, 4, kinds)[0]))
            for scores, delta in zip(logits.sigmoid(), deltas):
                boxes = apply_deltas(anchors, delta)
                best_scores.append(scores.max().item())
                for column in scores.T:
                    above = column > 0.12
                    order = column[above].argsort(descending=True)[:200]
                    found += len(nms(boxes[above][order], column[above][order], 0.5))
    results = {"first losses": (1e-3, losses[:3]), "losses": (2e-2, losses)}
    return results | {"scores": (3e-2, best_scores), "found": (5e-2, [found])}


def dense_net(activation, *sizes):
    return nn.Sequential(
        *[each for a, b in zip(sizes, sizes[1:]) for each in (nn.Linear(a, b), activation())][:-1]
    )


def rl(scale, folder):
    rng, env, losses, episodes = np.random.default_rng(6), CartPole(np.random.default_rng(60)), [], []
    actor, critic = dense_net(nn.Tanh, 4, 64, 64, 2), dense_net(nn.Tanh, 4, 64, 64, 1)
    model = seeded(nn.ModuleDict({"actor": actor, "critic": critic}), gain=0.7)
    opt = torch.optim.Adam(model.parameters(), 3e-4, eps=1e-5, fused=True)
    for _ in range(count(64, scale)):
        rows = []
        for _ in range(256):
            obs = np.array(env.state, "float32")
            with torch.inference_mode():
                seen = torch.from_numpy(obs)[None]
                log_probs, value = actor(seen).log_softmax(-1).numpy()[0], critic(seen).item()
            action = int(rng.random() > math.exp(log_probs[0]))
            rows.append((obs, action, log_probs[action], value, done := env.step(action)))
            if done:
                episodes.append(env.age)
                env.reset()
        columns = experience(rows)
        for _ in range(4):
            for picked in rng.permutation(256).reshape(4, 64):
                o, a, old_log_prob, advantage, target = tensors(column[picked] for column in columns)
                log_probs = actor(o).log_softmax(-1)
                advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
                ratio = ((log_probs * F.one_hot(a, 2)).sum(-1) - old_log_prob).exp()
                gain = torch.minimum(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage).mean()
                entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
                loss = 0.5 * F.mse_loss(critic(o)[:, 0], target) - gain - 0.01 * entropy
                update(loss, opt, clip=0.5)
                losses.append(loss.item())
    results = {"first losses": (2e-3, losses[:48]), "first episodes": (0, episodes[:20])}
    return results | {"mean episode": (0.35, [np.mean(episodes)])}


class DeepFM(nn.Module):
    ROWS, FIELDS = 2_000_000, 26

    def __init__(self):
        super().__init__()
        self.embed_one, self.embed = (nn.Embedding(self.ROWS, size, 0, sparse=True) for size in (1, 16))
        self.dense, self.dnn = nn.Linear(13, 16), dense_net(nn.ReLU, (self.FIELDS + 1) * 16, 256, 128, 32, 1)

    def forward(self, *inputs):
        ids = torch.cat(inputs[:-1], 1)
        vectors = torch.cat([self.embed(ids), self.dense(inputs[-1])[:, None]], 1)
        second = 0.5 * (vectors.sum(1).square() - vectors.square().sum(1)).sum(1, keepdim=True)
        return (self.embed_one(ids).sum(1) + second + self.dnn(vectors.flatten(1))).sigmoid()


def recommend(scale, folder):
    rng, model, losses = np.random.default_rng(7), seeded(DeepFM(), gain=0.1), []
    tables = torch.optim.SparseAdam([model.embed_one.weight, model.embed.weight], 1e-3)
    rest = torch.optim.Adam([*model.dense.parameters(), *model.dnn.parameters()], 1e-3, fused=True)
    for step in range(count(350, scale, 4)):
        *inputs, labels = tensors(draw_clicks(rng, 512, DeepFM.ROWS, DeepFM.FIELDS))
        p = model(*inputs)
        loss = -(labels * (p + 1e-4).log() + (1 - labels) * (1 - p + 1e-4).log()).mean()
        update(loss, tables, rest)
        if step < 3 or step % 10 == 0:
            losses.append(loss.item())
    with torch.inference_mode():
        held = [tensors(draw_clicks(rng, 512, DeepFM.ROWS, DeepFM.FIELDS)) for _ in range(count(20, scale))]
        order = torch.cat([model(*each[:-1]) for each in held]).ravel().argsort()
        hits = torch.cat([each[-1] for each in held]).ravel()[order]
        auc = (hits * (1 - hits).cumsum(0)).sum() / (hits.sum() * (1 - hits).sum())
        rare = model.embed.weight[1000:3000].abs().mean()
    results = {"first losses": (3e-3, losses[:3]), "losses": (2e-2, losses)}
    return results | {"auc": (1e-2, [auc]), "rare rows": (1e-2, [rare])}


def science(scale, folder):
    rng, net = np.random.default_rng(8), seeded(dense_net(nn.Tanh, 2, 40, 40, 40, 40, 1))

    def column(values):
        return torch.tensor(values.reshape(-1, 1), dtype=torch.float32)

    x, t = column(rng.uniform(-1, 1, 1500)).requires_grad_(), column(rng.random(1500)).requires_grad_()
    x0, tb, xb = column(rng.uniform(-1, 1, 160)), column(rng.random(80)), column(rng.choice([-1.0, 1.0], 80))

    def u_at(x, t):
        return net(torch.cat([x, t], 1))

    def total_loss():
        u = u_at(x, t)
        u_x, u_t = torch.autograd.grad(u.sum(), [x, t], create_graph=True)
        (u_xx,) = torch.autograd.grad(u_x.sum(), x, create_graph=True)
        start = u_at(x0, torch.zeros_like(x0)) + torch.sin(math.pi * x0)
        return sum(each.square().mean() for each in (u_t + u * u_x - 0.05 * u_xx, start, u_at(xb, tb)))

    adam, losses = torch.optim.Adam(net.parameters(), 1e-3, fused=True), []
    for step in range(count(400, scale, 4)):
        update(loss := total_loss(), adam)
        if step < 3 or step % 50 == 0:
            losses.append(loss.item())
    lbfgs = torch.optim.LBFGS(net.parameters(), 1.0, 10, None, 0.0, 1e-12, 50, "strong_wolfe")

    def closure():
        lbfgs.zero_grad()
        (loss := total_loss()).backward()
        return loss

    polished = [lbfgs.step(closure).item() for _ in range(count(18, scale))]
    profile = u_at(column(np.linspace(-1, 1, 21)), column(np.full(21, 0.25))).detach().ravel()
    results = {"first losses": (1e-3, losses[:3]), "adam": (1e-2, losses), "lbfgs": (0.15, np.log10(polished))}
    return results | {"log loss": (0.2, [math.log10(total_loss().item())]), "profile": (0.1, profile)}
