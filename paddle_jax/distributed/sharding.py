"""Data parallelism that divides the optimizer's state, and at level "p_g_os" the parameters, among the ranks."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .. import checkpoint
from .._core.access import storage_of, value_of
from .._core.dispatch import interception
from .._core.ir.value import Value, Zeros
from .._core.runtime import tape
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, wrap
from .._core.tracing import capture
from .._nests import leaves
from ..nn import Layer
from . import communication
from ._groups import get_rank, resolve
from .fleet._optimizers import OptimizerWrapper, ShardingOptimizer, distributed_scaler, innermost, unwrapped
from .fleet._parts import (
    broadcast_in_place,
    check_offload,
    gradient_to_use,
    reduce_gradients,
    set_gradient,
    with_gradients,
)
from .fleet._shares import Remote
from .fleet._streaming import GradientStream, in_buckets
from .fleet._wrappers import Transparent

__all__ = ["group_sharded_parallel", "save_group_sharded_model"]

_BUCKET_SIZE = 2**23


class GroupShardedOptimizerStage2(ShardingOptimizer):
    """Divides the optimizer's state within `group`. While backward runs, it averages the gradients over `group`
    and `dp_group`, and keeps only this rank's share of them."""

    _broadcast_overlap = False

    def __init__(
        self,
        params: Sequence[Tensor],
        optim: Any,
        group: Any = None,
        offload: bool = False,
        device: str = "gpu",
        pretrain_sync_models: bool = True,
        dp_group: Any = None,
        **kw: Any,
    ) -> None:
        check_offload("offload", offload)
        super().__init__(optim, group)
        self._optim, self._dp_group, self.offload = optim, dp_group, offload
        self._stream = GradientStream(self._shares, _BUCKET_SIZE)
        self.use_main_grad = any(hasattr(each, "main_grad") for each in params)
        for each in ([group] if dp_group is None else [group, dp_group]) if pretrain_sync_models else ():
            for bucket in in_buckets(params, _BUCKET_SIZE):
                broadcast_in_place(bucket, 0, each)
                tape.state.tape.flush()  # which frees the transfer's copies

    def reduce_gradients(self, parameter_list: Sequence[Tensor], hcg: Any = None) -> None:
        """Nothing is left to do after `backward`."""

    def _set_broadcast_overlap(self, broadcast_overlap: bool, layers: Any = None, num_groups: Any = None) -> None:
        """XLA decides what overlaps."""

    def _average_over_copies(self) -> None:
        if self._dp_group is not None and with_gradients(self._parameters()):
            reduce_gradients(self._parameters(), self._dp_group)

    @contextlib.contextmanager
    def _around_backward(self) -> Iterator[None]:
        if self._stream.under_way is not None:  # a PyLayer's backward may start another pass
            yield
            return
        capture.not_repeatable("a backward pass under group sharding")
        earlier = with_gradients(dict.fromkeys(self._parameters()))
        for parameter, _ in earlier:
            set_gradient(parameter, None)
        try:
            with self._stream.around_backward(self._parameters()):
                yield
            with grad_mode(False), interception.using_policy(None):
                self._average_over_copies()
        finally:
            with grad_mode(False), interception.using_policy(None):
                for parameter, gradient in earlier:
                    self._add_share(parameter, gradient)

    def _add_share(self, parameter: Tensor, earlier: Tensor) -> None:
        new = gradient_to_use(parameter)
        if new is not None and type(value_of(earlier)) is Zeros:
            return
        if (share := self._shares.share_of(parameter, earlier)) is not None:
            set_gradient(parameter, share if new is None else share + new)

    def step(self) -> None:
        with grad_mode(False), interception.using_policy(None):
            for parameter, gradient in with_gradients(self._parameters()):  # it may have been set by hand
                set_gradient(parameter, self._shares.share_of(parameter, gradient))
            self._update()
        tape.end_step()


