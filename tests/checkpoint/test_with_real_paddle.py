"""Files go to real Paddle and come back. PADDLE_REFERENCE_PYTHON names its interpreter."""

import argparse
import io
import json
import os
import subprocess

import numpy as np
import paddle
import pytest

from paddle_jax._cli import main
from paddle_jax.checkpoint import _distcp
from tests.checkpoint import round_trip
from tests.checkpoint.objects import noise

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        "PADDLE_REFERENCE_PYTHON" not in os.environ, reason="needs an interpreter with real Paddle"
    ),
]


def in_real_paddle(folder, *arguments):
    """What the program prints last, as JSON."""
    command = [os.environ["PADDLE_REFERENCE_PYTHON"], "-I", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.slow
def test_training_goes_to_real_paddle_and_back(tmp_path):
    unbroken = round_trip.train_all(tmp_path / "unbroken", 0, 9)
    legs = [
        round_trip.train_all(tmp_path, 0, 3),
        in_real_paddle(tmp_path, round_trip.__file__, tmp_path, 3, 3),
        round_trip.train_all(tmp_path, 6, 3),
    ]
    for name, expected in unbroken.items():
        np.testing.assert_allclose([loss for leg in legs for loss in leg[name]], expected, 2e-5, err_msg=name)
    assert "master_weights" in paddle.load(tmp_path / "adamw_master.pdopt")


READ_ALL = """
import io, json, paddle
state, extras = paddle.load("state"), paddle.load("extras")
assert state["half"].dtype == extras["half"][0].dtype == paddle.bfloat16 and state["tied"].name == "weight_0"
state["w"][0] = 9
draws = [paddle.set_rng_state(extras["rng"]) or paddle.rand([3]).tolist() for _ in range(2)]
assert draws[0] == draws[1] and len(set(draws[0])) == 3 and extras["dtype"] == paddle.int8
assert [extras["schedule"].step() or extras["schedule"]() for _ in range(3)] == [0.25, 0.5, 0.5]
several = io.BytesIO(open("several", "rb").read())
try:
    paddle.load("unsigned")
except ImportError as error:
    refusal = str(error)
print(json.dumps([
    state["half"].astype("float32").tolist(), state["tied"].numpy().sum().item(), extras["args"].lr,
    extras["shape"], [paddle.load(several).item() for _ in range(3)], refusal,
]))
"""


@pytest.mark.slow
def test_real_paddle_reads_every_kind_of_object(tmp_path):
    weight, half = paddle.ones([500]), paddle.to_tensor([1.5, -2], "bfloat16")
    weight.name = "weight_0"
    paddle.save({"w": weight, "tied": weight, "half": half}, tmp_path / "state")
    schedule = paddle.optimizer.lr.LinearWarmup(paddle.optimizer.lr.StepDecay(0.5, 9), 2, 0.0, 0.5)
    extras = {"rng": paddle.get_rng_state(), "dtype": paddle.int8, "half": [half], "shape": weight.shape}
    paddle.save(
        extras | {"args": argparse.Namespace(lr=0.1), "schedule": schedule}, tmp_path / "extras", protocol=2
    )
    paddle.save(noise("uint16", (1,)), tmp_path / "unsigned")
    several = io.BytesIO()
    for number in range(3):
        paddle.save(paddle.to_tensor(number), several)
    (tmp_path / "several").write_bytes(several.getvalue())
    expected = [[1.5, -2], 500, 0.1, [500], [0, 1, 2], "No module named 'paddle_jax'"]
    assert in_real_paddle(tmp_path, "-c", READ_ALL) == expected


READ_SHARDED = """
import json, paddle, paddle.distributed as dist
state = {"model.w": paddle.zeros([2, 3]), "half": paddle.zeros([2], "bfloat16")}
dist.load_state_dict(state, "theirs")
found = [state, dist.load_merged_state_dict("theirs")]
print(json.dumps([{key: each.astype("float32").tolist() for key, each in one.items()} for one in found]))
"""


@pytest.mark.slow
def test_real_paddle_reads_a_converted_sharded_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(_distcp, "_FILE_BYTES", 24)
    weight, half = paddle.arange(6.0).reshape([2, 3]), paddle.to_tensor([1.5, -2], "bfloat16")
    paddle.distributed.save_state_dict({"model": {"w": weight}, "half": half, "epoch": 3}, tmp_path / "ours")
    assert main(["convert", str(tmp_path / "ours"), str(tmp_path / "theirs")]) == 0
    assert in_real_paddle(tmp_path, "-c", READ_SHARDED) == [{"model.w": weight.tolist(), "half": [1.5, -2]}] * 2
