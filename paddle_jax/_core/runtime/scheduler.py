"""Decides for each graph whether to interpret or compile it, and remembers the graphs seen lately."""

from __future__ import annotations

import atexit
import concurrent.futures
import dataclasses
import functools
import itertools
import math
import os
import threading
import time
import warnings
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

import pallas_kernels

from .. import place
from ..backends.host import Interpreter
from ..backends.xla import executable, fingerprint, memory, stepwise
from ..backends.xla.executable import Executable
from ..base import allocator, blas, forks, interrupts, leaving, settings, workers
from ..ir.plan import Graph, Plan, make_plan
from ..ir.value import quietly
from . import journal

# Each executable holds dozens of memory maps, and a process may have about 65,000.
MAX_EXECUTABLES = 192
MAX_GRAPHS = 1024
MAX_REMEMBERED_NODES = 200_000
# A graph that returns within this many flushes, twice running, is the body of a loop.
_LOOP_DISTANCE = 16
_LASTING_LOOP_STEPS = 16
# Of the time that its compile takes.
_HEAVY_STEP_SHARE = 0.05
_LARGE_ROUTINE_STEPS = 128
_LONG_STEP_SECONDS = 0.2
# Beside an accelerator, NumPy serves a graph that it finishes well before one op would be compiled.
_LIGHT_SECONDS, _TRANSFER_SECONDS_PER_BYTE = 0.02, 1e-9


@dataclasses.dataclass
class Stats:
    """What the engine has done in this process."""

    interpreted: int = 0
    compiled_runs: int = 0
    compiles: int = 0
    disk_hits: int = 0


stats = Stats()
_flushes = itertools.count()
_lock = threading.RLock()


class _Compiler:
    """One background thread, and the newest job given to it."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._job: concurrent.futures.Future[Executable] | None = None
        self.is_closed = False

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done()

    def start(self, build: Callable[[], Executable]) -> concurrent.futures.Future[Executable]:
        job: concurrent.futures.Future[Executable] = concurrent.futures.Future()
        visited = place.visit.place

        def work() -> None:
            with leaving.abandonable(), place.visiting(visited):
                try:
                    job.set_result(build())
                except Exception as error:
                    job.set_exception(error)

        thread = threading.Thread(target=work, name="paddle_jax compiler", daemon=True)
        with interrupts.HeldSignals():
            thread.start()
            self._thread, self._job = thread, job
        return job

    def wait(self) -> None:
        if self._thread is not None and not self.is_closed:
            self._thread.join()

    def close(self) -> None:
        self.is_closed = True
        if self._thread is not None:
            leaving.abandon(self._thread)


compiler = _Compiler()
atexit.register(compiler.close)


class Job:
    """A graph, how often it came, and the means to run it."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.line = journal.Line()
        self.executable: Executable | None = None
        self.last_seen = -_LOOP_DISTANCE - 1
        self._compiling: concurrent.futures.Future[Executable] | None = None
        self._refused = self._leaves_holes = False
        self._plan: Plan | None = None
        self._interpreter: Interpreter | None = None
        self._streak = 0
        self._seconds_spent = 0.0

    @functools.cached_property
    def _key(self) -> str | None:
        return fingerprint.of_graph(self.graph) if settings.cache_limit else None

    @property
    def plan(self) -> Plan:
        plan = self._plan = self._plan or make_plan(self.graph)
        return plan

    def visit(self) -> None:
        now = next(_flushes)
        self.line = journal.current_line()
        self.line.note(self.graph, is_new=self.last_seen < 0)
        self._streak = self._streak + 1 if now - self.last_seen <= _LOOP_DISTANCE else 0
        self.last_seen = now

    def choose(self, unshared: Callable[[], Collection[int]]) -> Executable | None:
        """The executable to use now, or None to interpret."""
        if not settings.compiles():
            return None
        if self.executable is not None:
            if self._leaves_holes:  # only now: the first run has also freed the interpreter's arrays
                self._leaves_holes = False
                allocator.settle(self.executable.scratch)
            return self.executable
        if (
            not self._seconds_spent
            and self._key
            and (found := executable.recall(self._key, place.current_device()))
        ):
            return self._adopt(found)
        compiling = self._compiling
        if compiling is not None and not compiler.is_closed:
            if compiling.done() or settings.mode == "compiled" or self._worth_waiting():
                self._collect(compiling)
        elif settings.mode == "compiled" or self._too_large_to_interpret():
            self._adopt(self._builder(unshared)())
        elif self._worth_compiling() and not (compiler.busy or compiler.is_closed):
            compiling = self._compiling = compiler.start(self._builder(unshared))
            if self._is_heavy:
                allocator.release()
                self._collect(compiling)
        return self.executable

    def compiled(self, unshared: Callable[[], Collection[int]]) -> Executable:
        """The executable, whatever the mode and the wait."""
        if settings.forked:
            raise RuntimeError("XLA cannot run in a forked process.")
        return self.executable or self._adopt(self._builder(unshared)())

    def _compile_seconds(self) -> float:
        return 0.04 + 0.002 * len(self.plan.routine.steps)

    def _too_large_to_interpret(self) -> bool:
        if self._seconds_spent or self._refused:
            return False
        if place.platform() != "cpu":  # only one program reuses the memory of parameters
            return not memory.surely_fits(self._result_bytes, place.current_device())
        return self.plan.routine.host_seconds() > self._compile_seconds()

    @functools.cached_property
    def _is_heavy(self) -> bool:
        """Few such steps would get done during a compile, and in twice the memory; so they wait for it."""
        on_cpu = place.platform() == "cpu"
        return on_cpu and self.plan.routine.host_seconds() > _HEAVY_STEP_SHARE * self._compile_seconds()

    def _worth_compiling(self) -> bool:
        """Once interpreting has cost what compiling would. A loop will go on, so sooner, unless it must wait."""
        share = 1.0
        if self._streak >= 2:
            share = 2.0 if self._is_heavy and self._streak < _LASTING_LOOP_STEPS else 0.02
        return not self._refused and self._seconds_spent >= share * self._compile_seconds()

    def _worth_waiting(self) -> bool:
        """With no core to spare, interpreting slows the compile down. A loop that has lasted is better paused."""
        has_lasted = self._streak >= _LASTING_LOOP_STEPS and self._seconds_spent >= self._compile_seconds() / 2
        return has_lasted and (os.cpu_count() or 1) <= 2 and place.platform() == "cpu"

    def _builder(self, unshared: Callable[[], Collection[int]]) -> Callable[[], Executable]:
        if len(self.plan.routine.steps) >= _LARGE_ROUTINE_STEPS:
            allocator.unsettle()
        line, arguments = self.line, (self.graph, self.plan, unshared(), place.current_device(), self._key)

        def build() -> Executable:
            start = time.perf_counter()
            built = executable.build(*arguments)
            line.compiles += 1
            line.compile_seconds += time.perf_counter() - start
            return built

        return build

    def _collect(self, compiling: concurrent.futures.Future[Executable]) -> None:
        error = compiling.exception()
        self._compiling = None
        if error is None:
            self._adopt(compiling.result())
        else:
            self._refused = True
            warnings.warn(f"XLA could not compile a repeated step, which stays slow: {error}", stacklevel=2)

    def _adopt(self, built: Executable) -> Executable:
        plan = self._plan
        self._leaves_holes = plan is not None and len(plan.routine.steps) >= _LARGE_ROUTINE_STEPS
        self.executable, self._plan, self._interpreter = built, None, None
        if self._leaves_holes:
            allocator.release()
        workers.tune()
        stats.compiles += 1
        stats.disk_hits += built.from_disk
        _evict()
        return built

    def run(self, leaves: Sequence[Any]) -> list[Any]:
        """The outputs, by whichever way suits, with no leaf overwritten."""
        chosen = self.choose(set)
        return self.interpret(leaves) if chosen is None else chosen(chosen.spare(list(leaves)))[0]

    @functools.cached_property
    def _result_bytes(self) -> int:
        return sum(node[0].output_bytes for node in self.graph.nodes)

    def _suits_host(self) -> bool:
        if settings.mode == "host" or place.platform() == "cpu":
            return True
        if self._result_bytes * _TRANSFER_SECONDS_PER_BYTE > _LIGHT_SECONDS or not stepwise.uncompiled(self.graph):
            return False
        moved = sum(math.prod(each.shape) * each.dtype.itemsize for each in self.plan.types)
        return self.plan.routine.host_seconds() + moved * _TRANSFER_SECONDS_PER_BYTE < _LIGHT_SECONDS

    def interpret(self, leaves: Sequence[Any]) -> list[Any]:
        """Run the graph primitive by primitive on NumPy, or op by op on an accelerator."""
        plan = self.plan if self._suits_host() else None
        start = time.perf_counter()
        if plan is not None:
            interpreter = self._interpreter = self._interpreter or Interpreter(plan.routine)
            run = functools.partial(quietly, interpreter, [np.asarray(leaves[leaf]) for leaf in plan.leaves])
            results = blas.with_threads(blas.all_but_one, run) if compiler.busy else run()
            results = [np.asarray(each) for each in results]
        else:
            results = stepwise.run(self.graph, leaves)
        if not self._seconds_spent:  # most graphs never return, and a plan is far larger than its graph
            self._plan = self._interpreter = None
        self._seconds_spent += (seconds := time.perf_counter() - start)
        if seconds > _LONG_STEP_SECONDS and self._compiling is not None:
            allocator.release()  # or each of the two would grow the heap around what the other has freed
        stats.interpreted += 1
        self.line.interpreted += 1
        return results


