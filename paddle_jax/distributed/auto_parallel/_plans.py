"""Plans for `parallelize`: how a layer's weights and activations lie along the mesh dimension "mp"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core.tensor import Tensor
from ...nn import Embedding, Layer
from ._mesh import ProcessMesh
from ._placements import Placement, Replicate, Shard
from ._tensors import pin, reshard


def _along_mp(mesh: ProcessMesh, placement: Placement, batch: Placement | None = None) -> list[Placement]:
    chosen = {"mp": placement, "dp": batch or Replicate()}
    return [chosen.get(name, Replicate()) for name in mesh.dim_names]


def _on_first(change: Callable[[Tensor], Tensor], values: Any) -> Any:
    """Plans act on a layer's first input or output."""
    return type(values)([change(values[0]), *values[1:]]) if isinstance(values, list | tuple) else change(values)


class PlanBase:
    """A plan's `apply` gets a layer, its mesh, and the names of the parameters that the plan's key chose."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        raise NotImplementedError

    @staticmethod
    def _before(layer: Layer, change: Callable[[Tensor], Tensor]) -> None:
        layer.register_forward_pre_hook(lambda _, inputs: _on_first(change, inputs))

    @staticmethod
    def _after(layer: Layer, change: Callable[[Tensor], Tensor]) -> None:
        layer.register_forward_post_hook(lambda _, inputs, outputs: _on_first(change, outputs))


def _activations(
    mesh: ProcessMesh, placement: Placement, batch_axis: int = 0, swap: bool = False
) -> Callable[[Tensor], Tensor]:
    """Lays out an activation, after swapping its first two axes if asked."""
    where = _along_mp(mesh, placement, Shard(batch_axis))
    return lambda x: reshard(x.transpose([1, 0, *range(2, x.ndim)]) if swap else x, mesh, where)


class ColWiseParallel(PlanBase):
    """Splits a weight's columns and the bias. With `gather_output`, every rank gets the whole output."""

    def __init__(self, gather_output: bool = False) -> None:
        self.gather_output = gather_output

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        for name in shard_param_list or ["weight"] + ["bias"] * (not isinstance(layer, Embedding)):
            if (parameter := getattr(layer, name, None)) is not None:
                pin(parameter, process_mesh, _along_mp(process_mesh, Shard(-1)))
        if self.gather_output:
            self._after(layer, _activations(process_mesh, Replicate()))


class RowWiseParallel(PlanBase):
    """Splits a weight's rows. Unless `is_input_parallel`, the input's last axis is split first."""

    def __init__(self, is_input_parallel: bool = True) -> None:
        self.is_input_parallel = is_input_parallel

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        for name in shard_param_list or ["weight"]:
            if (parameter := getattr(layer, name, None)) is not None and parameter.ndim > 1:
                pin(parameter, process_mesh, _along_mp(process_mesh, Shard(0)))
        if not self.is_input_parallel:
            self._before(layer, _activations(process_mesh, Shard(-1)))


class _HookPlan(PlanBase):
    def __init__(self, fn: Callable[[ProcessMesh], Callable[..., Any]] | None = None) -> None:
        if not callable(fn):
            raise AssertionError(f"{type(self).__name__} takes a function from a mesh to a hook.")
        self.fn = fn


class PrepareLayerInput(_HookPlan):
    """Registers `fn(mesh)` as a forward pre-hook."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        layer.register_forward_pre_hook(self.fn(process_mesh))


class PrepareLayerOutput(_HookPlan):
    """Registers `fn(mesh)` as a forward post-hook."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        layer.register_forward_post_hook(self.fn(process_mesh))


class _SequencePlan(PlanBase):
    """Inside a sequence-parallel stretch, activations are [sequence, batch, ...] with the sequence split."""

    def __init__(self, need_transpose: bool = True) -> None:
        self.need_transpose = need_transpose

    def _enter(self, mesh: ProcessMesh) -> Callable[[Tensor], Tensor]:
        return _activations(mesh, Shard(0), 1, self.need_transpose)

    def _leave(self, mesh: ProcessMesh) -> Callable[[Tensor], Tensor]:
        return _activations(mesh, Replicate(), 0 if self.need_transpose else 1, self.need_transpose)


class SequenceParallelBegin(_SequencePlan):
    """The stretch starts at this layer's output, which with `need_transpose` is [batch, sequence, ...]."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        self._after(layer, self._enter(process_mesh))


class SequenceParallelEnd(_SequencePlan):
    """The stretch ends at this layer's input."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        self._before(layer, self._leave(process_mesh))


class SequenceParallelDisable(_SequencePlan):
    """This layer is a gap in the stretch."""

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        self._before(layer, self._leave(process_mesh))
        self._after(layer, self._enter(process_mesh))


class SequenceParallelEnable(_SequencePlan):
    """This layer alone is such a stretch."""

    def __init__(self) -> None:
        super().__init__(True)

    def apply(self, layer: Layer, process_mesh: ProcessMesh, shard_param_list: Sequence[str] = ()) -> None:
        self._before(layer, self._enter(process_mesh))
        self._after(layer, self._leave(process_mesh))
