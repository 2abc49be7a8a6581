"""When to compile and when to wait: one policy for eager code, the Executor and the predictor."""

from __future__ import annotations

import atexit
import concurrent.futures
import functools
import math
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from .. import place
from ..backends.protocol import Costs
from ..backends.xla import disk_cache
from ..base import allocator, blas, forks, interrupts, leaving, settings

Program = TypeVar("Program")
Result = TypeVar("Result")

# Work is expected to go on for as long as it has lasted. Once it has come this often it is a loop, and is given
# twice that; a young one as many times as long, up to the length of a short job.
LOOP_RUNS = 16
SHORT_JOB_SECONDS = 8.0
# Of the time that its compile takes.
_HEAVY_RUN_SHARE = _NOTABLE_SHARE = 0.05
# Runs that take this much longer beside a compile have no core to themselves.
_CROWDED = 4 / 3
_LONG_RUN_SECONDS = 0.2
_TRIALS, _NOISE = 4, 1.1
# A brief program gains by running beside Python, so it may take this much longer than a cold run.
_BRIEF_SECONDS, _GAINED_BESIDE = 0.02, 2.0
# At exit, a compile that may well end within this time is given it, to reach the disk cache.
_GRACE_SECONDS = 0.6
clock = time.perf_counter


def stopwatch() -> Callable[[], float]:
    """Tells the seconds since now, without those that other processes took: they slow a compile down alike."""
    start, worked = clock(), time.process_time()
    return lambda: min(clock() - start, time.process_time() - worked)


