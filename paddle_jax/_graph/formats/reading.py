"""Tells the formats of Paddle's graphs apart by content."""

from __future__ import annotations

from ...checkpoint._errors import Refusal
from ..opset.graph import MAX_BYTES, Graph
from . import pir_reader, program_desc


def parse(data: bytes) -> Graph:
    """The graph in a file, as Paddle wrote it. Raises Refusal, to which the caller adds the file's name."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"its graph is larger than {MAX_BYTES >> 20} MiB")
    if data[:1] not in (b"{", b"\x0a"):
        raise Refusal("it is not a Paddle graph: it starts like neither PIR JSON nor a ProgramDesc")
    return pir_reader.parse(data) if data[:1] == b"{" else program_desc.parse(data)