class _OptimizerStage1(GroupShardedOptimizerStage2):
    """Gradients stay whole and local until `step`."""

    def _around_backward(self) -> Any:
        return contextlib.nullcontext()

    def step(self) -> None:
        with grad_mode(False), interception.using_policy(None):
            self._average_over_copies()
        ShardingOptimizer.step(self)


class GroupShardedStage2(Transparent):
    """Gradients are averaged `buffer_max_size` elements at a time.

    With `sync_buffers`, every rank takes the first rank's buffers before each forward pass.
    """

    def __init__(
        self,
        layer: Layer,
        sharding_optimizer: Any,
        group: Any = None,
        sync_buffers: bool = False,
        buffer_max_size: int = _BUCKET_SIZE,
        auto_refresh_trainable: bool = True,
        device: str = "gpu",
        dp_group: Any = None,
    ) -> None:
        super().__init__(layer)
        self._group, self._syncs_buffers = group, sync_buffers
        optimizers = sharding_optimizer if isinstance(sharding_optimizer, list) else [sharding_optimizer]
        for each in optimizers:
            each._stream.bucket_size = buffer_max_size
            each._dp_group = each._dp_group if dp_group is None else dp_group

    def _set_reduce_overlap(self, reduce_overlap: bool) -> None:
        """XLA decides what overlaps."""

    @property
    def _layer(self) -> Layer:
        return self._layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._syncs_buffers:
            broadcast_in_place(self._layers.buffers(), 0, self._group)
        return self._layers(*inputs, **kwargs)


class GroupShardedStage3(GroupShardedStage2):
    """Also divides the parameters of more than `segment_size` elements. It changes `optimizer` in place.

    Such a parameter is fetched for the layer that uses it, forward and backward, so every rank must read it alike.
    """

    def __init__(
        self,
        layer: Layer,
        optimizer: Any,
        group: Any = None,
        sync_buffers: bool = False,
        device: str = "gpu",
        segment_size: int = 2**20,
        pretrain_sync_models: bool = True,
        offload: bool = False,
        sync_comm: bool = False,
        dp_group: Any = None,
        exclude_layer: Sequence[str | int] | None = None,
    ) -> None:
        super().__init__(layer, [], group, sync_buffers)
        sharded = self._sharded = GroupShardedOptimizerStage2(
            layer.parameters(), optimizer, group, offload, device, pretrain_sync_models, dp_group
        )
        self._optim = optimizer
        excluded = {
            parameter
            for each in layer.sublayers(include_self=True)
            if {type(each).__name__, id(each)} & set(exclude_layer or ())
            for parameter in each.parameters(include_sublayers=False)
        }
        large = (each for each in optimizer._parameters() if each.size > segment_size and each not in excluded)
        self._divided = dict.fromkeys(large if resolve(group).nranks > 1 else ())
        for each in layer.sublayers(include_self=True):
            if any(parameter in self._divided for parameter in each.parameters(include_sublayers=False)):
                each.register_forward_post_hook(self._after_layer)
        optimizer.step = self._step
        for name in ("state_dict", "set_state_dict", "load_state_dict", "sharded_state_dict"):
            setattr(optimizer, name, getattr(sharded, name))
        optimizer.apply_gradients = functools.partial(OptimizerWrapper.apply_gradients, optimizer)
        self._release()

    def _release(self, gradient: Any = None) -> None:
        for parameter in self._divided:
            if isinstance(value := storage_of(parameter).value, Remote):
                value.data = None
            else:
                self._sharded._shares.divide(parameter)

    def _after_layer(self, layer: Layer, inputs: Any, output: Any) -> None:
        self._release()
        for each in leaves(output):
            if isinstance(each, Tensor) and not each.stop_gradient:
                each.register_hook(self._release)

    def _step(self) -> None:
        self._release()
        self._sharded.step()
        self._release()

    def get_all_parameters(self, convert2cpu: bool = False, with_freeze_param: bool = False) -> list[Any]:
        """Make every parameter whole on every rank, until the next forward pass. All ranks must call it.

        With `convert2cpu` they wait in the host's memory.
        """
        for parameter in self._divided:
            value = value_of(parameter)
            storage_of(parameter).replace(Value(np.array(value.numpy()) if convert2cpu else value.get()))
        return self._layers.parameters()

    def init_slice_param(self) -> None:
        """The first of three calls around loading a sharded checkpoint: makes the parameters whole."""
        self.get_all_parameters()

    def init_optimizer_for_slice_param(self) -> None:
        """Creates the slots, and lists what has them as the optimizer's parameters until the third call."""
        inner = innermost(self._optim)
        trainable = [each for each in inner._parameters() if not each.stop_gradient]
        self._listed = inner._parameter_list
        with grad_mode(False):
            inner._parameter_list = self._sharded._shares.create_slots(inner, inner._block(), trainable)

    def align_param_to_buffer_and_clear_slice_param(self) -> None:
        """Divides the parameters again."""
        inner = innermost(self._optim)
        inner._parameter_list = vars(self).pop("_listed", inner._parameter_list)
        self._release()

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """The whole state. All ranks must call it."""
        self.get_all_parameters()
        return {key: wrap(value_of(each)) for key, each in super().state_dict(*args, **kwargs).items()}


