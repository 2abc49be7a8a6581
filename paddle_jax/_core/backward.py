"""The backward pass: walks the autograd graph from late to early, recording each pullback as an op."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Sequence

import numpy as np

from .apply import edge_of
from .convert import from_host
from .grad_mode import grad_mode
from .op import Array, convert_dtype, op
from .tape import state
from .tensor import Edge, GradNode, Leaf, Tensor, captures, wrap
from .value import Zeros


@op(host=True, saves="nothing")
def _add_gradients(x: Array, y: Array) -> Array:
    return x + y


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
    if captures and (capture := state.tape.capture) is not None:
        capture.note_gradient(tensor, to_replace)
    if tensor._grad is not None and tensor._grad._value.failed:
        tensor._grad = None
    return tensor._grad


def _accumulate(tensor: Tensor, gradient: Tensor) -> None:
    kept = gradient_of(tensor)
    if captures and (capture := state.tape.capture) is not None:
        capture.note_accumulation(tensor)
    if kept is None or kept._view is not None:
        tensor._grad = wrap((gradient if kept is None else _add_gradients(kept, gradient))._value)
        tensor._grad._is_gradient = True
    elif type(kept._value) is Zeros:
        kept._storage.replace(gradient._value)
    else:
        kept._storage.replace(_add_gradients(kept, gradient)._value)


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
            before = gradients[index]._value
            replaced = hook(gradients[index])
            if replaced is None:
                continue
            if not isinstance(replaced, Tensor):
                raise TypeError(f"A gradient hook must return a Tensor or None, got {type(replaced).__name__}.")
            if (replaced._value.shape, replaced._value.dtype) != (before.shape, before.dtype):
                raise ValueError(
                    f"A gradient hook must keep the gradient's type, {before.dtype}{list(before.shape)}; "
                    f"got {replaced._value.dtype}{list(replaced.shape)}."
                )
            gradients[index] = replaced


def backpropagate(
    seeds: Sequence[tuple[Edge, Tensor]],
    retain_graph: bool = False,
    create_graph: bool = False,
    targets: Collection[Edge] | None = None,
    blocked: Collection[Edge] = (),
) -> dict[Edge, Tensor]:
    """Send each seed back from its edge. Returns the gradients at `targets`; without any, fills `.grad`."""
    useful = None if targets is None else _leading_to([edge for edge, _ in seeds], targets)
    arrived: dict[GradNode, dict[int, Tensor]] = {}
    # Leaves come last; the count keeps them in a repeatable order, on which the graph's cache key depends.
    queue: list[tuple[int, int, GradNode]] = []
    found: dict[Edge, Tensor] = {}
    kept: list[tuple[Tensor, Tensor]] = []

    def send(edge: Edge, gradient: Tensor) -> None:
        node, index = edge
        gradients = arrived.get(node)
        if gradients is None:
            arrived[node] = {index: gradient}
            heapq.heappush(queue, (-node.time, len(arrived), node))
        else:
            gradients[index] = _add_gradients(gradients[index], gradient) if index in gradients else gradient

    def is_wanted(edge: Edge | None) -> bool:
        if edge is None or edge in blocked:
            return False
        return useful is None or edge[0] in useful or edge in (targets or ())

    with grad_mode(create_graph):
        for edge, seed in seeds:
            send(edge, seed)
        while queue:
            node = heapq.heappop(queue)[2]
            gradients, arrived[node] = arrived[node], {}
            if captures and (capture := state.tape.capture) is not None:
                capture.note_backward(
                    node, ends_here=type(node) is Leaf or (useful is not None and node not in useful)
                )
            if node.hooks:
                _run_hooks(node, gradients)
            if targets is not None:
                found.update({(node, i): each for i, each in gradients.items() if (node, i) in targets})
            elif node.keepers:
                owners = [(keeper(), gradients[i]) for i, keeper in node.keepers.items() if i in gradients]
                kept += [(owner, gradient) for owner, gradient in owners if owner is not None]
            if type(node) is Leaf or (useful is not None and node not in useful):
                continue
            wanted = tuple([i for i, edge in enumerate(node.parents) if is_wanted(edge)])
            if wanted:
                for position, gradient in zip(wanted, node.pull(gradients, wanted)):
                    if gradient is not None:
                        send(node.parents[position], gradient)  # type: ignore[arg-type]
            if not retain_graph:
                node.release()
        # Only now, so that an error on the way leaves every `.grad` as it was.
        for owner, gradient in kept:
            _accumulate(owner, gradient)
    if targets is None:
        state.tape.recording.backward_ended = True
    return found
