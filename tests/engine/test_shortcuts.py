"""An op's shortcut gives what its general path gives, with few calls; large ops wait only where that can pay."""

import itertools
import sys

import numpy as np
import paddle
import paddle.incubate.nn.functional as fused
import paddle.nn.functional as F
import pytest

from paddle_jax import engine
from paddle_jax._core.access import held_value, value_of
from paddle_jax._core.dispatch import interception
from paddle_jax._core.dispatch.pace import pace
from tests.processes import run_python

T = paddle.to_tensor
CALLS = {
    "multiply": lambda x, y: x * y,
    "reflected": lambda x, y: y - x,
    "maximum": lambda x, y: paddle.maximum(x, y),
    "concat": lambda x, y: paddle.concat([x, y], -1),
    "clip": lambda x, y: paddle.clip(x, None, y),
    "tanh": lambda x, y: paddle.tanh(y),
    "sum": lambda x, y: x.sum(y),
    "reshape": lambda x, y: x.reshape(y),
    "index": lambda x, y: x[y],
}
OPERANDS = [
    lambda: 2, lambda: 0.5, lambda: True, lambda: 1e-40, lambda: None, lambda: np.float32(3), lambda: [-1],
    lambda: (1.0, 2), lambda: T([1.0, 3.0]), lambda: T([1, 0]), lambda: T(1.5, "float64"), lambda: T([1.0] * 3),
    lambda: T([2.0, 1.0], "float16"), lambda: T([0.5, 4.0, 1.0], stop_gradient=False)[1:],
]  # fmt: skip


def outcome(call, dtype, operand):
    x = T([1, 2], dtype, stop_gradient=dtype != "float64")
    try:
        result = call(x, operand())
    except (TypeError, ValueError, IndexError, RuntimeError) as error:
        return type(error), str(error)
    return result.dtype, result.stop_gradient, result.tolist()


@pytest.mark.parametrize("name", CALLS)
def test_a_shortcut_agrees_with_the_general_path(name):
    def watch(op, args, run):
        return run()

    for dtype, operand in itertools.product(("float32", "float64", "int32"), OPERANDS):
        interception.observe(watch)
        try:
            expected = outcome(CALLS[name], dtype, operand)
        finally:
            interception.forget(watch)
        assert outcome(CALLS[name], dtype, operand) == expected


@pytest.mark.parametrize(
    ("call", "without_gradient", "with_gradient"),
    [
        (lambda x: x * x, 2, 8),
        (paddle.tanh, 3, 8),
        (lambda x: paddle.concat([x, x], axis=1), 10, 15),
        (lambda x: x.reshape([-1]), 11, 20),
        (lambda x: x.transpose([1, 0]), 9, 18),
        (lambda x: x[:, 1:], 14, 20),
    ],
)
def test_a_small_op_makes_few_calls(call, without_gradient, with_gradient):
    for stop, most in ((True, without_gradient), (False, with_gradient)):
        x, calls = T(np.ones((2, 3), "float32"), stop_gradient=stop), []
        kept = call(x + 0), call(x)
        sys.setprofile(lambda frame, event, _, calls=calls: event == "call" and calls.append(frame.f_code))
        try:
            call(x)
        finally:
            sys.setprofile(None)
        assert len(calls) - 1 <= most, calls
        np.testing.assert_array_equal(*kept)


@pytest.mark.parametrize(
    "call",
    [
        lambda x: x.mean([0, -1], keepdim=True),
        lambda x: x.mean(),
        lambda x: x.sum([]),
        lambda x: x[0, 0, 0, 0].sum(-1),
        lambda x: F.softmax(x, 1),
        lambda x: F.log_softmax(x, 1),
        lambda x: F.linear(x, x[0, 0].T, x[1, 0, :, 0]),
        lambda x: F.linear(x[:1, :1, :1], x[0, 0].T, x[1, 0, :, 0]),
        lambda x: F.linear(x[0, 0, 0], x[0, 0].T),
        lambda x: F.linear(x, x[0, 0].T, x[1, :, :, :2]),
        lambda x: F.linear(x[0, 0, 0, :1] * 0, x[0, 0, :1] / 0),
        lambda x: paddle.stack([x, x + 1], -1),
        lambda x: paddle.stack([x[0, 0, 0, 0], x[1, 0, 0, 0]]),
        lambda x: x.transpose([1, 0, 3, 2]).tile([2, 1, 3, 1]),
        lambda x: x.tile([1, 0, 1, 1]),
        lambda x: fused.fused_rms_norm(x, x[0, 0, 0], None, 1e-6, 3, residual=x)[0],
        lambda x: fused.fused_layer_norm(x, x[0, 0, 0], x[0, 0, 1], 1e-6, begin_norm_axis=3)[0],
        lambda x: fused.fused_rotary_position_embedding(x)[0],
        lambda x: fused.fused_rotary_position_embedding(
            x, sin=x[0, :, 0], cos=x[1, :, 0], position_ids=T([[2, 0, 1]] * 2), use_neox_rotary_style=False
        )[0],
    ],
)
def test_a_numpy_form_agrees_with_its_kernel(call):
    x = T(np.random.default_rng(0).normal(size=(2, 3, 2, 4)), "float32")
    with engine.using_mode("host"):
        expected = call(x).numpy()
    np.testing.assert_allclose(call(x).numpy(), expected, rtol=1e-5, atol=1e-6, strict=True)


@pytest.mark.slow
def test_the_collector_still_reaches_what_was_made_before_the_import():
    run_python(
        "import gc, weakref\n"
        "class Cycle: pass\n"
        "cycle = Cycle(); cycle.me = cycle; alive = weakref.ref(cycle)\n"
        "passes = []; gc.callbacks.append(lambda phase, info: passes.append(info['generation']))\n"
        "import paddle\n"
        "assert gc.isenabled() and 2 not in passes and gc.get_threshold()[2] != 10\n"
        "del cycle; gc.collect(); assert alive() is None"
    )


def test_a_remembered_shape_reads_a_tensor_anew():
    x, size = paddle.arange(6), T(2)
    assert x.reshape([size, -1]).shape == [2, 3]
    size.set_value(np.array(3))
    assert x.reshape([size, -1]).shape == [3, 2]


def test_large_ops_run_at_once_only_while_sizes_keep_changing():
    def waits(rows):
        result = F.relu(T(np.ones((rows, 512), "float32")) * 2)
        waited = value_of(result).data is None
        assert result.sum().item() == rows * 1024
        return waited

    with engine.using_mode("auto"):
        pace.forget()
        assert [waits(200 + i) for i in range(8)] == [True] * 3 + [False] * 5
        steady = [waits((301, 302)[i % 2]) for i in range(16)]
    assert not steady[0] and all(steady[5:])


def test_a_tensor_shaped_like_a_parameter_draws_none_of_its_values():
    weight = paddle.nn.Linear(512, 512).weight
    assert paddle.zeros_like(weight).shape == paddle.rand_like(weight).shape == [512, 512]
    assert held_value(weight).data is None
