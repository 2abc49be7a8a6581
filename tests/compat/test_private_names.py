"""What libraries take from Paddle's private paths, and do to a tensor's memory."""

import ctypes
import hashlib
import importlib.util
import warnings

import numpy as np
import paddle
import pytest
from paddle import nn

from tests.oracle import floats
from tests.processes import run_python


@pytest.mark.slow
def test_private_names_need_no_import_of_their_module():
    run_python(
        "import paddle\n"
        "assert paddle.framework._current_expected_place() == paddle.CPUPlace()\n"
        "assert paddle.nn.clip._squared_l2_norm(paddle.to_tensor([3.0, 4.0])).tolist() == [25]\n"
        "assert paddle._C_ops.add is paddle.add and paddle.core.eager.Tensor is paddle.Tensor\n"
        "assert not hasattr(paddle._C_ops, 'no_such_op') and not hasattr(paddle.framework, '_no_such_name')"
    )


def test_sharing_memory(same_as_paddle):
    def case(paddle):
        buffer, window, other = paddle.arange(8.0), paddle.zeros([2, 2]), paddle.zeros([1])
        buffer._slice(2, 6)._share_buffer_to(window)
        window.add_(paddle.ones([2, 2]))
        other.get_tensor()._share_data_with(window.value().get_tensor())
        other.get_tensor()._set_dims([4])
        copy = window._copy_to(paddle.CPUPlace(), True)
        buffer.scale_(2.0)
        shared = [each._is_shared_buffer_with(window) for each in (other, copy)]
        return buffer, window, other, copy, shared, np.array(other.get_tensor()), other.get_tensor().shape()

    same_as_paddle(case, grad=False)


def test_the_elements_can_be_read_at_data_ptr(each_engine):
    def read(x):
        return paddle.core.frombuffer(ctypes.string_at(x.data_ptr(), 4 * x.size), x.dtype).tolist()

    x = paddle.arange(6.0).reshape([2, 3]) * 2
    address = x.data_ptr()
    assert read(x) == [0, 2, 4, 6, 8, 10] and x.clone().data_ptr() != address
    x[1, 0] = -1
    assert read(x[1]) == [-1, 8, 10] and x.detach().data_ptr() == address


def test_paddle_looks_installed():
    assert importlib.util.find_spec("paddle").has_location


def test_what_subclasses_and_hooks_rely_on():
    assert paddle.io.BatchSampler(range(4))._acc_steps == 1
    packed, x = [], paddle.to_tensor([2.0], stop_gradient=False)
    paddle.core.eager.register_saved_tensors_hooks(
        lambda saved: packed.append(saved) or saved, lambda saved: saved
    )
    y = x.square()
    paddle.core.eager.reset_saved_tensors_hooks()
    y.square().backward()
    assert len(packed) == 1 and x.grad == 32


def test_setting_and_hashing():
    x = paddle.zeros([1])
    x.get_tensor().set(floats(2, 3), paddle.CPUPlace())
    assert x._md5sum() == hashlib.md5(floats(2, 3).tobytes()).hexdigest() and x._holder_size() == 24
    assert x._to("cpu", "float64").dtype == paddle.float64 and x.dtype == paddle.float32


def test_a_cleared_tensor_keeps_its_history_and_refuses_to_be_read(each_engine):
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    y = x.exp()
    twin = y.detach()
    y._clear_data()
    assert not y._is_initialized() and y.shape == [2] and twin._is_initialized() and "Not initialized" in repr(y)
    for read in (y.numpy, lambda: y + 1):
        with pytest.raises(RuntimeError, match="holds no memory"):
            read()
    y.backward()
    assert x.grad.tolist() == twin.tolist()


def test_a_backward_hook_sees_the_accumulated_gradient():
    x, seen = paddle.to_tensor([1.0], stop_gradient=False), []
    x._register_backward_hook(lambda: seen.append(x.grad.item()))
    for _ in range(2):
        (x * 3).backward()
    paddle.grad(x * 3, x)
    assert seen == [3, 6]


def test_lazy_guard_puts_off_initializers():
    paddle.seed(1)
    want = nn.Linear(2, 3).weight
    with paddle.LazyGuard():
        first, second, huge = nn.Linear(2, 3), nn.Linear(2, 3), nn.Linear(10**6, 10**6)
    assert not huge.weight._is_initialized() and nn.Linear(1, 1).weight._is_initialized()
    with pytest.raises(RuntimeError, match="LazyGuard"):
        first(paddle.ones([2]))
    paddle.seed(1)
    for parameter in first.parameters():
        parameter.initialize()
    second.set_state_dict(first.state_dict())
    assert second.weight.equal_all(want) and second.bias._is_initialized()
    with paddle.LazyGuard():
        table = nn.Embedding(3, 2, padding_idx=1).weight
    table.initialize()
    assert (table != 0).all(1).tolist() == [True, False, True]
    with pytest.raises(AssertionError, match="already"):
        first.weight.initialize()


