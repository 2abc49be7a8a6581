"""The road to TensorRT, with ONNX Runtime's CPU provider standing in for it."""

import warnings

import paddle
import pytest
from paddle import inference
from paddle.static import InputSpec

from paddle_jax import engine
from paddle_jax.inference import _tensorrt
from tests.inference.models import Small, assert_close, eager, export, floats, serve

X = floats(2, 3, 8, 8)


@pytest.fixture
def absent(monkeypatch):
    monkeypatch.setattr(_tensorrt, "PROVIDER", "NoSuchExecutionProvider")
    _tensorrt.warn_once_of_absence.cache_clear()


@pytest.fixture
def sessions(monkeypatch):
    """Makes the CPU provider count as TensorRT's, and lists the options that it is given."""
    onnxruntime, given = pytest.importorskip("onnxruntime"), []
    session = onnxruntime.InferenceSession
    monkeypatch.setattr(_tensorrt, "PROVIDER", "CPUExecutionProvider")

    def recording(model, settings, providers):
        given.append(providers[0][1])
        return session(model, settings, providers=providers)

    monkeypatch.setattr(onnxruntime, "InferenceSession", recording)
    return given


@pytest.mark.slow
def test_every_way_to_run_a_model_agrees(config, model, tmp_path, monkeypatch):
    onnxruntime = pytest.importorskip("onnxruntime")
    spec = [InputSpec([None, 3, 8, 8], "float32", "x")]
    static = paddle.jit.to_static(Small(), spec)
    paddle.onnx.export(model, str(tmp_path / "small"), spec)
    session = onnxruntime.InferenceSession(tmp_path / "small.onnx", providers=["CPUExecutionProvider"])
    predictors = [inference.create_predictor(config)]
    for provider in ("NoSuchExecutionProvider", "CPUExecutionProvider"):
        monkeypatch.setattr(_tensorrt, "PROVIDER", provider)
        with warnings.catch_warnings(action="ignore"):
            config.enable_tensorrt_engine()
        predictors.append(inference.create_predictor(config))
    assert [each._model._tensorrt is not None for each in predictors] == [False, False, True]
    for x in (floats(1, 3, 8, 8), floats(5, 3, 8, 8)):
        results = [eager(static, x), *(serve(each, x) for each in predictors), session.run(None, {"x": x})[0]]
        with engine.using_mode("compiled"):
            results += [eager(static, x), serve(predictors[0], x)]
        for found in results:
            assert_close(found, eager(model, x))


def test_without_the_provider_it_warns_once(config, model, absent):
    with pytest.warns(UserWarning, match="TensorRT is not available") as warned:
        config.enable_tensorrt_engine()
        config.enable_tensorrt_engine(precision_mode=inference.PrecisionType.Half)
        found = serve(inference.create_predictor(config), X)
    assert len(warned) == 1 and warned[0].filename == __file__ and not config.tensorrt_engine_enabled()
    assert 1e-6 < abs(found - eager(model, X)).max() < 2e-3


def test_a_model_that_onnx_cannot_hold_runs_on_xla(sessions, tmp_path):
    class Singular(paddle.nn.Layer):
        def forward(self, x):
            return paddle.linalg.svd(x)[1]

    config, x = export(Singular(), tmp_path, [3, 3]), floats(3, 3)
    config.enable_tensorrt_engine()
    with pytest.warns(UserWarning, match=r"(?s)cannot go to TensorRT.*svd"):
        assert_close(serve(inference.create_predictor(config), x), eager(Singular(), x))
    assert not config.tensorrt_engine_enabled()


def test_what_tensorrt_cannot_be_given_is_refused(config, sessions):
    config.enable_tensorrt_engine(precision_mode=inference.PrecisionType.Int8, use_calib_mode=True)
    with pytest.raises(NotImplementedError, match="calibration"):
        inference.create_predictor(config)
    config.enable_tensorrt_engine()
    config.exp_specify_tensorrt_subgraph_precision(["x"], [], [])
    with pytest.raises(NotImplementedError, match="subgraph_precision"):
        inference.create_predictor(config)


