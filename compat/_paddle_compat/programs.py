"""`paddle.pir` and `paddle.jit`'s private names: Programs have one form here."""

from typing import Any

from paddle_jax._unsupported import unsupported
from paddle_jax.jit import StaticFunction, enable_to_static, not_to_static  # noqa: F401
from paddle_jax.static import Program, Variable  # noqa: F401
from paddle_jax.static._program import Block, Operation  # noqa: F401

Value = Variable
OldIrGuard = unsupported("paddle.pir_utils.OldIrGuard", "There is one kind of Program here; drop the guard.")
Layer = unsupported("paddle.jit.layer.Layer", "Load the model with paddle.jit.load.")


class ProgramTranslator:
    """Paddle 2's switch for `to_static`."""

    @classmethod
    def get_instance(cls) -> "ProgramTranslator":
        return cls()

    def enable(self, enable: bool) -> None:
        enable_to_static(enable)


def unified(fn: Any = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """Marks code that runs as it is in both modes, which here all code does."""
    return (lambda marked: marked) if fn is None else fn
