"""Dist tensors. Devices cannot be added to a running process, so the checks run in processes of their own."""

from pathlib import Path

import numpy as np
import paddle
import paddle.distributed as dist
import pytest

from tests.distributed import jobs, kills

SCRIPTS = Path(__file__).parent / "scripts"
DATA = np.arange(20, dtype="float32").reshape(4, 5)


def run_on_8_devices(folder, *arguments):
    with jobs.started(folder, *arguments, JAX_NUM_CPU_DEVICES="8") as process:
        finished = jobs.finish(process, folder, check=False)
    assert finished.status == 0, finished.stdout[-6000:] + finished.stderr[-3000:]
    return finished.stdout


@pytest.mark.slow
@pytest.mark.parametrize("chosen", ["training_has", "not training_has"])
def test_on_8_devices(tmp_path, chosen):
    assert " passed" in run_on_8_devices(tmp_path, "-m", "pytest", "-q", SCRIPTS / "meshes.py", "-k", chosen)


@pytest.mark.slow
def test_uneven_and_partial_tensors_on_8_devices(tmp_path):
    assert " passed" in run_on_8_devices(tmp_path, "-m", "pytest", "-q", SCRIPTS / "uneven.py")


@pytest.mark.slow
def test_the_example(tmp_path):
    assert "Shard(dim=1)" in run_on_8_devices(tmp_path, jobs.ROOT / "examples/dist_tensors.py")


@pytest.mark.slow
def test_on_2_ranks_and_a_checkpoint_moves_between_them_and_1(tmp_path):
    dist.save_state_dict({"w": paddle.to_tensor(-DATA)}, tmp_path / "from_one")
    jobs.launch(tmp_path, SCRIPTS / "mesh_ranks.py")
    state = {"w": paddle.zeros([4, 5]), "late": paddle.zeros([4, 5]), "dense": paddle.zeros([3])}
    state["uneven"] = paddle.zeros([4, 5])
    dist.load_state_dict(state, tmp_path / "from_two")
    assert state["uneven"].tolist() == DATA.tolist()
    assert state["w"].tolist() == state["late"].tolist() == DATA.tolist() and state["dense"].tolist() == [1, 1, 1]


@pytest.mark.slow
def test_a_killed_job_resumes_on_another_number_of_ranks(tmp_path):
    assert kills.run(tmp_path, [(2, "rank")], seed=0) >= 4


def test_a_checkpoint_of_version_1_opens():
    state = dist.load_merged_state_dict(Path(__file__).parent / "samples/version_1")
    assert (state["model.w"].tolist(), state["epoch"]) == (DATA.tolist(), 3)


def test_process_mesh():
    mesh = dist.ProcessMesh([[0, 1], [2, 3]], dim_names=["x", "y"])
    assert (mesh.shape, mesh.process_ids, mesh.get_dim_size("y")) == ([2, 2], [0, 1, 2, 3], 2)
    parts = [
        mesh[0],
        mesh[0, 1],
        mesh[:, 1],
        mesh["x"],
        mesh.get_mesh_with_dim("y"),
        mesh.get_mesh_with_dim("y", 1),
    ]
    assert [(each.process_ids, each.dim_names) for each in parts] == [
        ([0, 1], ["y"]), ([1], ["d0"]), ([1, 3], ["x"]), ([0, 2], ["x"]), ([0, 2, 1, 3], ["y", "x"]),
        ([1, 3], ["x"]),
    ]  # fmt: skip
    assert mesh.get_rank_by_dim_and_process_id("y", 3) == 1 and dist.DistAttr(mesh, [None, "y"]).dims_mapping == [
        -1,
        1,
    ]
    assert (
        isinstance(dist.Shard(1), dist.Placement) and dist.Shard(1).is_shard(1) and not dist.Partial().is_shard()
    )
    for arguments in ([[0, 0]], [[-1]], [[0, 1], ["a", "b"]]):
        with pytest.raises(AssertionError):
            dist.ProcessMesh(*arguments)
