"""Replacing a file so that, whatever happens, its path holds either the old one or the new one."""

from __future__ import annotations

import contextlib
import errno
import fcntl
import io
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

# Fills an empty, seekable stream, and may use a scratch folder for it.
Writer: TypeAlias = Callable[[IO[bytes], Path], None]

_SCRATCH_PREFIX = ".paddle_jax-saving-"
_LOCK = "lock"
# Where no lock tells whether a save is alive, one that has written nothing for this long is not.
_STALE_SECONDS = 3600
_MEMORY_FOLDER = Path("/dev/shm")
_SPARE_BYTES = 1 << 30


def resolve(path: str) -> Path:
    """The file that saving to `path` would replace, if it may be replaced."""
    if not os.path.basename(path):
        raise ValueError(f"Cannot save to {path!r}: the path must end in a file name.")
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "A checkpoint is one file, and never replaces a folder", path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", path)
    return Path(os.path.abspath(path) if _is_special(path) else os.path.realpath(path))


def _is_special(path: str | Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def write_stream(stream: IO[bytes], write: Writer) -> None:
    """Add to `stream` only once all has been written."""
    with tempfile.TemporaryDirectory(prefix="paddle_jax-") as scratch, io.BytesIO() as whole:
        write(whole, Path(scratch))
        stream.write(whole.getvalue())


def write_file(target: Path, write: Writer) -> None:
    """Write beside `target`, sync, and rename into place."""
    if _is_special(target):  # /dev/null or a pipe
        with target.open("wb") as device:
            return write_stream(device, write)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_leftovers(target.parent)
        with _scratch_folder(target.parent) as scratch:
            with (scratch / "new").open("wb") as stream:
                write(stream, scratch)
                stream.flush()
                with contextlib.suppress(OSError):
                    os.fchmod(stream.fileno(), stat.S_IMODE(target.stat().st_mode))
                os.fsync(stream.fileno())
            os.replace(scratch / "new", target)
    except OSError as error:
        error.add_note(f"Saving {str(target)!r} failed; a file that was there before is unchanged.")
        raise
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # not every file system can
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder, locked for as long as this process uses it."""
    folder = Path(tempfile.mkdtemp(prefix=_own_prefix(), dir=parent))
    try:
        with (folder / "unlocked").open("wb") as lock:
            # The lock gets its name only once it is held, so no other save can see it free.
            with contextlib.suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                os.rename(lock.name, folder / _LOCK)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextlib.contextmanager
def fast_scratch(fallback: Path) -> Iterator[Path]:
    """A folder for files that need never reach a disk: in memory if that has room to spare, else `fallback`."""
    with contextlib.ExitStack() as stack:
        folder = fallback
        with contextlib.suppress(OSError):
            if shutil.disk_usage(_MEMORY_FOLDER).free > _SPARE_BYTES:
                _remove_leftovers(_MEMORY_FOLDER)
                folder = stack.enter_context(_scratch_folder(_MEMORY_FOLDER))
        yield folder


def _is_abandoned(folder: Path) -> bool:
    try:
        with (folder / _LOCK).open("r+b") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Some network file systems keep locks per machine, so a free one proves nothing about the others.
        if folder.name.startswith(_own_prefix()):
            return True
    except BlockingIOError:
        return False
    except OSError:
        pass
    return time.time() - max(each.stat().st_mtime for each in [folder, *folder.iterdir()]) > _STALE_SECONDS


def _own_prefix() -> str:
    return f"{_SCRATCH_PREFIX}{os.uname().nodename}-"


def _remove_leftovers(parent: Path) -> None:
    """Delete what killed saves left in `parent`."""
    for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
        with contextlib.suppress(OSError):
            if _is_abandoned(folder):
                shutil.rmtree(folder)
