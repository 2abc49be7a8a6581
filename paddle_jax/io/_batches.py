"""From samples to a batch of tensors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np

from .. import ops
from .._core import dtypes
from .._core.access import array_of, value_of
from .._core.dispatch import borrowing
from .._core.dispatch.convert import as_tensor, from_host
from .._core.tensor import Tensor, wrap
from ._datasets import TensorDataset
from ._samplers import batched


def _stacked(arrays: Sequence[np.ndarray]) -> np.ndarray:
    try:
        return np.stack(arrays)
    except ValueError:
        shapes = " and ".join(str(list(each)) for each in [*dict.fromkeys(map(np.shape, arrays))][:2])
    raise ValueError(
        f"The samples of a batch must have one shape, got {shapes}; resize them, or pad them in a collate_fn."
    )


def default_collate_fn(batch: Sequence[Any]) -> Any:
    """Stack samples field by field, through dicts and sequences. Strings stay in lists."""
    first = batch[0]
    if isinstance(first, np.ndarray):
        return _stacked(batch)
    if isinstance(first, Tensor):
        if any(isinstance(each, Tensor) and not each.stop_gradient for each in batch):
            return ops.stack(batch)
        return from_host(_stacked([array_of(as_tensor(each)) for each in batch]))
    if isinstance(first, Number | np.bool_):
        return np.array(batch)
    if isinstance(first, str | bytes):
        return batch
    if isinstance(first, Mapping):
        return {key: default_collate_fn([each[key] for each in batch]) for key in first}
    if isinstance(first, Sequence):
        if any(len(each) != len(first) for each in batch):
            raise RuntimeError("The samples of a batch must have equally many fields; pad them in a collate_fn.")
        return [default_collate_fn(field) for field in zip(*batch)]
    raise TypeError(
        f"A sample may hold tensors, arrays, numbers, strings, dicts and sequences, but not "
        f"{type(first).__name__}; convert it in the dataset or give a collate_fn."
    )


def default_convert_fn(batch: Any) -> Any:
    """What stands in for collation when `batch_size` is None: sequences become lists and mappings dicts."""
    return mapped_leaves(batch, lambda leaf: leaf)


def mapped_leaves(nested: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(nested, Mapping):
        return {key: mapped_leaves(each, convert) for key, each in nested.items()}
    if isinstance(nested, Sequence) and not isinstance(nested, str | bytes):
        return [mapped_leaves(each, convert) for each in nested]
    return convert(nested)


def as_tensors(batch: Any, owned: bool) -> Any:
    """The batch with its numeric arrays as tensors. They are copied unless `owned`: held by nobody else."""

    def convert(leaf: Any) -> Any:
        if isinstance(leaf, Tensor):
            return wrap(value_of(leaf))
        if not isinstance(leaf, np.ndarray) or leaf.dtype.kind in "OSU":
            return leaf
        usable = owned and leaf.dtype in dtypes.PUBLIC and leaf.dtype != dtypes.UINT16
        return from_host(leaf) if usable else as_tensor(leaf)

    return mapped_leaves(batch, convert)


def _rows_of(tensor: Tensor, rows: np.ndarray) -> Tensor:
    memory = borrowing.memory_of(tensor)
    return from_host((array_of(tensor) if memory is None else memory)[rows])


@dataclass
class Fetcher:
    """Reads and collates batches, in whichever process it finds itself."""

    dataset: Any
    collate: Callable[[Any], Any]
    # Whether `collate` gets lists of samples; a stream is cut into those by the next two fields.
    batches: bool
    batch_size: int | None
    drop_last: bool

    def at(self, indices: Any) -> Any:
        if not self.batches:
            return self.collate(self.dataset[indices])
        if type(self.dataset) is TensorDataset and self.collate is default_collate_fn:
            rows = np.asarray(indices)
            if rows.dtype.kind == "i" and all(isinstance(each, Tensor) for each in self.dataset.tensors):
                return [_rows_of(each, rows) for each in self.dataset.tensors]
        return self.collate([self.dataset[index] for index in indices])

    def stream(self) -> Iterator[Any]:
        size = self.batch_size
        for each in self.dataset if size is None else batched(self.dataset, size, self.drop_last):
            yield self.collate(each)
