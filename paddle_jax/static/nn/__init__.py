"""Control flow, and layers as functions, for static mode."""

from ... import _lazy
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

__getattr__ = _lazy.loader(__name__)
