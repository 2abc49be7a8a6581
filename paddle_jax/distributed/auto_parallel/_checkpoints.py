"""Sharded checkpoints: each rank writes its own parts, and any layout can read them back, or Paddle's."""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import jax
import numpy as np

from ..._core.access import dtype_of, value_of
from ..._core.base import meshes, packing
from ..._core.dispatch import mutation
from ..._core.dispatch.convert import from_host
from ..._core.ir.value import Value
from ..._core.tensor import Tensor, wrap
from ...checkpoint import _background, _orbax_folder, _sharded
from ...checkpoint._folders import ArrayType, Folder, Key, Region, Target, saved_ids
from .. import _links, all_gather_object, barrier, broadcast_object_list, get_rank, get_world_size
from .._conversion import assembled, fill, read_safetensors

_MASTERS, _MASTER_SUFFIX = "master_weights", "_fp32_master_0"
_ELSEWHERE = object()


def _entries(state: Mapping[Any, Any], parents: Key = ()) -> Iterator[tuple[Key, Any, Any]]:
    """Each leaf's path, with the dict that holds it and its key there."""
    if not isinstance(state, Mapping):
        raise AssertionError(f"state_dict must be a dict, got {type(state).__name__}.")
    for key, each in state.items():
        if isinstance(each, Mapping):
            yield from _entries(each, (*parents, str(key)))
        else:
            yield (*parents, str(key)), state, key


def _is_piece(leaf: Any) -> bool:
    """A `ShardedWeight`: a dense tensor with its place in a larger one."""
    return hasattr(leaf, "local_tensor")


def _region(piece: Any) -> Region:
    return tuple(slice(start, start + size) for start, size in zip(piece.global_offset, piece.local_shape))


def _run(piece: Any) -> slice:
    """Which of its region's elements it holds, in row-major order."""
    return piece.flattened_range if getattr(piece, "is_flattened", False) else slice(None)  # type: ignore[no-any-return]


def _from_all_ranks(own: Any) -> list[Any]:
    found: list[Any] = []
    all_gather_object(found, own)
    return found


def _spans_the_job(data: Any) -> bool:
    """In a job, Orbax refuses a dist array that lies within one process."""
    return get_world_size() == 1 or len({device.process_index for device in data.sharding.device_set}) > 1


def _plain(leaf: Any) -> Any:
    """A leaf as an array that will not change, or a plain value."""
    if not isinstance(leaf, Tensor):
        return (
            leaf.copy() if isinstance(leaf, np.ndarray) else leaf.item() if isinstance(leaf, np.generic) else leaf
        )
    data = value_of(leaf).get()
    if leaf.is_dist() and _spans_the_job(data):
        return meshes.plain(data)
    return meshes.to_host(data) if meshes.is_held_here(data) else _ELSEWHERE


def _leaves_to_save(state: Mapping[Any, Any]) -> dict[Key, Any]:
    """The same keys on every rank, as Orbax needs. What only some ranks hold is sent to all."""
    given = {path: owner[key] for path, owner, key in _entries(state)}
    leaves = {
        path: plain
        for path, each in given.items()
        if not _is_piece(each) and (plain := _plain(each)) is not _ELSEWHERE
    }
    paths = _from_all_ranks((list(given), set(leaves)))
    common = set.intersection(*(held for _, held in paths))
    own = {path: each for path, each in leaves.items() if path not in common}
    for others in _from_all_ranks(own):
        leaves = others | leaves
    leaves |= assembled({path: each for path, each in given.items() if _is_piece(each)})[0]
    return {path: leaves[path] for keys, _ in paths for path in keys}


def _refuse(name: str, **options: Any) -> None:
    for option, given in options.items():
        if given:
            raise NotImplementedError(f"{name} does not support `{option}`; leave it out, and let all ranks call.")


def _is_subgroup(group: Any) -> bool:
    return group is not None and group.nranks != get_world_size()


