import errno
import itertools
import os
import random
import resource
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import paddle
import pytest

from paddle_jax.checkpoint import _archive, _atomic
from tests.checkpoint.objects import described, noise
from tests.processes import run_python

SAVE_FOREVER = """
import itertools, sys
import numpy as np, paddle
for step in itertools.count():
    paddle.save({"step": step, "w": paddle.to_tensor(np.full(1 << 19, step))}, sys.argv[1])
    if step == 0:
        print(flush=True)
"""


def assert_whole(file):
    state = paddle.load(file)
    np.testing.assert_array_equal(state["w"].numpy(), np.full(1 << 19, state["step"]))


@pytest.mark.slow
def test_a_save_that_is_killed_at_any_moment_leaves_a_whole_file(tmp_path):
    """A stopped process has left on the disk just what a killed one would, so most moments are stops."""
    file, moments = tmp_path / "model.pdparams", random.Random(0)
    for _ in range(2):
        with subprocess.Popen([sys.executable, "-c", SAVE_FOREVER, file], stdout=subprocess.PIPE) as saver:
            try:
                assert saver.stdout.readline()
                stops = 0
                while stops < 50 or len(os.listdir(tmp_path)) < 2 or not list(tmp_path.glob(".*/locked")):
                    saver.send_signal(signal.SIGCONT)
                    time.sleep(moments.uniform(0, 0.02))
                    saver.send_signal(signal.SIGSTOP)
                    os.waitpid(saver.pid, os.WUNTRACED)
                    assert_whole(file)
                    stops += 1
            finally:
                saver.kill()
        assert_whole(file)
        assert len(os.listdir(tmp_path)) == 2
    paddle.save(1, tmp_path / "other")
    assert sorted(os.listdir(tmp_path)) == ["model.pdparams", "other"]


def test_cleaning_up_spares_saves_that_may_be_alive(tmp_path):
    elsewhere = tmp_path / ".paddle_jax-saving-another.machine-x"
    elsewhere.mkdir()
    with _atomic._scratch_folder(tmp_path) as alive:
        paddle.save(1, tmp_path / "a")
        assert alive.exists() and elsewhere.exists()
    os.utime(elsewhere, (0, 0))
    paddle.save(1, tmp_path / "a")
    assert os.listdir(tmp_path) == ["a"]


