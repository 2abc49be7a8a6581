# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import Dropout as Dropout
from paddle.nn import Layer as Layer
from paddle.nn import LayerList as LayerList
from paddle.nn import LayerNorm as LayerNorm
from paddle.nn import Linear as Linear
from paddle.nn import MultiHeadAttention as MultiHeadAttention
from paddle import ParamAttr as ParamAttr
from paddle.nn import Transformer as Transformer
from paddle.nn import TransformerDecoder as TransformerDecoder
from paddle.nn import TransformerDecoderLayer as TransformerDecoderLayer
from paddle.nn import TransformerEncoder as TransformerEncoder
from paddle.nn import TransformerEncoderLayer as TransformerEncoderLayer
_convert_attention_mask: Any
_convert_param_attr_to_list: Any
from paddle.common_ops_import import convert_dtype as convert_dtype
paddle: Any
from paddle import tensor as tensor
F = functional
