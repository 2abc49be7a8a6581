"""Rules for fused ops: those that Paddle's optimisation passes write, and those of `paddle.incubate`."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from ... import ops
from ..._core.tensor import Tensor
from ...nn import functional as F
from .. import _catalog
from ._network_rules import WINDOW, convolution
from ._rules import Call, UnsupportedError, call, composite, rewrite, runtime_op

_ACTIVATIONS: dict[str, Callable[..., Any]] = {
    "relu": F.relu, "gelu": F.gelu, "sigmoid": F.sigmoid, "tanh": ops.tanh, "swish": F.silu, "silu": F.silu,
}  # fmt: skip


def _activated(made: Call, name: str) -> Call:
    if name in ("", "none", "identity"):
        return made
    if name not in _ACTIVATIONS:
        raise UnsupportedError(f"the activation {name}")
    return call(_ACTIVATIONS[name], made)


def _incubating(name: str) -> Any:
    """`incubate` lies above this package, so its ops are looked up by name."""
    return _catalog.find(f"incubate.nn.functional.{name}")


@runtime_op
def _flat_linear(x: Tensor, weight: Tensor, bias: Tensor | None, rows: int) -> Tensor:
    x = x if x.ndim == rows + 1 else ops.flatten(x, rows)
    return F.linear(x, weight, None if bias is None else ops.flatten(bias))


@runtime_op
def _normalized_sum(terms: Sequence[Tensor], scale: Any, bias: Any, epsilon: float, axis: int) -> Tensor:
    total = functools.reduce(ops.add, terms)
    return F.layer_norm(total, total.shape[axis:], scale, bias, epsilon)


@rewrite("fc gemm_epilogue", "Input W Bias ; -ALL_KERNELS_MUST_COMPUTE_RUNTIME_SHAPE")
def _fc(x: Any, weight: Any, bias: Any, *, in_num_col_dims: int = 1, activation_type: str = "") -> Call:
    return _activated(call(_flat_linear, x, weight, bias, in_num_col_dims), activation_type)


@rewrite("fused_gemm_epilogue", "X Y Bias")
def _gemm(
    x: Any, y: Any, bias: Any, *, trans_x: bool = False, trans_y: bool = False, activation: str = ""
) -> Call:
    return call(_incubating("fused_linear_activation"), x, y, bias, trans_x, trans_y, activation or "none")


@rewrite(
    "fused_conv2d_add_act / fused_conv2d_add_act conv2d_fusion",
    f"Input Filter Bias ResidualData ; {WINDOW} dilations groups -> Output",
)
def _fused_convolution(
    x: Any, weight: Any, bias: Any, residual: Any, *, activation: str = "relu", **options: Any
) -> Call:
    made = convolution(x, weight, None if bias is None else call(ops.flatten, bias), **options)
    return _activated(made if residual is None else call(ops.add, made, residual), activation)


@rewrite("skip_layernorm", "X Y Scale Bias")
def _skip_layer_norm(x: Any, y: Any, scale: Any, bias: Any, *, epsilon: float, begin_norm_axis: int) -> Call:
    return call(_normalized_sum, [x, y], scale, bias, epsilon, begin_norm_axis)


@rewrite("fused_fc_elementwise_layernorm", "X W Y Bias0 Scale Bias1")
def _fc_layer_norm(
    x: Any, weight: Any, y: Any, bias: Any, scale: Any, shift: Any, *, x_num_col_dims: int = 1,
    activation_type: str = "", epsilon: float = 1e-5, begin_norm_axis: int = 1,
) -> Call:  # fmt: skip
    product = _fc(x, weight, bias, in_num_col_dims=x_num_col_dims, activation_type=activation_type)
    return call(_normalized_sum, [product, y], scale, shift, epsilon, begin_norm_axis)


@composite("fused_embedding_eltwise_layernorm", "Ids* Embs* Bias Scale")
def _embeddings(ids: list[Tensor], tables: list[Tensor], bias: Tensor, scale: Tensor, *, epsilon: float) -> Tensor:
    rows = [F.embedding(ops.reshape(each, each.shape[:2]), table) for each, table in zip(ids, tables, strict=True)]
    return _normalized_sum(rows, scale, bias, epsilon, -1)


@composite("self_dp_attention", "X ; -head_number")
def _self_attention(x: Tensor, mask: Tensor | None = None, *, alpha: float = 1.0) -> Tensor:
    """From `[batch, length, 3, heads, size]`."""
    query, key, value = ops.unbind(x, 2)
    return F.scaled_dot_product_attention(query, key, value, mask, scale=alpha)


@composite("multihead_matmul", "Input W Bias BiasQK ; -transpose_K -transpose_k")
def _projected_attention(
    x: Tensor, weight: Tensor, bias: Tensor, mask: Any, *, alpha: float, head_number: int
) -> Tensor:
    packed = F.linear(x, ops.flatten(weight, 1), ops.flatten(bias))
    return ops.flatten(_self_attention(ops.reshape(packed, [0, 0, 3, head_number, -1]), mask, alpha=alpha), 2)


@composite("fusion_repeated_fc_relu", "X W* Bias* -> ReluOut Out")
def _perceptron(x: Tensor, weights: list[Tensor], biases: list[Tensor]) -> list[Tensor]:
    results = [x]
    for weight, bias in zip(weights, biases, strict=True):
        results.append(F.relu(_flat_linear(results[-1], weight, bias, 1)))
    return results[1:]


@composite("fusion_squared_mat_sub", "X Y -> SquaredX SquaredY SquaredXY Out")
def _squared_products(x: Tensor, y: Tensor, *, scalar: float = 1.0) -> Sequence[Tensor]:
    squares = ops.square(x), ops.square(y), ops.square(x @ y)
    return *squares, (squares[2] - squares[0] @ squares[1]) * scalar


@rewrite("fused_softmax_mask", "X Mask")
def _masked_softmax(x: Any, mask: Any) -> Call:
    return call(F.softmax, call(ops.add, x, mask))


@composite("fused_softmax_mask_upper_triangle", "X")
def _causal_softmax(x: Tensor) -> Tensor:
    return F.softmax(x + ops.triu(ops.full(x.shape[-2:], -math.inf, x.dtype), 1))


def _forward(names: str, signature: str, name: str) -> None:
    rewrite(names, signature)(lambda *args, **kwargs: Call(_incubating(name), args, kwargs))


_QUANTIZING = "quant_scale quant_round_type quant_max_bound quant_min_bound"
_forward(
    "fused_bias_act",
    f"x bias dequant_scales shift smooth ; act_method compute_dtype {_QUANTIZING} -> out",
    "fused_bias_act",
)
_forward("fused_rms_norm_ext /", "X Scale ; epsilon -> Y InvVar", "fused_rms_norm_ext")
_forward(
    "fused_rotary_position_embedding",
    "q k v sin cos position_ids ; use_neox_rotary_style time_major rotary_emb_base -> out_q out_k out_v",
    "fused_rotary_position_embedding",
)


def _norm(name: str, x: Any, bias: Any, residual: Any, weight: Any, shift: Any, **options: Any) -> Call:
    return call(_incubating(name), x, weight, shift, bias=bias, residual=residual, **options)


_NORMING = f"x bias residual norm_weight norm_bias ; epsilon begin_norm_axis {_QUANTIZING}"
rewrite("fused_bias_residual_layernorm", f"{_NORMING} residual_alpha -> out residual_out")(
    functools.partial(_norm, "fused_layer_norm")
)
rewrite("fused_rms_norm_quant / rms_norm", f"{_NORMING} -> out residual_out")(
    functools.partial(_norm, "fused_rms_norm")
)


def _dropping(mode: str, is_test: bool, *others: str) -> dict[str, Any]:
    if not is_test or set(others) - {mode}:
        raise UnsupportedError("is_test=False, or two kinds of dropout")
    return {"training": False, "mode": mode.replace("downgrade", "downscale")}


@rewrite("fused_dropout_add", "x y seed_tensor (p) ; -seed -fix_seed -> out")
def _dropout_add(x: Any, y: Any, seed: Any, p: float, *, is_test: bool, mode: str) -> Call:
    return call(_incubating("fused_dropout_add"), x, y, p, **_dropping(mode, is_test))


@rewrite(
    "fused_bias_dropout_residual_layer_norm",
    "X Residual Bias LnScale LnBias ; dropout_rate ln_epsilon -dropout_fix_seed -dropout_seed -> Y",
)
def _residual_layer_norm(*operands: Any, is_test: bool, dropout_implementation: str, **options: Any) -> Call:
    options |= _dropping(dropout_implementation, is_test)
    return call(_incubating("fused_bias_dropout_residual_layer_norm"), *operands, **options)


@rewrite(
    "fused_feedforward",
    "X Dropout1Seed Dropout2Seed Linear1Weight Linear1Bias Linear2Weight Linear2Bias Ln1Scale Ln1Bias Ln2Scale"
    " Ln2Bias ; pre_layer_norm ln1_epsilon ln2_epsilon activation=act_method add_residual ring_id"
    " dropout1_rate=dropout1_prob dropout2_rate=dropout2_prob -dropout1_fix_seed -dropout2_fix_seed"
    " -dropout1_seed -dropout2_seed -dropout1_seed_val -dropout2_seed_val",
)
def _feedforward(
    x: Any,
    *operands: Any,
    is_test: bool,
    dropout1_implementation: str,
    dropout2_implementation: str,
    **options: Any,
) -> Call:
    _, _, first, first_bias, second, second_bias, *norms = operands
    options |= _dropping(dropout1_implementation, is_test, dropout2_implementation)
    return call(_incubating("fused_feedforward"), x, first, second, first_bias, second_bias, *norms, **options)


# So many results of Paddle's op come first, and are for its backward op.
_BEFORE_ATTENTION = 18


@runtime_op
def _attention_block(x: Tensor, **options: Any) -> list[Any]:
    result = _incubating("fused_multi_head_attention")(x, **options)
    return [None] * _BEFORE_ATTENTION + ([None, result] if options["cache_kv"] is None else [*result][::-1])


@rewrite(
    "fused_attention",
    "X LnScale LnBias QKVW QKVBias CacheKV SrcMask OutLinearW OutLinearBias Ln2Scale Ln2Bias ; num_heads"
    " transpose_qkv_wb pre_layer_norm pre_ln_epsilon=epsilon attn_dropout_rate dropout_rate ln_epsilon"
    " add_residual ring_id -attn_dropout_fix_seed -attn_dropout_seed -dropout_fix_seed -dropout_seed"
    f" -> {'Unused ' * _BEFORE_ATTENTION} CacheKVOut Y",
)
def _attention(
    x: Any,
    *operands: Any,
    is_test: bool,
    dropout_implementation: str,
    attn_dropout_implementation: str,
    **options: Any,
) -> Call:
    names = "pre_ln_scale pre_ln_bias qkv_weight qkv_bias cache_kv attn_mask linear_weight linear_bias"
    options |= _dropping(dropout_implementation, is_test, attn_dropout_implementation)
    return call(_attention_block, x, **dict(zip([*names.split(), "ln_scale", "ln_bias"], operands)), **options)
