"""What `to_static` tells about its work, through the logger "paddle_jax.jit"."""

import logging
from collections.abc import Callable
from typing import Any

_logger = logging.getLogger("paddle_jax.jit")
# For "captures" and for "code": whether it is also printed. What is absent is not reported.
_topics: dict[str, bool] = {}


def _switch(topic: str, level: Any, also_to_stdout: bool) -> None:
    if not isinstance(level, int | None):
        raise TypeError(f"level must be an int, got {type(level).__name__}.")
    _topics.pop(topic, None)
    if level and level > 0:
        _topics[topic] = also_to_stdout


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """Above 0, report each capture of a function, and why one is split."""
    _switch("captures", level, also_to_stdout)


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Above 0, report the source of each function that is captured."""
    _switch("code", level, also_to_stdout)


def report(topic: str, text: Callable[[], str]) -> None:
    if topic in _topics:
        _logger.warning(text())
        if _topics[topic]:
            print(text())
