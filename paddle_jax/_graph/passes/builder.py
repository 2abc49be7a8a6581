"""Adds nodes to a graph, and keeps track of their types. A size that is not known is a `Dim`."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from ..._core import dtypes
from ..._core.dtypes import BOOL, FLOAT32, FLOAT64, INT32, INT64
from ..._core.ir import dim
from ..._core.ir.dim import Dim, Size
from ..formats.pir_reader import DTYPE_TAGS
from ..opset.graph import Block, Graph, Node, Var
from ..opset.schema import schemas

END = (1 << 31) - 1
# A larger constant is saved with the weights.
_INLINE_ELEMENTS = 256
# So many elements of an integer tensor can be read as sizes.
_MOST_SIZES = 16
_EXACT_IN_FLOAT64 = 1 << 53
_ON_SIZES: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul,
}  # fmt: skip
_PREDICATES = frozenset({"equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal"})


class Unsupported(Exception):
    """There is no form in the op set, or none by the rule that was tried. The message says for what."""


class Type(NamedTuple):
    # Sizes, or None for one that only the result itself will tell.
    shape: Sequence[Any]
    dtype: np.dtype


def _binary(name: str, reflected: bool = False) -> Callable[[Term, Any], Term]:
    return lambda x, y: x.graph.binary(name, *((y, x) if reflected else (x, y)))


@dataclasses.dataclass(eq=False)
class Term:
    """A tensor of the graph that is being built."""

    graph: Builder
    name: str
    shape: tuple[Size, ...]
    dtype: np.dtype
    # Its elements: `data` if it is a constant, `sizes` if they follow from shapes.
    data: np.ndarray | None = None
    sizes: np.ndarray | None = None
    # What it is a broadcast of.
    narrow: Term | None = None

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Size:
        return math.prod(self.shape)

    __add__, __radd__ = _binary("add"), _binary("add", True)
    __sub__, __rsub__ = _binary("subtract"), _binary("subtract", True)
    __mul__, __rmul__ = _binary("multiply"), _binary("multiply", True)
    __truediv__, __rtruediv__ = _binary("divide"), _binary("divide", True)
    __floordiv__, __rfloordiv__ = _binary("floor_divide"), _binary("floor_divide", True)
    __mod__, __rmod__ = _binary("remainder"), _binary("remainder", True)
    __lt__, __le__ = _binary("less_than"), _binary("less_equal")
    __gt__, __ge__ = _binary("greater_than"), _binary("greater_equal")
    __and__, __or__ = _binary("logical_and"), _binary("logical_or")

    def __neg__(self) -> Term:
        return self * -1

    def astype(self, dtype: Any) -> Term:
        g, dtype = self.graph, np.dtype(dtype)
        if dtype == self.dtype:
            return self
        if self.data is not None and self.data.size <= _INLINE_ELEMENTS:
            with np.errstate(all="ignore"):
                return g.constant((self.data if dtype.kind in "cb" else self.data.real).astype(dtype))
        if self.narrow is not None:
            return self.narrow.astype(dtype).expand(self.shape)
        result = g.op("cast", self, dtype=dtype.name, like=Type(self.shape, dtype))
        result.sizes = self.sizes if dtype in (INT32, INT64) else None
        return result

    def reshape(self, shape: Sequence[Size]) -> Term:
        g, shape = self.graph, tuple(shape)
        if same_shape(shape, self.shape):
            return self
        if self.data is not None and self.data.size <= _INLINE_ELEMENTS:
            return g.constant(self.data.reshape(shape))
        if self.sizes is not None:
            return g.sizes(self.sizes.reshape(shape)).astype(self.dtype)
        if is_fixed(shape) and 0 in shape:
            return g.full(shape, 0, self.dtype)
        asked = self.abridged(shape)
        if sum(isinstance(n, Dim) for n in shape) == 1 and not any(dim.same(n, 0) for n in shape):
            asked = [-1 if isinstance(n, Dim) else n for n in asked]
        return g.op("reshape", self, asked, like=Type(shape, self.dtype))

    def abridged(self, shape: Sequence[Size]) -> list[Size]:
        """`shape` with 0 for the free sizes that it keeps, where that is sure to mean the same."""
        kept = (i < self.ndim and dim.same(n, self.shape[i]) for i, n in enumerate(shape))
        return [
            0 if is_kept and isinstance(n, Dim) and self.zero_keeps(i) else n
            for i, (n, is_kept) in enumerate(zip(shape, kept))
        ]

    def zero_keeps(self, axis: int) -> bool:
        """Whether a 0 in a new shape gives the size of `axis`. For an empty tensor Paddle takes it literally."""
        return self.graph.is_frozen or all(dim.at_least(n, 1) for i, n in enumerate(self.shape) if i != axis)

    def unsqueeze(self, *axes: int) -> Term:
        """`axes` count in the result, and ascend."""
        shape = list(self.shape)
        for axis in axes:
            shape.insert(axis, 1)
        lacks_kernel = self.dtype == np.float16 and not self.graph.is_frozen  # though Paddle lists one
        if not axes or self.data is not None or self.sizes is not None or lacks_kernel:
            return self.reshape(shape)
        return self.graph.op("unsqueeze", self, axes, like=Type(shape, self.dtype))

    def squeeze(self, *axes: int) -> Term:
        shape = [n for i, n in enumerate(self.shape) if i not in axes]
        return self.graph.op("squeeze", self, axes, like=Type(shape, self.dtype)) if axes else self

    def expand(self, shape: Sequence[Size]) -> Term:
        if same_shape(shape, self.shape):
            return self
        source = self.narrow or self
        if source.data is not None and source.data.size == 1 and source.dtype.kind != "c":
            result = self.graph.full(shape, source.data.item(), self.dtype)
        else:
            result = self.graph.op("expand", source, shape, like=Type(shape, self.dtype))
        return dataclasses.replace(result, narrow=source)

    def transpose(self, order: Sequence[int]) -> Term:
        if list(order) == list(range(self.ndim)):
            return self
        like = Type([self.shape[axis] for axis in order], self.dtype)
        return self.graph.op("transpose", self, perm=list(order), like=like)

    def flip(self, *axes: int) -> Term:
        """paddle2onnx converts Paddle's own op only for fixed sizes."""
        g, fixed = self.graph, [axis for axis in axes if is_fixed([self.shape[axis]])]
        x = g.op("flip", self, axis=fixed) if fixed else self
        for axis in (axis for axis in axes if axis not in fixed):
            x = g.take(x, g.size(x.shape[axis] - 1) - g.arange(x.shape[axis]), axis)
        return x

    def moveaxis(self, source: int, destination: int) -> Term:
        order = [axis for axis in range(self.ndim) if axis != source % self.ndim]
        order.insert(destination % self.ndim, source % self.ndim)
        return self.transpose(order)

    def cut(self, axis: int, start: Size, end: Size, step: int = 1) -> Term:
        """A slice whose bounds lie within the axis."""
        count = (end - start + step - 1) // step
        if dim.same(count, self.shape[axis]):
            return self
        like = Type(replaced(self.shape, axis, count), self.dtype)
        if dim.same(count, 0):
            return self.graph.full(like.shape, 0, self.dtype)
        if step != 1:
            return self.graph.op("strided_slice", self, [start], [end], [step], axes=[axis], like=like)
        return self.graph.op(
            "slice", self, [start], [end], axes=[axis], infer_flags=[1], decrease_axis=[], like=like
        )

    def item(self, axis: int, index: int) -> Term:
        if self.sizes is not None:
            return self.graph.sizes(self.sizes.take(index, axis)).astype(self.dtype)
        like = Type(self.shape[:axis] + self.shape[axis + 1 :], self.dtype)
        bounds = [index], [index + 1 or END]
        return self.graph.op("slice", self, *bounds, axes=[axis], infer_flags=[1], decrease_axis=[axis], like=like)

    def reduce(self, name: str, axes: Sequence[int], keepdim: bool = False) -> Term:
        if not axes:
            return self
        shape = [1 if i in axes else n for i, n in enumerate(self.shape) if keepdim or i not in axes]
        wide = self.astype(INT64) if name == "sum" and self.dtype.kind in "biu" else self
        operands: list[Any] = [wide] if name in ("all", "any") else [wide, axes]
        attributes: Any = {"reduce_all": False} if name == "prod" else {} if operands[1:] else {"axis": list(axes)}
        result = self.graph.op(name, *operands, keepdim=keepdim, like=Type(shape, wide.dtype), **attributes)
        return result.astype(self.dtype)


