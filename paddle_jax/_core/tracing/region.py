"""A finished capture as one pure JAX function, whose derivative is the one that eager code would give."""

from __future__ import annotations

import collections
import copy
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
import numpy as np
from jax import lax
from numpy.typing import ArrayLike

from .. import place
from ..base import peers
from ..dispatch import mutation
from ..dispatch.apply import KernelNode, edge_of, track
from ..dispatch.checks import add_guard, raise_if_due
from ..ir import outline
from ..ir.fused import Fused, Parts
from ..ir.kernel import Kernel, Recipe, build
from ..ir.plan import Graph
from ..ir.tables import is_known
from ..ir.value import ArrayType, Value
from ..runtime.recording import Guard
from ..runtime.tape import state
from ..tensor import Edge, Leaf, Tensor, wrap
from .capture import PYTHON_BACKWARD, Capture, Untraceable

# In a mask of the inputs that a gradient reaches: it passes through Python, which a region cannot hold.
_THROUGH_PYTHON = -1


@jax.custom_jvp
def graft(value: Any, origin: Any) -> Any:
    """`value`, with the derivative of `origin`: a tensor that was overwritten unseen by autograd."""
    return value


graft.defjvp(lambda primals, tangents: (graft(*primals), tangents[1]))


class Region:
    """From the capture's inputs, then its effects' numbers, to `outputs`, then its guards' evidence.

    Build it while the capture is still the current one.
    """

    def __init__(self, capture: Capture, outputs: Sequence[Tensor]) -> None:
        results = [(each._value, edge_of(each)) for each in outputs]
        results += [(guard.evidence, None) for guard in capture.guards]
        inputs = list(capture.inputs.values())
        _check_writes(capture)
        arguments = [each.placeholder for each in inputs]
        arguments += [value for effect in capture.effects for value in effect.placeholders]
        self.types = [ArrayType(value.shape, value.dtype) for value in arguments]
        self.checks = [(guard.diagnose, guard.least) for guard in capture.guards]
        self._slots = {id(value): ~leaf for leaf, value in enumerate(arguments)}
        self._constants: list[Any] = []
        # For each slot, its place in the autograd graph and a bit mask of the inputs that its gradient reaches.
        self._edges = {~leaf: capture.input_edge(each) for leaf, each in enumerate(inputs)}
        self._origins = {edge: slot for slot, edge in self._edges.items() if edge is not None}
        self._reach = {~leaf: 1 << leaf for leaf in range(len(inputs))}
        nodes, self._links, count = [], [], 0
        for entry in capture.entries:
            slots = [self._slot(value) for value in entry.inputs]
            node = entry.node if entry.node is not None and entry.node.values is not None else None
            links = [self._link(*each) for each in zip(slots, node.parents if node else [None] * len(slots))]
            reach = 0
            for _, mask in links:
                reach |= mask
            for index, value in enumerate(entry.outputs):
                self._slots[id(value)] = count
                if entry.node is not None:
                    watched = node and (node.hooks or node.keepers)
                    self._edges[count], self._reach[count] = (
                        (entry.node, index),
                        _THROUGH_PYTHON if watched else reach,
                    )
                    self._origins[entry.node, index] = count
                count += 1
            nodes.append((entry.kernel, *slots))
            self._links.append([origin for origin, _ in links])
        self.graph = Graph(tuple(nodes), tuple(self._slot(value) for value, _ in results), ())
        links = [self._link(slot, edge) for slot, (_, edge) in zip(self.graph.outputs, results)]
        self._output_links, self.reach = [origin for origin, _ in links], [mask for _, mask in links]
        self.output_types = [ArrayType(value.shape, value.dtype) for value, _ in results]
        del self._slots, self._edges, self._origins, self._reach
        if _THROUGH_PYTHON in self.reach:
            raise Untraceable(PYTHON_BACKWARD)
        if peers.in_use and any(self.reach) and self._differentiates_what_was_received():
            raise Untraceable("a gradient that depends on the result of a collective")

    def _differentiates_what_was_received(self) -> bool:
        """A pullback repeats the forward pass if a read came between, and a rank may read alone."""
        after = self.graph.descendants(~i for i, kind in enumerate(self.types) if kind.shape == peers.TURN.shape)
        tracked = (node for node, links in zip(self.graph.nodes, self._links) if links.count(None) < len(links))
        return any(not after.isdisjoint(node[1:]) for node in tracked)

    def _slot(self, value: Value) -> int:
        if id(value) not in self._slots:
            if value.data is None:
                raise Untraceable("a tensor that left the branch or loop that computed it")
            self._slots[id(value)] = ~(len(self.types) + len(self._constants))
            self._constants.append(value.numpy())
        return self._slots[id(value)]

    def _link(self, slot: int, edge: Edge | None) -> tuple[int | None, int]:
        """The slot that stands for `edge`, if its gradient leads anywhere, and the inputs that it reaches."""
        origin = slot if self._edges.get(slot) == edge else self._origins.get(edge)  # type: ignore[arg-type]
        if edge is None or origin is None:
            return None, 0 if edge is None or type(edge[0]) is Leaf else _THROUGH_PYTHON
        return origin if self._reach[origin] else None, self._reach[origin]

    def __call__(self, *arguments: Any) -> list[Any]:
        arrays = {~leaf: each for leaf, each in enumerate([*arguments, *map(jax.numpy.asarray, self._constants)])}

        def operand(slot: int, origin: int | None) -> Any:
            if origin is None:
                return lax.stop_gradient(arrays[slot])
            return arrays[slot] if origin == slot else graft(arrays[slot], arrays[origin])

        for ((kernel, *slots), outputs), links in zip(self.graph.numbered(), self._links):
            operands = map(typed, map(operand, slots, links), kernel.inputs)
            arrays.update(zip(outputs, map(typed, kernel.function(*operands), kernel.outputs)))
        return list(map(operand, self.graph.outputs, self._output_links))

    def kernel(self, name: str) -> Kernel:
        """The region as one op. `jax.jit` traces it, once, when a derivative is first compiled."""
        fused = Fused(name, jax.jit(self.__call__), self.types)
        fused.set_outputs(self.output_types)
        fused.parts = Parts(self.graph, self._constants, self._links, self._output_links)
        fused.key = (self.graph, self.types, self._links, self._output_links, self._constants)
        if not place.traits().on_host and is_known(tuple(self.types + self.output_types)):
            constants = [(each.dtype, each.shape, each.tobytes()) for each in self._constants]
            family = outline.outline(self.graph), repr((self._links, self._output_links, self.reach)), *constants
            numbers = outline.numbers_of(self.graph)
            fused.recipe = Recipe(family, numbers, functools.partial(self._retraced, name))
        return fused

    def _retraced(self, name: str, types: Sequence[ArrayType], sizes: Iterator[Any]) -> Kernel:
        """The region for a program that serves many sizes."""
        twin = copy.copy(self)
        twin.types, twin.graph = list(types), outline.retraced(self.graph, sizes)
        return build(name, twin, types)


