"""Host memory that a tensor shares with NumPy or another library: either side reads and writes, at any time."""

import ctypes
import os

import jax.numpy as jnp
import numpy as np
import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core.dispatch import borrowing
from paddle_jax._core.tensor import borrowed
from tests.processes import run_python


def set_without_copy(array):
    tensor = paddle.zeros([1])
    tensor.get_tensor().set(array, paddle.CPUPlace(), True)
    return tensor


def imported_by(way):
    def pair(array):
        return way(array), array

    return pair


def exported(array):
    tensor = paddle.to_tensor(array)
    return tensor, np.from_dlpack(tensor)


def exported_view(array):
    tensor = paddle.to_tensor(np.stack([array.T, array.T]))[1].T
    return tensor, np.from_dlpack(tensor)


def strided(array):
    wide = np.repeat(array, 2, 1)[:, ::-2][:, ::-1]
    return paddle.from_dlpack(wide), wide


WAYS = {
    "array": imported_by(paddle.from_dlpack),
    "old capsule": imported_by(lambda array: paddle.from_dlpack(array.__dlpack__())),
    "capsule": imported_by(lambda array: paddle.from_dlpack(array.__dlpack__(max_version=(1, 0)))),
    "constructor": imported_by(lambda array: paddle.Tensor(array, paddle.CPUPlace(), False, True)),
    "set": imported_by(set_without_copy),
    "buffer": imported_by(lambda array: paddle.core.frombuffer(array, paddle.float32).reshape(array.shape)),
    "tensor": imported_by(lambda array: paddle.from_dlpack(paddle.from_dlpack(array))),
    "round trip": imported_by(lambda array: paddle.from_dlpack(paddle.to_dlpack(paddle.from_dlpack(array)))),
    "strided": strided,
    "export": exported,
    "export of a view": exported_view,
}


def test_an_op_sees_the_array_as_it_was_at_the_call(each_engine):
    frame = np.zeros((4, 3), "float32")
    tensor, weight = paddle.from_dlpack(frame), paddle.to_tensor([1.0, 2.0, 3.0], stop_gradient=False)
    scores = []
    for step in range(3):
        frame[:] = step + 1
        scores.append((tensor * weight).sum())
    assert list(map(float, scores)) == [24, 48, 72]


@pytest.mark.parametrize("way", WAYS)
def test_random_reads_and_writes_match_numpy(way):
    rng, model = np.random.RandomState(0), np.arange(12, dtype="float32").reshape(4, 3)
    tensor, array = WAYS[way](model.copy())
    cuts = [lambda a: a, lambda a: a[1], lambda a: a[1:, ::2], lambda a: a.T[1:], lambda a: a[2:][1, 2, ...]]
    cuts += [lambda a: a[:2].T]
    kept, reads = [cut(tensor) for cut in cuts], []
    for step in range(150):
        which, action = rng.randint(len(cuts)), rng.randint(8)
        cut, number = cuts[which], float(rng.randint(3))
        view = kept[which] if rng.rand() < 0.7 else cut(tensor)
        with engine.using_mode(("auto", "host")[step % 2]):
            if action < 2:
                cut(array)[...] = cut(model)[...] = number
            elif action == 2:
                view.add_(paddle.full_like(view, number))
                cut(model)[...] += number
            elif action == 3:
                view[...] = cut(model)[...] = number
            elif action == 4:
                tensor[[0, 2]] = model[[0, 2]] = number
            else:
                reads += [(view * 2, cut(model) * 2), (view.clone(), cut(model).copy())]
                reads += [(tensor[[3, 1]], model[[3, 1]])] * (action == 5)
        np.testing.assert_array_equal(array, model)
    for got, want in reads:
        np.testing.assert_array_equal(got.numpy(), want)


