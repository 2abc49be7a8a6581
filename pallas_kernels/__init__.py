"""Pooling and the short-time Fourier transform as Pallas GPU kernels, each with a plain JAX twin.

Arrays in, arrays out. Everything works under `jit`, `grad`, `jvp` and `vmap`, to any order.

Pooling takes `[batch, channels, *space]`, or `[batch, *space, channels]`, with 1 to 3 spatial axes:

    max_pool(x, kernel, stride=None, padding=0, *, ceil_mode=False, channels_last=False, return_indices=False)
    avg_pool(x, kernel, stride=None, padding=0, *, ceil_mode=False, channels_last=False, exclusive=True)
    adaptive_max_pool(x, output_size, *, channels_last=False, return_indices=False)
    adaptive_avg_pool(x, output_size, *, channels_last=False)

`kernel`, `stride` and `output_size` are an int or one per spatial axis. `padding` is an int, or per axis an
int or a `(before, after)` pair. Indices are int32 positions in each channel's flattened, unpadded space.

The transform takes `[..., samples]`, real or complex, and returns `[..., bins, frames]`:

    stft(x, n_fft, hop_length=None, window=None, *, center=True, pad_mode="reflect", normalized=False,
         onesided=None)

A bad argument raises ValueError and a bad dtype TypeError; both name the argument.

Each operation is a JAX primitive that picks its kernel when it is lowered, or else its twin on a CPU and
XLA's own windows and FFT on an accelerator:

    set_enabled(False)    use no kernel, as `PADDLE_JAX_KERNELS=0` does; `is_enabled()` reads it
    interpret()           a context in which the kernels run on any platform, through Pallas's interpreter
    tuned(block=, warps=) a context that overrides the size of the kernels' programs
    last_choices()        for each primitive, whether its latest lowering took the kernel, and if not, why
    explain(f, *args)     the same for one function, without running it
    cache_token()         a hashable value that changes with the switches, for caches of compiled programs
    TWINS                 {primitive: twin}; `twin(*operands, **params)` equals `primitive.bind(...)`

`fence(x)` is `x`, kept out of the loops that XLA fuses on a CPU. The twins use it.
"""

from pallas_kernels._dispatch import TWINS, Choice, explain, last_choices
from pallas_kernels._fence import fence
from pallas_kernels._pool import adaptive_avg_pool, adaptive_max_pool, avg_pool, max_pool
from pallas_kernels._stft import stft
from pallas_kernels._switch import cache_token, interpret, is_enabled, set_enabled, tuned

__all__ = [
    "TWINS",
    "Choice",
    "adaptive_avg_pool",
    "adaptive_max_pool",
    "avg_pool",
    "cache_token",
    "explain",
    "fence",
    "interpret",
    "is_enabled",
    "last_choices",
    "max_pool",
    "set_enabled",
    "stft",
    "tuned",
]
