"""Deprecation notices, and checks of the installation."""

import functools
import inspect
import re
import warnings
from collections.abc import Callable
from typing import Any

from .. import ops
from .._core.dispatch import staging
from .._core.runtime.grad_mode import grad_mode
from .._version import PADDLE_VERSION, __version__


class VisibleDeprecationWarning(UserWarning):
    """Unlike a DeprecationWarning, Python shows it by default."""


def _release(version: str) -> list[int]:
    numbers = [int(part) for part in version.split(".") if part.isdigit()]
    return numbers + [0] * (4 - len(numbers))


def require_version(min_version: str, max_version: str | None = None) -> None:
    """Raise unless the Paddle release that paddle_jax follows lies between the two, inclusive."""
    for bound in (min_version,) if max_version is None else (min_version, max_version):
        if not isinstance(bound, str):
            raise TypeError(f"require_version takes strings, got {type(bound).__name__}.")
        if not re.fullmatch(r"\d+(\.\d+){0,3}", bound):
            raise ValueError(f"require_version takes up to four numbers, as in '2.6.1'; got {bound!r}.")
    if not _release(min_version) <= _release(PADDLE_VERSION) <= _release(max_version or PADDLE_VERSION):
        wanted = f"{min_version} or later" if max_version is None else f"{min_version} to {max_version}"
        raise Exception(f"VersionError: Paddle {wanted} is required, but paddle_jax follows {PADDLE_VERSION}.")


def deprecated(update_to: str = "", since: str = "", reason: str = "", level: int = 0) -> Callable[[Any], Any]:
    """A decorator that says so in the docstring. At `level` 1 a call also warns, and at 2 it raises."""
    if level not in (0, 1, 2):
        raise AssertionError(f"deprecated: level must be 0, 1 or 2, got {level!r}.")

    def decorate(function: Any) -> Any:
        notice = f'API "{function.__module__}.{function.__name__}" is deprecated'
        notice += f" since {since.strip()}." if since.strip() else "."
        notice += f' Use "{update_to.strip()}" instead.' if update_to.strip() else ""
        notice += f" Reason: {reason.strip()}" if reason.strip() else ""
        if function.__doc__:
            function.__doc__ = f"Warning: {notice}\n\n{inspect.cleandoc(function.__doc__)}"

        @functools.wraps(function)
        def noticed(*args: Any, **kwargs: Any) -> Any:
            if level == 2:
                raise RuntimeError(notice)
            if _release(since) <= _release(PADDLE_VERSION):
                warnings.warn(notice, VisibleDeprecationWarning, stacklevel=2)
            return function(*args, **kwargs)

        return noticed if level else function

    return decorate


def run_check() -> None:
    """Compile and run a product and its gradient on the current device, and say whether they are right."""
    size = 256  # too large for NumPy to stand in
    with staging.suspended(), grad_mode(True):
        weight = ops.ones([size, size], "float32")
        weight.stop_gradient = False
        ops.matmul(weight, weight).sum().backward()
        if not (weight.grad == 2 * size).all():
            raise RuntimeError(f"paddle_jax computes a wrong gradient on {weight.place}.")
    print(f"paddle_jax {__version__}, standing in for PaddlePaddle {PADDLE_VERSION}, works on {weight.place}.")
