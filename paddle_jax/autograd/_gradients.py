"""`paddle.grad` and `paddle.autograd.backward`."""

from collections.abc import Sequence
from typing import Any

from .._core.access import value_of
from .._core.autograd.backward import backpropagate, fill_gradients, seeds
from .._core.base import tracebacks
from .._core.dispatch import staging
from .._core.dispatch.apply import edge_of
from .._core.tensor import Edge, Tensor, snapshot, tensors_in, wrap
from ..ops.history import refuse_dump


def _listed(tensors: Any, what: str) -> list[Tensor]:
    listed = list(tensors) if isinstance(tensors, list | tuple | set) else [tensors]
    if not listed or not all(isinstance(each, Tensor) for each in listed):
        raise AssertionError(f"{what} must be a Tensor or a non-empty list of Tensors.")
    return listed


def _seeds(outputs: list[Tensor], gradients: Any) -> list[tuple[Edge, Tensor]]:
    given = list(gradients) if isinstance(gradients, list | tuple) else [] if gradients is None else [gradients]
    if given and len(given) != len(outputs):
        raise AssertionError(f"Got {len(given)} gradients for {len(outputs)} outputs.")
    return seeds(outputs, given or [None] * len(outputs))


@tracebacks.hiding
def backward(
    tensors: Tensor | Sequence[Tensor],
    grad_tensors: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool = False,
    *,
    dump_backward_graph_path: str | None = None,
) -> None:
    """`Tensor.backward` from several tensors in one pass."""
    refuse_dump(dump_backward_graph_path)
    fill_gradients(_seeds(_listed(tensors, "tensors"), grad_tensors), retain_graph)


def _edge(tensor: Tensor) -> Edge | None:
    return None if tensor.stop_gradient else edge_of(tensor)


@tracebacks.hiding
def grad(
    outputs: Tensor | Sequence[Tensor],
    inputs: Tensor | Sequence[Tensor],
    grad_outputs: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Tensor | Sequence[Tensor] | set[Tensor] | None = None,
    *,
    dump_backward_graph_path: str | None = None,
) -> list[Any]:
    """The gradient of the sum of `outputs` for each of `inputs`, leaving every `.grad` alone.

    With `create_graph` the results have a history of their own, so this works to any order.

    Args:
        outputs, inputs: A tensor or a list each. The result is always a list.
        grad_outputs: Weights shaped like each output; by default ones.
        retain_graph: Allow another pass through the same history; by default as `create_graph`.
        only_inputs: Must be True.
        allow_unused: Give None, and do not raise, for an input that the outputs do not depend on.
        no_grad_vars: Tensors to treat as constants.
        dump_backward_graph_path: Not supported.

    Example:
        >>> x = paddle.to_tensor(3.0, stop_gradient=False)
        >>> paddle.grad(x * x, x)[0].item()
        6.0
    """
    refuse_dump(dump_backward_graph_path)
    if not only_inputs:
        raise AssertionError("only_inputs=False is not supported; call backward() to fill every .grad.")
    if (stager := staging.stager()) is not None:
        staged = stager.gradients(outputs, inputs, grad_outputs, no_grad_vars)
        if not allow_unused and any(each is None for each in staged):
            raise ValueError("(InvalidArgument) The outputs do not depend on an input; pass allow_unused=True.")
        return [each if create_graph or each is None else each.detach() for each in staged]
    edges = [_edge(each) for each in _listed(inputs, "inputs")]
    stopped = no_grad_vars if isinstance(no_grad_vars, Tensor) else list(no_grad_vars or ())
    blocked = map(_edge, tensors_in(stopped))
    found = backpropagate(
        _seeds(_listed(outputs, "outputs"), grad_outputs),
        retain_graph=create_graph if retain_graph is None else retain_graph,
        create_graph=create_graph,
        targets={edge for edge in edges if edge},
        blocked={edge for edge in blocked if edge},
    )
    results: list[Tensor | None] = []
    for position, edge in enumerate(edges):
        if edge in found:
            results.append(snapshot(found[edge]) if create_graph else wrap(value_of(found[edge])))
        elif allow_unused:
            results.append(None)
        else:
            raise ValueError(
                f"(InvalidArgument) The outputs do not depend on input {position}, or it stops gradients. "
                "Pass allow_unused=True to get None for it."
            )
    return results
