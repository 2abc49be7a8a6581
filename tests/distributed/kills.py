"""`python -m tests.distributed.kills` kills a job at random moments, and resumes it on other numbers of ranks.

It fails if a finished checkpoint is lost, a resumed bit differs, a loss leaves those of an unbroken run, or a
process stays behind. It needs Linux, where it knows the processes that it started by a mark in their environment.
"""

import argparse
import contextlib
import json
import os
import random
import secrets
import signal
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.distributed import jobs
from tests.distributed.scripts import until_killed

VICTIMS = ("rank", "rank", "rank", "launcher", "coordinator", "all")
MARK = "PADDLE_JAX_TEST_JOB"
# More than any job gets to take.
STEPS = 500


def processes(mark):
    """The role of each living process of the job, by its id."""
    roles = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"{MARK}={mark}".encode() in (folder / "environ").read_bytes().split(b"\0"):
                command = (folder / "cmdline").read_text()
                words = {"distributed.launch": "launcher", "_coordinator": "coordinator", "until_killed": "rank"}
                roles[int(folder.name)] = next((role for word, role in words.items() if word in command), "other")
    return roles


def events(folder):
    lines = (folder / "events").read_text().split("\n")[:-1] if (folder / "events").exists() else []
    return [json.loads(line) for line in lines]


def wait_until(condition, what):
    deadline = time.monotonic() + jobs.TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.02)


def kill(mark, victim, chance):
    """Returns whom it killed. A job that is starting, or has one rank, may lack the victim."""
    found = processes(mark)
    candidates = sorted(pid for pid, role in found.items() if role == victim)
    for pid in [chance.choice(candidates)] if candidates else found:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    return victim if candidates else "all"


def run_and_kill(folder, ranks, victim, chance, start_seconds):
    """With `start_seconds`, the moment lies within that time, and otherwise within the saves that follow a first.

    Returns whom it killed, and how long the job took to resume, if it did.
    """
    mark, seen, began = secrets.token_hex(8), len(events(folder)), time.monotonic()
    flags, seconds = ("--nproc_per_node", ranks), None
    with jobs.launcher(folder, Path(until_killed.__file__), *flags, arguments=[STEPS], **{MARK: mark}) as job:

        def wait_for(kind, count):
            def has_come():
                assert job.poll() is None, job.stderr.read()[-6000:]
                return sum(each["kind"] == kind for each in events(folder)[seen:]) >= count

            wait_until(has_come, f"the event {kind!r}")
            return time.monotonic()

        try:
            if start_seconds is None:
                seconds = wait_for("resumed", 1) - began
                first = wait_for("saved", 1)
                time.sleep(chance.uniform(0, 3) * (wait_for("saved", 2) - first))
            else:
                time.sleep(chance.uniform(0.1, 1.2) * start_seconds)
            victim = kill(mark, victim, chance)
            assert job.communicate(timeout=jobs.TIMEOUT) and job.returncode != 0
            wait_until(lambda: not processes(mark), "the job's processes to end")
        finally:
            kill(mark, "all", chance)
    return victim, seconds


def check(history):
    saved, digests, losses = 0, {}, []
    for event in history:
        if event["kind"] == "resumed":
            assert event["step"] >= saved, f"The checkpoint of step {saved} was lost."
            assert digests.setdefault(event["step"], event["digest"]) == event["digest"], f"Other bits: {event}"
        elif event["kind"] == "trained":
            digests[event["step"]] = event["digest"]
            losses.append((event["step"], event["loss"]))
        else:
            saved = event["step"]
    net, optimizer = until_killed.build()
    unbroken = [until_killed.train_step(net, optimizer, step) for step in range(1, max(digests) + 1)]
    np.testing.assert_allclose([loss for _, loss in losses], [unbroken[step - 1] for step, _ in losses], 1e-4)
    return saved


def run(folder, plan, seed):
    """Kill a job for each number of ranks and victim in `plan`, and resume once more in a single process."""
    chance, start_seconds = random.Random(seed), None
    for number, (ranks, victim) in enumerate(plan, 1):
        while_starting = start_seconds is not None and chance.random() < 0.25
        victim, seconds = run_and_kill(folder, ranks, victim, chance, start_seconds if while_starting else None)
        start_seconds, last = seconds or start_seconds, events(folder)[-1]
        moment = "while starting" if while_starting else f"after step {last['step']} was {last['kind']}"
        print(f"{number}: {ranks} ranks; killed {victim} {moment}", flush=True)
    with jobs.started(folder, until_killed.__file__, 2) as last_job:
        jobs.finish(last_job, folder)
    return check(events(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 2, 3, 4], choices=[1, 2, 3, 4, 6])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    plan = [(chance.choice(options.ranks), chance.choice(VICTIMS)) for _ in range(options.kills)]
    with tempfile.TemporaryDirectory() as folder:
        steps = run(Path(folder), plan, options.seed)
    print(
        f"{options.kills} kills in {steps} steps: no checkpoint lost, no process left, an unbroken run's losses."
    )


if __name__ == "__main__":
    main()
