import csv

import numpy as np
import paddle
import pytest
from paddle.amp import debugging
from paddle.amp.debugging import DebugMode, TensorCheckerConfig


@pytest.fixture(autouse=True)
def no_checker_left():
    yield
    debugging.disable_tensor_checker()


def test_operator_stats_count_the_dtypes_after_casting(capsys):
    x = paddle.ones([2, 2])
    with debugging.collect_operator_stats(), paddle.amp.auto_cast():
        (x @ x @ x).exp()
    debugging.disable_operator_stats_collection()
    rows = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines()}
    assert (rows["matmul_v2"], rows["exp"], rows["cast"]) == (list("2000"), list("0010"), list("1030"))


@pytest.mark.parametrize(
    ("mode", "lines"), [("CHECK_NAN_INF", 1), ("CHECK_ALL_FOR_OVERFLOW", 2), ("CHECK_ALL", 3)]
)
def test_check_numerics(mode, lines, capsys):
    for values in ([1.0, 0, -4], [1e5], [1.0, 0, np.nan, np.inf, -3]):
        counts, figures = debugging.check_numerics(paddle.to_tensor(values), "op", "x", DebugMode[mode])
    np.testing.assert_equal([counts.numpy(), figures.numpy()], [[1, 1, 1], [np.inf, -3, np.nan]])
    assert capsys.readouterr().out.count("[PRECISION]") == lines
    with pytest.raises(RuntimeError, match="tensor=x"):
        debugging.check_numerics(paddle.to_tensor(values), "op", "x")


@pytest.mark.parametrize(
    ("options", "raised"),
    [
        ({}, [0, 1, 2]),
        ({"debug_step": [1, 2]}, [1]),
        ({"skipped_op_list": ["log"]}, []),
        ({"checked_op_list": ["exp"]}, []),
    ],
)
def test_the_checker_names_the_op(options, raised):
    config, seen = TensorCheckerConfig(True, **options), []
    for step in range(3):
        debugging.enable_tensor_checker(config)
        try:
            paddle.to_tensor([-1.0]).log()
        except RuntimeError as error:
            seen += [step] if "op=log" in str(error) else []
    assert seen == raised


def test_check_layer_numerics_ends_with_the_call():
    class Root(paddle.nn.Layer):
        @debugging.check_layer_numerics
        def forward(self, x):
            return x.sqrt()

    assert Root()(paddle.to_tensor(4.0)).item() == 2
    with pytest.raises(RuntimeError, match="op=sqrt"):
        Root()(paddle.to_tensor(-4.0))
    assert paddle.to_tensor(-4.0).sqrt().isnan()


def test_compare_accuracy_pairs_two_runs(tmp_path):
    for dtype in ("float32", "float16"):
        x = paddle.to_tensor([12.0], dtype)
        debugging.enable_tensor_checker(TensorCheckerConfig(True, DebugMode.CHECK_ALL, str(tmp_path / dtype)))
        x.exp()
        debugging.disable_tensor_checker()
    debugging.compare_accuracy(tmp_path / "float32", tmp_path / "float16", tmp_path / "both.csv")
    (row,) = csv.DictReader((tmp_path / "both.csv").read_text().splitlines())
    assert (row["op"], float(row["max_1"]), row["max_2"]) == ("exp", pytest.approx(np.exp(12)), "inf")


def test_the_tracer_restores_the_settings_for_recomputation():
    tracer, x = paddle.framework._dygraph_tracer(), paddle.ones([2, 2])
    with paddle.amp.auto_cast(level="O2", dtype="bfloat16", custom_black_list=["exp"]):
        assert (tracer._amp_level, tracer._amp_dtype) == (paddle.base.core.AmpLevel.O2, "bfloat16")
        assert "exp" in tracer._get_amp_op_list()[1] and tracer._use_promote
        tracer._amp_level = paddle.base.core.AmpLevel.O0
        assert (x @ x).dtype == paddle.float32
        tracer._amp_level = paddle.base.core.AmpLevel.O2
        assert (x @ x).dtype == paddle.bfloat16
