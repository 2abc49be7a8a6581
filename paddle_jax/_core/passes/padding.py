"""Makes a routine with symbols give its true results on arrays that are longer than it says.

Along each axis the true elements come first, and the rest may hold anything, NaN included. So a step that looks
along an axis is given a form that masks the rest, or reads at the true positions. The true sizes are inputs.
A primitive without a rule here is never padded.
"""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .. import dtypes
from ..ir import dim
from ..ir.blank import Numbers, Positions, Unfillable, filler
from ..ir.dim import Dim, Size
from ..ir.routine import Instruction, Routine, Step, from_jaxpr, rewritable
from ..ir.tables import table_p
from .layout import ELEMENTWISE, bind

# From the instruction with its padded sizes, then the operands, to the results.
Form: TypeAlias = Callable[..., Any]
# Sees the instruction with symbols. None if the primitive is right as it is.
Rule: TypeAlias = Callable[[Instruction], Form | None]
_RULES: dict[str, Rule] = {}
_AS_THEY_ARE = ELEMENTWISE | frozenset(
    """acos acosh asin asinh atan atanh bessel_i0e bessel_i1e bitcast_convert_type broadcast_in_dim cbrt clz
    complex conj cosh digamma empty empty2 eq_to erf_inv fence imag iota le_to lgamma log2 lt_to name nextafter
    one_minus_square optimization_barrier polynomial population_count real shift_left shift_right_arithmetic
    shift_right_logical sinh squeeze stack tan transpose unstack""".split()  # noqa: SIM905
)
_MODES = lax.GatherScatterMode


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        _RULES.update(dict.fromkeys(names, function))
        return function

    return register


def _dims(thing: Any) -> Iterator[Dim]:
    if type(thing) is Dim:
        yield thing
    elif isinstance(thing, tuple | list):
        yield from itertools.chain(*map(_dims, thing))
    elif isinstance(thing, jax.core.ShapedArray):
        yield from _dims(thing.shape)


def _varies(*things: Any) -> bool:
    return next(_dims(things), None) is not None


def _refuse(*things: Any) -> NoReturn:
    raise dim.Undecided("No rule keeps padding out of this step.", next(_dims(things), None))


def _require_known(*things: Any) -> None:
    if _varies(things):
        _refuse(things)


def _true(size: Size) -> Any:
    return size.dimension_as_value() if isinstance(size, Dim) else size


def _positions(count: int) -> Any:
    return lax.iota(dtypes.INT32 if count < 1 << 30 else dtypes.INT64, count)


def _where(inside: Any, axis: int, x: Any, fill: Any) -> Any:
    others = lax.broadcast_in_dim(jnp.asarray(fill, x.dtype), x.shape, range(np.ndim(fill)))
    return lax.select(lax.broadcast_in_dim(inside, x.shape, (axis,)), x, others)


def _masked(x: Any, kind: Any, axes: Iterable[int], fill: Any) -> Any:
    for axis in axes:
        if _varies(kind.shape[axis]):
            x = _where(_positions(x.shape[axis]) < _true(kind.shape[axis]), axis, x, fill)
    return x


def _taken(x: Any, axis: int, positions: Any) -> Any:
    others = tuple(each for each in range(x.ndim) if each != axis)
    sizes = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    return lax.gather(
        x, positions[:, None], lax.GatherDimensionNumbers(others, (axis,), (axis,)), sizes, mode="clip"
    )


def _bound(padded: Instruction, *operands: Any, **changes: Any) -> list[Any]:
    return bind(padded.primitive, operands, padded.params | changes)


def _masking(true: Instruction, axes: Sequence[Sequence[int]], fill: Any) -> Form | None:
    """The primitive itself, after `fill` has gone into the padding of each operand along its `axes`."""
    if not _varies([kind.shape[axis] for kind, own in zip(true.operands, axes) for axis in own]):
        return None
    return lambda padded, *operands: _bound(
        padded, *map(_masked, operands, true.operands, axes, itertools.repeat(fill)), *operands[len(axes) :]
    )


