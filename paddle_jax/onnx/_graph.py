"""Builds an ONNX graph node by node. Every result has a dtype and a rank, found by ONNX's own inference."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import onnx
from onnx import helper, numpy_helper

from .._core import dtypes
from .._core.ir.value import Shape

OPSET = 17
# Inference reads constants such as shapes and axes; weights would only slow it down.
_READ_ELEMENTS = 64
_SIZE_NODES = frozenset({"Shape", "Gather", "Unsqueeze"})

Size: TypeAlias = "int | Term"


class Unsupported(Exception):
    """A call has no ONNX form. The message says which of its arguments is to blame."""


class Term:
    """A value in the graph. Sizes that only a run will tell are -1; a constant has `data`."""

    # NumPy must leave `array * term` to the reflected operator.
    __array_ufunc__ = None

    def __init__(self, graph: Graph, name: str, shape: Sequence[int], dtype: np.dtype) -> None:
        self.graph, self.name, self.shape, self.dtype = graph, name, tuple(shape), dtype
        self.data: np.ndarray | None = None
        # Of a vector of sizes: its elements, so that the known ones stay known.
        self.items: list[Size] | None = None
        # What it is a broadcast of.
        self.narrow: Term | None = None
        # Of a convolution: adds the same node with a bias.
        self.biased: Callable[[Term], Term] | None = None

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def axis(self, axis: Any) -> int:
        return fixed(axis) % max(self.ndim, 1)  # type: ignore[no-any-return]

    def size(self, axis: int) -> Size:
        return (
            self.shape[axis]
            if self.shape[axis] >= 0
            else self.graph.Gather(self.graph.Shape(self), np.int64(axis))
        )

    def sizes(self) -> list[Size]:
        return [self.size(axis) for axis in range(self.ndim)]

    def astype(self, dtype: Any) -> Term:
        kind = dtypes.as_numpy(dtype)
        if kind == self.dtype:
            return self
        if self.data is not None:
            return self.graph.constant(self.data.astype(kind))
        result: Term = self.graph.Cast(self, to=element_type(kind))
        result.items = self.items if kind.kind == "i" else None
        return result

    def reshape(self, sizes: Sequence[Size]) -> Term:
        """-1 is inferred, and 0 keeps the size of that axis."""
        shape = list(known(sizes))
        if 0 in shape:
            shape = [self.shape[i] if each == 0 and i < self.ndim else each for i, each in enumerate(shape)]
        if shape.count(-1) == 1 and min(self.shape, default=1) > 0 and 0 not in shape:
            shape[shape.index(-1)] = math.prod(self.shape) // -math.prod(shape)
        if tuple(shape) == self.shape and -1 not in shape:
            return self
        if self.data is not None and -1 not in shape:
            return self.graph.constant(self.data.reshape(shape))
        return self.graph.Reshape(self, sizes, shape=shape)  # type: ignore[no-any-return]

    def transpose(self, order: Sequence[int]) -> Term:
        return self if list(order) == sorted(order) else self.graph.Transpose(self, perm=list(order))

    def moveaxis(self, source: int, destination: int) -> Term:
        order = list(range(self.ndim))
        order.insert(self.axis(destination), order.pop(source))
        return self.transpose(order)

    def unsqueeze(self, *axes: int) -> Term:
        if self.data is not None and axes:
            return self.graph.constant(np.expand_dims(self.data, axes))
        return self.graph.Unsqueeze(self, axes) if axes else self

    def squeeze(self, *axes: int) -> Term:
        return self.graph.Squeeze(self, axes) if axes else self

    def expand(self, sizes: Sequence[Size]) -> Term:
        pairs = itertools.zip_longest(known(sizes)[::-1], self.shape[::-1], fillvalue=1)
        shape = [own if wanted == 1 or own > 1 else wanted for wanted, own in pairs][::-1]
        result: Term = self.graph.Expand(self, sizes, shape=shape)
        result.narrow = self if self.narrow is None else self.narrow
        return result

    def cut(self, axis: int, start: Size, stop: Size, step: Size = 1) -> Term:
        """`start:stop:step` along one axis."""
        shape, bounds = list(self.shape), list[Any]((start, stop, step))
        is_known = shape[axis] >= 0 and not any(isinstance(each, Term) for each in bounds)
        shape[axis] = len(range(shape[axis])[slice(*bounds)]) if is_known else -1
        return self.graph.Slice(self, [start], [stop], [axis], [step], shape=shape)  # type: ignore[no-any-return]

    def reduce(self, kind: str, axes: Sequence[int], keepdim: bool = False) -> Any:
        if not axes:
            return self
        if kind == "Sum":
            return self.graph.ReduceSum(self, list(axes), keepdims=int(keepdim))
        return self.graph.node(f"Reduce{kind}", self, axes=list(axes), keepdims=int(keepdim))

    def __add__(self, other: Any) -> Any:
        return self if _is(other, 0) else self.graph.Add(self, other)

    def __mul__(self, other: Any) -> Any:
        return self if _is(other, 1) else self.graph.Mul(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> Any:
        return self.graph.Sub(self, other)

    def __rsub__(self, other: Any) -> Any:
        return self.graph.Sub(other, self)

    def __truediv__(self, other: Any) -> Any:
        """For integers, rounded towards zero."""
        return self.graph.Div(self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return self.graph.Div(other, self)

    def __mod__(self, other: Any) -> Any:
        if self.dtype in dtypes.INTEGERS:
            return self.graph.Mod(self, other)
        rest = self.graph.Mod(self, other, fmod=1)
        return self.graph.where(self.graph.Sign(rest) * other < 0, rest + other, rest)

    def __floordiv__(self, other: Any) -> Any:
        quotient = (self - self % other) / other
        return quotient if self.dtype in dtypes.INTEGERS else self.graph.Round(quotient)

    def __matmul__(self, other: Term) -> Any:
        return self.graph.MatMul(self, other)

    def __neg__(self) -> Any:
        return self.graph.Neg(self)

    def __lt__(self, other: Any) -> Any:
        return self.graph.Less(self, other)

    def __gt__(self, other: Any) -> Any:
        return self.graph.Greater(self, other)

    def __le__(self, other: Any) -> Any:
        return self.graph.LessOrEqual(self, other)

    def __ge__(self, other: Any) -> Any:
        return self.graph.GreaterOrEqual(self, other)

    def __bool__(self) -> bool:
        return bool(fixed(self))


class TensorList(Term):
    """An ONNX sequence. Its shape and dtype are those of its elements."""

    # As it was last read.
    length: Term | None = None


class Model(NamedTuple):
    """The proto takes the weights as inputs, so that it is small enough to be checked and converted."""

    proto: onnx.ModelProto
    weights: dict[str, np.ndarray]


def _is(operand: Any, number: int) -> bool:
    return isinstance(operand, int | float) and operand == number


def known(sizes: Sequence[Size]) -> Shape:
    return tuple(-1 if isinstance(each, Term) else each for each in sizes)


def fixed(argument: Any) -> Any:
    """An argument that ONNX needs as an attribute, as Python numbers and tuples."""
    if isinstance(argument, Term):
        if argument.data is None:
            raise Unsupported("with a computed value where ONNX needs a fixed one")
        argument = argument.data
    if isinstance(argument, np.ndarray | np.generic):
        argument = argument.tolist()
    return tuple(map(fixed, argument)) if isinstance(argument, list | tuple | range) else argument


def fixed_ints(argument: Any) -> tuple[int, ...]:
    plain = fixed(argument)
    return tuple(int(np.asarray(each).item()) for each in (plain if isinstance(plain, tuple) else [plain]))


def element_type(dtype: np.dtype) -> int:
    if dtype in dtypes.COMPLEXES:
        raise Unsupported("on complex numbers")
    return helper.np_dtype_to_tensor_dtype(dtype)


def value_info(term: Term, sizes: Sequence[Any] | None = None) -> onnx.ValueInfoProto:
    shape = [None if each < 0 else each for each in term.shape] if sizes is None else sizes
    make = (
        helper.make_tensor_sequence_value_info if isinstance(term, TensorList) else helper.make_tensor_value_info
    )
    return make(term.name, element_type(term.dtype), shape)


def _names_read(node: onnx.NodeProto) -> Iterator[str]:
    yield from node.input
    for attribute in node.attribute:
        for inner in attribute.g.node:
            yield from _names_read(inner)


class Graph:
    """`graph.Relu(x)` adds that ONNX node. As inputs, lists are vectors of sizes and None is an omitted one."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, np.ndarray] = {}
        self._small: dict[Any, str] = {}
        self._counter = itertools.count()
        # The nodes in scope that sizes are computed from, so that none is added twice.
        self._repeated: dict[Any, Any] = {}

    def __getattr__(self, kind: str) -> Callable[..., Any]:
        if not kind[0].isupper():
            raise AttributeError(kind)
        return functools.partial(self.node, kind)

    def fresh(self, stem: str, shape: Sequence[int], dtype: np.dtype) -> Term:
        return Term(self, f"{stem}:{next(self._counter)}", shape, dtype)

    def typed(self, kind: str, inputs: Sequence[Term], like: Term, **attributes: Any) -> Any:
        """Add a node whose one result has the class, shape and dtype of `like`."""
        result = type(like)(self, f"{kind}:{next(self._counter)}", like.shape, like.dtype)
        self.add_typed(kind, inputs, [result], **attributes)
        return result

    def empty_list(self, like: TensorList) -> Any:
        return self.typed("SequenceEmpty", [], like, dtype=element_type(like.dtype))

    def mapped(self, count: Size, function: Callable[[Term], Term]) -> Term:
        """The results of `function` for 0, 1, ... in a Loop, stacked."""
        with self.nested():
            header = [self.fresh("trip", (), dtypes.INT64), self.fresh("going", (), dtypes.BOOL)]
            item = function(header[0])
            body = self.subgraph(header, [header[1], item])
        like = self.fresh("stacked", (*known([count]), *item.shape), item.dtype)
        return self.typed("Loop", [self.term(count, dtypes.INT64), self.constant(True)], like, body=body)  # type: ignore[no-any-return]

    def constant(self, value: Any, dtype: Any = None, name: str = "constant") -> Term:
        data = np.asarray(value) if dtype is None else np.asarray(value).astype(dtype)
        term = self.fresh(name, data.shape, data.dtype)
        if data.size <= _READ_ELEMENTS:
            term.name = self._small.setdefault((data.dtype, data.shape, data.tobytes()), term.name)
        term.data = self._constants[term.name] = data
        return term

    def term(self, value: Any, dtype: Any = None) -> Term:
        """A Term, number or array as a Term; of `dtype`, if given."""
        if not isinstance(value, Term):
            return self.constant(value, dtype)
        return value if dtype is None else value.astype(dtype)

    def ints(self, argument: Any) -> list[Any]:
        """A shape or list of bounds in any of Paddle's forms, as ints and 0-D int64 Terms."""
        if isinstance(argument, list | tuple):
            return [item for each in argument for item in self.ints(each)]
        if not isinstance(argument, Term) or argument.data is not None:
            return list(fixed_ints(argument))
        if argument.items is not None:
            return list(argument.items)
        if -1 in argument.shape:
            raise Unsupported("with a list of sizes whose length is unknown")
        wide = argument.astype(dtypes.INT64)
        if math.prod(wide.shape) == 1:
            return [wide.squeeze(*range(wide.ndim))]
        return [self.Gather(wide, np.int64(i)) for i in range(wide.shape[0])]

    def vector(self, sizes: Sequence[Size]) -> Term:
        if not any(isinstance(each, Term) for each in sizes):
            return self.constant(np.array(sizes, np.int64))
        result: Term = self.Concat(*(n.unsqueeze(0) if isinstance(n, Term) else [n] for n in sizes), axis=0)
        result.items = list(sizes)
        return result

    def count(self, stop: Size, start: Size = 0) -> Term:
        """The int64 numbers from `start` up to `stop`."""
        return self.Range(*(self.term(each, dtypes.INT64) for each in (start, stop, 1)))  # type: ignore[no-any-return]

    def where(self, condition: Term, x: Any, y: Any) -> Term:
        dtype = (x if isinstance(x, Term) else y).dtype
        chosen = dtypes.INT32 if dtype == dtypes.BOOL else dtype  # ONNX Runtime has no Where for bool
        return self.Where(condition, self.term(x, chosen), self.term(y, chosen)).astype(dtype)  # type: ignore[no-any-return]

    def _input(self, given: Any, dtype: np.dtype | None) -> Term | None:
        if given is None or isinstance(given, Term):
            return given
        if isinstance(given, list | tuple):
            return self.vector(given)
        return self.constant(given, None if isinstance(given, np.ndarray | np.generic) else dtype)

    def node(self, kind: str, *given: Any, outputs: int = 1, shape: Any = None, **attributes: Any) -> Any:
        """Add a node. A Python number gets the dtype of the first Term; `shape` overrides what is inferred."""
        dtype = next((each.dtype for each in given if isinstance(each, Term)), None)
        inputs = [self._input(each, dtype) for each in given]
        present = [each for each in inputs if each is not None]
        key = kind in _SIZE_NODES and (kind, str(attributes), *((each.name, each.shape) for each in present))
        if key in self._repeated:
            return self._repeated[key]
        names = [f"{kind}:{next(self._counter)}" for _ in range(outputs)]
        node = helper.make_node(kind, ["" if t is None else t.name for t in inputs], names, names[0], **attributes)
        types = {each.name: value_info(each).type for each in present} | {"": onnx.TypeProto()}
        small = [each for each in present if each.data is not None and each.data.size <= _READ_ELEMENTS]
        data = {each.name: numpy_helper.from_array(each.data) for each in small}  # type: ignore[arg-type]
        try:
            found = onnx.shape_inference.infer_node_outputs(onnx.defs.get_schema(kind, OPSET), node, types, data)
        except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError) as error:
            shown = ", ".join(f"{each.dtype.name}{list(each.shape)}" for each in present)
            raise Unsupported(f"as ONNX's {kind} refuses {shown}: {error}") from None
        results = []
        for name in names:
            tensor = found[name].tensor_type
            if shape is None and not tensor.HasField("shape"):
                raise Unsupported(f"where the rank of the result of {kind} is unknown")
            sizes = [each.dim_value if each.HasField("dim_value") else -1 for each in tensor.shape.dim]
            result_type = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
            results.append(Term(self, name, sizes if shape is None else shape, result_type))
        self._nodes.append(node)
        if key:
            self._repeated[key] = results[0]
        return results[0] if outputs == 1 else results

    def add_typed(
        self, kind: str, inputs: Sequence[Term | None], outputs: Sequence[Term], **attributes: Any
    ) -> None:
        """Add a node whose results the caller has made."""
        names = ["" if each is None else each.name for each in inputs]
        label = f"{kind}:{next(self._counter)}"
        self._nodes.append(helper.make_node(kind, names, [each.name for each in outputs], label, **attributes))

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        """Add nodes to a new branch or loop body inside a `with` block."""
        before = self._nodes, self._repeated
        self._nodes, self._repeated = [], dict(self._repeated)
        try:
            yield
        finally:
            self._nodes, self._repeated = before

    def _needed(self, outputs: Sequence[onnx.ValueInfoProto]) -> tuple[list[onnx.NodeProto], set[str]]:
        wanted, kept = {each.name for each in outputs}, []
        for node in reversed(self._nodes):
            if not wanted.isdisjoint(node.output):
                wanted.update(_names_read(node))
                kept.append(node)
        return kept[::-1], wanted

    def subgraph(self, inputs: Sequence[Term], results: Sequence[Term]) -> onnx.GraphProto:
        """The current list of nodes as a branch or loop body."""
        outputs = [value_info(self.typed("Identity", [each], each)) for each in results]
        name = f"block:{next(self._counter)}"
        return helper.make_graph(self._needed(outputs)[0], name, list(map(value_info, inputs)), outputs)

    def model(self, inputs: Sequence[Term], outputs: Sequence[Term]) -> Model:
        def named(term: Term) -> onnx.ValueInfoProto:
            return value_info(term, [f"{term.name}_{i}" if n < 0 else n for i, n in enumerate(term.shape)])

        declared = list(map(named, outputs))
        nodes, wanted = self._needed(declared)
        constants = {name: each for name, each in self._constants.items() if name in wanted}
        weights = {name: each for name, each in constants.items() if each.size > _READ_ELEMENTS}
        small = [numpy_helper.from_array(each, name) for name, each in constants.items() if name not in weights]
        large = [value_info(Term(self, name, each.shape, each.dtype)) for name, each in weights.items()]
        graph = helper.make_graph(nodes, "model", [*map(named, inputs), *large], declared, small)
        opsets = [helper.make_opsetid("", OPSET)]
        version = helper.find_min_ir_version_for(opsets)
        proto = helper.make_model(graph, opset_imports=opsets, ir_version=version, producer_name="paddle_jax")
        return Model(proto, weights)
