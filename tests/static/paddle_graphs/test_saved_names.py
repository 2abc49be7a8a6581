"""A translated Program that was saved again calls these ops by name, so none may be renamed."""

import pytest

from tests.processes import run_python

NAMES = """adam_step affine_channel argsort array_item array_length array_read array_slice array_to_tensor
array_write assert constant cumprod cumsum distribute_proposals empty_array flat_matmul flatten_to_matrix
frobenius_norm full_batch_size_like l2_normalize layer_norm_from logcumsumexp matrix_nms momentum_step
multiclass_nms nearest_with_corners recurrent same scaled_normal select sgd_step shape32 sigmoid_cross_entropy
slice softmax_cross_entropy spectral_norm squared_norm with_slice"""


@pytest.mark.slow
def test_a_new_process_finds_every_name():
    run_python(
        "from paddle_jax.static import _catalog\n"
        f"missing = [name for name in {NAMES.split()} if _catalog.find('paddle.' + name) is None]\n"
        "assert not missing, missing"
    )
