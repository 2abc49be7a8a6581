"""The backward pass: walks the autograd graph from late to early, recording each pullback as an op."""

from __future__ import annotations

import contextlib
import functools
import heapq
import itertools
import operator
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from ..base import meshes
from ..base.recorder import active, current
from ..dispatch import mutation, nan_check
from ..dispatch.apply import KernelNode, edge_of, track
from ..dispatch.convert import from_host
from ..dispatch.op import convert_dtype
from ..dtypes import FLOAT32
from ..ir import templates
from ..ir.value import ArrayType, Zeros
from ..runtime.tape import state
from ..tensor import Edge, GradNode, Leaf, Tensor, snapshot, wrap
from . import sparse

# Gradients of one tensor are added this many at a time: fewer ops, but not every term held until the last.
_MOST_TERMS = 8
# Each gives a context that surrounds every pass which fills `.grad`. DataParallel averages as one ends.
surroundings: list[Callable[[], contextlib.AbstractContextManager[None]]] = []


def _add(*terms: Any) -> Any:
    return functools.reduce(operator.add, terms)


class _Sum(KernelNode):
    """Each term gets the gradient as it is, so nothing needs recording."""

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        return [gradients[0]] * len(wanted)


def _total(terms: Sequence[Tensor]) -> Tensor:
    """The terms have one type, so this skips what an op does to sort out its arguments."""
    if type(terms[0]._storage) is sparse.RowStorage and sparse.are_rows(terms):
        return sparse.total(terms)
    values = [each._value for each in terms]
    adder = templates.cached("add", _add, (ArrayType(values[0].shape, values[0].dtype),) * len(values))
    if state.grad_enabled and any(parents := list(map(edge_of, terms))):
        return track(adder, values, parents, _Sum)[0][0]
    return wrap(state.tape.record(adder, values)[0])


def seeds(outputs: Sequence[Tensor], gradients: Sequence[Tensor | None]) -> list[tuple[Edge, Tensor]]:
    """Where backward starts: each output that has a history, with its given gradient or ones."""
    found = []
    for output, gradient in zip(outputs, gradients):
        value = output._value
        if value.failed:
            value.get()
        if gradient is None:
            gradient = from_host(np.ones(value.shape, value.dtype))
        elif not isinstance(gradient, Tensor) or gradient.shape != value.shape:
            shown = list(gradient.shape) if isinstance(gradient, Tensor) else type(gradient).__name__
            raise AssertionError(f"An output of shape {list(value.shape)} needs such a Tensor, got {shown}.")
        elif gradient._value.dtype != value.dtype:
            gradient = convert_dtype(gradient, value.dtype)
        if edge := edge_of(output):
            found.append((edge, gradient))
    return found


def gradient_of(tensor: Tensor, to_replace: bool = False) -> Tensor | None:
    """`tensor.grad`. One that a failed step left behind counts as none."""
    if active:
        current.top.note_gradient(tensor, replaced=to_replace)
    if tensor._grad is not None and sparse.has_failed(tensor._grad):
        tensor._grad = None
    return tensor._grad


def _accumulate(tensor: Tensor, gradient: Tensor) -> None:
    kept = gradient_of(tensor)
    if getattr(tensor, "_has_master_grad", False):  # set by `amp.decorate`
        gradient = convert_dtype(gradient, FLOAT32)
        if kept is not None and kept._value.dtype != FLOAT32:
            kept = tensor._grad = convert_dtype(kept, FLOAT32)
    if active:
        current.top.note_gradient(tensor, accumulated=True)
    if kept is not None and kept._view is not None:  # a window on a buffer that holds many gradients
        mutation.assign(kept, _total([kept, gradient]))
    elif sparse.is_sparse(gradient) and (kept is None or sparse.is_sparse(kept)):
        if kept is None:
            kept = tensor._grad = sparse.copy_of(gradient)
            kept._is_gradient = True
        else:
            kept._storage = sparse.copy_of(_total([kept, gradient]))._storage
    elif kept is not None and sparse.is_sparse(kept):
        kept._storage.replace(_total([kept, gradient])._value)
        kept._storage.is_sparse = False
    elif kept is None:
        tensor._grad = wrap(gradient._value)
        tensor._grad._is_gradient = True
    elif type(kept._value) is Zeros:
        kept._storage.replace(gradient._value)
    else:
        kept._storage.replace(_total([kept, gradient])._value)
    if meshes.in_use and (sharding := getattr(tensor._storage, "sharding", None)) is not None:
        state.tape.pin(tensor._grad._unwatched_value(), sharding)  # type: ignore[union-attr]


def _leading_to(roots: Sequence[Edge], targets: Collection[Edge]) -> set[GradNode]:
    """The nodes that must be pulled through to reach any of `targets`."""
    earliest = min((node.time for node, _ in targets), default=0)
    seen = {node for node, _ in roots}
    stack = list(seen)
    while stack:
        for edge in stack.pop().parents:
            if edge is not None and edge[0] not in seen and edge[0].time > earliest:
                seen.add(edge[0])
                stack.append(edge[0])
    useful: set[GradNode] = set()
    for node in sorted(seen, key=lambda each: each.time):
        if any(edge is not None and (edge in targets or edge[0] in useful) for edge in node.parents):
            useful.add(node)
    return useful


