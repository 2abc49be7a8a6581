"""What sets one platform apart from another. Code asks for the trait that it depends on, never for a name."""

from __future__ import annotations

from typing import NamedTuple


class Traits(NamedTuple):
    """The defaults are those of an accelerator."""

    # Its arrays lie in the host's memory, where NumPy reads them for nothing, and its work takes the host's cores.
    on_host: bool = False
    # Our own forms of convolutions, windows, products and updates beat XLA's.
    tuned_forms: bool = False
    # XLA takes subnormal numbers for zero, and loses NaN in a maximum.
    loses_special_values: bool = False
    # XLA approximates quotients, roots and, unless it is told not to, float32 products.
    approximates: bool = True
    # XLA takes 16-bit floats through choices and convolutions in float32, so neither forces their rounding.
    widens_halves: bool = True
    # Paddle's flags may allow TF32.
    has_tf32: bool = False
    # How many bytes of inputs from the host load a tape as much as one does on a CPU.
    input_bytes_per_load: int = 16


_CPU = Traits(
    on_host=True,
    tuned_forms=True,
    loses_special_values=True,
    approximates=False,
    input_bytes_per_load=1,
)
_KNOWN = {"cpu": _CPU, "gpu_pinned": _CPU, "gpu": Traits(widens_halves=False, has_tf32=True)}
_OTHER = Traits()


def of(platform: str) -> Traits:
    return _KNOWN.get(platform, _OTHER)
