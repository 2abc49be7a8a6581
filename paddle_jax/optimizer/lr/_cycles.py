"""Schedules that rise and fall."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from ._scheduler import LRScheduler, expect, expect_count, expect_type


def _cosine(start: float, end: float, done: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * done)) / 2


def _line(start: float, end: float, done: float) -> float:
    return start + (end - start) * done


class CosineAnnealingDecay(LRScheduler):
    """Half a cosine from `learning_rate` down to `eta_min` over `T_max` epochs, then up again.

    Each rate is computed from the one before, so a change made to `last_lr` carries forward.

    Args:
        learning_rate: The rate at epoch 0.
        T_max: An int, counted in calls of `step()`.
        last_epoch: The last epoch done, when resuming; -1 starts afresh.
        verbose: Print each new rate.

    Example:
        >>> schedule = paddle.optimizer.lr.CosineAnnealingDecay(1.0, T_max=2)
        >>> schedule.step()
        >>> round(schedule(), 3)
        0.5
    """

    def __init__(
        self, learning_rate: float, T_max: int, eta_min: float = 0, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        expect_type("T_max", T_max, int)
        expect_type("eta_min", eta_min, int | float)
        expect_count("T_max", T_max)
        self.T_max, self.eta_min = T_max, float(eta_min)
        super().__init__(learning_rate, last_epoch, verbose)

    def _start(self, learning_rate: float, last_epoch: int, verbose: bool) -> None:
        super()._start(learning_rate, last_epoch, verbose)
        if last_epoch > 0:  # the first step builds on this rate, so it must lie on the curve
            self.last_lr = _cosine(self.base_lr, self.eta_min, last_epoch / self.T_max)

    def get_lr(self) -> float:
        if self.last_epoch == 0:
            return self.base_lr
        now, before = (_cosine(1, 0, (self.last_epoch - back) / self.T_max) for back in (0, 1))
        if (self.last_epoch - 1) % (2 * self.T_max) == self.T_max:  # leaving the bottom, where `before` is 0
            return self.last_lr + (self.base_lr - self.eta_min) * now
        return self.eta_min + (self.last_lr - self.eta_min) * now / before

    def _get_closed_form_lr(self) -> float:
        return _cosine(self.base_lr, self.eta_min, self.last_epoch / self.T_max)


class CosineAnnealingWarmRestarts(LRScheduler):
    """Half a cosine down to `eta_min` over `T_0` epochs, restarted with a period `T_mult` times as long."""

    def __init__(
        self,
        learning_rate: float,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect_count("T_0", T_0, ValueError)
        expect_count("T_mult", T_mult, ValueError)
        self.T_0, self.T_mult, self.eta_min = T_0, T_mult, eta_min
        self._locate(last_epoch)
        super().__init__(learning_rate, last_epoch, verbose)

    def _locate(self, epoch: float) -> None:
        """Set `T_i` to the length of the period that holds `epoch`, and `T_cur` to the place in it."""
        self.T_i, self.T_cur = self.T_0, epoch % self.T_0 if self.T_mult == 1 and epoch > 0 else epoch
        while self.T_cur >= self.T_i:
            self.T_cur -= self.T_i
            self.T_i *= self.T_mult

    def get_lr(self) -> float:
        return _cosine(self.base_lr, self.eta_min, self.T_cur / self.T_i)

    def step(self, epoch: float | None = None) -> None:
        """Move to the next epoch, or jump to `epoch`, which may be fractional."""
        if epoch is None:
            self._locate(self.last_epoch + 1 + self.T_cur % 1)
        else:
            expect(epoch >= 0, "epoch", epoch, "at least 0")
            self._locate(epoch)
        super().step(None if epoch is None else math.floor(epoch))

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        super().set_state_dict(state_dict)
        self._locate(self.last_epoch)


class OneCycleLR(LRScheduler):
    """Rises from `max_learning_rate / divide_factor` for `phase_pct` of the run, then falls to the end rate.

    With `three_phase` it first falls back to where it started, as fast as it rose.
    """

    def __init__(
        self,
        max_learning_rate: float,
        total_steps: int,
        divide_factor: float = 25.0,
        end_learning_rate: float = 0.0001,
        phase_pct: float = 0.3,
        anneal_strategy: str = "cos",
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        for name, rate in (("max_learning_rate", max_learning_rate), ("end_learning_rate", end_learning_rate)):
            expect_type(name, rate, int | float)
            expect(rate >= 0, name, rate, "at least 0")
        expect_type("total_steps", total_steps, int)
        expect_count("total_steps", total_steps, ValueError)
        expect_type("phase_pct", phase_pct, float)
        expect(0 <= phase_pct <= 1, "phase_pct", phase_pct, "in [0, 1]")
        expect(not three_phase or phase_pct < 0.5, "phase_pct", phase_pct, "below 0.5 with `three_phase`")
        expect_type("divide_factor", divide_factor, int | float)
        expect(anneal_strategy in ("cos", "linear"), "anneal_strategy", anneal_strategy, "'cos' or 'linear'")
        self.total_steps, self.anneal_func = total_steps, _cosine if anneal_strategy == "cos" else _line
        first, peak = max_learning_rate / divide_factor, phase_pct * total_steps - 1
        # The (step, rate) points between which the rate anneals.
        self._corners = [(0.0, first), (peak, max_learning_rate), (total_steps - 1, end_learning_rate)]
        if three_phase:
            self._corners.insert(2, (2 * peak, first))
        super().__init__(first, last_epoch, verbose)

    def get_lr(self) -> float:
        step, corners = self.last_epoch, self._corners
        if step > self.total_steps:
            raise ValueError(f"OneCycleLR was made for {self.total_steps} steps, but this is step {step}.")
        phase = next((i for i in range(1, len(corners)) if step <= corners[i][0]), len(corners) - 1)
        (begin, start), (finish, end) = corners[phase - 1 : phase + 1]
        return self.anneal_func(start, end, (step - begin) / (finish - begin) if finish != begin else 1)


class CyclicLR(LRScheduler):
    """Triangles between the two rates. Their height halves each cycle in the mode "triangular2", shrinks by
    `exp_gamma` each step in "exp_range", or is scaled by `scale_fn` of the cycle or of the iteration.
    """

    def __init__(
        self,
        base_learning_rate: float,
        max_learning_rate: float,
        step_size_up: int,
        step_size_down: int | None = None,
        mode: str = "triangular",
        exp_gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect_type("max_learning_rate", max_learning_rate, int | float)
        expect(max_learning_rate >= 0, "max_learning_rate", max_learning_rate, "at least 0")
        step_size_down = step_size_up if step_size_down is None else step_size_down
        for name, size in (("step_size_up", step_size_up), ("step_size_down", step_size_down)):
            expect_type(name, size, int)
            expect_count(name, size, ValueError)
        expect_type("exp_gamma", exp_gamma, float)
        modes = ("triangular", "triangular2", "exp_range")
        expect(mode in modes or scale_fn is not None, "mode", mode, f"one of {modes}")
        expect(scale_mode in ("cycle", "iterations"), "scale_mode", scale_mode, "'cycle' or 'iterations'")
        self.cycle_size = step_size_up + step_size_down
        self.step_up_pct = step_size_up / self.cycle_size
        self.max_lr, self.amplitude = float(max_learning_rate), max_learning_rate - base_learning_rate
        self.mode, self.gamma, self.scale_fn, self.scale_mode = mode, exp_gamma, scale_fn, scale_mode
        super().__init__(base_learning_rate, last_epoch, verbose)

    def _height(self, finished_cycles: int) -> float:
        if self.scale_fn is not None:
            return self.scale_fn(finished_cycles + 1.0 if self.scale_mode == "cycle" else self.last_epoch)
        if self.mode == "exp_range":
            return self.gamma**self.last_epoch
        return 0.5**finished_cycles if self.mode == "triangular2" else 1.0

    def get_lr(self) -> float:
        finished_cycles, into = divmod(self.last_epoch, self.cycle_size)
        done, up = into / self.cycle_size, self.step_up_pct
        return self.base_lr + self.amplitude * min(done / up, (1 - done) / (1 - up)) * self._height(
            finished_cycles
        )
