"""Typed constructors, short forms of other functions, and the process's settings."""

import numpy as np
import paddle
import pytest

from tests.oracle import floats, ints

HOST = ("host",)


@pytest.mark.parametrize("space", [paddle, paddle.cuda, paddle.device], ids=["paddle", "cuda", "device"])
def test_typed_constructors(space):
    kinds = {
        paddle.bfloat16: space.BFloat16Tensor,
        paddle.uint8: space.ByteTensor,
        paddle.int8: space.CharTensor,
        paddle.float64: space.DoubleTensor,
        paddle.float16: space.HalfTensor,
        paddle.int16: space.ShortTensor,
    }
    for dtype, make in kinds.items():
        assert (make([1, 2]).dtype, make([1, 2]).tolist(), make(2, 3).shape) == (dtype, [1, 2], [2, 3])


def test_casts_and_views(same_as_paddle):
    def forms(paddle, x):
        pairs = paddle.view_as_complex(x)
        return [
            [x.abs().byte(), x.char(), x.cfloat(), x.cdouble(), x.type_as(paddle.ones([1], "float64"))],
            [pairs, paddle.view_as_real(pairs), paddle.view_as(x, paddle.ones([4, 3]))],
            [paddle.matrix_transpose(x), paddle.linalg.matrix_transpose(x).contiguous()],
            [x.element_size(), x.is_dense(), list(x.new_empty([5]).shape)],
        ]

    same_as_paddle(forms, 3 * floats(2, 3, 2), grad=False, modes=HOST)


def test_writes_by_index(same_as_paddle):
    def written(paddle, x, source, index):
        added, put = x.clone(), x.clone()
        paddle.scatter_add_(added, 0, index, source)
        paddle.index_put_(put, (index[0], index[1]), source[0], accumulate=True)
        reduced = [paddle.scatter_reduce(x, 0, index, source, each) for each in ("sum", "amax", "mean")]
        return added, put, reduced, paddle.bitwise_and(index, index.flip(0))

    same_as_paddle(written, floats(3, 3), floats(2, 3), ints(2, 3, high=3), grad=False, modes=HOST)


def test_methods_that_change_the_tensor():
    x = paddle.zeros([2])
    x.copy_(paddle.to_tensor([1.0, 2.0]))
    x.apply_(lambda each: each * 3)
    assert x.tolist() == [3, 6] == x.__array__().tolist()
    assert x.__div__(3).tolist() == [1, 2] and x.__rdiv__(6).tolist() == [2, 1]
    x.stop_gradient = False
    twin, y = x.__deepcopy__({}), x * 2
    assert y.detach_() is y and y.stop_gradient and y.tolist() == [6, 12]
    y.set_tensor(paddle.ones([2]))
    assert y.tolist() == [1, 1] and twin.tolist() == [3, 6] and not twin.stop_gradient
    assert paddle.create_parameter([1], "float32").persistable and not y.persistable


def test_draws_like_a_tensor():
    paddle.seed(0)
    like = paddle.zeros([4000], "float64")
    uniform, normal = paddle.rand_like(like).numpy(), paddle.randn_like(like).numpy()
    logs = np.log(paddle.log_normal_(like, 1.0, 0.5).numpy())
    assert uniform.dtype == normal.dtype == np.float64 and 0 <= uniform.min() < uniform.max() < 1
    moments = [uniform.mean(), normal.mean(), normal.std(), logs.mean(), logs.std()]
    np.testing.assert_allclose(moments, [0.5, 0, 1, 1, 0.5], atol=0.05)


def test_dtypes_by_other_names():
    assert (paddle.cfloat, paddle.cdouble) == (paddle.complex64, paddle.complex128)
    assert paddle.to_tensor([0.3]).astype(paddle.float8_e5m2).astype("float32").item() == 0.3125
    assert [paddle.ones([1], each).element_size() for each in (paddle.uint32, paddle.uint64)] == [4, 8]


def test_the_default_dtype():
    paddle.set_default_dtype("float64")
    try:
        assert paddle.get_default_dtype() == "float64" and paddle.ones([1]).dtype == paddle.float64
    finally:
        paddle.set_default_dtype("float32")


def test_flags_are_kept():
    paddle.set_flags({"FLAGS_eager_delete_tensor_gb": 1.5})
    assert paddle.get_flags("FLAGS_eager_delete_tensor_gb") == {"FLAGS_eager_delete_tensor_gb": 1.5}


def test_print_options():
    paddle.set_printoptions(precision=2)
    try:
        assert "[0.12, 1.99]" in str(paddle.to_tensor([0.123, 1.987]))
    finally:
        paddle.set_printoptions(precision=8)


@pytest.mark.skipif(paddle.is_compiled_with_cuda(), reason="describes a machine with no GPU")
def test_what_a_cpu_build_reports(same_as_paddle):
    def reported(paddle):
        device, version = paddle.device, paddle.version
        builds = [device.is_compiled_with_cuda, device.is_compiled_with_rocm, device.is_compiled_with_xpu]
        return [
            [ask() for ask in (*builds, device.is_compiled_with_ipu, device.is_compiled_with_cinn)],
            [device.is_compiled_with_custom_device("npu"), device.get_available_custom_device()],
            [device.get_all_custom_device_type(), version.nccl(), version.tensorrt(), version.cuda_archs()],
            paddle.ones([1]).is_cuda,
        ]

    same_as_paddle(reported, modes=HOST)


def test_the_generator_and_the_state_of_a_gpu():
    paddle.Generator().manual_seed(3)
    first = paddle.rand([2]).tolist()
    paddle.seed(3)
    paddle.set_cuda_rng_state(paddle.get_cuda_rng_state())
    assert paddle.rand([2]).tolist() == first


def test_what_dense_tensors_lack():
    x = paddle.ones([1])
    assert x.get_selected_rows() is None
    for call in (x.get_map_tensor, lambda: x.set_vocab({"a": 1}), lambda: x.set_string_list(["a"])):
        with pytest.raises(NotImplementedError):
            call()
