"""Captures one call of a Layer on blank tensors, leaving the Layer and the engine as they were."""

from __future__ import annotations

import contextlib
import dataclasses
import threading
from collections.abc import Iterator, Sequence

import jax
import numpy as np

from .._core import dtypes, random
from .._core.access import (
    keep_gradient,
    set_history,
    set_stopped,
    set_storage,
    set_view,
    storage_of,
    value_of,
    view_of,
)
from .._core.ir.value import ArrayType, zeros
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import Abandoned, Capture, Untraceable, isolated
from .._core.tracing.region import Region
from ..jit._runtime import convert
from ..nn import Layer
from ..ops import clone
from ._arrays import Skeleton, partition

_TABLES = ("_parameters", "_sub_layers", "_buffers", "_non_persistable_buffer_names_set")
_lock = threading.RLock()


def named_tensors(layer: Layer) -> dict[str, Tensor]:
    """Parameters and buffers by dotted name. One that is shared appears under its first name."""
    found: dict[int, tuple[str, Tensor]] = {}
    for name, tensor in (*layer.named_parameters(), *layer.named_buffers()):
        found.setdefault(id(tensor), (name, tensor))
    return dict(found.values())


@dataclasses.dataclass(frozen=True)
class Signature:
    """Everything that a capture depends on, besides the Layer's own Python."""

    names: tuple[str, ...]
    # The first `trainable` names get gradients.
    trainable: int
    # Of the named tensors, then of the arguments.
    types: tuple[ArrayType, ...]
    arguments: Skeleton
    # Whether each sublayer is training.
    modes: tuple[tuple[str, bool], ...]


@dataclasses.dataclass
class Captured:
    """`region` gives the arrays of `result`, then the `changed` state, then the evidence of its checks."""

    region: Region
    # For each argument of the region, a position among the signature's types and then the keys; or a constant.
    sources: list[int | np.ndarray]
    keys: int
    result: Skeleton
    changed: list[str]


@contextlib.contextmanager
def _restoring(layer: Layer) -> Iterator[None]:
    layers = layer.sublayers(include_self=True)
    holders = [vars(each) for each in (*layers, *named_tensors(layer).values())]
    holders += [vars(each)[table] for each in layers for table in _TABLES]
    saved = [each.copy() for each in holders]
    try:
        yield
    finally:
        for holder, contents in zip(holders, saved):
            holder.clear()
            holder.update(contents)


@contextlib.contextmanager
def _isolated() -> Iterator[None]:
    """A tape of its own, outside any JAX trace or Program, and no lasting draw from the random stream."""
    stream = random.default_generator.get_state()
    try:
        with jax.core.eval_context(), isolated(), grad_mode(True):
            yield
    finally:
        random.default_generator.set_state(stream)


def _blank(tensor: Tensor, kind: ArrayType, differentiable: bool) -> Tensor:
    set_storage(tensor, storage_of(wrap(zeros(kind.shape, kind.dtype))))
    set_view(tensor, None)
    set_history(tensor, None)
    keep_gradient(tensor, None)
    set_stopped(tensor, not (differentiable and kind.dtype in dtypes.INEXACT))
    return tensor


def _sources(capture: Capture, blanks: Sequence[Tensor]) -> list[int | np.ndarray]:
    positions = {id(each): position for position, each in enumerate(blanks)}
    sources: list[int | np.ndarray] = []
    for key, each in capture.inputs.items():
        if key in positions:
            sources.append(positions[key])
        elif each.written:
            raise Untraceable("a write to a tensor that is not one of its parameters or buffers")
        else:
            sources.append((view_of(each.tensor) or each.before.storage).value.numpy())
    if len(capture.effects) > len(capture.keys):
        raise Untraceable("an optimizer or scheduler step")
    return sources + list(range(len(blanks), len(blanks) + len(capture.keys)))


def _capture(layer: Layer, signature: Signature) -> Captured:
    tensors, count = named_tensors(layer), len(signature.names)
    own = [
        _blank(tensors[name], kind, position < signature.trainable)
        for position, (name, kind) in enumerate(zip(signature.names, signature.types))
    ]
    given = [_blank(wrap(zeros((), dtypes.BOOL)), kind, True) for kind in signature.types[count:]]
    sublayers = dict(layer.named_sublayers(include_self=True))
    for name, training in signature.modes:
        sublayers[name].training = training
    capture = Capture(speculative=True)
    capture.enter_layer = lambda entered: convert(entered.forward)
    try:
        with capture:
            # Clones, since a leaf cannot be written in place.
            args, kwargs = signature.arguments.filled(list(map(clone, given)))
            arrays, result = partition(layer(*args, **kwargs))
            if not all(isinstance(each, Tensor) for each in arrays):
                raise Untraceable("a result that is an array but not a Tensor")
            written = {id(each.tensor) for each in capture.written()}
            after: dict[str, Tensor] = dict(layer.named_parameters(remove_duplicate=False))
            after |= layer.named_buffers(remove_duplicate=False)
            changed = {
                name: after[name]
                for name, before in zip(signature.names, own)
                if name in after and (after[name] is not before or id(before) in written)
            }
            if moved := changed.keys() & signature.names[: signature.trainable]:
                raise Untraceable(f"a change to the trainable parameter {min(moved)}")
            region = Region(capture, [*arrays, *(wrap(value_of(each)) for each in changed.values())])
            sources = _sources(capture, [*own, *given])
    finally:
        capture.rewind()
    return Captured(region, sources, len(capture.keys), result, list(changed))


def capture_call(layer: Layer, signature: Signature) -> Captured:
    try:
        with _lock, _isolated(), _restoring(layer):
            return _capture(layer, signature)
    except Abandoned as error:
        reason = "{}: {}".format(*error.args[0])
    except Untraceable as error:
        reason = str(error)
    raise TypeError(f"JAX cannot trace {type(layer).__name__}, because of {reason}")
