"""The records in the `.metadata` file of Paddle's sharded checkpoints."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable

from ._errors import Refusal

# Where Paddle keeps them since 3.2, and before.
PADDLE_MODULES = ("paddle.distributed.flex_checkpoint.dcp.metadata", "paddle.distributed.checkpoint.metadata")
_MAX_AXES = 64


@dataclasses.dataclass
class LocalTensorMetadata:
    global_offset: tuple[int, ...]
    local_shape: tuple[int, ...]
    dtype: str
    global_shape: tuple[int, ...] | None = None
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None


@dataclasses.dataclass(frozen=True)
class LocalTensorIndex:
    tensor_key: str
    global_offset: tuple[int, ...]
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None
    replica_id: int | None = None
    local_shape: tuple[int, ...] | None = None


@dataclasses.dataclass
class Metadata:
    state_dict_metadata: dict[str, list[LocalTensorMetadata]] | None = None
    storage_metadata: dict[LocalTensorIndex, str] | None = None
    flat_mapping: dict[str, tuple[str, ...]] | None = None


def _plain(field: object) -> object:
    """An index is hashed while the file is read, so its fields must be small and inert."""
    if isinstance(field, tuple | list) and len(field) <= _MAX_AXES:
        if all(type(each) is int or type(each).__name__ in ("int32", "int64") for each in field):
            return tuple(map(int, field))
    elif field is None or type(field) in (bool, int, str):
        return field
    raise Refusal(f"it is damaged: the record of a shard holds a {type(field).__name__}")


def _builder(kind: type) -> Callable[[dict[str, object]], object]:
    """Makes a record from its pickled state. Older releases have fewer fields."""

    def build(state: dict[str, object]) -> object:
        fields = {each.name: each.default for each in dataclasses.fields(kind)}
        given = {
            name: state.get(name, None if each is dataclasses.MISSING else each) for name, each in fields.items()
        }
        is_plain = kind is not Metadata
        return kind(*(_plain(each) if is_plain else each for each in given.values()))

    return build


BUILDERS = {
    f"{module}.{kind.__name__}": _builder(kind)
    for module in (*PADDLE_MODULES, __name__)
    for kind in (LocalTensorMetadata, LocalTensorIndex, Metadata)
}
