"""NumPy rules for decompositions and solves. They call what XLA calls, so signs and order are the same."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...ir.routine import Instruction, from_jaxpr
from .interpreter import Interpreter
from .rules import Form, rule


def _lapack(name: str, instruction: Instruction) -> Any:
    import scipy.linalg

    return scipy.linalg.get_lapack_funcs(name, dtype=instruction.operands[0].dtype)


def _each_matrix(instruction: Instruction, solve: Callable[..., Sequence[Any] | None]) -> Form:
    """`solve` over a batch. Where it returns None the results are NaN, as XLA's are when LAPACK fails."""
    batch = instruction.operands[0].shape[:-2]

    def run(*operands: Any) -> Any:
        results = [np.zeros(each.shape, each.dtype) for each in instruction.results]
        for at in np.ndindex(batch) if any(each.size for each in results) else ():
            found = solve(*(each[at] for each in operands))
            for position, result in enumerate(results):
                if found is None:
                    result[at] = complex(np.nan, np.nan) if result.dtype.kind == "c" else np.nan
                else:
                    result[at] = found[position]
        return results if instruction.primitive.multiple_results else results[0]

    return run


@rule("cholesky")
def _cholesky(instruction: Instruction) -> Form:
    potrf = _lapack("potrf", instruction)

    def factor(x: Any) -> Any:
        lower, failed = potrf(x, lower=True)
        return None if failed else [lower]

    return _each_matrix(instruction, factor)


def _permutations(swaps: Any, size: int) -> Any:
    order = np.tile(np.arange(size, dtype=swaps.dtype), (*swaps.shape[:-1], 1))
    for row in range(min(swaps.shape[-1], size)):
        other = swaps[..., row, None]
        other = np.where((other >= 0) & (other < size), other, row)
        moved = np.take_along_axis(order, other, -1)
        np.put_along_axis(order, other, order[..., row, None].copy(), -1)
        order[..., row, None] = moved
    return order


@rule("lu_pivots_to_permutation")
def _pivots_to_permutation(instruction: Instruction) -> Form:
    return lambda swaps: _permutations(swaps, instruction.params["permutation_size"])


@rule("lu")
def _lu(instruction: Instruction) -> Form:
    getrf = _lapack("getrf", instruction)

    def factor(x: Any) -> Any:
        packed, swaps = getrf(x)[:2] if x.size else (x, np.zeros(0, np.int32))
        order = list(range(len(x)))
        for row, other in enumerate(swaps.tolist()):
            order[row], order[other] = order[other], order[row]
        return packed, swaps, order

    return _each_matrix(instruction, factor)


@rule("triangular_solve")
def _triangular_solve(instruction: Instruction) -> Form:
    import scipy.linalg

    params, trsm = instruction.params, scipy.linalg.get_blas_funcs("trsm", dtype=instruction.operands[0].dtype)
    options = (not params["left_side"], params["lower"], params["transpose_a"], params["unit_diagonal"])
    return _each_matrix(instruction, lambda a, b: [trsm(1, a.conj() if params["conjugate_a"] else a, b, *options)])


@rule("custom_linear_solve")
def _linear_solve(instruction: Instruction) -> Form:
    """The operands are the constants of four functions, of which only `solve` runs, then the right-hand sides."""
    counts, solve = (
        instruction.params["const_lengths"],
        Interpreter(from_jaxpr(instruction.params["jaxprs"].solve)),
    )
    first = counts.matvec + counts.vecmat
    return lambda *operands: solve([*operands[first : first + counts.solve], *operands[sum(counts) :]])


@rule("qr")
def _qr(instruction: Instruction) -> Form | None:
    if instruction.params["pivoting"]:
        return None
    import scipy.linalg

    mode = "full" if instruction.params["full_matrices"] else "economic"

    def factor(x: Any) -> Any:
        return scipy.linalg.qr(x, mode=mode, check_finite=False) if x.size else (np.eye(len(x)), x)

    return _each_matrix(instruction, factor)


def _iterative(instruction: Instruction, solve: Callable[[Any], Sequence[Any]]) -> Form:
    """For the routines that may not converge, and that may never return from a matrix that is not finite."""

    def attempt(x: Any) -> Any:
        try:
            return solve(x) if np.isfinite(x).all() else None
        except np.linalg.LinAlgError:
            return None

    return _each_matrix(instruction, attempt)


@rule("svd")
def _svd(instruction: Instruction) -> Form | None:
    params = instruction.params
    if params["subset_by_index"] is not None:
        return None
    import scipy.linalg

    def factor(x: Any) -> Any:
        if not x.size:
            return 0, np.eye(x.shape[0]), np.eye(x.shape[1])
        found = scipy.linalg.svd(x, params["full_matrices"], params["compute_uv"], check_finite=False)
        return (found[1], found[0], found[2]) if params["compute_uv"] else [found]

    return _iterative(instruction, factor)


@rule("eigh")
def _eigh(instruction: Instruction) -> Form | None:
    if instruction.params["subset_by_index"] is not None:
        return None
    evd = _lapack("heevd" if instruction.operands[0].dtype.kind == "c" else "syevd", instruction)

    def factor(x: Any) -> Any:
        values, vectors, failed = evd(x, lower=instruction.params["lower"])
        return None if failed else (vectors, values)

    return _each_matrix(instruction, factor)


@rule("eig")
def _eig(instruction: Instruction) -> Form:
    import scipy.linalg

    left, right = (instruction.params[f"compute_{side}_eigenvectors"] for side in ("left", "right"))

    def factor(x: Any) -> Any:
        found = scipy.linalg.eig(x, left=left, right=right, check_finite=False)
        return found if left or right else [found]

    return _iterative(instruction, factor)
