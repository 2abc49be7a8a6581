"""Paddle's tools for parameter servers, and for rewriting Programs."""

from paddle_jax._unsupported import unsupported
from paddle_jax.distributed.fleet._roles import NO_SERVERS

_SAVING = "Use paddle.distributed.save_state_dict, or paddle.save on one rank."
_NAMES = {
    ("incubate.distributed.fleet", NO_SERVERS): """
        FleetUtil GPUPSUtil check_pruned_program_vars check_saved_vars_try_dump graphviz load_program parse_program
        program_type_trans save_program""",
    ("distributed.ps", NO_SERVERS): """
        BarrierTable DenseTable GeoSparseTable SparseTable Table TensorTable CpuAsyncPsProgramBuilder
        CpuSyncPsProgramBuilder FlPsProgramBuilder GeoPsProgramBuilder GpuPsProgramBuilder
        HeterAsyncPsProgramBuilder NuPsProgramBuilder PsProgramBuilder""",
    ("distributed.passes", "XLA optimizes each Program itself."): "PassContext PassManager new_pass",
    ("distributed.io", _SAVING): "load_persistables save_persistables",
    ("incubate.distributed.utils.io", _SAVING): "save save_for_auto_inference",
}
_STAND_INS = {
    name: unsupported(f"paddle.{module}.{name}", remedy)
    for (module, remedy), names in _NAMES.items()
    for name in names.split()
}
globals().update(_STAND_INS)
__all__ = list(_STAND_INS)