@pytest.mark.parametrize("by_type", [True, False])
def test_a_disabled_op_stays_out_of_tensorrt_and_in_float32(config, model, sessions, by_type):
    ops = paddle.load(config.prog_file()).global_block().ops
    config.enable_tensorrt_engine(precision_mode=inference.PrecisionType.Half)
    convolution = next(op for op in ops if op.type.endswith("conv2d"))
    config.exp_disable_tensorrt_ops(["conv2d"] if by_type else convolution.output_arg_names)
    with pytest.warns(UserWarning, match="must stay out"):
        assert_close(serve(inference.create_predictor(config), X), eager(model, X), 1e-6)
    assert not sessions


def test_disable_gpu_also_takes_back_tensorrt_and_the_precision(config, model, sessions):
    with warnings.catch_warnings(action="ignore"):
        config.enable_use_gpu(100, 0, inference.PrecisionType.Half)
    config.enable_tensorrt_engine(precision_mode=inference.PrecisionType.Half)
    config.disable_gpu()
    assert_close(serve(inference.create_predictor(config), X), eager(model, X), 1e-6)
    assert not sessions


def test_precision_and_ranges_reach_the_provider(config, model, sessions, tmp_path):
    config.enable_tensorrt_engine(1 << 20, 4, 5, inference.Config.Precision.Half, use_static=True)
    config.set_optim_cache_dir(tmp_path)
    config.set_trt_dynamic_shape_info(*({"x": [n, 3, 8, 2 * n], "inner": [n]} for n in (1, 8, 4)))
    assert config.tensorrt_engine_enabled() and config.tensorrt_dynamic_shape_enabled()
    assert_close(serve(inference.create_predictor(config).clone(), X), eager(model, X))
    assert sessions == [
        {
            "device_id": 0,
            "trt_max_workspace_size": 1 << 20,
            "trt_min_subgraph_size": 5,
            "trt_builder_optimization_level": 3,
            "trt_fp16_enable": True,
            "trt_engine_cache_enable": True,
            "trt_engine_cache_path": str(tmp_path),
            "trt_profile_min_shapes": "x:1x3x8x2",
            "trt_profile_max_shapes": "x:8x3x8x16",
            "trt_profile_opt_shapes": "x:4x3x8x8",
        }
    ]


def test_collected_ranges_tune_the_provider(config, sessions, tmp_path):
    collecting = inference.Config(config)
    collecting.collect_shape_range_info(tmp_path / "ranges.pbtxt")
    predictor = inference.create_predictor(collecting)
    for batch in (1, 2, 2, 3):
        serve(predictor, floats(batch, 3, 8, 8))
    config.enable_tensorrt_engine()
    config.enable_tuned_tensorrt_dynamic_shape(tmp_path / "ranges.pbtxt")
    inference.create_predictor(config)
    found = [sessions[0][f"trt_profile_{bound}_shapes"] for bound in ("min", "opt", "max")]
    assert found == ["x:1x3x8x8", "x:2x3x8x8", "x:3x3x8x8"]


def test_bad_ranges_name_the_input(config, sessions):
    with pytest.raises(ValueError, match="`x` needs a minimum"):
        config.set_trt_dynamic_shape_info({"x": [1]}, {"x": [2]})
    with pytest.raises(ValueError, match=r"`x` must have one rank"):
        config.set_trt_dynamic_shape_info({"x": [1]}, {"x": [2]}, {"x": [3]})
    config.set_trt_dynamic_shape_info({"x": [1]}, {"x": [3]}, {"x": [2]})
    config.enable_tensorrt_engine()
    with pytest.raises(ValueError, match="`x` has 4 axes"):
        inference.create_predictor(config)
