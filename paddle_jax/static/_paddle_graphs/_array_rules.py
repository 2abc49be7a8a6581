"""Rules for tensor arrays, which is what lists in exported loops become, and for the helpers of control flow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ... import ops
from ..._core.dispatch.convert import int_tuple
from ..._core.tensor import Tensor
from .. import _catalog
from ._rules import Call, call, composite, rewrite


@dataclass(frozen=True)
class TensorArray:
    """Not a list, which a replay would take for several results."""

    items: tuple[Any, ...] = ()


@composite("create_array /", "; -dtype")
def empty_array() -> TensorArray:
    return TensorArray()


@composite("array_write / write_to_array", "Out X (I)")
def _array_write(array: TensorArray, x: Tensor, index: Any) -> TensorArray:
    position = int(index)
    if position < 0:
        raise IndexError(f"A tensor array cannot be written at {position}.")
    before = array.items[:position] + (None,) * (position - len(array.items))
    return TensorArray((*before, x, *array.items[position + 1 :]))


@composite("array_read / read_from_array", "X (I)")
def _array_read(array: TensorArray, index: Any) -> Tensor:
    return array.items[int(index)]  # type: ignore[no-any-return]


@composite("slice_array_dense /", "X [starts]")
def _array_item(array: TensorArray, starts: Any) -> Tensor:
    return array.items[int_tuple(starts)[0]]  # type: ignore[no-any-return]


@composite("slice_array /", "X [starts] [ends]")
def _array_slice(array: TensorArray, starts: Any, ends: Any) -> TensorArray:
    return TensorArray(array.items[int_tuple(starts)[0] : int_tuple(ends)[0]])


@composite("array_length / lod_array_length", "X")
def _array_length(array: TensorArray) -> Tensor:
    return ops.full([1], len(array.items), "int64")


@composite("array_to_tensor / tensor_array_to_tensor", "X -> Out OutIndex")
def _array_to_tensor(array: TensorArray, *, axis: int = 0, use_stack: bool = False) -> tuple[Tensor, Tensor]:
    sizes = [1 if use_stack else each.shape[axis] for each in array.items]
    return (ops.stack if use_stack else ops.concat)(list(array.items), axis), ops.to_tensor(sizes, "int32")


@composite("assign_array /", "X")
def same(x: Any) -> Any:
    return x


@composite("/ select_input", "X* (Mask)")
def _select(options: Sequence[Any], mask: Any) -> Any:
    return options[int(mask)]


@rewrite("assign_out /", "X Out")
def _assign_out(x: Any, target: Any) -> Call:
    if target.persistable and target._sizes == x._sizes:
        return Call(ops.assign, [x, target], {}, details={"writes": [target], "grad_enabled": False})
    return call(ops.assign, x)


@rewrite("increment", "X ; value=step")
def _increment(x: Any, *, value: float = 1.0) -> Call:
    return call(ops.scale, x, 1.0, value)


@composite("assert", "Cond Data* ; -summarize ->")
def _assert(condition: Tensor, data: Sequence[Tensor] | None) -> None:
    if not condition:
        raise ValueError(f"(InvalidArgument) An assertion in the model failed: {[x.tolist() for x in data or ()]}")


_catalog.EFFECTS.add("paddle.assert")
