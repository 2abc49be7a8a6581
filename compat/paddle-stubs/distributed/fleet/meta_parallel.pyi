# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet._tensor_layers import ColumnParallelLinear as ColumnParallelLinear
from paddle_jax.distributed.fleet._pipeline_layer import LayerDesc as LayerDesc
from paddle_jax.distributed.fleet._pipeline_layer import LayerSpec as LayerSpec
from paddle_jax.distributed.fleet._pipeline_layer import LocalSharedLayerDesc as LocalSharedLayerDesc
from paddle_jax.distributed.fleet._wrappers import MetaParallelBase as MetaParallelBase
from paddle_jax.distributed.fleet._pipeline import NoPipelineParallel as NoPipelineParallel
from paddle_jax.distributed.fleet._tensor_layers import ParallelCrossEntropy as ParallelCrossEntropy
from paddle_jax.distributed.fleet._pipeline import PipelineDatasetPreprocessor as PipelineDatasetPreprocessor
from paddle_jax.distributed.fleet._pipeline_layer import PipelineLayer as PipelineLayer
from paddle_jax.distributed.fleet._pipeline_layer import PipelineLayerChunk as PipelineLayerChunk
from paddle_jax.distributed.fleet._pipeline import PipelineParallel as PipelineParallel
from paddle_jax.distributed.fleet._pipeline import PipelineParallel as _PipelineParallelWithInterleave
PipelineParallelWithInterleave = _PipelineParallelWithInterleave
from paddle_jax.distributed.fleet._pipeline import PipelineParallelWithInterleaveFthenB as PipelineParallelWithInterleaveFthenB
from paddle_jax.distributed.fleet._random import RNGStatesTracker as RNGStatesTracker
from paddle_jax.distributed.fleet._tensor_layers import RowParallelLinear as RowParallelLinear
from paddle_jax.distributed.fleet._pipeline_layer import SegmentLayers as SegmentLayers
from paddle_jax.distributed.fleet._wrappers import SegmentParallel as SegmentParallel
from paddle_jax.distributed.fleet._wrappers import ShardingParallel as ShardingParallel
from paddle_jax.distributed.fleet._pipeline_layer import SharedLayerDesc as SharedLayerDesc
from paddle_jax.distributed.fleet._wrappers import TensorParallel as TensorParallel
from paddle_jax.distributed.fleet._tensor_layers import VocabParallelEmbedding as VocabParallelEmbedding
from paddle_jax.distributed.fleet._pipeline_layer import build_spec_layer as build_spec_layer
from paddle_jax.distributed.fleet._random import get_rng_state_tracker as get_rng_state_tracker
from paddle_jax.distributed.fleet._pipeline_layer import get_spec_layer as get_spec_layer
from paddle_jax.distributed.fleet._random import model_parallel_random_seed as model_parallel_random_seed
def __getattr__(name: str) -> Any: ...
