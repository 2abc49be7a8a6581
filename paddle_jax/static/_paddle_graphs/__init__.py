"""Reads the graphs that Paddle writes, PIR JSON and ProgramDesc, and translates them into Programs."""

from __future__ import annotations

from ..._graph.formats import pir_reader, program_desc
from ..._graph.opset.graph import MAX_BYTES, Graph
from ...checkpoint._errors import Refusal
from .._program import Program
from . import (
    _array_rules,
    _detection_rules,
    _loss_rules,
    _math_rules,
    _network_rules,
    _shape_rules,
)
from ._translation import translate


def parse(data: bytes) -> Graph:
    """The graph in a file, as Paddle wrote it. Raises Refusal, to which the caller adds the file's name."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"its graph is larger than {MAX_BYTES >> 20} MiB")
    if data[:1] not in (b"{", b"\x0a"):
        raise Refusal("it is not a Paddle graph: it starts like neither PIR JSON nor a ProgramDesc")
    return pir_reader.parse(data) if data[:1] == b"{" else program_desc.parse(data)


def read_program(data: bytes) -> Program:
    """The Program for a graph file's contents. Raises Refusal, which lists every op that has no translation."""
    return translate(parse(data))
