"""Optimizers in a Program, checkpoints of one, and gradient merge."""

import numpy as np
import paddle
import pytest
from paddle import nn, optimizer, static
from paddle.incubate.optimizer import GradientMergeOptimizer

from tests.oracle import floats
from tests.processes import run_python

OPTIMIZERS = {
    "SGD": lambda **given: optimizer.SGD(0.1, weight_decay=paddle.regularizer.L1Decay(0.1), **given),
    "Momentum": lambda **given: optimizer.Momentum(
        0.1, 0.8, use_nesterov=True, grad_clip=nn.ClipGradByValue(0.1), **given
    ),
    "Adam": lambda **given: optimizer.Adam(
        0.1, 0.8, amsgrad=True, grad_clip=nn.ClipGradByGlobalNorm(0.1), **given
    ),
    "AdamW": lambda **given: optimizer.AdamW(
        0.1, weight_decay=0.5, apply_decay_param_fun=lambda n: n == "w", **given
    ),
    "Lamb": lambda **given: optimizer.Lamb(0.1, 0.3, grad_clip=nn.ClipGradByNorm(0.1), **given),
    "RMSProp": lambda **given: optimizer.RMSProp(0.1, 0.8, momentum=0.5, centered=True, **given),
    "Adagrad": lambda **given: optimizer.Adagrad(0.1, initial_accumulator_value=0.5, **given),
    "ASGD": lambda **given: optimizer.ASGD(0.1, 2, **given),
    **{
        name: lambda name=name, **given: getattr(optimizer, name)(0.1, **given)
        for name in ("Adadelta", "Adamax", "NAdam", "RAdam", "Rprop")
    },
}


def model():
    weight = paddle.ParamAttr("w", nn.initializer.Assign(floats(3, 2)), learning_rate=0.5)
    return nn.Linear(3, 2, weight, "b")


def loss_of(layer, x):
    return (paddle.tanh(layer(x)) - 0.5).square().mean()


def build(make):
    loss = loss_of(model(), static.data("x", [None, 3]))
    made = make()
    made.minimize(loss)
    static.Executor().run(static.default_startup_program())
    return loss, made


def train(loss, steps, program=None):
    return [static.Executor().run(program, {"x": floats(4, 3, seed=i)}, [loss.name])[0].item() for i in steps]


def train_eagerly(make, steps):
    paddle.disable_static()
    with paddle.utils.unique_name.guard():
        layer = model()
    made, losses = make(parameters=layer.parameters()), []
    for i in steps:
        losses.append(loss_of(layer, paddle.to_tensor(floats(4, 3, seed=i))))
        losses[-1].backward()
        made.step()
        made.clear_grad()
    return [each.item() for each in losses]


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_a_program_and_its_saved_graph_train_as_eager_mode_does(exe, name, tmp_path):
    loss, _ = build(OPTIMIZERS[name])
    paddle.save(static.default_main_program(), str(tmp_path / "graph"))
    got = train(loss, range(2)) + train(loss, range(2, 5), paddle.load(str(tmp_path / "graph")))
    np.testing.assert_allclose(got, train_eagerly(OPTIMIZERS[name], range(5)), rtol=1e-5)


def test_schedulers_and_set_lr(exe):
    first, second = (
        static.create_parameter([], "float32", n, default_initializer=nn.initializer.Constant()) for n in "ab"
    )
    schedule, plain = optimizer.lr.StepDecay(1.0, 1, 0.5), optimizer.SGD(1.0, [second])
    optimizer.SGD(schedule, [first]).minimize(-first)
    plain.minimize(-second)
    exe.run(static.default_startup_program())
    exe.run()
    schedule.step()
    plain.set_lr(3.0)
    assert exe.run(fetch_list=[first, second]) == [1.5, 4.0]


def test_append_backward_leaves_out_what_the_loss_does_not_reach(exe):
    layer, _ = model(), nn.Linear(1, 1)
    pairs = static.append_backward(layer(static.data("x", [None, 3])).sum(), no_grad_set={"b"})
    assert [(p.name, g.name) for p, g in pairs] == [("w", "w@GRAD")]
    exe.run(static.default_startup_program())
    assert exe.run(feed={"x": np.ones((4, 3), "float32")}, fetch_list="w@GRAD")[0].tolist() == [[4, 4]] * 3


