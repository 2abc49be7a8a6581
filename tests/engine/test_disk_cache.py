import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core import scheduler, settings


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
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [loads_from_disk(), loads_from_disk()] == [False, True]


def test_the_oldest_entries_go_when_it_is_full(folder, monkeypatch):
    loads_from_disk(1)
    monkeypatch.setattr(settings, "cache_limit", int(2.9 * next(folder.iterdir()).stat().st_size))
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
