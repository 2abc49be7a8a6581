"""`FLAGS_*`. The defaults, conversions and error types here are those of Paddle 3.3.1."""

import inspect
import json

import numpy as np
import paddle
import pytest
from paddle.amp import debugging
from paddle.base import core

from paddle_jax import engine
from paddle_jax._core.base import flags
from tests.processes import run_python


@pytest.fixture(autouse=True)
def flags_as_they_were():
    before = paddle.get_flags(list(flags.TABLE))
    yield
    debugging.disable_tensor_checker()
    paddle.set_flags({name: value for name, value in before.items() if flags.get(name) != value})


def next_line():
    return rf'test_flags.py", line {inspect.currentframe().f_back.f_lineno + 1}\b'


def test_defaults():
    expected = {
        "FLAGS_enable_pir_api": True, "FLAGS_use_stride_kernel": True, "FLAGS_check_nan_inf": False,
        "FLAGS_call_stack_level": 1, "FLAGS_eager_delete_tensor_gb": 0.0, "FLAGS_jit_engine_type": "Predictor",
    }  # fmt: skip
    assert repr(paddle.get_flags(list(expected))) == repr(expected)


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("FLAGS_benchmark", [(2, True), (0.0, False), (None, False), (np.True_, True)], ["1", [1]]),
        ("FLAGS_call_stack_level", [(True, 1), (np.int64(-1), -1)], [1.0, "1", None, 2**40]),
        ("FLAGS_initial_cpu_memory_in_mb", [(2**40, 2**40)], [-1]),
        ("FLAGS_eager_delete_tensor_gb", [(1, 1.0), (True, 1.0)], ["1.0", None]),
        ("FLAGS_jit_engine_type", [(b"New", "New")], [1, None]),
    ],
)
def test_a_value_takes_the_type_of_its_flag(name, good, bad):
    for given, kept in good:
        paddle.set_flags({name: given})
        assert repr(paddle.get_flags(name)[name]) == repr(kept)
    for given in bad:
        with pytest.raises(RuntimeError, match=name):
            paddle.set_flags({name: given})
    assert core.globals()[name] == kept


def test_unknown_names_and_wrong_arguments():
    with pytest.raises(ValueError, match="did you mean 'FLAGS_check_nan_inf'"):
        paddle.set_flags({"FLAGS_check_nan_infs": 1})
    with pytest.raises(ValueError, match="FLAGS_nothing"):
        paddle.base.framework.get_flags(["FLAGS_nothing"])
    for function in (paddle.get_flags, paddle.set_flags):
        with pytest.raises(TypeError):
            function(1)
    with pytest.raises(RuntimeError, match="FLAGS_nothing"):
        core.globals()["FLAGS_nothing"] = 1
    assert core.globals().get("FLAGS_nothing", 3) == 3 and not core.globals().is_public("FLAGS_nothing")


def test_the_private_registry_writes_the_same_flags():
    paddle.base.framework._global_flags()["FLAGS_call_stack_level"] = 2
    assert paddle.get_flags("FLAGS_call_stack_level") == {"FLAGS_call_stack_level": 2}
    assert core.globals().get_default("FLAGS_call_stack_level") == 1


def test_flags_that_cannot_be_followed_say_so():
    with pytest.raises(NotImplementedError, match="speed_test_mode"):
        paddle.set_flags({"FLAGS_reader_queue_speed_test_mode": True})
    with pytest.warns(UserWarning, match="writes nothing"):
        paddle.set_flags({"FLAGS_logging_pir_py_code_dir": "logs"})


@pytest.mark.slow
def test_the_environment_sets_flags():
    given = {"check_nan_inf": "True", "cudnn_deterministic": "1", "call_stack_level": "2", "benchmark": "maybe"}
    given = {f"FLAGS_{name}": text for name, text in given.items()}
    done = run_python(
        "import json, paddle, paddle_jax\n"
        f"print(json.dumps([paddle_jax.engine.get_mode(), *paddle.get_flags({[*given]}).values()]))\n"
        "paddle.log(paddle.to_tensor([1.0, -1.0]))",
        check=False,
        PADDLE_JAX_ENGINE="auto",
        FLAGS_of_some_library="1",
        **given,
    )
    assert json.loads(done.stdout.splitlines()[0]) == ["compiled", True, True, 2, False]
    assert "FLAGS_benchmark='maybe'" in done.stderr
    assert "op=log" in done.stderr and 'called at File "<string>", line 3' in done.stderr


@pytest.mark.parametrize(("chosen", "fixed"), [("auto", "compiled"), ("host", "host"), ("compiled", "compiled")])
def test_determinism_fixes_the_path_until_it_is_unset(chosen, fixed):
    with engine.using_mode(chosen):
        paddle.set_flags({"FLAGS_cudnn_deterministic": True, "FLAGS_embedding_deterministic": 1})
        paddle.set_flags({"FLAGS_cudnn_deterministic": False})
        assert engine.get_mode() == fixed
        paddle.set_flags({"FLAGS_embedding_deterministic": 0})
        assert engine.get_mode() == chosen


COPIES = [
    lambda x: x[0], lambda x: x[:, 1:], lambda x: x[paddle.to_tensor(0)], lambda x: x.T,
    lambda x: x.unbind()[0], lambda x: x.diagonal(), lambda x: paddle.slice(x, [0], [0], [1]),
    lambda x: x.reshape([3, 2]).as_complex(),
]  # fmt: skip
STILL_VIEWS = [
    lambda x: x[...], lambda x: x[None], lambda x: x[:], lambda x: x.reshape([6]), lambda x: x.unsqueeze(0),
    lambda x: x.detach(), lambda x: x.view([6]), lambda x: x._slice(0, 1),
]  # fmt: skip


