import zlib

import numpy as np
import pytest

from tests.oracle import floats

# Name: options, and the size of the image to run, if any.
MODELS = {
    "LeNet": ({}, 28),
    "resnet18": ({}, 32),
    "resnext50_32x4d": ({"num_classes": 0, "with_pool": False}, 32),
    "mobilenet_v1": ({"scale": 0.25}, 32),
    "mobilenet_v2": ({"scale": 0.35}, 32),
    "mobilenet_v3_small": ({"scale": 0.6}, 32),
    "mobilenet_v3_large": ({"scale": 0.35}, 32),
    "vgg11": ({"batch_norm": True, "num_classes": 0}, 32),
    "alexnet": ({"num_classes": 0}, 64),
    "squeezenet1_0": ({}, 48),
    "squeezenet1_1": ({}, 32),
    "shufflenet_v2_x0_25": ({"act": "swish"}, 32),
    "densenet121": ({}, 32),
    "googlenet": ({}, 224),
    "inception_v3": ({}, 75),
}
NOISE = floats(10007)


def fill(model):
    """Weights that keep the signal's size through the depth, so that every layer shows in the output."""
    for name, parameter in model.named_parameters():
        shape = tuple(parameter.shape)
        noise = np.resize(np.roll(NOISE, zlib.crc32(name.encode())), shape)
        if len(shape) > 1:
            parameter.set_value(noise * (1.5 * shape[1 if len(shape) == 2 else 0] / noise.size) ** 0.5)
        else:
            parameter.set_value(0.1 * noise + name.endswith(("weight", "_variance")))


@pytest.mark.parametrize("name", MODELS)
def test_names_shapes_and_outputs(same_as_paddle, name):
    options, size = MODELS[name]

    def program(paddle, x):
        model = getattr(paddle.vision.models, name)(**{"num_classes": 7} | options)
        layout = [(key, each.name, tuple(each.shape)) for key, each in model.state_dict().items()]
        fill(model)
        model.eval()
        with paddle.no_grad():
            return len(layout), zlib.crc32(repr(layout).encode()), model(x)

    image = floats(1, 1 if name == "LeNet" else 3, size, size)
    same_as_paddle(program, image, grad=False, rtol=1e-3, atol=1e-4, modes=("host",))
