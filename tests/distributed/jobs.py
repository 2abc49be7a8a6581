"""Runs a script as a job of real processes on loopback."""

import contextlib
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
TIMEOUT = 300


class Finished(NamedTuple):
    status: int
    stdout: str
    stderr: str
    # What each rank printed.
    logs: list


def script_in(folder, script):
    """`script` if it is a Path; otherwise it is source, and is written to a file in `folder`."""
    if isinstance(script, Path):
        return script
    (folder / "script.py").write_text(textwrap.dedent(script))
    return folder / "script.py"


@contextlib.contextmanager
def started(folder, *arguments, **env):
    """A Python process that can import `tests`, and that does not outlive the block."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    inherited = {name: each for name, each in os.environ.items() if name not in ("POD_IP", "PADDLE_MASTER")}
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=inherited | {"JAX_PLATFORMS": "cpu", "PYTHONPATH": path} | env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()  # a launcher's ranks go with it


def launcher(folder, script, *flags, arguments=(), **env):
    return started(folder, "-m", "paddle.distributed.launch", *flags, script_in(folder, script), *arguments, **env)


def finish(process, folder, check=True):
    stdout, stderr = process.communicate(timeout=TIMEOUT)
    assert not check or process.returncode == 0, stderr[-6000:]
    logs = [each.read_text() for each in sorted(folder.glob("log/workerlog.*"))]
    return Finished(process.returncode, stdout, stderr, logs)


def launch(folder, script, ranks=2, *, flags=(), arguments=(), check=True, **env):
    """Run `script`, a Path or source, on `ranks` ranks in `folder`. With `check`, every rank must succeed."""
    with launcher(folder, script, "--nproc_per_node", ranks, *flags, arguments=arguments, **env) as process:
        return finish(process, folder, check)
