"""An H100 that is not there. The engine runs as it would beside one, but its arrays have no elements.

Only a process that sees XLA's CUDA plug-in can use this; see `h100.py`.
"""

import collections
import contextlib
import re
from unittest import mock

import jax
import numpy as np
import paddle
from jax._src.cudnn import fused_attention_stablehlo

from paddle_jax._core import access, place
from paddle_jax._core.backends import devices
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import meshes, settings
from paddle_jax._core.ir.value import Value
from pallas_kernels._dispatch import abstract_h100
from tests.kernels import h100

_HOST_TRAFFIC = re.compile(r"\b(?:infeed|outfeed|send|recv)\(|custom_call_target=\"[^\"]*callback|S\(5\)")


class Absent:
    """An array on the card."""

    def __init__(self, kind, is_copy=False):
        self.shape, self.dtype, self.is_copy = kind.shape, kind.dtype, is_copy
        self.nbytes = int(np.prod(self.shape)) * self.dtype.itemsize

    def block_until_ready(self):
        return self

    def __array__(self, *args, **kwargs):
        raise AssertionError(f"The host reads an array of shape {self.shape} from the card.")


class Card(devices.XlaAccelerator):
    """Notes what it is asked to do."""

    def __init__(self):
        super().__init__(h100.device())
        self.counts, self.programs = collections.Counter(), []

    def cold(self, graph, is_new):
        self.counts["cold_runs"] += 1
        kinds = [kind for node in graph.nodes for kind in node[0].outputs]
        return lambda leaves: [Absent(kinds[slot]) for slot in graph.outputs]

    def put(self, data):
        if type(data) is not np.ndarray:
            return data
        self.counts["uploaded_bytes"] += data.nbytes
        return Absent(data)

    def surely_fits(self, size):
        return True

    def load(self, lowered, *_):
        """Compiling is left to whoever wants to look into a program."""

        def run(*arguments):
            self.programs.append(lowered)
            for argument, kind in zip(map(self.put, arguments), lowered.args_info[0]):
                self.counts["overwritten_bytes"] += argument.nbytes * (kind.donated and not argument.is_copy)
            return list(map(Absent, lowered.out_info))

        run.memory_analysis = lambda: None
        return disk_cache.Compiled(run, False)


@contextlib.contextmanager
def card():
    found, cpus = Card(), jax.local_devices(backend="cpu")
    with (
        mock.patch.object(place, "devices", lambda kind=None: cpus if kind == "cpu" else [found.device]),
        mock.patch.object(place, "has_cuda", lambda: True),  # a client that only compiles has no version
        mock.patch.object(devices, "XlaAccelerator", lambda device: found),
        mock.patch.object(disk_cache, "load_or_compile", found.load),
        mock.patch.object(settings, "cache_limit", 0),
        mock.patch.object(meshes, "copied", lambda array: Absent(array, is_copy=True)),
        # JAX asks the library for its version before it emits a call to it.
        mock.patch.object(fused_attention_stablehlo, "check_cudnn_version", lambda: 91200),
        abstract_h100(),
    ):
        yield found


def built(make):
    """The Layer that `make()` returns, with its parameters on the card."""
    with paddle.LazyGuard():
        net = make()
    for parameter in net.parameters():
        access.storage_of(parameter).replace(Value(Absent(access.held_value(parameter))))
    return net


def costs(lowered):
    compiled = lowered.compile()
    needs, text = compiled.memory_analysis(), compiled.as_text()
    held = needs.argument_size_in_bytes + needs.output_size_in_bytes - needs.alias_size_in_bytes
    return {
        "peak_bytes": held + needs.temp_size_in_bytes,
        "aliased_bytes": needs.alias_size_in_bytes,
        "host_calls": len(_HOST_TRAFFIC.findall(text)),
        "fused_attentions": text.count('custom_call_target="__cudnn$fmha'),
    }
