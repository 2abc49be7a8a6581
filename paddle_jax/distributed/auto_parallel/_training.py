"""Layers, optimizers and loaders of dist tensors."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..._core.access import set_storage, storage_of
from ..._core.tensor import Tensor
from ...nn import Layer
from ...optimizer import Optimizer
from .. import broadcast_object_list, get_world_size
from ._local import dtensor_from_local
from ._mesh import ProcessMesh, get_mesh
from ._placements import Placement, Replicate, Shard
from ._tensors import pin, reshard, shard_tensor


def own_tensors(layer: Layer) -> list[Tensor]:
    return [*layer.parameters(include_sublayers=False), *layer.buffers(include_sublayers=False)]


def shard_layer(
    layer: Layer,
    process_mesh: ProcessMesh,
    shard_fn: Callable[[str, Layer, ProcessMesh], None] | None = None,
    input_fn: Callable[[Any, ProcessMesh], Any] | None = None,
    output_fn: Callable[[Any, ProcessMesh], Any] | None = None,
) -> Layer:
    """Call `shard_fn` on each sublayer, then replicate the parameters and buffers that it left dense."""
    if not isinstance(process_mesh, ProcessMesh):
        raise ValueError(f"shard_layer takes a ProcessMesh, got {type(process_mesh).__name__}.")
    for name, sublayer in list(layer.named_sublayers(include_self=True)):
        if shard_fn is not None:
            shard_fn(name, sublayer, process_mesh)
    for sublayer in layer.sublayers(include_self=True):
        for tensor in own_tensors(sublayer):
            if not tensor.is_dist():
                pin(tensor, process_mesh, [])
    if input_fn is not None:
        layer.register_forward_pre_hook(lambda _, inputs: _as_tuple(input_fn(inputs, process_mesh)))
    if output_fn is not None:
        layer.register_forward_post_hook(lambda _, inputs, outputs: output_fn(outputs, process_mesh))
    return layer


def _as_tuple(arguments: Any) -> Any:
    return tuple(arguments) if isinstance(arguments, list) else arguments


class ShardingStage1:
    """Splits an optimizer's state along one dimension of the mesh."""

    def __init__(self, sharding_mesh_dim: int | str | ProcessMesh = 0, mesh: ProcessMesh | None = None) -> None:
        if isinstance(sharding_mesh_dim, ProcessMesh):  # the order of arguments in Paddle 3.0
            mesh = sharding_mesh_dim
            sharding_mesh_dim = 0
        self._dim: Any = sharding_mesh_dim
        self._mesh = mesh or get_mesh()

    def _split(self, param: Tensor) -> tuple[ProcessMesh, list[Placement]]:
        """The parameter's layout, also split along a whole axis: the first that divides, or the longest."""
        mesh = param.process_mesh or self._mesh
        if mesh is None:
            raise ValueError(f"{param.name} is dense, and there is no mesh; pass one, or call set_mesh.")
        where, axis = param.placements or [Replicate()] * mesh.ndim, mesh._axis(self._dim)
        if where[axis].is_replicated():
            sizes = {Shard(dim): size for dim, size in enumerate(param.shape) if Shard(dim) not in where}
            even = [each for each, size in sizes.items() if size % mesh.shape[axis] == 0]
            uneven = sorted((each for each in sizes if sizes[each] > mesh.shape[axis]), key=lambda x: -sizes[x])
            where[axis] = next(iter(even + uneven), Replicate())
        return mesh, where

    def _prepare(self, param: Tensor) -> None:
        pin(param, self._split(param)[0], param.placements or [])

    def __call__(self, key: str, param: Tensor, tensor: Tensor) -> Tensor:
        return shard_tensor(tensor, *self._split(param))

    def shard_master_weight(self, param: Tensor, master_weight: Tensor) -> Tensor:
        return self("master_weight", param, master_weight)


class ShardingStage2(ShardingStage1):
    """Splits the gradients too."""

    def _prepare(self, param: Tensor) -> None:
        super()._prepare(param)
        layout = self._split(param)
        param.register_hook(lambda gradient: reshard(gradient, *layout))


class ShardingStage3(ShardingStage2):
    """Splits the parameters too. XLA gathers each where it is used."""

    def _prepare(self, param: Tensor) -> None:
        pin(param, *self._split(param))
        super()._prepare(param)


def _like_parameter(key: str, param: Tensor, tensor: Tensor) -> Tensor:
    return shard_tensor(tensor, param.process_mesh, param.placements) if param.is_dist() else tensor


