# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.static.nn._layers import batch_norm as batch_norm
from paddle_jax.static.nn._layers import bilinear_tensor_product as bilinear_tensor_product
from paddle_jax.static.nn._control_flow import case as case
from paddle_jax.static.nn._control_flow import cond as cond
def conv2d(input: Tensor, num_filters: int, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCHW') -> Tensor: 'A convolution with new filters and a new bias.'
def conv2d_transpose(input: Tensor, num_filters: int, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCHW') -> Tensor: 'A transposed convolution with new filters, whose size may follow from `output_size`, and a new bias.'
def conv3d(input: Tensor, num_filters: int, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCDHW') -> Tensor: 'A convolution with new filters and a new bias.'
def conv3d_transpose(input: Tensor, num_filters: int, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCDHW') -> Tensor: 'A transposed convolution with new filters, whose size may follow from `output_size`, and a new bias.'
from paddle_jax.nn._parameter import create_parameter as create_parameter
from paddle_jax.static.nn._layers import deform_conv2d as deform_conv2d
from paddle_jax.static.nn._layers import embedding as embedding
from paddle_jax.static.nn._layers import fc as fc
from paddle_jax.static.nn._layers import group_norm as group_norm
from paddle_jax.static.nn._layers import instance_norm as instance_norm
from paddle_jax.static.nn._layers import layer_norm as layer_norm
from paddle_jax.static.nn._layers import prelu as prelu
from paddle_jax.static._python import py_func as py_func
from paddle_jax.static.nn._layers import row_conv as row_conv
from paddle_jax.static.nn._layers import spectral_norm as spectral_norm
from paddle_jax.static._python import static_pylayer as static_pylayer
from paddle_jax.static.nn._control_flow import switch_case as switch_case
from paddle_jax.static.nn._control_flow import while_loop as while_loop
def __getattr__(name: str) -> Any: ...
