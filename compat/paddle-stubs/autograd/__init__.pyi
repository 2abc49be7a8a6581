# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from paddle import Tensor
from paddle._unnamed import Packed
from typing import Any
from typing import overload
from . import autograd as autograd
from . import backward_mode as backward_mode
from . import ir_backward as ir_backward
from . import py_layer as py_layer
class PyLayer:
    'Subclass it with static `forward(ctx, ...)` and `backward(ctx, *grads)`, and call `apply(...)`.\n\n`backward` gets a gradient for each output and returns one for each tensor input. Pass tensors from one to the\nother with `ctx.save_for_backward(...)` and `ctx.saved_tensor()`.\n\nExample:\n    >>> class StraightThrough(paddle.autograd.PyLayer):\n    ...     forward = staticmethod(lambda ctx, x: x.round())\n    ...     backward = staticmethod(lambda ctx, grad: grad)\n    >>> x = paddle.to_tensor([0.3], stop_gradient=False)\n    >>> StraightThrough.apply(x).backward()\n    >>> x.grad.tolist()\n    [1.0]'
    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any: ...
    @staticmethod
    def backward(ctx: Any, *args: Any, **kwargs: Any) -> Any: ...
    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any: ...
class PyLayerContext:
    'Carries whatever `forward` wants `backward` to know; any attribute may be set on it.'
    def mark_non_differentiable(self, *args: Tensor) -> None: ...
    def mark_not_inplace(self, *args: Tensor) -> None: "Accepted for Paddle's sake: here an output is always a new tensor, even if it is an input."
    def save_for_backward(self, *tensors: Any) -> None: ...
    def saved_tensor(self) -> tuple[Any, ...]: ...
    @property
    def saved_tensors(self) -> tuple[Any, ...]: ...
    def set_grad_in_dtype_consistent(self, flag: bool) -> None: "Accepted for Paddle's sake: here a gradient always has the dtype of its output."
    def set_materialize_grads(self, value: bool) -> None: 'Whether `backward` gets zeros, rather than None, for an output that received no gradient.'
def backward(tensors: Tensor | Sequence[Tensor], grad_tensors: Tensor | Sequence[Tensor | None] | None = None, retain_graph: bool = False, *, dump_backward_graph_path: Any = None) -> None: '`Tensor.backward` from several tensors in one pass.'
from paddle import enable_grad as enable_grad
from paddle import grad as grad
def hessian(ys: Tensor, xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any: 'The second derivatives of one number, or one for each sample, by each pair of `xs`.'
from paddle import is_grad_enabled as is_grad_enabled
def jacobian(ys: Tensor | Sequence[Tensor], xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any: 'A `Jacobian` for each of `ys` and, within that, each of `xs`. Each has at most one axis, and the batch.'
from paddle import no_grad as no_grad
class saved_tensors_hooks:
    "Inside a `with` block, ops keep `pack_hook(tensor)` for backward, which calls `unpack_hook` on that.\n\nWhat is packed is an op's inputs, also where Paddle would pack its output."
    pack_hook: Any
    unpack_hook: Any
    def __enter__(self) -> None: ...
    def __exit__(self, *args: Any) -> None: ...
    def __init__(self, pack_hook: Callable[..., Any], unpack_hook: Callable[..., Any]) -> None: ...
    def pack(self, tensor: Tensor) -> Packed: ...
    def track(self, kernel: Any, values: Sequence[Any], parents: Sequence[Sequence | None], sources: Sequence[Tensor | None]) -> list[Tensor]: ...
    def unpack(self, nested: Any) -> Any: ...
from paddle import set_grad_enabled as set_grad_enabled
Function = PyLayer
