"""The outcomes of the four runs, in words."""

from __future__ import annotations

import linecache
import signal
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from .runs import Outcome

_TAIL_LINES = 14
_COMPARED = {
    "output": "outputs of layers",
    "gradient": "gradients",
    "update": "updates of parameters",
    "loss": "losses",
    "value": "values that the script reads",
}
_CAVEATS = {
    "dropouts": "Dropout was off on both sides while comparing.",
    "other batches": "The DataLoader's batches were not the same, as with random transforms. Paddle's were used.",
    "unchecked passes": "Gradients were not compared where they pass through a random sample.",
}


def failure(title: str, outcome: Outcome) -> str:
    status = outcome.status or 0
    how = f"killed: {signal.strsignal(-status)}" if status < 0 else f"status {status}"
    tail = "\n".join(outcome.errors.strip("\n").splitlines()[-_TAIL_LINES:])
    return f"{title} ({how}):\n{textwrap.indent(tail or 'It wrote no error.', '  ')}"


def _difference(found: Mapping[str, Any]) -> Iterator[str]:
    yield f"First difference, in step {found['step']}: {found['what']}"
    yield f"  {found['how']}"
    if found["line"]:
        path, _, number = found["line"].rpartition(":")
        yield f"  {found['line']}  {linecache.getline(path, int(number)).strip()}".rstrip()


def _time(name: str, outcome: Outcome) -> str:
    if outcome.status:
        return f"  {name:14} failed"
    return f"  {name:14} {outcome.seconds:.2f} s, of which {outcome.note.get('import_seconds', 0):.2f} s to import"


def verdict(theirs: Outcome, ours: Outcome, leader: Outcome, follower: Outcome) -> tuple[str, int]:
    """The text and the exit status, from the runs alone and those in step."""
    failures = []
    for where, alone, in_step in (("under real Paddle", theirs, leader), ("under paddle_jax", ours, follower)):
        if alone.status:
            failures.append(failure(f"The script fails {where}", alone))
        elif in_step.status and "difference" not in follower.note:
            failures.append(failure(f"The script runs {where}, but failed there while being compared", in_step))
    counts, found = follower.note.get("counts", {}), follower.note.get("difference")
    compared = ", ".join(f"{name} {counts[key]}" for key, name in _COMPARED.items() if counts.get(key))
    lines, status = list(failures), 1 if found else 2 if failures or not compared else 0
    if found:
        lines += _difference(found)
    elif not compared:
        lines.append("Nothing was compared: no Layer was called and no tensor read in dynamic mode.")
    elif failures or follower.note.get("paddle_ended"):
        lines.append(f"No difference up to where {'it failed' if failures else 'real Paddle ended'}.")
    else:
        lines.append("No difference beyond rounding.")
    lines += [f"Compared: {compared}."] * bool(compared)
    lines += [text for key, text in _CAVEATS.items() if counts.get(key)]
    lines.append(f"Times, each alone and unwatched{', up to --steps' if ours.note.get('was_cut_short') else ''}:")
    lines += [_time(f"Paddle {theirs.note['version']}", theirs), _time("paddle_jax", ours)]
    return "\n".join(lines), status
