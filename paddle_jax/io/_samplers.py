"""The order in which samples are read. Shuffles draw from `np.random` exactly as Paddle's do."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, Generic, TypeVar

import numpy as np

from .. import distributed
from .._core.tensor import Tensor
from ._datasets import IterableDataset, expect, seeded_permutation

Index = TypeVar("Index")


def batched(items: Iterable[Any], size: int, drop_last: bool) -> Iterator[list[Any]]:
    stream = iter(items)
    while len(batch := list(itertools.islice(stream, size))) == size:
        yield batch
    if batch and not drop_last:
        yield batch


def _batch_count(samples: int, size: int, drop_last: bool) -> int:
    return samples // size if drop_last else -(-samples // size)


def _check_batching(batch_size: Any, shuffle: Any, drop_last: Any) -> None:
    expect(
        isinstance(batch_size, Integral) and int(batch_size) > 0,
        f"batch_size must be a positive integer, got {batch_size!r}",
    )
    expect(isinstance(shuffle, bool), f"shuffle must be a bool, got {shuffle!r}")
    expect(isinstance(drop_last, bool), f"drop_last must be a bool, got {drop_last!r}")


class Sampler(Generic[Index]):
    """Yields indices. A subclass defines `__iter__`, and `__len__` if the loader is to have a length.

    Args:
        data_source: Kept as an attribute for the subclass.

    Example:
        >>> class Backwards(paddle.io.Sampler):
        ...     def __iter__(self):
        ...         return reversed(range(len(self.data_source)))
        >>> list(paddle.io.BatchSampler(sampler=Backwards("abc"), batch_size=2))
        [[2, 1], [0]]
    """

    def __init__(self, data_source: Any = None) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[Index]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")


class SequenceSampler(Sampler[int]):
    """Every index, in order."""

    def __init__(self, data_source: Any) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler[int]):
    """`num_samples` random indices. A `generator` is an iterator that supplies them instead."""

    def __init__(
        self, data_source: Any, replacement: bool = False, num_samples: int | None = None, generator: Any = None
    ) -> None:
        self.data_source, self.replacement = data_source, replacement
        self._num_samples, self.generator = num_samples, generator
        if not isinstance(replacement, bool):
            raise TypeError(f"RandomSampler: replacement must be a bool, got {replacement!r}")
        if not isinstance(self.num_samples, int) or self.num_samples <= 0:
            raise ValueError(f"RandomSampler: num_samples must be a positive integer, got {self.num_samples!r}")
        if not replacement and self.num_samples > len(data_source):
            raise ValueError(f"RandomSampler: num_samples={num_samples} exceeds the data; it needs replacement")

    @property
    def num_samples(self) -> int:
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        if self.generator:
            yield from itertools.islice(self.generator, self.num_samples)
        else:
            yield from np.random.choice(len(self.data_source), self.num_samples, self.replacement).tolist()

    def __len__(self) -> int:
        return self.num_samples


class WeightedRandomSampler(Sampler[int]):
    """`num_samples` indices drawn in proportion to `weights`, or to each row of them in turn."""

    def __init__(self, weights: Any, num_samples: int, replacement: bool = True) -> None:
        if not isinstance(num_samples, int) or num_samples <= 0:
            raise ValueError(f"WeightedRandomSampler: num_samples must be a positive integer, got {num_samples!r}")
        if not isinstance(replacement, bool):
            raise ValueError(f"WeightedRandomSampler: replacement must be a bool, got {replacement!r}")
        self.weights, self.num_samples, self.replacement = weights, num_samples, replacement

    def _rows(self) -> np.ndarray:
        return np.atleast_2d(self.weights.numpy() if isinstance(self.weights, Tensor) else self.weights)

    def __iter__(self) -> Iterator[int]:
        rows, needed = self._rows(), 1 if self.replacement else self.num_samples
        expect(rows.ndim == 2, f"weights must be 1-D or 2-D, got shape {list(rows.shape)}")
        expect(bool(np.all(np.isfinite(rows) & (rows >= 0))), "weights must be finite and not negative")
        expect(bool(np.all((rows > 0).sum(1) >= needed)), f"at least {needed} of weights must be positive")
        draws = [np.random.choice(len(row), self.num_samples, self.replacement, row / row.sum()) for row in rows]
        return iter(np.concatenate(draws).tolist())

    def __len__(self) -> int:
        return self.num_samples * len(self._rows())


class SubsetRandomSampler(Sampler[int]):
    """`indices` in a random order, which follows `paddle.seed`."""

    def __init__(self, indices: Sequence[int]) -> None:
        if len(indices) == 0:
            raise ValueError("SubsetRandomSampler: indices must not be empty")
        self.indices = indices

    def __iter__(self) -> Iterator[int]:
        return (self.indices[each] for each in seeded_permutation(len(self)))

    def __len__(self) -> int:
        return len(self.indices)


class BatchSampler(Sampler[list[int]]):
    """Lists of `batch_size` indices, from a `dataset` or from a `sampler`.

    Args:
        dataset, sampler: Give one: anything with a length, or an iterable of indices.
        shuffle: A new random order for each pass; not with a `sampler`.
        drop_last: Leave out a last batch that is short.

    Example:
        >>> list(paddle.io.BatchSampler(range(5), batch_size=2))
        [[0, 1], [2, 3], [4]]
    """

    # Subclasses in libraries multiply their batch size by this.
    _acc_steps = 1

    def __init__(
        self,
        dataset: Any = None,
        sampler: Any = None,
        shuffle: bool = False,
        batch_size: int = 1,
        drop_last: bool = False,
    ) -> None:
        expect((dataset is None) != (sampler is None), "BatchSampler: give either dataset or sampler")
        _check_batching(batch_size, shuffle if sampler is None else False, drop_last)
        if sampler is None:
            expect(not isinstance(dataset, IterableDataset), "BatchSampler: dataset cannot be an IterableDataset")
            sampler = RandomSampler(dataset) if shuffle else SequenceSampler(dataset)
        else:
            expect(isinstance(sampler, Iterable), f"BatchSampler: sampler must be iterable, got {sampler!r}")
            expect(not shuffle, "BatchSampler: shuffle must be False when a sampler is given")
        self.sampler, self.batch_size, self.shuffle, self.drop_last = sampler, batch_size, shuffle, drop_last

    def __iter__(self) -> Iterator[list[int]]:
        return batched(self.sampler, self.batch_size, self.drop_last)

    def __len__(self) -> int:
        return _batch_count(len(self.sampler), self.batch_size, self.drop_last)


class DistributedBatchSampler(BatchSampler):
    """One rank's share of the batches. Samples are repeated so that every rank gets as many.

    The shuffle is seeded with `epoch`, which goes up by one with each pass unless `set_epoch` resets it.

    Args:
        dataset: Only its length is used.
        batch_size: For each rank, not in all.
        num_replicas, rank: By default the job's size and this process's rank.
        shuffle: Take the samples in a random order.
        drop_last: Leave out a last batch that is short.

    Example:
        >>> list(paddle.io.DistributedBatchSampler(range(8), 2, num_replicas=2, rank=1))
        [[2, 3], [6, 7]]
    """

    def __init__(
        self,
        dataset: Any,
        batch_size: int,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = False,
        drop_last: bool = False,
    ) -> None:
        _check_batching(batch_size, shuffle, drop_last)
        self.nranks = distributed.get_world_size() if num_replicas is None else num_replicas
        self.local_rank = distributed.get_rank() if rank is None else rank
        expect(
            isinstance(self.nranks, int) and self.nranks > 0, f"num_replicas must be positive, got {self.nranks}"
        )
        expect(
            isinstance(self.local_rank, int)
            and self.local_rank >= 0
            and (self.nranks == 1 or self.local_rank < self.nranks),
            f"rank must be in [0, {self.nranks}), got {self.local_rank}",
        )
        self.dataset, self.batch_size, self.shuffle, self.drop_last = dataset, batch_size, shuffle, drop_last
        self.epoch = 0
        self.num_samples = -(-len(dataset) // self.nranks)
        self.total_size = self.num_samples * self.nranks

    def __iter__(self) -> Iterator[list[int]]:
        order = np.resize(np.arange(len(self.dataset)), self.total_size)
        if self.shuffle:
            np.random.RandomState(self.epoch).shuffle(order)
            self.epoch += 1
        for start in range(0, self.total_size, self.batch_size * self.nranks):
            shares = order[start : start + self.batch_size * self.nranks].reshape(self.nranks, -1)
            if shares.shape[1] == self.batch_size or not self.drop_last:
                yield shares[self.local_rank % self.nranks].tolist()

    def __len__(self) -> int:
        return _batch_count(self.num_samples, self.batch_size, self.drop_last)

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch
