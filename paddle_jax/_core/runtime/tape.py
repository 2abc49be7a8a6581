"""The tape: ops wait here until a value is read, then run as one graph. Each thread has its own."""

from __future__ import annotations

import contextlib
import copy
import sys
import threading
import time
import weakref
from collections.abc import Container, Sequence
from typing import Any

import jax
import numpy as np

from .. import place
from ..backends.devices import backend_of, brought
from ..backends.protocol import Backend
from ..backends.xla.executable import Executable
from ..backends.xla.resizing import unpadded
from ..base import forks, interrupts, meshes, peers, settings
from ..base.recorder import Recorder, current
from ..ir.kernel import Kernel, Pullback
from ..ir.padded import Padded
from ..ir.plan import Graph
from ..ir.templates import cached
from ..ir.value import ArrayType, Failure, Unallocated, Value, Zeros, meeting_place
from ..passes.spread import Spread
from . import collectives, policy, prechecks, salvage, scheduler, shared_checks, shared_mesh, together, verdicts
from .recording import OVERDRAFT, TRAINING_BUDGET, Recording
from .traced import Traced

# A program that needs less is taken to have room.
_ALWAYS_FITS = 1 << 20
_new, _weak = object.__new__, weakref.ref


def _same(array: Any) -> Any:
    return array