def is_fixed(shape: Sequence[Any]) -> bool:
    return not any(size is None or isinstance(size, Dim) for size in shape)


def same_shape(a: Sequence[Size], b: Sequence[Size]) -> bool:
    return len(a) == len(b) and all(map(dim.same, a, b))


def replaced(shape: Sequence[Any], axis: int, size: Any) -> tuple[Any, ...]:
    return (*shape[:axis], size, *shape[axis + 1 :])


def broadcast(*shapes: Sequence[Size]) -> list[Size | None]:
    """A free size may be 1, so two that differ give a third."""

    def common(sizes: Sequence[Size]) -> Size | None:
        others = [n for n in sizes if not dim.same(n, 1)] or [1]
        fixed = [n for n in others if not isinstance(n, Dim)]
        return fixed[0] if fixed else others[0] if all(dim.same(n, others[0]) for n in others) else None

    return [common(each) for each in itertools.zip_longest(*map(reversed, shapes), fillvalue=1)][::-1]


def _wider(dtype: np.dtype) -> list[np.dtype]:
    if dtype.kind in "biu":
        return [*([INT32] if dtype.itemsize < 4 else []), INT64, FLOAT64]
    return [FLOAT32] if dtype.itemsize < 4 else []


class Symbols(dim.Scope):
    """JAX keeps the traces of its own functions by shape, and one that is used again asks no questions.

    So each trace gets twins of the symbols, which stand for the same sizes.
    """

    def __init__(self) -> None:
        super().__init__()
        self._originals: dict[Dim, Dim] = {}

    def twins(self, sizes: Iterable[Any]) -> dict[Dim, Dim]:
        symbols = {symbol for size in sizes if isinstance(size, Dim) for symbol in size.symbols()}
        made = {each: self.symbol(least=int(each.bounds()[0])) for each in sorted(symbols, key=str)}
        self._originals.update((twin, each) for each, twin in made.items())
        return made

    def original(self, size: Size) -> Any:
        is_twin = isinstance(size, Dim) and not self._originals.keys().isdisjoint(size.symbols())
        return dim.evaluate(size, self._originals) if is_twin else size


