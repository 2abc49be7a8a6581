# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import RNGStatesTracker as RNGStatesTracker
from paddle.distributed.fleet.layers.mpu import dropout as dropout
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
from paddle.distributed.fleet.meta_parallel import model_parallel_random_seed as model_parallel_random_seed
