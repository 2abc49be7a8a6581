# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed.fleet.meta_parallel import LayerDesc as LayerDesc
from paddle.distributed.fleet.meta_parallel import LayerSpec as LayerSpec
from paddle.distributed.fleet.meta_parallel import LocalSharedLayerDesc as LocalSharedLayerDesc
from paddle.distributed.fleet.meta_parallel import PipelineLayer as PipelineLayer
from paddle.distributed.fleet.meta_parallel import PipelineLayerChunk as PipelineLayerChunk
ScheduleChunk: Any
from paddle.distributed.fleet.meta_parallel import SegmentLayers as SegmentLayers
from paddle.distributed.fleet.meta_parallel import SharedLayerDesc as SharedLayerDesc
from paddle.distributed.fleet.meta_parallel import build_spec_layer as build_spec_layer
from paddle.base import core as core
from paddle import framework as framework
from paddle.distributed.fleet.utils.log_util import layer_to_str as layer_to_str
logger: Any
from paddle import nn as nn
paddle: Any
from paddle.incubate.distributed.fleet import recompute_hybrid as recompute_hybrid
dist = distributed
