"""Matches a saved optimizer state to parameters. Everything is checked before anything changes."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .._core.access import storage_of, value_of
from .._core.base import names
from .._core.ir.value import Value
from .._core.tensor import Tensor
from ._slots import SlotOwner, saved_value

_NOT_SLOTS = ("LR_Scheduler", "master_weights", "StructuredToParameterName@@")
_NUMBER = re.compile(r"(\d+)")
_NAMES_SHOWN = 8


def _blank(optimizer: SlotOwner, parameters: Sequence[Tensor]) -> SlotOwner:
    """A stand-in that has every slot the optimizer would create, at its initial value."""
    blank = copy.copy(optimizer)
    blank._drop_state()
    blank._keys = {parameter: optimizer._key(parameter) for parameter in parameters}
    with names.guard():
        blank._create_accumulators(blank._block(), parameters)
    return blank


def _by_owner(keys: Iterable[str], slot_names: Iterable[str]) -> tuple[dict[str, dict[str, str]], list[str]]:
    """Parameter name -> slot name -> key, and the keys that name none of these slots."""
    choices = "|".join(map(re.escape, slot_names))
    pattern = re.compile(rf"(.+?)(?:_fp32_master_\d+)?_({choices})_\d+")
    owners: dict[str, dict[str, str]] = {}
    others = []
    for key in keys:
        if choices and (match := pattern.fullmatch(key)):
            owners.setdefault(match[1], {})[match[2]] = key
        else:
            others.append(key)
    return owners, others


def _in_creation_order(generated: Iterable[str]) -> list[str]:
    return sorted(generated, key=lambda name: [int(x) if i % 2 else x for i, x in enumerate(_NUMBER.split(name))])


def _earliest_pairs(saved: list[str], own: list[str], fits: Callable[[str, str], bool]) -> dict[str, str | None]:
    remaining = iter(own)
    return {name: next((each for each in remaining if fits(name, each)), None) for name in saved}


def _shown(listed: Sequence[str]) -> str:
    more = f" and {len(listed) - _NAMES_SHOWN} more" if len(listed) > _NAMES_SHOWN else ""
    return ", ".join(listed[:_NAMES_SHOWN]) + more


def _match(
    saved: list[str], own: list[str], trainable: list[str], fits: Callable[[str, str], bool]
) -> dict[str, str]:
    """Own name -> saved name. A parameter that never had a gradient has no saved state."""
    known, stored = set(own), set(saved)
    unexpected = [name for name in saved if name not in known]
    missing = [name for name in trainable if name not in stored]
    if not unexpected or not missing:
        return {name: name for name in saved if name in known}

    def alike(name: str, other: str) -> bool:
        return _NUMBER.sub("", name) == _NUMBER.sub("", other) and fits(name, other)

    saved = _in_creation_order(saved)
    for candidates in map(_in_creation_order, (trainable, own)):
        pairs = _earliest_pairs(saved, candidates, alike)
        # If pairing from both ends agrees, there is only one way to do it.
        if None not in pairs.values() and pairs == _earliest_pairs(saved[::-1], candidates[::-1], alike):
            return {str(other): name for name, other in pairs.items()}
    raise AssertionError(
        "The optimizer state does not fit these parameters, by name or by position. "
        f"Only the state has: {_shown(unexpected)}. Only the optimizer has: {_shown(missing)}. "
        "If this is the same model, build it inside `paddle.utils.unique_name.guard()`."
    )


def prepare(optimizer: SlotOwner, parameters: Sequence[Tensor], state: Mapping[str, Any]) -> Callable[[], None]:
    """Raise if `state` does not fit; else return the function that loads it."""
    blank = _blank(optimizer, parameters)
    own = {optimizer._key(parameter): parameter for parameter in parameters}
    layout = {name: optimizer._slots_of(each) | blank._slots_of(each) for name, each in own.items()}
    slot_names = {slot for slots in layout.values() for slot in slots}
    saved, others = _by_owner((key for key in state if key not in _NOT_SLOTS), slot_names)
    if others and not saved and blank._accumulators:
        raise AssertionError(
            f"The state is of another kind of optimizer: it has {_shown(others)}, "
            f"but {type(optimizer).__name__} needs the slots {_shown(sorted(slot_names))}."
        )
    masters = state.get("master_weights", {})
    for name in masters:
        saved.setdefault(name, {})

    def fits(name: str, other: str) -> bool:
        pairs = [(state[key], layout[other].get(slot)) for slot, key in saved[name].items()]
        pairs += [(masters[name], own[other])] if name in masters else []
        return all(b is None or b.size == 1 or b.shape == getattr(a, "shape", b.shape) for a, b in pairs)

    matched = _match(list(saved), list(own), [name for name, p in own.items() if not p.stop_gradient], fits)
    values: dict[str, dict[str, Value]] = {}
    master_values: dict[str, Value] = {}
    for name, source in matched.items():
        if absent := [slot for slot in blank._slots_of(own[name]) if slot not in saved[source]]:
            raise AssertionError(f"The optimizer state lacks {_shown(absent)} of the parameter {source}.")
        keys = {slot: key for slot, key in saved[source].items() if slot in layout[name]}
        values[name] = {slot: saved_value(state[key], layout[name][slot], key) for slot, key in keys.items()}
        if source in masters and name in blank._master_weights:
            master_values[name] = saved_value(masters[source], blank._master_weights[name], source)

    def commit() -> None:
        optimizer._accumulators_holder = {}
        optimizer._create_accumulators(optimizer._block(), [each for name, each in own.items() if name in matched])
        optimizer._accumulators_holder = {} if blank._accumulators else {key: state[key] for key in others}
        optimizer._bound = {}
        for name, parameter in own.items():
            initial, loaded = blank._slots_of(parameter), values.get(name, {})
            for slot, tensor in optimizer._slots_of(parameter).items():
                if slot in loaded or slot in initial:
                    storage_of(tensor).replace(loaded[slot] if slot in loaded else value_of(initial[slot]))
                if slot in loaded and matched[name] == name:
                    tensor.name = saved[name][slot]
            if name in master_values:
                storage_of(optimizer._master_weights[name]).replace(master_values[name])
            elif name in optimizer._master_weights:
                optimizer._stale_masters.add(parameter)

    return commit
