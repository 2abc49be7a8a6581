# Written by `python -m tests.api.stubs`.
from . import neighbors as neighbors
from paddle.geometric import sample_neighbors as sample_neighbors
from paddle.geometric import weighted_sample_neighbors as weighted_sample_neighbors
