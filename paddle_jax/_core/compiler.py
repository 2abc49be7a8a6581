"""The compiled executor: one XLA program for a whole graph."""

from __future__ import annotations

import dataclasses
import functools
import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.sharding import Mesh, NamedSharding, PartitionSpec

import pallas_kernels

from . import disk_cache, meshes, place
from .layout import LayoutTracker, bind, is_cheap
from .plan import Graph, Plan
from .routine import Routine, awaits_layout, from_jaxpr, twin_jaxpr

# By `Instruction.host_seconds`; XLA takes about a fifth of this.
_SMALL_STEP_SECONDS = 0.03

warnings.filterwarnings("ignore", "Some donated buffers were not usable", module=r"jax\.")


def _lazily(routine: Routine, arguments: Sequence[Any], layouts: LayoutTracker) -> list[Any]:
    variables: dict[int, Any] = {**routine.constants, **dict(zip(routine.inputs, arguments))}
    for instruction, inputs, outputs in routine.steps:
        operands = [variables[each] for each in inputs]
        if awaits_layout(instruction) and place.platform() == "cpu":
            params = instruction.params | {"stored": getattr(operands[0], "order", ())}
            results = _lazily(from_jaxpr(twin_jaxpr(instruction.primitive, operands, params)), operands, layouts)
        else:
            results = layouts.bind(instruction.primitive, operands, instruction.params)
        variables.update(zip(outputs, results))
    return [variables[each] for each in routine.outputs]


def _bind_on(mesh: Mesh, primitive: Primitive, operands: Sequence[Any], params: dict[str, Any]) -> list[Any]:
    """XLA cannot split a Pallas kernel, so each device is given its share of the batch."""
    if primitive not in pallas_kernels.TWINS:
        return bind(primitive, operands, params)
    axes: list[str] = []
    for axis, size in mesh.shape.items():
        if operands[0].shape[0] % (size * math.prod(mesh.shape[each] for each in axes)) == 0:
            axes.append(axis)
    batch = PartitionSpec(tuple(axes))
    per_shard = jax.shard_map(
        lambda *shards: bind(primitive, shards, params),
        mesh=mesh,
        in_specs=batch,
        out_specs=batch,
        check_vma=False,
    )
    return per_shard(*operands)  # type: ignore[no-any-return]


def evaluate(routine: Routine, arguments: Sequence[Any], mesh: Mesh | None = None) -> list[Any]:
    """Apply a routine's primitives through JAX."""
    layouts = LayoutTracker(bind if mesh is None else functools.partial(_bind_on, mesh))
    return [layouts.force(each) for each in _lazily(routine, arguments, layouts)]


def _reusable_leaves(graph: Graph, candidates: set[int]) -> dict[int, int]:
    """For each output that updates a leaf nobody else holds, as an optimizer's do: output position -> leaf."""
    positions, pairs = {slot: position for position, slot in enumerate(graph.outputs)}, {}
    for (kernel, *inputs), outputs in graph.numbered():
        for slot, kind in zip(outputs, kernel.outputs):
            if slot in positions:
                matches = (~each for each, other in zip(inputs, kernel.inputs) if other == kind)
                leaf = next((each for each in matches if each in candidates), None)
                if leaf is not None:
                    candidates.remove(leaf)
                    pairs[positions[slot]] = leaf
    return pairs


class _Target(NamedTuple):
    """Where a program runs: on `device`, or on a mesh, with the specs of some inputs and of each output."""

    device: Any
    mesh: Mesh | None = None
    inputs: Mapping[int, Any] = {}
    outputs: Sequence[Any] = ()

    def sharding(self, variable: int | None) -> Any:
        if self.mesh is None:
            return jax.sharding.make_single_device_sharding(self.device)
        return NamedSharding(self.mesh, self.inputs.get(variable) or PartitionSpec())  # type: ignore[arg-type]

    def options(self) -> dict[str, Any]:
        if self.mesh is None:
            return {}
        pinned = [None if spec is None else NamedSharding(self.mesh, spec) for spec in self.outputs]
        return {"out_shardings": [*pinned, meshes.replicated(self.mesh)]}


