# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor as _Tensor
from paddle import bitwise_not as _bitwise_not
from paddle import bitwise_not_ as _bitwise_not_
from paddle import clip as _clip
from paddle import clip_ as _clip_
from paddle import concat as _concat
from paddle import divide as _divide
from paddle import divide_ as _divide_
from paddle import equal as _equal
from paddle import flip as _flip
from paddle import greater_equal as _greater_equal
from paddle import greater_than as _greater_than
from paddle import less_equal as _less_equal
from paddle import less_than as _less_than
from paddle import less_than_ as _less_than_
from paddle import lgamma as _lgamma
from paddle import lgamma_ as _lgamma_
from paddle import multiply as _multiply
from paddle import multiply_ as _multiply_
from paddle import neg as _neg
from paddle import not_equal as _not_equal
from paddle import outer as _outer
from paddle import randn as _randn
from paddle import remainder as _remainder
from paddle import remainder_ as _remainder_
from paddle import seed as _seed
from paddle import sign as _sign
from paddle import subtract as _subtract
from paddle import subtract_ as _subtract_
from paddle import take_along_axis as _take_along_axis
from paddle import transpose as _transpose
from paddle import vstack as _vstack
from paddle._unnamed import VarType
from paddle.linalg import inv as _inv
from typing import Any
from typing import overload
from . import array as array
from . import attribute as attribute
from . import compat_softmax as compat_softmax
from . import creation as creation
from . import layer_function_generator as layer_function_generator
from . import linalg as linalg
from . import logic as logic
from . import manipulation as manipulation
from . import math as math
from . import ops as ops
from . import random as random
from . import search as search
from . import stat as stat
from . import to_string as to_string
from paddle import BFloat16Tensor as BFloat16Tensor
from paddle import BoolTensor as BoolTensor
from paddle import ByteTensor as ByteTensor
from paddle import CharTensor as CharTensor
from paddle import DoubleTensor as DoubleTensor
from paddle import FloatTensor as FloatTensor
from paddle import Generator as Generator
from paddle import HalfTensor as HalfTensor
from paddle import IntTensor as IntTensor
from paddle import LongTensor as LongTensor
from paddle import MmapStorage as MmapStorage
from paddle import ShortTensor as ShortTensor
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
from paddle import allclose as allclose
from paddle import amax as amax
from paddle import amin as amin
from paddle import angle as angle
from paddle import any as any
from paddle import arange as arange
from paddle import argmax as argmax
from paddle import argmin as argmin
from paddle import argsort as argsort
from paddle import argwhere as argwhere
def array_length(array: Sequence[_Tensor]) -> Any: 'The length of a list; in static mode, as a tensor.'
def array_read(array: Sequence[_Tensor], i: _Tensor) -> _Tensor: 'The tensor at position `i` of a list.'
def array_write(x: _Tensor, i: _Tensor, array: Sequence[_Tensor] | None = None) -> list[_Tensor]: 'Put `x` at position `i` of a list, which may be its end.'
from paddle import as_complex as as_complex
from paddle import as_real as as_real
from paddle import as_strided as as_strided
from paddle import as_tensor as as_tensor
from paddle import asarray as asarray
from paddle import asin as asin
from paddle import asin_ as asin_
from paddle import asinh as asinh
from paddle import asinh_ as asinh_
from paddle import assign as assign
def astype(self: _Tensor, dtype: Any, *, out: Any = None) -> _Tensor: 'This tensor in another dtype; itself if it has that one.'
from paddle import atan as atan
from paddle import atan2 as atan2
from paddle import atan_ as atan_
from paddle import atanh as atanh
from paddle import atanh_ as atanh_
from paddle import atleast_1d as atleast_1d
from paddle import atleast_2d as atleast_2d
from paddle import atleast_3d as atleast_3d
from paddle import baddbmm as baddbmm
from paddle import baddbmm_ as baddbmm_
from paddle import bernoulli as bernoulli
from paddle import bernoulli_ as bernoulli_
from paddle import bincount as bincount
from paddle import binomial as binomial
from paddle import bitwise_and as bitwise_and
from paddle import bitwise_and_ as bitwise_and_
from paddle import bitwise_left_shift as bitwise_left_shift
from paddle import bitwise_left_shift_ as bitwise_left_shift_
from paddle import bitwise_not as bitwise_not
from paddle import bitwise_not_ as bitwise_not_
from paddle import bitwise_or as bitwise_or
from paddle import bitwise_or_ as bitwise_or_
from paddle import bitwise_right_shift as bitwise_right_shift
from paddle import bitwise_right_shift_ as bitwise_right_shift_
from paddle import bitwise_xor as bitwise_xor
from paddle import bitwise_xor_ as bitwise_xor_
from paddle import block_diag as block_diag
from paddle import bmm as bmm
from paddle import broadcast_shape as broadcast_shape
from paddle import broadcast_shapes as broadcast_shapes
from paddle import broadcast_tensors as broadcast_tensors
from paddle import broadcast_to as broadcast_to
from paddle import bucketize as bucketize
from paddle import cartesian_prod as cartesian_prod
from paddle import cast as cast
from paddle import cast_ as cast_
from paddle import cauchy_ as cauchy_
from paddle import cdist as cdist
from paddle import ceil as ceil
from paddle import ceil_ as ceil_
from paddle import check_shape as check_shape
from paddle.linalg import cholesky as cholesky
from paddle.linalg import cholesky_inverse as cholesky_inverse
from paddle.linalg import cholesky_solve as cholesky_solve
from paddle import chunk as chunk
from paddle import clip as clip
from paddle import clip_ as clip_
from paddle import clone as clone
from paddle import column_stack as column_stack
from paddle import combinations as combinations
from paddle import complex as complex
from paddle import concat as concat
from paddle.linalg import cond as cond
from paddle import conj as conj
from paddle import copysign as copysign
from paddle import copysign_ as copysign_
from paddle.linalg import corrcoef as corrcoef
from paddle import cos as cos
from paddle import cos_ as cos_
from paddle import cosh as cosh
from paddle import cosh_ as cosh_
from paddle import count_nonzero as count_nonzero
from paddle.linalg import cov as cov
def create_array(dtype: Any, initialized_list: Sequence[_Tensor] | None = None) -> list[_Tensor]: "A list of tensors, as in Paddle's eager mode."
def create_parameter(shape: Any, dtype: Any, name: str | None = None, attr: Any = None, is_bias: bool = False, default_initializer: Any = None) -> _Tensor: '`paddle.create_parameter`, which Paddle also has on Tensor.'
def create_tensor(dtype: Any, name: str | None = None, persistable: bool = False) -> _Tensor: 'An empty tensor, for `assign` to fill.'
from paddle import crop as crop
from paddle import cross as cross
from paddle import cummax as cummax
from paddle import cummin as cummin
from paddle import cumprod as cumprod
from paddle import cumprod_ as cumprod_
from paddle import cumsum as cumsum
from paddle import cumsum_ as cumsum_
from paddle import cumulative_trapezoid as cumulative_trapezoid
from paddle import deg2rad as deg2rad
from paddle.linalg import det as det
from paddle import diag as diag
from paddle import diag_embed as diag_embed
from paddle import diagflat as diagflat
from paddle import diagonal as diagonal
from paddle import diagonal_scatter as diagonal_scatter
from paddle import diff as diff
from paddle import digamma as digamma
from paddle import digamma_ as digamma_
from paddle import dist as dist
from paddle import divide as divide
from paddle import divide_ as divide_
from paddle import dot as dot
from paddle import dsplit as dsplit
from paddle import dstack as dstack
from paddle.linalg import eig as eig
from paddle.linalg import eigh as eigh
from paddle.linalg import eigvals as eigvals
from paddle.linalg import eigvalsh as eigvalsh
from paddle import einsum as einsum
from paddle import empty as empty
from paddle import empty_like as empty_like
from paddle import equal as equal
from paddle import equal_ as equal_
from paddle import equal_all as equal_all
from paddle import erf as erf
from paddle import erf_ as erf_
from paddle import erfinv as erfinv
from paddle import erfinv_ as erfinv_
from paddle import exp as exp
from paddle import exp_ as exp_
from paddle import expand as expand
from paddle import expand_as as expand_as
from paddle import expm1 as expm1
from paddle import expm1_ as expm1_
def exponential_(x: _Tensor, lam: float = 1.0, name: str | None = None, *, out: Any = None) -> _Tensor: 'Fill `x` with exponential values of rate `lam`.'
from paddle import eye as eye
def fill_(x: _Tensor, value: Any, *, out: Any = None) -> _Tensor: 'Set every element to `value`.'
def fill_constant(shape: Any, dtype: Any, value: Any, force_cpu: bool = False, out: _Tensor | None = None, name: str | None = None, *, place: Any = None) -> _Tensor: "`full`, with Paddle 1's order of arguments."
def fill_diagonal_(x: _Tensor, value: float, offset: int = 0, wrap: bool = False, name: str | None = None, *, out: Any = None) -> _Tensor: 'Set a diagonal to `value`. With `wrap`, that of a tall matrix starts again after one skipped row.'
def fill_diagonal_tensor(x: _Tensor, y: _Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1, name: str | None = None, *, out: Any = None) -> _Tensor: 'The same as `diagonal_scatter`.'
from paddle import fill_diagonal_tensor_ as fill_diagonal_tensor_
from paddle import finfo as finfo
from paddle import flatten as flatten
from paddle import flatten_ as flatten_
from paddle import flip as flip
from paddle import floor as floor
from paddle import floor_ as floor_
from paddle import floor_divide as floor_divide
from paddle import floor_divide_ as floor_divide_
from paddle import fmax as fmax
from paddle import fmin as fmin
from paddle.linalg import fp8_fp8_half_gemm_fused as fp8_fp8_half_gemm_fused
from paddle import frac as frac
from paddle import frac_ as frac_
from paddle import frexp as frexp
from paddle import from_dlpack as from_dlpack
from paddle import from_numpy as from_numpy
from paddle import full as full
from paddle import full_like as full_like
from paddle import gammainc as gammainc
from paddle import gammainc_ as gammainc_
from paddle import gammaincc as gammaincc
from paddle import gammaincc_ as gammaincc_
from paddle import gather as gather
from paddle import gather_nd as gather_nd
from paddle import gcd as gcd
from paddle import gcd_ as gcd_
from paddle import geometric_ as geometric_
from paddle import get_cuda_rng_state as get_cuda_rng_state
from paddle import get_rng_state as get_rng_state
from paddle import greater_equal as greater_equal
from paddle import greater_equal_ as greater_equal_
from paddle import greater_than as greater_than
from paddle import greater_than_ as greater_than_
from paddle import heaviside as heaviside
from paddle import histogram as histogram
from paddle import histogram_bin_edges as histogram_bin_edges
from paddle import histogramdd as histogramdd
from paddle.linalg import householder_product as householder_product
from paddle import hsplit as hsplit
from paddle import hstack as hstack
from paddle import hypot as hypot
from paddle import hypot_ as hypot_
from paddle import i0 as i0
from paddle import i0_ as i0_
from paddle import i0e as i0e
from paddle import i1 as i1
from paddle import i1e as i1e
from paddle import iinfo as iinfo
from paddle import imag as imag
from paddle import increment as increment
from paddle import index_add as index_add
from paddle import index_add_ as index_add_
from paddle import index_fill as index_fill
from paddle import index_fill_ as index_fill_
from paddle import index_put as index_put
from paddle import index_put_ as index_put_
from paddle import index_sample as index_sample
from paddle import index_select as index_select
from paddle import inner as inner
from paddle.linalg import inv as inv
from paddle import is_complex as is_complex
from paddle import is_empty as is_empty
from paddle import is_floating_point as is_floating_point
from paddle import is_integer as is_integer
from paddle import is_tensor as is_tensor
from paddle import isclose as isclose
from paddle import isfinite as isfinite
from paddle import isin as isin
from paddle import isinf as isinf
from paddle import isnan as isnan
from paddle import isneginf as isneginf
from paddle import isposinf as isposinf
from paddle import isreal as isreal
from paddle.signal import istft as istft
from paddle import kron as kron
from paddle import kthvalue as kthvalue
from paddle import lcm as lcm
from paddle import lcm_ as lcm_
from paddle import ldexp as ldexp
from paddle import ldexp_ as ldexp_
from paddle import lerp as lerp
from paddle import lerp_ as lerp_
from paddle import less_equal as less_equal
from paddle import less_equal_ as less_equal_
from paddle import less_than as less_than
from paddle import less_than_ as less_than_
from paddle import lgamma as lgamma
from paddle import lgamma_ as lgamma_
from paddle import linspace as linspace
from paddle import log as log
from paddle import log10 as log10
from paddle import log10_ as log10_
from paddle import log1p as log1p
from paddle import log1p_ as log1p_
from paddle import log2 as log2
from paddle import log2_ as log2_
from paddle import log_ as log_
from paddle import log_normal as log_normal
from paddle import log_normal_ as log_normal_
from paddle import logaddexp as logaddexp
from paddle import logcumsumexp as logcumsumexp
from paddle import logical_and as logical_and
from paddle import logical_and_ as logical_and_
from paddle import logical_not as logical_not
from paddle import logical_not_ as logical_not_
from paddle import logical_or as logical_or
from paddle import logical_or_ as logical_or_
from paddle import logical_xor as logical_xor
from paddle import logical_xor_ as logical_xor_
from paddle import logit as logit
from paddle import logit_ as logit_
from paddle import logspace as logspace
from paddle import logsumexp as logsumexp
from paddle.linalg import lstsq as lstsq
from paddle.linalg import lu as lu
from paddle.linalg import lu_solve as lu_solve
from paddle.linalg import lu_unpack as lu_unpack
from paddle import masked_fill as masked_fill
from paddle import masked_fill_ as masked_fill_
from paddle import masked_scatter as masked_scatter
from paddle import masked_scatter_ as masked_scatter_
from paddle import masked_select as masked_select
from paddle import matmul as matmul
from paddle.linalg import matrix_exp as matrix_exp
from paddle.linalg import matrix_norm as matrix_norm
from paddle.linalg import matrix_power as matrix_power
from paddle.linalg import matrix_rank as matrix_rank
from paddle import matrix_transpose as matrix_transpose
from paddle import max as max
from paddle import maximum as maximum
from paddle import mean as mean
from paddle import median as median
from paddle import meshgrid as meshgrid
from paddle import min as min
from paddle import minimum as minimum
from paddle import mm as mm
from paddle import mode as mode
from paddle import moveaxis as moveaxis
from paddle import msort as msort
from paddle.linalg import multi_dot as multi_dot
from paddle import multigammaln as multigammaln
from paddle import multigammaln_ as multigammaln_
from paddle import multinomial as multinomial
from paddle import multiplex as multiplex
from paddle import multiply as multiply
from paddle import multiply_ as multiply_
from paddle import mv as mv
from paddle import nan_to_num as nan_to_num
from paddle import nan_to_num_ as nan_to_num_
from paddle import nanmean as nanmean
from paddle import nanmedian as nanmedian
from paddle import nanquantile as nanquantile
from paddle import nansum as nansum
from paddle import narrow as narrow
from paddle import neg as neg
from paddle import neg_ as neg_
@overload
def new_empty(self: _Tensor, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: "A tensor to be filled later (zeros, in fact) in this tensor's dtype."
@overload
def new_empty(self: _Tensor, *sizes: int | _Tensor, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: ...
def new_full(self: _Tensor, size: Any, fill_value: Any, *, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: "A tensor of `fill_value`, by default in this tensor's dtype and place."
@overload
def new_ones(self: _Tensor, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: "Ones in this tensor's dtype."
@overload
def new_ones(self: _Tensor, *sizes: int | _Tensor, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: ...
@overload
def new_zeros(self: _Tensor, size: Any, *, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: "Zeros in this tensor's dtype."
@overload
def new_zeros(self: _Tensor, *sizes: int | _Tensor, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> _Tensor: ...
from paddle import nextafter as nextafter
from paddle import nonzero as nonzero
from paddle.functional import norm as norm
from paddle import normal as normal
from paddle import normal_ as normal_
from paddle import not_equal as not_equal
from paddle import not_equal_ as not_equal_
from paddle import numel as numel
from paddle import ones as ones
from paddle import ones_like as ones_like
from paddle.linalg import ormqr as ormqr
from paddle import outer as outer
from paddle.linalg import pca_lowrank as pca_lowrank
from paddle import pdist as pdist
from paddle import permute as permute
from paddle.linalg import pinv as pinv
from paddle import poisson as poisson
from paddle import polar as polar
from paddle import polygamma as polygamma
from paddle import polygamma_ as polygamma_
from paddle import positive as positive
from paddle import pow as pow
from paddle import pow_ as pow_
from paddle import prod as prod
pstring: VarType
from paddle import put_along_axis as put_along_axis
from paddle import put_along_axis_ as put_along_axis_
from paddle.linalg import qr as qr
from paddle import quantile as quantile
from paddle import rad2deg as rad2deg
from paddle import rand as rand
from paddle import rand_like as rand_like
from paddle import randint as randint
from paddle import randint_like as randint_like
from paddle import randn as randn
from paddle import randn_like as randn_like
def random_(x: _Tensor, from_: int = 0, to: int | None = None, *, generator: Any = None, out: Any = None) -> _Tensor: 'Fill `x` with integers in `[from_, to)`; by default up to the largest that its dtype holds exactly.'
from paddle import randperm as randperm
from paddle import range as range
from paddle import rank as rank
from paddle import ravel as ravel
raw: VarType
from paddle import real as real
from paddle import reciprocal as reciprocal
from paddle import reciprocal_ as reciprocal_
from paddle import reduce_as as reduce_as
from paddle import remainder as remainder
from paddle import remainder_ as remainder_
from paddle import renorm as renorm
from paddle import renorm_ as renorm_
@overload
def repeat(input: _Tensor, repeats: Any, *, out: Any = None) -> _Tensor: 'The same as `tile`.'
@overload
def repeat(input: _Tensor, *sizes: int | _Tensor, out: Any = None) -> _Tensor: ...
from paddle import repeat_interleave as repeat_interleave
from paddle import reshape as reshape
from paddle import reshape_ as reshape_
def resize_(x: _Tensor, shape: Any = ..., fill_zero: bool = False, name: str | None = None, *, out: Any = None, size: Any = ...) -> _Tensor: 'Give `x` a shape of any size: its elements are cut short or followed by zeros.'
from paddle import roll as roll
from paddle import rot90 as rot90
from paddle import round as round
from paddle import round_ as round_
from paddle import rsqrt as rsqrt
from paddle import rsqrt_ as rsqrt_
from paddle import scale as scale
from paddle import scale_ as scale_
from paddle import scatter as scatter
from paddle import scatter_ as scatter_
from paddle import scatter_add as scatter_add
from paddle import scatter_add_ as scatter_add_
from paddle import scatter_nd as scatter_nd
from paddle import scatter_nd_add as scatter_nd_add
from paddle import scatter_reduce as scatter_reduce
from paddle import searchsorted as searchsorted
from paddle import seed as seed
from paddle import select_scatter as select_scatter
def set_(x: _Tensor, source: _Tensor | None = None, shape: Any = None, stride: Any = None, offset: int = 0, name: str | None = None, *, out: Any = None, size: Any = ...) -> _Tensor: 'Make `x` a view of `source`, laid out as for `as_strided`; without `source`, an empty tensor.'
from paddle import set_cuda_rng_state as set_cuda_rng_state
from paddle import set_printoptions as set_printoptions
from paddle import set_rng_state as set_rng_state
from paddle import shape as shape
from paddle import shard_index as shard_index
from paddle.nn.functional import sigmoid as sigmoid
from paddle import sigmoid_ as sigmoid_
from paddle import sign as sign
from paddle import signbit as signbit
from paddle import sin as sin
from paddle import sin_ as sin_
from paddle import sinc as sinc
from paddle import sinc_ as sinc_
from paddle import sinh as sinh
from paddle import sinh_ as sinh_
from paddle import slice as slice
from paddle import slice_scatter as slice_scatter
from paddle.linalg import slogdet as slogdet
from paddle import softmax as softmax
from paddle.linalg import solve as solve
from paddle import sort as sort
from paddle import split as split
def split_with_sizes(self: _Tensor, split_sizes: Any, dim: int = 0, *, out: Any = None) -> tuple[_Tensor, ...]: 'Views of parts with the given sizes.'
from paddle import sqrt as sqrt
from paddle import sqrt_ as sqrt_
from paddle import square as square
from paddle import square_ as square_
from paddle import squeeze as squeeze
from paddle import squeeze_ as squeeze_
from paddle import stack as stack
from paddle import standard_gamma as standard_gamma
from paddle import stanh as stanh
from paddle import std as std
from paddle.signal import stft as stft
from paddle import strided_slice as strided_slice
from paddle import subtract as subtract
from paddle import subtract_ as subtract_
from paddle import sum as sum
from paddle.linalg import svd as svd
from paddle.linalg import svd_lowrank as svd_lowrank
from paddle.linalg import svdvals as svdvals
from paddle import t as t
from paddle import t_ as t_
from paddle import take as take
from paddle import take_along_axis as take_along_axis
from paddle import tan as tan
from paddle import tan_ as tan_
from paddle import tanh as tanh
from paddle import tanh_ as tanh_
from paddle import tensor_split as tensor_split
from paddle import tensordot as tensordot
from paddle import tile as tile
from paddle import to_dlpack as to_dlpack
from paddle import to_tensor as to_tensor
from paddle import tolist as tolist
def top_p_sampling(x: _Tensor, ps: _Tensor, threshold: _Tensor | None = None, topp_seed: _Tensor | None = None, seed: int = -1, k: int = 0, mode: str = 'truncated', return_top: bool = False, name: str | None = None, *, out: Any = None) -> tuple[_Tensor, ...]: 'For each row of probabilities, one draw among the likeliest that add up to `ps`: its probability and index.\n\nThose below `threshold` are left out. `return_top` adds the values and the indices of the `k` largest.'
from paddle import topk as topk
from paddle import trace as trace
from paddle import transpose as transpose
from paddle import transpose_ as transpose_
from paddle import trapezoid as trapezoid
from paddle.linalg import triangular_solve as triangular_solve
from paddle import tril as tril
from paddle import tril_ as tril_
from paddle import tril_indices as tril_indices
from paddle import triu as triu
from paddle import triu_ as triu_
from paddle import triu_indices as triu_indices
from paddle import true_divide as true_divide
from paddle import trunc as trunc
from paddle import trunc_ as trunc_
from paddle import unbind as unbind
from paddle import unflatten as unflatten
from paddle import unfold as unfold
from paddle import uniform as uniform
def uniform_(x: _Tensor, min: Any = 0, max: Any = 1.0, seed: int = 0, name: str | None = None, *, out: Any = None) -> _Tensor: 'Fill `x` with values uniform on `[min, max)`.'
from paddle import unique as unique
from paddle import unique_consecutive as unique_consecutive
from paddle import unsqueeze as unsqueeze
from paddle import unsqueeze_ as unsqueeze_
from paddle import unstack as unstack
from paddle import vander as vander
from paddle import var as var
from paddle import vecdot as vecdot
from paddle.linalg import vector_norm as vector_norm
from paddle import view as view
from paddle import view_as as view_as
from paddle import view_as_complex as view_as_complex
from paddle import view_as_real as view_as_real
from paddle import vsplit as vsplit
from paddle import vstack as vstack
from paddle import where as where
from paddle import where_ as where_
def zero_(x: _Tensor, *, out: Any = None) -> _Tensor: 'Set every element to zero.'
from paddle import zeros as zeros
from paddle import zeros_like as zeros_like
bitwise_invert = _bitwise_not
bitwise_invert_ = _bitwise_not_
cat = _concat
clamp = _clip
clamp_ = _clip_
concatenate = _concat
div = _divide
div_ = _divide_
eq = _equal
floor_mod = _remainder
floor_mod_ = _remainder_
gammaln = _lgamma
gammaln_ = _lgamma_
ge = _greater_equal
ger = _outer
greater = _greater_than
gt = _greater_than
inverse = _inv
le = _less_equal
less = _less_than
less_ = _less_than_
lt = _less_than
manual_seed = _seed
mod = _remainder
mod_ = _remainder_
mul = _multiply
mul_ = _multiply_
ne = _not_equal
negative = _neg
reverse = _flip
row_stack = _vstack
sgn = _sign
standard_normal = _randn
sub = _subtract
sub_ = _subtract_
swapaxes = _transpose
swapdims = _transpose
take_along_dim = _take_along_axis