def _neutral(name: str, dtype: np.dtype) -> Any:
    if name.endswith(("sum", "or")):
        return 0
    if name.endswith("prod"):
        return 1
    if name.endswith("and"):
        return ~np.zeros((), dtype)
    is_low = not name.endswith("min")
    if dtype == dtypes.BOOL:
        return not is_low
    if dtype in dtypes.INTEGERS or dtype.kind == "u":
        return np.array(np.iinfo(dtype).min if is_low else np.iinfo(dtype).max, dtype)
    return -np.inf if is_low else np.inf


@_rule(*(f"reduce_{each}" for each in ("sum", "prod", "max", "min", "and", "or", "xor")), "argmax", "argmin")
@_rule("cumsum", "cumprod", "cummax", "cummin", "cumlogsumexp")
def _reduction(true: Instruction) -> Form | None:
    """Of equal extremes the first is chosen, which is a true one."""
    axes = true.params["axes"] if "axes" in true.params else [true.params["axis"]]
    return _masking(true, [axes], _neutral(true.primitive.name, true.operands[0].dtype))


@_rule("dot_general")
def _product(true: Instruction) -> Form | None:
    return _masking(true, true.params["dimension_numbers"][0], 0)


@_rule("conv_general_dilated")
def _convolution(true: Instruction) -> Form | None:
    """Zeros beyond the true end are what its own padding would put there."""
    params, (x, weight) = true.params, true.operands
    x_axes, weight_axes, _ = params["dimension_numbers"]
    _require_known([low for low, _ in params["padding"]], params["window_strides"])
    _require_known(params["lhs_dilation"], params["rhs_dilation"])
    for key, axis in (("batch_group_count", x_axes[0]), ("feature_group_count", x_axes[1])):
        if params[key] != 1:
            _require_known(params[key], x.shape[axis], weight.shape[weight_axes[0]])
    return _masking(true, [x_axes[1:], weight_axes[1:]], 0)


@_rule("max_pool", "max_pool_take", "max_pool_put", "avg_pool", "avg_pool_spread")
def _pool(true: Instruction) -> Form | None:
    name, windows = true.primitive.name, true.params["windows"]
    sizes = [axis.size for axis in windows.axes]
    if not _varies(list(map(dataclasses.astuple, windows.axes))):
        return None
    is_global = not _varies([axis.count for axis in windows.axes]) and windows.is_global
    if not is_global:
        _require_known([(axis.taps, axis.stride, axis.before, axis.after) for axis in windows.axes])
    if true.params.get("with_indices") or any(axis.adaptive for axis in windows.axes):
        _refuse(sizes)
    if name.startswith("max") or not is_global:
        # The divisor of a window that leaves the image depends on where that ends.
        if name.startswith("avg") and any(axis.overhang > 0 for axis in windows.axes):
            _refuse(sizes)
        return _masking(true, [windows.dims], -np.inf if name == "max_pool" else 0)

    def mean(padded: Instruction, x: Any) -> Any:
        wide = _masked(x, true.operands[0], windows.dims, 0).astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))
        share = wide.sum(tuple(windows.dims), keepdims=True) / _true(math.prod(sizes))
        return jnp.broadcast_to(share.astype(x.dtype), padded.results[0].shape)

    return mean


@_rule("sort")
def _sort(true: Instruction) -> Form | None:
    axis = true.params["dimension"]
    length = true.operands[0].shape[axis]

    def form(padded: Instruction, *operands: Any) -> Any:
        is_padding = lax.broadcasted_iota(dtypes.INT64, operands[0].shape, axis) >= _true(length)
        return _bound(padded, is_padding, *operands, num_keys=padded.params["num_keys"] + 1)[1:]

    return form if _varies(length) else None


@_rule("top_k")
def _top_k(true: Instruction) -> None:
    _require_known(true.operands[0].shape[true.params.get("axis", -1)])


@_rule("fft")
def _fft(true: Instruction) -> None:
    lengths = true.params["fft_lengths"]
    _require_known(lengths, true.operands[0].shape[-len(lengths) :])


