"""Each program is captured once, and must then match eager mode on inputs that take other paths."""

import jax
import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.jit import EagerFallbackWarning, to_static

from paddle_jax._core.tracing import differentiable_loop

INPUTS = [[1.0, 2.0], [-3.0, 0.5], [0.1, 0.2], [9.0, 4.0], [-0.2, -0.1]]


def branch(x):
    if x.sum() > 0:
        y = paddle.sin(x) * x
    elif x[0] < -1:
        y = x**3
    else:
        y = x.exp()
    return y * y


def one_sided(x):
    scale = 1
    if x.mean() > 1:
        x = x * x
        scale = 3
    return x * scale


def early_return(x):
    if x[0] > 5:
        return x * x
    if x[0] > 0:
        if x[1] > 1:
            return x.tanh()
        x = x * 2
    return x * x * x


def halving(x):
    steps = 0
    while x.abs().sum() > 1:
        x = x * 0.5 + 0.01 * x * x
        steps += 1
    return x * x * steps


def accumulating(x):
    total, i = 0, paddle.zeros([], "int64")
    while i < x.abs().sum().astype("int64"):
        total = total + paddle.sin(x * i.astype("float32"))
        i += 1
    return total * x


def start_is_also_read(x):
    h = x
    while h.abs().sum() < 20:
        h = h * 1.5 + x
    return h * h


def break_and_continue(x):
    for i in range(20):
        if x.abs().sum() > 30:
            break
        if i % 3 == 1:
            continue
        x = x * 1.4 + 0.1 * x.tanh()
    return x * x


def return_from_a_loop(x):
    for scale in (1.0, 2.0, 3.0):
        x = x * scale
        if x.sum() > 5:
            return x * x
    return x.sin()


def endless_with_else(x):
    while True:
        x = x * 2
        if x.abs().max() > 10:
            break
    for _ in range(2):
        if x[0] < 0:
            break
    else:
        x = x * x
    return x


def range_of_a_tensor(x):
    y = paddle.ones([2])
    for i in range(x.abs().sum().astype("int32") % 4):
        y = y * x + i
    return y * x


def nested_loops(x):
    while x.abs().sum() < 15:
        inner = x.abs().sum()
        while inner > 3:
            inner = inner / 2
        x = x * (1.2 + inner.tanh())
    return x


def logic(x):
    if x[0] > 0 and not x[1] > 3 or x.sum() < -1:  # noqa: RUF021
        x = x * x
    first = x[0]
    return x.cos() if 0 < first < 2 else x * x


def writes_in_place(x):
    y = x * 1
    if x[0] > 0:
        y[1] = x[0] * x[0]
    return y * y


def fills_a_buffer(x):
    out, i = paddle.zeros([4]), 0
    while i < x.abs().sum() and i < 4:
        out[i] = x.detach().sum() + i
        i += 1
    return out.sum() * x * x


def guarded_index(x):
    i = x[0].astype("int64")
    return x[i] * x if i >= 0 and i < 2 else x * x


def _helper(x):
    return x * x if x.sum() > 0 else -x


def calls_a_helper(x):
    def inner(y):
        if y[0] > 2:
            y = y.sqrt()
        return y, {"twice": y * 2}

    a, rest = inner(_helper(x))
    return a * rest["twice"]


def keeps_state_in_containers(x):
    state, pair = {"h": x, "steps": 0, "size": 2}, [x, x * 2]
    same = state
    while state["h"].abs().sum() < 20:
        state["h"] = state["h"].reshape([state["size"]]) * 2 + pair[0].tanh()
        state["steps"] += 1
        pair[0], pair[1] = pair[1], pair[0] * 0.5
    if x[0] > 0:
        state["h"] = state["h"] * pair[1]
    return same["h"] * state["steps"]


def counts_in_place(x):
    i = paddle.zeros([1])
    alias = i
    while i < x.abs().sum():
        i = paddle.increment(i)
    return x * x * alias


