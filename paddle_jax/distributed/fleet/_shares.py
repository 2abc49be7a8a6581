"""Two ways to divide parameters among a group, with their gradients and their optimizer's state."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import itertools
import math
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from ... import ops
from ..._core import place
from ..._core.access import dtype_of, set_storage, shape_of, storage_of, value_of
from ..._core.dispatch import mutation
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.ir.value import Value, zeros
from ..._core.runtime.grad_mode import grad_mode
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor, wrap
from .. import communication
from .._exchange import ReduceOp, broadcasted, fused, gathered, reduce_scattered, reduced
from .._groups import resolve
from ._parts import broadcast_in_place, gradient_to_use, set_gradient, with_gradients
from ._whole_norms import with_whole_norms

# In the state of an optimizer whose slots are cut: the rank's position, and the number of ranks.
CUT_FOR = "sharding_cut_for"
# A transfer takes tensors until it has this much, so that one lot is freed before the next is sent.
_BUCKET_BYTES = 32 << 20


class Remote(Value):
    """A value of which a rank keeps only its share. The ranks fetch it together, and may drop it again."""

    __slots__ = ("fetch", "kept")

    def __init__(self, like: Value, kept: Value, fetch: Callable[[Tensor], Tensor]) -> None:
        self.data, self.shape, self.dtype, self.producer = None, like.shape, like.dtype, weakref.proxy(self)
        self.kept, self.fetch = kept, fetch

    def flush(self) -> None:
        state.tape.flush()  # pending ops hold what was fetched before
        with grad_mode(False):
            fetched = value_of(self.fetch(wrap(self.kept))).get()
        # On the device, or else the engine would move it there later and so bring it back on some ranks only.
        with jax.enable_x64(True):
            self.data = jax.device_put(fetched, place.current_device())


def _buckets(pairs: Sequence[tuple[Tensor, Tensor]]) -> Iterator[list[tuple[Tensor, Tensor]]]:
    """Parameters, each with a tensor to send, in lots of one dtype.

    What is pending runs before each further lot, or a step would hold the copies for all its transfers at once.
    """
    found: dict[tuple[Any, int], list[tuple[Tensor, Tensor]]] = {}
    taken: dict[Any, int] = collections.defaultdict(int)
    for parameter, tensor in (each for each in pairs if each[0].size):
        found.setdefault((tensor.dtype, taken[tensor.dtype] // _BUCKET_BYTES), []).append((parameter, tensor))
        taken[tensor.dtype] += parameter.size * tensor.element_size()
    for (_, number), bucket in found.items():
        if number:
            state.tape.flush()
        yield bucket


class Owned:
    """Each parameter has one owner. Largest first, each goes to the rank that has least."""

    def __init__(self, parameters: Sequence[Tensor], group: Any) -> None:
        self.group, self.owners = resolve(group), dict[Tensor, int]()
        # Frozen ones are balanced on their own.
        loads: dict[bool, list[int]] = collections.defaultdict(lambda: [0] * self.group.nranks)
        for parameter in sorted(dict.fromkeys(parameters), key=lambda each: -each.size):
            load = loads[parameter.stop_gradient]
            owner = self.owners[parameter] = load.index(min(load))
            load[owner] += parameter.size

    def held_by(self, position: int, parameters: Sequence[Tensor]) -> list[Tensor]:
        return [each for each in dict.fromkeys(parameters) if self.owners[each] == position]

    def share_of(self, parameter: Tensor, gradient: Tensor) -> Tensor | None:
        """This rank's share of a gradient, which may be that already."""
        return gradient if self.owners[parameter] == self.group.rank else None

    def averaged(self, pairs: Sequence[tuple[Tensor, Tensor]]) -> dict[Tensor, Tensor]:
        """This rank's share of the mean of each parameter's gradient."""
        found: dict[Tensor, Tensor] = {}
        for bucket in _buckets(pairs):
            means = fused(lambda flat: reduced(flat, self.group, ReduceOp.AVG), [each for _, each in bucket])
            owned = ((p, mean) for (p, _), mean in zip(bucket, means) if self.owners[p] == self.group.rank)
            found.update(
                (parameter, mean * 1) for parameter, mean in owned
            )  # a view would keep the whole transfer
        return found

    def divide(self, parameter: Tensor) -> None:
        """Keep only this rank's share of the value."""
        value, owner, group = storage_of(parameter).value, self.owners[parameter], self.group
        kept = value if owner == group.rank else zeros(value.shape, value.dtype)
        storage_of(parameter).replace(
            Remote(value, kept, lambda each: broadcasted(each, group.ranks[owner], group))
        )

    def update(self, optimizer: Any, step: Callable[[], None]) -> None:
        """Call `step` for this rank's share, and bring the parameters up to date."""
        divided = {each for each in self.owners if isinstance(storage_of(each).value, Remote)}
        for parameter in self.held_by(self.group.rank, list(divided)):
            storage_of(parameter).replace(storage_of(parameter).value.kept)  # type: ignore[attr-defined]
        step()
        whole = [each for each in self.owners if not each.stop_gradient and each not in divided]
        for bucket in _buckets([(each, each) for each in sorted(whole, key=self.owners.__getitem__)]):
            for position, own in itertools.groupby((each for each, _ in bucket), self.owners.__getitem__):
                broadcast_in_place(list(own), position, self.group)

    def create_slots(self, optimizer: Any, block: Any, parameters: Sequence[Tensor]) -> list[Tensor]:
        """Returns what has the slots: this rank's share of `parameters`."""
        optimizer._create_accumulators(block, own := self.held_by(self.group.rank, parameters))
        return own

    def own_state(self, optimizer: Any) -> dict[str, Any]:
        return type(optimizer).state_dict(optimizer)  # type: ignore[no-any-return]

    def whole_state(self, optimizer: Any) -> dict[str, Any]:
        parts: list[dict[str, Any]] = []
        communication.all_gather_object(parts, self.own_state(optimizer), self.group)
        return _merged(parts)

    def load_state(self, optimizer: Any, saved: Mapping[str, Any]) -> None:
        if CUT_FOR in saved:
            raise ValueError("This state is one rank's cut. Save the whole with `save_group_sharded_model`.")
        with _updating(optimizer, self.held_by(self.group.rank, optimizer._parameters())):
            type(optimizer).set_state_dict(optimizer, saved)

    def sharded_state(self, optimizer: Any, weights: Mapping[str, Any]) -> dict[str, Any]:
        return type(optimizer).sharded_state_dict(optimizer, weights)  # type: ignore[no-any-return]


