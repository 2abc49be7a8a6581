import json
import re

import numpy as np
import paddle
import pytest
from paddle import profiler
from paddle.profiler import Profiler, ProfilerState, RecordEvent, SortedKeys, SummaryView, _timer

from paddle_jax import engine
from paddle_jax._core.base import recorder


def train(watcher, steps):
    layer = paddle.nn.Linear(3, 5)
    optimizer = paddle.optimizer.SGD(parameters=layer.parameters())
    for batch in paddle.io.DataLoader(list(np.ones((2 * steps, 3), "float32")), batch_size=2):
        with RecordEvent("mine #1, a=b"):
            layer(batch).sum().backward()
        optimizer.step()
        optimizer.clear_grad()
        watcher.step(2)


def test_make_scheduler():
    state = profiler.make_scheduler(closed=1, ready=1, record=2, repeat=2, skip_first=1)
    assert [state(step).value for step in range(11)] == [0, 0, 1, 2, 3, 0, 1, 2, 3, 0, 0]
    assert Profiler(scheduler=(0, 1)).current_state is ProfilerState.RECORD_AND_RETURN
    for call in (lambda: profiler.make_scheduler(closed=0, ready=0, record=0), lambda: Profiler(scheduler=(2, 2))):
        with pytest.raises(AssertionError):
            call()


@pytest.mark.slow
@pytest.mark.parametrize("export", [profiler.export_chrome_tracing, profiler.export_protobuf])
def test_each_cycle_is_written_and_reads_back(export, tmp_path):
    scheduler = profiler.make_scheduler(closed=1, ready=0, record=2, repeat=2)
    with Profiler(scheduler=scheduler, on_trace_ready=export(str(tmp_path / "logs"), "worker")) as watcher:
        train(watcher, 7)
    traces = [profiler.load_profiler_result(str(path)) for path in sorted(tmp_path.glob("logs/worker_*"))]
    steps = [[each.name[-2:] for each in trace.get_data() if each.category == "ProfileStep"] for trace in traces]
    assert steps == [["#1", "#2"], ["#4", "#5"]] and traces[1].get_data() == watcher.profiler_result.get_data()


def test_summary_counts_ops_phases_and_kernels(tmp_path, capsys):
    options = {"record_shapes": True, "profile_memory": True, "with_flops": True}
    call = paddle.nn.Layer.__call__
    with pytest.warns(UserWarning, match="XPU"):
        targets = [profiler.ProfilerTarget.CPU, profiler.ProfilerTarget.XPU]
        watcher = Profiler(targets=targets, scheduler=[1, 4], on_trace_ready=lambda _: None, **options)
    with engine.using_mode("compiled"), watcher:
        assert profiler.utils.in_profiler_mode()
        train(watcher, 5)
    assert paddle.nn.Layer.__call__ is call and not recorder.active
    assert not profiler.utils._is_profiler_used
    watcher.summary(SortedKeys.CPUAvg, time_unit="us")
    printed = capsys.readouterr().out
    for row in ("ProfileStep", "Dataloader", "Forward", "Backward", "Optimization", "mine #1, a=b"):
        assert re.search(rf"^{row} +3 ", printed, re.M), row
    assert re.search(r"^linear \[\[2, 3\], \[3, 5\], \[5\]\] +3 ", printed, re.M) and "Kernel Summary" in printed
    assert re.findall(r"^linear +3 +(\d+)$", printed, re.M) == [str(3 * 2 * 5 * 4), str(3 * 2 * 2 * 3 * 5)]

    watcher.export(str(tmp_path / "trace.json"))
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    watcher.summary(views=SummaryView.UDFView, time_unit="us", thread_sep=True)
    total = capsys.readouterr().out.splitlines()[2].split()[-4]
    assert float(total) == pytest.approx(sum(each["dur"] for each in events if "mine" in each["name"]), abs=0.01)
    for call in (lambda: watcher.summary(time_unit="h"), lambda: watcher.export("x", "xml")):
        with pytest.raises(ValueError):
            call()


def test_timer_only_averages_the_steps(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    clock = type("Clock", (), {"now": 0.0, "perf_counter": lambda self: self.now})()
    monkeypatch.setattr(_timer, "time", clock)
    with Profiler(timer_only=True) as watcher:
        for samples, expected in ((None, "2.000 steps/s"), (8, "16.000 images/s")):
            for _ in range(6):
                clock.now += 0.5
                watcher.step(samples)
            assert watcher.step_info("images") == f" batch_cost: 0.50000 s ips: {expected}"
    assert capsys.readouterr().out.splitlines()[2].split()[:3] == ["2", "0.00000", "0.50000"]
    monkeypatch.undo()
    with Profiler(timer_only=True) as watcher:
        train(watcher, 2)
        assert watcher.step_info().startswith(" reader_cost: ") and not list(tmp_path.iterdir())
