"""What lies behind a tensor in Paddle: its kind and layout, and files mapped into memory."""

import enum
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import kept_gradient, storage_of, view_of
from .._core.dispatch.convert import to_value
from .._core.dispatch.registry import add_method, method
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor, wrap

__all__ = ["MmapStorage", "pstring", "raw"]


class VarType(enum.Enum):
    """What `Tensor.type` reports, and the two of Paddle's dtypes that hold no numbers."""

    UNDEFINED = 0
    DENSE_TENSOR = 7
    PSTRING = 14


pstring, raw = VarType.PSTRING, VarType.UNDEFINED


@method
def set_tensor(self: Tensor, tensor: Tensor) -> None:
    """Share the memory of `tensor`."""
    self.get_tensor()._share_data_with(tensor)


@method
def reconstruct_from_(self: Tensor, other: Tensor) -> None:
    """Become another handle on `other`: its memory, history and gradient."""
    self._storage, self._view, self._grad = storage_of(other), view_of(other), kept_gradient(other)
    self._take_history(other)


@method
def get_device(self: Tensor) -> int:
    """The number of the GPU that holds it, or -1."""
    return self.place.get_device_id() if self.place.is_gpu_place() else -1


def _only_for(name: str, kind: str) -> None:
    def refuse(self: Tensor, *args: Any) -> Any:
        raise NotImplementedError(f"Tensor.{name} is for {kind}, which paddle_jax does not have.")

    refuse.__name__ = name
    method(refuse)


for _name in ("get_map_tensor", "set_string_list", "set_vocab"):
    _only_for(_name, "tensors of strings")
_only_for("rows", "the type SelectedRows (a sparse gradient reads as a dense Tensor)")
add_method("get_selected_rows", lambda self: None)
add_method("is_selected_rows", lambda self: False)
add_method("layout", "NCHW")
add_method("type", VarType.DENSE_TENSOR)
add_method("block", None)


class MmapStorage:
    """The first `nbytes` of a file, from which tensors are read without loading the rest."""

    def __init__(self, filename: str, nbytes: int) -> None:
        self._bytes = np.memmap(filename, np.uint8, "r", shape=(nbytes,))

    def get_slice(self, dtype: DTypeLike = "uint8", start: int = 0, stop: int = -1, step: int = 1) -> Tensor:
        """A copy of these elements, counted in `dtype`. A `stop` of -1 means all that are left."""
        kind = dtypes.as_numpy(dtype)
        whole = self._bytes[: len(self._bytes) - len(self._bytes) % kind.itemsize].view(kind)
        return wrap(to_value(whole[start : None if stop == -1 else stop : step], kind))
