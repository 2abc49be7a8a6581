"""Each op has been sorted for `auto_cast` by its name, wherever it is defined."""

import gc
import importlib

from paddle_jax._core.dispatch.op import Op
from paddle_jax.amp._kinds import LISTED, WIDE

UNTOUCHED = """
    abs_max accumulate accuracy add_penalty additive_mask all_true apply_per_channel_scale as_complex as_real
    bernoulli best_paths binomial box_coder by_quantile clip_by_norm clip_by_value clip_norm clip_values
    convert_dtype convolved copy counted dequantize_linear diagonal extremes fake_quantize fftshift figures
    fill_masked flattened fourier frame frozen_conv2d full global_norm_factor guarded hertz identity_loss ifftshift
    integers istft jax_function joined learned_step_quantize lengths llm_int8_linear log_gamma look_ahead looked_up
    mels moving_average multinomial next_scale normal nucleus only_element optimizer_update overlap_add parted
    pieces poisson pool_bins power_to_db put put_rows quantize_linear ranked_hits read_window recompute_input
    reinterpret renormed replace rescaled reshape reshard scale_gradient scaled seed_offset segments
    send_and_reduce send_both sliding_windows softmax_mask_fuse softmax_mask_fuse_upper_triangle spectral_norm
    spectrally_normalized split stft sum_rows take_by_arrays take_rows transpose truth turned_hue uniform unscaled
    unstack weight_dequantize weight_only_linear weight_quantize write_window yolo_box yolo_loss
"""


def test_every_op_of_a_forward_pass_is_sorted():
    for name in ("linalg", "nn", "incubate.nn", "incubate.nn.functional", "vision.ops"):
        importlib.import_module(f"paddle_jax.{name}")
    packages = ("paddle_jax.ops.", "paddle_jax.nn.functional.", "paddle_jax.incubate.nn.")
    ops = [each for each in gc.get_objects() if type(each) is Op and each.function.__module__.startswith(packages)]
    assert len(ops) > 300
    assert not {each.name for each in ops} - LISTED - WIDE - set(UNTOUCHED.split()), "see amp/_kinds.py"
