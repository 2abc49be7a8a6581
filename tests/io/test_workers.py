"""Worker processes: what they deliver, and that none outlives its use."""

import multiprocessing
import os
import pickle
import select
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paddle_jax as paddle
from paddle_jax.io import DataLoader, DistributedBatchSampler, IterableDataset, get_worker_info, random_split


class Samples:
    def __init__(self, sample, count=8):
        self.sample, self.count = sample, count

    def __getitem__(self, index):
        return self.sample(index)

    def __len__(self):
        return self.count


def forever(_):
    threading.Event().wait()


@pytest.fixture(autouse=True)
def leaves_no_workers():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize("shared", [True, False])
def test_large_batches_arrive_whole_and_in_order(shared):
    data = np.random.RandomState(0).rand(9, 100, 300).astype("float32")
    samples = Samples(lambda i: (data[i], paddle.to_tensor(data[i].T), data[i, 0]), 9)
    batches = list(DataLoader(samples, batch_size=2, num_workers=3, use_shared_memory=shared))
    for field, expected in zip(zip(*batches), [data, data.transpose(0, 2, 1), data[:, 0]]):
        np.testing.assert_array_equal(np.concatenate([each.numpy() for each in field]), expected)


@pytest.mark.filterwarnings("error")
def test_tensor_ops_run_in_a_worker_after_xla_has():
    with paddle.engine.using_mode("compiled"):
        pending = paddle.ones([400, 400]) @ paddle.ones([400, 400])
        pending.numpy()
        pending = pending / 400

    def sample(index):
        image = (pending @ pending * index).reshape([1, 1, 400, 400])
        return paddle.nn.functional.max_pool2d(image, 2).mean()

    (batch,) = DataLoader(Samples(sample, 3), batch_size=3, num_workers=1, timeout=60)
    np.testing.assert_allclose(batch.numpy(), [0, 400, 800], rtol=1e-4)


def test_a_reused_buffer_is_copied():
    buffer = np.zeros(1)

    def refill(index):
        buffer[:] = index
        return buffer

    assert [each.item() for each in list(DataLoader(Samples(refill, 3), batch_size=None))] == [0, 1, 2]


def test_prefetch_is_bounded():
    asked = []

    def sampler():
        for index in range(100):
            asked.append(index)
            yield [index]

    batches = iter(DataLoader(Samples(int), batch_sampler=sampler(), num_workers=2, prefetch_factor=3))
    next(batches)
    assert len(asked) == 7


def test_persistent_workers_survive_a_break():
    loader = DataLoader(Samples(lambda i: (i, os.getpid())), num_workers=2, persistent_workers=True)
    next(iter(loader))
    first, second = ([(i.item(), pid.item()) for i, pid in loader] for _ in range(2))
    assert first == second
    assert [index for index, _ in first] == list(range(8))


def test_two_passes_over_persistent_workers_do_not_mix():
    loader = DataLoader(Samples(int, 5), num_workers=2, persistent_workers=True)
    assert [(a.item(), b.item()) for a, b in zip(loader, loader)] == [(i, i) for i in range(5)]


def test_persistent_streams_start_again():
    class Stream(IterableDataset):
        def __iter__(self):
            return iter(range(3 * get_worker_info().id + 1))

    loader = DataLoader(Stream(), num_workers=2, persistent_workers=True)
    next(iter(loader))
    assert [[each.item() for each in loader] for _ in range(2)] == [[0, 0, 1, 2, 3]] * 2


def test_each_worker_is_initialized_and_seeded():
    def initialize(number):
        get_worker_info().dataset.sample = lambda _: (number, paddle.rand([1]))

    loader = DataLoader(Samples(None, 4), num_workers=2, worker_init_fn=initialize)
    numbers, draws = zip(*[(number.item(), draw.item()) for _ in range(2) for number, draw in loader])
    assert numbers == (0, 1) * 4
    assert len(set(draws)) == 8
    assert get_worker_info() is None


@pytest.mark.parametrize(
    "error",
    [KeyError("lost"), FileNotFoundError(2, "lost"), UnicodeDecodeError("ascii", b"", 0, 1, "lost")],
    ids=repr,
)
def test_an_error_arrives_in_its_turn_with_its_traceback(error):
    def failing_sample(index):
        if index == 2:
            raise error
        return index

    seen = []
    with pytest.raises(type(error), match=r"(?s)in failing_sample.*lost") as caught:
        for batch in DataLoader(Samples(failing_sample), num_workers=2):
            seen.append(batch.item())
    assert seen == [0, 1]
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), SystemError)