def _check_ranks() -> None:
    try:
        _links.raise_if_one_is_gone("go on with the sharded checkpoint")
    except _links.LostRankError:
        jax.distributed.shutdown()  # or Python's exit would wait for Orbax's threads, and they for that rank
        raise


def _settle(folder: Path) -> None:
    _background.wait(folder)
    _background.raise_failure()
    barrier()


def save_state_dict(
    state_dict: Mapping[str, Any],
    path: str | os.PathLike[str],
    process_group: Any = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    async_save: bool = False,
    safetensors: bool = False,
    save_replicas: bool = False,
) -> None:
    """Save nested dicts of tensors to the folder `path`, which every rank must see. All ranks call it.

    By default it replaces the save with the highest `unique_id`, which stays whole until the new one is. With
    `async_save` it returns once the values are copied.
    """
    _refuse("save_state_dict", process_group=_is_subgroup(process_group), safetensors=safetensors)
    if unique_id is not None and not (isinstance(unique_id, int | np.integer) and unique_id >= 0):
        raise AssertionError(f"unique_id must be an int of at least 0, got {unique_id!r}.")
    folder = Path(path).absolute()
    _settle(folder)
    leaves = _leaves_to_save(state_dict)
    folder.mkdir(parents=True, exist_ok=True)
    names = [_orbax_folder.new_data_name(max(saved_ids(folder), default=0) if unique_id is None else unique_id)]
    broadcast_object_list(names, coordinator_rank)
    save = _orbax_folder.Save(folder / names[0], leaves, _check_ranks)

    def finish() -> None:
        save.wait()
        if get_rank() == coordinator_rank:
            save.commit()

    if not (async_save and _background.submit(folder, finish)):
        finish()
    if not async_save:
        barrier()


def _opened(path: str | os.PathLike[str], unique_id: int | None) -> Folder:
    folder = Path(path).absolute()
    _settle(folder)
    return _sharded.open_folder(folder, unique_id, slice(get_rank(), None, get_world_size()), _check_ranks)


def _other_master_name(key: str) -> str:
    """Paddle keeps a master weight under `master_weights` in dynamic mode, and under a suffix in static mode."""
    parts = key.split(".")
    if _MASTERS in parts:
        parts.remove(_MASTERS)
        return ".".join(parts) + _MASTER_SUFFIX
    if key.endswith(_MASTER_SUFFIX):
        return ".".join([parts[0], _MASTERS, *parts[1:]]).removesuffix(_MASTER_SUFFIX)
    return key


def _saved_paths(paths: Collection[Key], saved: Folder, renames_masters: bool) -> dict[Key, Key]:
    """Where each of `paths` is in the checkpoint. As in Paddle, nested keys equal those with dots."""
    known = {*saved.types, *saved.values}
    dotted = {".".join(path): path for path in (*saved.types, *saved.values)}
    found = {}
    for path in paths:
        key = ".".join(path)
        key = _other_master_name(key) if renames_masters and key not in dotted else key
        if path in known or key in dotted:
            found[path] = path if path in known else dotted[key]
    if missing := [".".join(path) for path in paths if path not in found]:
        warnings.warn(f"These keys are not in the checkpoint, and keep their values: {missing}", stacklevel=3)
    return found


def _warn_of_empty_dicts(state: Mapping[Any, Any], saved: Folder, parents: Key = ()) -> None:
    """Most likely the state of a new optimizer, which would go on without its moments."""
    if not any(
        isinstance(owner[key], Tensor | np.ndarray) or _is_piece(owner[key]) for _, owner, key in _entries(state)
    ):
        if skipped := [".".join(path) for path in saved.types if path[: len(parents)] == parents]:
            warnings.warn(
                f"{len(skipped)} saved tensors, such as {skipped[0]!r}, have none to fill in their dict. "
                "An optimizer has no slots before its first step; use shard_optimizer, or take a step first.",
                stacklevel=3 + len(parents),
            )
        return
    for key, each in state.items():
        if isinstance(each, Mapping):
            _warn_of_empty_dicts(each, saved, (*parents, str(key)))


