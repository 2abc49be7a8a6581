"""The way between Paddle code and JAX, Flax and Optax. Paddle has no counterpart; see docs/jax.md.

to_jax, from_jax    tensors as arrays and back, without a copy
jax_op              a JAX function as a differentiable Paddle op
random_from         Paddle's draws from a JAX key
split               a Layer as a pure function and its state
to_nnx, from_nnx    a Layer as a Flax NNX module and back
update              copies trained values home
"""

from typing import TYPE_CHECKING

from .. import _lazy
from ._arrays import from_jax, to_jax
from ._draws import random_from
from ._jax_op import jax_op
from ._pure import split
from ._update import update

if TYPE_CHECKING:
    from ._from_nnx import from_nnx
    from ._to_nnx import to_nnx

__all__ = ["from_jax", "from_nnx", "jax_op", "random_from", "split", "to_jax", "to_nnx", "update"]
__getattr__ = _lazy.loader(__name__, {"from_nnx": "_from_nnx", "to_nnx": "_to_nnx"})
