"""Recording these needs OpenCV beside Paddle, which uses it for arrays."""

import random

import numpy as np
import pytest
from PIL import Image

from tests.oracle import ints

ROWS, COLUMNS = np.indices((13, 18))
# Smooth, so that OpenCV's positions in steps of 1/32 pixel change values by less than 1.
PIXELS = (
    np.stack([9 * ROWS + 6 * COLUMNS, 240 - 11 * COLUMNS, 30 + ROWS * COLUMNS], -1) + ints(13, 18, 3, high=9)
).astype("uint8")
CORNERS = [[0, 0], [17, 0], [17, 12], [0, 12]]

CASES = {
    "resize": lambda T, x: [
        T.resize(x, size, mode) for size in (7, (20, 11)) for mode in ("nearest", "bilinear", "bicubic")
    ],
    "crop_and_flip": lambda T, x: [T.crop(x, 1, 2, 5, 7), T.CenterCrop((6, 9))(x), T.hflip(x), T.vflip(x)],
    "pad": lambda T, x: [T.pad(x, 2), *(T.Pad([1, 2, 3, 4], 0, mode)(x) for mode in ("edge", "reflect"))],
    "rotate": lambda T, x: [
        T.rotate(x, 31),
        T.rotate(x, -50, expand=True),
        T.rotate(x, 12, center=(4, 5), fill=(9, 8, 7)),
    ],
    "perspective": lambda T, x: T.perspective(x, CORNERS, [[2.1, 1.3], [15.2, 0.7], [16.4, 11.1], [0.9, 9.6]]),
    "color": lambda T, x: [
        T.adjust_brightness(x, 1.3),
        T.adjust_contrast(x, 0.6),
        T.Grayscale(3)(x),
        T.to_grayscale(x),
    ],
    "random_crops": lambda T, x: [
        T.RandomCrop(8, 2)(x),
        T.RandomCrop((15, 6), pad_if_needed=True)(x),
        T.RandomResizedCrop(6)(x),
        T.RandomResizedCrop(5, (0.9, 1), (3, 4))(x),
    ],
    "random_others": lambda T, x: [
        *(T.Compose([T.RandomHorizontalFlip(), T.RandomVerticalFlip(0.7)])(x) for _ in range(3)),
        T.RandomRotation(40)(x),
        T.RandomErasing(1.0, value=[1, 2, 3])(x),
        T.BrightnessTransform(0.5)(x),
    ],
}
NOT_FOR_ARRAYS = {
    "affine": lambda T, x: [
        T.affine(x, 20, [1, -2], 1.2, [10, 5], "bilinear"),
        T.RandomAffine(30, (0.2, 0.1), (0.8, 1.1), (-5, 5, 1, 9))(x),
    ],
    "jitter": lambda T, x: [T.ColorJitter(0.4, 0.4, 0.4, 0.2)(x) for _ in range(2)],
    # As a tensor: whole corners put pixels exactly on the border, where PIL's choice hangs on the last bit.
    "random_perspective": lambda T, x: T.RandomPerspective(1.0, interpolation="bilinear")(T.to_tensor(x)),
}


def plain(result):
    """Pixels as floats, which are compared with a tolerance, beside their own type."""
    if isinstance(result, list):
        return [plain(each) for each in result]
    if isinstance(result, Image.Image | np.ndarray):
        return str(np.asarray(result).dtype), isinstance(result, np.ndarray), np.asarray(result, "float32")
    return result


@pytest.mark.parametrize(
    ("case", "kind"),
    [
        (case, kind)
        for kind in ("pil", "tensor", "array")
        for case in CASES | ({} if kind == "array" else NOT_FOR_ARRAYS)
    ],
)
def test_transforms(same_as_paddle, case, kind):
    def program(paddle):
        T = paddle.vision.transforms
        random.seed(1)
        np.random.seed(1)
        image = {"pil": Image.fromarray, "tensor": T.to_tensor, "array": np.copy}[kind](PIXELS)
        return plain((CASES | NOT_FOR_ARRAYS)[case](T, image))

    same_as_paddle(program, atol=1.01 if kind == "array" else 1e-4, modes=("immediate",))


def test_other_array_modes(same_as_paddle):
    def program(paddle):
        T, floating = paddle.vision.transforms, PIXELS.astype("float32")
        sizes = [(5, 7), (20, 31), (6, 25)]
        resized = [T.resize(floating, size, mode) for size in sizes for mode in ("area", "lanczos", "bicubic")]
        return plain([*resized, T.resize(floating[..., 0], 9), T.pad(PIXELS, (2, 1), padding_mode="symmetric")])

    same_as_paddle(program, atol=1e-2, modes=("host",))
    same_as_paddle(lambda paddle: plain(paddle.vision.transforms.adjust_hue(PIXELS, 0.2)), atol=6, modes=("host",))


def test_conversion(same_as_paddle):
    def program(paddle):
        T, picture = paddle.vision.transforms, Image.fromarray(PIXELS)
        chain = T.Compose([T.ToTensor(), T.Normalize([0.5, 0.4, 0.3], 0.2)])
        return (
            [T.to_tensor(picture.convert(mode), "HWC") for mode in ("L", "1", "I", "F", "RGBA")],
            chain((picture, 7)),
            T.ToTensor(keys=("image", "image"))((PIXELS[..., 0], PIXELS.astype("float64"))),
            T.Normalize(127.5, 127.5)(T.Transpose()(picture)),
            T.normalize(picture, [1, 2, 3], [2, 2, 4], "HWC", to_rgb=True),
        )

    same_as_paddle(program)


BAD = {
    "not_an_image": lambda T: T.hflip([1]),
    "size": lambda T: T.resize(PIXELS, (1, 2, 3)),
    "padding": lambda T: T.Pad((1, 2, 3)),
    "probability": lambda T: T.RandomHorizontalFlip(2),
    "hue": lambda T: T.adjust_hue(PIXELS, 0.7),
    "key": lambda T: T.Resize(3, keys=("depth",)),
    "small_image": lambda T: T.RandomCrop(50)(PIXELS),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle: BAD[case](paddle.vision.transforms))


def test_arrays_are_right_where_paddle_is_not():
    from paddle_jax.vision import transforms as T

    np.testing.assert_array_equal(T.affine(PIXELS, 0, [2, 1], 1, 0)[1:, 2:], PIXELS[:-1, :-2])
    np.testing.assert_array_equal(T.affine(PIXELS, 31, [0, 0], 1, 0), T.rotate(PIXELS, -31))
    np.testing.assert_allclose(T.adjust_saturation(PIXELS, 1), PIXELS, atol=1)
    np.testing.assert_array_equal(T.center_crop(PIXELS, (20, 7)), T.center_crop(Image.fromarray(PIXELS), (20, 7)))
    np.testing.assert_array_equal(T.pad(PIXELS, 1, (1, 2, 3))[0, 0], [1, 2, 3])
