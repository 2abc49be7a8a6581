# Written by `python -m tests.api.stubs`.
from paddle import Tensor as _Tensor
from paddle.incubate.nn import functional as _functional
from paddle.linalg import inv
from paddle.nn import functional
from typing import Any as _Any
from typing import overload
Any: _Any
Callable: _Any
Sequence: _Any
from paddle import Tensor as Tensor
from paddle import abs as abs
from paddle import abs_ as abs_
from paddle import acos as acos
from paddle import acos_ as acos_
from paddle import acosh as acosh
from paddle import acosh_ as acosh_
from paddle import add as add
from paddle import add_ as add_
from paddle import add_n as add_n
from paddle import addmm as addmm
from paddle import addmm_ as addmm_
from paddle import all as all
from paddle import amax as amax
from paddle import amin as amin
def anchor_generator(*arguments: _Any) -> _Any: ...
from paddle import angle as angle
from paddle import any as any
def argsort(x: _Tensor, axis: int = -1, descending: bool = False, stable: bool = False) -> tuple[_Tensor, _Tensor]: 'The sorted values, and their indices.'
from paddle import as_complex as as_complex
from paddle import as_real as as_real
from paddle import asin as asin
from paddle import asin_ as asin_
from paddle import asinh as asinh
from paddle import asinh_ as asinh_
from paddle import assign as assign
from paddle import atan as atan
from paddle import atan2 as atan2
from paddle import atan_ as atan_
from paddle import atanh as atanh
from paddle import atanh_ as atanh_
from paddle import baddbmm as baddbmm
from paddle import baddbmm_ as baddbmm_
def batch_norm(x: _Tensor, mean: _Tensor, variance: _Tensor, scale: _Tensor | None, bias: _Tensor | None, is_test: bool, momentum: float, epsilon: float, data_format: str, use_global_stats: bool, trainable_statistics: bool) -> tuple[_Any, ...]: "The result, the running statistics, and the batch's mean and inverse deviation if those were used."
from paddle import bitwise_and as bitwise_and
from paddle import bitwise_and_ as bitwise_and_
from paddle import bitwise_not as bitwise_not
from paddle import bitwise_not_ as bitwise_not_
from paddle import bitwise_or as bitwise_or
from paddle import bitwise_or_ as bitwise_or_
from paddle import bitwise_xor as bitwise_xor
from paddle import bitwise_xor_ as bitwise_xor_
from paddle import bmm as bmm
def box_coder(*arguments: _Any) -> _Any: ...
c_ops: _Any
from paddle.incubate.nn.functional import cal_aux_loss as cal_aux_loss
def cal_aux_loss_grad(gate_prob: _Tensor, seqlen_float: _Tensor, ce: _Tensor, out_grad: _Tensor, num_experts: int, use_group: bool, moe_k: int) -> _Tensor: 'The loss is linear in `gate_prob`, with the saved shares as its weights.'
from paddle import cast as cast
from paddle import cast_ as cast_
from paddle import ceil as ceil
from paddle import ceil_ as ceil_
from paddle.nn.functional import celu as celu
from paddle.linalg import cholesky as cholesky
from paddle import clip as clip
from paddle import clip_ as clip_
from paddle import complex as complex
from paddle import concat as concat
from paddle import conj as conj
from paddle import cos as cos
from paddle import cos_ as cos_
from paddle import cosh as cosh
from paddle import cosh_ as cosh_
from paddle import cross as cross
def cross_entropy_with_softmax(input: _Tensor, label: _Tensor, soft_label: bool = False, use_softmax: bool = True, numeric_stable_mode: bool = True, ignore_index: int = -100, axis: int = -1) -> tuple[_Tensor, _Tensor]: "The probabilities, and each sample's loss."
def deformable_conv(*arguments: _Any) -> _Any: ...
from paddle import diag as diag
from paddle import diag_embed as diag_embed
from paddle import diagonal as diagonal
def distribute_fpn_proposals(*arguments: _Any) -> _Any: ...
from paddle import divide as divide
from paddle import divide_ as divide_
from paddle import dot as dot
from paddle.nn.functional import elu as elu
from paddle.nn.functional import elu_ as elu_
from paddle.nn.functional import embedding as embedding
from paddle import equal as equal
from paddle import equal_ as equal_
from paddle import erf as erf
from paddle import erf_ as erf_
from paddle import erfinv as erfinv
from paddle import erfinv_ as erfinv_
from paddle import exp as exp
from paddle import exp_ as exp_
from paddle import expand as expand
from paddle import expm1 as expm1
from paddle import expm1_ as expm1_
def flash(query: _Tensor, key: _Tensor, value: _Tensor, dropout: float = 0.0, training: bool = True, seed_offset: _Tensor | None = None, rng_name: str = '', causal: bool = False, **options: _Any) -> _Any: "`fused_attention` with FlashAttention's conventions."
def flash_attn(q: _Tensor, k: _Tensor, v: _Tensor, fixed_seed_offset: _Tensor | None = None, attn_mask: _Tensor | None = None, dropout: float = 0.0, causal: bool = False, return_softmax: bool = False, is_test: bool = False, rng_name: str = '') -> tuple[_Any, ...]: 'The result, the weights or None, the log-sum-exp, and the seed and offset of the dropout.'
def flash_attn_grad(q: _Tensor, k: _Tensor, v: _Tensor, out: _Tensor, softmax_lse: _Tensor, seed_offset: _Tensor, attn_mask: _Tensor | None, out_grad: _Tensor, dropout: float = 0.0, causal: bool = False) -> _Any: ...
def flash_attn_v3(q: _Tensor, k: _Tensor, v: _Tensor, q_v: _Tensor | None, q_descale: _Tensor | None, k_descale: _Tensor | None, v_descale: _Tensor | None, softmax_scale: float, is_causal: bool, window_size_left: int = -1, window_size_right: int = -1, softcap: float = 0.0, *tuning: _Any) -> tuple[_Tensor, _Tensor]: 'The result and the log-sum-exp.'
def flash_attn_v3_grad(q: _Tensor, k: _Tensor, v: _Tensor, out: _Tensor, softmax_lse: _Tensor, out_grad: _Tensor, *options: _Any) -> _Any: ...
def flashmask_attention_grad(q: _Tensor, k: _Tensor, v: _Tensor, startend_row_indices: _Tensor, out: _Tensor, softmax_lse: _Tensor, seed_offset: _Tensor, out_grad: _Tensor, dropout: float = 0.0, causal: bool = False) -> _Any: ...
from paddle import flatten as flatten
from paddle import flatten_ as flatten_
from paddle import flip as flip
from paddle import floor as floor
from paddle import floor_ as floor_
from paddle import floor_divide as floor_divide
from paddle import floor_divide_ as floor_divide_
from paddle import fmax as fmax
from paddle import fmin as fmin
def full(shape: _Any, value: _Any, dtype: _Any, place: _Any = None) -> _Tensor: ...
from paddle.incubate.nn.functional import fused_bias_act as fused_bias_act
def fused_linear_param_grad_add(x: _Tensor, dout: _Tensor, dweight: _Tensor | None, dbias: _Tensor | None, multi_precision: bool = True, has_bias: bool = True) -> tuple[_Tensor, _Tensor]: "The gradients of a Linear's parameters, added in place to those that are given."
from paddle.incubate.nn.functional import fused_rms_norm_ext as fused_rms_norm_ext
def fused_rms_norm_ext_grad(x: _Tensor, scale: _Tensor, invvar: _Tensor, y_grad: _Tensor, epsilon: float) -> _Any: ...
from paddle import gather as gather
def gather_grad(x: _Tensor, index: _Tensor, out_grad: _Tensor, axis: int = 0) -> _Any: ...
from paddle import gather_nd as gather_nd
from paddle.nn.functional import gelu as gelu
def generate_proposals(*arguments: _Any) -> _Any: ...
from paddle import greater_equal as greater_equal
from paddle import greater_equal_ as greater_equal_
from paddle import greater_than as greater_than
from paddle import greater_than_ as greater_than_
from paddle.nn.functional import grid_sample as grid_sample
from paddle.nn.functional import hardshrink as hardshrink
from paddle.nn.functional import hardswish as hardswish
from paddle.nn.functional import hardtanh as hardtanh
from paddle.nn.functional import hardtanh_ as hardtanh_
from paddle import imag as imag
from paddle import increment as increment
from paddle import index_put as index_put
from paddle import index_put_ as index_put_
from paddle import index_sample as index_sample
from paddle import index_select as index_select
from paddle import isfinite as isfinite
from paddle import isinf as isinf
from paddle import isnan as isnan
from paddle import kron as kron
from paddle.nn.functional import label_smooth as label_smooth
def layer_norm(x: _Tensor, scale: _Any, bias: _Any, epsilon: float = 1e-05, begin_norm_axis: int = 1) -> _Tensor: ...
from paddle.nn.functional import leaky_relu as leaky_relu
from paddle.nn.functional import leaky_relu_ as leaky_relu_
from paddle import lerp as lerp
from paddle import lerp_ as lerp_
from paddle import less_equal as less_equal
from paddle import less_equal_ as less_equal_
from paddle import less_than as less_than
from paddle import less_than_ as less_than_
from paddle import lgamma as lgamma
from paddle import lgamma_ as lgamma_
from paddle import log as log
from paddle import log10 as log10
from paddle import log10_ as log10_
from paddle import log1p as log1p
from paddle import log1p_ as log1p_
from paddle import log2 as log2
from paddle import log2_ as log2_
from paddle import log_ as log_
from paddle.nn.functional import log_softmax as log_softmax
from paddle import logical_and as logical_and
from paddle import logical_and_ as logical_and_
from paddle import logical_not as logical_not
from paddle import logical_not_ as logical_not_
from paddle import logical_or as logical_or
from paddle import logical_or_ as logical_or_
from paddle import logical_xor as logical_xor
from paddle import logical_xor_ as logical_xor_
from paddle import masked_fill as masked_fill
from paddle import masked_fill_ as masked_fill_
from paddle import masked_select as masked_select
from paddle import matmul as matmul
def matmul_grad(x: _Tensor, y: _Tensor, out_grad: _Tensor, transpose_x: bool = False, transpose_y: bool = False) -> _Any: ...
def matrix_nms(*arguments: _Any) -> _Any: ...
from paddle import max as max
from paddle import maximum as maximum
from paddle import mean as mean
from paddle import min as min
from paddle import minimum as minimum
from paddle.incubate.nn.functional import moe_combine as moe_combine
def moe_combine_grad(x: _Tensor, combine_weights: _Tensor, scatter_index: _Tensor, y_grad: _Tensor) -> _Any: 'The second result still has the feature axis; its sum over that is the gradient of the weights.'
from paddle.incubate.nn.functional import moe_gate_dispatch as moe_gate_dispatch
def moe_gate_dispatch_grad(combine_weights: _Tensor, scatter_index: _Tensor, expert_id: _Tensor, y_grad: _Tensor, combine_weights_grad: _Tensor, k: int, capacity: int, use_pad: bool) -> tuple[_Tensor, _Tensor]: 'Dispatching is the transpose of combining, so no forward input is needed.'
def multiclass_nms3(*arguments: _Any) -> _Any: ...
from paddle import multiply as multiply
from paddle import multiply_ as multiply_
from paddle import mv as mv
def nms(*arguments: _Any) -> _Any: ...
from paddle import nonzero as nonzero
from paddle import not_equal as not_equal
from paddle import not_equal_ as not_equal_
from paddle import numel as numel
from paddle.nn.functional import one_hot as one_hot
paddle: _Any
from paddle.nn.functional import pixel_shuffle as pixel_shuffle
from paddle import pow as pow
from paddle import pow_ as pow_
def prior_box(*arguments: _Any) -> _Any: ...
def psroi_pool(*arguments: _Any) -> _Any: ...
from paddle import put_along_axis as put_along_axis
from paddle import put_along_axis_ as put_along_axis_
def put_along_axis_grad(arr: _Tensor, indices: _Tensor, values: _Tensor, out: _Tensor, out_grad: _Tensor, axis: int, reduce: str, include_self: bool) -> _Any: ...
from paddle import real as real
from paddle import reciprocal as reciprocal
from paddle import reciprocal_ as reciprocal_
from paddle.nn.functional import relu as relu
from paddle.nn.functional import relu6 as relu6
from paddle.nn.functional import relu_ as relu_
from paddle import remainder as remainder
from paddle import remainder_ as remainder_
from paddle import reshape as reshape
from paddle import reshape_ as reshape_
def reshape_grad(x: _Tensor, out_grad: _Tensor) -> _Any: ...
def rnn(*arguments: _Any) -> _Any: ...
def roi_align(*arguments: _Any) -> _Any: ...
def roi_pool(*arguments: _Any) -> _Any: ...
from paddle import roll as roll
from paddle import round as round
from paddle import round_ as round_
from paddle import rsqrt as rsqrt
from paddle import rsqrt_ as rsqrt_
from paddle import scale as scale
from paddle import scale_ as scale_
from paddle import scatter as scatter
from paddle import scatter_ as scatter_
from paddle import scatter_nd_add as scatter_nd_add
def seed_offset_for(dropout: float, training: bool, fixed: _Tensor | None, rng_name: str = '') -> _Tensor: "The seed and offset with which a call's dropout can be repeated."
from paddle.nn.functional import selu as selu
from paddle import shape as shape
from paddle.nn.functional import sigmoid as sigmoid
from paddle import sigmoid_ as sigmoid_
from paddle import sign as sign
from paddle.nn.functional import silu as silu
from paddle import sin as sin
from paddle import sin_ as sin_
from paddle import sinh as sinh
from paddle import sinh_ as sinh_
from paddle.nn.functional import softmax as softmax
from paddle.nn.functional import softmax_ as softmax_
from paddle.nn.functional import softplus as softplus
from paddle.nn.functional import softshrink as softshrink
from paddle.nn.functional import softsign as softsign
def spectral_norm(*arguments: _Any) -> _Any: ...
from paddle import sqrt as sqrt
from paddle import sqrt_ as sqrt_
from paddle import square as square
from paddle import square_ as square_
def squared_l2_norm(x: _Tensor) -> _Tensor: 'The sum of squares, of shape `[1]`; in float32 for half precision.'
from paddle import squeeze as squeeze
from paddle import squeeze_ as squeeze_
from paddle import stack as stack
from paddle import strided_slice as strided_slice
from paddle import subtract as subtract
from paddle import subtract_ as subtract_
from paddle import sum as sum
from paddle.nn.functional import swiglu as swiglu
def swiglu_grad(x: _Tensor, y: _Tensor | None, out_grad: _Tensor) -> _Any: ...
from paddle.nn.functional import swish as swish
def sync_batch_norm_(x: _Tensor, mean: _Tensor, variance: _Tensor, scale: _Any, bias: _Any, *options: _Any) -> _Any: "`batch_norm` over the batches of all processes; of several, it does not give the batch's statistics."
from paddle import take_along_axis as take_along_axis
from paddle import tan as tan
from paddle import tan_ as tan_
from paddle import tanh as tanh
from paddle import tanh_ as tanh_
from paddle import tile as tile
from paddle import topk as topk
def topk_grad(x: _Tensor, indices: _Tensor, out_grad: _Tensor, k: int, axis: int = -1, *order: bool) -> _Any: ...
from paddle import trace as trace
from paddle import transpose as transpose
from paddle import transpose_ as transpose_
from paddle import tril as tril
from paddle import tril_ as tril_
from paddle import triu as triu
from paddle import triu_ as triu_
from paddle import unsqueeze as unsqueeze
from paddle import unsqueeze_ as unsqueeze_
from paddle import where as where
from paddle import where_ as where_
def yolo_box(*arguments: _Any) -> _Any: ...
F = functional
batch_norm_ = batch_norm
flatten_grad = reshape_grad
fused = _functional
inverse = inv
