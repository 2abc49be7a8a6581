"""Runs the models of one library forward and backward, under whatever `import paddle` gives.

    python zoo.py LIBRARY RESULTS [--all] [--beside PADDLE'S RESULTS]

`zoos/<LIBRARY>_zoo.py` has `models()`, which yields an architecture, a model's name, and ways to build the model.
A way gives the Layer and a function that runs it. Paddle takes the first way that works, and we take the same one.
Each model adds a line to RESULTS, and is skipped if it has one; so a run that was stopped goes on where it was.
"""

import argparse
import faulthandler
import gc
import importlib
import json
import sys
import time
import traceback
from pathlib import Path
from unittest import mock

import harness
import numpy as np
from harness import OUTPUT_TOLERANCE, error, forbid_the_network, noise, seeded, summary

SECONDS_PER_MODEL = 300
# One ReLU that rounds to the other side of zero moves the gradients of a tiny image by about a hundredth.
GRADIENT_TOLERANCE = 3e-2


def read(path):
    """The latest line of each model."""
    lines = path.read_text().splitlines() if path.exists() else []
    return {each["name"]: each for each in map(json.loads, lines)}


def difference(got, want):
    """What is wrong with a model's results, if anything."""
    if "error" in got:
        return got["error"]
    if len(got["outputs"]) != len(want["outputs"]):
        return "another number of outputs"
    for index, pair in enumerate(zip(got["outputs"], want["outputs"])):
        if not error(*pair) <= OUTPUT_TOLERANCE:
            return f"output {index} is off by {error(*pair):.1e}"
    # Some gradients are zero but for rounding, as that of a bias before a normalisation.
    floor = 1e-3 * max((norm for norm, _ in want["gradients"].values()), default=0) + 1e-30
    for name in want["gradients"] | got["gradients"]:
        found, wanted = (each["gradients"].get(name, [0, 0]) for each in (got, want))
        off = np.abs(np.subtract(found, wanted)).max() / (wanted[0] + floor)
        if not off <= GRADIENT_TOLERANCE:
            return f"the gradient of {name} is off by {off:.1e}"
    return None


def tensors_in(result):
    if isinstance(result, dict | list | tuple):
        items = result.values() if isinstance(result, dict) else result
        return [tensor for item in items for tensor in tensors_in(item)]
    return [result] if hasattr(result, "stop_gradient") else []


def measure(build):
    """The outputs, and of each gradient its length and its part along a random direction."""
    import paddle

    np.random.seed(0)
    with paddle.utils.unique_name.guard():
        model, run = build()
    seeded(model)
    with mock.patch.object(paddle, "rand", lambda shape, *_: paddle.to_tensor(noise("rand", shape) % 1)):
        outputs = tensors_in(run())
    terms = [
        (each * paddle.to_tensor(noise("output", each.shape)).astype(each.dtype)).sum().astype("float32")
        for each in outputs
        if each.is_floating_point() and not each.stop_gradient
    ]
    paddle.add_n(terms).backward()
    gradients = {}
    for name, weight in model.named_parameters():
        if weight.grad is not None and (flat := weight.grad.numpy().ravel().astype(float)).any():
            gradients[name] = [np.linalg.norm(flat), flat @ noise(f"{name}.grad", flat.shape)]
    results = {"outputs": [summary(each.numpy()) for each in outputs], "gradients": gradients}
    json.dumps(results, allow_nan=False)
    return results


def described(failure):
    return f"{type(failure).__name__}: {' '.join(str(failure).split())[:200]}"


def first_that_works(ways, use):
    failures = []
    for index, build in ways:
        try:
            return {"way": index, **use(build)}
        except Exception as failure:
            traceback.print_exc()
            failures.append(described(failure))
    return {"error": failures[0]}


def note(path, name, function, *arguments):
    """Add a model's line to the results. It has one even if it ends the process."""
    with path.open("a") as file:
        print(json.dumps({"name": name, "error": "the process died or hung"}), file=file, flush=True)
        print(f"--- {name}", file=sys.stderr, flush=True)
        faulthandler.dump_traceback_later(SECONDS_PER_MODEL, exit=True)
        start = time.process_time()
        result = function(*arguments)
        print(json.dumps({"name": name, "seconds": round(time.process_time() - start, 1), **result}), file=file)
    gc.collect()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("results", type=Path)
    parser.add_argument("--all", action="store_true", help="every model, not only each architecture's first")
    parser.add_argument("--beside", type=Path)
    parser.add_argument("--float64", nargs="+", default=[], metavar="NAME", help="only these, and in float64")
    options = parser.parse_args()
    sys.addaudithook(forbid_the_network)
    if options.float64:
        importlib.import_module("paddle").set_default_dtype("float64")
        harness.NOISE = harness.NOISE.astype("float64")
    done, theirs = read(options.results), read(options.beside) if options.beside else None
    models = list(importlib.import_module(f"zoos.{options.library}_zoo").models())
    gc.freeze()
    firsts = {architecture: name for architecture, name, _ in reversed(models)}
    options.results.with_suffix(".json").write_text(json.dumps({name: kind for kind, name, _ in models}))
    for architecture, name, ways in sorted(models, key=lambda model: firsts[model[0]] != model[1]):
        is_wanted = name in options.float64 if options.float64 else options.all or firsts[architecture] == name
        if name in done or not is_wanted:
            continue
        ways = list(enumerate(ways))
        if theirs is not None:
            if "way" not in theirs.get(name, {}):
                continue
            ways = [ways[theirs[name]["way"]]]
        note(options.results, name, first_that_works, ways, measure)


if __name__ == "__main__":
    main()
