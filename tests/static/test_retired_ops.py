"""Programs of version 1 that name the ops once fused for `MultiHeadAttention` still run."""

from pathlib import Path

import numpy as np
import paddle


def test_a_saved_attention_gives_what_it_gave():
    model = paddle.jit.load(str(Path(__file__).parent / "samples/attention"))
    x, past = paddle.arange(24.0).sin().reshape([2, 3, 4]), paddle.arange(16.0).cos().reshape([2, 2, 2, 2])
    results = model(x, past, paddle.to_tensor([True, False, True, True, True]))
    digests = [each.numpy().ravel() @ np.cos(np.arange(each.size)) for each in results]
    np.testing.assert_allclose(digests, [-0.03554, 0.26488, 3.19591, 4.28646], atol=2e-5)
