"""Writes PIR JSON. What only we read lies under keys that Paddle ignores, and drops when it saves again."""

from __future__ import annotations

import itertools
import json
import math
from typing import Any

from ..opset.graph import CALL, SAME_AS, Block, Graph, Node, Var
from ..opset.schema import schemas
from .pir_reader import DTYPE_TAGS, NEWEST_VERSION, OWN_KEY, OWN_VERSION

_TAGS = {dtype: f"0.t_{tag}" for tag, dtype in DTYPE_TAGS.items() if tag != "index"}
_PREFIXES = {"yield": "2.", "combine": "0.", CALL: ""}
_CONVERSIONS: dict[str, Any] = {"bool": bool, "i32": int, "i64": int, "f32": float, "f64": float, "str": str}
_PLAIN_TAGS = {bool: "bool", int: "i64", float: "f64", str: "str"}


def _tagged(kind: str, value: Any) -> dict[str, Any]:
    if kind.endswith("[]"):
        return {"#": "0.a_array", "D": [_tagged(kind[:-2], each) for each in value]}
    if kind == "ints":
        return {"#": "1.a_intarray", "D": list(map(int, value))}
    if kind == "dtype":
        return {"#": "1.a_dtype", "D": value or "Undefined(ALL_DTYPE)"}
    if kind == "place":
        return {"#": "1.a_place", "D": value or [0, 0, ""]}
    kind = _PLAIN_TAGS[type(value)] if kind == "scalar" else kind
    value = _CONVERSIONS[kind](value)
    if isinstance(value, float) and not math.isfinite(value):
        return {"#": f"0.a_{kind}", "VD": "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"}
    return {"#": f"0.a_{kind}", "D": value}


def _attributes(kinds: dict[str, str], values: dict[str, Any]) -> list[Any]:
    return [{"AT": _tagged(kinds.get(name, "scalar"), each), "N": name} for name, each in values.items()]


def _type(variable: Var) -> dict[str, Any]:
    element = {"#": _TAGS[variable.dtype]}
    if variable.is_array:
        return {"#": "1.t_dense_tensor_array", "D": [element, list(variable.shape), "NCHW"]}
    return {"#": "0.t_dtensor", "D": [element, list(variable.shape), "NCHW", [], 0]}


class _Writer:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.ids = graph, dict[str, int]()
        self.results, self.arguments, self.blocks = itertools.count(1), itertools.count(-1, -1), itertools.count()

    def type_of(self, held: Any) -> dict[str, Any]:
        if isinstance(held, list):
            return {"#": "0.t_vec", "D": list(map(self.type_of, held))}
        return {"#": "NULL"} if held is None else _type(self.graph.variables[held])

    def result(self, held: Any) -> dict[str, Any]:
        number = next(self.results)
        if isinstance(held, str):
            self.ids[held] = number
        return {"%": number, "TT": self.type_of(held)}

    def add(self, ops: list[Any], kind: str, operands: list[int], results: list[Any], attributes: Any = ()) -> Any:
        names = [each[0] if isinstance(each, list) and each else each for each in results]
        stops = [not each or self.graph.variables[each].stop_gradient for each in names]
        entry = {"#": kind, "A": list(attributes), "I": [{"%": each} for each in operands]}
        entry["O"] = list(map(self.result, results))
        entry["OA"] = _attributes({"stop_gradient": "bool[]"}, {"stop_gradient": stops} if stops else {})
        ops.append(entry)
        return entry

    def operand(self, ops: list[Any], held: Any) -> int:
        if isinstance(held, list):
            return int(self.add(ops, "0.combine", [self.ids[each] for each in held], [held])["O"][0]["%"])
        return 0 if held is None else self.ids[held]

    def node(self, ops: list[Any], node: Node) -> None:
        if node.type == SAME_AS:
            inputs, outputs = ([self.ids.get(name, 0) for name in each[0]] for each in (node.inputs, node.outputs))
            ops[-1].setdefault(OWN_KEY, []).append({"I": inputs, "O": outputs, "A": node.attributes})
            return
        schema, results = schemas().get(node.type), list(node.outputs.values())
        kinds = {name: each[0] for name, each in schema.attributes.items()} if schema else {}
        operands = [self.operand(ops, each) for each in node.inputs.values()]
        regions = list(map(self.region, node.blocks))
        name = _PREFIXES.get(node.type, "1.") + node.type
        entry = self.add(ops, name, operands, results, _attributes(kinds, node.attributes))
        if regions:
            entry["regions"] = regions
        for held, result in zip(results, entry["O"]):
            if isinstance(held, list):
                self.add(ops, "0.split", [result["%"]], held)

    def region(self, block: Block, first: list[Any] | None = None) -> dict[str, Any]:
        number, ops = next(self.blocks), first or []
        self.ids.update(zip(block.arguments, self.arguments))
        arguments = [{"#": self.ids[name], "TT": self.type_of(name)} for name in block.arguments]
        for node in block.nodes:
            self.node(ops, node)
        return {"#": f"region_{number}", "blocks": [{"#": f"block_{number}", "args": arguments, "ops": ops}]}

    def sources(self) -> list[Any]:
        ops: list[Any] = []
        for name, each in self.graph.variables.items():
            if each.persistable:
                flags = [1, int(each.stop_gradient), int(not each.stop_gradient)]
                entry = {"#": "p", "A": [0, int(each.parameter), 1, name], "DA": [], "O": self.result(name)}
                ops.append(entry | {"OA": flags, "QA": []})
        for name in self.graph.feeds:
            each = self.graph.variables[name]
            values = {"name": name, "shape": each.shape, "dtype": each.dtype, "place": None}
            kinds = {"shape": "ints", "dtype": "dtype", "place": "place"}
            self.add(ops, "1.data", [], [name], _attributes(kinds, values))
        return ops

    def program(self) -> dict[str, Any]:
        region = self.region(self.graph.block, self.sources())
        for column, (source, name) in enumerate(zip(self.graph.fetches, self.graph.fetch_names, strict=True)):
            attributes, number = _attributes({"col": "i32"}, {"name": name, "col": column}), self.ids[source]
            entry = self.add(region["blocks"][0]["ops"], "1.fetch", [number], [source], attributes)
            entry["OA"] += _attributes({"persistable": "bool[]"}, {"persistable": [True]})
            self.ids[source] = number
        return {"regions": [region]}


def dumps(graph: Graph) -> bytes:
    """The file for a graph in the op set, without its weights."""
    document = {
        "base_code": {"magic": "pir", "trainable": True, "version": NEWEST_VERSION},
        OWN_KEY: {"version": OWN_VERSION, "signature": graph.signature},
        "program": _Writer(graph).program(),
    }
    return json.dumps(document, allow_nan=False, separators=(",", ":")).encode()
