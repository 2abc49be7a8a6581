"""Runs Python in a process of its own."""

import os
import subprocess
import sys


def run(*arguments, cwd=None, check=True, **env):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert not check or done.returncode == 0, done.stderr[-3000:]
    return done


def run_python(source, **options):
    return run("-c", source, **options)
