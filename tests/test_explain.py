"""Asking where the time went. The sampler is given a clock, and looks when a test says so."""

import ast
import io
import sys
import threading
import types
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import paddle
import pytest

import paddle_jax
from paddle_jax._core.backends.host import in_turn
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.ir import kernel
from paddle_jax._core.runtime import journal, scheduler, tape
from paddle_jax._explain import activities, report, sampler
from paddle_jax._explain.account import Account
from paddle_jax._explain.activities import Activity, Entry
from paddle_jax._explain.advice import advice
from tests.processes import run


def changing_sizes(sizes):
    paddle_jax.explain(io.StringIO(), reset=True)
    scheduler.forget_all()
    for size in sizes:
        paddle.ones([size], requires_grad=True).tanh().numpy()


def test_explain_names_the_line_and_what_changed():
    changing_sizes((3, 4, 4))
    paddle_jax.explain(text := io.StringIO())
    place, counts, change = text.getvalue().splitlines()[1:4]
    assert place.startswith(__file__) and place.endswith(".tanh().numpy()")
    assert "`numpy`: flushes 3" in counts and "new graphs 2" in counts
    assert change == "  1 from new shapes or dtypes: `tanh` took float32[3], then float32[4]"
    assert "s in all" in text.getvalue() and "explaining()" in text.getvalue()


@pytest.mark.slow
def test_explain_at_exit():
    script = "import paddle; paddle.ones([2], requires_grad=True).exp().numpy()"
    done = run("-c", script, PADDLE_JAX_EXPLAIN="1", PADDLE_JAX_ENGINE="compiled", PADDLE_JAX_CACHE_MB="0")
    assert "compiles 1" in done.stderr and "%  compiling" in done.stderr and "would help most" in done.stderr


def test_a_block_counts_only_itself_and_leaves_nothing_running():
    changing_sizes((3, 4))
    before = sys.getswitchinterval(), set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), paddle_jax.explaining(text := io.StringIO()):
        paddle.ones([3], requires_grad=True).exp().numpy()
        raise KeyboardInterrupt
    assert text.getvalue().startswith("paddle_jax: flushes 1,") and "By line" in text.getvalue()
    assert sys.getswitchinterval() == before[0] and set(threading.enumerate()) <= before[1]


def test_the_samples_add_up_to_the_time_that_passed(monkeypatch):
    times = np.cumsum(np.random.default_rng(0).exponential(size=41)).tolist()
    monkeypatch.setattr(sampler, "clock", iter(times).__next__)
    watching = sampler.Sampler()
    for _ in range(20):
        watching.look()
        watching.look()
    account = Account(watching.seconds(), {})
    assert len(account.rows()) == 2
    assert account.total == pytest.approx(times[-1] - times[0])
    assert sum(row.seconds for row in account.rows()) == pytest.approx(account.total)


def test_rows_add_up_however_many_lines_there_are():
    generator, kinds = np.random.default_rng(1), list(Activity)[:9]
    seconds = {Entry(kinds[each % 9], "a.py" * (each > 2), each % 40): generator.random() for each in range(300)}
    rows = Account(seconds, {}).rows()
    assert len(rows) == 13 and sum(row.seconds for row in rows) == pytest.approx(sum(seconds.values()))


def seen_in(function, work):
    """What a sample would say that fell in the first call of `function`."""
    entries = []

    def watch(frame, event, argument):
        if event == "call" and frame.f_code is function.__code__ and not entries:
            entries.append(activities.entry_for(frame))

    sys.setprofile(watch)
    try:
        work()
    finally:
        sys.setprofile(None)
    return entries[0]


@pytest.mark.parametrize(
    ("mode", "function", "activity", "size"),
    [
        ("host", tape.Tape.record, Activity.RECORDING, 11),
        ("host", kernel._trace, Activity.TRACING, 12),
        ("host", in_turn.run, Activity.INTERPRETING, 13),
        ("compiled", disk_cache.load_or_compile, Activity.COMPILING, 14),
        ("compiled", scheduler.Executable.__call__, Activity.KERNELS, 15),
    ],
)
def test_each_activity_is_charged_to_the_users_line(mode, function, activity, size):
    def work():
        paddle.ones([1] * size, requires_grad=True).sinh().numpy()

    with paddle_jax.engine.using_mode(mode):
        assert seen_in(function, work) == (activity, __file__, work.__code__.co_firstlineno + 1)


def test_a_dataset_is_loading_and_numpy_is_the_users_python():
    class Numbers(paddle.io.IterableDataset):
        def __iter__(self):
            yield np.eye(2)

    line = Numbers.__iter__.__code__.co_firstlineno + 1
    assert seen_in(np.eye, lambda: list(paddle.io.DataLoader(Numbers()))) == (Activity.LOADING, __file__, line)
    assert seen_in(np.eye, lambda: list(Numbers())) == (Activity.PYTHON, __file__, line)


def test_each_mark_names_code_that_exists():
    for mark in (*sum(activities.MARKS.values(), ()), *activities.WAITS, *activities.LOADERS):
        path, _, function = mark.partition(":")
        node = Path(paddle_jax.__file__).parent / path
        assert node.exists(), mark
        node = function and ast.parse(node.read_text(encoding="utf-8"))
        for name in filter(None, function.split(".")):
            node = next((each for each in node.body if getattr(each, "name", "") == name), None)
            assert node, mark


@pytest.mark.parametrize(
    ("activity", "words"),
    [
        (Activity.LOADING, "most at a.py:7. Give the DataLoader more `num_workers`"),
        (Activity.PYTHON, "own Python is the largest part, most at a.py:7"),
        (Activity.RECORDING, "to_static"),
        (Activity.COMPILING, "warming up"),
        (Activity.KERNELS, "less arithmetic"),
    ],
)
def test_the_advice_is_about_the_largest_part(activity, words):
    seconds = {Entry(Activity.IMPORTING, "a.py", 1): 1.0, Entry(activity, "a.py", 7): 3.0}
    assert "75%" in (text := advice(Account(seconds, {}))) and words in text


def test_the_advice_finds_changing_shapes_and_frequent_reads():
    changing_sizes(range(2, 14))
    text = advice(Account({Entry(Activity.INTERPRETING, "a.py", 1): 1.0}, journal.since({})))
    assert "made 12 new graphs" in text and "Pad the inputs" in text
    flushes = {("a.py", 3, "item"): journal.Line(flushes=400), ("a.py", 5, "step"): journal.Line(flushes=50)}
    assert "a.py:3 reads a value 400 times" in advice(Account({Entry(Activity.RECORDING, "", 0): 1.0}, flushes))


def test_in_a_notebook_it_is_a_picture_in_which_text_stays_text(tmp_path, monkeypatch):
    path, source = tmp_path / "<i>&.py", 'print("<script>alert(1)</script>")'
    path.write_text(source)
    shown, tags, texts = [], set(), []
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.append(bundle))
    monkeypatch.setattr("IPython.get_ipython", lambda: types.SimpleNamespace(kernel=object()))
    report.show({Entry(Activity.PYTHON, str(path), 1): 2.0}, {(str(path), 1, "item"): journal.Line(1)}, None)
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, attributes: tags.add(tag), texts.append
    parser.feed(shown[0]["text/html"])
    assert source in texts and f"{path}:1" in texts and not tags & {"script", "i"}
    assert "width:100.00%" in shown[0]["text/html"] and "2.000 s in all" in shown[0]["text/plain"]
