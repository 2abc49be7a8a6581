"""A loss that is read before `backward()`.

The read would split the step in two, keep every activation, and repeat part of the forward pass. So where a
backward followed such a read the last time, its gradients are computed along with the loss, and wait for it.
"""

from __future__ import annotations

import math
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import place
from ..base import interrupts
from ..base.cache import Cache
from ..base.recorder import current
from ..dispatch.apply import KernelNode, writes
from ..ir.plan import Graph
from ..ir.value import Value
from ..runtime import scheduler, together
from ..runtime.recording import Recording
from ..runtime.tape import state
from ..tensor import Edge, GradNode, Leaf, Tensor
from .backward import backpropagate, seeds

# By the hash of a forward pass: whether backward came after its loss was last read.
_followed: Cache[int, bool] = Cache(256)


class _Early(NamedTuple):
    key: int
    output: int
    gradients: dict[Edge, Tensor] | None = None
    nodes: Sequence[KernelNode] = ()
    written_at: int = 0


class _Replay:
    """Computes the saved activations after all, for a backward pass that was not foreseen."""

    def __init__(self, recording: Recording) -> None:
        self._nodes, self._leaves = tuple(recording.nodes), recording.leaves.copy()
        self._subnormals, self._place = recording.subnormals, recording.place or place.first_place()
        self._twins: weakref.WeakValueDictionary[int, Value] = weakref.WeakValueDictionary()

    def twin(self, value: Value) -> Value:
        if value.data is not None or value.producer is not state.tape:
            return value
        found = self._twins.get(value.slot)
        if found is None:
            found = self._twins[value.slot] = object.__new__(Value)
            found.data, found.shape, found.dtype, found.producer = None, value.shape, value.dtype, self
            found.home = value.place
        return found

    def flush(self) -> None:
        twins = dict(self._twins)
        graph = Graph(self._nodes, tuple(twins), (), None, self._subnormals)
        with place.visiting(self._place):
            results = scheduler.job_for(graph).run(self._leaves)
        for twin, data in zip(twins.values(), results):
            twin.data = data
        self._leaves = []


def _plain_nodes(root: GradNode) -> list[KernelNode] | None:
    """The nodes behind `root`, unless one of them would run Python, as a leaf's sink does."""
    nodes, seen = [root], {root}
    for node in nodes:
        if not isinstance(node, KernelNode) or not node.is_plain or node.hooks or node.keepers or not node.values:
            return None
        for edge in node.parents:
            if edge is not None and edge[0] not in seen and (type(edge[0]) is not Leaf or edge[0].sink):
                seen.add(edge[0])
                nodes.append(edge[0])
    return nodes  # type: ignore[return-value]


def before_read(tensor: Tensor) -> None:
    """Called when Python is about to read a tensor that has a history."""
    value, tape = tensor._unwatched_value(), state.tape
    root: Any = tensor._edge and tensor._edge[0]
    if value.data is not None or value.producer is not tape or math.prod(value.shape) != 1 or tensor._stop:
        return
    recording = tape.recording
    if current.top.capture or recording.spread or recording.guards or not getattr(root, "values", None):
        return
    if together.is_needed(recording):  # a replay would communicate again
        return
    early = _Early(hash(tuple(recording.nodes)), tensor._edge[1])  # type: ignore[index]
    if _followed.pop(early.key) and (nodes := _plain_nodes(root)):
        with interrupts.tolerating(RuntimeError):  # an in-place write: backward will say so, if it comes
            gradients = backpropagate(seeds([tensor], [None]), retain_graph=True, since=0)
            early = early._replace(gradients=gradients, nodes=nodes, written_at=writes.latest)
    if early.gradients is not None and tape.recording is recording:
        replay = _Replay(recording)
        for node in early.nodes:
            node.values, node.storages = list(map(replay.twin, node.values or ())), ()
        early = early._replace(nodes=early.nodes[1:])  # or the root would hold itself
    root.early = early


def foreseen(tensor: Tensor, retain_graph: bool) -> list[tuple[Edge, Tensor]] | None:
    """The leaves' gradients for `tensor.backward()`, if they were computed when it was read."""
    root: Any = tensor._edge and tensor._edge[0]
    early = getattr(root, "early", None)
    if early is None or tensor._stop or early.output != tensor._edge[1]:  # type: ignore[index]
        return None
    root.early = None
    _followed[early.key] = not retain_graph
    nodes = [root, *early.nodes]
    is_stale = early.written_at != writes.latest or any(
        each.hooks or each.keepers or not each.values for each in nodes
    )
    if early.gradients is None or is_stale or retain_graph or current.top.capture is not None:
        return None
    for node in nodes:
        node.release()
    return list(early.gradients.items())
