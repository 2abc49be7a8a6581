# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import broadcast_dp_parameters as broadcast_dp_parameters
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import broadcast_input_data as broadcast_input_data
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import broadcast_mp_parameters as broadcast_mp_parameters
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import broadcast_sep_parameters as broadcast_sep_parameters
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import broadcast_sharding_parameters as broadcast_sharding_parameters
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients as fused_allreduce_gradients
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients_with_group as fused_allreduce_gradients_with_group
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import obtain_optimizer_parameters_list as obtain_optimizer_parameters_list
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import sync_params_buffers as sync_params_buffers
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import unwrap_optimizer as unwrap_optimizer
def __getattr__(name: str) -> Any: ...
