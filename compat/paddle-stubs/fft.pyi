# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
class LayerHelper:
    "Creates parameters, and adds to the Program any op that a graph of Paddle's may hold."
    bias_attr: Any
    kwargs: Any
    layer_type: Any
    name: Any
    param_attr: Any
    def __init__(self, layer_type: str, **kwargs: Any) -> None: ...
    def append_op(self, type: str, inputs: Any = None, outputs: Any = None, attrs: Any = None) -> None: ...
    def create_parameter(self, attr: Any, shape: Any, dtype: Any = None, is_bias: bool = False, default_initializer: Any = None) -> Any: ...
    def create_variable(self, name: str | None = None, shape: Any = None, dtype: Any = None, **flags: Any) -> Any: ...
    def create_variable_for_type_inference(self, dtype: Any, stop_gradient: bool = False, shape: Any = None) -> Any: ...
    @staticmethod
    def get_default_dtype() -> str: "The name of the dtype that Python floats and new parameters get.\n\nExample:\n    >>> paddle.get_default_dtype()\n    'float32'"
    def input_dtype(self, input_param_name: str = 'input') -> Any: ...
from paddle import _C_ops as _C_ops
def check_variable_and_dtype(input: Any, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = '') -> None: ...
def fft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The spectrum of a signal, along one axis.'
def fft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The spectrum of a signal, along two axes.'
def fftfreq(n: int, d: float = 1.0, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'The frequency of each bin of `fft`, for `n` samples that are `d` apart.'
def fftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The spectrum of a signal, along `axes`: by default all, or the last `len(s)`.'
def fftshift(x: Tensor, axes: int | Sequence[int] | Tensor | None = None, name: str | None = None, *, out: Any = None, dim: int | Sequence[int] | Tensor | None = ...) -> Tensor: 'Move the zero frequency to the centre of `axes`, by default all.'
def hfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along one axis.'
def hfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along two axes.'
def hfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along `axes`: by default all, or the last `len(s)`.'
def ifft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The signal that has the spectrum `x`, along one axis.'
def ifft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The signal that has the spectrum `x`, along two axes.'
def ifftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The signal that has the spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
def ifftshift(x: Tensor, axes: int | Sequence[int] | Tensor | None = None, name: str | None = None, *, out: Any = None, dim: int | Sequence[int] | Tensor | None = ...) -> Tensor: 'The inverse of `fftshift`.'
def ihfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along one axis.'
def ihfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along two axes.'
def ihfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
def in_dynamic_or_pir_mode() -> bool: 'Always: there is no older kind of Program here.'
def irfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The real signal that has the half spectrum `x`, along one axis.'
def irfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The real signal that has the half spectrum `x`, along two axes.'
def irfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: 'The real signal that has the half spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
from paddle import is_floating_point as is_floating_point
from paddle import is_integer as is_integer
paddle: Any
def rfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: "The non-negative half of a real signal's spectrum, along one axis."
def rfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: "The non-negative half of a real signal's spectrum, along two axes."
def rfftfreq(n: int, d: float = 1.0, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'The frequency of each bin of `rfft`, for `n` samples that are `d` apart.'
def rfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None, dim: Sequence[int] | None = ...) -> Tensor: "The non-negative half of a real signal's spectrum, along `axes`: by default all, or the last `len(s)`."
