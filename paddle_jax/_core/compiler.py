"""The compiled executor: one XLA program for a whole graph."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from . import disk_cache, place
from .layout import LayoutTracker
from .plan import Graph, Plan
from .routine import Routine, awaits_layout, from_jaxpr, twin_jaxpr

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


def evaluate(routine: Routine, arguments: Sequence[Any]) -> list[Any]:
    """Apply a routine's primitives through JAX."""
    layouts = LayoutTracker()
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


class Executable:
    """A plan compiled for one device. It overwrites the `donated` leaves with their successors."""

    def __init__(self, graph: Graph, plan: Plan, unshared: Collection[int], device: Any) -> None:
        types, scalars = dict(zip(plan.leaves, plan.types)), set(graph.scalars)
        reused = _reusable_leaves(graph, (types.keys() & unshared) - scalars)
        self.donated = list(reused.values())
        self.arrays = self.donated + sorted(types.keys() - scalars - set(self.donated))
        # Single numbers travel as one vector per dtype: each separate argument costs microseconds.
        self._packs: dict[np.dtype, list[int]] = {}
        for leaf in sorted(types.keys() & scalars):
            self._packs.setdefault(types[leaf].dtype, []).append(leaf)
        # JAX pairs donated arguments with results in order, so their successors come first.
        order = [*reused, *(position for position in range(len(graph.outputs)) if position not in reused)]
        self._restore = np.argsort(order).tolist()

        def step(*arguments: Any) -> list[Any]:
            leaves = dict(zip(self.arrays, arguments))
            for members, pack in zip(self._packs.values(), arguments[len(self.arrays) :]):
                leaves.update({leaf: pack[i] for i, leaf in enumerate(members)})
            results = evaluate(plan.routine, [leaves[leaf] for leaf in plan.leaves])
            return [*(results[position] for position in order), jnp.zeros((), bool)]

        sharding = jax.sharding.make_single_device_sharding(device)
        signature = [(types[leaf].shape, types[leaf].dtype) for leaf in self.arrays]
        signature += [((len(members),), dtype) for dtype, members in self._packs.items()]
        with jax.enable_x64(True), jax.default_device(device):
            jitted = jax.jit(step, donate_argnums=range(len(reused)), keep_unused=True)
            lowered = jitted.lower(*(jax.ShapeDtypeStruct(*each, sharding=sharding) for each in signature))
        self._compiled, self.from_disk = disk_cache.load_or_compile(lowered, device)

    def __call__(self, leaves: Sequence[Any]) -> tuple[list[Any], Any]:
        """The outputs, and a token that is ready when they are."""
        packs = [np.array([leaves[leaf] for leaf in members], dtype) for dtype, members in self._packs.items()]
        with jax.enable_x64(True):
            results = self._compiled(*[leaves[leaf] for leaf in self.arrays], *packs)
        return [results[position] for position in self._restore], results[-1]
