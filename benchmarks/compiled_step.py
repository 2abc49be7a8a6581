"""Times one transformer training step four ways, in one run: hand-written `jax.jit`, eager, `to_static`, Executor.

    python benchmarks/compiled_step.py [--seconds S] [--max-ratio R]

All four start from the same weights and must give the same losses. Run it on an idle machine.
"""

import argparse
import itertools
import sys
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import nn

WORDS, WIDTH, HEADS, DEPTH, CLASSES, BATCH, LENGTH = 2000, 128, 4, 4, 10, 16, 64
RATE, DECAY, ROUNDS = 1e-3, 0.01, 8
Step = Callable[[np.ndarray, np.ndarray], float]
Weights = dict[str, Any]


class Classifier(nn.Layer):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(WORDS, WIDTH)
        block = nn.TransformerEncoderLayer(WIDTH, HEADS, 4 * WIDTH, dropout=0.0, activation="gelu")
        self.body = nn.TransformerEncoder(block, DEPTH)
        self.head = nn.Linear(WIDTH, CLASSES)

    def forward(self, tokens: paddle.Tensor) -> paddle.Tensor:
        return self.head(self.body(self.embed(tokens)).mean(axis=1))


def jax_loss(weights: Weights, tokens: jax.Array, labels: jax.Array) -> jax.Array:
    def linear(name: str, x: jax.Array) -> jax.Array:
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def norm(name: str, x: jax.Array) -> jax.Array:
        centred = x - x.mean(-1, keepdims=True)
        scaled = centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5)
        return scaled * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    x = weights["embed.weight"][tokens.ravel()]
    for layer in (f"body.layers.{index}" for index in range(DEPTH)):
        q, k, v = (
            linear(f"{layer}.self_attn.{part}_proj", x).reshape(BATCH, LENGTH, HEADS, -1).swapaxes(1, 2)
            for part in "qkv"
        )
        attended = jax.nn.softmax(q @ k.mT * q.shape[-1] ** -0.5) @ v
        x = x + linear(f"{layer}.self_attn.out_proj", attended.swapaxes(1, 2).reshape(x.shape))
        x = norm(f"{layer}.norm1", x)
        hidden = linear(f"{layer}.linear1", x)
        x = norm(
            f"{layer}.norm2", x + linear(f"{layer}.linear2", hidden * (1 + jax.lax.erf(hidden * 0.5**0.5)) / 2)
        )
    scores = jax.nn.log_softmax(linear("head", x.reshape(BATCH, LENGTH, WIDTH).mean(1)))
    return -jnp.take_along_axis(scores, labels[:, None], 1).mean()


def hand_written(start: Weights) -> Step:
    def update(state: Any, count: int, tokens: jax.Array, labels: jax.Array) -> Any:
        weights, means, squares = state
        loss, gradients = jax.value_and_grad(jax_loss)(weights, tokens, labels)
        means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, means, gradients)
        squares = jax.tree.map(lambda s, g: 0.999 * s + 0.001 * g * g, squares, gradients)
        correction = jnp.sqrt(1 - 0.999**count)
        rate, epsilon = RATE * correction / (1 - 0.9**count), 1e-8 * correction
        weights = jax.tree.map(
            lambda w, m, s: w * (1 - RATE * DECAY) - rate * m / (jnp.sqrt(s) + epsilon), weights, means, squares
        )
        return (weights, means, squares), loss

    compiled, counts = jax.jit(update, donate_argnums=0), itertools.count(1)
    state = tuple(jax.tree.map(make, start) for make in (jnp.array, jnp.zeros_like, jnp.zeros_like))

    def step(tokens: np.ndarray, labels: np.ndarray) -> float:
        nonlocal state
        state, loss = compiled(state, next(counts), tokens, labels)
        return float(loss)

    return step


def dynamic(start: Weights, wrap: Callable[[Any], Any]) -> Step:
    net = Classifier()
    net.set_state_dict(start)
    optimizer = paddle.optimizer.AdamW(RATE, parameters=net.parameters(), weight_decay=DECAY)

    @wrap
    def train(tokens: paddle.Tensor, labels: paddle.Tensor) -> paddle.Tensor:
        loss = F.cross_entropy(net(tokens), labels)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss

    return lambda tokens, labels: float(train(paddle.to_tensor(tokens), paddle.to_tensor(labels)))


def executor(start: Weights) -> Step:
    paddle.enable_static()
    main, startup, runner = paddle.static.Program(), paddle.static.Program(), paddle.static.Executor()
    with paddle.static.program_guard(main, startup):
        net = Classifier()
        logits = net(paddle.static.data("tokens", [None, LENGTH], "int64"))
        loss = F.cross_entropy(logits, paddle.static.data("labels", [None], "int64"))
        paddle.optimizer.AdamW(RATE, weight_decay=DECAY).minimize(loss)
    runner.run(startup)
    paddle.static.set_program_state(main, {each.name: start[key] for key, each in net.named_parameters()})
    paddle.disable_static()
    return lambda tokens, labels: float(runner.run(main, {"tokens": tokens, "labels": labels}, [loss])[0])


def milliseconds(step: Step, batch: tuple[np.ndarray, np.ndarray], seconds: float) -> float:
    start, count = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        step(*batch)
        count += 1
    return 1000 * (time.perf_counter() - start) / count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=6.0, help="timed seconds for each way")
    parser.add_argument(
        "--max-ratio", type=float, default=1.1, help="exit 1 above this multiple of jax.jit's time"
    )
    options = parser.parse_args()

    paddle.seed(0)
    start = {name: each.numpy() for name, each in Classifier().state_dict().items()}
    rng = np.random.default_rng(0)
    batch = rng.integers(0, WORDS, (BATCH, LENGTH)), rng.integers(0, CLASSES, BATCH)
    ways = {
        "jax.jit": hand_written(start),
        "eager": dynamic(start, lambda train: train),
        "to_static": dynamic(start, paddle.jit.to_static),
        "Executor": executor(start),
    }
    losses = {}
    for name, step in ways.items():
        losses[name] = [step(*batch) for _ in range(8)]
        for _ in range(200):  # a step is only compiled once that is expected to pay
            paddle.engine.wait_for_compiler()
            interpreted = paddle.engine.stats().interpreted
            step(*batch)
            if paddle.engine.stats().interpreted == interpreted:
                break
        np.testing.assert_allclose(losses[name][:3], losses["jax.jit"][:3], rtol=5e-3, err_msg=name)

    # The ways take turns, so that a slow moment of the machine falls on none of them alone.
    rounds = [
        [milliseconds(step, batch, options.seconds / ROUNDS) for step in ways.values()] for _ in range(ROUNDS)
    ]
    best = np.min(rounds, axis=0)
    for name, duration in zip(ways, best):
        print(f"{name:<10}{duration:8.1f} ms{duration / best[0]:7.2f}x")
    return int(best.max() > options.max_ratio * best[0])


if __name__ == "__main__":
    sys.exit(main())
