"""`Model`: training, evaluation and prediction loops around a network."""

from __future__ import annotations

import contextlib
import importlib
import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import distributed, nn
from .._core.base import tracebacks
from .._core.base.signatures import parameters_of
from .._core.dispatch.convert import as_tensor
from .._core.runtime.grad_mode import no_grad
from .._core.tensor import Tensor
from ..metric import Metric
from ..utils import flatten
from ._ranks import Shares
from ._summary import summary
from .callbacks import Callback, CallbackList, EarlyStopping

Callbacks: TypeAlias = Callback | Sequence[Callback] | None

# Saving, loading, mixed precision and the loaders are reached through the package, which loads them on demand.
_paddle: Any = importlib.import_module(__name__.partition(".")[0])
_AUTOCAST_OPTIONS = ("level", "dtype", "custom_white_list", "custom_black_list", "use_promote")


def _listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def _tensors(values: Any) -> list[Tensor]:
    return [as_tensor(each) for each in _listed(values)]


def _loader(data: Any, batch_size: int, num_workers: int, shuffle: bool = False, drop_last: bool = False) -> Any:
    """A loader for a Dataset; anything else is taken to yield batches."""
    if not isinstance(data, _paddle.io.Dataset):
        return data
    if not isinstance(batch_size, int) or batch_size <= 0:
        raise AssertionError(f"`batch_size` must be a positive int, got {batch_size!r}.")
    if isinstance(data, _paddle.io.IterableDataset):
        return _paddle.io.DataLoader(data, batch_size=batch_size, drop_last=drop_last, num_workers=num_workers)
    sampler = _paddle.io.DistributedBatchSampler(data, batch_size, shuffle=shuffle, drop_last=drop_last)
    return _paddle.io.DataLoader(data, batch_sampler=sampler, num_workers=num_workers)


def _length(loader: Any) -> int | None:
    try:
        return len(loader)
    except (TypeError, ValueError, RuntimeError):
        return None


