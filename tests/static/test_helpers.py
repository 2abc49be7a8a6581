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


def test_shapes_that_are_fed(exe):
    x, sizes = static.data("x", [2, 3]), [static.data(name, [], "int64") for name in "ab"]
    shape, index = static.data("shape", [3], "int32"), static.data("index", [2, 1], "int64")
    results = [
        x.expand(shape),
        x.reshape([*sizes, 1]),
        x.unflatten(1, [sizes[0], 1]),
        x.broadcast_to([sizes[0], 2, 3]),
    ]
    results.append(paddle.scatter_nd(index, x, [sizes[1], sizes[0]]))
    feed = {"x": floats(2, 3), "a": 3, "b": 2, "shape": [4, 2, 3], "index": [[1], [0]]}
    found = exe.run(feed=feed, fetch_list=results)
    assert [each.shape for each in found] == [(4, 2, 3), (3, 2, 1), (2, 3, 1), (3, 2, 3), (2, 3)]
    assert results[3].shape == [-1, 2, 3] and paddle.poisson(x).shape == [2, 3]


@pytest.mark.parametrize(
    "call",
    [
        lambda: paddle.abs(1),
        lambda: paddle.matmul(floats(2, 2), static.data("y", [2, 2])),
        lambda: paddle.nn.functional.relu(static.data("x", [2], "int32")),
        lambda: paddle.max(static.data("x", [2], "bool")),
        lambda: paddle.std(static.data("x", [2], "int64")),
        lambda: paddle.nn.functional.one_hot(static.data("x", [2]), 3),
    ],
)
def test_wrong_types_are_type_errors_while_building(exe, call):
    with pytest.raises(TypeError):
        call()


def test_a_feed_keeps_its_own_dtype(exe):
    doubled = static.data("x", [2], "float32") * 2
    with pytest.warns(UserWarning, match="`x`"):
        (found,) = exe.run(feed={"x": np.array([1, 1e-9])}, fetch_list=[doubled])
    np.testing.assert_array_equal(found, np.array([2, 2e-9]), strict=True)


def test_gradients_under_the_names_of_the_ir(exe):
    x, unused = static.data("x", [2]), static.data("unused", [2])
    x.stop_gradient = unused.stop_gradient = False
    first, none = paddle.autograd.ir_backward.grad(x**3, [x, unused])
    (second,) = paddle.autograd.ir_backward.calc_gradient(first, x, None, None)
    assert none is None and exe.run(feed={"x": [1, 2]}, fetch_list=[second])[0].tolist() == [6, 12]


def test_lists_of_tensors_at_fixed_positions(exe):
    position = paddle.zeros([1], "int64")
    array = paddle.tensor.array_write(paddle.ones([2]), position)
    fetches = [paddle.tensor.array_read(array, position), paddle.tensor.array_length(array)]
    assert [each.tolist() for each in exe.run(fetch_list=fetches)] == [[1, 1], [1]]


def test_joining_keeps_an_unknown_size_unknown(exe):
    assert paddle.concat([static.data("open", [-1, -1]), static.data("fixed", [2, 3])]).shape == [-1, 3]
