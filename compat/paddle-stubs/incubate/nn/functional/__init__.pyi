# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import embedding_grad_add_to as embedding_grad_add_to
from . import fp8 as fp8
from . import fused_transformer as fused_transformer
def batched_gemm(lhs: Tensor, rhs: Tensor, batch_sizes: Sequence[int], trans_lhs: bool = False, trans_rhs: bool = False, *, out: Any = None) -> Tensor: 'Each run of rows of `lhs` times its own matrix of `rhs`; with `trans_lhs`, `run.T @ run of rhs`, stacked.'
blha_get_max_len: Any
block_multihead_attention: Any
def build_src_rank_and_local_expert_id(expert_num_global_tensor: Tensor, expert_num_global: Sequence[int], num_local_experts: int, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'For tokens sorted by expert, given their number for each: the rank that holds it, and its index there.'
def cal_aux_loss(gate_prob: Tensor, dispatch_mask: Tensor, tokens_mask: Tensor | None, dispatch_tokens_mask: Tensor | None, num_experts: int, use_group: bool, moe_k: int, clip_min: float, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: 'The load-balancing loss, the number of tokens, and the share of them that each expert got.'
def cross_entropy_with_softmax_bwd_w_downcast(label: Tensor, softmax: Tensor, loss_grad: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The gradient of the logits, in bfloat16. A row whose label is -100 gets none.'
def embedding_grad_add_to_(token_indices: Tensor, main_grad_: Tensor, out_grad: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: "Add each row of `out_grad` to its token's row of `main_grad_`, in place."
def expand_modality_expert_id(expert_id: Tensor, num_expert_per_modality: int, group_size: int, modality_offset: int, is_group_expert: bool, name: str | None = None, *, out: Any = None) -> Tensor: "Number one modality's experts among all, where each rank holds a run for each of two modalities."
def fast_ln(x: Tensor, scale: Tensor, bias: Tensor, epsilon: float = 1e-05, *, out: Any = None, eps: float = ...) -> tuple[Tensor, Tensor, Tensor]: "Layer normalization of the last axis, with each row's mean and inverse deviation."
def fast_rms_norm(x: Tensor, scale: Tensor, epsilon: float = 1e-05, *, out: Any = None, eps: float = ...) -> tuple[Tensor, Tensor]: '`fused_rms_norm_ext` under another name.'
fp8_gemm_blockwise: Any
fp8_quant_blockwise: Any
fused_act_dequant: Any
def fused_bias_act(x: Tensor, bias: Tensor | None = None, dequant_scales: Tensor | None = None, shift: Tensor | None = None, smooth: Tensor | None = None, act_method: str = 'gelu', compute_dtype: str = 'default', quant_scale: float = -1, quant_round_type: int = 0, quant_max_bound: float = 0, quant_min_bound: float = 0, *, out: Any = None) -> Tensor: '`(act(x * dequant_scales + bias) + shift) * smooth`. "geglu" and "swiglu" halve the last axis.'
def fused_bias_dropout_residual_layer_norm(x: Tensor, residual: Tensor, bias: Tensor | None = None, ln_scale: Tensor | None = None, ln_bias: Tensor | None = None, dropout_rate: float = 0.5, ln_epsilon: float = 1e-05, training: bool = True, mode: str = 'upscale_in_train', name: str | None = None, *, out: Any = None) -> Tensor: '`layer_norm(dropout(x + bias) + residual)`.'
def fused_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: float = 0.0, is_causal: bool = False, scaling_factor: float | None = None, training: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'Attention on `[batch, length, heads, size]`; a floating-point mask is added to the scores.'
def fused_dropout_add(x: Tensor, y: Tensor, p: float = 0.5, training: bool = True, mode: str = 'upscale_in_train', name: str | None = None, *, out: Any = None) -> Tensor: '`dropout(x) + y`.'
def fused_feedforward(x: Tensor, linear1_weight: Tensor, linear2_weight: Tensor, linear1_bias: Tensor | None = None, linear2_bias: Tensor | None = None, ln1_scale: Tensor | None = None, ln1_bias: Tensor | None = None, ln2_scale: Tensor | None = None, ln2_bias: Tensor | None = None, dropout1_rate: float = 0.5, dropout2_rate: float = 0.5, activation: str = 'relu', ln1_epsilon: float = 1e-05, ln2_epsilon: float = 1e-05, pre_layer_norm: bool = False, training: bool = True, mode: str = 'upscale_in_train', ring_id: int = -1, add_residual: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'Two linear maps with a residual; `ln1` normalizes before them if `pre_layer_norm`, else `ln2` after.'
def fused_layer_norm(x: Tensor, norm_weight: Tensor | None, norm_bias: Tensor | None, epsilon: float = ..., residual_alpha: float = 1.0, begin_norm_axis: int = 1, bias: Tensor | None = None, residual: Tensor | None = None, quant_scale: float = -1, quant_round_type: int = 0, quant_max_bound: float = 0, quant_min_bound: float = 0, *, out: Any = None, eps: float = ...) -> tuple[Tensor, Tensor, Tensor, Tensor]: '`(layer_norm(total), total, mean, variance)`, where `total = x + bias + residual_alpha * residual`.\n\nWith neither `norm_weight` nor `norm_bias`, nothing is normalized and the first result is `total`.'
def fused_linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, transpose_weight: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x @ weight + bias`; with `transpose_weight` the weight is `[out, in]`.'
def fused_linear_activation(x: Tensor, y: Tensor, bias: Tensor, trans_x: bool = False, trans_y: bool = False, activation: str | None = None, *, out: Any = None) -> Tensor: '`activation(x @ y + bias)`. Its "gelu" is the tanh form, as in cuBLAS.'
def fused_matmul_bias(x: Tensor, y: Tensor, bias: Tensor | None = None, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x @ y + bias`.'
def fused_multi_head_attention(x: Tensor, qkv_weight: Tensor, linear_weight: Tensor, pre_layer_norm: bool = False, pre_ln_scale: Tensor | None = None, pre_ln_bias: Tensor | None = None, ln_scale: Tensor | None = None, ln_bias: Tensor | None = None, pre_ln_epsilon: float = 1e-05, qkv_bias: Tensor | None = None, linear_bias: Tensor | None = None, cache_kv: Tensor | None = None, attn_mask: Tensor | None = None, dropout_rate: float = 0.5, attn_dropout_rate: float = 0.5, ln_epsilon: float = 1e-05, training: bool = True, mode: str = 'upscale_in_train', ring_id: int = -1, add_residual: bool = True, num_heads: int = -1, transpose_qkv_wb: bool = False, name: str | None = None, *, out: Any = None) -> Any: "Self-attention with its projections, residual and normalization.\n\nWith `cache_kv`, `[2, batch, heads, earlier length, size]`, it also returns that with this call's added."
fused_multi_transformer: Any
def fused_partial_rope(x: Tensor, cos: Tensor, sin: Tensor, *, out: Any = None) -> Tensor: 'Rotate the last `cos.shape[-1]` features of each head: their even ones go first, then halves are paired.'
def fused_rms_norm(x: Tensor, norm_weight: Tensor | None, norm_bias: Tensor | None, epsilon: float = ..., begin_norm_axis: int = 1, bias: Tensor | None = None, residual: Tensor | None = None, quant_scale: float = -1, quant_round_type: int = 0, quant_max_bound: float = 0, quant_min_bound: float = 0, *, out: Any = None, eps: float = ...) -> tuple[Tensor, Tensor]: '`(rms_norm(total), total)`, where `total = x + bias + residual`.'
def fused_rms_norm_ext(x: Tensor, scale: Tensor, epsilon: float = 1e-05, name: str | None = None, *, out: Any = None, eps: float = ...) -> tuple[Tensor, Tensor]: '`(x * r * scale, r)` in the dtype of `scale`, where `r = 1 / sqrt(mean(x ** 2) + epsilon)` for each row.'
def fused_rotary_position_embedding(q: Tensor, k: Tensor | None = None, v: Tensor | None = None, sin: Tensor | None = None, cos: Tensor | None = None, position_ids: Tensor | None = None, use_neox_rotary_style: bool = True, time_major: bool = False, rotary_emb_base: float = 10000.0, *, out: Any = None) -> tuple[Tensor, ...]: '`q`, `k` and `v`, each rotated by its position. Without `sin` and `cos` the angles come from the base.\n\nAs in Paddle, `use_neox_rotary_style` pairs neighbours; without it, the two halves of a head are paired.'
fused_stack_transpose_quant: Any
fused_swiglu_weighted_bwd: Any
fused_transpose_split_quant: Any
fused_transpose_wlch_split_quant: Any
fused_weighted_swiglu_act_quant: Any
def int_bincount(x: Tensor, low: int, high: int, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'How often each of `low` to `high - 1` occurs. Other values are not counted.'
masked_multihead_attention: Any
def moe_combine(x: Tensor, combine_weights: Tensor, scatter_index: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'For each token, the weighted sum of its `k` rows of `x`. `scatter_index` is read as `[tokens, k]`.'
moe_combine_no_weight: Any
def moe_gate_dispatch(x: Tensor, gate_logits: Tensor, corr_bias: Tensor | None, k: int, capacity: int, use_pad: bool, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]: 'Send each row of `x` to the `k` experts with the highest `gate_logits + corr_bias`.\n\nReturns the rows by expert, their gate values `[rows, k]`, where each went `[k, rows]`, the running count per\nexpert, and the experts `[rows, k]`. With `use_pad` every expert has `capacity` rows: first choices are served\nfirst, and a choice that does not fit gets weight 0 and place 0.'
moe_gate_dispatch_and_quant: Any
moe_gate_dispatch_partial_nosoftmaxtopk: Any
moe_gate_dispatch_permute: Any
from paddle.nn.functional import swiglu as swiglu
def variable_length_memory_efficient_attention(query: Tensor, key: Tensor, value: Tensor, seq_lens: Tensor, kv_seq_lens: Tensor, mask: Tensor | None = None, scale: float | None = None, causal: bool = False, pre_cache_length: int = 0, *, out: Any = None) -> Tensor: "Attention on `[batch, heads, length, size]` within each sequence's lengths; the padding gives zeros.\n\n`mask` is added to the scores. `pre_cache_length` keys come before the `kv_seq_lens` that are counted."