def test_the_tracer_switches_gradients():
    tracer = paddle.framework._dygraph_tracer()
    with paddle.no_grad():
        assert not tracer._has_grad
        tracer._has_grad = True
        assert paddle.is_grad_enabled() and paddle.core._has_grad()


def test_checks_apply_in_static_mode():
    from paddle.common_ops_import import LayerHelper, check_variable_and_dtype

    eager_only = paddle.framework.dygraph_only(lambda: 1)
    check_variable_and_dtype([], "x", ["int64"], "mine")
    assert eager_only() == 1 and LayerHelper("mine").create_parameter(None, [2]).name.startswith("mine_")
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program()):
            x = paddle.static.data("x", [2])
            assert isinstance(x, paddle.pir.Value) and not nn.layer.layers.in_declarative_mode()
            with pytest.raises(TypeError, match="float32"):
                check_variable_and_dtype(x, "x", ["int64"], "mine")
            with pytest.raises(AssertionError, match="eager"):
                eager_only()
            with pytest.raises(NotImplementedError, match="interop"):
                LayerHelper("mine").append_op(type="mine")
    finally:
        paddle.disable_static()


def test_the_helpers_of_load():
    from paddle.framework.io import _parse_every_object, _to_LodTensor, _transformed_from_lodtensor

    got = _parse_every_object({"a": [(np.ones(2), 1)]}, _transformed_from_lodtensor, _to_LodTensor)
    assert isinstance(got["a"][0][0], paddle.core.DenseTensor) and got["a"][0][0].tolist() == [1, 1]


def test_offloading():
    from paddle.incubate.tensor import manipulation

    loader, source, target = manipulation.create_async_load(), paddle.arange(4.0), paddle.zeros([4])
    manipulation.async_offload_with_offset(source, target, 2, 1, 2, loader).cpu_wait()
    assert manipulation.async_offload(target, loader)[0].tolist() == [0, 2, 3, 0]


def test_extensions_import_and_raise():
    from paddle.utils.cpp_extension import CppExtension, load

    for function in (CppExtension, load, paddle.base.core.eager._run_custom_op):
        with pytest.raises(NotImplementedError, match="interop"):
            function("mine")


def test_versions_and_deprecation(capsys):
    paddle.utils.require_version("2.6", "3.3.1")
    for bounds, error in (
        (["3.4"], Exception),
        (["2", "3.3"], Exception),
        (["3.x"], ValueError),
        ([3], TypeError),
    ):
        with pytest.raises(error, match=r"(?i)version"):
            paddle.utils.require_version(*bounds)

    def old(level, since="2.0"):
        return paddle.utils.deprecated("paddle.new", since, level=level)(lambda: 1)()

    with warnings.catch_warnings(action="error"):
        assert old(0) == old(1, since="9.0") == 1
    with pytest.warns(UserWarning, match=r"paddle\.new"):
        old(1)
    with pytest.raises(RuntimeError, match="deprecated"):
        old(2)
    with pytest.raises(ImportError, match="pip install absent"):
        paddle.utils.try_import("absent")
    paddle.utils.run_check()
    assert "works on" in capsys.readouterr().out


def test_small_switches_and_facts():
    from paddle.base.dygraph.base import param_guard
    from paddle.framework import recall_error
    from paddle.incubate import multiprocessing

    core, x = paddle.core, paddle.to_tensor([1.0, np.inf])
    assert core.get_custom_device_count("npu") == core.get_cuda_device_count() == 0
    assert (
        core.size_of_dtype(paddle.bfloat16) == 2 and core.default_cuda_generator(0) is core.default_cpu_generator()
    )
    assert recall_error.check_naninf(x) == recall_error.LOSS_INF_ERROR and recall_error.check_naninf(x[:1]) is None
    assert paddle.jit.marker.unified(len) is len and not paddle.incubate.jit.is_inference_mode(len)
    assert (
        paddle.version.cudnn() == paddle.version.xpu() == "False"
        and paddle.__git_commit__ == paddle.version.commit
    )
    with paddle.framework._no_check_dy2st_diff(), param_guard({}):
        assert not paddle.base.framework._create_tensor(shape=[2])._is_initialized()
    paddle.framework.random._manual_program_seed(7)
    assert core.default_cpu_generator().initial_seed() == 7
    ours, theirs = multiprocessing.Pipe()
    theirs.send(x)
    assert ours.recv().tolist() == [1, np.inf]
    with pytest.raises(ValueError, match="Allocated"):
        core.device_memory_stat_peak_value("Free", 0)
