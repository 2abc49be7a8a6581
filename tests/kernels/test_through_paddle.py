"""A fused Paddle step, lowered for CUDA, holds the kernels."""

import jax
import paddle
import paddle.nn.functional as F
import pytest

import pallas_kernels as pk
from paddle_jax import interop
from paddle_jax._core.backends.xla import compiler
from paddle_jax._core.ir import plan
from paddle_jax._core.runtime import tape
from tests.kernels.test_cuda import lowered_kernels, pytestmark  # noqa: F401
from tests.stand_ins import on_gpus


@pytest.fixture
def as_on_a_gpu():
    with on_gpus():
        yield


def kernels_of_a_step(dtype):
    waves = paddle.to_tensor([[0.0] * 4000] * 2, dtype, stop_gradient=False)
    F.max_pool2d(paddle.signal.stft(waves, 256, 100).abs().unsqueeze(1), 3, 2, 1, ceil_mode=True).mean().backward()
    step = plan.make_plan(plan.Graph(tuple(tape.state.tape.recording.nodes), (waves.grad._value.slot,), ()))
    tape.state.tape.recording = tape.Recording()
    with jax.enable_x64(True):
        arguments = [jax.ShapeDtypeStruct(*kind[:2]) for kind in step.types]
        return lowered_kernels(lambda *arrays: compiler.evaluate(step.routine, arrays), *arguments)


def test_max_pool2d_and_stft_forward_and_backward(as_on_a_gpu):
    assert kernels_of_a_step("float32") == [
        "max_pool",
        "max_pool_put",
        "stft",
        "stft_overlap_add",
        "stft_transpose",
    ]


def test_float64_and_the_switch_take_the_twins(as_on_a_gpu):
    assert kernels_of_a_step("float64") == []
    pk.set_enabled(False)
    try:
        assert kernels_of_a_step("float32") == []
    finally:
        pk.set_enabled(True)


def test_a_split_layer_runs_the_interpreted_kernel():
    apply, params, state = interop.split(paddle.nn.MaxPool1D(2))
    with pk.interpret():
        pooled = jax.jit(lambda x: apply(params, state, x)[0])(jax.numpy.arange(4.0).reshape(1, 1, 4))
        assert pk.last_choices()["max_pool"].used_kernel
    assert pooled.tolist() == [[[1, 3]]]
