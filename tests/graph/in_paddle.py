"""Runs exported models in real Paddle, and compares its results with ours.

    $PADDLE_PYTHON tests/graph/in_paddle.py FOLDER [--predictor | --paddle2onnx] [patterns of subfolders]

`FOLDER` is as `tests.exports` leaves it. Each model runs in a forked process, so a crash or hang costs only that
one. `FOLDER/in_paddle.json` says how each fared, and the status is 1 if fewer than 98% agree.

A case that agrees then runs at the sizes of 1 and 0 in `edge_*.npz`. Paddle may refuse those, and some of its
kernels give an empty result another shape; any other difference fails the case. `FOLDER/edges.json` has them.
"""

import collections
import fnmatch
import json
import os
import re
import signal
import sys
import warnings
from pathlib import Path

import numpy as np

SECONDS = 60
_KINDS = {"agrees": "agree", "AssertionError": "differ", "EmptyShapeError": "are empty in another shape"}


class EmptyShapeError(Exception):
    pass


def _loaded(paddle, prefix):
    layer = paddle.jit.load(prefix)

    def run(arrays):
        with paddle.no_grad():
            results = layer(*map(paddle.to_tensor, arrays))
        return [each.numpy() for each in (results if isinstance(results, list | tuple) else [results])]

    return run


def _predictor(paddle, prefix):
    from paddle import inference

    config = inference.Config(
        prefix + ".json", prefix + ".pdiparams" if os.path.exists(prefix + ".pdiparams") else ""
    )
    config.disable_glog_info()
    config.disable_onednn()
    predictor = inference.create_predictor(config)

    def run(arrays):
        for name, array in zip(predictor.get_input_names(), arrays, strict=True):
            predictor.get_input_handle(name).copy_from_cpu(np.array(array, order="C"))
        predictor.run()
        return [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]

    return run


def _converted(paddle, prefix):
    import onnxruntime
    import paddle2onnx

    weights = prefix + ".pdiparams" if os.path.exists(prefix + ".pdiparams") else ""
    paddle2onnx.export(prefix + ".json", weights, prefix + ".onnx", opset_version=17, optimize_tool="None")
    session = onnxruntime.InferenceSession(prefix + ".onnx")
    return lambda arrays: session.run(None, dict(zip((each.name for each in session.get_inputs()), arrays)))


_LOADERS = {"--predictor": _predictor, "--paddle2onnx": _converted}


def _comparable(array):
    """bfloat16 comes as its bits."""
    return (array.astype("uint32") << 16).view("float32") if array.dtype == "uint16" else array


def compare(paddle, folder, load, pattern):
    case = json.loads((folder / "case.json").read_text())
    for path in sorted(folder.glob(pattern)):
        # Each file has the results of a first run, and a run may change the model's buffers.
        files, run = np.load(path), load(paddle, str(folder / "model"))
        inputs, outputs = (
            [files[f"{side}_{i}"] for i in range(sum(side in n for n in files))] for side in ("input", "output")
        )
        pairs = sorted(zip(run(inputs), outputs, strict=True), key=lambda pair: not pair[1].size)
        for got, want in pairs:
            if got.shape != want.shape and not got.size and not want.size:
                raise EmptyShapeError(f"{path.name}: {got.shape} is not {want.shape}")
            assert (got.shape, got.dtype) == (want.shape, want.dtype), (
                f"{path.name}: {got.dtype}{got.shape} is not {want.dtype}{want.shape}"
            )
            if not case["random"]:
                # Paddle sums in another order, so it may be off by 1e-4 of the largest element, or a `share`.
                got, want = _comparable(got), _comparable(want)
                rtol = atol = 0
                if want.dtype.kind in "fc":
                    largest = np.abs(want[np.isfinite(want)].astype(complex)).max(initial=0)
                    rtol = max(case["rtol"], 1e-4)
                    atol = case["share"] * largest if "share" in case else max(case["atol"], 1e-4, 1e-4 * largest)
                np.testing.assert_allclose(got, want, rtol, atol, err_msg=path.name)


def outcome(paddle, folder, load, pattern="run*.npz"):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        signal.alarm(SECONDS)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        try:
            compare(paddle, folder, load, pattern)
            message = "agrees"
        except BaseException as error:
            message = f"{type(error).__name__}: " + re.sub(r"\s+", " ", str(error))[-700:]
        os.write(writing, message.encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as stream:
        message = stream.read()
    status = os.waitpid(child, 0)[1]
    return message or f"crashed with status {status}"


def main(root, *arguments):
    os.environ["OMP_NUM_THREADS"] = "1"
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    warnings.simplefilter("ignore")
    import paddle
    import paddle.jit.dy2static.pir_partial_program

    patterns = [each for each in arguments if each not in _LOADERS] or ["*"]
    load = next((_LOADERS[each] for each in arguments if each in _LOADERS), _loaded)
    folders = sorted(each.parent for each in Path(root).glob("*/case.json"))
    folders = [each for each in folders if any(fnmatch.fnmatch(each.name, pattern) for pattern in patterns)]
    report = {each.name: outcome(paddle, each, load) for each in folders}
    edges = {}
    for path in (path for each in folders if report[each.name] == "agrees" for path in each.glob("edge_*.npz")):
        found = edges[f"{path.parent.name}/{path.stem}"] = outcome(paddle, path.parent, load, path.name)
        if found.startswith("AssertionError"):
            report[path.parent.name] = found
    if edges:
        (Path(root) / "edges.json").write_text(
            json.dumps({k: n for k, n in edges.items() if n != "agrees"}, indent=0)
        )
        kinds = collections.Counter(_KINDS.get(each.partition(":")[0], "are refused") for each in edges.values())
        print(
            f"Of {len(edges)} runs at sizes 1 and 0:", ", ".join(f"{n} {kind}" for kind, n in kinds.most_common())
        )
    (Path(root) / "in_paddle.json").write_text(json.dumps(report, indent=0))
    agreed = sum(each == "agrees" for each in report.values())
    share = agreed / max(len(report), 1)
    print(f"Paddle {paddle.__version__} runs {agreed} of {len(report)} with the same results ({share:.1%})")
    return share < 0.98


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
