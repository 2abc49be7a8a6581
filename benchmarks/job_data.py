"""The weights and data of the whole jobs, in NumPy, so that each library gets the same."""

import math
import zlib

import numpy as np

# The text detector's blocks: channels in, inside and out, kernel, stride, and whether it squeezes and excites.
TEXT_STAGES = [
    [(8, 8, 8, 3, 1, False), (8, 32, 16, 3, 2, False), (16, 40, 16, 3, 1, False)],
    [(16, 40, 24, 5, 2, True), (24, 64, 24, 5, 1, True), (24, 64, 24, 5, 1, True)],
    [(24, 120, 40, 3, 2, False), (40, 104, 40, 3, 1, False), (40, 240, 56, 3, 1, True)],
    [(56, 336, 80, 5, 2, True), (80, 480, 80, 5, 1, True)],
]


def count(full, scale, least=2):
    return max(least, round(full * scale))


def initial(name, shape, gain):
    """The values of a parameter, in Paddle's layout; None for running statistics."""
    if len(shape) == 1:
        return (
            np.full(shape, float(name.endswith("weight")), "float32")
            if name.endswith(("weight", "bias"))
            else None
        )
    fan_in = shape[-1] if "embed" in name else shape[0] if len(shape) == 2 else math.prod(shape[1:])
    values = np.random.default_rng(zlib.crc32(name.encode())).random(shape, dtype="float32")
    values -= 0.5
    values *= gain * math.sqrt(12 / fan_in)
    return values


def sentence_batches(rng, batches, rows):
    for _ in range(batches):
        lengths = np.clip(rng.lognormal(3.4, 0.5, rows).astype(int), 6, 160)
        labels, ids = rng.integers(0, 3, rows), np.zeros((rows, lengths.max()), "int64")
        types = np.zeros_like(ids)
        for row, (length, label) in enumerate(zip(lengths, labels)):
            ids[row, :length] = np.where(rng.random(length) < 0.3, 5 + label, rng.integers(10, 12000, length))
            ids[row, 0], types[row, length // 2 : length] = 1, 1
        yield ids, types, labels


def prepare_convnet(scale, folder):
    from PIL import Image

    rng = np.random.default_rng(3)
    for part, images in (("train", count(68, scale, 12)), ("val", count(36, scale, 6))):
        for i in range(images):
            coarse = rng.integers(0, 160, (12, 12, 3)) + 90 * (np.arange(3) == i % 4)
            path = folder / part / f"class{i % 4}" / f"{i:05}.jpg"
            path.parent.mkdir(parents=True, exist_ok=True)
            size = tuple(int(n) for n in rng.integers(280, 480, 2))
            Image.fromarray(coarse.astype("uint8")).resize(size, Image.BICUBIC).save(path, quality=90)


def pages(calls):
    rng = np.random.default_rng(4)
    sizes = rng.permutation([(32 * h, 32 * w) for h in range(7, 22) for w in range(7, 22)])
    page = rng.integers(0, 256, (700, 700, 3), dtype="uint8")
    for call in range(calls):
        height, width = sizes[call % len(sizes)]
        image = page[call % 28 :][:height, :width].astype("float32") / 127.5 - 1.0
        yield np.ascontiguousarray(image.transpose(2, 0, 1)[None])


def summary(heat):
    height, width = heat.shape
    return heat.mean(), heat.std(), heat[height // 3, width // 2], heat[-1].mean(), heat[:, -1].mean()


def summaries(rows):
    return {"means": (1e-3, np.array(rows)[:, 0]), "samples": (2e-3, np.array(rows)[:, 1:].ravel())}


def draw_scenes(rng, batch, kinds):
    side = int(rng.choice([160, 192, 224, 256]))
    images, truths = rng.random((batch, 3, side, side), dtype="float32") * 0.3, []
    for image in images:
        n = int(rng.integers(1, 12))
        size = rng.uniform(18, 0.5 * side, (n, 1)) * rng.uniform(0.8, 1.25, (n, 2))
        corner, classes = rng.random((n, 2)) * (side - size), rng.integers(0, kinds, n)
        boxes = np.concatenate([corner, corner + size], 1).astype("float32")
        for (x0, y0, x1, y1), c in zip(boxes.astype(int), classes):
            image[c % 3, y0:y1, x0:x1] += 0.5 + c // 3
        truths.append((boxes, classes))
    return images, truths


class CartPole:
    def __init__(self, rng):
        self.rng = rng
        self.reset()

    def reset(self):
        self.state, self.age = self.rng.uniform(-0.05, 0.05, 4).tolist(), 0

    def step(self, action):
        x, v, angle, spin = self.state
        push = ((10.0 if action else -10.0) + 0.05 * spin**2 * math.sin(angle)) / 1.1
        turn = (9.8 * math.sin(angle) - math.cos(angle) * push) / (
            0.5 * (4 / 3 - 0.1 * math.cos(angle) ** 2 / 1.1)
        )
        self.state = [
            x + 0.02 * v,
            v + 0.02 * (push - 0.05 * turn * math.cos(angle) / 1.1),
            angle + 0.02 * spin,
            spin + 0.02 * turn,
        ]
        self.age += 1
        return abs(self.state[0]) > 2.4 or abs(self.state[2]) > 0.21 or self.age >= 200


def experience(rows):
    """Observations, actions, their log probabilities, advantages and returns."""
    obs, actions, old, values, dones = map(np.array, zip(*rows))
    advantages, running, after = np.zeros(256, "float32"), 0.0, values[-1]
    for t in reversed(range(256)):
        alive = 1.0 - dones[t]
        running = 0.1 + 0.99 * after * alive - values[t] + 0.94 * alive * running
        advantages[t], after = running, values[t]
    return obs, actions, old, advantages, (advantages + values).astype("float32")


def draw_clicks(rng, rows, features, fields):
    span = features // fields
    ranks = (span ** rng.random((rows, fields))).astype("int64")
    dense = rng.random((rows, 13), dtype="float32")
    labels = rng.random(rows) < 0.1 + 0.3 * (ranks[:, 0] % 2) + 0.3 * dense[:, 0]
    ids = ranks + span * np.arange(fields)
    return *(ids[:, [field]] for field in range(fields)), dense, labels[:, None].astype("float32")
