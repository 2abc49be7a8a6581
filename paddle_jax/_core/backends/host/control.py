"""NumPy rules for primitives that hold other routines."""

from __future__ import annotations

import functools
from typing import Any

import jax
import numpy as np

import pallas_kernels

from ...base import settings
from ...ir.routine import Instruction, from_jaxpr, twin_jaxpr
from . import rules
from .interpreter import Interpreter
from .rules import Form, rule


@rule(*(each.name for each in pallas_kernels.TWINS if "pool" not in each.name))
def _twin(instruction: Instruction) -> Form:
    twin = Interpreter(from_jaxpr(twin_jaxpr(instruction.primitive, instruction.operands, instruction.params)))
    return lambda *operands: twin(operands) if instruction.primitive.multiple_results else twin(operands)[0]


@rule("remat2")
def _checkpoint(instruction: Instruction) -> Form:
    body = Interpreter(from_jaxpr(instruction.params["jaxpr"]))
    return lambda *operands: body(operands)


@rule("call_hi_primitive")
def _expanded(instruction: Instruction) -> Form:
    """Newer JAX keeps some of `jax.numpy`, such as `searchsorted`, as one primitive until it is lowered."""
    expand = functools.partial(instruction.primitive.to_lojax, **instruction.params)
    with jax.enable_x64(True):
        body = Interpreter(from_jaxpr(jax.make_jaxpr(expand)(*instruction.operands)))
    return lambda *operands: body(operands)


@rule("in_x64_mode")
def _users_function(instruction: Instruction) -> Form:
    """The body of a `jax_op`. It may hold any primitive, so it is left to JAX wherever that can run."""
    body = functools.cache(lambda: Interpreter(from_jaxpr(instruction.params["body"].jaxpr)))
    compiled = rules.through_jax(instruction)
    return lambda *operands: body()(operands) if settings.forked else compiled(*operands)


@rule("platform_index")
def _platform_index(instruction: Instruction) -> Form:
    """Which branch of `lax.platform_dependent` is the CPU's; None stands for the default."""
    choices = instruction.params["platforms"]
    index = next(i for i, names in enumerate(choices) if names is None or "cpu" in names)
    return lambda: np.array(index, instruction.results[0].dtype)


@rule("scan")
def _scan(instruction: Instruction) -> Form | None:
    jaxpr, length = instruction.params["jaxpr"], instruction.params["length"]
    if (len(jaxpr.in_avals), len(jaxpr.out_avals)) != (len(instruction.operands), len(instruction.results)):
        return None
    body = Interpreter(from_jaxpr(jaxpr))
    # JAX versions describe the grouping differently, but only what is scanned over loses an axis in the body.
    whole = sum(outer.ndim == inner.ndim for outer, inner in zip(instruction.operands, jaxpr.in_avals))
    carried = sum(outer.ndim == inner.ndim for outer, inner in zip(instruction.results, jaxpr.out_avals))
    times = range(length)[:: -1 if instruction.params["reverse"] else 1]

    def scan(*operands: Any) -> list[Any]:
        constants, carry = operands[: whole - carried], list(operands[whole - carried : whole])
        stacks = [np.empty(result.shape, result.dtype) for result in instruction.results[carried:]]
        for time in times:
            results = body([*constants, *carry, *(each[time] for each in operands[whole:])])
            carry = results[:carried]
            for stack, result in zip(stacks, results[carried:]):
                stack[time] = result
        return carry + stacks

    return scan


@rule("while")
def _while(instruction: Instruction) -> Form:
    params = instruction.params
    test, body = (Interpreter(from_jaxpr(params[name])) for name in ("cond_jaxpr", "body_jaxpr"))
    first, second = params["cond_nconsts"], params["cond_nconsts"] + params["body_nconsts"]

    def loop(*operands: Any) -> list[Any]:
        carry = list(operands[second:])
        while (going := test([*operands[:first], *carry])[0]).any():
            updated = body([*operands[first:second], *carry])
            if going.ndim:  # under vmap each element stops by itself
                masks = (going.reshape(going.shape + (1,) * (each.ndim - going.ndim)) for each in carry)
                updated = list(map(np.where, masks, updated, carry))
            carry = updated
        return carry

    return loop


@rule("cond")
def _cond(instruction: Instruction) -> Form:
    branches = [Interpreter(from_jaxpr(branch)) for branch in instruction.params["branches"]]
    return lambda index, *operands: branches[min(max(int(index), 0), len(branches) - 1)](operands)
