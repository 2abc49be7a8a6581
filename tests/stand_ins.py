"""XLA's CPU devices in the part of GPUs."""

import contextlib
from unittest import mock

import jax

from paddle_jax import device
from paddle_jax._core import place
from paddle_jax._core.backends import sharing
from paddle_jax._core.base import settings


@contextlib.contextmanager
def on_gpus(light_seconds=0):
    """A process that starts on the first of two GPUs. Without virtual devices, all places share one."""
    found = jax.local_devices(backend="cpu")
    gpus = (found * 3)[1:3]
    device._forget_programs()
    with (
        mock.patch.multiple(place, _first=None, _chosen=None, several=False, _started=True),
        mock.patch.object(place, "devices", lambda kind=None: found[:1] if kind == "cpu" else gpus),
        mock.patch.object(place._Visit, "key", None),
        mock.patch.object(settings, "cache_limit", 0),
        mock.patch.object(sharing, "LIGHT_SECONDS", light_seconds),
    ):
        device.set_device("gpu:0")
        try:
            yield found[0], *gpus
        finally:
            device._forget_programs()
