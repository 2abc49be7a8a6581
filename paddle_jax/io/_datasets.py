"""Datasets, and ways to split and join them."""

import bisect
import itertools
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from .._core import random
from .._core.tensor import Tensor

Sample = TypeVar("Sample")


def expect(holds: bool, message: str) -> None:
    """Paddle reports most bad arguments of this package as AssertionError."""
    if not holds:
        raise AssertionError(message)


def seeded_permutation(count: int, generator: random.Generator | None = None) -> list[int]:
    """A shuffle that follows `paddle.seed`, or `generator`, rather than NumPy's seed."""
    return np.random.default_rng((generator or random.default_generator)._next_key()).permutation(count).tolist()


class Dataset(Generic[Sample]):
    """Samples by index. A subclass defines `__getitem__` and `__len__`.

    A sample is an array, a tensor or a number, or a tuple or dict of them. `DataLoader` stacks each field.

    Example:
        >>> class Squares(paddle.io.Dataset):
        ...     def __len__(self):
        ...         return 3
        ...     def __getitem__(self, index):
        ...         return index**2
        >>> [batch.tolist() for batch in paddle.io.DataLoader(Squares(), batch_size=3)]
        [[0, 1, 4]]
    """

    def __init__(self) -> None:
        pass

    def __getitem__(self, idx: int) -> Sample:
        raise NotImplementedError(f"{type(self).__name__} must define __getitem__")

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define __len__")


class NoLength(RuntimeError, ValueError, TypeError):
    """Paddle raises RuntimeError for a dataset and ValueError for a loader; `list()` needs a TypeError."""


class IterableDataset(Dataset[Sample]):
    """A stream of samples. Every worker iterates its own copy; `get_worker_info` lets them share the work."""

    def __iter__(self) -> Iterator[Sample]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")

    def __getitem__(self, idx: int) -> Sample:
        raise RuntimeError(f"{type(self).__name__} is an IterableDataset, which cannot be indexed")

    def __len__(self) -> int:
        raise NoLength(f"{type(self).__name__} is an IterableDataset, which has no length")


class TensorDataset(Dataset):
    """Sample `i` is the tuple of each tensor's row `i`."""

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        lengths = [each.shape[0] for each in tensors]
        expect(len(set(lengths)) <= 1, f"TensorDataset: tensors must be equally long, got {lengths}")
        self.tensors = tensors

    def __getitem__(self, index: int) -> tuple[Tensor, ...]:
        return tuple(each[index] for each in self.tensors)

    def __len__(self) -> int:
        return self.tensors[0].shape[0]


def _members(owner: str, datasets: Iterable[Any], iterable: bool) -> list[Any]:
    members = list(datasets)
    expect(bool(members), f"{owner}: datasets must not be empty")
    expect(
        all(isinstance(each, IterableDataset) == iterable for each in members),
        f"{owner}: {'all' if iterable else 'none'} of datasets must be an IterableDataset",
    )
    return members


class ComposeDataset(Dataset):
    """Equally long datasets side by side: a sample holds the fields of them all."""

    def __init__(self, datasets: Iterable[Dataset]) -> None:
        self.datasets = _members("ComposeDataset", datasets, iterable=False)
        expect(len(set(map(len, self.datasets))) == 1, "ComposeDataset: datasets must be equally long")

    def __getitem__(self, idx: int) -> tuple[Any, ...]:
        samples = (dataset[idx] for dataset in self.datasets)
        return tuple(field for each in samples for field in (each if isinstance(each, list | tuple) else [each]))

    def __len__(self) -> int:
        return len(self.datasets[0])


class ChainDataset(IterableDataset):
    """Streams, one after another."""

    def __init__(self, datasets: Iterable[IterableDataset]) -> None:
        self.datasets = _members("ChainDataset", datasets, iterable=True)

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self.datasets)


class ConcatDataset(Dataset):
    """Indexed datasets, one after another."""

    def __init__(self, datasets: Iterable[Dataset]) -> None:
        self.datasets = _members("ConcatDataset", datasets, iterable=False)
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[Dataset]) -> list[int]:
        return list(itertools.accumulate(map(len, sequence)))

    def __getitem__(self, idx: int) -> Any:
        if idx < -len(self):
            raise ValueError(f"ConcatDataset: index {idx} is out of range for {len(self)} samples")
        idx = idx + len(self) if idx < 0 else idx
        which = bisect.bisect_right(self.cumulative_sizes, idx)
        return self.datasets[which][idx - self.cumulative_sizes[which - 1] if which else idx]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class Subset(Dataset):
    """The samples of `dataset` at `indices`."""

    def __init__(self, dataset: Dataset, indices: Sequence[int]) -> None:
        self.dataset, self.indices = dataset, indices

    def __getitem__(self, idx: int) -> Any:
        return self.dataset[self.indices[idx]]

    def __len__(self) -> int:
        return len(self.indices)


def random_split(dataset: Dataset, lengths: Sequence[Any], generator: Any = None) -> list[Subset]:
    """Disjoint random subsets. `lengths` are counts, or fractions that add up to 1."""
    total = len(dataset)
    if math.isclose(sum(lengths), 1):
        if not all(0 <= each <= 1 for each in lengths):
            raise ValueError(f"random_split: fractions in lengths must lie in [0, 1], got {lengths}")
        counts = [math.floor(total * each) for each in lengths]
        for spare in range(total - sum(counts)):
            counts[spare % len(counts)] += 1
        if 0 in counts:
            warnings.warn(f"random_split: lengths {lengths} leave a subset empty", stacklevel=2)
        lengths = counts
    if sum(lengths) != total or min(lengths, default=0) < 0:
        raise ValueError(f"random_split: lengths {lengths} must add up to the {total} samples of the dataset")
    order = seeded_permutation(total, generator)
    return [Subset(dataset, order[end - n : end]) for n, end in zip(lengths, itertools.accumulate(lengths))]
