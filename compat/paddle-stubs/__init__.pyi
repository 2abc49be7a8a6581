# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import amp as amp
from . import audio as audio
from . import autograd as autograd
from . import callbacks as callbacks
from . import checkpoint as checkpoint
from . import compat as compat
from . import cuda as cuda
from . import dataset as dataset
from . import device as device
from . import distributed as distributed
from . import distribution as distribution
from . import engine as engine
from . import fft as fft
from . import framework as framework
from . import functional as functional
from . import geometric as geometric
from . import hapi as hapi
from . import hub as hub
from . import incubate as incubate
from . import inference as inference
from . import interop as interop
from . import io as io
from . import jit as jit
from . import linalg as linalg
from . import metric as metric
from . import nn as nn
from . import onnx as onnx
from . import optimizer as optimizer
from . import profiler as profiler
from . import quantization as quantization
from . import reader as reader
from . import regularizer as regularizer
from . import signal as signal
from . import sparse as sparse
from . import special as special
from . import static as static
from . import tensor as tensor
from . import text as text
from . import utils as utils
from . import vision as vision
def BFloat16Tensor(*args: Any, device: Any = None) -> Tensor: 'A bfloat16 tensor from data, or of zeros with the given sizes.'
def BoolTensor(*args: Any, device: Any = None) -> Tensor: 'A bool tensor from data, or of zeros with the given sizes.'
def ByteTensor(*args: Any, device: Any = None) -> Tensor: 'A uint8 tensor from data, or of zeros with the given sizes.'
from paddle_jax._core.place import CPUPlace as CPUPlace
from paddle_jax._core.place import CUDAPinnedPlace as CUDAPinnedPlace
from paddle_jax._core.place import CUDAPlace as CUDAPlace
def CharTensor(*args: Any, device: Any = None) -> Tensor: 'A int8 tensor from data, or of zeros with the given sizes.'
from paddle_jax._core.place import CustomPlace as CustomPlace
from paddle_jax.distributed._data_parallel import DataParallel as DataParallel
def DoubleTensor(*args: Any, device: Any = None) -> Tensor: 'A float64 tensor from data, or of zeros with the given sizes.'
def FloatTensor(*args: Any, device: Any = None) -> Tensor: 'A float32 tensor from data, or of zeros with the given sizes.'
from paddle_jax.ops.sampling import Generator as Generator
def HalfTensor(*args: Any, device: Any = None) -> Tensor: 'A float16 tensor from data, or of zeros with the given sizes.'
def IntTensor(*args: Any, device: Any = None) -> Tensor: 'A int32 tensor from data, or of zeros with the given sizes.'
from paddle_jax.nn.initializer.lazy_init import LazyGuard as LazyGuard
def LongTensor(*args: Any, device: Any = None) -> Tensor: 'A int64 tensor from data, or of zeros with the given sizes.'
from paddle_jax.ops.storage import MmapStorage as MmapStorage
from paddle_jax.hapi._model import Model as Model
from paddle_jax.nn._parameter import ParamAttr as ParamAttr
def ShortTensor(*args: Any, device: Any = None) -> Tensor: 'A int16 tensor from data, or of zeros with the given sizes.'
from paddle_jax._core.tensor import Size as Size
from paddle_jax._core.tensor import Tensor as Tensor
def abs(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of each element. Its slope at 0 is 0.'
def abs_(x: Tensor, name: str | None = None) -> Tensor: '`abs`, written to its first argument.'
def acos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acos` of each element. Integers are computed in float32.'
def acos_(x: Tensor, name: str | None = None) -> Tensor: '`acos`, written to its first argument.'
def acosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acosh` of each element. Integers are computed in float32.'
def acosh_(x: Tensor, name: str | None = None) -> Tensor: '`acosh`, written to its first argument.'
def adaptive_avg_pool1d(x: Tensor, output_size: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`adaptive_avg_pool2d` for `[batch, channels, length]`.'
def add(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x + alpha * y`.'
def add_(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`add`, written to its first argument.'
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The elementwise sum of tensors of one shape.'
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * x @ y` for matrices; `input` broadcasts.'
def addmm_(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`addmm`, written to its first argument.'
def all(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether no element is zero.'
def allclose(x: Tensor, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether `isclose` holds throughout, as a 0-D tensor.'
def amax(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The largest element, or NaN if there is one. Ties share the gradient.'
def amin(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The smallest element, or NaN if there is one. Ties share the gradient.'
def angle(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The argument in radians. Its gradient at 0 is 0.'
def any(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether some element is not zero.'
def arange(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, name: str | None = None, out: Any = None) -> Tensor: '`start`, `start + step`, ... short of `end`; int64 unless one of the three is a float.'
def argmax(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Tensor: 'The index of the first largest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
def argmin(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Tensor: 'The index of the first smallest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
def argsort(x: Tensor, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The indices that sort `x` along `axis`. The order is always stable.'
def argwhere(input: Tensor, *, out: Any = None) -> Tensor: '`nonzero`, with one row per element.'
def as_complex(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the pairs along the last axis as complex numbers.'
def as_real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of complex numbers as pairs along a new last axis.'
def as_strided(x: Tensor, shape: Any, stride: Any, offset: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the storage behind `x`. As in Paddle, `stride` counts elements but `offset` counts bytes.'
def as_tensor(data: Any, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, *, out: Any = None) -> Tensor: "`to_tensor` with PyTorch's argument names. As in Paddle, it always copies."
def asarray(obj: Any, *, dtype: Any = None, device: Any = None, copy: builtins.bool | None = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: '`as_tensor`; with `copy=False`, the tensor `obj` itself, which must then need no conversion.'
def asin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asin` of each element. Integers are computed in float32.'
def asin_(x: Tensor, name: str | None = None) -> Tensor: '`asin`, written to its first argument.'
def asinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asinh` of each element. Integers are computed in float32.'
def asinh_(x: Tensor, name: str | None = None) -> Tensor: '`asinh`, written to its first argument.'
def assign(x: Any, output: Tensor | None = None, *, out: Any = None) -> Tensor: 'A copy of `x`, written to `output` if given.'
from paddle_jax.checkpoint._saving import async_save as async_save
def atan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atan` of each element. Integers are computed in float32.'
def atan2(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa `y`; float64 for integers.'
def atan_(x: Tensor, name: str | None = None) -> Tensor: '`atan`, written to its first argument.'
def atanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atanh` of each element. Integers are computed in float32.'
def atanh_(x: Tensor, name: str | None = None) -> Tensor: '`atanh`, written to its first argument.'
def atleast_1d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a 0-D one made `[1]`; a list if there are several.'
def atleast_2d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n]`; a list if there are several.'
def atleast_3d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several.'
from paddle_jax.amp._casting import autocast as autocast
def baddbmm(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * bmm(x, y)`; `input` broadcasts.'
def baddbmm_(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`baddbmm`, written to its first argument.'
from paddle_jax.audio._windows import bartlett_window as bartlett_window
from paddle_jax.reader import batch as batch
def bernoulli(x: Tensor, p: builtins.float | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '1 with the probability given by each element of `x`, or by `p`, else 0.'
def bernoulli_(x: Tensor, p: Any = 0.5, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with 1 with probability `p`, else 0. A `p` beyond [0, 1] counts as the nearer end.'
from paddle_jax._core.dtypes import dtype as _dtype
bfloat16: _dtype
def bincount(x: Tensor, weights: Tensor | None = None, minlength: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'How often each of 0, 1, 2, ... occurs in the 1-D tensor `x`, or the sum of its `weights`.'
def binomial(count: Tensor, prob: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of successes in `count` trials of probability `prob`, as int64.'
def bitwise_and(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x & y`.'
def bitwise_and_(x: Tensor, y: Any, name: str | None = None) -> Any: '`bitwise_and`, written to its first argument.'
def bitwise_invert(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
def bitwise_invert_(x: Tensor, name: str | None = None) -> Any: '`bitwise_not`, written to its first argument.'
def bitwise_left_shift(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x << y`; 0 for a shift that is negative or too wide. Arithmetic and logical left shifts are the same.'
def bitwise_left_shift_(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_left_shift`, written to its first argument.'
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
def bitwise_not_(x: Tensor, name: str | None = None) -> Any: '`bitwise_not`, written to its first argument.'
def bitwise_or(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x | y`.'
def bitwise_or_(x: Tensor, y: Any, name: str | None = None) -> Any: '`bitwise_or`, written to its first argument.'
def bitwise_right_shift(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x >> y`, filling with the sign bit if `is_arithmetic` and else with zeros.'
def bitwise_right_shift_(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_right_shift`, written to its first argument.'
def bitwise_xor(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x ^ y`.'
def bitwise_xor_(x: Tensor, y: Any, name: str | None = None) -> Any: '`bitwise_xor`, written to its first argument.'
from paddle_jax.audio._windows import blackman_window as blackman_window
def block_diag(inputs: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The matrices along the diagonal of a larger one; a vector counts as a row.'
def bmm(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The products of two batches of matrices, without broadcasting.'
bool: _dtype
from paddle_jax.ops.tiling import broadcast_shape as broadcast_shape
from paddle_jax.ops.tiling import broadcast_shapes as broadcast_shapes
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
def broadcast_to(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `expand`.'
def bucketize(x: Tensor, sorted_sequence: Tensor, out_int32: builtins.bool = False, right: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`searchsorted` of `x` in 1-D boundaries.'
def cartesian_prod(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each way to pick one element from each vector.'
def cast(x: Tensor, dtype: Any, *, out: Any = None) -> Tensor: 'A copy of `x` in another dtype. Floats are truncated to integers.'
def cast_(x: Tensor, dtype: Any) -> Tensor: '`cast`, written to its first argument.'
def cat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def cauchy_(x: Tensor, loc: Any = 0, scale: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with Cauchy values.'
def cdist(x: Tensor, y: Tensor, p: builtins.float = 2.0, compute_mode: str = 'use_mm_for_euclid_dist_if_necessary', name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance from each row of `x` to each row of `y`.'
cdouble: _dtype
def ceil(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round up.'
def ceil_(x: Tensor, name: str | None = None) -> Tensor: '`ceil`, written to its first argument.'
cfloat: _dtype
from paddle_jax.ops._arguments import check_shape as check_shape
def cholesky(x: Tensor, upper: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The triangular `L` with `x = L @ L.H`, or `U` with `x = U.H @ U`. Only that triangle of `x` is read.'
def chunk(x: Tensor, chunks: builtins.int, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of `chunks` equal parts.'
def clamp(x: Tensor, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1."
def clamp_(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor: '`clip`, written to its first argument.'
from paddle_jax.checkpoint._saving import clear_async_save_task_queue as clear_async_save_task_queue
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1."
def clip_(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor: '`clip`, written to its first argument.'
def clone(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy that keeps the gradient flowing.'
def column_stack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, with vectors as columns.'
def combinations(x: Tensor, r: builtins.int = 2, with_replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each choice of `r` elements of a vector, in order.'
def complex(real: Tensor, imag: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`real + 1j * imag`.'
complex128: _dtype
complex64: _dtype
def concat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def concatenate(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def conj(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex conjugate.'
def conv1d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCL', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d` over one spatial axis.'
def conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Cross-correlate `x` with `weight`, which is `[out, in / groups, height, width]`, and add `bias`.'
def conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d` over three spatial axes.'
def copysign(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
def copysign_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`copysign`, written to its first argument.'
def cos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cos` of each element. Integers are computed in float32.'
def cos_(x: Tensor, name: str | None = None) -> Tensor: '`cos`, written to its first argument.'
def cosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cosh` of each element. Integers are computed in float32.'
def cosh_(x: Tensor, name: str | None = None) -> Tensor: '`cosh`, written to its first argument.'
def count_nonzero(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'How many elements are not zero.'
from paddle_jax.nn._parameter import create_parameter as create_parameter
def crop(x: Tensor, shape: Any = None, offsets: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of the block of `shape` whose corner is at `offsets`; a size of -1 reaches to the end.'
def cross(x: Tensor, y: Tensor, axis: builtins.int | None = 9, name: str | None = None, *, out: Any = None) -> Tensor: 'The cross product along `axis`; by default (9, as in Paddle) along the first axis of size 3.'
def cummax(x: Tensor, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The running maximum and the index where it was last seen. NaN beats every number.'
def cummin(x: Tensor, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The running minimum and the index where it was last seen. NaN beats every number.'
def cumprod(x: Tensor, dim: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running product, of the flattened tensor if there is no `dim`.'
def cumprod_(x: Tensor, dim: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumprod`, written to `x`, which is flattened if there is no `dim`.'
def cumsum(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running sum, of the flattened tensor if there is no `axis`. Integers give int64 by default.'
def cumsum_(x: Tensor, axis: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumsum`, written to `x`, which keeps its dtype by default and is flattened if there is no `axis`.'
def cumulative_trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | builtins.float | Tensor | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None) -> Tensor: '`trapezoid` up to each sample after the first.'
def deg2rad(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Degrees as radians.'
def device_guard(device: Any) -> Any: 'Compute on `device` inside a `with` block.'
def diag(x: Tensor, offset: builtins.int = 0, padding_value: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A diagonal of a matrix, or the matrix with a vector on that diagonal and `padding_value` elsewhere.'
def diag_embed(input: Tensor, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1, *, out: Any = None) -> Tensor: 'Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal.'
def diagflat(x: Tensor, offset: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix with all the elements of `x` on a diagonal.'
def diagonal(x: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of a diagonal over two axes; it becomes the last axis.'
def diagonal_scatter(x: Tensor, y: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `diagonal` is `y`.'
def diff(x: Tensor, n: builtins.int = 1, axis: builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th forward difference along `axis`, after joining `prepend` and `append` to the ends.'
def digamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The derivative of `lgamma`.'
def digamma_(x: Tensor, name: str | None = None) -> Tensor: '`digamma`, written to its first argument.'
from paddle_jax.compat._proxy import disable_torch_proxy as _disable_compat
disable_compat = _disable_compat
from paddle_jax.framework import disable_signal_handler as disable_signal_handler
from paddle_jax.framework import disable_static as disable_static
def dist(x: Tensor, y: Tensor, p: builtins.float = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm of all of `x - y`.'
def div(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.'
def div_(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor: '`divide`, written to its first argument.'
def divide(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.'
def divide_(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor: '`divide`, written to its first argument.'
def dot(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inner product of two vectors, or of each pair of rows. Nothing is conjugated.'
double: _dtype
def dsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 2.'
def dstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 2, after `atleast_3d`.'
from paddle_jax._core.dtypes import dtype as dtype
def eigvalsh(x: Tensor, UPLO: str = 'L', name: str | None = None, *, out: Any = None) -> Tensor: 'The eigenvalues that `eigh` gives.'
def einsum(equation: str, *operands: Tensor, out: Any = None) -> Tensor: 'Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.'
def empty(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'A tensor to be filled later (zeros, in fact) of the given shape.'
def empty_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'A tensor to be filled later (zeros, in fact) shaped like `x`.'
from paddle_jax.compat._proxy import enable_torch_proxy as _enable_compat
enable_compat = _enable_compat
from paddle_jax._core.runtime.grad_mode import enable_grad as enable_grad
from paddle_jax.framework import enable_static as enable_static
def eq(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element.'
def equal(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element.'
def equal_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`equal`, written to its first argument.'
def equal_all(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
def erf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The error function.'
def erf_(x: Tensor, name: str | None = None) -> Tensor: '`erf`, written to its first argument.'
def erfinv(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `erf`: infinite at -1 and 1, and NaN beyond.'
def erfinv_(x: Tensor, name: str | None = None) -> Tensor: '`erfinv`, written to its first argument.'
def exp(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp` of each element. Integers are computed in float32.'
def exp_(x: Tensor, name: str | None = None) -> Tensor: '`exp`, written to its first argument.'
def expand(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: "A copy of `x` broadcast to `shape`, in which -1 keeps an axis's size."
def expand_as(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.'
from paddle_jax._core.runtime.journal import explain as explain
def expm1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.'
def expm1_(x: Tensor, name: str | None = None) -> Tensor: '`expm1`, written to its first argument.'
def eye(num_rows: Any, num_columns: Any = None, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Ones on the diagonal and zeros elsewhere.'
def fill_diagonal_tensor_(x: Tensor, y: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1, name: str | None = None) -> Tensor: '`fill_diagonal_tensor`, written to its first argument.'
def finfo(dtype: Any) -> Any: 'The limits of a floating-point dtype, or of the parts of a complex one. `type` is an alias of `dtype`.'
def flatten(x: Tensor, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
def flatten_(x: Tensor, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None) -> Tensor: '`flatten`, written to its first argument.'
def flip(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Reverse the order along the given axes.'
float: _dtype
float16: _dtype
float32: _dtype
float64: _dtype
float8_e4m3fn: _dtype
float8_e5m2: _dtype
def floor(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round down.'
def floor_(x: Tensor, name: str | None = None) -> Tensor: '`floor`, written to its first argument.'
def floor_divide(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x / y` rounded down.'
def floor_divide_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`floor_divide`, written to its first argument.'
def floor_mod(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def floor_mod_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
from paddle_jax.hapi._flops import flops as flops
def fmax(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, skipping NaN. A tie gives the gradient to `x`.'
def fmin(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, skipping NaN. A tie gives the gradient to `x`.'
def frac(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x - trunc(x)`.'
def frac_(x: Tensor, name: str | None = None) -> Tensor: '`frac`, written to its first argument.'
def frexp(x: Tensor, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'A mantissa of magnitude in [0.5, 1) and an exponent of 2, both in the dtype of `x`.'
from paddle_jax.ops.dlpack import from_dlpack as from_dlpack
from paddle_jax.ops.construction import from_numpy as from_numpy
def full(shape: Any, fill_value: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'A tensor of `fill_value`. Without `dtype`, an int gives the default floating-point one.'
def full_like(x: Tensor, fill_value: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'A tensor of `fill_value` with the shape of `x`, and by default its dtype.'
def gammainc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The regularized lower incomplete gamma function of shape `x`, integrated up to `y`.'
def gammainc_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`gammainc`, written to its first argument.'
def gammaincc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 - gammainc(x, y)`, accurate in the tail.'
def gammaincc_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`gammaincc`, written to its first argument.'
def gammaln(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
def gammaln_(x: Tensor, name: str | None = None) -> Tensor: '`lgamma`, written to its first argument.'
def gather(x: Tensor, index: Any, axis: Any = None, name: str | None = None, out: Tensor | None = None, *, dim: builtins.int | None = None) -> Tensor: "The slices along `axis` at `index`. `gather(x, dim, index)` is PyTorch's form: see `take_along_axis`."
def gather_nd(x: Tensor, index: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x[i, j, ...]` for each list of coordinates along the last axis of `index`.'
def gcd(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The greatest common divisor, never negative.'
def gcd_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`gcd`, written to its first argument.'
def ge(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element.'
def geometric_(x: Tensor, probs: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with `log(u) / log(1 - probs)` for uniform `u`. As in Paddle, it is not rounded up.'
def ger(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.'
from paddle_jax.amp._casting import get_autocast_dtype as _get_autocast_cpu_dtype
get_autocast_cpu_dtype = _get_autocast_cpu_dtype
from paddle_jax.amp._casting import get_autocast_dtype as get_autocast_dtype
from paddle_jax.amp._casting import get_autocast_dtype as _get_autocast_gpu_dtype
get_autocast_gpu_dtype = _get_autocast_gpu_dtype
from paddle_jax.ops.sampling import get_cuda_rng_state as get_cuda_rng_state
from paddle_jax.device import get_cudnn_version as get_cudnn_version
from paddle_jax.device import get_default_device as get_default_device
from paddle_jax._core.dtypes import get_default_dtype as get_default_dtype
from paddle_jax.device import get_device as get_device
from paddle_jax.device import get_device_module as get_device_module
from paddle_jax.framework import get_flags as get_flags
from paddle_jax.ops.sampling import get_rng_state as get_rng_state
from paddle_jax.autograd._gradients import grad as grad
def greater(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
def greater_equal(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element.'
def greater_equal_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`greater_equal`, written to its first argument.'
def greater_than(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
def greater_than_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`greater_than`, written to its first argument.'
def group_norm(x: Tensor, num_groups: builtins.int, epsilon: builtins.float = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Normalize each of `num_groups` runs of channels within each sample, then scale and shift each channel.'
def gt(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
half: _dtype
from paddle_jax.audio._windows import hamming_window as hamming_window
from paddle_jax.audio._windows import hann_window as hann_window
def heaviside(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '0 where `x` is negative, 1 where it is positive, and `y` where it is zero.'
def histogram(input: Tensor, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, weight: Tensor | None = None, density: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Counts in equal bins over `[min, max]`, or over the data if those are equal. Weights give float32.'
def histogram_bin_edges(input: Tensor, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `bins + 1` float32 edges of equal bins over `[min, max]`, or over the data if those are equal.'
def histogramdd(x: Tensor, bins: Any = 10, ranges: Sequence[builtins.float] | None = None, density: builtins.bool = False, weights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, list[Tensor]]: 'The histogram of the points in the last axis of `x`, and its edges.'
def hsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 1, or along a vector.'
def hstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, or vectors end to end.'
def hypot(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt(x**2 + y**2)`, without overflow.'
def hypot_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`hypot`, written to its first argument.'
def i0(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 0.'
def i0_(x: Tensor, name: str | None = None) -> Tensor: '`i0`, written to its first argument.'
def i0e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i0(x)`. Its gradient at 0 is that from the right, -1.'
def i1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 1.'
def i1e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i1(x)`.'
from paddle_jax.ops.limits import iinfo as iinfo
def imag(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The imaginary part.'
from paddle_jax.framework import in_dynamic_mode as in_dynamic_mode
def increment(x: Tensor, value: builtins.float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `value` in place to a tensor of one element.'
def index_add(x: Tensor, index: Any, axis: Any, value: Tensor, alpha: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `alpha * value` to the slices along `axis` at `index`; those two go in either order.'
def index_add_(x: Tensor, index: Any, axis: Any, value: Tensor, alpha: Any = 1, name: str | None = None) -> Tensor: '`index_add`, written to its first argument.'
def index_fill(x: Tensor, index: Any, axis: Any, value: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Set the slices along `axis` at `index` to the number `value`.'
def index_fill_(x: Tensor, index: Any, axis: Any, value: Any, name: str | None = None) -> Tensor: '`index_fill`, written to its first argument.'
def index_put(x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x[indices] = value` on a copy, for integer and boolean index tensors; `accumulate` adds instead.'
def index_put_(x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None) -> Tensor: '`index_put`, written to its first argument.'
def index_sample(x: Tensor, index: Tensor, *, out: Any = None) -> Tensor: '`x[i, index[i, j]]` for matrices with the same number of rows.'
def index_select(x: Tensor, index: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The slices along `axis` at `index`. The two may be given in either order.'
def inner(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over the last axis of both; a plain product if either is 0-D.'
int: _dtype
int16: _dtype
int32: _dtype
int64: _dtype
int8: _dtype
def inverse(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of each square matrix.'
from paddle_jax.amp._casting import is_autocast_enabled as is_autocast_enabled
from paddle_jax.device import is_compiled_with_xpu as _is_compiled_with_cinn
is_compiled_with_cinn = _is_compiled_with_cinn
from paddle_jax.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle_jax.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle_jax.device import is_compiled_with_distribute as is_compiled_with_distribute
from paddle_jax.device import is_compiled_with_xpu as _is_compiled_with_ipu
is_compiled_with_ipu = _is_compiled_with_ipu
from paddle_jax.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle_jax.device import is_compiled_with_xpu as is_compiled_with_xpu
def is_complex(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is complex.'
def is_empty(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether there are no elements, as a 0-D tensor.'
def is_floating_point(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is a real floating-point one.'
from paddle_jax._core.runtime.grad_mode import is_grad_enabled as is_grad_enabled
def is_integer(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is an integer one, which bool is not.'
def is_tensor(x: Any, *, out: Any = None) -> builtins.bool: 'Whether `x` is a Tensor.'
def isclose(x: Tensor, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`abs(x - y) <= atol + rtol * abs(y)`, element by element.'
def isfinite(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are neither infinite nor NaN.'
def isin(x: Tensor, test_x: Tensor, assume_unique: builtins.bool = False, invert: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements of `x` occur in `test_x`, or with `invert` do not. `assume_unique` is only a hint.'
def isinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are infinite.'
def isnan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are NaN.'
def isneginf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are negative infinity.'
def isposinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are positive infinity.'
def isreal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have no imaginary part.'
from paddle_jax.audio._windows import kaiser_window as kaiser_window
def kron(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The Kronecker product: a copy of `y` scaled by each element of `x`.'
def kthvalue(x: Tensor, k: builtins.int, axis: builtins.int | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The `k`-th smallest element along `axis`, counting from 1, and its index.'
def layer_norm(x: Tensor, normalized_shape: builtins.int | Sequence[builtins.int] | Tensor, weight: Tensor | None = None, bias: Tensor | None = None, epsilon: builtins.float = 1e-05, name: str | None = None, *, out: Any = None) -> Tensor: 'Give the last axes of `x`, whose sizes are `normalized_shape`, mean 0 and variance 1; scale and shift.'
def lcm(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The least common multiple, never negative.'
def lcm_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`lcm`, written to its first argument.'
def ldexp(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * 2**y`, in float64 if either is and else in float32.'
def ldexp_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`ldexp`, written to its first argument.'
def le(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element.'
def lerp(x: Tensor, y: Tensor, weight: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The point `weight` of the way from `x` to `y`.'
def lerp_(x: Tensor, y: Tensor, weight: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`lerp`, written to its first argument.'
def less(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
def less_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`less_than`, written to its first argument.'
def less_equal(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element.'
def less_equal_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`less_equal`, written to its first argument.'
def less_than(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
def less_than_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`less_than`, written to its first argument.'
def lgamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
def lgamma_(x: Tensor, name: str | None = None) -> Tensor: '`lgamma`, written to its first argument.'
def linspace(start: Any, stop: Any, num: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: '`num` evenly spaced values from `start` to `stop`, both included.'
from paddle_jax.checkpoint._loading import load as load
def log(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log` of each element. Integers are computed in float32.'
def log10(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log10` of each element. Integers are computed in float32.'
def log10_(x: Tensor, name: str | None = None) -> Tensor: '`log10`, written to its first argument.'
def log1p(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log1p` of each element. Integers are computed in float32.'
def log1p_(x: Tensor, name: str | None = None) -> Tensor: '`log1p`, written to its first argument.'
def log2(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log2` of each element. Integers are computed in float32.'
def log2_(x: Tensor, name: str | None = None) -> Tensor: '`log2`, written to its first argument.'
def log_(x: Tensor, name: str | None = None) -> Tensor: '`log`, written to its first argument.'
def log_normal(mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(normal(mean, std, shape))`.'
def log_normal_(x: Tensor, mean: Any = 1.0, std: Any = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with values whose logarithm is normal.'
def logaddexp(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
def logcumsumexp(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
def logical_and(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where both are non-zero.'
def logical_and_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`logical_and`, written to its first argument.'
def logical_not(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where `x` is zero.'
def logical_not_(x: Tensor, name: str | None = None) -> Tensor: '`logical_not`, written to its first argument.'
def logical_or(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where either is non-zero.'
def logical_or_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`logical_or`, written to its first argument.'
def logical_xor(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where exactly one is non-zero.'
def logical_xor_(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`logical_xor`, written to its first argument.'
def logit(x: Tensor, eps: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(x / (1 - x))`, after limiting `x` to `[eps, 1 - eps]` if `eps` is given.'
def logit_(x: Tensor, eps: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`logit`, written to its first argument.'
def logspace(start: Any, stop: Any, num: Any, base: Any = 10.0, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`base` to the powers `linspace(start, stop, num)`.'
def logsumexp(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
long: _dtype
def lt(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
from paddle_jax.ops.sampling import seed as _manual_seed
manual_seed = _manual_seed
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with `value`, converted to its dtype, where `mask` is not zero.'
def masked_fill_(x: Tensor, mask: Tensor, value: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`masked_fill`, written to its first argument.'
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Put the elements of `value`, in order, where `mask` is true.'
def masked_scatter_(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor: '`masked_scatter`, written to its first argument.'
def masked_select(x: Tensor, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The elements where `mask` is true, as a vector; the two broadcast.'
def matmul(x: Tensor, y: Tensor, transpose_x: builtins.bool = False, transpose_y: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix product over the last two axes; the others broadcast. Vectors are never transposed.'
def matrix_transpose(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Swap the last two axes.'
def max(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `amax`.'
def maximum(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.'
def mean(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: 'The mean, after converting to `dtype`. That of integers is truncated; that of booleans is float32.'
def median(x: Tensor, axis: builtins.int | None = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, dim: builtins.int | None = None, out: Any = None) -> Any: 'The mean of the middle two elements; with `mode="min"` the lower one and, given an `axis`, its index.'
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None, out: Any = None) -> list[Tensor]: 'One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.'
def min(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `amin`.'
def minimum(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, or NaN if either is. A tie splits the gradient.'
def mm(input: Tensor, mat2: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `matmul`.'
def mod(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def mod_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
def mode(x: Tensor, axis: builtins.int = -1, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The most frequent element along `axis`, the smallest of several, and the last index that holds it.'
def moveaxis(x: Tensor, source: Any, destination: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Move the `source` axes to the positions `destination`; the others keep their order.'
def msort(input: Tensor, *, out: Any = None) -> Tensor: '`input` sorted along its first axis.'
def mul(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.'
def mul_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`multiply`, written to its first argument.'
def multigammaln(x: Tensor, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The logarithm of the multivariate gamma function of dimension `p`.'
def multigammaln_(x: Tensor, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: '`multigammaln`, written to `x`. As in Paddle, `x` may be a leaf that needs a gradient.'
def multinomial(x: Tensor, num_samples: Any = 1, replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Positions drawn in proportion to the weights in a vector, or in each row of a matrix.'
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is row `i` of `inputs[index[i]]`.'
def multiply(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.'
def multiply_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`multiply`, written to its first argument.'
def mv(x: Tensor, vec: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A matrix times a vector.'
def nan_to_num(x: Tensor, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: "Replace NaN and the infinities; by default the latter become the dtype's extreme finite values."
def nan_to_num_(x: Tensor, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`nan_to_num`, written to its first argument.'
def nanmean(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of the elements that are not NaN.'
def nanmedian(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, out: Any = None) -> Any: '`median` of the elements that are not NaN. Several axes may be given.'
def nanquantile(x: Tensor, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', *, out: Any = None) -> Tensor: '`quantile` of the elements that are not NaN.'
def nansum(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`sum` with NaN counted as 0.'
def narrow(input: Tensor, dim: builtins.int, start: Any, length: builtins.int, *, out: Any = None) -> Tensor: 'A view of `length` slices along `dim`, from `start`.'
def ne(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element.'
def neg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
def neg_(x: Tensor, name: str | None = None) -> Tensor: '`neg`, written to its first argument.'
def negative(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
def nextafter(x: Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The float next to `x` in the direction of `y`.'
from paddle_jax._core.runtime.grad_mode import no_grad as no_grad
def nonzero(x: Tensor, as_tuple: builtins.bool = False, *, out: Any = None) -> Any: 'The indices of the non-zero elements: one row each, or with `as_tuple` one 1-D tensor per axis.'
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.'
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`mean + std * randn(shape)`. If either is a tensor, it gives the shape and dtype, and gets a gradient.'
def normal_(x: Tensor, mean: Any = 0.0, std: Any = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with normal values.'
def not_equal(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element.'
def not_equal_(x: Tensor | builtins.float | Tensor, y: Tensor | builtins.float | Tensor, name: str | None = None) -> Tensor: '`not_equal`, written to its first argument.'
def numel(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of elements, as a 0-D int64 tensor.'
def ones(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Ones of the given shape.'
def ones_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Ones shaped like `x`.'
def outer(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.'
def pdist(x: Tensor, p: builtins.float = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance between each pair of rows of a matrix, in the order of `triu_indices`.'
def permute(input: Tensor, dims: Any, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `dims[i]` of `input`.'
def poisson(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Poisson counts with the rates `x`, in its dtype.'
def polar(abs: Tensor, angle: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`abs * exp(1j * angle)`.'
def polygamma(x: Tensor, n: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
def polygamma_(x: Tensor, n: builtins.int, name: str | None = None) -> Tensor: '`polygamma`, written to its first argument.'
def positive(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x` itself, which must not be boolean.'
def pow(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x ** y`. Integers to a negative integer power are truncated, as in integer division.'
def pow_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`pow`, written to its first argument.'
def prod(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, dtype: Any = None, out: Tensor | None = None, name: str | None = None) -> Tensor: 'The product, after converting to `dtype`.'
from paddle_jax.ops.storage import VarType as _VarType
pstring: _VarType
def put_along_axis(arr: Tensor, indices: Tensor, values: Any, axis: builtins.int, reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True, *, out: Any = None) -> Tensor: 'Write `values` where `take_along_axis` would read, or combine them there.'
def put_along_axis_(arr: Tensor, indices: Tensor, values: Any, axis: builtins.int, reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True) -> Tensor: '`put_along_axis`, written to its first argument.'
def quantile(x: Tensor, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', name: str | None = None, *, out: Any = None) -> Tensor: 'The values below which the fractions `q` of the elements lie. Two or more fractions add a first axis.'
def rad2deg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Radians as degrees.'
def rand(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Uniform on `[0, 1)`.'
def rand_like(input: Tensor, name: str | None = None, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: 'Uniform on `[0, 1)`, shaped like `input`.'
def randint(low: Any = 0, high: Any = None, shape: Any = ..., dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Integers uniform on `[low, high)`, or on `[0, low)` without `high`.'
def randint_like(x: Tensor, low: Any = 0, high: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`randint` with the shape of `x`, and by default its dtype.'
def randn(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1.'
def randn_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1, shaped like `x`.'
def randperm(n: builtins.int, dtype: Any = 'int64', name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'The integers below `n` in random order.'
def range(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: builtins.bool = False, name: str | None = None, out: Any = None) -> Tensor: 'Like `arange`, but `end` is included and the default dtype is floating-point.'
def rank(input: Tensor, *, out: Any = None) -> Tensor: 'The number of axes as a 0-D int32 tensor.'
def ravel(input: Tensor, *, out: Any = None) -> Tensor: 'All the elements along one axis.'
raw: _VarType
def real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The real part.'
def reciprocal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / x`.'
def reciprocal_(x: Tensor, name: str | None = None) -> Tensor: '`reciprocal`, written to its first argument.'
def reduce_as(x: Tensor, target: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sum `x` down to the shape of `target`, undoing a broadcast.'
def remainder(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def remainder_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
def renorm(x: Tensor, p: builtins.float, axis: builtins.int, max_norm: builtins.float | Tensor, *, out: Any = None) -> Tensor: 'Scale each slice along `axis` whose `p`-norm exceeds `max_norm` down to that norm.'
def renorm_(x: Tensor, p: builtins.float, axis: builtins.int, max_norm: builtins.float | Tensor) -> Tensor: '`renorm`, written to its first argument.'
def repeat_interleave(x: Tensor, repeats: Any, axis: builtins.int | None = None, name: str | None = None, *, output_size: builtins.int | None = None, out: Any = None) -> Tensor: 'Each slice along `axis`, or each element, repeated in its place; `repeats` is one count or one for each.'
def reshape(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: "`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if the strides allow."
def reshape_(x: Tensor, shape: Any, name: str | None = None) -> Tensor: '`reshape`, written to its first argument.'
def reverse(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Reverse the order along the given axes.'
def roll(x: Tensor, shifts: Any, axis: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Shift along each axis, wrapping around; without `axis`, shift the flattened elements.'
def rot90(x: Tensor, k: builtins.int = 1, axes: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None) -> Tensor: 'Turn `k` quarter turns from the first of `axes` towards the second.'
def round(x: Tensor, decimals: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Round to `decimals` places, halves to even. Integers are left as they are.'
def round_(x: Tensor, decimals: builtins.int = 0, name: str | None = None) -> Tensor: '`round`, written to its first argument.'
def row_stack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 0, with vectors as rows.'
def rsqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / sqrt(x)`.'
def rsqrt_(x: Tensor, name: str | None = None) -> Tensor: '`rsqrt`, written to its first argument.'
from paddle_jax.checkpoint._saving import save as save
def scale(x: Tensor, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, both numbers are truncated first.'
def scale_(x: Tensor, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None) -> Tensor: '`scale`, written to its first argument.'
def scatter(x: Tensor, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: 'Replace the rows at `index` by `updates`; without `overwrite`, by the sum of all updates for that row.'
def scatter_(x: Tensor, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, written to its first argument.'
def scatter_add(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, *, out: Any = None) -> Tensor: '`put_along_axis` that adds, without broadcasting.'
def scatter_add_(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor: '`scatter_add`, written to its first argument.'
def scatter_nd(index: Tensor, updates: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`scatter_nd_add` into zeros of the given shape.'
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `updates` at the coordinates along the last axis of `index`.'
def scatter_reduce(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, reduce: str, *, include_self: builtins.bool = True, out: Any = None) -> Tensor: '`put_along_axis` without broadcasting; `reduce` is "sum", "prod", "mean", "amax" or "amin".'
def searchsorted(sorted_sequence: Tensor, values: Tensor, out_int32: builtins.bool = False, right: builtins.bool = False, name: str | None = None, *, side: str | None = None, sorter: Tensor | None = None, out: Any = None) -> Tensor: 'Where to insert `values` to keep the last axis sorted: before equal elements, or after them if `right`.'
from paddle_jax.ops.sampling import seed as seed
def select_scatter(x: Tensor, values: Tensor, axis: builtins.int, index: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose slice number `index` along `axis` is `values`.'
from paddle_jax.ops.sampling import set_cuda_rng_state as set_cuda_rng_state
from paddle_jax.device import set_default_device as set_default_device
from paddle_jax._core.dtypes import set_default_dtype as set_default_dtype
from paddle_jax.device import set_device as set_device
from paddle_jax.framework import set_flags as set_flags
from paddle_jax._core.runtime.grad_mode import set_grad_enabled as set_grad_enabled
from paddle_jax._printing import set_printoptions as set_printoptions
from paddle_jax.ops.sampling import set_rng_state as set_rng_state
def sgn(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.'
def shape(input: Tensor, *, out: Any = None) -> Tensor: 'The shape of `input` as an int64 tensor.'
def shard_index(input: Tensor, index_num: builtins.int, nshards: builtins.int, shard_id: builtins.int, ignore_value: builtins.int = -1, *, out: Any = None) -> Tensor: 'Positions within shard `shard_id` of `range(index_num)`, and `ignore_value` for those of other shards.'
short: _dtype
def sigmoid(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / (1 + exp(-x))`.'
def sigmoid_(x: Tensor, name: str | None = None) -> Tensor: '`sigmoid`, written to its first argument.'
def sign(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.'
def signbit(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have their sign bit set, as -0.0 has.'
def sin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin` of each element. Integers are computed in float32.'
def sin_(x: Tensor, name: str | None = None) -> Tensor: '`sin`, written to its first argument.'
def sinc(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 at 0.'
def sinc_(x: Tensor, name: str | None = None) -> Tensor: '`sinc`, written to its first argument.'
def sinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sinh` of each element. Integers are computed in float32.'
def sinh_(x: Tensor, name: str | None = None) -> Tensor: '`sinh`, written to its first argument.'
def slice(input: Tensor, axes: Any, starts: Any, ends: Any, *, out: Any = None) -> Tensor: 'A view of `start:end` along each of `axes`.'
def slice_scatter(x: Tensor, value: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `strided_slice` is `value`, which broadcasts.'
def softmax(input: Tensor, dim: builtins.int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
def sort(x: Tensor, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x` sorted along `axis`. The order is always stable.'
def split(x: Tensor, num_or_sections: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of equal parts, or of parts with the given sizes, of which one may be -1.'
def sqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt` of each element. Integers are computed in float32.'
def sqrt_(x: Tensor, name: str | None = None) -> Tensor: '`sqrt`, written to its first argument.'
def square(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * x`.'
def square_(x: Tensor, name: str | None = None) -> Tensor: '`square`, written to its first argument.'
def squeeze(x: Tensor, axis: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Drop those of the given axes, by default all, that have size 1.'
def squeeze_(x: Tensor, axis: Any = None, name: str | None = None) -> Tensor: '`squeeze`, written to its first argument.'
def stack(x: Sequence[Tensor], axis: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one shape and dtype along a new axis.'
def standard_gamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Gamma values with the shape parameters `x` and scale 1.'
def standard_normal(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1.'
def stanh(x: Tensor, scale_a: builtins.float | Tensor = 0.67, scale_b: builtins.float | Tensor = 1.7159, name: str | None = None, *, out: Any = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
def std(x: Tensor, axis: Any = None, unbiased: builtins.bool = True, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The square root of `var`.'
def strided_slice(x: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of `start:end:stride` along each of `axes`.'
def sub(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.'
def sub_(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`subtract`, written to its first argument.'
def subtract(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.'
def subtract_(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`subtract`, written to its first argument.'
def sum(x: Tensor, axis: Any = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum, after converting to `dtype`. Booleans and int32 give int64.'
from paddle_jax.hapi._summary import summary as summary
def swapaxes(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def swapdims(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def t(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The transpose of a matrix; a vector or a 0-D tensor stays as it is.'
def t_(input: Tensor, name: str | None = None) -> Tensor: '`t`, written to its first argument.'
def take(x: Tensor, index: Tensor, mode: str = 'raise', name: str | None = None, *, out: Any = None) -> Tensor: 'Elements of the flattened `x`. A position out of range will "raise", "wrap" around or "clip".'
def take_along_axis(arr: Tensor, indices: Tensor, axis: builtins.int, broadcast: builtins.bool = True, *, out: Any = None) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.'
def take_along_dim(arr: Tensor, indices: Tensor, axis: builtins.int, broadcast: builtins.bool = True, *, out: Any = None) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.'
def tan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tan` of each element. Integers are computed in float32.'
def tan_(x: Tensor, name: str | None = None) -> Tensor: '`tan`, written to its first argument.'
def tanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tanh` of each element. Integers are computed in float32.'
def tanh_(x: Tensor, name: str | None = None) -> Tensor: '`tanh`, written to its first argument.'
def tensor_split(x: Tensor, num_or_indices: Any, axis: builtins.int = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of parts, the first ones longer by one if need be, or views between indices.'
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over pairs of axes.'
def tile(x: Tensor, repeat_times: builtins.int | Sequence[builtins.int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whole copies of `x` side by side; `repeat_times` lines up with the last axes.'
from paddle_jax.ops.dlpack import to_dlpack as to_dlpack
def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: builtins.bool = True, *, out: Any = None) -> Tensor: 'A new tensor holding a copy of `data`. Python floats become float32; arrays keep their dtype.'
from paddle_jax.ops.access import tolist as tolist
def topk(x: Tensor, k: Any, axis: builtins.int | None = None, largest: builtins.bool = True, sorted: builtins.bool = True, name: str | None = None, *, out: Any = None) -> Any: 'The `k` largest or smallest elements along `axis`, by default the last, and their indices; always sorted.'
def trace(x: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of a diagonal, in the dtype of `x`.'
def transpose(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def transpose_(x: Tensor, perm: Any, name: Any = None) -> Tensor: '`transpose`, written to its first argument.'
def trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | builtins.float | Tensor | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'The integral of `y`, sampled at `x` or every `dx`, by the trapezoid rule.'
def tril(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros above the given diagonal of its last two axes.'
def tril_(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`tril`, written to its first argument.'
def tril_indices(row: builtins.int, col: builtins.int | None, offset: builtins.int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `tril` keeps.'
def triu(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros below the given diagonal of its last two axes.'
def triu_(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`triu`, written to its first argument.'
def triu_indices(row: builtins.int, col: builtins.int | None = None, offset: builtins.int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `triu` keeps.'
def true_divide(input: Tensor, other: Any, *, out: Any = None) -> Tensor: '`input / other`.'
def trunc(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round towards zero.'
def trunc_(input: Tensor, name: str | None = None) -> Tensor: '`trunc`, written to its first argument.'
uint16: _dtype
uint32: _dtype
uint64: _dtype
uint8: _dtype
def unbind(input: Tensor, axis: builtins.int = 0, *, out: Any = None) -> list[Tensor]: 'Views of the slices along `axis`, without that axis.'
def unflatten(x: Tensor, axis: builtins.int, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Spread `axis` over several of the given `shape`, in which -1 is inferred.'
def unfold(x: Tensor, axis: builtins.int, size: builtins.int, step: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the windows of `size` that start every `step` along `axis`; a new last axis runs over each.'
def uniform(shape: Any, dtype: Any = None, min: Any = 0, max: Any = 1.0, seed: builtins.int = 0, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: 'Uniform on `[min, max)`. A non-zero `seed` gives the same numbers each time.'
def unique(x: Tensor, return_index: builtins.bool = False, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', sorted: builtins.bool = True, name: str | None = None, *, out: Any = None) -> Any: 'The distinct elements, or slices along `axis`, always sorted.'
def unique_consecutive(x: Tensor, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Any: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
def unsqueeze(x: Tensor, axis: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Insert an axis of size 1 at each given position, one after the other.'
def unsqueeze_(x: Tensor, axis: Any, name: str | None = None) -> Tensor: '`unsqueeze`, written to its first argument.'
def unstack(x: Tensor, axis: builtins.int = 0, num: builtins.int | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the slices along `axis`, without that axis.'
def use_compat_guard(*, enable: builtins.bool = True, scope: Any = None, silent: builtins.bool = False) -> Any: 'Enable or disable the proxy inside a `with` block.'
def vander(x: Tensor, n: builtins.int | None = None, increasing: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The powers of a vector below `n`, as columns.'
def var(x: Tensor, axis: Any = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, name: str | None = None, *, correction: builtins.float = 1, out: Any = None) -> Tensor: 'The sum of squared deviations over `count - correction`. `unbiased` sets the correction to 1 or 0.'
def vecdot(x: Tensor, y: Tensor, axis: builtins.int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of `conj(x) * y` along `axis`.'
def view(x: Tensor, shape_or_dtype: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of `x` with another shape, or of its bytes in another dtype. Unlike `reshape`, it never copies.'
def view_as(x: Tensor, other: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`view` with the shape of `other`.'
def view_as_complex(input: Tensor, *, out: Any = None) -> Tensor: "`as_complex` under PyTorch's name."
def view_as_real(input: Tensor, *, out: Any = None) -> Tensor: "`as_real` under PyTorch's name."
def vsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 0 of a tensor with at least two.'
def vstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 0, with vectors as rows.'
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Any: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.'
def where_(condition: Tensor, x: Tensor | None = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`where`, written to `x`.'
def zeros(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Zeros of the given shape.'
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.'
__version__: str
def __getattr__(name: str) -> Any: ...
