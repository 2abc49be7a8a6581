"""Collective training with one process for each rank: data, tensor, pipeline and sharding parallelism."""

from ... import _lazy
from ..._unsupported import unsupported as _unsupported
from .._parameter_server import BoxPSDataset, InMemoryDataset, QueueDataset
from . import base, meta_parallel, recompute, utils
from ._fleet import Fleet
from ._optimizers import distributed_scaler
from ._roles import NO_SERVERS as _NO_SERVERS
from ._roles import PaddleCloudRoleMaker, Role, UserDefinedRoleMaker, UtilBase
from ._strategy import DistributedStrategy
from .base.topology import CommunicateTopology, HybridCommunicateGroup
from .utils import log_util
from .utils.log_util import get_log_level_code, get_log_level_name, set_log_level

fleet = Fleet()
init, util, minimize = fleet.init, fleet.util, fleet.minimize
distributed_model, distributed_optimizer = fleet.distributed_model, fleet.distributed_optimizer
get_hybrid_communicate_group = fleet.get_hybrid_communicate_group
worker_index = rank = fleet.worker_index
worker_num = nranks = world_size = fleet.worker_num
local_rank = rank_in_node = fleet.local_rank
is_first_worker, is_worker, is_server = fleet.is_first_worker, fleet.is_worker, fleet.is_server
node_num, server_num, worker_endpoints = fleet.node_num, fleet.server_num, fleet.worker_endpoints
barrier_worker, all_reduce = fleet.barrier_worker, fleet.all_reduce

_FOR_SERVERS = """
    DatasetBase FileInstantDataset MultiSlotDataGenerator MultiSlotStringDataGenerator
    init_server init_worker load_inference_model load_model load_one_table run_server save_cache_model
    save_cache_table save_dense_params save_inference_model save_one_table save_persistables server_endpoints
    server_index shrink stop_worker
""".split()  # noqa: SIM905
globals().update({name: _unsupported(f"paddle.distributed.fleet.{name}", _NO_SERVERS) for name in _FOR_SERVERS})

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