class Builder:
    def __init__(self, scope: Symbols) -> None:
        self.result, self.scope = Graph("PIR"), scope
        self.block = self.result.block
        # Whether new results carry no gradient, and whether 16-bit floats may take the place of a missing kernel.
        self.stops, self.widens_halves = True, False
        # Whether the graph is for ONNX, whose ops differ from Paddle's in what they promise.
        self.is_frozen = False
        self._numbers = itertools.count()
        self._sizes: dict[Dim, Term] = {}
        self._elements: dict[str, np.ndarray] = {}
        self._broadcasts: dict[tuple[int, ...], tuple[Size, ...]] = {}
        self._stored: dict[int, Term] = {}

    # Variables

    def declare(self, like: Term | Type, name: str | None = None, **flags: bool) -> Term:
        """A new variable, whose unknown sizes `resolved` has yet to name."""
        if like.dtype.name not in DTYPE_TAGS.values():
            raise Unsupported(f"the dtype {like.dtype.name}")
        while name is None or name in self.result.variables:
            name = f"value_{next(self._numbers)}"
        shape = tuple(-1 if size is None or isinstance(size, Dim) else int(size) for size in like.shape)
        flags.setdefault("stop_gradient", self.stops or like.dtype not in dtypes.INEXACT)
        self.result.variables[name] = Var(like.dtype.name, shape, **flags)
        return Term(self, name, tuple(like.shape), like.dtype)  # type: ignore[arg-type]

    def resolved(self, term: Term) -> Term:
        """Give each of its unknown sizes a symbol, which the graph reads from its shape."""
        if any(size is None for size in term.shape):
            shape = self.op("shape64", term, like=Type([term.ndim], INT64))
            term.shape = tuple(
                self.symbol(shape.item(0, axis), 0) if size is None else size
                for axis, size in enumerate(term.shape)
            )
        return term

    def symbol(self, value: Term, least: Any) -> Dim:
        symbol = self.scope.symbol(least=least)
        self._sizes[symbol] = value
        return symbol

    def larger(self, a: Size, b: Size) -> Size:
        """A symbol for what two sizes broadcast to."""
        if (key := (-1, id(a), id(b))) not in self._broadcasts:
            self._broadcasts[key] = (self.symbol(self.size(dim.maximum(a, b)), 0),)
        return self._broadcasts[key][0]

    def typed(self, term: Term, shape: Sequence[Size]) -> Term:
        """`term`, whose shape is known by other means."""
        if term.ndim != len(shape):
            raise Unsupported(f"a result of {term.ndim} axes where {len(shape)} were meant")
        return dataclasses.replace(term, shape=tuple(shape))

    # Nodes

    def add(self, kind: str, inputs: Sequence[Any], outputs: Sequence[Any], **attributes: Any) -> Node:
        def slots(held: Sequence[Any]) -> dict[int, Any]:
            named = (
                [t and t.name for t in each] if isinstance(each, list) else each and each.name for each in held
            )
            return dict(enumerate(named))

        self.block.nodes.append(node := Node(kind, slots(inputs), slots(outputs), attributes))
        return node

    @overload
    def op(self, kind: str, /, *operands: Any, like: list[Any], **attributes: Any) -> list[Any]: ...
    @overload
    def op(self, kind: str, /, *operands: Any, like: Term | Type | None = None, **attributes: Any) -> Term: ...
    def op(self, kind: str, /, *operands: Any, like: Any = None, **attributes: Any) -> Any:
        """Add an op by its schema. `like` has the type of its result, by default its first operand's, or a list.

        A dtype for which Paddle has no kernel is computed in a wider one.
        """
        schema = schemas()[kind]
        roles = schema.operands[: len(operands)]
        tensors = [each for role, each in zip(roles, operands) if role[-1] not in ")]" and each is not None]
        first = next(iter(_flat(tensors[kind in ("where", "embedding") :])), None)
        like = first if like is None else like
        if first is not None and schema.dtypes and first.dtype.name not in schema.dtypes.split():
            narrow = first.dtype
            wide = next((each for each in _wider(narrow) if each.name in schema.dtypes.split()), None)
            if wide is None:
                raise Unsupported(f"{kind} of {narrow.name}")
            if self.widens_halves or narrow not in dtypes.FLOATS:
                widened = _mapped(lambda t: t.astype(wide) if _has(t, narrow) else t, list(operands))
                types = _mapped(lambda t: Type(t.shape, wide) if _has(t, narrow) else t, like)
                return _cast_like(self.op(kind, *widened, like=types, **attributes), like)
        inputs = [self._operand(role, each, first) for role, each in zip(roles, operands, strict=True)]
        inputs += [None] * (len(schema.operands) - len(inputs))
        defaults = {name: each[1] for name, each in schema.attributes.items() if len(each) > 1}
        if wrong := (attributes.keys() | defaults.keys()) ^ schema.attributes.keys():
            raise RuntimeError(f"The op {kind} is given or lacks the attributes {sorted(wrong)}.")
        if any(isinstance(each, Dim | Term) for each in _flat(list(attributes.values()))):
            raise Unsupported(f"{kind} with an attribute that only a run can tell")
        outputs = _mapped(self.declare, like if isinstance(like, list) else [like])
        unused = [self.declare(Type([None], outputs[0].dtype)) for _ in range(schema.results - len(outputs))]
        self.add(kind, inputs, outputs + unused, **(defaults | attributes))
        outputs = _mapped(self.resolved, outputs)
        return outputs if isinstance(like, list) else outputs[0]

    def _operand(self, role: str, given: Any, first: Term | None) -> Any:
        if given is None or isinstance(given, Term):
            return given
        if role.endswith("[]"):
            if is_fixed(given):
                values, like = [int(each) for each in given], Type([len(given)], INT64)
                return self.op("full_int_array", value=values, dtype="int64", place=[1, 0, ""], like=like)
            return self.sizes(given)
        if role.endswith("()"):
            if isinstance(given, Dim):
                return self.size(given)
            dtype = FLOAT32 if first is not None and first.dtype == FLOAT32 else FLOAT64
            return self.full([1], given, dtype if isinstance(given, float) else INT64, place=[1, 0, ""])
        return list(given)

    @contextlib.contextmanager
    def nested(self) -> Iterator[Block]:
        """Add nodes to a new block inside a `with` block."""
        outer = self.block, self._sizes, self._elements, self._broadcasts
        self.block = Block()
        self._sizes, self._elements, self._broadcasts = (each.copy() for each in outer[1:])  # type: ignore[assignment]
        try:
            yield self.block
        finally:
            self.block, self._sizes, self._elements, self._broadcasts = outer

    @contextlib.contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        outer, self.block = self.block, block
        try:
            yield
        finally:
            self.block = outer

    # Constants and sizes

    def full(self, shape: Sequence[Any], value: Any, dtype: np.dtype, **place: Any) -> Term:
        like = Type(shape, dtype)
        if isinstance(value, complex) or (dtype.kind in "iu" and abs(value) > _EXACT_IN_FLOAT64):
            return self.op("expand", self.constant(np.array(value, dtype)), shape, like=like)
        if value != value:  # Paddle cannot read the NaN that it writes
            zero = self.full((), 0, FLOAT32)
            return self.op("expand", (zero / zero).astype(dtype), shape, like=like)
        if is_fixed(shape):
            return self.op("full", shape=list(shape), value=value, dtype=dtype.name, like=like, **place)
        return self.op("full_with_tensor", self.full([1], value, dtype), shape, dtype=dtype.name, like=like)

    def constant(self, array: np.ndarray) -> Term:
        array = np.asarray(array)
        dtype, first = array.dtype, array.flat[:1]
        is_exact = dtype.kind != "c" and not (
            dtype == INT64 and first.size and abs(int(first[0])) > _EXACT_IN_FLOAT64
        )
        is_even = all(
            each.tobytes() == first.tobytes() * each.size for each in (array.flat[:: array.size // 64 + 1], array)
        )
        if not array.size or (is_exact and is_even):
            term = self.full(array.shape, first.item() if array.size else 0, dtype)
        elif array.size > _INLINE_ELEMENTS or not is_exact or (array != array).any():
            if id(array) not in self._stored:
                name = f"constant_{len(self._stored)}"
                term = self.declare(Type(array.shape, dtype), name, persistable=True, stop_gradient=True)
                self._stored[id(array)], self.result.weights[term.name] = term, array
            term = self._stored[id(array)]
        else:
            wide = dtype if dtype in (BOOL, INT32, INT64, FLOAT32, FLOAT64) else _wider(dtype)[0]
            attributes: Any = {"shape": list(array.shape), "dtype": wide.name}
            values = array.astype(wide).ravel().tolist()
            term = self.op("assign_value_", self.full(array.shape, 0, wide), values=values, **attributes).astype(
                dtype
            )
        return dataclasses.replace(term, data=array)

    def term(self, value: Any, dtype: np.dtype | None = None) -> Term:
        """A Term for a number, size or array."""
        if isinstance(value, Dim):
            value = self.size(value)
        if isinstance(value, Term):
            return value if dtype is None else value.astype(dtype)
        with np.errstate(all="ignore"):
            return self.constant(np.asarray(value) if dtype is None else np.asarray(value).astype(dtype))

    def size(self, size: Size) -> Term:
        """A size as a 0-D int64 tensor."""
        if not isinstance(size := self.scope.original(size), Dim):
            return self.constant(np.int64(size))  # type: ignore[arg-type]
        if size not in self._sizes:
            if not size.symbols() <= self._sizes.keys():
                raise Unsupported("a size from inside another branch or loop")
            plain = {each: dataclasses.replace(self._sizes[each], sizes=None) for each in size.symbols()}
            extremes = (functools.partial(self.binary, name) for name in ("maximum", "minimum"))
            self._sizes[size] = dim.evaluate(size, plain, *extremes)
        return dataclasses.replace(self._sizes[size], sizes=np.array(size, object))

    def sizes(self, sizes: Any) -> Term:
        """An array of sizes as an int64 tensor."""
        array = np.array(sizes, object)
        if is_fixed(list(array.flat)):
            return self.constant(array.astype(INT64))
        if not array.ndim:
            return self.size(array.item())
        result = self.stack([self.sizes(each) for each in array], 0)
        result.sizes = array
        return result

    def sizes_in(self, term: Term) -> np.ndarray:
        """The elements of a small integer tensor as sizes, which may be negative."""
        if term.data is not None:
            return term.data.astype(object)
        if term.sizes is None and term.name not in self._elements:
            if term.dtype.kind not in "iu" or not is_fixed(term.shape) or term.size > _MOST_SIZES:
                raise Unsupported("a read of a tensor's values")
            wide = term.astype(INT64)
            flat = wide.reshape([term.size])
            items = [flat.item(0, i) for i in range(term.size)] if term.ndim else [wide]  # type: ignore[arg-type]
            self._elements[term.name] = np.array([self.symbol(n, -END) for n in items], object).reshape(term.shape)
        return self._elements[term.name] if term.sizes is None else term.sizes

    # What most rules need

    def binary(self, name: str, x: Any, y: Any) -> Term:
        """An elementwise op, which broadcasts. A number takes the dtype of the tensor."""
        dtype = (x if isinstance(x, Term) else y).dtype
        x, y = self.term(x, dtype), self.term(y, dtype)
        is_known = all(each.sizes is not None or each.data is not None for each in (x, y))
        if name in _ON_SIZES and is_known and (x.data is None or y.data is None):
            return self.sizes(_ON_SIZES[name](self.sizes_in(x), self.sizes_in(y))).astype(dtype)
        like = Type(broadcast(x.shape, y.shape), BOOL if name in _PREDICATES or "logical" in name else dtype)
        # The same sizes must give the same symbols, or no assumption about them would outlast a second try.
        key = (x.ndim, *(-id(n) if isinstance(n, Dim) else n for n in x.shape + y.shape))
        result = self.op(name, x, y, like=like._replace(shape=self._broadcasts.get(key, like.shape)))
        self._broadcasts[key] = result.shape
        return result

    def alike(self, *terms: Term) -> list[Term]:
        """The terms, broadcast to one shape."""
        shape: Any = broadcast(*(each.shape for each in terms))
        if None in [size for size in shape if not isinstance(size, Dim)]:
            shape = functools.reduce(operator.or_, (each.astype(BOOL) for each in terms)).shape
        return [each.expand(shape) for each in terms]

    def where(self, condition: Term, x: Any, y: Any) -> Term:
        dtype = (x if isinstance(x, Term) else y).dtype
        condition, x, y = self.alike(condition, self.term(x, dtype), self.term(y, dtype))
        return self.op("where", condition, x, y)

    def concat(self, parts: Sequence[Term], axis: int) -> Term:
        parts = [each for each in parts if not dim.same(each.shape[axis], 0)] or parts[:1]
        if len(parts) == 1:
            return parts[0]
        shape = [
            next((n for n in each if not isinstance(n, Dim)), each[0]) for each in zip(*(p.shape for p in parts))
        ]
        like = Type(replaced(shape, axis, sum(each.shape[axis] for each in parts)), parts[0].dtype)
        return self.op("concat", parts, axis, like=like)

    def stack(self, parts: Sequence[Term], axis: int) -> Term:
        shape = [
            next((n for n in each if not isinstance(n, Dim)), each[0]) for each in zip(*(p.shape for p in parts))
        ]
        shape.insert(axis, len(parts))
        return self.op("stack", parts, axis=axis, like=Type(shape, parts[0].dtype))

    def arange(self, count: Size, axis: int = 0, rank: int = 1) -> Term:
        """0, 1, ... as int64, along one axis of `rank`."""
        bounds = [self.size(each) for each in (0, count, 1)]
        line = self.op("arange", *bounds, dtype="int64", like=Type([count], INT64))
        return line.unsqueeze(*(each for each in range(rank) if each != axis))

    def take(self, x: Term, index: Term, axis: int) -> Term:
        """Slices along `axis`, at indices of any shape that are not negative."""
        before, after = x.shape[:axis], x.shape[axis + 1 :]
        flat = index if index.ndim < 2 else index.reshape([index.size])
        flat = flat if flat.dtype == INT32 else flat.astype(INT64)
        like = Type((*before, *flat.shape, *after), x.dtype)
        if axis and flat.ndim and not self.is_frozen:  # Paddle's `gather` would misshape an empty result
            taken = self.op("index_select", x, flat, axis=axis, like=like)
        else:
            taken = self.op("gather", x, flat, axis, like=like)
        return taken.reshape((*before, *index.shape, *after))


def _flat(nested: Any) -> list[Any]:
    return [leaf for each in nested for leaf in _flat(each)] if type(nested) in (list, tuple) else [nested]


def _mapped(function: Callable[[Any], Any], nested: Any) -> Any:
    return [_mapped(function, each) for each in nested] if type(nested) is list else function(nested)


def _has(leaf: Any, dtype: np.dtype) -> bool:
    return isinstance(leaf, Term | Type) and leaf.dtype == dtype


def _cast_like(result: Any, like: Any) -> Any:
    return list(map(_cast_like, result, like)) if isinstance(like, list) else result.astype(like.dtype)
