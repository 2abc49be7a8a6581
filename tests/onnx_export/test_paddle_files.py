"""Models that real Paddle exported give, in ONNX Runtime, the results that Paddle computed."""

import itertools
import zipfile

import paddle
import pytest

from tests.onnx_export.exporting import assert_same, exported, run
from tests.static.paddle_graphs.test_exported_models import HERE, SUFFIXES, runs

MODELS = "activations arithmetic cell_loop control_flow creation recurrent segmentation shapes spectra"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "name"),
    [*itertools.product(SUFFIXES, MODELS.split()), ("pir", "curvatures"), ("program_desc", "calibrated_linear")],
)
def test_results(kind, name, tmp_path):
    with zipfile.ZipFile(HERE / f"{kind}.zip") as archive:
        archive.extractall(tmp_path, [each for each in archive.namelist() if each.startswith(f"{name}.")])
    session = exported(paddle.jit.load(str(tmp_path / name)), None, tmp_path)
    for inputs, expected in runs(tmp_path / name):
        assert_same(run(session, inputs), expected, 1e-4)
