"""Models that Paddle 3.3.1 and 2.6.2 exported (see export_models.py) give the results that Paddle computed."""

import re
import zipfile
from pathlib import Path

import numpy as np
import paddle
import pytest

from paddle_jax._cli import main
from paddle_jax._graph.passes import rules
from tests.static.paddle_graphs.census import census

HERE = Path(__file__).parent
SUFFIXES = {"pir": ".json", "program_desc": ".pdmodel"}
CASES = [
    (kind, Path(name).stem)
    for kind in SUFFIXES
    for name in zipfile.ZipFile(HERE / f"{kind}.zip").namelist()
    if name.endswith(".npz") and "/" not in name
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("exported")
    for kind in SUFFIXES:
        with zipfile.ZipFile(HERE / f"{kind}.zip") as archive:
            archive.extractall(root / kind)
    return root


def runs(prefix):
    """The inputs and outputs of each recorded run."""
    arrays = dict(np.load(f"{prefix}.npz"))
    for run in sorted({key.partition(".")[0] for key in arrays}):
        yield [[each for key, each in arrays.items() if key.startswith(f"{run}.{end}")] for end in ("in", "out")]


def assert_same(results, expected):
    results = results if isinstance(results, list) else [results]
    for index, (result, wanted) in enumerate(zip(results, expected, strict=True)):
        np.testing.assert_allclose(result.numpy(), wanted, 1e-4, 1e-5, err_msg=f"output {index}", strict=True)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "name"), CASES)
def test_results_before_and_after_saving_again(folder, tmp_path, kind, name):
    model = paddle.jit.load(str(folder / kind / name))
    paddle.save(model.program(), str(tmp_path / "again.json"))
    paddle.save(paddle.load(str(folder / kind / name)), str(tmp_path / "again.pdiparams"))
    again = paddle.jit.load(str(tmp_path / "again"))
    with paddle.no_grad():
        for inputs, expected in runs(folder / kind / name):
            assert_same(model(*map(paddle.to_tensor, inputs)), expected)
        assert_same(again(*map(paddle.to_tensor, inputs)), expected)


@pytest.mark.parametrize("kind", SUFFIXES)
@pytest.mark.parametrize("name", ["cell_loop", "suppression", "segmentation"])
def test_the_predictor_agrees(folder, kind, name):
    prefix = folder / kind / name
    predictor = paddle.inference.create_predictor(paddle.inference.Config(str(prefix)))
    inputs, expected = next(runs(prefix))
    assert predictor.get_input_names() == [f"in{i}" for i in range(len(inputs))]
    assert predictor.get_output_names()[0] == (
        "fetch_name_0" if kind == "pir" else "save_infer_model/scale_0.tmp_0"
    )
    assert_same(predictor.run(list(map(paddle.to_tensor, inputs))), expected)


@pytest.mark.parametrize("kind", SUFFIXES)
def test_jit_save_keeps_loops_and_unknown_sizes(folder, tmp_path, kind):
    paddle.jit.save(paddle.jit.load(str(folder / kind / "cell_loop")), str(tmp_path / "model"))
    model = paddle.jit.load(str(tmp_path / "model"))
    for inputs, expected in runs(folder / kind / "cell_loop"):
        assert_same(model(*map(paddle.to_tensor, inputs)), expected)


@pytest.mark.parametrize("kind", SUFFIXES)
def test_gradients_flow_through_a_loop(folder, kind):
    model = paddle.jit.load(str(folder / kind / "cell_loop"))
    x = paddle.to_tensor(next(runs(folder / kind / "cell_loop"))[0][0])
    model(x)[0].sum().backward()
    for weight in model.parameters():
        start, direction, sums = weight.numpy(), np.random.default_rng(0).normal(size=weight.shape), []
        for step in (1e-2, -1e-2, 0):
            weight.set_value((start + step * direction).astype("float32"))
            with paddle.no_grad():
                sums.append(model(x)[0].sum().item())
        assert (weight.grad.numpy() * direction).sum() == pytest.approx((sums[0] - sums[1]) / 2e-2, abs=5e-3)


