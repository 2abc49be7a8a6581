"""Signatures, `out` by position, and the less common members of Tensor."""

import inspect

import numpy as np
import paddle
import pytest

from tests.oracle import floats


def test_signatures_show_out_except_in_place():
    def names(function):
        return list(inspect.signature(function).parameters)

    assert names(paddle.abs) == ["x", "name", "out"] and names(paddle.abs_) == ["x", "name"]
    assert names(paddle.bitwise_and_) == ["x", "y", "name"] and names(paddle.transpose)[1] == "perm"
    assert inspect.signature(paddle.nn.Conv3D).parameters["data_format"].default == "NCDHW"


def test_out_by_position():
    x, index = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]]), paddle.to_tensor([1])
    outs = [paddle.empty([0]) for _ in range(3)]
    paddle.prod(x, 0, False, None, outs[0])
    paddle.gather(x, index, 0, None, outs[1])
    paddle.scatter(x, index, x[:1], True, None, outs[2])
    assert [each.tolist() for each in outs] == [[3, 8], [[3, 4]], [[1, 2], [1, 2]]]


def test_star_imports():
    names = {}
    exec("from paddle.nn import *\nfrom paddle.nn.functional import *\nfrom paddle.static import *", names)
    assert {"Linear", "relu", "Program"} <= names.keys() and {"conv2d", "Tensor"} <= set(paddle.__all__)


def test_other_names_for_the_same_thing():
    nn, F = paddle.nn, paddle.nn.functional
    assert (paddle.conv1d, paddle.conv2d, paddle.conv3d) == (F.conv1d, F.conv2d, F.conv3d)
    assert (paddle.layer_norm, paddle.group_norm) == (F.layer_norm, F.group_norm)
    assert paddle.adaptive_avg_pool1d is F.adaptive_avg_pool1d and paddle.tensor.qr is paddle.linalg.qr
    assert nn.AdaptiveAvgPool2d is nn.AdaptiveAvgPool2D and nn.MaxUnpool2d is nn.MaxUnPool2D
    assert paddle.vision.Compose is paddle.vision.transforms.Compose
    assert paddle.Tensor.broadcast_shape([2, 1], [3]) == paddle.Tensor.broadcast_shapes([2, 3], [1]) == [2, 3]
    assert paddle.Tensor.create_parameter([2], "float32").trainable
    assert paddle.Tensor.create_tensor("int32").dtype == paddle.int32


def test_what_a_dense_tensor_reports():
    x, y = paddle.ones([2]), paddle.to_tensor([3.0], stop_gradient=False)
    assert (x.layout, x.type.name, x.get_device(), x.is_selected_rows()) == ("NCHW", "DENSE_TENSOR", -1, False)
    x.reconstruct_from_(y)
    (x * x).backward()
    assert x.tolist() == [3] and y.grad_.tolist() == [6]
    with pytest.raises(NotImplementedError, match="SelectedRows"):
        x.rows()


def test_lists_of_tensors():
    tensor, zero = paddle.tensor, paddle.zeros([1], "int64")
    array = tensor.array_write(tensor.fill_constant([2], "int32", 7), zero, tensor.create_array("int32"))
    assert tensor.array_length(array) == 1 and tensor.array_read(array, zero).tolist() == [7, 7]


def test_slices_of_a_mapped_file(tmp_path):
    np.arange(10, dtype="float32").tofile(tmp_path / "data")
    storage = paddle.MmapStorage(str(tmp_path / "data"), 36)
    assert storage.get_slice(paddle.float32, 2, 7, 2).tolist() == [2, 4, 6] and storage.get_slice().shape == [36]


@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ({}, [0, 5 / 7, 2 / 7]),
        ({"mode": "non-truncated"}, [0, 5 / 8, 3 / 8]),
        ({"threshold": np.full(4000, 0.4, "float32")}, [0, 1, 0]),
        ({"topp_seed": np.arange(4000)}, [0, 5 / 7, 2 / 7]),
    ],
)
def test_top_p_sampling(options, shares):
    paddle.seed(0)
    x = paddle.to_tensor([[0.2, 0.5, 0.3]] * 4000)
    values, ids, top, _ = x.top_p_sampling(paddle.full([4000], 0.7), k=1, return_top=True, **options)
    np.testing.assert_allclose(np.bincount(ids.numpy().ravel(), minlength=3) / 4000, shares, atol=0.03)
    assert (values == x.take_along_axis(ids, 1)).all() and (top == 0.5).all()


@pytest.mark.parametrize("count", [2, 9])
def test_class_center_sample(count):
    label = paddle.to_tensor([11, 5, 1, 5], "int32")
    positions, sample = paddle.nn.functional.class_center_sample(label, 12, count)
    assert sample[positions].tolist() == label.tolist() and sample[:3].tolist() == [1, 5, 11]
    assert len(set(sample.tolist())) == len(sample) == max(count, 3) and sample.dtype == paddle.int32


