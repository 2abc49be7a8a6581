# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import common as common
from . import control_flow as control_flow
from . import loss as loss
from . import metric as metric
from . import sequence_lod as sequence_lod
def batch_norm(input: Tensor, act: str | None = None, is_test: bool = False, momentum: float = 0.9, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, data_layout: str = 'NCHW', in_place: bool = False, name: str | None = None, moving_mean_name: str | None = None, moving_variance_name: str | None = None, do_model_average_for_mean_and_var: bool = True, use_global_stats: bool = False) -> Tensor: 'Batch normalization with a new scale, shift and running statistics.'
def bilinear_tensor_product(x: Tensor, y: Tensor, size: int, act: str | None = None, name: str | None = None, param_attr: Any = None, bias_attr: Any = None) -> Tensor: '`x @ weight[k] @ y + bias[k]` for each of `size` outputs.'
def case(pred_fn_pairs: Sequence[Sequence], default: Callable[..., Any] | None = None, name: str | None = None) -> Any: 'The result of the first function whose predicate holds; else of `default`, or of the last function.'
def cond(pred: Tensor, true_fn: Callable[..., Any] | None = None, false_fn: Callable[..., Any] | None = None, name: str | None = None, return_names: Any = None) -> Any: '`true_fn()` if the one-element `pred` holds, else `false_fn()`. Both must return the same structure.'
def conv2d(input: Tensor, num_filters: int, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCHW') -> Tensor: 'A convolution with new filters and a new bias.'
def conv2d_transpose(input: Tensor, num_filters: int, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCHW') -> Tensor: 'A transposed convolution with new filters, whose size may follow from `output_size`, and a new bias.'
def conv3d(input: Tensor, num_filters: int, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCDHW') -> Tensor: 'A convolution with new filters and a new bias.'
def conv3d_transpose(input: Tensor, num_filters: int, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: int | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: bool = True, act: str | None = None, name: str | None = None, data_format: str = 'NCDHW') -> Tensor: 'A transposed convolution with new filters, whose size may follow from `output_size`, and a new bias.'
from paddle import create_parameter as create_parameter
def deform_conv2d(x: Tensor, offset: Tensor, mask: Tensor | None, num_filters: int, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, deformable_groups: int = 1, im2col_step: int = 1, weight_attr: Any = None, bias_attr: Any = None, name: str | None = None) -> Tensor: '`vision.ops.deform_conv2d` with new filters and a new bias.'
def embedding(input: Tensor, size: Sequence[int], is_sparse: bool = False, is_distributed: bool = False, padding_idx: int | None = None, param_attr: Any = None, dtype: Any = 'float32') -> Tensor: 'The rows of a new table of shape `size`; zeros for `padding_idx`.'
def fc(x: Tensor | Sequence[Tensor], size: int, num_flatten_dims: int = 1, weight_attr: Any = None, bias_attr: Any = None, activation: str | None = None, name: str | None = None) -> Tensor: '`activation(sum(x @ weight) + bias)`. The axes of each `x` from `num_flatten_dims` on count as one.'
def group_norm(input: Tensor, groups: int, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: str | None = None, data_layout: str = 'NCHW', name: str | None = None) -> Tensor: ...
def instance_norm(input: Tensor, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: str | None = None) -> Tensor: ...
def layer_norm(input: Tensor, scale: bool = True, shift: bool = True, begin_norm_axis: int = 1, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: str | None = None, name: str | None = None) -> Tensor: 'Layer normalization over the axes from `begin_norm_axis` on.'
nce: Any
def prelu(x: Tensor, mode: str, param_attr: Any = None, data_format: str = 'NCHW', name: str | None = None) -> Tensor: 'Leaky ReLU with a learned slope for "all", for each "channel", or for each "element" of a sample.'
from paddle.static import py_func as py_func
def row_conv(input: Tensor, future_context_size: int, param_attr: Any = None, act: str | None = None) -> Tensor: '`sum(input[:, t + k] * weight[k])` over the present and the next steps of `[batch, time, features]`.'
sequence_conv: Any
sequence_expand: Any
sequence_first_step: Any
sequence_last_step: Any
sequence_pool: Any
sequence_softmax: Any
sparse_embedding: Any
def spectral_norm(weight: Tensor, dim: int = 0, power_iters: int = 1, eps: float = 1e-12, name: str | None = None) -> Tensor: '`weight` over its largest singular value, estimated by power iteration from random vectors.'
def static_pylayer(forward_fn: Callable[..., Any], inputs: Sequence[Tensor], backward_fn: Any = None, name: str | None = None) -> Any: "`forward_fn(*inputs)`, whose gradient is `backward_fn` of the outputs' gradients, or else absent."
def switch_case(branch_index: Tensor, branch_fns: Any, default: Callable[..., Any] | None = None, name: str | None = None) -> Any: 'The result of the function numbered `branch_index`; else of `default`, or of the highest-numbered one.\n\n`branch_fns` is a list of functions, a list of (number, function) pairs, or a dict.'
def while_loop(cond: Callable[..., Any], body: Callable[..., Any], loop_vars: Sequence[Any], is_test: bool = False, name: str | None = None) -> list[Any]: '`while cond(*loop_vars): loop_vars = body(*loop_vars)`. Gradients flow through it, and shapes may change.'
