# Written by `python -m tests.api.stubs`.
from typing import Any
BarrierTable: Any
CpuAsyncPsProgramBuilder: Any
CpuSyncPsProgramBuilder: Any
DenseTable: Any
FlPsProgramBuilder: Any
FleetUtil: Any
GPUPSUtil: Any
GeoPsProgramBuilder: Any
GeoSparseTable: Any
GpuPsProgramBuilder: Any
HeterAsyncPsProgramBuilder: Any
NuPsProgramBuilder: Any
PassContext: Any
PassManager: Any
PsProgramBuilder: Any
SparseTable: Any
Table: Any
TensorTable: Any
check_pruned_program_vars: Any
from paddle.distributed.fleet.recompute import check_recompute_necessary as check_recompute_necessary
check_saved_vars_try_dump: Any
graphviz: Any
load_persistables: Any
load_program: Any
new_pass: Any
parse_program: Any
program_type_trans: Any
from paddle.distributed.fleet.utils import recompute as recompute
from paddle.incubate.distributed.fleet import recompute_hybrid as recompute_hybrid
from paddle.incubate.distributed.fleet import recompute_sequential as recompute_sequential
save: Any
save_for_auto_inference: Any
save_persistables: Any
save_program: Any
from paddle.distributed.fleet.recompute import switch_rng_state_tracker as switch_rng_state_tracker
