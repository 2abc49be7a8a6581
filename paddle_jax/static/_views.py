"""Where an export must tell a view from a copy."""

from __future__ import annotations

import contextlib
import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .._core.access import storage_of, value_of
from .._core.ir import dim
from .._core.ir.dim import Dim
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor
from .._graph.passes import control_flow
from .._graph.passes.builder import Term
from .._graph.passes.tracing import Tracer, tensor
from ._program import Operation, leaves, transformed
from ._variable import Variable

# They copy a view only if its strides are in the way.
_COPY_IF_NEED_BE = frozenset({"reshape", "flatten", "ravel", "contiguous"})


def _written_by(op: Operation) -> set[str]:
    nested = (_written_by(each) for block in op.blocks() for each in block.ops)
    return {each._memory for each in op.writes}.union(*nested)


def settled(ops: Sequence[Operation]) -> set[str]:
    """The views that `ops` make after the last write to their memory, for which a copy does as well."""
    found, written = set[str](), set[str]()
    for op in reversed(ops):
        written |= _written_by(op)
        found.update(each.name for each in op.results() if each._root is not None and each._memory not in written)
    return found


def _is_cut_from(view: Variable, source: Variable) -> bool:
    while view is not source and view._root is not None and view.op is not None:
        view = view.op.reads()[0]
    return view is source


def doubtful(ops: Sequence[Operation], fetches: Sequence[Variable]) -> set[str]:
    """Results that are copies or views by their sizes, where one side is then written and the other read."""
    found = set[str]()
    written, read = defaultdict[str, list[Variable]](list), defaultdict[str, list[Variable]](list)
    for each in fetches:
        read[each._memory].append(each)
    for op in reversed(ops):
        if op.type.removeprefix("Tensor.") in _COPY_IF_NEED_BE and op.reads() and op.results():
            x, copy = op.reads()[0], op.results()[0]
            if x._root is not None and (written[x._memory] or written[copy._memory]):
                writes, reads = (
                    {_is_cut_from(each, copy) for each in uses[x._memory] + uses[copy._memory]}
                    for uses in (written, read)
                )
                found.update(copy.name for side in writes if (not side) in reads)
        for uses, variables in ((written, op.changes()), (read, op.reads())):
            for each in variables:
                uses[each._memory].append(each)
    return found


def require_copy(tracer: Tracer, copy: Variable, source: Variable, environment: Mapping[str, Any]) -> None:
    """Make a run fail where sizes of 1 would have `copy` share the memory of the view `source`."""
    g, root = tracer.graph, source if source._root is None else source._root

    def is_view(ones: Sequence[Dim]) -> bool:
        def shrunk(leaf: Any) -> Any:
            if isinstance(leaf, Tensor) and value_of(leaf).data is None:
                term = tracer.term(leaf)
                return tensor(Term(g, term.name, tuple(map(shrunk, term.shape)), term.dtype, sizes=term.sizes))
            return dim.evaluate(leaf, dict.fromkeys(ones, 1)) if isinstance(leaf, Dim) else leaf

        def remade(leaf: Any) -> Any:
            if not isinstance(leaf, Variable):
                return leaf
            if leaf is root:
                return whole
            if leaf.op is None or not (leaf is copy or leaf._root is root):
                return shrunk(environment[leaf.name])
            args, kwargs = transformed(remade, (leaf.op.args, leaf.op.kwargs))
            results = zip(leaf.op.outputs, leaves(leaf.op.function(*args, **kwargs)))
            return next(result for variable, result in results if variable is leaf)

        whole = shrunk(environment[root.name])
        with contextlib.suppress(Exception), g.nested(), grad_mode(False):  # the ops may refuse these sizes
            return storage_of(remade(copy)) is storage_of(whole)
        return False

    if is_view(()):
        return
    sizes = tracer.term(environment[root.name]).shape
    symbols = sorted({each for size in sizes if isinstance(size, Dim) for each in size.symbols()}, key=str)
    refused: list[set[Dim]] = []
    for count in range(1, len(symbols) + 1):
        for ones in itertools.combinations(symbols, count):
            if not any(each.issubset(ones) for each in refused) and is_view(ones):
                refused.append(set(ones))
                differ = (g.binary("not_equal", g.size(each), 1) for each in ones)
                control_flow.require(g, functools.reduce(operator.or_, differ))
