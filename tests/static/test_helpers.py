"""The smaller names of `paddle.static`."""

import numpy as np
import paddle
import pytest

from tests.oracle import floats

static = paddle.static


def test_weight_norm_starts_at_the_plain_weight_and_trains_both_parts(exe):
    start, x = floats(3, 2), floats(4, 3)
    attr = static.WeightNormParamAttr(1, "w", paddle.nn.initializer.Assign(start))
    y = static.nn.fc(static.data("x", [-1, 3]), 2, weight_attr=attr, bias_attr=False)
    _, gradients = paddle.optimizer.SGD(0.1).minimize(y.sum())
    exe.run(static.default_startup_program())
    np.testing.assert_allclose(static.global_scope().get("w_g").numpy(), np.linalg.norm(start, axis=0), rtol=1e-6)
    np.testing.assert_allclose(exe.run(feed={"x": x}, fetch_list=[y])[0], x @ start, rtol=1e-5)
    assert sorted(each.name for each, _ in gradients if static.is_persistable(each)) == ["w", "w_g"]


def test_setitem_copies(exe):
    x = paddle.zeros([3])
    assert [each.tolist() for each in exe.run(fetch_list=[static.setitem(x, 1, 5), x])] == [[0, 5, 0], [0] * 3]


def test_check_shape(exe):
    paddle.check_shape([2, paddle.ones([], "int32")], "op")
    for shape in (3, [2.0], paddle.ones([2])):
        with pytest.raises(TypeError):
            paddle.check_shape(shape, "op")


def test_sequence_ops_name_the_way_round():
    with pytest.raises(NotImplementedError, match="sequence_mask"):
        static.nn.sequence_pool(None, "sum")
