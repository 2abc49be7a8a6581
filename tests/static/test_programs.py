"""Building and running Programs."""

import threading

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn, static

from paddle_jax import engine
from paddle_jax._core.runtime import scheduler
from tests.oracle import floats


def start(exe):
    exe.run(static.default_startup_program())


def scope_value(name):
    return np.array(static.global_scope().find_var(name).get_tensor())


SHAPES = {
    "matmul": (lambda x: x @ paddle.ones([6, 2]), [-1, -1, 2]),
    "shape tensor": (lambda x: x.reshape([paddle.shape(x)[0], -1]), [-1, -1]),
    "shape entries": (lambda x: x.reshape([x.shape[0], x.shape[1], 2, 3]), [-1, -1, 2, 3]),
    "sizes stay related": (lambda x: x.reshape([-1, 3]).reshape([x.shape[0], x.shape[1], 6]), [-1, -1, 6]),
    "a short slice": (lambda x: paddle.tanh(x[:4]), [-1, -1, 6]),
    "a fixed partner": (lambda x: x + paddle.ones([5, 6]), [-1, 5, 6]),
    "a contraction": (lambda x: x.transpose([0, 2, 1]) @ paddle.ones([5, 7]), [-1, 6, 7]),
    "a mask": (lambda x: x[x > 0], [-1]),
    "unique": (lambda x: paddle.unique(x.astype("int64")), [-1]),
    "a new tensor": (lambda x: paddle.zeros([x.shape[1], 2]), [-1, 2]),
    "a count from data": (lambda x: paddle.arange((x > 0).sum()), [-1]),
    "a capped size": (lambda x: paddle.ones([paddle.shape(x)[0].clip(max=4)]), [-1]),
    "a table": (lambda x: x + paddle.ones([1, 64, 6])[:, : x.shape[1]], [-1, -1, 6]),
}


@pytest.mark.parametrize("case", SHAPES)
def test_unknown_sizes(exe, case):
    function, shape = SHAPES[case]
    result = function(static.data("x", [None, None, 6]))
    assert list(result.shape) == shape
    got = [exe.run(feed={"x": floats(batch, 5, 6)}, fetch_list=result)[0] for batch in (3, 7)]
    paddle.disable_static()
    for batch, each in zip((3, 7), got):
        np.testing.assert_allclose(each, function(paddle.to_tensor(floats(batch, 5, 6))), atol=1e-5)


def test_writes_reach_views_and_leave_the_feed_alone(exe):
    x = static.data("x", [2, 3])
    row = x[0]
    row += 1
    x[1].scale_(2.0)
    given = np.ones((2, 3), "float32")
    for _ in range(2):
        whole, first = exe.run(feed={"x": given}, fetch_list=[x, row])
        assert (whole.tolist(), first.tolist()) == ([[1, 1, 1], [2, 2, 2]], [2, 2, 2])


def test_errors_name_the_variable(exe):
    x = static.data("pixels", [None, 3])
    y = nn.Linear(3, 2)(x)
    with pytest.raises(RuntimeError, match=r"linear_0\.w_0.*startup"):
        exe.run(feed={"pixels": floats(1, 3)}, fetch_list=[y])
    start(exe)
    for feed in ({}, {"pixels": floats(1, 4)}, {"pixels": floats(3)}, {"pixels": np.ones((1, 3))}):
        with pytest.raises(ValueError, match="`pixels`"):
            exe.run(feed=feed, fetch_list=[y])
    with pytest.raises(ValueError, match="`logits`"):
        exe.run(feed={"pixels": floats(1, 3)}, fetch_list=["logits"])
    for read in (np.array, bool, float, len):
        with pytest.raises((TypeError, AssertionError), match=r"`pixels`|one-element"):
            read(x)
    with pytest.raises(ValueError, match="matmul"):
        x @ paddle.ones([4, 4])
    with static.program_guard(static.Program()), pytest.raises(ValueError, match="`pixels` belongs to another"):
        x + 1


def test_an_error_in_a_run_points_to_the_line_that_made_the_op(exe):
    rows = paddle.gather(paddle.ones([3, 2]), static.data("index", [1], "int64"))
    with pytest.raises((IndexError, ValueError)) as caught:
        exe.run(feed={"index": np.array([5])}, fetch_list=[rows])
    assert "test_programs.py" in str(caught.value.__notes__)


