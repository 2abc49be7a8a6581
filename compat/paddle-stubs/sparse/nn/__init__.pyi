# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle._unnamed import SparseTensor
from paddle.nn import BatchNorm1D
from paddle.nn import Layer
from paddle.nn import Parameter
from paddle.nn import SyncBatchNorm as _SyncBatchNorm
from typing import Any
from typing import Union
from typing import overload
from . import functional as functional
from . import layer as layer
class BatchNorm(BatchNorm1D):
    'Batch normalization of each channel over the stored sites.'
    def __init__(self, num_features: int, momentum: float = 0.9, epsilon: float = 1e-05, weight_attr: Any = None, bias_attr: Any = None, data_format: str | None = 'NDHWC', use_global_stats: bool | None = None, name: str | None = None) -> None: ...
    def forward(self, input: Any) -> SparseTensor: ...
class Conv2D(Layer):
    '`functional.conv2d` with its own weight and bias.'
    _data_format: Any
    _dilation: Any
    _groups: Any
    _in_channels: Any
    _kernel_size: Any
    _out_channels: Any
    _padding: Any
    _stride: Any
    bias: Union[Parameter, Any]
    weight: Union[Parameter, Any]
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, padding_mode: str = 'zeros', weight_attr: Any = None, bias_attr: Any = None, data_format: str = 'NHWC') -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor) -> SparseTensor: ...
class Conv3D(Layer):
    '`functional.conv3d` with its own weight and bias.'
    _data_format: Any
    _dilation: Any
    _groups: Any
    _in_channels: Any
    _kernel_size: Any
    _out_channels: Any
    _padding: Any
    _stride: Any
    bias: Union[Parameter, Any]
    weight: Union[Parameter, Any]
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, padding_mode: str = 'zeros', weight_attr: Any = None, bias_attr: Any = None, data_format: str = 'NDHWC') -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor) -> SparseTensor: ...
class LeakyReLU(Layer):
    '`leaky_relu` of the stored values.'
    _name: Any
    name: Any
    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class MaxPool3D(Layer):
    'The maximum of the stored sites in each window.'
    _name: Any
    name: Any
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, return_mask: bool = False, ceil_mode: bool = False, data_format: str = 'NDHWC', name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class ReLU(Layer):
    '`relu` of the stored values.'
    _name: Any
    name: Any
    def __init__(self, name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class ReLU6(Layer):
    '`relu6` of the stored values.'
    _name: Any
    name: Any
    def __init__(self, name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class Softmax(Layer):
    'The softmax of the stored entries along `axis`.'
    _name: Any
    name: Any
    def __init__(self, axis: int = -1, name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class SubmConv2D(Layer):
    '`functional.subm_conv2d` with its own weight and bias.'
    _data_format: Any
    _dilation: Any
    _groups: Any
    _in_channels: Any
    _kernel_size: Any
    _out_channels: Any
    _padding: Any
    _stride: Any
    bias: Union[Parameter, Any]
    weight: Union[Parameter, Any]
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, padding_mode: str = 'zeros', key: str | None = None, weight_attr: Any = None, bias_attr: Any = None, data_format: str = 'NHWC', backend: str | None = None) -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor) -> SparseTensor: ...
class SubmConv3D(Layer):
    '`functional.subm_conv3d` with its own weight and bias.'
    _data_format: Any
    _dilation: Any
    _groups: Any
    _in_channels: Any
    _kernel_size: Any
    _out_channels: Any
    _padding: Any
    _stride: Any
    bias: Union[Parameter, Any]
    weight: Union[Parameter, Any]
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, padding_mode: str = 'zeros', key: str | None = None, weight_attr: Any = None, bias_attr: Any = None, data_format: str = 'NDHWC', backend: str | None = None) -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor) -> SparseTensor: ...
class SyncBatchNorm(_SyncBatchNorm):
    '`BatchNorm` over the stored sites of all processes.'
    def __init__(self, num_features: int, momentum: float = 0.9, epsilon: float = 1e-05, weight_attr: Any = None, bias_attr: Any = None, data_format: str = 'NCHW', name: str | None = None) -> None: ...
    @classmethod
    def convert_sync_batchnorm(cls, layer: Layer) -> Any: 'Replace every batch normalization in `layer` by the sparse or dense `SyncBatchNorm` that fits it.'
    def forward(self, x: Any) -> SparseTensor: ...
