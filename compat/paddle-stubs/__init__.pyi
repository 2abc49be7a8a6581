# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable
from collections.abc import Iterator
from collections.abc import Mapping
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from numpy.typing import NDArray
from paddle import dtype as _dtype
from paddle._unnamed import CallableModule
from paddle._unnamed import ElementCount
from paddle._unnamed import F
from paddle._unnamed import FloatInfo
from paddle._unnamed import Forwards
from paddle._unnamed import GeneratorState
from paddle._unnamed import GradNode
from paddle._unnamed import HookHandle
from paddle._unnamed import IntegerInfo
from paddle._unnamed import T
from paddle._unnamed import TopKRetType
from paddle._unnamed import VarType
from paddle.base.core import Generator as _Generator
from paddle.compat import use_torch_proxy_guard
from paddle.device import Device
from paddle.device import Place
from paddle.device import is_compiled_with_xpu as _is_compiled_with_xpu
from paddle.linalg import inv
from paddle.nn import Layer
from paddle.nn import Parameter
from paddle.utils.dlpack import DLDeviceType
from typing import Any
from typing import Literal
from typing import overload
import builtins
from . import _C_ops as _C_ops
from . import _legacy_C_ops as _legacy_C_ops
from . import _typing as _typing
from . import amp as amp
from . import audio as audio
from . import autograd as autograd
from . import base as base
from . import callbacks as callbacks
from . import checkpoint as checkpoint
from . import common_ops_import as common_ops_import
from . import compat as compat
from . import cuda as cuda
from . import dataset as dataset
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
from . import pir as pir
from . import pir_utils as pir_utils
from . import profiler as profiler
from . import quantization as quantization
from . import random as random
from . import reader as reader
from . import regularizer as regularizer
from . import signal as signal
from . import sparse as sparse
from . import special as special
from . import static as static
from . import sysconfig as sysconfig
from . import text as text
from . import utils as utils
from . import version as version
from . import vision as vision
def BFloat16Tensor(*args: Any, device: Any = None) -> Tensor: 'A bfloat16 tensor from data, or of zeros with the given sizes.'
def BoolTensor(*args: Any, device: Any = None) -> Tensor: 'A bool tensor from data, or of zeros with the given sizes.'
def ByteTensor(*args: Any, device: Any = None) -> Tensor: 'A uint8 tensor from data, or of zeros with the given sizes.'
class CPUPlace(Place):
    'The host, as a device for tensors. The string "cpu" means the same.\n\nExample:\n    >>> paddle.to_tensor([1], place=paddle.CPUPlace()).place\n    Place(cpu)'
    def __init__(self) -> None: ...
class CUDAPinnedPlace(Place):
    'Host memory that feeds a GPU.\n\n`Tensor.pin_memory()` puts a tensor there.\n\nExample:\n    >>> paddle.CUDAPinnedPlace()\n    Place(gpu_pinned)'
    def __init__(self) -> None: ...
class CUDAPlace(Place):
    'One GPU.'
    def __init__(self, id: builtins.int = 0) -> None: ...
def CharTensor(*args: Any, device: Any = None) -> Tensor: 'A int8 tensor from data, or of zeros with the given sizes.'
class CustomPlace(Place):
    'One device of any other JAX platform, such as "tpu".'
    def __init__(self, type: str, id: builtins.int = 0) -> None: ...
class DataParallel(Layer):
    "Starts `layers` from the first rank's weights, and averages their gradients when `backward` ends.\n\nAll gradients of one dtype travel together, whatever the buffer sizes say, and unused parameters are always\nallowed. In a group of one this only calls `layers`.\n\nArgs:\n    strategy, comm_buffer_size, last_comm_buffer_size, find_unused_parameters: Change nothing.\n    group: The ranks that take part, each of which must make the call; by default all.\n\nExample:\n    >>> paddle.DataParallel(paddle.nn.Linear(4, 2))(paddle.ones([3, 4])).shape\n    paddle.Size([3, 2])"
    _layers: Any
    _reducer: Any
    find_unused_parameters: Any
    grad_need_sync: Any
    group: Any
    def __init__(self, layers: Layer, strategy: Any = None, comm_buffer_size: builtins.int = 25, last_comm_buffer_size: builtins.float = 1, find_unused_parameters: builtins.bool = False, group: Any = None) -> None: ...
    def apply_collective_grads(self) -> None: 'Nothing is left to do after `backward`.'
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def init_reducer(self) -> None: ...
    def load_dict(self, state_dict: Any, use_structured_name: builtins.bool = True) -> tuple[list[str], list[str]]: ...
    def no_sync(self) -> _GeneratorContextManager[None]: 'Gradients of forward passes inside the block add up locally, until the next one outside it.'
    def scale_loss(self, loss: Tensor) -> Tensor: '`loss` itself: gradients are averaged already.'
    def set_dict(self, state_dict: Any, use_structured_name: builtins.bool = True) -> tuple[list[str], list[str]]: ...
    def set_state_dict(self, state_dict: Any, use_structured_name: builtins.bool = True) -> tuple[list[str], list[str]]: ...
    def state_dict(self, *args: Any, **kwargs: Any) -> Any: 'That of the wrapped Layer, so that a checkpoint loads with or without the wrapper.'
def DoubleTensor(*args: Any, device: Any = None) -> Tensor: 'A float64 tensor from data, or of zeros with the given sizes.'
from paddle.cuda import Event as Event
def FloatTensor(*args: Any, device: Any = None) -> Tensor: 'A float32 tensor from data, or of zeros with the given sizes.'
def Generator(device: Any = None) -> _Generator: 'The generator behind the random stream; as in Paddle, not a new one.'
def HalfTensor(*args: Any, device: Any = None) -> Tensor: 'A float16 tensor from data, or of zeros with the given sizes.'
IPUPlace: Any
def IntTensor(*args: Any, device: Any = None) -> Tensor: 'A int32 tensor from data, or of zeros with the given sizes.'
class LazyGuard:
    'Parameters made in this `with` block take no memory until `initialize()` or a write gives them values.'
    def __enter__(self) -> None: ...
    def __exit__(self, *error: Any) -> None: ...
def LongTensor(*args: Any, device: Any = None) -> Tensor: 'A int64 tensor from data, or of zeros with the given sizes.'
class MmapStorage:
    'The first `nbytes` of a file, from which tensors are read without loading the rest.'
    def __init__(self, filename: Any, nbytes: builtins.int) -> None: ...
    def get_slice(self, dtype: Any = 'uint8', start: builtins.int = 0, stop: builtins.int = -1, step: builtins.int = 1) -> Tensor: 'A copy of these elements, counted in `dtype`. A `stop` of -1 means all that are left.'
class Model:
    'A network with its optimizer, loss and metrics.\n\nThe first fields of a batch go to the network and the rest are labels. `inputs`, one InputSpec or several,\nsays how many go to the network; without it, the parameters of `forward` do.'
    _inputs: Any
    _labels: Any
    _loss: Any
    _metrics: Any
    _optimizer: Any
    _scaler: Any
    mode: Any
    network: Any
    stop_training: Any
    def __init__(self, network: Layer, inputs: Any = None, labels: Any = None) -> None: ...
    _evaluate: Any
    _forward: Any
    _prepare_amp: Any
    _run: Any
    def eval_batch(self, inputs: Any, labels: Any = None) -> Any: 'The losses, the metrics, or both as a pair, of one batch in eval mode.'
    def evaluate(self, eval_data: Any, batch_size: builtins.int = 1, log_freq: builtins.int = 10, verbose: builtins.int = 2, num_workers: builtins.int = 0, callbacks: Any = None, num_iters: builtins.int | None = None) -> dict[str, Any]: 'Each metric over all of `eval_data`, and "loss", which is that of the last batch alone, as in Paddle.'
    def fit(self, train_data: Any = None, eval_data: Any = None, batch_size: builtins.int | Sequence[builtins.int] = 1, epochs: builtins.int = 1, eval_freq: builtins.int = 1, log_freq: builtins.int = 10, save_dir: Any = None, save_freq: builtins.int = 1, verbose: builtins.int = 2, drop_last: builtins.bool = False, shuffle: builtins.bool = True, num_workers: builtins.int = 0, callbacks: Any = None, accumulate_grad_batches: builtins.int = 1, num_iters: builtins.int | None = None) -> None: 'Train on a Dataset or on batches, and evaluate after epochs 0, `eval_freq`, ...\n\n`batch_size` may be a pair, for training and for evaluation. The gradients of `accumulate_grad_batches`\nbatches are summed, not averaged. `num_iters` batches in all take the place of `epochs`.'
    def load(self, path: Any, skip_mismatch: builtins.bool = False, reset_optimizer: builtins.bool = False) -> None: 'Read what `save` wrote. `skip_mismatch` passes over entries that are missing or of another shape.'
    def parameters(self, *args: Any, **kwargs: Any) -> list[Any]: ...
    def predict(self, test_data: Any, batch_size: builtins.int = 1, num_workers: builtins.int = 0, stack_outputs: builtins.bool = False, verbose: builtins.int = 1, callbacks: Any = None) -> list[Any]: 'For each output of the network, a tuple of its batches, or with `stack_outputs` one array of them.'
    def predict_batch(self, inputs: Any) -> list[NDArray[Any]]: "The network's outputs for one batch in eval mode."
    def prepare(self, optimizer: Any = None, loss: Callable[..., Any] | None = None, metrics: Any = None, amp_configs: str | Mapping[str, Any] | None = None) -> None: '`loss` gets the outputs, then the labels, and returns one loss or several, which are added up.\n\n`amp_configs` is a level, or a dict of arguments of `amp.auto_cast` and `amp.GradScaler`.'
    def save(self, path: Any, training: builtins.bool = True) -> None: 'Write `path.pdparams`, and `path.pdopt` if the optimizer has state; or export with `jit.save`.\n\nIn a job of several ranks, only rank 0 writes.'
    def summary(self, input_size: Any = None, dtype: Any = None) -> dict[str, builtins.int]: '`paddle.summary` of the network, by default for `inputs` or the last batch.'
    def train_batch(self, inputs: Any, labels: Any = None, update: builtins.bool = True) -> Any: 'One step; without `update` the gradients only add up. Returns the losses, or (losses, metrics).'
class ParamAttr:
    "A parameter's name, initializer and training options. `learning_rate` scales the optimizer's.\n\nArgs:\n    initializer: One of `nn.initializer`; by default the layer chooses.\n    regularizer: Replaces the optimizer's `weight_decay` for this parameter.\n    trainable: False freezes it.\n    do_model_average: Whether model averaging includes it.\n    need_clip: Whether the optimizer's `grad_clip` applies to it.\n\nExample:\n    >>> attr = paddle.ParamAttr(initializer=paddle.nn.initializer.Constant(0.5))\n    >>> paddle.nn.Linear(1, 2, weight_attr=attr).weight.tolist()\n    [[0.5, 0.5]]"
    do_model_average: Any
    initializer: Any
    learning_rate: Any
    name: Any
    need_clip: Any
    regularizer: Any
    trainable: Any
    def __init__(self, name: str | None = None, initializer: Any = None, learning_rate: builtins.float = 1.0, regularizer: Any = None, trainable: builtins.bool = True, do_model_average: builtins.bool = True, need_clip: builtins.bool = True) -> None: ...
def ShortTensor(*args: Any, device: Any = None) -> Tensor: 'A int16 tensor from data, or of zeros with the given sizes.'
class Size(list[builtins.int]):
    'A shape: a list that also equals, and joins with, a tuple.'
    def __add__(self, other: Any) -> Any: ...
    def __eq__(self, other: Any) -> builtins.bool: ...
    def __ne__(self, other: Any) -> builtins.bool: ...
    def __radd__(self, other: Any) -> Any: ...
    def numel(self) -> builtins.int: ...
