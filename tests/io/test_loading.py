"""Batches, their structure and their order, against Paddle's."""

import random

import numpy as np
import pytest

from tests.oracle import floats, ints

ONCE = {"modes": ("host",)}


def dataset(paddle, sample, count=7):
    class Samples(paddle.io.Dataset):
        def __getitem__(self, index):
            return sample(index)

        def __len__(self):
            return count

    return Samples()


def stream(paddle, count):
    class Stream(paddle.io.IterableDataset):
        def __iter__(self):
            info = paddle.io.get_worker_info()
            for each in range(count) if info is None else range(info.id, count, info.num_workers):
                yield np.array([each])

    return Stream()


def batches(loader):
    return [batch for batch in loader]  # noqa: C416 (Paddle's `len` may raise)


SAMPLES = {
    "array": lambda i: floats(2, seed=i),
    "tuple": lambda i: (floats(2, seed=i), i, i / 2, np.float32(i), i > 2),
    "nested": lambda i: {"a": [ints(2, seed=i), {"b": i}], "name": f"n{i}"},
}


@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.parametrize("kind", SAMPLES)
def test_structure_and_shuffled_order(same_as_paddle, kind, workers):
    def program(paddle):
        np.random.seed(3)
        loader = paddle.io.DataLoader(
            dataset(paddle, SAMPLES[kind]), batch_size=3, shuffle=True, num_workers=workers
        )
        return len(loader), batches(loader), batches(loader())

    same_as_paddle(program, **ONCE)


@pytest.mark.parametrize("workers", [0, 2])
def test_no_batching_custom_collation_and_streams(same_as_paddle, workers):
    def program(paddle):
        def load(data, **options):
            return batches(paddle.io.DataLoader(data, num_workers=workers, **options))

        pairs = dataset(paddle, lambda i: (floats(2, seed=i), i), 3)
        return (
            load(pairs, batch_size=None),
            load(pairs, batch_size=2, collate_fn=lambda rows: (np.concatenate([x for x, _ in rows]), len(rows))),
            load(stream(paddle, 9), batch_size=2),
            load(stream(paddle, 9), batch_size=2, drop_last=True),
        )

    same_as_paddle(program, **ONCE)


def test_workers_draw_paddles_random_numbers(same_as_paddle):
    def program(paddle):
        np.random.seed(1)
        data = dataset(paddle, lambda i: np.array([np.random.rand(), random.random()]), 4)
        return batches(paddle.io.DataLoader(data, num_workers=2))

    same_as_paddle(program, **ONCE)


def test_combined_datasets(same_as_paddle):
    def program(paddle, x, y):
        io = paddle.io
        both = io.TensorDataset([x, y])
        joined = io.ConcatDataset([both, io.Subset(both, [4, 0])])
        return (
            batches(io.DataLoader(both, batch_size=2)),
            batches(io.DataLoader(joined, batch_size=4)),
            joined[-2],
            io.ComposeDataset([both, both])[1],
            batches(io.ChainDataset([stream(paddle, 2), stream(paddle, 1)])),
            [len(part) for part in io.random_split(joined, [0.5, 0.3, 0.2])],
        )

    same_as_paddle(program, floats(5, 2), ints(5), grad=False, **ONCE)


def test_samplers(same_as_paddle):
    def program(paddle):
        io, data = paddle.io, dataset(paddle, int, 11)
        np.random.seed(0)
        samplers = [
            io.RandomSampler(data, replacement=True, num_samples=15),
            io.RandomSampler(data, num_samples=4),
            io.RandomSampler(data, generator=iter([3, 1])),
            io.WeightedRandomSampler(np.array([0.1, 3, 0, 1]), 6),
            io.WeightedRandomSampler(np.array([1.0, 2, 3, 4]), 3, replacement=False),
            io.BatchSampler(sampler=io.SequenceSampler(data), batch_size=4, drop_last=True),
            io.DistributedBatchSampler(data, 4),
        ]
        samplers += [io.DistributedBatchSampler(data, 3, 3, rank, True, rank == 1) for rank in range(3)]
        return [(len(each), batches(each), batches(each)) for each in samplers]

    same_as_paddle(program, **ONCE)


BAD = {
    "batch_size": lambda io, data: io.DataLoader(data, batch_size=0),
    "workers": lambda io, data: io.DataLoader(data, num_workers=-1),
    "sampler_and_shuffle": lambda io, data: io.DataLoader(data, batch_sampler=io.BatchSampler(data), shuffle=True),
    "too_many_samples": lambda io, data: io.RandomSampler(data, num_samples=99),
    "weights": lambda io, data: batches(io.WeightedRandomSampler([1, -1], 1)),
    "split": lambda io, data: io.random_split(data, [1, 2]),
    "shuffled_stream": lambda io, data: io.DataLoader(io.IterableDataset(), shuffle=True),
    "worker_error": lambda io, data: batches(io.DataLoader(io.Subset(data, ["x"]), num_workers=1)),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle: BAD[case](paddle.io, dataset(paddle, int)))
