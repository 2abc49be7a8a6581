import numpy as np
import pytest

from tests.oracle import floats, seeded

QUICK = ("immediate", "host")


@pytest.mark.parametrize("dim", [0, 1, None])
def test_weight_norm(same_as_paddle, dim):
    def program(paddle, x):
        layer = paddle.nn.utils.weight_norm(seeded(paddle.nn.Linear(3, 2)), dim=dim)
        initial = [(key, each.name, each.numpy()) for key, each in layer.state_dict().items()]
        seeded(layer)(x).square().sum().backward()
        gradients = layer.weight_g.grad, layer.weight_v.grad
        return initial, gradients, paddle.nn.utils.remove_weight_norm(layer).state_dict()

    same_as_paddle(program, floats(4, 3), grad=False, modes=QUICK)


def test_spectral_norm(same_as_paddle):
    def program(paddle, x):
        layer = paddle.nn.utils.spectral_norm(seeded(paddle.nn.Linear(3, 2)), n_power_iterations=2)
        layer.weight_u.set_value(floats(2))
        (layer(x).square().sum() + layer(x).sum()).backward()
        return layer.eval()(x), layer.state_dict(), layer.weight_orig.grad

    same_as_paddle(program, floats(4, 3), grad=False, modes=QUICK)


def test_gradient_clipping(same_as_paddle):
    def program(paddle, x):
        layer, results = seeded(paddle.nn.Linear(3, 2)), []
        layer(x).sum().backward()
        for limit, norm_type in [(100, 2), (3, 2), (1, np.inf), (2, 1)]:
            results += [paddle.nn.utils.clip_grad_norm_(layer.parameters(), limit, norm_type), layer.bias.grad * 1]
        paddle.nn.utils.clip_grad_value_(layer.parameters(), 0.2)
        return results, layer.weight.grad

    same_as_paddle(program, floats(4, 3), grad=False, modes=QUICK)


def test_parameters_as_one_vector(same_as_paddle):
    def program(paddle):
        parameters = seeded(paddle.nn.Linear(3, 2)).parameters()
        vector = paddle.nn.utils.parameters_to_vector(parameters)
        paddle.nn.utils.vector_to_parameters(vector.flip(0), parameters)
        return vector, vector.stop_gradient, parameters

    same_as_paddle(program, modes=QUICK)
