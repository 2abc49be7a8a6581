"""Control flow, and layers as functions, for static mode."""

from ... import _lazy
from ..._unsupported import unsupported as _unsupported
from ...nn._parameter import create_parameter
from .._python import py_func, static_pylayer
from ._control_flow import case, cond, switch_case, while_loop
from ._layers import (
    batch_norm,
    bilinear_tensor_product,
    conv2d,
    conv2d_transpose,
    conv3d,
    conv3d_transpose,
    deform_conv2d,
    embedding,
    fc,
    group_norm,
    instance_norm,
    layer_norm,
    prelu,
    row_conv,
    spectral_norm,
)

for _name in ("conv", "expand", "first_step", "last_step", "pool", "softmax"):
    globals()[f"sequence_{_name}"] = _unsupported(
        f"paddle.static.nn.sequence_{_name}", "Tensors have no LoD; pad the sequences and use `sequence_mask`."
    )
nce = _unsupported("paddle.static.nn.nce", "Use `nn.functional.hsigmoid_loss` or `class_center_sample`.")
sparse_embedding = _unsupported(
    "paddle.static.nn.sparse_embedding", "It needs parameter servers; use `embedding`."
)

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
