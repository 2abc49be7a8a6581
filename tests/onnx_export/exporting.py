"""Exports a function, and compares what ONNX Runtime gives with eager mode."""

import numpy as np
import onnx
import onnxruntime
import paddle
from paddle.static import InputSpec


def session_of(model):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def exported(target, specs, folder, **options):
    paddle.onnx.export(target, str(folder / "model"), specs, **options)
    onnx.checker.check_model(folder / "model.onnx", full_check=True)
    return session_of(str(folder / "model.onnx"))


def run(session, arrays):
    return session.run(None, {each.name: array for each, array in zip(session.get_inputs(), arrays, strict=True)})


def flat(result):
    return [leaf for each in result for leaf in flat(each)] if isinstance(result, list | tuple) else [result]


def eager(target, arrays):
    with paddle.no_grad():
        return [each.numpy() for each in flat(target(*map(paddle.to_tensor, arrays)))]


def assert_same(actual, expected, tolerance=1e-5):
    for position, (a, b) in enumerate(zip(actual, expected, strict=True)):
        np.testing.assert_allclose(a, b, tolerance, tolerance, err_msg=f"output {position}", strict=True)


def normal(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype("float32")


def specs_for(*cases):
    """The sizes that differ between the cases are free."""
    return [
        InputSpec(
            [sizes[0] if len(set(sizes)) == 1 else None for sizes in zip(*(a.shape for a in same))], same[0].dtype
        )
        for same in zip(*cases)
    ]


def check(target, folder, *cases, tolerance=1e-5):
    session = exported(target, specs_for(*cases), folder)
    for arrays in cases:
        assert_same(run(session, arrays), eager(target, arrays), tolerance)
    return session
