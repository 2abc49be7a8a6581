"""Keeps a run's writes from the user's files.

The run works in a mirror of the file system, in which everything is a link to the original until it is written.
So it reads back what it wrote, and the next run starts from the same files as this one did.
"""

from __future__ import annotations

import builtins
import contextlib
import fcntl
import functools
import io
import itertools
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from . import wrapping

# Native code does not come through `open`. What it may write by a relative path is copied ahead, within limits.
_MOST_ENTRIES, _MOST_BYTES, _LARGEST_FILE = 2000, 128 << 20, 16 << 20
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# The functions of `os` that take paths, with the name of each path and what is done to it.
_OS_FUNCTIONS = {
    **dict.fromkeys(("stat", "lstat", "access", "listdir", "scandir", "readlink"), (("path", "read"),)),
    **dict.fromkeys(("chdir", "rmdir", "chmod", "utime", "truncate"), (("path", "change"),)),
    **dict.fromkeys(("mkdir", "remove", "unlink"), (("path", "name"),)),
    **dict.fromkeys(("rename", "replace"), (("src", "name"), ("dst", "name"))),
    "link": (("src", "change"), ("dst", "name")),
    "symlink": (("src", "text"), ("dst", "name")),
}
# Real Paddle's C++ opens these files. Each function has the position and name of a prefix, and whether it writes.
_PADDLE_FUNCTIONS = {
    "jit.save": (1, "path", True),
    "jit.load": (0, "path", False),
    "onnx.export": (1, "path", True),
    "static.save": (1, "model_path", True),
    "static.save_inference_model": (0, "path_prefix", True),
    "static.load_inference_model": (0, "path_prefix", False),
}
# The script gets another.
_is_link = os.path.islink


