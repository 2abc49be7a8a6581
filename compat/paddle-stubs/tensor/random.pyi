# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle import randn as _randn
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle import bernoulli as bernoulli
from paddle import bernoulli_ as bernoulli_
from paddle import binomial as binomial
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle import check_shape as check_shape
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.framework import dygraph_only as dygraph_only
from paddle.tensor import exponential_ as exponential_
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import log_normal as log_normal
from paddle import log_normal_ as log_normal_
from paddle import multinomial as multinomial
from paddle import normal as normal
from paddle import normal_ as normal_
paddle: Any
from paddle import poisson as poisson
from paddle import rand as rand
from paddle import rand_like as rand_like
from paddle import randint as randint
from paddle import randint_like as randint_like
from paddle import randn as randn
from paddle import randn_like as randn_like
from paddle.tensor import random_ as random_
from paddle import randperm as randperm
from paddle import standard_gamma as standard_gamma
from paddle import uniform as uniform
from paddle.tensor import uniform_ as uniform_
from paddle.framework import use_pir_api as use_pir_api
DataType = dtype
standard_normal = _randn
