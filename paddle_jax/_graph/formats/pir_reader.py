"""Reads PIR JSON, the graph of Paddle 3.x."""

from __future__ import annotations

import json
from typing import Any

from ...checkpoint._errors import Refusal
from ..opset.graph import SAME_AS, Block, Graph, Node, Var, damaged

NEWEST_VERSION = 4
# The key under which a file and its ops hold what only we read. Version 1 was a format of its own.
OWN_KEY, OWN_VERSION = "paddle_jax", 2
DTYPE_TAGS = {
    "bool": "bool", "i8": "int8", "ui8": "uint8", "i16": "int16", "i32": "int32", "i64": "int64",
    "index": "int64", "f16": "float16", "bf16": "bfloat16", "f32": "float32", "f64": "float64",
    "c64": "complex64", "c128": "complex128", "f8e4m3fn": "float8_e4m3fn", "f8e5m2": "float8_e5m2",
}  # fmt: skip
_NON_FINITE = {"INF": float("inf"), "-INF": float("-inf"), "NaN": float("nan")}
# The prefixes of Paddle's own dialects: builtin, pd_op and control flow.
_DIALECTS = ("0.", "1.", "2.")


def _attribute(tagged: Any) -> Any:
    if "VD" in tagged:
        return _NON_FINITE[tagged["VD"]]
    value = tagged.get("D")
    if tagged["#"] == "0.a_array":
        return [_attribute(each) for each in value]
    return value[-1] if tagged["#"] == "1.a_scalar" else value


def _attributes(entries: list[Any]) -> dict[str, Any]:
    return {str(each["N"]): _attribute(each["AT"]) for each in entries if each["N"] != "op_callstack"}


class _Reader:
    def __init__(self) -> None:
        self.graph = Graph("PIR")
        # What each value stands for: a variable's name, or the names in a list.
        self.values: dict[int, Any] = {0: None}
        self.fetches: dict[int, tuple[str, str]] = {}

    def declare(self, name: str, kind: Any, **flags: bool) -> Any:
        tag = kind["#"]
        if tag == "0.t_vec":
            return [self.declare(f"{name}.{i}", each, **flags) for i, each in enumerate(kind["D"])]
        if tag == "NULL":
            return None
        if tag not in ("0.t_dtensor", "1.t_dense_tensor_array", "1.t_selected_rows"):
            return name  # the stacks of differentiated control flow, which no rule reads
        dtype = DTYPE_TAGS.get(kind["D"][0]["#"].removeprefix("0.t_"))
        if dtype is None:
            raise Refusal(f"its graph uses the dtype {kind['D'][0]['#']}, which is not supported")
        self.graph.variables[name] = Var(
            dtype, tuple(kind["D"][1]), is_array=tag == "1.t_dense_tensor_array", **flags
        )
        return name

    def define(self, number: int, kind: Any, name: str | None = None, **flags: bool) -> Any:
        if type(number) is not int or not number:
            raise damaged(f"a value has the id {number!r}")
        self.values[number] = self.declare(name or f"pir_{number}".replace("-", "arg_"), kind, **flags)
        return self.values[number]

    def operand(self, number: int) -> Any:
        if number not in self.values:
            raise damaged(f"the value {number} is used before any op gives it")
        return self.values[number]

    def block(self, entry: Any, depth: int) -> Block:
        block = Block(arguments=[self.define(each["#"], each["TT"]) for each in entry.get("args", [])])
        for each in entry.get("kwargs", []):
            self.graph.feeds.append(self.define(each["#"], each["TT"], str(each["kwargs"])))
        for each in entry["ops"]:
            self.graph.count_op(depth)
            if (node := self.op(each, depth)) is not None:
                block.nodes.append(node)
            for note in each.get(OWN_KEY, ()):
                self.graph.count_op(depth)
                inputs, outputs = ({0: list(map(self.operand, note[side]))} for side in "IO")
                block.nodes.append(Node(SAME_AS, inputs, outputs, dict(note["A"])))
        return block

    def op(self, entry: Any, depth: int) -> Node | None:
        """The node for an op, or None for one that only names or regroups values."""
        kind = entry["#"]
        if kind == "p" and not entry["OA"][0] and "dropout_state" in entry["A"][3]:
            self.values[entry["O"]["%"]] = None  # cuDNN's scratch space for an RNN, which is not saved
            return None
        if kind == "p":
            flags = {"persistable": True, "parameter": bool(entry["A"][1]), "stop_gradient": bool(entry["OA"][1])}
            self.define(entry["O"]["%"], entry["O"]["TT"], str(entry["A"][3]), **flags)
            return None
        kind = kind[2:] if kind.startswith(_DIALECTS) else kind
        attributes, flags_of = _attributes(entry["A"]), _attributes(entry.get("OA", []))
        operands = [self.operand(each["%"]) for each in entry["I"]]
        results = entry["O"]
        stops = flags_of.get("stop_gradient") or [True]
        if kind in ("data", "feed"):
            kept = any(flags_of.get("persistable", []))
            name = str(attributes["name"])
            self.define(results[0]["%"], results[0]["TT"], name, persistable=kept, stop_gradient=bool(stops[0]))
            if not kept and name not in self.graph.feeds:
                self.graph.feeds.append(name)
        elif kind == "fetch":
            self.fetches[int(attributes["col"])] = operands[0], str(attributes["name"])
        elif kind == "combine":
            self.values[results[0]["%"]] = operands
        elif entry["#"] == "0.split":
            self.values.update(zip([each["%"] for each in results], operands[0], strict=True))
        elif entry["#"] == "0.slice":
            self.values[results[0]["%"]] = operands[0][attributes["index"]]
        elif kind != "shadow_output":
            blocks = [
                self.block(each, depth + 1) for region in entry.get("regions", []) for each in region["blocks"]
            ]
            outputs = [
                self.define(each["%"], each["TT"], stop_gradient=bool(stops[min(i, len(stops) - 1)]))
                for i, each in enumerate(results)
            ]
            return Node(kind, dict(enumerate(operands)), dict(enumerate(outputs)), attributes, blocks)
        return None


def parse(data: bytes) -> Graph:
    reader = _Reader()
    try:
        document = json.loads(data)
        header = document["base_code"]
        if header["magic"] != "pir":
            raise damaged("it is JSON, but not a Paddle graph")
        if header["version"] > NEWEST_VERSION:
            raise Refusal(f"its graph is PIR version {header['version']}; the newest readable is {NEWEST_VERSION}")
        own = document.get(OWN_KEY, {})
        if own.get("version", 0) > OWN_VERSION:
            raise Refusal(
                f"it is version {own['version']} of paddle_jax's graphs, and this one reads {OWN_VERSION}"
            )
        reader.graph.signature = dict(own.get("signature", {}))
        reader.graph.block = reader.block(document["program"]["regions"][0]["blocks"][0], 0)
    except RecursionError:
        raise Refusal("its JSON nests too deeply") from None
    except (KeyError, IndexError, TypeError, AttributeError, OverflowError) as error:
        raise damaged(f"its JSON is not laid out as PIR ({type(error).__name__}: {error})") from None
    except ValueError as error:
        raise damaged(str(error)) from None
    ordered = [pair for _, pair in sorted(reader.fetches.items())]
    reader.graph.fetches, reader.graph.fetch_names = [pair[0] for pair in ordered], [pair[1] for pair in ordered]
    return reader.graph