from paddle.cuda import Stream as Stream
class Tensor:
    'An n-dimensional array that can record how it was computed.\n\nMake one with `to_tensor`. Most functions of `paddle` are also methods, and those that end in `_` write in\nplace. `size` is the number of elements. `backward()` adds to the `grad` of each leaf whose `stop_gradient` is\nFalse. Work may be deferred until a value is read, as by `numpy()`, `item()` or `print`.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)\n    >>> (x * x).sum().backward()\n    >>> x.grad.tolist()\n    [2.0, 4.0]'
    @property
    def T(self) -> Tensor: 'A view with the axes in reverse order.'
    def __abs__(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of each element. Its slope at 0 is 0.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.abs(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [1.0, 0.0, 2.0]'
    def __add__(self, other: Any) -> Tensor: ...
    def __and__(self, other: Any) -> Tensor: ...
    def __array__(self, dtype: Any = None, copy: builtins.bool | None = None) -> NDArray[Any]: ...
    def __bool__(self) -> builtins.bool: ...
    def __complex__(self) -> builtins.complex: ...
    def __div__(self, other: Any) -> Tensor: ...
    def __dlpack__(self, *, stream: builtins.int | None = None, max_version: Sequence[builtins.int] | None = None, dl_device: Sequence[builtins.int] | None = None, copy: builtins.bool | None = None) -> Any: ...
    def __dlpack_device__(self) -> tuple[DLDeviceType, builtins.int]: ...
    def __eq__(self, other: Any) -> Tensor: ...
    def __float__(self) -> builtins.float: ...
    def __floordiv__(self, other: Any) -> Tensor: ...
    def __ge__(self, other: Any) -> Tensor: ...
    def __getitem__(self, index: Any) -> Tensor: ...
    def __gt__(self, other: Any) -> Tensor: ...
    def __hash__(self) -> builtins.int: ...
    def __index__(self) -> builtins.int: ...
    def __init__(self, *args: Any, **kwargs: Any) -> None: '`Tensor(array)` keeps the dtype, `Tensor(list)` is float32, and `Tensor(2, 3)` gives a shape.\n\n`Tensor(tensor)` shares its memory, and `Tensor(dtype, dims, name, type, persistable)` has none yet.'
    def __int__(self) -> builtins.int: ...
    def __invert__(self, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
    def __iter__(self) -> Iterator[Tensor]: ...
    def __le__(self, other: Any) -> Tensor: ...
    def __len__(self) -> builtins.int: ...
    def __lshift__(self, other: Any) -> Tensor: ...
    def __lt__(self, other: Any) -> Tensor: ...
    def __matmul__(self, other: Any) -> Tensor: ...
    def __mod__(self, other: Any) -> Tensor: ...
    def __mul__(self, other: Any) -> Tensor: ...
    def __ne__(self, other: Any) -> Tensor: ...
    def __neg__(self, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
    def __or__(self, other: Any) -> Tensor: ...
    def __pos__(self, name: str | None = None, *, out: Any = None) -> Tensor: '`x` itself, which must not be boolean.'
    def __pow__(self, other: Any) -> Tensor: ...
    def __radd__(self, other: Any) -> Tensor: ...
    def __rand__(self, other: Any) -> Tensor: ...
    def __rdiv__(self, other: Any) -> Tensor: ...
    def __rfloordiv__(self, other: Any) -> Tensor: ...
    def __rlshift__(self, other: Any) -> Tensor: ...
    def __rmatmul__(self, other: Any) -> Tensor: ...
    def __rmod__(self, other: Any) -> Tensor: ...
    def __rmul__(self, other: Any) -> Tensor: ...
    def __ror__(self, other: Any) -> Tensor: ...
    def __rpow__(self, other: Any) -> Tensor: ...
    def __rrshift__(self, other: Any) -> Tensor: ...
    def __rshift__(self, other: Any) -> Tensor: ...
    def __rsub__(self, other: Any) -> Tensor: ...
    def __rtruediv__(self, other: Any) -> Tensor: ...
    def __rxor__(self, other: Any) -> Tensor: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __sub__(self, other: Any) -> Tensor: ...
    def __truediv__(self, other: Any) -> Tensor: ...
    def __xor__(self, other: Any) -> Tensor: ...
    _base: Any
    _clear_data: Any
    _copy_to: Any
    _grad_ivar: Any
    _inplace_version: Any
    _is_initialized: Any
    _md5sum: Any
    _name: Any
    _numel: Any
    _set_grad_ivar: Any
    _slice: Any
    _to: Any
    _use_gpudnn: Any
    def abs(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of each element. Its slope at 0 is 0.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.abs(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [1.0, 0.0, 2.0]'
    def abs_(self, name: str | None = None) -> Tensor: '`abs`, written to its first argument.'
    def acos(self, name: str | None = None, *, out: Any = None) -> Tensor: '`acos` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.acos(paddle.to_tensor(0.5)).item(), 3)\n    1.047'
    def acos_(self, name: str | None = None) -> Tensor: '`acos`, written to its first argument.'
    def acosh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`acosh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.acosh(paddle.to_tensor(2.0)).item(), 3)\n    1.317'
    def acosh_(self, name: str | None = None) -> Tensor: '`acosh`, written to its first argument.'
    def add(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x + alpha * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.add(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 20])).tolist()\n    [[11, 22], [13, 24]]'
    def add_(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`add`, written to its first argument.'
    def add_n(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The elementwise sum of tensors of one shape.\n\nArgs:\n    inputs: A list of tensors, or one tensor.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.add_n([paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]).tolist()\n    [11, 22]'
    def addmm(self, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * x @ y` for matrices; `input` broadcasts.'
    def addmm_(self, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`addmm`, written to its first argument.'
    def all(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'Whether no element is zero.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.all(paddle.to_tensor([[1, 1], [1, 0]]), axis=1).tolist()\n    [True, False]'
    def allclose(self, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether `isclose` holds throughout, as a 0-D tensor.\n\nArgs:\n    x, y: Tensors of one dtype.\n    rtol, atol: Close means `abs(x - y) <= atol + rtol * abs(y)`.\n    equal_nan: Count two NaNs as close.\n    out: A tensor to write the result to.\n\nExample:\n    >>> bool(paddle.allclose(paddle.to_tensor([1.0]), paddle.to_tensor([1.001]), atol=0.01))\n    True'
    def amax(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The largest element, or NaN if there is one. Ties share the gradient.'
    def amin(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The smallest element, or NaN if there is one. Ties share the gradient.'
    def angle(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The argument in radians. Its gradient at 0 is 0.'
    def any(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'Whether some element is not zero.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.any(paddle.to_tensor([[0, 1], [0, 0]]), axis=1).tolist()\n    [True, False]'
    def apply(self, func: Any) -> Tensor: '`func` of this tensor, which must not need a gradient.'
    def apply_(self, func: Any) -> Tensor: ...
    def argmax(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The index of the first largest element, in the flattened tensor if there is no `axis`. NaN is skipped.\n\nArgs:\n    axis: One axis of `x`.\n    keepdim: Keep each reduced axis, with size 1.\n    dtype: "int64" or "int32".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.argmax(paddle.to_tensor([[1, 9], [7, 3]]), axis=1).tolist()\n    [1, 0]'
    def argmin(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The index of the first smallest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
    def argsort(self, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The indices that sort `x` along `axis`. The order is always stable.\n\nArgs:\n    descending: Largest first.\n    stable: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.argsort(paddle.to_tensor([30, 10, 20])).tolist()\n    [1, 2, 0]'
    def argwhere(self, *, out: Any = None) -> Tensor: '`nonzero`, with one row per element.'
    def as_complex(self, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the pairs along the last axis as complex numbers.'
    def as_real(self, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of complex numbers as pairs along a new last axis.'
    def as_strided(self, shape: Any = ..., stride: Any = ..., offset: builtins.int = 0, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A view of the storage behind `x`. As in Paddle, `stride` counts elements but `offset` counts bytes.'
    def asin(self, name: str | None = None, *, out: Any = None) -> Tensor: '`asin` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.asin(paddle.to_tensor(0.5)).item(), 3)\n    0.524'
    def asin_(self, name: str | None = None) -> Tensor: '`asin`, written to its first argument.'
    def asinh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`asinh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.asinh(paddle.to_tensor(0.5)).item(), 3)\n    0.481'
    def asinh_(self, name: str | None = None) -> Tensor: '`asinh`, written to its first argument.'
    def astype(self, dtype: Any, *, out: Any = None) -> Tensor: 'This tensor in another dtype; itself if it has that one.'
    def atan(self, name: str | None = None, *, out: Any = None) -> Tensor: '`atan` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.atan(paddle.to_tensor(0.5)).item(), 3)\n    0.464'
    def atan2(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa `y`; float64 for integers.'
    def atan_(self, name: str | None = None) -> Tensor: '`atan`, written to its first argument.'
    def atanh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`atanh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.atanh(paddle.to_tensor(0.5)).item(), 3)\n    0.549'
    def atanh_(self, name: str | None = None) -> Tensor: '`atanh`, written to its first argument.'
    def atleast_1d(self, *inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a 0-D one made `[1]`; a list if there are several.'
    def atleast_2d(self, *inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a vector made `[1, n]`; a list if there are several.'
    def atleast_3d(self, *inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several.'
    def backward(self, grad_tensor: Tensor | None = None, retain_graph: builtins.bool = False, *, dump_backward_graph_path: Any = None) -> None: "Add this tensor's gradient to `.grad` of the leaves that it came from; the seed defaults to ones."
    def baddbmm(self, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * bmm(x, y)`; `input` broadcasts.'
    def baddbmm_(self, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`baddbmm`, written to its first argument.'
    def bernoulli_(self, p: Any = 0.5, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with 1 with probability `p`, else 0. A `p` beyond [0, 1] counts as the nearer end.'
    def bfloat16(self) -> Tensor: ...
    def bincount(self, weights: Tensor | None = None, minlength: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'How often each of 0, 1, 2, ... occurs in the 1-D tensor `x`, or the sum of its `weights`.'
    def bitwise_and(self, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x & y`.'
    def bitwise_and_(self, y: Any, name: str | None = None) -> Tensor: '`bitwise_and`, written to its first argument.'
    def bitwise_invert(self, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
    def bitwise_invert_(self, name: str | None = None) -> Tensor: '`bitwise_not`, written to its first argument.'
    def bitwise_left_shift(self, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x << y`; 0 for a shift that is negative or too wide. Arithmetic and logical left shifts are the same.'
    def bitwise_left_shift_(self, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_left_shift`, written to its first argument.'
    def bitwise_not(self, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
    def bitwise_not_(self, name: str | None = None) -> Tensor: '`bitwise_not`, written to its first argument.'
    def bitwise_or(self, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x | y`.'
    def bitwise_or_(self, y: Any, name: str | None = None) -> Tensor: '`bitwise_or`, written to its first argument.'
    def bitwise_right_shift(self, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x >> y`, filling with the sign bit if `is_arithmetic` and else with zeros.'
    def bitwise_right_shift_(self, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_right_shift`, written to its first argument.'
    def bitwise_xor(self, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x ^ y`.'
    def bitwise_xor_(self, y: Any, name: str | None = None) -> Tensor: '`bitwise_xor`, written to its first argument.'
    block: Any
    def block_diag(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrices along the diagonal of a larger one; a vector counts as a row.'
    def bmm(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The products of two batches of matrices, without broadcasting.\n\nArgs:\n    x, y: `[batch, m, k]` and `[batch, k, n]`, which give `[batch, m, n]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.bmm(paddle.ones([5, 2, 3]), paddle.ones([5, 3, 4])).shape\n    paddle.Size([5, 2, 4])'
    def bool(self) -> Tensor: ...
    def broadcast_shape(self, y_shape: Any) -> list[builtins.int]: 'The shape that both shapes broadcast to.'
    def broadcast_shapes(self, *shapes: Any) -> list[builtins.int]: 'The shape that all of `shapes` broadcast to.'
    def broadcast_tensors(self, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
    def broadcast_to(self, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A copy of `x` broadcast to `shape`, as `expand` makes.\n\nArgs:\n    shape: Lines up with the last axes, and -1 keeps a size. Only axes of size 1 can grow.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.broadcast_to(paddle.to_tensor([1, 2]), [2, 2]).tolist()\n    [[1, 2], [1, 2]]'
    def bucketize(self, sorted_sequence: Tensor, out_int32: builtins.bool = False, right: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`searchsorted` of `x` in 1-D boundaries.'
    def byte(self) -> Tensor: ...
    def cast(self, dtype: Any, *, out: Any = None) -> Tensor: 'A copy of `x` in another dtype. Floats are truncated to integers.\n\nArgs:\n    dtype: A dtype or its name.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.cast(paddle.to_tensor([1.7, -1.7]), "int32").tolist()\n    [1, -1]'
    def cast_(self, dtype: Any) -> Tensor: '`cast`, written to its first argument.'
    def cauchy_(self, loc: Any = 0, scale: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with Cauchy values.'
    def cdist(self, y: Tensor, p: builtins.float = 2.0, compute_mode: str = 'use_mm_for_euclid_dist_if_necessary', name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance from each row of `x` to each row of `y`.\n\nFor `p=2`, a matrix product is faster but loses digits between near rows; by default it is used above 25 rows.'
    def cdouble(self) -> Tensor: ...
    def ceil(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Round up. The dtype stays as it is.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.ceil(paddle.to_tensor([-1.5, 1.5])).tolist()\n    [-1.0, 2.0]'
    def ceil_(self, name: str | None = None) -> Tensor: '`ceil`, written to its first argument.'
    def cfloat(self) -> Tensor: ...
    def char(self) -> Tensor: ...
    def cholesky(self, upper: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The triangular `L` with `x = L @ L.H`, or `U` with `x = U.H @ U`. Only that triangle of `x` is read.'
    def cholesky_inverse(self, upper: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `x @ x.H`, or with `upper` of `x.H @ x`.'
    def cholesky_solve(self, y: Tensor, upper: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `a @ z = x`, where `y` is the Cholesky factor of `a`.'
    def chunk(self, chunks: builtins.int, axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> list[Tensor]: "Copies of `chunks` equal parts.\n\nArgs:\n    chunks: Must divide the axis's size, unlike in PyTorch.\n    axis: The axis of `x` to cut.\n    out: A tensor to write the result to.\n\nExample:\n    >>> [part.tolist() for part in paddle.chunk(paddle.arange(4), 2)]\n    [[0, 1], [2, 3]]"
    def clamp(self, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1.\n\nArgs:\n    min, max: Numbers or one-element tensors. Leave one out to limit one side only.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.clip(paddle.to_tensor([-1.0, 0.0, 2.0]), 0, 1).tolist()\n    [0.0, 0.0, 1.0]"
    def clamp_(self, min: Any = None, max: Any = None, name: str | None = None) -> Tensor: '`clip`, written to its first argument.'
    def clear_grad(self, set_to_zero: builtins.bool = True) -> None: 'Set `.grad` to zeros, or to None. A sparse one always becomes None.'
    def clear_gradient(self, set_to_zero: builtins.bool = True) -> None: 'Set `.grad` to zeros, or to None. A sparse one always becomes None.'
    def clip(self, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1.\n\nArgs:\n    min, max: Numbers or one-element tensors. Leave one out to limit one side only.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.clip(paddle.to_tensor([-1.0, 0.0, 2.0]), 0, 1).tolist()\n    [0.0, 0.0, 1.0]"
    def clip_(self, min: Any = None, max: Any = None, name: str | None = None) -> Tensor: '`clip`, written to its first argument.'
    def clone(self, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy that keeps the gradient flowing.'
    def coalesce(self) -> Tensor: ...
    def cols(self) -> Tensor: ...
    def combinations(self, r: builtins.int = 2, with_replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each choice of `r` elements of a vector, in order.'
    def complex128(self) -> Tensor: ...
    def complex64(self) -> Tensor: ...
    def concat(self, axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Join tensors of one dtype along an existing axis.\n\nArgs:\n    x: A list or tuple of tensors whose other axes agree.\n    axis: The axis that grows.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.concat([paddle.to_tensor([1, 2]), paddle.to_tensor([3])]).tolist()\n    [1, 2, 3]'
    def cond(self, p: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The condition number in the matrix norm of order `p`, by default 2.'
    def conj(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex conjugate.'
    def contiguous(self) -> Tensor: 'This tensor, which first stops sharing writes with its base if it is not contiguous.'
    def copy_(self, src: Tensor = ..., blocking: builtins.bool = True, non_blocking: builtins.bool = False, *, other: Tensor = ...) -> Tensor: "Take the elements and shape of `src`, in this tensor's dtype, unseen by autograd. A view keeps its shape."
    def copysign(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
    def copysign_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`copysign`, written to its first argument.'
    def corrcoef(self, rowvar: builtins.bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The correlation of each pair of rows (or columns).'
    def cos(self, name: str | None = None, *, out: Any = None) -> Tensor: '`cos` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.cos(paddle.to_tensor(0.5)).item(), 3)\n    0.878'
    def cos_(self, name: str | None = None) -> Tensor: '`cos`, written to its first argument.'
    def cosh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`cosh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.cosh(paddle.to_tensor(0.5)).item(), 3)\n    1.128'
    def cosh_(self, name: str | None = None) -> Tensor: '`cosh`, written to its first argument.'
    def count_nonzero(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'How many elements are not zero.'
    def cov(self, rowvar: builtins.bool = True, ddof: builtins.bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The covariance of the rows (or columns); observations count `fweights` times and weigh `aweights`.'
    def cpu(self) -> Tensor: ...
    def create_parameter(self, dtype: Any, name: str | None = None, attr: Any = None, is_bias: builtins.bool = False, default_initializer: Any = None) -> Tensor: '`paddle.create_parameter`, which Paddle also has on Tensor.'
    def create_tensor(self, name: str | None = None, persistable: builtins.bool = False) -> Tensor: 'An empty tensor, for `assign` to fill.'
    def cross(self, y: Tensor, axis: builtins.int | None = 9, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The cross product along `axis`; by default (9, as in Paddle) along the first axis of size 3.'
    def crows(self) -> Tensor: ...
    def cuda(self, device_id: Any = None, blocking: builtins.bool = True) -> Tensor: ...
    def cummax(self, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, Tensor]: 'The running maximum and the index where it was last seen. NaN beats every number.'
    def cummin(self, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, Tensor]: 'The running minimum and the index where it was last seen. NaN beats every number.'
    def cumprod(self, dim: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running product, of the flattened tensor if there is no `dim`.'
    def cumprod_(self, dim: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumprod`, written to `x`, which is flattened if there is no `dim`.'
    def cumsum(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ...) -> Tensor: 'The running sum, of the flattened tensor if there is no `axis`. Integers give int64 by default.\n\nArgs:\n    dtype: What to convert `x` to first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.cumsum(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [[1, 3], [3, 7]]'
    def cumsum_(self, axis: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: '`cumsum`, written to `x`, which keeps its dtype by default and is flattened if there is no `axis`.'
    def cumulative_trapezoid(self, x: Tensor | None = None, dx: Tensor | builtins.float | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: '`trapezoid` up to each sample after the first.'
    @property
    def data(self) -> Tensor: 'A tensor that shares writes with `tensor` and has no history.'
    @data.setter
    def data(self, value: Any) -> None: ...
    def data_ptr(self) -> builtins.int: "The address of this tensor's first element on the host, through which libraries read and write.\n\nUse it soon, or ask again: docs/differences.md says how long it follows the tensor."
    def deg2rad(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Degrees as radians.'
    def dense_dim(self) -> builtins.int: ...
    def detach(self) -> Tensor: 'A tensor that shares writes with `tensor` and has no history.'
    def detach_(self) -> Tensor: "Forget this tensor's history."
    @property
    def device(self) -> Any: ...
    def diag(self, offset: builtins.int = 0, padding_value: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A diagonal of a matrix, or the matrix with a vector on that diagonal and `padding_value` elsewhere.\n\nArgs:\n    x: A matrix or a vector.\n    offset: 0 is the main diagonal, and positive ones lie above it.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.diag(paddle.to_tensor([1, 2])).tolist()\n    [[1, 0], [0, 2]]'
    def diag_embed(self, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1, *, out: Any = None) -> Tensor: 'Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal.'
    def diagflat(self, offset: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix with all the elements of `x` on a diagonal.'
    def diagonal(self, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of a diagonal over two axes; it becomes the last axis.'
    def diagonal_scatter(self, y: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `diagonal` is `y`.'
    def diff(self, n: builtins.int = 1, axis: builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The `n`-th forward difference along `axis`, after joining `prepend` and `append` to the ends.'
    def digamma(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The derivative of `lgamma`.'
    def digamma_(self, name: str | None = None) -> Tensor: '`digamma`, written to its first argument.'
    def dim(self) -> builtins.int: ...
    def dist(self, y: Tensor, p: builtins.float = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm of all of `x - y`.'
    def div(self, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.divide(paddle.to_tensor([7, -7]), paddle.to_tensor(2)).tolist()\n    [3.5, -3.5]'
    def div_(self, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor: '`divide`, written to its first argument.'
    def divide(self, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.divide(paddle.to_tensor([7, -7]), paddle.to_tensor(2)).tolist()\n    [3.5, -3.5]'
    def divide_(self, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor: '`divide`, written to its first argument.'
    def dot(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inner product of two vectors, or of each pair of rows. Nothing is conjugated.'
    def double(self) -> Tensor: ...
    def dsplit(self, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 2.'
    @property
    def dtype(self) -> _dtype: ...
    def eig(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex eigenvalues, and unit eigenvectors as columns.'
    def eigvals(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex eigenvalues.'
    def eigvalsh(self, UPLO: str = 'L', name: str | None = None, *, out: Any = None) -> Tensor: 'The eigenvalues that `eigh` gives.'
    def element_size(self) -> builtins.int: ...
    def eq(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, False]'
    def equal(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, False]'
    def equal_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`equal`, written to its first argument.'
    def equal_all(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
    def erf(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The error function.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.erf(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)\n    array([-0.843,  0.   ,  0.995], dtype=float32)'
    def erf_(self, name: str | None = None) -> Tensor: '`erf`, written to its first argument.'
    def erfinv(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `erf`: infinite at -1 and 1, and NaN beyond.'
    def erfinv_(self, name: str | None = None) -> Tensor: '`erfinv`, written to its first argument.'
    def exp(self, name: str | None = None, *, out: Any = None) -> Tensor: '`exp` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.exp(paddle.to_tensor(0.5)).item(), 3)\n    1.649'
    def exp_(self, name: str | None = None) -> Tensor: '`exp`, written to its first argument.'
    @overload
    def expand(self, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: "A copy of `x` broadcast to `shape`, in which -1 keeps an axis's size.\n\nArgs:\n    shape: Lines up with the last axes. Only axes of size 1 can grow, and new ones go in front.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.expand(paddle.to_tensor([1, 2]), [2, -1]).tolist()\n    [[1, 2], [1, 2]]"
    @overload
    def expand(self, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
    def expand_as(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.\n\nArgs:\n    y: Only its shape is used. Only axes of `x` of size 1 can grow.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.expand_as(paddle.to_tensor([1, 2]), paddle.ones([2, 2])).tolist()\n    [[1, 2], [1, 2]]'
    def expm1(self, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.expm1(paddle.to_tensor(0.5)).item(), 3)\n    0.649'
    def expm1_(self, name: str | None = None) -> Tensor: '`expm1`, written to its first argument.'
    def exponential_(self, lam: builtins.float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with exponential values of rate `lam`.'
    def fill_(self, value: Any, *, out: Any = None) -> Tensor: 'Set every element to `value`.'
    def fill_diagonal_(self, value: builtins.float, offset: builtins.int = 0, wrap: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Set a diagonal to `value`. With `wrap`, that of a tall matrix starts again after one skipped row.'
    def fill_diagonal_tensor(self, y: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `diagonal_scatter`.'
    def fill_diagonal_tensor_(self, y: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1, name: str | None = None) -> Tensor: '`fill_diagonal_tensor`, written to its first argument.'
    def flatten(self, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None, *, out: Any = None, start_dim: builtins.int = ..., end_dim: builtins.int = ...) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.\n\nArgs:\n    x: By default all its axes merge, the batch too, unlike in `nn.Flatten`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.flatten(paddle.ones([2, 3, 4]), 1).shape\n    paddle.Size([2, 12])'
    def flatten_(self, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None, *, start_dim: builtins.int = ..., end_dim: builtins.int = ...) -> Tensor: '`flatten`, written to its first argument.'
    def flip(self, axis: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor = ..., dims: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Reverse the order along the given axes.\n\nArgs:\n    axis: An int or a list of axes of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.flip(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [[2, 1], [4, 3]]'
    def float(self) -> Tensor: ...
    def float16(self) -> Tensor: ...
    def float32(self) -> Tensor: ...
    def float64(self) -> Tensor: ...
    def floor(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Round down. The dtype stays as it is.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.floor(paddle.to_tensor([-1.5, 1.5])).tolist()\n    [-2.0, 1.0]'
    def floor_(self, name: str | None = None) -> Tensor: '`floor`, written to its first argument.'
    def floor_divide(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x / y` rounded down.'
    def floor_divide_(self, y: Any, name: str | None = None) -> Tensor: '`floor_divide`, written to its first argument.'
    def floor_mod(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
    def floor_mod_(self, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
    def fmax(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, skipping NaN. A tie gives the gradient to `x`.'
    def fmin(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, skipping NaN. A tie gives the gradient to `x`.'
    def frac(self, name: str | None = None, *, out: Any = None) -> Tensor: '`x - trunc(x)`.'
    def frac_(self, name: str | None = None) -> Tensor: '`frac`, written to its first argument.'
    def frexp(self, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'A mantissa of magnitude in [0.5, 1) and an exponent of 2, both in the dtype of `x`.'
    def gammainc(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The regularized lower incomplete gamma function of shape `x`, integrated up to `y`.'
    def gammainc_(self, y: Tensor, name: str | None = None) -> Tensor: '`gammainc`, written to its first argument.'
    def gammaincc(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 - gammainc(x, y)`, accurate in the tail.'
    def gammaincc_(self, y: Tensor, name: str | None = None) -> Tensor: '`gammaincc`, written to its first argument.'
    def gammaln(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def gammaln_(self, name: str | None = None) -> Tensor: '`lgamma`, written to its first argument.'
    def gather(self, index: Any, axis: Any = None, name: str | None = None, out: Tensor | None = None, *, dim: builtins.int | None = None) -> Tensor: "The slices along `axis` at `index`. `gather(x, dim, index)` is PyTorch's form: see `take_along_axis`.\n\nArgs:\n    index: A 1-D integer tensor. Its length replaces that axis of `x`.\n    axis: 0 by default.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.gather(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 0])).tolist()\n    [[3, 4], [1, 2]]"
    def gather_nd(self, index: Any, name: str | None = None, *, out: Any = None) -> Tensor: "`x[i, j, ...]` for each list of coordinates along the last axis of `index`.\n\nArgs:\n    index: Integers `[..., k]`. The result's shape is `index.shape[:-1] + x.shape[k:]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.gather_nd(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[0, 1], [1, 0]])).tolist()\n    [2, 3]"
    def gcd(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The greatest common divisor, never negative.'
    def gcd_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`gcd`, written to its first argument.'
    def ge(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, True]'
    def geometric_(self, probs: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with `log(u) / log(1 - probs)` for uniform `u`. As in Paddle, it is not rounded up.'
    def get_device(self) -> builtins.int: 'The number of the GPU that holds it, or -1.'
    def get_map_tensor(self, *args: Any) -> Any: ...
    def get_selected_rows(self) -> Any: ...
    def get_strides(self, dim: builtins.int | None = None) -> Any: 'How many elements apart neighbours lie along each axis, or along `dim`.'
    def get_tensor(self) -> Any: ...
    @property
    def grad(self, to_replace: builtins.bool = False) -> Tensor: '`tensor.grad`. One that a failed step left behind counts as none.'
    @grad.setter
    def grad(self, value: Any) -> None: ...
    @property
    def grad_(self, to_replace: builtins.bool = False) -> Tensor: '`tensor.grad`. One that a failed step left behind counts as none.'
    @grad_.setter
    def grad_(self, value: Any) -> None: ...
    @property
    def grad_fn(self) -> GradNode: ...
    def gradient(self) -> NDArray[Any]: '`.grad` as a NumPy array.'
    def greater(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, False, True]'
    def greater_equal(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, True]'
    def greater_equal_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`greater_equal`, written to its first argument.'
    def greater_than(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, False, True]'
    def greater_than_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`greater_than`, written to its first argument.'
    def gt(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, False, True]'
    def half(self) -> Tensor: ...
    def heaviside(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '0 where `x` is negative, 1 where it is positive, and `y` where it is zero.'
    def histogram(self, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, weight: Tensor | None = None, density: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Counts in equal bins over `[min, max]`, or over the data if those are equal. Weights give float32.'
    def histogram_bin_edges(self, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `bins + 1` float32 edges of equal bins over `[min, max]`, or over the data if those are equal.'
    def histogramdd(self, bins: Any = 10, ranges: Sequence[builtins.float] | None = None, density: builtins.bool = False, weights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, list[Tensor]]: 'The histogram of the points in the last axis of `x`, and its edges.\n\n`bins` is a count, or a count or tensor of edges per coordinate. `ranges` is flat: low, high, low, high, ...'
    def householder_product(self, tau: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The leading columns of the product of the Householder reflections stored in `x` and `tau`.'
    def hsplit(self, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 1, or along a vector.'
    def hypot(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt(x**2 + y**2)`, without overflow.'
    def hypot_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`hypot`, written to its first argument.'
    def i0(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 0.'
    def i0_(self, name: str | None = None) -> Tensor: '`i0`, written to its first argument.'
    def i0e(self, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i0(x)`. Its gradient at 0 is that from the right, -1.'
    def i1(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 1.'
    def i1e(self, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i1(x)`.'
    def imag(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The imaginary part.'
    def increment(self, value: builtins.float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `value` in place to a tensor of one element.'
    def index_add(self, index: Any, axis: Any = ..., value: Tensor = ..., alpha: Any = 1, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Add `alpha * value` to the slices along `axis` at `index`; those two go in either order.'
    def index_add_(self, index: Any, axis: Any = ..., value: Tensor = ..., alpha: Any = 1, name: str | None = None, *, dim: Any = ...) -> Tensor: '`index_add`, written to its first argument.'
    def index_fill(self, index: Any, axis: Any = ..., value: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Set the slices along `axis` at `index` to the number `value`.'
    def index_fill_(self, index: Any, axis: Any = ..., value: Any = ..., name: str | None = None, *, dim: Any = ...) -> Tensor: '`index_fill`, written to its first argument.'
    def index_put(self, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x[indices] = value` on a copy, for integer and boolean index tensors; `accumulate` adds instead.'
    def index_put_(self, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None) -> Tensor: '`index_put`, written to its first argument.'
    def index_sample(self, index: Tensor, *, out: Any = None) -> Tensor: '`x[i, index[i, j]]` for matrices with the same number of rows.\n\nArgs:\n    x, index: `[rows, n]`, and integers `[rows, k]` in `[0, n)`. The result is `[rows, k]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.index_sample(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[1], [0]])).tolist()\n    [[2], [3]]'
    def index_select(self, index: Any, axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'The slices along `axis` at `index`. The two may be given in either order.\n\nArgs:\n    index: A 1-D integer tensor; positions may repeat. Its length replaces that axis of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.index_select(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 1, 0]), axis=1).tolist()\n    [[2, 2, 1], [4, 4, 3]]'
    def indices(self) -> Tensor: ...
    def inner(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over the last axis of both; a plain product if either is 0-D.'
    @property
    def inplace_version(self) -> builtins.int: ...
    def int(self) -> Tensor: ...
    def int16(self) -> Tensor: ...
    def int32(self) -> Tensor: ...
    def int64(self) -> Tensor: ...
    def int8(self) -> Tensor: ...
    def inverse(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of each square matrix.\n\nArgs:\n    x: `[..., n, n]`. A singular matrix raises.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.inverse(paddle.to_tensor([[2.0, 0.0], [0.0, 4.0]])).diagonal().tolist()\n    [0.5, 0.25]'
    def is_coalesced(self) -> Any: ...
    def is_complex(self, *, out: Any = None) -> builtins.bool: 'Whether the dtype is complex.'
    def is_contiguous(self) -> builtins.bool: "Whether the strides in Paddle's memory would be row-major; as there, also those of axes of size 1."
    @property
    def is_cuda(self) -> Any: ...
    def is_dense(self, answer: Any = True) -> Any: ...
    def is_dist(self) -> builtins.bool: ...
    def is_empty(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether there are no elements, as a 0-D tensor.'
    def is_floating_point(self, *, out: Any = None) -> builtins.bool: 'Whether the dtype is a real floating-point one.\n\nArgs:\n    x: A tensor. float16 and bfloat16 count.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.is_floating_point(paddle.to_tensor([1]))\n    False'
    def is_integer(self, *, out: Any = None) -> builtins.bool: 'Whether the dtype is an integer one, which bool is not.'
    @property
    def is_leaf(self) -> builtins.bool: ...
    def is_same_shape(self, y: Tensor) -> builtins.bool: ...
    def is_selected_rows(self) -> Any: ...
    def is_sparse(self, answer: Any = False) -> Any: ...
    def is_sparse_coo(self) -> builtins.bool: ...
    def is_sparse_csr(self) -> builtins.bool: ...
    def is_tensor(self, *, out: Any = None) -> builtins.bool: 'Whether `x` is a Tensor.\n\nArgs:\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.is_tensor(paddle.ones([1])), paddle.is_tensor([1.0])\n    (True, False)'
    def isclose(self, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`abs(x - y) <= atol + rtol * abs(y)`, element by element.'
    def isfinite(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are neither infinite nor NaN.'
    def isin(self, test_x: Tensor, assume_unique: builtins.bool = False, invert: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements of `x` occur in `test_x`, or with `invert` do not. `assume_unique` is only a hint.'
    def isinf(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are infinite.'
    def isnan(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are NaN.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.isnan(paddle.to_tensor([1.0, float("nan")])).tolist()\n    [False, True]'
    def isneginf(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are negative infinity.'
    def isposinf(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are positive infinity.'
    def isreal(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have no imaginary part.'
    def istft(self, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, normalized: builtins.bool = False, onesided: builtins.bool = True, length: builtins.int | None = None, return_complex: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The least-squares inverse of `stft` with the same arguments. `length` trims the result but never pads it.'
    def item(self, *args: builtins.int) -> Any: 'The only element as a Python number, or the one at a flat position or at one index per axis.'
    @property
    def itemsize(self) -> builtins.int: ...
    def kron(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The Kronecker product: a copy of `y` scaled by each element of `x`.'
    def kthvalue(self, k: builtins.int, axis: builtins.int | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ..., keepdims: builtins.bool = ...) -> tuple[Tensor, Tensor]: 'The `k`-th smallest element along `axis`, counting from 1, and its index.'
    layout: Any
    def lcm(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The least common multiple, never negative.'
    def lcm_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`lcm`, written to its first argument.'
    def ldexp(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * 2**y`, in float64 if either is and else in float32.'
    def ldexp_(self, y: Tensor, name: str | None = None) -> Tensor: '`ldexp`, written to its first argument.'
    def le(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, True, False]'
    def lerp(self, y: Tensor, weight: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The point `weight` of the way from `x` to `y`.'
    def lerp_(self, y: Tensor, weight: Tensor | builtins.float, name: str | None = None) -> Tensor: '`lerp`, written to its first argument.'
    def less(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, False]'
    def less_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`less_than`, written to its first argument.'
    def less_equal(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, True, False]'
    def less_equal_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`less_equal`, written to its first argument.'
    def less_than(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, False]'
    def less_than_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`less_than`, written to its first argument.'
    def lgamma(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def lgamma_(self, name: str | None = None) -> Tensor: '`lgamma`, written to its first argument.'
    def log(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log(paddle.to_tensor(0.5)).item(), 3)\n    -0.693'
    def log10(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log10` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log10(paddle.to_tensor(0.5)).item(), 3)\n    -0.301'
    def log10_(self, name: str | None = None) -> Tensor: '`log10`, written to its first argument.'
    def log1p(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log1p` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log1p(paddle.to_tensor(0.5)).item(), 3)\n    0.405'
    def log1p_(self, name: str | None = None) -> Tensor: '`log1p`, written to its first argument.'
    def log2(self, name: str | None = None, *, out: Any = None) -> Tensor: '`log2` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log2(paddle.to_tensor(0.5)).item(), 3)\n    -1.0'
    def log2_(self, name: str | None = None) -> Tensor: '`log2`, written to its first argument.'
    def log_(self, name: str | None = None) -> Tensor: '`log`, written to its first argument.'
    def log_normal_(self, mean: Any = 1.0, std: Any = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with values whose logarithm is normal.'
    def logaddexp(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
    def logcumsumexp(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ...) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
    def logical_and(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where both are non-zero.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_and(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()\n    [False, False, True]'
    def logical_and_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_and`, written to its first argument.'
    def logical_not(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Where `x` is zero.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_not(paddle.to_tensor([0, 2])).tolist()\n    [True, False]'
    def logical_not_(self, name: str | None = None) -> Tensor: '`logical_not`, written to its first argument.'
    def logical_or(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where either is non-zero.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_or(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()\n    [False, True, True]'
    def logical_or_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_or`, written to its first argument.'
    def logical_xor(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where exactly one is non-zero.'
    def logical_xor_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_xor`, written to its first argument.'
    def logit(self, eps: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(x / (1 - x))`, after limiting `x` to `[eps, 1 - eps]` if `eps` is given.'
    def logit_(self, eps: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`logit`, written to its first argument.'
    def logsumexp(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: '`log(sum(exp(x)))`, without overflow.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.logsumexp(paddle.to_tensor([1000.0, 1000.0])).item(), 2)\n    1000.69'
    def long(self) -> Tensor: ...
    def lstsq(self, y: Tensor, rcond: builtins.float | Tensor | None = None, driver: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The shortest `z` that minimises `norm(x @ z - y)`, the squared residuals, the rank and the singular values.\n\nEvery `driver` uses the SVD; as in Paddle, it decides which of the last three are left empty.'
    def lt(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, False]'
    def lu(self, pivot: builtins.bool = True, get_infos: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`L` and `U` in one matrix, and the row swaps counted from 1; see `lu_unpack`.\n\n`get_infos` adds the number of the first zero pivot, or 0.'
    def lu_unpack(self, y: Tensor, unpack_ludata: builtins.bool = True, unpack_pivots: builtins.bool = True, name: str | None = None, *, out: Any = None) -> Tensor: '`P`, `L` and `U` with `P @ L @ U` the matrix given to `lu`; None for those not asked for.'
    @property
    def mT(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Swap the last two axes.'
    def masked_fill(self, mask: Tensor, value: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with `value`, converted to its dtype, where `mask` is not zero.'
    def masked_fill_(self, mask: Tensor, value: Tensor | builtins.float, name: str | None = None) -> Tensor: '`masked_fill`, written to its first argument.'
    def masked_scatter(self, mask: Tensor, value: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Put the elements of `value`, in order, where `mask` is true.'
    def masked_scatter_(self, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor: '`masked_scatter`, written to its first argument.'
    def masked_select(self, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The elements where `mask` is true, as a vector; the two broadcast.'
    def matmul(self, y: Tensor, transpose_x: builtins.bool = False, transpose_y: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: "The matrix product over the last two axes; the others broadcast. Vectors are never transposed.\n\nArgs:\n    x, y: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`. Either may be a vector `[k]`.\n    transpose_x, transpose_y: Swap that operand's last two axes first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.matmul(paddle.ones([5, 2, 3]), paddle.ones([4, 3]), transpose_y=True).shape\n    paddle.Size([5, 2, 4])"
    def matrix_power(self, n: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The product of `n` copies of each matrix, or of its inverse if `n` is negative.'
    def matrix_transpose(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Swap the last two axes.'
    def max(self, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The largest element. It gives values only; `argmax` gives the indices.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.max(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [2, 4]'
    def maximum(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.maximum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()\n    [3, 5]'
    def mean(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, dtype: Any = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The mean, after converting to `dtype`. That of integers is truncated; that of booleans is float32.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.mean(paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]]), axis=1).tolist()\n    [1.5, 3.5]'
    def median(self, axis: builtins.int | None = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, dim: builtins.int | None = None, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The mean of the middle two elements; with `mode="min"` the lower one and, given an `axis`, its index.\n\n`mode` is "avg" by default, but "min" if an argument has its PyTorch name, `input` or `dim`.'
    def min(self, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The smallest element. It gives values only; `argmin` gives the indices.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.min(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [1, 3]'
    def minimum(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, or NaN if either is. A tie splits the gradient.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.minimum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()\n    [1, 3]'
    def mm(self, mat2: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix product. As in `matmul`, and unlike in PyTorch, leading axes are allowed and broadcast.\n\nArgs:\n    input, mat2: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.mm(paddle.ones([2, 3]), paddle.ones([3, 4])).shape\n    paddle.Size([2, 4])'
    def mod(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
    def mod_(self, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
    def mode(self, axis: builtins.int = -1, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int = ..., keepdims: builtins.bool = ...) -> tuple[Tensor, Tensor]: 'The most frequent element along `axis`, the smallest of several, and the last index that holds it.'
    def moveaxis(self, source: Any, destination: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Move the `source` axes to the positions `destination`; the others keep their order.'
    def msort(self, *, out: Any = None) -> Tensor: '`input` sorted along its first axis.'
    def mul(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.multiply(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 100])).tolist()\n    [[10, 200], [30, 400]]'
    def mul_(self, y: Any, name: str | None = None) -> Tensor: '`multiply`, written to its first argument.'
    def multi_dot(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The product of a chain of matrices in the cheapest order; the first and the last may be vectors.'
    def multigammaln(self, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The logarithm of the multivariate gamma function of dimension `p`.'
    def multigammaln_(self, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: '`multigammaln`, written to `x`. As in Paddle, `x` may be a leaf that needs a gradient.'
    def multinomial(self, num_samples: Any = 1, replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Positions drawn in proportion to the weights in a vector, or in each row of a matrix.'
    def multiplex(self, index: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is row `i` of `inputs[index[i]]`.'
    def multiply(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.multiply(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 100])).tolist()\n    [[10, 200], [30, 400]]'
    def multiply_(self, y: Any, name: str | None = None) -> Tensor: '`multiply`, written to its first argument.'
    def mv(self, vec: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A matrix times a vector.'
    @property
    def name(self) -> str: ...
    @name.setter
    def name(self, value: Any) -> None: ...
    def nan_to_num(self, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: "Replace NaN and the infinities; by default the latter become the dtype's extreme finite values."
    def nan_to_num_(self, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`nan_to_num`, written to its first argument.'
    def nanmean(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The mean of the elements that are not NaN.'
    def nanmedian(self, axis: Any = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: '`median` of the elements that are not NaN. Several axes may be given.'
    def nanquantile(self, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: '`quantile` of the elements that are not NaN.'
    def nansum(self, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: '`sum` with NaN counted as 0.'
    def narrow(self, dim: builtins.int, start: Any, length: builtins.int, *, out: Any = None) -> Tensor: 'A view of `length` slices along `dim`, from `start`.'
    @property
    def ndim(self) -> builtins.int: ...
    def ndimension(self) -> builtins.int: ...
    def ne(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.not_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, True]'
    def neg(self, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
    def neg_(self, name: str | None = None) -> Tensor: '`neg`, written to its first argument.'
    def negative(self, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
    @overload
    def new_empty(self, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: "A tensor to be filled later (zeros, in fact) in this tensor's dtype."
    @overload
    def new_empty(self, *sizes: builtins.int | Tensor, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: ...
    def new_full(self, size: Any, fill_value: Any, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: "A tensor of `fill_value`, by default in this tensor's dtype and place."
    @overload
    def new_ones(self, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: "Ones in this tensor's dtype."
    @overload
    def new_ones(self, *sizes: builtins.int | Tensor, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: ...
    @overload
    def new_zeros(self, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: "Zeros in this tensor's dtype."
    @overload
    def new_zeros(self, *sizes: builtins.int | Tensor, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: ...
    def nextafter(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The float next to `x` in the direction of `y`.'
    def nnz(self) -> Any: ...
    def nonzero(self, as_tuple: builtins.bool = False, *, out: Any = None) -> Tensor: 'The indices of the non-zero elements: one row each, or with `as_tuple` one 1-D tensor per axis.\n\nArgs:\n    x: A tensor with at least one axis; the result is int64 `[count, x.ndim]`. Its values must be computed\n        first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.nonzero(paddle.to_tensor([[0, 5], [7, 0]])).tolist()\n    [[0, 1], [1, 0]]'
    def norm(self, p: Any = None, axis: Any = None, keepdim: builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None, *, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.\n\nArgs:\n    p: A number, `inf`, "fro" or "nuc". Over two axes 2 is the largest singular value; write "fro" for the root\n        of the sum of squares.\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n    dtype: What to cast `x` to first.\n\nExample:\n    >>> paddle.norm(paddle.to_tensor([3.0, 4.0])).item()\n    5.0'
    def normal_(self, mean: Any = 0.0, std: Any = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with normal values.'
    def not_equal(self, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.not_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, True]'
    def not_equal_(self, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`not_equal`, written to its first argument.'
    @property
    def num_shard(self) -> builtins.int: 'Into how many parts a dist tensor is split.'
    def numel(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of elements, as a 0-D int64 tensor.\n\nArgs:\n    x: A tensor. `x.size` is the same number as a Python int.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.numel(paddle.ones([2, 3])).item()\n    6'
    def numpy(self, *args: Any, **kwargs: Any) -> NDArray[Any]: 'A copy as a NumPy array. As in Paddle, bfloat16 gives its bits in uint16, and arguments mean nothing.'
    @property
    def offset(self) -> builtins.int: 'How many bytes into its storage the first element lies.'
    def ormqr(self, tau: Tensor, y: Tensor, left: builtins.bool = True, transpose: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`Q @ y`, or `y @ Q`, for the square product `Q` of Householder reflections, or its adjoint.'
    def outer(self, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.\n\nArgs:\n    x, y: Flattened first, so the result is `[x.size, y.size]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.outer(paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])).tolist()\n    [[10, 20], [20, 40]]'
    def pca_lowrank(self, q: builtins.int | None = None, center: builtins.bool = True, niter: builtins.int = 2, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`svd_lowrank` of the rows of `x`, less their mean if `center`.'
    @overload
    def permute(self, dims: Any, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `dims[i]` of `input`.'
    @overload
    def permute(self, *sizes: builtins.int | Tensor, out: Any = None) -> Tensor: ...
    persistable: Any
    def pin_memory(self, blocking: builtins.bool = True) -> Tensor: ...
    def pinv(self, rcond: builtins.float = 1e-15, hermitian: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The pseudo-inverse; singular values up to `rcond` times the largest count as zero.'
    @property
    def place(self) -> Place: ...
    @property
    def placements(self) -> Any: ...
    def polar(self, angle: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`abs * exp(1j * angle)`.'
    def polygamma(self, n: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
    def polygamma_(self, n: builtins.int, name: str | None = None) -> Tensor: '`polygamma`, written to its first argument.'
    def pow(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x ** y`. Integers to a negative integer power are truncated, as in integer division.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.pow(paddle.to_tensor([2, 3]), 2).tolist()\n    [4, 9]'
    def pow_(self, y: Any, name: str | None = None) -> Tensor: '`pow`, written to its first argument.'
    @property
    def process_mesh(self) -> Any: ...
    def prod(self, axis: Any = None, keepdim: builtins.bool = False, dtype: Any = None, out: Tensor | None = None, name: str | None = None, *, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The product, after converting to `dtype`.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.prod(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [2, 12]'
    def put_along_axis(self, indices: Tensor, values: Any, axis: builtins.int = ..., reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'Write `values` where `take_along_axis` would read, or combine them there.\n\n`reduce` is "assign", "add", "mul", "mean", "amax" or "amin"; `include_self` counts the old value in.\nAs in Paddle, `indices` is not broadcast if it is longer than `arr` along `axis`.\n\nArgs:\n    arr: Left as it is; `put_along_axis_` writes in place.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    broadcast: Whether `indices` is stretched over the other axes of `arr`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.put_along_axis(x, paddle.to_tensor([[1], [0]]), 0, axis=1).tolist()\n    [[1, 0], [0, 4]]'
    def put_along_axis_(self, indices: Tensor, values: Any, axis: builtins.int = ..., reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True, *, dim: builtins.int = ...) -> Tensor: '`put_along_axis`, written to its first argument.'
    def qr(self, mode: str = 'reduced', name: str | None = None, *, out: Any = None) -> Tensor: 'Orthonormal `Q` and upper triangular `R`; `mode` is "reduced", "complete", or "r" for `R` alone.'
    def quantile(self, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The values below which the fractions `q` of the elements lie. Two or more fractions add a first axis.\n\nArgs:\n    q: A number in `[0, 1]`, or a list of them.\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    interpolation: Between two elements: "linear", "lower", "higher", "midpoint" or "nearest".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.quantile(paddle.to_tensor([1.0, 2.0, 3.0, 4.0]), 0.5).item()\n    2.5'
    def rad2deg(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Radians as degrees.'
    def random_(self, from_: builtins.int = 0, to: builtins.int | None = None, *, generator: Any = None, out: Any = None) -> Tensor: 'Fill `x` with integers in `[from_, to)`; by default up to the largest that its dtype holds exactly.'
    def rank(self, *, out: Any = None) -> Tensor: 'The number of axes as a 0-D int32 tensor.'
    def ravel(self, *, out: Any = None) -> Tensor: 'All the elements along one axis.'
    def real(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The real part.'
    def reciprocal(self, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / x`.'
    def reciprocal_(self, name: str | None = None) -> Tensor: '`reciprocal`, written to its first argument.'
    def reconstruct_from_(self, other: Tensor) -> None: 'Become another handle on `other`: its memory, history and gradient.'
    def reduce_as(self, target: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sum `x` down to the shape of `target`, undoing a broadcast.'
    def register_hook(self, hook: Callable[..., Any]) -> HookHandle: "Call `hook` with this tensor's gradient during backward; a tensor that it returns replaces it."
    def remainder(self, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
    def remainder_(self, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
    def renorm(self, p: builtins.float, axis: builtins.int = ..., max_norm: builtins.float | Tensor = ..., *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'Scale each slice along `axis` whose `p`-norm exceeds `max_norm` down to that norm.'
    def renorm_(self, p: builtins.float, axis: builtins.int = ..., max_norm: builtins.float | Tensor = ..., *, dim: builtins.int = ...) -> Tensor: '`renorm`, written to its first argument.'
    @overload
    def repeat(self, repeats: Any, *, out: Any = None) -> Tensor: 'The same as `tile`.'
    @overload
    def repeat(self, *sizes: builtins.int | Tensor, out: Any = None) -> Tensor: ...
    def repeat_interleave(self, repeats: Any, axis: builtins.int | None = None, name: str | None = None, *, output_size: builtins.int | None = None, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'Each slice along `axis`, or each element, repeated in its place; `repeats` is one count or one for each.\n\nArgs:\n    x: Flattened first if there is no `axis`.\n    output_size: The expected size along `axis`; it is only checked.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.repeat_interleave(paddle.to_tensor([1, 2]), 2).tolist()\n    [1, 1, 2, 2]'
    @property
    def requires_grad(self) -> Any: ...
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: builtins.bool = True) -> Tensor: ...
    @overload
    def reshape(self, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: "`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if the strides allow.\n\nArgs:\n    shape: A list of ints or a 1-D tensor, with at most one -1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.reshape(paddle.ones([2, 3, 4]), [0, -1]).shape\n    paddle.Size([2, 12])"
    @overload
    def reshape(self, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
    @overload
    def reshape_(self, shape: Any = ..., name: str | None = None, *, size: Any = ...) -> Tensor: '`reshape`, written to its first argument.'
    @overload
    def reshape_(self, *sizes: builtins.int | Tensor, name: str | None = None, size: Any = ...) -> Tensor: ...
    def resize_(self, shape: Any = ..., fill_zero: builtins.bool = False, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'Give `x` a shape of any size: its elements are cut short or followed by zeros.'
    def retain_grads(self) -> None: 'Keep `.grad` although this tensor is not a leaf.'
    def reverse(self, axis: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor = ..., dims: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Reverse the order along the given axes.\n\nArgs:\n    axis: An int or a list of axes of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.flip(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [[2, 1], [4, 3]]'
    def roll(self, shifts: Any, axis: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ..., dims: Any = ...) -> Tensor: 'Shift along each axis, wrapping around; without `axis`, shift the flattened elements.\n\nArgs:\n    shifts: An int, or one for each axis. Positive ones move elements toward the end.\n    axis: An int or a list of axes of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.roll(paddle.arange(4), 1).tolist()\n    [3, 0, 1, 2]'
    def rot90(self, k: builtins.int = 1, axes: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Turn `k` quarter turns from the first of `axes` towards the second.'
    def round(self, decimals: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Round to `decimals` places, halves to even. Integers are left as they are.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.round(paddle.to_tensor([0.5, 1.5, 2.5])).tolist()\n    [0.0, 2.0, 2.0]'
    def round_(self, decimals: builtins.int = 0, name: str | None = None) -> Tensor: '`round`, written to its first argument.'
    def rows(self, *args: Any) -> Any: ...
    def rsqrt(self, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / sqrt(x)`.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.rsqrt(paddle.to_tensor([4.0, 16.0])).numpy().round(3)\n    array([0.5 , 0.25], dtype=float32)'
    def rsqrt_(self, name: str | None = None) -> Tensor: '`rsqrt`, written to its first argument.'
    def scale(self, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, both numbers are truncated first.\n\nArgs:\n    bias_after_scale: True for the first form.\n    act: The name of an activation, such as "relu".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.scale(paddle.to_tensor([1.0, 2.0]), scale=2.0, bias=1.0).tolist()\n    [3.0, 5.0]'
    def scale_(self, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None) -> Tensor: '`scale`, written to its first argument.'
    def scatter(self, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: "Replace the rows at `index` by `updates`; without `overwrite`, by the sum of all updates for that row.\n\n`scatter(x, dim, index, src, reduce)` is PyTorch's form: `put_along_axis` without broadcasting.\n\nArgs:\n    x: Left as it is; `scatter_` writes in place.\n    index: A 1-D integer tensor of rows.\n    updates: `[len(index), *x.shape[1:]]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x, updates = paddle.to_tensor([9, 9, 9]), paddle.to_tensor([1, 2])\n    >>> paddle.scatter(x, paddle.to_tensor([0, 0]), updates, overwrite=False).tolist()\n    [3, 9, 9]"
    def scatter_(self, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, written to its first argument.'
    def scatter_add(self, dim: builtins.int, index: Tensor, src: Tensor, *, out: Any = None) -> Tensor: '`put_along_axis` that adds, without broadcasting.'
    def scatter_add_(self, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor: '`scatter_add`, written to its first argument.'
    def scatter_nd(self, updates: Tensor, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: '`scatter_nd_add` into zeros of the given shape.'
    def scatter_nd_add(self, index: Tensor, updates: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `updates` at the coordinates along the last axis of `index`.'
    def scatter_reduce(self, dim: builtins.int, index: Tensor, src: Tensor, reduce: str, *, include_self: builtins.bool = True, out: Any = None) -> Tensor: '`put_along_axis` without broadcasting; `reduce` is "sum", "prod", "mean", "amax" or "amin".'
    def select_scatter(self, values: Tensor, axis: builtins.int = ..., index: builtins.int = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'A copy of `x` whose slice number `index` along `axis` is `values`.'
    def set_(self, source: Tensor | None = None, shape: Any = None, stride: Any = None, offset: builtins.int = 0, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'Make `x` a view of `source`, laid out as for `as_strided`; without `source`, an empty tensor.'
    def set_string_list(self, *args: Any) -> Any: ...
    def set_tensor(self, tensor: Tensor) -> None: 'Share the memory of `tensor`.'
    def set_value(self, value: Any) -> None: 'Replace the elements by those of an array or tensor of the same shape and dtype, unseen by autograd.'
    def set_vocab(self, *args: Any) -> Any: ...
    def sgn(self, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sign(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [-1.0, 0.0, 1.0]'
    @property
    def shape(self) -> Size: ...
    def shard_index(self, index_num: builtins.int, nshards: builtins.int, shard_id: builtins.int, ignore_value: builtins.int = -1, *, out: Any = None) -> Tensor: 'Positions within shard `shard_id` of `range(index_num)`, and `ignore_value` for those of other shards.'
    def short(self) -> Tensor: ...
    def sigmoid(self, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / (1 + exp(-x))`.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.nn.functional.sigmoid(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)\n    array([0.269, 0.5  , 0.881], dtype=float32)'
    def sigmoid_(self, name: str | None = None) -> Tensor: '`sigmoid`, written to its first argument.'
    def sign(self, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sign(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [-1.0, 0.0, 1.0]'
    def signbit(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have their sign bit set, as -0.0 has.'
    def sin(self, name: str | None = None, *, out: Any = None) -> Tensor: '`sin` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sin(paddle.to_tensor(0.5)).item(), 3)\n    0.479'
    def sin_(self, name: str | None = None) -> Tensor: '`sin`, written to its first argument.'
    def sinc(self, name: str | None = None, *, out: Any = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 at 0.'
    def sinc_(self, name: str | None = None) -> Tensor: '`sinc`, written to its first argument.'
    def sinh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`sinh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sinh(paddle.to_tensor(0.5)).item(), 3)\n    0.521'
    def sinh_(self, name: str | None = None) -> Tensor: '`sinh`, written to its first argument.'
    @property
    def size(self) -> ElementCount: ...
    def slice(self, axes: Any = ..., starts: Any = ..., ends: Any = ..., *, out: Any = None, dim: Any = ...) -> Tensor: 'A view of `start:end` along each of `axes`.\n\nArgs:\n    input: The tensor, whose memory the result shares.\n    starts, ends: One for each of `axes`. Negative ones count from the end, and those out of range are clamped.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.slice(paddle.arange(5), axes=[0], starts=[1], ends=[-1]).tolist()\n    [1, 2, 3]'
    def slice_scatter(self, value: Tensor, axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'A copy of `x` whose `strided_slice` is `value`, which broadcasts.'
    def slogdet(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The sign and the logarithm of the size of each determinant, stacked along a new first axis.'
    def softmax(self, dim: builtins.int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
    def solve(self, y: Tensor, left: builtins.bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `x @ z = y`, or `z @ x = y`. `y` holds vectors if its shape is `x.shape[:-1]` or 1-D.'
    def sort(self, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x` sorted along `axis`. The order is always stable.\n\nIt gives values only; `argsort` gives the indices.\n\nArgs:\n    descending: Largest first.\n    stable: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sort(paddle.to_tensor([3, 1, 2]), descending=True).tolist()\n    [3, 2, 1]'
    def sparse_dim(self) -> builtins.int: ...
    def split(self, num_or_sections: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of equal parts, or of parts with the given sizes, of which one may be -1.\n\nArgs:\n    num_or_sections: An int is the number of parts, not their size as in PyTorch, and must divide the axis.\n    axis: The axis of `x` to cut.\n    out: A tensor to write the result to.\n\nExample:\n    >>> [part.tolist() for part in paddle.split(paddle.arange(5), [2, -1])]\n    [[0, 1], [2, 3, 4]]'
    def split_with_sizes(self, split_sizes: Any, dim: builtins.int = 0, *, out: Any = None) -> tuple[Tensor, ...]: 'Views of parts with the given sizes.'
    def sqrt(self, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sqrt(paddle.to_tensor(0.5)).item(), 3)\n    0.707'
    def sqrt_(self, name: str | None = None) -> Tensor: '`sqrt`, written to its first argument.'
    def square(self, name: str | None = None, *, out: Any = None) -> Tensor: '`x * x`.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.square(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [1.0, 0.0, 4.0]'
    def square_(self, name: str | None = None) -> Tensor: '`square`, written to its first argument.'
    def squeeze(self, axis: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Drop those of the given axes, by default all, that have size 1.\n\nArgs:\n    axis: An int or a list; one whose size is not 1 is left alone. The result is a view of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.squeeze(paddle.ones([1, 3, 1]), axis=0).shape\n    paddle.Size([3, 1])'
    def squeeze_(self, axis: Any = None, name: str | None = None, *, dim: Any = ...) -> Tensor: '`squeeze`, written to its first argument.'
    def stack(self, axis: builtins.int = 0, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: "Join tensors of one shape and dtype along a new axis.\n\nArgs:\n    x: A list or tuple of tensors.\n    axis: The new axis's position in the result.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.stack([paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])], axis=1).tolist()\n    [[1, 3], [2, 4]]"
    def stanh(self, scale_a: builtins.float | Tensor = 0.67, scale_b: builtins.float | Tensor = 1.7159, name: str | None = None, *, out: Any = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
    def std(self, axis: Any = None, unbiased: builtins.bool = True, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The standard deviation.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    unbiased: Divide by `n - 1`, as by default, or by `n`, as NumPy does.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.std(paddle.to_tensor([1.0, 3.0]), unbiased=False).item()\n    1.0'
    def stft(self, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, pad_mode: str = 'reflect', normalized: builtins.bool = False, onesided: builtins.bool | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The Fourier transform of each windowed frame of `[batch?, samples]`, as `[batch?, bins, frames]`.\n\nThe hop defaults to `n_fft // 4` and the window to ones; a short window is centred in `n_fft`. `onesided`\ndefaults to True for real input.'
    @property
    def stop_gradient(self) -> builtins.bool: ...
    @stop_gradient.setter
    def stop_gradient(self, value: Any) -> None: ...
    def stride(self, dim: builtins.int | None = None) -> Any: 'How many elements apart neighbours lie along each axis, or along `dim`.'
    def strided_slice(self, axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'A view of `start:end:stride` along each of `axes`.'
    @property
    def strides(self, dim: builtins.int | None = None) -> Any: 'How many elements apart neighbours lie along each axis, or along `dim`.'
    def sub(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.subtract(paddle.to_tensor([5, 7]), paddle.to_tensor([1, 2]), alpha=2).tolist()\n    [3, 3]'
    def sub_(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`subtract`, written to its first argument.'
    def subtract(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.subtract(paddle.to_tensor([5, 7]), paddle.to_tensor([1, 2]), alpha=2).tolist()\n    [3, 3]'
    def subtract_(self, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`subtract`, written to its first argument.'
    def sum(self, axis: Any = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The sum, after converting to `dtype`. Booleans and int32 give int64.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sum(paddle.to_tensor([[1, 2], [3, 4]]), axis=0).tolist()\n    [4, 6]'
    def svd_lowrank(self, q: builtins.int | None = None, niter: builtins.int = 2, M: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`U`, `S` and `V` of a rank `q` approximation of `x - M`, by random projection and `niter` refinements.'
    def swapaxes(self, perm: Any = ..., name: Any = None, *, out: Any = None, dims: Any = ...) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.\n\nA short `perm` orders the leading axes, and leaves the others where they are.\n\nArgs:\n    perm: A list of axes. The result is a view that shares memory with `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.transpose(paddle.ones([2, 3, 4]), [2, 0, 1]).shape\n    paddle.Size([4, 2, 3])'
    def swapdims(self, perm: Any = ..., name: Any = None, *, out: Any = None, dims: Any = ...) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.\n\nA short `perm` orders the leading axes, and leaves the others where they are.\n\nArgs:\n    perm: A list of axes. The result is a view that shares memory with `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.transpose(paddle.ones([2, 3, 4]), [2, 0, 1]).shape\n    paddle.Size([4, 2, 3])'
    def t(self, name: str | None = None, *, out: Any = None) -> Tensor: 'The transpose of a matrix; a vector or a 0-D tensor stays as it is.'
    def t_(self, name: str | None = None) -> Tensor: '`t`, written to its first argument.'
    def take(self, index: Tensor, mode: str = 'raise', name: str | None = None, *, out: Any = None) -> Tensor: 'Elements of the flattened `x`. A position out of range will "raise", "wrap" around or "clip".'
    def take_along_axis(self, indices: Tensor, axis: builtins.int = ..., broadcast: builtins.bool = True, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.\n\nThe other axes broadcast; without `broadcast`, `indices` covers the leading corner of `arr`.\n\nArgs:\n    indices: Integers with as many axes as `arr`, such as `argsort` gives.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.take_along_axis(x, paddle.to_tensor([[1], [0]]), axis=1).tolist()\n    [[2], [3]]'
    def take_along_dim(self, indices: Tensor, axis: builtins.int = ..., broadcast: builtins.bool = True, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.\n\nThe other axes broadcast; without `broadcast`, `indices` covers the leading corner of `arr`.\n\nArgs:\n    indices: Integers with as many axes as `arr`, such as `argsort` gives.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.take_along_axis(x, paddle.to_tensor([[1], [0]]), axis=1).tolist()\n    [[2], [3]]'
    def tan(self, name: str | None = None, *, out: Any = None) -> Tensor: '`tan` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.tan(paddle.to_tensor(0.5)).item(), 3)\n    0.546'
    def tan_(self, name: str | None = None) -> Tensor: '`tan`, written to its first argument.'
    def tanh(self, name: str | None = None, *, out: Any = None) -> Tensor: '`tanh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.tanh(paddle.to_tensor(0.5)).item(), 3)\n    0.462'
    def tanh_(self, name: str | None = None) -> Tensor: '`tanh`, written to its first argument.'
    def tensor_split(self, num_or_indices: Any, axis: builtins.int = 0, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Copies of a number of parts, the first ones longer by one if need be, or views between indices.'
    def tensordot(self, y: Tensor, axes: Any = 2, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Sums of products over pairs of axes.\n\n`axes` is a count (the last of `x`, the first of `y`), one list for both, or a list for each; the shorter\nof two lists continues like the longer.'
    def tile(self, repeat_times: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dims: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Whole copies of `x` side by side; `repeat_times` lines up with the last axes.\n\nArgs:\n    repeat_times: The number of copies along each axis. More entries than axes add leading axes.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.tile(paddle.to_tensor([1, 2]), [2, 2]).tolist()\n    [[1, 2, 1, 2], [1, 2, 1, 2]]'
    def to(self, *args: Any, **kwargs: Any) -> Tensor: 'This tensor on a device, in a dtype, or both; another tensor stands for its device and dtype.'
    def to_dense(self) -> Tensor: ...
    def to_sparse_coo(self, sparse_dim: builtins.int) -> Tensor: 'A COO tensor that indexes the first `sparse_dim` axes, and stores each slice that is not all zeros.'
    def to_sparse_csr(self) -> Tensor: 'A CSR tensor of the non-zero elements of a matrix, or of a batch of them.'
    def tolist(self) -> Any: 'The elements as nested lists of Python numbers.'
    def top_p_sampling(self, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: builtins.int = -1, k: builtins.int = 0, mode: str = 'truncated', return_top: builtins.bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: 'For each row of probabilities, one draw among the likeliest that add up to `ps`: its probability and index.\n\nThose below `threshold` are left out. `return_top` adds the values and the indices of the `k` largest.'
    def topk(self, k: Any, axis: builtins.int | None = None, largest: builtins.bool = True, sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> TopKRetType: 'The `k` largest or smallest elements along `axis`, by default the last, and their indices; always sorted.\n\nArgs:\n    x: The result has its shape, with `k` along `axis`.\n    largest: False takes the smallest.\n    sorted: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> values, indices = paddle.topk(paddle.to_tensor([3, 9, 5]), 2)\n    >>> values.tolist(), indices.tolist()\n    ([9, 5], [1, 2])'
    def trace(self, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of a diagonal, in the dtype of `x`.'
    def transpose(self, perm: Any = ..., name: Any = None, *, out: Any = None, dims: Any = ...) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.\n\nA short `perm` orders the leading axes, and leaves the others where they are.\n\nArgs:\n    perm: A list of axes. The result is a view that shares memory with `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.transpose(paddle.ones([2, 3, 4]), [2, 0, 1]).shape\n    paddle.Size([4, 2, 3])'
    def transpose_(self, perm: Any = ..., name: Any = None, *, dims: Any = ...) -> Tensor: '`transpose`, written to its first argument.'
    def trapezoid(self, x: Tensor | None = None, dx: Tensor | builtins.float | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The integral of `y`, sampled at `x` or every `dx`, by the trapezoid rule.'
    def tril(self, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros above the given diagonal of its last two axes.\n\nArgs:\n    diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.tril(paddle.to_tensor([[1, 2], [3, 4]])).tolist()\n    [[1, 0], [3, 4]]'
    def tril_(self, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`tril`, written to its first argument.'
    def triu(self, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros below the given diagonal of its last two axes.\n\nArgs:\n    diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.triu(paddle.to_tensor([[1, 2], [3, 4]]), 1).tolist()\n    [[0, 2], [0, 0]]'
    def triu_(self, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`triu`, written to its first argument.'
    def true_divide(self, other: Any, *, out: Any = None) -> Tensor: '`input / other`.'
    def trunc(self, name: str | None = None, *, out: Any = None) -> Tensor: 'Round towards zero.'
    def trunc_(self, name: str | None = None) -> Tensor: '`trunc`, written to its first argument.'
    type: Any
    def type_as(self, other: Tensor) -> Tensor: ...
    def uint8(self) -> Tensor: ...
    def unbind(self, axis: builtins.int = 0, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Views of the slices along `axis`, without that axis.'
    def unflatten(self, axis: builtins.int = ..., shape: Any = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ..., size: Any = ...) -> Tensor: 'Spread `axis` over several of the given `shape`, in which -1 is inferred.'
    def unfold(self, axis: builtins.int = ..., size: builtins.int = ..., step: builtins.int = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'A view of the windows of `size` that start every `step` along `axis`; a new last axis runs over each.'
    def uniform_(self, min: Any = 0, max: Any = 1.0, seed: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with values uniform on `[min, max)`.'
    @overload
    def unique(self, return_index: Literal[False] = False, return_inverse: Literal[False] = False, return_counts: Literal[False] = False, axis: builtins.int | None = None, dtype: Any = 'int64', sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The distinct elements, or slices along `axis`, always sorted.\n\nOn request also where each first occurs, which of them each input is, and how often each occurs.\n\nArgs:\n    x: Flattened if there is no `axis`.\n    return_index, return_inverse, return_counts: Ask for those three, which follow the values in that order.\n    dtype: Theirs, "int64" or "int32".\n    sorted: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> values, counts = paddle.unique(paddle.to_tensor([3, 1, 3]), return_counts=True)\n    >>> values.tolist(), counts.tolist()\n    ([1, 3], [1, 2])'
    @overload
    def unique(self, return_index: builtins.bool = False, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, ...]: ...
    @overload
    def unique_consecutive(self, return_inverse: Literal[False] = False, return_counts: Literal[False] = False, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
    @overload
    def unique_consecutive(self, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, ...]: ...
    def unsqueeze(self, axis: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Insert an axis of size 1 at each given position, one after the other.\n\nThe result is a view: it shares memory with `x`.\n\nArgs:\n    axis: An int or a list. -1 adds a last axis.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.unsqueeze(paddle.ones([2, 3]), [0, -1]).shape\n    paddle.Size([1, 2, 3, 1])'
    def unsqueeze_(self, axis: Any = ..., name: str | None = None, *, dim: Any = ...) -> Tensor: '`unsqueeze`, written to its first argument.'
    def unstack(self, axis: builtins.int = 0, num: builtins.int | None = None, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Copies of the slices along `axis`, without that axis.'
    def value(self) -> Any: ...
    def values(self) -> Tensor: ...
    def vander(self, n: builtins.int | None = None, increasing: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The powers of a vector below `n`, as columns.'
    def var(self, axis: Any = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, name: str | None = None, *, correction: builtins.float = 1, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The sum of squared deviations over `count - correction`. `unbiased` sets the correction to 1 or 0.'
    @overload
    def view(self, shape_or_dtype: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A view of `x` with another shape, or of its bytes in another dtype. Unlike `reshape`, it never copies.'
    @overload
    def view(self, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
    def view_as(self, other: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`view` with the shape of `other`.'
    def view_as_complex(self, *, out: Any = None) -> Tensor: "`as_complex` under PyTorch's name."
    def view_as_real(self, *, out: Any = None) -> Tensor: "`as_real` under PyTorch's name."
    def vsplit(self, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 0 of a tensor with at least two.'
    def where(self, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.\n\nBoth sides are computed, so a NaN in the side not chosen can still reach a gradient.\n\nArgs:\n    condition: A boolean tensor.\n    x, y: Tensors or numbers. All three broadcast.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2, 3])\n    >>> paddle.where(x > 1, x, 0).tolist()\n    [0, 2, 3]'
    def where_(self, x: Tensor | None = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`where`, written to `x`.'
    def zero_(self, *, out: Any = None) -> Tensor: 'Set every element to zero.'
    def __setattr__(self, name: str, value: Any) -> None: ...
XPUPinnedPlace: Any
XPUPlace: Any
def abs(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of each element. Its slope at 0 is 0.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.abs(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [1.0, 0.0, 2.0]'
def abs_(x: Tensor, name: str | None = None) -> Tensor: '`abs`, written to its first argument.'
def acos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acos` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.acos(paddle.to_tensor(0.5)).item(), 3)\n    1.047'
def acos_(x: Tensor, name: str | None = None) -> Tensor: '`acos`, written to its first argument.'
def acosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acosh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.acosh(paddle.to_tensor(2.0)).item(), 3)\n    1.317'
def acosh_(x: Tensor, name: str | None = None) -> Tensor: '`acosh`, written to its first argument.'
def adaptive_avg_pool1d(x: Tensor, output_size: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`adaptive_avg_pool2d` for `[batch, channels, length]`.'
def add(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x + alpha * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.add(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 20])).tolist()\n    [[11, 22], [13, 24]]'
def add_(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`add`, written to its first argument.'
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The elementwise sum of tensors of one shape.\n\nArgs:\n    inputs: A list of tensors, or one tensor.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.add_n([paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]).tolist()\n    [11, 22]'
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * x @ y` for matrices; `input` broadcasts.'
def addmm_(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`addmm`, written to its first argument.'
def all(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'Whether no element is zero.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.all(paddle.to_tensor([[1, 1], [1, 0]]), axis=1).tolist()\n    [True, False]'
def allclose(x: Tensor, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether `isclose` holds throughout, as a 0-D tensor.\n\nArgs:\n    x, y: Tensors of one dtype.\n    rtol, atol: Close means `abs(x - y) <= atol + rtol * abs(y)`.\n    equal_nan: Count two NaNs as close.\n    out: A tensor to write the result to.\n\nExample:\n    >>> bool(paddle.allclose(paddle.to_tensor([1.0]), paddle.to_tensor([1.001]), atol=0.01))\n    True'
def amax(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The largest element, or NaN if there is one. Ties share the gradient.'
def amin(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The smallest element, or NaN if there is one. Ties share the gradient.'
def angle(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The argument in radians. Its gradient at 0 is 0.'
def any(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'Whether some element is not zero.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.any(paddle.to_tensor([[0, 1], [0, 0]]), axis=1).tolist()\n    [True, False]'
def arange(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, name: str | None = None, out: Any = None) -> Tensor: '`start`, `start + step`, ... short of `end`; int64 unless one of the three is a float.\n\nArgs:\n    start, end: Numbers or one-element tensors. A single one is the end, counted from 0.\n    step: May be negative.\n    dtype: Overrides that choice.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.arange(1, 8, 3).tolist()\n    [1, 4, 7]'
def argmax(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The index of the first largest element, in the flattened tensor if there is no `axis`. NaN is skipped.\n\nArgs:\n    axis: One axis of `x`.\n    keepdim: Keep each reduced axis, with size 1.\n    dtype: "int64" or "int32".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.argmax(paddle.to_tensor([[1, 9], [7, 3]]), axis=1).tolist()\n    [1, 0]'
def argmin(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The index of the first smallest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
def argsort(x: Tensor, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The indices that sort `x` along `axis`. The order is always stable.\n\nArgs:\n    descending: Largest first.\n    stable: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.argsort(paddle.to_tensor([30, 10, 20])).tolist()\n    [1, 2, 0]'
def argwhere(input: Tensor, *, out: Any = None) -> Tensor: '`nonzero`, with one row per element.'
def as_complex(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the pairs along the last axis as complex numbers.'
def as_real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of complex numbers as pairs along a new last axis.'
def as_strided(x: Tensor, shape: Any = ..., stride: Any = ..., offset: builtins.int = 0, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A view of the storage behind `x`. As in Paddle, `stride` counts elements but `offset` counts bytes.'
def as_tensor(data: Any, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, *, out: Any = None) -> Tensor: "`to_tensor` with PyTorch's argument names. As in Paddle, it always copies."
def asarray(obj: Any, *, dtype: Any = None, device: Any = None, copy: builtins.bool | None = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: '`as_tensor`; with `copy=False`, the tensor `obj` itself, which must then need no conversion.'
def asin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asin` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.asin(paddle.to_tensor(0.5)).item(), 3)\n    0.524'
def asin_(x: Tensor, name: str | None = None) -> Tensor: '`asin`, written to its first argument.'
def asinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asinh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.asinh(paddle.to_tensor(0.5)).item(), 3)\n    0.481'
def asinh_(x: Tensor, name: str | None = None) -> Tensor: '`asinh`, written to its first argument.'
def assign(x: Any, output: Tensor | None = None, *, out: Any = None) -> Tensor: 'A copy of `x`, written to `output` if given.\n\nArgs:\n    x: A tensor, a NumPy array, a list or a number. Gradients flow back to a tensor.\n    out: A tensor to write the result to.\n\nExample:\n    >>> target = paddle.zeros([2])\n    >>> _ = paddle.assign(paddle.ones([2]), target)\n    >>> target.tolist()\n    [1.0, 1.0]'
def async_save(obj: Any, path: Any, protocol: builtins.int = 4, sync_other_task: builtins.bool = False, **configs: Any) -> None: '`save` a snapshot of a dict or a tensor in the background, after the earlier ones. Exit waits for it.\n\nA failed write is raised by the next `async_save` or `clear_async_save_task_queue`, or else fails the program\nas it exits.'
def atan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atan` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.atan(paddle.to_tensor(0.5)).item(), 3)\n    0.464'
def atan2(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa `y`; float64 for integers.'
def atan_(x: Tensor, name: str | None = None) -> Tensor: '`atan`, written to its first argument.'
def atanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atanh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.atanh(paddle.to_tensor(0.5)).item(), 3)\n    0.549'
def atanh_(x: Tensor, name: str | None = None) -> Tensor: '`atanh`, written to its first argument.'
def atleast_1d(*inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a 0-D one made `[1]`; a list if there are several.'
def atleast_2d(*inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a vector made `[1, n]`; a list if there are several.'
def atleast_3d(*inputs: Any, name: str | None = None, out: Any = None) -> Tensor: 'Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several.'
def autocast(device_type: str | None, dtype: Any = 'float16', enabled: builtins.bool = True, cache_enabled: builtins.bool = True) -> Any: "PyTorch's spelling of `auto_cast` at O1. It does nothing for a type of device that is not in use."
def baddbmm(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * bmm(x, y)`; `input` broadcasts.'
def baddbmm_(input: Tensor, x: Tensor, y: Tensor, beta: builtins.float | Tensor = 1.0, alpha: builtins.float | Tensor = 1.0, name: str | None = None) -> Tensor: '`baddbmm`, written to its first argument.'
def bartlett_window(window_length: builtins.int, periodic: builtins.bool = True, **options: Any) -> Tensor: 'A triangle with zeros at its ends. `options` are `dtype`, `device` and `requires_grad`.'
def batch(reader: Callable[..., Any], batch_size: builtins.int, drop_last: builtins.bool = False) -> Callable[..., Any]: 'A reader of lists of `batch_size` samples.'
def bernoulli(x: Tensor, p: builtins.float | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '1 with the probability given by each element of `x`, or by `p`, else 0.\n\nArgs:\n    x: Probabilities between 0 and 1. The result has its shape and dtype.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.bernoulli(paddle.to_tensor([0.0, 1.0])).tolist()\n    [0.0, 1.0]'
def bernoulli_(x: Tensor, p: Any = 0.5, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with 1 with probability `p`, else 0. A `p` beyond [0, 1] counts as the nearer end.'
bfloat16: dtype
def bincount(x: Tensor, weights: Tensor | None = None, minlength: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'How often each of 0, 1, 2, ... occurs in the 1-D tensor `x`, or the sum of its `weights`.'
def binomial(count: Tensor, prob: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of successes in `count` trials of probability `prob`, as int64.'
def bitwise_and(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x & y`.'
def bitwise_and_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`bitwise_and`, written to its first argument.'
def bitwise_left_shift(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x << y`; 0 for a shift that is negative or too wide. Arithmetic and logical left shifts are the same.'
def bitwise_left_shift_(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_left_shift`, written to its first argument.'
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
def bitwise_not_(x: Tensor, name: str | None = None) -> Tensor: '`bitwise_not`, written to its first argument.'
def bitwise_or(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x | y`.'
def bitwise_or_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`bitwise_or`, written to its first argument.'
def bitwise_right_shift(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x >> y`, filling with the sign bit if `is_arithmetic` and else with zeros.'
def bitwise_right_shift_(x: Tensor, y: Any, is_arithmetic: builtins.bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`bitwise_right_shift`, written to its first argument.'
def bitwise_xor(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x ^ y`.'
def bitwise_xor_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`bitwise_xor`, written to its first argument.'
def blackman_window(window_length: builtins.int, periodic: builtins.bool = True, **options: Any) -> Tensor: '`0.42 - 0.5 cos(t) + 0.08 cos(2t)` over one period, with the options of `bartlett_window`.'
def block_diag(inputs: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The matrices along the diagonal of a larger one; a vector counts as a row.'
def bmm(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The products of two batches of matrices, without broadcasting.\n\nArgs:\n    x, y: `[batch, m, k]` and `[batch, k, n]`, which give `[batch, m, n]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.bmm(paddle.ones([5, 2, 3]), paddle.ones([5, 3, 4])).shape\n    paddle.Size([5, 2, 4])'
bool: dtype
def broadcast_shape(x_shape: Any, y_shape: Any) -> list[builtins.int]: 'The shape that both shapes broadcast to.'
def broadcast_shapes(*shapes: Any) -> list[builtins.int]: 'The shape that all of `shapes` broadcast to.'
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
def broadcast_to(x: Tensor, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A copy of `x` broadcast to `shape`, as `expand` makes.\n\nArgs:\n    shape: Lines up with the last axes, and -1 keeps a size. Only axes of size 1 can grow.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.broadcast_to(paddle.to_tensor([1, 2]), [2, 2]).tolist()\n    [[1, 2], [1, 2]]'
def bucketize(x: Tensor, sorted_sequence: Tensor, out_int32: builtins.bool = False, right: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`searchsorted` of `x` in 1-D boundaries.'
def cartesian_prod(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each way to pick one element from each vector.'
def cast(x: Tensor, dtype: Any, *, out: Any = None) -> Tensor: 'A copy of `x` in another dtype. Floats are truncated to integers.\n\nArgs:\n    dtype: A dtype or its name.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.cast(paddle.to_tensor([1.7, -1.7]), "int32").tolist()\n    [1, -1]'
def cast_(x: Tensor, dtype: Any) -> Tensor: '`cast`, written to its first argument.'
def cauchy_(x: Tensor, loc: Any = 0, scale: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with Cauchy values.'
def cdist(x: Tensor, y: Tensor, p: builtins.float = 2.0, compute_mode: str = 'use_mm_for_euclid_dist_if_necessary', name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance from each row of `x` to each row of `y`.\n\nFor `p=2`, a matrix product is faster but loses digits between near rows; by default it is used above 25 rows.'
cdouble: dtype
def ceil(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round up. The dtype stays as it is.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.ceil(paddle.to_tensor([-1.5, 1.5])).tolist()\n    [-1.0, 2.0]'
def ceil_(x: Tensor, name: str | None = None) -> Tensor: '`ceil`, written to its first argument.'
cfloat: dtype
def check_shape(shape: Any, op_name: str, expected_shape_type: Any = ..., expected_element_type: Any = ..., expected_tensor_dtype: Any = ...) -> None: 'In static mode, raise a TypeError unless `shape` is made of these types.'
from paddle.linalg import cholesky as cholesky
def chunk(x: Tensor, chunks: builtins.int, axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> list[Tensor]: "Copies of `chunks` equal parts.\n\nArgs:\n    chunks: Must divide the axis's size, unlike in PyTorch.\n    axis: The axis of `x` to cut.\n    out: A tensor to write the result to.\n\nExample:\n    >>> [part.tolist() for part in paddle.chunk(paddle.arange(4), 2)]\n    [[0, 1], [2, 3]]"
def clear_async_save_task_queue() -> None: 'Wait for every `async_save`, and raise the error of one that failed.'
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1.\n\nArgs:\n    min, max: Numbers or one-element tensors. Leave one out to limit one side only.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.clip(paddle.to_tensor([-1.0, 0.0, 2.0]), 0, 1).tolist()\n    [0.0, 0.0, 1.0]"
def clip_(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor: '`clip`, written to its first argument.'
def clone(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy that keeps the gradient flowing.'
def column_stack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, with vectors as columns.'
def combinations(x: Tensor, r: builtins.int = 2, with_replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each choice of `r` elements of a vector, in order.'
def complex(real: Tensor, imag: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`real + 1j * imag`.'
complex128: dtype
complex64: dtype
def concat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Join tensors of one dtype along an existing axis.\n\nArgs:\n    x: A list or tuple of tensors whose other axes agree.\n    axis: The axis that grows.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.concat([paddle.to_tensor([1, 2]), paddle.to_tensor([3])]).tolist()\n    [1, 2, 3]'
def conj(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex conjugate.'
def conv1d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCL', name: str | None = None, *, out: Any = None) -> Tensor: 'Cross-correlate `x` with `weight` along one axis, and add `bias`.\n\nArgs:\n    x: `[N, C, L]`.\n    weight: `[out, C / groups, width]`.\n    bias: `[out]`, or None.\n    stride: The step between windows.\n    padding: An int, one or two for each spatial axis, "SAME" or "VALID".\n    dilation: The distance between the kernel\'s taps.\n    groups: Splits the channels into this many separate convolutions.\n    data_format: "NCL", or "NLC" for channels last.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x, weight = paddle.to_tensor([[[1.0, 2.0, 4.0]]]), paddle.to_tensor([[[-1.0, 1.0]]])\n    >>> paddle.nn.functional.conv1d(x, weight).tolist()\n    [[[1.0, 2.0]]]'
def conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Cross-correlate `x` with `weight`, which is `[out, in / groups, height, width]`, and add `bias`.\n\n`padding` is an int, one int per spatial axis, (before, after) for each in a flat list, a pair for every axis\nof `x`, "VALID" or "SAME". As in Paddle, "SAME" also sets `dilation` to 1.\n\nArgs:\n    x: `[N, C, H, W]`.\n    bias: `[out]`, or None.\n    stride: The step between windows.\n    dilation: The distance between the kernel\'s taps.\n    groups: Splits the channels into this many separate convolutions.\n    data_format: "NCHW", or "NHWC" for channels last.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.nn.functional.conv2d(paddle.ones([1, 1, 3, 3]), paddle.ones([1, 1, 2, 2])).tolist()\n    [[[[4.0, 4.0], [4.0, 4.0]]]]'
def conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: builtins.int = 1, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d` over three spatial axes.'
def copysign(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
def copysign_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`copysign`, written to its first argument.'
from paddle.base import core as core
def cos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cos` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.cos(paddle.to_tensor(0.5)).item(), 3)\n    0.878'
def cos_(x: Tensor, name: str | None = None) -> Tensor: '`cos`, written to its first argument.'
def cosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cosh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.cosh(paddle.to_tensor(0.5)).item(), 3)\n    1.128'
def cosh_(x: Tensor, name: str | None = None) -> Tensor: '`cosh`, written to its first argument.'
def count_nonzero(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'How many elements are not zero.'
def create_parameter(shape: Sequence[builtins.int], dtype: Any, name: str | None = None, attr: Any = None, is_bias: builtins.bool = False, default_initializer: Any = None) -> Parameter: 'A parameter outside any layer: Xavier-uniform by default, or zeros if it is a bias.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: Required, such as "float32".\n    attr: A `ParamAttr`. Its initializer wins over `default_initializer`.\n    is_bias: Makes zeros the default.\n    default_initializer: One of `nn.initializer`.\n\nExample:\n    >>> paddle.create_parameter([2], "float32", is_bias=True).tolist()\n    [0.0, 0.0]'
def crop(x: Tensor, shape: Any = None, offsets: Any = None, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A copy of the block of `shape` whose corner is at `offsets`; a size of -1 reaches to the end.'
def cross(x: Tensor, y: Tensor, axis: builtins.int | None = 9, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The cross product along `axis`; by default (9, as in Paddle) along the first axis of size 3.'
def cummax(x: Tensor, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, Tensor]: 'The running maximum and the index where it was last seen. NaN beats every number.'
def cummin(x: Tensor, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, Tensor]: 'The running minimum and the index where it was last seen. NaN beats every number.'
def cumprod(x: Tensor, dim: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running product, of the flattened tensor if there is no `dim`.'
def cumprod_(x: Tensor, dim: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumprod`, written to `x`, which is flattened if there is no `dim`.'
def cumsum(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ...) -> Tensor: 'The running sum, of the flattened tensor if there is no `axis`. Integers give int64 by default.\n\nArgs:\n    dtype: What to convert `x` to first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.cumsum(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [[1, 3], [3, 7]]'
def cumsum_(x: Tensor, axis: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: '`cumsum`, written to `x`, which keeps its dtype by default and is flattened if there is no `axis`.'
def cumulative_trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | builtins.float | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: '`trapezoid` up to each sample after the first.'
def deg2rad(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Degrees as radians.'
device: CallableModule
from paddle.device import device_guard as device_guard
def diag(x: Tensor, offset: builtins.int = 0, padding_value: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A diagonal of a matrix, or the matrix with a vector on that diagonal and `padding_value` elsewhere.\n\nArgs:\n    x: A matrix or a vector.\n    offset: 0 is the main diagonal, and positive ones lie above it.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.diag(paddle.to_tensor([1, 2])).tolist()\n    [[1, 0], [0, 2]]'
def diag_embed(input: Tensor, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1, *, out: Any = None) -> Tensor: 'Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal.'
def diagflat(x: Tensor, offset: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix with all the elements of `x` on a diagonal.'
def diagonal(x: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of a diagonal over two axes; it becomes the last axis.'
def diagonal_scatter(x: Tensor, y: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `diagonal` is `y`.'
def diff(x: Tensor, n: builtins.int = 1, axis: builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The `n`-th forward difference along `axis`, after joining `prepend` and `append` to the ends.'
def digamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The derivative of `lgamma`.'
def digamma_(x: Tensor, name: str | None = None) -> Tensor: '`digamma`, written to its first argument.'
def disable_compat() -> None: 'Undo `enable_torch_proxy`.'
def disable_signal_handler() -> None: 'Nothing to do: unlike Paddle, this package leaves no signal handler installed.'
def disable_static(place: Any = None) -> None: 'Return to computing ops at once; on `place`, if one is given.\n\nThat is the mode in which a process starts, so it is needed only after `enable_static`.\n\nExample:\n    >>> paddle.disable_static()\n    >>> paddle.in_dynamic_mode()\n    True'
def dist(x: Tensor, y: Tensor, p: builtins.float = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm of all of `x - y`.'
def divide(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.divide(paddle.to_tensor([7, -7]), paddle.to_tensor(2)).tolist()\n    [3.5, -3.5]'
def divide_(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor: '`divide`, written to its first argument.'
def dot(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inner product of two vectors, or of each pair of rows. Nothing is conjugated.'
double: dtype
def dsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 2.'
def dstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 2, after `atleast_3d`.'
class dtype:
    "The type of a Tensor's elements. There is one instance per type, such as `paddle.float32`.\n\nThe usual ones are `bool`, `uint8`, `int8`, `int16`, `int32`, `int64`, `float16`, `bfloat16`, `float32`,\n`float64`, `complex64` and `complex128`. Arguments take their names too. Python ints become int64, and floats\nthe default dtype, float32.\n\nArgs:\n    numpy_type, value: NumPy's equal and Paddle's number for it. Programs make no new instances.\n\nExample:\n    >>> paddle.to_tensor([1, 2]).dtype == paddle.int64\n    True"
    name: Any
    value: Any
    BFLOAT16: Any
    BOOL: Any
    COMPLEX128: Any
    COMPLEX64: Any
    FLOAT16: Any
    FLOAT32: Any
    FLOAT64: Any
    FLOAT8_E4M3FN: Any
    FLOAT8_E5M2: Any
    INT16: Any
    INT32: Any
    INT64: Any
    INT8: Any
    UINT16: Any
    UINT32: Any
    UINT64: Any
    UINT8: Any
    def __init__(self, numpy_type: Any, value: builtins.int) -> None: ...
    def __int__(self) -> builtins.int: ...
e: builtins.float
from paddle.linalg import eigvalsh as eigvalsh
def einsum(equation: str, *operands: Tensor, out: Any = None) -> Tensor: 'Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.\n\nArgs:\n    equation: Labels for each operand\'s axes; `...` stands for broadcast ones. Without `->`, the result has the\n        labels that occur once, in alphabetical order.\n    operands: One tensor for each term.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.einsum("ij->j", paddle.to_tensor([[1, 2], [3, 4]])).tolist()\n    [4, 6]'
@overload
def empty(shape: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'A tensor to be filled later (zeros, in fact) of the given shape.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.empty([2]).tolist()\n    [0.0, 0.0]'
@overload
def empty(*sizes: builtins.int | Tensor, dtype: Any = None, name: str | None = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: ...
def empty_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'A tensor to be filled later (zeros, in fact) shaped like `x`.\n\nArgs:\n    dtype, device: By default those of `x`.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.empty_like(paddle.to_tensor([5, 6])).tolist()\n    [0, 0]'
def enable_compat(*, scope: str | Iterable[str] | None = None, blocked_modules: str | Iterable[str] | None = None, backend: str = 'torch', silent: builtins.bool = False) -> None: 'Redirect the `import torch` statements of the packages in `scope`, by default of all.'
class enable_grad:
    'Record gradients again inside `no_grad`.'
    _mode: Any
    @overload
    def __call__(self, function: F, /) -> F: ...
    @overload
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: Any) -> None: ...
    def __init__(self) -> None: ...
def enable_static() -> None: 'From now on, ops in this thread add to `static.default_main_program()` and compute nothing.\n\nA `static.Executor` runs the program, and `disable_static` switches back.\n\nExample:\n    >>> paddle.enable_static()\n    >>> paddle.in_dynamic_mode()\n    False\n    >>> paddle.disable_static()'
def equal(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, False]'
def equal_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`equal`, written to its first argument.'
def equal_all(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
def erf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The error function.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.erf(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)\n    array([-0.843,  0.   ,  0.995], dtype=float32)'
def erf_(x: Tensor, name: str | None = None) -> Tensor: '`erf`, written to its first argument.'
def erfinv(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `erf`: infinite at -1 and 1, and NaN beyond.'
def erfinv_(x: Tensor, name: str | None = None) -> Tensor: '`erfinv`, written to its first argument.'
def exp(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.exp(paddle.to_tensor(0.5)).item(), 3)\n    1.649'
def exp_(x: Tensor, name: str | None = None) -> Tensor: '`exp`, written to its first argument.'
@overload
def expand(x: Tensor, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: "A copy of `x` broadcast to `shape`, in which -1 keeps an axis's size.\n\nArgs:\n    shape: Lines up with the last axes. Only axes of size 1 can grow, and new ones go in front.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.expand(paddle.to_tensor([1, 2]), [2, -1]).tolist()\n    [[1, 2], [1, 2]]"
@overload
def expand(x: Tensor, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
def expand_as(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.\n\nArgs:\n    y: Only its shape is used. Only axes of `x` of size 1 can grow.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.expand_as(paddle.to_tensor([1, 2]), paddle.ones([2, 2])).tolist()\n    [[1, 2], [1, 2]]'
def explain(file: Any = None, reset: builtins.bool = False) -> None: 'Print which lines made pending ops run, what changed to cause each new graph, and where the time went.\n\nIt covers the time since the import, or since the last call with `reset`. The time outside flushes is broken\ndown only under `PADDLE_JAX_EXPLAIN=1`; for a part of a program, use `explaining`.'
def explaining(file: Any = None) -> _GeneratorContextManager[None]: 'Account for all the time of a `with` block, by activity and by line, and name the change that helps most.\n\nThe report is printed as the block ends, also by an error or Ctrl-C. In a notebook it is a picture.'
def expm1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.expm1(paddle.to_tensor(0.5)).item(), 3)\n    0.649'
def expm1_(x: Tensor, name: str | None = None) -> Tensor: '`expm1`, written to its first argument.'
def eye(num_rows: Any, num_columns: Any = None, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Ones on the diagonal and zeros elsewhere.\n\nArgs:\n    num_rows, num_columns: The shape; square if only the first is given.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.eye(2, 3, dtype="int32").tolist()\n    [[1, 0, 0], [0, 1, 0]]'
def fill_diagonal_tensor_(x: Tensor, y: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1, name: str | None = None) -> Tensor: '`fill_diagonal_tensor`, written to its first argument.'
def finfo(dtype: Any = ..., *, type: Any = ...) -> FloatInfo: 'The limits of a floating-point dtype, or of the parts of a complex one. `type` is an alias of `dtype`.\n\nArgs:\n    dtype: A dtype or its name. The result has `min`, `max`, `eps`, `tiny`, `resolution` and `bits`.\n\nExample:\n    >>> paddle.finfo(paddle.float16).max\n    65504.0'
def flatten(x: Tensor, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None, *, out: Any = None, start_dim: builtins.int = ..., end_dim: builtins.int = ...) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.\n\nArgs:\n    x: By default all its axes merge, the batch too, unlike in `nn.Flatten`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.flatten(paddle.ones([2, 3, 4]), 1).shape\n    paddle.Size([2, 12])'
def flatten_(x: Tensor, start_axis: builtins.int = 0, stop_axis: builtins.int = -1, name: str | None = None, *, start_dim: builtins.int = ..., end_dim: builtins.int = ...) -> Tensor: '`flatten`, written to its first argument.'
def flip(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor = ..., dims: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Reverse the order along the given axes.\n\nArgs:\n    axis: An int or a list of axes of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.flip(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [[2, 1], [4, 3]]'
float: dtype
float16: dtype
float32: dtype
float64: dtype
float8_e4m3fn: dtype
float8_e5m2: dtype
def floor(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round down. The dtype stays as it is.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.floor(paddle.to_tensor([-1.5, 1.5])).tolist()\n    [-2.0, 1.0]'
def floor_(x: Tensor, name: str | None = None) -> Tensor: '`floor`, written to its first argument.'
def floor_divide(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x / y` rounded down.'
def floor_divide_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`floor_divide`, written to its first argument.'
def flops(net: Layer, input_size: Sequence[builtins.int], custom_ops: Mapping[Any, Callable[..., Any]] | None = None, print_detail: builtins.bool = False) -> builtins.int: 'The operations of one forward pass through convolution, linear, 2-D batch norm and average pooling layers.\n\n`custom_ops` maps other classes to functions of `(layer, inputs, output)` that add to `layer.total_ops`.'
def fmax(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, skipping NaN. A tie gives the gradient to `x`.'
def fmin(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, skipping NaN. A tie gives the gradient to `x`.'
def frac(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x - trunc(x)`.'
def frac_(x: Tensor, name: str | None = None) -> Tensor: '`frac`, written to its first argument.'
def frexp(x: Tensor, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'A mantissa of magnitude in [0.5, 1) and an exponent of 2, both in the dtype of `x`.'
def from_dlpack(dlpack: Any, *, device: Any = None, copy: builtins.bool | None = None) -> Tensor: 'A tensor over the memory of a capsule or of an object with `__dlpack__`.\n\nOn the host, a write on either side shows on the other. `copy=True` gives a tensor of its own, which is faster.'
def from_numpy(ndarray: Any) -> Tensor: 'A tensor holding a copy of `ndarray`.'
def full(shape: Any = ..., fill_value: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'A tensor of `fill_value`. Without `dtype`, an int gives the default floating-point one.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    fill_value: A number or a one-element tensor.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.full([2], 7).tolist()\n    [7.0, 7.0]'
def full_like(x: Tensor, fill_value: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: "A tensor of `fill_value` with the shape of `x`, and by default its dtype.\n\nArgs:\n    fill_value: A number, converted to the result's dtype.\n    dtype: Overrides that of `x`.\n    device: By default that of `x`.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.full_like(paddle.to_tensor([1, 2]), 7).tolist()\n    [7, 7]"
def gammainc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The regularized lower incomplete gamma function of shape `x`, integrated up to `y`.'
def gammainc_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`gammainc`, written to its first argument.'
def gammaincc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 - gammainc(x, y)`, accurate in the tail.'
def gammaincc_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`gammaincc`, written to its first argument.'
def gather(x: Tensor, index: Any, axis: Any = None, name: str | None = None, out: Tensor | None = None, *, dim: builtins.int | None = None) -> Tensor: "The slices along `axis` at `index`. `gather(x, dim, index)` is PyTorch's form: see `take_along_axis`.\n\nArgs:\n    index: A 1-D integer tensor. Its length replaces that axis of `x`.\n    axis: 0 by default.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.gather(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 0])).tolist()\n    [[3, 4], [1, 2]]"
def gather_nd(x: Tensor, index: Any, name: str | None = None, *, out: Any = None) -> Tensor: "`x[i, j, ...]` for each list of coordinates along the last axis of `index`.\n\nArgs:\n    index: Integers `[..., k]`. The result's shape is `index.shape[:-1] + x.shape[k:]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.gather_nd(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[0, 1], [1, 0]])).tolist()\n    [2, 3]"
def gcd(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The greatest common divisor, never negative.'
def gcd_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`gcd`, written to its first argument.'
def geometric_(x: Tensor, probs: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with `log(u) / log(1 - probs)` for uniform `u`. As in Paddle, it is not rounded up.'
def get_autocast_dtype(device_type: Any = None) -> str: 'The dtype of the current `auto_cast`; "float16" outside one.'
def get_cuda_rng_state() -> list[GeneratorState]: '`get_rng_state` on a GPU; empty without one.'
from paddle.device import get_cudnn_version as get_cudnn_version
def get_default_device() -> Device: ...
def get_default_dtype() -> str: "The name of the dtype that Python floats and new parameters get.\n\nExample:\n    >>> paddle.get_default_dtype()\n    'float32'"
from paddle.device import get_device as get_device
def get_device_module(device: Any = None) -> Any: 'The module with the functions for a kind of device, by default the current one.'
def get_flags(flags: str | Sequence[str]) -> dict[str, Any]: 'The values of one flag or of several, by name.'
def get_rng_state(device: Any = None) -> list[GeneratorState]: 'The position in the random stream, as a list of one state.'
def grad(outputs: Tensor | Sequence[Tensor], inputs: Tensor | Sequence[Tensor], grad_outputs: Tensor | Sequence[Tensor | None] | None = None, retain_graph: builtins.bool | None = None, create_graph: builtins.bool = False, only_inputs: builtins.bool = True, allow_unused: builtins.bool = False, no_grad_vars: Tensor | Sequence[Tensor] | set[Tensor] | None = None, *, dump_backward_graph_path: Any = None) -> list[Any]: 'The gradient of the sum of `outputs` for each of `inputs`, leaving every `.grad` alone.\n\nWith `create_graph` the results have a history of their own, so this works to any order.\n\nArgs:\n    outputs, inputs: A tensor or a list each. The result is always a list.\n    grad_outputs: Weights shaped like each output; by default ones.\n    retain_graph: Allow another pass through the same history; by default as `create_graph`.\n    only_inputs: Must be True.\n    allow_unused: Give None, and do not raise, for an input that the outputs do not depend on.\n    no_grad_vars: Tensors to treat as constants.\n    dump_backward_graph_path: Not supported.\n\nExample:\n    >>> x = paddle.to_tensor(3.0, stop_gradient=False)\n    >>> paddle.grad(x * x, x)[0].item()\n    6.0'
def greater_equal(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, True, True]'
def greater_equal_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`greater_equal`, written to its first argument.'
def greater_than(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.greater_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [False, False, True]'
def greater_than_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`greater_than`, written to its first argument.'
def group_norm(x: Tensor, num_groups: builtins.int, epsilon: builtins.float = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None, eps: builtins.float = ...) -> Tensor: "Normalize each of `num_groups` runs of channels within each sample, then scale and shift each channel.\n\nPyTorch's order, `(x, num_groups, weight, bias, eps)`, works too."
half: dtype
def hamming_window(window_length: builtins.int, periodic: builtins.bool = True, alpha: builtins.float = 0.54, beta: builtins.float = 0.46, **options: Any) -> Tensor: '`alpha - beta cos(t)` over one period, with the options of `bartlett_window`.'
def hann_window(window_length: builtins.int, periodic: builtins.bool = True, **options: Any) -> Tensor: '`0.5 - 0.5 cos(t)` over one period, with the options of `bartlett_window`.'
def heaviside(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '0 where `x` is negative, 1 where it is positive, and `y` where it is zero.'
def histogram(input: Tensor, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, weight: Tensor | None = None, density: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Counts in equal bins over `[min, max]`, or over the data if those are equal. Weights give float32.'
def histogram_bin_edges(input: Tensor, bins: builtins.int = 100, min: builtins.float = 0.0, max: builtins.float = 0.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `bins + 1` float32 edges of equal bins over `[min, max]`, or over the data if those are equal.'
def histogramdd(x: Tensor, bins: Any = 10, ranges: Sequence[builtins.float] | None = None, density: builtins.bool = False, weights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, list[Tensor]]: 'The histogram of the points in the last axis of `x`, and its edges.\n\n`bins` is a count, or a count or tensor of edges per coordinate. `ranges` is flat: low, high, low, high, ...'
def hsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 1, or along a vector.'
def hstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, or vectors end to end.'
def hypot(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt(x**2 + y**2)`, without overflow.'
def hypot_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`hypot`, written to its first argument.'
def i0(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 0.'
def i0_(x: Tensor, name: str | None = None) -> Tensor: '`i0`, written to its first argument.'
def i0e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i0(x)`. Its gradient at 0 is that from the right, -1.'
def i1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 1.'
def i1e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i1(x)`.'
def iinfo(dtype: Any) -> IntegerInfo: 'The limits of an integer dtype.'
def imag(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The imaginary part.'
def in_dynamic_mode() -> builtins.bool: 'Whether ops compute values, rather than build a Program.\n\nIt is True until `enable_static()`.\n\nExample:\n    >>> paddle.in_dynamic_mode()\n    True'
def increment(x: Tensor, value: builtins.float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `value` in place to a tensor of one element.'
def index_add(x: Tensor, index: Any, axis: Any = ..., value: Tensor = ..., alpha: Any = 1, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Add `alpha * value` to the slices along `axis` at `index`; those two go in either order.'
def index_add_(x: Tensor, index: Any, axis: Any = ..., value: Tensor = ..., alpha: Any = 1, name: str | None = None, *, dim: Any = ...) -> Tensor: '`index_add`, written to its first argument.'
def index_fill(x: Tensor, index: Any, axis: Any = ..., value: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Set the slices along `axis` at `index` to the number `value`.'
def index_fill_(x: Tensor, index: Any, axis: Any = ..., value: Any = ..., name: str | None = None, *, dim: Any = ...) -> Tensor: '`index_fill`, written to its first argument.'
def index_put(x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x[indices] = value` on a copy, for integer and boolean index tensors; `accumulate` adds instead.'
def index_put_(x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: builtins.bool = False, name: str | None = None) -> Tensor: '`index_put`, written to its first argument.'
def index_sample(x: Tensor, index: Tensor, *, out: Any = None) -> Tensor: '`x[i, index[i, j]]` for matrices with the same number of rows.\n\nArgs:\n    x, index: `[rows, n]`, and integers `[rows, k]` in `[0, n)`. The result is `[rows, k]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.index_sample(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[1], [0]])).tolist()\n    [[2], [3]]'
def index_select(x: Tensor, index: Any, axis: Any = 0, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'The slices along `axis` at `index`. The two may be given in either order.\n\nArgs:\n    index: A 1-D integer tensor; positions may repeat. Its length replaces that axis of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.index_select(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 1, 0]), axis=1).tolist()\n    [[2, 2, 1], [4, 4, 3]]'
inf: builtins.float
def inner(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over the last axis of both; a plain product if either is 0-D.'
int: dtype
int16: dtype
int32: dtype
int64: dtype
int8: dtype
def is_autocast_enabled(device_type: Any = None) -> builtins.bool: ...
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle.device import is_compiled_with_distribute as is_compiled_with_distribute
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.device import is_compiled_with_xpu as is_compiled_with_xpu
def is_complex(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is complex.'
def is_empty(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether there are no elements, as a 0-D tensor.'
def is_floating_point(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is a real floating-point one.\n\nArgs:\n    x: A tensor. float16 and bfloat16 count.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.is_floating_point(paddle.to_tensor([1]))\n    False'
def is_grad_enabled() -> builtins.bool: 'Whether ops in this thread record gradients.'
def is_integer(x: Tensor, *, out: Any = None) -> builtins.bool: 'Whether the dtype is an integer one, which bool is not.'
def is_tensor(x: Any, *, out: Any = None) -> builtins.bool: 'Whether `x` is a Tensor.\n\nArgs:\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.is_tensor(paddle.ones([1])), paddle.is_tensor([1.0])\n    (True, False)'
def isclose(x: Tensor, y: Tensor, rtol: builtins.float | Tensor = 1e-05, atol: builtins.float | Tensor = 1e-08, equal_nan: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`abs(x - y) <= atol + rtol * abs(y)`, element by element.'
def isfinite(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are neither infinite nor NaN.'
def isin(x: Tensor, test_x: Tensor, assume_unique: builtins.bool = False, invert: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements of `x` occur in `test_x`, or with `invert` do not. `assume_unique` is only a hint.'
def isinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are infinite.'
def isnan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are NaN.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.isnan(paddle.to_tensor([1.0, float("nan")])).tolist()\n    [False, True]'
def isneginf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are negative infinity.'
def isposinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are positive infinity.'
def isreal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have no imaginary part.'
def kaiser_window(window_length: builtins.int, periodic: builtins.bool = True, beta: builtins.float = 12.0, **options: Any) -> Tensor: '`i0(beta sqrt(1 - t**2)) / i0(beta)` for t from -1 to 1, with the options of `bartlett_window`.'
def kron(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The Kronecker product: a copy of `y` scaled by each element of `x`.'
def kthvalue(x: Tensor, k: builtins.int, axis: builtins.int | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ..., keepdims: builtins.bool = ...) -> tuple[Tensor, Tensor]: 'The `k`-th smallest element along `axis`, counting from 1, and its index.'
def layer_norm(x: Tensor, normalized_shape: builtins.int | Sequence[builtins.int] | Tensor, weight: Tensor | None = None, bias: Tensor | None = None, epsilon: builtins.float = 1e-05, name: str | None = None, *, out: Any = None, eps: builtins.float = ...) -> Tensor: 'Give the last axes of `x`, whose sizes are `normalized_shape`, mean 0 and variance 1; scale and shift.'
def lcm(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The least common multiple, never negative.'
def lcm_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`lcm`, written to its first argument.'
def ldexp(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * 2**y`, in float64 if either is and else in float32.'
def ldexp_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`ldexp`, written to its first argument.'
def lerp(x: Tensor, y: Tensor, weight: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The point `weight` of the way from `x` to `y`.'
def lerp_(x: Tensor, y: Tensor, weight: Tensor | builtins.float, name: str | None = None) -> Tensor: '`lerp`, written to its first argument.'
def less_equal(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, True, False]'
def less_equal_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`less_equal`, written to its first argument.'
def less_than(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.less_than(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, False]'
def less_than_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`less_than`, written to its first argument.'
def lgamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
def lgamma_(x: Tensor, name: str | None = None) -> Tensor: '`lgamma`, written to its first argument.'
def linspace(start: Any, stop: Any, num: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: '`num` evenly spaced values from `start` to `stop`, both included.\n\nArgs:\n    dtype: Floating-point by default, even for integer ends.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.linspace(0, 1, 5).tolist()\n    [0.0, 0.25, 0.5, 0.75, 1.0]'
def load(path: Any, **configs: Any) -> Any: 'Read what `paddle.save` wrote, here or in real Paddle. The format is told by content.\n\nAs in Paddle, the arrays of an object that holds no Tensor come back as Tensors. `return_numpy=True` gives\narrays throughout, and `keep_name_table=True` adds a state dict\'s tensor names to it. Namespaces, and enums and\ndataclasses of imported modules, are rebuilt without running their code. Objects of other classes need\n`allow_pickle=True` or `PADDLE_JAX_ALLOW_PICKLE=1`.\n\nArgs:\n    path: A file\'s name or a `BytesIO`.\n    configs: The options above, and `model_filename` and `params_filename` for a saved model\'s folder.\n\nExample:\n    >>> import io\n    >>> file = io.BytesIO()\n    >>> paddle.save({"step": 3}, file)\n    >>> paddle.load(io.BytesIO(file.getvalue()))\n    {\'step\': 3}'
def log(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log(paddle.to_tensor(0.5)).item(), 3)\n    -0.693'
def log10(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log10` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log10(paddle.to_tensor(0.5)).item(), 3)\n    -0.301'
def log10_(x: Tensor, name: str | None = None) -> Tensor: '`log10`, written to its first argument.'
def log1p(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log1p` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log1p(paddle.to_tensor(0.5)).item(), 3)\n    0.405'
def log1p_(x: Tensor, name: str | None = None) -> Tensor: '`log1p`, written to its first argument.'
def log2(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log2` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.log2(paddle.to_tensor(0.5)).item(), 3)\n    -1.0'
def log2_(x: Tensor, name: str | None = None) -> Tensor: '`log2`, written to its first argument.'
def log_(x: Tensor, name: str | None = None) -> Tensor: '`log`, written to its first argument.'
def log_normal(mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: '`exp(normal(mean, std, shape))`.'
def log_normal_(x: Tensor, mean: Any = 1.0, std: Any = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with values whose logarithm is normal.'
def logaddexp(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
def logcumsumexp(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ...) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
def logical_and(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where both are non-zero.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_and(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()\n    [False, False, True]'
def logical_and_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_and`, written to its first argument.'
def logical_not(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where `x` is zero.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_not(paddle.to_tensor([0, 2])).tolist()\n    [True, False]'
def logical_not_(x: Tensor, name: str | None = None) -> Tensor: '`logical_not`, written to its first argument.'
def logical_or(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where either is non-zero.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.logical_or(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()\n    [False, True, True]'
def logical_or_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_or`, written to its first argument.'
def logical_xor(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'Where exactly one is non-zero.'
def logical_xor_(x: Tensor, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`logical_xor`, written to its first argument.'
def logit(x: Tensor, eps: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(x / (1 - x))`, after limiting `x` to `[eps, 1 - eps]` if `eps` is given.'
def logit_(x: Tensor, eps: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`logit`, written to its first argument.'
def logspace(start: Any, stop: Any, num: Any, base: Any = 10.0, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`base` to the powers `linspace(start, stop, num)`.'
def logsumexp(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: '`log(sum(exp(x)))`, without overflow.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.logsumexp(paddle.to_tensor([1000.0, 1000.0])).item(), 2)\n    1000.69'
long: dtype
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with `value`, converted to its dtype, where `mask` is not zero.'
def masked_fill_(x: Tensor, mask: Tensor, value: Tensor | builtins.float, name: str | None = None) -> Tensor: '`masked_fill`, written to its first argument.'
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Put the elements of `value`, in order, where `mask` is true.'
def masked_scatter_(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor: '`masked_scatter`, written to its first argument.'
def masked_select(x: Tensor, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The elements where `mask` is true, as a vector; the two broadcast.'
def matmul(x: Tensor, y: Tensor, transpose_x: builtins.bool = False, transpose_y: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: "The matrix product over the last two axes; the others broadcast. Vectors are never transposed.\n\nArgs:\n    x, y: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`. Either may be a vector `[k]`.\n    transpose_x, transpose_y: Swap that operand's last two axes first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.matmul(paddle.ones([5, 2, 3]), paddle.ones([4, 3]), transpose_y=True).shape\n    paddle.Size([5, 2, 4])"
def matrix_transpose(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Swap the last two axes.'
def max(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The largest element. It gives values only; `argmax` gives the indices.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.max(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [2, 4]'
def maximum(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.maximum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()\n    [3, 5]'
def mean(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, dtype: Any = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The mean, after converting to `dtype`. That of integers is truncated; that of booleans is float32.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.mean(paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]]), axis=1).tolist()\n    [1.5, 3.5]'
def median(x: Tensor, axis: builtins.int | None = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, dim: builtins.int | None = None, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The mean of the middle two elements; with `mode="min"` the lower one and, given an `axis`, its index.\n\n`mode` is "avg" by default, but "min" if an argument has its PyTorch name, `input` or `dim`.'
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None, out: Any = None) -> list[Tensor]: 'One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.\n\nArgs:\n    args: 1-D tensors, or one list of them. Each grid\'s shape is their lengths in order.\n    out: A tensor to write the result to.\n\nExample:\n    >>> rows, columns = paddle.meshgrid(paddle.arange(2), paddle.arange(3))\n    >>> rows.tolist()\n    [[0, 0, 0], [1, 1, 1]]'
def min(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, keepdims: builtins.bool = ...) -> Tensor: 'The smallest element. It gives values only; `argmin` gives the indices.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.min(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [1, 3]'
def minimum(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, or NaN if either is. A tie splits the gradient.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.minimum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()\n    [1, 3]'
def mm(input: Tensor, mat2: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix product. As in `matmul`, and unlike in PyTorch, leading axes are allowed and broadcast.\n\nArgs:\n    input, mat2: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.mm(paddle.ones([2, 3]), paddle.ones([3, 4])).shape\n    paddle.Size([2, 4])'
def mode(x: Tensor, axis: builtins.int = -1, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int = ..., keepdims: builtins.bool = ...) -> tuple[Tensor, Tensor]: 'The most frequent element along `axis`, the smallest of several, and the last index that holds it.'
def moveaxis(x: Tensor, source: Any, destination: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Move the `source` axes to the positions `destination`; the others keep their order.'
def msort(input: Tensor, *, out: Any = None) -> Tensor: '`input` sorted along its first axis.'
def multigammaln(x: Tensor, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The logarithm of the multivariate gamma function of dimension `p`.'
def multigammaln_(x: Tensor, p: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: '`multigammaln`, written to `x`. As in Paddle, `x` may be a leaf that needs a gradient.'
def multinomial(x: Tensor, num_samples: Any = 1, replacement: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Positions drawn in proportion to the weights in a vector, or in each row of a matrix.'
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is row `i` of `inputs[index[i]]`.'
def multiply(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.multiply(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 100])).tolist()\n    [[10, 200], [30, 400]]'
def multiply_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`multiply`, written to its first argument.'
def mv(x: Tensor, vec: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A matrix times a vector.'
nan: builtins.float
def nan_to_num(x: Tensor, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: "Replace NaN and the infinities; by default the latter become the dtype's extreme finite values."
def nan_to_num_(x: Tensor, nan: builtins.float | Tensor = 0.0, posinf: builtins.float | Tensor | None = None, neginf: builtins.float | Tensor | None = None, name: str | None = None) -> Tensor: '`nan_to_num`, written to its first argument.'
def nanmean(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: 'The mean of the elements that are not NaN.'
def nanmedian(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, mode: str = 'avg', name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: '`median` of the elements that are not NaN. Several axes may be given.'
def nanquantile(x: Tensor, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: '`quantile` of the elements that are not NaN.'
def nansum(x: Tensor, axis: builtins.int | Sequence[builtins.int] | Tensor | None = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor | None = ..., keepdims: builtins.bool = ...) -> Tensor: '`sum` with NaN counted as 0.'
def narrow(input: Tensor, dim: builtins.int, start: Any, length: builtins.int, *, out: Any = None) -> Tensor: 'A view of `length` slices along `dim`, from `start`.'
def neg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
def neg_(x: Tensor, name: str | None = None) -> Tensor: '`neg`, written to its first argument.'
newaxis: Any
def nextafter(x: Tensor, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: 'The float next to `x` in the direction of `y`.'
class no_grad:
    'Record no gradients: a context manager, or a decorator with or without parentheses.\n\nIt does not switch dropout or batch normalization to evaluation; `Layer.eval()` does.\n\nArgs:\n    func: The function, when it decorates without parentheses.\n\nExample:\n    >>> x = paddle.to_tensor(1.0, stop_gradient=False)\n    >>> with paddle.no_grad():\n    ...     (x * 2).stop_gradient\n    True'
    _mode: Any
    @overload
    def __call__(self, function: F, /) -> F: ...
    @overload
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: Any) -> None: ...
    def __init__(self, func: Callable[..., Any] | None = None) -> None: ...
def nonzero(x: Tensor, as_tuple: builtins.bool = False, *, out: Any = None) -> Tensor: 'The indices of the non-zero elements: one row each, or with `as_tuple` one 1-D tensor per axis.\n\nArgs:\n    x: A tensor with at least one axis; the result is int64 `[count, x.ndim]`. Its values must be computed\n        first.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.nonzero(paddle.to_tensor([[0, 5], [7, 0]])).tolist()\n    [[0, 1], [1, 0]]'
from paddle.functional import norm as norm
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: '`mean + std * randn(shape)`. If either is a tensor, it gives the shape and dtype, and gets a gradient.\n\nArgs:\n    shape: Needed when `mean` and `std` are both numbers.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.normal(0.0, 0.1, [2, 3]).shape\n    paddle.Size([2, 3])'
def normal_(x: Tensor, mean: Any = 0.0, std: Any = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with normal values.'
def not_equal(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element, as a boolean tensor.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.not_equal(paddle.to_tensor([1, 2, 3]), 2).tolist()\n    [True, False, True]'
def not_equal_(x: Tensor | builtins.float, y: Tensor | builtins.float, name: str | None = None) -> Tensor: '`not_equal`, written to its first argument.'
def numel(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of elements, as a 0-D int64 tensor.\n\nArgs:\n    x: A tensor. `x.size` is the same number as a Python int.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.numel(paddle.ones([2, 3])).item()\n    6'
@overload
def ones(shape: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'Ones of the given shape.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.ones([2]).tolist()\n    [1.0, 1.0]'
@overload
def ones(*sizes: builtins.int | Tensor, dtype: Any = None, name: str | None = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: ...
def ones_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Ones shaped like `x`.\n\nArgs:\n    dtype, device: By default those of `x`.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.ones_like(paddle.to_tensor([5, 6])).tolist()\n    [1, 1]'
def outer(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.\n\nArgs:\n    x, y: Flattened first, so the result is `[x.size, y.size]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.outer(paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])).tolist()\n    [[10, 20], [20, 40]]'
paddle: Any
def pdist(x: Tensor, p: builtins.float = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance between each pair of rows of a matrix, in the order of `triu_indices`.'
@overload
def permute(input: Tensor, dims: Any, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `dims[i]` of `input`.'
@overload
def permute(input: Tensor, *sizes: builtins.int | Tensor, out: Any = None) -> Tensor: ...
pi: builtins.float
def poisson(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Poisson counts with the rates `x`, in its dtype.'
def polar(abs: Tensor, angle: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`abs * exp(1j * angle)`.'
def polygamma(x: Tensor, n: builtins.int, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
def polygamma_(x: Tensor, n: builtins.int, name: str | None = None) -> Tensor: '`polygamma`, written to its first argument.'
def positive(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x` itself, which must not be boolean.'
def pow(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x ** y`. Integers to a negative integer power are truncated, as in integer division.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.pow(paddle.to_tensor([2, 3]), 2).tolist()\n    [4, 9]'
def pow_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`pow`, written to its first argument.'
def prod(x: Tensor, axis: Any = None, keepdim: builtins.bool = False, dtype: Any = None, out: Tensor | None = None, name: str | None = None, *, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The product, after converting to `dtype`.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.prod(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()\n    [2, 12]'
pstring: VarType
def put_along_axis(arr: Tensor, indices: Tensor, values: Any, axis: builtins.int = ..., reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'Write `values` where `take_along_axis` would read, or combine them there.\n\n`reduce` is "assign", "add", "mul", "mean", "amax" or "amin"; `include_self` counts the old value in.\nAs in Paddle, `indices` is not broadcast if it is longer than `arr` along `axis`.\n\nArgs:\n    arr: Left as it is; `put_along_axis_` writes in place.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    broadcast: Whether `indices` is stretched over the other axes of `arr`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.put_along_axis(x, paddle.to_tensor([[1], [0]]), 0, axis=1).tolist()\n    [[1, 0], [0, 4]]'
def put_along_axis_(arr: Tensor, indices: Tensor, values: Any, axis: builtins.int = ..., reduce: str = 'assign', include_self: builtins.bool = True, broadcast: builtins.bool = True, *, dim: builtins.int = ...) -> Tensor: '`put_along_axis`, written to its first argument.'
def quantile(x: Tensor, q: Any, axis: Any = None, keepdim: builtins.bool = False, interpolation: str = 'linear', name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The values below which the fractions `q` of the elements lie. Two or more fractions add a first axis.\n\nArgs:\n    q: A number in `[0, 1]`, or a list of them.\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    interpolation: Between two elements: "linear", "lower", "higher", "midpoint" or "nearest".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.quantile(paddle.to_tensor([1.0, 2.0, 3.0, 4.0]), 0.5).item()\n    2.5'
def rad2deg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Radians as degrees.'
@overload
def rand(shape: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'Uniform on `[0, 1)`.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.rand([2, 3]).shape\n    paddle.Size([2, 3])'
@overload
def rand(*sizes: builtins.int | Tensor, dtype: Any = None, name: str | None = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: ...
def rand_like(input: Tensor, name: str | None = None, *, dtype: Any = None, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: 'Uniform on `[0, 1)`, shaped like `input`.'
def randint(low: Any = 0, high: Any = None, shape: Any = ..., dtype: Any = None, name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'Integers uniform on `[low, high)`, or on `[0, low)` without `high`.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: "int64", the default, or "int32".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.randint(0, 10, [2, 3]).shape\n    paddle.Size([2, 3])'
def randint_like(x: Tensor, low: Any = 0, high: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`randint` with the shape of `x`, and by default its dtype.'
@overload
def randn(shape: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'Normal with mean 0 and variance 1.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.randn([2, 3]).shape\n    paddle.Size([2, 3])'
@overload
def randn(*sizes: builtins.int | Tensor, dtype: Any = None, name: str | None = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: ...
def randn_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1, shaped like `x`.'
def randperm(n: builtins.int, dtype: Any = 'int64', name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'The integers below `n` in random order.\n\nArgs:\n    dtype: int64 by default.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> sorted(paddle.randperm(4).tolist())\n    [0, 1, 2, 3]'
def range(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: builtins.bool = False, name: str | None = None, out: Any = None) -> Tensor: 'Like `arange`, but `end` is included and the default dtype is floating-point.'
def rank(input: Tensor, *, out: Any = None) -> Tensor: 'The number of axes as a 0-D int32 tensor.'
def ravel(input: Tensor, *, out: Any = None) -> Tensor: 'All the elements along one axis.'
raw: VarType
def real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The real part.'
def reciprocal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / x`.'
def reciprocal_(x: Tensor, name: str | None = None) -> Tensor: '`reciprocal`, written to its first argument.'
def reduce_as(x: Tensor, target: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sum `x` down to the shape of `target`, undoing a broadcast.'
def remainder(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def remainder_(x: Tensor, y: Any, name: str | None = None) -> Tensor: '`remainder`, written to its first argument.'
def renorm(x: Tensor, p: builtins.float, axis: builtins.int = ..., max_norm: builtins.float | Tensor = ..., *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'Scale each slice along `axis` whose `p`-norm exceeds `max_norm` down to that norm.'
def renorm_(x: Tensor, p: builtins.float, axis: builtins.int = ..., max_norm: builtins.float | Tensor = ..., *, dim: builtins.int = ...) -> Tensor: '`renorm`, written to its first argument.'
def repeat_interleave(x: Tensor, repeats: Any, axis: builtins.int | None = None, name: str | None = None, *, output_size: builtins.int | None = None, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'Each slice along `axis`, or each element, repeated in its place; `repeats` is one count or one for each.\n\nArgs:\n    x: Flattened first if there is no `axis`.\n    output_size: The expected size along `axis`; it is only checked.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.repeat_interleave(paddle.to_tensor([1, 2]), 2).tolist()\n    [1, 1, 2, 2]'
@overload
def reshape(x: Tensor, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: "`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if the strides allow.\n\nArgs:\n    shape: A list of ints or a 1-D tensor, with at most one -1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.reshape(paddle.ones([2, 3, 4]), [0, -1]).shape\n    paddle.Size([2, 12])"
@overload
def reshape(x: Tensor, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
@overload
def reshape_(x: Tensor, shape: Any = ..., name: str | None = None, *, size: Any = ...) -> Tensor: '`reshape`, written to its first argument.'
@overload
def reshape_(x: Tensor, *sizes: builtins.int | Tensor, name: str | None = None, size: Any = ...) -> Tensor: ...
def roll(x: Tensor, shifts: Any, axis: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ..., dims: Any = ...) -> Tensor: 'Shift along each axis, wrapping around; without `axis`, shift the flattened elements.\n\nArgs:\n    shifts: An int, or one for each axis. Positive ones move elements toward the end.\n    axis: An int or a list of axes of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.roll(paddle.arange(4), 1).tolist()\n    [3, 0, 1, 2]'
def rot90(x: Tensor, k: builtins.int = 1, axes: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dim: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Turn `k` quarter turns from the first of `axes` towards the second.'
def round(x: Tensor, decimals: builtins.int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Round to `decimals` places, halves to even. Integers are left as they are.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.round(paddle.to_tensor([0.5, 1.5, 2.5])).tolist()\n    [0.0, 2.0, 2.0]'
def round_(x: Tensor, decimals: builtins.int = 0, name: str | None = None) -> Tensor: '`round`, written to its first argument.'
def rsqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / sqrt(x)`.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.rsqrt(paddle.to_tensor([4.0, 16.0])).numpy().round(3)\n    array([0.5 , 0.25], dtype=float32)'
def rsqrt_(x: Tensor, name: str | None = None) -> Tensor: '`rsqrt`, written to its first argument.'
def save(obj: Any, path: Any, protocol: builtins.int = 4, **configs: Any) -> None: 'Write `obj` to one file or a `BytesIO`. If anything goes wrong, a file that was there stays whole.\n\nThe file has checksums, and real Paddle and `pickle.load` read it: it is a pickle of protocol 4, whatever\n`protocol` says. `format="paddle"` raises if the object is one of the few that real Paddle cannot load.\n`use_binary_format=True` (one tensor) and `safetensors=True` (a dict of them) write those formats.\n\nArgs:\n    obj: A state dict, a tensor, or nested containers of them and of plain values.\n    path: A file\'s name or a `BytesIO`.\n    configs: The options above.\n\nExample:\n    >>> import io\n    >>> file = io.BytesIO()\n    >>> paddle.save(paddle.nn.Linear(2, 2).state_dict(), file)\n    >>> sorted(paddle.load(io.BytesIO(file.getvalue())))\n    [\'bias\', \'weight\']'
def scale(x: Tensor, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, both numbers are truncated first.\n\nArgs:\n    bias_after_scale: True for the first form.\n    act: The name of an activation, such as "relu".\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.scale(paddle.to_tensor([1.0, 2.0]), scale=2.0, bias=1.0).tolist()\n    [3.0, 5.0]'
def scale_(x: Tensor, scale: builtins.float | Tensor = 1.0, bias: builtins.float | Tensor = 0.0, bias_after_scale: builtins.bool = True, act: str | None = None, name: str | None = None) -> Tensor: '`scale`, written to its first argument.'
def scatter(x: Tensor, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: "Replace the rows at `index` by `updates`; without `overwrite`, by the sum of all updates for that row.\n\n`scatter(x, dim, index, src, reduce)` is PyTorch's form: `put_along_axis` without broadcasting.\n\nArgs:\n    x: Left as it is; `scatter_` writes in place.\n    index: A 1-D integer tensor of rows.\n    updates: `[len(index), *x.shape[1:]]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x, updates = paddle.to_tensor([9, 9, 9]), paddle.to_tensor([1, 2])\n    >>> paddle.scatter(x, paddle.to_tensor([0, 0]), updates, overwrite=False).tolist()\n    [3, 9, 9]"
def scatter_(x: Tensor, index: Any, updates: Any, overwrite: builtins.bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, written to its first argument.'
def scatter_add(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, *, out: Any = None) -> Tensor: '`put_along_axis` that adds, without broadcasting.'
def scatter_add_(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor: '`scatter_add`, written to its first argument.'
def scatter_nd(index: Tensor, updates: Tensor, shape: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: '`scatter_nd_add` into zeros of the given shape.'
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `updates` at the coordinates along the last axis of `index`.'
def scatter_reduce(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, reduce: str, *, include_self: builtins.bool = True, out: Any = None) -> Tensor: '`put_along_axis` without broadcasting; `reduce` is "sum", "prod", "mean", "amax" or "amin".'
def searchsorted(sorted_sequence: Tensor, values: Tensor, out_int32: builtins.bool = False, right: builtins.bool = False, name: str | None = None, *, side: str | None = None, sorter: Tensor | None = None, out: Any = None) -> Tensor: 'Where to insert `values` to keep the last axis sorted: before equal elements, or after them if `right`.'
def seed(seed: builtins.int) -> _Generator: 'Restart the random stream, which all devices share.\n\nArgs:\n    seed: An int. The generators of Python and NumPy need seeds of their own.\n\nExample:\n    >>> _ = paddle.seed(7)\n    >>> first = paddle.rand([2]).tolist()\n    >>> _ = paddle.seed(7)\n    >>> paddle.rand([2]).tolist() == first\n    True'
def select_scatter(x: Tensor, values: Tensor, axis: builtins.int = ..., index: builtins.int = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'A copy of `x` whose slice number `index` along `axis` is `values`.'
def set_cuda_rng_state(state_list: Sequence[Any]) -> None: 'Go back to a position that `get_cuda_rng_state` gave.'
def set_default_device(device: Any) -> None: ...
def set_default_dtype(d: Any) -> None: 'Choose the dtype that Python floats and new parameters get.\n\nArgs:\n    d: float16, bfloat16, float32 or float64, or its name. Existing tensors do not change.\n\nExample:\n    >>> paddle.set_default_dtype("float64")\n    >>> paddle.to_tensor(1.0).dtype == paddle.float64\n    True\n    >>> paddle.set_default_dtype("float32")'
from paddle.device import set_device as set_device
def set_flags(flags: Mapping[str, Any]) -> None: "Set Paddle's flags. One that changes results is honoured or raises; most only tune Paddle's own engine."
class set_grad_enabled:
    'Set the mode at once; as a context manager, restore it on leaving.'
    _mode: Any
    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: Any) -> None: ...
    def __init__(self, mode: builtins.bool) -> None: ...
def set_printoptions(precision: builtins.int | None = None, threshold: builtins.int | None = None, edgeitems: builtins.int | None = None, sci_mode: builtins.bool | None = None, linewidth: builtins.int | None = None) -> None: 'Change how tensors print. One of more than `threshold` elements shows `edgeitems` at each end.'
def set_rng_state(state_list: Sequence[Any], device: Any = None) -> None: 'Go back to a position that `get_rng_state` gave.'
def shape(input: Tensor, *, out: Any = None) -> Tensor: 'The shape of `input` as an int64 tensor.\n\n`input.shape` gives the same sizes as Python ints.\n\nArgs:\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.shape(paddle.ones([2, 3])).tolist()\n    [2, 3]'
def shard_index(input: Tensor, index_num: builtins.int, nshards: builtins.int, shard_id: builtins.int, ignore_value: builtins.int = -1, *, out: Any = None) -> Tensor: 'Positions within shard `shard_id` of `range(index_num)`, and `ignore_value` for those of other shards.'
short: dtype
from paddle.nn.functional import sigmoid as sigmoid
def sigmoid_(x: Tensor, name: str | None = None) -> Tensor: '`sigmoid`, written to its first argument.'
def sign(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sign(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [-1.0, 0.0, 1.0]'
def signbit(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have their sign bit set, as -0.0 has.'
def sin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sin(paddle.to_tensor(0.5)).item(), 3)\n    0.479'
def sin_(x: Tensor, name: str | None = None) -> Tensor: '`sin`, written to its first argument.'
def sinc(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 at 0.'
def sinc_(x: Tensor, name: str | None = None) -> Tensor: '`sinc`, written to its first argument.'
def sinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sinh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sinh(paddle.to_tensor(0.5)).item(), 3)\n    0.521'
def sinh_(x: Tensor, name: str | None = None) -> Tensor: '`sinh`, written to its first argument.'
def slice(input: Tensor, axes: Any = ..., starts: Any = ..., ends: Any = ..., *, out: Any = None, dim: Any = ...) -> Tensor: 'A view of `start:end` along each of `axes`.\n\nArgs:\n    input: The tensor, whose memory the result shares.\n    starts, ends: One for each of `axes`. Negative ones count from the end, and those out of range are clamped.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.slice(paddle.arange(5), axes=[0], starts=[1], ends=[-1]).tolist()\n    [1, 2, 3]'
def slice_scatter(x: Tensor, value: Tensor, axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'A copy of `x` whose `strided_slice` is `value`, which broadcasts.'
def softmax(input: Tensor, dim: builtins.int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
def sort(x: Tensor, axis: builtins.int = -1, descending: builtins.bool = False, stable: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x` sorted along `axis`. The order is always stable.\n\nIt gives values only; `argsort` gives the indices.\n\nArgs:\n    descending: Largest first.\n    stable: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sort(paddle.to_tensor([3, 1, 2]), descending=True).tolist()\n    [3, 2, 1]'
def split(x: Tensor, num_or_sections: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of equal parts, or of parts with the given sizes, of which one may be -1.\n\nArgs:\n    num_or_sections: An int is the number of parts, not their size as in PyTorch, and must divide the axis.\n    axis: The axis of `x` to cut.\n    out: A tensor to write the result to.\n\nExample:\n    >>> [part.tolist() for part in paddle.split(paddle.arange(5), [2, -1])]\n    [[0, 1], [2, 3, 4]]'
def sqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.sqrt(paddle.to_tensor(0.5)).item(), 3)\n    0.707'
def sqrt_(x: Tensor, name: str | None = None) -> Tensor: '`sqrt`, written to its first argument.'
def square(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * x`.\n\nArgs:\n    x: A tensor of any shape, which the result keeps.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.square(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()\n    [1.0, 0.0, 4.0]'
def square_(x: Tensor, name: str | None = None) -> Tensor: '`square`, written to its first argument.'
def squeeze(x: Tensor, axis: Any = None, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Drop those of the given axes, by default all, that have size 1.\n\nArgs:\n    axis: An int or a list; one whose size is not 1 is left alone. The result is a view of `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.squeeze(paddle.ones([1, 3, 1]), axis=0).shape\n    paddle.Size([3, 1])'
def squeeze_(x: Tensor, axis: Any = None, name: str | None = None, *, dim: Any = ...) -> Tensor: '`squeeze`, written to its first argument.'
def stack(x: Sequence[Tensor], axis: builtins.int = 0, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: "Join tensors of one shape and dtype along a new axis.\n\nArgs:\n    x: A list or tuple of tensors.\n    axis: The new axis's position in the result.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.stack([paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])], axis=1).tolist()\n    [[1, 3], [2, 4]]"
def standard_gamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Gamma values with the shape parameters `x` and scale 1.'
def stanh(x: Tensor, scale_a: builtins.float | Tensor = 0.67, scale_b: builtins.float | Tensor = 1.7159, name: str | None = None, *, out: Any = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
def std(x: Tensor, axis: Any = None, unbiased: builtins.bool = True, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The standard deviation.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    unbiased: Divide by `n - 1`, as by default, or by `n`, as NumPy does.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.std(paddle.to_tensor([1.0, 3.0]), unbiased=False).item()\n    1.0'
def strided_slice(x: Tensor, axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'A view of `start:end:stride` along each of `axes`.'
def subtract(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.subtract(paddle.to_tensor([5, 7]), paddle.to_tensor([1, 2]), alpha=2).tolist()\n    [3, 3]'
def subtract_(x: Tensor, y: Any, name: str | None = None, *, alpha: builtins.float = 1) -> Tensor: '`subtract`, written to its first argument.'
def sum(x: Tensor, axis: Any = None, dtype: Any = None, keepdim: builtins.bool = False, name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The sum, after converting to `dtype`. Booleans and int32 give int64.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.sum(paddle.to_tensor([[1, 2], [3, 4]]), axis=0).tolist()\n    [4, 6]'
def summary(net: Layer, input_size: Any = None, dtypes: Any = None, input: Any = None) -> dict[str, builtins.int]: 'Print each layer\'s shapes and parameter count; returns "total_params" and "trainable_params".\n\n`input_size` is a shape, an InputSpec, or a list with one for each argument of `forward`. Or `input` is\nthe one argument itself.'
def t(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The transpose of a matrix; a vector or a 0-D tensor stays as it is.'
def t_(input: Tensor, name: str | None = None) -> Tensor: '`t`, written to its first argument.'
def take(x: Tensor, index: Tensor, mode: str = 'raise', name: str | None = None, *, out: Any = None) -> Tensor: 'Elements of the flattened `x`. A position out of range will "raise", "wrap" around or "clip".'
def take_along_axis(arr: Tensor, indices: Tensor, axis: builtins.int = ..., broadcast: builtins.bool = True, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.\n\nThe other axes broadcast; without `broadcast`, `indices` covers the leading corner of `arr`.\n\nArgs:\n    indices: Integers with as many axes as `arr`, such as `argsort` gives.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.take_along_axis(x, paddle.to_tensor([[1], [0]]), axis=1).tolist()\n    [[2], [3]]'
def tan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tan` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.tan(paddle.to_tensor(0.5)).item(), 3)\n    0.546'
def tan_(x: Tensor, name: str | None = None) -> Tensor: '`tan`, written to its first argument.'
def tanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tanh` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.tanh(paddle.to_tensor(0.5)).item(), 3)\n    0.462'
def tanh_(x: Tensor, name: str | None = None) -> Tensor: '`tanh`, written to its first argument.'
tensor: CallableModule
def tensor_split(x: Tensor, num_or_indices: Any, axis: builtins.int = 0, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Copies of a number of parts, the first ones longer by one if need be, or views between indices.'
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Sums of products over pairs of axes.\n\n`axes` is a count (the last of `x`, the first of `y`), one list for both, or a list for each; the shorter\nof two lists continues like the longer.'
def tile(x: Tensor, repeat_times: builtins.int | Sequence[builtins.int] | Tensor = ..., name: str | None = None, *, out: Any = None, dims: builtins.int | Sequence[builtins.int] | Tensor = ...) -> Tensor: 'Whole copies of `x` side by side; `repeat_times` lines up with the last axes.\n\nArgs:\n    repeat_times: The number of copies along each axis. More entries than axes add leading axes.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.tile(paddle.to_tensor([1, 2]), [2, 2]).tolist()\n    [[1, 2, 1, 2], [1, 2, 1, 2]]'
def to_dlpack(x: Tensor) -> Any: "A capsule over the tensor's memory. It can be used once."
def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: builtins.bool = True, *, out: Any = None) -> Tensor: 'A new tensor holding a copy of `data`. Python floats become float32; arrays keep their dtype.\n\nArgs:\n    data: A number, a nested list, a NumPy array or a Tensor.\n    dtype: What to convert the data to.\n    place: A device, such as "cpu"; by default the current one.\n    stop_gradient: Pass False to have gradients computed for the result.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.to_tensor([[1, 2], [3, 4]], dtype="float32").tolist()\n    [[1.0, 2.0], [3.0, 4.0]]'
def tolist(x: Tensor) -> Any: 'The elements as nested lists of Python numbers.'
def topk(x: Tensor, k: Any, axis: builtins.int | None = None, largest: builtins.bool = True, sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> TopKRetType: 'The `k` largest or smallest elements along `axis`, by default the last, and their indices; always sorted.\n\nArgs:\n    x: The result has its shape, with `k` along `axis`.\n    largest: False takes the smallest.\n    sorted: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> values, indices = paddle.topk(paddle.to_tensor([3, 9, 5]), 2)\n    >>> values.tolist(), indices.tolist()\n    ([9, 5], [1, 2])'
def trace(x: Tensor, offset: builtins.int = 0, axis1: builtins.int = 0, axis2: builtins.int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of a diagonal, in the dtype of `x`.'
def transpose(x: Tensor, perm: Any = ..., name: Any = None, *, out: Any = None, dims: Any = ...) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.\n\nA short `perm` orders the leading axes, and leaves the others where they are.\n\nArgs:\n    perm: A list of axes. The result is a view that shares memory with `x`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.transpose(paddle.ones([2, 3, 4]), [2, 0, 1]).shape\n    paddle.Size([4, 2, 3])'
def transpose_(x: Tensor, perm: Any = ..., name: Any = None, *, dims: Any = ...) -> Tensor: '`transpose`, written to its first argument.'
def trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | builtins.float | None = None, axis: builtins.int = -1, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The integral of `y`, sampled at `x` or every `dx`, by the trapezoid rule.'
def tril(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros above the given diagonal of its last two axes.\n\nArgs:\n    diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.tril(paddle.to_tensor([[1, 2], [3, 4]])).tolist()\n    [[1, 0], [3, 4]]'
def tril_(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`tril`, written to its first argument.'
def tril_indices(row: builtins.int, col: builtins.int | None, offset: builtins.int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `tril` keeps.'
def triu(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros below the given diagonal of its last two axes.\n\nArgs:\n    diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.triu(paddle.to_tensor([[1, 2], [3, 4]]), 1).tolist()\n    [[0, 2], [0, 0]]'
def triu_(x: Tensor, diagonal: builtins.float | Tensor = 0, name: str | None = None) -> Tensor: '`triu`, written to its first argument.'
def triu_indices(row: builtins.int, col: builtins.int | None = None, offset: builtins.int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `triu` keeps.'
def true_divide(input: Tensor, other: Any, *, out: Any = None) -> Tensor: '`input / other`.'
def trunc(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round towards zero.'
def trunc_(input: Tensor, name: str | None = None) -> Tensor: '`trunc`, written to its first argument.'
uint16: dtype
uint32: dtype
uint64: dtype
uint8: dtype
def unbind(input: Tensor, axis: builtins.int = 0, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Views of the slices along `axis`, without that axis.'
def unflatten(x: Tensor, axis: builtins.int = ..., shape: Any = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ..., size: Any = ...) -> Tensor: 'Spread `axis` over several of the given `shape`, in which -1 is inferred.'
def unfold(x: Tensor, axis: builtins.int = ..., size: builtins.int = ..., step: builtins.int = ..., name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'A view of the windows of `size` that start every `step` along `axis`; a new last axis runs over each.'
def uniform(shape: Any = ..., dtype: Any = None, min: Any = 0, max: Any = 1.0, seed: builtins.int = 0, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'Uniform on `[min, max)`. A non-zero `seed` gives the same numbers each time.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    min, max: The bounds. By default 0 and 1.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.uniform([100], min=2, max=3)\n    >>> bool(((x >= 2) & (x <= 3)).all())\n    True'
@overload
def unique(x: Tensor, return_index: Literal[False] = False, return_inverse: Literal[False] = False, return_counts: Literal[False] = False, axis: builtins.int | None = None, dtype: Any = 'int64', sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The distinct elements, or slices along `axis`, always sorted.\n\nOn request also where each first occurs, which of them each input is, and how often each occurs.\n\nArgs:\n    x: Flattened if there is no `axis`.\n    return_index, return_inverse, return_counts: Ask for those three, which follow the values in that order.\n    dtype: Theirs, "int64" or "int32".\n    sorted: Changes nothing.\n    out: A tensor to write the result to.\n\nExample:\n    >>> values, counts = paddle.unique(paddle.to_tensor([3, 1, 3]), return_counts=True)\n    >>> values.tolist(), counts.tolist()\n    ([1, 3], [1, 2])'
@overload
def unique(x: Tensor, return_index: builtins.bool = False, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', sorted: builtins.bool = True, name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, ...]: ...
@overload
def unique_consecutive(x: Tensor, return_inverse: Literal[False] = False, return_counts: Literal[False] = False, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> Tensor: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
@overload
def unique_consecutive(x: Tensor, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, axis: builtins.int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None, dim: builtins.int | None = ...) -> tuple[Tensor, ...]: ...
def unsqueeze(x: Tensor, axis: Any = ..., name: str | None = None, *, out: Any = None, dim: Any = ...) -> Tensor: 'Insert an axis of size 1 at each given position, one after the other.\n\nThe result is a view: it shares memory with `x`.\n\nArgs:\n    axis: An int or a list. -1 adds a last axis.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.unsqueeze(paddle.ones([2, 3]), [0, -1]).shape\n    paddle.Size([1, 2, 3, 1])'
def unsqueeze_(x: Tensor, axis: Any = ..., name: str | None = None, *, dim: Any = ...) -> Tensor: '`unsqueeze`, written to its first argument.'
def unstack(x: Tensor, axis: builtins.int = 0, num: builtins.int | None = None, *, out: Any = None, dim: builtins.int = ...) -> list[Tensor]: 'Copies of the slices along `axis`, without that axis.'
def vander(x: Tensor, n: builtins.int | None = None, increasing: builtins.bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The powers of a vector below `n`, as columns.'
def var(x: Tensor, axis: Any = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, name: str | None = None, *, correction: builtins.float = 1, out: Any = None, dim: Any = ..., keepdims: builtins.bool = ...) -> Tensor: 'The sum of squared deviations over `count - correction`. `unbiased` sets the correction to 1 or 0.'
def vecdot(x: Tensor, y: Tensor, axis: builtins.int = -1, name: str | None = None, *, out: Any = None, dim: builtins.int = ...) -> Tensor: 'The sum of `conj(x) * y` along `axis`.'
@overload
def view(x: Tensor, shape_or_dtype: Any = ..., name: str | None = None, *, out: Any = None, size: Any = ...) -> Tensor: 'A view of `x` with another shape, or of its bytes in another dtype. Unlike `reshape`, it never copies.'
@overload
def view(x: Tensor, *sizes: builtins.int | Tensor, name: str | None = None, out: Any = None, size: Any = ...) -> Tensor: ...
def view_as(x: Tensor, other: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`view` with the shape of `other`.'
def view_as_complex(input: Tensor, *, out: Any = None) -> Tensor: "`as_complex` under PyTorch's name."
def view_as_real(input: Tensor, *, out: Any = None) -> Tensor: "`as_real` under PyTorch's name."
def vsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 0 of a tensor with at least two.'
def vstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 0, with vectors as rows.'
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.\n\nBoth sides are computed, so a NaN in the side not chosen can still reach a gradient.\n\nArgs:\n    condition: A boolean tensor.\n    x, y: Tensors or numbers. All three broadcast.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2, 3])\n    >>> paddle.where(x > 1, x, 0).tolist()\n    [0, 2, 3]'
def where_(condition: Tensor, x: Tensor | None = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`where`, written to `x`.'
@overload
def zeros(shape: Any = ..., dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: 'Zeros of the given shape.\n\nArgs:\n    shape: A list of sizes, or a 1-D integer tensor.\n    dtype: A dtype or its name; by default `get_default_dtype()`.\n    device: Where the result is put; by default the current device.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.zeros([2]).tolist()\n    [0.0, 0.0]'
@overload
def zeros(*sizes: builtins.int | Tensor, dtype: Any = None, name: str | None = None, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None, size: Any = ...) -> Tensor: ...
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: builtins.bool = False, pin_memory: builtins.bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.\n\nArgs:\n    dtype, device: By default those of `x`.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.zeros_like(paddle.to_tensor([5, 6])).tolist()\n    [0, 0]'
bitwise_invert = bitwise_not
bitwise_invert_ = bitwise_not_
cat = concat
clamp = clip
clamp_ = clip_
concatenate = concat
div = divide
div_ = divide_
eq = equal
floor_mod = remainder
floor_mod_ = remainder_
gammaln = lgamma
gammaln_ = lgamma_
ge = greater_equal
ger = outer
get_autocast_cpu_dtype = get_autocast_dtype
get_autocast_gpu_dtype = get_autocast_dtype
greater = greater_than
gt = greater_than
inverse = inv
is_compiled_with_cinn = _is_compiled_with_xpu
is_compiled_with_ipu = _is_compiled_with_xpu
le = less_equal
less = less_than
less_ = less_than_
lt = less_than
manual_seed = seed
mod = remainder
mod_ = remainder_
mul = multiply
mul_ = multiply_
ne = not_equal
negative = neg
reverse = flip
row_stack = vstack
sgn = sign
standard_normal = randn
sub = subtract
sub_ = subtract_
swapaxes = transpose
swapdims = transpose
take_along_dim = take_along_axis
use_compat_guard = use_torch_proxy_guard
__version__: str
