"""Models that Paddle exported give Paddle's results once they are compiled."""

import zipfile
from pathlib import Path

import numpy as np
import pytest
from paddle import inference

from paddle_jax import engine
from tests.inference.models import serve

ARCHIVES = Path(__file__).parent.parent / "static" / "paddle_graphs"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("pir", "cell_loop"),
        ("program_desc", "cell_loop"),
        ("program_desc", "control_flow"),
        ("pir", "suppression"),
    ],
)
def test_loops_branches_and_lists(kind, name, tmp_path):
    with zipfile.ZipFile(ARCHIVES / f"{kind}.zip") as archive:
        archive.extractall(tmp_path, [each for each in archive.namelist() if each.startswith(f"{name}.")])
    predictor, arrays = inference.create_predictor(inference.Config(tmp_path)), np.load(tmp_path / f"{name}.npz")
    for run in {key.partition(".")[0] for key in arrays}:
        inputs, expected = ([arrays[k] for k in arrays if k.startswith(f"{run}.{end}")] for end in ("in", "out"))
        with engine.using_mode("compiled"):
            found = serve(predictor, *inputs)
        for output, wanted in zip(found if len(expected) > 1 else [found], expected, strict=True):
            np.testing.assert_allclose(output, wanted, 1e-4, 1e-5, strict=True)