def typed(array: Any, kind: ArrayType) -> Any:
    """`array`, weakly typed exactly if it stood for a Python number when its kernel was traced."""
    if jax.typeof(array).weak_type == kind.weak:
        return array
    return lax.convert_element_type_p.bind(array, new_dtype=kind.dtype, weak_type=kind.weak, sharding=None)


def _check_writes(capture: Capture) -> None:
    readers = collections.Counter(id(each.before.storage) for each in capture.inputs.values())
    for each in capture.written():
        if each.tensor._storage is not each.before.storage:
            raise Untraceable("a change to the shape or dtype of a tensor from outside")
        if each.tensor._view is not None or readers[id(each.before.storage)] > 1:
            raise Untraceable("an in-place write to memory that two tensors from outside share")


class _RegionNode(KernelNode):
    """Gives no gradient, rather than zeros, to the inputs that the outputs in use do not depend on."""

    reach: Sequence[int]

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        reached = tuple(i for i in wanted if any(self.reach[output] >> i & 1 for output in gradients))
        found = dict(zip(reached, super().pull(gradients, reached))) if reached else {}
        return [found.get(position) for position in wanted]


def apply_region(
    kernel: Kernel,
    inputs: Sequence[Tensor],
    reach: Sequence[int],
    checks: Sequence[tuple[Callable[[np.ndarray], Exception | None], ArrayLike | None]],
) -> list[Tensor]:
    """Record a kernel made of regions, whose last outputs are the evidence for `checks`. Returns the others."""
    values, reached = [each._value for each in inputs], 0
    for mask in reach:
        reached |= mask
    parents = [edge_of(each) if reached >> i & 1 else None for i, each in enumerate(inputs)]
    with state.tape.lock:
        if any(parents):
            results, node = track(kernel, values, parents, _RegionNode)
            node.reach = reach  # type: ignore[attr-defined]
            tracked = sum(1 << i for i, edge in enumerate(parents) if edge)
            for result, mask in zip(results, reach):
                if not mask & tracked:
                    result._edge, result._stop = None, True
        else:
            results = [wrap(value) for value in state.tape.record(kernel, values)]
        count = len(results) - len(checks)
        for evidence, (diagnose, least) in zip(results[count:], checks):
            add_guard(Guard([each._value.slot for each in results], evidence._value, diagnose, least))
    raise_if_due([diagnose for diagnose, _ in checks])
    return results[:count]


def apply_function(
    name: str, function: Callable[..., Any], inputs: Sequence[Tensor], reach: Sequence[int], checks: Sequence[Any]
) -> list[Tensor]:
    """`apply_region` for a JAX function that calls regions."""
    types = [ArrayType(each._value.shape, each._value.dtype) for each in inputs]
    return apply_region(build(name, function, types), inputs, reach, checks) if reach else []


def write_back(results: list[Tensor], targets: Sequence[Tensor]) -> list[Tensor]:
    """Give `targets` the last of `results`, and return the others."""
    count = len(results) - len(targets)
    for target, result in zip(targets, results[count:]):
        is_unseen = result.stop_gradient or (target.is_leaf and not target.stop_gradient)
        (mutation.assign if is_unseen else mutation.write)(target, result)
    return results[:count]
