"""Loading and giving out a model's weights in another layout, such as Hugging Face's."""

from __future__ import annotations

import functools
import math
import os
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .. import _higher
from .._core.access import array_of, dtype_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor
from ._groups import resolve
from ._statements import converted
from .communication import all_gather_object, broadcast_object_list

Name = TypeVar("Name")


def _tensor(weight: Any) -> Tensor:
    return getattr(weight, "local_tensor", weight)  # type: ignore[no-any-return]


def _arrays(weights: Mapping[Name, Any]) -> dict[Name, np.ndarray]:
    tensors = {key: _tensor(each) for key, each in weights.items()}
    return {key: array_of(each) for key, each in tensors.items() if isinstance(each, Tensor)}


def _ranks_dividing(counts: Mapping[str, int], name: str) -> int:
    if name not in counts and max(counts.values(), default=1) > 1:
        raise NotImplementedError(
            f"Where ranks divide the model, fused_ffn and fused_qkv_old must name its weights, and not {name!r}."
        )
    return counts.get(name, 1)


class _Place(NamedTuple):
    """Where a rank's tensor lies in the whole: in a box, and there in a run of the row-major elements."""

    whole: tuple[int, ...]
    offset: tuple[int, ...]
    shape: tuple[int, ...]
    run: tuple[int | None, int | None]

    @classmethod
    def of(cls, weight: Any) -> _Place:
        if isinstance(weight, Tensor):
            return cls(tuple(weight.shape), (0,) * weight.ndim, tuple(weight.shape), (None, None))
        run = weight.flattened_range if weight.is_flattened else slice(None)
        whole, offset, shape = (
            tuple(map(int, each)) for each in (weight.global_shape, weight.global_offset, weight.local_shape)
        )
        return cls(whole, offset, shape, (run.start, run.stop))

    @property
    def box(self) -> tuple[Any, ...]:
        return (*(slice(start, start + size) for start, size in zip(self.offset, self.shape)), ...)

    @property
    def ranks(self) -> int:
        return math.prod(self.whole) // max(1, math.prod(self.shape))


def _places(weights: Mapping[Name, Any]) -> dict[Name, _Place]:
    return {key: _Place.of(each) for key, each in weights.items() if isinstance(_tensor(each), Tensor)}


def assembled(weights: Mapping[Name, Any], group: Any = None) -> tuple[dict[Name, np.ndarray], dict[Name, int]]:
    """The whole of every weight that any rank has a part of, and how many ranks divide it. All must call it."""
    own, arrays, listed = _places(weights), _arrays(weights), list[list[tuple[Name, tuple[Any, ...]]]]()
    all_gather_object(listed, [(key, tuple(place)) for key, place in own.items()], group)
    holders: dict[tuple[Name, _Place], list[int]] = {}
    for position, entries in enumerate(listed):
        for key, fields in entries:
            holders.setdefault((key, _Place(*fields)), []).append(position)
    wholes, complete = dict[Name, np.ndarray](), dict[Name, np.ndarray]()
    for (key, place), positions in holders.items():
        message = [arrays.get(key)]
        if len(positions) < len(listed):
            broadcast_object_list(message, resolve(group).ranks[positions[0]], group)
        part = np.asarray(message[0])
        if part.size == math.prod(place.whole):
            complete[key] = part.reshape(place.whole)
            continue
        if key not in wholes:
            wholes[key] = np.zeros(place.whole, part.dtype)
        wholes[key][place.box].flat[slice(*place.run)] = part.ravel()
    return wholes | complete, {key: place.ranks for key, place in holders}


def read_safetensors(folder: str | os.PathLike[str]) -> dict[str, Tensor]:
    """The tensors of all such files in `folder`."""
    files = sorted(Path(folder).glob("*.safetensors"))
    if not files:
        raise FileNotFoundError(f"There is no .safetensors file in {str(folder)!r}.")
    return {key: tensor for file in files for key, tensor in _higher.load(str(file)).items()}


def fill(
    state_dict: Mapping[str, Any], saved: Mapping[str, Any], config: Mapping[str, Any] | None, were_whole: bool
) -> None:
    """Give each weight, or this rank's part of it, its converted value. If one does not fit, none changes."""
    places = _places(state_dict)
    counts = {key: place.ranks for key, place in places.items()}

    def ranks_before(name: str) -> int:
        if not were_whole and max(counts.values(), default=1) > 1:
            raise NotImplementedError(
                f"A sharded checkpoint does not say how ranks divided {name!r}, which fused_ffn and fused_qkv_old "
                "must know; convert it from safetensors files."
            )
        return 1

    ranks_after = functools.partial(_ranks_dividing, counts)
    arrays = converted(_arrays(saved), config or {}, state_dict.keys(), ranks_before, ranks_after)
    if missing := [key for key in state_dict if key not in arrays]:
        warnings.warn(f"These keys are not in the checkpoint, and keep their values: {missing}", stacklevel=3)
    for key, array in arrays.items():
        weight = state_dict[key]
        own = list(getattr(weight, "global_shape", None) or _tensor(weight).shape), dtype_of(_tensor(weight))
        if own != (list(array.shape), array.dtype):
            raise AssertionError(f"'{key}' is {own[1]}{own[0]}, but {array.dtype}{list(array.shape)} was loaded.")
    for key, array in arrays.items():
        tensor, place = _tensor(state_dict[key]), places[key]
        part = array[place.box].ravel()[slice(*place.run)].reshape(tensor.shape)
        tensor.set_value(from_host(part.copy()))


def full_param(
    sharded_state_dict: Mapping[str, Any],
    aoa_config: Mapping[str, Any] | None = None,
    h_group: Any = None,
    v_group: Any = None,
    process_group: Any = None,
    num_splits: int = 1,
    shard_idx: int = 0,
    memory_growth_threshold: int | None = None,
) -> Iterator[tuple[str, Tensor]]:
    """The converted weights of the whole model in the order of their names, or one of `num_splits` runs of them.

    All ranks of `process_group` must call it, and each gets them all.
    """
    if h_group is not None or v_group is not None:
        raise NotImplementedError("`h_group` and `v_group` are not supported by paddle_jax; leave them out.")
    wholes, counts = assembled(sharded_state_dict, process_group)
    arrays = converted(wholes, aoa_config or {}, ranks_before=functools.partial(_ranks_dividing, counts))
    chosen = np.array_split(sorted(arrays), num_splits)[shard_idx].tolist()
    return ((name, from_host(np.array(arrays[name], order="C"))) for name in chosen)
