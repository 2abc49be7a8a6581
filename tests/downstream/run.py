"""Runs published Paddle libraries, unchanged, beside real Paddle, and writes the tables of docs/libraries.md.

    python tests/downstream/run.py [LIBRARY ...]     the jobs, and one model of each architecture in the zoos
    python tests/downstream/run.py --all             every model of the zoos
    python tests/downstream/run.py --quick           a few jobs, for CI; leaves the page alone
    python tests/downstream/run.py --only exports    what we export from the jobs and zoos, in Paddle's predictor

Each library gets an environment of its own, through `paddle-jax install`. Jobs are compared with recorded results;
the zoos need real Paddle, which is installed too. Environments, logs and Paddle's results are kept in `--folder`;
after changing a zoo, delete its results there.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

import page
import zoo

HERE = Path(__file__).resolve().parent
LIBRARIES = tomllib.loads((HERE / "libraries.toml").read_text())
QUICK = {"paddledet": ["yolov3_export"], "paddlenlp": ["ernie_finetune", "ernie_new_head"]}
PADDLE = ("paddlepaddle==3.3.1", "numpy==2.2.6", "setuptools==65.5.0")


class Runner:
    def __init__(self, folder):
        self.environments, self.results = folder.resolve() / "environments", folder.resolve() / "results"
        self.results.mkdir(parents=True, exist_ok=True)

    def install(self, name):
        python, uv = self.environments / name / "bin/python", [sys.executable, "-m", "uv", "--quiet"]
        if not python.exists():
            subprocess.run([*uv, "venv", "--python", sys.executable, self.environments / name], check=True)
        wanted = PADDLE if name == "paddle" else ["--editable", HERE.parent.parent]
        subprocess.run([*uv, "pip", "install", "--python", python, *wanted], check=True)
        if name != "paddle":
            command = [python.with_name("paddle-jax"), "install", *LIBRARIES[name]["install"].split(), "--quiet"]
            subprocess.run(command, check=True)

    def run(self, side, script, library, *arguments):
        """The exit code of one of our scripts. Real Paddle borrows the library from our environment for it."""
        variables = {name: each for name, each in os.environ.items() if not name.startswith("PYTHON")}
        if side == "paddle":
            bases = [{"base": self.environments / each} for each in ("paddle", library)]
            variables["PYTHONPATH"] = os.pathsep.join(
                sysconfig.get_path("purelib", "venv", each) for each in bases
            )
        python = self.environments / ("paddle" if side == "paddle" else library) / "bin/python"
        with tempfile.TemporaryDirectory() as scratch, self.log(side, script, library).open("a") as log:
            command = [python, HERE / f"{script}.py", library, *arguments]
            return subprocess.run(command, cwd=scratch, env=variables, stdout=log, stderr=log).returncode

    def log(self, side, script, library):
        return self.results / f"{library}.{script}.{side}.log"

    def jobs(self, library, names):
        verdicts, log = self.results / f"{library}.jobs.json", self.log("ours", "job", library)
        log.write_text("")
        if not names:
            verdicts.unlink(missing_ok=True)
        failed = self.run("ours", "job", library, *names or ["--verdicts", verdicts])
        print(log.read_text() if failed else f"{library}: the jobs agree with Paddle", flush=True)
        return not failed

    def models(self, library, stage, *arguments, script="zoo"):
        """Run a zoo to its end. A model that kills the process still has its line, so each start gets on."""
        side, path = stage.removesuffix("64").removesuffix("_exports"), self.results / f"{library}.{stage}.jsonl"
        done = len(zoo.read(path))
        while self.run(side, script, library, path, *arguments):
            if done == (done := len(zoo.read(path))):
                sys.exit(f"The zoo of {library} does not start; see {self.log(side, script, library)}")

    def zoo(self, library, scope, resume):
        for stage in () if resume else ("ours", "ours64"):
            (self.results / f"{library}.{stage}.jsonl").unlink(missing_ok=True)
        beside = "--beside", self.results / f"{library}.paddle.jsonl"
        self.models(library, "paddle", *scope)
        self.models(library, "ours", *scope, *beside)
        # Seeded weights make some deep models magnify rounding. A real difference shows in float64 too.
        if differing := [name for name, each in page.Tally(self.results, library).differences.items() if each]:
            for stage in ("paddle64", "ours64"):
                self.models(library, stage, *beside, "--float64", *differing)
        tally = page.Tally(self.results, library)
        print(f"{library}: {len(tally.agreeing)} of {len(tally.compared)} models agree with Paddle", flush=True)
        return len(tally.agreeing) >= 0.98 * len(tally.compared)

    def served_by_paddle(self, folder):
        """How each of the exports in `folder` fares in real Paddle's predictor."""
        command = [self.environments / "paddle/bin/python", "-I", HERE.parent / "graph/in_paddle.py", folder]
        subprocess.run([*command, "--predictor"], capture_output=True)
        return json.loads((folder / "in_paddle.json").read_text())

    def exports(self, library, has_zoo, names, resume):
        """Whether Paddle's predictor agrees on each export, and Paddle exports no model that we refuse."""
        folder = self.results / f"{library}.exports"
        if not resume:
            shutil.rmtree(folder, ignore_errors=True)
        (folder / "jobs").mkdir(parents=True, exist_ok=True)
        failed = not names and self.run("ours", "job", library, "--exports", folder / "jobs")
        verdicts, faults = self.served_by_paddle(folder / "jobs"), {"jobs": "some fail here"} if failed else {}
        print(
            f"{library}: Paddle agrees on {[*verdicts.values()].count('agrees')} of {len(verdicts)} jobs' exports"
        )
        if has_zoo:
            ours, theirs = (self.results / f"{library}.{each}_exports.jsonl" for each in ("ours", "paddle"))
            theirs.unlink(missing_ok=True)
            if not resume:
                ours.unlink(missing_ok=True)
            self.models(library, "ours_exports", folder, *names, script="zoo_export")
            self.models(library, "paddle_exports", folder / "paddle", "--beside", ours, script="zoo_export")
            lines, served = zoo.read(ours), self.served_by_paddle(folder)
            faults |= {name: each["error"] for name, each in lines.items() if "error" in each}
            twins = {name: each["free"] for name, each in zoo.read(theirs).items() if "free" in each}
            faults |= {name: f"only Paddle exports it: {lines[name]['refused'][n]}" for name, n in twins.items()}
            print(
                f"{library}: of {len(lines)} models, {sum('not run' not in each for each in lines.values())} run "
                f"eagerly, {len(served)} export, and Paddle agrees on {[*served.values()].count('agrees')}"
            )
            verdicts |= served
        faults |= {name: each for name, each in verdicts.items() if each != "agrees"}
        print(*(f"  {name}: {each}\n" for name, each in faults.items()), sep="", end="", flush=True)
        return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("libraries", nargs="*", help=", ".join(LIBRARIES))
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--only", choices=("jobs", "zoos", "page", "exports"))
    parser.add_argument("--models", nargs="+", default=[], metavar="NAME", help="export only these of a zoo")
    parser.add_argument("--resume", action="store_true", help="keep our results for the models that have one")
    parser.add_argument("--record", action="store_true", help="first record the jobs' results from real Paddle")
    parser.add_argument("--folder", type=Path, default=Path.home() / ".cache/paddle-jax-libraries")
    options = parser.parse_args()
    if unknown := set(options.libraries) - LIBRARIES.keys():
        parser.error(f"no such library: {', '.join(sorted(unknown))}")
    runner, passed = Runner(options.folder), []
    for library in () if options.only == "page" else options.libraries or (QUICK if options.quick else LIBRARIES):
        has_zoo = (HERE / f"zoos/{library}_zoo.py").exists() and not options.quick and options.only != "jobs"
        runner.install(library)
        if has_zoo or options.record or options.only == "exports":
            runner.install("paddle")
        if options.only == "exports":
            passed.append(runner.exports(library, has_zoo, options.models, options.resume))
            continue
        if options.record:
            passed.append(not runner.run("paddle", "job", library, "--record"))
        if options.only != "zoos":
            passed.append(runner.jobs(library, QUICK.get(library) if options.quick else None))
        if has_zoo:
            passed.append(runner.zoo(library, ["--all"] * options.all, options.resume))
    if not options.quick and options.only != "exports":
        page.write(HERE.parent.parent / "docs/libraries.md", LIBRARIES, runner.results)
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
