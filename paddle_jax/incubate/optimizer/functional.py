"""Quasi-Newton minimization of a function of one vector. It reads values at every step, so it is eager only."""

from __future__ import annotations

import collections
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import autograd, ops
from ..._core.dispatch import staging
from ..._core.tensor import Tensor
from ...optimizer._line_search import Trial, strong_wolfe

__all__ = ["minimize_bfgs", "minimize_lbfgs"]


class _Dense:
    """BFGS's estimate of the inverse Hessian."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix

    def times(self, vector: np.ndarray) -> np.ndarray:
        return self.matrix @ vector  # type: ignore[no-any-return]

    def learn(self, move: np.ndarray, change: np.ndarray) -> None:
        projection = np.eye(len(move), dtype=move.dtype) - np.outer(move, change) / (move @ change)
        self.matrix = projection @ self.matrix @ projection.T + np.outer(move, move) / (move @ change)


class _Limited:
    """The same estimate, kept as a first guess and the latest moves."""

    def __init__(self, first: np.ndarray | None, size: int) -> None:
        self._first = first
        self._history: collections.deque[tuple[np.ndarray, np.ndarray]] = collections.deque(maxlen=size)

    def times(self, vector: np.ndarray) -> np.ndarray:
        shares = []
        for move, change in reversed(self._history):
            shares.append(move @ vector / (move @ change))
            vector = vector - shares[-1] * change
        vector = vector if self._first is None else self._first @ vector
        for move, change in self._history:
            vector = vector + (shares.pop() - change @ vector / (move @ change)) * move
        return vector

    def learn(self, move: np.ndarray, change: np.ndarray) -> None:
        self._history.append((move, change))


def _first_estimate(given: Tensor | None, line_search: str, dtype: str) -> np.ndarray | None:
    """Check the options that both methods take."""
    if staging.stager() is not None:
        raise NotImplementedError(
            "minimize_bfgs and minimize_lbfgs cannot be added to a Program; run them eagerly."
        )
    if dtype not in ("float32", "float64"):
        raise ValueError(f"dtype must be 'float32' or 'float64', got {dtype!r}.")
    if line_search != "strong_wolfe":
        raise NotImplementedError(f"line_search_fn must be 'strong_wolfe', got {line_search!r}.")
    matrix = None if given is None else given.numpy().astype(dtype)
    if matrix is not None and not (np.allclose(matrix, matrix.T) and np.linalg.eigvalsh(matrix).min() > 0):
        raise ValueError("initial_inverse_hessian_estimate must be symmetric and positive definite.")
    return matrix


def _minimize(
    function: Callable[[Tensor], Tensor],
    position: np.ndarray,
    estimate: _Dense | _Limited,
    iterations: int,
    tolerances: tuple[float, float],
    trials: int,
    first_step: float,
) -> list[Tensor]:
    calls, direction = 0, np.zeros_like(position)

    def evaluate(step: Any) -> Trial:
        nonlocal calls
        calls += 1
        point = ops.to_tensor((position + step * direction).astype(position.dtype), stop_gradient=False)
        with autograd.enable_grad():
            loss = function(point)
        gradient = autograd.grad(loss, point)[0].numpy()
        return Trial(step, loss.numpy().reshape(())[()], gradient, gradient @ direction)

    here = evaluate(0.0)
    converged = np.abs(here.gradient).max() < tolerances[0]
    for _ in range(0 if converged else iterations):
        direction = -estimate.times(here.gradient)
        origin, reach = Trial(0.0, here.loss, here.gradient, here.gradient @ direction), np.abs(direction).max()
        there = strong_wolfe(evaluate, origin, first_step, reach, trials)
        move, change = (there.step * direction).astype(position.dtype), there.gradient - here.gradient
        if move @ change > 0:
            estimate.learn(move, change)
        position, here = position + move, there
        converged = np.abs(here.gradient).max() < tolerances[0] or reach < tolerances[1]
        if converged or not there.step:
            break
    return list(map(ops.to_tensor, ([bool(converged)], [calls], position, np.asarray(here.loss), here.gradient)))


def minimize_bfgs(
    objective_func: Callable[[Tensor], Tensor],
    initial_position: Tensor,
    max_iters: int = 50,
    tolerance_grad: float = 1e-07,
    tolerance_change: float = 1e-09,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`(converged, calls, position, value, gradient, inverse Hessian)`."""
    first = _first_estimate(initial_inverse_hessian_estimate, line_search_fn, dtype)
    estimate = _Dense(np.eye(len(initial_position), dtype=dtype) if first is None else first)
    found = _minimize(
        objective_func, initial_position.numpy().astype(dtype), estimate, max_iters,
        (tolerance_grad, tolerance_change), max_line_search_iters, initial_step_length,
    )  # fmt: skip
    return *found, ops.to_tensor(estimate.matrix)


def minimize_lbfgs(
    objective_func: Callable[[Tensor], Tensor],
    initial_position: Tensor,
    history_size: int = 100,
    max_iters: int = 50,
    tolerance_grad: float = 1e-08,
    tolerance_change: float = 1e-08,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`(converged, calls, position, value, gradient)`, remembering only `history_size` moves."""
    estimate = _Limited(_first_estimate(initial_inverse_hessian_estimate, line_search_fn, dtype), history_size)
    found = _minimize(
        objective_func, initial_position.numpy().astype(dtype), estimate, max_iters,
        (tolerance_grad, tolerance_change), max_line_search_iters, initial_step_length,
    )  # fmt: skip
    return tuple(found)