def _groups(before: Sequence[Size], after: Sequence[Size]) -> list[tuple[slice, slice]]:
    """Runs of axes that a reshape is proved to turn into each other."""
    cuts = [(0, 0)]
    for i, j in itertools.product(range(1, len(before)), range(1, len(after))):
        sides = (before[:i], after[:j]), (before[i:], after[j:])
        if i > cuts[-1][0] and j > cuts[-1][1] and any(dim.same(*map(math.prod, side)) for side in sides):
            cuts.append((i, j))
    ends = itertools.pairwise([*cuts, (len(before), len(after))])
    return [(slice(i, k), slice(j, m)) for (i, j), (k, m) in ends]


def _sources(before: Sequence[tuple[Size, Any]], after: Sequence[tuple[Size, Any]]) -> Any:
    """For each element of a reshaped group, where it lay. Each axis is its true length and its padded one."""
    rest = _positions(math.prod(padded for _, padded in after))
    for axes, order in ((after, -1), (before, 1)):  # into the true row-major order, and out of it
        position: Any = 0
        stride: Any = 1
        for pair in axes[:0:-1]:
            old, new = (jnp.asarray(_true(each), rest.dtype) for each in pair[::order])
            position, rest, stride = position + lax.rem(rest, old) * stride, lax.div(rest, old), stride * new
        rest = position + rest * stride
    return rest


@_rule("reshape")
def _reshape(true: Instruction) -> Form | None:
    """Only the outermost axis of a group keeps its padding at the end."""
    if true.operands[0].size != true.results[0].size:  # JAX does not compare them, and so assumes nothing
        _refuse(true.operands, true.results)
    order = true.params["dimensions"] or range(true.operands[0].ndim)

    def long_axes(instruction: Instruction) -> list[list[Size]]:
        before = [(true.operands[0].shape[axis], instruction.operands[0].shape[axis]) for axis in order]
        after = zip(true.results[0].shape, instruction.results[0].shape)
        return [[own for size, own in side if not dim.same(size, 1)] for side in (before, after)]

    before, after = long_axes(true)
    groups = _groups(before, after)
    mixed = [axis for axis, (i, j) in enumerate(groups) if _varies(before[i][1:], after[j][1:])]

    def form(padded: Instruction, x: Any) -> Any:
        old, new = long_axes(padded)
        x = lax.reshape(x, [math.prod(old[i]) for i, _ in groups], tuple(order))
        for axis in mixed:
            i, j = groups[axis]
            x = _taken(x, axis, _sources([*zip(before[i], old[i])], [*zip(after[j], new[j])]))
        return lax.reshape(x, padded.results[0].shape)

    return form if mixed else None


def _window(x: Any, shape: Sequence[int], starts: Sequence[Any], strides: Sequence[Any]) -> Any:
    for axis, (count, start, stride) in enumerate(zip(shape, starts, strides)):
        if isinstance(start, jax.Array) or isinstance(stride, jax.Array):
            x = _taken(x, axis, start + stride * _positions(count))
        elif count != x.shape[axis]:
            x = lax.slice_in_dim(x, start, start + stride * (count - 1) + 1 if count else start, stride, axis)
    return x


@_rule("slice")
def _slice(true: Instruction) -> Form | None:
    starts, strides = true.params["start_indices"], true.params["strides"] or [1] * true.operands[0].ndim
    if not _varies(starts, strides):
        return None
    return lambda padded, x: _window(x, padded.results[0].shape, [*map(_true, starts)], [*map(_true, strides)])


def _clamped(starts: Sequence[Any], whole: Any, part: Any) -> list[Any]:
    rooms = [outer - inner for outer, inner in zip(whole.shape, part.shape)]
    return [
        0 if dim.same(room, 0) else jnp.clip(start.astype(dtypes.INT64), 0, _true(room))
        for start, room in zip(starts, rooms)
    ]


@_rule("dynamic_slice")
def _dynamic_slice(true: Instruction) -> Form:
    return lambda padded, x, *starts: _window(
        x, padded.results[0].shape, _clamped(starts, true.operands[0], true.results[0]), [1] * x.ndim
    )


