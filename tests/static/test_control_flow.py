"""Branches and loops of a Program: they are compiled with the rest, and carry the lists and dicts they write."""

import numpy as np
import paddle
import pytest
from paddle import static

from paddle_jax import engine
from tests.oracle import floats


def halved(x):
    x = static.nn.cond(x.sum() > 0, lambda: x.sin() + x, lambda: x * x)
    steps = paddle.zeros([1])
    return static.nn.while_loop(
        lambda x, i: x.abs().sum() > 1, lambda x, i: (x / 2, paddle.increment(i)), [x, steps]
    )


def runs_and_compiles(run, inputs):
    """Of all runs but the first two."""
    with engine.using_mode("compiled"):
        results = [run(each) for each in inputs[:2]]
        before = engine.stats()
        results += [run(each) for each in inputs[2:]]
    return results, engine.stats().compiled_runs - before.compiled_runs, engine.stats().compiles - before.compiles


INPUTS = [np.float32(each) for each in ([1, 2], [3, 4], [-9, 1], [0.1, 0.1], [50, 7])]


@pytest.mark.slow
def test_the_executor_makes_one_compiled_call_whatever_path_is_taken(exe):
    x = static.data("x", [2])
    x.stop_gradient = False
    y, steps = halved(x)
    fetches = [y, steps, *static.gradients(y.square().sum(), x)]
    results, *work = runs_and_compiles(lambda each: exe.run(feed={"x": each}, fetch_list=fetches), INPUTS)
    assert work == [3, 0]
    paddle.disable_static()
    for given, found in zip(INPUTS, results):
        x = paddle.to_tensor(given, stop_gradient=False)
        y, steps = halved(x)
        for got, want in zip(found, [y, steps, paddle.grad(y.square().sum(), x)[0]]):
            np.testing.assert_allclose(got, want, rtol=1e-5)


def test_so_does_the_predictor(tmp_path):
    paddle.jit.save(paddle.jit.to_static(halved), str(tmp_path / "m"), [static.InputSpec([2])])
    predictor = paddle.inference.create_predictor(paddle.inference.Config(str(tmp_path), "m"))
    results, *work = runs_and_compiles(lambda each: predictor.run([paddle.to_tensor(each)])[0].numpy(), INPUTS)
    assert work == [3, 0]
    np.testing.assert_allclose(results, [halved(paddle.to_tensor(each))[0] for each in INPUTS], rtol=1e-5)


def test_python_in_a_branch_runs_only_when_it_is_taken(exe):
    x, calls = static.data("x", []), []

    def noted():
        static.py_func(lambda: calls.append(1), [], None)
        return x * 2

    y = static.nn.cond(x > 0, noted, lambda: -x)
    seen = [(exe.run(feed={"x": each}, fetch_list=y)[0], len(calls)) for each in (-1, 2, 3, -4)]
    assert seen == [(1, 0), (4, 1), (6, 2), (4, 2)]


def last_state(x):
    states = [x[0], x[0] * 2]
    for step in range(1, x.shape[0]):
        states.append(states[-1] * 0.5 + states[-2] * x[step] + states[0])
    return paddle.stack(states) + states[-1]


def nested_entries(x):
    state = {"h": [x[0], x[0] + 1], "steps": 0, "width": 2}
    same = state["h"]
    for step in range(x.shape[0]):
        same[0], same[1] = same[1].reshape([state["width"]]) * 0.5, same[0] + x[step]
        state["steps"] += 1
    return state["h"][0] * state["steps"]


def appends_in_a_branch(x):
    kept = [x[0]]
    for step in range(x.shape[0]):
        if x[step].sum() > 0:
            kept += [x[step] + kept[-1]]
    return paddle.concat(kept)


def two_loops_and_positions(x):
    rows = []
    for step in range(x.shape[0]):
        rows.append(x[step] * 2)
    for step in range(x.shape[0]):
        rows.append(rows[step] + 1)
    return paddle.stack(rows)


@pytest.mark.parametrize("program", [last_state, nested_entries, appends_in_a_branch, two_loops_and_positions])
def test_an_export_carries_lists_and_dicts(program, tmp_path):
    paddle.jit.save(paddle.jit.to_static(program), str(tmp_path / "m"), [static.InputSpec([None, 2])])
    loaded = paddle.jit.load(str(tmp_path / "m"))
    for size in (1, 4, 9):
        x = paddle.to_tensor(floats(size, 2, seed=size))
        np.testing.assert_allclose(loaded(x), program(x), rtol=1e-5)


def backwards(rows):
    return list(reversed(rows))


def sliced(rows):
    return rows[1:]


def popped(rows):
    return [rows.pop()]


def replaces_the_last(rows):
    rows[-1] = rows[0]
    return rows


@pytest.mark.parametrize("use", [backwards, replaces_the_last, sliced, popped])
def test_what_a_grown_list_cannot_do_is_refused(use, tmp_path):
    def program(x):
        rows = []
        for step in range(x.shape[0]):
            rows.append(x[step])
        return paddle.stack(use(rows))

    with pytest.raises(NotImplementedError, match="list that grew"):
        paddle.jit.save(paddle.jit.to_static(program), str(tmp_path / "m"), [static.InputSpec([None, 2])])
