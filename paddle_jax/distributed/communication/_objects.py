"""Python objects between ranks. They are written as by `paddle.save`, and read as by `paddle.load`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import _higher
from .. import _job, _mailbox, _transport
from .._groups import Group, position_of, resolve

__all__ = [
    "all_gather_object",
    "broadcast_object_list",
    "recv_object_list",
    "scatter_object_list",
    "send_object_list",
]

_LENGTH_BYTES = 8


def _rows(messages: Sequence[bytes], ranks: _transport.Ranks, what: str) -> np.ndarray:
    """A row for each message, equally long on all ranks; a power of two, so that few programs are compiled."""
    _mailbox.finish()
    longest = max(_transport.meet(ranks, what, max(map(len, messages))))
    rows = np.zeros((len(messages), _padded(longest)), np.uint8)
    for row, data in zip(rows, messages):
        row[: len(data)] = np.frombuffer(data, np.uint8)
    return rows


def _padded(length: int) -> int:
    return max(1024, 1 << (length - 1).bit_length())


def _encoded(obj: Any) -> bytes:
    data: bytes = _higher.messages.encoded(obj)
    return len(data).to_bytes(_LENGTH_BYTES, "little") + data


def _loaded(row: Any) -> Any:
    length, rest = np.split(np.ravel(row), [_LENGTH_BYTES])
    return _higher.messages.decoded(rest[: int.from_bytes(length.tobytes(), "little")].tobytes())


def all_gather_object(object_list: list[Any], obj: Any, group: Group | None = None) -> None:
    """Append every rank's `obj` to `object_list`."""
    group = resolve(group)
    if group.is_member():
        ranks = tuple(group.ranks)
        rows = _transport.run("all_gather", _rows([_encoded(obj)], ranks, "all_gather_object"), ranks)
        object_list += map(_loaded, np.asarray(rows))


def broadcast_object_list(object_list: list[Any], src: int, group: Group | None = None) -> None:
    """Replace the contents of `object_list` by those on `src`."""
    group = resolve(group)
    if group.is_member():
        ranks, root = tuple(group.ranks), position_of(src, group)
        data = _encoded(list(object_list)) if root == group.rank else b""
        row = _transport.run("broadcast", _rows([data], ranks, f"broadcast_object_list(src={src})"), ranks, root)
        if root != group.rank:
            object_list[:] = _loaded(row)


def scatter_object_list(
    out_object_list: list[Any], in_object_list: list[Any] | None = None, src: int = 0, group: Group | None = None
) -> None:
    """On rank i, `out_object_list` becomes `[in_object_list[i]]` of `src`."""
    group = resolve(group)
    if not group.is_member():
        return
    ranks, root, messages = tuple(group.ranks), position_of(src, group), [b""] * group.nranks
    if root == group.rank:
        messages = [_encoded(each) for each in in_object_list or ()]
        if len(messages) != group.nranks:
            raise ValueError(f"Expected an object for each of the {group.nranks} ranks, got {len(messages)}")
    rows = _transport.run("all_to_all", _rows(messages, ranks, f"scatter_object_list(src={src})"), ranks)
    out_object_list[:] = [_loaded(np.asarray(rows)[root])]


def _peer(objects: list[Any], rank: int | None, position: int | None, group: Group) -> int:
    if not objects:
        raise ValueError("`object_list` must not be empty")
    if position is None:
        return group.ranks[position_of(rank or 0, group)]
    if rank is not None:
        raise ValueError("Give the peer's global rank or its rank in the group, not both")
    if not 0 <= position < group.nranks:
        raise ValueError(f"A group of {group.nranks} has no rank {position}")
    return group.ranks[position]


def _tag(group: Group) -> int:
    """Apart from the tags of tensors, so that a tensor is never taken for an object."""
    return -1 - group.id


def send_object_list(
    object_list: list[Any], dst: int | None = None, group: Group | None = None, dst_in_group: int | None = None
) -> None:
    """Send the objects to the global rank `dst`, or to the group's rank `dst_in_group`."""
    group = resolve(group)
    if group.is_member():
        peer, data = _peer(object_list, dst, dst_in_group, group), _encoded(list(object_list))
        row = np.frombuffer(data.ljust(_padded(len(data)), b"\0"), np.uint8)
        _mailbox.post_send(row, peer, _tag(group)).wait()


def recv_object_list(
    object_list: list[Any], src: int | None = None, group: Group | None = None, src_in_group: int | None = None
) -> None:
    """Replace the entries of `object_list` by as many that the peer sends."""
    group, rows = resolve(group), list[Any]()
    if group.is_member():
        peer = _peer(object_list, src, src_in_group, group)
        _mailbox.post_receive(rows.append, peer, _tag(group)).wait()
        objects = _loaded(rows[0])
        if len(objects) != len(object_list):
            raise ValueError(f"Rank {_job.rank()} has room for {len(object_list)} objects, but got {len(objects)}")
        object_list[:] = objects