def group_sharded_parallel(
    model: Layer,
    optimizer: Any,
    level: str,
    scaler: Any = None,
    group: Any = None,
    offload: bool = False,
    sync_buffers: bool = False,
    buffer_max_size: int = _BUCKET_SIZE,
    segment_size: int = 2**20,
    sync_comm: bool = False,
    dp_group: Any = None,
    exclude_layer: Sequence[str | int] | None = None,
) -> tuple[Layer, Any, Any]:
    """The model, optimizer and scaler to train with. `level` is "os", "os_g" or "p_g_os".

    With "os" the gradients are averaged in `step`. Otherwise that happens during backward, `buffer_max_size`
    elements at a time, and `.grad` holds only this rank's share.
    """
    if not isinstance(model, Layer) or not hasattr(optimizer, "step"):
        raise AssertionError(f"Expected a Layer and an optimizer, got {type(model)} and {type(optimizer)}.")
    if level not in ("os", "os_g", "p_g_os"):
        raise AssertionError(f"level must be 'os', 'os_g' or 'p_g_os', got {level!r}.")
    check_offload("offload", offload)
    if level == "p_g_os":
        options = {"segment_size": segment_size, "dp_group": dp_group, "exclude_layer": exclude_layer}
        model = GroupShardedStage3(model, optimizer, group, sync_buffers, **options)  # type: ignore[arg-type]
        model._sharded._stream.bucket_size = buffer_max_size
    else:
        kind = _OptimizerStage1 if level == "os" else GroupShardedOptimizerStage2
        optimizer = kind(model.parameters(), optimizer, group, dp_group=dp_group)
        model = GroupShardedStage2(model, optimizer, group, sync_buffers, buffer_max_size)
    return model, optimizer, scaler and distributed_scaler(scaler)


def save_group_sharded_model(model: Layer, output: str, optimizer: Any = None) -> None:
    """Write the whole states to `model.pdmodel` and `model.pdopt` in `output`. All ranks must call it."""
    if os.path.isfile(output):
        raise AssertionError(f"`output` must be a directory, but {output} is a file.")
    if not isinstance(model, GroupShardedStage2):
        raise ValueError("save_group_sharded_model takes the model that group_sharded_parallel returned.")
    group, states = resolve(model._group), {"model.pdmodel": model.state_dict()}
    if optimizer is not None:
        sharded = model._sharded if isinstance(model, GroupShardedStage3) else optimizer
        states["model.pdopt"] = sharded._shares.whole_state(unwrapped(sharded))
    if get_rank() == group.ranks[0]:
        for name, contents in states.items():
            checkpoint.save(contents, os.path.join(output, name))
    communication.barrier(group)