def test_optimizers_and_assignments_reach_the_owner(each_engine):
    array = np.zeros(4, "float32")
    weight, ones = paddle.from_dlpack(array), paddle.ones([4])
    assert weight.add_(paddle.to_tensor([1.0, 2.0, 3.0, 4.0])) is weight and array.tolist() == [1, 2, 3, 4]
    for write in (weight.set_value, weight.copy_, lambda x: paddle.assign(x, weight), lambda x: x.abs(out=weight)):
        array[:] = 0
        write(ones)
        assert array.tolist() == [1] * 4
    weight.stop_gradient = False
    optimizer = paddle.optimizer.SGD(1.0, [weight])
    for start in (5, 7):
        weight.sum().backward()
        array[:] = start
        optimizer.step()
        assert array.tolist() == [start - 1] * 4
        optimizer.clear_grad()


def test_history_and_versions_pass_through_a_part():
    array, weight = np.ones((2, 2), "float32"), paddle.to_tensor([2.0, 3.0], stop_gradient=False)
    tensor = paddle.from_dlpack(array)
    product = (tensor * weight).sum()
    tensor[0, 0] = 1
    with pytest.raises(RuntimeError, match="inplace"):
        product.backward()
    tensor[1].add_(weight)
    (tensor * tensor).sum().backward()
    assert array.tolist() == [[1, 1], [3, 4]] and weight.grad.tolist() == [6, 8]


def test_a_failed_write_leaves_the_memory():
    array = np.ones(2, "float32")
    with engine.using_mode("host"):
        tensor, void = paddle.from_dlpack(array), paddle.zeros([2])[paddle.to_tensor([0, 1]) + 5]
        with pytest.raises(IndexError):
            tensor.add_(void)
        assert array.tolist() == tensor.tolist() == [1, 1]


def test_read_only_memory_and_copies_are_never_written():
    array = np.ones(3)
    frozen, of_jax = array.view(), jnp.ones(3)
    frozen.flags.writeable = False
    tensors = [paddle.from_dlpack(frozen), paddle.from_dlpack(array, copy=True), paddle.from_dlpack(of_jax)]
    array[1] = 5
    for tensor in tensors:
        tensor[0] = 7
    np.from_dlpack(tensors[1], copy=True)[:] = 0
    assert [each.tolist() for each in tensors] == [[7, 5, 1], [7, 1, 1], [7, 1, 1]]
    assert array.tolist() == [1, 5, 1] and of_jax.tolist() == [1, 1, 1]


def test_an_export_leaves_clones_alone_and_ends_with_its_array():
    tensor = paddle.ones([3])
    twin, row, array = tensor.clone(), tensor[1:], np.from_dlpack(tensor)
    array[1] = 5
    del array
    assert (row.tolist(), twin.tolist()) == ([5, 1], [1, 1, 1]) and id(tensor._storage) not in borrowed


def test_views_of_every_kind_are_exported():
    x = paddle.arange(12.0).reshape([3, 4])
    shared = [
        x[::-1],
        x.diagonal(),
        x.unfold(1, 2, 1),
        x[paddle.to_tensor(0) + 1],
        x.as_strided([2], [5], 4),
        x[3:],
    ]
    copied = [x.view("int32"), x.reshape([6, 2]).as_complex(), x.T.reshape([12])]
    arrays = list(map(np.from_dlpack, shared + copied))
    for tensor, array in zip(shared + copied, arrays):
        np.testing.assert_array_equal(array, tensor.numpy(), strict=True)
    x.scale_(2)
    for tensor, array in zip(shared, arrays):
        np.testing.assert_array_equal(array, tensor.numpy())
    with pytest.raises(BufferError, match="copy=False"):
        np.from_dlpack(copied[0], copy=False)


def test_a_window_outlives_an_export():
    tensor = paddle.ones([2, 2])
    array = np.from_dlpack(tensor)
    row = tensor[0]
    del array
    tensor.add_(tensor)
    array = np.from_dlpack(tensor)
    array[0, 0] = 7
    assert row.tolist() == [7, 2]
    row[1] = 9
    assert array.tolist() == [[7, 9], [2, 2]]


