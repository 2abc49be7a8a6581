"""Replacing a file so that, whatever happens, its path holds either the old one or the new one."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import secrets
import shutil
import socket
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

import filelock

from .._core.base.interrupts import HeldSignals, Uninterrupted, tolerating
from . import _nesting

# Fills an empty, seekable stream.
Writer: TypeAlias = Callable[[IO[bytes]], object]

_SCRATCH_PREFIX = ".paddle_jax-saving-"
_LOCK = "lock"
# Made once the lock is held, so that no other save can take a free lock for a dead one's too early.
_WAS_LOCKED = "locked"
# Where no lock tells whether a save is alive, one that has written nothing for this long is not.
_STALE_SECONDS = 3600


def resolve(path: str) -> Path:
    """The file that saving to `path` would replace, if it may be replaced."""
    if os.path.basename(path) in ("", os.curdir, os.pardir):
        raise ValueError(f"Cannot save to {path!r}: the path must end in a file name.")
    if os.pardir in Path(path).parts:  # "p/../m" can only be opened if there is a folder p
        os.makedirs(os.path.dirname(path), exist_ok=True)
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "A checkpoint is one file, and never replaces a folder", path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", path)
    return Path(os.path.abspath(path) if is_special(path) else os.path.realpath(path))


def is_special(path: str | Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def write_stream(stream: IO[bytes], write: Writer) -> None:
    """Add to `stream` only once all has been written."""
    with io.BytesIO() as whole:
        write(whole)
        stream.write(whole.getvalue())


class Turn:
    """A save's place among those to one file. A later save that is ready first cancels it, and need not wait."""

    def __init__(self, target: Path) -> None:
        self.target, self.is_cancelled = target, False
        self.staged: Path | None = None
        self._earlier = [each for each in _turns.copy() if each.target == target]
        _turns.append(self)

    def replace_target(self) -> None:
        """A cancelled save's file is deleted, so that it cannot be renamed however the two interleave."""
        assert self.staged is not None
        with HeldSignals():  # one that raised in between would lose both saves
            for each in self._earlier:
                each.is_cancelled = True
                if each.staged is not None:
                    with tolerating(OSError):
                        each.staged.unlink()
            if not self.is_cancelled:
                os.replace(self.staged, self.target)

    def end(self) -> None:
        self._earlier = []
        _turns.remove(self)


_turns: list[Turn] = []


def write_file(target: Path, write: Writer, turn: Turn | None = None) -> None:
    """Write beside `target`, sync, and rename into place."""
    if is_special(target):  # /dev/null or a pipe
        with target.open("wb") as device:
            return write_stream(device, write)
    turn, is_nested = turn or Turn(target), _nesting.is_nested()
    try:
        if turn.is_cancelled:
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with _scratch_folder(target.parent, locks=not is_nested) as scratch:
            turn.staged = scratch / "new"
            with turn.staged.open("wb") as stream:
                write(stream)
                stream.flush()
                with tolerating(OSError):
                    turn.staged.chmod(stat.S_IMODE(target.stat().st_mode))
                os.fsync(stream.fileno())
            turn.replace_target()
    except OSError as error:
        if not (turn.is_cancelled and isinstance(error, FileNotFoundError)):
            error.add_note(f"Saving {str(target)!r} failed; a file that was there before is unchanged.")
            raise
    finally:
        turn.end()
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    with tolerating(OSError):  # Windows and some file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def _lock_of(folder: Path) -> Iterator[None]:
    """No handler may run inside filelock, which has locks of its own that background saves need."""
    held: list[filelock.BaseFileLock] = []
    try:
        with Uninterrupted():
            held.append(filelock.FileLock(folder / _LOCK, timeout=0, fallback_to_soft=False))
            held[0].acquire()
        yield
    finally:
        with Uninterrupted():
            while held:
                held.pop().release()


@contextlib.contextmanager
def _scratch_folder(parent: Path, locks: bool = True) -> Iterator[Path]:
    """A hidden folder. With `locks`, it is locked for as long as this process uses it, and dead ones go first."""
    if locks:
        _remove_leftovers(parent)
    folder = parent / f"{_own_prefix()}{secrets.token_hex(6)}"
    try:
        folder.mkdir(0o700)
        with contextlib.ExitStack() as stack:
            if locks:
                with tolerating(OSError):
                    stack.enter_context(_lock_of(folder))
                    (folder / _WAS_LOCKED).touch()
            yield folder
    finally:
        with HeldSignals():  # `rmtree` would swallow a handler's error
            shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    try:
        if (folder / _WAS_LOCKED).exists():
            with _lock_of(folder):
                # Some network file systems keep locks per machine, so a free one proves nothing about the others.
                if folder.name.startswith(_own_prefix()):
                    return True
    except filelock.Timeout:
        return False
    except OSError:
        pass
    return time.time() - max(each.stat().st_mtime for each in [folder, *folder.iterdir()]) > _STALE_SECONDS


def _own_prefix() -> str:
    return f"{_SCRATCH_PREFIX}{socket.gethostname()}-"


def _remove_leftovers(parent: Path) -> None:
    """Delete what killed saves left in `parent`."""
    for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
        with tolerating(OSError):
            if _is_abandoned(folder):
                shutil.rmtree(folder)
