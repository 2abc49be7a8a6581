"""Accelerators other than GPUs, such as TPUs."""

from .._core import place
from .cuda import *  # noqa: F403


def device_count(device_type: str | None = None) -> int:  # type: ignore[no-redef]
    return sum(each.platform not in ("cpu", "gpu") for each in place.devices(device_type))
