"""Writes a function in LLVM's assembly language."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import struct
from collections.abc import Iterator, Sequence

import numpy as np

_SUFFIXES = {"float": "f32", "double": "f64"}
# Where CPython keeps a tuple's items, and NumPy an array's address. Both belong to their binary interfaces.
_FIRST_ITEM, _ADDRESS = tuple.__basicsize__, object.__basicsize__


@dataclasses.dataclass(slots=True)
class Term:
    """A number, or a vector of so many `lanes`. Operators add an instruction to the code."""

    code: Code
    element: str
    lanes: int
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def type(self) -> str:
        element = self.element.replace("u", "i") if self.is_unsigned else self.element
        return f"<{self.lanes} x {element}>" if self.lanes else element

    @property
    def is_unsigned(self) -> bool:
        """LLVM's integers have no sign, so "u32" and "u64" are ours."""
        return self.element[0] == "u"

    @property
    def is_float(self) -> bool:
        return self.element in _SUFFIXES

    def like(self, other: Term | float) -> Term:
        return other if isinstance(other, Term) else self.code.constant(other, self.element, self.lanes)

    def apply(self, instruction: str, other: Term | float, element: str = "") -> Term:
        return self.code.term(
            element or self.element, self.lanes, f"{instruction} {self}, {self.like(other).name}"
        )

    def compare(self, relation: str, other: Term | float) -> Term:
        """`relation` is one of eq, ne, lt, le, gt and ge. Only the second holds for NaN."""
        if self.is_float:
            return self.apply("fcmp une" if relation == "ne" else f"fcmp o{relation}", other, "i1")
        sign = "" if relation in ("eq", "ne") else "u" if self.is_unsigned or self.element == "i1" else "s"
        return self.apply(f"icmp {sign}{relation}", other, "i1")

    def choose(self, yes: Term | float, no: Term | float) -> Term:
        model = yes if isinstance(yes, Term) else no
        assert isinstance(model, Term)
        return self.code.term(model.element, model.lanes, f"select {self}, {model.like(yes)}, {model.like(no)}")

    def at_most(self, limit: Term | float) -> Term:
        """NaN stays."""
        return self.compare("gt", limit).choose(limit, self)

    def at_least(self, limit: Term | float) -> Term:
        return self.compare("lt", limit).choose(limit, self)

    def cast(self, instruction: str, element: str) -> Term:
        result = Term(self.code, element, self.lanes, "")
        return self.code.term(element, self.lanes, f"{instruction} {self} to {result.type}")

    def intrinsic(self, name: str, *others: Term | float) -> Term:
        suffix = f"v{self.lanes}{_SUFFIXES[self.element]}"
        return self.code.call(f"llvm.{name}.{suffix}", self.element, self.lanes, self, *map(self.like, others))

    def spread(self, lanes: int) -> Term:
        kind = f"<{lanes} x {self.type}>"
        first = self.code.term(self.element, lanes, f"insertelement {kind} poison, {self}, i32 0")
        return self.code.term(
            self.element, lanes, f"shufflevector {first}, {kind} poison, <{lanes} x i32> zeroinitializer"
        )

    def __add__(self, other: Term | float) -> Term:
        """An address moves by bytes."""
        if self.element == "ptr":
            distance = other if isinstance(other, Term) else f"i64 {other}"
            return self.code.term("ptr", 0, f"getelementptr i8, {self}, {distance}")
        return self.apply("fadd" if self.is_float else "add", other)

    def __sub__(self, other: Term | float) -> Term:
        return self.apply("fsub" if self.is_float else "sub", other)

    def __mul__(self, other: Term | float) -> Term:
        return self.apply("fmul" if self.is_float else "mul", other)

    def __truediv__(self, other: Term | float) -> Term:
        return self.apply("fdiv", other)

    def __neg__(self) -> Term:
        return self.code.term(self.element, self.lanes, f"fneg {self}") if self.is_float else self.like(0) - self

    def load(self, element: str, lanes: int = 0) -> Term:
        return self.code.term(element, lanes, f"load {Term(self.code, element, lanes, '').type}, {self}, align 1")

    def gather(self, element: str, lanes: int, stride: Term) -> Term:
        vector = Term(self.code, element, lanes, "poison")
        for lane in range(lanes):
            number = (self + stride * lane).load(element)
            vector = self.code.term(element, lanes, f"insertelement {vector}, {number}, i32 {lane}")
        return vector

    def store(self, value: Term) -> None:
        self.code.lines.append(f"store {value}, {self}, align 1")


