"""A line search for the strong Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

_SUFFICIENT_DECREASE, _CURVATURE = 1e-4, 0.9
_SMALLEST_MOVE = 1e-9


class Trial(NamedTuple):
    """The loss, its gradient and its slope along the line, at a distance of `step`."""

    step: Any
    loss: Any
    gradient: np.ndarray
    slope: Any


def _cubic_minimum(a: Trial, b: Trial, low: Any, high: Any) -> Any:
    """The lowest point in `[low, high]` of the cubic that has both trials' losses and slopes."""
    a, b = sorted((a, b), key=lambda trial: trial.step)
    with np.errstate(all="ignore"):
        bend = a.slope + b.slope - 3 * (a.loss - b.loss) / (a.step - b.step)
        root = np.sqrt(bend**2 - a.slope * b.slope)
        lowest = b.step - (b.step - a.step) * (b.slope + root - bend) / (b.slope - a.slope + 2 * root)
    return (low + high) / 2 if np.isnan(lowest) else min(max(lowest, low), high)


def strong_wolfe(
    evaluate: Callable[[Any], Trial], origin: Trial, step: Any, reach: float, most_trials: int = 25
) -> Trial:
    """A trial that lowers the loss enough and has a flat slope. `reach` is the direction's largest element."""

    def is_too_high(trial: Trial) -> bool:
        return not trial.loss <= origin.loss + _SUFFICIENT_DECREASE * trial.step * origin.slope

    def is_flat(trial: Trial) -> bool:
        return abs(trial.slope) <= -_CURVATURE * origin.slope

    # Walk outwards until two trials enclose a minimum.
    before, trial, tried = origin, evaluate(step), 0
    while not (is_too_high(trial) or (tried > 1 and trial.loss >= before.loss)):
        if is_flat(trial):
            return trial
        if trial.slope >= 0:
            break
        further = _cubic_minimum(before, trial, trial.step + 0.01 * (trial.step - before.step), 10 * trial.step)
        before, trial, tried = trial, evaluate(further), tried + 1
        if tried == most_trials:
            before = origin
            break

    best, other = (trial, before) if trial.loss < before.loss else (before, trial)
    was_near_edge = False
    for _ in range(tried, most_trials):
        low, high = sorted((best.step, other.step))
        if (high - low) * reach < _SMALLEST_MOVE:
            break
        step, margin = _cubic_minimum(best, other, low, high), 0.1 * (high - low)
        is_near_edge = min(high - step, step - low) < margin
        if is_near_edge and (was_near_edge or not low < step < high):  # else the interval would hardly shrink
            step, is_near_edge = high - margin if high - step < step - low else low + margin, False
        trial, was_near_edge = evaluate(step), is_near_edge
        if is_too_high(trial) or trial.loss >= best.loss:
            best, other = (trial, best) if trial.loss < best.loss else (best, trial)
        elif is_flat(trial):
            return trial
        else:
            best, other = trial, best if trial.slope * (other.step - best.step) >= 0 else other
    return best
