"""Code that works on one rank's part of dist tensors. A single process plays each rank in turn."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import jax

from ... import ops
from ..._core.access import value_of
from ..._core.base import meshes, packing
from ..._core.base.recorder import current
from ..._core.dispatch import mutation
from ..._core.ir.value import Value
from ..._core.tensor import Tensor, wrap
from ...autograd import PyLayer
from ...nn import Layer
from ._mesh import ProcessMesh, device_mesh
from ._placements import (
    Partial,
    Placement,
    ReduceType,
    Replicate,
    Shard,
    completed,
    local_slices,
    part_shape,
    sharding_for,
    stacked,
)
from ._tensors import from_terms, local_part, local_value, mesh_of, pinned_storage, reshard, unshard_dtensor

Placements = Sequence[Placement]
_REDUCTIONS = dict(zip(ReduceType, (ops.sum, ops.amax, ops.amin, ops.prod, ops.mean, ops.any, ops.all)))


def _reduced(stack: Tensor, mesh: ProcessMesh, where: Placements) -> Tensor:
    """The dist tensor of which `stack` has the terms."""
    total = stack
    for each in where:
        if isinstance(each, Partial):
            total = _REDUCTIONS[each.reduce_type()](total, 0).astype(stack.dtype)
    if total is stack or current.top.capture is not None:
        return reshard(total, mesh, where)
    return from_terms(total, value_of(stack), mesh, where)


def _with_leading_axes(part: Tensor, where: Placements) -> Tensor:
    return part.reshape([1] * sum(each.is_partial() for each in where) + part.shape)  # type: ignore[no-any-return]


def _whole_shape(part: Tensor, mesh: ProcessMesh, where: Placements) -> list[int]:
    """From the shapes of the ranks' parts, which must be those that `shard_tensor` would give them."""
    shapes = meshes.meet(device_mesh(mesh), f"dtensor_from_local of {part.ndim}-D {part.dtype}", part.shape)
    if len(shapes) < mesh.size:  # on a rank outside the mesh
        shapes *= mesh.size
    found = {mesh._coordinates(rank) or (): own for rank, own in zip(sorted(mesh.process_ids), shapes)}
    shape = [
        sum(own[dim] for at, own in found.items() if all(p.is_shard(dim) or not i for p, i in zip(where, at)))
        for dim in range(part.ndim)
    ]
    splits = sum(map(len, map(packing.axes_of, sharding_for(mesh, where, shape).spec)))
    is_split_once = 0 in shape or splits == sum(each.is_shard() for each in where)
    if not is_split_once or any(part_shape(shape, mesh, where, at) != own for at, own in found.items()):
        raise ValueError(
            f"(InvalidArgument) dtensor_from_local: parts of the shapes {shapes} do not fit {list(where)}. "
            "They must be equal, but for shorter last ones along an axis that is split once."
        )
    return shape


class _Join(PyLayer):
    """Each process's part, as one dist tensor."""

    @staticmethod
    def forward(ctx: Any, part: Tensor, mesh: ProcessMesh, where: Placements) -> Tensor:
        ctx.layout, data, shape = (mesh, where), value_of(part).get(), _whole_shape(part, mesh, where)
        return wrap(Value(meshes.from_parts(data, shape, sharding_for(mesh, where, shape))))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return local_value(reshard(gradient, *ctx.layout))


class _Part(PyLayer):
    """This process's part of a dist tensor."""

    @staticmethod
    def forward(ctx: Any, tensor: Tensor, mesh: ProcessMesh, where: Placements, gradients: Placements) -> Tensor:
        ctx.layout = (mesh, gradients)
        return local_value(tensor if tensor.placements == list(where) else reshard(tensor, mesh, where))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return dtensor_from_local(gradient, *ctx.layout)


def _played_part(tensor: Tensor, whole: Tensor, where: Placements, coordinates: Sequence[int]) -> Tensor:
    """One rank's part of the dist `tensor`, with its history through the dense `whole`."""
    mesh, data = tensor.process_mesh, value_of(tensor).get()
    part = whole[local_slices(whole.shape, mesh, where, coordinates)]
    part = part * 0 if any(each == Partial() and at for each, at in zip(where, coordinates)) else part
    if type(data) is packing.Terms and tensor.placements == list(where):
        mutation.assign(part := part.clone(), wrap(Value(local_part(data, mesh, where, coordinates))))
    return part


def _joined(parts: dict[tuple[int, ...], Tensor], mesh: ProcessMesh, where: Placements) -> Tensor:
    """The parts that one process computed for some positions of the mesh. The first stands in for the others."""
    layout = stacked(where)

    def join(position: tuple[int, ...]) -> Tensor:
        if len(position) == mesh.ndim:
            return _with_leading_axes(parts.get(position, parts[(0,) * mesh.ndim]), where)
        each = layout[len(position)]
        if isinstance(each, Shard):
            return ops.concat([join((*position, i)) for i in range(mesh.shape[len(position)])], each.dim)  # type: ignore[no-any-return]
        return join((*position, 0))

    return _reduced(join(()), mesh, where)


def dtensor_from_local(local_tensor: Tensor, mesh: ProcessMesh, placements: Placements) -> Tensor:
    """The dist tensor of which each rank holds its `local_tensor`. The last parts may be shorter."""
    if local_tensor.is_dist():
        raise ValueError("dtensor_from_local takes a dense tensor; use reshard on a dist tensor.")
    where = completed(placements, mesh, local_tensor.ndim)
    if jax.process_count() == 1:
        return _joined({(0,) * mesh.ndim: local_tensor}, mesh, where)
    return _reduced(_Join.apply(_with_leading_axes(local_tensor, where), mesh, stacked(where)), mesh, where)


