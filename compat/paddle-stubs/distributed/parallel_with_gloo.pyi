# Written by `python -m tests.api.stubs`.
from paddle.base import core as core
from paddle.distributed import gloo_barrier as gloo_barrier
from paddle.distributed import gloo_init_parallel_env as gloo_init_parallel_env
from paddle.distributed import gloo_release as gloo_release
