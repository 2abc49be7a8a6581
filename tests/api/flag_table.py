"""Write paddle_jax/_core/base/flags.json: the kind and default of each of Paddle's flags.

Run it with an interpreter that has real Paddle, and no `FLAGS_*` in the environment:

    $PADDLE_PYTHON tests/api/flag_table.py
"""

import json
from pathlib import Path

TABLE = Path(__file__).parents[2] / "paddle_jax/_core/base/flags.json"
# Programs set these where they find a GPU or a compiler, and Paddle's CPU wheel lacks them.
OF_OTHER_BUILDS = {
    "allow_cinn_ops": ("string", ""),
    "batch_norm_use_miopen": ("bool", False),
    "benchmark_nccl": ("bool", False),
    "check_kernel_launch": ("bool", False),
    "cinn_debug": ("bool", False),
    "conv2d_disable_cudnn": ("bool", False),
    "conv3d_disable_cudnn": ("bool", False),
    "conv_workspace_size_limit": ("int64", 512),
    "cpu_deterministic": ("bool", False),
    "cublas_allow_tf32": ("bool", False),
    "cublaslt_exhaustive_search_times": ("int64", 0),
    "cudnn_allow_tf32": ("bool", True),
    "cudnn_batchnorm_spatial_persistent": ("bool", False),
    "cudnn_cache_saturation_count": ("int32", 1),
    "cudnn_deterministic": ("bool", False),
    "cudnn_exhaustive_search": ("bool", False),
    "cudnn_exhaustive_search_times": ("int64", -1),
    "deny_cinn_ops": ("string", ""),
    "dynamic_static_unified_comm": ("bool", True),
    "embedding_deterministic": ("int64", 0),
    "enable_auto_recompute": ("bool", True),
    "enable_cinn_auto_tune": ("bool", False),
    "enable_cinn_compile_cache": ("bool", True),
    "enable_cublas_tensor_op_math": ("bool", False),
    "enable_cudnn_frontend": ("bool", False),
    "enable_gpu_memory_usage_log": ("bool", False),
    "enable_gpu_memory_usage_log_mb": ("bool", True),
    "enable_nccl_dynamic_check": ("bool", False),
    "flash_attn_version": ("int32", 2),
    "gemm_use_half_precision_compute_type": ("bool", False),
    "nccl_blocking_wait": ("bool", False),
    "prim_all": ("bool", False),
    "selected_gpus": ("string", ""),
    "sync_nccl_allreduce": ("bool", True),
    "use_cinn": ("bool", False),
    "use_fast_math": ("bool", False),
}


def _kind(flags, name):
    default = flags[name]
    if type(default) is not int:
        return {bool: "bool", float: "double", str: "string"}[type(default)]
    for kind, probe in (("uint64", 2**63), ("int64", 2**40), ("int32", 0)):
        try:
            flags[name] = probe
        except RuntimeError:
            continue
        flags[name] = default
        return kind


if __name__ == "__main__":
    from paddle.base import core

    flags = core.globals()
    table = {f"FLAGS_{name}": entry for name, entry in OF_OTHER_BUILDS.items()}
    table |= {name: (_kind(flags, name), flags[name]) for name in filter(flags.is_public, flags.keys())}
    rows = (f"{json.dumps(name)}: {json.dumps(table[name])}" for name in sorted(table))
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")
