"""Writes `_graph/opset/schema.json` from real Paddle's headers and kernel registry. Run it under real Paddle."""

import json
import re
from pathlib import Path

TABLE = Path(__file__).parents[2] / "paddle_jax/_graph/opset/schema.json"
SCALARS = {"bool": "bool", "int": "i32", "int64_t": "i64", "float": "f32", "double": "f64", "std::string": "str"}
SCALARS |= {"phi::DataType": "dtype", "phi::Place": "place", "phi::Scalar": "scalar"}
# These write in place, and have no other form that a graph can use.
IN_PLACE = {"assign_value_", "assign_out_", "batch_norm_"}
INT_ARRAYS = {("full", "shape"), ("data", "shape")}
# Paddle declares these by hand, in other headers.
MANUAL = {
    "add_n": [["inputs"], {}, 1, ""],
    "array_length": [["x"], {}, 1, ""],
    "array_read": [["array", "i"], {}, 1, ""],
    "array_to_tensor": [["x"], {"axis": ["i32"], "use_stack": ["bool"]}, 2, ""],
    "array_write_": [["array", "x", "i"], {}, 1, ""],
    "assert": [["cond", "data"], {"summarize": ["i64", 20]}, 0, ""],
    "assign_out_": [["x", "output"], {}, 1, ""],
    "create_array": [[], {"dtype": ["dtype"]}, 1, ""],
    "expand": [["x", "shape[]"], {}, 1, ""],
}


def parameters(text):
    for each in re.split(r", (?![^{]*})", text):
        declared, _, default = each.partition("=")
        kind, _, name = declared.replace("const ", "").replace("&", "").strip().rpartition(" ")
        yield kind, name, default


def attribute(kind, default):
    item = re.fullmatch(r"std::vector<(.*)>", kind)
    tag = SCALARS[item[1]] + "[]" if item else SCALARS[kind]
    if tag == "place":
        return [tag, None]
    if tag == "dtype":
        name = default.rpartition(":")[2].lower()
        return [tag, *([None if name == "undefined" else name] if default else [])]
    text = re.sub(r"(\d)\.?f\b", r"\1", default).replace("{", "[").replace("}", "]")
    try:
        return [tag, json.loads(text)]
    except ValueError:
        return [tag]


def schema(name, body, kernels):
    builds = re.findall(r"static void Build\(pir::Builder &builder, pir::OperationArgument &argument(.*)\);", body)
    forms = [list(parameters(each[2:])) for each in builds if each and "AttributeMap" not in each]
    plain = {each: kind for kind, each, _ in forms[0]}
    fullest = max(forms, key=lambda form: sum(kind == "pir::Value" for kind, *_ in form))
    operands, attributes = [], {}
    for kind, each, default in fullest:
        if kind == "pir::Value":
            given = plain.get(each[:-1])
            operands.append(each[:-1] + ("" if given is None else "[]" if "vector" in given else "()"))
        else:
            attributes[each] = ["ints"] if (name, each) in INT_ARRAYS else attribute(kind, default)
    return [operands, attributes, len(re.findall(r"return result\(", body)), kernels]


def main():
    import paddle

    header = Path(paddle.__file__).parent / "include/paddle/fluid/pir/dialect/operator/ir/pd_op.h"
    registry = paddle.base.core._get_registered_phi_kernels("function")

    def kernels(name):
        found = [each.lower() for each in registry.get(name.removesuffix("_"), ()) if "(CPU" in each.upper()]
        return " ".join(sorted({each.rstrip(")").rpartition(" ")[2] for each in found} - {"undefined(all_dtype"}))

    table = {}
    for body in header.read_text().split("\nclass ")[1:]:
        found = re.search(r'return "pd_op\.(\w+)"', body)
        name = found[1] if found else "_"
        if "_grad" not in name and (not name.endswith("_") or name in IN_PLACE):
            try:
                table[name] = schema(name, body, kernels(name))
            except (KeyError, IndexError):
                continue
    table = {name: each for name, each in table.items() if each[3] or name in {*registry, "det"}}
    table |= {name: [*each[:3], kernels(name)] for name, each in MANUAL.items()}
    rows = [f"{json.dumps(name)}:{json.dumps(table[name], separators=(',', ':'))}" for name in sorted(table)]
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
