import numpy as np
import pytest

from tests.oracle import floats


def leaf(paddle, values=(1.0, 2.0, 3.0)):
    return paddle.to_tensor(values, stop_gradient=False)


def test_accumulating_clearing_and_retaining(same_as_paddle):
    def program(paddle):
        x = leaf(paddle)
        hidden = x * x
        hidden.retain_grads()
        loss = (hidden * x).sum()
        loss.backward(retain_graph=True)
        seen = [x.grad.clone(), hidden.grad.clone()]
        loss.backward(paddle.to_tensor(2.0))
        seen.append(x.grad.clone())
        x.clear_grad()
        seen.append(x.grad.clone())
        x.clear_gradient(False)
        return seen, x.grad, x.is_leaf, hidden.is_leaf, (x > 0).stop_gradient

    same_as_paddle(program)


def test_hooks_see_the_total_gradient_and_may_replace_it(same_as_paddle):
    def program(paddle):
        x, seen = leaf(paddle), []
        y = x * 2
        y.register_hook(lambda g: seen.append(g.tolist()))
        y.register_hook(lambda g: g * 10)
        x.register_hook(lambda g: g + 1)
        x.register_hook(lambda g: g * 0).remove()
        (y * y + y).sum().backward()
        return seen, x.grad

    same_as_paddle(program)


def test_grad_options(same_as_paddle):
    def program(paddle):
        x, w, unused = leaf(paddle), leaf(paddle, [2.0, 0.5, 1.0]), leaf(paddle)
        side = x * w
        y = side * x
        options = {"retain_graph": True, "allow_unused": True}
        found = paddle.grad([y, side], [x, side, unused], [paddle.full([3], 2.0), None], **options)
        return found, paddle.grad(y, x, no_grad_vars=side), x.grad, found[0].stop_gradient

    same_as_paddle(program)


@pytest.mark.slow
def test_derivatives_of_any_order(each_engine):
    import paddle

    x = paddle.to_tensor(0.3, "float64", stop_gradient=False)
    y = paddle.sin(2 * x)
    for order in range(1, 6):
        (y,) = paddle.grad(y, x, create_graph=True)
        assert y.item() == pytest.approx(2**order * np.sin(0.6 + order * np.pi / 2), rel=1e-12)


def test_complex_gradients_are_conjugated(same_as_paddle):
    same_as_paddle(lambda paddle, z: (z * z).abs() ** 2, (floats(3) + 1j * floats(3, seed=1)).astype("complex64"))


def test_grad_modes(same_as_paddle):
    def program(paddle):
        x = leaf(paddle)

        @paddle.no_grad()
        def generate():
            yield (x * 2).stop_gradient
            with paddle.enable_grad():
                yield (x * 2).stop_gradient

        seen = list(generate())
        with paddle.set_grad_enabled(False):
            x.add_(x)
            seen.append(paddle.is_grad_enabled())
        return seen, paddle.is_grad_enabled(), x, x.stop_gradient, paddle.no_grad()(lambda: x * 1)().stop_gradient

    same_as_paddle(program)


def test_py_layer(same_as_paddle):
    def program(paddle, x, y):
        class Pair(paddle.autograd.PyLayer):
            @staticmethod
            def forward(ctx, a, b, scale=1.0):
                ctx.save_for_backward(a, b)
                ctx.scale = scale
                return a * b, a + b

            @staticmethod
            def backward(ctx, product, total):
                a, b = ctx.saved_tensor()
                return product * b * ctx.scale + total, product * a

        return Pair.apply(x, y, scale=3.0)[0], Pair.apply(x * 2, b=y)

    same_as_paddle(program, floats(3), floats(3, seed=1))


WRITES = {
    "an input that backward reads": lambda x, c: (x * x, x.add_(c)),
    "through a view": lambda x, c: (x * x, x[:1].add_(c[:1])),
    "through detach": lambda x, c: (x**2, x.detach().add_(c)),
    "a saved output": lambda x, c: ((y := x.exp()), y.__setitem__(0, 0)),
    "a constant factor": lambda x, c: (x * c, c.__setitem__(0, 5)),
}
HARMLESS_WRITES = {
    "an input of a sum": lambda x, c: (x + x, x.add_(c)),
    "the input of tanh": lambda x, c: (x.tanh(), x.add_(c)),
    "before the use": lambda x, c: (x.multiply_(c * 2) * x, None),
    "a slice by its own sigmoid": lambda x, c: (x, x.__setitem__(slice(1, None), x[1:].sigmoid())),
}


def backward_after(write):
    def program(paddle):
        w = leaf(paddle)
        write(w * 0.5, paddle.ones([3]))[0].sum().backward()
        return w.grad

    return program


@pytest.mark.parametrize("name", WRITES)
def test_writing_to_a_saved_tensor_raises(same_as_paddle, name):
    same_as_paddle.raises(backward_after(WRITES[name]))


@pytest.mark.parametrize("name", HARMLESS_WRITES)
def test_other_writes_do_not(same_as_paddle, name):
    same_as_paddle(backward_after(HARMLESS_WRITES[name]))


BAD = {
    "twice": lambda paddle, x: ((y := (x * x).sum()), y.backward(), y.backward()),
    "in place on a leaf": lambda paddle, x: x.add_(x),
    "unused input": lambda paddle, x: paddle.grad(x * 2, leaf(paddle)),
    "seed shape": lambda paddle, x: (x * 2).backward(paddle.ones([2])),
    "hook on a constant": lambda paddle, x: x.detach().register_hook(print),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_use(same_as_paddle, name):
    same_as_paddle.raises(lambda paddle: BAD[name](paddle, leaf(paddle)))
