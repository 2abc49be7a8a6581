"""Saves a case of `same_as_paddle` with every size free, and compares it with eager mode at three sizes.

    python -m tests.exports FOLDER [--one-in=N] [pytest's arguments]

does so for every case, or for a fixed sample. Each that exports leaves `model.*`, `case.json`, and inputs and
results in `run*.npz`, in a folder of its own; `edge_*.npz` have sizes of 1 and 0. `FOLDER/report.json` says how
each fared. With PADDLE_REFERENCE_PYTHON set, real Paddle then runs the files (see `graph/in_paddle.py`), and
tries to export each case that did not export here. That interpreter needs pytest and SciPy.
"""

import collections
import contextlib
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest

# Ways to grow a size, the first that a case accepts: a little, and far.
_GROWTHS = ((lambda n: n + 1, lambda n: 2 * n), (lambda n: 64 * n, lambda n: 8 * n))
_MOST_ELEMENTS = 1 << 16
_GUESSING = ("squeeze", "linalg.solve")
_NO_TENSOR, _REFUSED, _ONLY_PADDLE = "returns no tensor", "not exported", "exported only by Paddle"


def _leaves(nested):
    if isinstance(nested, dict | list | tuple):
        items = [nested[key] for key in sorted(nested, key=str)] if isinstance(nested, dict) else nested
        return [leaf for each in items for leaf in _leaves(each)]
    return [nested]


def _resized(array, sizes):
    """Equal sizes stay equal, and the elements repeat, so that indices stay in range."""
    for axis, size in enumerate(array.shape):
        array = array.take(np.arange(sizes[size]), axis, mode="wrap") if size in sizes else array
    return array


def _runs(eager, arrays):
    """The inputs as given, then with as many of their sizes grown as eager mode accepts; each with its results."""
    yield arrays, eager(arrays)
    for growths in _GROWTHS:
        sizes, found = {}, None
        for size in sorted({size for each in arrays for size in each.shape} - {0}, reverse=True):
            for grow in growths:
                wanted = sizes | {size: grow(size)}
                if any(np.prod([wanted.get(n, n) for n in each.shape]) > _MOST_ELEMENTS for each in arrays):
                    continue
                grown = [_resized(each, wanted) for each in arrays]
                try:
                    sizes, found = wanted, (grown, eager(grown))
                    break
                except Exception:
                    continue
        if found is not None:
            yield found


def _edges(eager, arrays):
    """Where eager mode accepts them: a batch of one, as many sizes of 1 as can be, and an empty batch."""
    batch = next((each.shape[0] for each in arrays if each.ndim), 0)
    rest = sorted({size for each in arrays for size in each.shape} - {0, 1, batch})
    sizes = {}
    for name, wanted, to in (("one", [batch], 1), ("ones", rest, 1), ("empty", [batch], 0)):
        sizes, found = sizes if to else {}, None
        for size in (size for size in wanted if size > to):
            with contextlib.suppress(Exception):
                shrunk = [_resized(each, sizes | {size: to}) for each in arrays]
                found, sizes = (name, shrunk, eager(shrunk)), sizes | {size: to}
        if found is not None:
            yield found


