"""Writes the results of run.py into the page, below its marker."""

import json
import shlex
import textwrap

import zoo

MARKER = "<!-- tests/downstream/run.py writes the rest. -->"


class Tally:
    """The results of one zoo."""

    def __init__(self, results, library):
        stages = "paddle", "ours", "paddle64", "ours64"
        theirs, ours, wide_theirs, wide_ours = (zoo.read(results / f"{library}.{each}.jsonl") for each in stages)
        self.architecture_of = json.loads((results / f"{library}.paddle.json").read_text())
        self.tried = [name for name in self.architecture_of if name in theirs]
        self.failing_on_paddle = [name for name in self.tried if "error" in theirs[name]]
        self.compared = [name for name in self.tried if name in ours and "error" not in theirs[name]]
        self.differences = {name: zoo.difference(ours[name], theirs[name]) for name in self.compared}
        self.only_in_float64 = [
            name
            for name in wide_ours
            if self.differences.get(name)
            and "error" not in ours[name]
            and "way" in wide_theirs.get(name, {})
            and not zoo.difference(wide_ours[name], wide_theirs[name])
        ]
        self.differences |= dict.fromkeys(self.only_in_float64)
        self.agreeing = [name for name, each in self.differences.items() if each is None]

    def architectures(self, names):
        return len({self.architecture_of[name] for name in names})


def _table(heads, rows):
    return [f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows)]


def _item(text):
    return textwrap.fill(text, 115, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)


def _jobs(libraries, results):
    rows, failures = [], []
    for name, library in libraries.items():
        path, wanted = results / f"{name}.jobs.json", library["install"].split()
        verdicts = json.loads(path.read_text()) if path.exists() else {}
        count = f"{sum(each is None for each in verdicts.values())} of {len(verdicts)}" if verdicts else "not run"
        command = f"`paddle-jax install {shlex.join(wanted)}`"
        rows.append([library["title"], wanted[0].partition("==")[2], command, library["jobs"], count])
        failures += [_item(f"{library['title']}'s {job}: {each}.") for job, each in verdicts.items() if each]
    table = _table(["Library", "Version", "Install command", "What ran", "Jobs that agree"], rows)
    return ["### Jobs", "", *table, "", *failures, *[""] * bool(failures)]


def _zoos(libraries, results):
    rows, notes, wide, failing = [], [], [], []
    for name, library in libraries.items():
        if not (results / f"{name}.paddle.json").exists():
            continue
        tally, title = Tally(results, name), library["title"]
        sets = tally.architecture_of, tally.tried, tally.failing_on_paddle, tally.compared, tally.agreeing
        rows.append(
            [title, *map(len, sets), f"{tally.architectures(tally.agreeing)} of {tally.architectures(sets[0])}"]
        )
        notes += [_item(f"{title}'s {model}: {each}.") for model, each in tally.differences.items() if each]
        wide += [f"{title}'s {model}" for model in tally.only_in_float64]
        failing += [_item(f"{title}: {', '.join(tally.failing_on_paddle)}.")] * bool(tally.failing_on_paddle)
    heads = ["Zoo", "Models", "Tried", "Fail on Paddle", "Compared", "Agree", "Architectures with one that agrees"]
    lines = ["### Zoos", "", *_table(heads, rows), ""]
    lines += [
        textwrap.fill(f"Of those that agree, these do so only in float64: {', '.join(wide)}.", 115),
        "",
    ] * bool(wide)
    lines += ["These differ:", "", *notes, ""] * bool(notes)
    summary = "The models that fail on real Paddle, as they are built and fed here"
    return [*lines, f"<details><summary>{summary}</summary>", "", *failing, "", "</details>"]


def write(path, libraries, results):
    prose = path.read_text().partition(MARKER)[0]
    path.write_text(prose + "\n".join([MARKER, "", *_jobs(libraries, results), *_zoos(libraries, results), ""]))
