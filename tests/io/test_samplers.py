"""Samplers that are given their indices."""

import numpy as np
import paddle
from paddle import io


def test_a_subset_is_shuffled():
    paddle.seed(0)
    indices = list(range(100, 130))
    drawn = list(io.SubsetRandomSampler(indices))
    assert sorted(drawn) == indices != drawn


def test_a_sampler_of_your_own():
    class Backwards(io.Sampler):
        def __iter__(self):
            return reversed(range(len(self.data_source)))

    data = io.TensorDataset([paddle.to_tensor(np.arange(5) * 10)])
    loader = io.DataLoader(data, batch_sampler=io.BatchSampler(sampler=Backwards(data), batch_size=2))
    assert [batch[0].tolist() for batch in loader] == [[40, 30], [20, 10], [0]]