def test_printing(exe):
    x = static.data("x", [None, 3])
    F.relu(nn.Linear(3, 2)(x))
    assert str(static.default_main_program()).splitlines()[1:] == [
        "  data x: float32[-1, 3]",
        "  param linear_0.w_0: float32[3, 2], needs gradient",
        "  param linear_0.b_0: float32[2], needs gradient",
        "  tmp_0: float32[-1, 2] = nn.functional.linear(x, linear_0.w_0, linear_0.b_0)",
        "  tmp_1: float32[-1, 2] = nn.functional.relu(tmp_0)",
    ]


def test_building_draws_no_random_numbers_and_runs_draw_fresh_ones(exe):
    paddle.seed(1)
    before = paddle.get_rng_state()
    kept = F.dropout(nn.Linear(2, 64)(paddle.ones([1, 2]))) != 0
    assert paddle.get_rng_state() == before
    start(exe)
    assert not np.array_equal(*(exe.run(fetch_list=kept)[0] for _ in range(2)))


def test_a_clone_for_test_neither_trains_nor_drops(exe):
    norm = nn.BatchNorm1D(3)
    y = F.dropout(norm(static.data("x", [None, 3])))
    paddle.optimizer.SGD(0.1).minimize(y.square().mean())
    test, x = static.default_main_program().clone(for_test=True), floats(8, 3)
    start(exe)
    for _ in range(2):
        np.testing.assert_allclose(exe.run(test, {"x": x}, [y])[0], x, atol=1e-4)
    exe.run(feed={"x": x})
    np.testing.assert_allclose(scope_value(norm._mean.name), 0.1 * x.mean(0), atol=1e-6)
    assert not np.array_equal(scope_value(norm.weight.name), np.ones(3))


def test_scopes_keep_values_apart(exe):
    counter = static.create_global_var([1], 0, "int64", persistable=True, name="counter")
    paddle.increment(counter)
    other = static.Scope()
    exe.run(static.default_startup_program(), scope=other)
    start(exe)
    assert [exe.run(fetch_list=counter, scope=each)[0].item() for each in (None, None, other)] == [1, 2, 1]


def test_gradients_of_any_order(exe):
    x, unused = static.data("x", [None]), static.data("unused", [1])
    x.stop_gradient = unused.stop_gradient = False
    first, absent = static.gradients(x**3 + x.detach() ** 2, [x, unused])
    (second,) = static.gradients(first, x)
    assert absent is None
    got = exe.run(feed={"x": np.float32([1, 2])}, fetch_list=[first, second])
    np.testing.assert_allclose(got, [[3, 12], [6, 12]])


def test_set_value_and_initializers_reach_the_startup_program(exe):
    layer, table = nn.Linear(2, 2), nn.Embedding(3, 2, padding_idx=1)
    layer.weight.set_value(np.eye(2, dtype="float32"))
    nn.initializer.Constant(3.0)(layer.bias)
    y = layer(table(paddle.to_tensor([1])))
    start(exe)
    assert exe.run(fetch_list=y)[0].tolist() == [[3, 3]]
    assert scope_value(layer.weight.name).tolist() == [[1, 0], [0, 1]]


def test_a_layer_from_eager_mode_keeps_its_own_weights(exe):
    paddle.disable_static()
    layer = nn.Linear(1, 1, bias_attr=False)
    paddle.enable_static()
    layer.set_state_dict({"weight": np.float32([[2]])})
    paddle.optimizer.SGD(0.5).minimize(layer(paddle.ones([1, 1])).sum())
    start(exe)
    exe.run(), exe.run()
    assert layer.weight.item() == 1


def test_a_repeated_run_is_one_compiled_call(exe):
    loss = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 1))(static.data("x", [None, 3])).mean()
    schedule = paddle.optimizer.lr.StepDecay(0.1, 1)
    paddle.optimizer.Adam(schedule).minimize(loss)
    start(exe)
    with engine.using_mode("compiled"):
        for step in range(6):
            before = vars(scheduler.stats).copy()
            exe.run(feed={"x": floats(2, 3, seed=step)}, fetch_list=[loss])
            schedule.step()
    changed = {key: each - before[key] for key, each in vars(scheduler.stats).items() if each != before[key]}
    assert changed == {"compiled_runs": 1}


