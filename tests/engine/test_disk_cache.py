import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import settings
from paddle_jax._core.runtime import scheduler
from paddle_jax.interop import jax_op
from tests.processes import run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "cache_folder", tmp_path)
    with engine.using_mode("compiled"):
        engine.synchronize()
        yield tmp_path / "executables"


def loads_from_disk(size=3):
    """Run a graph as a new process would, and say whether its executable came from the cache."""
    scheduler.forget_all()
    before = engine.stats().disk_hits
    assert (paddle.to_tensor([2**40] * size) + 1).tolist() == [2**40 + 1] * size
    return engine.stats().disk_hits > before


def test_a_second_run_loads_what_the_first_compiled(folder, capfd):
    assert [loads_from_disk(), loads_from_disk(), loads_from_disk(4)] == [False, True, False]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:-9] + b"x" + b[-8:]])
def test_a_damaged_entry_is_replaced(folder, damage):
    loads_from_disk()
    for pattern, spares_the_compile in (("*.executable", False), ("*.note", True)):
        (entry,) = folder.glob(pattern)
        entry.write_bytes(damage(entry.read_bytes()))
        assert [loads_from_disk(), loads_from_disk()] == [spares_the_compile, True]


TRAINING = """
import sys, paddle, paddle_jax
from paddle_jax._core.backends import devices, protocol
if sys.argv[1] == "second":
    devices.make_plan = protocol.make_plan = None
paddle.seed(0)
nn = paddle.nn
net = nn.Sequential(nn.Conv2D(1, 2, 3), nn.BatchNorm2D(2), nn.GELU(), nn.Dropout())
optimizer = paddle.optimizer.AdamW(parameters=net.parameters())
for _ in range(2):
    loss = net(paddle.to_tensor([[[[1.0, 2, 3, 5]] * 4]])).square().mean()
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    print(float(loss))
"""


@pytest.mark.slow
def test_a_second_process_plans_and_lowers_nothing(tmp_path):
    env = {"PADDLE_JAX_CACHE_DIR": str(tmp_path), "PADDLE_JAX_ENGINE": "compiled"}
    first, second = (run("-c", TRAINING, which, **env).stdout for which in ("first", "second"))
    assert first == second


def test_kernels_that_differ_only_in_an_argument_or_a_users_function_are_told_apart(folder):
    x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
    assert [x.sum(axis).tolist() for axis in (0, 1)] == [[4, 6], [3, 7]]
    assert [jax_op(lambda a, k=k: a * k)(x).sum().item() for k in (2, 3)] == [20, 30]


def test_the_oldest_entries_go_when_it_is_full(folder, monkeypatch):
    loads_from_disk(1)
    monkeypatch.setattr(settings, "cache_limit", int(2.9 * sum(each.stat().st_size for each in folder.iterdir())))
    for size in (2, 3, 4):
        loads_from_disk(size)
    assert sum(entry.stat().st_size for entry in folder.iterdir()) <= settings.cache_limit
    assert [loads_from_disk(4), loads_from_disk(1)] == [True, False]


def test_a_folder_that_others_can_write_is_not_trusted(folder):
    loads_from_disk()
    folder.chmod(0o777)
    assert not loads_from_disk()


def test_a_folder_that_cannot_be_made_only_costs_compiles(folder):
    folder.touch()
    assert [loads_from_disk(), loads_from_disk()] == [False, False]


def test_a_loop_is_kept_and_made_again_if_damaged(folder):
    assert [disk_cache.loop_code("a loop", lambda code=code: code) for code in (b"one", b"two")] == [b"one"] * 2
    (entry,) = folder.glob("*.loop")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert disk_cache.loop_code("a loop", lambda: b"three") == b"three"
