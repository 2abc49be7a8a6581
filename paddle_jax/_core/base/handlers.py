"""Whether the code that is calling us stands ready to catch the error of a check, and go on.

A frame's bytecode says which handlers cover the call that it is making. That works without source, and costs the
code nothing until it is asked.
"""

from __future__ import annotations

import bisect
import contextlib
import dis
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from .cache import Cache
from .callers import is_users

_Errors = tuple[type[Exception], ...]
# What checks raise.
_ERRORS = (ValueError, IndexError, ZeroDivisionError, OverflowError)
_BROAD = (Exception, BaseException)
_GLOBALS = ("LOAD_GLOBAL", "LOAD_NAME")
_NEVER_FALL_THROUGH = ("RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")
_MOST_SITES = 4096


class _Site(NamedTuple):
    """What surrounds one call in one function."""

    # Held so that its id stays its own.
    code: CodeType
    # A handler names one of the errors.
    is_expected: bool
    # A handler of every error can go on afterwards, and no loop lies between it and the call.
    is_forgiven: bool
    is_in_loop: bool


class _Bytecode:
    def __init__(self, frame: FrameType) -> None:
        listing: Any = dis.Bytecode(frame.f_code)
        self._steps = [each for each in listing if each.opname != "EXTENDED_ARG"]
        self._offsets = [each.offset for each in self._steps]
        self._entries, self._frame = listing.exception_entries, frame

    def _at(self, offset: int) -> int:
        return bisect.bisect_left(self._offsets, offset)

    def _reachable(self, start: int) -> list[dis.Instruction]:
        """What can run from step `start` on, if nothing raises."""
        seen, waiting = set(), [start]
        while waiting:
            if (position := waiting.pop()) not in seen and position < len(self._steps):
                seen.add(position)
                step = self._steps[position]
                waiting += [self._at(step.argval)] if step.opcode in dis.hasjrel else []
                waiting += [] if step.opname.startswith(_NEVER_FALL_THROUGH) else [position + 1]
        return [self._steps[position] for position in seen]

    def _handlers(self, offset: int) -> Iterator[int]:
        """The offsets that an error at `offset` is sent to, innermost first."""
        seen = set()
        while (entry := next((e for e in self._entries if e.start <= offset < e.end), None)) and entry not in seen:
            seen.add(entry)
            yield (offset := entry.target)

    def _named(self, steps: Iterable[dis.Instruction]) -> list[Any]:
        """What these steps load. None stands for whatever is not a global or a module's attribute."""
        found: list[Any] = []
        for step in steps:
            if step.opname in _GLOBALS:
                found.append(self._frame.f_globals.get(step.argval, self._frame.f_builtins.get(step.argval)))
            elif step.opname == "LOAD_ATTR" and found:
                found[-1] = vars(found[-1]).get(step.argval) if type(found[-1]) is ModuleType else None
            elif step.opname.startswith("LOAD_"):
                found.append(None)
        return [kind for each in found for kind in (each if type(each) is tuple else [each])]

    def _clauses(self, handler: int) -> Iterator[tuple[list[Any], bool]]:
        """The types that each clause of a handler takes, and whether the code can go on from it."""
        start = self._at(handler) + 1
        if self._steps[start - 1].opname != "PUSH_EXC_INFO":
            return
        if self._steps[start].opname == "WITH_EXCEPT_START":  # such as `with suppress(IndexError)`
            on_line = (each for each in self._steps if _line(each) == _line(self._steps[start]))
            yield [each for each in self._named(on_line) if each is not None], True
            return
        while True:
            end = start
            while self._steps[end].opname.startswith(("LOAD_", "BUILD_TUPLE")):
                end += 1
            is_typed = self._steps[end].opname == "CHECK_EXC_MATCH"
            body = self._reachable(end + 2 if is_typed else start)
            kinds = self._named(self._steps[start:end]) if is_typed else [None]
            yield kinds, any(each.opname == "POP_EXCEPT" for each in body)
            if not is_typed:
                return
            start = self._at(self._steps[end + 1].argval)

    def site(self, errors: _Errors) -> _Site:
        code, call = self._frame.f_code, self._frame.f_lasti
        ahead = self._reachable(bisect.bisect_right(self._offsets, call) - 1)
        loop = max(
            (each.argval for each in ahead if each.opcode in dis.hasjrel and each.argval <= call), default=-1
        )
        is_expected = is_forgiven = False
        if is_users(self._frame) and code.co_filename != contextlib.__file__:  # that only passes errors on
            is_expected = code.co_name == "__getitem__" and IndexError in errors  # that ends an iteration
            for handler in self._handlers(call):
                holds_loop = handler in self._handlers(loop)
                for kinds, goes_on in self._clauses(handler):
                    is_expected |= any(_names_an_error(each, errors) for each in kinds)
                    is_broad = any(each is None or any(each is kind for kind in _BROAD) for each in kinds)
                    is_forgiven |= is_broad and goes_on and not holds_loop
        return _Site(code, is_expected, is_forgiven, loop >= 0)


def _line(step: dis.Instruction) -> int | None:
    return step.positions.lineno if step.positions else None


def _names_an_error(kind: Any, errors: _Errors) -> bool:
    return (
        isinstance(kind, type) and kind not in (*_BROAD, object) and any(kind in each.__mro__ for each in errors)
    )


_sites: Cache[tuple[int, int, _Errors], _Site] = Cache(_MOST_SITES)


def _site(frame: FrameType, errors: _Errors) -> _Site:
    key = (id(frame.f_code), frame.f_lasti, errors)
    return _sites.recent(key) or _sites.add(key, lambda: _Bytecode(frame).site(errors))


def would_be_caught(outermost: int | None = None, errors: _Errors = _ERRORS) -> bool:
    """Whether a caller, inside the frame whose id is `outermost`, has written a handler for one of `errors`.

    One that takes every error around a loop guards a whole run rather than a call. It does not count: the next
    flush is within it too.
    """
    inner: list[FrameType] = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and id(frame) != outermost and not is_users(frame):  # the op's own loops do not count
        frame = frame.f_back
    while frame is not None and id(frame) != outermost:
        code = frame.f_code
        if (code.co_exceptiontable or code.co_name == "__getitem__") and is_users(frame):
            site = _site(frame, errors)
            if site.is_expected or (
                site.is_forgiven and not any(_site(each, errors).is_in_loop for each in inner)
            ):
                return True
        inner.append(frame)
        frame = frame.f_back
    return False
