"""Runs one library's jobs under whatever `import paddle` gives, and compares with what Paddle gave.

    python job.py LIBRARY [JOB ...] [--record] [--verdicts FILE]

A job is a function `case_<JOB>(folder)` of `jobs/<LIBRARY>_jobs.py` that returns arrays by name. Models are tiny
and have seeded weights; an attempt to reach a host fails the job. Under real Paddle, `--record` keeps the results.
"""

import argparse
import contextlib
import importlib
import json
import os
import random
import sys
import tempfile
import traceback
from pathlib import Path

import harness
import numpy as np
from harness import chosen, error, forbid_the_network, summary

# The largest error allowed, as a share of the largest recorded value of the same result, unless a job has its own.
TOLERANCE = 1e-4


def results_of(job):
    import paddle

    np.random.seed(0)
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), paddle.utils.unique_name.guard():
        return {key: summary(each) for key, each in job(folder).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("jobs", nargs="*")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--verdicts", type=Path, help="write what is wrong with each job, or null, as JSON")
    parser.add_argument("--exports", type=Path, help="keep the model that each job serves in this folder")
    options = parser.parse_args()
    chosen.update(options.jobs)
    os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1", PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK="True")
    sys.addaudithook(forbid_the_network)
    if options.record:  # Trainers call this, which Paddle's CPU build refuses
        importlib.import_module("paddle").device.synchronize = lambda: None
    path = Path(__file__).resolve().with_name("recorded") / f"{options.library}.json"
    recorded, verdicts = json.loads(path.read_text()) if path.exists() else {}, {}
    members = vars(importlib.import_module(f"jobs.{options.library}_jobs"))
    jobs = {name.removeprefix("case_"): each for name, each in members.items() if name.startswith("case_")}
    for name in options.jobs or jobs:
        # A job with a `same_as` attribute must give that other job's numbers.
        reference = getattr(jobs[name], "same_as", name)
        if options.record and reference != name:
            continue
        harness.exports_folder = options.exports and options.exports / name
        try:
            results = results_of(jobs[name])
            if options.record:
                recorded[name] = results
            errors = {key: error(results[key], each) for key, each in recorded[reference].items()}
        except Exception as failure:
            traceback.print_exc()
            verdicts[name] = f"raised {type(failure).__name__}"
            continue
        tolerance = getattr(jobs[name], "tolerance", TOLERANCE)
        wrong = [f"{key} is off by {each:.1e}" for key, each in errors.items() if not each <= tolerance]
        verdicts[name] = "; ".join(wrong) or None
    if options.record:
        entries = [f"{json.dumps(name)}:{json.dumps(each)}" for name, each in sorted(recorded.items())]
        path.write_text("{\n" + ",\n".join(entries) + "\n}\n")
    if options.verdicts:
        options.verdicts.write_text(json.dumps(verdicts))
    print(*(f"{options.library} {name}: {each or 'ok'}" for name, each in verdicts.items()), sep="\n")
    return any(verdicts.values())


if __name__ == "__main__":
    sys.exit(main())
