"""The steps of `steps_in_paddle.py` by hand: float32 weights, bfloat16 products, and JAX's own layers."""

import functools
import itertools

import jax
import jax.numpy as jnp
from jax import lax

HALF = jnp.bfloat16


def _dense(weights, name, x):
    y = x.astype(HALF) @ weights[f"{name}.weight"].astype(HALF)
    return y + weights[f"{name}.bias"].astype(HALF) if f"{name}.bias" in weights else y


def _normalized(weights, name, x, axes=-1):
    y = jax.nn.standardize(x.astype("float32"), axes)
    return (y * weights[f"{name}.weight"] + weights[f"{name}.bias"]).astype(x.dtype)


def _cross_entropy(scores, labels):
    scores = scores.astype("float32")
    return (jax.nn.logsumexp(scores, -1) - jnp.take_along_axis(scores, labels[..., None], -1)[..., 0]).mean()


def _numbered(weights, pattern):
    """`pattern` with 0, 1, ... for as long as the weights have such a layer."""
    names = map(pattern.format, itertools.count())
    return itertools.takewhile(lambda name: any(each.startswith(f"{name}.") for each in weights), names)


def resnet50(weights, key, images, labels):
    def unit(conv, norm, x, stride=1):
        kernel = weights[f"{conv}.weight"].astype(HALF)
        padding = [(kernel.shape[-1] // 2,) * 2] * 2
        x = lax.conv_general_dilated(x, kernel, (stride,) * 2, padding, None, None, ("NHWC", "OIHW", "NHWC"))
        return _normalized(weights, norm, x, (0, 1, 2))

    x = jax.nn.relu(unit("conv1", "bn1", images.transpose(0, 2, 3, 1).astype(HALF), 2))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)])
    for stage in range(1, 5):
        for i, block in enumerate(_numbered(weights, f"layer{stage}.{{}}")):
            stride = 1 + (stage > 1 and not i)
            y = jax.nn.relu(unit(f"{block}.conv1", f"{block}.bn1", x))
            y = jax.nn.relu(unit(f"{block}.conv2", f"{block}.bn2", y, stride))
            x = x if i else unit(f"{block}.downsample.0", f"{block}.downsample.1", x, stride)
            x = jax.nn.relu(x + unit(f"{block}.conv3", f"{block}.bn3", y))
    return _cross_entropy(_dense(weights, "fc", x.mean((1, 2))), labels)


def bert(weights, key, ids, labels):
    draws = itertools.count()

    def dropped(x):
        return jnp.where(jax.random.bernoulli(jax.random.fold_in(key, next(draws)), 0.9, x.shape), x / 0.9, 0)

    x = dropped(
        _normalized(weights, "norm", weights["words.weight"][ids] + weights["positions.weight"][: ids.shape[1]])
    )
    mask = (ids == 0)[:, None, None] * -1e4
    for layer in _numbered(weights, "encoder.layers.{}"):
        q, k, v = (
            _dense(weights, f"{layer}.self_attn.{each}_proj", x).reshape(*ids.shape, 12, 64) for each in "qkv"
        )
        scores = jnp.einsum("bqhd,bkhd->bhqk", q / 8, k).astype("float32") + mask
        y = jnp.einsum("bhqk,bkhd->bqhd", dropped(jax.nn.softmax(scores).astype(HALF)), v).reshape(x.shape)
        x = _normalized(weights, f"{layer}.norm1", x + dropped(_dense(weights, f"{layer}.self_attn.out_proj", y)))
        y = jax.nn.gelu(_dense(weights, f"{layer}.linear1", x), approximate=False)
        x = _normalized(weights, f"{layer}.norm2", x + dropped(_dense(weights, f"{layer}.linear2", y)))
    return _cross_entropy(_dense(weights, "head", jnp.tanh(_dense(weights, "pooler", x[:, 0]))), labels)


def decoder(weights, key, tokens):
    def rms_norm(name, x):
        return x * lax.rsqrt((x**2).mean(-1, keepdims=True) + 1e-6) * weights[f"{name}.weight"]

    def rotated(x):
        angles = jnp.arange(x.shape[1])[:, None, None] * 1e4 ** (jnp.arange(0, 128, 2) / -128)
        cos, sin, (a, b) = jnp.cos(angles).astype(HALF), jnp.sin(angles).astype(HALF), jnp.split(x, 2, -1)
        return jnp.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

    _, *blocks, norm, head = _numbered(weights, "{}")
    x = weights["0.weight"][tokens[:, :-1]]
    for block in blocks:
        y = rms_norm(f"{block}.norm1", x)
        q, k, v = (_dense(weights, f"{block}.{each}", y).reshape(*x.shape[:2], -1, 128) for each in "qkv")
        y = jax.nn.dot_product_attention(rotated(q), rotated(k), v, is_causal=True, implementation="cudnn")
        x = x + _dense(weights, f"{block}.out", y.reshape(x.shape))
        y = rms_norm(f"{block}.norm2", x)
        y = jax.nn.silu(_dense(weights, f"{block}.gate", y)) * _dense(weights, f"{block}.up", y)
        x = x + _dense(weights, f"{block}.down", y)
    return _cross_entropy(_dense(weights, head, rms_norm(norm, x)), tokens[:, 1:])


def _momentum(weight, speed, gradient, *_):
    speed = 0.9 * speed + gradient + 1e-4 * weight
    return weight - 0.1 * speed, speed


def _adamw(weight, mean, square, gradient, norm, count):
    gradient = gradient / jnp.maximum(norm, 1)
    mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
    direction = mean / (1 - 0.9**count) / (jnp.sqrt(square / (1 - 0.999**count)) + 1e-8)
    return weight - 1e-4 * (direction + 0.01 * weight), mean, square


def lowered(name, shapes, batch, sharding):
    """The step for weights of these named `shapes`."""
    update, arrays = (_momentum, 2) if name == "resnet50" else (_adamw, 3)

    @functools.partial(jax.jit, donate_argnums=0)
    def step(state, count, batch):
        weights = {key: each[0] for key, each in state.items()}
        loss, gradients = jax.value_and_grad(globals()[name])(weights, jax.random.key(count), *batch)
        norm = jnp.sqrt(sum((each**2).sum() for each in gradients.values()))
        return {key: update(*each, gradients[key], norm, count) for key, each in state.items()}, loss

    kind = functools.partial(jax.ShapeDtypeStruct, sharding=sharding)
    state = {key: (kind(shape, "float32"),) * arrays for key, shape in shapes.items()}
    return step.lower(state, kind((), "int32"), [kind(each.shape, each.dtype) for each in batch])
