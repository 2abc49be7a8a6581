"""The table of NumPy rules. A primitive without one is left to JAX."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import jax
import numpy as np

from ... import place
from ...base import settings
from ...ir.routine import Instruction

Form: TypeAlias = Callable[..., Any]
# A rule sees an instruction once and returns the function that runs it, or None to leave it to JAX.
Rule: TypeAlias = Callable[[Instruction], Form | None]
RULES: dict[str, Rule] = {}
# The primitives whose forms take all sizes from their operands, so that one serves any of that rank and dtype.
ANY_SIZE: set[str] = set()
ELEMENTWISE: set[str] = set()
WRITES: set[str] = set()


def rule(
    *names: str, any_size: bool = False, elementwise: bool = False, writes: bool = False
) -> Callable[[Rule], Rule]:
    """An `elementwise` rule's form broadcasts its operands, and may be given any part of them.

    The form of one that `writes` may be `overwriting`.
    """

    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, function))
        ANY_SIZE.update(names if any_size or elementwise else ())
        ELEMENTWISE.update(names if elementwise else ())
        WRITES.update(names if writes else ())
        return function

    return register


def identity(x: Any) -> Any:
    return x


def is_narrow_float(dtype: np.dtype) -> bool:
    """Whether NumPy should compute this dtype in float32, for speed and for accurate sums."""
    return dtype.kind not in "biu" and dtype.itemsize < 4


def widened(x: Any) -> Any:
    return x.astype(np.float32) if is_narrow_float(x.dtype) else x


def through_jax(instruction: Instruction) -> Form:
    def run(*operands: Any) -> Any:
        if settings.forked:
            raise RuntimeError(
                f"The JAX primitive `{instruction.primitive.name}` needs XLA, which cannot run in a forked "
                "process such as a DataLoader worker. Use Paddle's ops or NumPy there, or num_workers=0."
            )
        with jax.enable_x64(True), jax.default_device(place.current_device()):
            results = instruction.primitive.bind(*operands, **instruction.params)
        # Random keys have no NumPy form; only primitives without a rule consume them.
        return jax.tree.map(lambda each: np.asarray(each) if isinstance(each.dtype, np.dtype) else each, results)

    return run


def is_plain(instruction: Instruction) -> bool:
    return all(isinstance(aval.dtype, np.dtype) for aval in instruction.operands + instruction.results)


def form_of(instruction: Instruction) -> Form:
    if instruction.host_form is None:
        found = RULES.get(instruction.primitive.name)
        form = found(instruction) if found and is_plain(instruction) else None
        instruction.host_form = form or through_jax(instruction)
    return instruction.host_form


def is_fixed(shape: Sequence[Any]) -> bool:
    return all(type(size) is int for size in shape)


def needs_sizes(instruction: Instruction) -> bool:
    name = instruction.primitive.name
    if name in ANY_SIZE:
        return False
    return name == "size" or not all(is_fixed(each.shape) for each in instruction.operands + instruction.results)


def overwriting(write: Form) -> Form:
    """The form of `write`, which changes its first operand and returns it. That is a copy, unless it dies here."""

    def form(x: Any, *others: Any) -> Any:
        return write(np.array(x), *others)

    form.in_place = write  # type: ignore[attr-defined]
    return form
