"""Half and bfloat16."""

import warnings

import jax.numpy as jnp
import numpy as np
import pytest
from paddle import inference, nn
from paddle.inference import PrecisionType

from tests.inference.models import assert_close, eager, export, floats, serve

DTYPES = {PrecisionType.Half: np.float16, PrecisionType.Bfloat16: jnp.bfloat16}
X = floats(4, 8)


@pytest.fixture
def linear(tmp_path):
    model = nn.Linear(8, 8, bias_attr=False)
    return model.weight.numpy(), export(model, tmp_path, [None, 8])


def ask_for(config, precision):
    with warnings.catch_warnings(action="ignore"):
        config.enable_use_gpu(100, 0, precision)


def rounded_product(weight, dtype):
    return (X.astype(dtype).astype("float32") @ weight.astype(dtype).astype("float32")).astype(dtype)


@pytest.mark.parametrize("precision", DTYPES)
def test_products_are_rounded(linear, precision, each_path):
    weight, config = linear
    ask_for(config, precision)
    found = serve(inference.create_predictor(config), X)
    assert_close(found, rounded_product(weight, DTYPES[precision]).astype("float32"), 1e-2)
    assert np.abs(found - X @ weight).max() > 1e-4


def test_convolutions_are_rounded(config, model):
    x = floats(1, 3, 8, 8)
    config.enable_mkldnn_bfloat16()
    assert 1e-5 < np.abs(serve(inference.create_predictor(config), x) - eager(model, x)).max() < 2e-2
    config.set_bfloat16_op({"matmul_v2"})
    assert_close(serve(inference.create_predictor(config), x), eager(model, x))


def test_ops_can_be_kept_in_float32(linear):
    weight, config = linear
    ask_for(config, PrecisionType.Half)
    config.exp_disable_mixed_precision_ops({"matmul"})
    assert_close(serve(inference.create_predictor(config), X), X @ weight)


def test_low_precision_inputs_and_outputs(linear):
    weight, config = linear
    ask_for(config, PrecisionType.Half)
    config.enable_low_precision_io()
    predictor = inference.create_predictor(config)
    assert_close(serve(predictor, X.astype("float16")), rounded_product(weight, "float16"), 1e-3)
    with pytest.raises(ValueError, match="`x` must be float16"):
        serve(predictor, X)


def test_int8_needs_tensorrt(linear):
    ask_for(linear[1], PrecisionType.Int8)
    with pytest.raises(NotImplementedError, match="Int8"):
        inference.create_predictor(linear[1])


@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_converting_a_model(linear, dtype, tmp_path):
    weight, config = linear
    files = str(tmp_path / "half" / "model.json"), str(tmp_path / "half" / "model.pdiparams")
    inference.convert_to_mixed_precision(
        config.prog_file(),
        config.params_file(),
        *files,
        PrecisionType.Half,
        inference.PlaceType.GPU,
        dtype == "float32",
    )
    predictor = inference.create_predictor(inference.Config(*files))
    assert predictor.get_input_names() == ["x"] and predictor.get_output_names() == ["fetch_name_0"]
    assert [each.dtype for each in predictor._model.runner._weights.values()] == [np.float16]
    assert_close(serve(predictor, X.astype(dtype)), rounded_product(weight, "float16").astype(dtype), 1e-3)
