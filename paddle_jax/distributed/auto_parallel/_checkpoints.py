"""Sharded checkpoints: each rank writes its own parts through Orbax, and any layout can read them back.

A folder holds, for each `unique_id`, the JSON manifest `<id>.metadata` and the Orbax checkpoint that it names.
The manifest is renamed into place last, so a save that is killed leaves the earlier ones as they were.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import shutil
import warnings
import zlib
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import jax
import numpy as np

from ..._core import dtypes
from ..._core.access import array_of, dtype_of, value_of
from ..._core.base import meshes
from ..._core.dispatch import mutation
from ..._core.dispatch.convert import from_host
from ..._core.ir.value import Value
from ..._core.tensor import Tensor, wrap
from ...checkpoint import _atomic, _background, _orbax
from .. import _links, all_gather_object, barrier, broadcast_object_list, get_rank, get_world_size
from .._conversion import fill, read_safetensors

FORMAT, VERSION = "paddle_jax sharded checkpoint", 1
MAX_MANIFEST_BYTES = 64 << 20
_DATA_FOLDER = re.compile(r"\d+-[0-9a-f]+\.distcp")
_ELSEWHERE = object()
Key = tuple[str, ...]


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


def _region(piece: Any) -> tuple[slice, ...]:
    if getattr(piece, "is_flattened", False):
        raise NotImplementedError("A flattened ShardedWeight cannot be saved or loaded; reshape it first.")
    return tuple(slice(start, start + size) for start, size in zip(piece.global_offset, piece.local_shape))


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
        return data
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
    pieces = {
        path: (tuple(each.global_shape), _region(each), array_of(each.local_tensor))
        for path, each in given.items()
        if _is_piece(each)
    }
    for others, parts in _from_all_ranks((own, pieces)):
        leaves = others | leaves
        for path, (shape, region, part) in parts.items():
            whole = leaves.setdefault(path, np.zeros(shape, part.dtype))
            whole[region] = part.reshape(whole[region].shape)
    return {path: leaves[path] for keys, _ in paths for path in keys}


def _describe(path: Key, leaf: Any) -> dict[str, Any]:
    if isinstance(leaf, np.ndarray | jax.Array):
        return {"path": path, "shape": leaf.shape, "dtype": leaf.dtype.name}
    try:
        return {"path": path, "value": json.loads(json.dumps(leaf))}
    except (TypeError, ValueError):
        raise TypeError(
            f"'{'.'.join(path)}' is a {type(leaf).__name__}; only tensors and plain values are saved."
        ) from None


def _checksum(file: Path) -> int:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 24):
            total = zlib.crc32(block, total)
    return total


def _ids(folder: Path) -> list[int]:
    return [int(each.stem) for each in folder.glob("*.metadata") if each.stem.isdecimal()]


def _commit(folder: Path, unique_id: int, manifest: dict[str, Any]) -> None:
    data = folder / manifest["data"]
    files = sorted(each for each in data.rglob("*") if each.is_file())
    manifest["files"] = {each.relative_to(data).as_posix(): _checksum(each) for each in files}
    for each in files:
        with each.open("rb") as stream:
            os.fsync(stream.fileno())
    _atomic.write_file(
        folder / f"{unique_id}.metadata", lambda stream: stream.write(json.dumps(manifest).encode())
    )
    for stale in folder.glob(f"{unique_id}-*.distcp*"):  # overwritten, or left by a save that was killed
        if stale != data and _DATA_FOLDER.match(stale.name):
            shutil.rmtree(stale, ignore_errors=True)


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

    Each save gets the next `unique_id` by default. With `async_save` it returns once the values are copied.
    """
    _refuse("save_state_dict", process_group=_is_subgroup(process_group), safetensors=safetensors)
    folder = Path(path).absolute()
    _settle(folder)
    leaves = _leaves_to_save(state_dict)
    described = [_describe(*each) for each in leaves.items()]
    folder.mkdir(parents=True, exist_ok=True)
    names: list[Any] = [
        max(_ids(folder), default=-1) + 1 if unique_id is None else unique_id,
        secrets.token_hex(4),
    ]
    broadcast_object_list(names, coordinator_rank)
    manifest = {"format": FORMAT, "version": VERSION, "data": "{}-{}.distcp".format(*names), "entries": described}
    arrays = {f"a{i}": each for i, each in enumerate(leaves.values()) if "shape" in described[i] and each.size}
    wait = (
        _orbax.start_sharded_save(folder / str(manifest["data"]), arrays, _check_ranks) if arrays else lambda: None
    )

    def finish() -> None:
        wait()
        if get_rank() == coordinator_rank:
            _commit(folder, names[0], manifest)

    if not (async_save and _background.submit(folder, finish)):
        finish()
    if not async_save:
        barrier()