@pytest.mark.parametrize("room", [1000, 400_600])
def test_running_out_of_space_keeps_the_old_file(tmp_path, room):
    old, file = noise("float32", (3,)), tmp_path / "model"
    paddle.save(old, file)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large"):
            paddle.save(noise("float32", (100_000,)), file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert described(paddle.load(file)) == described(old) and os.listdir(tmp_path) == ["model"]


def test_an_unsavable_object_keeps_the_old_file(tmp_path):
    paddle.save("old", tmp_path / "model")
    with pytest.raises(TypeError, match="lock"):
        paddle.save([paddle.ones([2]), threading.Lock()], tmp_path / "model")
    assert paddle.load(tmp_path / "model") == "old" and os.listdir(tmp_path) == ["model"]


def test_a_folder_is_never_replaced(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for save in (paddle.save, paddle.async_save):
        with pytest.raises(IsADirectoryError):
            save({}, tmp_path)
    assert (tmp_path / "notes").read_text() == "mine"


def test_threads_saving_to_one_path_leave_one_whole_file(tmp_path):
    threads = [threading.Thread(target=paddle.save, args=(np.full(999, n), tmp_path / "m")) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(set(paddle.load(tmp_path / "m").tolist())) == 1 and os.listdir(tmp_path) == ["m"]


@pytest.fixture
def gate(monkeypatch):
    """Holds back every write until it is set."""
    event, write = threading.Event(), _atomic.write_file
    monkeypatch.setattr(_atomic, "write_file", lambda *arguments: event.wait() and write(*arguments))
    yield event
    event.set()
    paddle.clear_async_save_task_queue()


def test_async_save_returns_at_once_with_a_snapshot(tmp_path, gate, each_engine):
    net = paddle.nn.Linear(200, 200)
    optimizer = paddle.optimizer.SGD(0.1, net.parameters())

    def step():
        net(paddle.ones([1, 200])).sum().backward()
        optimizer.step()

    step()
    state = {"model": dict(net.state_dict()), "array": np.zeros(2), "steps": [1]}
    expected = described(state)
    assert paddle.async_save(state, tmp_path / "model") is None
    step()
    net.weight.detach()[0] = 7
    state["array"] += 1
    state["steps"].append(2)
    assert not os.listdir(tmp_path)
    gate.set()
    assert described(paddle.load(tmp_path / "model")) == expected


def test_the_last_save_to_a_path_wins(tmp_path, gate, monkeypatch):
    for step in range(3):
        paddle.async_save({"step": step}, tmp_path / "model")
    monkeypatch.undo()
    paddle.save({"step": 3}, tmp_path / "model")
    gate.set()
    paddle.clear_async_save_task_queue()
    assert paddle.load(tmp_path / "model") == {"step": 3}


def test_a_failed_write_reaches_the_caller_once(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(_archive, "write", full)
    paddle.async_save({}, tmp_path / "first")
    with pytest.raises(OSError, match=r"(?s)No space.*first"):
        paddle.clear_async_save_task_queue()
    paddle.async_save({}, tmp_path / "second")
    with pytest.raises(OSError, match=r"(?s)No space.*second"):
        paddle.async_save({}, tmp_path / "third", sync_other_task=True, safetensors=True)
    paddle.clear_async_save_task_queue()
    assert os.listdir(tmp_path) == ["third"]
    with pytest.raises(TypeError, match="dict or a Tensor"):
        paddle.async_save([1], tmp_path / "list")


@pytest.mark.slow
def test_exit_waits_for_async_saves_and_fails_if_one_did(tmp_path):
    (tmp_path / "file").touch()
    source = """
import atexit, multiprocessing, paddle
atexit.register(print, "handler")
log = open("log", "w")
log.write("buffered")
child = multiprocessing.get_context("fork").Process(target=paddle.async_save, args=({}, "file/child"))
child.start()
child.join()
print(child.exitcode)
paddle.async_save(paddle.to_tensor([1, 2]), "model")
paddle.async_save({}, "file/model")
"""
    done = run_python(source, cwd=tmp_path, check=False)
    assert paddle.load(tmp_path / "model").tolist() == [1, 2]
    assert "async_save failed" in done.stderr and "file/model" in done.stderr and "file/child" in done.stderr
    assert done.returncode and done.stdout == "1\nhandler\n" and (tmp_path / "log").read_text() == "buffered"


@pytest.mark.slow
def test_an_async_save_that_fails_in_an_exit_handler_fails_the_program(tmp_path):
    (tmp_path / "file").touch()
    source = "import atexit, paddle; atexit.register(lambda: paddle.async_save({}, 'file/model'))"
    assert run_python(source, cwd=tmp_path, check=False).returncode


@pytest.mark.slow
@pytest.mark.parametrize("outer", [paddle.save, paddle.async_save])
def test_a_save_may_start_at_any_line_of_another(tmp_path, outer):
    """A trace function stands for a signal handler or a finalizer. It acts at each line, and in each library."""
    file, seen, steps = tmp_path / "model", set(), itertools.count(1)
    paddle.save(0, file)

    def intrude(frame, event, _):
        module = frame.f_globals.get("__name__") or ""
        is_ours = module.startswith("paddle_jax.checkpoint")
        where = (module, frame.f_lineno) if is_ours else module
        if where not in seen and not module.startswith("importlib"):
            seen.add(where)
            state = {"step": next(steps), "w": noise("int8", (2,))}
            save = paddle.async_save if state["step"] % 2 else paddle.save
            save(state, tmp_path / "inner")
            assert described(paddle.load(tmp_path / "inner")) == described(state)
        return intrude if is_ours else None

    state, before = {"w": noise("float32", (3,))}, sys.gettrace()
    sys.settrace(intrude)
    try:
        outer(state, file)
    finally:
        sys.settrace(before)
    paddle.clear_async_save_task_queue()
    assert described(paddle.load(file)) == described(state) and len(seen) > 50
    assert sorted(os.listdir(tmp_path)) == ["inner", "model"]


def test_a_save_from_inside_a_save_to_the_same_file_is_the_later_one(tmp_path, monkeypatch):
    sync = os.fsync

    def intrude(descriptor):
        monkeypatch.undo()
        paddle.save("inner", tmp_path / "model")
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", intrude)
    paddle.save("outer", tmp_path / "model")
    assert paddle.load(tmp_path / "model") == "inner" and os.listdir(tmp_path) == ["model"]


@pytest.mark.slow
def test_sigterm_saves_and_exits_in_the_middle_of_saves(tmp_path):
    source = """
import os, signal, sys, threading, paddle
state = {"w": paddle.arange(1 << 18)}
def preempted(*_):
    paddle.save(state | {"last": True}, "model")
    sys.exit(7)
signal.signal(signal.SIGTERM, preempted)
paddle.async_save(state, "model")
threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGTERM)).start()
while True:
    paddle.save(state, "model")
    paddle.async_save(state, "model")
"""
    assert run_python(source, cwd=tmp_path, check=False).returncode == 7
    state = paddle.load(tmp_path / "model")
    assert state["last"] and state["w"].tolist() == list(range(1 << 18)) and os.listdir(tmp_path) == ["model"]


def test_every_path_that_save_accepts_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink("absent/../elsewhere/m", "dangling")
    os.makedirs("deep/er")
    os.symlink("deep/er", "link")
    names = [
        "p/../q/m",
        "a//b/./m",
        "link/../m",
        "link/new/../../n",
        "dangling",
        "~",
        "-",
        "[x]*/m",
        "\udcff",
        "x" * 255,
    ]
    for number, path in enumerate([*names, *map(Path, names)]):
        paddle.save(number, path)
        assert paddle.load(path) == number
    assert Path("p/../q/m").is_file() and Path("deep/m").is_file()
    for path in ("new/.", "new/.."):
        with pytest.raises(ValueError, match="file name"):
            paddle.save(0, path)
    os.mkfifo("pipe")
    paddle.async_save({"through": 1}, "pipe")
    assert paddle.load("pipe") == {"through": 1}
