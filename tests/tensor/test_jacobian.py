"""Jacobians, Hessians, and hooks on what backward keeps."""

import numpy as np
import paddle
import pytest

from tests.oracle import floats


def leaf(*shape, seed=0):
    return paddle.to_tensor(floats(*shape, dtype="float64", seed=seed), stop_gradient=False)


def test_jacobian_of_a_linear_map_under_every_index():
    x, matrix = leaf(3), floats(4, 3, dtype="float64")
    found = paddle.autograd.jacobian(paddle.to_tensor(matrix) @ x, x)
    assert found.shape == [4, 3]
    for index in (np.s_[:], np.s_[-1], np.s_[1, 2], np.s_[1:4:2, :2], np.s_[:, 0], np.s_[:0]):
        np.testing.assert_allclose(found[index].numpy(), matrix[index], strict=True)
    np.testing.assert_allclose((found * 2 - 1).numpy(), 2 * found.numpy() - 1)


def test_only_the_rows_asked_for_are_computed():
    x, pulls = leaf(5), []
    y = x * x
    y.register_hook(pulls.append)
    found = paddle.autograd.jacobian(y, x)
    assert found[2, 2].item() == found[2][2].item() == pytest.approx(2 * x[2].item()) and len(pulls) == 1


def test_batches_lists_and_unused_inputs():
    x, unused = leaf(2, 3), leaf(2)
    (squares, zeros), (sums, _) = paddle.autograd.jacobian([x * x, x.sum(1)], [x, unused], batch_axis=0)
    np.testing.assert_allclose(squares[:].numpy(), [np.diag(2 * row) for row in x.numpy()])
    assert zeros[:].tolist() == [[0] * 3] * 2 and sums[:].tolist() == [[1] * 3] * 2


def test_hessian_is_differentiable():
    x, y = leaf(2, 3), leaf(2, 3, seed=1)
    (xx, xy), (yx, yy) = paddle.autograd.hessian((x**3 * y).sum(1, keepdim=True), [x, y], 0)
    np.testing.assert_allclose(xx[:].numpy(), [np.diag(row) for row in (6 * x * y).numpy()])
    np.testing.assert_allclose(xy[:].numpy(), yx[:].numpy())
    assert not yy[:].numpy().any()
    z = leaf()
    paddle.autograd.hessian(z**4, z).backward()
    assert z.grad.item() == pytest.approx(24 * z.item())


@pytest.mark.parametrize(
    "call",
    [
        lambda a, x: a.jacobian(x, x),
        lambda a, x: a.jacobian(x, x, 1),
        lambda a, x: a.hessian(x[0], x[0]),
        lambda a, x: a.hessian(x, x, 0),
    ],
)
def test_bad_ranks(call):
    with pytest.raises(ValueError):
        call(paddle.autograd, leaf(2, 3))


class Product(paddle.autograd.Function):
    @staticmethod
    def forward(ctx, x, y):
        ctx.set_grad_in_dtype_consistent(False)
        ctx.save_for_backward(x, y)
        return x * y

    @staticmethod
    def backward(ctx, gradient):
        x, y = ctx.saved_tensor()
        return gradient * y, gradient * x


@pytest.mark.parametrize("multiply", [paddle.multiply, Product.apply], ids=["op", "layer"])
def test_backward_uses_what_the_hooks_give_back(multiply):
    x, y, packed = leaf(3), leaf(3, seed=1), []

    def pack(tensor):
        packed.append(tensor.numpy())
        return len(packed) - 1

    with paddle.autograd.saved_tensors_hooks(pack, lambda key: paddle.to_tensor(packed[key] * 10)):
        product = multiply(x, y) + x
    (product + x * y).sum().backward()
    assert len(packed) == 2
    np.testing.assert_allclose(x.grad.numpy(), 11 * y.numpy() + 1)


def test_unpacking_must_keep_the_type():
    x = leaf(3)
    with paddle.autograd.saved_tensors_hooks(lambda t: t, lambda t: t[:1]):
        y = x.tanh()
    with pytest.raises(ValueError, match="unpack_hook"):
        y.backward()
