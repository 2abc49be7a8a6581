"""What Paddle has hand-written GPU kernels for. Here each is its formula, which XLA fuses, on any device."""

from .... import _lazy
from ...._unsupported import unsupported as _unsupported
from ....nn.functional import swiglu
from ._attention import *
from ._blocks import *
from ._experts import *
from ._gradients import *
from ._norms import *
from ._rotary import *
from .fp8 import *

for _names, _remedy in {
    "blha_get_max_len block_multihead_attention masked_multihead_attention fused_multi_transformer": (
        "Use the model's ordinary form, with scaled_dot_product_attention and a cache of keys and values."
    ),
    "moe_combine_no_weight moe_gate_dispatch_partial_nosoftmaxtopk moe_gate_dispatch_permute": (
        "Use moe_gate_dispatch and moe_combine."
    ),
}.items():
    globals().update({n: _unsupported(f"paddle.incubate.nn.functional.{n}", _remedy) for n in _names.split()})

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