@pytest.mark.slow
def test_training_goes_on_in_a_new_process(exe, tmp_path):
    loss, _ = build(lambda: GradientMergeOptimizer(optimizer.Adam(0.1), 2))
    train(loss, range(3))
    static.save(static.default_main_program(), str(tmp_path / "run"))
    assert {"w_moment1_0", "learning_rate_0", "w@GRAD@GradientMerge"} <= static.load_program_state(
        tmp_path / "run"
    ).keys()
    np.save(tmp_path / "x", [floats(4, 3, seed=i) for i in range(3, 7)])
    printed = run_python(
        "import numpy as np, paddle\n"
        "program = paddle.load('run.json')\n"
        "paddle.static.load(program, 'run')\n"
        f"for x in np.load('x.npy'): print(paddle.static.Executor().run(program, dict(x=x), [{loss.name!r}])[0])",
        cwd=tmp_path,
    ).stdout
    np.testing.assert_allclose(np.float32(printed.split()), train(loss, range(3, 7)), rtol=1e-5)


def test_a_load_that_fails_changes_nothing(exe, tmp_path):
    build(OPTIMIZERS["SGD"])
    program, prefix = static.default_main_program(), str(tmp_path / "run")
    static.save(program, prefix)
    with pytest.raises(ValueError, match="`b`"):
        static.set_program_state(program, {"w": np.zeros((3, 2), "float32"), "b": np.zeros(5, "float32")})
    np.testing.assert_array_equal(program.state_dict("param")["w"], floats(3, 2))
    with pytest.raises(FileNotFoundError):
        static.load(program, prefix + "x")
    static.create_parameter([1], "float32", "later")
    with pytest.raises(AssertionError, match="later"):
        static.load(program, prefix)


def test_an_optimizer_of_the_users_trains_and_its_weights_are_saved(exe, tmp_path):
    class Sign(optimizer.Optimizer):
        def _append_optimize_op(self, block, pair):
            pair[0].set_value(pair[0] - 0.1 * pair[1].sign())

    loss, _ = build(lambda: Sign(0.1))
    got = train(loss, range(3))
    static.save(static.default_main_program(), str(tmp_path / "run"))
    with pytest.raises(ValueError, match="Sign"):
        paddle.load(str(tmp_path / "run.json"))
    np.testing.assert_allclose(got, train_eagerly(lambda parameters: Sign(0.1, parameters), range(3)), rtol=1e-5)


@pytest.mark.parametrize(("avg", "want"), [(True, [1, 0.8, 0.8, 0.6]), (False, [1, 0.6, 0.6, 0.2])])
def test_gradient_merge_in_a_program(exe, avg, want):
    w = static.create_parameter([], "float32", "w", default_initializer=nn.initializer.Constant(1.0))
    GradientMergeOptimizer(optimizer.SGD(0.1), 2, avg).minimize(w * static.data("x", []))
    exe.run(static.default_startup_program())
    np.testing.assert_allclose([exe.run(feed={"x": x}, fetch_list=w)[0] for x in (1, 3, 1, 3)], want, rtol=1e-6)


@pytest.mark.filterwarnings("error::paddle.jit.EagerFallbackWarning")
@pytest.mark.parametrize(
    "wrap", [lambda step: step, paddle.jit.to_static(full_graph=True)], ids=["eager", "to_static"]
)
def test_gradient_merge_equals_a_larger_batch_and_resumes_in_mid_cycle(wrap):
    def trainer(k_steps):
        with paddle.utils.unique_name.guard():
            layer = model()
            merged = GradientMergeOptimizer(optimizer.Adam(0.1, parameters=layer.parameters()), k_steps)

        def step(x):
            loss_of(layer, x).backward()
            merged.step()
            merged.clear_grad()

        return layer, merged, wrap(step)

    x = paddle.to_tensor(floats(4, 3, 2, 3))
    (whole, _, big_step), (layer, merged, step), (resumed, again, next_step) = map(trainer, (1, 3, 3))
    for batch in x:
        big_step(batch.flatten(0, 1))
    for batch in x.flatten(0, 1)[:10]:
        step(batch)
    resumed.set_state_dict(layer.state_dict())
    again.set_state_dict(merged.state_dict())
    for batch in x.flatten(0, 1)[10:]:
        next_step(batch)
    np.testing.assert_allclose(resumed.weight, whole.weight, atol=1e-5)
    assert getattr(step, "get_traced_count", int)() < 6
