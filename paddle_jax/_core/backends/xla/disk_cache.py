"""Compiled programs on disk, so that a second run skips XLA, and notes that let it skip tracing too.

Any fault here only costs a compile.
"""

from __future__ import annotations

import functools
import hashlib
import json
import math
import os
import platform
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jaxlib

from ...base import flags, interrupts, machine, settings, traits

# An entry is this header, the SHA-256 of the rest, then XLA's serialized executable or a note in JSON.
_HEADER = b"paddle_jax executable 1\n"
_PROGRAM, _NOTE, _LOOP, _PARTIAL = _SUFFIXES = (".executable", ".note", ".loop", ".partial")
_DIGEST_BYTES = hashlib.sha256().digest_size
_SHARE_KEPT = 0.9
# Any array of seven axes or more, but for `peers.TURN`.
_SEVEN_AXES = re.compile(r"tensor<(?!(?:1x){9}i32>)(?:\d+x){7}")
_sizes: dict[Path, float] = {}


class Compiled(NamedTuple):
    run: Any
    from_disk: bool
    # Its name in the cache, if it is there.
    name: str | None = None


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


@functools.cache
def _identity(devices: tuple[Any, ...]) -> str:
    """Whatever decides if an executable runs here; a home folder may be shared by different machines."""
    software = jax.__version__, jaxlib.__version__, devices[0].client.platform_version, os.environ.get("XLA_FLAGS")
    host = platform.machine(), machine.cores(), sorted(machine.features())
    return repr((software, host, [(each.device_kind, each.id) for each in devices]))


def _name(text: str, devices: tuple[Any, ...], suffix: str) -> str:
    return hashlib.sha256((_identity(devices) + text).encode()).hexdigest() + suffix


def _read(path: Path) -> bytes:
    content = path.read_bytes()
    start = len(_HEADER) + _DIGEST_BYTES
    if content[:start] != _HEADER + hashlib.sha256(content[start:]).digest():
        raise ValueError("damaged cache entry")
    path.touch()
    return content[start:]


def _write(path: Path, payload: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=_PARTIAL, delete=False) as file:
        file.write(_HEADER + hashlib.sha256(payload).digest() + payload)
    os.replace(file.name, path)
    # Listing a full cache takes longer than a small compile, so its size is carried along between listings.
    size = _sizes.get(path.parent, math.inf) + len(payload) + len(_HEADER) + _DIGEST_BYTES
    with interrupts.tolerating(OSError):
        _sizes[path.parent] = size if size <= settings.cache_limit else _pruned_size(path.parent)


def _pruned_size(folder: Path) -> int:
    entries = [(entry.stat(), entry.path) for entry in os.scandir(folder) if entry.name.endswith(_SUFFIXES)]
    size = sum(status.st_size for status, _ in entries)
    goal = settings.cache_limit if size <= settings.cache_limit else _SHARE_KEPT * settings.cache_limit
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
        if size <= goal:
            break
        os.remove(path)
        size -= status.st_size
    return size


def load(name: str, in_tree: Any, out_tree: Any, devices: Sequence[Any]) -> Compiled | None:
    from jax.experimental.serialize_executable import deserialize_and_load

    folder = _folder()
    with interrupts.tolerating(Exception):
        if folder is not None:
            run = deserialize_and_load(_read(folder / name), in_tree, out_tree, devices[0].client, devices)
            return Compiled(run, True, name)
    return None


def _options(text: str, kind: str) -> dict[str, Any]:
    if kind == "gpu" and flags.is_deterministic():
        return {"xla_gpu_deterministic_ops": True}
    # YNNPACK adds axes of its own, and then overruns its buffers for eight: jax-ml/jax#39257.
    if traits.of(kind).on_host and _SEVEN_AXES.search(text):
        return {"xla_cpu_experimental_ynn_fusion_type": ""}
    return {}


def load_or_compile(lowered: Any, *devices: Any) -> Compiled:
    from jax.experimental.serialize_executable import serialize

    folder, text = _folder(), lowered.as_text()
    options = _options(text, devices[0].platform)
    # The processes of a GPU program share the tuning of its kernels, so all or none must compile it.
    spans_processes = any(each.process_index != jax.process_index() for each in devices)
    is_shared = spans_processes and not traits.of(devices[0].platform).on_host
    if folder is None or is_shared:
        return Compiled(lowered.compile(options or None), False)
    name = _name(text + repr(options), devices, _PROGRAM)
    if found := load(name, lowered.in_tree, lowered.out_tree, devices):
        return found
    run = lowered.compile(options or None)
    with interrupts.tolerating(Exception):
        _write(folder / name, serialize(run)[0])
        return Compiled(run, False, name)
    return Compiled(run, False)


def loop_code(description: str, make: Callable[[], bytes]) -> bytes:
    """The object file of one of the interpreter's loops: `make()`, unless an earlier process has kept it."""
    if (folder := _folder()) is None:
        return make()
    path = folder / (hashlib.sha256(description.encode()).hexdigest() + _LOOP)
    with interrupts.tolerating(OSError, ValueError):
        return _read(path)
    code = make()
    with interrupts.tolerating(OSError):
        _write(path, code)
    return code


def write_note(key: str, device: Any, note: Any) -> None:
    with interrupts.tolerating(OSError):
        if (folder := _folder()) is not None:
            _write(folder / _name(key, (device,), _NOTE), json.dumps(note).encode())


def read_note(key: str, device: Any) -> Any:
    name = _name(key, (device,), _NOTE)
    # Most graphs have none, and this is asked once for each.
    if os.access(f"{settings.cache_folder}/executables/{name}", os.F_OK) and (folder := _folder()) is not None:
        with interrupts.tolerating(OSError, ValueError):
            return json.loads(_read(folder / name))
    return None
