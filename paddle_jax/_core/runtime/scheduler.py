"""Runs graphs on the current back end, and remembers those seen lately."""

from __future__ import annotations

import atexit
import collections
import dataclasses
import functools
import math
import time
from collections.abc import Callable, Collection, Sequence

import pallas_kernels

from .. import place
from ..backends import devices
from ..backends.protocol import Backend, Costs, Data, Run, Work, work_of
from ..backends.xla import fingerprint
from ..backends.xla.executable import Executable
from ..base import allocator, settings, workers
from ..base.cache import Cache
from ..ir import kernel, templates
from ..ir.plan import Graph
from ..passes import blocks
from . import journal
from .policy import SHORT_JOB_SECONDS, Candidate, clock, stopwatch

# Each executable holds dozens of memory maps, and a process may have about 65,000.
MAX_EXECUTABLES = 256
# A graph counts as at least `_LEAST_NODES`.
MAX_REMEMBERED_NODES, _LEAST_NODES = 200_000, 128
# Naming a graph takes time. Once a line has made this many, its graphs are looked for on disk when they return.
_FEW_GRAPHS = 8
# Where results are smaller on average, looking for blocks would be a good part of a cold run.
BLOCKS_FROM_BYTES = 32 << 10
# Nor does it pay where a program would save less than this share of one.
_BLOCKS_FROM_GAIN = 0.6
# A graph that has come more often is better compiled whole, so its blocks earn no more from it.
_BLOCK_RUNS = 8
# A plan takes as long as dozens of runs gain by it.
RUNS_BEFORE_A_PLAN = 8
# Nothing briefer can be timed from a few runs.
_TRIED_FROM_SECONDS = 5e-4


@dataclasses.dataclass
class Stats:
    """What the engine has done in this process."""

    interpreted: int = 0
    compiled_runs: int = 0
    compiles: int = 0
    disk_hits: int = 0


stats = Stats()
_kernels_weighed, _process_start = 0, clock()