@dataclasses.dataclass
class Loop:
    """The body sets `carried` to what the next round begins with. Afterwards it holds what the last one left."""

    index: Term
    carried: list[Term]


class Code:
    """A function of a tuple of arrays and a row of int64 numbers, which say what piece of the work to do."""

    def __init__(self) -> None:
        self.lines: list[str] = ["entry:"]
        self._declarations: dict[str, str] = {}
        self._block, self._names = "entry", 0

    def text(self) -> tuple[str, str]:
        """The module, and the name of its function."""
        body = "\n".join([*self.lines, "ret void", "}", *self._declarations.values()])
        name = "loop_" + hashlib.sha256(body.encode()).hexdigest()
        return f"define void @{name}(ptr %arrays, ptr %piece) nounwind {{\n{body}", name

    def _name(self) -> str:
        self._names += 1
        return f"n{self._names}"

    def term(self, element: str, lanes: int, instruction: str) -> Term:
        result = Term(self, element, lanes, "%" + self._name())
        self.lines.append(f"{result.name} = {instruction}")
        return result

    def constant(self, number: float, element: str = "i64", lanes: int = 0) -> Term:
        if element in _SUFFIXES:  # written as the bits of a double
            text = "0x" + struct.pack(">d", np.float32(number) if element == "float" else number).hex()
        else:
            text = str(int(number))
        return Term(self, element, lanes, f"splat ({Term(self, element, 0, text)})" if lanes else text)

    def lane_numbers(self, lanes: int) -> Term:
        return Term(self, "i32", lanes, f"<{', '.join(f'i32 {lane}' for lane in range(lanes))}>")

    def call(self, function: str, element: str, lanes: int, *arguments: Term, flags: str = "") -> Term:
        kind = Term(self, element, lanes, "").type
        self._declarations[function] = f"declare {kind} @{function}({', '.join(a.type for a in arguments)})"
        return self.term(element, lanes, f"call {flags} {kind} @{function}({', '.join(map(str, arguments))})")

    def address(self, position: int) -> Term:
        """Where the elements of one of the arrays begin."""
        array = (Term(self, "ptr", 0, "%arrays") + (_FIRST_ITEM + 8 * position)).load("ptr")
        return (array + _ADDRESS).load("ptr")

    def number(self, position: int) -> Term:
        return (Term(self, "ptr", 0, "%piece") + 8 * position).load("i64")

    def _begin(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self._block = block

    @contextlib.contextmanager
    def loop(
        self, start: Term | int, stop: Term, step: Term | int = 1, carried: Sequence[Term] = ()
    ) -> Iterator[Loop]:
        """Its body runs at least once."""
        before, body, after, firsts = self._block, self._name(), self._name(), [stop.like(start), *carried]
        self.lines.append(f"br label %{body}")
        self._begin(body)
        top = len(self.lines)
        index, *values = [self.term(each.element, each.lanes, f"phi {each.type}") for each in firsts]
        loop = Loop(index, values)
        yield loop
        following = index + step
        for line, (first, then) in enumerate(zip(firsts, [following, *loop.carried], strict=True), top):
            self.lines[line] += f" [{first.name}, %{before}], [{then.name}, %{self._block}]"
        self.lines.append(f"br {following.compare('lt', stop)}, label %{body}, label %{after}")
        self._begin(after)

    def branches(self, condition: Term) -> Iterator[bool]:
        """To be looped over: the code for where `condition` holds, then that for where it does not."""
        yes, no, after = self._name(), self._name(), self._name()
        self.lines.append(f"br {condition}, label %{yes}, label %{no}")
        for block in (yes, no):
            self._begin(block)
            yield block is yes
            self.lines.append(f"br label %{after}")
        self._begin(after)
