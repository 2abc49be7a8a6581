"""Applies a kernel to tensors: records it on the tape, and in the autograd graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from ..base.recorder import active, current
from ..dtypes import INEXACT
from ..ir.kernel import Kernel, Pullback
from ..ir.value import Value
from ..runtime.tape import state
from ..tensor import Edge, GradNode, Storage, Tensor, clock, wrap

# Which tensors must not be written in place before backward: those the derivative reads, or as Paddle has it.
Saves: TypeAlias = Literal["auto", "output", "nothing"]


class _Writes:
    latest = 0


writes = _Writes()
_new = object.__new__
# The `saved_tensors_hooks` in force, innermost last.
packers: list[Any] = []


class KernelNode(GradNode):
    """The backward step of one op. Its gradient is another kernel, so it can be differentiated again."""

    values: list[Value] | None
    # The storages of the inputs, then of the outputs, for the version check.
    storages: Sequence[Storage | None] = ()
    saves: Saves = "auto"
    # Whether `pull` only records kernels, and runs none of the user's Python.
    is_plain = True

    def __init__(self, kernel: Kernel, values: list[Value], parents: Sequence[Edge | None]) -> None:
        self.kernel, self.outputs, self.values, self.parents = kernel, kernel.outputs, values, parents
        self.time = next(clock)

    def name(self) -> str:
        return self.kernel.name

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        if self.values is None:
            raise SystemError(
                f"(Fatal) Backward has already passed through `{self.kernel.name}` and freed what it saved. "
                "Pass retain_graph=True to the first call to go through a graph twice."
            )
        given = tuple(sorted(gradients) if len(gradients) > 1 else gradients)
        pullback, values = self.kernel.pullback(wanted, given), self.values.copy()
        if writes.latest > self.time:
            self._check_versions(pullback)
        for index in given:
            values.append(gradients[index]._value)
        if state.grad_enabled:
            return track(pullback, values, [*self.parents, *[edge_of(gradients[index]) for index in given]])[0]
        pulled = []
        for value in state.tape.record(pullback, values, True):
            pulled.append(wrap(value))  # `map` would leave the interpreter's loop for each call
        return pulled

    def _check_versions(self, pullback: Pullback) -> None:
        count = len(self.kernel.inputs)
        for position, storage in enumerate(self.storages):
            if storage is None or storage.bumped_at < self.time:
                continue
            if self.saves == "output":
                needed = position >= count
            elif position < count:
                needed = position in pullback.host_halves.reads_inputs
            else:
                needed = position - count in pullback.host_halves.reads_outputs
            if needed:
                raise RuntimeError(
                    f"(PermissionDenied) An {'input' if position < count else 'output'} of `{self.kernel.name}` "
                    "that its gradient needs has been modified by an inplace operation since. Write to a "
                    "clone() of it, or use the op without the trailing underscore."
                )

    def release(self) -> None:
        self.values, self.storages = None, ()


def edge_of(tensor: Tensor | None) -> Edge | None:
    """Where an input's gradient goes, if it needs one."""
    if tensor is None or tensor._stop or tensor._storage.value.dtype not in INEXACT:
        return None
    return tensor._edge or tensor._gradient_edge()


def track(
    kernel: Kernel, values: list[Value], parents: list[Edge | None], kind: type[KernelNode] = KernelNode
) -> tuple[list[Tensor], KernelNode]:
    """Record `kernel`, giving its floating-point results a history."""
    results = list(map(wrap, state.tape.record(kernel, values, True)))
    node = kind(kernel, values, parents)
    if active:
        current.top.note_history(node)
    for index, output in enumerate(kernel.outputs):
        if output.dtype in INEXACT:
            results[index]._edge, results[index]._stop = (node, index), False
    return results, node


def apply(kernel: Kernel, values: list[Value], sources: Sequence[Tensor | None], saves: Saves) -> Any:
    """Record `kernel` on `values`, and give its results as its function nests them.

    `sources` has the tensor behind each value, or is empty if none needs a gradient.
    """
    parents: list[Edge | None] = []
    storages: list[Storage | None] = []
    is_tracked = False
    for each in sources:  # `edge_of`, without a call for each
        storages.append(None if each is None else each._storage)
        if each is None or each._stop or each._storage.value.dtype not in INEXACT:
            parents.append(None)
        else:
            parents.append(each._edge or each._gradient_edge())
            is_tracked = True
    if kernel.tree is None and not (active or packers):  # as below, in the least time
        storage, result = _new(Storage), _new(Tensor)
        (storage.value,) = state.tape.record(kernel, values, is_tracked)
        result._storage = storage
        if is_tracked and storage.value.dtype in INEXACT:
            node = _new(KernelNode)
            node.kernel, node.outputs, node.values = kernel, kernel.outputs, values
            node.parents, node.time = parents, next(clock)
            result._edge, result._stop = (node, 0), False
            if saves != "nothing":
                storages.append(storage)
                node.saves, node.storages = saves, storages
        return result
    if not is_tracked:
        results = list(map(wrap, state.tape.record(kernel, values)))
    elif packers and saves != "nothing":
        results = packers[-1].track(kernel, values, parents, sources)
    else:
        results, node = track(kernel, values, parents)
        if saves != "nothing":
            node.saves, node.storages = saves, [*storages, *(each._storage for each in results)]
    return results[0] if kernel.tree is None else kernel.tree.unflatten(results)
