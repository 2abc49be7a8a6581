"""Reading and writing 16-bit PCM WAV files, which is what Paddle's one built-in back end does."""

import contextlib
import os
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import ops
from .._core.tensor import Tensor

__all__ = ["get_current_backend", "info", "list_available_backends", "load", "save", "set_backend"]

_FULL_SCALE = 1 << 15
_PCM16 = np.dtype("int16")


@dataclass
class AudioInfo:
    sample_rate: int
    num_samples: int
    num_channels: int
    bits_per_sample: int
    encoding: str


def get_current_backend() -> str:
    return "wave_backend"


def list_available_backends() -> list[str]:
    return [get_current_backend()]


def set_backend(backend_name: str) -> None:
    if backend_name not in list_available_backends():
        raise NotImplementedError(f"The only audio back end is {get_current_backend()!r}, got {backend_name!r}")


def _target(file: Any) -> Any:
    return os.fspath(file) if isinstance(file, os.PathLike) else file


@contextlib.contextmanager
def _reading(file: Any) -> Iterator[wave.Wave_read]:
    try:
        with wave.open(_target(file), "rb") as reader:
            yield reader
    except (wave.Error, EOFError) as error:
        raise NotImplementedError(f"{file} is not a PCM WAV file ({error}); read it with soundfile") from None


def info(filepath: Any) -> AudioInfo:
    """What the file's header says."""
    with _reading(filepath) as reader:
        channels, width, rate, frames, *_ = reader.getparams()
    return AudioInfo(rate, frames, channels, 8 * width, "PCM_S")


def load(
    filepath: Any, frame_offset: int = 0, num_frames: int = -1, normalize: bool = True, channels_first: bool = True
) -> tuple[Tensor, int]:
    """The float32 samples, scaled to [-1, 1) if `normalize`, and the sample rate."""
    with _reading(filepath) as reader:
        channels, width, rate, frames, *_ = reader.getparams()
        if width != _PCM16.itemsize:
            raise NotImplementedError(f"{filepath} has {8 * width}-bit samples, not 16; read it with soundfile")
        reader.setpos(min(frame_offset, frames))
        samples = np.frombuffer(reader.readframes(frames if num_frames < 0 else num_frames), _PCM16)
    values = samples.reshape(-1, channels).astype(np.float32) / (_FULL_SCALE if normalize else 1)
    return ops.to_tensor(values.T if channels_first else values), rate


def save(
    filepath: Any,
    src: Tensor,
    sample_rate: int,
    channels_first: bool = True,
    encoding: str | None = None,
    bits_per_sample: int | None = 16,
) -> None:
    """Write a 2-D tensor of samples in [-1, 1]; louder ones are clipped."""
    if src.ndim != 2:
        raise AssertionError(f"save: src must be 2-D, got shape {list(src.shape)}")
    if bits_per_sample not in (None, 16) or encoding not in (None, "PCM_S", "PCM_16"):
        raise ValueError(f"save writes 16-bit PCM only, got bits_per_sample={bits_per_sample}, {encoding=}")
    samples = src.numpy().T if channels_first else src.numpy()
    if samples.dtype.kind == "f":
        samples = samples.astype(np.float64) * _FULL_SCALE
    with wave.open(_target(filepath), "wb") as writer:
        writer.setparams((samples.shape[1], _PCM16.itemsize, sample_rate, len(samples), "NONE", ""))
        writer.writeframes(samples.clip(-_FULL_SCALE, _FULL_SCALE - 1).astype(_PCM16).tobytes())
