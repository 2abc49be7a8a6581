"""Averaging optimizers, functional derivatives and minimizers, and structured sparsity."""

import numpy as np
import paddle
import pytest
from numpy.testing import assert_allclose

from tests.oracle import floats, seeded

QUICK = {"modes": ("host",)}


def train(paddle, layer, x, optimizers, steps):
    history = []
    for _ in range(steps):
        layer(x).square().mean().backward()
        for optimizer in optimizers:
            optimizer.step()
        optimizers[0].clear_grad()
        history.append(layer.weight.clone())
    return history


def looking_ahead(paddle, x):
    layer = seeded(paddle.nn.Linear(3, 2))
    inner = paddle.optimizer.Momentum(0.1, parameters=layer.parameters())
    return train(paddle, layer, x, [paddle.incubate.LookAhead(inner, 0.3, 3)], 7)


def averaging(paddle, x):
    layer = seeded(paddle.nn.Linear(3, 2))
    average = paddle.incubate.ModelAverage(0.5, layer.parameters(), 2, 3)
    train(paddle, layer, x, [paddle.optimizer.SGD(0.1, layer.parameters()), average], 9)
    with average.apply():
        averaged = layer.weight.clone()
    return averaged, layer.weight.clone()


@pytest.mark.parametrize("case", [looking_ahead, averaging])
def test_averaging_optimizers(same_as_paddle, case):
    same_as_paddle(case, floats(4, 3), grad=False, **QUICK)


def test_averaging_optimizers_in_a_program():
    x, static = floats(4, 3), paddle.static
    start = seeded(paddle.nn.Linear(3, 2)).weight.numpy(), seeded(paddle.nn.Linear(3, 2)).bias.numpy()
    want = looking_ahead(paddle, paddle.to_tensor(x))
    paddle.enable_static()
    try:
        with static.program_guard(static.Program(), static.Program()), static.scope_guard(static.Scope()):
            layer = paddle.nn.Linear(3, 2, *map(paddle.nn.initializer.Assign, start))
            loss = layer(static.data("x", [4, 3])).square().mean()
            paddle.incubate.LookAhead(paddle.optimizer.Momentum(0.1), 0.3, 3).minimize(loss)
            average, executor = paddle.incubate.ModelAverage(0.5), static.Executor()
            executor.run(static.default_startup_program())
            for _ in want:
                executor.run(feed={"x": x})
            weight = static.global_scope().find_var(layer.weight.name).get_tensor()
            with average.apply(executor):
                averaged = np.array(weight)
    finally:
        paddle.disable_static()
    assert_allclose(np.array(weight), want[-1].numpy(), rtol=1e-5)
    assert_allclose(averaged, paddle.stack(want).mean(0).numpy(), rtol=1e-5)


def test_products_with_the_jacobian(same_as_paddle):
    def case(paddle, x, y):
        def function(a, b):
            return paddle.matmul(a, b).tanh(), a * a

        autograd = paddle.incubate.autograd
        return (
            autograd.vjp(function, [x, x], [y, y]),
            autograd.jvp(function, [x, y], [y, x]),
            autograd.jvp(paddle.sin, x),
        )

    same_as_paddle(case, floats(2, 2), floats(2, 2, seed=1), grad=False, **QUICK)


@pytest.mark.parametrize("batched", [False, True])
def test_jacobian_and_hessian(same_as_paddle, batched):
    def case(paddle, x, y):
        autograd = paddle.incubate.autograd
        jacobian = autograd.Jacobian(lambda a, b: (a * b).tanh(), [x, y], batched)
        hessian = autograd.Hessian(
            lambda a: (a * a * y).tanh().sum(1 if batched else None, keepdim=True), x, batched
        )
        return list(jacobian.shape), jacobian[:], jacobian[:, 1], hessian[:]

    same_as_paddle(case, floats(2, 2), floats(2, 2, seed=1), grad=False, **QUICK)


def test_both_modes_between_tensors():
    autograd, x = paddle.incubate.autograd, paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    autograd.enable_prim()
    assert autograd.prim_enabled()
    autograd.disable_prim()
    y = x * x.sum()
    assert autograd.grad(y, x).tolist() == [6, 6] and autograd.forward_grad(y, x).tolist() == [5, 7]


def test_identity_loss(same_as_paddle):
    def case(paddle, x):
        return [paddle.incubate.identity_loss(x, kind) for kind in ("none", "mean", "sum", 0, 1)]

    same_as_paddle(case, floats(2, 3), **QUICK)


@pytest.mark.parametrize("name", ["minimize_bfgs", "minimize_lbfgs"])
def test_minimizers_find_the_floor_of_rosenbrocks_valley(name):
    minimize = getattr(paddle.incubate.optimizer.functional, name)
    start = paddle.to_tensor([-1.2, 1.0], "float64")
    converged, calls, position, value, gradient, *estimate = minimize(
        lambda x: 100 * (x[1] - x[0] ** 2) ** 2 + (1 - x[0]) ** 2, start, dtype="float64"
    )
    assert converged and 10 < calls < 100 and value < 1e-12 and gradient.abs().max() < 1e-5
    assert_allclose(position.numpy(), 1, atol=1e-6)
    for each in estimate:
        assert_allclose(each.numpy(), np.linalg.inv([[802, -400], [-400, 200]]), rtol=0.05)
    with pytest.raises(ValueError, match="positive definite"):
        minimize(paddle.sum, start, initial_inverse_hessian_estimate=-paddle.eye(2))


def test_pruning(same_as_paddle):
    def case(paddle):
        from paddle.incubate import asp

        model = seeded(
            paddle.nn.Sequential(paddle.nn.Conv2D(4, 6, 2), paddle.nn.Flatten(), paddle.nn.Linear(6, 3))
        )
        asp.prune_model(model, with_mask=False)
        first, last = model[0].weight, model[2].weight
        return first, last, last.is_leaf, asp.calculate_density(first.numpy())

    same_as_paddle(case, grad=False, **QUICK)


def test_pruned_weights_stay_zero():
    asp, layer = paddle.incubate.asp, seeded(paddle.nn.Linear(4, 3))
    optimizer = asp.decorate(paddle.optimizer.SGD(0.1, layer.parameters()))
    (mask,) = asp.prune_model(layer).values()
    weight = train(paddle, layer, paddle.ones([1, 4]), [optimizer], 2)[-1].numpy()
    assert mask.sum(0).tolist() == [2, 2, 2] and np.array_equal(weight != 0, mask)


def test_choosing_what_to_prune():
    asp, model = paddle.incubate.asp, paddle.nn.LayerList([paddle.nn.Linear(4, 4), paddle.nn.Bilinear(2, 2, 4)])
    asp.set_excluded_layers([model[0].weight.name])
    asp.add_supported_layer(model[1].weight.name, lambda weight, *_: (weight * (weight > 0), weight > 0))
    masks = asp.prune_model(model)
    asp.reset_excluded_layers()
    assert list(masks) == [model[1].weight.name] and model[1].weight.min() == 0
