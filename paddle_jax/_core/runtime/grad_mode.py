"""Whether ops record what backward needs."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator
from typing import Any

from . import jax_trace
from .tape import state


class _GradMode:
    """Sets the mode inside a `with` block, or during each call of a decorated function or generator."""

    def __init__(self, mode: bool) -> None:
        self._mode = mode
        self._before: list[bool] = []

    def __enter__(self) -> None:
        self._before.append(state.grad_enabled)
        state.grad_enabled = self._mode

    def __exit__(self, *exception: object) -> None:
        state.grad_enabled = self._before.pop()

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(target: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            with _UsersMode(self._mode):
                return target(*args, **kwargs)

        def plain(*args: Any, **kwargs: Any) -> Any:
            return call(function, *args, **kwargs)

        def resumable(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            generator = function(*args, **kwargs)
            resume, received = generator.send, None
            while True:
                try:
                    item = call(resume, received)
                except StopIteration as stop:
                    return stop.value
                try:
                    resume, received = generator.send, (yield item)
                except BaseException as error:
                    resume, received = generator.throw, error

        return functools.wraps(function)(resumable if inspect.isgeneratorfunction(function) else plain)


grad_mode = _GradMode


class _UsersMode(_GradMode):
    """A JAX transformation has a mode of its own, so it matters on which side of one a block lies."""

    def __enter__(self) -> None:
        jax_trace.notice()
        self._before.append(state.grad_enabled)
        state.grad_enabled = self._mode

    def __exit__(self, *exception: object) -> None:
        if jax_trace.has_met:
            jax_trace.notice()
        state.grad_enabled = self._before.pop()


class no_grad(_UsersMode):
    """Record no gradients: a context manager, or a decorator with or without parentheses.

    It does not switch dropout or batch normalization to evaluation; `Layer.eval()` does.

    Args:
        func: The function, when it decorates without parentheses.

    Example:
        >>> x = paddle.to_tensor(1.0, stop_gradient=False)
        >>> with paddle.no_grad():
        ...     (x * 2).stop_gradient
        True
    """

    def __new__(cls, func: Callable[..., Any] | None = None) -> Any:
        return super().__new__(cls) if func is None else _GradMode(False)(func)

    def __init__(self, func: Callable[..., Any] | None = None) -> None:
        super().__init__(False)


class enable_grad(_UsersMode):
    """Record gradients again inside `no_grad`."""

    def __init__(self) -> None:
        super().__init__(True)


class set_grad_enabled(_UsersMode):
    """Set the mode at once; as a context manager, restore it on leaving."""

    def __init__(self, mode: bool) -> None:
        super().__init__(bool(mode))
        super().__enter__()

    def __enter__(self) -> None:
        if not self._before:
            super().__enter__()

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        self.__exit__()
        return super().__call__(function)


def is_grad_enabled() -> bool:
    """Whether ops in this thread record gradients."""
    jax_trace.notice()
    return state.grad_enabled