def _merged(states: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    whole = {key: each for part in states for key, each in part.items()}
    if "master_weights" in whole:
        whole["master_weights"] = {
            k: each for part in states for k, each in part.get("master_weights", {}).items()
        }
    return whole


@contextlib.contextmanager
def _updating(optimizer: Any, groups: list[Any]) -> Iterator[None]:
    before, optimizer._param_groups = optimizer._param_groups, groups
    try:
        yield
    finally:
        optimizer._param_groups = before


def _as_rows(x: Array, count: int) -> Array:
    return jnp.pad(x.ravel(), (0, -x.size % count)).reshape(count, math.ceil(x.size / count))


@op(differentiable=False)
def _row(x: Array, position: Scalar, count: int) -> Array:
    """`position` is an input, so that all ranks record the same op."""
    return lax.dynamic_index_in_dim(_as_rows(x, count), position, keepdims=False) * 1  # no view of the whole


@op(differentiable=False)
def _side_by_side(arrays: Sequence[Array], count: int) -> Array:
    return jnp.concatenate([_as_rows(each, count) for each in arrays], 1)


@op(differentiable=False)
def _apart(rows: Array, shapes: Sequence[tuple[int, ...]]) -> list[Array]:
    """What `_side_by_side` put together. The product is there because a view would keep all of `rows` alive."""
    sizes = list(map(math.prod, shapes))
    parts = jnp.split(rows, np.cumsum([math.ceil(size / len(rows)) for size in sizes[:-1]], dtype=int), 1)
    return [part.ravel()[:size].reshape(shape) * 1 for part, size, shape in zip(parts, sizes, shapes)]


class Cut:
    """Each parameter is flattened and cut in equal pieces, so all ranks do the same and hold as much.

    The optimizer is shown the pieces in place of the parameters, so it must treat each element on its own, or be
    one that `_whole_norms` knows.
    """

    def __init__(self, parameters: Sequence[Tensor], group: Any) -> None:
        self.group = resolve(group)
        self._pieces = {each: object.__new__(type(each)) for each in parameters}
        for parameter, piece in self._pieces.items():
            vars(piece).update(vars(parameter), _edge=None, _grad=None, _view=None)
            set_storage(piece, storage_of(wrap(self._blank(parameter))))

    def _blank(self, parameter: Tensor) -> Value:
        return zeros((math.ceil(parameter.size / self.group.nranks),), dtype_of(parameter))

    def _own(self, whole: Tensor) -> Tensor:
        return _row(whole, self.group.rank, self.group.nranks)  # type: ignore[no-any-return]

    def held_by(self, position: int, parameters: Sequence[Tensor]) -> list[Tensor]:
        return list(dict.fromkeys(parameters))

    def share_of(self, parameter: Tensor, gradient: Tensor) -> Tensor | None:
        return gradient if shape_of(gradient) == self._blank(parameter).shape else self._own(gradient)

    def averaged(self, pairs: Sequence[tuple[Tensor, Tensor]]) -> dict[Tensor, Tensor]:
        found: dict[Tensor, Tensor] = {}
        for bucket in _buckets(pairs):
            rows = _side_by_side([gradient for _, gradient in bucket], self.group.nranks)
            mean = reduce_scattered(rows, self.group, ReduceOp.AVG)
            parameters = [parameter for parameter, _ in bucket]
            found.update(zip(parameters, _apart(mean[None], [self._blank(each).shape for each in parameters])))
        return found

    def _keep(self, parameter: Tensor, piece: Value) -> None:
        group, shape = self.group, shape_of(parameter)
        remote = Remote(storage_of(parameter).value, piece, lambda each: _apart(gathered(each, group), [shape])[0])
        storage_of(parameter).replace(remote)

    def divide(self, parameter: Tensor) -> None:
        piece = value_of(self._own(wrap(value_of(parameter)))).get()
        self._keep(parameter, Value(piece.copy() if type(piece) is np.ndarray else piece))

    @contextlib.contextmanager
    def _shown_to(self, optimizer: Any) -> Iterator[None]:
        """The pieces hold values only inside the block."""
        for parameter, piece in self._pieces.items():
            value = storage_of(parameter).value
            vars(piece).update((name, each) for name, each in vars(parameter).items() if name[0] != "_")
            piece.stop_gradient = parameter.stop_gradient
            storage_of(piece).replace(value.kept if isinstance(value, Remote) else value_of(self._own(parameter)))
            set_gradient(piece, gradient_to_use(parameter))
        pieces = self._pieces.__getitem__
        groups = [
            {**each, "params": list(map(pieces, each["params"]))} if isinstance(each, dict) else pieces(each)
            for each in optimizer._param_groups
        ]
        try:
            with _updating(optimizer, groups):
                yield
        finally:
            for parameter, piece in self._pieces.items():
                storage_of(piece).replace(self._blank(parameter))
                set_gradient(piece, None)

    def update(self, optimizer: Any, step: Callable[[], None]) -> None:
        with self._shown_to(optimizer), with_whole_norms(optimizer, self.group):
            step()
            state.tape.recording.step_ended = False  # the transfers belong to it
            changed = [(each, wrap(value_of(self._pieces[each]))) for each, _ in with_gradients(self._pieces)]
        divided = {each for each, _ in changed if isinstance(storage_of(each).value, Remote)}
        for parameter, piece in (each for each in changed if each[0] in divided):
            self._keep(parameter, value_of(piece))
        for bucket in _buckets([each for each in changed if each[0] not in divided]):
            rows = gathered(ops.concat([piece for _, piece in bucket]), self.group)
            for (parameter, _), whole in zip(bucket, _apart(rows, [shape_of(each) for each, _ in bucket])):
                mutation.assign(parameter, whole)

    def create_slots(self, optimizer: Any, block: Any, parameters: Sequence[Tensor]) -> list[Tensor]:
        with self._shown_to(optimizer):
            optimizer._create_accumulators(block, pieces := [self._pieces[each] for each in parameters])
        return pieces

    def _is_counter(self, optimizer: Any, name: str) -> bool:
        return any(each in name for each in optimizer._counter_names)

    def own_state(self, optimizer: Any) -> dict[str, Any]:
        mark = ops.to_tensor([self.group.rank, self.group.nranks])
        return {**type(optimizer).state_dict(optimizer), CUT_FOR: mark}

    def whole_state(self, optimizer: Any) -> dict[str, Any]:
        """On the host."""
        whole = type(optimizer).state_dict(optimizer)

        def joined(piece: Tensor, parameter: Tensor) -> Tensor:
            result = wrap(Value(_apart(gathered(piece, self.group), [shape_of(parameter)])[0].numpy()))
            result.name = piece.name
            return result

        for parameter, piece in self._pieces.items():
            for name, slot in optimizer._slots_of(piece).items():
                whole[slot.name] = slot if self._is_counter(optimizer, name) else joined(slot, parameter)
            if (key := optimizer._key(piece)) in optimizer._master_weights:
                whole["master_weights"][key] = joined(optimizer._master_weights[key], parameter)
        return whole  # type: ignore[no-any-return]

    def _has_only_pieces(self, optimizer: Any, saved: Mapping[str, Any]) -> bool:
        slots = [each for name, each in saved.items() if not self._is_counter(optimizer, name)]
        shapes = {tuple(each.shape) for each in slots if isinstance(each, Tensor | np.ndarray)}
        return bool(shapes) and shapes <= {self._blank(p).shape for p in self._pieces if not p.stop_gradient}

    def _cut_state(self, optimizer: Any, saved: Mapping[str, Any]) -> dict[str, Any]:
        """Of a whole state, of those that `Owned` left on the ranks, or of one that is cut already."""
        listed: list[list[str]] = []
        communication.all_gather_object(listed, sorted(saved), self.group)
        if listed.count(listed[0]) < len(listed):
            parts: list[Mapping[str, Any]] = []
            communication.all_gather_object(parts, dict(saved), self.group)
            saved = _merged(parts)
        elif self._has_only_pieces(optimizer, saved):
            return dict(saved)

        def cut(name: str, entry: Any) -> Any:
            if name == "master_weights":
                return {key: cut("", each) for key, each in entry.items()}
            entry = entry[1] if isinstance(entry, tuple) else entry
            if not isinstance(entry, Tensor | np.ndarray) or self._is_counter(optimizer, name):
                return entry
            flat = np.asarray(entry).ravel()
            return np.pad(flat, (0, -flat.size % len(listed))).reshape(len(listed), -1)[self.group.rank]

        return {name: cut(name, entry) for name, entry in saved.items()}

    def load_state(self, optimizer: Any, saved: Mapping[str, Any]) -> None:
        own = [self.group.rank, self.group.nranks]
        if CUT_FOR not in saved:
            saved = self._cut_state(optimizer, saved)
        elif (found := np.asarray(saved[CUT_FOR]).tolist()) != own:
            raise ValueError(
                f"This state was cut for rank {found[0]} of {found[1]}, not for rank {own[0]} of {own[1]}. "
                "`save_group_sharded_model` saves one that fits any."
            )
        with self._shown_to(optimizer):
            type(optimizer).set_state_dict(optimizer, {k: each for k, each in saved.items() if k != CUT_FOR})

    def sharded_state(self, optimizer: Any, weights: Mapping[str, Any]) -> dict[str, Any]:
        found, seen = {}, set()
        for key, weight in sorted(weights.items()):
            if (piece := self._pieces.get(weight.local_tensor)) is None or piece in seen:
                continue
            seen.add(piece)
            start = self.group.rank * piece.size
            span = slice(start, min(start + piece.size, weight.local_tensor.size))
            master = optimizer._master_weights.get(optimizer._key(piece))
            for kind, slot in (optimizer._slots_of(piece) | ({} if master is None else {"w": master})).items():
                name = f"{key}.{kind}_0"
                if self._is_counter(optimizer, kind):
                    found[name] = type(weight)(name, slot, shape_of(slot), shape_of(slot), (0,) * slot.ndim)
                elif span.stop > start:
                    fields = {"key": name, "local_tensor": slot[: span.stop - start], "flattened_range": span}
                    found[name] = dataclasses.replace(weight, is_flattened=True, **fields)
        return found
