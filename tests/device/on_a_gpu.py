"""What only a GPU can show. `benchmarks/gpu.py` runs these; an ordinary run does not collect them."""

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.backends import sharing
from paddle_jax._core.runtime import scheduler
from tests.device import test_buckets
from tests.device.test_buckets import padded_runs  # noqa: F401
from tests.oracle import floats, ints, seeded
from tests.processes import run_python


@pytest.fixture(autouse=True)
def compiled():
    assert paddle.get_device() == "gpu:0"
    with engine.using_mode("compiled"):
        yield


@pytest.fixture
def set_flag():
    before = {}

    def assign(name, value):
        before.setdefault(name, paddle.get_flags(name)[name])
        paddle.set_flags({name: value})

    yield assign
    paddle.set_flags(before)


def latest_program():
    return max((job for job in scheduler.jobs() if job.executable), key=lambda job: job.last_seen).executable


def error(got, want):
    return np.abs(got - want).max() / np.abs(want).max()


@pytest.mark.parametrize(
    ("flag", "function", "shapes"),
    [
        ("FLAGS_cudnn_allow_tf32", F.conv2d, [(16, 64, 32, 32), (64, 64, 3, 3)]),
        ("FLAGS_cublas_allow_tf32", paddle.matmul, [(512, 512), (512, 512)]),
    ],
)
def test_tf32_follows_its_flag(set_flag, flag, function, shapes):
    def result(dtype):
        return function(
            *(paddle.to_tensor(floats(*shape, seed=i), dtype) for i, shape in enumerate(shapes))
        ).numpy()

    want = result("float64")
    set_flag(flag, False)
    assert error(result("float32"), want) < 1e-5
    set_flag(flag, True)
    assert 2e-5 < error(result("float32"), want) < 2e-3


def test_the_determinism_flag_fixes_the_order_of_sums(set_flag):
    def gradient():
        table = paddle.zeros([4, 64])
        table.stop_gradient = False
        (
            F.embedding(paddle.to_tensor(ints(20_000, high=4)), table) * paddle.to_tensor(floats(20_000, 64))
        ).backward()
        return table.grad.numpy().tobytes()

    set_flag("FLAGS_embedding_deterministic", 1)
    assert len({gradient() for _ in range(5)}) == 1


def test_memory_grows_on_demand_and_cpu_gives_it_back():
    run_python(
        "import jax, paddle\n"
        "x = paddle.randn([1 << 24]) * 2\n"
        "paddle.device.synchronize()\n"
        "before = paddle.device.memory_allocated()\n"
        "assert 1 << 26 <= before <= jax.devices()[0].memory_stats()['pool_bytes'] < 1 << 30\n"
        "x = x.cpu()\n"
        "assert [round(float(x.std())) for _ in range(3)] == [2] * 3\n"
        "assert paddle.device.memory_allocated() < before / 2\n"
    )


def attention(dtype, shapes, mask, causal):
    tensors = [paddle.to_tensor(floats(*shape, seed=i)).astype("float16") for i, shape in enumerate(shapes)]
    tensors = [each.astype(dtype).detach() for each in tensors]
    if mask is not None:
        tensors.append(paddle.to_tensor(mask))
    leaves = [each for each in tensors if each.is_floating_point()]
    for each in leaves:
        each.stop_gradient = False
    result = F.scaled_dot_product_attention(*tensors, is_causal=causal)
    (result.astype("float32") * paddle.to_tensor(floats(*result.shape))).sum().backward()
    results = [each.astype("float32") for each in (result, *(leaf.grad for leaf in leaves))]
    return [each.numpy() for each in results]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize(
    ("length", "keys", "key_heads", "mask", "causal"),
    [
        (128, 128, 4, None, True),
        (77, 77, 2, None, True),
        (33, 77, 4, None, True),
        (1, 77, 1, None, False),
        (64, 192, 4, np.arange(192) >= np.array([0, 130]).reshape(2, 1, 1, 1), False),
        (64, 64, 4, floats(1, 4, 64, 64), False),
        (64, 64, 2, floats(2, 4, 64, 64), True),
        (62, 50, 4, floats(2, 1, 62, 50), False),
        (64, 64, 4, floats(64, 64), False),
    ],
)
def test_attention_takes_cudnn_and_agrees_with_float32(dtype, length, keys, key_heads, mask, causal):
    shapes = [(2, length, 4, 64), (2, keys, key_heads, 64), (2, keys, key_heads, 64)]
    want, got = attention("float32", shapes, mask, causal), attention(dtype, shapes, mask, causal)
    assert "fmha" in latest_program().as_text().lower()
    assert max(map(error, got, want)) < 3e-2


def test_long_attention_needs_little_memory():
    q, k, v = (paddle.ones([4, 4096, 32, 128], "bfloat16") for _ in range(3))
    engine.synchronize()
    q.stop_gradient = k.stop_gradient = v.stop_gradient = False
    F.scaled_dot_product_attention(q, k, v, is_causal=True).backward()
    engine.synchronize()
    assert latest_program().footprint < 2 << 30


@pytest.mark.parametrize("name", test_buckets.PADDED)
def test_padding_reaches_nothing(name, padded_runs, set_flag, monkeypatch):  # noqa: F811
    set_flag("FLAGS_cudnn_allow_tf32", False)
    monkeypatch.setattr(sharing, "LIGHT_SECONDS", 0)
    test_buckets.compare(name, padded_runs, engine.using_mode("auto"))


class Training:
    def __init__(self):
        self.net = seeded(
            nn.Sequential(nn.Embedding(16, 8), nn.Linear(8, 1 << 14), nn.Tanh(), nn.Linear(1 << 14, 16))
        )
        self.optimizer = paddle.optimizer.Adam(1e-3, parameters=self.net.parameters())

    def step(self, rows=64):
        tokens = paddle.to_tensor(ints(rows + 1, high=16))
        self.optimizer.clear_grad()
        loss = F.cross_entropy(self.net(tokens[:-1]), tokens[1:])
        loss.backward()
        self.optimizer.step()
        return float(loss)


@pytest.mark.parametrize("mode", ["auto", "compiled"])
def test_a_batch_too_large_for_the_card_changes_nothing(mode):
    training, undisturbed = Training(), Training()
    rows = jax.devices()[0].memory_stats()["bytes_limit"] >> 15
    with engine.using_mode(mode):
        losses = [training.step(), training.step()]
        with pytest.raises(MemoryError):
            training.step(rows)
        losses += [training.step(), training.step()]
        np.testing.assert_allclose(losses, [undisturbed.step() for _ in range(4)], rtol=1e-3)
