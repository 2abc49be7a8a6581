"""The base of every schedule."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from ..._core.base.recorder import active, current
from ..._core.tensor import Tensor
from ..._core.tracing import capture


def expect_type(name: str, value: Any, kinds: Any, error: type[Exception] = TypeError) -> None:
    if not isinstance(value, kinds):
        raise error(f"`{name}` must be {getattr(kinds, '__name__', kinds)}, got {type(value).__name__}.")


def expect(holds: bool, name: str, value: Any, what: str, error: type[Exception] = ValueError) -> None:
    if not holds:
        raise error(f"`{name}` must be {what}, got {value!r}.")


def expect_count(name: str, value: Any, error: type[Exception] = AssertionError) -> None:
    expect(isinstance(value, int) and value > 0, name, value, "a positive int", error)


def _repeated(step: Callable[..., Any]) -> Callable[..., Any]:
    """Make a step inside `to_static` happen on every call. One that reads a tensor ends the capture by itself."""

    @functools.wraps(step)
    def repeated(*args: Any, **kwargs: Any) -> Any:
        if current.top.capture is None or any(isinstance(each, Tensor) for each in (*args, *kwargs.values())):
            return step(*args, **kwargs)
        return capture.effect(lambda: step(*args, **kwargs))

    return repeated


def _assumed(read: Callable[..., Any]) -> Callable[..., Any]:
    """Make a `to_static` function that asks for the rate depend on where the schedule stands."""

    @functools.wraps(read)
    def assumed(self: Any, *args: Any, **kwargs: Any) -> Any:
        if active:
            now = vars(self).copy()
            capture.assume(lambda: all(vars(self).get(key) is each for key, each in now.items()), True)
        return read(self, *args, **kwargs)

    return assumed


class LRScheduler:
    """A learning rate that changes with each `step()`.

    A subclass defines `get_lr` from `base_lr` and `last_epoch`. It sets its own attributes before calling
    `__init__`, which takes the first step.

    Pass it as an optimizer's `learning_rate`, and call `step()` yourself: the optimizer does not.

    Args:
        learning_rate: The rate at epoch 0.
        last_epoch: The last epoch done, when resuming; -1 starts afresh.
        verbose: Print each new rate.

    Example:
        >>> class Halving(paddle.optimizer.lr.LRScheduler):
        ...     def get_lr(self):
        ...         return self.base_lr / 2**self.last_epoch
        >>> schedule = Halving(1.0)
        >>> schedule.step()
        >>> schedule()
        0.5
    """

    def __init__(self, learning_rate: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None:
        self._start(learning_rate, last_epoch, verbose)
        self.step()

    def _start(self, learning_rate: float, last_epoch: int, verbose: bool) -> None:
        capture.not_repeatable("the creation of a scheduler")
        expect_type("learning_rate", learning_rate, int | float)
        expect(learning_rate >= 0, "learning_rate", learning_rate, "at least 0")
        self.base_lr = self.last_lr = float(learning_rate)
        self.last_epoch, self.verbose = last_epoch, verbose

    def __call__(self) -> float:
        """The current rate."""
        now = self.last_lr
        capture.assume(lambda: self.last_lr == now, unless_changed=True)
        return now

    def get_lr(self) -> float:
        raise NotImplementedError(f"{type(self).__name__} must define `get_lr`.")

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "step" in vars(cls):
            cls.step = _repeated(cls.step)  # type: ignore[method-assign]
        if "get_lr" in vars(cls):
            cls.get_lr = _assumed(cls.get_lr)  # type: ignore[method-assign]

    @_repeated
    def step(self, epoch: int | None = None) -> None:
        """Move to the next epoch, or jump to `epoch`."""
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        # A schedule that builds on its previous rate needs another formula after a jump.
        self.last_lr = self.get_lr() if epoch is None else getattr(self, "_get_closed_form_lr", self.get_lr)()
        self._report()

    def _report(self) -> None:
        if self.verbose:
            print(f"Epoch {self.last_epoch}: {type(self).__name__} set learning rate to {self.last_lr}.")

    def state_keys(self) -> None:
        """Set `keys` to the attributes that `state_dict` holds."""
        self.keys = ["last_epoch", "last_lr"]

    @_assumed
    def state_dict(self) -> dict[str, Any]:
        self.state_keys()
        state = {key: vars(self)[key] for key in self.keys if key in vars(self)}
        return {key: value.item() if isinstance(value, Tensor) else value for key, value in state.items()}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        capture.not_repeatable("loading a scheduler's state")
        self.state_keys()
        if missing := [key for key in self.keys if key not in state_dict]:
            raise RuntimeError(f"The state for {type(self).__name__} lacks {', '.join(missing)}.")
        vars(self).update({key: state_dict[key] for key in self.keys})

    def set_dict(self, state_dict: Mapping[str, Any]) -> None:
        self.set_state_dict(state_dict)