def test_other_threads_stay_eager(exe):
    seen = []
    thread = threading.Thread(target=lambda: seen.append((paddle.ones([2]) * 2)[0].item()))
    thread.start()
    thread.join()
    assert seen == [2] and not paddle.in_dynamic_mode()


def test_leaving_static_mode_restores_the_operators():
    before = paddle.Tensor.__add__
    paddle.enable_static()
    paddle.disable_static()
    assert paddle.Tensor.__add__ is before and isinstance(paddle.ones([1]), static.Variable)


def control_flow(x, n):
    def body(i, total, rows):
        grown = static.nn.cond(i % 2 == 0, lambda: total * x, lambda: total + x)
        return i + 1, grown, paddle.concat([rows, grown.sum().reshape([1])])

    start = [paddle.zeros([], "int64"), paddle.ones_like(x), paddle.zeros([0])]
    _, total, rows = static.nn.while_loop(lambda i, *_: i < n, body, start)
    chosen = static.nn.switch_case(n, {1: lambda: x, 3: lambda: x * 3}, default=lambda: -x)
    return total + chosen + static.nn.case(
        [(n > 5, lambda: x), (n > 2, lambda: x * x), (n > 9, lambda: x * 0)]
    ), rows


@pytest.mark.slow
def test_control_flow_agrees_with_eager_mode(exe):
    x, n = static.data("x", [None]), static.data("n", [], "int64")
    x.stop_gradient = False
    y, rows = control_flow(x, n)
    fetches = [y, rows, *static.gradients(y, x)]
    assert list(rows.shape) == [-1]
    got = {count: exe.run(feed={"x": floats(3), "n": count}, fetch_list=fetches) for count in (0, 1, 3, 6)}
    paddle.disable_static()
    for count, values in got.items():
        x = paddle.to_tensor(floats(3), stop_gradient=False)
        y, rows = control_flow(x, paddle.to_tensor(count))
        for value, want in zip(values, (y, rows, *paddle.grad(y, x))):
            np.testing.assert_allclose(value, want, rtol=1e-5)


def test_only_the_branch_taken_writes(exe):
    counter = static.create_global_var([1], 0, "float32", persistable=True)
    static.nn.cond(static.data("go", [1], "bool"), lambda: (paddle.increment(counter), None)[1])
    start(exe)
    assert [exe.run(feed={"go": [go]}, fetch_list=counter)[0].item() for go in (True, False, True)] == [1, 1, 2]


def test_python_ops(exe, capsys):
    x = static.data("x", [2])
    x.stop_gradient = False
    out = static.default_main_program().current_block().create_var("squared", [2], "float32")
    static.py_func(np.square, x, out, lambda x, y, dy: 2 * x * dy)
    y = static.nn.static_pylayer(paddle.exp, [static.Print(out, first_n=1, message="hello")], lambda dy: dy * x)
    fetches = [y, *static.gradients(y, x)]
    for _ in range(2):
        got = exe.run(feed={"x": np.float32([1, 2])}, fetch_list=fetches)
        np.testing.assert_allclose(got, [np.exp([1, 4]), [2, 8]], rtol=1e-6)
    assert capsys.readouterr().out.count("data: [1.0 4.0]") == 1


def ones():
    return paddle.ParamAttr(initializer=nn.initializer.Constant(1.0))


def normalized(x, axes):
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + 1e-5)


