"""The back ends of XLA's devices, and which back end serves a place."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Collection

import jax
import numpy as np

from .. import place
from ..base import allocator, machine, meshes, peers, settings
from ..ir.kernel import Kernel
from ..ir.padded import Padded
from ..ir.plan import Graph, make_plan
from . import sharing
from .host.native import jit
from .numpy import MARGIN, SPARE_BYTES, Numpy
from .protocol import Backend, Build, Costs, Data, Run, Work, work_of
from .xla import executable, resizing, stepwise
from .xla.executable import Executable

# The processor's seconds for a compile: at least, and for each of the counts in `Work`.
_COMPILE, _PER_STEP, _PER_DISTINCT_STEP, _PER_DISTINCT_OUTPUT = 0.02, 0.0006, 0.0024, 0.08
# Each output also stands for an argument.
_CALL_SECONDS, _CALL_SECONDS_PER_OUTPUT = 3e-5, 1e-5
# The part of a compile that holds the interpreter's lock: tracing and lowering.
_IN_PYTHON = 1 / 3
# What XLA saves of the interpreter's time on a CPU, by the kind of work.
_CONVOLUTION_GAIN, _PRODUCT_GAIN, _LOOP_GAIN, _OTHER_GAIN = -0.03, 0.15, 0.4, 0.85
# Such a loop takes this share of NumPy's time. It and the products are spread over up to this many cores.
_LOOP_SHARE, _MOST_CORES = 0.25, 8
# Ops whose results are smaller on average run in far less time than they compile.
_LARGE_RESULT_BYTES = 256 << 10
# Ops that have been compiled in this many whole graphs belong to code whose graphs do not return.
_COMPILES_BEFORE_OWN = 8
# Indices and labels up to this size stay on the host, where they are checked without waiting for an accelerator.
_CHECKED_BYTES = 4 << 20


def _result_bytes(graph: Graph) -> int:
    return sum(node[0].output_bytes for node in graph.nodes)


def _interpreted(work: Work) -> tuple[float, float]:
    """The seconds of a cold run on a CPU, and those of them that XLA would save."""
    cores, loops = min(machine.cores(), _MOST_CORES), work.loops if jit.is_allowed() else 0.0
    parts = [
        (work.convolutions / cores, _CONVOLUTION_GAIN),
        ((work.products - work.convolutions) / cores, _PRODUCT_GAIN),
        (_LOOP_SHARE * loops / cores, _LOOP_GAIN),
        (work.seconds - work.products - loops, _OTHER_GAIN),
    ]
    return sum(seconds for seconds, _ in parts), sum(seconds * gain for seconds, gain in parts)


class XlaCpu(Numpy):
    """Programs for what repeats; NumPy for the rest."""

    def __init__(self, device: jax.Device) -> None:
        self.device = device

    def needs_program(self, graph: Graph) -> bool:
        if _result_bytes(graph) < _LARGE_RESULT_BYTES * len(graph.nodes):
            return False
        work = work_of(graph)
        return _interpreted(work)[1] > self.costs(work).compile

    def costs(self, work: Work) -> Costs:
        seconds = _COMPILE + _PER_STEP * work.steps + _PER_DISTINCT_STEP * work.distinct_steps
        seconds += _PER_DISTINCT_OUTPUT * work.distinct_outputs
        left_to_the_loop = max(machine.cores() - 1, 1)
        beside = seconds * (_IN_PYTHON + (1 - _IN_PYTHON) / left_to_the_loop)
        cold, saved = _interpreted(work)
        gain = saved and saved / cold
        return Costs(seconds, beside, gain, _CALL_SECONDS + _CALL_SECONDS_PER_OUTPUT * work.outputs, competes=True)

    def builder(self, graph: Graph, unshared: Collection[int], key: str | None) -> Callable[[], Executable]:
        plan = make_plan(graph)
        if graph.cost().steps >= executable.LARGE_STEPS:
            allocator.unsettle()
        return functools.partial(executable.build, graph, plan, unshared, self.device, key)

    def recall(self, key: str) -> Executable | None:
        return executable.recall(key, self.device)

    def put(self, data: Data) -> Data:
        if isinstance(data, Padded):
            return data if data.stored.device == self.device else self.put(np.asarray(data))
        if isinstance(data, jax.Array) and data.device == self.device:
            return data
        with jax.enable_x64(True):
            return jax.device_put(data, self.device)  # type: ignore[no-any-return]

    def keeps(self, array: np.ndarray) -> bool:
        return True


class XlaAccelerator(XlaCpu):
    """One program for each graph that is not light, shared among sizes; one for each op where no graph returns."""

    def __init__(self, device: jax.Device) -> None:
        super().__init__(device)
        self._sharing = sharing.Sharing(self, device)
        # In how many whole programs each kernel has been compiled.
        self._compiles: weakref.WeakKeyDictionary[Kernel, int] = weakref.WeakKeyDictionary()

    def cold(self, graph: Graph, is_new: bool) -> Run:
        if stepwise.uncompiled(graph, self.device) and sharing.host_seconds(graph) < sharing.LIGHT_SECONDS:
            return super().cold(graph, is_new)
        return stepwise.prepared(graph, self.device)

    def shared_program(
        self, graph: Graph, unshared: Callable[[], Collection[int]], build: Build
    ) -> Executable | None:
        return None if meshes.in_use or peers.in_use else self._sharing.program(graph, unshared, build)

    def needs_program(self, graph: Graph) -> bool:
        if not self.surely_fits(_result_bytes(graph)):  # only a program reuses the memory of parameters
            return True
        if sharing.host_seconds(graph) < sharing.LIGHT_SECONDS:
            return False
        missing = stepwise.uncompiled(graph, self.device)
        rare = [each for each in missing if self._compiles.get(each, 0) < _COMPILES_BEFORE_OWN]
        if 2 * len(rare) <= len(missing):
            return False
        self._compiles.update({each: self._compiles.get(each, 0) + 1 for each in missing})
        return True

    def costs(self, work: Work) -> Costs:
        return super().costs(work)._replace(gain=_OTHER_GAIN, call=0.0, competes=False)

    def keeps(self, array: np.ndarray) -> bool:
        return array.dtype.kind != "i" or array.nbytes > _CHECKED_BYTES

    def surely_fits(self, size: int) -> bool:
        stats = self.device.memory_stats()
        return not stats or stats["bytes_in_use"] + size * MARGIN + SPARE_BYTES <= stats["bytes_limit"]


NUMPY: Backend = Numpy()
_by_place: dict[place.Place, Backend] = {}


def backend_of(where: place.Place) -> Backend:
    if settings.forked:
        return NUMPY
    found = _by_place.get(where)
    if found is None:
        if not place.traits(where).on_host:
            found = XlaAccelerator(place.jax_device(where))
        else:
            found = XlaCpu(place.jax_device(where)) if place.devices(where.get_device_type()) else NUMPY
        found = _by_place.setdefault(where, found)
    return found


def brought(data: Data, where: place.Place) -> Data:
    """`data`, off any other device than that of `where`."""
    return data if type(data) is np.ndarray or meshes.mesh_of(data) is not None else backend_of(where).put(data)


def current_backend() -> Backend:
    return NUMPY if settings.mode == "host" else backend_of(place.current_place())


def forget_all() -> None:
    _by_place.clear()
    stepwise.forget_all()
    resizing.forget_all()
