"""Layers and model wrappers for tensor and pipeline parallelism."""

from .... import _lazy
from .._pipeline import (
    NoPipelineParallel,
    PipelineDatasetPreprocessor,
    PipelineParallel,
    PipelineParallelWithInterleaveFthenB,
)
from .._pipeline_layer import (
    LayerDesc,
    LayerSpec,
    LocalSharedLayerDesc,
    PipelineLayer,
    PipelineLayerChunk,
    SegmentLayers,
    SharedLayerDesc,
    build_spec_layer,
    get_spec_layer,
)
from .._random import RNGStatesTracker, get_rng_state_tracker, model_parallel_random_seed
from .._tensor_layers import ColumnParallelLinear, ParallelCrossEntropy, RowParallelLinear, VocabParallelEmbedding
from .._wrappers import MetaParallelBase, SegmentParallel, ShardingParallel, TensorParallel

# One schedule serves with and without virtual stages.
PipelineParallelWithInterleave = PipelineParallel

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