@pytest.mark.parametrize("strides", [True, False])
def test_without_stride_kernels_slices_are_copies(strides):
    def shares(cut):
        x = paddle.ones([2, 3])
        cut(x).zero_()
        return x.sum().item() < 6

    paddle.set_flags({"FLAGS_use_stride_kernel": strides})
    assert list(map(shares, COPIES)) == [strides] * len(COPIES) and all(map(shares, STILL_VIEWS))
    x = paddle.ones([2, 2])
    x[0][1] = 5
    x[1] += 1
    assert x.tolist() == [[1, 5 if strides else 1], [2, 2]]


def test_a_capture_is_not_repeated_under_another_stride_flag():
    @paddle.jit.to_static
    def scale_a_row(x):
        y = x + 0
        y[0].scale_(10.0)
        return y.sum()

    for strides, total in [(True, 22), (False, 4), (True, 22)]:
        paddle.set_flags({"FLAGS_use_stride_kernel": strides})
        assert [scale_a_row(paddle.ones([2, 2])).item() for _ in range(2)] == [total] * 2


def test_check_nan_inf_names_the_op_and_the_line(each_engine):
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    for dtype in ("float32", "bfloat16", "float64"):
        x = paddle.to_tensor([1.0, -1.0, 0.0], dtype)
        with pytest.raises(RuntimeError, match=r"(?s)num_nan=1, num_inf=1.*op=log,.*" + next_line()):
            x.log()
    with pytest.raises(RuntimeError, match="op=divide"):
        paddle.to_tensor([1j]) / paddle.to_tensor([0j])
    paddle.set_flags({"FLAGS_check_nan_inf": False})
    assert x.log().isnan().tolist() == [False, True, False]


@pytest.mark.parametrize(("level", "lines"), [(1, 1), (2, 2), (3, 3)])
def test_higher_levels_print_and_go_on(level, lines, capsys):
    paddle.set_flags({"FLAGS_check_nan_inf": True, "FLAGS_check_nan_inf_level": level})
    for number in (-1.0, 1e12, 1.0):
        paddle.to_tensor([number]).sqrt()
    assert capsys.readouterr().out.count("[PRECISION]") == lines


@pytest.mark.parametrize("wrapped", [lambda function: function, paddle.jit.to_static])
def test_a_gradient_that_is_not_finite_names_both_lines(wrapped):
    @wrapped
    def distance(a, b):
        return paddle.sqrt(((a - b) ** 2).sum(axis=1)).mean()

    a = paddle.ones([2, 4], requires_grad=True)
    for _ in range(3):
        distance(a, a.detach() + 1).backward()
    debugging.enable_tensor_checker(debugging.TensorCheckerConfig(True))
    distance(a, a.detach() + 1).backward()
    loss, forward = distance(a, a.detach()), inspect.unwrap(distance).__code__.co_firstlineno + 2
    with pytest.raises(RuntimeError, match=rf"(?s)op=sqrt_grad.*line {forward}\..*" + next_line()):
        loss.backward()
    assert a.grad.tolist() == [[-1.0] * 4] * 2


def test_a_skipped_op_is_skipped_in_backward_too():
    debugging.enable_tensor_checker(debugging.TensorCheckerConfig(True, skipped_op_list=["sqrt"]))
    x = paddle.zeros([1], requires_grad=True)
    assert paddle.grad(x.sqrt(), x)[0].item() == np.inf


def test_an_update_that_overflows_names_the_parameter_and_is_not_made():
    weight = paddle.create_parameter([1], "float32", default_initializer=paddle.nn.initializer.Constant(1.0))
    optimizer = paddle.optimizer.SGD(1e30, [weight])
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    (weight * 1e30).backward()
    with pytest.raises(RuntimeError, match=next_line() + f", with {weight.name}"):
        optimizer.step()
    assert weight.item() == 1


def test_programs_and_predictors_are_checked_when_they_run(tmp_path):
    class Guarded(paddle.nn.Layer):
        def forward(self, x):
            return (x.sqrt() if x.min() >= 0 else x) / x

    paddle.set_flags({"FLAGS_check_nan_inf": True})
    paddle.jit.save(Guarded(), str(tmp_path / "m"), [paddle.static.InputSpec([2])])
    predictor = paddle.inference.create_predictor(paddle.inference.Config(str(tmp_path), "m"))
    for model in (paddle.jit.load(str(tmp_path / "m")), lambda x: predictor.run([x])[0]):
        with engine.using_mode("compiled"):
            assert model(paddle.to_tensor([-1.0, 2.0])).tolist() == [1, 1]
            with pytest.raises(RuntimeError, match="op=divide"):
                model(paddle.to_tensor([0.0, 2.0]))


def test_masks_inside_layers_raise_no_false_alarm():
    functional, x = paddle.nn.functional, paddle.rand([2, 3, 4], requires_grad=True)
    lengths, heads = paddle.to_tensor([3, 2]), x.unsqueeze(2)
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    results = [
        functional.scaled_dot_product_attention(heads, heads, heads, is_causal=True),
        functional.max_pool1d(x, 3, padding=1),
        functional.ctc_loss(x.transpose([1, 0, 2]), paddle.ones([2, 1], "int32"), lengths, lengths // 2),
        functional.cross_entropy(x, paddle.to_tensor([[0, 1, -100]] * 2)),
        x.clip(min=0.1),
    ]
    sum(each.sum() for each in results).backward()
    assert np.isfinite(x.grad.numpy()).all()
