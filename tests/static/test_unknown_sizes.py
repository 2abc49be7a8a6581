"""A size is fixed only if it is so for every input, and Python never takes a free one for a number."""

import random
import traceback

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import static
from paddle.static import InputSpec

from paddle_jax._core.ir import dim, kernel
from tests.oracle import floats, seeded
from tests.static import free_sizes


def saved(function, folder, *shapes):
    paddle.jit.save(function, str(folder / "model"), [InputSpec(each) for each in shapes])
    loaded = paddle.jit.load(str(folder / "model"))
    return lambda *arrays: loaded(*map(paddle.to_tensor, arrays))


def as_onnx(function, folder, *shapes):
    from tests.onnx_export import exporting

    session = exporting.exported(function, [InputSpec(each) for each in shapes], folder)
    return lambda *arrays: exporting.run(session, arrays)[0]


def as_stablehlo(function, folder, *shapes):
    exported = paddle.jit.export_stablehlo(function, input_spec=[InputSpec(each) for each in shapes])
    return jax.enable_x64(True)(lambda *arrays: exported.call(*arrays)[0])


@pytest.mark.parametrize("export", [saved, as_onnx, pytest.param(as_stablehlo, marks=pytest.mark.slow)])
@pytest.mark.parametrize("function", free_sizes.RECORDED)
def test_python_on_a_free_size_is_recorded(export, function, tmp_path):
    model = export(function, tmp_path, [None, 3])
    for rows in (1, 2, 5, 100)[:: 3 if export is as_stablehlo else 1]:
        x = floats(rows, 3)
        np.testing.assert_allclose(model(x), function(paddle.to_tensor(x)), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("export", [saved, as_onnx, as_stablehlo])
@pytest.mark.parametrize("case", free_sizes.REFUSED)
def test_or_raises_at_the_users_line(export, case, tmp_path):
    function = free_sizes.REFUSED[case]
    with pytest.raises(TypeError, match=r"no value|real number") as raised:
        export(function, tmp_path, [None, 3])
    lines = [each.lineno for each in traceback.extract_tb(raised.tb) if each.filename == free_sizes.__file__]
    assert lines[-1] == function.__code__.co_firstlineno


def test_static_mode_shows_minus_one_and_passes_the_size_on(exe):
    x = static.data("x", [None, 4, None, None])
    corner, rows = x[:, :, :3, :2].reshape([0, 4, 3, 2]), x.reshape([x.shape[0], 4, -1])
    assert x.shape[0] == -1 and x.shape[0] * 2 == -2 and corner.shape == [-1, 4, 3, 2]
    given = floats(2, 4, 5, 5)
    got = exe.run(feed={"x": given}, fetch_list=[corner, rows])
    np.testing.assert_array_equal(got[0], given[:, :, :3, :2])
    np.testing.assert_array_equal(got[1], given.reshape(2, 4, 25))


@pytest.mark.parametrize(
    ("function", "shape", "expected"),
    [
        (lambda x: x + paddle.ones([5]), [None, None], [-1, 5]),
        (lambda x: x @ paddle.ones([5, 2]), [None, None], [-1, 2]),
        (lambda x: x.reshape([x.shape[0], x.shape[1], 4, -1]), [None, None, 64], [-1, -1, 4, 16]),
        (lambda x: x.flatten(0, 1).reshape(paddle.shape(x)), [None, None, 6], [-1, -1, 6]),
        (lambda x: F.conv1d(x, paddle.ones([2, 1, 400]), stride=160), [None, None, None], [-1, 2, -1]),
        (lambda x: F.max_pool1d(x, 500), [None, 3, None], [-1, 3, -1]),
        (lambda x: F.interpolate(x, [7, 9]), [None, 3, None, None], [-1, 3, 7, 9]),
        (lambda x: x[:1, 1:], [None, 3], [-1, 2]),
        (lambda x: x[::1000], [None], [-1]),
        (lambda x: x[x[:, 0] > 0], [4, 3], [-1, 3]),
        (lambda x: x.nonzero(), [4, 3], [-1, 2]),
        (lambda x: x.unique(), [1, 3], [-1]),
        (lambda x: x.astype("int64").unique() + 1, [2], [-1]),
        (lambda x: paddle.to_tensor([x.sum(), x.max()]), [None], [2]),
        (lambda x: paddle.to_tensor([x.shape[0], 3]), [None], [2]),
        (lambda x: paddle.arange(x.sum()), [None], [-1]),
        (lambda x: F.interpolate(x, scale_factor=x.sum()), [2, 3, 4, 4], [2, 3, -1, -1]),
        (lambda x: x[:1].squeeze(), [None, 3], [3]),
    ],
)
def test_what_is_proved(exe, function, shape, expected):
    assert function(static.data("x", shape)).shape == expected


def test_a_number_of_results_that_is_not_fixed_is_refused(exe):
    x = static.data("x", [None, 2])
    for function in (paddle.unbind, paddle.unstack):
        with pytest.raises(ValueError, match="number or rank"):
            function(x)


def _step(rng):
    size, axis = rng.choice([1, 2, 3, 50, 170]), rng.randrange(3)
    return rng.choice(
        [
            lambda x: F.avg_pool1d(x, size),
            lambda x: F.conv1d(x[:, :1], paddle.ones([2, 1, 3]), stride=size, padding=1),
            lambda x: x[(slice(None),) * axis + (slice(-size, None),)],
            lambda x: x[(slice(None),) * axis + (slice(None, None, size),)],
            lambda x: x[:1] + x[:, :, :1],
            lambda x: paddle.concat([x, x], axis),
            lambda x: x.reshape([x.shape[0], 1, -1]),
            lambda x: x.transpose([0, 2, 1]),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_size_is_called_fixed_that_is_not(seed, tmp_path):
    rng = random.Random(seed)
    steps, checked = [_step(rng) for _ in range(4)], 0

    def sizes(x):
        for step in steps:
            x = step(x)
        return paddle.to_tensor(x.shape)

    model = saved(sizes, tmp_path, [None, 2, None])
    for shape in ((1, 2, 1), (2, 2, 7), (3, 2, 200), (2, 2, 1000)):
        try:
            expected = sizes(paddle.zeros(shape)).tolist()
        except ValueError:
            continue
        assert model(np.zeros(shape, "float32")).tolist() == expected
        checked += 1
    assert checked


@pytest.mark.slow
def test_beam_search_exports_for_any_batch(tmp_path):
    words, cell, head = map(seeded, (paddle.nn.Embedding(7, 3), paddle.nn.GRUCell(3, 4), paddle.nn.Linear(4, 7)))

    def search(state):
        decoder = paddle.nn.BeamSearchDecoder(cell, 0, 1, 2, words, head)
        return paddle.nn.dynamic_decode(decoder, state, max_step_num=4)[0]

    model = saved(search, tmp_path, [None, 4])
    for rows in (1, 5):
        np.testing.assert_array_equal(model(floats(rows, 4)), search(paddle.to_tensor(floats(rows, 4))))


def test_a_write_through_a_squeezed_free_axis_is_refused(tmp_path):
    def written(x):
        y = x * 1
        y[:1].squeeze(0)[0] = 9.0
        return y

    with pytest.raises(ValueError, match="writes through a view"):
        saved(written, tmp_path, [None, 3, 2])


@pytest.mark.parametrize("start", [None, 0, 2])
def test_a_range_up_to_a_computed_number_has_a_free_size(start, tmp_path):
    def counted(lengths):
        steps = paddle.arange(lengths.max()) if start is None else paddle.arange(start, lengths.max())
        return steps + 1, paddle.full([1], steps.shape[0], "int64")

    spec = [InputSpec([None], "int64")]
    paddle.jit.save(paddle.jit.to_static(counted, input_spec=spec, full_graph=True), str(tmp_path / "model"))
    loaded = paddle.jit.load(str(tmp_path / "model"))
    for longest in (4, 7):
        steps, shape = loaded(paddle.to_tensor([1, longest]))
        wanted = np.arange(start or 0, longest) + 1
        assert (steps.tolist(), shape.tolist()) == (wanted.tolist(), [len(wanted)])


def test_a_tensor_filled_in_a_loop_is_then_reshaped_by_computed_sizes(tmp_path):
    def table(lengths):
        rows, count = lengths.max(), paddle.shape(lengths)[0]
        filled = paddle.zeros([rows, paddle.ones_like(lengths).sum()])
        for column in range(count):
            filled[:, column] = paddle.ones([rows]) * column
        return filled.reshape([rows, 1, count])

    spec = [InputSpec([None], "int64")]
    paddle.jit.save(paddle.jit.to_static(table, input_spec=spec, full_graph=True), str(tmp_path / "model"))
    loaded = paddle.jit.load(str(tmp_path / "model"))
    for lengths in ([2, 3], [1, 4, 2]):
        wanted = np.tile(np.arange(len(lengths)), (max(lengths), 1, 1))
        assert loaded(paddle.to_tensor(lengths)).tolist() == wanted.tolist()


def test_a_call_that_comes_again_is_not_traced_again_and_keeps_its_own_sizes(exe):
    with static.program_guard(static.Program()):
        a, b, c = (static.data(name, [-1, 7]) for name in "abc")
        first = paddle.concat([a, b])
        made = kernel.made
        second, third = paddle.concat([b, c]), paddle.concat([c, a])
        assert kernel.made == made
        assert paddle.concat([a, a], 1).shape == [-1, 14]
    rows = {name: each._dims[0] for name, each in zip("abc", (a, b, c))}
    for joined, (left, right) in zip((first, second, third), ("ab", "bc", "ca")):
        assert dim.same(joined._dims[0], rows[left] + rows[right])
