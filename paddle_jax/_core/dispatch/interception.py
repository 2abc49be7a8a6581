"""Lets mixed precision change an op's inputs, and lets debuggers and the profiler watch it run."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable
from typing import Any, Protocol

from ..base.recorder import Function, Observer, Recorder, active, current


class Policy(Protocol):
    """Hashable, since it is part of a capture's key."""

    def run(self, op: Any, args: list[Any], proceed: Callable[[list[Any]], Any]) -> Any: ...
    def description(self) -> dict[str, Any]: ...
    def __hash__(self) -> int: ...


class _Casts(threading.local):
    # How many inputs a policy has changed, which tells a stager whether a call depends on it.
    count = 0


casts = _Casts()


class _Casting(Recorder):
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    @property
    def policy(self) -> Policy:  # type: ignore[override]
        return self._policy

    def run(self, op: Any, args: list[Any]) -> Any:
        return self._policy.run(op, args, functools.partial(super().run, op))


def set_policy(policy: Policy | None) -> None:
    """Give this thread a policy, or None, until the innermost `using_policy` ends."""
    current.top.replace("precision", None if policy is None else _Casting(policy))


def using_policy(policy: Policy | None) -> contextlib.AbstractContextManager[None]:
    return current.top.using("precision", None if policy is None else _Casting(policy))


def without_policy(function: Function) -> Function:
    """For a function that writes in place, whose target must keep its dtype."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if not active or current.top.policy is None:
            return function(*args, **kwargs)
        with using_policy(None):
            return function(*args, **kwargs)

    return call  # type: ignore[return-value]


def observe(observer: Observer) -> None:
    """Send the ops of every thread through `observer`, until `forget`."""
    active[observer] = None


def forget(observer: Observer) -> None:
    active.pop(observer, None)
