"""The step of `llama_in_paddle.py` by hand: weights split along both axes of the mesh, and activations pinned."""

import functools

import jax
import jax.numpy as jnp
from jax import lax
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

HALF, HEAD = jnp.bfloat16, 128


def _spec(name, shape):
    if len(shape) == 1:
        return P("dp")
    return P("mp", "dp") if name.split(".")[-2] in ("out", "down") else P("dp", "mp")


def _loss(mesh, weights, tokens):
    def rows(x, last=None):
        return lax.with_sharding_constraint(x, NamedSharding(mesh, P("dp", None, last)))

    def dense(name, x, last="mp"):
        return rows(x @ weights[f"{name}.weight"].astype(HALF), last)

    def rms_norm(name, x):
        y = x * lax.rsqrt((x**2).mean(-1, keepdims=True) + 1e-6) * weights[f"{name}.weight"]
        return rows(y.astype(HALF))

    def rotated(x):
        angles = jnp.arange(x.shape[1])[:, None, None] * 1e4 ** (jnp.arange(0, HEAD, 2) / -HEAD)
        cos, sin, (a, b) = jnp.cos(angles).astype(HALF), jnp.sin(angles).astype(HALF), jnp.split(x, 2, -1)
        return jnp.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

    x = rows(weights["embedding.weight"][tokens[:, :-1]])
    for layer in (f"layers.{i}" for i in range(sum(name.endswith(".q.weight") for name in weights))):
        y = rms_norm(f"{layer}.norm1", x)
        q, k, v = (dense(f"{layer}.{each}", y).reshape(*x.shape[:2], -1, HEAD) for each in "qkv")
        y = jax.nn.dot_product_attention(rotated(q), rotated(k), v, is_causal=True, implementation="cudnn")
        x = x + dense(f"{layer}.out", y.reshape(x.shape), None)
        y = rms_norm(f"{layer}.norm2", x)
        x = x + dense(f"{layer}.down", jax.nn.silu(dense(f"{layer}.gate", y)) * dense(f"{layer}.up", y), None)
    scores = dense("head", rms_norm("norm", x)).astype("float32")
    return (
        jax.nn.logsumexp(scores, -1) - (scores * jax.nn.one_hot(tokens[:, 1:], scores.shape[-1])).sum(-1)
    ).mean()


def _adamw(weight, mean, square, gradient, norm, count):
    gradient = gradient / jnp.maximum(norm, 1)
    mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
    direction = mean / (1 - 0.9**count) / (jnp.sqrt(square / (1 - 0.999**count)) + 1e-8)
    return weight - 1e-4 * (direction + 0.01 * weight), mean, square


def lowered(mesh, shapes, batch):
    """The step for weights of these named `shapes`."""
    layouts = {name: NamedSharding(mesh, _spec(name, shape)) for name, shape in shapes.items()}

    @functools.partial(jax.jit, donate_argnums=0, out_shardings=(layouts, None))
    def step(state, count, tokens):
        loss, gradients = jax.value_and_grad(_loss, 1)(mesh, {key: each[0] for key, each in state.items()}, tokens)
        norm = jnp.sqrt(sum((each**2).sum() for each in gradients.values()))
        return {key: _adamw(*each, gradients[key], norm, count) for key, each in state.items()}, loss

    def kind(shape, dtype, sharding):
        return jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)

    state = {name: (kind(shape, "float32", layouts[name]),) * 3 for name, shape in shapes.items()}
    count, tokens = (
        kind((), "int32", NamedSharding(mesh, P())),
        kind(batch.shape, "int32", NamedSharding(mesh, P("dp"))),
    )
    return step.lower(state, count, tokens)
