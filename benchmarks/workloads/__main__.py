"""Times one workload under one library, in this process. Takes its settings as JSON, and prints its figures so."""

import importlib
import itertools
import json
import resource
import statistics
import sys
import time

from . import data


def measure(library, name, shapes, seconds, scale, options, waits=False):
    """If it `waits`, it prints a line once it is warm, and reads one before the timing."""
    start = time.perf_counter()
    module = importlib.import_module(f".in_{library}", __package__)
    figures = {"import_s": time.perf_counter() - start}
    batches = data.batches(name, scale)
    batches = itertools.cycle(
        [tuple(map(module.resident, each)) for each in batches] if name in data.LARGE else batches
    )
    start = time.perf_counter()
    step, finish = module.prepare(name, shapes, **options)
    figures["losses"] = [step(*next(batches)) for _ in range(10)]
    figures["cold_s"] = time.perf_counter() - start
    if "paddle_jax" in sys.modules and name not in data.CHANGING:
        engine = sys.modules["paddle_jax"].engine
        for _ in range(200):  # a step is only compiled once that is expected to pay
            engine.wait_for_compiler()
            interpreted = engine.stats().interpreted
            step(*next(batches))
            if engine.stats().interpreted == interpreted:
                break
    if waits:
        print(flush=True)
        input()
    rounds = []
    for _ in range(5 if seconds else 0):
        start, count = time.perf_counter(), 0
        while time.perf_counter() - start < seconds / 5:
            step(*next(batches))
            count += 1
        finish()
        rounds.append(1e3 * (time.perf_counter() - start) / count)
    # Rounds on the same shapes differ only by noise, which only ever adds time.
    figures["step_ms"] = (statistics.median if name in data.CHANGING else min)(rounds or [0])
    return figures | {"peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def describe(names, scale):
    """The shapes of each model's weights, its operations for one step, and this device's rate of products."""
    import jax

    from . import in_jax, in_paddle

    shapes = {name: in_paddle.shapes_of(name) for name in names}
    counted = (name for name in names if name in data.CLASSIFIERS)
    operations = {name: in_jax.operations(name, shapes[name], data.batches(name, scale)[0][0]) for name in counted}
    size = 1024 if jax.default_backend() == "cpu" else 8192
    square, product, times = jax.numpy.ones((size, size)), jax.jit(lambda x: x @ x), []
    for _ in range(20):
        start = time.perf_counter()
        product(square).block_until_ready()
        times.append(time.perf_counter() - start)
    device = f"{jax.devices()[0].device_kind}, jax {jax.__version__}"
    return {"shapes": shapes, "operations": operations, "rate": 2 * size**3 / min(times), "device": device}


settings = json.loads(input())
print(json.dumps({"measure": measure, "describe": describe}[settings.pop("task")](**settings)))
