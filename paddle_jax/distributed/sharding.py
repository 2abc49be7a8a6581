"""Data parallelism that divides the optimizer's state, and at level "p_g_os" the parameters, among the ranks."""

from __future__ import annotations

import functools
import os
import weakref
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from .. import checkpoint
from .._core import place
from .._core.access import storage_of, value_of
from .._core.ir.value import Value, zeros
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from .._nests import leaves
from ..nn import Layer
from . import communication
from ._exchange import broadcasted
from ._groups import get_rank, resolve
from .fleet._optimizers import OptimizerWrapper, ShardingOptimizer, distributed_scaler, step_locally
from .fleet._parts import broadcast_in_place, reduce_gradients
from .fleet._wrappers import Transparent

__all__ = ["group_sharded_parallel", "save_group_sharded_model"]


class GroupShardedOptimizerStage2(ShardingOptimizer):
    """Averages the gradients over `group` and `dp_group`, and divides the optimizer's state within `group`."""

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
        super().__init__(optim, group)
        self._optim, self._dp_group, self.offload = optim, dp_group, offload
        for each in self._groups() if pretrain_sync_models else ():
            broadcast_in_place(list(params), 0, each)

    def _groups(self) -> list[Any]:
        return [self._group] if self._dp_group is None else [self._group, self._dp_group]

    def reduce_gradients(self, parameter_list: Sequence[Tensor], hcg: Any = None) -> None:
        for group in self._groups():
            reduce_gradients(parameter_list, group)


class GroupShardedStage2(Transparent):
    """With `sync_buffers`, every rank takes the first rank's buffers before each forward pass."""

    def __init__(
        self,
        layer: Layer,
        sharding_optimizer: Any,
        group: Any = None,
        sync_buffers: bool = False,
        buffer_max_size: int = 2**23,
        auto_refresh_trainable: bool = True,
        device: str = "gpu",
        dp_group: Any = None,
    ) -> None:
        super().__init__(layer)
        self._group, self._syncs_buffers = group, sync_buffers
        optimizers = sharding_optimizer if isinstance(sharding_optimizer, list) else [sharding_optimizer]
        for each in optimizers if dp_group is not None else ():
            each._dp_group = dp_group

    @property
    def _layer(self) -> Layer:
        return self._layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._syncs_buffers:
            broadcast_in_place(self._layers.buffers(), 0, self._group)
        return self._layers(*inputs, **kwargs)


class _Remote(Value):
    """A value that only its owner keeps. The ranks fetch it together when they read it, and may drop it again."""

    __slots__ = ("group", "kept", "owner")

    def __init__(self, value: Value, owner: int, group: Any) -> None:
        self.data, self.shape, self.dtype, self.producer = None, value.shape, value.dtype, weakref.proxy(self)
        self.owner, self.group = group.ranks[owner], group
        self.kept = value if owner == group.rank else zeros(value.shape, value.dtype)

    def flush(self) -> None:
        state.tape.flush()  # pending ops hold what was fetched before
        fetched = value_of(broadcasted(wrap(self.kept), self.owner, self.group)).get()
        # On the device, or else the engine would move it there later and so bring it back on some ranks only.
        with jax.enable_x64(True):
            self.data = jax.device_put(fetched, place.current_device())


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
        large = (each for each in sharded._owners if each.size > segment_size and each not in excluded)
        self._divided = {each: sharded._owners[each] for each in large if resolve(group).nranks > 1}
        for each in layer.sublayers(include_self=True):
            if any(parameter in self._divided for parameter in each.parameters(include_sublayers=False)):
                each.register_forward_post_hook(self._after_layer)
        optimizer.step, optimizer.set_state_dict = self._step, sharded.set_state_dict
        optimizer.apply_gradients = functools.partial(OptimizerWrapper.apply_gradients, optimizer)
        self._release()

    def _release(self, gradient: Any = None) -> None:
        for parameter, owner in self._divided.items():
            value = storage_of(parameter).value
            if isinstance(value, _Remote):
                value.data = None
            else:
                storage_of(parameter).replace(_Remote(value, owner, resolve(self._group)))

    def _after_layer(self, layer: Layer, inputs: Any, output: Any) -> None:
        self._release()
        for each in leaves(output):
            if isinstance(each, Tensor) and not each.stop_gradient:
                each.register_hook(self._release)

    def _step(self) -> None:
        self._release()
        for parameter in self._sharded.local_params:
            if isinstance(value := storage_of(parameter).value, _Remote):
                storage_of(parameter).replace(value.kept)
        self._sharded._keep_own_gradients()
        step_locally(self._optim)
        self._sharded._send_round(lambda each: not each.stop_gradient and each not in self._divided)
        self._release()

    def get_all_parameters(self, convert2cpu: bool = False, with_freeze_param: bool = False) -> list[Any]:
        """Make every parameter whole on every rank, until the next forward pass. All ranks must call it.

        With `convert2cpu` they wait in the host's memory.
        """
        for parameter in self._divided:
            value = value_of(parameter)
            storage_of(parameter).replace(Value(np.array(value.numpy()) if convert2cpu else value.get()))
        return self._layers.parameters()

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
    buffer_max_size: int = 2**23,
    segment_size: int = 2**20,
    sync_comm: bool = False,
    dp_group: Any = None,
    exclude_layer: Sequence[str | int] | None = None,
) -> tuple[Layer, Any, Any]:
    """The model, optimizer and scaler to train with. `level` is "os", "os_g" or "p_g_os".

    Gradients are averaged in `step`, where a rank drops those of the parameters that it does not own.
    """
    if not isinstance(model, Layer) or not hasattr(optimizer, "step"):
        raise AssertionError(f"Expected a Layer and an optimizer, got {type(model)} and {type(optimizer)}.")
    if level not in ("os", "os_g", "p_g_os"):
        raise AssertionError(f"level must be 'os', 'os_g' or 'p_g_os', got {level!r}.")
    if level == "p_g_os":
        options = {"segment_size": segment_size, "dp_group": dp_group, "exclude_layer": exclude_layer}
        model = GroupShardedStage3(model, optimizer, group, sync_buffers, **options)  # type: ignore[arg-type]
    else:
        optimizer = GroupShardedOptimizerStage2(model.parameters(), optimizer, group, dp_group=dp_group)
        model = GroupShardedStage2(model, optimizer, group, sync_buffers)
    return model, optimizer, scaler and distributed_scaler(scaler)


def save_group_sharded_model(model: Layer, output: str, optimizer: Any = None) -> None:
    """Write the whole states to `model.pdmodel` and `model.pdopt` in `output`. All ranks must call it."""
    if os.path.isfile(output):
        raise AssertionError(f"`output` must be a directory, but {output} is a file.")
    if not isinstance(model, GroupShardedStage2):
        raise ValueError("save_group_sharded_model takes the model that group_sharded_parallel returned.")
    group, states = resolve(model._group), {"model.pdmodel": model.state_dict()}
    if optimizer is not None:
        states["model.pdopt"] = _whole_state(optimizer.state_dict(), group)
    if get_rank() == group.ranks[0]:
        for name, contents in states.items():
            checkpoint.save(contents, os.path.join(output, name))
    communication.barrier(group)


def _whole_state(own: dict[str, Any], group: Any) -> dict[str, Any]:
    parts: list[dict[str, Any]] = []
    communication.all_gather_object(parts, own, group)
    whole = {key: each for part in parts for key, each in part.items()}
    if "master_weights" in whole:
        whole["master_weights"] = {k: each for part in parts for k, each in part.get("master_weights", {}).items()}
    return whole
