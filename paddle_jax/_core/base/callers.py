"""Finds the user's line behind a call into this package."""

import os
import sys
from types import FrameType

import jax

PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
JAX_FOLDER = os.path.dirname(jax.__file__) + os.sep
_WRAPPERS = frozenset({"public", "call", "writing"})


def is_users(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(PACKAGE)


def boundary() -> tuple[FrameType, FrameType]:
    """The innermost frame that is not this package's, and the frame of the function that it called."""
    called = frame = sys._getframe(1)
    while frame.f_back is not None and not is_users(frame):
        called, frame = called if frame.f_code.co_name in _WRAPPERS else frame, frame.f_back
    return frame, called


def user_line() -> str:
    frame = boundary()[0]
    return f'File "{frame.f_code.co_filename}", line {frame.f_lineno}'


def entry_point() -> str:
    """The name of the function of this package that the user's line called."""
    return boundary()[1].f_code.co_name
