"""Fused ops that Paddle cannot run on a CPU, against the plain ops that they stand for."""

import numpy as np
import paddle
import paddle.nn.functional as F

from paddle_jax.static._paddle_graphs._by_name import run


def normal(*shape):
    return paddle.to_tensor(np.random.default_rng(shape).standard_normal(shape), "float32")


def assert_close(found, expected):
    np.testing.assert_allclose(found.numpy(), expected.numpy(), 1e-4, 1e-4, strict=True)


def attention(x, weight, bias, mask, scale):
    query, key, value = (x @ weight + bias).reshape([2, 3, 3, 2, 2]).transpose([2, 0, 3, 1, 4])
    return (F.softmax(query @ key.mT * scale + mask) @ value).transpose([0, 2, 1, 3]).flatten(2)


def test_what_the_passes_write():
    x, weight, bias, mask, gain = normal(2, 3, 4), normal(4, 12), normal(12), normal(2, 2, 3, 3), normal(4)
    given = {"Input": x, "W": weight.reshape([4, 3, 4]), "Bias": bias.reshape([3, 4]), "BiasQK": mask}
    found = run("multihead_matmul", given, {"alpha": 0.3, "head_number": 2, "transpose_K": True})
    assert_close(found["Out"], attention(x, weight, bias, mask, 0.3))
    options = {"epsilon": 1e-5, "begin_norm_axis": 2}
    found = run("skip_layernorm", {"X": x, "Y": x * x, "Scale": gain, "Bias": -gain}, options)
    assert_close(found["Out"], F.layer_norm(x + x * x, [4], gain, -gain))
    ids, table = paddle.to_tensor([[0, 3, 1]]), normal(5, 4)
    given = {"Ids": [ids[..., None], ids[..., None] + 1], "Embs": [table, table * 2], "Bias": -gain, "Scale": gain}
    found = run("fused_embedding_eltwise_layernorm", given, {"epsilon": 1e-5})
    assert_close(found["Out"], F.layer_norm(table[ids] + table[ids + 1] * 2, [4], gain, -gain))
    image, kernel, rest = normal(1, 2, 5, 5), normal(4, 2, 3, 3), normal(1, 4, 5, 5)
    given = {"Input": image, "Filter": kernel, "Bias": gain, "ResidualData": rest}
    found = run("conv2d_fusion", given, {"paddings": [1, 1], "activation": "relu"})
    assert_close(found["Output"], F.relu(F.conv2d(image, kernel, gain, padding=1) + rest))


def test_a_fused_transformer_layer():
    x, weight, bias, mask, gain = normal(2, 3, 4), normal(4, 12), normal(12), normal(2, 2, 3, 3), normal(4)
    square, mode = normal(4, 4), "upscale_in_train"
    given = {"X": x, "QKVW": weight.T.reshape([3, 2, 2, 4]), "QKVBias": bias.reshape([3, 2, 2]), "SrcMask": mask}
    given |= {"OutLinearW": square, "OutLinearBias": gain, "Ln2Scale": gain, "Ln2Bias": -gain}
    options = {"is_test": True, "dropout_implementation": mode, "attn_dropout_implementation": mode}
    expected = x + attention(x, weight, bias, mask, 2**-0.5) @ square + gain
    assert_close(run("fused_attention", given, options)["Y"], F.layer_norm(expected, [4], gain, -gain))
    given = {"X": x, "Linear1Weight": weight, "Linear1Bias": bias, "Linear2Weight": weight.T, "Ln1Scale": gain}
    options = {"is_test": True, "dropout1_implementation": mode, "dropout2_implementation": mode}
    found = run("fused_feedforward", given, options | {"pre_layer_norm": True, "act_method": "gelu"})
    assert_close(found["Out"], x + F.gelu(F.layer_norm(x, [4], gain) @ weight + bias) @ weight.T)
    given = {"x": x, "residual": x * x, "norm_weight": gain}
    found = run("rms_norm", given, {"epsilon": 1e-5, "begin_norm_axis": 2})
    assert_close(found["out"], F.rms_norm(x + x * x, [4], gain)[0])