@pytest.mark.parametrize(
    ("sample", "options", "message"),
    [
        (lambda i: os.kill(os.getpid(), signal.SIGKILL) if i else forever(i), {}, "killed by signal 9"),
        (lambda i: sys.exit(3), {}, "exited with code 3"),
        (forever, {"timeout": 0.2}, "timeout"),
        (int, {"worker_init_fn": lambda _: 1 / 0}, "ZeroDivisionError"),
        (int, {"collate_fn": lambda _: threading.Lock()}, "pickle"),
        (lambda i: next(iter(())), {}, "StopIteration"),
    ],
    ids=["killed", "exit", "timeout", "initializer", "unpicklable", "stop_iteration"],
)
def test_failures_raise_rather_than_hang(sample, options, message):
    with pytest.raises(SystemError, match=message):
        list(DataLoader(Samples(sample), num_workers=2, **options))


def test_break_ends_stuck_workers():
    for _ in DataLoader(Samples(lambda i: forever(i) if i else 0), num_workers=2):
        assert len(multiprocessing.active_children()) >= 2
        break


UNGUARDED = """
import signal, sys, threading, paddle
signal.signal(signal.SIGINT, signal.default_int_handler)

class Stuck(paddle.io.Dataset):
    def __len__(self):
        return 9
    def __getitem__(self, index):
        return threading.Event().wait() if index else paddle.ones([2]) * 2

batches = iter(paddle.io.DataLoader(Stuck(), num_workers=2))
print(next(batches).sum().item(), flush=True)
if sys.argv[1] != "exit":
    next(batches)
"""


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["exit", "interrupt", "kill"])
def test_workers_end_with_an_unguarded_script(ending, tmp_path):
    (script := tmp_path / "train.py").write_text(UNGUARDED)
    with subprocess.Popen(
        [sys.executable, script, ending],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        assert child.stdout.readline() == b"4.0\n"
        if ending == "interrupt":
            os.killpg(child.pid, signal.SIGINT)
        elif ending == "kill":
            child.kill()
        # The pipe closes only when the script and all its workers have gone.
        if not select.select([child.stdout], [], [], 60)[0]:
            os.killpg(child.pid, signal.SIGKILL)
            pytest.fail("a process was left behind")
        assert child.stderr.read().count(b"Traceback") == (ending == "interrupt")


PREEMPTED = """
import os, signal, paddle
main, stopped = os.getpid(), []
for number in (signal.SIGTERM, signal.SIGUSR1):
    signal.signal(number, lambda *_: stopped.append(1) if os.getpid() == main else os._exit(5))
batches = iter(paddle.io.DataLoader(range(20), num_workers=2, persistent_workers=True))
os.killpg(0, signal.SIGTERM)
os.killpg(0, signal.SIGUSR1)
print(sum(next(batches).item() for _ in range(15)), len(stopped))
"""


@pytest.mark.slow
def test_a_signal_to_the_whole_job_is_left_to_the_main_process():
    command = [sys.executable, "-c", PREEMPTED]
    done = subprocess.run(command, capture_output=True, text=True, start_new_session=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, "105 2\n"), done.stderr


def test_without_fork_the_main_process_loads(monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["spawn"])
    with pytest.warns(UserWarning, match="fork"):
        loader = DataLoader(Samples(lambda _: os.getpid(), 1), num_workers=2)
    assert [each.item() for each in loader] == [os.getpid()]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 40), st.integers(1, 7), st.integers(1, 6), st.booleans())
def test_ranks_cover_the_dataset_in_equal_batches(count, size, ranks, shuffle):
    samplers = [DistributedBatchSampler(range(count), size, ranks, rank, shuffle) for rank in range(ranks)]
    shares = [list(each) for each in samplers]
    assert {index for share in shares for batch in share for index in batch} == set(range(count))
    assert len({tuple(map(len, share)) for share in shares}) == 1
    assert len(shares[0]) == len(samplers[0])


def test_random_split_is_a_seeded_partition():
    def split():
        paddle.seed(5)
        return [part.indices for part in random_split(range(20), [12, 8])]

    left, right = split()
    assert [left, right] == split()
    assert sorted(left + right) == list(range(20)) != left + right