class _ShardOptimizer:
    """An optimizer whose slots and master weights are laid out by `shard_fn` as they are made."""

    def __init__(self, optimizer: Optimizer, shard_fn: Callable[..., Tensor] | None) -> None:
        self._shard_fn = shard_fn or _like_parameter
        self._inner_opt = optimizer
        vars(optimizer)["_on_new_state"] = self._lay_out
        if isinstance(shard_fn, ShardingStage1):
            for parameter in optimizer._parameters():
                if not parameter.stop_gradient:
                    shard_fn._prepare(parameter)

    def _lay_out(self, name: str, owner: Tensor, slot: Tensor) -> None:
        if slot.shape == owner.shape and name not in getattr(self._inner_opt, "_counter_names", ()):
            sharded = self._shard_fn(name, owner, slot)
            if sharded.is_dist():
                set_storage(slot, storage_of(sharded))

    def step(self) -> None:
        self._inner_opt.step()

    def state_dict(self) -> dict[str, Any]:
        """Before the first step it makes the slots, so that `load_state_dict` finds tensors to fill."""
        inner = self._inner_opt
        if not any(inner._accumulators.values()):
            for group in inner._param_groups if inner._is_grouped() else [None]:
                members = inner._parameters() if group is None else inner._update_param_group(group)
                inner._create_accumulators(inner._block(), [each for each in members if not each.stop_gradient])
        return inner.state_dict()

    def __getattr__(self, name: str) -> Any:
        if name == "_inner_opt":
            raise AttributeError(name)
        return getattr(self._inner_opt, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_own = name in ("_inner_opt", "_shard_fn")
        object.__setattr__(self, name, value) if is_own else setattr(self._inner_opt, name, value)


def shard_optimizer(
    optimizer: Optimizer,
    shard_fn: Callable[[str, Tensor, Tensor], Tensor] | None = None,
    gradient_accumulation_steps: int = 1,
) -> Any:
    """Lay the optimizer's state out as its parameters are, or as `shard_fn(name, param, state)` says.

    `gradient_accumulation_steps` only tells Paddle when to communicate, which is XLA's choice here.
    """
    if not isinstance(optimizer, Optimizer | _ShardOptimizer):
        raise AssertionError(f"shard_optimizer takes an Optimizer, got {type(optimizer).__name__}.")
    return _ShardOptimizer(getattr(optimizer, "_inner_opt", optimizer), shard_fn)


def shard_scaler(scaler: Any) -> Any:
    """The scaler itself: its test for infinities is an op like any other, and sees the whole gradient."""
    return scaler


class ShardDataloader:
    """A loader whose batches are dist tensors. Their global value is the batch that the plain loader gives."""

    def __init__(
        self,
        dataloader: Any,
        meshes: ProcessMesh | Sequence[ProcessMesh],
        input_keys: Sequence[str] | None = None,
        shard_dims: Sequence[str | int | None] | str | int | None = None,
        is_dataset_splitted: bool = False,
        dense_tensor_idx: list[list[int]] | None = None,
    ) -> None:
        self._meshes = [meshes] if isinstance(meshes, ProcessMesh) else list(meshes or ())
        if not self._meshes:
            raise ValueError("shard_dataloader needs at least one mesh.")
        self._dims: list[Any] = (
            list(shard_dims) if isinstance(shard_dims, list | tuple) else [shard_dims] * len(self._meshes)
        )
        if len(self._dims) != len(self._meshes):
            raise ValueError(f"{len(self._meshes)} meshes need as many shard_dims, got {shard_dims}.")
        if is_dataset_splitted and shard_dims is None:
            raise ValueError("shard_dataloader needs shard_dims when the dataset is already split.")
        self._dataloader, self._keys, self._dense = dataloader, input_keys, dense_tensor_idx or []
        self._is_split = is_dataset_splitted and get_world_size() > 1
        self.batch_sampler = dataloader.batch_sampler

    def _distributed(self, field: Any, position: int) -> Any:
        chosen = position if len(self._meshes) > 1 else 0
        mesh, dim = self._meshes[chosen], self._dims[chosen]
        if isinstance(field, list | tuple):
            dense = self._dense[position] if position < len(self._dense) else ()
            return [each if i in dense else self._distributed(each, position) for i, each in enumerate(field)]
        if not isinstance(field, Tensor):
            return field
        where = [
            Shard(0) if dim is not None and axis == mesh._axis(dim) else Replicate() for axis in range(mesh.ndim)
        ]
        return (dtensor_from_local if self._is_split else shard_tensor)(field, mesh, where)

    def _batches(self) -> Iterator[Any]:
        if get_world_size() == 1 or self._is_split:
            return iter(self._dataloader)
        # Each rank would shuffle in its own way, so all follow the first.
        order = [list(self.batch_sampler) if self.batch_sampler is not None else None]
        broadcast_object_list(order, 0)
        loader = copy.copy(self._dataloader)
        loader.batch_sampler = order[0]
        return iter(loader)

    def __iter__(self) -> Iterator[Any]:
        for batch in self._batches():
            fields = batch if isinstance(batch, dict | list | tuple) else [batch]
            keys: Any = list(self._keys or fields) if isinstance(fields, dict) else range(len(fields))
            if len(self._meshes) not in (1, len(keys)):
                raise ValueError(f"A batch has {len(keys)} fields, but there are {len(self._meshes)} meshes.")
            sharded = [self._distributed(fields[key], position) for position, key in enumerate(keys)]
            if isinstance(batch, dict):
                yield batch | dict(zip(keys, sharded))
            else:
                yield sharded if fields is batch else sharded[0]

    def __call__(self) -> Iterator[Any]:
        return iter(self)

    def __len__(self) -> int:
        return len(self._dataloader)


def shard_dataloader(
    dataloader: Any,
    meshes: ProcessMesh | Sequence[ProcessMesh],
    input_keys: Sequence[str] | None = None,
    shard_dims: Sequence[str | int | None] | str | int | None = None,
    is_dataset_splitted: bool = False,
    dense_tensor_idx: list[list[int]] | None = None,
) -> ShardDataloader:
    """Put the `i`-th field of each batch on the `i`-th mesh, its rows split along `shard_dims`."""
    return ShardDataloader(dataloader, meshes, input_keys, shard_dims, is_dataset_splitted, dense_tensor_idx)
