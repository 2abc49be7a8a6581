# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import LayerSpec as LayerSpec
from paddle.distributed.fleet.meta_parallel import build_spec_layer as build_spec_layer
from paddle.distributed.fleet.meta_parallel import get_spec_layer as get_spec_layer
