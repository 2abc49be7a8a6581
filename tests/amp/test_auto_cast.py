import threading

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn
from paddle.amp import auto_cast

from paddle_jax import engine
from tests.oracle import floats, seeded


def kind(tensor):
    return str(tensor.dtype).removeprefix("paddle.")


LEVELS = [("O1", True), ("O2", True), ("O2", False), ("OD", True)]
# A call on a float32 and a 16-bit tensor, and whether its result has 16 bits at each of LEVELS.
CALLS = {
    "matmul": (lambda x, h: x @ x, "hhhh"),
    "linear": (lambda x, h: nn.Linear(4, 4)(x), "hhhh"),
    "einsum": (lambda x, h: paddle.einsum("abcd,abde->abce", x, h), "hhhh"),
    "conv": (lambda x, h: nn.Conv2D(4, 4, 1, bias_attr=False)(x), "hhhh"),
    "conv with a bias": (lambda x, h: nn.Conv2D(4, 4, 1)(x), "ffhf"),
    "depthwise": (lambda x, h: nn.Conv2D(4, 4, 1, groups=4)(x), "ffhf"),
    "transposed conv": (lambda x, h: nn.Conv2DTranspose(4, 4, 1)(h), "ffhf"),
    "attention": (lambda x, h: F.scaled_dot_product_attention(x, x, h, x), "hhhh"),
    "add": (lambda x, h: x + h, "ffhf"),
    "concat": (lambda x, h: paddle.concat([x, h]), "ffhf"),
    "where": (lambda x, h: paddle.where(x > 0, x, h), "ffhf"),
    "bmm": (lambda x, h: paddle.bmm(x[0], h[0]), "ffhf"),
    "relu of float32": (lambda x, h: F.relu(x), "ffhf"),
    "relu": (lambda x, h: F.relu(h), "hhhf"),
    "times a number": (lambda x, h: h * 2, "hhhf"),
    "exp": (lambda x, h: h.exp(), "fhhf"),
    "power": (lambda x, h: h**2, "fhhf"),
    "sum": (lambda x, h: h.sum(), "fhhf"),
    "softmax": (lambda x, h: F.softmax(h), "fhhf"),
    "log_softmax": (lambda x, h: F.log_softmax(h), "fhhf"),
    "layer_norm": (lambda x, h: nn.LayerNorm(4)(h), "fhhf"),
    "batch_norm": (lambda x, h: nn.BatchNorm2D(4)(h), "hhhf"),
    "group_norm": (lambda x, h: nn.GroupNorm(2, 4)(h), "ffhf"),
    "cross_entropy": (lambda x, h: F.cross_entropy(h[0, 0], paddle.arange(4)), "fhhf"),
    "soft labels": (lambda x, h: F.cross_entropy(h[0, 0], x[0, 0], soft_label=True), "ffhf"),
    "mse_loss": (lambda x, h: F.mse_loss(h, x), "ffhf"),
    "embedding": (lambda x, h: F.embedding(paddle.arange(2), h[0, 0]), "ffff"),
    "interpolate": (lambda x, h: F.interpolate(h, scale_factor=2), "ffff"),
    "inverse": (lambda x, h: paddle.linalg.inv(h), "ffff"),
    "pool with indices": (lambda x, h: F.max_pool2d(x, 2, return_mask=True)[0], "hhhh"),
    "rotary": (lambda x, h: paddle.incubate.nn.functional.fused_rotary_position_embedding(x)[0], "hhhh"),
    "view": (lambda x, h: h.reshape([-1])[1:], "hhhh"),
    "in place": (lambda x, h: h.detach().exp_().cumsum_(0), "hhhh"),
}


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("name", CALLS)
def test_each_op_runs_in_the_dtype_of_its_list(name, dtype):
    call, expected = CALLS[name]
    for (level, use_promote), letter in zip(LEVELS, expected):
        x = paddle.to_tensor(floats(2, 4, 4, 4))
        half = x.astype(dtype)
        with auto_cast(level=level, dtype=dtype, use_promote=use_promote):
            assert kind(call(x, half)) == (dtype if letter == "h" else "float32"), (level, use_promote)


@pytest.mark.slow
def test_values_are_rounded_and_gradients_keep_the_dtype_of_their_tensor(each_engine):
    a, b = floats(3, 5), floats(5, 2)
    x, w = (paddle.to_tensor(each, stop_gradient=False) for each in (a, b))
    with paddle.amp.amp_guard():
        y = x @ w
        y.sum().backward()
    a, b = (each.astype("float16").astype("float32") for each in (a, b))
    np.testing.assert_allclose(y.numpy(), (a @ b).astype("float16"), rtol=1e-3)
    np.testing.assert_allclose(w.grad.numpy(), a.T @ np.ones((3, 2)), rtol=1e-3)
    assert kind(w.grad) == "float32" and np.array_equal(w.grad.numpy(), w.grad.numpy().astype("float16"))


def test_custom_lists_override_the_defaults_under_any_name():
    x = paddle.ones([2, 2])
    for black in ("matmul", "matmul_v2"):
        with auto_cast(custom_white_list=["mean", "elementwise_add"], custom_black_list={black, "relu"}):
            results = [x @ x, F.linear(x, x), x.mean(), x + x, F.relu(x + x), x.astype("float64").mean()]
        assert list(map(kind, results)) == ["float32", "float32", "float16", "float16", "float32", "float64"]
    assert "conv2d" in paddle.amp.white_list()["float16"]["O1"]
    assert "exp" in paddle.amp.black_list()["bfloat16"]["O1"] - paddle.amp.black_list()["bfloat16"]["O2"]


