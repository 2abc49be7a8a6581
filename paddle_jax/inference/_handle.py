"""The handle on one input or output of a predictor."""

from __future__ import annotations

import operator
from collections.abc import Sequence

import numpy as np

from .._core import dtypes
from .._core.access import value_of
from .._core.dispatch.convert import to_value
from .._core.ir.value import Value
from .._core.tensor import Tensor as EagerTensor
from ._enums import DataType


class Tensor:
    """An input to fill before `Predictor.run()`, or an output to read after it."""

    def __init__(self, name: str, dtype: np.dtype) -> None:
        self._name, self._dtype = name, dtype
        self._value: Value | None = None
        self._shared: EagerTensor | None = None
        self._shape: list[int] = []
        self._lod: list[list[int]] = []

    def _hold(self, value: Value) -> None:
        self._value, self._shared, self._shape, self._dtype = value, None, list(value.shape), value.dtype

    def _current(self) -> Value | None:
        return self._value if self._shared is None else value_of(self._shared)

    def copy_from_cpu(self, data: np.ndarray) -> None:
        """Take a copy of `data`, and its shape. uint16 stands for bfloat16."""
        if not isinstance(data, np.ndarray):
            raise TypeError(f"The input `{self._name}` takes a NumPy array, got {type(data).__name__}.")
        try:
            self._hold(to_value(data))
        except ValueError:
            raise ValueError(f"(InvalidArgument) The input `{self._name}` cannot hold {data.dtype}.") from None

    def share_external_data(self, data: EagerTensor) -> None:
        """Read `data` at each run, without a copy."""
        if not isinstance(data, EagerTensor):
            raise TypeError(f"The input `{self._name}` shares a paddle.Tensor, got {type(data).__name__}.")
        self._hold(value_of(data))
        self._shared = data

    def share_external_data_by_ptr_name(self, *args: object, **kwargs: object) -> None:
        raise NotImplementedError("Sharing device memory by name is not supported; use share_external_data.")

    def copy_to_cpu(self) -> np.ndarray:
        """A copy of the value. bfloat16 comes as its uint16 bits, as from `paddle.Tensor.numpy`."""
        value = self._current()
        if value is None:
            raise RuntimeError(
                f"(PreconditionNotMet) `{self._name}` has no value yet. Set the inputs and call run()."
            )
        array = np.array(value.numpy(), order="C")
        return array.view(np.uint16) if array.dtype == dtypes.BFLOAT16 else array

    def reshape(self, shape: Sequence[int]) -> None:
        """Set the shape. `copy_from_cpu` does so too, which makes this optional."""
        sizes, value = list(map(operator.index, shape)), self._current()
        if min(sizes, default=0) < 0:
            raise ValueError(f"(InvalidArgument) The sizes of `{self._name}` cannot be negative, got {sizes}.")
        if value is not None and sizes != list(value.shape):
            array, self._value, self._shared = value.numpy(), None, None
            if array.size == np.prod(sizes):
                self._value = Value(array.reshape(sizes))
        self._shape = sizes

    def shape(self) -> list[int]:
        return list(self._shape)

    def type(self) -> DataType:
        if self._dtype.name.upper() not in DataType.__members__:
            raise NotImplementedError(f"DataType has no member for `{self._name}`, which is {self._dtype.name}.")
        return DataType[self._dtype.name.upper()]

    def set_lod(self, lod: Sequence[Sequence[int]]) -> None:
        """Keep sequence offsets. No supported op reads them."""
        self._lod = [list(level) for level in lod]

    def lod(self) -> list[list[int]]:
        return [list(level) for level in self._lod]
