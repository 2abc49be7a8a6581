"""Derivatives of functions, rather than of tensors. Their results can be differentiated again."""

from collections.abc import Callable, Sequence
from typing import Any

from .. import _lazy, autograd, ops
from .._core.tensor import Tensor, tensors_in

__all__ = [
    "Hessian",
    "Jacobian",
    "disable_prim",
    "enable_prim",
    "forward_grad",
    "grad",
    "jvp",
    "prim_enabled",
    "vjp",
]
__getattr__ = _lazy.loader(__name__)

_uses_primitives = [False]


def enable_prim() -> None:
    """Paddle needs this for higher derivatives in static mode. Every op here has them, so no result changes."""
    _uses_primitives[0] = True


def disable_prim() -> None:
    _uses_primitives[0] = False


def prim_enabled() -> bool:
    return _uses_primitives[0]


def _like(template: Any, results: Sequence[Any]) -> Any:
    return results[0] if isinstance(template, Tensor) else tuple(results)


def _seeds(given: Any, wanted: Any) -> list[Tensor]:
    targets = list(tensors_in(wanted))
    if given is None:
        return list(map(ops.ones_like, targets))
    seeds = list(tensors_in(given))
    if [each.shape for each in seeds] != [each.shape for each in targets]:
        shapes = [[list(each.shape) for each in group] for group in (targets, seeds)]
        raise RuntimeError(f"The vectors must have the shapes {shapes[0]}, got {shapes[1]}.")
    return seeds


def _pulled(outputs: Any, inputs: Any, seeds: Sequence[Tensor]) -> list[Tensor]:
    """Gradients with a history; zeros for an input that the outputs do not depend on."""
    sources = list(tensors_in(inputs))
    live = [pair for pair in zip(tensors_in(outputs), seeds) if not pair[0].stop_gradient]
    found: list[Any] = [None] * len(sources)
    if live:
        ends, weights = map(list, zip(*live))
        found = autograd.grad(ends, sources, weights, create_graph=True, allow_unused=True)
    return [ops.zeros_like(source) if each is None else each for source, each in zip(sources, found)]


def _own(x: Tensor) -> Tensor:
    """A copy that needs a gradient, so that an input given twice counts as two."""
    copy = x.detach() if x.stop_gradient else x.clone()
    copy.stop_gradient = False
    return copy  # type: ignore[no-any-return]


def _evaluated(func: Callable[..., Any], xs: Any) -> tuple[Any, Any]:
    if not callable(func):
        raise TypeError(f"`func` must be callable, got {type(func).__name__}.")
    listed = xs if isinstance(xs, Sequence) else [xs]
    if not all(isinstance(each, Tensor) for each in listed):
        raise TypeError("`xs` must be a Tensor or a sequence of Tensors.")
    inputs = list(map(_own, listed))
    return _like(xs, inputs), func(*inputs)


def grad(outputs: Any, inputs: Any, grad_outputs: Any = None) -> Any:
    """Reverse mode, between tensors that are computed already."""
    return _like(inputs, _pulled(outputs, inputs, _seeds(grad_outputs, outputs)))


def forward_grad(outputs: Any, inputs: Any, grad_inputs: Any = None) -> Any:
    """Forward mode: the gradient is linear in its seed, so differentiating it by that transposes it."""
    seeds = [_own(ops.zeros_like(each)) for each in tensors_in(outputs)]
    return _like(outputs, _pulled(_pulled(outputs, inputs, seeds), seeds, _seeds(grad_inputs, inputs)))


def vjp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]:
    """`func(*xs)`, and `v` times its Jacobian. `v` defaults to ones."""
    inputs, outputs = _evaluated(func, xs)
    return outputs, grad(outputs, inputs, v)


def jvp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]:
    """`func(*xs)`, and its Jacobian times `v`. `v` defaults to ones."""
    inputs, outputs = _evaluated(func, xs)
    return outputs, forward_grad(outputs, inputs, v)


class Jacobian:
    """The matrix `[outputs, inputs]` of `func` at `xs`, all flattened and joined; index it to get tensors.

    With `is_batched` it is `[batch, outputs, inputs]`. A row is computed when it is first indexed.
    """

    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None:
        self._axis = int(is_batched)
        self._inputs, outputs = _evaluated(func, xs)
        self._outputs = self._flat(outputs)
        self._rows: dict[int, Tensor] = {}
        self.shape = (*self._outputs.shape, self._flat(self._inputs).shape[-1])

    def _flat(self, tensors: Any) -> Tensor:
        return ops.concat([each.reshape([*each.shape[: self._axis], -1]) for each in tensors_in(tensors)], -1)  # type: ignore[no-any-return]

    def _row(self, index: int) -> Tensor:
        if index not in self._rows:
            self._rows[index] = self._flat(grad(self._outputs[..., index], self._inputs))
        return self._rows[index]

    def __getitem__(self, indexes: Any) -> Tensor:
        given = list(indexes) if isinstance(indexes, tuple) else [indexes]
        if len(given) > len(self.shape) or not all(isinstance(each, int | slice) for each in given):
            raise IndexError(f"Index this matrix with up to {len(self.shape)} integers or slices, got {indexes}.")
        given += [slice(None)] * (len(self.shape) - len(given))
        chosen = range(self.shape[self._axis])[given[self._axis]]
        rows = ops.stack(list(map(self._row, chosen if isinstance(chosen, range) else [chosen])), self._axis)
        given[self._axis] = slice(None) if isinstance(chosen, range) else 0
        return rows[tuple(given)]  # type: ignore[no-any-return]


class Hessian(Jacobian):
    """The `Jacobian` of the gradient of `func`, which gives one number, or one for each sample."""

    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None:
        def gradient(*inputs: Tensor) -> Tensor:
            jacobian = Jacobian(func, inputs, is_batched)
            if jacobian.shape[-2] != 1:
                raise RuntimeError(f"A Hessian needs a function with one output, got {jacobian.shape[-2]}.")
            return jacobian._row(0)

        super().__init__(gradient, xs, is_batched)