def _placed(part: Any, kind: Any, whole: Any, starts: Sequence[Any], strides: Sequence[Any]) -> Any:
    """`whole`, with the true elements of `part` written into it. A start of None means all of that axis."""
    insides = []
    for axis, (start, stride) in enumerate(zip(starts, strides)):
        if start is not None:
            positions, rest = jnp.divmod(_positions(whole.shape[axis]) - start, stride)
            insides.append((axis, (positions >= 0) & (positions < _true(kind.shape[axis])) & (rest == 0)))
            part = _taken(part, axis, positions)
    for axis, inside in insides:
        part = _where(inside, axis, part, whole)
    return part


@_rule("dynamic_update_slice")
def _dynamic_update_slice(true: Instruction) -> Form:
    def form(padded: Instruction, x: Any, update: Any, *starts: Any) -> Any:
        clamped = [None if type(each) is int else each for each in _clamped(starts, *true.operands[:2])]
        return _placed(update, true.operands[1], x, clamped, [1] * x.ndim) if update.size else x

    return form


@_rule("pad")
def _pad(true: Instruction) -> Form:
    kind, config = true.operands[0], true.params["padding_config"]
    changed = [axis for axis, each in enumerate(config) if _varies(each) or any(each)]

    def form(padded: Instruction, x: Any, fill: Any) -> Any:
        if not (x.size and _varies([(low, between) for low, _, between in config])):
            return _bound(padded, _masked(x, kind, changed, fill), fill)
        starts = [_true(low) if axis in changed else None for axis, (low, _, _) in enumerate(config)]
        strides = [_true(between + 1) for *_, between in config]
        return _placed(x, kind, lax.broadcast(fill, padded.results[0].shape), starts, strides)

    return form


def _offsets(kinds: Sequence[Any], axis: int) -> list[Size]:
    return [0, *itertools.accumulate(kind.shape[axis] for kind in kinds[:-1])]


@_rule("concatenate")
def _concatenate(true: Instruction) -> Form | None:
    """Each piece overwrites the padding of the one before."""
    axis = true.params["dimension"]
    offsets = _offsets(true.operands, axis)

    def form(padded: Instruction, *pieces: Any) -> Any:
        (whole,) = _bound(padded, *pieces)
        for piece, offset in zip(pieces, offsets):
            if _varies(offset):
                whole = lax.dynamic_update_slice_in_dim(whole, piece, _true(offset), axis)
        return whole

    return form if _varies(offsets) else None


@_rule("split")
def _split(true: Instruction) -> Form | None:
    axis = true.params["axis"]
    offsets = _offsets(true.results, axis)
    if not _varies(offsets):
        return None
    return lambda padded, x: [
        lax.dynamic_slice_in_dim(x, _true(offset), kind.shape[axis], axis)
        for offset, kind in zip(offsets, padded.results)
    ]


@_rule("rev")
def _reverse(true: Instruction) -> Form:
    def form(padded: Instruction, x: Any) -> Any:
        for axis in true.params["dimensions"]:
            x = _taken(x, axis, _true(true.operands[0].shape[axis] - 1) - _positions(x.shape[axis]))
        return x

    return form


@_rule("tile")
def _tile(true: Instruction) -> Form | None:
    sizes = true.operands[0].shape
    repeated = [axis for axis, times in enumerate(true.params["reps"]) if not dim.same(times, 1)]

    def form(padded: Instruction, x: Any) -> Any:
        for axis in repeated:
            x = _taken(x, axis, _positions(padded.results[0].shape[axis]) % _true(sizes[axis]))
        return x

    return form if _varies([sizes[axis] for axis in repeated]) else None


def _kept_inside(indices: Any, rooms: Sequence[Size], clips: bool, outside: int) -> Any:
    """Indices beyond the true `rooms` are brought back into them, or else sent `outside` the padded array."""
    indices = indices if indices.dtype == dtypes.INT32 else indices.astype(dtypes.INT64)
    if not rooms:
        return indices
    highest = jnp.stack([jnp.asarray(_true(each), indices.dtype) for each in rooms])
    return jnp.clip(indices, 0, highest) if clips else jnp.where(indices > highest, outside, indices)