LAYERS = {
    "fc": (lambda x: static.nn.fc([x, x], 1, weight_attr=ones()), lambda x: 2 * x.sum((1, 2, 3))[:, None]),
    "conv2d": (
        lambda x: static.nn.conv2d(x, 1, 3, param_attr=ones(), act="relu"),
        lambda x: x.sum((1, 2, 3), keepdims=True).clip(0),
    ),
    "conv2d_transpose": (
        lambda x: static.nn.conv2d_transpose(x, 1, output_size=6, stride=2, param_attr=ones()),
        lambda x: x.sum(1, keepdims=True).repeat(2, 2).repeat(2, 3),
    ),
    "conv3d": (
        lambda x: static.nn.conv3d(x.unsqueeze(1), 1, [4, 3, 3], param_attr=ones()).flatten(),
        lambda x: x.sum((1, 2, 3)),
    ),
    "deform_conv2d": (
        lambda x: static.nn.deform_conv2d(x, x[:, :2] * 0, None, 1, 1, weight_attr=ones()),
        lambda x: x.sum(1, keepdims=True),
    ),
    "batch_norm": (static.nn.batch_norm, lambda x: normalized(x, (0, 2, 3))),
    "layer_norm": (static.nn.layer_norm, lambda x: normalized(x, (1, 2, 3))),
    "instance_norm": (static.nn.instance_norm, lambda x: normalized(x, (2, 3))),
    "group_norm": (lambda x: static.nn.group_norm(x, 4), lambda x: normalized(x, (2, 3))),
    "prelu": (lambda x: static.nn.prelu(x, "element"), lambda x: np.where(x > 0, x, x / 4)),
    "embedding": (
        lambda x: static.nn.embedding((x > 0).astype("int64"), [2, 1], padding_idx=0, param_attr=ones()),
        lambda x: (x > 0)[..., None],
    ),
    "bilinear": (
        lambda x: static.nn.bilinear_tensor_product(x[:, 0, 0], x[:, 1, 0], 1, param_attr=ones()),
        lambda x: (x[:, 0, 0].sum(1) * x[:, 1, 0].sum(1))[:, None],
    ),
    "row_conv": (
        lambda x: static.nn.row_conv(x[:, 0], 2, ones()),
        lambda x: x[:, 0, ::-1].cumsum(1)[:, ::-1],
    ),
}


@pytest.mark.parametrize("case", LAYERS)
def test_layer_functions(exe, case):
    build, reference = LAYERS[case]
    y, x = build(static.data("x", [None, 4, 3, 3])), floats(2, 4, 3, 3)
    start(exe)
    np.testing.assert_allclose(exe.run(feed={"x": x}, fetch_list=y)[0], reference(x), atol=1e-4)


def test_auc_counts_ordered_pairs(exe):
    overall, latest, _ = static.auc(static.data("scores", [None, 2]), static.data("label", [None], "int64"))
    start(exe)
    batches = [([0.1, 0.4, 0.35, 0.8], [0, 0, 1, 1]), ([0.9, 0.05], [0, 1])]
    feeds = [{"scores": np.float32([[1 - p, p] for p in ps]), "label": np.array(ys)} for ps, ys in batches]
    np.testing.assert_allclose(
        [exe.run(feed=f, fetch_list=[overall, latest]) for f in feeds], [[0.75] * 2, [1 / 3, 0]]
    )


def test_moving_average(exe):
    w = static.create_parameter([1], "float32", "w", default_initializer=nn.initializer.Constant(0.0))
    paddle.optimizer.SGD(1.0).minimize(-w.sum())
    average = static.ExponentialMovingAverage(0.5)
    average.update()
    start(exe)
    exe.run(), exe.run()
    with average.apply(exe):
        np.testing.assert_allclose(scope_value("w"), (0.25 * 1 + 0.5 * 2) / 0.75, rtol=1e-6)
    assert scope_value("w") == 2


def test_a_data_loader_yields_feeds(exe):
    x = static.data("x", [None, 3])
    loader = paddle.io.DataLoader([(row,) for row in floats(4, 3)], [x], return_list=False, batch_size=2)
    doubled = x * 2
    got = [exe.run(feed=feed, fetch_list=doubled)[0] for feed in loader()]
    np.testing.assert_array_equal(np.concatenate(got), floats(4, 3) * 2)


def test_input_spec():
    spec = static.InputSpec([None, 3], "int64", "ids")
    assert (spec.batch(4).shape, spec.unbatch().shape, spec.dtype) == ((4, -1, 3), (-1, 3), paddle.int64)
    assert static.InputSpec.from_numpy(np.ones(2)) == static.InputSpec([2], "float64")
    with pytest.raises(TypeError):
        static.InputSpec(3)
