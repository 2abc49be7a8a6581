# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
def calc_gradient(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> list[Any]: "`grad`, with Paddle's older arguments."
def grad(outputs: Any, inputs: Any, grad_outputs: Any = None, retain_graph: bool | None = None, create_graph: bool = False, only_inputs: bool = True, allow_unused: bool = False, no_grad_vars: Any = None) -> list[Any]: '`paddle.grad`, but the results can always be differentiated again, and an unused input gives None.'
paddle: Any
