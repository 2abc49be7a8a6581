"""A branch on a tensor, as `lax.cond`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from jax import lax

from ..._core.base.recorder import current
from ..._core.tensor import Tensor
from ..._core.tracing.capture import Abandoned, Capture
from .._structures import as_tensors, merged
from .paths import (
    Choice,
    Variables,
    apply_function,
    give_up,
    moved,
    no_faults,
    peek,
    region_of,
    resolved,
    write_back,
)


def _distinct(tensors: Sequence[Tensor]) -> list[Tensor]:
    return list({id(each): each for each in tensors}.values())


def branch(
    condition: Tensor, if_true: Callable[[], None], if_false: Callable[[], None], variables: Variables
) -> None:
    """Capture both branches and choose between their results, or failing that, leave those of the real one."""
    outer, restore = current.top.capture, variables.checkpoint()
    holds = peek(outer, condition)
    first, second = (if_false, if_true) if holds is False else (if_true, if_false)
    with Capture() as real:
        first()
    if real.interruption:
        return
    outcome, redo = variables.get(), real.rewind()
    other = Capture(speculative=True)
    try:
        restore()
        try:
            with other:
                second()
        finally:
            other_redo = other.rewind()
        paths = [(real, redo, outcome), (other, other_redo, variables.get())]
        variables.set(_choose(condition, paths[::-1] if holds is False else paths))
    except (Abandoned, Exception) as error:
        variables.set(outcome)
        redo()
        give_up(outer, error)


def _choose(condition: Tensor, paths: list[tuple[Capture, Callable[[], None], list[Any]]]) -> list[Any]:
    pairs: list[tuple[Tensor, Tensor]] = []

    def note(a: Any, b: Any) -> Choice:
        pairs.append(as_tensors(a, b))
        return Choice(len(pairs) - 1)

    template = [merged(a, b, note) for a, b in zip(paths[0][2], paths[1][2])]
    written = []
    for capture, redo, _ in paths:
        redo()
        written += [each.tensor for each in capture.written()]
        capture.rewind()
    written = _distinct(written)
    regions = [region_of(*path[:2], [pair[side] for pair in pairs] + written) for side, path in enumerate(paths)]
    read = [capture.outside_tensors() for capture, _, _ in paths]
    inputs = _distinct([condition, *read[0], *read[1]])
    where = {id(each): position for position, each in enumerate(inputs)}
    positions = [[where[id(each)] for each in tensors] for tensors in read]
    count = len(pairs) + len(written)

    def side(taken: int, arrays: Sequence[Any]) -> list[Any]:
        results = regions[taken](*(arrays[position] for position in positions[taken]))
        evidence = [results[count:] if each == taken else no_faults(regions[each]) for each in (0, 1)]
        return results[:count] + evidence[0] + evidence[1]

    def function(*arrays: Any) -> Any:
        return lax.cond(arrays[0].reshape(()) != 0, lambda: side(0, arrays), lambda: side(1, arrays))

    reach = [moved(a, positions[0]) | moved(b, positions[1]) for a, b in zip(*(r.reach[:count] for r in regions))]
    checks = regions[0].checks + regions[1].checks
    results = (
        apply_function("cond", function, inputs, reach + [0] * len(checks), checks) if count or checks else []
    )
    write_back(written, results[len(pairs) :])
    return [resolved(each, results) for each in template]
