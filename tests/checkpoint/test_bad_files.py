import io
import json
import os
import pickle
import struct
import zipfile

import numpy as np
import paddle
import pytest

from paddle_jax.checkpoint import CheckpointError, _container, _version_1
from tests.checkpoint.objects import FIXTURES, described, format_sample, loaded, noise, saved


@pytest.fixture(scope="module")
def state():
    return {"w": noise("float32", (40,)), "meta": {"epoch": 3}}


@pytest.fixture(scope="module")
def good(state):
    return saved(state)


def rezipped(data, extra=None, compression=zipfile.ZIP_STORED, **changes):
    """A file of version 1 with its manifest changed, under checksums that are right."""
    payload = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(payload, "w", compression) as new:
        members = {name: old.read(name) for name in old.namelist()}
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | changes)
        for name, content in (members | (extra or {})).items():
            new.writestr(name, content)
    return _version_1.rewrapped(payload.getvalue()).read()


def test_no_damaged_byte_changes_what_is_loaded(state, good):
    refused = set()
    for position in range(len(good)):
        damaged = bytearray(good)
        damaged[position] ^= 1 << position % 8
        try:
            assert described(loaded(damaged)) == described(state), position
        except CheckpointError:
            refused.add(position)
    assert refused >= set(range(len(_container.MAGIC), len(good)))


def test_a_flipped_bit_deep_in_a_large_array_is_caught():
    data = bytearray(saved(noise("float32", (1 << 20,))))
    data[3 << 20] ^= 4
    with pytest.raises(CheckpointError, match=r"damaged.*CRC"):
        loaded(data)


@pytest.mark.parametrize("options", [{}, {"safetensors": True}, {"use_binary_format": True}])
def test_every_truncation_is_refused(state, options):
    data = saved(state["w"] if "use_binary_format" in options else {"w": state["w"]}, **options)
    for length in range(len(data)):
        with pytest.raises(CheckpointError, match=r"truncated" if length > 16 else None):
            loaded(data[:length])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nested.pdobj", "flat_protocol2.pdparams", "single_binary.pdtensor"])
@pytest.mark.filterwarnings("ignore")
def test_damage_to_paddles_files_raises_nothing_but_a_clear_error(name):
    data, refused = (FIXTURES / "3.3.1/nested" / name).read_bytes(), 0
    for position in range(len(data)):
        damaged = bytearray(data)
        damaged[position] ^= 1 << position % 8
        try:
            loaded(damaged)
        except CheckpointError:
            refused += 1
    assert refused > len(data) / 4  # they carry no checksums, so the rest goes unseen


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"),
        (b"<!DOCTYPE html>", "HTML"),
        (b"PK\x03\x04rest", "zip archive"),
        (b"\x93NUMPY\x01\x00", "numpy.load"),
        (b"hello", "not a checkpoint"),
        (b"Not found.", "not a checkpoint"),
        (bytes(100), "damaged"),
    ],
)
def test_foreign_files(tmp_path, content, cause):
    (tmp_path / "model.pdparams").write_bytes(content)
    with pytest.raises(CheckpointError, match=rf"model\.pdparams.*{cause}"):
        paddle.load(tmp_path / "model.pdparams")


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(ValueError, match=r"absent.*no such file"):
        paddle.load(tmp_path / "absent")
    with pytest.raises(ValueError, match="folder"):
        paddle.load(tmp_path)


def with_manifest(**changes):
    """A file of 40 floats with its manifest changed, under checksums that are right."""
    stream = io.BytesIO()
    file = _container.Writer(stream)
    block = file.add_block("block0", np.zeros(40, "float32"))
    arrays = [[dtype, shape, *block] for dtype, shape in changes.pop("arrays", [["float32", [40]]])]
    manifest = {"version": 2, "arrays": arrays, "structure": ["array", 0]} | changes
    file.finish("manifest.json", json.dumps(manifest).encode())
    return stream.getvalue()