@pytest.mark.parametrize("dtype", ["bfloat16", "float8_e4m3fn", "float8_e5m2"])
def test_dtypes_that_numpy_lacks(dtype):
    tensor = paddle.to_tensor([1.5, -2]).astype(dtype)
    twin = paddle.from_dlpack(paddle.to_dlpack(tensor))
    twin[0] = 4
    assert twin.dtype == tensor.dtype and tensor.astype("float32").tolist() == [4, -2]
    assert jnp.from_dlpack(tensor).dtype.name == dtype


def test_to_static_follows_the_memory():
    array = np.zeros(2, "float32")
    tensor = paddle.from_dlpack(array)
    reads, writes = paddle.jit.to_static(lambda: tensor * 2), paddle.jit.to_static(lambda x: x.add_(x))
    makes = paddle.jit.to_static(lambda: paddle.from_dlpack(array) + 0)
    writes(paddle.ones([2]))
    with pytest.warns(paddle.jit.EagerFallbackWarning):
        makes()
    for step in (1, 2, 3):
        array[:] = step
        doubled = reads()
        writes(tensor)
        assert array.tolist() == doubled.tolist() == makes().tolist() == [2 * step] * 2
    assert reads.get_traced_count() == 1


def test_rows_cost_only_their_own_size(monkeypatch):
    array, sizes = np.ones((100, 50), "float32"), []
    for name in ("_same_bits", "aligned_copy"):
        function = getattr(borrowing, name)
        monkeypatch.setattr(borrowing, name, lambda *a, f=function: sizes.append(a[0].size) or f(*a))
    tensor = paddle.from_dlpack(array)
    for row in range(1, len(tensor)):
        tensor[row] = tensor[row - 1].reshape([5, 10]).max() + tensor[[row]].min()
        tensor[row].add_(paddle.ones(tensor.shape[1:]))
    (batch,) = next(iter(paddle.io.DataLoader(paddle.io.TensorDataset([tensor]), batch_size=2)))
    assert array[-1, 0] == 199 and batch[1, 0] == 3 and max(sizes) == 50


def test_writes_through_an_address(each_engine):
    tensor = paddle.zeros([2, 2])
    cell = ctypes.c_float.from_address(tensor[1].data_ptr())
    for step in range(1, 40):
        cell.value = step
        assert tensor.sum().item() == step
        tensor.zero_()
        assert cell.value == 0


def test_an_address_that_is_only_read_stops_costing():
    trained, frozen = paddle.ones([2]), paddle.ones([2])
    addresses = [trained.data_ptr(), frozen.data_ptr()]
    trained[0] = 3
    for _ in range(40):
        frozen.sum()
    assert not {id(trained._storage), id(frozen._storage)} & borrowed.keys()
    assert [trained.data_ptr(), frozen.data_ptr()] == addresses
    assert ctypes.c_float.from_address(addresses[0]).value == 3


BETWEEN_PROCESSES = """
import paddle, paddle_jax.incubate.multiprocessing as mp

def fill(inbox, outbox):
    row, weight = inbox.get()
    row[0] = 5
    weight.set_value(weight + row)
    outbox.put(paddle.full([1], float(type(weight) is paddle.nn.Parameter and not weight.stop_gradient)))

inbox, outbox = mp.Queue(), mp.Queue()
child = mp.get_context("fork").Process(target=fill, args=(inbox, outbox))
child.start()
x, weight = paddle.ones([2, 2]), paddle.nn.Parameter(paddle.ones([2]))
inbox.put((x[:, 1], weight))
child.join()
print(x.tolist(), weight.tolist(), outbox.get().tolist())
print(mp._mapping_of(x._storage.memory).path)
"""


@pytest.mark.slow
def test_tensors_that_cross_processes_are_shared_and_leave_no_file():
    values, path = run_python(BETWEEN_PROCESSES).stdout.splitlines()
    assert values == "[[1.0, 5.0], [1.0, 1.0]] [6.0, 2.0] [1.0]" and not os.path.exists(path)
