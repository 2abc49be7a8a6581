"""Loading and giving out a model's weights in another layout, such as Hugging Face's."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .. import _higher
from .._core.access import array_of, dtype_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor
from ._statements import converted, depends_on_sharding


def _tensor(weight: Any) -> Tensor:
    return getattr(weight, "local_tensor", weight)  # type: ignore[no-any-return]


def _is_part(weight: Any) -> bool:
    return not isinstance(weight, Tensor) and tuple(weight.global_shape) != tuple(weight.local_tensor.shape)


def _arrays(weights: Mapping[str, Any]) -> dict[str, np.ndarray]:
    tensors = {key: _tensor(each) for key, each in weights.items()}
    return {key: array_of(each) for key, each in tensors.items() if isinstance(each, Tensor)}


def read_safetensors(folder: str | os.PathLike[str]) -> dict[str, Tensor]:
    """The tensors of all such files in `folder`."""
    files = sorted(Path(folder).glob("*.safetensors"))
    if not files:
        raise FileNotFoundError(f"There is no .safetensors file in {str(folder)!r}.")
    return {key: tensor for file in files for key, tensor in _higher.load(str(file)).items()}


def fill(state_dict: Mapping[str, Any], saved: Mapping[str, Any], config: Mapping[str, Any] | None) -> None:
    """Give each weight, or this rank's part of it, its converted value. If one does not fit, none changes."""
    config = config or {}
    if any(map(_is_part, state_dict.values())) and depends_on_sharding(config):
        raise NotImplementedError(
            "fused_ffn and fused_qkv_old cannot fill weights that ranks divide; load the model in one process."
        )
    arrays = converted(_arrays(saved), config, state_dict.keys())
    if missing := [key for key in state_dict if key not in arrays]:
        warnings.warn(f"These keys are not in the checkpoint, and keep their values: {missing}", stacklevel=3)
    for key, array in arrays.items():
        weight = state_dict[key]
        own = list(getattr(weight, "global_shape", None) or _tensor(weight).shape), dtype_of(_tensor(weight))
        if own != (list(array.shape), array.dtype):
            raise AssertionError(f"'{key}' is {own[1]}{own[0]}, but {array.dtype}{list(array.shape)} was loaded.")
    for key, array in arrays.items():
        weight = state_dict[key]
        if _is_part(weight):
            array = array[tuple(slice(i, i + n) for i, n in zip(weight.global_offset, weight.local_shape))]
            array = array.ravel()[weight.flattened_range] if weight.is_flattened else array
        _tensor(weight).set_value(from_host(np.array(array, order="C")))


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
    """The converted weights in the order of their names, or one of `num_splits` runs of them."""
    if h_group is not None or v_group is not None or any(map(_is_part, sharded_state_dict.values())):
        raise NotImplementedError(
            "Weights that ranks divide cannot be converted; save_state_dict them, and load them in one process."
        )
    arrays = converted(_arrays(sharded_state_dict), aoa_config or {})
    chosen = np.array_split(sorted(arrays), num_splits)[shard_idx].tolist()
    return ((name, from_host(np.array(arrays[name], order="C"))) for name in chosen)