def test_state_nests_and_belongs_to_a_thread():
    from paddle.amp.auto_cast import amp_state

    x, seen = paddle.ones([2, 2]), []

    @auto_cast(False)
    def exact():
        return kind(x @ x), paddle.is_autocast_enabled()

    with paddle.autocast("cuda", dtype=paddle.bfloat16):
        thread = threading.Thread(target=lambda: seen.append(kind(x @ x)))
        thread.start()
        thread.join()
        assert exact() == ("float32", False) and seen == ["float32"]
        assert paddle.get_autocast_dtype() == paddle.get_autocast_gpu_dtype() == kind(x @ x) == "bfloat16"
        assert paddle.amp.is_autocast_enabled()
        saved = amp_state()
    assert amp_state() is None and kind(x @ x) == "float32" and paddle.get_autocast_cpu_dtype() == "float16"
    with auto_cast(**saved):
        assert kind(x @ x) == "bfloat16"


def test_it_is_off_on_the_cpu_by_default():
    layer = nn.Linear(2, 2)
    assert paddle.amp.is_float16_supported() and paddle.amp.is_bfloat16_supported("cpu")
    with engine.using_cpu_amp(False), pytest.warns(UserWarning, match="PADDLE_JAX_CPU_AMP"), auto_cast():
        assert kind(paddle.amp.decorate(layer, level="O2")(paddle.ones([2]))) == "float32"
        assert not paddle.amp.GradScaler().is_enable() and not paddle.amp.is_float16_supported()


@pytest.mark.parametrize(
    "options",
    [{"level": "O3"}, {"dtype": "float32"}, {"custom_white_list": ["exp"], "custom_black_list": ["exp"]}],
)
def test_bad_arguments(options):
    with pytest.raises(ValueError), auto_cast(**options):
        pass


def test_a_capture_is_kept_for_each_precision():
    layer, x = seeded(nn.Linear(4, 4)), paddle.to_tensor(floats(2, 4))
    static = paddle.jit.to_static(lambda x: layer(x))

    @paddle.jit.to_static
    def inside(x):
        with auto_cast():
            y = layer(x)
        return y, layer(x)

    for dtype in ["float16", "float32", "bfloat16"] * 2:
        with auto_cast(dtype != "float32", dtype=dtype):
            got, want = static(x), layer(x)
        assert kind(got) == dtype and paddle.equal_all(got.astype("float32"), want.astype("float32"))
        assert list(map(kind, inside(x))) == ["float16", "float32"]
    assert (static.get_traced_count(), inside.get_traced_count()) == (3, 1)


def test_py_layer_casts_in_forward_and_returns_gradients_in_the_dtype_of_its_input():
    class Square(paddle.autograd.PyLayer):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x @ x

        @staticmethod
        def backward(ctx, gradient):
            (x,) = ctx.saved_tensor()
            with auto_cast():
                return gradient @ x.T + x.T @ gradient

    x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]], stop_gradient=False)
    with auto_cast():
        y = Square.apply(x)
    y.backward()
    assert (kind(y), kind(x.grad), x.grad.tolist()) == ("float16", "float32", [[7, 11], [9, 13]])


class Zoo(nn.Layer):
    def __init__(self):
        super().__init__()
        self.image = nn.Sequential(nn.Conv2D(2, 4, 3), nn.BatchNorm2D(4), nn.PReLU(), nn.MaxPool2D(2))
        self.table, self.rnn = nn.Embedding(5, 4), nn.LSTM(4, 4)
        self.encoder, self.cell = nn.TransformerEncoderLayer(4, 2, 8, dropout=0.0), nn.GRUCell(4, 4)

    def forward(self, images, ids):
        tokens = self.image(images).flatten(2) + self.table(ids)
        tokens = self.encoder(self.rnn(tokens)[0], paddle.tril(paddle.ones([4, 4], "bool")))
        return F.cross_entropy(self.cell(tokens.mean(1))[0], ids[:, 0] % 4)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "dtype"), [("O1", "float16"), ("O2", "float16"), ("O2", "bfloat16")])
def test_layers_stay_close_to_float32(level, dtype):
    inputs = paddle.to_tensor(floats(3, 2, 6, 6)), paddle.arange(12).reshape([3, 4]) % 5
    exact, mixed = seeded(Zoo()), paddle.amp.decorate(seeded(Zoo()), level=level, dtype=dtype)
    with auto_cast(level=level, dtype=dtype):
        got = mixed(*inputs)
    want = exact(*inputs)
    paddle.autograd.backward([got, want])
    tolerance = 5e-3 if dtype == "float16" else 5e-2
    assert 0 < abs(got.item() - want.item()) < tolerance
    for ours, theirs in zip(mixed.parameters(), exact.parameters()):
        if theirs.grad is not None:
            assert ours.grad.dtype == ours.dtype
            np.testing.assert_allclose(ours.grad.astype("float32").numpy(), theirs.grad.numpy(), atol=tolerance)


@pytest.mark.parametrize(("platform", "casting"), [("cpu", {"cpu", "cuda", None}), ("gpu", {"cuda", None})])
def test_autocast_is_for_one_type_of_device(platform, casting, monkeypatch):
    monkeypatch.setattr("paddle_jax._core.place.platform", lambda: platform)
    for device_type in ("cpu", "cuda", "xpu", None):
        assert paddle.autocast(device_type)(paddle.is_autocast_enabled)() == (device_type in casting)
        with auto_cast():
            assert paddle.is_autocast_enabled(device_type) == (device_type in casting)
    with pytest.raises(ValueError, match="'float16' is not a type of device"):
        paddle.autocast("float16")
