"""Ops that print, call Python, or have a gradient of the user's."""

from __future__ import annotations

import collections
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core.access import array_of, is_stopped, set_stopped
from .._core.dispatch.convert import as_tensor, to_value
from .._core.tensor import Tensor, wrap
from ..autograd import PyLayer
from ..ops import clone
from ._catalog import register
from ._stager import required
from ._variable import Variable

_printed: collections.Counter[str] = collections.Counter()


def _listed(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


@register("print", effect=True)
def _print(
    x: Tensor, key: str, first_n: int, heading: list[str], fields: list[str], summarize: int, phase: str
) -> Tensor:
    def show(tensor: Tensor, suffix: str = "") -> None:
        _printed[key + suffix] += 1
        if not 0 < first_n < _printed[key + suffix]:
            array = array_of(tensor)
            known = {"shape": list(array.shape), "dtype": array.dtype.name, "layout": "NCHW", "lod": "{}"}
            values = " ".join(map(str, array.ravel()[: summarize if summarize >= 0 else None]))
            lines = [*(each + suffix for each in heading), *(f"  - {name}: {known[name]}" for name in fields)]
            print(*lines, f"  - data: [{values}]", sep="\n")

    result = clone(x)
    if phase != "backward":
        show(x)
    if phase != "forward" and not result.stop_gradient:
        result.register_hook(lambda gradient: show(gradient, "@GRAD"))
    return result


def Print(
    input: Variable,
    first_n: int = -1,
    message: str | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_tensor_shape: bool = True,
    print_tensor_layout: bool = True,
    print_tensor_lod: bool = True,
    print_phase: str = "both",
) -> Variable:
    """`input`, printed on each run or on the `first_n`. `print_phase` chooses the value, its gradient or both."""
    stager, phase = required("static.Print"), print_phase.lower()
    if phase not in ("forward", "backward", "both"):
        raise ValueError(f'Print: print_phase must be "forward", "backward" or "both", got {print_phase!r}.')
    source = stager.lift(input)
    result = stager.like(source, stop_gradient=is_stopped(source))
    heading = [
        each
        for each in (print_tensor_name and f"Variable: {source.name}", message and f"  - message: {message}")
        if each
    ]
    shown = {
        "lod": print_tensor_lod,
        "shape": print_tensor_shape,
        "layout": print_tensor_layout,
        "dtype": print_tensor_type,
    }
    fields = [name for name, is_shown in shown.items() if is_shown]
    stager.append("print", [source, result.name, first_n, heading, fields, summarize, phase], [result])
    return result


class _Custom(PyLayer):
    @staticmethod
    def forward(ctx: Any, forward: Callable[..., Any], backward: Callable[..., Any], *inputs: Tensor) -> Any:
        outputs = forward(*inputs)
        ctx.pull = lambda gradients: backward(inputs, outputs, gradients)
        return tuple(outputs)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        return tuple(ctx.pull(gradients))


@register("py_func", effect=True)
def _py_func(function: Any, backward: Any, inputs: list[Tensor], kinds: list[Any], skipped: list[int]) -> Any:
    def forward(*tensors: Tensor) -> list[Tensor]:
        results = _listed(function(*(each.numpy() for each in tensors)))
        return [wrap(to_value(np.asarray(each), kind)) for each, kind in zip(results, kinds)]

    def pull(tensors: Any, outputs: Any, gradients: Any) -> list[Any]:
        kept = [each for position, each in enumerate((*tensors, *outputs)) if position not in skipped]
        found = _listed(backward(*(each.numpy() for each in (*kept, *gradients))))
        return [None if each is None else as_tensor(np.asarray(each)) for each in found]

    return forward(*inputs) if backward is None or not kinds else _Custom.apply(forward, pull, *inputs)


def py_func(
    func: Callable[..., Any], x: Any, out: Any, backward_func: Any = None, skip_vars_in_backward_input: Any = None
) -> Any:
    """Call `func` with the arrays of `x` on each run, and put its results in `out`, made by `block.create_var`.

    `backward_func` gets the inputs, the outputs and the outputs' gradients, and returns the inputs' gradients.
    """
    stager, inputs, outputs = required("static.py_func"), _listed(x), _listed(out)
    if not all(isinstance(each, Variable) for each in outputs):
        raise TypeError("py_func: `out` must be None, a Variable or a list of them.")
    unwanted = {each.name for each in _listed(skip_vars_in_backward_input)}
    skipped = [position for position, each in enumerate((*inputs, *outputs)) if each.name in unwanted]
    for each in outputs:
        set_stopped(each, backward_func is None)
    stager.append("py_func", [func, backward_func, inputs, [each._kind for each in outputs], skipped], outputs)
    return out


@register("pylayer")
def _pylayer(forward: Any, backward: Any, inputs: list[Tensor], outer: list[Tensor]) -> Any:
    return _Custom.apply(forward, lambda _, __, gradients: backward(*gradients, *outer), *inputs)


def static_pylayer(
    forward_fn: Callable[..., Any], inputs: Sequence[Variable], backward_fn: Any = None, name: str | None = None
) -> Any:
    """`forward_fn(*inputs)`, whose gradient is `backward_fn` of the outputs' gradients, or else absent."""
    stager = required("static.nn.static_pylayer")
    if backward_fn is None:
        results = [each.detach() for each in _listed(forward_fn(*inputs))]
        return results[0] if len(results) == 1 else results or None
    inputs = [stager.lift(each) for each in inputs]
    with stager.nested() as forward:
        forward.inputs = [stager.like(each) for each in inputs]
        forward.results = [stager.lift(each) for each in _listed(forward_fn(*forward.inputs))]
    with stager.nested() as backward:
        backward.inputs = [stager.like(each) for each in forward.results]
        backward.results = [stager.lift(each) for each in _listed(backward_fn(*backward.inputs))]
    if len(backward.results) != len(inputs):
        raise ValueError(
            f"static_pylayer: backward_fn must return {len(inputs)} gradients, got {len(backward.results)}."
        )
    # It runs after the Program has let go of the variables around it, so it takes those as arguments.
    outer = backward.free_variables()
    backward.inputs += outer
    outputs = [stager.like(each, stop_gradient=all(is_stopped(x) for x in inputs)) for each in forward.results]
    stager.append("pylayer", [forward, backward, inputs, outer], outputs)
    return outputs[0] if len(outputs) == 1 else outputs
