"""Each optimizer and option against real Paddle: the parameters and the whole state after several steps."""

import numpy as np
import pytest

from tests.oracle import floats

HOST = ("host",)
RULES = {
    "SGD": {},
    "Momentum": {"momentum": 0.8},
    "Adam": {"beta1": 0.8, "beta2": 0.9, "epsilon": 1e-2},
    "AdamW": {"weight_decay": 0.3, "epsilon": 1e-2},
    "RMSProp": {"rho": 0.8, "epsilon": 1e-2, "momentum": 0.5},
    "Adagrad": {"epsilon": 1e-2, "initial_accumulator_value": 0.5},
    "Adadelta": {"epsilon": 1e-2, "rho": 0.8},
    "Adamax": {"beta1": 0.8, "beta2": 0.7, "epsilon": 1e-2},
    "Lamb": {"lamb_weight_decay": 0.2, "epsilon": 1e-2},
    "NAdam": {"momentum_decay": 0.5, "beta2": 0.9, "epsilon": 1e-2},
    "RAdam": {"beta2": 0.9, "epsilon": 1e-2},
    "Rprop": {"learning_rate_range": (0.02, 0.13), "etas": (0.3, 1.1)},
    "ASGD": {"batch_num": 3},
}


def parameters(paddle, *attributes, dtype="float32"):
    made = []
    for index, shape in enumerate([(2, 3), (3,), (3,)]):
        attribute = paddle.ParamAttr(**(attributes[index] if index < len(attributes) else {}))
        made.append(paddle.create_parameter(shape, dtype, attr=attribute))
        made[-1].set_value(floats(*shape, dtype=dtype, seed=index))
    return made


def backward(paddle, chosen, step):
    """Leaves gradients that depend on both the parameter and the step."""
    targets = [paddle.to_tensor(floats(*p.shape, seed=(step, i))).astype(p.dtype) for i, p in enumerate(chosen)]
    paddle.autograd.backward([p * (p + 2 * target) for p, target in zip(chosen, targets)])


def trained(paddle, optimizer, chosen, steps=4):
    for step in range(steps):
        backward(paddle, chosen, step)
        optimizer.step()
        optimizer.clear_grad()
    return chosen, optimizer.state_dict()


@pytest.mark.parametrize("name", RULES)
def test_rule(same_as_paddle, name):
    def program(paddle):
        chosen = parameters(paddle, {"learning_rate": 0.5} if name != "Rprop" else {})
        return trained(paddle, getattr(paddle.optimizer, name)(0.1, parameters=chosen, **RULES[name]), chosen, 8)

    same_as_paddle(program, modes=("host", "compiled"))


@pytest.mark.parametrize("name", ["SGD", "Momentum", "Adam", "AdamW", "RMSProp", "RAdam"])
def test_float64(same_as_paddle, name):
    def program(paddle):
        chosen = parameters(paddle, dtype="float64")
        return trained(paddle, getattr(paddle.optimizer, name)(0.1, parameters=chosen, **RULES[name]), chosen)

    same_as_paddle(program, modes=HOST, rtol=1e-6, atol=1e-7)


