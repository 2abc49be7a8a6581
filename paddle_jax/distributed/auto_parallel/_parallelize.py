"""`parallelize`: a one-device model spread over a mesh by a config, with its code unchanged."""

from __future__ import annotations

import enum
import re
import warnings
from collections.abc import Mapping
from typing import Any

from ..._core.tensor import Tensor
from ...nn import Layer
from ._mesh import ProcessMesh, get_mesh
from ._model import STAGES
from ._tensors import on_mesh, pin
from ._training import own_tensors, shard_optimizer


class SplitPoint(enum.Enum):
    """On which side of a layer a pipeline stage ends."""

    BEGINNING = 0
    END = 1


def _require_dim(mesh: ProcessMesh, name: str, key: str) -> None:
    if name not in mesh.dim_names:
        raise AssertionError(f"{key} needs a mesh dimension named '{name}', got {mesh.dim_names}.")


def _even_split(names: list[str], prefixes: str | list[str], stages: int) -> dict[str, SplitPoint]:
    prefixes = [prefixes] if isinstance(prefixes, str) else prefixes
    blocks = [name for name in names if any(re.fullmatch(rf"{each}\.\d+", name) for each in prefixes)]
    if len(blocks) < stages:
        raise AssertionError(f"{stages} stages need as many layers, but {prefixes} has {len(blocks)}.")
    return {re.escape(blocks[len(blocks) * stage // stages - 1]): SplitPoint.END for stage in range(1, stages)}


def _stage_meshes(names: list[str], mesh: ProcessMesh, config: Mapping[str, Any] | None) -> dict[str, ProcessMesh]:
    """The mesh of each sublayer. An op runs where its first dist input lies, so a stage's first layer moves it."""
    if not config:
        return dict.fromkeys(names, mesh.get_mesh_with_dim("pp", 0) if "pp" in mesh.dim_names else mesh)
    _require_dim(mesh, "pp", "pp_config")
    count, splits = mesh.get_dim_size("pp"), config["split_spec"]
    splits = splits if isinstance(splits, Mapping) else _even_split(names, splits, count)
    meshes, stage, ending = {}, 0, None
    for name in names:
        if ending is not None and not name.startswith(f"{ending}."):
            stage, ending = stage + 1, None
        point = next((each for pattern, each in splits.items() if re.fullmatch(pattern, name)), None)
        stage += point is SplitPoint.BEGINNING
        ending = name if point is SplitPoint.END else ending
        meshes[name] = mesh.get_mesh_with_dim("pp", stage % count)
    return meshes


def _apply_plans(layers: dict[str, Layer], meshes: dict[str, ProcessMesh], plans: Mapping[str, Any]) -> None:
    for pattern, chosen in plans.items():
        matched = False
        for name, layer in layers.items():
            own = [key for key, _ in layer.named_parameters(include_sublayers=False)]
            whole = re.fullmatch(pattern, name) is not None
            parameters = (
                [] if whole else [key for key in own if re.fullmatch(pattern, f"{name}.{key}".lstrip("."))]
            )
            if not whole and not pattern.endswith(tuple(parameters)):
                continue
            matched = True
            for plan in chosen if isinstance(chosen, list) else [chosen]:
                plan.apply(layer, meshes[name], parameters)
        if not matched:
            warnings.warn(f"parallelize: no layer or parameter matches {pattern!r}.", stacklevel=3)


def _bring_inputs(layer: Layer, mesh: ProcessMesh) -> None:
    def brought(value: Any) -> Any:
        if not isinstance(value, Tensor) or value.process_mesh in (None, mesh):
            return value
        return on_mesh(value, mesh)

    layer.register_forward_pre_hook(lambda _, inputs: tuple(map(brought, inputs)))


def parallelize(
    model: Layer, optimizer: Any = None, mesh: ProcessMesh | None = None, config: Mapping[str, Any] | None = None
) -> tuple[Layer, Any]:
    """Lay out `model` and `optimizer` in place, along the mesh dimensions "dp", "mp" and "pp".

    `config` may have "dp_config" with a "sharding_level" of 0 to 3; "mp_config" with a "parallelize_plan" from
    patterns of layer or parameter names to plans; and "pp_config" with a "split_spec". Inputs are split by
    `shard_dataloader` or `shard_tensor`.
    """
    mesh = mesh or get_mesh()
    if config is None or mesh is None:
        warnings.warn("parallelize needs a mesh and a config; nothing was changed.", stacklevel=2)
        return model, optimizer
    if not isinstance(config, Mapping) or set(config) - {"dp_config", "mp_config", "pp_config", "cp_config"}:
        raise AssertionError(f"config must be a dict of dp_config, mp_config and pp_config, got {config!r}.")
    if config.get("cp_config"):
        raise NotImplementedError(
            "parallelize has no context parallelism; shard the sequence axis with shard_tensor."
        )
    layers = dict(model.named_sublayers(include_self=True))
    meshes = _stage_meshes(list(layers), mesh, config.get("pp_config"))
    if config.get("mp_config"):
        _require_dim(mesh, "mp", "mp_config")
        _apply_plans(layers, meshes, config["mp_config"]["parallelize_plan"])
    for name, layer in layers.items():
        for tensor in own_tensors(layer):
            if not tensor.is_dist():
                pin(tensor, meshes[name], [])
        if (
            config.get("pp_config")
            and len({mesh for key, mesh in meshes.items() if f"{key}.".startswith(f"{name}.")}) == 1
            and name
        ):
            _bring_inputs(layer, meshes[name])
    if optimizer is None:
        return model, None
    data_parallel, stage = config.get("dp_config") or {}, None
    if level := int(data_parallel.get("sharding_level") or 0):
        dim = data_parallel.get("sharding_mesh_dim", "dp")
        _require_dim(mesh, dim, "dp_config")
        if level not in STAGES:
            raise ValueError(f"sharding_level must be 0, 1, 2 or 3, got {level}.")
        stage = STAGES[level](dim, mesh)
    return model, shard_optimizer(optimizer, stage)
