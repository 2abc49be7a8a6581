"""The compiled executor: one XLA program for a whole graph, built anew or recalled from disk."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from ... import place
from ...base import allocator, meshes, packing
from ...ir.kernel import Pullback
from ...ir.padded import Padded
from ...ir.plan import Graph, Plan
from ...ir.routine import Routine
from ...passes import donation, overlap, partial_sums, subnormals, twins
from ...passes.layout import Order, Transposed, force
from . import disk_cache, per_rank, resizing, uneven
from .compiler import evaluate_lazily

# Larger blocks are mapped apart from the heap.
_LARGE_SCRATCH = range(16 << 20, 1 << 30)
# A compile of this many primitives leaves holes in the heap.
LARGE_STEPS = 128

warnings.filterwarnings("ignore", "Some donated buffers were not usable", module=r"jax\.")


def _has_backward(graph: Graph) -> bool:
    return any(isinstance(node[0], Pullback) for node in graph.nodes)


class _Target(NamedTuple):
    """Where a program runs: on `device`, or on a mesh, with the specs of some inputs and of each output."""

    device: Any
    mesh: Mesh | None = None
    inputs: Mapping[int, Any] = {}
    outputs: Sequence[Any] = ()
    is_per_rank: bool = False

    def argument(self, variable: int | None, shape: tuple[int, ...], dtype: np.dtype) -> Any:
        if self.mesh is None:
            sharding = jax.sharding.make_single_device_sharding(self.device)
            return jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)
        return packing.argument(self.mesh, self.inputs.get(variable) or PartitionSpec(), shape, dtype)  # type: ignore[arg-type]

    def options(self) -> dict[str, Any]:
        if self.mesh is None:
            return {}
        pinned = [None if spec is None else NamedSharding(self.mesh, spec) for spec in self.outputs]
        return {"out_shardings": [*pinned, meshes.replicated(self.mesh)]}


class _Program(NamedTuple):
    """A compiled routine, with the variables that it takes and gives.

    Single numbers travel in `packs`, one vector per dtype, since each separate argument costs microseconds.
    """

    compiled: disk_cache.Compiled
    arrays: Sequence[int]
    packs: Sequence[tuple[str, Sequence[int]]]
    outputs: Sequence[int]

    def __call__(self, variables: dict[int, Any]) -> Any:
        """Add the outputs to `variables`, and return a token that is ready when they are."""
        read = variables.__getitem__
        packs = [np.array(list(map(read, members)), dtype) for dtype, members in self.packs]
        results = self.compiled.run(*map(read, self.arrays), *packs)
        variables.update(zip(self.outputs, results))
        return results[-1]


class _Handed(NamedTuple):
    """An array between two programs. An image stays in the `order` in which the first one stored it."""

    shape: tuple[int, ...]
    dtype: np.dtype
    order: Order | None


def _compile(
    routine: Routine,
    types: dict[int, Any],
    scalars: set[int],
    donated: int,
    target: _Target,
    handed: dict[int, _Handed | None] | None = None,
) -> _Program:
    """`types` has the inputs that are arguments, in order. The first `donated` become the first results.

    `handed` has the outputs that only a second program will read, and is given their types.
    """
    arrays = [variable for variable in types if variable not in scalars]
    packs: dict[np.dtype, list[int]] = {}
    for variable in sorted(types.keys() & scalars):
        packs.setdefault(types[variable].dtype, []).append(variable)

    def received(kind: Any, array: Any) -> Any:
        return Transposed(array, kind.order) if type(kind) is _Handed and kind.order else array

    def delivered(variable: int, result: Any) -> Any:
        if handed is None or variable not in handed:
            return force(result)
        array, order = (result.stored, result.order) if isinstance(result, Transposed) else (result, None)
        handed[variable] = _Handed(array.shape, array.dtype, order)
        return array

    def step(*arguments: Any) -> list[Any]:
        given = {variable: received(types[variable], each) for variable, each in zip(arrays, arguments)}
        for members, pack in zip(packs.values(), arguments[len(arrays) :]):
            given.update({variable: pack[i] for i, variable in enumerate(members)})
        mesh = None if target.is_per_rank else target.mesh
        results = evaluate_lazily(routine, [given.get(each) for each in routine.inputs], mesh)
        return [*map(delivered, routine.outputs, results), jnp.zeros((), bool)]

    signature: list[Any] = [(types[variable].shape, types[variable].dtype, variable) for variable in arrays]
    signature += [((len(members),), dtype, None) for dtype, members in packs.items()]
    kinds = [target.argument(variable, shape, dtype) for shape, dtype, variable in signature]
    with jax.enable_x64(True), jax.default_device(target.device):
        whole: Any = step
        if target.mesh is not None and target.is_per_rank:
            whole = per_rank.mapped(step, kinds, target.mesh)
        elif target.mesh is not None:
            whole = uneven.repacking(step, routine, kinds, target.options()["out_shardings"])
        lowered = jax.jit(whole, donate_argnums=range(donated), keep_unused=True, **target.options()).lower(*kinds)
    devices = [target.device] if target.mesh is None else list(target.mesh.devices.flat)
    named = [(dtype.name, members) for dtype, members in packs.items()]
    return _Program(disk_cache.load_or_compile(lowered, *devices), arrays, named, list(routine.outputs))


class Executable(NamedTuple):
    """A graph compiled for one device or a mesh. It overwrites the `donated` leaves with their successors."""

    programs: Sequence[_Program]
    # The leaves that it reads, the variable of each, and the variables of the graph's outputs.
    leaves: Sequence[int]
    inputs: Sequence[int]
    outputs: Sequence[int]
    donated: Sequence[int]
    # The bytes of host memory that it needs for temporaries, and all that it takes on its device.
    scratch: int
    footprint: int
    # Whether compiling it has riddled the heap; see `allocator.settle`.
    left_holes: bool = False
    # What to call instead, if it was compiled for another graph; see `sharing.py`.
    stand_in: Callable[[Sequence[Any]], tuple[list[Any], Any]] | None = None

    @property
    def from_disk(self) -> bool:
        return all(program.compiled.from_disk for program in self.programs)

    @property
    def is_cut(self) -> bool:
        """Whether its losses come out first; see `overlap.py`."""
        return len(self.programs) > 1

    def __call__(self, leaves: Sequence[Any]) -> tuple[list[Any], Any]:
        """The outputs, and a token that is ready when they are."""
        if self.stand_in is not None:
            return self.stand_in(leaves)
        if self.scratch in _LARGE_SCRATCH:
            allocator.make_room(self.scratch)
        arrays = map(leaves.__getitem__, self.leaves)
        variables = dict(zip(self.inputs, resizing.unpadded(list(arrays)) if Padded.in_use else arrays))
        with jax.enable_x64(True):
            for program in self.programs:
                token = program(variables)
        return list(map(variables.__getitem__, self.outputs)), token

    def late(self, results: Sequence[Any]) -> Collection[int]:
        """The ids of the `results` that a second program delivers."""
        if not self.is_cut:
            return ()
        early = set(self.programs[0].outputs)
        return {id(result) for variable, result in zip(self.outputs, results) if variable not in early}

    def spare(self, leaves: list[Any], unshared: Collection[int] = ()) -> list[Any]:
        """Put copies in `leaves` for those that would be overwritten, but for the `unshared`."""
        for leaf in self.donated:
            if leaf not in unshared and type(leaves[leaf]) not in (np.ndarray, Padded):
                leaves[leaf] = meshes.copied(leaves[leaf])
        return leaves

    def as_text(self) -> str:
        """What XLA made of the graph, with its collectives."""
        return "\n".join(program.compiled.run.as_text() for program in self.programs)


def build(graph: Graph, plan: Plan, unshared: Collection[int], device: Any, key: str | None) -> Executable:
    """Compile `graph`. With a `key`, a later process can `recall` it."""
    plan = plan._replace(routine=twins.expanded(plan.routine))
    variable_of, layout = dict(zip(plan.leaves, plan.routine.inputs)), graph.layout
    reusable = {
        leaf
        for leaf in variable_of.keys() & unshared
        if layout is None or packing.is_reusable(layout.leaves[leaf])
    }
    reused = donation.reusable_leaves(graph, reusable - set(graph.scalars))
    scalars = {variable_of[leaf] for leaf in graph.scalars if leaf in variable_of}
    # JAX pairs donated arguments with results in order, so both come first.
    types: dict[int, Any] = dict.fromkeys(variable_of[leaf] for leaf in reused.values())
    types.update(zip(plan.routine.inputs, plan.types))
    order = [*reused, *(position for position in range(len(graph.outputs)) if position not in reused)]
    routine = dataclasses.replace(plan.routine, outputs=[plan.routine.outputs[position] for position in order])
    routine = subnormals.kept(routine, [variable_of[leaf] for leaf in graph.subnormals if leaf in variable_of])

    programs, target = [], _Target(device)
    may_overlap = place.traits().on_host and (reused or _has_backward(graph))
    if layout is not None:
        specs = {variable: layout.leaves[leaf] for leaf, variable in variable_of.items()}
        target = _Target(device, layout.mesh, specs, [layout.outputs[each] for each in order], layout.is_per_rank)
        routine = routine if layout.is_per_rank else partial_sums.joined(routine)
    elif may_overlap and (cut := overlap.loss_first(routine, len(reused))):
        first, routine, handed = cut.first, cut.second, dict.fromkeys(cut.handed)
        used = first.needed(first.outputs)[1]
        programs.append(_compile(first, {v: t for v, t in types.items() if v in used}, scalars, 0, target, handed))
        types |= handed
    if (layout is None or layout.is_per_rank) and place.traits().tuned_forms:
        routine = donation.after_readers(routine, [variable_of[leaf] for leaf in reused.values()])
    programs.append(_compile(routine, types, scalars, len(reused), target))
    wiring: list[Any] = [
        list(each) for each in (plan.leaves, plan.routine.inputs, plan.routine.outputs, reused.values())
    ]
    needs = [need for program in programs if (need := program.compiled.run.memory_analysis())]
    wiring.append(needs[-1].temp_size_in_bytes if needs and place.traits().on_host else 0)
    wiring.append(sum(n.temp_size_in_bytes + n.output_size_in_bytes - n.alias_size_in_bytes for n in needs))
    if key is not None and all(program.compiled.name for program in programs):
        disk_cache.write_note(key, device, [[(each.compiled.name, *each[1:]) for each in programs], *wiring])
    return Executable(programs, *wiring)._replace(left_holes=len(plan.routine.steps) >= LARGE_STEPS)


def recall(key: str, device: Any) -> Executable | None:
    """What `build` made in an earlier process, without tracing or lowering anything."""
    note = disk_cache.read_note(key, device)
    programs = []
    for name, arrays, packs, outputs in note[0] if note else ():
        in_tree = jax.tree.structure(((0,) * (len(arrays) + len(packs)), {}))
        compiled = disk_cache.load(name, in_tree, jax.tree.structure([0] * (len(outputs) + 1)), [device])
        if compiled is None:
            return None
        programs.append(_Program(compiled, arrays, packs, outputs))
    return Executable(programs, *note[1:]) if programs else None
