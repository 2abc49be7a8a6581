import numpy as np
import pytest
from scipy import linalg, special

from tests.oracle import floats, seeded

QUICK = ("immediate", "host")
QUERY, KEY, VALUE = floats(2, 3, 4, 5), floats(2, 6, 2, 5), floats(2, 6, 2, 5, seed=1)
SEEN = (floats(2, 1, 3, 6) > 0) | np.eye(3, 6, dtype=bool)
SOURCE, TARGET = floats(2, 6, 8), floats(2, 3, 8)


def reference(query, key, value, seen=True):
    key, value = (each.repeat(query.shape[-2] // each.shape[-2], -2) for each in (key, value))
    scores = np.einsum("...qhd,...khd->...hqk", query, key) / np.sqrt(query.shape[-1])
    return np.einsum("...hqk,...khd->...qhd", special.softmax(np.where(seen, scores, -np.inf), -1), value)


@pytest.mark.parametrize(
    ("mask", "options"),
    [
        (None, {"scale": 0.3}),
        (None, {"is_causal": True}),
        (SEEN, {}),
        (floats(3, 6), {"dropout_p": 0.5, "training": False}),
    ],
    ids=["scale", "causal", "bool", "float"],
)
def test_scaled_dot_product_attention(same_as_paddle, mask, options):
    def program(paddle, *inputs):
        return paddle.nn.functional.scaled_dot_product_attention(*inputs, **options)

    same_as_paddle(program, QUERY, KEY, VALUE, mask)


def test_unbatched_inputs(same_as_paddle):
    same_as_paddle(
        lambda paddle, *x: paddle.nn.functional.scaled_dot_product_attention(*x),
        QUERY[0],
        KEY[0],
        VALUE[0],
        modes=QUICK,
    )


def test_flash_attention(same_as_paddle):
    def program(paddle, x):
        return paddle.nn.functional.flash_attention.flash_attention(x, x, x, causal=True, return_softmax=True)

    same_as_paddle(program, QUERY, modes=QUICK)


def test_a_mask_and_causality_both_apply(each_engine):
    import paddle

    got = paddle.nn.functional.scaled_dot_product_attention(
        *map(paddle.to_tensor, (QUERY, KEY, VALUE, SEEN)), is_causal=True
    )
    np.testing.assert_allclose(
        got.numpy(), reference(QUERY, KEY, VALUE, SEEN & np.tri(3, 6, dtype=bool)), atol=1e-5
    )


def test_causal_flash_attention_lines_up_the_last_positions():
    import paddle

    got, _ = paddle.nn.functional.flash_attention.flash_attention(
        *map(paddle.to_tensor, (QUERY, KEY, VALUE)), causal=True
    )
    np.testing.assert_allclose(got.numpy(), reference(QUERY, KEY, VALUE, np.tri(3, 6, 3, dtype=bool)), atol=1e-5)


def test_packed_sequences_attend_within_themselves(each_engine):
    import paddle

    x, starts = paddle.to_tensor(KEY[0]), paddle.to_tensor([0, 2, 6], "int32")
    got, _ = paddle.nn.functional.flash_attention.flash_attn_unpadded(
        x, x, x, starts, starts, 4, 4, 5**-0.5, causal=True
    )
    want = [reference(each, each, each, np.tri(len(each), dtype=bool)) for each in np.split(KEY[0], [2])]
    np.testing.assert_allclose(got.numpy(), np.concatenate(want), atol=1e-5)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
def test_other_dtypes(dtype):
    import paddle

    inputs = (paddle.to_tensor(each).astype(dtype) for each in (QUERY, KEY, VALUE))
    got = paddle.nn.functional.scaled_dot_product_attention(*inputs, paddle.to_tensor(SEEN))
    assert got.dtype == getattr(paddle, dtype)
    np.testing.assert_allclose(got.astype("float32").numpy(), reference(QUERY, KEY, VALUE, SEEN), atol=0.03)


@pytest.mark.slow
def test_dropout_zeroes_weights_and_scales_the_rest(each_engine):
    import paddle

    paddle.seed(0)
    layer, x = paddle.nn.MultiHeadAttention(8, 2, 0.25, need_weights=True), paddle.to_tensor(floats(4, 16, 8))
    with paddle.no_grad():
        first, second, whole = layer(x)[1].numpy(), layer(x)[1].numpy(), layer.eval()(x)[1].numpy()
    assert np.mean(first == 0) == pytest.approx(0.25, abs=0.04)
    assert np.any((first == 0) != (second == 0))
    np.testing.assert_allclose(first, np.where(first == 0, 0, whole / 0.75), rtol=1e-5)


@pytest.mark.parametrize("mask", [SEEN, SEEN.astype("int64"), floats(3, 6)], ids=["bool", "int", "float"])
def test_multi_head_attention(same_as_paddle, mask):
    def program(paddle, *inputs):
        return seeded(paddle.nn.MultiHeadAttention(8, 2, kdim=3, vdim=5, need_weights=True))(*inputs)

    same_as_paddle(program, TARGET, floats(2, 6, 3), floats(2, 6, 5), mask, modes=QUICK)


def test_subclasses_can_use_and_replace_the_projections(same_as_paddle):
    def program(paddle, x):
        class Doubled(paddle.nn.MultiHeadAttention):
            def _prepare_qkv(self, *args):
                query, *others = super()._prepare_qkv(*args)
                return 2 * query, *others

        layer = seeded(Doubled(8, 2))
        return layer(x), layer(x, cache=layer.gen_cache(*layer.compute_kv(x, x)))

    same_as_paddle(program, TARGET, modes=QUICK)


@pytest.mark.parametrize("before", [False, True])
def test_transformer(same_as_paddle, before):
    def program(paddle, source, target, seen):
        net = paddle.nn.Transformer(
            8, 2, 2, 2, 12, 0.0, "gelu", normalize_before=before, bias_attr=[True, False, None]
        )
        names = " ".join(f"{key}={each.name}" for key, each in net.state_dict().items())
        return seeded(net)(source, target, seen[:, :, :1], net.generate_square_subsequent_mask(3), seen), names

    same_as_paddle(program, SOURCE, TARGET, SEEN, atol=1e-4, modes=("compiled" if before else "host",))


def test_decoding_with_caches(same_as_paddle):
    def program(paddle, source, target):
        net = seeded(paddle.nn.Transformer(8, 2, 2, 2, 12, bias_attr=False))
        net.eval()
        with paddle.no_grad():
            encoding, decoding = net.encoder.gen_cache(source), net.decoder.gen_cache(source)
            for step in target[:, :2], target[:, 2:]:
                encoded, encoding = net.encoder(step, cache=encoding)
                decoded, decoding = net.decoder(step, source, cache=decoding)
        return encoded, encoding[1], decoded, decoding[1], [type(each).__name__ for each in decoding[0]]

    same_as_paddle(program, SOURCE, TARGET, grad=False, modes=QUICK)


BAD_CALLS = {
    "heads": lambda nn, q, k: nn.MultiHeadAttention(5, 2),
    "attrs": lambda nn, q, k: nn.TransformerEncoderLayer(4, 2, 8, bias_attr=[False]),
    "no sharing": lambda nn, q, k: nn.functional.scaled_dot_product_attention(q, k, k, enable_gqa=False),
    "sizes": lambda nn, q, k: nn.functional.scaled_dot_product_attention(q, k[..., :2], k),
    "mask shape": lambda nn, q, k: nn.functional.scaled_dot_product_attention(q, k, k, q),
    "mask dtype": lambda nn, q, k: nn.functional.scaled_dot_product_attention(
        q, k, k, k[0, :, 0, 0].astype("int64")
    ),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, q, k: BAD_CALLS[case](paddle.nn, q, k), QUERY, KEY)


@pytest.mark.parametrize(
    ("bounds", "options", "seen"),
    [
        ([[2]] * 2 + [[6]] * 4, {"causal": True}, linalg.block_diag(np.tri(2), np.tri(4))),
        ([[2, 0]] * 2 + [[6, 2]] * 4, {}, linalg.block_diag(np.ones((2, 2)), np.ones((4, 4)))),
        ([[4, 5, 0, 1]] + [[6, 6, 0, 0]] * 5, {}, 1 - np.outer([1, 0, 0, 0, 1, 0], np.eye(6)[0])),
        (None, {"window_size": (2, 1)}, np.tri(6, k=1) - np.tri(6, k=-3)),
    ],
    ids=["causal documents", "documents", "two ranges", "window"],
)
def test_flashmask_attention(bounds, options, seen):
    import paddle

    x, bounds = paddle.to_tensor(KEY), bounds and paddle.to_tensor([[bounds]], "int32")
    got = paddle.nn.functional.flashmask_attention(x, x, x, bounds, **options)
    np.testing.assert_allclose(got.numpy(), reference(KEY, KEY, KEY, seen > 0), atol=1e-5)
