"""Makes XLA compute one array after others, on which it does not depend."""

from __future__ import annotations

from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from .. import dtypes


def after(array: Array, others: Sequence[Array]) -> Array:
    """`array`, but only once `others` exist.

    It is a choice that always falls one way, which XLA cannot know. `lax.optimization_barrier` would be plainer,
    but the CPU back end of JAX 0.10 drops it before it merges equal computations.
    """
    samples = [each[(0,) * each.ndim] for each in others if each.dtype in dtypes.INEXACT and each.size]
    sample = sum(jnp.real(each).astype(dtypes.FLOAT32) for each in samples)
    return jnp.where((sample > 1) & (sample < 0), jnp.zeros_like(array), array)
