# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
def fully_shard(module: Layer, *, mesh: Any = None, reshard_after_forward: bool | int | None = None, shard_placement_fn: Callable[..., Any] | None = None, mp_policy: Any = None, offload_policy: Any = None, ignored_params: Iterable[Tensor] | None = None, enable_tensor_fusion_and_overlap: bool = True) -> Any: "Split the parameters of `module` in place along the first dimension of `mesh`, by default the global one.\n\nTheir gradients and any optimizer's state are then split alike.\n\nArgs:\n    shard_placement_fn: Gives the `Shard` for a parameter, or None for the first axis that divides.\n    ignored_params: Parameters that every rank keeps whole.\n    reshard_after_forward, enable_tensor_fusion_and_overlap: Change nothing; XLA decides when to gather.\n    mp_policy, offload_policy: Must ask for nothing."
