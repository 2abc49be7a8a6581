import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jax.extend.core import Literal

from paddle_jax._core.passes.layout import LayoutTracker, Transposed, force
from paddle_jax._lowerings.conv import conv
from paddle_jax._lowerings.norm import batch_norm


def evaluate(tracker, closed, arguments):
    jaxpr = closed.jaxpr
    values = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*closed.consts, *arguments]))

    def read(var):
        return var.val if isinstance(var, Literal) else values[var]

    for eqn in jaxpr.eqns:
        operands = [read(var) for var in eqn.invars]
        if eqn.primitive.name in ("jit", "custom_jvp_call", "custom_vjp_call"):
            results = evaluate(tracker, eqn.params.get("jaxpr") or eqn.params["call_jaxpr"], operands)
        else:
            results = tracker.bind(eqn.primitive, operands, eqn.params)
        for var, result in zip(eqn.outvars, results, strict=True):
            assert (result.shape, result.dtype) == (var.aval.shape, var.aval.dtype), eqn
            values[var] = result
    return [read(var) for var in jaxpr.outvars]


def tracked(function):
    def run(*arguments):
        tracker = LayoutTracker()
        return [force(x) for x in evaluate(tracker, jax.make_jaxpr(function)(*arguments), arguments)]

    return run


def random_shape(rng, size):
    shape = []
    while size > 1 and len(shape) < 4:
        shape.append(int(rng.choice([d for d in range(1, min(size, 12) + 1) if size % d == 0])))
        size //= shape[-1]
    return (*shape, size)


def random_step(rng, x):
    axis, rank = int(rng.integers(x.ndim)), x.ndim
    plain = np.arange(x.size, dtype="int32").reshape(x.shape) % 7
    window = tuple(int(rng.integers(1, min(n, 2) + 1)) for n in x.shape)
    steps = [
        lambda: x * 3 - plain,
        lambda: jnp.where(x > plain.sum(axis, keepdims=True, dtype="int32"), x, 2),
        lambda: x.sum(axis, keepdims=True) + plain,
        lambda: x - x.max(axis, keepdims=True),
        lambda: x + jnp.moveaxis(np.moveaxis(plain, min(1, rank - 1), -1), -1, min(1, rank - 1)),
        lambda: jnp.atleast_1d(x.sum(axis)),
        lambda: jnp.atleast_1d(x.argmax(axis).astype("int32")),
        lambda: x.transpose(rng.permutation(rank)),
        lambda: x.reshape(random_shape(rng, x.size)),
        lambda: x.reshape(*x.shape[:axis], -1, *x.shape[axis + 2 :]),
        lambda: jnp.atleast_1d(x.squeeze()),
        lambda: jnp.repeat(x, 2, axis),
        lambda: jnp.stack([x, plain], int(rng.integers(rank + 1))),
        lambda: jnp.atleast_1d(jnp.unstack(x, axis=axis)[-1]),
        lambda: jnp.concatenate([plain, x], axis),
        lambda: jnp.split(x, [x.shape[axis] // 2], axis)[1],
        lambda: jnp.flip(x, axis),
        lambda: lax.slice_in_dim(x, x.shape[axis] // 3, None, 2, axis),
        lambda: lax.pad(x, np.int32(5), [tuple(rng.integers(0, 2, 3)) for _ in x.shape]),
        lambda: lax.reduce_window(x, np.int32(0), lax.add, window, window[::-1], "SAME"),
        lambda: jnp.sort(x, axis),
    ]
    return steps[rng.integers(len(steps))]()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_random_programs_keep_their_values(seed):
    def program(image):
        rng, results = np.random.default_rng(seed), []
        for _ in range(5):
            x = jnp.moveaxis(image, -1, 1)
            for _ in range(4):
                x = random_step(rng, x)
            results.append(x)
        return results

    rng = np.random.default_rng(seed)
    image = rng.integers(-99, 99, rng.integers(1, 5, 3 + seed % 3), "int32")
    got, expected = jax.jit(lambda x: (tracked(program)(x), program(x)))(image)
    for a, b in zip(got, expected, strict=True):
        np.testing.assert_array_equal(a, b, strict=True)


@pytest.mark.slow
def test_a_training_step_transposes_images_only_on_the_way_in():
    def loss(first, second, scale, x):
        options = {"strides": (1, 1), "padding": ((1, 1),) * 2, "dilation": (1, 1), "groups": 1}
        x = conv(x, first, **options, channels_last=False, platform="cpu")
        y = jax.nn.relu(batch_norm(x, scale, None, axis=1, epsilon=1e-5)[0])
        y = x + conv(y, second, **options, channels_last=False, platform="cpu")
        return jnp.square(y.mean((2, 3))).sum()

    rng = np.random.default_rng(0)
    shapes = [(4, 2, 3, 3), (4, 4, 3, 3), (4,), (5, 2, 6, 7)]
    arguments = [rng.standard_normal(shape, "float32") for shape in shapes]
    step = jax.grad(loss, (0, 1, 2))
    for a, b in zip(jax.jit(tracked(step))(*arguments), jax.jit(step)(*arguments)):
        np.testing.assert_allclose(a, b, rtol=1e-4, atol=1e-4)
    equations = jax.make_jaxpr(tracked(step))(*arguments).eqns
    made = [eqn.outvars[0].aval.shape for eqn in equations if eqn.primitive.name == "transpose"]
    assert (5, 4, 6, 7) not in made


def test_other_transposes_are_not_deferred():
    (result,) = LayoutTracker().bind(lax.transpose_p, [jnp.zeros((2, 3, 4, 5))], {"permutation": (0, 1, 3, 2)})
    assert not isinstance(result, Transposed)
    assert result.shape == (2, 3, 5, 4)
