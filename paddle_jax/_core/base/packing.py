"""Uneven and partial arrays, which JAX lacks. Each is a pytree around an even array, and a program takes it so."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import AbstractMesh, Mesh, NamedSharding, PartitionSpec

# Each mesh axis along which an array is partial, with the array method that combines its terms.
Reductions: TypeAlias = tuple[tuple[str, str], ...]


def axes_of(entry: Any) -> tuple[str, ...]:
    """The mesh axes in one entry of a PartitionSpec."""
    return () if entry is None else (entry,) if isinstance(entry, str) else tuple(entry)


def part_counts(sharding: NamedSharding, ndim: int) -> list[int]:
    """Into how many parts each axis is split."""
    counts = [math.prod(sharding.mesh.shape[axis] for axis in axes_of(entry)) for entry in sharding.spec]
    return counts + [1] * (ndim - len(counts))


def padded_shape(shape: Sequence[int], sharding: NamedSharding) -> tuple[int, ...]:
    return tuple(size + -size % count for size, count in zip(shape, part_counts(sharding, len(shape))))


def sharding_of(mesh: Mesh | AbstractMesh, axes: Sequence[Sequence[str]], shape: Sequence[int]) -> NamedSharding:
    """Each axis split along its mesh `axes`. Paddle and XLA cut an uneven axis alike only once, so the rest go."""
    entries: list[tuple[str, ...] | None] = []
    for names, size in zip(axes, shape):
        kept = () if 0 in shape else tuple(names)  # XLA replicates an empty result, whatever it is told
        while len(kept) > 1 and size % math.prod(mesh.shape[name] for name in kept):
            kept = kept[:-1]
        entries.append(kept or None)
    while entries and entries[-1] is None:
        entries.pop()
    return NamedSharding(mesh, PartitionSpec(*entries))


def evened(sharding: NamedSharding, shape: Sequence[int]) -> NamedSharding:
    """What JAX can express: each uneven split goes to a whole axis that it divides, or else is given up."""
    axes = [axes_of(entry) for entry in sharding.spec] + [()] * (len(shape) - len(sharding.spec))
    for dim, count in enumerate(part_counts(sharding, len(shape))):
        if shape[dim] % count:
            names, axes[dim] = axes[dim], ()
            for other in [each for each, size in enumerate(shape) if not axes[each] and size % count == 0][:1]:
                axes[other] = names
    return sharding_of(sharding.mesh, axes, shape)


class Packed:
    """Answers as the array that it stands for would."""

    inner: Any
    shape: tuple[int, ...]

    dtype = property(lambda self: self.inner.dtype)
    ndim = property(lambda self: len(self.shape))
    size = property(lambda self: math.prod(self.shape))
    nbytes = property(lambda self: self.size * self.dtype.itemsize)
    sharding = property(lambda self: self.inner.sharding)
    is_fully_addressable = property(lambda self: self.inner.is_fully_addressable)
    is_fully_replicated = property(lambda self: self.inner.is_fully_replicated)

    def unpacked(self) -> Any:
        """The plain array, within a program or on the host."""
        raise NotImplementedError

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(jax.tree.map(np.asarray, self).unpacked(), dtype)


@jax.tree_util.register_pytree_node_class
class Padded(Packed):
    """An array of `shape` at the start of a longer one. XLA pads the last parts too, so no element has to move."""

    def __init__(self, inner: Any, shape: tuple[int, ...]) -> None:
        self.inner, self.shape = inner, shape

    def unpacked(self) -> Any:
        return self.inner[tuple(map(slice, self.shape))]

    def tree_flatten(self) -> tuple[tuple[Any], tuple[int, ...]]:
        return (self.inner,), self.shape

    @classmethod
    def tree_unflatten(cls, shape: tuple[int, ...], children: Sequence[Any]) -> Padded:
        return cls(children[0], shape)


@jax.tree_util.register_pytree_node_class
class Terms(Packed):
    """A partial array, as the stack of its terms with a leading axis for each of the `reductions`."""

    def __init__(self, inner: Any, reductions: Reductions) -> None:
        self.inner, self.reductions = inner, reductions

    @property
    def shape(self) -> tuple[int, ...]:  # type: ignore[override]
        return tuple(self.inner.shape[len(self.reductions) :])

    @property
    def sharding(self) -> NamedSharding:  # type: ignore[override]
        stacked = self.inner.sharding
        return NamedSharding(stacked.mesh, PartitionSpec(*tuple(stacked.spec)[len(self.reductions) :]))

    def unpacked(self) -> Any:
        array = unpacked(self.inner)
        for _, method in self.reductions:
            array = getattr(array, method)(0).astype(self.dtype)
        return array

    def tree_flatten(self) -> tuple[tuple[Any], Reductions]:
        return (self.inner,), self.reductions

    @classmethod
    def tree_unflatten(cls, reductions: Reductions, children: Sequence[Any]) -> Terms:
        return cls(children[0], reductions)


def unpacked(data: Any) -> Any:
    return data.unpacked() if isinstance(data, Packed) else data


def stored(data: Any) -> Any:
    """The array that takes the memory."""
    return stored(data.inner) if isinstance(data, Packed) else data


def padded(array: Any, shape: Sequence[int]) -> Any:
    """`array`, stored in `shape`."""
    if tuple(shape) == array.shape:
        return array
    widths = [(0, wanted - size) for wanted, size in zip(shape, array.shape)]
    return Padded((np if type(array) is np.ndarray else jnp).pad(array, widths), array.shape)


def fits(data: Any, sharding: NamedSharding, reductions: Reductions = ()) -> bool:
    """Whether `data` lies as `sharding` says, and is plain or has these terms."""
    if getattr(data, "sharding", None) != sharding:
        return False
    if type(data) is Padded:
        sizes = zip(data.inner.shape, padded_shape(data.shape, sharding), part_counts(sharding, data.ndim))
        return all(size == wanted or count == 1 for size, wanted, count in sizes)
    return type(data) is not Terms or data.reductions == reductions


class Form(NamedTuple):
    """All that a program must know of a packed argument: its pytree, and the shape and spec of the array in it."""

    structure: Any
    shape: tuple[int, ...]
    spec: PartitionSpec
    is_partial: bool


def form_of(data: Any) -> Form | PartitionSpec:
    if not isinstance(data, Packed):
        return data.sharding.spec  # type: ignore[no-any-return]
    return Form(jax.tree.structure(data), stored(data).shape, stored(data).sharding.spec, type(data) is Terms)


def is_reusable(form: Form | PartitionSpec | None) -> bool:
    """Whether a result could take an argument's memory."""
    return not form.is_partial if isinstance(form, Form) else form is not None


def argument(mesh: Mesh, form: Form | PartitionSpec, shape: Sequence[int], dtype: np.dtype) -> Any:
    """What to lower a program for."""
    if isinstance(form, Form):
        return form.structure.unflatten([argument(mesh, form.spec, form.shape, dtype)])
    return jax.ShapeDtypeStruct(shape, dtype, sharding=NamedSharding(mesh, form))


def result(array: Any, sharding: NamedSharding | None, lengths: Mapping[int, int]) -> Any:
    """What a program gives for `array`. XLA gathers an uneven axis, unless `lengths` gives it room to split."""
    free = [lengths.get(size, size) if array.size else size for size in array.shape]
    return padded(array, free if sharding is None else padded_shape(array.shape, sharding))
