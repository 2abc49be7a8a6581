# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle._unnamed import SparseTensor
from typing import Any
from typing import overload
from . import activation as activation
from . import conv as conv
from . import pooling as pooling
from . import transformer as transformer
def attention(query: Tensor, key: Tensor, value: Tensor, sparse_mask: Tensor, key_padding_mask: Tensor | None = None, attn_mask: Tensor | None = None, name: str | None = None) -> Tensor: 'Scaled dot-product attention of `[batch, heads, length, width]` inputs, only where `sparse_mask` stores.\n\n`sparse_mask` is `[batch * heads, length, length]`. A 0 in `key_padding_mask`, `[batch, length]`, or in\n`attn_mask`, `[length, length]`, removes a position too. A query that sees no key gives zeros.'
def conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NHWC', name: str | None = None) -> SparseTensor: 'Convolve with a `[height, width, in, out]` weight. The result stores each window that meets a site.'
def conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NDHWC', name: str | None = None) -> SparseTensor: '`conv2d` for volumes.'
def leaky_relu(x: Tensor, negative_slope: float = 0.01, name: str | None = None) -> SparseTensor: '`leaky_relu` of each stored value.'
def max_pool3d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, data_format: str = 'NDHWC', name: str | None = None) -> SparseTensor: 'The maximum of the stored sites in each window that has any; the others do not count as 0.'
def relu(x: Tensor, name: str | None = None) -> SparseTensor: '`relu` of each stored value.'
def relu6(x: Tensor, name: str | None = None) -> SparseTensor: '`relu6` of each stored value.'
def softmax(x: Tensor, axis: int = -1, name: str | None = None) -> SparseTensor: 'The softmax along `axis` of the stored entries; the others count as `-inf`.'
def subm_conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NHWC', key: str | None = None, name: str | None = None) -> SparseTensor: 'Convolve with the kernel centred on each stored site; as in Paddle, whatever `stride` and `padding` say.\n\nLayers on the same sites share their table without a `key`.'
def subm_conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NDHWC', key: str | None = None, name: str | None = None) -> SparseTensor: '`subm_conv2d` for volumes.'
subm_conv2d_igemm = subm_conv2d
subm_conv3d_igemm = subm_conv3d
