"""The fused functions, which Paddle's CPU build cannot run, against NumPy and the plain layers."""

import numpy as np
import paddle
import pytest
import scipy.special
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from paddle import incubate, nn, to_tensor
from paddle.incubate.nn import functional as fused

from paddle_jax import engine
from paddle_jax.static import _format
from tests.oracle import floats, ints, seeded


@pytest.fixture(autouse=True)
def interpreted():
    with engine.using_mode("host"):
        yield


def close(got, want, tolerance=2e-5):
    assert list(got.shape) == list(want.shape)
    assert_allclose(np.asarray(got, float), np.asarray(want, float), rtol=tolerance, atol=tolerance)


def rms(x, axes=-1):
    return x / np.sqrt(np.mean(x**2, axes, keepdims=True) + 1e-5)


def gelu(x):
    return x * scipy.special.ndtr(x)


X, RESIDUAL, WEIGHT, BIAS = floats(2, 3, 4), floats(2, 3, 4, seed=1), floats(4), floats(4, seed=1)


def test_rms_norms():
    got, total = fused.fused_rms_norm(X, WEIGHT, BIAS, 1e-5, 2, BIAS, RESIDUAL)
    close(total, X + BIAS + RESIDUAL)
    close(got, rms(X + BIAS + RESIDUAL) * WEIGHT + BIAS)
    close(fused.fused_rms_norm(X, floats(12), None, 1e-5)[0], rms(X, (1, 2)) * floats(12).reshape(3, 4))
    for function in (fused.fused_rms_norm_ext, fused.fast_rms_norm):
        got, inverse = function(X, WEIGHT)
        close(got, rms(X) * WEIGHT)
        close(inverse, (rms(X) / X)[..., 0])
    half = fused.fused_rms_norm_ext(to_tensor(X * 300).half(), to_tensor(WEIGHT).half())  # its squares overflow
    assert [each.dtype for each in half] == [paddle.float16, paddle.float32]
    close(half[0], rms(X) * WEIGHT, 3e-3)
    with pytest.raises(ValueError, match="normalized axes"):
        fused.fused_rms_norm(X, WEIGHT, None, 1e-5)


def test_layer_norms():
    summed = X + BIAS + 0.5 * RESIDUAL
    got, total, mean, variance = fused.fused_layer_norm(X, WEIGHT, BIAS, 1e-5, 0.5, -1, BIAS, RESIDUAL)
    close(got, rms(summed - summed.mean(-1, keepdims=True)) * WEIGHT + BIAS)
    close(total, summed)
    close(paddle.stack([mean, variance]), np.stack([summed.mean(-1).ravel(), summed.var(-1).ravel()]))
    close(fused.fused_layer_norm(X, None, None, 1e-5, 0.5, 2, BIAS, RESIDUAL)[0], summed)
    close(fused.fast_ln(summed, WEIGHT, BIAS)[0], got)


def test_bias_act():
    gate, value = np.split(X + BIAS, 2, -1)
    close(fused.fused_bias_act(X, BIAS), gelu(X + BIAS))
    close(fused.fused_bias_act(X, BIAS, act_method="geglu"), gelu(gate) * value)
    close(fused.fused_bias_act(X, BIAS, act_method="swiglu"), fused.swiglu(gate, value))
    counts = ints(2, 4, dtype="int32")
    got = fused.fused_bias_act(counts, BIAS, WEIGHT, BIAS, WEIGHT, "relu", "fp32")
    close(got, (np.maximum(counts * WEIGHT + BIAS, 0) + BIAS) * WEIGHT)
    halves = np.array([[0.5, 1.5, 2.5, 99]], "float32")
    for rounding, want in enumerate(([0, 2, 2, 8], [1, 2, 3, 8])):
        got = fused.fused_bias_act(halves, None, None, None, None, "relu", "default", 0.125, rounding, 8, -8)
        assert got.dtype == paddle.int8 and got.tolist() == [want]
    with pytest.raises(ValueError, match="act_method"):
        fused.fused_bias_act(X, act_method="tanh")


