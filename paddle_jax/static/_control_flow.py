"""Branches and loops of a Program. They hold nested blocks, and a run reads the condition to choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ._catalog import register

Body = Callable[..., list[Any]]


@register("cond")
def _cond(predicate: Any, if_true: Body, if_false: Body) -> list[Any]:
    return if_true() if predicate else if_false()


@register("while")
def _while(going: Any, body: Body, carried: Sequence[Any]) -> Sequence[Any]:
    while going:
        going, *carried = body(*carried)
    return carried