def _is_under(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


class _Function:
    """Like a built-in function, it does not become a method where a class keeps it."""

    def __init__(self, original: Any, around: wrapping.Around) -> None:
        functools.update_wrapper(self, original)
        self._original, self._around = original, around
        self.__module__ = "os" if original.__module__ == os.name else "builtins"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._around(self._original, *args, **kwargs)

    def __reduce__(self) -> str:
        return str(self._original.__name__)


class Mirror:
    def __init__(self, root: str, shared: Sequence[str]) -> None:
        self.root, self._shared, self._inside = root, shared, threading.local()

    def make(self, folder: str) -> str:
        """Start the mirror, and return what stands for the working directory `folder`."""
        os.symlink(os.sep, self.root)
        self._own_folder(folder)
        entries, room = _MOST_ENTRIES, _MOST_BYTES
        for name in sorted(os.listdir(folder), key=lambda each: os.path.isdir(os.path.join(folder, each))):
            tree = [] if name[0] == "." else list(itertools.islice(_tree(os.path.join(folder, name)), entries + 1))
            if len(tree) > entries or _is_under(self.root, os.path.join(folder, name)):
                continue  # all of a tree or none: searches do not follow links to folders inside it
            entries -= len(tree)
            for path in tree:
                with contextlib.suppress(OSError):
                    if os.path.isdir(path):
                        self._own_folder(path)
                    elif os.path.isfile(path) and (size := os.path.getsize(path)) <= min(room, _LARGEST_FILE):
                        room -= size
                        self._own_file(path, keep=True)
        return self.root + folder

    def _own_folder(self, path: str) -> None:
        """Make the twin of a folder a real one, which holds links."""
        twin = (self.root + path).rstrip(os.sep)
        if path != os.sep:
            self._own_folder(os.path.dirname(path))
            if os.path.isdir(path) and not (os.access(os.path.dirname(path), os.R_OK) or os.path.lexists(twin)):
                os.symlink(path, twin)  # its parent could not be listed
        if _is_link(twin) and os.path.isdir(twin):
            original = os.path.realpath(twin)
            os.unlink(twin)
            os.mkdir(twin)
            for name in os.listdir(original) if os.access(original, os.R_OK) else ():
                os.symlink(os.path.join(original, name), os.path.join(twin, name))

    def _own_file(self, path: str, keep: bool) -> None:
        twin = self.root + path
        if _is_link(twin):
            original = os.path.realpath(twin)
            spare = os.path.join(os.path.dirname(self.root), "copy")
            if keep and os.path.exists(original):
                os.replace(shutil.copy2(original, spare), twin)
            else:
                os.unlink(twin)

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """A loader's workers write too."""
        lock = os.open(self.root, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        finally:
            os.close(lock)

    def _target(self, path: str, use: str) -> str:
        """The path to take instead, to "read", "change" or "replace" a file, or to alter only its "name"."""
        folder, name = os.path.split(path.rstrip(os.sep) or path)
        if use == "name" and name not in (os.curdir, os.pardir):
            real = os.path.join(os.path.realpath(folder), name)
        else:
            real = os.path.realpath(path)
        if any(_is_under(real, each) for each in (self.root, *self._shared)):
            return path
        twin = self.root + real
        if use == "read":
            is_own = os.path.realpath(twin) != real or not os.path.exists(twin)
            return twin if is_own and (os.path.isabs(path) or os.path.exists(twin)) else path
        was_moved = any(os.path.lexists(e) > os.path.lexists(self.root + e) for e in (real, os.path.dirname(real)))
        if was_moved and _is_under(renamed := os.path.abspath(path), self.root):
            twin, real = renamed, renamed.removeprefix(self.root)
        if use != "name" and os.path.exists(real) and not (os.path.isfile(real) or os.path.isdir(real)):
            return path  # a device or a pipe
        with self._alone():
            if use != "name" and os.path.isdir(twin):
                self._own_folder(real)
            else:
                self._own_folder(os.path.dirname(real))
                if use != "name":
                    self._own_file(real, keep=use == "change")
        if not _is_under(os.path.realpath(os.path.dirname(twin) if use == "name" else twin), self.root):
            raise PermissionError(f"paddle-jax compare could not redirect a write to {path}, and so refuses it")
        return twin

    def redirected(self, path: Any, use: str) -> Any:
        if use == "text" or not isinstance(path, (str, bytes, os.PathLike)) or vars(self._inside).get("is_so"):
            return path
        self._inside.is_so = True
        try:
            text = os.fsdecode(path)
            target = text and self._target(text, use)
        finally:
            self._inside.is_so = False
        return path if target == text else os.fsencode(target) if isinstance(path, bytes) else target

    def _taking(self, paths: Sequence[tuple[str, str]]) -> wrapping.Around:
        def around(call: Any, *args: Any, **kwargs: Any) -> Any:
            given = list(args)
            if all(kwargs.get(each) is None for each in ("dir_fd", "src_dir_fd", "dst_dir_fd")):
                for position, (name, use) in enumerate(paths):
                    _change_argument(given, kwargs, position, name, functools.partial(self.redirected, use=use))
            return call(*given, **kwargs)

        return around

    def redirect_python(self) -> None:
        def opening(call: Any, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
            use = "replace" if "w" in mode else "change" if set(mode) & set("ax+") else "read"
            return call(self.redirected(file, use), mode, *args, **kwargs)

        def opening_raw(call: Any, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
            if kwargs.get("dir_fd") is None:
                path = self.redirected(path, "change" if flags & _WRITING else "read")
            return call(path, flags, *args, **kwargs)

        def is_users_link(call: Any, path: Any) -> bool:
            """`os.walk` must enter the folders that are links only here."""
            return bool(call(path)) and not (
                _is_under(os.path.abspath(os.fsdecode(path)), self.root) and not call(os.readlink(path))
            )

        builtins.open = io.open = _Function(open, opening)  # type: ignore[assignment]
        arounds = {name: self._taking(paths) for name, paths in _OS_FUNCTIONS.items()} | {"open": opening_raw}
        for name, around in arounds.items():
            original = getattr(os, name)
            setattr(os, name, _Function(original, around))
            for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
                able.update([getattr(os, name)] * (original in able))
        wrapping.wrap(os.path, "islink", is_users_link)
        # It goes on by descriptors, so it must start from a folder that is the run's own.
        wrapping.wrap(shutil, "rmtree", self._taking([("path", "change")]))

    def redirect_paddle(self, paddle: Any) -> None:
        def prefix(path: Any, writes: bool) -> Any:
            if not isinstance(path, (str, os.PathLike)):
                return path
            folder, start = os.path.split(os.fspath(path))
            if not writes:
                return os.path.join(self.redirected(folder, "read"), start)
            with contextlib.suppress(OSError):
                os.makedirs(folder, exist_ok=True)
            folder = self.redirected(folder or os.curdir, "change")
            for name in os.listdir(folder):
                if name.startswith(f"{start}."):
                    self.redirected(os.path.join(folder, name), "change")
            return os.path.join(folder, start)

        def around(position: int, name: str, writes: bool, call: Any, /, *args: Any, **kwargs: Any) -> Any:
            given = list(args)
            _change_argument(given, kwargs, position, name, functools.partial(prefix, writes=writes))
            return call(*given, **kwargs)

        for path, how in _PADDLE_FUNCTIONS.items():
            wrapping.wrap_paths(paddle, path, functools.partial(around, *how))


def _change_argument(
    args: list[Any], kwargs: dict[str, Any], position: int, name: str, change: Callable[[Any], Any]
) -> None:
    if position < len(args):
        args[position] = change(args[position])
    elif name in kwargs:
        kwargs[name] = change(kwargs[name])


def _tree(path: str) -> Iterator[str]:
    """A path and all below it, parents first, without links."""
    if not _is_link(path):
        yield path
        with contextlib.suppress(OSError), os.scandir(path) as entries:
            for entry in entries:
                yield from _tree(entry.path)
