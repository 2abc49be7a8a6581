"""Hooks that decide how what backward needs is kept until then."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from .._core.access import is_stopped, value_of
from .._core.dispatch.apply import KernelNode, packers, track
from .._core.ir.kernel import Kernel
from .._core.ir.value import Value
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Edge, Tensor, snapshot


@dataclasses.dataclass
class _Packed:
    content: Any


class _PackedNode(KernelNode):
    """Its `values` hold what the pack hook returned, except while it is pulled."""

    is_plain = False

    packer: saved_tensors_hooks

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        kept = self.values
        if kept is not None:
            self.values = [self._value(each, position) for position, each in enumerate(self.packer.unpack(kept))]
        try:
            return super().pull(gradients, wanted)
        finally:
            self.values = kept

    def _value(self, unpacked: Tensor | Value, position: int) -> Value:
        value = value_of(unpacked) if isinstance(unpacked, Tensor) else unpacked
        shape, dtype, _ = self.kernel.inputs[position]
        if (value.shape, value.dtype) != (shape, dtype):
            raise ValueError(
                f"unpack_hook must give back the type that was packed, {dtype}{list(shape)}; "
                f"got {value.dtype}{list(value.shape)}."
            )
        return value


class saved_tensors_hooks:
    """Inside a `with` block, ops keep `pack_hook(tensor)` for backward, which calls `unpack_hook` on that.

    What is packed is an op's inputs, also where Paddle would pack its output.
    """

    def __init__(self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook

    def __enter__(self) -> None:
        packers.append(self)

    def __exit__(self, *args: object) -> None:
        packers.remove(self)

    def pack(self, tensor: Tensor) -> _Packed:
        with grad_mode(False):
            return _Packed(self.pack_hook(tensor))

    def unpack(self, nested: Any) -> Any:
        if type(nested) in (list, tuple):
            return type(nested)(map(self.unpack, nested))
        if not isinstance(nested, _Packed):
            return nested
        with grad_mode(False):
            tensor = self.unpack_hook(nested.content)
        if not isinstance(tensor, Tensor):
            raise ValueError(f"(InvalidArgument) unpack_hook must return a Tensor, got {type(tensor).__name__}.")
        return tensor

    def track(
        self, kernel: Kernel, values: list[Value], parents: list[Edge | None], sources: Sequence[Tensor | None]
    ) -> list[Tensor]:
        results, node = track(kernel, values, parents, _PackedNode)
        wanted = tuple(position for position, edge in enumerate(parents) if edge)
        given = tuple(position for position, each in enumerate(results) if not is_stopped(each))
        if given:
            halves = kernel.pullback(wanted, given).host_halves
            read = range(len(values)) if halves.reads_outputs else halves.reads_inputs
            kept = [
                self.pack(snapshot(source)) if position in read and source is not None else value
                for position, (value, source) in enumerate(zip(values, sources))
            ]
            vars(node).update(packer=self, values=kept)
        return results
