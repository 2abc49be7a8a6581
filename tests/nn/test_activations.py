import numpy as np
import pytest

from tests.oracle import floats

KINKS = np.array([-30, -6, -3, -1, -0.5, -0.1, 0, 0.2, 0.5, 1, 2.5, 3, 6, 7, 30], "float32")
QUICK = ("immediate", "host")
PLAIN = (
    "relu relu6 leaky_relu elu celu selu gelu silu swish mish softplus log_sigmoid softsign tanhshrink hardtanh"
)
PLAIN += " hardsigmoid hardswish hardshrink softshrink thresholded_relu sigmoid tanh softmax log_softmax"


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_values_and_gradients_at_kinks(same_as_paddle, dtype):
    names = PLAIN.split()
    same_as_paddle(
        lambda paddle, *xs: [getattr(paddle.nn.functional, name)(x) for name, x in zip(names, xs)],
        *[KINKS.astype(dtype)] * len(names),
        **({"modes": QUICK} if dtype == "float64" else {}),
    )


def test_layers_pass_their_settings_on(same_as_paddle):
    def program(paddle, x):
        nn = paddle.nn
        layers = [
            nn.LeakyReLU(0.3), nn.ELU(0.4), nn.CELU(0.7), nn.SELU(1.5, 0.3), nn.GELU(True), nn.Softplus(3, 2),
            nn.Hardtanh(-0.2, 0.6), nn.Hardshrink(0.9), nn.Softshrink(lambd=0.2), nn.ThresholdedReLU(0.3, -2.0),
            nn.Softmax(1), nn.LogSoftmax(0), nn.GLU(1), nn.Maxout(2), nn.Maxout(2, -1), nn.Softmax2D(), nn.Silu(),
            nn.PReLU(4, 0.1), nn.PReLU(), nn.RReLU().eval(), nn.Hardsigmoid(), nn.ReLU("r"),
        ]  # fmt: skip
        return [layer(x) for layer in layers], [repr(layer) for layer in layers[:3] + layers[-5:-3] + layers[-1:]]

    same_as_paddle(program, floats(2, 4, 1, 2), modes=QUICK)


def test_prelu_and_swiglu(same_as_paddle):
    def program(paddle, x, slopes):
        F = paddle.nn.functional
        return F.prelu(x, slopes, "NHWC"), F.swiglu(x), F.swiglu(x, x + 1)

    same_as_paddle(program, floats(2, 1, 3, 4), floats(4), modes=QUICK)


def test_softmax_forms(same_as_paddle):
    def program(paddle, x):
        F = paddle.nn.functional
        scalar = x[0, 0, 0]
        return x.softmax(-1), paddle.softmax(x), F.softmax(x, dim=1, dtype="float64"), F.log_softmax(scalar)

    same_as_paddle(program, floats(2, 3, 2), modes=QUICK)


def test_in_place_forms(same_as_paddle):
    def program(paddle, x):
        F = paddle.nn.functional
        copies = [x * 1 for _ in range(5)]
        for function, copy in zip((F.relu_, F.elu_, F.softmax_, F.tanh_, lambda y: F.silu(y, True)), copies):
            function(copy)
        return copies

    same_as_paddle(program, floats(5), grad=False, modes=QUICK)


def test_second_derivatives(same_as_paddle):
    def program(paddle, x):
        F = paddle.nn.functional
        y = F.softplus(x) + F.elu(x) + F.leaky_relu(x) * F.sigmoid(x)
        return paddle.grad(y.sum(), x, create_graph=True)

    same_as_paddle(program, floats(6), modes=("host",))


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda F, x: F.softmax(x, 2), id="axis"),
        pytest.param(lambda F, x: F.relu(x.astype("int64")), id="integers"),
        pytest.param(lambda F, x: F.glu(x), id="odd"),
        pytest.param(lambda F, x: F.prelu(x, x[:, 0]), id="slopes"),
        pytest.param(lambda F, x: F.softshrink(x, -1.0), id="threshold"),
    ],
)
def test_bad_input(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle, x: call(paddle.nn.functional, x), floats(2, 3))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_floats_keep_their_dtype(dtype):
    import paddle

    x = paddle.to_tensor(KINKS).astype(dtype)
    for name in ("gelu", "softmax", "log_softmax", "softplus"):
        function = getattr(paddle.nn.functional, name)
        assert function(x).dtype == x.dtype
        np.testing.assert_allclose(function(x).astype("float32"), function(x.astype("float32")), 1e-2, 1e-4)


def test_hard_gumbel_softmax_samples_the_categories(each_engine):
    import paddle

    paddle.seed(0)
    logits = paddle.to_tensor(np.log([[0.1, 0.3, 0.6]] * 4000), "float32", stop_gradient=False)
    draws = paddle.nn.functional.gumbel_softmax(logits, hard=True)
    draws[:, 0].sum().backward()
    assert set(np.unique(draws.numpy())) == {0, 1}
    np.testing.assert_allclose(draws.numpy().mean(0), [0.1, 0.3, 0.6], atol=0.03)
    assert logits.grad.numpy()[:, 0].mean() > 0.01
