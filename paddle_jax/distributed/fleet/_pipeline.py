"""Runs a PipelineLayer on micro-batches.

All ranks follow one timetable. The transfers of a tick happen after its work, in the order of the stages, and so
cannot deadlock. A rank waits only for those that it exchanges something with.
"""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from ... import autograd, ops
from ..._core.access import dtype_of, value_of
from ..._core.dispatch import mutation
from ..._core.runtime.grad_mode import grad_mode
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor, wrap
from ..._nests import mapped, tensor_leaves
from .. import communication
from ._parts import gradient_to_use, set_gradient, with_gradients
from ._pipeline_layer import PipelineLayer
from ._timetable import BACKWARD, FORWARD, Work, timetable
from ._wrappers import MetaParallelBase
from .base import topology


@dataclasses.dataclass
class _Coming:
    """Stands for a tensor in the message that announces it."""

    shape: list[int]
    dtype: str
    stop_gradient: bool


def _each_tensor(change: Callable[[Tensor], Any], nested: Any) -> Any:
    return mapped(lambda each: change(each) if isinstance(each, Tensor) else each, nested)


def _send(nested: Any, rank: int, group: Any) -> None:
    outline = _each_tensor(lambda x: _Coming(list(x.shape), dtype_of(x).name, x.stop_gradient), nested)
    communication.send_object_list([outline], rank, group)
    for each in tensor_leaves(nested):
        communication.send(each, rank, group)


def _receive(rank: int, group: Any) -> Any:
    def arrived(each: Any) -> Any:
        if not isinstance(each, _Coming):
            return each
        tensor = ops.empty(each.shape, each.dtype)
        communication.recv(tensor, rank, group)
        tensor.stop_gradient = each.stop_gradient
        return tensor

    outline = [None]
    communication.recv_object_list(outline, rank, group)
    return mapped(arrived, outline[0])


def _as_leaf(tensor: Tensor) -> Tensor:
    leaf = wrap(value_of(tensor))
    leaf.stop_gradient = tensor.stop_gradient
    return leaf


class PipelineDatasetPreprocessor:
    """Stands for the data that `function` returns."""

    def __init__(self, function: Callable[[], Any]) -> None:
        self.function = function

    def __call__(self) -> Any:
        return self.function()