def _target(path: Key, leaf: Any, kind: ArrayType | None) -> Target | None:
    """How to read what was saved for `leaf`, which it must fit. None for a plain value."""
    tensor = leaf.local_tensor if _is_piece(leaf) else leaf
    if isinstance(tensor, Tensor):
        own = ArrayType(tuple(leaf.global_shape if _is_piece(leaf) else leaf.shape), dtype_of(tensor))
        if kind is None or own != kind:
            found = "a plain value" if kind is None else f"{kind.dtype.name}{list(kind.shape)}"
            raise AssertionError(
                f"'{'.'.join(path)}' is {own.dtype.name}{list(own.shape)}, but {found} was saved."
            )
    if _is_piece(leaf):
        return _region(leaf)
    if isinstance(leaf, Tensor) and leaf.is_dist() and _spans_the_job(data := value_of(leaf).get()):
        return packing.evened(data.sharding, data.shape)
    return None if kind is None else kind.whole


def load_state_dict(
    state_dict: MutableMapping[str, Any],
    path: str | os.PathLike[str],
    process_group: Any = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    offload: bool = False,
    mw_name_compatibility: bool = True,
    aoa_config: Any = None,
    safetensors: bool = False,
    worker_groups: Any = None,
    comm_method: str = "broadcast",
) -> None:
    """Fill the tensors of `state_dict`, as they lie now, from the newest save or the one with `unique_id`.

    A key that was not saved is skipped with a warning. If a shape or dtype differs, nothing is changed.
    """
    _refuse("load_state_dict", process_group=_is_subgroup(process_group))
    is_plain_safetensors = safetensors and not saved_ids(Path(path))
    if is_plain_safetensors or aoa_config:
        whole = read_safetensors(path) if is_plain_safetensors else load_merged_state_dict(path, None, unique_id)
        fill(state_dict, whole, aoa_config, is_plain_safetensors)
        return
    saved = _opened(path, unique_id)
    places = {keys: (owner, key) for keys, owner, key in _entries(state_dict)}
    _warn_of_empty_dicts(state_dict, saved)
    sources, targets = _saved_paths(places, saved, mw_name_compatibility), dict[Key, Target]()
    for keys, source in sources.items():
        owner, key = places[keys]
        target = _target(keys, owner[key], saved.types.get(source))
        if target is not None and targets.setdefault(source, target) != target:
            raise AssertionError(f"Two tensors that lie differently ask for '{'.'.join(source)}'.")
    arrays = saved.read(targets)
    for keys, source in sources.items():
        owner, key = places[keys]
        leaf = owner[key]
        if _is_piece(leaf):
            part = arrays[source].reshape(-1)[_run(leaf)].reshape(leaf.local_tensor.shape)
            mutation.assign(leaf.local_tensor, from_host(part.copy()))
        elif isinstance(leaf, Tensor):
            array = meshes.put(arrays[source], value_of(leaf).get().sharding) if leaf.is_dist() else arrays[source]
            mutation.assign(leaf, wrap(Value(array)))
        else:
            owner[key] = arrays[source] if source in arrays else saved.values[source]


def load_merged_state_dict(
    path: str | os.PathLike[str],
    prefix: str | None = None,
    unique_id: int | None = None,
    offload: bool = False,
    aoa_config: Any = None,
    safetensors: bool = False,
) -> dict[str, Any]:
    """A checkpoint as dense tensors under dotted keys. With `prefix`, those that start with it, without it."""
    _refuse("load_merged_state_dict", aoa_config=aoa_config)
    saved, start = _opened(path, unique_id), prefix or ""
    arrays = saved.read({key: kind.whole for key, kind in saved.types.items() if ".".join(key).startswith(start)})
    leaves = {key: from_host(each) for key, each in arrays.items()} | saved.values
    dotted = {".".join(key): each for key, each in leaves.items()}
    return {key[len(start) + bool(start) :]: each for key, each in dotted.items() if key.startswith(start)}
