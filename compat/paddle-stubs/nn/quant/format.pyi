# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle.nn import Layer as _Layer
from typing import Any
from typing import Self
from typing import overload
class ConvertibleQuantedLayer(_Layer):
    'A layer that names its quanters, so that `convert` can fix their scales.'
    converted: Any
    def __init__(self) -> None: ...
    _convert: Any
    _convert_quanter_to_qdq: Any
    def activation_quanters(self) -> list[str]: 'The attribute names of the other quanters.'
    def weights_to_quanters(self) -> list[tuple[str, str]]: 'The attribute name of each weight, with that of its quanter.'
from paddle.nn import Layer as Layer
class LinearDequanter(_Layer):
    '`input * scales / largest`.'
    _bit_length: Any
    _qmax: Any
    _quant_axis: Any
    _scales: Any
    _zero_point: Any
    def __init__(self, scales: Any, zero_point: Any = None, quant_axis: int | None = None, bit_length: int | Sequence[int] = 8, group_size: int = 128) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
    @classmethod
    def from_quanter(cls, quanter: Any) -> Self: ...
class LinearQuanter(_Layer):
    '`clip(round(input / scales * largest))`, in the dtype of the input.'
    _bit_length: Any
    _qmax: Any
    _quant_axis: Any
    _scales: Any
    _zero_point: Any
    def __init__(self, scales: Any, zero_point: Any = None, quant_axis: int | None = None, bit_length: int | Sequence[int] = 8, group_size: int = 128) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
    @classmethod
    def from_quanter(cls, quanter: Any) -> Self: ...
class LinearQuanterDequanter(_Layer):
    'One after the other; either may be None.'
    _dequanter: Any
    _quanter: Any
    def __init__(self, quanter: _Layer | None, dequanter: _Layer | None) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
    @staticmethod
    def from_quanter(quanter: Any) -> LinearQuanterDequanter: ...
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.base import unique_name as unique_name
