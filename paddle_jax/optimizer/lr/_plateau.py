"""The schedule that watches a metric."""

from typing import Any

import numpy as np

from ..._core.tensor import Tensor
from ._scheduler import LRScheduler, expect, expect_type


class ReduceOnPlateau(LRScheduler):
    """Multiplies the rate by `factor` once the metric has not improved for more than `patience` steps.

    An improvement must pass `threshold`, relative ("rel") or absolute ("abs"). After a reduction, `cooldown`
    steps are ignored. A reduction by no more than `epsilon` is skipped.
    """

    def __init__(
        self,
        learning_rate: float,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float = 0,
        epsilon: float = 1e-8,
        verbose: bool = False,
    ) -> None:
        self.mode, self.threshold_mode = mode.lower(), threshold_mode.lower()
        expect(self.mode in ("min", "max"), "mode", mode, "'min' or 'max'")
        expect(factor < 1, "factor", factor, "below 1")
        expect(self.threshold_mode in ("rel", "abs"), "threshold_mode", threshold_mode, "'rel' or 'abs'")
        self.factor, self.patience, self.threshold = factor, patience, threshold
        self.cooldown, self.min_lr, self.epsilon = cooldown, min_lr, epsilon
        self.cooldown_counter = self.num_bad_epochs = 0
        self.best: float | None = None
        self._start(learning_rate, 0, verbose)

    def state_keys(self) -> None:
        self.keys = ["cooldown_counter", "best", "num_bad_epochs", "last_epoch", "last_lr"]

    def _is_better(self, current: float, best: float) -> bool:
        margin = self.threshold * (best if self.threshold_mode == "rel" else 1)
        return current < best - margin if self.mode == "min" else current > best + margin

    def step(self, metrics: Any, epoch: int | None = None) -> None:  # type: ignore[override]
        """Take in this epoch's metric: a number, or a tensor or array of one element."""
        expect_type("metrics", metrics, int | float | np.number | np.ndarray | Tensor)
        if isinstance(metrics, np.ndarray | Tensor):
            expect(metrics.size == 1, "metrics", metrics.shape, "of one element", AssertionError)
            metrics = metrics.item()
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        if self.cooldown_counter > 0:
            self.cooldown_counter -= 1
            return
        if self.best is None or self._is_better(metrics, self.best):
            self.best, self.num_bad_epochs = metrics, 0
        else:
            self.num_bad_epochs += 1
        if self.num_bad_epochs > self.patience:
            self.cooldown_counter, self.num_bad_epochs = self.cooldown, 0
            reduced = max(self.last_lr * self.factor, self.min_lr)
            if self.last_lr - reduced > self.epsilon:
                self.last_lr = reduced
                self._report()
