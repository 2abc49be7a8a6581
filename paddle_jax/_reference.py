"""The rule by which `help()` sends the reader of a short docstring to Paddle's reference."""

from collections.abc import Mapping
from inspect import cleandoc
from types import FunctionType
from typing import Any

POINTER = "\n\nPaddle's reference: https://www.paddlepaddle.org.cn/documentation/docs/en/api/index_en.html"
# The subpackages that Paddle has too. Others are ours, or only hold what these export.
_PADDLES = frozenset({
    "amp", "audio", "autograd", "callbacks", "device", "distributed", "distribution", "fft", "geometric", "hapi",
    "hub", "incubate", "inference", "io", "jit", "linalg", "metric", "nn", "ops", "optimizer", "profiler",
    "quantization", "regularizer", "signal", "sparse", "static", "text", "utils", "vision",
})  # fmt: skip


def point_to_reference(module: str, members: Mapping[str, Any]) -> None:
    """End with `POINTER` each docstring that has no example, among the names that a public module exports."""
    path = module.split(".")
    if len(path) < 2 or path[1] not in _PADDLES:
        return
    for name in members.get("__all__") or members:
        member = members.get(name)
        if name[0] != "_" and isinstance(member, (FunctionType, type)):
            text, home = member.__doc__, member.__module__ or ""
            if text and ">>>" not in text and not text.endswith(POINTER) and home.startswith("paddle_jax."):
                member.__doc__ = (cleandoc(text) if "\n" in text else text) + POINTER
