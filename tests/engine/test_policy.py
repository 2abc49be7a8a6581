"""When work is compiled, and when it waits for that. Times are made up, and so are the programs."""

import itertools
import threading

import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core.backends.devices import XlaCpu
from paddle_jax._core.backends.protocol import Work, work_of
from paddle_jax._core.base import machine, settings
from paddle_jax._core.runtime import policy, scheduler


@pytest.fixture(autouse=True)
def alone(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "cache_folder", tmp_path)
    monkeypatch.setattr(machine, "cores", lambda: 4)
    engine.wait_for_compiler()
    with engine.using_mode("auto"):
        yield


class Step(policy.Candidate):
    key = "a step"

    def __init__(self, seconds, steps, products=0.0):
        super().__init__()
        self.seconds, self.costs = seconds, XlaCpu(None).costs(Work(1.0, steps, products, steps * 7 // 12, 1))

    def cold_runs(self, count, between=0.0):
        """How many of `count` runs there are before a compile starts."""
        for run in range(count):
            if self.decide(lambda: lambda: "program") or self._compiling:
                engine.wait_for_compiler()
                return run
            self.charge(1 + run * (self.seconds + between), self.seconds)
        self.tell_later_processes()
        return count


def test_a_loop_is_compiled_once_it_has_lasted():
    assert Step(0.02, steps=1000).cold_runs(100) == Step(0.2, steps=3000).cold_runs(100) == policy.LOOP_RUNS


def test_what_has_cost_a_compile_needs_no_loop():
    assert Step(1.0, steps=1000).cold_runs(100) == 3


@pytest.mark.parametrize(
    ("step", "between"),
    [(Step(4e-5, steps=5), 0), (Step(0.003, steps=1000), 1.0), (Step(0.01, steps=4000, products=1.0), 0)],
    ids=["as fast as a call", "a sliver of its job", "nothing but products"],
)
def test_a_compile_that_would_not_pay_is_not_started(step, between):
    assert step.cold_runs(200, between) == 200


def test_a_second_process_compiles_at_once_what_the_first_should_have():
    first = Step(0.1, steps=1000)
    first._would_pay = lambda: first._missed_earlier is None  # as if its compile had been left behind
    assert [first.cold_runs(30), Step(0.1, steps=1000).cold_runs(30)] == [30, 1]


def test_the_cost_of_interpreting_adds_up_over_processes():
    steps = [Step(0.1, steps=1000) for _ in range(5)]
    assert [step.cold_runs(8) for step in steps] == [8, 8, 8, 8, 1] and steps[-1].executable


def test_a_process_expects_to_end_where_the_last_did():
    assert Step(0.02, steps=1000).cold_runs(30, between=2.0) == 30
    assert Step(0.02, steps=1000).cold_runs(100) in (60, 61)


@pytest.mark.parametrize(("slowed", "may_pause"), [(1, True), (2, True), (2, False)])
def test_only_a_loop_that_fights_its_compile_for_cores_waits(slowed, may_pause, monkeypatch):
    step, done, waits = Step(0.02, steps=1000), threading.Event(), []
    step.may_pause = may_pause
    monkeypatch.setattr(step, "_collect", waits.append)
    for run in range(100):
        step.decide(lambda: done.wait)
        step.charge(1 + run * 0.02, 0.02 * (slowed if policy.compiler.busy else 1))
    done.set()
    assert bool(waits) == (slowed > 1 and may_pause)


def test_equal_layers_are_expected_to_compile_faster_than_different_ones():
    def seconds(widths):
        net = paddle.nn.Sequential(*(paddle.nn.Linear(*pair) for pair in itertools.pairwise(widths)))
        with engine.using_mode("host"):
            net(paddle.ones([1, widths[0]])).numpy()
        return XlaCpu(None).costs(work_of(scheduler.jobs()[-1].graph)).compile

    assert seconds([3] * 2) < seconds([3] * 9) < seconds(range(3, 12))


@pytest.mark.parametrize(("times", "is_kept"), [([2, 2, 2, 2], False), ([2, 0.5, 2, 2, 2, 2], True)])
def test_a_program_that_never_beats_numpy_is_given_up(times, is_kept):
    step = Step(1.0, steps=1000)
    step.cold_runs(100)
    for seconds in times:
        step.judge(seconds)
    assert (step.cold_runs(50) == 0) == is_kept


@pytest.mark.parametrize(("seconds", "is_kept"), [(0.003, True), (0.008, False)])
def test_a_brief_program_is_given_up_only_if_it_is_much_slower(seconds, is_kept):
    step = Step(0.002, steps=10)
    step.cold_runs(5000)
    step.cold_runs(1)
    assert step.executable == "program"
    for _ in range(4):
        step.judge(seconds)
    assert (step.executable is not None) == is_kept


def test_a_heavy_step_does_not_run_beside_its_compile():
    step = Step(1.0, steps=1000)
    step.cold_runs(100)
    assert step.executable == "program"


def test_what_runs_as_loops_of_machine_code_gains_less_than_what_python_holds_up():
    def gain(products, loops, convolutions=0.0):
        return XlaCpu(None).costs(Work(1.0, 100, products, 100, 1, loops=loops, convolutions=convolutions)).gain

    assert gain(0.99, 0, 0.99) < 0.05 < gain(0.99, 0) < gain(0, 0.99) < 0.5 < gain(0, 0)


@pytest.mark.parametrize(("program_seconds", "is_kept"), [(0.5, True), (2.0, False)])
def test_a_heavy_step_goes_back_to_the_interpreter_if_that_was_faster(program_seconds, is_kept, monkeypatch):
    times = iter([1.0] * 3 + [program_seconds] * 4 + [1.0] * 9)
    monkeypatch.setattr(policy, "stopwatch", lambda: lambda: next(times))
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: job.runs == 3)
    scheduler.forget_all()
    x, before = paddle.to_tensor([1.0, 2.0], stop_gradient=False), engine.stats().compiled_runs
    for _ in range(10):
        assert (x * x + 1).tolist() == [2, 5]
    assert engine.stats().compiled_runs - before == (7 if is_kept else 4)
