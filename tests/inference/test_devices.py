"""Each predictor has its own device and limit of threads. Virtual CPU devices stand in for GPUs."""

import os

import pytest
from paddle import inference

from paddle_jax._core.base import blas
from paddle_jax.inference import _model
from tests.inference.models import floats, serve
from tests.processes import run

SIDE_BY_SIDE = """
import jax, numpy as np, paddle
from paddle import inference
from paddle_jax import engine
from paddle_jax._core import place

cpu, *gpus = jax.devices()
place.devices = lambda kind=None: gpus if kind == "gpu" else [cpu]


class Branching(paddle.nn.Linear):
    def forward(self, x):
        y = super().forward(x)
        return y * 2 if x.sum() < 0 else y * 1


model, x = Branching(3, 3), np.ones((30_000, 3), "float32")  # too large for NumPy forms
expected = x @ model.weight.numpy()
paddle.jit.save(model, "m", [paddle.static.InputSpec([None, 3])])


def predictor_on(gpu):
    config = inference.Config(".", "m")
    config.enable_use_gpu(100, gpu or 0)
    if gpu is None:
        config.disable_gpu()
    return inference.create_predictor(config)


for own in ("cpu", "gpu:0"):
    paddle.set_device(own)
    predictors = [(predictor_on(gpu), device) for gpu, device in [(None, cpu), (0, gpus[0]), (1, gpus[1])]]
    for mode in ("auto", "auto", "auto", "compiled"):
        engine.set_mode(mode)
        for predictor, device in predictors:
            (y,) = predictor.run([paddle.to_tensor(x) + 0])
            data = y._value.get()
            if isinstance(data, np.ndarray):  # a light graph that is new runs on the host
                assert mode == "auto" or device == cpu
            else:
                assert data.device == device, (own, mode, device)
            assert y.place.is_gpu_place() == (device != cpu) and paddle.get_device() == own
            total = (y + 1)._value.get()
            assert isinstance(total, np.ndarray) or total.device == device
            np.testing.assert_allclose(total, expected + 1, atol=1e-5)
            engine.wait_for_compiler()
"""


@pytest.mark.slow
def test_predictors_on_three_devices_side_by_side(tmp_path):
    (tmp_path / "serve.py").write_text(SIDE_BY_SIDE)
    options = {"JAX_NUM_CPU_DEVICES": "3", "JAX_PLATFORMS": "cpu"}
    run("serve.py", cwd=tmp_path, **options)


def test_a_thread_count_limits_blas_during_a_run(config, monkeypatch):
    class Library(list):
        set_num_threads = list.append

        def get_num_threads(self):
            return self[-1]

    counts = Library([8])
    monkeypatch.setattr(blas, "_libraries", lambda: [counts])
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8), raising=False)
    _model._warn_once_of_threads.cache_clear()
    config.set_cpu_math_library_num_threads(3)
    config.switch_ir_optim(False)
    with pytest.warns(UserWarning, match="PJRT_NPROC") as warned:
        predictor = inference.create_predictor(config)
    serve(predictor, floats(1, 3, 8, 8))
    assert warned[0].filename == __file__ and counts[1] == max(counts[1:-1]) == 3 and counts[-1] == 8