class _Compiler:
    """One background thread, and the newest job given to it."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._earliest_end = 0.0
        self.is_closed = False

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, build: Callable[[], Program], seconds: float = 0.0) -> concurrent.futures.Future[Program]:
        """Run `build`, which is expected to take `seconds`."""
        job: concurrent.futures.Future[Program] = concurrent.futures.Future()
        where = place.current_place()

        def work() -> None:
            with leaving.abandonable(), place.visiting(where):
                try:
                    job.set_result(build())
                except Exception as error:
                    job.set_exception(error)

        thread = threading.Thread(target=work, name="paddle_jax compiler", daemon=True)
        with interrupts.HeldSignals():
            thread.start()
            self._thread, self._earliest_end = thread, clock() + seconds / 2
        return job

    def wait(self) -> None:
        if self._thread is not None and not self.is_closed:
            self._thread.join()

    def close(self) -> None:
        self.is_closed = True
        if self._thread is not None:
            leaving.abandon(self._thread, _GRACE_SECONDS if clock() + _GRACE_SECONDS > self._earliest_end else 0)


compiler = _Compiler()
atexit.register(compiler.close)
forks.in_child(lambda: setattr(compiler, "_thread", None))


class Candidate(Generic[Program]):
    """Work that runs cold until compiling it is expected to pay."""

    # False where a client awaits each run, and no later speed makes up for a pause.
    may_pause = True

    def __init__(self) -> None:
        self.executable: Program | None = None
        self.runs, self.spent = 0, 0.0
        self._first_run = self._latest_run = self._spent_beside = 0.0
        self._fastest, self._runs_beside = math.inf, 0
        self._compiling: concurrent.futures.Future[Program] | None = None
        self._refused, self._losses = False, 0

    @functools.cached_property
    def costs(self) -> Costs:
        raise NotImplementedError

    @functools.cached_property
    def key(self) -> str | None:
        """A name that holds from one process to the next."""
        return None

    def outlook(self) -> float:
        """For how many seconds a young loop is expected to go on."""
        return SHORT_JOB_SECONDS

    def adopt(self, built: Program) -> None:
        self.executable = built

    def decide(self, builder: Callable[[], Callable[[], Program]], is_needed: bool = False) -> Program | None:
        """The program to use now, or None to run cold. `builder()` gives a compile that any thread can run."""
        compiling, is_needed = self._compiling, is_needed or settings.mode == "compiled"
        if compiling is not None and not compiler.is_closed:
            if compiling.done() or is_needed or self._is_better_paused():
                self._collect(compiling)
        elif is_needed:
            self.adopt(builder()())
        elif self.runs and not (self._refused or compiler.busy or compiler.is_closed) and self._would_pay():
            compiling = self._compiling = compiler.start(builder(), self.costs.compile)
            if self._is_heavy() or self._is_overdue():
                allocator.release()
                self._collect(compiling)
        return self.executable

    def cold(self, run: Callable[[], Result], less: Iterable[float] = ()) -> Result:
        """Call `run`, which does the work cold, and count its time, `less` what it spent in other programs."""
        start, elapsed = clock(), stopwatch()
        result = blas.with_threads(blas.all_but_one, run) if compiler.busy else run()
        self.charge(start, max(0.0, elapsed() - sum(less)))
        return result

    def charge(self, start: float, seconds: float) -> None:
        self._first_run, self._latest_run = self._first_run or start, start + seconds
        self.runs, self.spent, self._fastest = self.runs + 1, self.spent + seconds, min(self._fastest, seconds)
        if self._compiling is not None:
            self._runs_beside, self._spent_beside = self._runs_beside + 1, self._spent_beside + seconds
            if seconds > _LONG_RUN_SECONDS:
                allocator.release()  # or each of the two would grow the heap around what the other has freed

    def judge(self, seconds: float) -> None:
        """The program has taken `seconds`. One that never beats a cold run is given up, here and on disk."""
        if seconds <= self._fastest * (_GAINED_BESIDE if self._fastest < _BRIEF_SECONDS else _NOISE):
            self._fastest = math.inf
            return
        self._losses += 1
        if self._losses == _TRIALS:
            self.executable, self._refused = None, True
            if self.key:
                disk_cache.write_note(self.key, place.current_device(), None)

    def _missed(self) -> float:
        """What the program would have saved so far. One run of all prepared the others, and counts as they do."""
        return self.runs * (self._fastest * self.costs.gain - self.costs.call)

    @functools.cached_property
    def _missed_earlier(self) -> tuple[float, float]:
        """What it would have saved all earlier processes, and the last of them."""
        note = self.key and disk_cache.read_note(f"missed {self.key}", place.current_device())
        return (note[0], note[1]) if note else (0.0, 0.0)

    def _would_pay(self) -> bool:
        price = self.costs.compile if self._is_heavy() else self.costs.beside
        if price == math.inf:
            return False
        last_time, expected = self._missed_earlier[1], self._missed()
        if last_time >= price or self._is_overdue():
            return True
        if expected < 2 * last_time:  # till then, this process is taken to end about where the last did
            return False
        if self.runs >= LOOP_RUNS:
            if not self.costs.competes:  # the clock has seen little of what the device did
                return True
            expected *= max(2, min(LOOP_RUNS, self.outlook() / (self._latest_run - self._first_run or 1)))
        return self.runs > 1 and expected >= price

    def _is_overdue(self) -> bool:
        """Whether many processes have missed the program, each too short to compile it on the side."""
        in_all, last_time = self._missed_earlier
        return self.may_pause and in_all >= self.costs.compile > last_time

    def _is_heavy(self) -> bool:
        """Few such runs would get done during a compile, and in twice the memory; so they wait for it."""
        return self.may_pause and self.costs.competes and self._fastest > _HEAVY_RUN_SHARE * self.costs.compile

    def _is_better_paused(self) -> bool:
        """A loop that the compile slows down does the same to the compile."""
        is_crowded = self._spent_beside > _CROWDED * self._fastest * self._runs_beside
        has_lasted = self.runs >= LOOP_RUNS and self.spent >= self.costs.compile / 2
        return self.may_pause and self.costs.competes and is_crowded and has_lasted

    def _collect(self, compiling: concurrent.futures.Future[Program]) -> None:
        error = compiling.exception()
        self._compiling = None
        if error is None:
            self.adopt(compiling.result())
        else:
            self._refused = True
            warnings.warn(f"XLA could not compile a repeated step, which stays slow: {error}", stacklevel=2)

    def tell_later_processes(self) -> None:
        """Add what compiling would have saved this process to the count on disk."""
        is_open = self.executable is None and not self._refused and "_missed_earlier" in vars(self)
        if is_open and self.key and (missed := self._missed()) > _NOTABLE_SHARE * self.costs.compile:
            note = self._missed_earlier[0] + missed, missed
            disk_cache.write_note(f"missed {self.key}", place.current_device(), note)
