import numpy as np
import paddle
from paddle import static


def test_a_reshape_may_fix_several_unknown_sizes():
    paddle.enable_static()
    try:
        with static.program_guard(main := static.Program(), static.Program()):
            corner = static.data("x", [None, 4, None, None])[:, :, :3, :2].reshape([0, 4, 3, 2])
    finally:
        paddle.disable_static()
    x = np.arange(200, dtype="float32").reshape(2, 4, 5, 5)
    assert corner.shape == [-1, 4, 3, 2]
    np.testing.assert_array_equal(static.Executor().run(main, {"x": x}, [corner])[0], x[:, :, :3, :2])
