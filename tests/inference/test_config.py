"""Config's members, and the module's small functions."""

import paddle
import pytest
from paddle import inference

from tests.inference.models import assert_close, eager, floats, serve

# Of Paddle 3.3.1's CPU build.
MEMBERS = """
Bfloat16 Float32 Half Int8 Precision collect_shape_range_info cpu_math_library_num_threads delete_pass
disable_glog_info disable_gpu disable_mkldnn disable_mkldnn_fc_passes disable_onednn disable_onednn_fc_passes
disable_onnxruntime enable_cinn enable_custom_device enable_custom_passes enable_ipu enable_low_precision_io
enable_memory_optim enable_mkldnn enable_mkldnn_bfloat16 enable_mkldnn_int8 enable_new_executor enable_new_ir
enable_onednn enable_onednn_bfloat16 enable_onednn_int8 enable_onnxruntime enable_openvino_engine
enable_ort_optimization enable_profile enable_save_optim_model enable_tensorrt_dla enable_tensorrt_engine
enable_tensorrt_explicit_quantization enable_tensorrt_inspector enable_tensorrt_memory_optim
enable_tensorrt_varseqlen enable_tuned_tensorrt_dynamic_shape enable_use_gpu enable_xpu
exp_disable_mixed_precision_ops exp_disable_tensorrt_dynamic_shape_ops exp_disable_tensorrt_ops
exp_disable_tensorrt_subgraph exp_enable_mixed_precision_ops exp_enable_use_cutlass exp_sparse_conv_using_buffer
exp_specify_tensorrt_subgraph_precision fraction_of_gpu_memory_for_pool glog_info_disabled gpu_device_id
ir_optim load_ipu_config mark_trt_engine_outputs memory_pool_init_size_mb mkldnn_enabled mkldnn_int8_enabled
model_dir model_from_memory new_ir_enabled onednn_enabled onednn_int8_enabled onnxruntime_enabled
openvino_engine_enabled params_file pass_builder prog_file set_bfloat16_op set_cpu_math_library_num_threads
set_ipu_config set_ipu_custom_info set_mkldnn_cache_capacity set_mkldnn_op set_model set_model_buffer
set_onednn_cache_capacity set_onednn_op set_optim_cache_dir set_optimization_level set_params_file set_prog_file
set_tensorrt_optimization_level set_trt_dynamic_shape_info set_xpu_config set_xpu_device_id
shape_range_info_collected shape_range_info_path specify_input_name summary switch_ir_debug switch_ir_optim
switch_specify_input_names switch_use_feed_fetch_ops tensorrt_dla_enabled tensorrt_dynamic_shape_enabled
tensorrt_engine_enabled tensorrt_explicit_quantization_enabled tensorrt_inspector_enabled
tensorrt_optimization_level tensorrt_precision_mode tensorrt_varseqlen_enabled to_native_config
trt_allow_build_at_runtime tuned_tensorrt_dynamic_shape use_feed_fetch_ops_enabled use_gpu use_optimized_model
use_xpu xpu_config xpu_device_id
"""


def test_every_member_exists():
    assert [name for name in MEMBERS.split() if not hasattr(inference.Config, name)] == []


def test_defaults_are_paddles():
    config = inference.Config()
    on = {name for name in MEMBERS.split() if name.endswith("enabled") and getattr(config, name)()}
    assert on == {"mkldnn_enabled", "onednn_enabled"} and config.ir_optim() and not config.use_gpu()
    assert config.cpu_math_library_num_threads() == 1 and config.memory_pool_init_size_mb() == 100
    assert config.tensorrt_precision_mode() == inference.Config.Precision.Float32 == inference.Config.Float32
    with pytest.raises(ValueError, match="names no model"):
        inference.create_predictor(config)


def test_tuning_is_kept_and_changes_no_result(config, model):
    before = inference.Config(config)
    config.disable_mkldnn()
    config.disable_glog_info()
    config.enable_memory_optim()
    config.set_cpu_math_library_num_threads(4)
    config.pass_builder().set_passes(["a", "b"])
    config.delete_pass("a")
    assert not config.onednn_enabled() and config.glog_info_disabled() and before.onednn_enabled()
    assert config.pass_builder().all_passes() == ["b"] and before.pass_builder().all_passes() == []
    assert ["cpu_math_thread", "4"] in [line.replace("|", "").split() for line in config.summary().splitlines()]
    x = floats(1, 3, 8, 8)
    assert_close(serve(inference.create_predictor(config), x), eager(model, x))


def test_devices_that_are_absent(config):
    with pytest.raises(RuntimeError, match="XPU"):
        config.enable_xpu()
    with pytest.raises(ValueError, match="npu"):
        config.enable_custom_device("npu")
    if paddle.get_device() == "cpu":
        with pytest.warns(UserWarning, match="no GPU"):
            config.enable_use_gpu(100)
        assert not config.use_gpu()


def test_sizes_and_versions():
    sizes = {each.name: inference.get_num_bytes_of_data_type(each) for each in inference.DataType}
    assert (sizes["FLOAT32"], sizes["INT64"], sizes["BFLOAT16"], sizes["BOOL"]) == (4, 8, 2, 1)
    assert inference.get_version().startswith(f"version: {paddle.__version__}\n")
