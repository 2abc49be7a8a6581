# Written by `python -m tests.api.stubs`.
from paddle.incubate.nn import functional
from typing import Any
from paddle.nn.initializer import Constant as Constant
from paddle.incubate.nn import FusedBiasDropoutResidualLayerNorm as FusedBiasDropoutResidualLayerNorm
from paddle.incubate.nn import FusedFeedForward as FusedFeedForward
from paddle.incubate.nn import FusedMultiHeadAttention as FusedMultiHeadAttention
FusedMultiTransformer: Any
from paddle.incubate.nn import FusedTransformerEncoderLayer as FusedTransformerEncoderLayer
from paddle.nn import Layer as Layer
from paddle.nn import MultiHeadAttention as MultiHeadAttention
_convert_attention_mask: Any
_convert_param_attr_to_list: Any
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle import no_grad as no_grad
paddle: Any
incubate_f = functional
