"""Which ops `auto_cast` touches, by name. Views, new tensors, optimizers and metrics keep their dtypes."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Paddle has no 16-bit form of these, so they run in float32 whatever the lists say.
WIDE = _names("""
    angle bin_edges cholesky cholesky_inverse cholesky_solve complex condition conj corrcoef covariance ctc_loss
    det eig eigh eigvals eigvalsh has_no_nan histogram householder_product imag inverse low_rank lstsq lu lu_solve
    lu_unpack matrix_exp matrix_power matrix_rank multi_dot ormqr pinv polar qr real rnnt_loss slogdet solve svd
    svdvals triangular_solve without_padding
""")
# The lists decide, and else the inputs.
LISTED = _names("""
    abs acos acosh adaptive_avg_pool adaptive_max_pool add add_n addmm affine_grid all allclose alpha_dropout amax
    amin any are_fractions argmax argmin argsort asin asinh atan atan2 atanh avg_pool baddbmm batch_norm bilinear
    binary_cross_entropy binary_cross_entropy_with_logits bitwise bitwise_not block_diag bmm cache_heads
    cal_aux_loss cartesian_prod cdist ceil cell_scan cell_step celu channel_shuffle clip column_mask combine
    complete_tree_loss concat conv conv_transpose coordinate_extremes copysign cos cosh cosine_embedding_loss
    cosine_similarity count_nonzero cross cross_entropy cross_entropy_with_softmax_bwd_w_downcast cummax cummin
    cumprod cumsum cumulative_trapezoid deform_conv2d deg2rad diag diag_embed diagflat diagonal_scatter dice_loss
    diff digamma dist divide dot downscale dropout dropout_key einsum elu embedding equal equal_all erf erfinv exp
    expand expand_modality_expert_id expm1 fast_ln fast_rms_norm fill_diagonal fixed_pow flip floor floor_divide
    fmax fmin fold frac fractional_pool frexp frozen_batch_norm fused fused_bias_act fused_layer_norm
    fused_partial_rope fused_rms_norm fused_rms_norm_ext gather_nd gaussian_nll_loss gcd gelu glu greater_equal
    greater_than grid_sample group_norm gumbel_softmax hardshrink hardsigmoid hardswish hardtanh has_no_zero
    in_unit_interval
    heaviside hinge_embedding_loss hypot i0 i0e i1 i1e incomplete_gamma index_add index_fill index_put inner
    instance_norm int_bincount interpolate isclose isfinite isin isinf isnan isneginf isposinf isreal kl_div kron
    kthvalue l1_loss label_smooth layer_norm lcm ldexp leaky_relu lerp less_equal less_than lgamma linear
    local_response_norm log log10 log1p log2 log_loss log_sigmoid log_softmax logaddexp logcumsumexp logical_and
    logical_not logical_or logical_right_shift logical_xor logit logsumexp lp_pool margin_ranking_loss masked_fill
    masked_scatter matmul matrix_norm max_pool maximum maxout mean median meshgrid minimum mish mode
    moe_gate_dispatch mse_loss multi_head multi_label_margin_loss multi_label_soft_margin_loss multi_margin_loss
    multigammaln multiplex multiply mv nan_to_num nanmean nansum neg nextafter nll_loss normalize not_equal
    npair_loss one_hot outer own_moments packed_mask pad padding_bias pairwise_distance
    path_loss pdist permuted pixel_shuffle pixel_unshuffle poisson_nll_loss polygamma pow prelu prod put_along
    quantile rad2deg random_slope reciprocal reduce_as relu relu6 remainder renorm repeat_each rms_norm roll rot90
    rotary round rows_added rsqrt scale scatter scatter_nd_add scatter_planes searchsorted selu sequence_mask
    shard_index sigmoid sigmoid_focal_loss sign signbit sin sinc sinh smooth_l1_loss soft_margin_loss softmax
    softplus softshrink softsign sort sparse_mask split_heads sqrt square square_error_cost stack stanh subtract
    sum swiglu swish take take_along take_flat tan tanh tanhshrink temporal_shift tensordot thresholded_relu tile
    topk trace trace_back trapezoid tril triplet triplet_margin_loss triu trunc trunc_divide unfold unpermuted
    vander var vecdot vector_norm where with_margin
""")
