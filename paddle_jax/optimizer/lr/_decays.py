"""Schedules that decay or warm up."""

import bisect
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._scheduler import LRScheduler, expect, expect_count, expect_type


class NoamDecay(LRScheduler):
    """`learning_rate / sqrt(d_model) * min(epoch ** -0.5, epoch * warmup_steps ** -1.5)`."""

    def __init__(
        self,
        d_model: int,
        warmup_steps: int,
        learning_rate: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect(d_model > 0, "d_model", d_model, "positive")
        self.d_model, self.warmup_steps = d_model, warmup_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        epoch = self.last_epoch
        return (
            self.base_lr * self.d_model**-0.5 * min(epoch**-0.5 if epoch else 1, epoch * self.warmup_steps**-1.5)
        )


class PiecewiseDecay(LRScheduler):
    """`values[i]` until the epoch `boundaries[i]`, and the last value after them all."""

    def __init__(
        self, boundaries: Sequence[int], values: Sequence[float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        expect(len(boundaries) > 0, "boundaries", boundaries, "non-empty")
        expect(len(values) > len(boundaries), "values", values, "longer than `boundaries`")
        self.boundaries, self.values = boundaries, values
        super().__init__(last_epoch=last_epoch, verbose=verbose)

    def get_lr(self) -> float:
        ahead = (value for end, value in zip(self.boundaries, self.values) if self.last_epoch < end)
        return next(ahead, self.values[-1])


class _GammaDecay(LRScheduler):
    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        self._check(gamma)
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def _check(self, gamma: float) -> None:
        """Raise if this schedule cannot take `gamma`."""


class NaturalExpDecay(_GammaDecay):
    """`learning_rate * exp(-gamma * epoch)`."""

    def _check(self, gamma: float) -> None:
        expect(gamma > 0, "gamma", gamma, "positive", AssertionError)

    def get_lr(self) -> float:
        return self.base_lr * math.exp(-self.gamma * self.last_epoch)


class InverseTimeDecay(_GammaDecay):
    """`learning_rate / (1 + gamma * epoch)`."""

    def get_lr(self) -> float:
        return self.base_lr / (1 + self.gamma * self.last_epoch)


class ExponentialDecay(_GammaDecay):
    """`learning_rate * gamma ** epoch`."""

    def _check(self, gamma: float) -> None:
        expect(0 < gamma < 1, "gamma", gamma, "between 0 and 1", AssertionError)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma**self.last_epoch


class PolynomialDecay(LRScheduler):
    """`(learning_rate - end_lr) * (1 - epoch / decay_steps) ** power + end_lr`, then `end_lr`.

    With `cycle`, `decay_steps` instead grows to its next multiple each time that it is passed.
    """

    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        end_lr: float = 0.0001,
        power: float = 1.0,
        cycle: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect_count("decay_steps", decay_steps)
        expect(power > 0, "power", power, "positive", AssertionError)
        self.decay_steps, self.end_lr, self.power, self.cycle = decay_steps, end_lr, power, cycle
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        span = self.decay_steps * (max(math.ceil(self.last_epoch / self.decay_steps), 1) if self.cycle else 1)
        return (self.base_lr - self.end_lr) * (1 - min(self.last_epoch, span) / span) ** self.power + self.end_lr


class LinearWarmup(LRScheduler):
    """A line from `start_lr` towards `end_lr` for `warmup_steps`, then `learning_rate`: a rate or schedule."""

    def __init__(
        self,
        learning_rate: float | LRScheduler,
        warmup_steps: int,
        start_lr: float,
        end_lr: float,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect_type("learning_rate", learning_rate, int | float | LRScheduler)
        expect_count("warmup_steps", warmup_steps)
        expect(end_lr > start_lr, "end_lr", end_lr, f"above `start_lr` ({start_lr})", AssertionError)
        self.learning_rate, self.warmup_steps = learning_rate, warmup_steps
        self.start_lr, self.end_lr = start_lr, end_lr
        super().__init__(start_lr, last_epoch, verbose)

    def get_lr(self) -> float:
        if self.last_epoch < self.warmup_steps:
            return (self.end_lr - self.start_lr) * self.last_epoch / self.warmup_steps + self.start_lr
        if not isinstance(self.learning_rate, LRScheduler):
            return self.learning_rate
        self.learning_rate.step(self.last_epoch - self.warmup_steps)
        return self.learning_rate()

    def state_dict(self) -> dict[str, Any]:
        state = super().state_dict()
        if isinstance(self.learning_rate, LRScheduler):
            state["LinearWarmup_LR"] = self.learning_rate.state_dict()
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        if isinstance(self.learning_rate, LRScheduler):
            self.learning_rate.set_state_dict(state_dict["LinearWarmup_LR"])
        super().set_state_dict(state_dict)


class MultiStepDecay(LRScheduler):
    """Multiplies the rate by `gamma` at each of the epochs `milestones`."""

    def __init__(
        self,
        learning_rate: float,
        milestones: Sequence[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect_type("milestones", milestones, list | tuple)
        expect(all(a < b for a, b in itertools.pairwise(milestones)), "milestones", milestones, "increasing")
        expect(gamma < 1, "gamma", gamma, "below 1")
        self.milestones, self.gamma = milestones, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** bisect.bisect_right(self.milestones, self.last_epoch)


class StepDecay(LRScheduler):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    def __init__(
        self, learning_rate: float, step_size: int, gamma: float = 0.1, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        expect_type("step_size", step_size, int)
        expect(gamma < 1, "gamma", gamma, "below 1")
        expect_count("step_size", step_size)
        self.step_size, self.gamma = step_size, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** (self.last_epoch // self.step_size)


class _FunctionDecay(LRScheduler):
    def __init__(
        self, learning_rate: float, lr_lambda: Callable[[int], float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        expect(callable(lr_lambda), "lr_lambda", lr_lambda, "a function of the epoch", TypeError)
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate, last_epoch, verbose)


class LambdaDecay(_FunctionDecay):
    """`learning_rate * lr_lambda(epoch)`.

    Args:
        learning_rate: The rate at epoch 0.
        lr_lambda: Takes the number of `step()` calls so far and returns a factor, not a rate.
        last_epoch: The last epoch done, when resuming; -1 starts afresh.
        verbose: Print each new rate.

    Example:
        >>> schedule = paddle.optimizer.lr.LambdaDecay(0.5, lambda epoch: 1 / (1 + epoch))
        >>> schedule.step()
        >>> schedule()
        0.25
    """

    def get_lr(self) -> float:
        return self.base_lr * self.lr_lambda(self.last_epoch)


class MultiplicativeDecay(_FunctionDecay):
    """`learning_rate * lr_lambda(1) * ... * lr_lambda(epoch)`."""

    def get_lr(self) -> float:
        return math.prod(map(self.lr_lambda, range(1, self.last_epoch + 1)), start=self.base_lr)


class LinearLR(LRScheduler):
    """Moves the rate's multiplier in a line from `start_factor` to `end_factor` over `total_steps`."""

    def __init__(
        self,
        learning_rate: float,
        total_steps: int,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        expect(0 < start_factor <= 1, "start_factor", start_factor, "in (0, 1]")
        expect(0 <= end_factor <= 1, "end_factor", end_factor, "in [0, 1]")
        expect(total_steps > 0, "total_steps", total_steps, "positive")
        self.start_factor, self.end_factor, self.total_steps = start_factor, end_factor, total_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        done = min(self.last_epoch / self.total_steps, 1)
        return self.base_lr * (self.start_factor + (self.end_factor - self.start_factor) * done)
