"""Runs published Paddle libraries, unchanged, and compares their numbers with those recorded from real Paddle.

    python tests/downstream/run.py [case ...]

`requirements.txt` says how to make the environment. Under real Paddle, `--record` rewrites `recorded.json`.
Every model is tiny and has seeded weights; an attempt to reach a host fails the run.
"""

import argparse
import importlib
import json
import os
import socket
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("recorded.json")
MODULES = ("nnaudio_cases", "paddleformers_cases")
# The largest error allowed, as a share of the largest recorded value of the same result.
TOLERANCE = 1e-4
KEPT = 32


def forbid_the_network(event, arguments):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and arguments[0].family != socket.AF_UNIX):
        raise RuntimeError(f"A library tried to reach {arguments}")


def summary(result):
    """The shape, and the values; of a large array, a sample and its root mean square."""
    flat = np.asarray(result, float).ravel()
    if flat.size > KEPT:
        flat = np.append(flat[np.linspace(0, flat.size - 1, KEPT).astype(int)], np.sqrt(np.mean(flat**2)))
    return {"shape": list(np.shape(result)), "values": [float(f"{each:.8g}") for each in flat]}


def error(got, want):
    if got["shape"] != want["shape"]:
        return np.inf
    return np.abs(np.subtract(got["values"], want["values"])).max() / np.abs(want["values"]).max()


def cases():
    """Each `case_*` function by name. One with a `same_as` attribute must give that other case's numbers."""
    for module in map(importlib.import_module, MODULES):
        for name, function in list(vars(module).items()):
            if name.startswith("case_"):
                yield name.removeprefix("case_"), function


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only the cases whose names start with one of these")
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")
    sys.addaudithook(forbid_the_network)
    if options.record:  # paddleformers' Trainer calls this, which Paddle's CPU build refuses
        importlib.import_module("paddle").device.synchronize = lambda: None
    recorded = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    lines, failures = [], 0
    for name, function in cases():
        reference = getattr(function, "same_as", name)
        if not name.startswith(tuple(options.names) or "") or (options.record and reference != name):
            continue
        try:
            with tempfile.TemporaryDirectory() as folder:
                results = {key: summary(each) for key, each in function(folder).items()}
        except Exception:
            traceback.print_exc()
            lines.append(f"FAIL {name}: raised")
            failures += 1
            continue
        if options.record:
            recorded[name] = results
        errors = {key: error(each, recorded[reference][key]) for key, each in results.items()}
        wrong = [key for key, each in errors.items() if not each <= TOLERANCE]
        failures += bool(wrong)
        verdict = f"FAIL {name} {wrong}" if wrong else f"ok   {name}"
        lines.append(f"{verdict}: {len(errors)} results, largest relative error {max(errors.values()):.1e}")
    if options.record:
        entries = [f"{json.dumps(name)}:{json.dumps(each)}" for name, each in sorted(recorded.items())]
        RECORDED.write_text("{\n" + ",\n".join(entries) + "\n}\n")
    print("\n".join(lines))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