class Tape:
    """A signal handler, a finalizer or a debugger may come in while `record` or `flush` is at work, and may raise.

    The recording is then left alone: their reads are computed from a copy, and their ops run at once.
    """

    # Set while the recording is being changed. An exception leaves it set, for the next caller to clear up.
    _busy = False
    # By id, the arrays that the second half of a cut step is yet to deliver: Python should not wait for them.
    late: Container[int] = ()
    # Its thread's recorders, whichever thread flushes it.
    recorder = Recorder()

    def __init__(self, recording: Recording | None = None) -> None:
        """With a `recording`, it works for code that has come in on a busy tape."""
        self.recording, self._stands_in = recording or Recording(), recording is not None
        self.lock = threading.RLock()
        self._running: list[Any] = []
        if not self._stands_in:
            self.recorder = current.top
            _tapes.add(self)

    def record(self, kernel: Kernel, inputs: Sequence[Value], training: bool = False) -> list[Value]:
        """Note one application of `kernel` and return its pending results."""
        for value in inputs:
            if value.data is None and value.producer is not self:
                if type(value) is Traced:
                    return value.producer.record(kernel, inputs)
                value.get()  # another thread's, or failed; outside the lock, so that tapes cannot deadlock
        with self.lock:
            if self._busy and self._is_reentered():
                results = (stand_in := Tape(Recording())).record(kernel, inputs)
                stand_in.flush()
                return results
            mesh, where = None, self._enter_place(kernel, inputs) if place.several else None
            if meshes.in_use:
                mesh, inputs = self._enter_mesh(inputs)
            recording = self.recording
            if (
                (kernel is recording.first or recording.step_ended or recording.load >= recording.load_limit)
                and self.recorder.capture is None
                and recording.may_end()
            ):
                self.flush()
                return self.record(kernel, inputs, training)
            self._busy = True
            recording = self.recording
            node: list[Any] = [kernel]
            for value in inputs:
                data = value.data
                if data is None:
                    if value.producer is not self:
                        value.get()
                    node.append(value.slot)
                else:
                    node.append(recording.leaf_slots.get(id(data)) or recording.add_leaf(value, data))
            results, references, slot = [], [], len(recording.results)
            if not slot:
                recording.first = kernel
            for kind in kernel.outputs:
                value = _new(Value)
                value.data = None
                value.shape = kind[0]
                value.dtype = kind[1]
                value.producer = self
                value.slot = slot
                results.append(value)
                references.append(_weak(value))
                slot += 1
            recording.results += references
            if where is not None:
                for value in results:
                    value.home = where
            if mesh is not None:
                recording.spread = recording.spread or Spread(mesh)
                recording.spread.slots.update(range(slot - len(results), slot))
            recording.nodes.append(tuple(node))  # last, for this is what makes the op count
            recording.load += kernel.load
            if training and recording.first_tracked is None:
                recording.first_tracked, recording.load_limit = references[0], OVERDRAFT * TRAINING_BUDGET
            self._busy = False
            if self.recorder.capture is not None:
                self.recorder.note(kernel, inputs, results)
            elif settings.mode == "immediate":
                self.flush()
            return results

    def _is_reentered(self) -> bool:
        """Whether the call that set `_busy` is still under way. If it is not, clear up after it."""
        frame = sys._getframe(1).f_back
        while frame is not None:
            if frame.f_code is Tape.record.__code__ or frame.f_code is Tape.flush.__code__:
                return True
            frame = frame.f_back
        self.recording.drop_unfinished()
        self._busy = False
        return False

    def _enter_place(self, kernel: Kernel, inputs: Sequence[Value]) -> place.Place:
        """Where an op runs. A recording has one place, and a gradient is computed where its op was."""
        while isinstance(kernel, Pullback):
            kernel = kernel.primal
        tensors = (each for each, kind in zip(inputs, kernel.inputs) if each.shape or not kind.weak)
        where = place.current_place() if place.visit.insists else meeting_place(tensors)
        if where != (self.recording.place or place.first_place()):
            if self.recording.nodes:
                self.flush()
            self.recording.place = where
        return where

    def moved(self, value: Value, where: place.Place) -> Value:
        """`value` on the device `where`. If it is pending, it goes there once it is computed."""
        if value.place == where:
            return value
        place.admit(where)
        if self.recorder.capture is not None:  # one kernel cannot span devices
            self.flush()
        if value.data is None and value.producer is self:
            with self.lock:
                (twin,) = self.record(cached("to", _same, (ArrayType(value.shape, value.dtype),)), [value])
                if twin.data is None:
                    twin.home = where
                    return twin
        if value.failed or type(value) in (Unallocated, Zeros):
            twin = copy.copy(value)
        else:
            twin, backend = Value(brought(value.get(), where)), backend_of(where)
            if type(twin.data) is np.ndarray and not place.traits(where).on_host and backend.keeps(twin.data):
                twin.data = backend.put(twin.data)
        twin.home = where
        return twin

    def mesh_of(self, value: Value) -> Any:
        """The mesh on which a value lies or will lie, or None if it is dense."""
        if value.data is None and value.producer is self:
            spread = self.recording.spread
            return spread.mesh if spread is not None and value.slot in spread.slots else None
        return meshes.mesh_of(
            value.get() if value.data is None and isinstance(value.producer, Tape) else value.data
        )

    def _enter_mesh(self, inputs: Sequence[Value]) -> tuple[Any, Sequence[Value]]:
        """The mesh of an op, which is that of its first dist input, and its inputs brought there."""
        spread = self.recording.spread
        if spread is not None and (is_on_it := self._lies_on(spread, inputs)) is not None:
            return spread.mesh if is_on_it else None, inputs
        homes = list(map(self.mesh_of, inputs))
        mesh = next((each for each in homes if each is not None), None)
        if mesh is None:
            return None, inputs
        spread = self.recording.spread
        if spread is None:
            if mesh.is_multi_process:
                self.settle()
                peers.in_use = True
        elif spread.mesh != mesh:
            self.flush()
        if any(home is not None and home != mesh for home in homes):
            inputs = [
                value if home is None or home == mesh else Value(meshes.moved(value.get(), mesh))
                for value, home in zip(inputs, homes)
            ]
        return mesh, inputs

    def _lies_on(self, spread: Spread, inputs: Sequence[Value]) -> bool | None:
        """In the least time: whether any input lies on the recording's mesh. None if one may lie elsewhere."""
        found = False
        for value in inputs:
            data = value.data
            if data is None:
                if value.producer is not self:
                    return None
                found = found or value.slot in spread.slots
            elif type(data) is not np.ndarray:
                if getattr(data.sharding, "mesh", None) is not spread.mesh:
                    return None
                found = True
        return found

    def pin(self, value: Value, sharding: Any) -> bool:
        """Have a pending value come out with `sharding`, if it can."""
        spread = self.recording.spread
        if (
            spread is None
            or value.data is not None
            or value.producer is not self
            or value.slot not in spread.slots
        ):
            return False
        if spread.mesh is not sharding.mesh and spread.mesh != sharding.mesh:
            return False
        pinned = spread.pins.setdefault(value.slot, spec := sharding.spec)
        return pinned is spec or bool(pinned == spec)

    def settle(self) -> None:
        """Flush, if other ranks take part in what is pending."""
        if peers.in_use and together.is_needed(self.recording):
            self.flush()

    def stand_in(self) -> None:
        """Compute what is pending from a copy, which leaves the recording and any error to the tape's thread."""
        Tape(self.recording.twin()).flush()

    def flush(self) -> None:
        """Compute every pending value that is still referenced. If interrupted, nothing is lost."""
        with self.lock:
            self.recorder.interrupt()
            if self._busy and self._is_reentered():
                return self.stand_in()
            self._busy, recording = True, self.recording
            try:
                with jax.core.eval_context():  # the caller may have come in while JAX was tracing
                    if place.several:
                        with place.visiting(recording.place or place.first_place()):
                            self._compute_live()
                    else:
                        self._compute_live()
            finally:
                if verdicts.unchecked and self.recording is not recording:
                    verdicts.conclude(self, spares_latest=recording.step_ended and recording.verdict is not None)
            self._busy = False

    def check(self) -> None:
        """Flush, and hear the checks that would travel with an ended step."""
        self.flush()
        if verdicts.unchecked:
            self.flush()

    def _compute_live(self) -> None:
        recording = self.recording
        is_shared = peers.in_use and together.is_needed(recording)
        if peers.in_use and not is_shared:
            together.forget_wholes()
        if recording.guards and recording.undo and self._checks_pass(is_shared):
            recording.drop_guards(self)
        if recording.guards or recording.verdict or verdicts.unchecked:
            recording.verdict = verdicts.prepare(self, recording, may_travel=not self._stands_in)
        live = {slot: value for slot, ref in enumerate(recording.results) if (value := ref()) is not None}
        if not live and not is_shared:
            self.recording = Recording()
            return
        if place.several:
            recording.leaf_slots.clear()
            recording.leaves[:] = [brought(each, place.current_place()) for each in recording.leaves]
        if Padded.in_use and (is_shared or recording.spread):
            recording.leaf_slots.clear()
            recording.leaves[:] = unpadded(recording.leaves)
        graph = Graph(tuple(recording.nodes), tuple(live), tuple(recording.scalars), None, recording.subnormals)
        if is_shared:
            with interrupts.HeldSignals():  # the other ranks count on what this one has agreed to
                return self._run_together(graph, live)
        try:
            if recording.verdict is not None:
                return self._run(*recording.verdict.extended(graph, live))
            if recording.spread is None:
                return self._run(graph, live)
            return self._run_spread(recording.spread, graph, live)
        except Exception as error:
            if self.recording is not recording or interrupts.is_intrusion(error):
                raise
        recording.verdict = None
        self._commit(live, *salvage.run(recording, graph))

    def _checks_pass(self, is_shared: bool) -> bool:
        if self.recording.spread is not None:
            return not self._stands_in and shared_checks.pass_on_mesh(self.recording)
        return (shared_checks.pass_on_this_rank if is_shared else prechecks.all_pass)(self.recording)

    def _choose(self, job: scheduler.Job) -> Executable | None:
        if self._stands_in:  # a program that was built now would never reuse memory
            return job.executable if settings.compiles() else None
        return None if state.prefers_host else job.choose(self.recording.unshared_leaves)

    def _run(self, graph: Graph, live: dict[int, Value]) -> None:
        recording, job, start = self.recording, scheduler.job_for(graph), time.perf_counter()
        executable = self._choose(job)
        if executable is not None or not place.traits().on_host:
            self._upload_reused_arrays(job.backend, executable)
        if executable is None:
            self._finish(graph, live, dict(zip(graph.outputs, job.interpret(recording.leaves))))
        else:
            self._execute(job, executable, live, {})
        job.line.seconds += time.perf_counter() - start

    def _run_spread(self, spread: Spread, graph: Graph, live: dict[int, Value]) -> None:
        """Run the dense part as usual, then the rest on its mesh, where nothing can be interpreted."""
        recording = self.recording
        computed: dict[int, Any] = {}
        dense, graph = spread.split(graph, recording.leaves)
        if dense.outputs:
            computed.update(zip(dense.outputs, scheduler.job_for(dense).run(recording.leaves)))
        if not graph.outputs:
            return self._finish(graph, live, computed)
        job, start = scheduler.job_for(graph), time.perf_counter()
        executable = job.choose(recording.unshared_leaves, is_needed=True)
        assert executable is not None
        self._execute(job, executable, live, computed)
        job.line.seconds += time.perf_counter() - start

    def _run_together(self, graph: Graph, live: dict[int, Value]) -> None:
        recording, progress, last = self.recording, self.recording.progress, None
        if not recording.spread:
            self._upload_reused_arrays(backend_of(place.current_place()))
        try:
            if progress.error is None:
                if recording.guards and not recording.spread and collectives.sends_unchecked(recording, graph):
                    shared_checks.raise_before_sending(recording)
                last = (shared_mesh if recording.spread else collectives).run(
                    recording, graph, not self._stands_in
                )
        except Exception as error:
            if interrupts.is_intrusion(error):
                raise
            progress.error = error
        if progress.error is not None:
            return self._give_up(graph, live, progress.error)
        if last is None:
            return self._finish(graph, live, progress.computed)
        launch, executable = last
        self.wait(but=0 if place.traits().on_host else 1)
        with interrupts.Uninterrupted():
            unshared = () if interrupts.is_debugged() else launch.unshared(recording)
            results, token = launch.execute(executable, recording, unshared)
            self._running.append(token)
            scheduler.stats.compiled_runs += 1
            self._finish(graph, live, progress.computed | dict(zip(launch.outputs, results)))

    def _give_up(self, graph: Graph, live: dict[int, Value], error: Exception) -> None:
        """Compute what needs no other rank, take back the writes of the rest, and raise."""
        recording, computed = self.recording, self.recording.progress.computed
        if self._stands_in:  # the code that made the calls is to hear of it
            raise error
        lost = collectives.lost(recording, graph) | (recording.spread.slots if recording.spread else set())
        lost -= computed.keys()
        earlier = [before for *_, before in recording.writes() if isinstance(before, int) and before >= 0]
        wanted = {*live, *earlier} - lost - computed.keys()
        with interrupts.tolerating(Exception):  # the fault may lie in this rank's own work
            collectives.run(recording, graph._replace(outputs=tuple(sorted(wanted))), False)
        self._commit(live, computed, dict.fromkeys(lost | wanted - computed.keys(), error))
        raise error

    def _execute(
        self, job: scheduler.Job, executable: Executable, live: dict[int, Value], computed: dict[int, Any]
    ) -> None:
        recording, spread, graph, size = self.recording, self.recording.spread, job.graph, executable.footprint
        # A loop that reads nothing must not queue up work without bound. An update may queue behind its gradients,
        # and an accelerator is given one step ahead, so that it never idles.
        if executable.is_cut or not self.late:
            self.wait(but=0 if place.traits().on_host else 1)
        # Running out of memory must be seen while the old values are still there.
        is_risky = spread is None and size >= _ALWAYS_FITS and not job.backend.surely_fits(size)
        if is_risky and self._running:
            self.wait()
            is_risky = not job.backend.surely_fits(size)
        overwrites = bool(executable.donated) and not is_risky and not interrupts.is_debugged()
        # For a moment the old parameters are gone, and the new ones not yet in place.
        with interrupts.Uninterrupted() if overwrites else contextlib.nullcontext():
            unshared = recording.unshared_leaves() if overwrites else ()
            leaves = spread.arguments(recording.leaves, executable.leaves) if spread else recording.leaves.copy()
            elapsed = policy.stopwatch() if job.is_on_trial else None
            results, token = executable(executable.spare(leaves, unshared))
            if is_risky or elapsed:
                token.block_until_ready()
            if elapsed:
                job.judge(elapsed())
            self._running.append(token)
            scheduler.stats.compiled_runs += 1
            self.late = executable.late(results)
            computed.update(zip(graph.outputs, results))
            self._finish(graph, live, computed)

    def _upload_reused_arrays(self, backend: Backend, executable: Executable | None = None) -> None:
        """Move a host array to the device the second time that it feeds a graph which runs there.

        What an accelerator's program takes as it is goes there anyway, and so stays from the first time.
        """
        sent = () if executable is None or place.traits().on_host else set(executable.leaves)
        for leaf, reference in self.recording.host_arrays:
            value = reference()
            if value is None or type(value.data) is not np.ndarray or not backend.keeps(value.data):
                continue
            if value.is_overwritten or (place.several and value.place != place.current_place()):
                continue
            if leaf in sent or hasattr(value, "was_fed"):
                value.data = backend.put(value.data)
                self.recording.leaf_slots.pop(id(self.recording.leaves[leaf]), None)
                self.recording.leaves[leaf] = value.data
            else:
                value.was_fed = True

    def _finish(self, graph: Graph, live: dict[int, Value], computed: dict[int, Any]) -> None:
        failures: dict[int, Exception] = {}
        if self.recording.verdict is not None:
            self.recording.verdict.launched(computed, live)
            return self._commit(live, computed, failures)
        for guard in self.recording.guards:
            if failures.keys().isdisjoint(guard.slots) and meshes.is_held_here(guard.found(computed)):
                error = guard.error(computed)
                if error is not None:
                    failures = dict.fromkeys(graph.descendants(guard.slots), error) | failures
        self._commit(live, computed, failures)

    def _commit(self, live: dict[int, Value], computed: dict[int, Any], failures: dict[int, Exception]) -> None:
        recording = self.recording
        for slot, value in live.items():
            if slot in failures:
                value.producer = Failure(failures[slot])
            elif place.several:
                value.data = brought(computed[slot], value.place)
            else:
                value.data = computed[slot]
        if failures:
            recording.take_back(failures, computed)
        self.recording = Recording()
        if failures:
            Failure(failures[min(failures)]).flush()

    def discard(self, value: Value) -> None:
        """Never compute a pending value."""
        if value.data is None and value.producer is self:
            self.recording.results[value.slot] = weakref.ref(Value.__new__(Value))
            value.producer = Failure(RuntimeError("This tensor comes from a branch that was not taken."))

    def peek(self, value: Value) -> np.ndarray:
        """Compute one pending value on the side, leaving everything pending."""
        recording = self.recording
        graph = Graph(tuple(recording.nodes), (value.slot,), ())
        return np.asarray(scheduler.Job(graph).interpret(recording.leaves)[0])

    def wait(self, but: int = 0) -> None:
        """Return once the device has finished what this tape gave it, `but` for that many programs."""
        done = max(0, len(self._running) - but)
        running, self._running, self.late = self._running[:done], self._running[done:], ()
        for token in running:
            token.block_until_ready()


