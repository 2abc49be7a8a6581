"""A graph of Paddle's ops, and the limits on reading one.

In the format "PIR" it is in the op set: `schema.py` has each op's operands and attributes, and a variable is
assigned once. A ProgramDesc has the same form, under the names of Paddle 2.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...checkpoint._errors import Refusal

MAX_BYTES = 256 << 20
MAX_OPS = 1_000_000
MAX_BLOCK_DEPTH = 20
MAX_RANK = 32

# Our dialect. A call of the API by its name, for what has no form in Paddle's ops;
CALL = "paddle_jax.call"
# and a note that variables which were just defined are the results of such a call, which we then make instead.
SAME_AS = "paddle_jax.same_as"

# The numbers by which ProgramDesc files, and some attributes in both formats, name dtypes.
DTYPE_CODES = {
    0: "bool", 1: "int16", 2: "int32", 3: "int64", 4: "float16", 5: "float32", 6: "float64", 20: "uint8",
    21: "int8", 22: "bfloat16", 23: "complex64", 24: "complex128",
}  # fmt: skip


def damaged(what: str) -> Refusal:
    return Refusal(f"its graph is damaged or cut short: {what}")


@dataclass
class Var:
    """A tensor, or a list of them that grows as the graph runs. A size of -1 is unknown."""

    dtype: str = "float32"
    shape: tuple[int, ...] = ()
    persistable: bool = False
    parameter: bool = False
    stop_gradient: bool = True
    is_array: bool = False
    is_data: bool = False

    def __post_init__(self) -> None:
        if len(self.shape) > MAX_RANK or not all(type(size) is int and size < 1 << 62 for size in self.shape):
            raise damaged(f"a variable has the shape {str(list(self.shape))[:80]}")
        self.shape = tuple(max(size, -1) for size in self.shape)


@dataclass(eq=False)
class Node:
    """One op. PIR's slots are positions, and ProgramDesc's are names; each holds a name, names, or None."""

    type: str
    inputs: dict[Any, Any]
    outputs: dict[Any, Any]
    attributes: dict[str, Any] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)
    # The call of the API that it was made for, if that is known.
    origin: str = ""


@dataclass
class Block:
    nodes: list[Node] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)

    def walk(self) -> Iterator[Node]:
        for node in self.nodes:
            yield node
            for block in node.blocks:
                yield from block.walk()


@dataclass
class Graph:
    format: str
    block: Block = field(default_factory=Block)
    variables: dict[str, Var] = field(default_factory=dict)
    feeds: list[str] = field(default_factory=list)
    fetches: list[str] = field(default_factory=list)
    # What the predictor calls the outputs.
    fetch_names: list[str] = field(default_factory=list)
    # The values of persistables, where they are at hand.
    weights: dict[str, np.ndarray] = field(default_factory=dict)
    signature: dict[str, Any] = field(default_factory=dict)
    op_count: int = 0

    def blocks(self) -> list[Block]:
        return [self.block, *(block for node in self.block.walk() for block in node.blocks)]

    def count_op(self, depth: int) -> None:
        self.op_count += 1
        if self.op_count > MAX_OPS:
            raise Refusal(f"its graph has more than {MAX_OPS} ops")
        if depth > MAX_BLOCK_DEPTH:
            raise Refusal(f"its graph nests control flow more than {MAX_BLOCK_DEPTH} levels deep")


def names_in(slots: dict[Any, Any]) -> list[str]:
    held = [each if isinstance(each, list) else [each] for each in slots.values()]
    return [name for names in held for name in names if name is not None]
