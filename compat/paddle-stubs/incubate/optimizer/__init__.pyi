# Written by `python -m tests.api.stubs`.
from collections.abc import Mapping
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import functional as functional
from . import gradient_merge as gradient_merge
from . import lbfgs as lbfgs
from . import lookahead as lookahead
from . import modelaverage as modelaverage
class GradientMergeOptimizer:
    'Adds up the gradients of `k_steps` steps, then lets `inner_optimizer` apply their mean, or their sum.\n\nUse it as you would the inner one: `minimize` in static mode, `step` and `clear_grad` after each eager\n`backward`. The sums and the count are part of the saved state, so a save in mid-cycle resumes exactly.'
    avg: Any
    inner_optimizer: Any
    k_steps: Any
    type: Any
    def __getattr__(self, name: str) -> Any: ...
    def __init__(self, inner_optimizer: Any, k_steps: int = 1, avg: bool = True) -> None: ...
    _accumulate: Any
    _update: Any
    def apply_gradients(self, params_grads: Sequence[Sequence[Tensor]]) -> list[Any]: ...
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None: 'Resume. Sums are matched to parameters by name, or else by position.'
    def minimize(self, loss: Tensor, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None) -> tuple[list[Any], list[tuple[Tensor, Tensor]]]: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: 'Resume. Sums are matched to parameters by name, or else by position.'
    def state_dict(self) -> dict[str, Any]: "The inner optimizer's state, the count, and the sums in the order of the parameters."
    def step(self) -> None: 'Add the present gradients; update on every `k_steps`-th call.'
from paddle.optimizer import LBFGS as LBFGS
from paddle.incubate import LookAhead as LookAhead
from paddle.incubate import ModelAverage as ModelAverage
