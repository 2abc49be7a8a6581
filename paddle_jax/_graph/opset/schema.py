"""The signature of each op, as Paddle 3.3.1 declares it. `python -m tests.graph.schema` writes the table."""

from __future__ import annotations

import functools
import json
from pathlib import Path
from typing import Any, NamedTuple


class Schema(NamedTuple):
    # In order. "name[]" is a list of integers and "name()" a number, either of which a tensor supplies.
    operands: list[str]
    # Name -> its type in a file, such as "i32[]", then its default if it has one.
    attributes: dict[str, list[Any]]
    results: int
    # Those for which Paddle has a CPU kernel; empty for an op that needs none.
    dtypes: str


@functools.cache
def schemas() -> dict[str, Schema]:
    table = json.loads(Path(__file__).with_name("schema.json").read_text())
    return {name: Schema(*entry) for name, entry in table.items()}
