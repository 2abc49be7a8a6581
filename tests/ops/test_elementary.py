import numpy as np
import paddle
import pytest

from paddle_jax import engine
from tests.oracle import floats, ints

SMOOTH = {
    "powers": "exp expm1 sqrt rsqrt reciprocal square log log1p log2 log10 sigmoid logit",
    "angles": "sin cos tan asin acos atan sinh cosh tanh asinh atanh stanh sinc deg2rad rad2deg",
    "special": "erf erfinv lgamma gammaln digamma i0 i0e i1 i1e",
}
HALVES = np.array([-2.5, -1.5, -0.3, 0, 0.5, 1.5, 2.26], "float32")


@pytest.mark.parametrize("family", SMOOTH)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_smooth_functions(same_as_paddle, family, dtype):
    def program(paddle, x):
        return [getattr(paddle, name)(x) for name in SMOOTH[family].split()], paddle.acosh(x + 1)

    same_as_paddle(
        program, floats(3, low=0.1, high=0.9, dtype=dtype), rtol=1e-4 if dtype == "float32" else 1e-6, atol=1e-7
    )


def test_gamma_family(same_as_paddle):
    def program(paddle, x):
        shape = x.detach() + 1
        return x.polygamma(0), x.polygamma(2), (x + 1).multigammaln(3), shape.gammainc(x), shape.gammaincc(x)

    same_as_paddle(program, floats(3, low=0.5, high=3))


def test_rounding_and_kinks(same_as_paddle):
    def program(paddle, x):
        return x.floor(), x.ceil(), x.round(), x.round(1), x.trunc(), x.frac(), x.sign(), x.abs(), x.logit(0.1)

    same_as_paddle(program, HALVES)


def test_frexp(same_as_paddle):
    same_as_paddle(lambda paddle, x: paddle.frexp(x), HALVES, grad=False)


def test_integer_inputs(same_as_paddle):
    def program(paddle, x):
        floating = [x.sqrt(), x.exp(), x.log(), x.reciprocal(), x.clip(1.5, 4.5), x.atan2(x)]
        return floating, [x.floor(), x.round(), x.square(), x.neg(), x.sign(), x.clip(2, 5), x.scale(2.5, 1.5)]

    same_as_paddle(program, ints(4, low=1))


def test_clip_passes_the_gradient_at_its_bounds(same_as_paddle):
    def program(paddle, x):
        return (
            x.clip(-1.5, 0.5),
            x.clip(min=0),
            x.clamp(max=0),
            x.clip(paddle.to_tensor([-1.0]), paddle.to_tensor(1)),
        )

    same_as_paddle(program, HALVES)


def test_values_that_are_not_finite(same_as_paddle):
    def program(paddle, x):
        return x.nan_to_num(), x.nan_to_num(1, 2, 3), x.clip(0), x.clip(-1, 1), x.abs(), x.sigmoid(), x.sign()

    same_as_paddle(program, np.array([np.nan, np.inf, -np.inf, 1], "float32"), grad=False)


def test_scale(same_as_paddle):
    def program(paddle, x):
        return x.scale(2.0, 1.0), x.scale(paddle.to_tensor([3.0]), 1.0, False), x.scale(2.0, act="tanh")

    same_as_paddle(program, floats(3))


def test_in_place_forms(same_as_paddle):
    def program(paddle, x):
        counter = paddle.to_tensor([1])
        paddle.increment(counter, 2)
        return (x * 1).exp_(), (x * 1).tanh_(), paddle.sin_(x * 1), (x * 1).clip_(0, 1), counter

    same_as_paddle(program, floats(3))


def test_second_derivatives(same_as_paddle):
    def program(paddle, x):
        y = x.tanh() * x.sigmoid() + x.sqrt() / x.exp() + x**3 * x.log() + x.abs() * x.sin()
        return paddle.grad(y.sum(), x, create_graph=True)

    same_as_paddle(program, floats(3, low=0.5, high=2), modes=("host", "compiled"))


def test_complex_numbers(same_as_paddle):
    def program(paddle, x, y):
        z = paddle.complex(x, y)
        return z.real(), z.imag(), z.conj(), z.angle(), z.abs(), z.sgn(), z.exp(), paddle.polar(x, y), x.angle()

    same_as_paddle(program, floats(3), floats(3, seed=1))


def test_limits(same_as_paddle):
    def program(paddle):
        reals = [paddle.finfo(name) for name in ("float16", paddle.bfloat16, "float32", "float64", "complex64")]
        wholes = [paddle.iinfo(name) for name in ("uint8", "int16", paddle.int64)]
        constants = [paddle.pi, paddle.e, paddle.inf, paddle.nan, paddle.newaxis]
        return [(str(each), each.min, each.max, each.bits, each.dtype) for each in reals + wholes], constants

    same_as_paddle(program, rtol=1e-12, modes=("host",))


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda paddle, x: x.clip(2, 1), id="crossed"),
        pytest.param(lambda paddle, x: x.clip(x), id="bound"),
        pytest.param(lambda paddle, x: paddle.increment(x), id="increment"),
        pytest.param(lambda paddle, x: x.polygamma(-1), id="polygamma"),
        pytest.param(lambda paddle, x: paddle.gammainc(-x.abs(), x.abs()).numpy(), id="gammainc"),
        pytest.param(lambda paddle, x: paddle.finfo("int32"), id="finfo"),
        pytest.param(lambda paddle, x: paddle.iinfo("float32"), id="iinfo"),
    ],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(call, floats(3))


@pytest.mark.parametrize("mode", ["host", "compiled"])
@pytest.mark.parametrize(("order", "pole"), [(1, np.inf), (2, -np.inf), (3, np.inf), (4, -np.inf)])
def test_polygamma_at_its_poles(mode, order, pole):
    with engine.using_mode(mode):
        assert paddle.polygamma(paddle.to_tensor([0.0, -0.0, -1.0, -2.0]), order).tolist() == [pole] * 4
