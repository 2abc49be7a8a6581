# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from paddle import Tensor
from typing import Any
from typing import overload
from . import functional as functional
from . import primapi as primapi
from . import utils as utils
class Hessian(Jacobian):
    'The `Jacobian` of the gradient of `func`, which gives one number, or one for each sample.'
    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None: ...
class Jacobian:
    'The matrix `[outputs, inputs]` of `func` at `xs`, all flattened and joined; index it to get tensors.\n\nWith `is_batched` it is `[batch, outputs, inputs]`. A row is computed when it is first indexed.'
    _axis: Any
    _inputs: Any
    shape: Any
    def __getitem__(self, indexes: Any) -> Tensor: ...
    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None: ...
def disable_prim() -> None: ...
def enable_prim() -> None: 'Paddle needs this for higher derivatives in static mode. Every op here has them, so no result changes.'
def forward_grad(outputs: Any, inputs: Any, grad_inputs: Any = None) -> Any: 'Forward mode: the gradient is linear in its seed, so differentiating it by that transposes it.'
def grad(outputs: Any, inputs: Any, grad_outputs: Any = None) -> Any: 'Reverse mode, between tensors that are computed already.'
def jvp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]: '`func(*xs)`, and its Jacobian times `v`. `v` defaults to ones.'
def prim_enabled() -> bool: ...
def vjp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]: '`func(*xs)`, and `v` times its Jacobian. `v` defaults to ones.'
