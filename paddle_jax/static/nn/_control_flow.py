"""Branches and loops as functions. They work in static mode, in eager mode and under `to_static`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import CellType
from typing import Any

from ..._core.access import dtype_of
from ..._core.tensor import Tensor
from ...jit import _runtime

Branch = Callable[[], Any]


def _check_callable(function: Any, what: str) -> None:
    if not callable(function):
        raise TypeError(f"{what} must be callable, got {type(function).__name__}.")


def cond(
    pred: Tensor,
    true_fn: Branch | None = None,
    false_fn: Branch | None = None,
    name: str | None = None,
    return_names: Any = None,
) -> Any:
    """`true_fn()` if the one-element `pred` holds, else `false_fn()`. Both must return the same structure."""
    branches = [(lambda: None) if each is None else each for each in (true_fn, false_fn)]
    for each in branches:
        _check_callable(each, "cond: a branch")
    return _runtime.choose(pred, *map(_runtime.convert, branches))


def case(
    pred_fn_pairs: Sequence[tuple[Tensor, Branch]], default: Branch | None = None, name: str | None = None
) -> Any:
    """The result of the first function whose predicate holds; else of `default`, or of the last function."""
    if not isinstance(pred_fn_pairs, list | tuple) or not all(
        isinstance(p, tuple) and len(p) == 2 for p in pred_fn_pairs
    ):
        raise TypeError("case takes a list of (predicate, function) tuples.")
    if default is None:
        return case(pred_fn_pairs[:-1], pred_fn_pairs[-1][1])
    _check_callable(default, "case: default")
    if not pred_fn_pairs:
        return _runtime.convert(default)()
    predicate, function = pred_fn_pairs[0]
    return cond(predicate, function, lambda: case(pred_fn_pairs[1:], default))


def switch_case(
    branch_index: Tensor, branch_fns: Any, default: Branch | None = None, name: str | None = None
) -> Any:
    """The result of the function numbered `branch_index`; else of `default`, or of the highest-numbered one.

    `branch_fns` is a list of functions, a list of (number, function) pairs, or a dict.
    """
    if not isinstance(branch_index, Tensor) or dtype_of(branch_index).kind not in "iu":
        raise TypeError("switch_case: branch_index must be an integer Tensor.")
    items = list(branch_fns.items() if isinstance(branch_fns, Mapping) else branch_fns)
    pairs: list[Any] = list(enumerate(items)) if all(map(callable, items)) else items
    if not all(isinstance(each, tuple) and len(each) == 2 and isinstance(each[0], int) for each in pairs):
        raise TypeError("switch_case: branch_fns must hold functions, or (int, function) tuples.")
    if len(dict(pairs)) != len(pairs):
        raise ValueError("switch_case: two branches have the same number.")
    return case(
        [(branch_index == number, each) for number, each in sorted(pairs, key=lambda pair: pair[0])], default
    )


def while_loop(
    cond: Callable[..., Tensor],
    body: Callable[..., Any],
    loop_vars: Sequence[Any],
    is_test: bool = False,
    name: str | None = None,
) -> list[Any]:
    """`while cond(*loop_vars): loop_vars = body(*loop_vars)`. Gradients flow through it, and shapes may change."""
    _check_callable(cond, "while_loop: cond")
    _check_callable(body, "while_loop: body")
    if not isinstance(loop_vars, list | tuple):
        raise TypeError(f"while_loop: loop_vars must be a list or tuple, got {type(loop_vars).__name__}.")
    if not loop_vars:
        raise ValueError("while_loop: loop_vars must not be empty.")
    carried = CellType(list(loop_vars))

    def step() -> None:
        result = _runtime.convert(body)(*carried.cell_contents)
        carried.cell_contents = list(result) if isinstance(result, list | tuple) else [result]
        if len(carried.cell_contents) != len(loop_vars):
            raise ValueError(
                f"while_loop: body must return {len(loop_vars)} values, got {len(carried.cell_contents)}."
            )

    _runtime.while_(lambda: _runtime.convert(cond)(*carried.cell_contents), step, _runtime.Cells([carried]))
    return carried.cell_contents  # type: ignore[no-any-return]
