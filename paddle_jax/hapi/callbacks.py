"""What `Model` calls around each run, epoch and batch."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..optimizer import lr
from ._progress import ProgressBar

__all__ = ["Callback", "EarlyStopping", "LRScheduler", "ModelCheckpoint", "ProgBarLogger", "ReduceLROnPlateau"]

Logs: TypeAlias = dict[str, Any] | None


class Callback:
    """Override any of the `on_` methods. `logs` holds "loss" as a list, each metric, "step" and "batch_size".

    `self.model` is the Model; setting its `stop_training` ends `fit` after the epoch.
    """

    def __init__(self) -> None:
        self.model: Any = None
        self.params: dict[str, Any] = {}

    def set_params(self, params: dict[str, Any]) -> None:
        self.params = params

    def set_model(self, model: Any) -> None:
        self.model = model

    def on_train_begin(self, logs: Logs = None) -> None: ...
    def on_train_end(self, logs: Logs = None) -> None: ...
    def on_eval_begin(self, logs: Logs = None) -> None: ...
    def on_eval_end(self, logs: Logs = None) -> None: ...
    def on_predict_begin(self, logs: Logs = None) -> None: ...
    def on_predict_end(self, logs: Logs = None) -> None: ...
    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None: ...
    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None: ...
    def on_train_batch_begin(self, step: int, logs: Logs = None) -> None: ...
    def on_train_batch_end(self, step: int, logs: Logs = None) -> None: ...
    def on_eval_batch_begin(self, step: int, logs: Logs = None) -> None: ...
    def on_eval_batch_end(self, step: int, logs: Logs = None) -> None: ...
    def on_predict_batch_begin(self, step: int, logs: Logs = None) -> None: ...
    def on_predict_batch_end(self, step: int, logs: Logs = None) -> None: ...


class ProgBarLogger(Callback):
    """Prints progress every `log_freq` steps: nothing (`verbose=0`), a bar (1), or a line each time (2 or 3)."""

    def __init__(self, log_freq: int = 1, verbose: int = 2) -> None:
        super().__init__()
        self.log_freq, self.verbose = log_freq, verbose

    def _begin(self, title: str | None, steps: int | None) -> None:
        self.progbar, self._steps = ProgressBar(steps, self.verbose), steps
        self._done = self._samples = 0
        if self.verbose and title:
            print(title)

    def _show(self, logs: Logs, last: bool = False) -> None:
        values = [(name, logs[name]) for name in self.params["metrics"] if logs and name in logs]
        self.progbar.update(self._done, values, last)

    def _count(self, step: int, logs: Logs = None) -> None:
        self._done += 1
        self._samples += (logs or {}).get("batch_size", 1)
        if self.verbose and self._done % self.log_freq == 0 and self._done != self._steps:
            self._show(logs)

    def _end(self, logs: Logs, counted: str | None = None) -> None:
        if self.verbose:
            self._show(logs, last=True)
            if counted:
                print(f"{counted} samples: {self._samples}")

    def on_train_begin(self, logs: Logs = None) -> None:
        if self.verbose:
            print("Each line has the loss of its own step, and the metrics of the epoch so far.")

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        self._begin(f"Epoch {epoch + 1}/{self.params['epochs']}", self.params["steps"])

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        self._end(logs)

    def on_eval_begin(self, logs: Logs = None) -> None:
        self._begin("Eval begin...", (logs or {}).get("steps"))

    def on_eval_end(self, logs: Logs = None) -> None:
        self._end(logs, "Eval")

    def on_predict_begin(self, logs: Logs = None) -> None:
        self._begin("Predict begin...", (logs or {}).get("steps"))

    def on_predict_end(self, logs: Logs = None) -> None:
        self._end(logs, "Predict")

    on_train_batch_end = on_eval_batch_end = on_predict_batch_end = _count


class ModelCheckpoint(Callback):
    """Saves to `save_dir/<epoch>` after epochs 0, `save_freq`, ..., and to `save_dir/final` at the end."""

    def __init__(self, save_freq: int = 1, save_dir: str | os.PathLike | None = None) -> None:
        super().__init__()
        self.save_freq, self.save_dir = save_freq, save_dir

    def _save(self, name: str) -> None:
        if self.save_dir:
            path = os.path.join(self.save_dir, name)
            print(f"save checkpoint at {os.path.abspath(path)}")
            self.model.save(path)

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if epoch % self.save_freq == 0:
            self._save(str(epoch))

    def on_train_end(self, logs: Logs = None) -> None:
        self._save("final")


class LRScheduler(Callback):
    """Steps the optimizer's scheduler after each batch, or after each epoch."""

    def __init__(self, by_step: bool = True, by_epoch: bool = False) -> None:
        if by_step and by_epoch:
            raise ValueError("`by_step` and `by_epoch` exclude each other; pass by_step=False too.")
        super().__init__()
        self.by_step, self.by_epoch = by_step, by_epoch

    def _step(self) -> None:
        schedule = getattr(self.model._optimizer, "_learning_rate", None)
        if isinstance(schedule, lr.LRScheduler):
            schedule.step()

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        if self.by_step:
            self._step()

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if self.by_epoch:
            self._step()


