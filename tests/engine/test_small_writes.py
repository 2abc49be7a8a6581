"""A small write to a large tensor costs what it writes, and nobody can tell that memory was overwritten."""

import gc
import itertools
import sys
import weakref

import numpy as np
import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core.access import array_of, value_of, view_of
from tests.engine.allocations import peak_bytes

ROWS, WIDTH = 1 << 16, 32
T = paddle.to_tensor


def _set(index):
    def write(x, i, rows):
        x[index(i)] = rows

    return write


def _through(view, index):
    def write(x, i, rows):
        view(x)[index(i)] = rows

    return write


def _pair(i):
    return np.array([i + 7, i])


def _grid(i):
    return np.repeat(_pair(i)[:, None], WIDTH, 1)


def _add_at(x, i, rows):
    np.add.at(x, [i, i], rows)


def _sum_into(x, i, rows):
    x[i] = rows.sum(0)


def _fill(x, i, rows):
    x[_pair(i)] = 3


def _double(x, i, rows):
    x[i : i + 2] *= 2


def _same(write):
    return write, write


# name: (with Paddle, with NumPy)
WRITES = {
    "slice": _same(_set(lambda i: slice(i, i + 2))),
    "backwards": _same(_set(lambda i: (slice(i + 3, i, -2), slice(None, None, -1)))),
    "list": _same(_set(lambda i: [i - 9, i])),
    "tensor": (_set(lambda i: T(_pair(i))), _set(_pair)),
    "tensor and slice": (_set(lambda i: (T(_pair(i)), np.s_[::-1])), _set(lambda i: (_pair(i), np.s_[::-1]))),
    "view": _same(_through(lambda x: x[5:].reshape([-1, WIDTH])[::2], lambda i: slice(i, i + 2))),
    "view by tensor": (_through(lambda x: x[::-1], lambda i: T(_pair(i))), _through(lambda x: x[::-1], _pair)),
    "transposed": _same(lambda x, i, rows: x.T.__setitem__((..., slice(i, i + 2)), rows.T)),
    "op on a view": (lambda x, i, rows: x[i : i + 2].scale_(2.0), _double),
    "copy_": (lambda x, i, rows: x[i : i + 2].copy_(rows), _set(lambda i: slice(i, i + 2))),
    "scatter_": (lambda x, i, rows: x.scatter_(T(_pair(i)), rows), _set(_pair)),
    "scatter_ sums": (lambda x, i, rows: x.scatter_(T([i, i]), rows, overwrite=False), _sum_into),
    "index_put_": (lambda x, i, rows: x.index_put_([T(_pair(i))], rows), _set(_pair)),
    "index_put_ adds": (lambda x, i, rows: x.index_put_([T([i, i - ROWS])], rows, accumulate=True), _add_at),
    "index_add_": (lambda x, i, rows: x.index_add_(T([i, i]), 0, rows), _add_at),
    "index_fill_": (lambda x, i, rows: x.index_fill_(T(_pair(i)), 0, 3.0), _fill),
    "put_along_axis_": (lambda x, i, rows: x.put_along_axis_(T(_pair(i)[:, None]), rows, 0), _set(_pair)),
    "scatter_add_": (lambda x, i, rows: x.scatter_add_(0, T(_grid(i) * 0 + i), rows), _add_at),
}  # fmt: skip


@pytest.fixture
def start():
    return (np.arange(ROWS * WIDTH, dtype="float32") % 1001).reshape(ROWS, WIDTH)


@pytest.mark.parametrize("mode", ["auto", "host"])
@pytest.mark.parametrize("name", WRITES)
def test_a_write_copies_nothing_large(name, mode, start):
    ours, numpys = WRITES[name]
    x, given = T(start), np.arange(2 * WIDTH, dtype="float32").reshape(2, WIDTH)

    def step(i):
        ours(x, i, T(given) + i)  # pending, on the tape, unless the mode is "auto"
        numpys(start, i, given + i)
        assert x[T([0, i])].numpy().tolist() == start[[0, i]].tolist()

    with engine.using_mode(mode):
        assert peak_bytes(step) < start.nbytes / 8
        np.testing.assert_array_equal(x.numpy(), start)


def test_a_compiled_step_reads_a_buffer_where_it_lies(start):
    x, addresses = T(start), []
    with engine.using_mode("compiled"):
        for i in range(8):
            x[T([i])] = x[T([i + 1])] * 2
            start[i] = start[i + 1] * 2
            assert x[T([i])].sum().item() == start[i].sum()
            addresses.append(array_of(x).ctypes.data)
    assert len(set(addresses[4:])) == 1  # while it compiles, JAX may hold on to an argument