PROGRAMS = [
    branch, one_sided, early_return, halving, accumulating, start_is_also_read, break_and_continue,
    return_from_a_loop, endless_with_else, range_of_a_tensor, nested_loops, logic, writes_in_place, fills_a_buffer,
    guarded_index, calls_a_helper, keeps_state_in_containers, counts_in_place,
]  # fmt: skip


def derivatives(function, values, order):
    x = paddle.to_tensor(values, stop_gradient=False)
    found = [function(x)]
    for _ in range(order):
        (gradient,) = paddle.grad(found[-1], x, create_graph=True, allow_unused=True)
        found.append(x * 0 if gradient is None else gradient)
    return [each.numpy() for each in found]


def check(program, inputs, order):
    static = to_static(program, full_graph=True)
    for values in [*inputs, inputs[0]]:
        got, want = derivatives(static, values, order), derivatives(program, values, order)
        np.testing.assert_allclose(got, want, rtol=2e-4, atol=1e-4)
    assert static.get_traced_count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS)
def test_values_and_gradients(program, both_engines):
    check(program, INPUTS, 1)


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS)
def test_second_derivatives_when_first_called_on_another_path(program):
    check(program, INPUTS[2:] + INPUTS[:2] if program is not nested_loops else INPUTS[3:], 2)


def test_a_branch_becomes_lax_control_flow():
    static = to_static(lambda x: halving(branch(x)))
    static(paddle.to_tensor([1.0, 2.0]))
    y = static(paddle.to_tensor([1.0, 2.0]))
    (node,) = y._value.producer.recording.nodes[-1:]
    assert {"cond", "while"} <= {step.instruction.primitive.name for step in node[0].routine.steps}


def test_a_bad_index_raises_only_on_the_path_taken():
    @to_static
    def pick(x, i):
        while x.sum() < 10:
            x = x + x[i]
        return x

    assert pick(paddle.ones([2]), paddle.to_tensor(1)).tolist() == [8, 8]
    assert pick(paddle.full([2], 7.0), paddle.to_tensor(5)).tolist() == [7, 7]
    with pytest.raises(IndexError, match=r"test_control_flow\.py"):
        pick(paddle.ones([2]), paddle.to_tensor(5)).tolist()


@pytest.mark.parametrize("trips", [0, 1, 7, 8, 37])
def test_the_gradient_of_a_loop_with_few_checkpoints(trips, monkeypatch):
    def program(x, n):
        for _ in range(n):
            x = x + 0.1 * x.sin()
        return x

    monkeypatch.setattr(differentiable_loop, "_BITS", 3)
    got, want = (
        derivatives(lambda x, f=f: f(x, paddle.to_tensor(trips)), [0.3, 2.0], 1)
        for f in (to_static(program), program)
    )
    np.testing.assert_allclose(got, want, rtol=1e-4)


def test_the_gradient_of_a_loop_takes_work_near_linear_in_its_trips():
    runs = []

    def body(fixed, state):
        jax.debug.callback(lambda: runs.append(1))
        return [state[0] + 1, state[1] * fixed[1]]

    @jax.jit
    @jax.grad
    def slope(factor, trips):
        start = [np.int32(0), np.float32(1)]
        return differentiable_loop.while_loop(lambda f, s: s[0] < f[0], body, [trips, factor], start)[1]

    for trips in (32, 256):
        runs.clear()
        assert slope(1.0, trips) == trips
        jax.effects_barrier()
        assert trips <= len(runs) <= trips * (3 + np.log2(trips) / 2)


def test_a_hook_that_counts_does_not_run_on_the_path_not_taken():
    layer, seen = nn.Identity(), []
    layer.register_forward_post_hook(lambda *_: seen.append(1))
    static = to_static(lambda x: layer(x) if x > 0 else -x)
    with pytest.warns(EagerFallbackWarning, match="side effects"):
        assert [(static(paddle.to_tensor(each)).item(), len(seen)) for each in (-1, 2, -3)] == [
            (1, 0),
            (2, 1),
            (3, 1),
        ]