class _Watcher(Callback):
    """Follows one value of the evaluation logs. In the mode "auto", higher is better if its name has "acc"."""

    def __init__(self, monitor: str, mode: str, patience: int, verbose: int, min_delta: float) -> None:
        super().__init__()
        if mode not in ("auto", "min", "max"):
            warnings.warn(f"{type(self).__name__}: the mode {mode!r} is unknown; using 'auto'.", stacklevel=3)
            mode = "auto"
        self.monitor, self.mode, self.patience, self.verbose = monitor, mode, patience, verbose
        self.min_delta = min_delta
        self._sign = 1 if mode == "max" or (mode == "auto" and "acc" in monitor) else -1

    def _watched(self, logs: Logs) -> float | None:
        if logs is None or self.monitor not in logs:
            warnings.warn(
                f"{type(self).__name__}: {self.monitor!r} is not among {list(logs or ())}.", stacklevel=2
            )
            return None
        return float(np.ravel(logs[self.monitor])[0])

    def _improves(self, current: float, best: float) -> bool:
        return self._sign * current - self.min_delta > self._sign * best


class EarlyStopping(_Watcher):
    """Ends `fit` after `patience` evaluations in a row that did not beat the best by `min_delta`.

    With `save_best_model` and a `save_dir` given to `fit`, the best is saved as `best_model`.
    """

    def __init__(
        self,
        monitor: str = "loss",
        mode: str = "auto",
        patience: int = 0,
        verbose: int = 1,
        min_delta: float = 0,
        baseline: float | None = None,
        save_best_model: bool = True,
    ) -> None:
        super().__init__(monitor, mode, patience, verbose, abs(min_delta))
        self.baseline, self.save_best_model = baseline, save_best_model
        self.save_dir: str | os.PathLike | None = None
        self._reset()

    def _reset(self) -> None:
        self.wait_epoch = self.stopped_epoch = 0
        self.best_value = -self._sign * np.inf if self.baseline is None else self.baseline

    def on_train_begin(self, logs: Logs = None) -> None:
        self._reset()

    def on_eval_end(self, logs: Logs = None) -> None:
        current = self._watched(logs)
        if current is None:
            return
        path = os.path.join(self.save_dir, "best_model") if self.save_best_model and self.save_dir else None
        self.stopped_epoch += 1
        self.wait_epoch += 1
        if self._improves(current, self.best_value):
            self.best_value, self.wait_epoch = current, 0
            if path:
                self.model.save(path)
        if self.wait_epoch >= self.patience:
            self.model.stop_training = True
            if self.verbose:
                print(f"Epoch {self.stopped_epoch}: Early stopping.")
                if path:
                    print(f"The best checkpoint is {os.path.abspath(path)}")


class ReduceLROnPlateau(_Watcher):
    """Multiplies a constant learning rate by `factor` after `patience` evaluations without improvement."""

    def __init__(
        self,
        monitor: str = "loss",
        factor: float = 0.1,
        patience: int = 10,
        verbose: int = 1,
        mode: str = "auto",
        min_delta: float = 1e-4,
        cooldown: int = 0,
        min_lr: float = 0,
    ) -> None:
        if factor >= 1:
            raise ValueError(f"ReduceLROnPlateau: `factor` must be below 1, got {factor}.")
        super().__init__(monitor, mode, patience, verbose, min_delta)
        self.factor, self.cooldown, self.min_lr = factor, cooldown, min_lr
        self._reset()

    def _reset(self) -> None:
        self.best = -self._sign * np.inf
        self.cooldown_counter = self.wait = self.epoch = 0

    def in_cooldown(self) -> bool:
        return self.cooldown_counter > 0

    def on_train_begin(self, logs: Logs = None) -> None:
        self._reset()

    def on_eval_end(self, logs: Logs = None) -> None:
        current, optimizer = self._watched(logs), self.model._optimizer
        if not isinstance(getattr(optimizer, "_learning_rate", None), float):
            warnings.warn("ReduceLROnPlateau needs an optimizer with a constant learning rate.", stacklevel=2)
            return
        if current is None:
            return
        self.epoch += 1
        if self.in_cooldown():
            self.cooldown_counter, self.wait = self.cooldown_counter - 1, 0
        if self._improves(current, self.best):
            self.best, self.wait = current, 0
        elif not self.in_cooldown():
            self.wait += 1
            if self.wait >= self.patience and optimizer.get_lr() > self.min_lr:
                optimizer.set_lr(max(optimizer.get_lr() * self.factor, self.min_lr))
                self.cooldown_counter, self.wait = self.cooldown, 0
                if self.verbose:
                    print(f"Epoch {self.epoch}: ReduceLROnPlateau set learning rate to {optimizer.get_lr()}.")


class CallbackList:
    """The user's callbacks, and a default one of each standard kind that they leave out."""

    def __init__(
        self,
        callbacks: Callback | Sequence[Callback] | None,
        model: Any,
        params: dict[str, Any],
        log_freq: int = 1,
        save_freq: int = 1,
        save_dir: str | os.PathLike | None = None,
    ) -> None:
        given = list(callbacks) if isinstance(callbacks, list | tuple) else [callbacks] if callbacks else []

        def lacking(*defaults: Callback) -> list[Any]:
            return [each for each in defaults if not any(isinstance(other, type(each)) for other in given)]

        first = lacking(ProgBarLogger(log_freq, params["verbose"])) if params["verbose"] else []
        self.callbacks: list[Any] = [*first, *given, *lacking(ModelCheckpoint(save_freq, save_dir), LRScheduler())]
        for each in self.callbacks:
            each.set_model(model)
            each.set_params(params)
            if isinstance(each, EarlyStopping):
                each.save_dir = save_dir

    def notify(self, event: str, *args: Any) -> None:
        for each in self.callbacks:
            getattr(each, f"on_{event}")(*args)
