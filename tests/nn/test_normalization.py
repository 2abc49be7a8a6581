import numpy as np
import pytest

from tests.oracle import floats, seeded

QUICK = ("immediate", "host")
IMAGE = 3 + 2 * floats(3, 4, 5, 4)


def gradients(layer, y):
    (y * y * y).sum().backward(retain_graph=True)
    return [each.grad.numpy() for each in layer.parameters() if not each.stop_gradient]


@pytest.mark.parametrize(
    ("name", "shape", "layout"),
    [
        ("BatchNorm1D", (5, 4), "NC"),
        ("BatchNorm1D", (3, 5, 4), "NLC"),
        ("BatchNorm2D", (3, 4, 5, 2), "NCHW"),
        ("BatchNorm2D", (1, 4, 1, 1), "NCHW"),
        ("BatchNorm3D", (2, 3, 2, 2, 4), "NDHWC"),
    ],
    ids=str,
)
def test_batch_norm_trains_then_evaluates(same_as_paddle, name, shape, layout):
    def program(paddle, x):
        layer = seeded(getattr(paddle.nn, name)(4, 0.8, 1e-3, data_format=layout))
        trained = layer(x), layer(x * x)
        layer.eval()
        return trained, layer(x), layer._mean.numpy(), layer._variance.numpy()

    same_as_paddle(program, floats(*shape), atol=1e-4)


def test_which_statistics_are_used(same_as_paddle):
    def program(paddle, x):
        layers = [paddle.nn.BatchNorm2D(4, use_global_stats=choice) for choice in (None, False, True)]
        layers += [
            paddle.nn.BatchNorm(4, "relu"),
            paddle.nn.BatchNorm(4, is_test=True),
            paddle.nn.BatchNorm(4, trainable_statistics=True),
        ]
        layers += [paddle.nn.BatchNorm(4, use_global_stats=True)]
        results = []
        for layer in layers:
            results.append(layer(x)[0, 0, 0])
            layer.eval()
            results += [layer(x)[0, 0, 0], layer._mean.numpy()]
        return results

    same_as_paddle(program, IMAGE, grad=False, modes=QUICK)


LAYERS = {
    "batch": lambda nn: nn.BatchNorm2D(4),
    "batch, named, plain": lambda nn: nn.BatchNorm2D(4, weight_attr=False, bias_attr=False, name="norm"),
    "layer": lambda nn: nn.LayerNorm(4),
    "layer, two axes": lambda nn: nn.LayerNorm([5, 4], 1e-3, bias=False),
    "layer, plain": lambda nn: nn.LayerNorm(4, elementwise_affine=False),
    "group": lambda nn: nn.GroupNorm(2, 4),
    "group, channels last": lambda nn: nn.GroupNorm(2, 4, data_format="NHWC"),
    "instance": lambda nn: nn.InstanceNorm2D(4),
    "local response": lambda nn: nn.LocalResponseNorm(2, 0.5, 0.6, 2.0),
    "local response, channels last": lambda nn: nn.LocalResponseNorm(3, 0.5, data_format="NHWC"),
}


@pytest.mark.parametrize("case", LAYERS)
def test_layers(same_as_paddle, case):
    def program(paddle, x):
        layer = seeded(LAYERS[case](paddle.nn))
        y = layer(x)
        names = {key: (each.name, each.shape, each.trainable) for key, each in layer.state_dict().items()}
        return y, gradients(layer, y) if not y.stop_gradient else [], names, repr(layer)

    same_as_paddle(program, IMAGE, atol=1e-4, modes=("host",))


def test_layer_norm_on_every_path(same_as_paddle):
    same_as_paddle(
        lambda paddle, x, w, b: paddle.nn.functional.layer_norm(x, [5, 4], w, b),
        IMAGE,
        floats(20),
        floats(20, seed=1),
    )


def test_spectral_norm(same_as_paddle):
    def program(paddle, x):
        layer = paddle.nn.SpectralNorm(x.shape, dim=1, power_iters=2)
        layer.set_state_dict({"weight_u": floats(4), "weight_v": floats(60)})
        return layer(x), layer.weight_u.numpy()

    same_as_paddle(program, floats(3, 4, 5, 4), grad=False, modes=QUICK)


