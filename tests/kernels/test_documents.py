"""The benchmark's smoke form and the example in the docs both run."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest


def test_benchmark_smoke(pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "benchmarks" / "kernels.py", "--smoke"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"JAX_DISABLE_MOST_OPTIMIZATIONS": "1"}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(" ok") == 2 and "x twin" in done.stdout and "warps" in done.stdout


@pytest.mark.filterwarnings("ignore:The Pallas Triton backend is deprecated")
def test_docs_example(pytestconfig, capsys):
    page = (pytestconfig.rootpath / "docs" / "kernels.md").read_text()
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert np.isfinite(names["gradient"]).all() and names["gradient"].any()
    assert "used_kernel=True" in capsys.readouterr().out.splitlines()[-1]
