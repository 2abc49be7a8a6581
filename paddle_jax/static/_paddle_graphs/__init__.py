"""Translates the graphs that Paddle writes, PIR JSON and ProgramDesc, into Programs."""

from __future__ import annotations

from ..._graph.formats.reading import parse
from .._program import Program
from . import (
    _array_rules,
    _detection_rules,
    _fused_rules,
    _gradient_rules,
    _loss_rules,
    _math_rules,
    _network_rules,
    _quantization_rules,
    _shape_rules,
    _signal_rules,
    _structure_rules,
    _training,
)
from ._translation import translate


def read_program(data: bytes) -> Program:
    """The Program for a graph file's contents. Raises Refusal, which lists every op that has no translation."""
    return translate(parse(data))