@pytest.mark.slow
def test_a_graph_of_derivatives_runs_in_the_predictor_and_trains(folder):
    prefix = str(folder / "pir" / "physics")
    inputs, expected = next(runs(prefix))
    model, inputs = paddle.jit.load(prefix), list(map(paddle.to_tensor, inputs))
    assert_same(paddle.inference.create_predictor(paddle.inference.Config(prefix)).run(inputs), expected)
    model(*inputs)[1].sum().backward()
    weight = max(model.parameters(), key=lambda each: each.size)
    start, direction, sums = weight.numpy(), np.random.default_rng(0).normal(size=weight.shape), []
    for step in (2e-3, -2e-3):
        weight.set_value((start + step * direction).astype("float32"))
        sums.append(model(*inputs)[1].sum().item())
    assert (weight.grad.numpy() * direction).sum() == pytest.approx((sums[0] - sums[1]) / 4e-3, rel=1e-2, abs=1e-3)


def test_a_backward_op_that_cannot_be_derived_is_named(folder, tmp_path):
    graph = (folder / "pir/slopes.json").read_bytes().replace(b'"1.softmax"', b'"1.log_softmax"')
    (tmp_path / "odd.json").write_bytes(graph)
    with pytest.raises(ValueError, match=r"not supported: softmax_grad"):
        paddle.load(str(tmp_path / "odd.json"))


def test_every_op_that_our_writer_names_is_read():
    sources = (Path(rules.__file__).parent).glob("*.py")
    named = {word for path in sources for word in re.findall(r'(?:\.op\(\s*|kind=)"(\w+)"', path.read_text())}
    assert len(named) > 80 and not named.intersection(census()["does not load"])


@pytest.mark.parametrize("kind", SUFFIXES)
@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adamw"])
def test_a_training_graph_goes_on_training(folder, kind, optimizer):
    prefix = folder / kind / "training" / optimizer
    recorded = np.load(f"{prefix}.npz")
    paddle.enable_static()
    try:
        with paddle.static.scope_guard(paddle.static.Scope()):
            program, executor = paddle.load(f"{prefix}{SUFFIXES[kind]}"), paddle.static.Executor()
            paddle.static.load(program, str(prefix), executor)
            (loss,) = next(op for op in program.global_block().ops if op.type == "mean").outputs
            losses = [executor.run(program, {"x": recorded["x"]}, [loss])[0] for _ in recorded["losses"]]
    finally:
        paddle.disable_static()
    np.testing.assert_allclose(losses, recorded["losses"], 1e-4)


@pytest.mark.parametrize("kind", SUFFIXES)
def test_constant_shapes_and_axes_are_folded(folder, kind):
    ops = paddle.jit.load(str(folder / kind / "convolutions")).program().global_block().ops
    assert not {"full", "paddle.constant"} & {op.type for op in ops}
    assert next(op for op in ops if op.type == "reshape").args[1] in ([1, 4, 1, 1], [1, -1, 1, 1])


@pytest.mark.parametrize("kind", SUFFIXES)
def test_weights_of_another_model_are_refused(folder, kind):
    with pytest.raises(ValueError, match=r"cell_loop\.pdiparams.*holds 4 tensors"):
        paddle.jit.load(str(folder / kind), model_filename="transformer", params_filename="cell_loop.pdiparams")


def test_inspect_describes_graphs(folder, tmp_path, capsys):
    assert main(["inspect", str(folder / "program_desc/cell_loop.pdmodel")]) == 0
    printed = capsys.readouterr().out
    for part in ("ProgramDesc", "matmul_v2 2", "input in0: float32[2, -1, 3]", "4 weights, 42 elements"):
        assert part in printed
    paddle.save(paddle.load(str(folder / "pir/cell_loop.json")), str(tmp_path / "ours.json"))
    assert main(["inspect", str(tmp_path / "ours.json")]) == 0
    assert "paddle_jax graph" in capsys.readouterr().out
    (tmp_path / "odd.json").write_bytes((folder / "pir/cell_loop.json").read_bytes().replace(b"1.tanh", b"1.odd"))
    assert main(["inspect", str(tmp_path / "odd.json")]) == 1
    printed = capsys.readouterr()
    assert "odd 1" in printed.out and "not supported: odd" in printed.err
