"""PyLayer: an op whose forward and backward are both written in Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core.access import dtype_of, set_history, set_stopped, shape_of, value_of
from .._core.dispatch import staging
from .._core.dispatch.apply import edge_of, packers
from .._core.dispatch.op import convert_dtype
from .._core.dtypes import INEXACT
from .._core.ir.value import ArrayType, zeros
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import state
from .._core.tensor import GradNode, Tensor, clock, snapshot, tensors_in, wrap


class PyLayerContext:
    """Carries whatever `forward` wants `backward` to know; any attribute may be set on it."""

    _saved: tuple[Any, ...] = ()
    _non_differentiable: tuple[Tensor, ...] = ()
    _materialize = True
    _hooks: Any = None

    def save_for_backward(self, *tensors: Any) -> None:
        self._saved, self._hooks = tensors, packers[-1] if packers else None
        if self._hooks is not None:
            self._saved = _replace_tensors(tensors, map(self._hooks.pack, tensors_in(tensors)))

    def saved_tensor(self) -> tuple[Any, ...]:
        return self._saved if self._hooks is None else self._hooks.unpack(self._saved)  # type: ignore[no-any-return]

    saved_tensors = property(saved_tensor)

    def set_grad_in_dtype_consistent(self, flag: bool) -> None:
        """Accepted for Paddle's sake: here a gradient always has the dtype of its output."""

    def mark_non_differentiable(self, *args: Tensor) -> None:
        self._non_differentiable = args

    def mark_not_inplace(self, *args: Tensor) -> None:
        """Accepted for Paddle's sake: here an output is always a new tensor, even if it is an input."""

    def set_materialize_grads(self, value: bool) -> None:
        """Whether `backward` gets zeros, rather than None, for an output that received no gradient."""
        self._materialize = value


def _as_list(item: Any) -> list[Any]:
    return list(item) if isinstance(item, list | tuple) else [item]


def _holds_tensors(item: Any) -> bool:
    return next(iter(tensors_in(item)), None) is not None


def _replace_tensors(nested: Any, replacements: Any) -> Any:
    if isinstance(nested, Tensor):
        return next(replacements)
    if type(nested) in (list, tuple):
        return type(nested)(_replace_tensors(item, replacements) for item in nested)
    return nested


class _PyLayerNode(GradNode):
    def __init__(
        self, layer: type[PyLayer], context: PyLayerContext, inputs: list[Any], outputs: list[Any]
    ) -> None:
        self._layer = layer
        self._context: PyLayerContext | None = context
        flat = list(tensors_in(inputs))
        self._input_types = [ArrayType(shape_of(each), dtype_of(each)) for each in flat]
        self._input_counts = [len(list(tensors_in(each))) for each in inputs]
        self.parents = [edge_of(each) for each in flat]
        self.outputs = [ArrayType(shape_of(each), dtype_of(each)) for each in tensors_in(outputs)]
        # None for an output that is one tensor, else the length of its list.
        self._output_counts = [
            None if isinstance(each, Tensor) else len(list(tensors_in(each))) for each in outputs
        ]
        self.time = next(clock)

    def name(self) -> str:
        return self._layer.__name__

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        if self._context is None:
            raise SystemError(f"(Fatal) Backward has already passed through {self.name()}; use retain_graph=True.")
        absent = [wrap(zeros(*kind[:2])) if self._context._materialize else None for kind in self.outputs]
        given = (gradients.get(index, default) for index, default in enumerate(absent))
        arguments = [next(given) if n is None else [next(given) for _ in range(n)] for n in self._output_counts]
        returned = self._flattened(self._layer.backward(self._context, *arguments))
        return [self._checked(returned[position], position) for position in wanted]

    def _flattened(self, returned: Any) -> list[Any]:
        items = _as_list(returned)
        counts = self._input_counts if len(items) == len(self._input_counts) else [1] * len(items)
        flat = [
            each for item, n in zip(items, counts) for each in ([None] * n if item is None else _as_list(item))
        ]
        if len(flat) != len(self.parents):
            raise ValueError(
                f"(InvalidArgument) {self.name()}.backward must return one gradient for each of the "
                f"{len(self.parents)} tensors that forward took, got {len(flat)}."
            )
        return flat

    def _checked(self, gradient: Any, position: int) -> Tensor | None:
        shape, dtype, _ = self._input_types[position]
        if gradient is None:
            return None
        if not isinstance(gradient, Tensor) or gradient.shape != shape:
            shown = list(gradient.shape) if isinstance(gradient, Tensor) else type(gradient).__name__
            raise ValueError(
                f"(InvalidArgument) {self.name()}.backward must return a Tensor of shape {list(shape)} "
                f"for input {position}, got {shown}."
            )
        return gradient if dtype_of(gradient) == dtype else convert_dtype(gradient, dtype)

    def release(self) -> None:
        self._context = None


class PyLayer:
    """Subclass it with static `forward(ctx, ...)` and `backward(ctx, *grads)`, and call `apply(...)`.

    `backward` gets a gradient for each output and returns one for each tensor input. Pass tensors from one to the
    other with `ctx.save_for_backward(...)` and `ctx.saved_tensor()`.

    Example:
        >>> class StraightThrough(paddle.autograd.PyLayer):
        ...     forward = staticmethod(lambda ctx, x: x.round())
        ...     backward = staticmethod(lambda ctx, grad: grad)
        >>> x = paddle.to_tensor([0.3], stop_gradient=False)
        >>> StraightThrough.apply(x).backward()
        >>> x.grad.tolist()
        [1.0]
    """

    @staticmethod
    def forward(ctx: PyLayerContext, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("A PyLayer must define forward().")

    @staticmethod
    def backward(ctx: PyLayerContext, *args: Any) -> Any:
        raise NotImplementedError("A PyLayer must define backward().")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        if (stager := staging.stager()) is not None:
            # A saved model holds no Python, so there the gradient is that of `forward`.
            forward = stager.converted(cls.forward)
            return (
                forward(PyLayerContext(), *args, **kwargs)
                if stager.exports
                else stager.call(cls.apply, args, kwargs)
            )
        context, inputs = PyLayerContext(), [each for each in (*args, *kwargs.values()) if _holds_tensors(each)]
        with grad_mode(False):
            result = cls.forward(context, *args, **kwargs)
        outputs = list(filter(_holds_tensors, _as_list(result)))
        if not outputs:
            raise ValueError(f"(InvalidArgument) {cls.__name__}.forward must return at least one Tensor.")
        if not state.grad_enabled or all(each.stop_gradient for each in tensors_in(inputs)):
            return result
        node, tracked = _PyLayerNode(cls, context, inputs, outputs), {}
        fresh = [wrap(value_of(each)) for each in tensors_in(outputs)]
        for index, (output, twin) in enumerate(zip(tensors_in(outputs), fresh)):
            if dtype_of(twin) in INEXACT and not any(output is each for each in context._non_differentiable):
                set_history(twin, (node, index))
                set_stopped(twin, False)
                if not any(output is each for each in tensors_in(inputs)):
                    tracked[id(output)] = snapshot(twin)
        # A saved output keeps its history, so that a backward written with it can be differentiated again.
        context._saved = tuple(tracked.get(id(each), each) for each in context._saved)
        return _replace_tensors(result, iter(fresh))
