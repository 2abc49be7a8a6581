"""Runs a case of `same_as_paddle` through `to_static`, an Executor, and for a sample an export with free sizes.

`left_out.json` says which cases do not go all of a way, and why. A case fails if it joins or leaves them, until

    python -m tests.replays [pytest's arguments]

has written the list again.
"""

import json
import sys
import tempfile
import types
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests import exports

LIST = Path(__file__).with_name("left_out.json")
_ONE_IN = 12
left_out = json.loads(LIST.read_text())
is_listing = False

# A case that names one of these asks about eager tensors themselves, which a Variable does not mirror.
EAGER_ONLY = {
    "backward", "clear_grad", "data_ptr", "grad", "grad_fn", "gradient", "inplace_version", "is_contiguous",
    "is_leaf", "place", "register_hook", "repr", "retain_grads", "step",
}  # fmt: skip


def _note(case, way, reason=None):
    key = f"{case} {way}"
    if is_listing:
        left_out[key] = reason
    assert (left_out.get(key) is None) == (reason is None), (
        f"[{way}] {reason or 'goes all the way'}, but {LIST.name} has {left_out.get(key)!r}; see tests/replays.py"
    )


def _names(function, seen):
    """The names that a test's function mentions, and those that the test's other functions among them do."""
    if not isinstance(function, types.FunctionType) or function in seen or "test_" not in function.__module__:
        return set()
    seen.add(function)
    codes, names = [function.__code__], set()
    for code in codes:
        names.update(code.co_names)
        codes += [each for each in code.co_consts if isinstance(each, types.CodeType)]
    held = [cell.cell_contents for cell in function.__closure__ or ()] + list(function.__defaults__ or ())
    for each in [*held, *(function.__globals__.get(name) for name in names)]:
        names |= _names(each, seen)
    return names


def through_to_static(case, function, outcome):
    """Yields `outcome` of the captured call, and of more until one is a repeat."""
    import paddle

    static = paddle.jit.to_static(lambda *inputs: function(paddle, *inputs))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", paddle.jit.EagerFallbackWarning)
        for calls in range(1, 4):  # the first may import a module, which the second then finds changed
            yield outcome(lambda _, *inputs: static(*inputs))
            if static._whole.interruptions:
                return _note(case, "to_static", f"runs eagerly for {min(static._whole.interruptions)[0]}")
            if static.get_traced_count() < calls:
                return _note(case, "to_static")
    return _note(case, "to_static", "is captured anew on each call")


def through_export(case, function, inputs, *options):
    if zlib.crc32(case.encode()) % _ONE_IN == 0:
        with tempfile.TemporaryDirectory() as folder:
            refusal = exports.check(function, inputs, Path(folder), *options)
        _note(case, "export", refusal and refusal.partition(":")[0])


def _build(paddle, function, inputs, grad, seeds):
    from paddle_jax.static._program import variables_in

    static = paddle.static
    given = [
        static.data(f"input_{i}", each.shape, paddle.to_tensor(each).dtype)
        if isinstance(each, np.ndarray)
        else each
        for i, each in enumerate(inputs)
    ]
    leaves = [v for v, x in zip(given, inputs) if grad and isinstance(x, np.ndarray) and x.dtype.kind in "fc"]
    for leaf in leaves:
        leaf.stop_gradient = False
    result = function(paddle, *given)
    if leaves and any(-1 in each.shape and not each.stop_gradient for each in variables_in(result)):
        return result, None
    outputs, weights = seeds(paddle, result) if leaves else ([], [])
    return result, static.gradients(outputs, leaves, weights) if outputs else [None] * len(leaves)


def through_executor(case, function, inputs, grad, seeds):
    """The result and the inputs' gradients as fetched tensors; None for a case that only makes sense eagerly."""
    import paddle

    from paddle_jax.static import _format, _program, _sizes

    static = paddle.static
    if _names(function, set()) & EAGER_ONLY:
        return _note(case, "executor", "asks about eager tensors")
    main, startup = static.Program(), static.Program()
    paddle.enable_static()
    try:
        with static.program_guard(main, startup), paddle.utils.unique_name.guard():
            built = _build(paddle, function, inputs, grad, seeds)
    except _sizes.NoValueError:
        return _note(case, "executor", "reads values")
    finally:
        paddle.disable_static()
    variables = _program.variables_in(built)
    feed = {f"input_{i}": each for i, each in enumerate(inputs) if isinstance(each, np.ndarray)}
    main.fetches = variables
    loaded = _format.loads(_format.dumps(main))
    loaded._bound = main._bound
    with static.scope_guard(static.Scope()):
        static.Executor().run(startup)
        values = static.Executor().run(loaded, feed, variables, return_numpy=False)
    for variable, value in zip(variables, values):
        assert _program.fits(variable._sizes, value.shape), f"{variable!r} has shape {value.shape} when it runs"
        assert variable.dtype == value.dtype, f"{variable!r} is {value.dtype} when it runs"
    _note(case, "executor", "has no gradients: a result's shape is unknown" if built[1] is None else None)
    fetched = dict(zip(map(id, variables), values))
    return _program.transformed(lambda leaf: fetched.get(id(leaf), leaf), built)


def pytest_runtest_teardown():
    listed = {key: reason for key, reason in sorted(left_out.items()) if reason is not None}
    LIST.write_text(json.dumps(listed, indent=0) + "\n")


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if "same_as_paddle" in item.fixturenames]


if __name__ == "__main__":
    from tests import replays

    replays.is_listing = True
    if len(sys.argv) == 1:
        replays.left_out.clear()
    sys.exit(pytest.main(["-q", *sys.argv[1:]], [replays]))
