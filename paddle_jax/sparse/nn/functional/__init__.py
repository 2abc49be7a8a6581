"""The functions behind the sparse layers."""

from .... import _lazy
from ._activations import attention, leaky_relu, relu, relu6, softmax
from ._windows import conv2d, conv3d, max_pool3d, subm_conv2d, subm_conv2d_igemm, subm_conv3d, subm_conv3d_igemm

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
