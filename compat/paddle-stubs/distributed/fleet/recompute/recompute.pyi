# Written by `python -m tests.api.stubs`.
from paddle.nn import Parameter
from typing import Any
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed.fleet.recompute import check_recompute_necessary as check_recompute_necessary
from paddle.base import core as core
from paddle import framework as framework
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
from paddle import in_dynamic_mode as in_dynamic_mode
logger: Any
paddle: Any
from paddle.distributed.fleet.utils import recompute as recompute
from paddle.incubate.distributed.fleet import recompute_sequential as recompute_sequential
from paddle.distributed.fleet.recompute import switch_rng_state_tracker as switch_rng_state_tracker
EagerParamBase = Parameter
