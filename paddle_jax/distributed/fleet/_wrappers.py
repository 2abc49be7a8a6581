"""What `fleet.distributed_model` puts around a model."""

from __future__ import annotations

from typing import Any

from ...nn import Layer
from .utils import hybrid_parallel_util


class MetaParallelBase(Layer):
    """Makes the ranks' copies of each parameter equal, and the inputs of a model-parallel group."""

    def __init__(self, layers: Layer, hcg: Any, strategy: Any) -> None:
        super().__init__(f"{layers.full_name()}_meta_parallel_base")
        self._layers, self._hcg, self._strategy = layers, hcg, strategy
        self._prepare_for_model()

    def _prepare_for_model(self) -> None:
        hybrid_parallel_util.broadcast_mp_parameters(self._layers, self._hcg)
        hybrid_parallel_util.broadcast_sep_parameters(self._layers, self._hcg)
        hybrid_parallel_util.broadcast_sharding_parameters(self._layers, self._hcg)
        hybrid_parallel_util.broadcast_dp_parameters(self._layers, self._hcg)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._strategy is None or self._strategy.hybrid_configs["mp_configs"].need_broadcast_data:
            hybrid_parallel_util.broadcast_input_data(self._hcg, *inputs, **kwargs)
        return self._layers(*inputs, **kwargs)


class TensorParallel(MetaParallelBase):
    pass


class ShardingParallel(MetaParallelBase):
    pass


class SegmentParallel(MetaParallelBase):
    pass


class Transparent(Layer):
    """A wrapper that leaves no trace in the state dict."""

    def __init__(self, layers: Layer) -> None:
        super().__init__()
        self._layers = layers

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "_layers" or name.startswith("__"):
                raise
            return getattr(self._layers, name)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, state_dict: Any, use_structured_name: bool = True) -> Any:
        return self._layers.set_state_dict(state_dict, use_structured_name)

    set_dict = load_dict = set_state_dict
