"""Gradients in a Program: one op that asks eager autograd when the Program runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core import dtypes
from .._core.access import dtype_of, is_stopped, shape_of
from .._core.ir.value import zeros
from .._core.tensor import Tensor, wrap
from ..autograd import grad
from ._catalog import register
from ._program import variables_in
from ._recompute import mark_between
from ._stager import Stager, required
from ._variable import Variable


@register("gradients")
def _gradients(
    targets: list[Tensor], inputs: list[Tensor], seeds: list[Any], blocked: list[Tensor], is_last: bool = False
) -> list[Tensor]:
    """The last pass of a run frees the graph. Earlier ones may be differentiated again."""
    found = grad(targets, inputs, seeds, not is_last, not is_last, allow_unused=True, no_grad_vars=blocked)
    return [wrap(zeros(shape_of(x), dtype_of(x))) if each is None else each for each, x in zip(found, inputs)]


def _listed(stager: Stager, given: Any, what: str) -> list[Variable]:
    items = [] if given is None else list(given) if isinstance(given, list | tuple | set) else [given]
    for each in items:
        if not isinstance(each, Tensor | str):
            raise TypeError(f"`{what}` must hold Variables or their names, got {type(each).__name__}.")
    return [stager.block.var(each) if isinstance(each, str) else stager.lift(each) for each in items]


def _reached(stager: Stager, targets: list[Variable], blocked: list[Variable]) -> set[str]:
    """The names of the variables that gradients flow back to."""
    stopped = {each.name for each in blocked}

    def passing(variables: list[Variable]) -> set[str]:
        return {each.name for each in variables if not is_stopped(each) and each._kind in dtypes.INEXACT} - stopped

    reached, block = passing(targets), stager.block
    while block is not None:
        for op in reversed(block.ops):
            changed = [name for each in op.changes() for name in (each.name, each._memory)]
            if op.grad_enabled and not reached.isdisjoint([*op.output_arg_names, *changed]):
                reached |= passing(op.reads())
        block = block.parent  # type: ignore[assignment]
    return reached


def staged_gradients(stager: Stager, targets: Any, inputs: Any, seeds: Any, blocked: Any) -> list[Any]:
    targets, inputs = _listed(stager, targets, "targets"), _listed(stager, inputs, "inputs")
    blocked = _listed(stager, blocked, "no_grad_set")
    seeds = (list(seeds) if isinstance(seeds, list | tuple) else [] if seeds is None else [seeds]) or [None] * len(
        targets
    )
    if len(seeds) != len(targets):
        raise ValueError(f"Got {len(seeds)} gradients for {len(targets)} targets.")
    reached, results = _reached(stager, targets, blocked), dict[str, Variable]()
    wanted = [each for each in variables_in(inputs) if each.name in reached]
    for each in wanted:
        name = f"{each.name}@GRAD"
        while stager.block.has_var(name):
            name += "@"
        results[each.name] = stager.like(each, name, stop_gradient=False)
    if wanted:
        stager.append("gradients", [targets, wanted, seeds, blocked], list(results.values()), grad_enabled=True)
    return [results.get(each.name) for each in inputs]


def gradients(
    targets: Variable | Sequence[Variable],
    inputs: Variable | Sequence[Variable],
    target_gradients: Variable | Sequence[Variable | None] | None = None,
    no_grad_set: Any = None,
) -> list[Any]:
    """The gradient of the sum of `targets` for each input, or None where none flows. It works to any order."""
    stager = required("static.gradients")
    with stager.program_of(next(iter(variables_in(targets)), None), None):
        return staged_gradients(stager, targets, inputs, target_gradients, no_grad_set)


def append_backward(
    loss: Variable,
    parameter_list: Sequence[Variable | str] | None = None,
    no_grad_set: Any = None,
    callbacks: Any = None,
    checkpoints: Any = None,
    distop_context: Any = None,
) -> list[tuple[Variable, Variable]]:
    """Add the backward pass of `loss`, and return (parameter, gradient) for each parameter that it reaches.

    With `checkpoints`, Variables or their names, it keeps those and computes again what lies between them.
    """
    stager = required("static.append_backward")
    if not isinstance(loss, Variable):
        raise TypeError(f"`loss` must be a Variable, got {type(loss).__name__}.")
    if callbacks:
        raise NotImplementedError("append_backward takes no callbacks; work on the gradients that it returns.")
    if distop_context is not None:
        raise NotImplementedError("append_backward takes no `distop_context`: a Program holds no dist tensors.")
    with stager.program_of(loss, None), stager.in_role("backward"):
        parameters = _listed(stager, parameter_list, "parameter_list") or loss.block.all_parameters()
        mark_between(loss.block, _listed(stager, checkpoints, "checkpoints"))
        found = staged_gradients(stager, loss, parameters, None, no_grad_set)
    return [pair for pair in zip(parameters, found) if pair[1] is not None]
