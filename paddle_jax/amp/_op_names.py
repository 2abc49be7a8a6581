"""The names that Paddle's operator lists use for this package's ops."""

from __future__ import annotations

from typing import Any

from .._core.dispatch.op import Op

# Each op that does not just go by its own name. Paddle's usual name for it comes first.
_NAMES = {
    own: tuple(names.split())
    for own, names in {
        "linear": "linear_v2 matmul_v2 matmul linear fused_gemm_epilogue",
        "matmul": "matmul_v2 matmul",
        "tensordot": "matmul_v2 matmul",
        "inner": "matmul_v2 matmul",
        "outer": "matmul_v2 matmul",
        "fused": "flash_attn scaled_dot_product_attention",
        "rotary": "fused_rotary_position_embedding",
        "cell_step": "matmul_v2 matmul",
        "cell_scan": "rnn",
        "convert_dtype": "cast",
        "add": "elementwise_add add",
        "subtract": "elementwise_sub subtract",
        "multiply": "elementwise_mul multiply",
        "divide": "elementwise_div divide",
        "maximum": "elementwise_max maximum",
        "minimum": "elementwise_min minimum",
        "remainder": "elementwise_mod remainder",
        "floor_divide": "elementwise_floordiv floor_divide",
        "pow": "elementwise_pow",
        "fixed_pow": "pow",
        "add_n": "sum add_n",
        "sum": "reduce_sum",
        "nansum": "reduce_sum",
        "mean": "reduce_mean mean",
        "nanmean": "reduce_sum",
        "var": "reduce_sum",
        "prod": "reduce_prod prod",
        "amax": "reduce_max max",
        "amin": "reduce_min min",
        "vector_norm": "p_norm",
        "matrix_norm": "frobenius_norm",
        "cosine_similarity": "reduce_sum cos_sim",
        "embedding": "lookup_table_v2 lookup_table embedding",
        "take": "gather index_select",
        "topk": "top_k_v2 topk",
        "tanhshrink": "tanh_shrink",
        "hardswish": "hard_swish hardswish",
        "hardsigmoid": "hard_sigmoid hardsigmoid",
        "frozen_batch_norm": "batch_norm",
        "cross_entropy": "softmax_with_cross_entropy cross_entropy cross_entropy_with_softmax",
        "binary_cross_entropy": "bce_loss",
        "binary_cross_entropy_with_logits": "sigmoid_cross_entropy_with_logits",
        "sigmoid_focal_loss": "sigmoid_cross_entropy_with_logits",
        "smooth_l1_loss": "huber_loss",
        "mse_loss": "square",
        "square_error_cost": "square",
        "l1_loss": "reduce_mean",
        "kl_div": "reduce_mean kldiv_loss",
        "triplet": "triplet_margin_loss",
        "with_margin": "margin_cross_entropy",
        "path_loss": "hsigmoid_loss",
        "complete_tree_loss": "hsigmoid_loss",
        "avg_pool": "pool2d",
        "adaptive_avg_pool": "pool2d",
        "max_pool": "pool2d",
        "adaptive_max_pool": "max_pool2d_with_index",
        "interpolate": " ".join(f"{mode}_interp_v2" for mode in ("bilinear", "nearest", "linear", "bicubic")),
        "grid_sample": "grid_sampler grid_sample",
        "deform_conv2d": "deformable_conv",
    }.items()
}


def _convolution(op: Op, args: list[Any]) -> tuple[str, ...]:
    weight, groups = args[1], args[op.positions["groups"]]
    if getattr(weight, "ndim", 0) == 5:
        return ("conv3d",)
    return ("depthwise_conv2d",) if groups != 1 and weight.shape[1:2] == [1] else ("conv2d",)


def names_of(op: Op, args: list[Any]) -> tuple[str, ...]:
    """Every name under which a list may hold this call."""
    if op.name == "conv":
        return _convolution(op, args)
    if op.name == "conv_transpose":
        return ("conv3d_transpose" if getattr(args[1], "ndim", 0) == 5 else "conv2d_transpose",)
    if op.name == "max_pool" and args[op.positions["mask"]]:
        return (f"max_pool{max(args[1], 2)}d_with_index",)
    if op.name == "pow" and isinstance(args[1], int | float):
        return ("pow",)
    return _NAMES.get(op.name) or (op.name,)