def test_eight_bit_matrix_product():
    x, y = (paddle.to_tensor(floats(3, 4, seed=seed)).astype("float8_e4m3fn") for seed in (0, 1))
    found = paddle.linalg.fp8_fp8_half_gemm_fused(x, y, False, True, paddle.ones([3]), 0.5, act="relu")
    wanted = np.maximum(x.float().numpy() @ y.float().numpy().T / 2 + 1, 0)
    np.testing.assert_allclose(found.numpy(), wanted.astype("float16"), atol=2e-3, strict=True)


def test_special_functions_at_zero(same_as_paddle):
    x = np.array([0, 1.5], "float32")
    same_as_paddle(lambda paddle, x: (paddle.digamma(x.detach()), paddle.i0e(x)), x)


def test_out_that_needs_a_gradient_takes_the_history(same_as_paddle):
    def run(paddle, x):
        outs = [paddle.empty([3]) for _ in range(2)]
        for out in outs:
            out.stop_gradient = False
        paddle.exp(x, out=outs[0])
        paddle.assign(x * 2, outs[1])
        return outs

    same_as_paddle(run, floats(3), modes=("host",))


def test_pytorch_argument_names(same_as_paddle):
    def run(paddle, x, label):
        nn, F, image = paddle.nn, paddle.nn.functional, x.reshape([1, 1, 3, 4])
        return [
            x.sum(1, True, dtype="float64"),
            paddle.median(input=x),
            x.amax(dim=0),
            x.swapaxes(axis0=0, axis1=1),
            paddle.dot(input=x, tensor=x),
            x.round().nanmedian((0, 1), mode="min"),
            F.group_norm(x[None], 3, x[:, 0], x[:, 1], 1e-3),
            nn.ZeroPad2d(1)(input=image),
            F.cross_entropy(x, target=label),
            F.softshrink(x, lambd=0.2),
            F.fold(x.T[None], output_size=[2, 4], kernel_size=2, stride=1),
            nn.Fold(output_size=[2, 4], kernel_size=2)(x.T[None]),
            nn.PairwiseDistance(eps=0.1)(x1=x, x2=x * 2),
            nn.AdaptiveAvgPool2D(1)(input=image),
            nn.LayerList(modules=[nn.Tanh()]).append(module=nn.ReLU())[1](x),
        ]

    same_as_paddle(run, floats(3, 4), np.array([0, 3, 1]), modes=("host",))


REFUSED = {
    "max": lambda paddle, x: x.max(dim=0),
    "min": lambda paddle, x: paddle.min(input=x),
    "sort": lambda paddle, x: x.sort(dim=0),
    "split": lambda paddle, x: x.split(1, dim=0),
    "reduce": lambda paddle, x: paddle.nn.MSELoss(reduce=False),
    "array": lambda paddle, x: paddle.diagonal(np.eye(2)),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused_calls(same_as_paddle, case):
    same_as_paddle.raises(REFUSED[case], floats(2, 2))


def test_a_bad_axis_is_also_an_index_error():
    with pytest.raises(IndexError):
        paddle.ones([2]).chunk(2, 5)


def test_empty_complex_and_mixed_inputs(same_as_paddle):
    def run(paddle, x, wide):
        F, empty, z = paddle.nn.functional, x[:0], paddle.complex(x, x * 2)
        return [
            F.gaussian_nll_loss(empty, empty, empty, reduction="none"),
            F.label_smooth(x[:, :0]),
            F.silu(z).abs(),
            F.log_sigmoid(z).abs(),
            F.softsign(z).abs(),
            paddle.outer(x, wide),
            paddle.cross(x, wide),
        ]

    same_as_paddle(run, floats(2, 3), floats(2, 3, dtype="float64", seed=1), grad=False, modes=("host",))


@pytest.mark.parametrize("shape", [(4, 2), (2, 4)])
def test_full_svd_has_a_gradient(shape):
    x = paddle.to_tensor(floats(*shape, dtype="float64"), stop_gradient=False)
    u, s, vh = paddle.linalg.svd(x, full_matrices=True)
    for square in (u, vh):
        np.testing.assert_allclose((square @ square.T).numpy(), np.eye(len(square)), atol=1e-12)
    ((u[:, :2] * s) @ vh[:2]).sum().backward()
    np.testing.assert_allclose(x.grad.numpy(), np.ones(shape))


def test_switching_name_generators():
    names = paddle.utils.unique_name
    with names.guard():
        first = names.generate("fc")
        before = names.switch()
        again = names.generate("fc")
        names.switch(*before)
        assert [first, again, names.generate("fc")] == ["fc_0", "fc_0", "fc_1"]
