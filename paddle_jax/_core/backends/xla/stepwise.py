"""For code whose graphs never return to an accelerator: one small program for each op, which all graphs share."""

from __future__ import annotations

import concurrent.futures
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from ... import place
from ...base import machine, settings
from ...ir.kernel import Kernel
from ...ir.plan import Graph, Plan, make_plan
from ...passes.lifetimes import with_last_uses
from . import executable, fingerprint, resizing
from .executable import Executable

_MOST_THREADS = 16
_by_device: dict[Any, weakref.WeakKeyDictionary[Kernel, Executable]] = {}
forget_all = _by_device.clear


def programs(device: jax.Device) -> weakref.WeakKeyDictionary[Kernel, Executable]:
    return _by_device.setdefault(device, weakref.WeakKeyDictionary())


def uncompiled(graph: Graph, device: jax.Device) -> list[Kernel]:
    known = programs(device)
    return list(dict.fromkeys(node[0] for node, _ in graph.live_nodes() if node[0] not in known))


def _compile(kernels: Sequence[Kernel], device: jax.Device) -> None:
    """XLA works on one core for a small program, so these are compiled side by side."""
    where, wanted = place.current_place(), []
    for kernel in kernels:
        graph = Graph.of(kernel)
        key = fingerprint.of_graph(graph) if settings.cache_limit else None
        wanted.append((kernel, graph, make_plan(graph), key))

    def build(kernel: Kernel, graph: Graph, plan: Plan, key: str | None) -> None:
        with place.visiting(where):
            found = executable.recall(key, device) if key else None
            programs(device)[kernel] = found or executable.build(graph, plan, (), device, key)

    if len(wanted) == 1 or not threading.main_thread().is_alive():  # no thread starts once Python is exiting
        for each in wanted:
            build(*each)
        return
    pool = concurrent.futures.ThreadPoolExecutor(min(machine.cores(), _MOST_THREADS))
    try:
        list(pool.map(build, *zip(*wanted)))
    finally:
        pool.shutdown(cancel_futures=True)


def prepared(graph: Graph, device: jax.Device) -> Callable[[Sequence[Any]], list[Any]]:
    """A function from leaves to outputs. It uploads each host array once, and frees each after its last use."""
    if missing := uncompiled(graph, device):
        _compile(missing, device)
    steps, known = with_last_uses(graph), programs(device)
    used = {slot for node, *_ in steps for slot in node[1:] if slot < 0}

    def run(leaves: Sequence[Any]) -> list[Any]:
        arrays = dict(zip(used, resizing.unpadded([leaves[~slot] for slot in used])))
        on_host = [slot for slot, data in arrays.items() if type(data) is np.ndarray]
        with jax.enable_x64(True):
            arrays.update(zip(on_host, jax.device_put([arrays[slot] for slot in on_host], device)))
        for (kernel, *inputs), outputs, dead in steps:
            arrays.update(zip(outputs, known[kernel]([arrays[slot] for slot in inputs])[0]))
            for slot in dead:
                del arrays[slot]
        return [arrays[slot] for slot in graph.outputs]

    return run
