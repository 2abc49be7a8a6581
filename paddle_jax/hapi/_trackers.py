"""Callbacks that report to experiment trackers. Only the first process of a job writes."""

from __future__ import annotations

import numbers
import warnings
from typing import Any

from .. import distributed
from ..utils import try_import
from .callbacks import Callback, Logs


class _Tracker(Callback):
    """Reports "train/<metric>" after each training step, and "eval/<metric>" after each evaluation."""

    def __init__(self) -> None:
        super().__init__()
        self.epoch = self.train_step = 0
        self._writes, self._fitting = distributed.get_rank() == 0, False

    def _write(self, mode: str, step: int, scalars: dict[str, Any]) -> None:
        raise NotImplementedError

    def _close(self) -> None:
        raise NotImplementedError

    def _report(self, mode: str, step: int, logs: Logs) -> None:
        if self._writes:
            values = {name: logs[name] for name in self.params["metrics"] if logs and name in logs}
            firsts = {name: each[0] if isinstance(each, list | tuple) else each for name, each in values.items()}
            scalars = {f"{mode}/{name}": each for name, each in firsts.items() if isinstance(each, numbers.Number)}
            self._write(mode, step, scalars)

    def on_train_begin(self, logs: Logs = None) -> None:
        self.train_step, self._fitting = 0, True

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        self.epoch = epoch

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self.train_step += 1
        self._report("train", self.train_step, logs)

    def on_eval_end(self, logs: Logs = None) -> None:
        self._report("eval", self.epoch, logs)
        if not self._fitting:
            self._close()

    def on_train_end(self, logs: Logs = None) -> None:
        self._fitting = False
        self._close()


class VisualDL(_Tracker):
    """Writes the loss and metrics to `log_dir`. Needs the visualdl package."""

    def __init__(self, log_dir: str) -> None:
        super().__init__()
        self.log_dir = log_dir
        self.writer: Any = None

    def _write(self, mode: str, step: int, scalars: dict[str, Any]) -> None:
        if self.writer is None:
            self.writer = try_import("visualdl").LogWriter(self.log_dir)
        for tag, value in scalars.items():
            self.writer.add_scalar(tag=tag, step=step, value=value)

    def _close(self) -> None:
        if self.writer is not None:
            self.writer.close()
            self.writer = None


class WandbCallback(_Tracker):
    """Sends the loss and metrics to Weights & Biases. The arguments go to `wandb.init`."""

    def __init__(
        self,
        project: str | None = None,
        entity: str | None = None,
        name: str | None = None,
        dir: str | None = None,
        mode: str | None = None,
        job_type: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self.wandb = try_import("wandb")
        self.wandb_args = dict(
            project=project, entity=entity, name=name, dir=dir, mode=mode, job_type=job_type, **kwargs
        )
        self._run = self._start() if self._writes else None

    def _start(self) -> Any:
        if self.wandb.run is None:
            return self.wandb.init(**self.wandb_args)
        warnings.warn(
            "WandbCallback joins the run in progress; call wandb.finish() first for a new one.", stacklevel=3
        )
        return self.wandb.run

    @property
    def run(self) -> Any:
        """The wandb run; a new one if the last has finished."""
        if self._writes and self._run is None:
            self._run = self._start()
        return self._run

    def on_train_begin(self, logs: Logs = None) -> None:
        super().on_train_begin(logs)
        for family, axis in (("train/*", "train/step"), ("eval/*", "epoch")) if self._writes else ():
            self.run.define_metric(axis)
            self.run.define_metric(family, step_metric=axis)

    def _write(self, mode: str, step: int, scalars: dict[str, Any]) -> None:
        self.run.log({"train/step" if mode == "train" else "epoch": step, **scalars})

    def _close(self) -> None:
        if self._run is not None:
            self._run.finish()
            self._run = None
