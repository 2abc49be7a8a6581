"""Batches go to an accelerator ahead of their turn. The CPU's device stands in for one."""

import multiprocessing

import jax
import numpy as np
import paddle
import pytest

from paddle_jax._core.runtime import tape
from paddle_jax.io import DataLoader, _prefetch
from tests.stand_ins import on_gpus

SIZE = 1 << 14
SAMPLES = [
    {"image": np.full(SIZE, i, "float64"), "ids": np.full(SIZE, i), "weight": np.float32(i)} for i in range(6)
]


@pytest.fixture(autouse=True)
def accelerator():
    with on_gpus():
        yield


def is_on_device(tensor):
    return isinstance(tensor._value.data, jax.Array)


@pytest.mark.parametrize("workers", [0, 2])
def test_large_data_is_sent_and_ids_are_checked_on_the_host(workers):
    batches = list(DataLoader(SAMPLES, batch_size=2, num_workers=workers))
    assert [batch["image"].numpy()[:, -1].tolist() for batch in batches] == [[0, 1], [2, 3], [4, 5]]
    for batch in batches:
        assert list(map(is_on_device, batch.values())) == [True, False, False]
        assert batch["image"].dtype == paddle.float64
    paddle.nn.functional.embedding(batches[0]["ids"][:, :-1], paddle.ones([2, 1]))
    assert not tape.state.tape.recording.guards


@pytest.mark.parametrize("options", [{"use_buffer_reader": False}, {"places": paddle.CPUPlace()}])
def test_it_can_be_turned_off(options):
    assert not is_on_device(next(iter(DataLoader(SAMPLES, **options)))["image"])


def test_data_whose_shape_keeps_changing_stays_where_it_is_padded():
    samples = [(np.ones(SIZE + i), np.ones(SIZE)) for i in range(4)]
    found = [list(map(is_on_device, batch)) for batch in DataLoader(samples)]
    assert found == [[True, True]] * 2 + [[False, True]] * 2


def test_it_runs_ahead_by_its_depth_and_an_error_keeps_its_turn():
    taken = []

    def source():
        for number in range(4):
            taken.append(number)
            yield number
        raise KeyError

    batches = _prefetch.on_device(source(), lambda: True, 2)
    assert (next(batches), taken) == (0, [0, 1, 2])
    assert [next(batches) for _ in range(3)] == [1, 2, 3]
    with pytest.raises(KeyError):
        next(batches)


def test_it_never_waits_for_a_later_batch():
    allowed = multiprocessing.get_context("fork").Semaphore(1)

    class Paced(paddle.io.IterableDataset):
        def __iter__(self):
            return (number for number in range(3) if allowed.acquire())

    seen = []
    for batch in DataLoader(Paced(), num_workers=1, timeout=120):
        seen.append(batch.item())
        allowed.release()
    assert seen == [0, 1, 2]