def test_a_branch_that_is_given_up_draws_as_eager_code_does():
    def program(x):
        return paddle.rand([]) * float(x) if x > 0 else x

    def run(function):
        paddle.seed(1)
        return [function(paddle.ones([])).item() for _ in range(2)]

    with pytest.warns(EagerFallbackWarning):
        assert run(to_static(program)) == run(program)


def test_each_trip_draws_new_random_numbers():
    @to_static
    def draws(n):
        out = paddle.zeros([3])
        for i in range(n):
            out[i] = paddle.rand([])
        return out

    values = [each for _ in range(3) for each in draws(paddle.to_tensor(3)).tolist()]
    assert len(set(values)) == 9


def test_layers_keep_super_private_names_and_statistics():
    class Base(nn.Layer):
        def forward(self, x):
            return x + 1

    class Net(Base):
        __limit = 0

        def __init__(self):
            super().__init__()
            self.norm = nn.BatchNorm1D(2)

        def forward(self, x):
            if x.mean() > self.__limit:
                x = self.norm(super().forward(x))
            return x

    eager, static = nn.Sequential(Net()), to_static(nn.Sequential(Net()))
    for shift in (2, -2, 3, -1, 5):
        x = paddle.to_tensor([[0.0, 1.0], [1.0, -1.0]]) + shift
        np.testing.assert_allclose(static(x), eager(x), rtol=1e-5)
        np.testing.assert_allclose(static[0].norm._mean, eager[0].norm._mean, rtol=1e-5)


def appends(x, log):
    while x.abs().sum() < 10:
        x = x * 3
        log.append(1)
    return x


def _logged(x, log):
    log.append(1)
    return x


def reads_after_a_hidden_effect(x, log):
    if x.sum() != 123:
        x = _logged(x, log) * float(x[0])
    return x


def changes_shape(x, log):
    return paddle.concat([x, x]) if x.sum() > 0 else x


def other_path_raises(x, log):
    return x.reshape([5]) if x.sum() > 1000 else x * 2


def grows(x, log):
    while x.abs().sum() < 10:
        x = paddle.concat([x, x * 2])
    return x


@pytest.mark.parametrize(
    "program", [appends, reads_after_a_hidden_effect, changes_shape, other_path_raises, grows]
)
def test_what_cannot_be_captured_runs_eagerly_once_and_says_where(program):
    got, want = [], []
    static = to_static(lambda x: program(x, got), full_graph=True)
    with pytest.warns(EagerFallbackWarning, match=r'test_control_flow.py", line \d+') as said:
        for values in INPUTS:
            x = paddle.to_tensor(values)
            np.testing.assert_allclose(static(x), program(x, want), rtol=1e-6)
            assert got == want
    assert len(said) == 1


def test_full_graph_refuses_what_paddle_refuses():
    def label(x):
        return "yes" if x.sum() > 0 else "no"

    with pytest.raises(TypeError, match="'yes' on one path"):
        to_static(label, full_graph=True)(paddle.ones([1]))
    with pytest.raises(AssertionError, match="tolist"):
        to_static(lambda x: x.tolist(), full_graph=True)(paddle.ones([1]))
    with pytest.warns(EagerFallbackWarning):
        assert to_static(label)(-paddle.ones([1])) == "no"


def test_python_control_flow_is_unchanged():
    def program(x, items):
        seen, taken = {}, iter(items)
        for key in taken:
            try:
                if key == "stop":
                    break
                seen[key] = 1 / len(key)
            except ZeroDivisionError:
                continue
            finally:
                x = x + 1
        while (rest := next(taken, None)) is not None:
            match rest:
                case "early":
                    return x, sorted(seen)
        return -x, [key for key in seen if key and not key.isupper()]

    for items in (["a", "", "B"], ["a", "stop", "b", "early", "c"]):
        got, want = to_static(program)(paddle.ones([]), items), program(paddle.ones([]), items)
        assert (got[0].item(), got[1]) == (want[0].item(), want[1])
