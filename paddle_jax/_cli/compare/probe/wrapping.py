"""Puts code around functions of either Paddle. An `around` takes the original, and then its arguments."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

Around = Callable[..., Any]


def found(root: Any, path: str) -> Any:
    """What a dotted path leads to, or None: releases of Paddle differ in what they have."""
    return functools.reduce(lambda owner, name: getattr(owner, name, None), filter(None, path.split(".")), root)


def wrap(owner: Any, name: str, around: Around) -> None:
    original = getattr(owner, name, None)
    if inspect.isroutine(original):

        @functools.wraps(original)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            return around(original, *args, **kwargs)

        setattr(owner, name, wrapper)


def wrap_paths(paddle: Any, paths: str, around: Around) -> None:
    for path in paths.split():
        owner, _, name = path.rpartition(".")
        wrap(found(paddle, owner), name, around)


def family(base: type) -> list[type]:
    children: list[type] = base.__subclasses__()
    return list(dict.fromkeys([base, *(each for child in children for each in family(child))]))


def updates(paddle: Any, around: Around) -> None:
    """Around each update by an optimizer, but not again around one that it is made of."""
    under_way: list[Any] = []

    def outermost(call: Any, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        if under_way or not paddle.in_dynamic_mode():
            return call(optimizer, *args, **kwargs)
        under_way.append(optimizer)
        try:
            return around(call, optimizer, *args, **kwargs)
        finally:
            under_way.clear()

    for kind in family(paddle.optimizer.Optimizer):
        for name in {"step", "minimize"} & vars(kind).keys():
            wrap(kind, name, outermost)


def batches(paddle: Any, around: Around) -> None:
    """Around the fetching of each batch from a DataLoader."""
    wrapped: set[type] = set()

    def starting(call: Any, loader: Any) -> Any:
        iterator = call(loader)
        if type(iterator) not in wrapped:
            wrapped.add(type(iterator))
            wrap(type(iterator), "__next__", around)
        return iterator

    wrap(paddle.io.DataLoader, "__iter__", starting)