def _weight(graph: Graph) -> int:
    """New kernels count too: once their cache has dropped them, the graph only holds them and cannot return."""
    global _kernels_weighed
    new, _kernels_weighed = min(kernel.made - _kernels_weighed, len(graph.nodes)), kernel.made
    return max(len(graph.nodes), _LEAST_NODES, new * MAX_REMEMBERED_NODES // kernel.cache.limit)


class Job(Candidate[Executable]):
    """A graph, and the means to run it on one back end."""

    def __init__(self, graph: Graph, backend: Backend | None = None) -> None:
        super().__init__()
        self.graph, self.backend, self._place = graph, backend or devices.current_backend(), place.current_place()
        self.line, self.last_seen = journal.Line(), 0.0
        self._entry = (graph, self.backend, pallas_kernels.cache_token())
        self.weight = _weight(graph)
        self._run: Run | None = None
        self._was_sought = self._leaves_holes = False

    @functools.cached_property
    def _work(self) -> Work:
        return work_of(self.graph)

    @functools.cached_property
    def costs(self) -> Costs:
        return self.backend.costs(self._work)

    @functools.cached_property
    def key(self) -> str | None:
        return fingerprint.of_graph(self.graph) if settings.cache_limit else None

    def choose(self, unshared: Callable[[], Collection[int]], is_needed: bool = False) -> Executable | None:
        """The executable to use now, or None to interpret."""
        if not (is_needed or settings.compiles()):
            return None
        if self.executable is not None:
            if self._leaves_holes:  # only now: the first run has also freed the interpreter's arrays
                self._leaves_holes = False
                allocator.settle(self.executable.scratch)
            return self.executable
        is_needed |= settings.mode == "compiled"
        may_share = self.last_seen and not is_needed  # a block has not been seen as a graph
        if may_share and (shared := self.backend.shared_program(self.graph, unshared, self._counted)):
            return shared
        is_needed = is_needed or (not self.runs and self.backend.needs_program(self.graph))
        if not self._was_sought and (is_needed or self.runs or self.line.new_graphs <= _FEW_GRAPHS):
            self._was_sought = True
            if self.key and (found := self.backend.recall(self.key)):
                self.adopt(found)
                return found
        return self.decide(lambda: self._builder(unshared()), is_needed)

    def _counted(self, build: Callable[[], Executable]) -> Executable:
        """Compile a program that other jobs will use too."""
        start, built = time.perf_counter(), build()
        self.line.compiles += 1
        self.line.compile_seconds += time.perf_counter() - start
        stats.compiles += 1
        stats.disk_hits += built.from_disk
        return built

    def _builder(self, unshared: Collection[int]) -> Callable[[], Executable]:
        line, build = self.line, self.backend.builder(self.graph, unshared, self.key)

        def timed() -> Executable:
            start, built = time.perf_counter(), build()
            line.compiles += 1
            line.compile_seconds += time.perf_counter() - start
            return built

        return timed

    def outlook(self) -> float:
        """What a short job had left when the loop began."""
        return SHORT_JOB_SECONDS - (self._first_run - _process_start)

    def adopt(self, built: Executable) -> None:
        self.executable, self._run, self._leaves_holes = built, None, built.left_holes
        if built.left_holes:
            allocator.release()
        workers.tune()
        stats.compiles += 1
        stats.disk_hits += built.from_disk
        _compiled[self._entry] = self
        _cold.pop(self._entry)

    @property
    def is_on_trial(self) -> bool:
        """Whether to wait for the program and `judge` it."""
        return _TRIED_FROM_SECONDS < self._fastest < math.inf and self.costs.competes and settings.mode == "auto"

    def run(self, leaves: Sequence[Data]) -> list[Data]:
        """The outputs, by whichever way suits, with no leaf overwritten."""
        chosen = self.choose(set)
        if place.several:
            leaves = [devices.brought(each, self._place) for each in leaves]
        if chosen is None:
            return self.interpret(leaves)
        stats.compiled_runs += 1
        return chosen(chosen.spare(list(leaves)))[0]

    def interpret(self, leaves: Sequence[Data]) -> list[Data]:
        """The outputs, by the back end's cold path; but for those of its blocks that have earned a program."""
        stats.interpreted += 1
        self.line.interpreted += 1
        pieces = blocks.pieces(self.graph, is_new=not self.runs) if self._may_have_blocks() else []
        jobs = [_find(each.graph, self.backend) if each.is_block else None for each in pieces]
        counts = collections.Counter(job for job in jobs if job is not None)
        in_programs = {job: 0.0 for job in counts if job.choose(set)}
        if in_programs:
            run: Run = functools.partial(self._in_pieces, pieces, jobs, in_programs)
        else:
            is_new = self.runs < RUNS_BEFORE_A_PLAN
            run = self._run or self.backend.cold(self.graph, is_new)
            self._run = None if is_new else run
        start, before = clock(), self.spent
        results = self.cold(functools.partial(run, leaves), less=in_programs.values())
        for job, seconds in in_programs.items():
            job.judge(seconds)
        if counts and self.runs <= _BLOCK_RUNS:
            works = {job: count * job._work.seconds for job, count in counts.items()}
            cold_work = self._work.seconds - sum(map(works.pop, in_programs))
            for job, work in works.items():
                job.charge(start, (self.spent - before) * work / max(cold_work, work))
        return results

    def _may_have_blocks(self) -> bool:
        """Telling takes time too, so a line's graphs are weighed ever more seldom."""
        nodes, line = self.graph.nodes, self.line
        if settings.mode != "auto" or not self.last_seen or self._compiling is not None or self.graph.subnormals:
            return False
        if not self.runs and line.new_graphs.bit_count() == 1:
            is_large = sum(node[0].output_bytes for node in nodes) >= BLOCKS_FROM_BYTES * len(nodes)
            line.seeks_blocks = is_large and self.costs.gain >= _BLOCKS_FROM_GAIN
        return line.seeks_blocks

    def _in_pieces(
        self,
        pieces: Sequence[blocks.Piece],
        jobs: Sequence[Job | None],
        seconds: dict[Job, float],
        leaves: Sequence[Data],
    ) -> list[Data]:
        """Run the blocks that are in `seconds` as programs, and add their times there."""
        arrays = {~leaf: data for leaf, data in enumerate(leaves)}
        for piece, job in zip(pieces, jobs):
            inputs = [arrays[slot] for slot in piece.inputs]
            if job is None or job not in seconds or (program := job.executable) is None:
                results = self.backend.cold(piece.graph, is_new=True)(inputs)
            else:
                elapsed, (results, token) = stopwatch(), program(program.spare(inputs))
                stats.compiled_runs += 1
                if self.costs.competes:
                    token.block_until_ready()
                    seconds[job] += elapsed()
            arrays.update(zip(piece.outputs, results))
            for slot in piece.dead:
                del arrays[slot]
        return [arrays[slot] for slot in self.graph.outputs]


_compiled: Cache[tuple[object, ...], Job] = Cache(MAX_EXECUTABLES)
_cold: Cache[tuple[object, ...], Job] = Cache(MAX_REMEMBERED_NODES, lambda job: job.weight)


def _find(graph: Graph, backend: Backend) -> Job:
    entry = (graph, backend, pallas_kernels.cache_token())
    return _compiled.get(entry) or _cold.add(entry, lambda: Job(graph, backend))


def job_for(graph: Graph) -> Job:
    """The job that has run `graph` here before, or a new one. On a mesh, only XLA can run it."""
    backend = devices.current_backend() if graph.layout is None else devices.backend_of(place.current_place())
    job = _find(graph, backend)
    job.line = journal.current_line()
    job.line.note(graph, is_new=not job.last_seen)
    job.last_seen = time.perf_counter()
    return job


def jobs() -> list[Job]:
    """Those that are remembered, the latest last."""
    return sorted(_compiled.values() + _cold.values(), key=lambda job: job.last_seen)


def forget_all() -> None:
    _compiled.clear()
    _cold.clear()
    blocks.forget_all()
    devices.forget_all()


@atexit.register
def _drop_caches() -> None:
    """After the handler below. Python's last collections would else go over all of this several times."""
    _cold.clear()
    blocks.forget_all()
    kernel.cache.clear()
    templates.forget_all()


@atexit.register
def tell_later_processes() -> None:
    for job in () if settings.forked else _cold.values():
        with place.visiting(job._place):
            job.tell_later_processes()
