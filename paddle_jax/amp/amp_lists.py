"""Which of Paddle's operators run in 16 bits (white) and which in float32 (black)."""

from __future__ import annotations

from collections.abc import Iterable

__all__ = [
    "EXTRA_BLACK_LIST",
    "FP16_BLACK_LIST",
    "FP16_WHITE_LIST",
    "ONLY_FP16_WHITE_LIST",
    "WHITE_LIST",
    "black_list",
    "white_list",
]


def _names(text: str) -> set[str]:
    return set(text.split())


WHITE_LIST = _names("""
    conv2d einsum flash_attn fused_gemm_epilogue fused_rotary_position_embedding linear_v2 matmul matmul_v2
    max_pool2d_with_index mul
""")
ONLY_FP16_WHITE_LIST = _names("""
    fake_quantize_dequantize_abs_max fake_quantize_dequantize_moving_average_abs_max fused_attention
    fused_feedforward
""")
FP16_WHITE_LIST = WHITE_LIST | ONLY_FP16_WHITE_LIST
FP16_BLACK_LIST = _names("""
    acos asin atanh c_softmax_with_cross_entropy c_softmax_with_multi_label_cross_entropy cosh cross_entropy
    cross_entropy2 cumprod cumsum dist erfinv exp expm1 frobenius_norm group_norm hsigmoid_loss huber_loss
    layer_norm log log10 log2 log_loss log_softmax margin_cross_entropy mean nll_loss pnorm pow reciprocal
    reduce_mean reduce_prod reduce_sum renorm rsqrt sigmoid_cross_entropy_with_logits sinh softmax
    softmax_with_cross_entropy softmin softplus square tan tanh_shrink triplet_margin_loss
""")
# Black at O2 as well.
EXTRA_BLACK_LIST = _names("""
    bicubic_interp_v2 bilinear_interp_v2 linear_interp_v2 lookup_table lookup_table_v2 nearest_interp_v2 scatter
    trilinear_interp_v2
""")
BF16_WHITE_LIST, BF16_BLACK_LIST = WHITE_LIST, FP16_BLACK_LIST


def white_list() -> dict[str, dict[str, set[str]]]:
    """The default white lists, by dtype and level."""
    lists = {"float16": FP16_WHITE_LIST, "bfloat16": BF16_WHITE_LIST}
    return {dtype: dict.fromkeys(("OD", "O1", "O2"), names) for dtype, names in lists.items()}


def black_list() -> dict[str, dict[str, set[str]]]:
    """The default black lists, by dtype and level."""
    lists = {"float16": FP16_BLACK_LIST, "bfloat16": BF16_BLACK_LIST}
    return {
        dtype: {"OD": set(), "O1": names | EXTRA_BLACK_LIST, "O2": EXTRA_BLACK_LIST}
        for dtype, names in lists.items()
    }


def _update_list(
    custom_white_list: Iterable[str] | None,
    custom_black_list: Iterable[str] | None,
    level: str = "O1",
    dtype: str = "float16",
) -> tuple[set[str], set[str]]:
    """The white and the black list, in which the custom ones override the defaults."""
    if level == "O0":
        return set(), set()
    if isinstance(custom_white_list, str) or isinstance(custom_black_list, str):
        raise TypeError("A custom white or black list must be a list, tuple or set of names, not one string.")
    white, black = set(custom_white_list or ()), set(custom_black_list or ())
    if both := white & black:
        raise ValueError(f"The custom white list and the custom black list overlap in {sorted(both)}.")
    return (white_list()[dtype][level] - black) | white, (black_list()[dtype][level] - white) | black
