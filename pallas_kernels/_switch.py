"""The process-wide switches that lowering reads."""

import contextlib
import os
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import jax


class Switches(NamedTuple):
    enabled: bool
    interpret: bool = False


_switches = Switches(os.environ.get("PADDLE_JAX_KERNELS", "1").strip().lower() not in ("0", "false", "off"))


def current() -> Switches:
    return _switches


def _change(**changes: bool) -> None:
    global _switches
    changed = _switches._replace(**changes)
    if changed != _switches:
        _switches = changed
        jax.clear_caches()  # Compiled programs have the old choice built in.


def is_enabled() -> bool:
    """Whether the kernels are used where they can be."""
    return _switches.enabled


def set_enabled(enabled: bool) -> None:
    """Turn the kernels on or off. A change makes every jitted function compile again."""
    _change(enabled=bool(enabled))


@contextlib.contextmanager
def interpret() -> Iterator[None]:
    """Run the kernels through Pallas's interpreter on any platform: slow, and meant for tests."""
    before = _switches.interpret
    _change(interpret=True)
    try:
        yield
    finally:
        _change(interpret=before)


def cache_token() -> Hashable:
    """A value that changes with the switches, and has the same `repr` in every process."""
    return _switches