@_rule("gather")
def _gather(true: Instruction) -> Form:
    shape, sizes, mode = true.operands[0].shape, true.params["slice_sizes"], true.params["mode"]
    axes = true.params["dimension_numbers"].start_index_map
    rooms = [shape[axis] - sizes[axis] for axis in axes]
    _require_known([room for room, axis in zip(rooms, axes) if _varies(sizes[axis])])
    if mode not in (_MODES.CLIP, _MODES.PROMISE_IN_BOUNDS, _MODES.FILL_OR_DROP):
        _refuse(true.operands)

    def form(padded: Instruction, x: Any, indices: Any) -> Any:
        if _varies(rooms):
            indices = _kept_inside(indices, rooms, mode != _MODES.FILL_OR_DROP, max(x.shape))
        own = _MODES.CLIP if mode == _MODES.PROMISE_IN_BOUNDS else mode
        return _bound(padded, x, indices, mode=own, unique_indices=False, indices_are_sorted=False)

    return form


@_rule("scatter", *(f"scatter{sign}{each}" for sign in "-_" for each in ("add", "sub", "mul", "min", "max")))
def _scatter(true: Instruction) -> Form:
    """Rows of padding are dropped. A window may be padded only where it spans its axis."""
    (whole, rows, updates), numbers = true.operands, true.params["dimension_numbers"]
    single = {*numbers.inserted_window_dims, *numbers.operand_batching_dims}
    windows = dict.fromkeys(single, 1)
    spanned = (axis for axis in range(whole.ndim) if axis not in single)
    windows.update(zip(spanned, (updates.shape[axis] for axis in numbers.update_window_dims)))
    _require_known([size for axis, size in windows.items() if _varies(size) and size != whole.shape[axis]])
    rooms = [whole.shape[axis] - windows[axis] for axis in numbers.scatter_dims_to_operand_dims]
    if not rooms:
        _require_known(rows)

    def form(padded: Instruction, x: Any, indices: Any, updates: Any) -> Any:
        indices = _kept_inside(indices, rooms, true.params["mode"] == _MODES.CLIP, max(x.shape))
        indices = _masked(indices, rows, range(rows.ndim - 1), max(x.shape))
        options = {"mode": _MODES.FILL_OR_DROP, "unique_indices": False, "indices_are_sorted": False}
        return _bound(padded, x, indices, updates, **options)

    return form


def _applied(routine: Routine, sizes: Sequence[Any], *arguments: Any) -> list[Any]:
    variables = {**routine.constants, **dict(zip(routine.inputs, (*arguments, *sizes)))}
    for instruction, inputs, outputs in routine.steps:
        with rewritable(instruction.scope) if instruction.scope else contextlib.nullcontext():
            variables.update(zip(outputs, _bound(instruction, *map(variables.__getitem__, inputs))))
    return [jnp.asarray(variables[each]) for each in routine.outputs]


def _as_function(routine: Routine, given: Sequence[Instruction]) -> Callable[[], Form]:
    """The first call takes the true sizes, outside the loop or branch, where they can become inputs."""
    return lambda: functools.partial(_applied, routine, [_true(each.params["size"]) for each in given])


def _branch(bodies: Sequence[Callable[[], Form]], padded: Instruction, index: Any, *operands: Any) -> Any:
    return lax.switch(index, [each() for each in bodies], *operands)


def _scan(true: Instruction) -> Form:
    """The carry passes unchanged through the turns beyond the true length."""
    jaxpr, length = true.params["jaxpr"], true.params["length"]
    if (len(jaxpr.in_avals), len(jaxpr.out_avals)) != (len(true.operands), len(true.results)):
        _refuse(true.operands)
    # JAX versions describe the grouping differently, but only what is scanned over loses an axis in the body.
    whole = sum(outer.ndim == inner.ndim for outer, inner in zip(true.operands, jaxpr.in_avals))
    carried = sum(outer.ndim == inner.ndim for outer, inner in zip(true.results, jaxpr.out_avals))

    def form(bodies: Sequence[Callable[[], Form]], padded: Instruction, *operands: Any) -> Any:
        body = bodies[0]()

        def turn(carry: list[Any], slices: Any) -> Any:
            results = body(*operands[: whole - carried], *carry, *slices[1:])
            return [lax.select(slices[0], new, old) for new, old in zip(results, carry)], results[carried:]

        stacks = _positions(padded.params["length"]) < _true(length), *operands[whole:]
        return lax.scan(turn, list(operands[whole - carried : whole]), stacks, reverse=true.params["reverse"])

    return form


