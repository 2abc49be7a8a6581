"""DataParallel, SyncBatchNorm and Model.fit. The checks on two ranks are in scripts/training.py."""

import re
from pathlib import Path

import paddle
import pytest

from tests.distributed import jobs

pytestmark = pytest.mark.slow

CHECKS = [
    "equals_one_process",
    "accumulation",
    "sparse_table",
    "awkward_parameters",
    "sync_batch_norm",
    "high_level_model",
    "mixed_precision",
]


def test_two_ranks_equal_one_process_on_the_joined_batch(tmp_path):
    logs = jobs.launch(
        tmp_path, Path(__file__).parent / "scripts/training.py", arguments=CHECKS, PADDLE_JAX_CPU_AMP="1"
    ).logs
    assert [re.findall(r"checked (\w+)", each) for each in logs] == [CHECKS] * 2
    assert ["Epoch 1/2" in each for each in logs] == [True, False]


def test_the_example(tmp_path):
    done = jobs.launch(tmp_path, jobs.ROOT / "examples/data_parallel.py")
    assert float(re.search(r"on 2 ranks: ([\d.]+)%", done.stdout)[1]) > 95
    assert done.stdout.startswith(done.logs[1]) and "0.weight" in paddle.load(tmp_path / "spirals.pdparams")


def test_alone_it_passes_through():
    layer, x = paddle.nn.Linear(2, 1), paddle.ones([3, 2])
    net = paddle.DataParallel(layer)
    assert list(net.state_dict()) == ["weight", "bias"]
    assert [name for name, _ in net.named_parameters()] == ["_layers.weight", "_layers.bias"]
    assert net.set_state_dict({"weight": paddle.ones([2, 1]), "bias": paddle.ones([1])}) == ([], [])
    net.load_state_dict(layer.state_dict())
    with net.no_sync():
        net.scale_loss(net(x).sum()).backward()
    net.apply_collective_grads()
    assert net(x).tolist() == [[3]] * 3 and layer.weight.grad.tolist() == [[3]] * 2
    with pytest.raises(TypeError, match="wraps a Layer"):
        paddle.DataParallel(len)
