"""A new graph on an accelerator: one small program for each op, which all graphs share."""

from __future__ import annotations

import concurrent.futures
import os
import threading
import weakref
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from ... import place
from ...base import settings
from ...ir.kernel import Kernel
from ...ir.plan import Graph, Plan, make_plan
from . import executable, fingerprint
from .executable import Executable

_MOST_THREADS = 16
_by_device: dict[Any, weakref.WeakKeyDictionary[Kernel, Executable]] = {}
forget_all = _by_device.clear


def programs() -> weakref.WeakKeyDictionary[Kernel, Executable]:
    return _by_device.setdefault(place.current_device(), weakref.WeakKeyDictionary())


def uncompiled(graph: Graph) -> list[Kernel]:
    known = programs()
    return list(dict.fromkeys(node[0] for node, _ in graph.live_nodes() if node[0] not in known))


def _compile(kernels: Sequence[Kernel]) -> None:
    """XLA works on one core for a small program, so these are compiled side by side."""
    device, visited, wanted = place.current_device(), place.visit.place, []
    for kernel in kernels:
        graph = Graph.of(kernel)
        key = fingerprint.of_graph(graph) if settings.cache_limit else None
        wanted.append((kernel, graph, make_plan(graph), key))

    def build(kernel: Kernel, graph: Graph, plan: Plan, key: str | None) -> None:
        with place.visiting(visited):
            found = executable.recall(key, device) if key else None
            programs()[kernel] = found or executable.build(graph, plan, (), device, key)

    if len(wanted) == 1 or not threading.main_thread().is_alive():  # no thread starts once Python is exiting
        for each in wanted:
            build(*each)
        return
    pool = concurrent.futures.ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        list(pool.map(build, *zip(*wanted)))
    finally:
        pool.shutdown(cancel_futures=True)


def run(graph: Graph, leaves: Sequence[Any]) -> list[Any]:
    """The outputs. Each temporary is freed after its last use, and each host array is uploaded once."""
    if missing := uncompiled(graph):
        _compile(missing)
    nodes, kept, known = graph.live_nodes(), set(graph.outputs), programs()
    last_uses = {slot: position for position, (node, _) in enumerate(nodes) for slot in node[1:]}
    arrays = {slot: leaves[~slot] for slot in last_uses if slot < 0}
    on_host = [slot for slot, data in arrays.items() if type(data) is np.ndarray]
    with jax.enable_x64(True):
        arrays.update(zip(on_host, jax.device_put([arrays[slot] for slot in on_host], place.current_device())))
    for position, ((kernel, *inputs), outputs) in enumerate(nodes):
        results = known[kernel]([arrays[slot] for slot in inputs])[0]
        arrays.update(pair for pair in zip(outputs, results) if pair[0] in last_uses or pair[0] in kept)
        for slot in inputs:
            if last_uses[slot] == position and slot not in kept:
                arrays.pop(slot, None)
    return [arrays[slot] for slot in graph.outputs]
