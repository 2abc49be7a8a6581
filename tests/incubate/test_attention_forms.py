"""Packed, padded and sparse attention, against the formula in NumPy."""

import numpy as np
import paddle
import pytest
import scipy.special
from numpy.testing import assert_allclose
from paddle import to_tensor
from paddle.incubate.nn import attn_bias
from paddle.incubate.nn import functional as fused
from paddle.incubate.nn.memory_efficient_attention import memory_efficient_attention
from paddle.nn import functional as F
from paddle.nn.attention import SDPBackend, sdpa_kernel
from paddle.nn.functional import flash_attention as flash

from paddle_jax import engine
from tests.oracle import floats

Q, K, V = floats(2, 5, 4, 8), floats(2, 5, 2, 8, seed=1), floats(2, 5, 2, 8, seed=2)
CAUSAL = np.tri(5, dtype=bool)


@pytest.fixture(autouse=True)
def interpreted():
    with engine.using_mode("host"):
        yield


def attention(q, k, v, seen=True, bias=0, scale=8**-0.5, cap=None):
    """The result and the log-sum-exp, for `[..., length, heads, size]`."""
    k, v = (each.repeat(q.shape[-2] // each.shape[-2], -2) for each in (k, v))
    scores = np.einsum("...qhd,...khd->...hqk", q, k) * scale
    scores = np.where(seen, (cap * np.tanh(scores / cap) if cap else scores) + bias, -np.inf)
    with np.errstate(all="ignore"):
        weights = np.nan_to_num(scipy.special.softmax(scores, -1))
    return np.einsum("...hqk,...khd->...qhd", weights, v), scipy.special.logsumexp(scores, -1)


def close(got, want, tolerance=2e-5):
    assert_allclose(got.astype("float64").numpy(), np.asarray(want, float), tolerance, tolerance, strict=True)


def tensors(*arrays):
    return [to_tensor(each) for each in arrays]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["host", "compiled"])
@pytest.mark.parametrize(("dtype", "tolerance"), [("float16", 5e-3), ("bfloat16", 4e-2)])
def test_half_precision(dtype, tolerance, mode):
    results = []
    with engine.using_mode(mode):
        for kind in (dtype, "float32"):
            q, k, v = (to_tensor(each, kind, stop_gradient=False) for each in (Q, K, V))
            result = F.scaled_dot_product_attention(q, k, v, is_causal=True)
            results.append([result, *paddle.grad(result, [q, k, v])])
        assert results[0][0].dtype == getattr(paddle, dtype)
        for got, want in zip(*results):
            close(got, want, tolerance)


def test_a_query_that_sees_nothing_gives_zeros_and_no_nan():
    q, k, v = (to_tensor(each, stop_gradient=False) for each in (Q, K[:, :3], V[:, :3]))
    result, weights = flash.flash_attention(q, k, v, causal=True, return_softmax=True)
    close(result, attention(Q, K[:, :3], V[:, :3], np.tri(5, 3, -2, dtype=bool))[0])
    assert not weights[:, :, :2].any() and paddle.grad(result, k)[0].isfinite().all()


def test_flashmask_gives_the_log_sum_exp_and_repeats_its_dropout():
    q, k, v = tensors(Q, K, V)
    result, normalizer = F.flashmask_attention(q, k, v, causal=True, return_softmax_lse=True)
    for got, want in zip((result, normalizer), attention(Q, K, V, CAUSAL)):
        close(got, want)
    dropped, seed = F.flashmask_attention(q, k, v, dropout=0.5, return_seed_offset=True)
    close(flash.flash_attention(q, k, v, 0.5, fixed_seed_offset=seed)[0], dropped)
    assert not flash.flash_attention(q, k, v, 0.5, fixed_seed_offset=seed + 1)[0].allclose(dropped)


def test_packed_qkv():
    qkv = to_tensor(np.concatenate([Q.reshape(2, 5, 2, 2, 8), K[:, :, None], V[:, :, None]], 2))
    close(F.flash_attn_qkvpacked(qkv, causal=True)[0], attention(Q, K, V, CAUSAL)[0])
    starts = to_tensor([0, 3, 8], "int32")
    first, second = (
        attention(Q[0, :3], K[0, :3], V[0, :3], scale=0.3)[0],
        attention(Q[1], K[1], V[1], scale=0.3)[0],
    )
    padded, _ = F.flash_attn_varlen_qkvpacked(qkv.flatten(0, 1), starts, starts, 5, 5, 0.3)
    close(padded, np.concatenate([first, np.zeros((2, 4, 8)), second]))
    dense = paddle.concat([qkv[0, :3], qkv[1]])
    got, _ = F.flash_attn_varlen_qkvpacked(dense, starts, starts, 5, 5, 0.3, varlen_padded=False)
    close(got, np.concatenate([first, second]))
    with pytest.raises(ValueError, match="qkv needs"):
        F.flash_attn_qkvpacked(dense)


def test_varlen_with_a_window_a_cap_and_unused_keys():
    q, k, v = (each.reshape(10, -1, 8) for each in (Q, K, V))
    got, normalizer = F.flash_attention_v3_varlen(
        *tensors(q[:5], k, v, [0, 2, 5], [0, 4, 10]), 3, 6, seqused_k=to_tensor([4, 5]), causal=True,
        window_size=(1, -1), softcap=1.5,
    )  # fmt: skip
    seen = np.zeros((5, 10), bool)
    for row, own_key in enumerate([2, 3, 6, 7, 8]):
        seen[row, own_key - 1 : own_key + 1] = True
    for each, want in zip((got, normalizer), attention(q[:5], k, v, seen, cap=1.5)):
        close(each, want)
    assert flash.flash_attn_varlen_func is F.flash_attention_v3_varlen


def test_padded_batches():
    heads_first, bias = tensors(*(each.swapaxes(1, 2) for each in (Q, K, V))), floats(2, 1, 5, 5)
    lengths = to_tensor([[3], [5]], "int32")
    got = fused.variable_length_memory_efficient_attention(*heads_first, lengths, lengths, to_tensor(bias), 0.3)
    real = np.arange(5) < np.array([3, 5])[:, None, None, None]
    close(got.swapaxes(1, 2), attention(Q, K, V, real & real.swapaxes(2, 3), bias, 0.3)[0])
    got = fused.variable_length_memory_efficient_attention(*heads_first, lengths, lengths, causal=True)
    close(got.swapaxes(1, 2), attention(Q, K, V, CAUSAL & real.swapaxes(2, 3))[0])


def test_described_masks():
    q, k, v = tensors(Q, K, V)
    bias = floats(2, 4, 5, 5)
    causal = attn_bias.LowerTriangularMask().add_bias(to_tensor(bias))
    close(memory_efficient_attention(q, k, v, causal), attention(Q, K, V, CAUSAL, bias)[0])
    close(fused.fused_dot_product_attention(q, k, v, is_causal=True), attention(Q, K, V, CAUSAL)[0])
    mask, packed = attn_bias.BlockDiagonalMask.from_tensor_list([q[:, :2], q[:1]])
    short, long = mask.split(memory_efficient_attention(packed, packed, packed, mask.make_causal()))
    close(short, attention(*[Q[:, :2]] * 3, CAUSAL[:2, :2])[0])
    close(long, attention(*[Q[:1]] * 3, CAUSAL)[0])


def test_sparse_attention():
    pattern = floats(2, 2, 25).argsort(-1).reshape(2, 2, 5, 5) < 12
    offsets = np.pad(pattern.sum(-1).cumsum(-1), [(0, 0), (0, 0), (1, 0)]).astype("int32")
    columns = pattern.nonzero()[3].reshape(2, 2, 12).astype("int32")
    padding = np.array([[1, 1, 1, 0, 0], [1] * 5], "float32")
    inputs = tensors(*(each.swapaxes(1, 2) for each in (K, K, V)), offsets)
    got = F.sparse_attention(*inputs, *tensors(columns, padding, CAUSAL.astype("float32")))
    close(got.swapaxes(1, 2), attention(K, K, V, pattern & CAUSAL & (padding[:, None, None] > 0))[0])
    with pytest.raises(ValueError, match="column"):
        F.sparse_attention(*inputs, to_tensor(columns + 5))


def test_the_choice_of_kernel_is_remembered():
    with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
        assert flash._select_sdp(64) == "flash_attn"
    assert flash._select_sdp(64) == "math"
    with pytest.raises(ValueError, match="at least one"), sdpa_kernel([]):
        pass
