"""Gradients in a Program, under the names that Paddle's IR gives them."""

from typing import Any

from . import _gradients

__all__ = ["calc_gradient", "grad"]


def grad(
    outputs: Any, inputs: Any, grad_outputs: Any = None, retain_graph: bool | None = None,
    create_graph: bool = False, only_inputs: bool = True, allow_unused: bool = False, no_grad_vars: Any = None,
) -> list[Any]:  # fmt: skip
    """`paddle.grad`, but the results can always be differentiated again, and an unused input gives None."""
    return _gradients.grad(outputs, inputs, grad_outputs, True, True, only_inputs, True, no_grad_vars)


def calc_gradient(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> list[Any]:
    """`grad`, with Paddle's older arguments."""
    return grad(outputs, inputs, grad_outputs, no_grad_vars=no_grad_set)
