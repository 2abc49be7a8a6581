# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import lr as lr
from paddle_jax.optimizer._descent import ASGD as ASGD
from paddle_jax.optimizer._adaptive import Adadelta as Adadelta
from paddle_jax.optimizer._adaptive import Adagrad as Adagrad
from paddle_jax.optimizer._adam import Adam as Adam
from paddle_jax.optimizer._adam import AdamW as AdamW
from paddle_jax.optimizer._adam import Adamax as Adamax
from paddle_jax.optimizer._lbfgs import LBFGS as LBFGS
from paddle_jax.optimizer._adam import Lamb as Lamb
from paddle_jax.optimizer._descent import Momentum as Momentum
from paddle_jax.optimizer._adam import NAdam as NAdam
from paddle_jax.optimizer._optimizer import Optimizer as Optimizer
from paddle_jax.optimizer._adam import RAdam as RAdam
from paddle_jax.optimizer._adaptive import RMSProp as RMSProp
from paddle_jax.optimizer._adaptive import Rprop as Rprop
from paddle_jax.optimizer._descent import SGD as SGD
def __getattr__(name: str) -> Any: ...
