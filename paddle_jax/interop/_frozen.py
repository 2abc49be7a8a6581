"""What `jax.jit` has taken for constants: the tensors and Layers that its function closed over.

JAX would go on using the old values for ever. So when one changes, JAX is made to forget its traces.
"""

from __future__ import annotations

import warnings
import weakref
from typing import Any

import jax

from .._core.base import callers
from .._core.ir.value import Value
from .._core.runtime import jax_trace
from .._core.tensor import Storage, clock

_THAWS_BEFORE_ADVICE = 3
_storages: weakref.WeakSet[Storage] = weakref.WeakSet()
_layers: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
_thaws = 0


class Watched(Storage):
    """A storage's class from when a transformation reads it until it next changes, so others pay nothing."""

    read_at = 0

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "value":
            self._before_change(value)
        object.__setattr__(self, name, value)

    def successor(self, fresh: Storage) -> Storage:
        self._before_change(fresh.value)
        return fresh

    def _before_change(self, value: Value) -> None:
        jax_trace.notice()
        recorder = None if jax_trace.current_trace() is None else jax_trace.here.recorder
        if recorder is None or recorder.is_lasting(self, value):
            self.unwatch()

    def unwatch(self) -> None:
        self.__class__ = Storage  # type: ignore[assignment]
        if self in _storages:
            thaw()


def watch(storage: Storage, freezes: bool) -> None:
    if type(storage) is Storage:
        storage.__class__ = Watched
    if type(storage) is Watched:
        storage.read_at = next(clock)
    elif freezes:
        raise TypeError(
            "jax.jit would not see later changes to a dist tensor, a sparse gradient or a tensor over shared "
            "memory that its function closes over. Pass the tensor as an argument."
        )
    if freezes:
        _storages.add(storage)


def freeze_layer(layer: object) -> None:
    _layers[id(layer)] = layer


def is_frozen(thing: object) -> bool:
    return thing in _storages if isinstance(thing, Storage) else id(thing) in _layers


def thaw() -> None:
    global _thaws
    _storages.clear()
    _layers.clear()
    jax.clear_caches()
    _thaws += 1
    if _thaws == _THAWS_BEFORE_ADVICE:
        caller = callers.boundary()[0]
        warnings.warn_explicit(
            "A tensor or Layer that a function under jax.jit closes over keeps changing, and each change makes "
            "JAX compile again. Pass what changes as an argument; for weights, see paddle_jax.interop.split.",
            UserWarning,
            caller.f_code.co_filename,
            caller.f_lineno,
        )
