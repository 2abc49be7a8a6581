"""Small models for the predictor's tests, and the shortest ways to export and run one."""

import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import inference, nn
from paddle.static import InputSpec


def floats(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype("float32")


def with_statistics(norm, seed=0):
    rng = np.random.default_rng(seed)
    for each in (norm.weight, norm.bias, norm._mean, norm._variance):
        each.set_value(rng.uniform(0.5, 1.5, each.shape).astype("float32"))
    return norm


class Small(nn.Layer):
    """conv2d, relu, pool2d, add, softmax and reshape."""

    def __init__(self):
        super().__init__()
        paddle.seed(0)
        self.conv, self.other = nn.Conv2D(3, 4, 3, padding=1), nn.Conv2D(3, 4, 2, stride=2)

    def forward(self, x):
        y = F.max_pool2d(F.relu(self.conv(x)), 2) + self.other(x)
        return F.softmax(paddle.reshape(y, [paddle.shape(x)[0], 4, -1]))


def export(model, folder, *shapes, dtype="float32"):
    """The Config of `model`, whose inputs are named x, y and z."""
    model.eval()
    specs = [
        each if isinstance(each, InputSpec) else InputSpec(each, dtype, name) for name, each in zip("xyz", shapes)
    ]
    paddle.jit.save(model, str(folder / "model"), specs)
    return inference.Config(str(folder / "model.json"), str(folder / "model.pdiparams"))


def serve(predictor, *arrays):
    for name, array in zip(predictor.get_input_names(), arrays):
        predictor.get_input_handle(name).copy_from_cpu(array)
    assert predictor.run() is None
    outputs = [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]
    return outputs[0] if len(outputs) == 1 else outputs


def eager(model, *arrays):
    with paddle.no_grad():
        outputs = model(*map(paddle.to_tensor, arrays))
    return outputs.numpy() if isinstance(outputs, paddle.Tensor) else [each.numpy() for each in outputs]


def assert_close(found, expected, tolerance=1e-5):
    assert found.shape == expected.shape and found.dtype == expected.dtype
    np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)
