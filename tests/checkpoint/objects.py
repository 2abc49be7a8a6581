"""Objects to save, and an exact comparison of them."""

import collections
import io
import struct
from pathlib import Path

import numpy as np
import paddle

from paddle_jax._core import dtypes
from paddle_jax._core.dispatch.convert import from_host

FIXTURES = Path(__file__).parent / "fixtures"


def noise(dtype, shape, seed=0):
    """A tensor of arbitrary bits, NaN payloads included."""
    dtype = np.dtype(dtype)
    count = int(np.prod(shape)) * dtype.itemsize
    raw = np.random.default_rng(seed).integers(0, 2 if dtype.kind == "b" else 256, count, np.uint8)
    return from_host(raw.view(dtype).reshape(shape))


def saved(obj, **options):
    stream = io.BytesIO()
    paddle.save(obj, stream, **options)
    return stream.getvalue()


def loaded(data, **options):
    return paddle.load(io.BytesIO(data), **options)


def described(obj):
    """Equal for two objects only if their types, order, names and bits are."""
    if isinstance(obj, paddle.Tensor):
        return "Tensor", obj.name, described(obj._value.numpy())
    if isinstance(obj, np.ndarray | np.generic):
        return type(obj), obj.dtype, obj.shape, obj.tobytes()
    if isinstance(obj, dict):
        return type(obj), [(described(key), described(item)) for key, item in obj.items()]
    if isinstance(obj, list | tuple | collections.deque):
        return type(obj), [described(item) for item in obj]
    if isinstance(obj, float | complex):
        return type(obj), struct.pack("dd", obj.real, obj.imag)
    return type(obj), obj


def format_sample():
    """What each `fixtures/version_N.pdobj` holds. None may ever change."""
    tensors = collections.OrderedDict()
    for name in sorted(dtype.name for dtype in dtypes.PUBLIC):
        tensors[name] = from_host(np.arange(6).reshape(2, 3).astype(name))
        tensors[name].name = f"{name}_0"
    scalar, empty = paddle.to_tensor(2.5), paddle.zeros([0, 3])
    scalar.name, empty.name = "scalar", "empty"
    return {
        "tensors": tensors,
        "edges": (scalar, empty, scalar),
        "a.b": 1,
        "a": {"b": 2},
        7: [None, True, -0.0, float("inf"), 2**80, 1 - 2j, "飞桨", b"\x00\xff", bytearray(b"x"), range(1, 9, 2)],
        (1, "k"): [{3}, frozenset({4}), collections.deque([1], 5), collections.Counter("aab")],
        "grouped": collections.defaultdict(list, x=[1]),
        "numpy": [np.arange(3, dtype=">i2"), np.array(["ab", "c"]), np.float32(0.25)],
        "paddle": [paddle.bfloat16, paddle.Size([2, 3]), type(paddle.get_rng_state()[0])(5, 9)],
    }
