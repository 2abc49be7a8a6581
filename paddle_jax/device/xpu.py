"""Kunlun XPUs, for which JAX has no back end."""

from .._unsupported import unsupported

_ABSENT = """
    Event Stream current_stream empty_cache max_memory_allocated max_memory_reserved memory_allocated
    memory_reserved memory_total memory_used reset_max_memory_allocated reset_max_memory_reserved set_debug_level
    synchronize
""".split()  # noqa: SIM905
globals()["__all__"] = [*_ABSENT, "device_count"]
globals().update({name: unsupported(f"paddle.device.xpu.{name}", "Use a GPU or a TPU.") for name in _ABSENT})


def device_count() -> int:
    return 0
