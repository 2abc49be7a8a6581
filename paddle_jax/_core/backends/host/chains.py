"""Runs of elementwise steps and sums over one large shape, taken a block at a time.

What one step hands to the next then stays in the cache, and the blocks go to all cores. Each step is still
rounded by itself, so the elements have the bits that they would have had.
"""

from __future__ import annotations

import collections
import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...ir import dim
from ...ir.routine import Step
from . import threads
from .native import formulas, jit, loops
from .sums import inverse, memory_order, total

BLOCK = 1 << 16
# In elements times steps: what makes it worth calling a chain, cutting it into blocks, and waking a thread.
WORTHWHILE, _WORTH_BLOCKS, _WORTH_A_THREAD = 1 << 15, 1 << 17, 1 << 19
# NumPy starts its inner loop anew for each row of a broadcast operand. Shorter rows are laid end to end first.
_SHORT_ROW = 1 << 9


def writes_in_place(function: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a form that takes `out`, as a ufunc does. `out` shares no memory with the operands."""
    function.takes_out = True  # type: ignore[attr-defined]
    return function


class _Link(NamedTuple):
    form: Callable[..., Any]
    inputs: tuple[int, ...]
    output: int
    # The position among the chain's results, or -1.
    kept: int
    takes_out: bool
    summed: Sequence[int] | None
    dead: set[int]


def compact(x: Any) -> Any:
    """`x` with one element along each axis along which it repeats."""
    if 0 not in x.strides:
        return x
    return x[tuple(slice(None if stride else 1) for stride in x.strides)]


def _common_order(arrays: Sequence[Any], shape: tuple[int, ...]) -> tuple[int, ...]:
    """The order in which most are stored. Images and kernels that convolutions stored win, for they go back."""
    full = [each for each in arrays if each.shape == shape]
    if all(each.flags.c_contiguous for each in full):
        return tuple(range(len(shape)))
    votes = collections.Counter(map(memory_order, full))
    images = [order for order in votes if len(order) > 3 and order[-1] < 2]
    return images[0] if images else votes.most_common(1)[0][0]


def _reader(x: Any, shape: tuple[int, ...], first: threads.Block) -> Callable[[threads.Block], Any]:
    """What gives the part of `x` for a block."""
    if x.shape == shape:
        is_across = x.strides[-1] != x.itemsize
        return (lambda block: np.ascontiguousarray(x[block])) if is_across else x.__getitem__
    cut = len(first)
    spread = np.broadcast_to(x, shape[:cut] + x.shape[cut:])
    if x.shape[cut - 1] > 1 or _inner_loop(x.shape, shape) >= _SHORT_ROW:
        return spread.__getitem__
    latest: list[tuple[threads.Block, Any]] = []

    def repeated(block: threads.Block) -> Any:
        key = tuple(at for at, size in zip(block[:-1], x.shape) if size > 1)
        rows = next((rows for known, rows in latest.copy() if known == key), None)
        if rows is None:
            rows = _repeated(spread[block][0], (first[-1].stop, *shape[cut:]))
            latest[:] = [*latest[-1:], (key, rows)]
        return rows[: block[-1].stop - block[-1].start]

    return repeated


def _inner_loop(own: Sequence[int], shape: Sequence[int]) -> int:
    """How many elements NumPy takes in one go where one operand is broadcast from `own`."""
    runs = itertools.groupby(zip(reversed(own), reversed(shape)), lambda sizes: sizes[0] == sizes[1])
    return math.prod(size for _, size in next(runs)[1])


def _repeated(row: Any, shape: tuple[int, ...]) -> Any:
    """`row`, broadcast and stored. It doubles with each copy, so that few are short."""
    rows, done = np.empty(shape, row.dtype), 1
    rows[0] = row
    while done < len(rows):
        more = min(done, len(rows) - done)
        rows[done : done + more] = rows[:more]
        done += more
    return rows


class Chain:
    """Takes the arrays of `inputs` and gives those of `outputs`. No step reads a sum of the same chain."""

    def __init__(self, steps: Sequence[Step], forms: Sequence[Callable[..., Any]], wanted: set[int]) -> None:
        made = [step.outputs[0] for step in steps]
        self.inputs = tuple({each: None for step in steps for each in step.inputs if each not in made})
        self.outputs = tuple(each for each in made if each in wanted)
        shapes = {v: kind.shape for step in steps for v, kind in zip(step.inputs, step.instruction.operands)}
        full = (i for i, each in enumerate(self.inputs) if same_shape(shapes[each], shape_of(steps[0])))
        self.full = next(full, None)
        self._dtypes = [step.instruction.results[0].dtype for step in steps if step.outputs[0] in wanted]
        self._links: list[_Link] = []
        later: set[int] = set()
        for (instruction, inputs, (output,)), form in zip(reversed(steps), reversed(forms)):
            kept = self.outputs.index(output) if output in wanted else -1
            takes_out = isinstance(form, np.ufunc) or hasattr(form, "takes_out")
            summed = instruction.params["axes"] if instruction.primitive.name == "reduce_sum" else None
            self._links.append(_Link(form, inputs, output, kept, takes_out, summed, set(inputs) - later))
            later.update(inputs)
        self._links.reverse()
        self._steps = steps

    @functools.cached_property
    def _loop(self) -> loops.Loop | None:
        """The same as machine code, if all its steps can be."""
        dtypes = {v: kind.dtype for step in self._steps for v, kind in zip(step.inputs, step.instruction.operands)}
        numbers, results = {each: i for i, each in enumerate(self.inputs)}, []
        steps: list[tuple[formulas.Formula, tuple[int, ...]]] = []
        for instruction, inputs, (output,) in self._steps:
            operands, summed = tuple([numbers[each] for each in inputs]), None
            if instruction.primitive.name == "reduce_sum":
                (numbers[output],), summed = operands, tuple(instruction.params["axes"])
            elif formula := formulas.formula_of(instruction):
                numbers[output] = len(self.inputs) + len(steps)
                steps.append((formula, operands))
            else:
                return None
            if output in self.outputs:
                results.append(loops.Result(numbers[output], instruction.results[0].dtype, summed))
        return loops.loop_of(
            loops.Program(tuple(map(dtypes.__getitem__, self.inputs)), tuple(steps), tuple(results))
        )

    def __call__(self, *arrays: Any) -> list[Any]:
        whole = np.broadcast_shapes(*map(np.shape, arrays)) if self.full is None else arrays[self.full].shape
        size = math.prod(whole)
        if size > 1 and jit.is_allowed() and self._loop is not None:
            operands = list(map(np.asarray, arrays))
            found = self._loop(operands, whole, lambda: _common_order(list(map(compact, operands)), whole))
            if found is not None:
                return found
        if size * len(self._links) >= _WORTH_BLOCKS:
            return self._in_blocks(list(map(compact, arrays)), whole)
        variables = dict(zip(self.inputs, arrays))
        read = variables.__getitem__
        for link in self._links:
            variables[link.output] = link.form(*map(read, link.inputs))
        return list(map(read, self.outputs))

    def _in_blocks(self, arrays: Sequence[Any], whole: tuple[int, ...]) -> list[Any]:
        order = _common_order(arrays, whole)
        shape = tuple(whole[axis] for axis in order)
        blocks = threads.blocks(shape, BLOCK)
        cut = len(blocks[0]) - 1
        numbers, readers = {}, []
        for variable, x in zip(self.inputs, arrays):
            if x.size == 1:
                numbers[variable] = x.reshape(())
            else:
                readers.append((variable, _reader(x.transpose(order), shape, blocks[0])))

        # For each sum: its axes as stored. Those that blocks share are added up afterwards, in a fixed order.
        sums = {
            link.kept: sorted(map(order.index, link.summed))
            for link in self._links
            if link.summed is not None and link.kept >= 0
        }
        shared = {kept for kept, axes in sums.items() if axes[0] <= cut}
        results = []
        for kept, dtype in enumerate(self._dtypes):
            sizes = [1 if axis in sums.get(kept, ()) else size for axis, size in enumerate(shape)]
            results.append(np.zeros(sizes, np.float64) if kept in shared else np.empty(sizes, dtype))

        run = functools.partial(self._run, shape, numbers, readers, sums, shared, results)
        helpers = math.prod(shape) * len(self._links) // _WORTH_A_THREAD
        for block, partials in zip(blocks, threads.each(run, blocks, helpers)):
            for kept, partial in partials:
                first = (0,) * cut + (slice(None),)
                results[kept][tuple(first[i] if i in sums[kept] else block[i] for i in range(cut + 1))] += partial
        back, summed = inverse(order), {link.kept: tuple(link.summed or ()) for link in self._links}
        return [
            result.transpose(back).squeeze(summed[kept]).astype(dtype, copy=False)
            for kept, (result, dtype) in enumerate(zip(results, self._dtypes))
        ]

    def _run(
        self,
        shape: tuple[int, ...],
        numbers: dict[int, Any],
        readers: list[tuple[int, Callable[[threads.Block], Any]]],
        sums: dict[int, list[int]],
        shared: set[int],
        results: list[Any],
        block: threads.Block,
    ) -> list[tuple[int, Any]]:
        variables, partials = numbers.copy(), []
        for variable, reader in readers:
            variables[variable] = reader(block)
        read = variables.__getitem__
        for form, inputs, output, kept, takes_out, summed, dead in self._links:
            if kept < 0:
                variables[output] = form(*map(read, inputs))
            elif summed is not None:
                terms, cut = read(inputs[0]), len(block) - 1
                sizes = (block[-1].stop - block[-1].start, *shape[cut + 1 :])
                terms = terms if terms.shape == sizes else np.broadcast_to(terms, sizes)
                partial = total(terms, tuple(axis - cut for axis in sums[kept] if axis >= cut))
                if kept in shared:
                    partials.append((kept, partial))
                else:
                    results[kept][block] = partial
            elif takes_out:
                variables[output] = form(*map(read, inputs), out=results[kept][block])
            else:
                variables[output] = results[kept][block] = form(*map(read, inputs))
            for variable in dead:
                del variables[variable]
        return partials


def in_blocks(formula: Callable[[Any], Any], x: Any) -> Any:
    """`formula(x)`, which is elementwise and keeps the dtype, taken as a chain is."""
    order = memory_order(x)
    source = x.transpose(order)
    result = np.empty(source.shape, x.dtype)

    def run(block: threads.Block) -> None:
        result[block] = formula(source[block])

    threads.each(run, threads.blocks(source.shape, BLOCK))
    return result.transpose(inverse(order))


def least_size(steps: Sequence[Step]) -> int:
    """On fewer elements, these steps are done sooner one by one. A sum counts double, and the first step half."""
    sums = sum(step.instruction.primitive.name == "reduce_sum" for step in steps)
    return max(1, 2 * WORTHWHILE // (2 * (len(steps) + sums) - 1))


def _same_size(first: Any, second: Any) -> bool:
    return first == second if type(first) is type(second) is int else dim.same(first, second)


def same_shape(first: Sequence[Any], second: Sequence[Any]) -> bool:
    return first is second or (len(first) == len(second) and all(map(_same_size, first, second)))


def shape_of(step: Step) -> tuple[int, ...]:
    """The shape over which an elementwise step or a sum runs."""
    instruction = step.instruction
    kinds = instruction.operands if instruction.primitive.name == "reduce_sum" else instruction.results
    return kinds[0].shape  # type: ignore[no-any-return]
