"""Runs a case of `same_as_paddle` through `to_static`, and through a saved Program and an Executor."""

import collections
import types
import warnings

import numpy as np

# How many cases took each way; a run without xdist prints it.
counts = collections.Counter()

# A case that names one of these asks about eager tensors themselves, which a Variable does not mirror.
EAGER_ONLY = {
    "backward", "clear_grad", "data_ptr", "grad", "grad_fn", "gradient", "inplace_version", "is_contiguous",
    "is_leaf", "place", "register_hook", "repr", "retain_grads", "step",
}  # fmt: skip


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


def through_to_static(function, outcome):
    """Yields `outcome` of the captured call, then of the repeated one."""
    import paddle

    static = paddle.jit.to_static(lambda *inputs: function(paddle, *inputs))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", paddle.jit.EagerFallbackWarning)
        yield outcome(lambda _, *inputs: static(*inputs))
        if static._whole.interruptions:
            counts["to_static: fell back to eager"] += 1
            return
        yield outcome(lambda _, *inputs: static(*inputs))
    counts["to_static: repeated" if static.get_traced_count() == 1 else "to_static: captured twice"] += 1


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
        counts["Executor: gradients left out, since a result's shape depends on values"] += 1
        return result, None
    outputs, weights = seeds(paddle, result) if leaves else ([], [])
    return result, static.gradients(outputs, leaves, weights) if outputs else [None] * len(leaves)


def through_executor(function, inputs, grad, seeds):
    """The result and the inputs' gradients as fetched tensors; None for a case that only makes sense eagerly."""
    import paddle

    from paddle_jax.static import _format, _program, _variable

    static = paddle.static
    if _names(function, set()) & EAGER_ONLY:
        counts["Executor: left out, asks about eager tensors"] += 1
        return None
    main, startup = static.Program(), static.Program()
    paddle.enable_static()
    try:
        with static.program_guard(main, startup), paddle.utils.unique_name.guard():
            built = _build(paddle, function, inputs, grad, seeds)
    except _variable.NoValueError:
        counts["Executor: left out, reads values"] += 1
        return None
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
    counts["Executor: ran"] += 1
    fetched = dict(zip(map(id, variables), values))
    return _program.transformed(lambda leaf: fetched.get(id(leaf), leaf), built)
