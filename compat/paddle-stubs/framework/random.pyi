# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import Generator as Generator
_manual_program_seed: Any
from paddle.base import core as core
from paddle import get_cuda_rng_state as get_cuda_rng_state
from paddle import get_rng_state as get_rng_state
paddle: Any
from paddle import seed as seed
from paddle import set_cuda_rng_state as set_cuda_rng_state
from paddle import set_rng_state as set_rng_state