_jobs: dict[tuple[Graph, Any, str | None], Job] = {}
_remembered_nodes = 0


def _evict() -> None:
    """Forget the least recently seen quarter of the executables, or half of the cold graphs, if too many."""
    global _remembered_nodes
    with _lock:
        ordered = sorted(_jobs.copy().items(), key=lambda item: item[1].last_seen)
        compiled = [key for key, job in ordered if job.executable]
        cold = [key for key, job in ordered if not job.executable]
        doomed = compiled[: len(compiled) // 4 + 1] if len(compiled) > MAX_EXECUTABLES else []
        if len(_jobs) > MAX_GRAPHS or _remembered_nodes > MAX_REMEMBERED_NODES:
            doomed += cold[: len(cold) // 2]
        for key in doomed:
            _jobs.pop(key, None)
        _remembered_nodes = sum(len(job.graph.nodes) for job in _jobs.copy().values() if not job.executable)


def job_for(graph: Graph) -> Job:
    global _remembered_nodes
    key = (graph, pallas_kernels.cache_token(), place.visit.key)
    job = _jobs.get(key)
    if job is not None:
        job.visit()
        return job
    job = Job(graph)
    job.visit()
    with _lock:
        _jobs[key] = job
        _remembered_nodes += len(graph.nodes)
        if len(_jobs) > MAX_GRAPHS or _remembered_nodes > MAX_REMEMBERED_NODES:
            _evict()
    return job


def forget_all() -> None:
    global _remembered_nodes
    with _lock:
        _jobs.clear()
        stepwise.forget_all()
        _remembered_nodes = 0


def _after_fork() -> None:
    global _lock
    _lock, compiler._thread, compiler._job = threading.RLock(), None, None


forks.in_child(_after_fork)