class _Batch:
    """This rank's share of the work on one batch. `finish` takes the last stage's output and its label."""

    def __init__(self, model: PipelineLayer, group: Any, micro_batches: list[Any], finish: Any) -> None:
        self._model, self._group, self._micro_batches, self._finish = model, group, micro_batches, finish
        self._stages = group.nranks * model.get_num_virtual_stages()
        self._inbox: dict[Work, Any] = {}
        self._in_flight: dict[tuple[int, int], tuple[Any, Any]] = {}

    def _rank_of(self, stage: int) -> int:
        return self._group.ranks[stage % self._group.nranks]  # type: ignore[no-any-return]

    def _is_mine(self, stage: int) -> bool:
        return stage % self._group.nranks == self._group.rank  # type: ignore[no-any-return]

    def _forward(self, stage: int, index: int, trains: bool) -> Any:
        given = self._inbox.pop(Work(stage, index, FORWARD)) if stage else self._micro_batches[index][0]
        # A clone, since a layer may write to its input, and that must stay a leaf.
        chunk = self._model._running_chunk = stage // self._group.nranks
        output = self._model(_each_tensor(ops.clone, given) if stage else given, chunk)
        if stage == self._stages - 1:
            output = self._finish(output, self._micro_batches[index][1])
        if trains:
            self._in_flight[stage, index] = given, output
        return output

    def _backward(self, stage: int, index: int) -> list[Tensor | None]:
        given, output = self._in_flight.pop((stage, index))
        self._model._running_chunk = stage // self._group.nranks
        if stage == self._stages - 1:
            output.backward()
        elif seeds := [
            pair
            for pair in zip(tensor_leaves(output), self._inbox.pop(Work(stage, index, BACKWARD)))
            if pair[1] is not None
        ]:
            autograd.backward([each for each, _ in seeds], [gradient for _, gradient in seeds])
        return [each.grad for each in tensor_leaves(given)]

    def run(self, trains: bool, alternates: bool = True) -> None:
        ranks, count = self._group.nranks, len(self._micro_batches)
        for tick in timetable(ranks, self._stages // ranks, count, alternates, trains):
            for stage, index, way in (each for each in tick if self._is_mine(each.stage)):
                result = self._forward(stage, index, trains) if way == FORWARD else self._backward(stage, index)
            passed = [each for each in tick if 0 <= each.stage + each.way < self._stages]
            if ranks > 1 and any(self._is_mine(s) or self._is_mine(s + way) for s, _, way in passed):
                state.tape.flush()  # or its work would begin only after the wait for another rank's
            for stage, index, way in passed:
                if self._is_mine(stage) and self._is_mine(target := stage + way):
                    self._inbox[Work(target, index, way)] = _each_tensor(_as_leaf, result)
                elif self._is_mine(stage):
                    _send(result, self._rank_of(stage + way), self._group)
                elif self._is_mine(stage + way):
                    self._inbox[Work(stage + way, index, way)] = _receive(self._rank_of(stage), self._group)


def _alternates(schedule_mode: str) -> bool:
    name = schedule_mode.replace("-", "").lower()
    if name not in ("fthenb", "1f1b", "vpp", "interleaved"):
        warnings.warn(f"There is no schedule_mode {schedule_mode!r}; '1F1B' gives the same results.", stacklevel=2)
    return name != "fthenb"


class PipelineParallel(MetaParallelBase):
    """Trains a PipelineLayer. A batch is `accumulate_steps` micro-batches of `micro_batch_size` rows."""

    _layers: PipelineLayer

    def __init__(self, layers: PipelineLayer, hcg: Any, strategy: Any) -> None:
        if not isinstance(layers, PipelineLayer):
            raise TypeError(f"Pipeline parallelism needs a PipelineLayer, got {type(layers).__name__}.")
        self.num_stages, self.stage_id = hcg.get_pipe_parallel_world_size(), hcg.get_stage_id()
        if layers._num_stages != self.num_stages:
            raise AssertionError(f"The model has {layers._num_stages} stages, but pp_degree is {self.num_stages}.")
        super().__init__(layers, hcg, strategy)
        self.micro_batch_size = strategy.pipeline_configs["micro_batch_size"]
        self.accumulate_steps = strategy.pipeline_configs["accumulate_steps"]
        self._alternates = _alternates(strategy.pipeline_configs["schedule_mode"])
        self.pp_group = hcg.get_pipe_parallel_group()
        self._delay_scale_loss = strategy.hybrid_configs["pp_configs"].delay_scale_loss
        self.loss_fn_idx = 0
        self._dp_comm_overlap = self._sharding_comm_overlap = False
        self._chunk_2_comm_buffers: dict[int, list[Any]] = {}

    def is_pipeline_first_stage(self, ignore_virtual: bool = False) -> bool:
        """With virtual stages, only while the first chunk is the one that ran last, unless `ignore_virtual`."""
        return bool(self.stage_id == 0 and (ignore_virtual or self._layers._running_chunk == 0))

    def is_pipeline_last_stage(self, ignore_virtual: bool = False) -> bool:
        is_last_chunk = self._layers._running_chunk == self._layers.get_num_virtual_stages() - 1
        return bool(self.stage_id == self.num_stages - 1 and (ignore_virtual or is_last_chunk))

    def set_virtual_pipeline_rank(self, rank: int) -> None:
        self._layers._running_chunk = rank

    def _micro(self, part: Any, index: int) -> Any:
        """A tensor is cut by rows. A list holds the micro-batches already."""
        size, count = self.micro_batch_size, self.accumulate_steps
        if isinstance(part, tuple):
            return tuple(self._micro(each, index) for each in part)
        if isinstance(part, dict):
            return {key: self._micro(each, index) for key, each in part.items()}
        if part is not None and len(part) != (count if isinstance(part, list) else count * size):
            raise AssertionError(
                f"A batch of length {len(part)} is not accumulate_steps={count} times micro_batch_size={size}."
            )
        if part is None or isinstance(part, list):
            return part and part[index]
        return wrap(value_of(part[index * size : (index + 1) * size]))

    def _micro_batches(self, data: Any) -> list[Any]:
        steps, first, last = (
            range(self.accumulate_steps),
            self.is_pipeline_first_stage(ignore_virtual=True),
            self.is_pipeline_last_stage(ignore_virtual=True),
        )
        # Also on a stage that needs no data: a Trainer empties its buffer in there.
        data = data() if isinstance(data, PipelineDatasetPreprocessor) else data
        if not first and not last:
            return [(None, None)] * len(steps)
        if isinstance(data, Iterator):
            return [next(data) for _ in steps]
        if not isinstance(data, tuple | list) or len(data) != 2:
            raise AssertionError("The first and the last stage need the data as (inputs, labels).")
        return [
            tuple(self._micro(part if used else None, i) for part, used in zip(data, (first, last))) for i in steps
        ]

    def _losses(self, output: Any, label: Any) -> list[Tensor]:
        if None in self._layers._loss_fn:
            raise AssertionError("The PipelineLayer needs a `loss_fn`.")
        losses = [function(output, label) for function in self._layers._loss_fn]
        if not all(isinstance(each, Tensor) for each in losses):
            raise AssertionError("`loss_fn` must return a Tensor.")
        return losses

    def _shared_losses(self, by_batch: list[list[Tensor]], apart: bool) -> Any:
        """On every stage, each loss function's mean over the micro-batches, or with `apart` all its values."""
        stacks = [ops.stack([each.detach().astype("float32") for each in one]) for one in zip(*by_batch)]
        message = [[(each if apart else each.mean(0)).numpy() for each in stacks]]
        communication.broadcast_object_list(message, self.pp_group.ranks[-1], self.pp_group)
        losses = [ops.to_tensor(each) for each in message[0]]
        return losses[0] if len(losses) == 1 else losses

    def forward_backward_pipeline(
        self, data: Any, scaler: Any = None, static_scheduler: bool = False, return_micro_batch_loss: bool = False
    ) -> Any:
        """Add the gradients of one batch to `.grad`, and return its loss."""
        losses: list[list[Tensor]] = []

        def finish(output: Any, label: Any) -> Tensor:
            own = self._losses(output, label)
            losses.append([each.detach() for each in own])
            loss = own[self.loss_fn_idx] / (1 if self._delay_scale_loss else self.accumulate_steps)
            return loss if scaler is None else scaler.scale(loss)  # type: ignore[no-any-return]

        earlier = self._take_shared_gradients()
        _Batch(self._layers, self.pp_group, self._micro_batches(data), finish).run(True, self._alternates)
        self._layers.allreduce_shared_weight_gradients()
        for weight, gradient in earlier:
            new = gradient_to_use(weight)
            set_gradient(weight, gradient if new is None else gradient + new)
        return self._shared_losses(losses, return_micro_batch_loss)

    def _take_shared_gradients(self) -> list[tuple[Tensor, Tensor]]:
        """What earlier batches left on shared weights has been summed over the stages already."""
        pairs = with_gradients(weight for weights, _ in self._layers._shared_weights for weight in weights)
        for weight, _ in pairs:
            set_gradient(weight, None)
        return pairs

    def _prepare_training(self, data: Any, optimizer: Any, lr_scheduler: Any) -> Any:
        self.optimizer, self.lr_scheduler = optimizer, lr_scheduler
        self._layers.train()
        return data

    def train_batch(
        self,
        data: Any,
        optimizer: Any,
        lr_scheduler: Any = None,
        scaler: Any = None,
        loss_fn_idx: int = 0,
        return_micro_batch_loss: bool = False,
    ) -> Any:
        """One step on `(inputs, labels)`, or on an iterator of such micro-batches. Returns the loss."""
        self.loss_fn_idx = loss_fn_idx
        data = self._prepare_training(data, optimizer, lr_scheduler)
        loss = self.forward_backward_pipeline(data, scaler, return_micro_batch_loss=return_micro_batch_loss)
        for _, gradient in with_gradients(self._layers.parameters()) if self._delay_scale_loss else ():
            mutation.assign(gradient, gradient / self.accumulate_steps)
        if scaler is None:
            optimizer.step()
        else:
            scaler.step(optimizer)
            scaler.update()
        optimizer.clear_grad()
        if lr_scheduler is not None:
            lr_scheduler.step()
        return loss

    def eval_batch(
        self, data: Any, compute_loss: bool = False, loss_fn_idx: int = 0, return_host_tensor: bool = False
    ) -> Any:
        """The loss on every stage; or without `compute_loss`, the output for each micro-batch on the last."""
        results: list[Any] = []

        def finish(output: Any, label: Any) -> None:
            if return_host_tensor and not compute_loss:
                output = _each_tensor(lambda each: each.cpu(), output)
            results.append(self._losses(output, label) if compute_loss else output)

        self.loss_fn_idx = loss_fn_idx
        self._layers.eval()
        with grad_mode(False):
            _Batch(self._layers, self.pp_group, self._micro_batches(data), finish).run(trains=False)
        return self._shared_losses(results, False) if compute_loss else results


class PipelineParallelWithInterleaveFthenB(PipelineParallel):
    """Runs every forward pass of a batch before the first backward pass."""

    def __init__(self, layers: PipelineLayer, hcg: Any, strategy: Any) -> None:
        super().__init__(layers, hcg, strategy)
        self._alternates = False


class NoPipelineParallel(PipelineParallel):
    """`train_batch` for a PipelineLayer of one stage."""

    def __init__(self, layers: PipelineLayer, strategy: Any, hcg: Any = None) -> None:
        super().__init__(layers, hcg or topology.current(), strategy)
