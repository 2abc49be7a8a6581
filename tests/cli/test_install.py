"""Installing libraries beside paddle_jax. The packages are wheels made here, so no registry is asked."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import _paddle_compat


def python(*arguments, **variables):
    paths = [*variables.pop("first", ()), os.environ.get("PYTHONPATH", "")]
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths)), **variables}
    return subprocess.run([sys.executable, *map(str, arguments)], env=variables, capture_output=True, text=True)


def wheel(folder, name, version, *requirements):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as archive:
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {each}" for each in requirements]
        archive.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(lines))
        archive.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr(f"{name}-{version}.dist-info/RECORD", "")


@pytest.mark.slow
def test_a_library_brings_neither_paddle_nor_numpy_1(tmp_path):
    wheel(tmp_path, "boxes", "1.0", "numpy<1.24", "paddlepaddle>=2", "opencv-python<=4.6.0", "boxes_helper<2")
    for name, version in [
        ("numpy", "1.23"),
        ("numpy", "2.3"),
        ("paddlepaddle", "3.3"),
        ("opencv_python", "4.6.0"),
    ]:
        wheel(tmp_path, name, version)
    for name, version in [("opencv_python", "4.12"), ("boxes_helper", "1"), ("boxes_helper", "2")]:
        wheel(tmp_path, name, version)
    offline = ["--dry-run", "--offline", "--no-index", "--no-cache", "--no-config", "--find-links", tmp_path]
    done = python("-m", "paddle_jax._cli", "install", "boxes", *offline)
    changes = {line.strip() for line in done.stderr.splitlines() if line.startswith(" +")}
    # What is there already may stay.
    assert changes - {"+ opencv-python==4.12", "+ numpy==2.3"} == {"+ boxes==1.0", "+ boxes-helper==1"}, (
        done.stderr
    )


def test_numpy_1_gets_a_remedy():
    done = python("-c", "import numpy; numpy.__version__ = '1.26.4'; import paddle")
    assert "NumPy 1.26.4" in done.stderr and "paddle-jax install" in done.stderr and "/jax/" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("is_there", "meant", "notices"), [(True, "", 1), (True, "1", 0), (False, "", 0)])
def test_real_paddle_does_not_answer_silently(tmp_path, is_there, meant, notices):
    if is_there:
        (tmp_path / "paddle").mkdir()
        (tmp_path / "paddle/__init__.py").touch()
    # Python does this as it starts, with the folder that paddle_jax is installed in.
    start = f"import site; site.addsitedir({str(Path(_paddle_compat.__file__).parent.parent)!r})"
    code = f"{start}; import importlib.util; importlib.util.find_spec('paddle'); import paddle"
    done = python("-W", "ignore", "-c", code, first=[tmp_path], PADDLE_JAX_REAL_PADDLE=meant)
    assert done.returncode == 0 and done.stderr.count("gives real Paddle") == notices
