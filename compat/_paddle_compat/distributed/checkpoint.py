"""The records and helpers of Paddle's sharded checkpoints."""

from collections.abc import Iterable, Mapping
from typing import Any

from paddle_jax._unsupported import unsupported
from paddle_jax.checkpoint._shard_records import LocalTensorIndex as LocalTensorIndex
from paddle_jax.checkpoint._shard_records import LocalTensorMetadata as LocalTensorMetadata
from paddle_jax.checkpoint._shard_records import Metadata as Metadata

_REMEDY = "Use paddle.distributed.save_state_dict and load_state_dict."
_load_state_dict = unsupported("paddle.distributed.flex_checkpoint.dcp._load_state_dict", _REMEDY)
get_rank_to_read_files = unsupported("paddle.distributed.flex_checkpoint.dcp.get_rank_to_read_files", _REMEDY)


def flatten_state_dict(state_dict: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, tuple[str, ...]]]:
    """The entries under dotted keys, and the path that each of those stands for."""
    flat, paths = {}, {}

    def walk(item: Any, path: tuple[str, ...]) -> None:
        if isinstance(item, Mapping):
            for key, each in item.items():
                walk(each, (*path, key))
        else:
            flat[".".join(path)], paths[".".join(path)] = item, path

    walk(state_dict, ())
    return flat, paths


def unflatten_state_dict(flat_state_dict: Mapping[str, Any], mapping: Mapping[str, tuple[str, ...]]) -> Any:
    nested: dict[str, Any] = {}
    for key, item in flat_state_dict.items():
        level = nested
        for name in mapping[key][:-1]:
            level = level.setdefault(name, {})
        level[mapping[key][-1]] = item
    return nested


def dedup_key_in_dict(global_storage_metadata: Iterable[Mapping[Any, Any]]) -> dict[Any, Any]:
    """The dicts as one, with the first value of each key."""
    merged: dict[Any, Any] = {}
    for each in global_storage_metadata:
        merged |= {key: value for key, value in each.items() if key not in merged}
    return merged


def merge_state_dict_metadata(
    global_state_dict_metadata: Iterable[Mapping[str, Any] | None],
) -> dict[str, list[Any]]:
    """For each key, the distinct records that the ranks have."""
    merged: dict[str, list[Any]] = {}
    for each in global_state_dict_metadata:
        for key, records in (each or {}).items():
            known = merged.setdefault(key, [])
            known += [one for one in (records if isinstance(records, list) else [records]) if one not in known]
    return merged