def check(function, inputs, folder, grad=True, rtol=1e-4, atol=1e-5, edges=False, **_):
    """None if the case exports and agrees, else why it does not export. A wrong result or size fails."""
    import paddle

    from paddle_jax.static._sizes import UnknownSize

    def called(*tensors):
        remaining = iter(tensors)
        return _leaves(function(paddle, *[next(remaining) if isinstance(n, np.ndarray) else n for n in inputs]))

    def is_stopped(array):
        return not grad or array.dtype.kind not in "fc"

    def is_output(leaf):
        return isinstance(leaf, UnknownSize) or (isinstance(leaf, paddle.Tensor) and not leaf.persistable)

    def exported(*tensors):
        staged.extend(called(*tensors))
        return list(filter(is_output, staged))

    def computed(call, arrays):
        paddle.seed(0)
        with paddle.utils.unique_name.guard():
            results = _leaves(call(*(paddle.to_tensor(n, stop_gradient=is_stopped(n)) for n in arrays)))
        return [each.numpy() if isinstance(each, paddle.Tensor) else each for each in results]

    def stored(name, given, results):
        wanted = [np.asarray(each) for leaf, each in zip(staged, results, strict=True) if is_output(leaf)]
        files = {f"input_{i}": each for i, each in enumerate(given)}
        np.savez(folder / f"{name}.npz", **files, **{f"output_{i}": each for i, each in enumerate(wanted)})
        return wanted

    arrays, staged = [each for each in inputs if isinstance(each, np.ndarray)], []
    specs = [
        paddle.static.InputSpec([None] * n.ndim, paddle.to_tensor(n).dtype, None, is_stopped(n)) for n in arrays
    ]
    try:
        with warnings.catch_warnings(), paddle.utils.unique_name.guard():
            warnings.simplefilter("ignore")
            paddle.jit.save(exported, str(folder / "model"), specs)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    if not any(map(is_output, staged)):
        return _NO_TENSOR
    for number, (given, results) in enumerate(_runs(lambda arrays: computed(called, arrays), arrays)):
        where, wanted = f"at sizes {[each.shape for each in given]}", stored(f"run{number}", given, results)
        for leaf, each in zip(staged, results):
            if getattr(getattr(leaf, "op", None), "type", None) in _GUESSING and leaf.ndim != each.ndim:
                continue  # as in Paddle, the rank that it declares is a guess
            if isinstance(leaf, paddle.Tensor):
                declared = leaf._value.shape
                assert len(declared) == each.ndim, f"{leaf!r} has shape {each.shape} {where}"
                assert all(n in (-1, size) for n, size in zip(declared, each.shape)), f"{leaf!r} is {each.shape}"
            elif isinstance(leaf, int | float) and not is_output(leaf):
                assert leaf == each or leaf != leaf, f"{leaf} is frozen: it is {each} {where}"
        loaded = paddle.jit.load(str(folder / "model"))  # anew, since a run may change its buffers
        for got, want in zip(computed(loaded, given), wanted, strict=True):
            assert got.shape == want.shape, f"{got.shape} is not {want.shape} {where}"
            np.testing.assert_allclose(got, want, max(rtol, 1e-4), max(atol, 1e-5), err_msg=where)
    for name, given, results in _edges(lambda arrays: computed(called, arrays), arrays) if edges else ():
        if len(results) == len(staged):
            stored(f"edge_{name}", given, results)
    return None


def _outcome(folder, key, function, inputs, rtol=1e-4, atol=1e-5, **options):
    from paddle_jax import engine
    from paddle_jax._core import random

    folder.mkdir(parents=True)
    try:
        with engine.using_mode("host"):
            refusal = check(function, inputs, folder, rtol=rtol, atol=atol, edges=True, **options)
    except Exception as error:
        return f"WRONG: {type(error).__name__}: {error}"
    if refusal is not None:
        shutil.rmtree(folder)
        return refusal if refusal == _NO_TENSOR else f"{_REFUSED}: {refusal}"
    is_random = random.default_generator.get_state().draws > 0
    (folder / "case.json").write_text(json.dumps({"id": key, "rtol": rtol, "atol": atol, "random": is_random}))
    return f"agrees at {len(list(folder.glob('run*.npz')))} sizes"