VARIANTS = {
    "nesterov": ("Momentum", lambda paddle: {"use_nesterov": True, "weight_decay": 0.2}),
    "momentum-l1": ("Momentum", lambda paddle: {"weight_decay": paddle.regularizer.L1Decay(0.2)}),
    "amsgrad": ("Adam", lambda paddle: {"amsgrad": True, "beta2": 0.5}),
    "adamw-amsgrad": ("AdamW", lambda paddle: {"amsgrad": True, "beta2": 0.5}),
    "adam-decay": ("Adam", lambda paddle: {"weight_decay": 2.0}),
    "tensor-betas": ("Adam", lambda paddle: {"beta1": paddle.to_tensor([0.5]), "beta2": paddle.to_tensor([0.75])}),
    "named": ("Adam", lambda paddle: {"name": "second"}),
    "decay-some": ("AdamW", lambda paddle: {"weight_decay": 0.5, "apply_decay_param_fun": lambda n: "_1." in n}),
    "centered": ("RMSProp", lambda paddle: {"centered": True, "momentum": 0.3, "weight_decay": 0.5}),
    "lamb-exclude": ("Lamb", lambda paddle: {"exclude_from_weight_decay_fn": lambda p: p.ndim == 1}),
    "lamb-adapt": ("Lamb", lambda paddle: {"lamb_weight_decay": 0.0, "always_adapt": True}),
    "global-norm": ("SGD", lambda paddle: {"grad_clip": paddle.nn.ClipGradByGlobalNorm(7.0), "weight_decay": 0.3}),
    "norm": ("Momentum", lambda paddle: {"grad_clip": paddle.nn.ClipGradByNorm(3.0), "weight_decay": 0.3}),
    "value": ("SGD", lambda paddle: {"grad_clip": paddle.nn.ClipGradByValue(1.0, -0.5)}),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant(same_as_paddle, variant):
    name, options = VARIANTS[variant]

    def program(paddle):
        own = [{"need_clip": False}, {"regularizer": paddle.regularizer.L1Decay(0.7), "learning_rate": 2.0}]
        chosen = parameters(paddle, {}, *own)
        return trained(paddle, getattr(paddle.optimizer, name)(0.1, parameters=chosen, **options(paddle)), chosen)

    same_as_paddle(program, modes=("immediate", "host"))


GROUPS = {
    "SGD": {"weight_decay": 0.4},
    "Momentum": {"momentum": 0.2, "use_nesterov": True, "weight_decay": 0.4},
    "Adam": {"beta1": 0.3, "epsilon": 0.1, "weight_decay": 0.9},
    "AdamW": {"beta2": 0.5, "weight_decay": 0.9},
    "RMSProp": {"rho": 0.5, "centered": True},
}


@pytest.mark.parametrize("name", GROUPS)
def test_groups(same_as_paddle, name):
    def program(paddle):
        own = {"regularizer": paddle.regularizer.L1Decay(0.7), "learning_rate": 2.0}
        first, second, third = chosen = parameters(paddle, own)
        groups = [{"params": [first, second]}, {"params": third, "learning_rate": 0.3, **GROUPS[name]}]
        clip = paddle.nn.ClipGradByGlobalNorm(2.0)
        optimizer = getattr(paddle.optimizer, name)(0.1, parameters=groups, weight_decay=0.1, grad_clip=clip)
        return trained(paddle, optimizer, chosen)

    same_as_paddle(program, modes=HOST)


@pytest.mark.parametrize("set_to_zero", [True, False])
def test_frozen_and_unused_parameters(same_as_paddle, set_to_zero):
    def program(paddle):
        chosen = parameters(paddle, {"trainable": False})
        schedule = paddle.optimizer.lr.StepDecay(0.1, 1, 0.5)
        optimizer = paddle.optimizer.AdamW(schedule, parameters=chosen)
        for step, used in enumerate([chosen[2:], chosen[1:], chosen[1:2], chosen[1:]]):
            backward(paddle, used, step)
            optimizer.step()
            optimizer.clear_grad(set_to_zero)
            schedule.step()
        return chosen, optimizer.state_dict(), [each.grad for each in chosen], optimizer.get_lr()

    same_as_paddle(program, modes=HOST)


def test_minimize_set_lr_and_the_gradients_afterwards(same_as_paddle):
    def program(paddle):
        chosen = parameters(paddle)
        clip = paddle.nn.ClipGradByGlobalNorm(1.0)
        optimizer = paddle.optimizer.SGD(0.1, chosen, weight_decay=0.5, grad_clip=clip)
        loss = sum((each * each).sum() for each in chosen)
        loss.backward()
        _, pairs = optimizer.minimize(loss, parameters=chosen[:2])
        optimizer.set_lr(0.5)
        optimizer.minimize(loss)
        return chosen, [each.grad for each in chosen], len(pairs), optimizer.get_lr()

    same_as_paddle(program, modes=HOST)


def test_a_subclass_with_paddles_hooks(same_as_paddle):
    def program(paddle):
        class Signum(paddle.optimizer.Optimizer):
            def _create_accumulators(self, block, parameters):
                for each in parameters:
                    if each.name not in self._already_create_accumulator:
                        self._add_accumulator("drift", each, fill_value=0.25)
                        self._already_create_accumulator.add(each.name)

            def _append_optimize_op(self, block, param_and_grad):
                parameter, gradient = param_and_grad
                drift = self._get_accumulator("drift", parameter)
                paddle.assign(0.5 * drift + gradient, drift)
                parameter.subtract_(self._create_param_lr(param_and_grad) * paddle.sign(drift))

        chosen = parameters(paddle, {"learning_rate": 0.5})
        return trained(paddle, Signum(0.1, chosen, 0.3, paddle.nn.ClipGradByGlobalNorm(1.0)), chosen)

    same_as_paddle(program, modes=HOST)


def test_a_subclass_around_a_rule(same_as_paddle):
    def program(paddle):
        class Shrinking(paddle.optimizer.Adam):
            def _append_optimize_op(self, block, param_and_grad):
                param_and_grad[0].scale_(0.9)
                return super()._append_optimize_op(block, param_and_grad)

        chosen, clip = parameters(paddle, {"learning_rate": 0.5}), paddle.nn.ClipGradByGlobalNorm(1.0)
        return trained(paddle, Shrinking(0.1, parameters=chosen, weight_decay=0.3, grad_clip=clip), chosen)

    same_as_paddle(program, modes=HOST)


@pytest.mark.parametrize(("search", "rate"), [(None, 0.3), ("strong_wolfe", 1.0), ("strong_wolfe", 30.0)])
def test_lbfgs(same_as_paddle, search, rate):
    def program(paddle):
        x = paddle.create_parameter([4], "float64")
        x.set_value(np.array([-1.2, 1.0, 0.3, -0.4]))
        optimizer = paddle.optimizer.LBFGS(rate, 5, history_size=3, line_search_fn=search, parameters=[x])

        def closure():
            optimizer.clear_grad()
            loss = (10 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()
            loss.backward()
            return loss

        losses = [optimizer.step(closure) for _ in range(3)]
        state = optimizer.state_dict()["state"]
        return losses, x, state["func_evals"], state["n_iter"]

    same_as_paddle(program, modes=HOST)


BAD = {
    "no parameters": lambda o, p: o.SGD(0.1),
    "lone tensor": lambda o, p: o.Adam(0.1, parameters=p[0]),
    "lone dict": lambda o, p: o.AdamW(0.1, parameters={"params": p}),
    "int rate": lambda o, p: o.SGD(1, p),
    "clip": lambda o, p: o.SGD(0.1, p, grad_clip=1.0),
    "beta": lambda o, p: o.Adam(0.1, 1.0, parameters=p),
    "epsilon": lambda o, p: o.AdamW(0.1, epsilon=-1.0, parameters=p),
    "rho": lambda o, p: o.RMSProp(0.1, -0.5, parameters=p),
    "etas": lambda o, p: o.Rprop(0.1, parameters=p, etas=(1.5, 2.0)),
    "batch_num": lambda o, p: o.ASGD(0.1, 0, p),
    "adamw decay": lambda o, p: o.AdamW(0.1, parameters=p, weight_decay=None),
    "two groups": lambda o, p: o.SGD(0.1, [{"params": p}, {"params": p[:1]}]),
    "set of parameters": lambda o, p: o.SGD(0.1, [{"params": set(p)}]),
    "set_lr type": lambda o, p: o.SGD(0.1, p).set_lr("0.1"),
    "set_lr with a schedule": lambda o, p: o.SGD(o.lr.StepDecay(0.1, 1), p).set_lr(0.1),
    "set_lr_scheduler": lambda o, p: o.SGD(0.1, p).set_lr_scheduler(0.1),
    "no schedule in state": lambda o, p: o.SGD(o.lr.StepDecay(0.1, 1), p).set_state_dict({}),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle: BAD[case](paddle.optimizer, parameters(paddle)))
