# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from paddle import Tensor
from typing import Any
from typing import overload
from . import bfgs as bfgs
from . import lbfgs as lbfgs
def minimize_bfgs(objective_func: Callable[..., Any], initial_position: Tensor, max_iters: int = 50, tolerance_grad: float = 1e-07, tolerance_change: float = 1e-09, initial_inverse_hessian_estimate: Tensor | None = None, line_search_fn: str = 'strong_wolfe', max_line_search_iters: int = 50, initial_step_length: float = 1.0, dtype: str = 'float32', name: str | None = None) -> tuple[Tensor, ...]: '`(converged, calls, position, value, gradient, inverse Hessian)`.'
def minimize_lbfgs(objective_func: Callable[..., Any], initial_position: Tensor, history_size: int = 100, max_iters: int = 50, tolerance_grad: float = 1e-08, tolerance_change: float = 1e-08, initial_inverse_hessian_estimate: Tensor | None = None, line_search_fn: str = 'strong_wolfe', max_line_search_iters: int = 50, initial_step_length: float = 1.0, dtype: str = 'float32', name: str | None = None) -> tuple[Tensor, ...]: '`(converged, calls, position, value, gradient)`, remembering only `history_size` moves.'