def test_files_that_make_false_claims():
    old = (FIXTURES / "version_1.pdobj").read_bytes()
    assert described(loaded(rezipped(old))) == described(format_sample())
    assert loaded(with_manifest()).tolist() == [0] * 40
    deep = None
    for _ in range(101):
        deep = ["list", [deep]]
    for cause, changes in [
        ("version 3, from paddle_jax 9.*upgrade", {"version": 3, "writer": "paddle_jax 9"}),
        ("claims 4000000000000 bytes", {"arrays": [["float32", [10**12]]]}),
        ("not a shape", {"arrays": [["float32", [-1, -40]]]}),
        ("not a dtype of plain data", {"arrays": [["O", [20]]]}),
    ]:
        for data in (with_manifest(**changes), rezipped(old, **changes)):
            with pytest.raises(CheckpointError, match=cause):
                loaded(data)
    for cause, data in [
        ("overlap", with_manifest(arrays=[["float32", [40]]] * 2)),
        ("more than 100 levels", with_manifest(structure=deep)),
        ("more than 100 levels", rezipped(old, {"manifest.json": "[" * 200_000})),
        ("outside itself", rezipped(old, {"../x": ""})),
        ("outside itself", rezipped(old, {"/x": ""})),
        ("no item named", rezipped(old, blocks=[["../x", 160]])),
        ("not stored", rezipped(old, compression=zipfile.ZIP_DEFLATED)),
    ]:
        with pytest.raises(CheckpointError, match=cause):
            loaded(data)


class Call:
    def __init__(self, *reduced):
        self.reduced = reduced

    def __reduce__(self):
        return self.reduced


def test_paddle_files_that_make_false_claims():
    rebuild, arguments, _ = np.zeros(1).__reduce__()
    loop = []
    loop.append(loop)
    header = json.dumps({"w": {"dtype": "F32", "shape": [10**12], "data_offsets": [0, 4 * 10**12]}}).encode()
    for cause, data in [
        ("claims", b"\x80\x04\x8e" + struct.pack("<Q", 1 << 50)),
        ("claims", b"\x80\x05\x96" + struct.pack("<Q", 1 << 50)),
        ("claims", pickle.dumps(Call(rebuild, arguments, (1, (10**12,), np.dtype("f4"), False, b"1234")))),
        ("claims", struct.pack("<IQII", 0, 0, 0, 9) + b"\x08\x05\x10\xff\xff\xff\xff\xff\x7f"),
        ("claims", struct.pack("<Q", len(header)) + header),
        ("claims", b"\x80\x04N" + b"2\x86" * 60 + b"."),
        ("damaged", pickle.dumps(Call(np.ndarray, ((10**12,),)))),
        ("damaged", pickle.dumps(Call(bytes, (10**12,)))),
        ("100 levels", b"\x80\x04" + b"]" * 5000 + b"a" * 4999 + b"."),
        ("100 levels", b"\x80\x04})" + b"\x85" * 500_000 + b"Ns."),
        ("contain themselves", pickle.dumps(loop)),
    ]:
        with pytest.raises(CheckpointError, match=cause):
            loaded(data)


def test_no_code_runs_without_opting_in(tmp_path):
    marker = str(tmp_path / "ran")
    calls = [Call(os.mkdir, (marker,)), Call(eval, (f"open({marker!r}, 'w')", {})), np.array([None])]
    for data in [*map(pickle.dumps, calls), *map(saved, calls)]:
        with pytest.raises(CheckpointError, match="allow_pickle=True"):
            loaded(data)
    assert not os.listdir(tmp_path)


def test_the_nesting_limit_is_the_same_for_saving_and_loading():
    deep = 1
    for _ in range(100):
        deep = [deep]
    assert loaded(saved(deep)) == pickle.loads(saved(deep)) == deep
    with pytest.raises(ValueError, match="100 levels"):
        saved([deep])
