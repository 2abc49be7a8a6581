"""DataLoader."""

import multiprocessing
import warnings
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from .._core import place
from .._core.base import tracebacks
from .._core.dispatch import staging
from ._batches import Fetcher, as_tensors, default_collate_fn, default_convert_fn
from ._datasets import IterableDataset, NoLength, expect
from ._pool import WorkerPool
from ._prefetch import on_device
from ._samplers import BatchSampler, RandomSampler
from ._worker import Reply


class DataLoader:
    """Batches of tensors from a dataset, in the sampler's order.

    With `num_workers`, forked processes each keep `prefetch_factor` batches ready. Tensor ops work in them, on
    NumPy. Their errors arrive with the traceback, as both SystemError and the original type, and `timeout` is
    the longest wait for one batch in seconds. `batch_size=None` yields samples as they are.

    In static mode, `return_list=False` yields feeds for `feed_list`. With `use_buffer_reader`, batches go to the
    current accelerator as they arrive, up to `reader_buffer_size` ahead, unless `places` is the CPU.

    Args:
        dataset: A `Dataset` or an `IterableDataset`.
        batch_sampler: Yields lists of indices, in place of `batch_size`, `shuffle` and `drop_last`.
        shuffle: Take the samples in a random order.
        drop_last: Leave out a last batch that is short.
        collate_fn: Makes a batch of a list of samples; by default each field is stacked.
        use_shared_memory: Whether workers hand batches over through shared memory.
        worker_init_fn: Called in each worker with its number.
        persistent_workers: Keep the workers between passes.

    Example:
        >>> data = paddle.io.TensorDataset([paddle.arange(5)])
        >>> [x.tolist() for (x,) in paddle.io.DataLoader(data, batch_size=2)]
        [[0, 1], [2, 3], [4]]
    """

    def __init__(
        self,
        dataset: Any,
        feed_list: Any = None,
        places: Any = None,
        return_list: bool = True,
        batch_sampler: Any = None,
        batch_size: int | None = 1,
        shuffle: bool = False,
        drop_last: bool = False,
        collate_fn: Callable[[Any], Any] | None = None,
        num_workers: int = 0,
        use_buffer_reader: bool = True,
        reader_buffer_size: int = 2,
        prefetch_factor: int = 2,
        use_shared_memory: bool = True,
        timeout: float = 0,
        worker_init_fn: Callable[[int], Any] | None = None,
        persistent_workers: bool = False,
    ) -> None:
        expect(num_workers >= 0, f"DataLoader: num_workers must not be negative, got {num_workers}")
        expect(prefetch_factor > 0, f"DataLoader: prefetch_factor must be positive, got {prefetch_factor}")
        expect(timeout >= 0, f"DataLoader: timeout must not be negative, got {timeout}")
        if num_workers and "fork" not in multiprocessing.get_all_start_methods():
            warnings.warn("DataLoader: this system cannot fork, so the main process will load", stacklevel=2)
            num_workers = 0
        self._is_stream = isinstance(dataset, IterableDataset)
        if self._is_stream and (shuffle or batch_sampler is not None):
            raise ValueError("DataLoader: an IterableDataset takes neither shuffle nor batch_sampler")
        if batch_sampler is not None:
            expect(
                batch_size == 1 and not shuffle and not drop_last,
                "DataLoader: with a batch_sampler, leave batch_size, shuffle and drop_last at their defaults",
            )
            batch_size = None
        elif batch_size is not None:
            expect(batch_size > 0, f"DataLoader: batch_size must be positive or None, got {batch_size}")
            if not self._is_stream:
                batch_sampler = BatchSampler(dataset, shuffle=shuffle, batch_size=batch_size, drop_last=drop_last)
        self.dataset, self.feed_list, self.places, self.return_list = dataset, feed_list, places, return_list
        self.batch_sampler, self.batch_size, self.drop_last = batch_sampler, batch_size, drop_last
        self.auto_collate_batch = batch_sampler is not None or batch_size is not None
        self.collate_fn, self.num_workers, self.worker_init_fn = collate_fn, num_workers, worker_init_fn
        self.use_buffer_reader, self.reader_buffer_size = use_buffer_reader, reader_buffer_size
        self.prefetch_factor, self.use_shared_memory, self.timeout = prefetch_factor, use_shared_memory, timeout
        self._shuffle, self._persistent_workers = shuffle, persistent_workers
        self._pool: WorkerPool | None = None
        self._latest: weakref.ref[_Pass] | None = None

    @tracebacks.hiding
    def __len__(self) -> int:
        if self._is_stream:
            raise NoLength("A DataLoader over an IterableDataset has no length")
        return len(self.batch_sampler if self.auto_collate_batch else self.dataset)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pool": None, "_latest": None}

    def _indices(self) -> Iterator[Any] | None:
        if self._is_stream:
            return None
        if self.auto_collate_batch:
            return iter(self.batch_sampler)
        return iter(RandomSampler(self.dataset) if self._shuffle else range(len(self.dataset)))

    def __iter__(self) -> "_Pass":
        collate = self.collate_fn or (default_collate_fn if self.auto_collate_batch else default_convert_fn)
        fetcher = Fetcher(self.dataset, collate, self.auto_collate_batch, self.batch_size, self.drop_last)
        if not self.num_workers:
            indices = self._indices()
            batches = fetcher.stream() if indices is None else (fetcher.at(each) for each in indices)
            tensors = (as_tensors(each, owned=collate is default_collate_fn) for each in batches)
            return self._pass(tensors, lambda: False)
        pool = self._pool
        if pool is None or not pool.is_open or self._is_under_way():
            pool = WorkerPool(fetcher, self.num_workers, self.worker_init_fn, self.use_shared_memory, self.timeout)
            self._pool = pool if self._persistent_workers else None
        pool.start(self._indices(), self.prefetch_factor)
        latest = self._pass(_drain(pool, keep=self._persistent_workers), pool.has_batch)
        self._latest = weakref.ref(latest)
        return latest

    def _is_under_way(self) -> bool:
        """Whether an earlier pass may still be read. It then keeps its workers, or the two would share batches."""
        latest = None if self._latest is None else self._latest()
        return latest is not None and not latest.has_ended

    def _pass(self, batches: Iterator[Any], is_ready: Callable[[], bool]) -> "_Pass":
        places = self.places if isinstance(self.places, list | tuple) else [self.places]
        stays = any(each is not None and place.as_place(each).is_cpu_place() for each in places)
        # Asking for the platform would start JAX, which a script may want to set up first.
        if self.use_buffer_reader and not stays and place.has_started() and not place.traits().on_host:
            batches = on_device(batches, is_ready, self.reader_buffer_size)
        return _Pass(self, batches)

    def __call__(self) -> "_Pass":
        return iter(self)


def _drain(pool: WorkerPool, keep: bool) -> Iterator[Any]:
    try:
        while (batch := pool.next_batch()) is not Reply.EXHAUSTED:
            yield batch
    finally:
        if not keep:
            pool.close()


class _Pass:
    """One pass over a loader."""

    def __init__(self, loader: DataLoader, batches: Iterator[Any]) -> None:
        self._loader, self._batches = loader, batches
        self.has_ended = False

    def __iter__(self) -> "_Pass":
        return self

    def _next(self) -> Any:
        try:
            return next(self._batches)
        except StopIteration:
            self.has_ended = True
            raise

    @tracebacks.hiding
    def __next__(self) -> Any:
        if staging.stager() is None:
            return self._next()
        with staging.suspended():  # a batch is data for a Program, not part of one
            batch = self._next()
        if self._loader.return_list:
            return batch
        return [{each.name: field for each, field in zip(self._loader.feed_list, batch, strict=True)}]

    def __len__(self) -> int:
        return len(self._loader)
