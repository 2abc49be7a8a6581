"""Arrays that a tensor shares with code outside. Donation on our side never reuses their memory."""

from __future__ import annotations

from typing import Any

import jax
import numpy as np

from .. import place
from ..base import meshes, traits
from ..ir.value import Value
from .recording import lent


def _on_one_cpu(array: Any) -> bool:
    return [traits.of(device.platform).on_host for device in array.sharding.device_set] == [True]


def lend(value: Value) -> Any:
    """A `jax.Array` over the memory of `value`, in its exact dtype. XLA copies what is not 64-byte aligned."""
    data = meshes.plain(value.get())
    if type(data) is not np.ndarray and not _on_one_cpu(data):
        lent[id(data)] = data
        return data
    # Memory that NumPy holds is safe from donation on either side.
    device = place.jax_device(value.place) if type(data) is np.ndarray else data.device
    with jax.core.eval_context(), jax.enable_x64(True):
        # An array that is committed to a device cannot meet one that is sharded over several.
        return jax.device_put(np.asarray(data), None if device == jax.local_devices()[0] else device)


def borrow(array: Any) -> Value:
    """A value over the memory of a `jax.Array`. One on another device, or on several, comes through the host."""
    if _on_one_cpu(array) or array.sharding.device_set != {place.current_device()}:
        return Value(np.asarray(array))
    lent[id(array)] = array
    return Value(array)
