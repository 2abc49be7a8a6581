"""Reads a ProgramDesc, the protobuf graph of Paddle 1.x and 2.x (`.pdmodel`, `__model__`).

The schema has a fixed depth and a dozen messages, so it is decoded here without the protobuf runtime.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from typing import Any

from ..opset.graph import DTYPE_CODES, Block, Graph, Node, Var, damaged, names_in

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5
_TENSOR, _SELECTED_ROWS, _ARRAY = 7, 8, 13
# An attribute's kind: the field that holds its value, how to read that, and whether it is a list.
_ATTRIBUTES = {
    0: (3, "integers", False), 1: (4, "floats", False), 2: (5, "strings", False), 3: (6, "integers", True),
    4: (7, "floats", True), 5: (8, "strings", True), 6: (10, "booleans", False), 7: (11, "booleans", True),
    8: (12, "integers", False), 9: (13, "integers", False), 10: (14, "integers", True),
    11: (15, "integers", True), 12: (16, "doubles", True), 15: (19, "doubles", False),
    16: (20, "scalars", False), 17: (21, "scalars", True),
}  # fmt: skip
# Kinds whose value is a variable, given where Paddle accepts a tensor for an attribute.
_VARIABLE, _VARIABLES = 13, 14


def _varint(data: bytes, position: int) -> tuple[int, int]:
    number = 0
    for length, byte in enumerate(data[position : position + 10]):
        number |= (byte & 0x7F) << 7 * length
        if byte < 0x80:
            number &= (1 << 64) - 1
            return number - (number >> 63 << 64), position + length + 1
    raise damaged("a number never ends")


class _Message:
    """The fields of one message, each a list of integers and undecoded bytes."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = defaultdict(list)
        position = 0
        while position < len(data):
            key, position = _varint(data, position)
            wire = key & 7
            if wire in (_VARINT, _BYTES):
                number, position = _varint(data, position)
            elif wire in (_FIXED32, _FIXED64):
                number = 4 if wire == _FIXED32 else 8
            else:
                raise damaged(f"a field has the unknown wire type {wire}")
            if wire == _VARINT:
                self.fields[key >> 3].append(number)
                continue
            if not 0 <= number <= len(data) - position:
                raise damaged(f"a field needs {number} bytes, and {len(data) - position} are left")
            self.fields[key >> 3].append(data[position : position + number])
            position += number

    def _bytes(self, field: int) -> list[bytes]:
        if any(isinstance(each, int) for each in self.fields[field]):
            raise damaged("a number stands where text or a message belongs")
        return self.fields[field]

    def _unpacked(self, field: int, code: str) -> list[float]:
        data = b"".join(self._bytes(field))
        if len(data) % struct.calcsize(code):
            raise damaged("a list of floats ends inside one")
        return [number for (number,) in struct.iter_unpack(code, data)]

    def integers(self, field: int) -> list[int]:
        numbers = []
        for each in self.fields[field]:
            if isinstance(each, int):
                numbers.append(each)
                continue
            position = 0
            while position < len(each):
                number, position = _varint(each, position)
                numbers.append(number)
        return numbers

    def booleans(self, field: int) -> list[bool]:
        return list(map(bool, self.integers(field)))

    def floats(self, field: int) -> list[float]:
        return self._unpacked(field, "<f")

    def doubles(self, field: int) -> list[float]:
        return self._unpacked(field, "<d")

    def strings(self, field: int) -> list[str]:
        return [each.decode(errors="replace") for each in self._bytes(field)]

    def messages(self, field: int) -> list[_Message]:
        return list(map(_Message, self._bytes(field)))

    def scalars(self, field: int) -> list[Any]:
        held = [each.booleans(2) or each.integers(3) or each.doubles(4) for each in self.messages(field)]
        return [_one(each, "real number") for each in held]


def _one(values: list[Any], what: str) -> Any:
    if not values:
        raise damaged(f"a {what} is missing")
    return values[-1]