def test_views_that_are_kept_follow_and_force_no_copy(start):
    cache = T(start).reshape([2, -1, WIDTH]).clone()
    keys, values, rows = cache[0], cache[1].detach(), []

    def step(i):
        keys[i], values[i] = -1.0 - i, keys[i + 1]
        rows.append(cache[0, i].clone())
        assert (cache[0, i, 0].item(), values[i, 3].item()) == (-1 - i, start[i + 1, 3])

    assert peak_bytes(step) < start.nbytes / 8
    assert [each[0].item() for each in rows] == [-1.0 - i for i in range(7)]


@pytest.mark.parametrize(
    "hold",
    [
        lambda x: x.clone(),
        lambda x: x[: ROWS // 2].clone(),
        lambda x: paddle.split(x, 2)[0].clone(),
        lambda x: x[None].expand([2, -1, -1])[1].clone(),
        lambda x: x * 1,
        lambda x: paddle.scatter(x, T([9]), paddle.ones([1, WIDTH])),
    ],
)
def test_a_copy_never_sees_a_later_write(hold, start):
    x = T(start)
    x[1] = 5.0
    held = hold(x)
    x[0], x[T([1])] = -1.0, -2.0
    assert x[:2, 1].tolist() == [-1, -2]
    assert held[:2, 1].tolist() == [1, 5]


def test_a_gradient_sees_the_values_of_its_forward_pass(start):
    x, scale = T(start), T(1.0, stop_gradient=False)
    loss = (x.clone()[:2048] * scale).sum()
    x[0] = 1e6
    assert x[0, 0].item() == 1e6
    loss.backward()
    np.testing.assert_allclose(scale.grad.item(), start[:2048].sum(dtype="float64"), rtol=1e-4)


def test_a_write_of_a_failed_value_is_undone(start):
    x = T(start)
    with engine.using_mode("host"):
        x[0] = 7.0
        x[1] = paddle.gather(paddle.ones([2, WIDTH]), T([5]) + 1)[0]
        x[2] = paddle.ones([WIDTH]) * 8
    with pytest.raises(IndexError):
        engine.synchronize()
    assert x[:3, 0].tolist() == [7, WIDTH, 8]


def test_a_write_does_not_split_a_training_step(start):
    x, weight = T(start), T([1.0, 3.0], stop_gradient=False)
    scores, flushes = weight * 2, engine.stats().interpreted
    x[scores.argmax(keepdim=True)] = -1.0
    x[5] = scores.detach().sum()
    assert engine.stats().interpreted == flushes
    assert x[:6, 0].tolist() == [0, -1, 64, 96, 128, 8]


@pytest.mark.parametrize("name", ["slice", "tensor", "scatter_", "index_put_"])
def test_a_repeated_write_makes_no_new_value(name, start):
    x, rows = T(start), paddle.ones([2, WIDTH])
    WRITES[name][0](x, 0, rows)
    value, version = weakref.ref(value_of(x)), x.inplace_version
    WRITES[name][0](x, 1, rows * 2)
    assert value_of(x) is value() and x.inplace_version == version + 1 and x[:2, 0].tolist() == [1, 2]


def test_a_bad_write_raises_at_once_and_changes_nothing(start):
    x = T(start)
    for index, shape, error in ((ROWS, [], IndexError), (T([ROWS]), [], IndexError), (0, [3], ValueError)):
        with pytest.raises(error):
            x[index] = paddle.ones(shape)
    with pytest.raises(ValueError, match="must have shape"):
        x.scatter_(T([0]), paddle.ones([1, 3]))
    np.testing.assert_array_equal(x.numpy(), start)


@pytest.mark.slow
def test_many_writes_without_a_read_hold_little(start):
    x = T(start)
    with engine.using_mode("host"):
        for i in range(300):
            x[i] = T(float(i)) * 2
    assert sum(type(each).__name__ == "Patched" for each in gc.get_objects()) < 100
    assert x[:300, 0].tolist() == list(range(0, 600, 2))


def test_a_captured_function_reads_a_write_that_waits(start):
    x = T(start)
    with engine.using_mode("host"):
        x[0] = paddle.ones([WIDTH]) * 2
    assert paddle.jit.to_static(lambda y: y + x[0].sum(), full_graph=True)(T(1.0)).item() == 1 + 2 * WIDTH


@pytest.mark.parametrize("size", [64, 1 << 15])
def test_a_view_carried_round_a_loop_stays_one_step_from_its_base(size):
    whole = paddle.ones([size])
    queue = whole
    for _ in range(40):
        head, queue = queue[0].item(), queue.reshape([1, -1]).T[1:, 0]
        queue[0] = head + 1
        assert len(view_of(queue).cut.chain()) < 8
    assert whole[:42].tolist() == [*range(1, 42), 1]


def test_gradients_pass_through_a_long_chain_of_views():
    x = T(np.arange(30.0), stop_gradient=False)
    y = view = x * 1
    for _ in range(20):
        view = view[1:]
    view[0] = view[1] * 3
    (y.sum() + view[2]).backward()
    assert x.grad.tolist() == [1] * 20 + [0, 4, 2] + [1] * 7


@pytest.mark.parametrize("seed", range(6))
def test_random_views_and_writes_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    array = rng.integers(0, 99, (24, 32, 24)).astype("float32")
    pairs, copies = [(T(array), array)], []

    def some_slice(size):
        return slice(*sorted(rng.integers(-size, size + 1, 2).tolist())) if rng.random() < 0.2 else np.s_[::-1]

    for _ in range(150):
        x, same = pairs[-1] if rng.random() < 0.7 else pairs[rng.integers(len(pairs))]
        kind, number = rng.integers(7), float(rng.integers(100, 999))
        if not same.size or same.ndim < 2:
            pairs.pop() if len(pairs) > 1 else None
            continue
        index = (some_slice(same.shape[0]), ..., some_slice(same.shape[-1]))
        row = int(rng.integers(-len(same), len(same)))
        if kind == 0:
            pairs.append((x[index], same[index]))
        elif kind == 1:
            order = rng.permutation(same.ndim).tolist()
            pairs.append((x.transpose(order), same.transpose(order)))
        elif kind == 2 and same.ndim < 5:
            pairs.append((x[None, row], same[None, row]) if rng.random() < 0.2 else (x.unsqueeze(0), same[None]))
        elif kind == 3:
            x[row], same[row] = number, number
        elif kind == 4:
            x[T([row]), ..., index[-1]] = number
            same[[row], ..., index[-1]] = number
        elif kind == 5:
            x[row].add_(T(number))
            same[row] += number
        else:
            copies.append((x.clone(), same.copy()))
    for x, same in pairs + copies:
        np.testing.assert_array_equal(x.numpy(), same)


class _Stop(BaseException):
    pass


@pytest.mark.slow
@pytest.mark.parametrize("raises", [False, True])
def test_a_handler_may_come_in_at_any_line_of_a_write(raises):
    """It reads, or raises. Either way an addition is made once or not at all, and what it read stays as it was."""
    for moment in itertools.count():
        x, lines, seen = T(np.zeros((512, WIDTH), "float32")), itertools.count(), []
        x[0] = 1.0

        def trace(frame, event, _, x=x, lines=lines, seen=seen, moment=moment):
            if event == "line" and next(lines) == moment:
                seen.append((copy := x.clone(), copy.numpy()))
                if raises:
                    raise _Stop
            return trace if frame.f_code.co_filename.endswith(("patches.py", "mutation.py")) else None

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            x[:4].index_add_(T([0]), 0, paddle.ones([1, WIDTH]))
            x.index_add_(T([0]), 0, paddle.ones([1, WIDTH]))
            x.numpy()
        except _Stop:
            pass
        finally:
            sys.settrace(before)
        if not seen:
            break
        found = x.numpy()
        assert found.sum() == found[0, 0] * WIDTH and (found[0, 0] == 3 or raises) and found[0, 0] <= 3
        np.testing.assert_array_equal(seen[0][0].numpy(), seen[0][1])
    assert moment > 100


@pytest.mark.parametrize("dtype", ["float32", "int8", "complex128"])
@pytest.mark.parametrize("row", [(), (1,), (5,), (2, 3)])
def test_many_rows_are_written_as_numpy_writes_them(dtype, row):
    rng = np.random.default_rng(0)
    expected = rng.integers(0, 99, (1 << 16, *row)).astype(dtype)
    table = paddle.to_tensor(expected)
    ids = rng.permutation(1 << 16)[:600].reshape(2, 300) - (1 << 15)
    rows = rng.integers(0, 99, (2, 300, *row)).astype(dtype)
    table[paddle.to_tensor(ids)] = paddle.to_tensor(rows)
    expected[ids] = rows
    np.testing.assert_array_equal(table.numpy(), expected)
