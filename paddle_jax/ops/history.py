"""A tensor's side of autograd: `backward`, `.grad`, hooks and `detach`."""

import weakref
from typing import Any

import numpy as np

from .._core.access import as_gradient, storage_of, unwatched_value, value_of, view_of
from .._core.autograd import anticipation, sparse
from .._core.autograd import backward as engine
from .._core.base import tracebacks
from .._core.base.callers import boundary
from .._core.base.recorder import active, current
from .._core.dispatch import mutation
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.registry import add_method, method
from .._core.dispatch.staging import stageable
from .._core.ir.value import zeros
from .._core.runtime import jax_trace
from .._core.tensor import GradNode, Hook, Tensor, wrap


def refuse_dump(path: str | None) -> None:
    if path is not None:
        raise NotImplementedError("dump_backward_graph_path is not supported; follow `grad_fn` to see the graph.")


@method
@tracebacks.hiding
def backward(
    self: Tensor,
    grad_tensor: Tensor | None = None,
    retain_graph: bool = False,
    *,
    dump_backward_graph_path: str | None = None,
) -> None:
    """Add this tensor's gradient to `.grad` of the leaves that it came from; the seed defaults to ones."""
    refuse_dump(dump_backward_graph_path)
    if seeds := engine.seeds([self], [grad_tensor]):
        if grad_tensor is None:
            seeds = anticipation.foreseen(self, retain_graph) or seeds
        engine.fill_gradients(seeds, retain_graph)
    elif jax_trace.callers and boundary()[0].f_code.co_filename in jax_trace.callers:
        raise RuntimeError(
            "This Tensor has no history, so backward() would do nothing. What jax.jit or jax.vmap returns has "
            "none: use jax.grad, or call the JAX code through paddle_jax.interop.jax_op."
        )


def _set_grad(self: Tensor, gradient: Tensor | None) -> None:
    if gradient is not None and not isinstance(gradient, Tensor):
        raise TypeError(f"grad must be a Tensor or None, got {type(gradient).__name__}")
    engine.gradient_of(self, to_replace=True)
    self._grad = None if gradient is None else as_gradient(value_of(gradient))


add_method("grad", property(engine.gradient_of, _set_grad))
add_method("grad_", property(engine.gradient_of, _set_grad))
add_method("_grad_ivar", engine.gradient_of)


@method
def gradient(self: Tensor) -> np.ndarray | None:
    """`.grad` as a NumPy array."""
    return None if self.grad is None else self.grad.numpy()


@method
def clear_gradient(self: Tensor, set_to_zero: bool = True) -> None:
    """Set `.grad` to zeros, or to None. A sparse one always becomes None."""
    kept = engine.gradient_of(self, to_replace=True)
    if kept is not None and set_to_zero and not sparse.is_sparse(kept):
        value = unwatched_value(kept)
        if active or view_of(kept) is not None:
            mutation.assign(kept, wrap(zeros(value.shape, value.dtype)))
        else:  # the same, in the least time: this runs for every parameter on every step
            storage_of(kept).replace(zeros(value.shape, value.dtype))
    else:
        self._grad = None


add_method("clear_grad", clear_gradient)


class HookHandle:
    """Takes a hook off again."""

    def __init__(self, hooks: dict[Any, Any], key: object) -> None:
        self._hooks, self._key = hooks, key

    def remove(self) -> bool:
        return self._hooks.pop(self._key, None) is not None


@method
def register_hook(self: Tensor, hook: Hook) -> HookHandle:
    """Call `hook` with this tensor's gradient during backward; a tensor that it returns replaces it."""
    if self.stop_gradient:
        raise RuntimeError("Cannot register a hook on a tensor that stops gradients.")
    current.top.note_hook(self)
    node, index = self._gradient_edge()
    node.hooks = node.hooks or {}
    hooks, key = node.hooks.setdefault(index, {}), object()
    hooks[key] = hook
    return HookHandle(hooks, key)


@method
def retain_grads(self: Tensor) -> None:
    """Keep `.grad` although this tensor is not a leaf."""
    if not self.stop_gradient:
        if not self.is_leaf:
            current.top.note_hook(self)
        node, index = self._gradient_edge()
        node.keepers = {**(node.keepers or {}), index: weakref.ref(self)}


def _grad_fn(self: Tensor) -> GradNode | None:
    return None if self.is_leaf else self._gradient_edge()[0]


add_method("grad_fn", property(_grad_fn))
add_method("detach", stageable(mutation.detach))


@method
def detach_(self: Tensor) -> Tensor:
    """Forget this tensor's history."""
    self.stop_gradient, self._edge = True, None
    return self


def _set_data(self: Tensor, value: Any) -> None:
    mutation.overwrite(self, as_tensor(value))


add_method("data", property(mutation.detach, _set_data))


@method
def requires_grad_(self: Tensor, requires_grad: bool = True) -> Tensor:
    self.stop_gradient = not requires_grad
    return self


add_method("requires_grad", property(lambda self: not self.stop_gradient, requires_grad_))  # type: ignore[arg-type]


@method
def apply(self: Tensor, func: Any) -> Tensor:
    """`func` of this tensor, which must not need a gradient."""
    if not self.stop_gradient:
        raise RuntimeError("Cannot apply a function to a tensor that needs a gradient; detach() it first.")
    return func(self)  # type: ignore[no-any-return]


@method
def apply_(self: Tensor, func: Any) -> Tensor:
    mutation.overwrite(self, apply(self, func))
    return self