class _Program:
    """A compiled routine. `types` says which of its inputs are arguments, in which order.

    The first `donated` arguments become the first results. Those in `scalars` travel as one vector per dtype,
    since each separate argument costs microseconds.
    """

    def __init__(
        self, routine: Routine, types: dict[int, Any], scalars: set[int], donated: int, target: _Target
    ) -> None:
        self._arrays = [variable for variable in types if variable not in scalars]
        self._packs: dict[np.dtype, list[int]] = {}
        for variable in sorted(types.keys() & scalars):
            self._packs.setdefault(types[variable].dtype, []).append(variable)

        def step(*arguments: Any) -> list[Any]:
            given = dict(zip(self._arrays, arguments))
            for members, pack in zip(self._packs.values(), arguments[len(self._arrays) :]):
                given.update({variable: pack[i] for i, variable in enumerate(members)})
            results = evaluate(routine, [given.get(each) for each in routine.inputs], target.mesh)
            return [*results, jnp.zeros((), bool)]

        signature: list[Any] = [
            (types[variable].shape, types[variable].dtype, variable) for variable in self._arrays
        ]
        signature += [((len(members),), dtype, None) for dtype, members in self._packs.items()]
        kinds = [jax.ShapeDtypeStruct(shape, dtype, sharding=target.sharding(v)) for shape, dtype, v in signature]
        with jax.enable_x64(True), jax.default_device(target.device):
            jitted = jax.jit(step, donate_argnums=range(donated), keep_unused=True, **target.options())
            lowered = jitted.lower(*kinds)
        self._outputs = routine.outputs
        devices = [target.device] if target.mesh is None else list(target.mesh.devices.flat)
        self.compiled, self.from_disk = disk_cache.load_or_compile(lowered, *devices)

    def __call__(self, variables: dict[int, Any]) -> Any:
        """Add the routine's outputs to `variables`, and return a token that is ready when they are."""
        read = variables.__getitem__
        packs = [np.array(list(map(read, members)), dtype) for dtype, members in self._packs.items()]
        results = self.compiled(*map(read, self._arrays), *packs)
        variables.update(zip(self._outputs, results))
        return results[-1]


def _loss_first(routine: Routine, losses: list[int]) -> tuple[Routine, Routine, dict[int, Any]]:
    """The routine in two, and the types of what the first part hands on. Cheap steps are done in both."""
    others = [each for each in routine.outputs if each not in losses]
    dear = {
        variable: aval
        for instruction, _, outputs in routine.needed(losses)[0]
        for variable, aval in zip(outputs, instruction.results)
        if not is_cheap(instruction.primitive)
    }
    needed = routine.needed(others, given=dear)[1]
    handed = {variable: aval for variable, aval in dear.items() if variable in needed}
    return routine.cut(routine.inputs, [*losses, *handed]), routine.cut([*routine.inputs, *handed], others), handed


class Executable:
    """A plan compiled for one device or a mesh. It overwrites the `donated` leaves with their successors."""

    def __init__(self, graph: Graph, plan: Plan, unshared: Collection[int], device: Any) -> None:
        self._leaves, self._outputs = list(zip(plan.routine.inputs, plan.leaves)), plan.routine.outputs
        variable_of, layout = dict(zip(plan.leaves, plan.routine.inputs)), graph.layout
        self.leaves = plan.leaves
        reusable = {
            leaf for leaf in variable_of.keys() & unshared if layout is None or layout.leaves[leaf] is not None
        }
        reused = _reusable_leaves(graph, reusable - set(graph.scalars))
        self.donated = list(reused.values())
        scalars = {variable_of[leaf] for leaf in graph.scalars if leaf in variable_of}
        # JAX pairs donated arguments with results in order, so both come first.
        types: dict[int, Any] = dict.fromkeys(variable_of[leaf] for leaf in self.donated)
        types.update(zip(plan.routine.inputs, plan.types))
        order = [*reused, *(position for position in range(len(graph.outputs)) if position not in reused)]
        routine = dataclasses.replace(plan.routine, outputs=[self._outputs[position] for position in order])

        self._programs, target = [], _Target(device)
        if layout is not None:
            specs = {variable: layout.leaves[leaf] for leaf, variable in variable_of.items()}
            target = _Target(device, layout.mesh, specs, [layout.outputs[position] for position in order])
        elif reused and (losses := _early_outputs(routine, len(reused))):
            first, routine, handed = _loss_first(routine, losses)
            used = first.needed(first.outputs)[1]
            self._programs.append(
                _Program(first, {v: t for v, t in types.items() if v in used}, scalars, 0, target)
            )
            types |= handed
        self._programs.append(_Program(routine, types, scalars, len(reused), target))
        self.from_disk = all(program.from_disk for program in self._programs)

    def __call__(self, leaves: Sequence[Any]) -> tuple[list[Any], Any]:
        """The outputs, and a token that is ready when they are."""
        variables = {variable: leaves[leaf] for variable, leaf in self._leaves}
        with jax.enable_x64(True):
            for program in self._programs:
                token = program(variables)
        return [variables[each] for each in self._outputs], token

    def as_text(self) -> str:
        """What XLA made of the plan, with its collectives."""
        return "\n".join(program.compiled.as_text() for program in self._programs)


def _early_outputs(routine: Routine, updates: int) -> list[int]:
    """The single numbers that a small training step should deliver before its updates.

    Python takes as long to record such a step as XLA takes to run it. With the loss out early, it records the
    next step during this one's backward pass.
    """
    if sum(step.instruction.host_seconds() for step in routine.steps) > _SMALL_STEP_SECONDS:
        return []
    if any(aval.ndim > 3 for step in routine.steps for aval in step.instruction.results):
        return []  # images would have to leave their fastest layout between the two programs
    numbers = {
        v for step in routine.steps for v, aval in zip(step.outputs, step.instruction.results) if not aval.shape
    }
    losses = [
        each for each in routine.outputs[updates:] if each in numbers and each not in routine.outputs[:updates]
    ]
    return losses if 2 * len(routine.needed(losses)[0]) < len(routine.steps) else []
