"""Compares this package with results recorded from real Paddle, and makes seeded inputs for that."""

import json
import math
import zlib
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from tests import replays

MODES = ("immediate", "host", "compiled")
KEPT_ELEMENTS = 48
_recordings = {}


def floats(*shape, low=None, high=None, dtype="float32", seed=0):
    """Standard normal values, or uniform ones between `low` and `high`."""
    rng = np.random.RandomState(zlib.crc32(repr((shape, seed)).encode()))
    return np.asarray(rng.standard_normal(shape) if low is None else rng.uniform(low, high, shape), dtype)


def ints(*shape, low=0, high=10, dtype="int64", seed=0):
    return np.asarray(np.floor(floats(*shape, low=low, high=high, dtype="float64", seed=seed)), dtype)


def seeded(layer):
    """Give a layer's trainable parameters values that depend on their names alone."""
    for name, parameter in layer.named_parameters():
        if not parameter.stop_gradient:
            dtype = str(parameter.dtype).removeprefix("paddle.")
            parameter.set_value(floats(*parameter.shape, low=-0.5, high=0.5, dtype=dtype, seed=name))
    return layer


def _array(dtype, array):
    """Shape, dtype and values; of a large array, a sample and a weighted mean in which every element counts."""
    flat = np.stack([array.real, array.imag], -1).ravel() if array.dtype.kind == "c" else array.ravel()
    if flat.size > KEPT_ELEMENTS:
        mean = np.mean(np.nan_to_num(flat.astype(float), posinf=7, neginf=-7) * np.cos(np.arange(flat.size)))
        flat = np.append(flat[np.linspace(0, flat.size - 1, KEPT_ELEMENTS).astype(int)], mean)
    digits = 13 if dtype in ("float64", "complex128", "int64") else 7
    values = [float(f"{each:.{digits}g}") if isinstance(each, float) else int(each) for each in flat.tolist()]
    return {"dtype": dtype, "shape": list(array.shape), "values": values}


def describe(paddle, result):
    if isinstance(result, paddle.Tensor):
        dtype = str(result.dtype).removeprefix("paddle.")
        return _array(dtype, (result.astype("float32") if dtype == "bfloat16" else result).numpy())
    if isinstance(result, np.ndarray):
        return {"ndarray": _array(result.dtype.name, result)}
    if isinstance(result, dict):
        return {"items": [[str(key), describe(paddle, each)] for key, each in result.items()]}
    if isinstance(result, list | tuple):
        return [describe(paddle, each) for each in result]
    if isinstance(result, np.generic):
        return result.item()
    return result if result is None or isinstance(result, bool | int | float) else str(result)


def _tensors(paddle, nested):
    if isinstance(nested, list | tuple):
        return [each for item in nested for each in _tensors(paddle, item)]
    return [nested] if isinstance(nested, paddle.Tensor) else []


def _outcome(function, inputs, grad):
    import paddle

    tensors = [paddle.to_tensor(each) if isinstance(each, np.ndarray) else each for each in inputs]
    leaves = [
        t for t, each in zip(tensors, inputs) if grad and isinstance(each, np.ndarray) and each.dtype.kind in "fc"
    ]
    for leaf in leaves:
        leaf.stop_gradient = False
    with paddle.utils.unique_name.guard():
        result = function(paddle, *tensors)
    outputs, weights = _seeds(paddle, result) if leaves else ([], [])
    if outputs:
        paddle.autograd.backward(outputs, weights)
    return _described(paddle, result, [each.grad for each in leaves])


def _seeds(paddle, result):
    """The results that carry a gradient, and the gradient that each is given."""
    outputs = [
        each
        for each in _tensors(paddle, result)
        if ("float" in str(each.dtype) or "complex" in str(each.dtype)) and not each.stop_gradient
    ]
    weights = [floats(*each.shape, low=0.5, high=1.5, seed=i) for i, each in enumerate(outputs)]
    return outputs, [paddle.to_tensor(w).astype(o.dtype) for w, o in zip(weights, outputs)]


def _replayed(case, way, function, inputs, grad):
    """The outcomes of a case under "to_static" or an "executor"."""
    import paddle

    if way == "to_static":
        return replays.through_to_static(case, function, lambda static: _outcome(static, inputs, grad))
    fetched = replays.through_executor(case, function, inputs, grad, _seeds)
    if fetched is None or fetched[1] is None:
        return [] if fetched is None else [{"result": describe(paddle, fetched[0])}]
    return [_described(paddle, *fetched)]


def _described(paddle, result, gradients):
    gradients = [describe(paddle, each) for each in gradients]
    # No gradient and a gradient of zeros mean the same.
    return {
        "result": describe(paddle, result),
        "gradients": [each if each and any(each["values"]) else None for each in gradients],
    }