def _variable(message: _Message) -> Var | None:
    """None for what is not data: the feed and fetch lists, and the scopes of control flow."""
    kind = _one(message.messages(2), "variable's type")
    code = _one(kind.integers(1), "variable's kind")
    if code not in (_TENSOR, _SELECTED_ROWS, _ARRAY):
        return None
    holders = [kind] if code == _SELECTED_ROWS else kind.messages(3 if code == _TENSOR else 4)
    tensors = [each for holder in holders for each in holder.messages(2 if code == _SELECTED_ROWS else 1)]
    tensor = tensors[-1] if tensors else _Message(b"")
    dtype = (tensor.integers(1) or [5])[-1]
    if dtype not in DTYPE_CODES:
        raise damaged(f"a variable has the unknown dtype code {dtype}")
    persistable, fed, parameter, stop = (any(message.booleans(field)) for field in (3, 4, 5, 6))
    return Var(DTYPE_CODES[dtype], tuple(tensor.integers(2)), persistable, parameter, stop, code == _ARRAY, fed)


def _node(message: _Message) -> Node:
    inputs, outputs = (
        {_one(slot.strings(1), "slot's name"): slot.strings(2) for slot in message.messages(field)}
        for field in (1, 2)
    )
    node = Node(_one(message.strings(3), "op's type"), inputs, outputs)
    for attribute in message.messages(4):
        name, kind = _one(attribute.strings(1), "name"), _one(attribute.integers(2), "attribute's kind")
        if kind in (_VARIABLE, _VARIABLES):
            node.inputs[name] = attribute.strings(17 if kind == _VARIABLE else 18)
        elif kind not in _ATTRIBUTES:
            raise damaged(f"the attribute {name!r} has the unknown kind {kind}")
        elif name != "op_callstack":
            field, reader, is_list = _ATTRIBUTES[kind]
            values = getattr(attribute, reader)(field)
            node.attributes[name] = values if is_list else _one(values, f"value of {name!r}")
    return node


def _mark_parameters(graph: Graph) -> None:
    """Inference models and old files do not say which persistables train: all floats but running statistics."""
    if any(each.parameter for each in graph.variables.values()):
        return
    norms = [node.inputs for node in graph.block.walk() if node.type.endswith("batch_norm")]
    statistics = {name for slots in norms for slot in ("Mean", "Variance") for name in slots.get(slot, ())}
    for name, each in graph.variables.items():
        if each.persistable:
            each.parameter = "float" in each.dtype
            each.stop_gradient |= name in statistics or not each.parameter


def parse(data: bytes) -> Graph:
    graph = Graph("ProgramDesc")
    unread = dict(enumerate(_Message(data).messages(1)))
    ends: dict[str, dict[int, str]] = {"feed": {}, "fetch": {}}

    def read_block(index: Any, depth: int) -> Block:
        if type(index) is not int or index not in unread:
            raise damaged(f"block {index} is missing, or is used twice")
        message, block = unread.pop(index), Block()
        for each in message.messages(3):
            if (variable := _variable(each)) is not None:
                graph.variables.setdefault(_one(each.strings(1), "variable's name"), variable)
        for node in map(_node, message.messages(4)):
            graph.count_op(depth)
            if node.type in ends:
                column = node.attributes.get("col")
                if type(column) is not int:
                    raise damaged(f"a {node.type} has no column")
                ends[node.type][column] = _one(
                    names_in(node.outputs if node.type == "feed" else node.inputs), "name"
                )
                continue
            if "sub_block" in node.attributes:
                node.blocks.append(read_block(node.attributes.pop("sub_block"), depth + 1))
            block.nodes.append(node)
        return block

    graph.block = read_block(0, 0)
    graph.feeds, graph.fetches = ([name for _, name in sorted(each.items())] for each in ends.values())
    graph.feeds = graph.feeds or [name for name, each in graph.variables.items() if each.is_data]
    graph.fetch_names = list(graph.fetches)
    _mark_parameters(graph)
    return graph