class Model:
    """A network with its optimizer, loss and metrics.

    The first fields of a batch go to the network and the rest are labels. `inputs`, one InputSpec or several,
    says how many go to the network; without it, the parameters of `forward` do.
    """

    def __init__(self, network: nn.Layer, inputs: Any = None, labels: Any = None) -> None:
        self.network, self.mode, self.stop_training = network, "train", False
        named = [
            name
            for name, each in parameters_of(network.forward).items()
            if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        ]
        self._inputs = _listed(
            [inputs[name] for name in named if name in inputs] if isinstance(inputs, dict) else inputs
        )
        self._labels, self._input_count = _listed(labels), len(self._inputs or named) or 1
        # The shapes and dtypes of the last batch stand in for `inputs`.
        self._seen_inputs: list[tuple[list[int], Any]] = []
        self._parallel: Any = None
        self._shares = Shares() if distributed.get_world_size() > 1 else None
        self.prepare()

    def prepare(
        self,
        optimizer: Any = None,
        loss: Callable[..., Any] | None = None,
        metrics: Metric | Sequence[Metric] | None = None,
        amp_configs: str | dict[str, Any] | None = None,
    ) -> None:
        """`loss` gets the outputs, then the labels, and returns one loss or several, which are added up.

        `amp_configs` is a level, or a dict of arguments of `amp.auto_cast` and `amp.GradScaler`.
        """
        if loss is not None and not callable(loss):
            raise TypeError(f"`loss` must be a Layer or a function, got {type(loss).__name__}.")
        for metric in _listed(metrics):
            if not isinstance(metric, Metric):
                raise AssertionError(
                    f"`metrics` must be paddle.metric.Metric objects, got {type(metric).__name__}."
                )
        self._optimizer, self._loss, self._metrics = optimizer, loss, _listed(metrics)
        self._prepare_amp({"level": amp_configs or "O0"} if not isinstance(amp_configs, dict) else amp_configs)
        if optimizer is not None:
            self._trained()  # so that the ranks have equal weights from here on

    def _prepare_amp(self, configs: dict[str, Any]) -> None:
        level = configs.get("level", "O1")
        if level not in ("O0", "O1", "O2"):
            raise ValueError(f"The level of `amp_configs` must be 'O0', 'O1' or 'O2', got {level!r}.")
        self._autocast: Callable[[], Any] = contextlib.nullcontext
        self._scaler: Any = None
        self._has_half_weights = level == "O2"
        if level != "O0":
            casting = {key: configs[key] for key in _AUTOCAST_OPTIONS if key in configs} | {"level": level}
            scaling = configs.keys() - {*casting, "use_fp16_guard"}  # that one is for static mode
            self._scaler = _paddle.amp.GradScaler(**{key: configs[key] for key in scaling})
            self._autocast = lambda: _paddle.amp.auto_cast(**casting)
        if level == "O2":
            _paddle.amp.decorate(self.network, self._optimizer, "O2", configs.get("dtype", "float16"))

    def parameters(self, *args: Any, **kwargs: Any) -> list[Any]:
        return self.network.parameters(*args, **kwargs)

    def _forward(self, mode: str, inputs: Any) -> list[Tensor]:
        self.mode = mode
        self.network.train() if mode == "train" else self.network.eval()
        inputs = _tensors(inputs)
        self._seen_inputs = [(each.shape, each.dtype) for each in inputs]
        with self._autocast() if mode == "train" or self._has_half_weights else contextlib.nullcontext():
            return _listed((self._trained() if mode == "train" else self.network)(*inputs))

    def _trained(self) -> nn.Layer:
        """The network; in a job of several ranks, wrapped so that they train it together."""
        if self._shares is None or isinstance(self.network, distributed.DataParallel):
            return self.network
        if self._parallel is None or self._parallel._layers is not self.network:
            distributed.init_parallel_env()
            self._parallel = distributed.DataParallel(self.network)
        return self._parallel  # type: ignore[no-any-return]

    def _judge(self, mode: str, inputs: Any, labels: Any) -> tuple[list[Tensor], list[list[Any]]]:
        """The losses, and what each metric computes. Nothing is read, so that a whole step is one graph."""
        arguments = self._forward(mode, inputs) + _tensors(labels)
        if self._scaler is not None:  # a loss needs the range of float32
            halves = (_paddle.float16, _paddle.bfloat16)
            arguments = [
                each.astype("float32") if getattr(each, "dtype", None) in halves else each for each in arguments
            ]
        losses = _listed(self._loss(*arguments)) if self._loss else []
        with no_grad():
            return losses, [_listed(metric.compute(*arguments)) for metric in self._metrics]

    def _results(self, losses: list[Tensor], computed: list[list[Any]]) -> Any:
        values = [each.numpy() for each in losses]
        scores = [metric.update(*map(np.array, each)) for metric, each in zip(self._metrics, computed)]
        return (values, scores) if values and scores else values or scores

    @tracebacks.hiding
    def train_batch(self, inputs: Any, labels: Any = None, update: bool = True) -> Any:
        """One step; without `update` the gradients only add up. Returns the losses, or (losses, metrics)."""
        if self._optimizer is None or self._loss is None:
            raise AssertionError("Training needs an optimizer and a loss; give them to `model.prepare()` first.")
        losses, computed = self._judge("train", inputs, labels)
        total = sum(losses[1:], losses[0])
        (self._scaler.scale(total) if self._scaler else total).backward()
        if update:
            if self._scaler:
                self._scaler.step(self._optimizer)
                self._scaler.update()
            else:
                self._optimizer.step()
            self.network.clear_gradients()
        return self._results(losses, computed)

    @tracebacks.hiding
    def eval_batch(self, inputs: Any, labels: Any = None) -> Any:
        """The losses, the metrics, or both as a pair, of one batch in eval mode."""
        with no_grad():
            return self._results(*self._judge("eval", inputs, labels))

    def _eval_share(self, step: int, inputs: Any, labels: Any) -> Any:
        """Every rank ends with the same figures, so that callbacks decide alike on all of them."""
        if self._shares is None:
            return self.eval_batch(inputs, labels)
        with no_grad():
            losses, computed = self._judge("eval", inputs, labels)
        shares = self._shares.collect(len(inputs[0]), [[each.mean() for each in losses], *computed])
        means = [as_tensor(np.mean(each)) for each in zip(*(share[0] for share in shares))]
        return [self._results(means, share[1:]) for share in shares][-1]

    def _predict_share(self, inputs: Any) -> list[np.ndarray]:
        outputs = self.predict_batch(inputs)
        if self._shares is None:
            return outputs
        shares = self._shares.collect(len(inputs[0]), [outputs])
        return [np.concatenate(list(map(np.atleast_1d, each))) for each in zip(*(share[0] for share in shares))]

    @tracebacks.hiding
    def predict_batch(self, inputs: Any) -> list[np.ndarray]:
        """The network's outputs for one batch in eval mode."""
        with no_grad():
            return [each.numpy() for each in self._forward("test", inputs)]

    def _metric_names(self) -> list[str]:
        return ["loss"] * bool(self._loss) + [name for metric in self._metrics for name in _listed(metric.name())]

    def _callbacks(
        self, callbacks: Callbacks, verbose: int, params: dict[str, Any], *options: Any
    ) -> CallbackList:
        defaults = {"batch_size": None, "epochs": None, "steps": None, "metrics": self._metric_names()}
        verbose = verbose if distributed.get_rank() == 0 else 0
        return CallbackList(callbacks, self, defaults | {"verbose": verbose} | params, *options)

    def _run(
        self, mode: str, batches: Iterable[Any], callbacks: CallbackList, run: Callable[..., Any]
    ) -> dict[str, Any]:
        """One pass, which calls `run(step, inputs, labels)` on each batch. Returns the last logs."""
        logs: dict[str, Any] = {}
        for metric in self._metrics:
            metric.reset()
        for step, batch in enumerate(batches):
            fields = flatten(batch)
            callbacks.notify(f"{mode}_batch_begin", step, logs)
            results = run(step, fields[: self._input_count], fields[self._input_count :])
            if mode != "predict":
                losses = results[0] if self._metrics else results
                values = [[float(np.mean(each)) for each in losses]] if self._loss else []
                values += [value for metric in self._metrics for value in _listed(metric.accumulate())]
                logs.update(zip(self._metric_names(), values))
            logs.update(step=step, batch_size=len(fields[0]))
            callbacks.notify(f"{mode}_batch_end", step, logs)
        for metric in self._metrics:
            metric.reset()
        return logs

    def _evaluate(self, loader: Any, callbacks: CallbackList, limit: int | None = None) -> dict[str, Any]:
        steps = min(filter(None, (_length(loader), limit)), default=None)
        callbacks.notify("eval_begin", {"steps": steps, "metrics": self._metric_names()})
        if self._shares is not None:
            self._shares.start(loader)
        logs = self._run("eval", itertools.islice(loader, limit), callbacks, self._eval_share)
        callbacks.notify("eval_end", logs)
        return logs

    @tracebacks.hiding
    def fit(
        self,
        train_data: Any = None,
        eval_data: Any = None,
        batch_size: int | Sequence[int] = 1,
        epochs: int = 1,
        eval_freq: int = 1,
        log_freq: int = 10,
        save_dir: str | os.PathLike | None = None,
        save_freq: int = 1,
        verbose: int = 2,
        drop_last: bool = False,
        shuffle: bool = True,
        num_workers: int = 0,
        callbacks: Callbacks = None,
        accumulate_grad_batches: int = 1,
        num_iters: int | None = None,
    ) -> None:
        """Train on a Dataset or on batches, and evaluate after epochs 0, `eval_freq`, ...

        `batch_size` may be a pair, for training and for evaluation. The gradients of `accumulate_grad_batches`
        batches are summed, not averaged. `num_iters` batches in all take the place of `epochs`.
        """
        if train_data is None:
            raise AssertionError("fit needs `train_data`.")
        if accumulate_grad_batches < 1 or (num_iters is not None and num_iters < 1):
            raise AssertionError("`accumulate_grad_batches` and `num_iters` must be at least 1.")
        train_size, eval_size = batch_size if isinstance(batch_size, Sequence) else (batch_size, batch_size)
        loader = _loader(train_data, train_size, num_workers, shuffle, drop_last)
        eval_loader = _loader(eval_data, eval_size, num_workers)
        length = steps = _length(loader)
        if num_iters is not None and length:
            epochs, steps = -(-num_iters // length), min(num_iters, length)
        listeners = self._callbacks(
            callbacks, verbose, {"epochs": epochs, "steps": steps}, log_freq, save_freq, save_dir
        )
        if eval_data is None and any(isinstance(each, EarlyStopping) for each in listeners.callbacks):
            warnings.warn("EarlyStopping does nothing without `eval_data`.", stacklevel=3)

        def train(step: int, inputs: Any, labels: Any) -> Any:
            return self.train_batch(
                inputs, labels, (step + 1) % accumulate_grad_batches == 0 or step + 1 == length
            )

        self.stop_training, logs, remaining = False, {}, num_iters
        listeners.notify("train_begin", None)
        for epoch in range(epochs):
            listeners.notify("epoch_begin", epoch, None)
            logs = self._run("train", itertools.islice(loader, remaining), listeners, train)
            listeners.notify("epoch_end", epoch, logs)
            if remaining is not None:
                remaining -= logs.get("step", -1) + 1
            if eval_loader is not None and epoch % eval_freq == 0:
                logs = self._evaluate(eval_loader, listeners)
            if self.stop_training or remaining == 0:
                break
        listeners.notify("train_end", logs)

    @tracebacks.hiding
    def evaluate(
        self,
        eval_data: Any,
        batch_size: int = 1,
        log_freq: int = 10,
        verbose: int = 2,
        num_workers: int = 0,
        callbacks: Callbacks = None,
        num_iters: int | None = None,
    ) -> dict[str, Any]:
        """Each metric over all of `eval_data`, and "loss", which is that of the last batch alone, as in Paddle."""
        if num_iters is not None and num_iters < 1:
            raise AssertionError(f"`num_iters` must be at least 1, got {num_iters}.")
        loader = _loader(eval_data, batch_size, num_workers)
        logs = self._evaluate(loader, self._callbacks(callbacks, verbose, {}, log_freq), num_iters)
        return {name: logs[name] for name in self._metric_names() if name in logs}

    @tracebacks.hiding
    def predict(
        self,
        test_data: Any,
        batch_size: int = 1,
        num_workers: int = 0,
        stack_outputs: bool = False,
        verbose: int = 1,
        callbacks: Callbacks = None,
    ) -> list[Any]:
        """For each output of the network, a tuple of its batches, or with `stack_outputs` one array of them."""
        loader, outputs = _loader(test_data, batch_size, num_workers), []
        listeners = self._callbacks(callbacks, verbose, {"metrics": []})
        listeners.notify("predict_begin", {"steps": _length(loader)})
        if self._shares is not None:
            self._shares.start(loader)
        logs = self._run(
            "predict", loader, listeners, lambda _, inputs, __: outputs.append(self._predict_share(inputs))
        )
        listeners.notify("predict_end", logs)
        return [np.vstack(batches) if stack_outputs else batches for batches in zip(*outputs)]

    def save(self, path: str | os.PathLike, training: bool = True) -> None:
        """Write `path.pdparams`, and `path.pdopt` if the optimizer has state; or export with `jit.save`.

        In a job of several ranks, only rank 0 writes.
        """
        if distributed.get_rank() != 0:
            return
        path = os.fspath(path)
        if not training:
            specs = self._inputs or [
                _paddle.static.InputSpec([None, *size[1:]], kind) for size, kind in self._seen_inputs
            ]
            if not specs:
                raise RuntimeError("To export a Model, give it `inputs` or run a batch through it first.")
            _paddle.jit.save(self.network, path, input_spec=specs)
            return
        _paddle.save(self.network.state_dict(), f"{path}.pdparams")
        for suffix, holder in ((".pdopt", self._optimizer), (".pdscaler", self._scaler)):
            if holder is not None and (state := holder.state_dict()):
                _paddle.save(state, path + suffix)

    def load(self, path: str | os.PathLike, skip_mismatch: bool = False, reset_optimizer: bool = False) -> None:
        """Read what `save` wrote. `skip_mismatch` passes over entries that are missing or of another shape."""
        path = os.fspath(path).removesuffix(".pdparams").removesuffix(".pdopt")
        if not os.path.exists(f"{path}.pdparams"):
            raise AssertionError(f"There is no checkpoint at {path}.pdparams.")
        saved, fitting = _paddle.load(f"{path}.pdparams"), dict(self.network.state_dict())
        for key, tensor in fitting.items():
            if key in saved and tensor.shape == saved[key].shape:
                fitting[key] = saved[key]
                continue
            found = f"the shape {list(saved[key].shape)}" if key in saved else "nothing"
            problem = f"{path}.pdparams has {found} for {key}, whose shape is {list(tensor.shape)}."
            if not skip_mismatch:
                raise ValueError(f"{problem} Pass skip_mismatch=True to load the rest.")
            warnings.warn(f"Skipped: {problem}", stacklevel=2)
        if self._optimizer is not None and not reset_optimizer and os.path.exists(f"{path}.pdopt"):
            self._optimizer.set_state_dict(_paddle.load(f"{path}.pdopt"))
        if self._scaler is not None and os.path.exists(f"{path}.pdscaler"):
            self._scaler.load_state_dict(_paddle.load(f"{path}.pdscaler"))
        self.network.set_state_dict(fitting)

    def summary(self, input_size: Any = None, dtype: Any = None) -> dict[str, int]:
        """`paddle.summary` of the network, by default for `inputs` or the last batch."""
        if input_size is None and not self._inputs:
            if not self._seen_inputs:
                raise ValueError("summary needs `input_size`, since this Model has no `inputs`.")
            input_size, dtype = [size for size, _ in self._seen_inputs], [kind for _, kind in self._seen_inputs]
        return summary(self.network, self._inputs if input_size is None else input_size, dtype)
