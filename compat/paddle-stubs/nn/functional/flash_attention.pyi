# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import functional
from paddle.nn.functional import flash_attention_v3_varlen as _flash_attention_v3_varlen
from typing import Any
from typing import Literal
from typing import overload
from paddle.fft import LayerHelper as LayerHelper
from paddle.nn.attention import SDPBackend as SDPBackend
from paddle import _C_ops as _C_ops
_select_sdp: Any
@overload
def flash_attention(query: Tensor, key: Tensor, value: Tensor, dropout: float = 0.0, causal: bool = False, return_softmax: Literal[False] = False, *, fixed_seed_offset: Tensor | None = None, rng_name: str = '', training: bool = True, name: str | None = None, softmax_scale: float | None = None, out: Any = None) -> Tensor: 'Attention as a pair, `(output, weights or None)`. The output is shaped like `query`.\n\nArgs:\n    query, key, value: `[batch, length, heads, size]`.\n    dropout, training: The probability of dropping a weight, and whether to.\n    causal: Hide later keys from each query.\n    return_softmax: Also compute the weights.\n    fixed_seed_offset: Equal values drop the same weights.\n    rng_name: The name of a random stream to drop by.\n    softmax_scale: Multiplies the scores; `1 / sqrt(size)` by default.\n    out: A tensor to write the result to.\n\nExample:\n    >>> from paddle.nn.functional.flash_attention import flash_attention\n    >>> x = paddle.ones([1, 5, 2, 8])\n    >>> flash_attention(x, x, x, causal=True)[0].shape\n    paddle.Size([1, 5, 2, 8])'
@overload
def flash_attention(query: Tensor, key: Tensor, value: Tensor, dropout: float = 0.0, causal: bool = False, return_softmax: bool = False, *, fixed_seed_offset: Tensor | None = None, rng_name: str = '', training: bool = True, name: str | None = None, softmax_scale: float | None = None, out: Any = None) -> tuple[Tensor, ...]: ...
from paddle.nn.functional import flash_attention_v3_varlen as flash_attention_v3_varlen
from paddle.nn.functional import flash_attn_qkvpacked as flash_attn_qkvpacked
def flash_attn_unpadded(query: Tensor, key: Tensor, value: Tensor, cu_seqlens_q: Tensor, cu_seqlens_k: Tensor, max_seqlen_q: int, max_seqlen_k: int, scale: float, dropout: float = 0.0, causal: bool = False, return_softmax: bool = False, fixed_seed_offset: Tensor | None = None, rng_name: str = '', training: bool = True, name: str | None = None, *, out: Any = None) -> tuple[Tensor, None]: '`flash_attention` on sequences packed as `[total length, heads, size]`, which start at `cu_seqlens`.\n\nMemory grows with the square of the total length.'
from paddle.nn.functional import flash_attn_varlen_qkvpacked as flash_attn_varlen_qkvpacked
from paddle.nn.functional import flashmask_attention as flashmask_attention
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
from paddle.nn.functional import sdp_kernel as sdp_kernel
from paddle.nn.attention import sdpa_kernel as sdpa_kernel
from paddle.nn.functional import sparse_attention as sparse_attention
F = functional
flash_attn_varlen_func = _flash_attention_v3_varlen
