import pickle
from types import SimpleNamespace

import paddle
import pytest
from paddle import cuda, device

from paddle_jax import engine
from paddle_jax._core import place

MEMORY = "memory_allocated max_memory_allocated memory_reserved max_memory_reserved"
RESETS = "reset_max_memory_allocated reset_max_memory_reserved"


def test_a_cpu_has_no_accelerator():
    modules = (device, cuda, device.cuda, device.xpu, device.custom_device)
    assert [each.device_count() for each in modules] == [0] * 5 and device.device_count("cpu") >= 1
    assert not any([cuda.is_available(), cuda.is_initialized(), cuda.is_bf16_supported(), device.is_available()])
    assert not cuda.is_current_stream_capturing() and device.get_cudnn_version() is None
    assert cuda.current_device() == 0 and device.get_device(paddle.ones([1])) == -1
    assert device.is_compiled_with_distribute() and device._convert_to_place("cpu") == paddle.CPUPlace()
    for name in f"{MEMORY} {RESETS} get_device_name get_device_capability get_device_properties".split():
        for module in (device, cuda, device.cuda, device.custom_device):
            with pytest.raises(ValueError):
                getattr(module, name)()
    with pytest.raises(ValueError):
        cuda.set_device(0)
    for call in (device.XPUPlace, device.IPUPlace, device.xpu.synchronize, cuda.cudart, cuda.check_error):
        with pytest.raises(NotImplementedError):
            call()


def test_memory_and_properties_come_from_jax(monkeypatch, capsys):
    class Gpu(SimpleNamespace):
        __hash__ = object.__hash__

    stats = {"bytes_in_use": 10, "peak_bytes_in_use": 50, "pool_bytes": 80, "bytes_limit": 100}
    gpu = Gpu(device_kind="H100", compute_capability="9.0", core_count=132, memory_stats=lambda: stats)
    devices = place.devices
    monkeypatch.setattr(place, "devices", lambda kind=None: [gpu] if kind == "gpu" else devices(kind))
    assert [getattr(device.cuda, name)("gpu:0") for name in MEMORY.split()] == [10, 50, 80, 80]
    assert device.get_device_properties(0) == ("H100", 9, 0, 100, 132) and cuda.mem_get_info() == (90, 100)
    assert (cuda.get_device_name(), cuda.get_device_capability()) == ("H100", (9, 0))
    cuda.reset_peak_memory_stats()
    peaks = []
    for now, peak in ((30, 50), (20, 50), (20, 70)):
        stats.update(bytes_in_use=now, peak_bytes_in_use=peak)
        peaks.append(cuda.max_memory_allocated())
    assert peaks == [30, 30, 70]
    device.cuda.memory_summary()
    assert "bytes_limit" in capsys.readouterr().out


def test_waiting_computes_what_is_pending():
    stream, timed = device.Stream(), cuda.Event(enable_timing=True)
    waits = [stream.synchronize, stream.query, device.Event().query, timed.record, cuda.synchronize]
    for wait in [*waits, cuda.empty_cache]:
        with engine.using_mode("host"):
            x = paddle.ones([2]) + 1
            assert x._value.data is None
            wait()
            assert x._value.data is not None
    later = stream.record_event(device.cuda.Event(True))
    assert timed.elapsed_time(later) == -later.elapsed_time(timed)
    with pytest.raises(RuntimeError, match="enable_timing"):
        timed.elapsed_time(stream.record_event())


def test_the_current_stream_is_restored():
    first, other = device.current_stream(), cuda.Stream("cpu", priority=1)
    for guard in (device.stream_guard, cuda.stream, cuda.StreamContext, device.cuda.stream_guard):
        with guard(other), guard(None):
            other.wait_stream(first)
            other.wait_event(first.record_event())
            assert cuda.current_stream() is other
    assert device.set_stream(other) is first and cuda.set_stream(first) is other
    with pytest.raises(TypeError):
        device.set_stream(1)


def test_pytorch_spellings():
    named = pickle.loads(pickle.dumps(paddle.device("cuda", 1)))
    assert (named, named.type, named.index) == ("cuda:1", "cuda", 1) and paddle.device(0) == "cuda:0"
    with paddle.device("cpu") as cpu, cuda.device(cpu):
        paddle.set_default_device(cpu)
        assert paddle.get_default_device() == "cpu" and cpu.index is None
    assert paddle.get_device_module("cuda") is cuda and paddle.get_device_module() is device
    with pytest.raises(ValueError):
        paddle.device("abacus")
    cuda.manual_seed_all(3)
    state, first = cuda.get_rng_state(), paddle.rand([2]).tolist()
    for rewind in (lambda: cuda.set_rng_state(state), lambda: device.manual_seed(3)):
        rewind()
        assert paddle.rand([2]).tolist() == first
    assert (cuda.FloatTensor([1]).dtype, device.LongTensor([1]).dtype) == (paddle.float32, paddle.int64)
    with engine.using_cpu_amp(), cuda.amp.autocast():
        cuda.nvtx.range_push("product")
        assert (paddle.eye(2) @ paddle.eye(2)).dtype == paddle.float16
        cuda.nvtx.range_pop()
