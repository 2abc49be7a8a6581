"""Damaged, unsupported and oversized graphs are refused by name, and nothing else is ever raised."""

import json
import random
import zipfile
from pathlib import Path

import paddle
import pytest

from paddle_jax._graph.formats import reading
from paddle_jax._graph.opset import graph as _graph
from paddle_jax.checkpoint._errors import Refusal
from paddle_jax.static._paddle_graphs import read_program

HERE = Path(__file__).parent
FUZZED = ["control_flow", "cell_loop", "segmentation", "training/sgd"]


def graph(name):
    with zipfile.ZipFile(HERE / ("pir.zip" if name.endswith(".json") else "program_desc.zip")) as archive:
        return archive.read(name)


def refusal(tmp_path, data):
    (tmp_path / "model.pdmodel").write_bytes(data)
    with pytest.raises(ValueError, match=r"model\.pdmodel") as caught:
        paddle.jit.load(str(tmp_path / "model"))
    return str(caught.value)


def is_refused(data):
    try:
        read_program(data)
    except Refusal:
        return True
    return False


def top_ops(document):
    return document["program"]["regions"][0]["blocks"][0]["ops"]


@pytest.mark.parametrize("suffix", [".json", ".pdmodel"])
def test_unknown_ops_are_listed_together(tmp_path, suffix):
    data = graph("cell_loop" + suffix).replace(b"tanh", b"quux").replace(b"sigmoid", b"mystery")
    assert "not supported: mystery, quux" in refusal(tmp_path, data)


def test_unknown_settings_are_listed_together_unless_they_are_off(tmp_path):
    document = json.loads(graph("cell_loop.json"))
    flag = {"N": "fuse_relu", "AT": {"#": "0.a_bool", "D": False}}
    for op in top_ops(document):
        if op["#"] in ("1.transpose", "1.less_than"):
            op["A"].append(flag)
    assert not is_refused(json.dumps(document).encode())
    flag["AT"]["D"] = True
    message = refusal(tmp_path, json.dumps(document).encode())
    assert "less_than with fuse_relu=True; transpose with fuse_relu=True" in message


@pytest.mark.parametrize("suffix", [".json", ".pdmodel"])
def test_a_truncated_graph_is_refused(tmp_path, suffix):
    data = graph("segmentation" + suffix)
    assert "cut short" in refusal(tmp_path, data[: len(data) // 2])
    assert "not a Paddle graph" in refusal(tmp_path, b"")


def test_a_newer_version_is_refused(tmp_path):
    assert "version 5" in refusal(tmp_path, graph("cell_loop.json").replace(b'"version":4', b'"version":5'))


def test_limits(tmp_path, monkeypatch):
    assert "nests too deeply" in refusal(tmp_path, b'{"base_code":' + b"[" * 200_000)
    document = json.loads(graph("cell_loop.json"))
    for _ in range(_graph.MAX_BLOCK_DEPTH + 1):
        branch = {"#": "1.if", "A": [], "I": [], "O": [], "regions": [{"blocks": [{"ops": top_ops(document)[:]}]}]}
        top_ops(document)[:] = [branch]
    assert "20 levels" in refusal(tmp_path, json.dumps(document).encode())
    monkeypatch.setattr(_graph, "MAX_OPS", 10)
    assert "more than 10 ops" in refusal(tmp_path, graph("cell_loop.pdmodel"))
    monkeypatch.setattr(reading, "MAX_BYTES", 100)
    assert "larger than" in refusal(tmp_path, graph("cell_loop.json"))


def test_a_block_cannot_contain_itself(tmp_path):
    data, reference = graph("cell_loop.pdmodel"), b"sub_block\x10\x08\x60"
    assert "used twice" in refusal(tmp_path, data.replace(reference + b"\x01", reference + b"\x00"))


@pytest.mark.parametrize("name", FUZZED)
def test_fuzzed_protobuf(name):
    data, chance, refused = graph(name + ".pdmodel"), random.Random(name), 0
    for _ in range(40):
        changed = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            changed[chance.randrange(len(data))] = chance.choice([0, 1, 0x7F, 0xFF, chance.randrange(256)])
        refused += is_refused(bytes(changed))
    assert 0 < refused < 40


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("name", FUZZED)
def test_fuzzed_json(name):
    document, chance, refused = json.loads(graph(name + ".json")), random.Random(name), 0
    for node, key in chance.sample(list(places(document)), 60):
        before = node[key]
        node[key] = chance.choice([None, 0, 3, -1, 2**70, 1e300, True, "", "1.while", [], [[]], [2**40], {}])
        refused += is_refused(json.dumps(document).encode())
        node[key] = before
    assert 0 < refused < 60
