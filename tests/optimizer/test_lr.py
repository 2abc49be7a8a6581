import numpy as np
import pytest

SCHEDULES = {
    "noam": lambda lr: lr.NoamDecay(16, 4, 2.0),
    "piecewise": lambda lr: lr.PiecewiseDecay([2, 5], [0.3, 0.2, 0.1]),
    "natural": lambda lr: lr.NaturalExpDecay(0.5, 0.2),
    "inverse": lambda lr: lr.InverseTimeDecay(0.5, 0.2, last_epoch=3),
    "exponential": lambda lr: lr.ExponentialDecay(0.5, 0.8),
    "polynomial": lambda lr: lr.PolynomialDecay(0.5, 5, 0.01, 2.0),
    "polynomial-cycle": lambda lr: lr.PolynomialDecay(0.5, 4, power=0.5, cycle=True),
    "warmup": lambda lr: lr.LinearWarmup(0.4, 3, 0.1, 0.5),
    "warmup-cosine": lambda lr: lr.LinearWarmup(lr.CosineAnnealingDecay(0.5, 6), 3, 0, 0.5),
    "multistep": lambda lr: lr.MultiStepDecay(0.5, [2, 5], 0.5),
    "step": lambda lr: lr.StepDecay(0.5, 3, 0.5),
    "lambda": lambda lr: lr.LambdaDecay(0.5, lambda epoch: 1 / (epoch + 1)),
    "multiplicative": lambda lr: lr.MultiplicativeDecay(0.5, lambda epoch: 1 - 0.02 * epoch),
    "cosine": lambda lr: lr.CosineAnnealingDecay(0.5, 4, 0.1),
    "restarts": lambda lr: lr.CosineAnnealingWarmRestarts(0.5, 3, eta_min=0.1),
    "restarts-growing": lambda lr: lr.CosineAnnealingWarmRestarts(0.5, 2, 2),
    "one-cycle": lambda lr: lr.OneCycleLR(0.5, 14),
    "one-cycle-three": lambda lr: lr.OneCycleLR(0.5, 14, 10, 0.01, 0.25, "linear", True),
    "cyclic": lambda lr: lr.CyclicLR(0.1, 0.5, 2, 3),
    "cyclic-halving": lambda lr: lr.CyclicLR(0.1, 0.5, 2, mode="triangular2"),
    "cyclic-exp": lambda lr: lr.CyclicLR(0.1, 0.5, 3, mode="exp_range", exp_gamma=0.9),
    "cyclic-own": lambda lr: lr.CyclicLR(0.1, 0.5, 2, scale_fn=lambda cycle: 1 / cycle),
    "linear": lambda lr: lr.LinearLR(0.5, 6, 0.2, 0.9),
}


def rates(schedule, steps):
    seen = []
    for _ in range(steps):
        seen.append(float(schedule()))
        schedule.step()
    return seen


@pytest.mark.parametrize("name", SCHEDULES)
def test_rates_and_state(same_as_paddle, name):
    def program(paddle):
        schedule = SCHEDULES[name](paddle.optimizer.lr)
        seen, state = rates(schedule, 14), schedule.state_dict()
        if name != "linear":  # Paddle's cannot jump
            schedule.step(7)
        return seen, state, rates(schedule, 3)

    same_as_paddle(program, modes=("host",), rtol=1e-11, atol=1e-14)


@pytest.mark.parametrize("name", SCHEDULES)
def test_resumes_exactly(name):
    from paddle_jax.optimizer import lr

    first, second = SCHEDULES[name](lr), SCHEDULES[name](lr)
    rates(first, 5)
    second.set_state_dict(first.state_dict())
    assert rates(second, 8) == rates(first, 8)


@pytest.mark.parametrize("last_epoch", [0, 1, 3, 4, 5, 8, 11])
def test_cosine_that_starts_late_is_on_its_curve(last_epoch):
    from paddle_jax.optimizer import lr

    epochs = last_epoch + 1 + np.arange(10)
    seen = rates(lr.CosineAnnealingDecay(0.5, 4, 0.1, last_epoch), 10)
    np.testing.assert_allclose(seen, 0.1 + 0.4 * (1 + np.cos(np.pi * epochs / 4)) / 2, rtol=1e-12)