def dtensor_to_local(
    dist_tensor: Tensor, mesh: ProcessMesh | None = None, placements: Placements | None = None
) -> Tensor:
    """This rank's part. `placements` says how the ranks' gradients make up the whole one."""
    own_mesh, where = dist_tensor.process_mesh, dist_tensor.placements
    if own_mesh is None:
        raise ValueError("dtensor_to_local needs a dist tensor; make one with shard_tensor.")
    if jax.process_count() == 1:
        return _played_part(dist_tensor, unshard_dtensor(dist_tensor.clone()), where, (0,) * own_mesh.ndim)
    return _Part.apply(dist_tensor, own_mesh, where, placements or where)  # type: ignore[no-any-return]


def _run_locally(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    mesh: ProcessMesh,
    inputs: dict[int, Placements],
    outputs: Sequence[Placements | None],
    gradients: dict[int, Placements],
) -> Any:
    """`inputs` and `gradients` have the placements of the dist arguments, and of their gradients if given."""
    varies = [
        any(not each.is_replicated() for where in outputs for each in (where or ())[axis : axis + 1])
        for axis in range(mesh.ndim)
    ]

    def run(part_of: Callable[[int], Tensor]) -> tuple[Any, list[Any]]:
        result = function(*(part_of(i) if i in inputs else each for i, each in enumerate(arguments)))
        results = list(result) if isinstance(result, list | tuple) else [result]
        if len(results) != len(outputs):
            raise ValueError(f"There are placements for {len(outputs)} outputs, but {len(results)} came back.")
        return result, results

    def own_part(i: int) -> Tensor:
        # Where the ranks' outputs differ, each holds only its term of a replicated input's gradient.
        natural = [
            each if each.is_shard() else Partial() if each.is_replicated() and differs else Replicate()
            for each, differs in zip(inputs[i], varies)
        ]
        return _Part.apply(arguments[i], mesh, inputs[i], gradients.get(i, natural))  # type: ignore[no-any-return]

    if jax.process_count() > 1:
        result, results = run(own_part)
        joined = [
            each if where is None else dtensor_from_local(each, mesh, where)
            for each, where in zip(results, outputs)
        ]
    else:
        wholes = {i: unshard_dtensor(arguments[i].clone()) for i in inputs}
        played = {}
        for at in itertools.product(*(range(size if differs else 1) for size, differs in zip(mesh.shape, varies))):
            result, played[at] = run(lambda i, at=at: _played_part(arguments[i], wholes[i], inputs[i], at))  # type: ignore[misc]
        joined = list(played[(0,) * mesh.ndim])
        for k, where in enumerate(outputs):
            if where is not None:
                parts = {at: results[k] for at, results in played.items()}
                joined[k] = _joined(parts, mesh, completed(where, mesh, joined[k].ndim))
    return type(result)(joined) if isinstance(result, list | tuple) else joined[0]


def _dist_arguments(arguments: Sequence[Any]) -> dict[int, Placements]:
    return {i: each.placements for i, each in enumerate(arguments) if isinstance(each, Tensor) and each.is_dist()}


def local_map(
    func: Callable[..., Any],
    out_placements: list[list[Placement] | None],
    in_placements: list[list[Placement] | None] | None = None,
    process_mesh: ProcessMesh | None = None,
    reshard_inputs: bool = False,
) -> Callable[..., Any]:
    """A function of dist tensors that calls `func` on each rank's parts of its positional arguments."""

    @functools.wraps(func)
    def mapped(*args: Any, **kwargs: Any) -> Any:
        inputs = _dist_arguments(args)
        mesh = process_mesh or next((mesh_of(args[i]) for i in inputs), None)
        if mesh is None:
            return func(*args, **kwargs)
        for i, found in inputs.items():
            wanted = in_placements[i] if in_placements is not None else None
            if wanted is not None:
                inputs[i] = completed(wanted, mesh, args[i].ndim)
                # XLA chose the placements of an op's result, so only declared ones can be the user's mistake.
                declared = pinned_storage(args[i]) is not None
                if list(inputs[i]) != found and declared and not reshard_inputs:
                    raise ValueError(f"Argument {i} has {found}, not {wanted}; pass reshard_inputs=True.")
        return _run_locally(functools.partial(func, **kwargs), args, mesh, inputs, out_placements, {})

    return mapped


class LocalLayer(Layer):
    """A layer whose `forward` sees each rank's parts. Its outputs become dist tensors as `out_dist_attrs` says."""

    def __init__(
        self,
        out_dist_attrs: list[tuple[ProcessMesh, list[Placement]]],
        grad_dist_attrs: list[tuple[ProcessMesh, list[Placement]] | None],
    ) -> None:
        super().__init__()
        self.out_dist_attrs, self.grad_dist_attrs = out_dist_attrs, grad_dist_attrs

    def __call__(self, *inputs: Any, **kwargs: Any) -> Any:
        gradients: dict[int, Placements] = {i: each[1] for i, each in enumerate(self.grad_dist_attrs) if each}
        outputs = [where for _, where in self.out_dist_attrs]
        call = functools.partial(super().__call__, **kwargs)
        return _run_locally(call, inputs, self.out_dist_attrs[0][0], _dist_arguments(inputs), outputs, gradients)