def _assert_close(got, want, where, rtol, atol):
    if isinstance(want, dict) and isinstance(got, dict) and got.keys() == want.keys():
        for key in want:
            _assert_close(got[key], want[key], f"{where}.{key}", rtol, atol)
    elif isinstance(want, list) and isinstance(got, list) and len(got) == len(want):
        for index, pair in enumerate(zip(got, want)):
            _assert_close(*pair, f"{where}[{index}]", rtol, atol)
    elif isinstance(want, float) and isinstance(got, float):
        close = math.isclose(got, want, rel_tol=rtol, abs_tol=atol) or (math.isnan(got) and math.isnan(want))
        assert close, f"{where} is {got}, Paddle gives {want}"
    elif (got is None) != (want is None) and where.endswith("]") and ".gradients" in where:
        assert max(map(abs, (got or want)["values"])) <= atol, f"{where} is {got}, Paddle gives {want}"
    else:
        assert got == want, f"{where} is {got}, Paddle gives {want}"


def _recorded(test_file):
    path = test_file.parent / "recorded" / f"{test_file.stem.removeprefix('test_')}.json"
    if path not in _recordings:
        _recordings[path] = json.loads(path.read_text()) if path.exists() else {}, {}
    return _recordings[path]


def write_recordings(prune):
    for path, (old, new) in _recordings.items():
        path.parent.mkdir(exist_ok=True)
        cases = sorted((new if prune else old | new).items())
        lines = [f"{json.dumps(key)}:{json.dumps(case, separators=(',', ':'))}" for key, case in cases]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _numpy_alone():
    """Fail where the interpreter would turn to XLA, which a DataLoader's worker cannot."""
    from paddle_jax._core.backends.host import rules

    return mock.patch.object(rules, "through_jax", lambda each: pytest.fail(f"no rule for {each.primitive}"))


class Comparison:
    """Calls `function(paddle, *inputs)`, arrays given as tensors, on every execution path.

    The result may be any nesting of tensors, arrays and plain values. Values, shapes, dtypes and the gradients
    of floating-point inputs must be what real Paddle gave. Each case also runs under `to_static` and in an
    Executor; see `replays.py`.
    """

    def __init__(self, test_file, test_name, recording, compiled_only=False, quick=False):
        self._old, self._new = _recorded(test_file)
        self._name, self._recording, self._calls = test_name, recording, 0
        self._compiled_only, self._quick = compiled_only, quick
        self._file = test_file.relative_to(Path(__file__).parent).as_posix()

    def next_case(self):
        self._calls += 1
        return f"{self._file}::{self._name}" + (f"#{self._calls - 1}" if self._calls > 1 else "")

    def _compare(self, run, modes, rtol=0.0, atol=0.0, replay=None):
        case = self.next_case()
        key = case.partition("::")[2]
        if self._recording:
            self._new[key] = run(True)
            return
        from paddle_jax import engine

        assert key in self._old, f"nothing is recorded for {key}; see docs/contributing.md"
        if self._compiled_only:
            modes, replay = modes[-1:], None
        elif self._quick:
            modes, replay = [each for each in modes if each != "compiled"][-1:] or modes, None
        for mode in () if replays.is_listing else modes:
            with engine.using_mode(mode), _numpy_alone():
                # NumPy forms serve only where no gradient is needed.
                with_gradients = mode != "immediate" or len(modes) == 1
                got = run(with_gradients)
            want = (
                self._old[key] if with_gradients or "gradients" not in got else self._old[key] | {"gradients": []}
            )
            _assert_close(got, want, f"[{mode}] ", rtol, atol)
        for way in ("to_static", "executor", "export") if replay else ():
            with engine.using_mode("host"):
                for got in replay(case, way):
                    _assert_close(got, {part: self._old[key][part] for part in got}, f"[{way}] ", rtol, atol)

    def __call__(self, function, *inputs, grad=True, rtol=1e-4, atol=1e-5, modes=MODES):
        def run(gradients):
            return _outcome(function, inputs, grad and gradients)

        def replay(case, way):
            if way == "export":
                return replays.through_export(case, function, inputs, grad, rtol, atol) or []
            return _replayed(case, way, function, inputs, grad)

        self._compare(run, modes, rtol, atol, replay)

    def raises(self, function, *inputs):
        """The call must raise the type of exception that Paddle raised."""

        def run(_):
            try:
                _outcome(function, inputs, False)
            except Exception as error:
                return {
                    "raises": next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins").__name__
                }
            raise AssertionError("nothing was raised")

        self._compare(run, MODES[:2])
