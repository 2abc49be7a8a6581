"""Building a model without drawing its weights, when a checkpoint will replace them."""

from typing import Any

from ..._core.dispatch import staging

__all__ = ["LazyGuard"]


class LazyInitHelper:
    """The switch behind `LazyGuard`."""

    state = False

    def enable(self) -> None:
        if staging.stager() is not None:
            raise AssertionError("LazyGuard works only in eager mode; a Program has its startup program for that.")
        self.state = True

    def disable(self) -> None:
        self.state = False


_helper = LazyInitHelper()


def lazy_init_helper() -> LazyInitHelper:
    return _helper


class LazyGuard:
    """Parameters made in this `with` block take no memory until `initialize()` or a write gives them values."""

    def __enter__(self) -> None:
        self._was_lazy = _helper.state
        _helper.enable()

    def __exit__(self, *error: Any) -> None:
        _helper.state = self._was_lazy
