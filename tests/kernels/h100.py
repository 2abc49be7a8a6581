"""Full-size programs for every kernel. As a script, compiles them for an H100 and prints what that took.

It runs in a process of its own, the only one in which JAX sees the CUDA plug-in.
"""

import functools
import importlib.metadata
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax.experimental import topologies

import pallas_kernels as pk
from pallas_kernels._dispatch import abstract_h100

H100 = """platform_name: "CUDA" device_description_str: "NVIDIA H100" gpu_device_info {
  cuda_compute_capability { major: 9 feature_extension: ACCELERATED_FEATURES } core_count: 132 fpus_per_core: 128
  clock_rate_ghz: 1.98 threads_per_warp: 32 threads_per_block_limit: 1024 threads_per_core_limit: 2048
  registers_per_core_limit: 65536 registers_per_block_limit: 65536 shared_memory_per_block: 49152
  shared_memory_per_block_optin: 232448 shared_memory_per_core: 233472 l2_cache_size: 52428800
  block_dim_limit_x: 2147483647 block_dim_limit_y: 65535 block_dim_limit_z: 65535
  memory_bandwidth: 3350000000000 device_memory_size: 80000000000 }"""

COMPILER = Path(sys.prefix) / f"cuda-compiler-{importlib.metadata.version('jaxlib')}"
NO_COMPILER = f"the CUDA compiler is missing: run .ci/install-cuda-compiler {sys.executable}"


def sees_compiler():
    return str(COMPILER) in sys.path


def run(module, *arguments, **options):
    """Run a module in a process that has the CUDA plug-in."""
    if not COMPILER.is_dir():
        raise FileNotFoundError(NO_COMPILER)
    path = os.pathsep.join(filter(None, [str(COMPILER), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "JAX_PLATFORMS": "cpu", "PADDLE_JAX_KERNELS": "1"}
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, **options)


def device():
    return topologies.get_topology_desc("gpu", "cuda", target_config=H100, topology="1x1x1").devices[0]


class Program(NamedTuple):
    function: object
    arguments: list
    kernels: list
    other_launches: int = 0


def _both_ways(function, shape, dtype, *fixed):
    def run(x, cotangent, *fixed):
        y, pull_back = jax.vjp(lambda x: function(x, *fixed), x)
        return y, pull_back(cotangent)

    x = jax.ShapeDtypeStruct(shape, dtype)
    return run, [x, jax.eval_shape(function, x, *fixed), *fixed]


def _max(function, shape, dtype="float32"):
    return Program(*_both_ways(function, shape, dtype), ["max_pool", "max_pool_put"])


def _avg(function, shape, dtype="float32"):
    return Program(*_both_ways(function, shape, dtype), ["avg_pool", "avg_pool_spread"])


def _stft(n_fft, hop, dtype="float32", kernels=("stft", "stft_transpose"), other_launches=2, **options):
    def transform(x, window):
        return pk.stft(x, n_fft, hop, window, **options)

    window = jax.ShapeDtypeStruct((n_fft,), jnp.float32)
    run, arguments = _both_ways(transform, (64, 160_000), dtype, window)
    return Program(run, arguments, [*kernels, "stft_overlap_add"], other_launches)


@functools.cache
def programs():
    images = jax.ShapeDtypeStruct((128, 64, 112, 112), jnp.float32)
    huge = (2048, 64, 128, 128)
    return {
        "max 2-D": _max(lambda x: pk.max_pool(x, 3, 2, 1), images.shape),
        "max 3-D": _max(lambda x: pk.max_pool(x, 3, 2, 1, ceil_mode=True), (16, 64, 32, 56, 56), "float16"),
        "max channels last": _max(
            lambda x: pk.max_pool(x, 2, channels_last=True), (128, 112, 112, 64), "bfloat16"
        ),
        "max adaptive": _max(lambda x: pk.adaptive_max_pool(x, 7), (128, 256, 50, 50)),
        "max indices and tangent": Program(
            lambda x, t: jax.jvp(lambda x: pk.max_pool(x, 3, 2, 1, return_indices=True), [x], [t], has_aux=True),
            [images, images],
            ["max_pool", "max_pool_take"],
        ),
        # Too large for the kernels: these are XLA's own windows.
        "max, no kernel": Program(*_both_ways(lambda x: pk.max_pool(x, 3, 2, 1), huge, "bfloat16"), [], 7),
        "avg, no kernel": Program(*_both_ways(lambda x: pk.avg_pool(x, 3, 2, 1), huge, "bfloat16"), [], 2),
        "avg 2-D": _avg(lambda x: pk.avg_pool(x, 3, 2, 1), images.shape),
        "avg 1-D, long windows": _avg(lambda x: pk.avg_pool(x, 101, 2, 50), (64, 128, 4001), "bfloat16"),
        "avg adaptive": _avg(lambda x: pk.adaptive_avg_pool(x, 7), (128, 256, 50, 50)),
        "avg global": _avg(lambda x: pk.adaptive_avg_pool(x, 1), (128, 2048, 7, 7), "float16"),
        # Beside the kernels, one launch makes pairs of floats complex and one takes the cotangent apart.
        "stft 400": _stft(400, 160, "bfloat16", pad_mode="constant"),
        "stft 512": _stft(512, 128),
        "stft 2048": _stft(2048, 512),
        "stft prime": _stft(401, 160, kernels=["stft_frames"], other_launches=6),
    }


def _compile(program, folder):
    sharding = jax.sharding.NamedSharding(jax.sharding.Mesh([device()], ("d",)), jax.P())
    arguments = [jax.ShapeDtypeStruct(a.shape, a.dtype, sharding=sharding) for a in program.arguments]
    with abstract_h100():
        lowered = jax.jit(program.function).lower(*arguments)
    lowered.compile({"xla_dump_to": str(folder), "xla_dump_emitter_re": "ptx"})


def _costs(folder):
    """The launches in a compiled program, and what the assembler reports for each function in it."""
    (thunks,) = folder.glob("*thunk_sequence.txt")
    launches = thunks.read_text().strip().splitlines()
    ptxas = next(path for root in sys.path for path in Path(root).glob("nvidia/*/bin/ptxas"))
    functions = {}
    for path in folder.glob("*.ptx"):
        ptx = path.read_text()
        entry = re.search(r"\.entry ((?:max_pool|avg_pool|stft)\w*)", ptx)
        if entry:
            command = [ptxas, "-v", "-arch=sm_90a", path, "-o", folder / "kernel.cubin"]
            report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
            launch = next(line for line in launches if re.search(rf"\b{entry[1]}\b", line))
            functions[entry[1]] = {
                "registers": int(re.search(r"Used (\d+) registers", report)[1]),
                "spilled_bytes": int(re.search(r"(\d+) bytes spill stores", report)[1]),
                "shared_bytes": int(re.search(r"(?:shmem_bytes=|shared_memory: )(\d+)", launch)[1]),
                "atomics": len(re.findall(r"\s(?:atom|red)\.", ptx)),
            }
    return {"launches": len(launches), "kernels": functions}


if __name__ == "__main__":
    costs = {}
    for name, program in programs().items():
        with tempfile.TemporaryDirectory() as folder:
            _compile(program, folder)
            costs[name] = _costs(Path(folder))
    print(json.dumps(costs, indent=1))