def _run_hooks(node: GradNode, gradients: dict[int, Tensor]) -> None:
    for index, hooks in list((node.hooks or {}).items()):
        for hook in list(hooks.values()) if index in gradients else ():
            given, before = gradients[index], gradients[index]._value
            gradients[index] = snapshot(given)  # a hook may write to it, and it may be shared
            gradients[index]._is_gradient = True
            replaced = hook(gradients[index])
            replaced = gradients[index] if replaced is None else replaced
            if not isinstance(replaced, Tensor):
                raise TypeError(f"A gradient hook must return a Tensor or None, got {type(replaced).__name__}.")
            if (replaced._value.shape, replaced._value.dtype) != (before.shape, before.dtype):
                raise ValueError(
                    f"A gradient hook must keep the gradient's type, {before.dtype}{list(before.shape)}; "
                    f"got {replaced._value.dtype}{list(replaced.shape)}."
                )
            if sparse.is_sparse(given) and replaced._stop:
                replaced = given if replaced._value is before else sparse.copy_of(replaced)
            gradients[index] = replaced


def backpropagate(
    seeds: Sequence[tuple[Edge, Tensor]],
    retain_graph: bool = False,
    create_graph: bool = False,
    targets: Collection[Edge] | None = None,
    blocked: Collection[Edge] = (),
    since: int = -1,
) -> dict[Edge, Tensor]:
    """Send each seed back from its edge. Returns the gradients at `targets`; without any, fills `.grad`.

    With `since`, the pass covers only the nodes made after that time, and returns the gradients that leave them.
    """
    useful = None if targets is None else _leading_to([edge for edge, _ in seeds], targets)
    # The first gradient of each output, and for those that have had several, all that are yet to be added.
    arrived: dict[GradNode, dict[int, Tensor]] = {}
    several: dict[GradNode, dict[int, list[Tensor]]] = {}
    # Leaves come last; the count keeps them in a repeatable order, on which the graph's cache key depends.
    queue: list[tuple[int, int, GradNode]] = []
    count = itertools.count()
    found: dict[Edge, Tensor] = {}
    kept: list[tuple[Tensor, Tensor]] = []
    afterwards: list[Callable[[], object]] = []

    def send(edge: Edge, gradient: Tensor) -> None:
        node, index = edge
        if node not in arrived:
            if node.sink and targets is None and since < 0 and not node.hooks and node.sink(gradient):
                return
            arrived[node] = {index: gradient}
            heapq.heappush(queue, (-node.time, next(count), node))
        elif index not in (gradients := arrived[node]):
            gradients[index] = gradient
        elif len(terms := several.setdefault(node, {}).setdefault(index, [gradients[index]])) < _MOST_TERMS:
            terms.append(gradient)
        else:
            terms[:] = _total(terms), gradient
            gradients[index] = terms[0]

    takes_all, is_checked = useful is None and not blocked, nan_check.is_on()

    def is_wanted(edge: Edge) -> bool:
        return edge not in blocked and (useful is None or edge[0] in useful or edge in (targets or ()))

    was_enabled = state.grad_enabled
    try:  # not `grad_mode`, whose exit Ctrl-C could cut short
        state.grad_enabled = create_graph
        for edge, seed in seeds:
            send(edge, seed)
        while queue:
            node = heapq.heappop(queue)[2]
            gradients = arrived.pop(node)
            if node in several:
                for index, terms in several.pop(node).items():
                    gradients[index] = _total(terms)
            if node.time <= since:
                found.update({(node, index): each for index, each in gradients.items()})
                continue
            if active:
                current.top.note_backward(
                    node, ends_here=type(node) is Leaf or (useful is not None and node not in useful)
                )
            if node.hooks:
                _run_hooks(node, gradients)
            if targets is not None:
                for index, each in gradients.items():
                    if (node, index) in targets:
                        found[node, index] = each
            elif node.keepers:
                for index, keeper in node.keepers.items():
                    if index in gradients and (owner := keeper()) is not None:
                        kept.append((owner, gradients[index]))
                afterwards += node.afterwards
            if type(node) is Leaf or (useful is not None and node not in useful):
                continue
            positions = []
            for position, parent in enumerate(node.parents):
                if parent is not None and (takes_all or is_wanted(parent)):
                    positions.append(position)
            if wanted := tuple(positions):
                pulled = node.pull(gradients, wanted)
                if is_checked:
                    nan_check.check_gradients(node, pulled)
                for position, gradient in zip(wanted, pulled):
                    if gradient is not None:
                        send(node.parents[position], gradient)  # type: ignore[arg-type]
            if not retain_graph:
                node.release()
        # Only now, so that an error on the way leaves every `.grad` as it was.
        for owner, gradient in kept:
            _accumulate(owner, gradient)
        for hook in afterwards:
            hook()
    finally:
        state.grad_enabled = was_enabled
    if targets is None and since < 0:
        state.tape.recording.backward_ended = True
    return found


def fill_gradients(seeds: Sequence[tuple[Edge, Tensor]], retain_graph: bool) -> None:
    """What `backward()` does."""
    if not surroundings:
        backpropagate(seeds, retain_graph)
        return
    with contextlib.ExitStack() as stack:
        for surround in surroundings.copy():
            stack.enter_context(surround())
        backpropagate(seeds, retain_graph)
