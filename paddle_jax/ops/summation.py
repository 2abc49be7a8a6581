"""Einstein summation. Paddle's rules differ from NumPy's: case is ignored, and an output label may repeat."""

import functools
import math
import re
from collections.abc import Sequence

import jax.numpy as jnp
import numpy as np

from .._core.dispatch.checks import same_dtype
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor

__all__ = ["einsum"]

_TERM = re.compile(r"[a-z]*(\.\.\.)?[a-z]*")


@functools.lru_cache(maxsize=256)
def _parsed(equation: str, ranks: tuple[int, ...]) -> tuple[str, str]:
    """The labels of the operands and of the result, with the axes under `...` labelled by capitals."""
    left, arrow, right = equation.replace(" ", "").lower().partition("->")
    terms = left.split(",")
    if len(terms) != len(ranks) or not all(_TERM.fullmatch(term) for term in (*terms, right)):
        raise AssertionError(f"einsum: {equation!r} is not an equation for {len(ranks)} operands.")
    unnamed = [rank - len(term.replace("...", "")) for term, rank in zip(terms, ranks)]
    if any(count < 0 or (count and "..." not in term) for term, count in zip(terms, unnamed)):
        raise AssertionError(f"einsum: {equation!r} does not fit operands with {list(ranks)} axes.")
    capitals = "".join(chr(ord("A") + i) for i in range(max(unnamed)))
    if not arrow:
        right = "..." + "".join(sorted(each for each in left if each.isalpha() and left.count(each) == 1))
    if capitals and "..." not in right:
        raise AssertionError(f"einsum: the result of {equation!r} needs `...` for the unnamed axes.")
    if missing := set(right) - set(left) - {"."}:
        raise ValueError(f"(InvalidArgument) einsum: no operand of {equation!r} has the labels {sorted(missing)}.")
    spelled = [term.replace("...", capitals[len(capitals) - count :]) for term, count in zip(terms, unnamed)]
    return ",".join(spelled), right.replace("...", capitals)


def _work(operands: Sequence[Array], left: str, right: str) -> int:
    sizes: dict[str, int] = {}
    for term, operand in zip(left.split(","), operands):
        sizes |= {label: size for label, size in zip(term, operand.shape) if size != 1}
    return math.prod(sizes.values()) // 4


@op(host=True, work=_work)
def _einsum(operands: Sequence[Array], left: str, right: str) -> Array:
    same_dtype("einsum", *operands)
    xp, distinct = namespace(*operands), "".join(dict.fromkeys(right))
    try:
        result = xp.einsum(f"{left}->{distinct}", *operands).astype(operands[0].dtype)
    except ValueError as error:
        shapes = ", ".join(str(list(each.shape)) for each in operands)
        raise ValueError(f"(InvalidArgument) einsum: the shapes {shapes} do not fit '{left}'. {error}") from None
    if distinct == right:
        return result
    if xp is np:
        return NotImplemented
    steps = dict(zip(distinct, jnp.ix_(*map(jnp.arange, result.shape))))
    zeros = jnp.zeros([steps[label].size for label in right], result.dtype)
    return zeros.at[tuple(steps[label] for label in right)].set(result)


@api
def einsum(equation: str, *operands: Tensor) -> Tensor:
    """Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.

    Args:
        equation: Labels for each operand's axes; `...` stands for broadcast ones. Without `->`, the result has the
            labels that occur once, in alphabetical order.
        operands: One tensor for each term.
        out: A tensor to write the result to.

    Example:
        >>> paddle.einsum("ij->j", paddle.to_tensor([[1, 2], [3, 4]])).tolist()
        [4, 6]
    """
    if not all(isinstance(each, Tensor) for each in operands):
        raise AssertionError("einsum takes its operands as separate Tensor arguments.")
    return _einsum(operands, *_parsed(equation, tuple([each.ndim for each in operands])))
