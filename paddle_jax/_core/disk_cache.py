"""Compiled programs on disk, so that a second run skips XLA. Any fault here only costs a compile."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import platform
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jax
import jaxlib

from . import settings

# An entry is this header, the SHA-256 of the rest, then XLA's serialized executable.
_HEADER = b"paddle_jax executable 1\n"
_SUFFIXES = (".executable", ".partial")


@functools.cache
def _machine() -> str:
    """Whatever decides if an executable runs here; a home folder may be shared by different machines."""
    features = platform.processor()
    with contextlib.suppress(OSError, StopIteration), open("/proc/cpuinfo") as lines:
        features = next(line for line in lines if line.startswith(("flags", "Features")))
    flags = os.environ.get("XLA_FLAGS")
    return repr((jax.__version__, jaxlib.__version__, platform.machine(), os.cpu_count(), features, flags))


def _folder() -> Path | None:
    """The cache folder, unless it is off, or others could put machine code in it."""
    if not settings.cache_limit:
        return None
    folder = settings.cache_folder / "executables"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        return None
    private = not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return folder if private else None


def _read(path: Path, lowered: Any, devices: Sequence[Any]) -> Any:
    from jax.experimental.serialize_executable import deserialize_and_load

    content = path.read_bytes()
    start = len(_HEADER) + hashlib.sha256().digest_size
    if content[:start] != _HEADER + hashlib.sha256(content[start:]).digest():
        raise ValueError("damaged cache entry")
    path.touch()
    return deserialize_and_load(content[start:], lowered.in_tree, lowered.out_tree, devices[0].client, devices)


def _write(path: Path, compiled: Any) -> None:
    from jax.experimental.serialize_executable import serialize

    payload = serialize(compiled)[0]
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
        file.write(_HEADER + hashlib.sha256(payload).digest() + payload)
    os.replace(file.name, path)


def _prune(folder: Path) -> None:
    entries = [(entry.stat(), entry.path) for entry in os.scandir(folder) if entry.name.endswith(_SUFFIXES)]
    excess = sum(status.st_size for status, _ in entries) - settings.cache_limit
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
        if excess <= 0:
            break
        os.remove(path)
        excess -= status.st_size


def load_or_compile(lowered: Any, *devices: Any) -> tuple[Any, bool]:
    """The executable for a lowered program, and whether it came from the cache."""
    folder = _folder()
    if folder is None or any(each.process_index != jax.process_index() for each in devices):
        return lowered.compile(), False
    identity = repr(
        (_machine(), [(each.device_kind, each.id) for each in devices], devices[0].client.platform_version)
    )
    path = folder / (hashlib.sha256((identity + lowered.as_text()).encode()).hexdigest() + _SUFFIXES[0])
    with contextlib.suppress(Exception):
        return _read(path, lowered, devices), True
    compiled = lowered.compile()
    with contextlib.suppress(Exception):
        _write(path, compiled)
    with contextlib.suppress(OSError):
        _prune(folder)
    return compiled, False