def rotated(x, positions, adjacent, base=10000.0):
    """Each pair as a complex number, times a unit one."""
    size = x.shape[-1]
    first, second = (
        (np.s_[..., ::2], np.s_[..., 1::2]) if adjacent else (np.s_[..., : size // 2], np.s_[..., size // 2 :])
    )
    angles = positions[..., None, None] * base ** (-np.arange(0, size, 2) / size)
    turned, result = (x[first] + 1j * x[second]) * np.exp(1j * angles), np.empty_like(x)
    result[first], result[second] = turned.real, turned.imag
    return result


@pytest.mark.parametrize("adjacent", [True, False])
def test_rotary_embedding(adjacent):
    q, k, positions = floats(2, 3, 4, 6), floats(2, 3, 2, 6), ints(2, 3, high=7)
    rope, style = fused.fused_rotary_position_embedding, {"use_neox_rotary_style": adjacent}
    got = rope(to_tensor(q), to_tensor(k), rotary_emb_base=50.0, **style)
    close(got[1], rotated(k, np.arange(3), adjacent, 50.0))
    assert got[2] is None
    swapped = rope(to_tensor(q).swapaxes(0, 1), rotary_emb_base=50.0, time_major=True, **style)[0]
    close(swapped.swapaxes(0, 1), got[0])
    angles = np.arange(7)[:, None] * 10000.0 ** (-np.arange(0, 6, 2) / 6)
    angles = to_tensor(angles.repeat(2, 1) if adjacent else np.tile(angles, 2), "float32")
    close(rope(q, sin=angles.sin(), cos=angles.cos(), **style)[0], rotated(q, np.arange(3), adjacent))
    tables = {"sin": angles.sin()[None, :, None], "cos": angles.cos()[None, :, None], **style}
    close(rope(q, position_ids=to_tensor(positions), **tables)[0], rotated(q, positions, adjacent))
    with pytest.raises(ValueError, match="position_ids"):
        rope(q, position_ids=to_tensor(positions + 7), **tables)
    with pytest.raises(ValueError, match="even size"):
        rope(q[..., :5])


def test_partial_rope():
    x, angles = floats(1, 3, 2, 7), np.arange(3)[:, None] * 10000.0 ** np.array([0, -0.5])
    table = np.tile(angles, 2)[None, :, None].astype("float32")
    turned = rotated(x[..., 3:], np.arange(3), adjacent=True)
    want = np.concatenate([x[..., :3], turned[..., ::2], turned[..., 1::2]], -1)
    close(fused.fused_partial_rope(x, np.cos(table), np.sin(table)), want)


def test_linear_maps():
    x, weight, bias = to_tensor(X), to_tensor(floats(4, 4)), to_tensor(BIAS)
    want = X @ floats(4, 4) + BIAS
    close(fused.fused_linear(x, weight, bias), want)
    close(fused.fused_matmul_bias(x.mT, weight.T, bias, True, True), want)
    close(fused.fused_linear_activation(x, weight, bias, activation="relu"), np.maximum(want, 0))
    close(fused.fused_linear_activation(x, weight, bias, activation="gelu"), gelu(want), 1e-3)
    layer = seeded(incubate.nn.FusedLinear(4, 5, transpose_weight=True))
    close(layer(x), X @ layer.weight.numpy().T + layer.bias.numpy())


def test_dropouts():
    ones = paddle.ones([50, 40])
    layer = incubate.nn.FusedDropoutAdd(0.25)
    assert_allclose(np.unique(layer(ones, ones)), [1, 1 + 4 / 3], rtol=1e-6)
    assert (layer.eval()(ones, ones) == 2).all()
    assert (fused.fused_dropout_add(ones, ones, 0.25, False, "downscale_in_infer") == 1.75).all()
    assert 0.4 < (incubate.nn.FusedDropout()(ones) == 0).astype("float32").mean() < 0.6
    norm = seeded(incubate.nn.FusedBiasDropoutResidualLayerNorm(4)).eval()
    x, residual, parameters = to_tensor(X), to_tensor(RESIDUAL), norm.parameters()
    want = nn.functional.layer_norm(x + norm.linear_bias + residual, 4, norm.ln_scale, norm.ln_bias)
    close(norm(x, residual), want)
    close(fused.fused_bias_dropout_residual_layer_norm(x, residual, *parameters, dropout_rate=0.0), want)


@pytest.mark.parametrize("before", [False, True])
def test_an_encoder_layer_equals_the_plain_one(before):
    plain = seeded(nn.TransformerEncoderLayer(4, 2, 6, 0.0, "gelu", normalize_before=before))
    layer = incubate.nn.FusedTransformerEncoderLayer(4, 2, 6, 0.0, "gelu", normalize_before=before)
    assert isinstance(layer.fused_attn, incubate.nn.FusedMultiHeadAttention)
    assert isinstance(layer.ffn, incubate.nn.FusedFeedForward)
    projections = [plain.self_attn.q_proj, plain.self_attn.k_proj, plain.self_attn.v_proj]
    values = [paddle.stack([each.weight.T for each in projections]), paddle.stack([p.bias for p in projections])]
    for part in (plain.self_attn.out_proj, plain.norm1, plain.linear1, plain.linear2, plain.norm2):
        values += part.parameters()
    for parameter, value in zip(layer.parameters(), values, strict=True):
        parameter.set_value(value.reshape(parameter.shape))
    x, mask = to_tensor(X, stop_gradient=False), paddle.ones([3, 3]).tril().astype("bool")
    got, want = layer(x, mask), plain(x, mask)
    close(got, want)
    close(*(paddle.grad(each * to_tensor(RESIDUAL), x)[0] for each in (got, want)))
    _, cache = layer(x[:, :2], mask[:2, :2], paddle.zeros([2, 2, 2, 0, 2]))
    last, cache = layer(x[:, 2:], None, cache)
    close(last, want[:, 2:])
    assert cache.shape == [2, 2, 2, 3, 2]


def test_the_options_of_the_blocks():
    x, weight, out = to_tensor(X), to_tensor(floats(3, 2, 2, 4)), to_tensor(floats(4, 4))
    options = {"pre_layer_norm": True, "add_residual": False, "training": False}
    want = fused.fused_multi_head_attention(x, weight, out, **options)
    matrix = {"num_heads": 2, "transpose_qkv_wb": True, "mode": "downscale_in_infer"}
    close(fused.fused_multi_head_attention(x, weight.flatten(0, 2).T, out, **options, **matrix), want / 4)
    normed = rms(X - X.mean(-1, keepdims=True))
    close(fused.fused_feedforward(x, out, out, **options), np.maximum(normed @ out.numpy(), 0) @ out.numpy())
    with pytest.raises(NotImplementedError, match="ring_id"):
        fused.fused_feedforward(x, out, out, ring_id=0)


def test_masked_softmaxes():
    x, mask = floats(2, 2, 3, 3), floats(2, 1, 3, 3)
    close(incubate.softmax_mask_fuse(x, mask), scipy.special.softmax(x + mask, -1))
    close(incubate.softmax_mask_fuse_upper_triangle(x), scipy.special.softmax(np.where(np.tri(3), x, -np.inf), -1))


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.sampled_from([1, 2]), st.sampled_from([1, 3]), st.booleans())
def test_dispatch_serves_first_choices_first(seed, k, capacity, pads):
    x, gates, bias = floats(5, 2, seed=seed), floats(5, 3, low=0.1, high=1, seed=seed), floats(3, seed=seed)
    y, weights, places, ends, experts = fused.moe_gate_dispatch(x, gates, bias, k, capacity, pads)
    assert_array_equal(experts, np.argsort(-(gates + bias))[:, :k])
    counts, kept = np.zeros(3, int), np.zeros((5, k), "float32")
    starts = np.arange(3) * capacity if pads else [0, *ends.tolist()]
    for choice, row in np.ndindex(k, 5):
        expert = experts.numpy()[row, choice]
        if counts[expert] < capacity or not pads:
            assert places.numpy()[choice, row] == starts[expert] + counts[expert]
            kept[row, choice] = gates[row, expert]
        counts[expert] += 1
    assert_array_equal(ends, counts.cumsum())
    close(weights, kept)
    close(fused.moe_combine(y, weights, places.T), x * kept.sum(1, keepdims=True))


def test_the_helpers_for_experts():
    assert fused.int_bincount(np.array([[-1, 1], [3, 1]]), -1, 3).tolist() == [1, 0, 2, 0]
    assert fused.expand_modality_expert_id(np.array([[0, 1], [1, 0]]), 2, 2, 1, True).tolist() == [[2, 7], [3, 6]]
    ranks, local = fused.build_src_rank_and_local_expert_id(None, [1, 2, 0, 1], 2)
    assert (ranks.tolist(), local.tolist()) == ([0, 0, 0, 1], [0, 1, 1, 1])
    rows, matrices = floats(3, 2), floats(2, 2, 4)
    want = np.concatenate([rows[:1] @ matrices[0], rows[1:] @ matrices[1]])
    close(fused.batched_gemm(to_tensor(rows), to_tensor(matrices), [1, 2]), want)
    close(fused.batched_gemm(to_tensor(rows), to_tensor(rows), [1, 2], True)[1], rows[1:].T @ rows[1:])
    gates, sent = floats(4, 3, low=0, high=1), ints(4, 3, high=2)
    loss, tokens, _ = fused.cal_aux_loss(gates, sent, np.array([1, 1, 0, 1], "float32"), None, 3, True, 2, 1e-6)
    assert tokens == 3
    close(loss, gates.sum(0) @ sent.sum(0) / 9 * 3 / 2)


def test_steps_of_backward():
    logits, labels = to_tensor(floats(3, 4), stop_gradient=False), to_tensor([[1], [-100], [3]])
    want = paddle.grad(nn.functional.cross_entropy(logits, labels, reduction="sum"), logits)[0]
    got = fused.cross_entropy_with_softmax_bwd_w_downcast(labels, logits.softmax(-1), paddle.ones([3, 1]))
    close(got.astype("float32"), want, 1e-2)
    table = paddle.ones([3, 2])
    fused.embedding_grad_add_to_(to_tensor([[2, 2]]), table, paddle.ones([1, 2, 2], "bfloat16"))
    assert table.tolist() == [[1, 1], [1, 1], [3, 3]]


def test_gradients_against_finite_differences():
    def loss(x):
        y = fused.fused_rotary_position_embedding(fused.fused_rms_norm(x, None, None, 1e-5, 2, residual=x * x)[0])[
            0
        ]
        y = fused.fused_layer_norm(y, to_tensor(floats(4, dtype="float64")), None, 1e-5, 1.0, 3)[0]
        y = fused.fused_bias_act(incubate.softmax_mask_fuse_upper_triangle(y), act_method="swiglu")
        rows, weights, places, *_ = fused.moe_gate_dispatch(y.reshape([6, 2]), x.reshape([6, 4]), None, 2, 2, True)
        return fused.moe_combine(rows, weights, places.T).sin().sum()

    x, direction = (to_tensor(floats(1, 2, 3, 4, dtype="float64", seed=seed)) for seed in (0, 1))
    with engine.using_mode("compiled"):
        slope = (incubate.autograd.vjp(loss, x)[1] * direction).sum()
    close(slope, (loss(x + 1e-6 * direction) - loss(x - 1e-6 * direction)) / 2e-6, 1e-6)


def test_in_a_saved_program():
    def model(x):
        y = fused.fused_rotary_position_embedding(fused.fused_rms_norm_ext(x, paddle.ones([4]))[0][:, :, None])[0]
        return incubate.softmax_mask_fuse(y, y) + fused.fused_feedforward(y, *[paddle.eye(4)] * 2, training=False)

    program = paddle.static.Program()
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program):
            program.fetches = [model(paddle.static.data("x", [None, 3, 4]))]
    finally:
        paddle.disable_static()
    (got,) = paddle.static.Executor().run(_format.loads(_format.dumps(program)), {"x": X}, program.fetches)
    close(got, model(to_tensor(X)))


def test_kernels_for_other_hardware_say_what_to_do():
    with pytest.raises(NotImplementedError, match=r"fp8_quant_blockwise.*bfloat16"):
        fused.fp8.fp8_quant_blockwise(X)
    with pytest.raises(NotImplementedError, match="scaled_dot_product_attention"):
        fused.block_multihead_attention(X)