class Masked:
    """A routine with symbols, and the form of each step. Raises `Undecided` for a size that cannot be padded."""

    def __init__(self, routine: Routine, positions: Positions) -> None:
        self._routine, self._positions = routine, positions
        self._forms: dict[Instruction, tuple[Any, Form | None]] = {}
        self._bodies: dict[Instruction, list[Masked]] = {}
        # Every length of an axis that varies.
        self.lengths: set[Dim] = set()
        for instruction in dict.fromkeys(step.instruction for step in routine.steps):
            parts = [instruction.params, instruction.operands, instruction.results]
            try:
                fill = filler(parts, positions)
            except Unfillable:
                _require_known(parts[1:], list(instruction.params.values()))
                continue
            self.lengths.update(_dims(parts[1:]))
            if fill is not None and instruction.primitive not in (dim.size_p, table_p):
                self._forms[instruction] = fill, self._form(instruction)

    def _form(self, true: Instruction) -> Form | None:
        if true.primitive.name in ("scan", "cond"):
            jaxprs = true.params.get("branches") or [true.params["jaxpr"]]
            self._bodies[true] = [Masked(from_jaxpr(each), self._positions) for each in jaxprs]
            for body in self._bodies[true]:
                self.lengths |= body.lengths
                if any(step.instruction.primitive is table_p for step in body._routine.steps):
                    _refuse(true.operands)
            return _scan(true) if true.primitive.name == "scan" else _branch
        if true.primitive.name in _AS_THEY_ARE:
            return None
        return _RULES.get(true.primitive.name, lambda _: _refuse(true.operands, true.results))(true)

    def padded(self, values: Numbers) -> tuple[Routine, list[Instruction]]:
        """The routine for arrays as long as `values` make them, and the instructions that give its last inputs.

        Those are sizes and tables, which are to be worked out from the true values.
        """
        source, renamed = self._routine, dict[int, int]()
        routine = dataclasses.replace(source, steps=[], constants=source.constants.copy())
        expanded = functools.cache(functools.partial(self._expanded, values))
        for instruction, inputs, outputs in source.steps:
            found = expanded(instruction) if instruction in self._forms else instruction
            inputs = tuple(map(renamed.get, inputs, inputs))
            if isinstance(found, Instruction):
                routine.steps.append(Step(found, inputs, outputs))
            else:
                renamed.update(zip(outputs, routine.append(found, inputs)))
        routine.outputs = list(map(renamed.get, source.outputs, source.outputs))
        return _with_sizes_as_inputs(routine)

    def _expanded(self, values: Numbers, true: Instruction) -> Instruction | Routine:
        fill, form = self._forms[true]
        params, operands, results = fill(values)
        padded = Instruction(true.primitive, params, operands, results, true.scope)
        if form is None:
            return padded
        if true in self._bodies:
            form = functools.partial(form, [_as_function(*body.padded(values)) for body in self._bodies[true]])
        with jax.enable_x64(True):
            return from_jaxpr(jax.make_jaxpr(functools.partial(form, padded))(*padded.operands), true.scope)


def _with_sizes_as_inputs(routine: Routine) -> tuple[Routine, list[Instruction]]:
    given: dict[int, Step] = {}
    renamed: dict[int, int] = {}
    steps = []
    for step in routine.steps:
        instruction = step.instruction
        if instruction.primitive in (dim.size_p, table_p):
            first = given.setdefault(id(instruction.params.get("size", instruction)), step)
            renamed[step.outputs[0]] = first.outputs[0]
        else:
            steps.append(step._replace(inputs=tuple(map(renamed.get, step.inputs, step.inputs))))
    routine.inputs = [*routine.inputs, *(each.outputs[0] for each in given.values())]
    routine.steps, routine.outputs = steps, list(map(renamed.get, routine.outputs, routine.outputs))
    return routine, [each.instruction for each in given.values()]
