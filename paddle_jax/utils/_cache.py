"""Writing into a cache folder that other processes read and write at the same time."""

import contextlib
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_SCRATCH_PREFIX = ".paddle_jax-partial-"


@contextlib.contextmanager
def exclusive_scratch(folder: Path) -> Iterator[Path]:
    """An empty hidden folder inside `folder`, from which finished files are renamed into place.

    One process at a time gets one, so work is not done twice. Where the file system cannot lock a folder, work
    may be repeated, but the renames still keep every visible file whole.
    """
    folder.mkdir(parents=True, exist_ok=True)
    prefix = f"{_SCRATCH_PREFIX}{os.uname().nodename}@"
    with contextlib.ExitStack() as stack:
        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            # A child forked meanwhile shares the descriptor, so closing it would not be enough.
            stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
            for left_by_a_killed_process in folder.glob(f"{prefix}*"):
                shutil.rmtree(left_by_a_killed_process)
        yield Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=prefix, dir=folder)))
