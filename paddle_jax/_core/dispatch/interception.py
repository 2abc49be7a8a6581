"""Lets mixed precision change an op's inputs, and lets debuggers and the profiler watch it run."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeAlias

# Gets the op, its arguments in the order of its parameters, and a function that runs it; returns its result.
Observer: TypeAlias = Callable[[Any, list[Any], Callable[[], Any]], Any]


class Policy(Protocol):
    """Hashable, since it is part of a capture's key."""

    def run(self, op: Any, args: list[Any], proceed: Callable[[list[Any]], Any]) -> Any: ...
    def description(self) -> dict[str, Any]: ...
    def __hash__(self) -> int: ...


class _Current(threading.local):
    policy: Policy | None = None
    # How many ops the policy has changed, which tells a stager whether a call depends on it.
    changes = 0


current = _Current()
# The observers, and the ids of the threads that have a policy. While it is empty, an op pays one test of it.
interceptors: dict[Observer | int, None] = {}


def set_policy(policy: Policy | None) -> Policy | None:
    """Give this thread a policy, or None; returns the one before."""
    before, current.policy = current.policy, policy
    if policy is None:
        interceptors.pop(threading.get_ident(), None)
    else:
        interceptors[threading.get_ident()] = None
    return before


@contextlib.contextmanager
def using_policy(policy: Policy | None) -> Iterator[None]:
    before = set_policy(policy)
    try:
        yield
    finally:
        set_policy(before)


def without_policy(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that writes in place, whose target must keep its dtype."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if not interceptors:
            return function(*args, **kwargs)
        with using_policy(None):
            return function(*args, **kwargs)

    return call


def observe(observer: Observer) -> None:
    """Send the ops of every thread through `observer`, until `forget`."""
    interceptors[observer] = None


def forget(observer: Observer) -> None:
    interceptors.pop(observer, None)


def intercept(op: Any, args: list[Any]) -> Any:
    def proceed(args: list[Any]) -> Any:
        run = functools.partial(op, args, {}, True)
        for observer in list(interceptors):
            if not isinstance(observer, int):
                run = functools.partial(observer, op, args, run)
        return run()

    policy = current.policy
    return proceed(args) if policy is None else policy.run(op, args, proceed)