BAD_CALLS = {
    "batch rank": lambda nn, x: nn.BatchNorm1D(4)(x),
    "batch channels": lambda nn, x: nn.BatchNorm2D(3)(x),
    "batch layout": lambda nn, x: nn.BatchNorm2D(4, data_format="NCL")(x),
    "batch dtype": lambda nn, x: nn.BatchNorm2D(4)(x.astype("float64")),
    "batch vector": lambda nn, x: nn.BatchNorm(4)(x[0, 0, 0]),
    "layer shape": lambda nn, x: nn.LayerNorm(5)(x),
    "layer integers": lambda nn, x: nn.functional.layer_norm(x.astype("int64"), 4),
    "groups": lambda nn, x: nn.functional.group_norm(x, 3),
    "instance attrs": lambda nn, x: nn.InstanceNorm2D(4, weight_attr=False),
    "local response rank": lambda nn, x: nn.functional.local_response_norm(x[0, 0], 3),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: BAD_CALLS[case](paddle.nn, x), IMAGE)


def test_rms_norm():
    import paddle

    weight, inverse = floats(5, 4), (np.mean(IMAGE**2, (2, 3), keepdims=True) + 0.1) ** -0.5
    y, got = paddle.nn.functional.rms_norm(paddle.to_tensor(IMAGE), [5, 4], paddle.to_tensor(weight), 0.1)
    np.testing.assert_allclose(y.numpy(), IMAGE * inverse * weight, rtol=1e-5)
    np.testing.assert_allclose(got.numpy(), inverse.ravel(), rtol=1e-5)


def test_instance_norm_honours_layout_and_running_statistics():
    import paddle

    x, mean, variance = paddle.to_tensor(IMAGE), floats(4), floats(4, low=1, high=2)
    own = (IMAGE - IMAGE.mean((1, 2), keepdims=True)) / np.sqrt(IMAGE.var((1, 2), keepdims=True) + 1e-5)
    np.testing.assert_allclose(paddle.nn.InstanceNorm2D(4, data_format="NHWC")(x).numpy(), own, atol=1e-5)
    y = paddle.nn.functional.instance_norm(x, mean, variance, use_input_stats=False, eps=0, data_format="NHWC")
    np.testing.assert_allclose(y.numpy(), (IMAGE - mean) / np.sqrt(variance), atol=1e-5)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_precision_inputs_take_float32_parameters(dtype):
    import paddle

    x = paddle.to_tensor(100 * IMAGE)  # its squares overflow float16
    for layer in paddle.nn.BatchNorm2D(4), paddle.nn.LayerNorm(4), paddle.nn.GroupNorm(2, 4):
        y = layer(x.astype(dtype))
        assert y.dtype == getattr(paddle, dtype)
        np.testing.assert_allclose(y.astype("float32").numpy(), layer(x).numpy(), atol=0.06)


def test_conversion_to_sync_batch_norm_keeps_parameters_and_results():
    import paddle
    from paddle import nn

    net, x = (
        seeded(nn.Sequential(nn.Sequential(nn.BatchNorm2D(4, epsilon=0.1)), nn.ReLU())),
        paddle.to_tensor(IMAGE),
    )
    before, parameters = net(x).numpy(), net.parameters()
    net = nn.SyncBatchNorm.convert_sync_batchnorm(net)
    assert type(net[0][0]) is nn.SyncBatchNorm
    assert list(map(id, net.parameters())) == list(map(id, parameters))
    np.testing.assert_allclose(net(x).numpy(), before, atol=1e-6)


@pytest.mark.parametrize("case", ["spectral", "group without a weight"])
def test_gradients_that_paddle_gets_wrong_match_finite_differences(case):
    import paddle

    paddle.seed(0)
    x, weights, nudge = (paddle.to_tensor(floats(2, 4, 3, dtype="float64", seed=seed)) for seed in range(3))
    converged = paddle.nn.SpectralNorm(x.shape, power_iters=60, dtype="float64")
    layer = converged if case == "spectral" else paddle.nn.GroupNorm(2, 4, affine=False)
    change = float(((layer(x + 1e-6 * nudge) - layer(x - 1e-6 * nudge)) * weights).sum())
    x.stop_gradient = False
    (layer(x) * weights).sum().backward()
    assert float((x.grad * nudge).sum()) == pytest.approx(change / 2e-6, rel=1e-4)