def _read_manifest(folder: Path, unique_id: int | None) -> dict[str, Any]:
    _settle(folder)
    file = folder / f"{max(_ids(folder), default=0) if unique_id is None else unique_id}.metadata"
    if not file.is_file():
        raise AssertionError(f"There is no sharded checkpoint at {str(file)!r}.")
    if file.stat().st_size > MAX_MANIFEST_BYTES:
        raise ValueError(f"{str(file)!r} is larger than the limit of {MAX_MANIFEST_BYTES >> 20} MB.")
    try:
        manifest = json.loads(file.read_bytes())
        if manifest["format"] != FORMAT or not _DATA_FOLDER.fullmatch(manifest["data"]):
            raise ValueError
        is_newer, files = manifest["version"] > VERSION, list(manifest["files"].items())
        manifest["entries"] = {
            tuple(each["path"]): each | {"name": f"a{i}"} for i, each in enumerate(manifest["entries"])
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError(
            f"{str(file)!r} is damaged, or from real Paddle: there, use load_merged_state_dict and paddle.save."
        ) from None
    if is_newer:
        raise ValueError(f"{str(file)!r} has format version {manifest['version']}; upgrade paddle_jax.")
    for name, checksum in files[get_rank() :: get_world_size()]:
        part = folder / manifest["data"] / name
        if not part.is_file() or _checksum(part) != checksum:
            raise ValueError(f"The checkpoint is damaged: {str(part)!r} is missing or has changed.")
    return manifest  # type: ignore[no-any-return]


def _read_arrays(folder: Path, manifest: dict[str, Any], shardings: dict[Key, Any]) -> dict[Key, Any]:
    """The arrays at these paths, each with its sharding, or on the host for None."""
    arrays, targets = {}, {}
    for path, sharding in shardings.items():
        entry = manifest["entries"][path]
        shape, dtype = tuple(entry["shape"]), dtypes.as_numpy(entry["dtype"])
        arrays[path] = np.broadcast_to(np.zeros((), dtype), shape)
        if 0 not in shape:
            targets[entry["name"]] = (
                arrays[path] if sharding is None else jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)
            )
    loaded = _orbax.load_sharded(folder / manifest["data"], targets, _check_ranks) if manifest["files"] else {}
    return {path: loaded.get(manifest["entries"][path]["name"], each) for path, each in arrays.items()}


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
    if safetensors or aoa_config:
        whole = read_safetensors(path) if safetensors else load_merged_state_dict(path, unique_id=unique_id)
        fill(state_dict, whole, aoa_config)
        return
    folder = Path(path).absolute()
    manifest = _read_manifest(folder, unique_id)
    saved, entries = manifest["entries"], list(_entries(state_dict))
    if missing := [".".join(path) for path, _, _ in entries if path not in saved]:
        warnings.warn(f"These keys are not in the checkpoint, and keep their values: {missing}", stacklevel=2)
    entries, shardings = [each for each in entries if each[0] in saved], {}
    for key_path, owner, key in entries:
        leaf, entry = owner[key], saved[key_path]
        tensor = leaf.local_tensor if _is_piece(leaf) else leaf
        if isinstance(tensor, Tensor):
            own = (list(leaf.global_shape if _is_piece(leaf) else leaf.shape), dtype_of(tensor).name)
            if own != (found := (entry.get("shape"), entry.get("dtype"))):
                raise AssertionError(
                    f"'{'.'.join(key_path)}' is {own[1]}{own[0]}, but {found[1]}{found[0]} was saved."
                )
        if "shape" in entry:
            is_dist = isinstance(leaf, Tensor) and leaf.is_dist()
            data = value_of(leaf).get() if is_dist else None
            shardings[key_path] = data.sharding if data is not None and _spans_the_job(data) else None
    arrays = _read_arrays(folder, manifest, shardings)
    for key_path, owner, key in entries:
        leaf = owner[key]
        if _is_piece(leaf):
            part = arrays[key_path][_region(leaf)].reshape(leaf.local_tensor.shape)
            mutation.assign(leaf.local_tensor, from_host(part.copy()))
        elif isinstance(leaf, Tensor):
            array = arrays[key_path]
            mutation.assign(
                leaf, wrap(Value(meshes.put(array, value_of(leaf).get().sharding) if leaf.is_dist() else array))
            )
        else:
            owner[key] = arrays[key_path] if key_path in arrays else saved[key_path]["value"]


def load_merged_state_dict(
    path: str | os.PathLike[str],
    prefix: str | None = None,
    unique_id: int | None = None,
    offload: bool = False,
    aoa_config: Any = None,
    safetensors: bool = False,
) -> dict[str, Any]:
    """A checkpoint as dense tensors under dotted keys, or those of them that start with `prefix`."""
    _refuse("load_merged_state_dict", safetensors=safetensors, aoa_config=aoa_config)
    folder = Path(path).absolute()
    manifest = _read_manifest(folder, unique_id)
    chosen = {key: each for key, each in manifest["entries"].items() if ".".join(key).startswith(prefix or "")}
    arrays = _read_arrays(folder, manifest, {key: None for key, each in chosen.items() if "shape" in each})
    return {
        ".".join(key): from_host(arrays[key]) if key in arrays else each["value"] for key, each in chosen.items()
    }