def _in_paddle(paddle, function, inputs, grad=True, rtol=1e-4, atol=1e-5, **_):
    """How real Paddle fares when it saves the case with every size free, and runs that at the given sizes."""

    def called(tensors):
        given = list(inputs)
        for position, tensor in zip(positions, tensors):
            given[position] = tensor
        results = _leaves(function(paddle, *given))
        return [each for each in results if isinstance(each, kinds) and not each.persistable]

    def computed(call):
        paddle.seed(0)
        tensors = [paddle.to_tensor(inputs[at], stop_gradient=each) for at, each in zip(positions, stops)]
        with paddle.utils.unique_name.guard():
            return [each.numpy() for each in paddle.utils.flatten(call(tensors))]

    positions = [position for position, each in enumerate(inputs) if isinstance(each, np.ndarray)]
    stops = [not grad or inputs[each].dtype.kind not in "fc" for each in positions]
    kinds = paddle.Tensor, paddle.pir.Value

    def attempt(folder):
        os.dup2(os.open(f"{folder}/errors", os.O_WRONLY), 2)
        sys.stderr = sys.__stderr__
        specs = [
            paddle.static.InputSpec([None] * inputs[at].ndim, paddle.to_tensor(inputs[at]).dtype, None, each)
            for at, each in zip(positions, stops)
        ]
        with paddle.utils.unique_name.guard():
            paddle.jit.save(paddle.jit.to_static(called, [specs], full_graph=True), f"{folder}/model")
        results = computed(lambda tensors: paddle.jit.load(f"{folder}/model")(*tensors))
        assert results
        Path(folder, "ran").touch()
        for got, want in zip(results, computed(called), strict=True):
            assert got.shape == want.shape and np.allclose(got, want, max(rtol, 1e-4), max(atol, 1e-5), True)

    with tempfile.TemporaryDirectory() as folder:  # in a process of its own, since Paddle crashes on some
        Path(folder, "errors").touch()
        child = multiprocessing.get_context("fork").Process(target=attempt, args=[folder])
        child.start()
        child.join(120)
        child.kill()
        if child.exitcode == 0:
            return f"{_ONLY_PADDLE}: it agrees there"
        kind = "exported wrongly by Paddle" if Path(folder, "ran").exists() else "exported by neither"
        return f"{kind}: Paddle says {' '.join(Path(folder, 'errors').read_text(errors='replace').split())[-400:]}"


class _Sample:
    """A plugin that keeps one in so many of the tests that compare with Paddle."""

    def __init__(self, one_in):
        self.one_in = one_in

    def pytest_collection_modifyitems(self, items):
        cases = (item for item in items if "same_as_paddle" in getattr(item, "fixturenames", ()))
        items[:] = [item for item in cases if zlib.crc32(item.nodeid.encode()) % self.one_in == 0]


def main(root, *arguments):
    import paddle

    from tests import oracle

    path, is_ours = Path(root, "report.json"), paddle.Tensor.__module__.startswith("paddle_jax")
    report = {} if is_ours else json.loads(path.read_text())

    def export(comparison, function, *inputs, **options):
        key = comparison.next_case()
        if is_ours:
            name = f"{len(report):04}_{re.sub(r'[^0-9A-Za-z]+', '_', key.partition('::')[2])[:80]}"
            report[key] = _outcome(Path(root, name), key, function, inputs, **options)
        elif report.get(key, "").startswith(_REFUSED):
            report[key] = report[key].replace(
                _REFUSED, f"{_in_paddle(paddle, function, inputs, **options)}; here", 1
            )
        path.write_text(json.dumps(report, indent=0))

    oracle.Comparison.__call__ = export
    oracle.Comparison.raises = lambda comparison, *_: comparison.next_case()
    one_in = next((int(each.partition("=")[2]) for each in arguments if each.startswith("--one-in=")), 1)
    Path(root).mkdir(parents=True, exist_ok=True)
    pytest.main(["-q", "--parity", *(n for n in arguments if not n.startswith("--one-in="))], [_Sample(one_in)])
    if not is_ours:
        return False
    has_failed, failures = False, ("WRONG", _ONLY_PADDLE)
    if python := os.environ.get("PADDLE_REFERENCE_PYTHON"):
        tests = Path(__file__).parent
        has_failed = subprocess.run([python, "-I", tests / "graph/in_paddle.py", root]).returncode != 0
        refused = [re.sub(r"#\d+$", "", key) for key, each in report.items() if each.startswith(_REFUSED)]
        if refused:
            names = [f"{tests}/{each}" for each in dict.fromkeys(refused)]
            command = [python, "-E", "-m", "tests.exports", path.parent.resolve(), "-pno:faulthandler"]
            subprocess.run([*command, "-pno:cacheprovider", *names], cwd=tests.parent)
        report, failures = json.loads(path.read_text()), (*failures, _REFUSED)
    counts = collections.Counter(each.partition(":")[0] for each in report.values())
    for outcome, count in sorted(counts.items()):
        print(f"{count:5} cases, {outcome}")
    if python:
        exported = sum(count for outcome, count in counts.items() if outcome.startswith("agrees"))
        print(f"{exported} cases export here. Paddle exports {counts[_ONLY_PADDLE]} of those that do not.")
    return has_failed or not counts.keys().isdisjoint(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
