"""What an optimizer keeps for each parameter: slots (Paddle's "accumulators") and float32 master weights."""

from __future__ import annotations

import collections
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _higher
from .._core import dtypes
from .._core.access import array_of, dtype_of, set_storage, storage_of, value_of
from .._core.base import names
from .._core.dispatch.convert import aligned, from_host, to_value
from .._core.dispatch.pinning import PinnedStorage
from .._core.ir.value import Value
from .._core.tensor import Tensor, wrap

HALVES = (dtypes.FLOAT16, dtypes.BFLOAT16)


def saved_value(saved: Any, like: Tensor, key: str) -> Value:
    """A copy of a saved tensor or array, with the shape and dtype of `like`."""
    if isinstance(saved, tuple) and len(saved) == 2 and isinstance(saved[0], str):
        saved = saved[1]  # a tensor as a nested pickle of Paddle's holds it
    if not isinstance(saved, Tensor | np.ndarray | np.generic):
        raise TypeError(f"The optimizer state '{key}' must be a Tensor or ndarray, got {type(saved).__name__}.")
    array = array_of(saved) if isinstance(saved, Tensor) else np.asarray(saved)
    if array.dtype == dtypes.UINT16:
        array = array.view(dtypes.BFLOAT16)
    wanted = value_of(like)
    if array.shape != wanted.shape and not array.size == 1 == like.size:
        raise AssertionError(
            f"The optimizer state '{key}' has shape {list(array.shape)}, but {list(wanted.shape)} is needed."
        )
    return to_value(array.reshape(wanted.shape), wanted.dtype)


def widened_copy(parameter: Tensor) -> Value:
    return to_value(array_of(parameter), dtypes.FLOAT32)


class SlotOwner:
    """The state of an optimizer. The slots of a parameter that has a master weight belong to the master."""

    _multi_precision = False

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._keys: dict[Tensor, str] = {}
        self._taken_keys: set[str] = set()
        self._drop_state()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bound": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles of earlier releases hold look-ups of another form."""
        vars(self).update(state, _bound={})

    def _on_new_state(self, name: str, owner: Tensor, tensor: Tensor) -> None:
        """A slot or master weight lies as its dist parameter does. `shard_optimizer` replaces this."""
        if type(storage_of(owner)) is PinnedStorage and name not in getattr(self, "_counter_names", ()):
            set_storage(tensor, storage_of(owner).successor(storage_of(tensor)))

    def _drop_state(self) -> None:
        # Slot name -> its owner's key -> tensor.
        self._accumulators: dict[str, dict[str, Tensor]] = collections.defaultdict(dict)
        self._master_weights: dict[str, Tensor] = {}
        # Loaded values of slots that a subclass has yet to create.
        self._accumulators_holder: dict[str, Any] = {}
        # Parameters whose master weight was missing from a loaded state, and is copied at their next step.
        self._stale_masters: set[Tensor] = set()
        self._already_create_accumulator: set[str] = set()
        # What subclasses have looked up about a parameter's slots.
        self._bound: dict[Tensor, Any] = {}

    def _key(self, owner: Tensor) -> str:
        """A parameter's name, made unique: models built under separate name guards repeat names."""
        key = self._keys.get(owner)
        if key is None:
            key = owner.name
            while key in self._taken_keys:
                key += "@"
            self._keys[owner] = key
            self._taken_keys.add(key)
        return key

    def _slot_name(self, name: str) -> str:
        return name if self._name is None else f"{self._name}_{name}"

    def _is_dtype_fp16_or_bf16(self, dtype: dtypes.DTypeLike) -> bool:
        return dtypes.as_numpy(dtype) in HALVES

    def _has_master(self, parameter: Tensor) -> bool:
        return self._multi_precision and dtype_of(parameter) in HALVES

    def _gen_master_weight_var_name(self, param: Tensor) -> str:
        return names.generate(f"{self._key(param)}_fp32_master")

    def _create_master_weight(self, param: Tensor) -> Tensor:
        key = self._key(param)
        master = self._master_weights.get(key)
        if master is None:
            master = self._master_weights[key] = wrap(widened_copy(param))
            master.name = self._keys[master] = self._gen_master_weight_var_name(param)
            self._on_new_state("master_weight", param, master)
        elif param in self._stale_masters:
            storage_of(master).replace(widened_copy(param))
        self._stale_masters.discard(param)
        return master

    def _block(self) -> Any:
        """What the hooks get as `block`. Ours never look at it, but those of libraries assert that it is one."""
        hooks = (
            getattr(self, name, None) for name in ("_create_accumulators", "_append_optimize_op", "_finish_update")
        )
        if all(getattr(hook, "__module__", "").startswith("paddle_jax.") for hook in hooks if hook):
            return None
        return _higher.default_main_program().global_block()

    def _create_accumulators(self, block: Any, parameters: Sequence[Tensor]) -> None:
        """Give each parameter its slots with `_add_accumulator`. Runs before every step."""

    def _add_accumulator(
        self,
        name: str,
        param: Tensor,
        dtype: dtypes.DTypeLike | None = None,
        fill_value: float = 0.0,
        shape: Sequence[int] | None = None,
        type: Any = None,
        device: Any = None,
    ) -> Tensor:
        """The slot `name` of `param`, created on first use, by default with its shape and dtype."""
        name, owner = self._slot_name(name), self._key(param)
        slot = self._accumulators[name].get(owner)
        if slot is None:
            # Each has an array of its own, so that the first step's graph is that of all later ones.
            array = aligned(
                param.shape if shape is None else shape, dtypes.as_numpy(dtype or param.dtype), np.zeros
            )
            if fill_value:
                array.fill(fill_value)
            slot = from_host(array)
            held = f"{owner}_{name}_0"
            if held in self._accumulators_holder:
                storage_of(slot).replace(saved_value(self._accumulators_holder[held], slot, held))
                del self._accumulators_holder[held]
            slot.name, slot.persistable = names.generate(f"{owner}_{name}"), True
            self._accumulators[name][owner] = slot
            self._on_new_state(name, param, slot)
        return slot

    def _get_accumulator(self, name: str, param: Tensor) -> Tensor:
        slot = self._accumulators.get(self._slot_name(name), {}).get(self._key(param))
        if slot is None:
            raise LookupError(f"The parameter {param.name} has no accumulator '{name}'.")
        return slot

    def _get_accumulator_master(self, name: str, param: Tensor) -> Tensor:
        return self._get_accumulator(name, self._create_master_weight(param) if self._has_master(param) else param)

    def _slots_of(self, parameter: Tensor) -> dict[str, Tensor]:
        key = self._key(parameter)
        owner = self._key(self._master_weights[key]) if key in self._master_weights else key
        return {name: slots[owner] for name, slots in self._accumulators.items() if owner in slots}

    def get_opti_var_name_list(self) -> list[str]:
        return [slot.name for slots in self._accumulators.values() for slot in slots.values()]
