"""Chosen and seeded random cases, and their comparison with the numpy reference."""

import dataclasses
import functools

import jax
import jax.numpy as jnp
import numpy as np

import pallas_kernels as pk
from tests.kernels import reference

TOLERANCE = {"float64": 1e-12, "float32": 2e-5, "float16": 2e-3, "bfloat16": 1.6e-2}


def assert_close(actual, expected, dtype):
    scale = np.nanmax(np.abs(expected), initial=1e-30)
    actual = np.asarray(actual).astype(expected.dtype)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=TOLERANCE[dtype] * scale, strict=True)


@dataclasses.dataclass
class Pool:
    """Sliding windows, or adaptive ones if there is an `output_size`."""

    space: tuple
    kernel: tuple = ()
    stride: tuple = ()
    padding: tuple = ()
    output_size: tuple = ()
    ceil_mode: bool = False
    exclusive: bool = True
    channels_last: bool = False
    dtype: str = "float32"
    channels: int = 3

    @classmethod
    def random(cls, seed):
        rng = np.random.default_rng(seed)
        rank = seed % 3 + 1

        def draw(low, high):
            return tuple(rng.integers(low, high + 1, rank).tolist())

        common = {
            "channels_last": bool(rng.integers(2)),
            "dtype": str(rng.choice(["float32", "float32", "bfloat16", "float16"])),
            "channels": int(rng.integers(1, 5)),
        }
        longest = (40, 13, 6)[rank - 1]
        if seed % 4 == 3:
            return cls(draw(1, longest), output_size=draw(1, longest // 2 + 1), **common)
        space, padding = draw(2, longest), tuple(zip(draw(0, 2), draw(0, 2)))
        kernel = tuple(min(k, n + sum(p)) for k, n, p in zip(draw(1, (7, 4, 3)[rank - 1]), space, padding))
        ceil_mode, exclusive = map(bool, rng.integers(2, size=2))
        return cls(space, kernel, draw(1, 3), padding, (), ceil_mode, exclusive, **common)

    @property
    def pads(self):
        return self.padding or ((0, 0),) * len(self.space)

    def spans(self):
        if self.output_size:
            return list(map(reference.adaptive_spans, self.space, self.output_size))
        axes = zip(self.space, self.kernel, self.stride, self.pads)
        return [reference.sliding_spans(*axis, self.ceil_mode) for axis in axes]

    def function(self, kind, **options):
        """The pooling function, wrapped to take and return channels first."""
        options["channels_last"] = self.channels_last
        if self.output_size:
            pool = functools.partial(getattr(pk, f"adaptive_{kind}_pool"), output_size=self.output_size)
        else:
            options |= {"kernel": self.kernel, "stride": self.stride, "padding": self.pads}
            options |= {"ceil_mode": self.ceil_mode} | ({"exclusive": self.exclusive} if kind == "avg" else {})
            pool = getattr(pk, f"{kind}_pool")
        if not self.channels_last:
            return functools.partial(pool, **options)
        return lambda x: jax.tree.map(lambda y: jnp.moveaxis(y, -1, 1), pool(jnp.moveaxis(x, 1, -1), **options))

    def operands(self):
        """An input with many ties, and a cotangent. Every dtype holds both exactly."""
        rng = np.random.default_rng(0)
        x = rng.integers(-12, 5, (2, self.channels, *self.space)) / 4
        return x, rng.integers(-8, 9, (2, self.channels, *map(len, self.spans()))) / 8

    def check_max(self, return_indices):
        x, cotangent = self.operands()
        pool = self.function("max", return_indices=return_indices)

        def run(x, cotangent):
            y, pull_back, indices = jax.vjp(pool if return_indices else lambda x: (pool(x), None), x, has_aux=True)
            return y, indices, pull_back(cotangent)[0]

        y, indices, gradient = jax.jit(run)(x.astype(self.dtype), cotangent.astype(self.dtype))
        expected = reference.max_pool(x, self.spans(), float(jnp.finfo(self.dtype).min), cotangent)
        assert y.dtype == gradient.dtype == self.dtype
        np.testing.assert_array_equal(np.asarray(y, np.float64), expected[0], strict=True)
        if return_indices:
            np.testing.assert_array_equal(indices, expected[1].astype(np.int32), strict=True)
        assert_close(gradient, expected[2], self.dtype)

    def check_max_value(self):
        """Without a gradient, no taps are found."""
        x, cotangent = self.operands()
        expected, _, _ = reference.max_pool(x, self.spans(), float(jnp.finfo(self.dtype).min), cotangent)
        y = jax.jit(self.function("max"))(x.astype(self.dtype))
        np.testing.assert_array_equal(np.asarray(y, np.float64), expected, strict=True)

    def check_max_tangent(self):
        x, cotangent = self.operands()
        tangent = np.random.default_rng(1).integers(1, 64, x.shape) / 8
        _, indices, _ = reference.max_pool(x, self.spans(), float(jnp.finfo(self.dtype).min), cotangent)
        planes = (*x.shape[:2], -1)
        expected = np.take_along_axis(tangent.reshape(planes), indices.reshape(planes), 2).reshape(indices.shape)
        push = jax.jit(lambda x, tangent: jax.jvp(self.function("max"), [x], [tangent]))
        _, actual = push(x.astype(self.dtype), tangent.astype(self.dtype))
        assert_close(actual, np.where(indices < 0, 0, expected), self.dtype)

    def check_avg(self):
        x, cotangent = self.operands()
        limits = [(0, n) if self.exclusive else (-a, n + b) for n, (a, b) in zip(self.space, self.pads)]
        actual = value_and_pull_back(self.function("avg"), cotangent.astype(self.dtype), x.astype(self.dtype))
        for array, expected in zip(actual, reference.avg_pool(x, self.spans(), limits, cotangent), strict=True):
            assert array.dtype == self.dtype
            assert_close(array, expected, self.dtype)


def value_and_pull_back(function, cotangent, *args):
    def run(cotangent, *args):
        value, pull_back = jax.vjp(function, *args)
        return value, *pull_back(cotangent)

    return jax.jit(run)(cotangent, *args)


CHOSEN_POOLS = {
    "2x2": Pool((8, 10), (2, 2), (2, 2)),
    "3x3 stride 2": Pool((9, 12), (3, 3), (2, 2), ((1, 1), (1, 1)), ceil_mode=True),
    "windows outside": Pool((5,), (2,), (3,), ((3, 1),), ceil_mode=True, channels_last=True),
    "long windows": Pool((150,), (131,), (2,), ((4, 0),), exclusive=False),
    "long strides": Pool((45, 3), (20, 2), (17, 1), ((2, 5), (0, 0)), ceil_mode=True, dtype="bfloat16"),
    "long tiles": Pool((3, 41), (2, 18), (1, 18), ((0, 0), (3, 0)), channels_last=True),
    "global": Pool((7, 7), output_size=(1, 1), channels=5),
    "global, channels last": Pool((5, 4, 3), output_size=(1, 1, 1), channels_last=True, dtype="float16"),
    "adaptive, large windows": Pool((37, 22), output_size=(2, 3)),
    "adaptive, growing": Pool((3, 2), output_size=(7, 5), channels_last=True),
}


@dataclasses.dataclass
class Stft:
    length: int
    n_fft: int
    hop: int
    center: bool = True
    pad_mode: str = "reflect"
    onesided: bool = True
    normalized: bool = False
    window_length: int = 0
    dtype: str = "float32"
    complex_signal: bool = False
    complex_window: bool = False

    @classmethod
    def random(cls, seed):
        rng = np.random.default_rng(seed)
        n_fft = int(rng.integers(2, 130))
        center, onesided, normalized = map(bool, rng.random(3) < 0.7)
        length, hop = int(rng.integers(n_fft, 3 * n_fft)), int(rng.integers(n_fft // 6 + 1, n_fft + 3))
        pad_mode, dtype = str(rng.choice(["reflect", "constant"])), ("float32", "bfloat16", "float16")[seed % 3]
        return cls(
            length, n_fft, hop, center, pad_mode, onesided, normalized, int(rng.integers(1, n_fft + 1)), dtype
        )

    def check(self):
        rng = np.random.default_rng(0)
        precision = "float64" if self.dtype == "float64" else "float32"

        def draw(shape, is_complex, dtype):
            real, imaginary = rng.normal(size=(2, *shape)).astype(dtype)
            return real + 1j * imaginary if is_complex else real

        x = draw((3, self.length), self.complex_signal, self.dtype)
        window = draw((self.window_length or self.n_fft,), self.complex_window, precision)
        left, scale = (self.n_fft - window.size) // 2, self.n_fft**-0.5 if self.normalized else 1
        full_window = np.pad(window * np.float64(scale), (left, self.n_fft - window.size - left))
        exact = (x.astype(complex if self.complex_signal else float), full_window, self.n_fft, self.hop)
        options = {"center": self.center, "pad_mode": self.pad_mode, "onesided": self.onesided}
        cotangent = draw(reference.stft(*exact, **options).shape, True, precision)
        expected = reference.stft(*exact, **options, cotangent=cotangent)

        def transform(x, window):
            return pk.stft(x, self.n_fft, self.hop, window, normalized=self.normalized, **options)

        spectrum, x_gradient, window_gradient = value_and_pull_back(transform, cotangent, x, window)
        assert (spectrum.dtype, x_gradient.dtype) == (cotangent.dtype, x.dtype)
        assert_close(spectrum, expected[0], precision)
        assert_close(x_gradient, expected[1], self.dtype)
        assert_close(window_gradient, expected[2][left : left + window.size] * scale, precision)


CHOSEN_STFTS = {
    "400": Stft(900, 400, 160),
    "512": Stft(700, 512, 128, pad_mode="constant", window_length=400),
    "2048": Stft(2600, 2048, 512, center=False),
    "odd, two-sided": Stft(100, 45, 7, onesided=False),
    "reflections that meet": Stft(9, 16, 4),
    "hop of one": Stft(37, 34, 1, normalized=True),
    "gaps between frames": Stft(61, 8, 11),
    "one sample a frame": Stft(5, 1, 1),
    "one frame": Stft(32, 32, 8, center=False),
    "prime": Stft(200, 67, 20),
}