_tapes: weakref.WeakSet[Tape] = weakref.WeakSet()


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.tape = Tape()
        self.grad_enabled = True
        # Set while NumPy forms should run at any size and nothing should be compiled, as for initial weights.
        self.prefers_host = False


state = _ThreadState()


def end_step() -> None:
    """Cut the tape before the next op. Waiting until then lets `clear_grad` spare the gradients' memory."""
    recording = state.tape.recording
    recording.step_ended = bool(recording.nodes)


def tapes() -> list[Tape]:
    return list(_tapes)


def flush_ended_step() -> None:
    if state.tape.recording.step_ended and current.top.capture is None:
        state.tape.flush()


def synchronize() -> None:
    """Run everything that is pending, in every thread, and wait for it."""
    for tape in list(_tapes):
        tape.check()
        tape.wait()


def _before_fork() -> None:
    """A child can neither wait for XLA nor take a lock that the compiler thread holds."""
    policy.compiler.wait()
    for tape in list(_tapes):
        if peers.in_use and together.is_needed(tape.recording):  # nor can it communicate
            with tape.lock, contextlib.suppress(peers.CollectiveError):
                tape.stand_in()
            jax.block_until_ready(tape.recording.progress.computed)
        tape.wait()


def _after_fork() -> None:
    for tape in _tapes:
        tape.lock = threading.RLock()


forks.in_child(_after_fork, before=_before_fork)
