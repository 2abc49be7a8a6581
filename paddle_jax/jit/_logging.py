"""What `to_static` tells about its work, through the logger "paddle_jax.jit"."""

import logging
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
    """Above 0, report each capture of a function."""
    _switch("captures", level, also_to_stdout)


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Above 0, report the source of each function that is captured."""
    _switch("code", level, also_to_stdout)


def report_capture(function: Any) -> None:
    for topic, is_printed in _topics.items():
        text = function.code if topic == "code" else f"to_static captures the function at {function._location()}"
        _logger.warning(text)
        if is_printed:
            print(text)
