"""`paddle.framework._dygraph_tracer()`: the switches of eager mode, as libraries read and set them."""

from typing import Any

from paddle_jax import in_dynamic_mode, is_grad_enabled, set_grad_enabled
from paddle_jax.amp._casting import AmpAttrs


class Tracer(AmpAttrs):
    _train_mode = True

    @property
    def _has_grad(self) -> bool:
        return is_grad_enabled()

    @_has_grad.setter
    def _has_grad(self, enabled: bool) -> None:
        set_grad_enabled(enabled)


_tracer = Tracer()


def _dygraph_tracer() -> Any:
    return _tracer if in_dynamic_mode() else None
