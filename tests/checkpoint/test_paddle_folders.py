"""Paddle's sharded checkpoints, in one process. `tests/distributed/scripts/meshes.py` loads them onto meshes."""

import dataclasses
import itertools
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import paddle
import paddle.distributed as dist
import pytest
from paddle.distributed.flex_checkpoint.dcp.metadata import LocalTensorIndex, LocalTensorMetadata, Metadata

from paddle_jax._cli import main
from paddle_jax.checkpoint import CheckpointError, _distcp
from tests.checkpoint.test_bad_files import Call

SAMPLES = Path(__file__).parents[1] / "distributed/samples"
DATA = np.arange(24, dtype="float32").reshape(4, 6)


def as_lists(state):
    return {key: each.tolist() if isinstance(each, paddle.Tensor) else each for key, each in state.items()}


@pytest.mark.parametrize("version", ["2.6.2", "3.3.1"])
def test_the_shards_of_two_ranks_are_merged(version):
    expected = {"rows": DATA.tolist(), "columns": (-DATA).tolist(), "steps": [2**40]}
    if version == "3.3.1":
        expected |= {
            "opt.flat": DATA.tolist(),
            "opt.half": [1.5, -2],
            "opt.scalar": 0.5,
            "w_fp32_master_0": [1, 1],
        }
    assert as_lists(dist.load_merged_state_dict(SAMPLES / f"paddle_{version}")) == expected


def test_keys_match_nested_or_dotted_and_a_piece_takes_its_part():
    piece = dist.ShardedWeight("rows", paddle.zeros([3]), (2, 2), (4, 6), (1, 3), True, slice(1, 4))
    state = {"rows": piece, "opt.scalar": paddle.zeros([]), "master_weights": {"w": paddle.zeros([2])}}
    dist.load_state_dict(state, SAMPLES / "paddle_3.3.1")
    assert piece.local_tensor.tolist() == [10, 15, 16] and state["opt.scalar"].item() == 0.5
    assert state["master_weights"]["w"].tolist() == [1, 1]
    with pytest.warns(UserWarning, match="master_weights.w"):
        dist.load_state_dict(state, SAMPLES / "paddle_3.3.1", mw_name_compatibility=False)
    with pytest.warns(UserWarning, match="3 saved tensors.*first step"):
        dist.load_state_dict({"steps": paddle.to_tensor([0]), "opt": {}}, SAMPLES / "paddle_3.3.1")
    with pytest.raises(AssertionError, match=r"float32\[4, 6\] was saved"):
        dist.load_state_dict({"rows": paddle.zeros([6, 4])}, SAMPLES / "paddle_3.3.1")


@pytest.mark.parametrize("seed", range(20))
def test_random_blocks_cut_into_runs(tmp_path, seed):
    random = np.random.default_rng(seed)
    whole = random.normal(size=random.integers(1, 6, random.integers(1, 4))).astype("float32")
    edges = [sorted({0, size, int(random.integers(size))}) for size in whole.shape]
    records, places = [], {}
    for block in itertools.product(*map(itertools.pairwise, edges)):
        part = whole[tuple(slice(*each) for each in block)]
        origin = tuple(start for start, _ in block)
        for run in itertools.pairwise(sorted({0, part.size, *random.integers(part.size, size=2).tolist()})):
            file = f"{len(places)}_0.{'safetensors' if seed % 2 else 'distcp'}"
            paddle.save({"w": paddle.to_tensor(part.ravel()[slice(*run)])}, tmp_path / file, safetensors=seed % 2)
            records.append(LocalTensorMetadata(origin, part.shape, "float32", whole.shape, True, run))
            places[LocalTensorIndex("w", origin, True, run, None, part.shape)] = file
    paddle.save(Metadata({"w": records}, places, None), tmp_path / "0.metadata")
    start = tuple(int(random.integers(size)) for size in whole.shape)
    wanted = whole[tuple(slice(each, None) for each in start)]
    piece = dist.ShardedWeight("w", paddle.zeros(wanted.shape), wanted.shape, whole.shape, start)
    dist.load_state_dict({"w": piece}, tmp_path, safetensors=bool(seed % 2))
    assert piece.local_tensor.tolist() == wanted.tolist()


def test_bad_folders_are_refused_and_run_no_code(tmp_path, monkeypatch):
    monkeypatch.setenv("PADDLE_JAX_ALLOW_PICKLE", "1")
    good, call = paddle.load(SAMPLES / "paddle_3.3.1/0.metadata"), Call(os.mkdir, (str(tmp_path / "ran"),))
    first, second = good.state_dict_metadata["rows"]

    def with_rows(*records):
        return dataclasses.replace(good, state_dict_metadata={"rows": list(records)})

    outside = dataclasses.replace(good, storage_metadata=dict.fromkeys(good.storage_metadata, "../0_0.distcp"))
    for number, (cause, file, content) in enumerate(
        [
            ("can run any code", "0.metadata", call),
            ("can run any code", "1_0.distcp", {"rows": call}),
            ("not the records", "0.metadata", {}),
            ("outside itself", "0.metadata", outside),
            ("12 of 24 elements", "0.metadata", with_rows(first)),
            ("claims", "0.metadata", with_rows(dataclasses.replace(first, global_shape=(10**9, 10**9)), second)),
            ("holds a list", "0.metadata", with_rows(dataclasses.replace(first, global_offset=[[0]]))),
            ("does not match", "1_0.distcp", {"rows": np.zeros(1, "float32")}),
            ("gather the files", "1_0.distcp", None),
        ]
    ):
        folder = shutil.copytree(SAMPLES / "paddle_3.3.1", tmp_path / str(number))
        (folder / file).unlink() if content is None else (folder / file).write_bytes(pickle.dumps(content))
        with pytest.raises(CheckpointError, match=cause):
            dist.load_merged_state_dict(folder)
    assert not (tmp_path / "ran").exists()


def test_paddle_load_tells_the_keys_of_our_own_folders():
    records = paddle.load(SAMPLES / "version_1/0.metadata").state_dict_metadata
    assert records == {"model.w": [LocalTensorMetadata((0, 0), (4, 5), "float32", (4, 5))]}


@pytest.mark.slow
def test_convert_goes_from_ours_to_paddles_to_one_file_and_back(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_distcp, "_FILE_BYTES", 100)
    flat = dist.ShardedWeight("b", paddle.to_tensor(DATA.ravel()), (4, 6), (4, 6), (0, 0), True, slice(0, 24))
    state = {"model": {"a": paddle.to_tensor(DATA), "b": flat, "none": paddle.zeros([0])}, "epoch": 3}
    dist.save_state_dict(state, "ours")
    for arguments in ("ours theirs", "theirs file --to paddle", "file again --to distcp"):
        assert main(["convert", *arguments.split()]) == 0
    assert sorted(os.listdir("theirs")) == ["0.metadata", "0_0.distcp", "1_0.distcp", "plain_values.pdobj"]
    expected = {"model.a": DATA.tolist(), "model.b": DATA.tolist(), "model.none": [], "epoch": 3}
    assert as_lists(dist.load_merged_state_dict("again")) == expected
    assert paddle.load("file")["model"]["b"].tolist() == DATA.tolist()
    assert main(["convert", "ours", "theirs"]) == 1 and "not empty" in capsys.readouterr().err
    assert main(["inspect", "theirs"]) == 0 and "3 tensors, 48 elements" in capsys.readouterr().out