def test_linear_jumps_to_the_rate_that_it_steps_to():
    from paddle_jax.optimizer import lr

    jumping = SCHEDULES["linear"](lr)
    jumping.step(4)
    assert jumping() == rates(SCHEDULES["linear"](lr), 5)[-1]


def test_restarts_at_fractional_epochs(same_as_paddle):
    def program(paddle):
        schedule, seen = paddle.optimizer.lr.CosineAnnealingWarmRestarts(0.5, 2, 3), []
        for epoch in (0.5, 1.75, 2.25, 9.5, None, None):
            schedule.step(epoch)
            seen.append((schedule(), schedule.last_epoch))
        return seen

    same_as_paddle(program, modes=("host",))


@pytest.mark.parametrize("mode", ["min", "max"])
@pytest.mark.parametrize("threshold_mode", ["rel", "abs"])
def test_plateau(same_as_paddle, mode, threshold_mode):
    def program(paddle):
        schedule = paddle.optimizer.lr.ReduceOnPlateau(1.0, mode, 0.5, 1, 0.1, threshold_mode, 1, 0.1)
        seen = []
        for index, value in enumerate([5, 4.8, 4.6, 5.2, 4.0, 5.4, 5.7, 3.9, 3.8, 3.7, 6, 6, 6, 6, 6, 6, 6, 6]):
            schedule.step([float, paddle.to_tensor, np.atleast_1d][index % 3](float(value)))
            seen.append(schedule())
        state = schedule.state_dict()
        return seen, state | {"best": float(np.ravel(state["best"])[0])}

    same_as_paddle(program, modes=("host",))


def test_verbose_prints_each_rate(capsys):
    from paddle_jax.optimizer import lr

    lr.StepDecay(0.5, 1, 0.5, verbose=True).step()
    assert capsys.readouterr().out.splitlines()[-1] == "Epoch 1: StepDecay set learning rate to 0.25."


BAD = {
    "rate type": lambda lr: lr.StepDecay("0.1", 1),
    "negative rate": lambda lr: lr.StepDecay(-0.1, 1),
    "step_size type": lambda lr: lr.StepDecay(0.1, 1.5),
    "step_size": lambda lr: lr.StepDecay(0.1, 0),
    "gamma": lambda lr: lr.StepDecay(0.1, 1, 1.0),
    "exponential gamma": lambda lr: lr.ExponentialDecay(0.1, 1.5),
    "milestones": lambda lr: lr.MultiStepDecay(0.1, [3, 2]),
    "values": lambda lr: lr.PiecewiseDecay([1, 2], [0.1, 0.2]),
    "decay_steps": lambda lr: lr.PolynomialDecay(0.1, 0),
    "warmup": lambda lr: lr.LinearWarmup(0.1, 0, 0, 0.1),
    "falling warmup": lambda lr: lr.LinearWarmup(0.1, 2, 0.1, 0.1),
    "T_max": lambda lr: lr.CosineAnnealingDecay(0.1, 2.5),
    "T_0": lambda lr: lr.CosineAnnealingWarmRestarts(0.1, 0),
    "lambda": lambda lr: lr.LambdaDecay(0.1, 0.5),
    "past the cycle": lambda lr: rates(lr.OneCycleLR(0.1, 10), 11),
    "cyclic mode": lambda lr: lr.CyclicLR(0.1, 0.2, 2, mode="square"),
    "plateau mode": lambda lr: lr.ReduceOnPlateau(0.1, "best"),
    "plateau metric": lambda lr: lr.ReduceOnPlateau(0.1).step(np.ones(2)),
    "abstract": lambda lr: lr.LRScheduler(),
    "state": lambda lr: lr.StepDecay(0.1, 1).set_state_dict({"last_lr": 0.1}),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle: BAD[case](paddle.optimizer.lr))
