"""Records a trace with JAX's profiler, and reads and writes its events."""

from __future__ import annotations

import json
import os
import tempfile
import urllib.parse
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax

from .._core import place
from .._core.runtime import tape

_RESERVED = str.maketrans({each: f"%{ord(each):02X}" for each in "%#,="})


def annotation(name: str, category: str, **details: Any) -> Any:
    """A context manager that makes an event. The trace's own format reserves some characters."""
    details = {key: each.translate(_RESERVED) if isinstance(each, str) else each for key, each in details.items()}
    return jax.profiler.TraceAnnotation(name.translate(_RESERVED), category=category, **details)


class Event(NamedTuple):
    """Times are in microseconds. The category is "Kernel" for XLA's kernels, and "Runtime" for its other work."""

    name: str
    category: str
    start: float
    duration: float
    device: str
    thread: str
    details: dict[str, Any]


def _events(xspace: bytes) -> Iterator[Event]:
    for plane in jax.profiler.ProfileData.from_serialized_xspace(xspace).planes:
        for index, line in enumerate(plane.lines):
            for each in line.events:
                details = {
                    key: urllib.parse.unquote(value) if isinstance(value, str) else value
                    for key, value in each.stats
                    if key[:1] != "_" and isinstance(value, str | int | float)
                }
                category = details.pop("category", "Kernel" if "hlo_op" in details else "Runtime")
                name, times = urllib.parse.unquote(each.name), (each.start_ns / 1e3, each.duration_ns / 1e3)
                yield Event(name, str(category), *times, plane.name, f"{line.name} ({index})", details)


class ProfilerResult:
    """The events of one recording."""

    def __init__(self, events: list[Event], xspace: bytes | None = None) -> None:
        self.events, self._xspace = events, xspace

    def get_data(self) -> list[Event]:
        return self.events

    def save(self, path: str | os.PathLike[str], format: str = "json") -> None:
        """The format "json" is for Perfetto and chrome://tracing; "pb" is JAX's own trace, for XProf."""
        if format == "pb" and self._xspace is not None:
            Path(path).write_bytes(self._xspace)
        elif format == "json":
            Path(path).write_text(
                json.dumps({"displayTimeUnit": "ms", "traceEvents": list(self._chrome_events())})
            )
        else:
            raise ValueError(
                f"A trace is saved as 'json', or if it was not read from JSON as 'pb'; got {format!r}."
            )

    def _chrome_events(self) -> Iterator[dict[str, Any]]:
        devices, threads = dict[str, int](), dict[tuple[str, str], int]()
        for each in self.events:
            pid = devices.setdefault(each.device, len(devices))
            tid = threads.setdefault((each.device, each.thread), len(threads))
            times = {"ts": each.start, "dur": each.duration, "pid": pid, "tid": tid}
            yield {"ph": "X", "name": each.name, "cat": each.category, **times, "args": each.details}
        for (device, thread), tid in threads.items():
            for kind, name in (("process_name", device), ("thread_name", thread)):
                yield {"ph": "M", "name": kind, "pid": devices[device], "tid": tid, "args": {"name": name}}


def load(path: str | os.PathLike[str]) -> ProfilerResult:
    data = Path(path).read_bytes()
    if data[:1] != b"{":
        return ProfilerResult(list(_events(data)), data)
    entries = json.loads(data)["traceEvents"]
    names = {(each["name"], each.get("tid")): each["args"].get("name") for each in entries if each["ph"] == "M"}

    def event(entry: dict[str, Any]) -> Event:
        where = [names.get((kind, entry["tid"]), "") for kind in ("process_name", "thread_name")]
        return Event(entry["name"], entry.get("cat", ""), entry["ts"], entry["dur"], *where, entry.get("args", {}))  # type: ignore[call-arg]

    return ProfilerResult([event(each) for each in entries if each["ph"] == "X"])


class Recording:
    """A trace under way. It holds the work that is asked for between its start and `stop`, and no other."""

    def __init__(self) -> None:
        place.devices()
        tape.synchronize()
        options = jax.profiler.ProfileOptions()
        options.python_tracer_level = 0  # an event for every Python call would swamp the rest
        self._folder = tempfile.TemporaryDirectory(prefix="paddle_jax_trace")
        jax.profiler.start_trace(self._folder.name, profiler_options=options)

    def stop(self) -> ProfilerResult:
        with self._folder:
            try:
                tape.synchronize()
            finally:
                jax.profiler.stop_trace()
            return load(next(Path(self._folder.name).rglob("*.xplane.pb")))
