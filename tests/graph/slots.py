"""Writes `_graph/opset/slots.json` from real Paddle's headers: the names of the operands and results of each
backward op, and of its forward op. Run it under real Paddle."""

import importlib.util
import json
import re
from pathlib import Path

TABLE = Path(__file__).parents[2] / "paddle_jax/_graph/opset/slots.json"


def main():
    package = Path(importlib.util.find_spec("paddle").origin).parent
    slots = {}
    for body in (package / "include/paddle/fluid/pir/dialect/operator/ir/pd_op.h").read_text().split("\nclass "):
        if found := re.search(r'return "pd_op\.(\w+)"', body):
            sides = (re.findall(rf"(\w+)\(\) {{ return {kind}\(", body) for kind in ("operand_source", "result"))
            slots[found[1]] = " -> ".join(map(" ".join, sides))
    forward = {name for name in json.loads(TABLE.with_name("schema.json").read_text()) if f"{name}_grad" in slots}
    kept = {
        name: each
        for name, each in slots.items()
        if re.sub(r"(_double|_triple|_grad)?_grad$", "", name) in forward
    }
    TABLE.write_text(json.dumps(kept, indent=0, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
