# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed.fleet.recompute import check_recompute_necessary as check_recompute_necessary
from paddle.base import core as core
from paddle import framework as framework
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
paddle: Any
from paddle.incubate.distributed.fleet import recompute_hybrid as recompute_hybrid
from paddle.distributed.fleet.recompute import switch_rng_state_tracker as switch_rng_state_tracker
