# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.containers import Sequential as Sequential
from paddle_jax.distributed.fleet._parts import check_offload as check_offload
from paddle_jax.distributed.fleet.recompute._eager import check_recompute_necessary as check_recompute_necessary
from paddle_jax._core.base.recorder import _Current as __Current
current: __Current
from paddle_jax.distributed.fleet.recompute import recompute as recompute
from paddle_jax.distributed.fleet.recompute import recompute_hybrid as recompute_hybrid
from paddle_jax.distributed.fleet.recompute import recompute_sequential as recompute_sequential
from paddle_jax._core.runtime.tape import _ThreadState as __ThreadState
state: __ThreadState
def switch_rng_state_tracker(rng_state: Any, tracker: Any, numpy_state: Any = None, random_state: Any = None, custom_state: Any = None, custom_get_state_func: Any = None, custom_set_state_func: Any = None) -> Any: 'Draw from the given states inside a `with` block, and carry on from the present ones after it.'
def __getattr__(name: str) -> Any: ...
